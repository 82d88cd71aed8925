//! Programs as text, for snapshots and for the comments on auxiliary predicates.

use std::fmt;

use ferrolog_syntax::{Dialect, quote_atom};

use super::{Choice, Goal, Item, Kind, Name, Predicate, Program, Term};

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&quote_atom(self.text(), Dialect::Gnu))
    }
}

impl Predicate {
    /// `name/arity`.
    pub fn indicator(&self) -> String {
        format!("{}/{}", self.name, self.arity)
    }

    pub fn show(&self, term: &Term) -> String {
        match term {
            Term::Var(variable) => self
                .variables
                .get(variable.0)
                .map_or("_".into(), ToString::to_string),
            Term::Int(value) => value.to_string(),
            Term::Float(bits) => format!("{:?}", f64::from_bits(*bits)),
            Term::Atom(name) => name.to_string(),
            Term::Compound(Name::Cons, _) => {
                let (mut elements, mut rest) = (Vec::new(), term);
                while let Term::Compound(Name::Cons, cell) = rest {
                    elements.push(self.show(&cell[0]));
                    rest = &cell[1];
                }
                let tail = if *rest == Term::NIL {
                    String::new()
                } else {
                    format!("|{}", self.show(rest))
                };
                format!("[{}{tail}]", elements.join(", "))
            }
            Term::Compound(name, arguments) => self.show_call(&name.to_string(), arguments),
            Term::Constant(constant) => match constant.0.as_slice() {
                [Item::BigInt(value)] => value.to_string(),
                [Item::String(text)] => format!("{text:?}"),
                items => format!("<{} cells>", items.len()),
            },
        }
    }

    fn show_call(&self, name: &str, arguments: &[Term]) -> String {
        let arguments: Vec<String> = arguments
            .iter()
            .map(|argument| self.show(argument))
            .collect();
        if arguments.is_empty() {
            name.to_owned()
        } else {
            format!("{name}({})", arguments.join(", "))
        }
    }

    fn show_goal(&self, program: &Program, goal: &Goal) -> String {
        let infix = |name: &str| {
            format!(
                "{} {name} {}",
                self.show(&goal.arguments[0]),
                self.show(&goal.arguments[1])
            )
        };
        let name = match &goal.kind {
            Kind::Unify => return infix("="),
            Kind::Is => return infix("is"),
            Kind::Compare(relation) => return infix(relation.arithmetic_name()),
            Kind::Order(relation) => return infix(relation.order_name()),
            Kind::Choice => return self.show_choice(program, &goal.nested[0]),
            Kind::Type(test) => test.name().to_owned(),
            Kind::Call(id) => program[*id].name.to_string(),
            Kind::GuardedCall(id) => format!("guarded {}", program[*id].name),
            Kind::Builtin(builtin) => builtin.name.to_owned(),
            Kind::Linked(name) => format!("linked {name}"),
            Kind::Among(keys) => format!("among {} keys", keys.len()),
            Kind::Cut => "cut".to_owned(),
            Kind::SoftCut => "soft_cut".to_owned(),
            Kind::Fail => "fail".to_owned(),
            Kind::Apply => "call".to_owned(),
            Kind::Findall => "findall".to_owned(),
            Kind::Sum(_) => "sum".to_owned(),
            Kind::Catch => "catch".to_owned(),
            Kind::Bail => "bail".to_owned(),
            Kind::OpenBag => "open_bag".to_owned(),
            Kind::Gather => "gather".to_owned(),
            Kind::CloseBag => "close_bag".to_owned(),
        };
        let nested = goal
            .nested
            .iter()
            .map(|choice| format!(" {}", self.show_choice(program, choice)));
        self.show_call(&name, &goal.arguments) + &nested.collect::<String>()
    }

    fn show_branch(&self, program: &Program, branch: &[Goal]) -> String {
        let goals: Vec<String> = branch
            .iter()
            .map(|goal| self.show_goal(program, goal))
            .collect();
        if goals.is_empty() {
            "true".to_owned()
        } else {
            goals.join(", ")
        }
    }

    fn show_choice(&self, program: &Program, choice: &Choice) -> String {
        let branches: Vec<String> = choice
            .branches
            .iter()
            .map(|branch| self.show_branch(program, branch))
            .collect();
        format!("( {} )", branches.join(" ; "))
    }

    /// A line for each clause.
    pub fn show_clauses(&self, program: &Program) -> Vec<String> {
        let name = self.name.to_string();
        if let Some(rows) = self.rows.as_ref().filter(|_| self.is_table()) {
            return vec![format!(
                "{}: a table of {} rows.",
                self.indicator(),
                rows.len()
            )];
        }
        let head = self.show_call(&name, &self.parameters().map(Term::Var).collect::<Vec<_>>());
        self.body
            .branches
            .iter()
            .map(|branch| format!("{head} :- {}.", self.show_branch(program, branch)))
            .collect()
    }
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self
            .predicates
            .iter()
            .flat_map(|predicate| predicate.show_clauses(self));
        lines.try_for_each(|line| writeln!(formatter, "{line}"))
    }
}
