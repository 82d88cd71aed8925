//! Programs as text, for snapshots and for the comments on auxiliary predicates.

use std::fmt;
use std::rc::Rc;

use ferrolog_core::modules::shown_name;
use ferrolog_syntax::{Dialect, quote_atom};

use super::{Choice, Form, Goal, Item, Kind, Link, Name, Predicate, Program, Term};

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&quote_atom(self.text(), Dialect::default()))
    }
}

impl Term {
    /// The priority of a term that is shown with its name between its arguments.
    fn priority(&self) -> Option<u16> {
        match self.callable().filter(|it| it.1.len() == 2)?.0.text() {
            "+" | "-" | "/\\" | "\\/" => Some(500),
            "*" | "/" | "//" | "mod" | "rem" | "<<" | ">>" => Some(400),
            _ => None,
        }
    }

    /// The term as text, given the names of its variables.
    pub fn show(&self, variables: &[Rc<str>]) -> String {
        match self {
            Term::Var(variable) => variables
                .get(variable.0)
                .map_or("_".into(), ToString::to_string),
            Term::Int(value) => value.to_string(),
            Term::Float(bits) => format!("{:?}", f64::from_bits(*bits)),
            Term::Atom(name) => name.to_string(),
            Term::Compound(Name::Cons, _) => {
                let (mut elements, mut rest) = (Vec::new(), self);
                while let Term::Compound(Name::Cons, cell) = rest {
                    elements.push(cell[0].show(variables));
                    rest = &cell[1];
                }
                let tail = if *rest == Term::NIL {
                    String::new()
                } else {
                    format!("|{}", rest.show(variables))
                };
                format!("[{}{tail}]", elements.join(", "))
            }
            Term::Compound(name, parts) if let Some(priority) = self.priority() => {
                let side = |part: &Term, most: u16| match part.priority() {
                    Some(inner) if inner > most => format!("({})", part.show(variables)),
                    _ => part.show(variables),
                };
                format!(
                    "{} {} {}",
                    side(&parts[0], priority),
                    name.text(),
                    side(&parts[1], priority - 1)
                )
            }
            Term::Compound(name, arguments) => show_call(&name.to_string(), arguments, variables),
            Term::Constant(constant) => match constant.0.as_slice() {
                [Item::Ratio(words)]
                    if let Some(value) = ferrolog_syntax::Ratio::from_words(words) =>
                {
                    value.to_string()
                }
                [Item::BigInt(value)] => value.to_string(),
                [Item::String(text)] => format!("{text:?}"),
                items => format!("<{} cells>", items.len()),
            },
        }
    }
}

fn show_call(name: &str, arguments: &[Term], variables: &[Rc<str>]) -> String {
    let arguments: Vec<String> = arguments
        .iter()
        .map(|argument| argument.show(variables))
        .collect();
    if arguments.is_empty() {
        name.to_owned()
    } else {
        format!("{name}({})", arguments.join(", "))
    }
}

impl<F: Form> Predicate<F> {
    /// `name/arity`.
    pub fn indicator(&self) -> String {
        format!("{}/{}", self.link(), self.written_arity())
    }

    pub fn show_goal(&self, program: &Program<F>, goal: &Goal<impl Form>) -> String {
        if let Some(choice) = goal.as_choice() {
            return self.show_choice(program, choice);
        }
        let infix = |name: &str| {
            format!(
                "{} {name} {}",
                goal.arguments[0].show(&self.variables),
                goal.arguments[1].show(&self.variables)
            )
        };
        let name = match &goal.kind {
            Kind::Unify => return infix("="),
            Kind::Is => return infix("is"),
            Kind::Compare(comparator) => return infix(comparator.arithmetic_name()),
            Kind::Order(comparator) => return infix(comparator.order_name()),

            Kind::Type(test) => test.name().to_owned(),
            Kind::Call(id) => program[*id].link().to_string(),

            Kind::Builtin(builtin) => builtin.name.to_owned(),
            Kind::Linked(name) => name.to_string(),
            Kind::Among(keys) => format!("among {} keys", keys.len()),
            Kind::Cut => "cut".to_owned(),
            Kind::SoftCut => "soft_cut".to_owned(),
            Kind::Fail => "fail".to_owned(),
            Kind::Apply => "call".to_owned(),
            Kind::Control(control) => control.label(&|id| program[id].name.clone()),
        };
        let nested = goal
            .nested()
            .iter()
            .map(|choice| format!(" {}", self.show_choice(program, choice)));
        show_call(&name, &goal.arguments, &self.variables) + &nested.collect::<String>()
    }

    fn show_branch(&self, program: &Program<F>, branch: &[Goal<impl Form>]) -> String {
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

    fn show_choice(&self, program: &Program<F>, choice: &Choice) -> String {
        let branches: Vec<String> = choice
            .branches
            .iter()
            .map(|branch| self.show_branch(program, branch))
            .collect();
        format!("( {} )", branches.join(" ; "))
    }

    /// A line for each clause.
    pub fn show_clauses(&self, program: &Program<F>) -> Vec<String> {
        let name = self.link().to_string();
        if let Some(rows) = self.rows.as_ref().filter(|_| self.is_table()) {
            return vec![format!(
                "{}: a table of {} rows.",
                self.indicator(),
                rows.len()
            )];
        }
        let parameters: Vec<Term> = self.parameters().map(Term::Var).collect();
        let head = show_call(&name, &parameters, &self.variables);
        self.body
            .branches
            .iter()
            .map(|branch| format!("{head} :- {}.", self.show_branch(program, branch)))
            .collect()
    }
}

impl<F: Form> fmt::Display for Program<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self
            .predicates
            .iter()
            .flat_map(|predicate| predicate.show_clauses(self));
        lines.try_for_each(|line| writeln!(formatter, "{line}"))
    }
}

impl std::fmt::Display for Link {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.module != Name::user() {
            write!(formatter, "{}:", Name::new(shown_name(self.module.text())))?;
        }
        self.name.fmt(formatter)
    }
}
