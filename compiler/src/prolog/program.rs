//! Predicates, and the program that they make.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};
use std::rc::Rc;
use std::sync::Arc;

use ferrolog_core::modules::{BUILTINS, Indicator, is_library};
use ferrolog_loader::{Assignment, LoadedProgram, Namespace};
use ferrolog_syntax::Dialect;

use super::{
    Choice, Comparator, Form, Goal, Intrinsic, Kind, Link, Meaning, Name, Nested, Term, Var,
};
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

/// What runs a call that no specialised version takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum General {
    Rust,
    Interpreter,
    /// No generated code calls it, so the built program does not list it.
    Nothing,
}

#[derive(Clone)]
pub struct Predicate<F = Nested> {
    pub module: Name,
    pub name: Name,
    pub arity: usize,
    /// It is transparent: its last parameter is its caller's module, which no goal shows.
    pub takes_context: bool,
    pub role: Role,
    /// It comes from a folder of `--library`.
    pub is_borrowed: bool,
    /// For a part of a predicate, the name and arity of the one that was written.
    pub owner: Option<(Link, usize)>,
    pub general: General,
    /// The clauses, each starting with its head's unifications. Empty for a large table.
    pub body: Choice<F>,
    /// The facts, when all clauses are ground facts.
    pub rows: Option<Rc<[Vec<Term>]>>,
    /// The source name of each variable.
    pub variables: Vec<Rc<str>>,
    /// How terms that it meets may be changed in place.
    pub assignment: Assignment,
    /// Whether it makes or matches such a term. Then no two of its terms can be shared, and none
    /// is known to keep its arguments across a call.
    pub has_mutable_terms: bool,
    /// Although the program changes terms, none of them can be among its data.
    pub is_apart_from_changes: bool,
    /// The variables whose terms no change can reach, once that has been found out.
    pub transient: BTreeSet<Var>,
    /// It was made to be entered, and so is never inlined.
    pub is_kept_apart: bool,
    /// It is one loop over a range, whose lower bound is this parameter and nothing else.
    pub range_start: Option<Var>,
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
    /// By name, arity and module.
    by_name: BTreeMap<(Name, usize, Name), PredicateNumber>,
    pub(super) names: Rc<Names>,
}

/// What the loader knows of names, and the answers that it has given.
pub(super) struct Names {
    pub namespace: Arc<Namespace>,
    pub open: BTreeSet<Indicator>,
    pub meanings: RefCell<BTreeMap<(Link, usize), Meaning>>,
}

impl<F> Predicate<F> {
    /// A predicate of `user` without clauses.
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
            module: Name::user(),
            name,
            arity,
            takes_context: false,
            role,
            is_borrowed: false,
            owner: None,
            general: if role == Role::Dispatcher {
                General::Nothing
            } else {
                General::Rust
            },
            body,
            rows: None,
            variables,
            assignment: Assignment::Never,
            has_mutable_terms: false,
            is_apart_from_changes: false,
            transient: BTreeSet::new(),
            is_kept_apart: false,
            range_start: None,
            documentation: Vec::new(),
        }
    }

    pub fn link(&self) -> Link {
        Link {
            module: self.module.clone(),
            name: self.name.clone(),
        }
    }

    /// The name and arity of the written predicate that it is, or is a part of.
    pub fn whole(&self) -> (Link, usize) {
        (self.owner.clone()).unwrap_or_else(|| (self.link(), self.written_arity()))
    }

    /// Whether a library has it, or the predicate that it is a part of.
    pub fn is_of_library(&self) -> bool {
        is_library(
            self.owner
                .as_ref()
                .map_or(&self.module, |it| &it.0.module)
                .text(),
        )
    }

    /// The arity that goals call it by.
    pub fn written_arity(&self) -> usize {
        self.arity - usize::from(self.takes_context)
    }

    pub fn new_variable(&mut self, name: &str) -> Var {
        self.variables.push(name.into());
        Var(self.variables.len() - 1)
    }

    pub fn parameters(&self) -> impl Iterator<Item = Var> + use<F> {
        (0..self.arity).map(Var)
    }

    /// Whether it exists as rows alone.
    pub fn is_table(&self) -> bool {
        self.rows.is_some() && self.body.branches.is_empty()
    }
}

impl<F: Form> Program<F> {
    /// A program without predicates yet, with the names of a loaded one.
    pub fn new(loaded: &LoadedProgram, settings: Settings) -> Self {
        let (namespace, open) = (Arc::clone(&loaded.namespace), loaded.open.clone());
        Program {
            dialect: loaded.dialect,
            settings,
            predicates: Vec::new(),
            has_assignments: false,
            has_cleanups: false,
            by_name: BTreeMap::new(),
            names: Rc::new(Names {
                namespace,
                open,
                meanings: RefCell::default(),
            }),
        }
    }

    pub fn add(&mut self, predicate: Predicate<F>) -> PredicateNumber {
        let id = PredicateNumber(self.predicates.len());
        self.by_name.insert(
            (
                predicate.name.clone(),
                predicate.written_arity(),
                predicate.module.clone(),
            ),
            id,
        );
        self.predicates.push(predicate);
        id
    }

    /// The program with each body replaced, in order, by one of another form.
    pub fn map_bodies<G>(self, mut convert: impl FnMut(Choice<F>) -> Choice<G>) -> Program<G> {
        let predicate = |old: Predicate<F>| Predicate {
            body: convert(old.body),
            module: old.module,
            name: old.name,
            takes_context: old.takes_context,
            arity: old.arity,
            role: old.role,
            is_borrowed: old.is_borrowed,
            owner: old.owner,
            general: old.general,
            rows: old.rows,
            variables: old.variables,
            assignment: old.assignment,
            has_mutable_terms: old.has_mutable_terms,
            is_apart_from_changes: old.is_apart_from_changes,
            transient: old.transient,
            is_kept_apart: old.is_kept_apart,
            range_start: old.range_start,
            documentation: old.documentation,
        };
        Program {
            predicates: self.predicates.into_iter().map(predicate).collect(),
            dialect: self.dialect,
            settings: self.settings,
            has_assignments: self.has_assignments,
            has_cleanups: self.has_cleanups,
            by_name: self.by_name,
            names: self.names,
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = PredicateNumber> + use<F> {
        (0..self.predicates.len()).map(PredicateNumber)
    }

    /// The predicate that a module itself defines.
    pub fn find(&self, module: &Name, name: &Name, arity: usize) -> Option<PredicateNumber> {
        self.by_name
            .get(&(name.clone(), arity, module.clone()))
            .copied()
    }

    /// The predicate that switches on a set of a module's closures in `call/N`, if there is one.
    pub fn dispatcher(&self, module: &Name, arity: usize, set: usize) -> Option<PredicateNumber> {
        self.find(module, &Name::dispatcher(set), arity)
    }

    /// The written predicate that one is, or is a part of.
    pub fn written(&self, predicate: &Predicate<F>) -> Option<PredicateNumber> {
        let (link, arity) = predicate.whole();
        self.find(&link.module, &link.name, arity)
    }

    pub fn owner_of(&self, id: PredicateNumber) -> PredicateNumber {
        self.written(&self[id]).unwrap_or(id)
    }

    /// The predicate as the loader knows it.
    pub fn key(&self, id: PredicateNumber) -> Indicator {
        let (link, arity) = self[id].whole();
        Indicator::new(link.module.text(), link.name.text(), arity)
    }

    /// Whether it may be changed at run time, and so is called by way of the database.
    pub fn is_open(&self, id: PredicateNumber) -> bool {
        self.names.open.contains(&self.key(id))
    }

    /// The predicates of any module that have this name and at least this arity.
    pub fn namesakes(
        &self,
        name: &Name,
        least_arity: usize,
    ) -> impl Iterator<Item = PredicateNumber> {
        let later = self.by_name.range((name.clone(), least_arity, Name::Nil)..);
        later
            .take_while(move |(key, _)| key.0 == *name)
            .map(|(_, &id)| id)
    }

    /// A name that no predicate has yet, for a part of `parent`.
    pub fn auxiliary_name(&self, parent: &Predicate<F>, purpose: &str) -> Name {
        let stem = match parent.role {
            Role::Auxiliary => parent.name.text().to_owned(),
            _ => format!("${}/{}", parent.link().label(), parent.written_arity()),
        };
        let names = (1..).map(|number| Name::new(&format!("{stem} {purpose}{number}")));
        names
            .into_iter()
            .find(|name| self.namesakes(name, 0).next().is_none())
            .unwrap_or(Name::Nil)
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
        let linked = || {
            Kind::Linked(Link {
                module: Name::new(BUILTINS),
                name: Name::new(name),
            })
        };
        let builtin = ferrolog_loader::HOOKS.builtin(name, arguments.len());
        Goal::new(builtin.map_or_else(linked, Kind::Builtin), arguments)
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
