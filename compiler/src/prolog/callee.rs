//! What a name means in a module, and how a call passes its module on.

use ferrolog_core::builtin::Builtin;
use ferrolog_core::database::Access;
use ferrolog_core::hooks::Provider;
use ferrolog_core::modules::{Passing, USER, shown_name, speaks_for_user};

use super::{
    Comparator, Form, Goal, Intrinsic, Kind, Name, PredicateNumber, Program, Role, Term, TypeTest,
};

/// A name in a module, by which the runtime finds a predicate.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub module: Name,
    pub name: Name,
}

impl Link {
    /// `module:name`, as a reader would write it.
    pub fn label(&self) -> String {
        match self.module.text() {
            USER => self.name.text().to_owned(),
            module => format!("{}:{}", shown_name(module), self.name.text()),
        }
    }
}

#[derive(Clone)]
pub enum Callee {
    Static(PredicateNumber),
    Builtin(&'static Builtin),
    /// The database has it, or may come to, and passes the caller's module on by itself.
    Linked(Link),
}

#[derive(Clone)]
pub struct Meaning {
    pub callee: Callee,
    /// What the caller has to see to.
    pub passing: Passing,
}

impl Term {
    /// `Module:Term`.
    pub fn qualified(module: Term, term: Term) -> Term {
        Term::compound(Name::new(":"), vec![module, term])
    }

    /// The parts of `Module:Term`.
    pub fn as_qualified(&self) -> Option<(&Term, &Term)> {
        match self.callable()? {
            (name, [module, term]) if name.text() == ":" => Some((module, term)),
            _ => None,
        }
    }

    /// Takes off each `Module:` whose module is known. The innermost counts, and else `user`.
    pub fn unqualified(&self) -> (Name, &Term) {
        let (mut module, mut term) = (Name::user(), self);
        while let Some((Term::Atom(name), inner)) = term.as_qualified() {
            (module, term) = (name.clone(), inner);
        }
        (module, term)
    }
}

impl<F: Form> Program<F> {
    pub fn meaning(&self, module: &Name, name: &Name, arity: usize) -> Meaning {
        let is_auxiliary = |&id: &PredicateNumber| self[id].role == Role::Auxiliary;
        if let Some(id) = self.find(&Name::user(), name, arity).filter(is_auxiliary) {
            return Meaning {
                callee: Callee::Static(id),
                passing: Passing::Nothing,
            };
        }
        let asked = Link {
            module: module.clone(),
            name: name.clone(),
        };
        let mut known = self.names.meanings.borrow_mut();
        known
            .entry((asked, arity))
            .or_insert_with_key(|(asked, _)| self.look_up(asked, arity))
            .clone()
    }

    fn look_up(&self, asked: &Link, arity: usize) -> Meaning {
        let target = self
            .names
            .namespace
            .lookup(asked.module.text(), asked.name.text(), arity);
        let home = Link {
            module: Name::new(&target.key.module),
            name: Name::of_text(&target.key.name, self.dialect),
        };
        // A module without a file gets its predicates and its bases while the program runs.
        let may_be_overridden = home.module != asked.module
            && !target.is_imported
            && !self.names.namespace.is_built_module(asked.module.text());
        let compiled = self
            .find(&home.module, &home.name, arity)
            .filter(|_| !self.names.open.contains(&target.key) && !may_be_overridden);
        let callee = match (target.provider, compiled) {
            (Provider::Builtin(builtin), _) => Callee::Builtin(builtin),
            (_, Some(id)) => Callee::Static(id),
            _ => {
                // The module may yet define what it only inherits.
                let is_direct = target.passing == Passing::Nothing && target.is_imported;
                let link = if is_direct { home } else { asked.clone() };
                return Meaning {
                    callee: Callee::Linked(link),
                    passing: Passing::Nothing,
                };
            }
        };
        Meaning {
            callee,
            passing: target.passing,
        }
    }

    /// The predicate and the arguments of the fact that a call of `retract/1` or `clause/2` names.
    pub fn named_fact<'goal>(&self, goal: &'goal Goal<F>) -> Option<(Link, &'goal [Term], Access)> {
        let access = match (goal.intrinsic()?, &goal.arguments[..]) {
            (Intrinsic::Retract, [_]) => Access::Retract,
            (Intrinsic::Clause, [_, body])
                if body.as_var().is_some() || *body == Term::atom("true") =>
            {
                Access::Read
            }
            _ => return None,
        };
        let (module, fact) = goal.arguments[0].unqualified();
        let (name, arguments) = fact
            .callable()
            .filter(|it| !matches!(it.0.text(), ":" | ":-"))?;
        match self.meaning(&module, name, arguments.len()).callee {
            Callee::Linked(link) => Some((link, arguments, access)),
            _ => None,
        }
    }

    /// The static predicate that a closure calls with so many arguments in all, if it can be
    /// called as it is.
    pub fn closure_target(
        &self,
        module: &Name,
        name: &Name,
        arity: usize,
    ) -> Option<PredicateNumber> {
        let meaning = self.meaning(module, name, arity);
        let is_plain = meaning.passing != Passing::Context
            && meaning
                .passing
                .qualified_arguments(speaks_for_user(module.text()))
                == 0;
        match meaning.callee {
            Callee::Static(id) if is_plain => Some(id),
            _ => None,
        }
    }

    /// What a closure of a module calls; `None` if qualifying its arguments takes a goal.
    pub fn closure_goal(
        &self,
        module: &Name,
        name: &Name,
        mut arguments: Vec<Term>,
    ) -> Option<Goal<F>> {
        let Meaning { callee, passing } = self.meaning(module, name, arguments.len());
        let is_from_user = speaks_for_user(module.text());
        let context = Term::Atom(if is_from_user {
            Name::user()
        } else {
            module.clone()
        });
        let mask = passing.qualified_arguments(is_from_user);
        for (argument, position) in arguments.iter_mut().zip(0..u64::BITS) {
            if mask >> position & 1 == 1 {
                let is_open = argument.as_var().is_some() || argument.as_qualified().is_some();
                if is_open && matches!(passing, Passing::Qualified(_)) {
                    return None;
                }
                *argument = Term::qualified(context.clone(), argument.clone());
            }
        }
        arguments.extend((passing == Passing::Context).then_some(context));
        Some(callee.goal(arguments))
    }
}

impl Callee {
    /// Its call, on arguments that are qualified as it takes them. Control constructs are taken
    /// as the built-ins that interpret them.
    pub fn goal<F: Form>(self, arguments: Vec<Term>) -> Goal<F> {
        let kind = match self {
            Callee::Static(id) => Kind::Call(id),
            Callee::Linked(link) => Kind::Linked(link),
            Callee::Builtin(builtin) => {
                inline_kind(builtin.name, builtin.arity()).unwrap_or(Kind::Builtin(builtin))
            }
        };
        Goal::new(kind, arguments)
    }
}

fn inline_kind<F>(name: &str, arity: usize) -> Option<Kind<F>> {
    match (name, arity) {
        ("=", 2) => Some(Kind::Unify),
        ("is", 2) => Some(Kind::Is),
        ("fail" | "false", 0) => Some(Kind::Fail),
        ("call", 1..=8) => Some(Kind::Apply),
        (_, 1) => TypeTest::NAMES
            .iter()
            .find(|(_, text)| *text == name)
            .map(|(test, _)| Kind::Type(*test)),
        (_, 2) => Comparator::NAMES
            .iter()
            .find_map(|&(comparator, arithmetic, order)| {
                (name == arithmetic)
                    .then_some(Kind::Compare(comparator))
                    .or((name == order).then_some(Kind::Order(comparator)))
            }),
        _ => None,
    }
}
