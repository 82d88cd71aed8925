//! Predicates, and what a goal's name refers to.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use ferrolog_core::builtin::Builtin;
use ferrolog_loader::Assignment;
use ferrolog_syntax::Dialect;

use super::{Choice, Comparator, Form, Goal, Intrinsic, Kind, Name, Nested, Term, TypeTest, Var};
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PredicateNumber(pub usize);

/// Where a predicate came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    User,
    Library,
    /// Part of another predicate's body.
    Auxiliary,
    /// Switches on a closure, for specialised code; it has no general version.
    Dispatcher,
}

#[derive(Clone)]
pub struct Predicate<F = Nested> {
    pub name: Name,
    pub arity: usize,
    pub role: Role,
    /// The clauses, each starting with its head's unifications. Empty for a large table.
    pub body: Choice<F>,
    /// The facts, when all clauses are ground facts.
    pub rows: Option<Rc<[Vec<Term>]>>,
    /// The source name of each variable.
    pub variables: Vec<Rc<str>>,
    /// How its terms may be changed in place.
    pub assignment: Assignment,
    /// It was made for general code to enter, and so is never inlined.
    pub is_kept_apart: bool,
    /// Its source, for the reader of the generated code.
    pub documentation: Vec<String>,
}

#[derive(Clone)]
pub struct Program<F = Nested> {
    pub dialect: Dialect,
    pub settings: Settings,
    pub predicates: Vec<Predicate<F>>,
    /// Whether any code changes terms in place, if only a library its own.
    pub has_assignments: bool,
    /// Whether the user's code sets up cleanup handlers, which a cut may run.
    pub has_cleanups: bool,
    by_name: BTreeMap<(Name, usize), PredicateNumber>,
    dynamic: BTreeSet<(Name, usize)>,
    builtins: BTreeMap<(&'static str, usize), &'static Builtin>,
}

impl<F> Predicate<F> {
    /// A predicate without clauses.
    pub fn new(name: Name, arity: usize, role: Role) -> Self {
        let mut variables: Vec<Rc<str>> = (1..=arity)
            .map(|position| format!("Arg{position}").into())
            .collect();
        variables.push("Barrier".into());
        let body = Choice {
            scope: Var(arity),
            branches: Vec::new(),
        };
        Predicate {
            name,
            arity,
            role,
            body,
            rows: None,
            variables,
            assignment: Assignment::Never,
            is_kept_apart: false,
            documentation: Vec::new(),
        }
    }

    pub fn new_variable(&mut self, name: &str) -> Var {
        self.variables.push(name.into());
        Var(self.variables.len() - 1)
    }

    pub fn parameters(&self) -> impl Iterator<Item = Var> + use<F> {
        (0..self.arity).map(Var)
    }

    /// If so, no two of its terms can be shared, and none is known to keep its arguments.
    pub fn has_mutable_terms(&self) -> bool {
        self.assignment != Assignment::Never
    }

    /// Whether it exists as rows alone.
    pub fn is_table(&self) -> bool {
        self.rows.is_some() && self.body.branches.is_empty()
    }
}

impl<F: Form> Program<F> {
    pub fn new(dialect: Dialect, settings: Settings, dynamic: BTreeSet<(Name, usize)>) -> Self {
        let builtins = ferrolog_loader::HOOKS
            .builtins()
            .map(|builtin| ((builtin.name, builtin.arguments.len()), builtin))
            .collect();
        Program {
            dialect,
            settings,
            predicates: Vec::new(),
            has_assignments: false,
            has_cleanups: false,
            by_name: BTreeMap::new(),
            dynamic,
            builtins,
        }
    }

    pub fn add(&mut self, predicate: Predicate<F>) -> PredicateNumber {
        let id = PredicateNumber(self.predicates.len());
        self.by_name
            .insert((predicate.name.clone(), predicate.arity), id);
        self.predicates.push(predicate);
        id
    }

    /// The program with each body replaced, in order, by one of another form.
    pub fn map_bodies<G>(self, mut convert: impl FnMut(Choice<F>) -> Choice<G>) -> Program<G> {
        let predicate = |old: Predicate<F>| Predicate {
            body: convert(old.body),
            name: old.name,
            arity: old.arity,
            role: old.role,
            rows: old.rows,
            variables: old.variables,
            assignment: old.assignment,
            is_kept_apart: old.is_kept_apart,
            documentation: old.documentation,
        };
        Program {
            predicates: self.predicates.into_iter().map(predicate).collect(),
            dialect: self.dialect,
            settings: self.settings,
            has_assignments: self.has_assignments,
            has_cleanups: self.has_cleanups,
            by_name: self.by_name,
            dynamic: self.dynamic,
            builtins: self.builtins,
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = PredicateNumber> + use<F> {
        (0..self.predicates.len()).map(PredicateNumber)
    }

    pub fn find(&self, name: &Name, arity: usize) -> Option<PredicateNumber> {
        self.by_name.get(&(name.clone(), arity)).copied()
    }

    /// The predicate that switches on the closure of a `call/N`, if there is one for this `N`.
    pub fn dispatcher(&self, arity: usize) -> Option<PredicateNumber> {
        self.find(&Name::dispatcher(), arity)
    }

    /// Whether a static predicate has this name and at least this arity.
    pub fn has_name(&self, name: &Name, least_arity: usize) -> bool {
        self.by_name
            .range((name.clone(), least_arity)..=(name.clone(), usize::MAX))
            .next()
            .is_some()
    }

    /// A name that no predicate has yet, for a part of `parent`.
    pub fn auxiliary_name(&self, parent: &Predicate<F>, purpose: &str) -> Name {
        let stem = match parent.role {
            Role::Auxiliary => parent.name.text().to_owned(),
            _ => format!("${}/{}", parent.name.text(), parent.arity),
        };
        let names = (1..).map(|number| Name::new(&format!("{stem} {purpose}{number}")));
        names
            .into_iter()
            .find(|name| !self.has_name(name, 0))
            .unwrap_or(Name::Nil)
    }

    /// The name by which the runtime knows a goal, unless the program has taken it over.
    pub fn system_name<'name>(&self, name: &'name Name, arity: usize) -> Option<&'name str> {
        let key = (name.clone(), arity);
        let is_taken = self.by_name.contains_key(&key) || self.dynamic.contains(&key);
        (!is_taken).then(|| name.text().strip_prefix("system:").unwrap_or(name.text()))
    }

    fn builtin(&self, name: &str, arity: usize) -> Option<&'static Builtin> {
        self.builtins
            .iter()
            .find(|(key, _)| **key == (name, arity))
            .map(|(_, builtin)| *builtin)
    }

    /// A call of a built-in, whatever the program has under its name.
    pub fn system_goal(&self, intrinsic: Intrinsic, arguments: Vec<Term>) -> Goal<F> {
        self.builtin_goal(intrinsic.name(), arguments)
    }

    /// A call of the built-in for an arithmetic comparison.
    pub fn comparison_goal(&self, comparator: Comparator, arguments: Vec<Term>) -> Goal<F> {
        self.builtin_goal(comparator.arithmetic_name(), arguments)
    }

    fn builtin_goal(&self, name: &str, arguments: Vec<Term>) -> Goal<F> {
        let kind = self
            .builtin(name, arguments.len())
            .map_or_else(|| Kind::Linked(Name::new(name)), Kind::Builtin);
        Goal::new(kind, arguments)
    }

    /// What a goal calls. Control constructs are taken as the built-ins that interpret them.
    pub fn goal(&self, name: &Name, arguments: Vec<Term>) -> Goal<F> {
        let arity = arguments.len();
        let kind = match (self.find(name, arity), self.system_name(name, arity)) {
            (Some(id), _) => Some(Kind::Call(id)),
            (None, Some(text)) => {
                inline_kind(text, arity).or_else(|| self.builtin(text, arity).map(Kind::Builtin))
            }
            (None, None) => None,
        };
        Goal::new(
            kind.unwrap_or_else(|| Kind::Linked(name.clone())),
            arguments,
        )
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

impl<F> Index<PredicateNumber> for Program<F> {
    type Output = Predicate<F>;

    fn index(&self, id: PredicateNumber) -> &Predicate<F> {
        &self.predicates[id.0]
    }
}

impl<F> IndexMut<PredicateNumber> for Program<F> {
    fn index_mut(&mut self, id: PredicateNumber) -> &mut Predicate<F> {
        &mut self.predicates[id.0]
    }
}
