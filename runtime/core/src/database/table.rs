//! What each name and arity means to a goal called at run time.
//!
//! The meaning is looked for once, and kept: among compiled predicates, the program's other
//! predicates and imports, built-ins, and last the libraries.

use std::ops::{Index, IndexMut};

use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Atom, Code, Functor, Machine, Outcome, PatternMaker, Roots, Term};
use rustc_hash::FxHashMap;

use super::clauses::Clauses;
use super::foreign::Foreign;
use crate::builtin::{Builtin, Implementation};
use crate::database::RoutineId;
use crate::hooks;

const RECENT: usize = 256;

/// A place in the table, which an entry keeps for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PredicateId(u32);

impl PredicateId {
    /// Sets these terms apart from the small integers that other choicepoints hold.
    const MARK: usize = 0x5eed << 40;

    #[inline(always)]
    pub fn term(self) -> Term {
        Term::count(PredicateId::MARK | self.0 as usize)
    }

    #[inline(always)]
    pub fn from_term(term: Term) -> PredicateId {
        PredicateId(term.to_count() as u32)
    }
}

/// How a predicate is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It is not, unless a library has it.
    Undefined,
    /// In Rust, by the runtime.
    Builtin,
    /// By generated code.
    Compiled,
    /// By clauses that were consulted.
    Static,
    /// By clauses that the program may change.
    Dynamic,
    /// By a closure of the embedding program.
    Foreign,
}

/// What a call runs.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// Not looked for yet, or not found.
    Unresolved,
    Clauses,
    Code(Code),
    Deterministic(fn(&mut Machine, &[Term]) -> Outcome),
    /// The position of a closure.
    Foreign(usize),
    Alias(PredicateId),
}

pub(crate) struct Predicate {
    pub functor: Functor,
    pub target: Target,
    pub kind: Kind,
    /// Whether it belongs to a library rather than to the user.
    pub hidden: bool,
    pub clauses: Clauses,
}

/// The predicate table and its clauses.
pub(crate) static DATABASE: ferrolog_machine::Slot<Database, { crate::slots::DATABASE }> =
    ferrolog_machine::Slot::new();

#[derive(Default)]
pub(crate) struct Database {
    pub predicates: Vec<Predicate>,
    by_functor: FxHashMap<Term, PredicateId>,
    /// A direct-mapped cache in front of that table.
    recent: Vec<(Term, PredicateId)>,
    /// The entries of `Program::linked`, filled on first use.
    linked: Vec<Option<PredicateId>>,
    pub(super) maker: PatternMaker,
    pub(super) foreign: Foreign,
    /// The routines whose clauses are gone.
    pub retired_routines: Vec<RoutineId>,
    /// Room for the variables of any clause.
    pub variables: Vec<Term>,
}

impl Index<PredicateId> for Database {
    type Output = Predicate;

    #[inline(always)]
    fn index(&self, id: PredicateId) -> &Predicate {
        &self.predicates[id.0 as usize]
    }
}

impl IndexMut<PredicateId> for Database {
    #[inline(always)]
    fn index_mut(&mut self, id: PredicateId) -> &mut Predicate {
        &mut self.predicates[id.0 as usize]
    }
}

impl Database {
    /// The entry for a functor, which is made if there is none.
    #[inline(always)]
    pub fn entry(&mut self, functor: Functor) -> PredicateId {
        let place = (functor.name.0 ^ functor.arity << 4) as usize % RECENT;
        match self.recent.get(place) {
            Some(&(word, id)) if word == functor.word() => id,
            _ => self.look_up(functor, place),
        }
    }

    #[inline(never)]
    fn look_up(&mut self, functor: Functor, place: usize) -> PredicateId {
        let known = self.by_functor.get(&functor.word()).copied();
        let id = known.unwrap_or_else(|| self.new_entry(functor));
        self.recent.resize(RECENT, (Term::UNUSED, id));
        self.recent[place] = (functor.word(), id);
        id
    }

    /// Keeps the table ahead of new entries, whose making cannot fail.
    pub(super) fn make_room(&mut self) -> bool {
        let spare = self.predicates.len() / 16 + 1;
        self.predicates.make_room(spare) && self.by_functor.make_room(spare)
    }

    #[cold]
    fn new_entry(&mut self, functor: Functor) -> PredicateId {
        let id = PredicateId(self.predicates.len() as u32);
        self.predicates.push(Predicate {
            functor,
            target: Target::Unresolved,
            kind: Kind::Undefined,
            hidden: false,
            clauses: Clauses::default(),
        });
        self.by_functor.insert(functor.word(), id);
        id
    }

    /// A predicate's clauses, and room for their variables.
    #[inline(always)]
    pub fn for_matching(&mut self, id: PredicateId) -> (&mut Clauses, &mut [Term]) {
        (
            &mut self.predicates[id.0 as usize].clauses,
            &mut self.variables,
        )
    }

    /// A predicate's clauses, and where the routines of those that it releases go.
    #[inline(always)]
    pub(super) fn for_releasing(&mut self, id: PredicateId) -> (&mut Clauses, &mut Vec<RoutineId>) {
        (
            &mut self.predicates[id.0 as usize].clauses,
            &mut self.retired_routines,
        )
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = PredicateId> + use<> {
        (0..self.predicates.len() as u32).map(PredicateId)
    }
}

impl Roots for Database {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        for predicate in &self.predicates {
            visit(predicate.functor.name);
            for clause in &predicate.clauses.slots {
                clause.pattern.visit_atoms(visit);
            }
        }
    }
}

/// The entry for a predicate that generated code names by its position.
#[inline(always)]
pub(crate) fn linked(machine: &mut Machine, index: usize) -> PredicateId {
    match machine.services[&DATABASE].linked.get(index) {
        Some(&Some(id)) => id,
        _ => link(machine, index),
    }
}

#[cold]
fn link(machine: &mut Machine, index: usize) -> PredicateId {
    let database = &mut machine.services[&DATABASE];
    let id = database.entry(machine.program.linked[index]);
    database.linked.resize(machine.program.linked.len(), None);
    database.linked[index] = Some(id);
    id
}

/// How a predicate is defined. No library is loaded to find out.
pub fn kind(machine: &mut Machine, functor: Functor) -> Kind {
    let id = machine.services[&DATABASE].entry(functor);
    match resolve_without_libraries(machine, id) {
        Ok(defined) => machine.services[&DATABASE][defined].kind,
        Err(_) => Kind::Undefined,
    }
}

/// The entry that holds a predicate's definition; its kind is undefined if there is none.
pub(crate) fn resolve(machine: &mut Machine, id: PredicateId) -> Outcome<PredicateId> {
    let found = resolve_without_libraries(machine, id)?;
    match machine.services[&DATABASE][found].target {
        Target::Unresolved => autoload(machine, found),
        _ => Ok(found),
    }
}

pub(super) fn resolve_without_libraries(
    machine: &mut Machine,
    mut id: PredicateId,
) -> Outcome<PredicateId> {
    while let Target::Alias(other) = machine.services[&DATABASE][id].target {
        id = other;
    }
    let Predicate {
        functor,
        target: Target::Unresolved,
        ..
    } = machine.services[&DATABASE][id]
    else {
        return Ok(id);
    };
    let (kind, target) = if let Some(code) = machine.program.find(functor) {
        (Kind::Compiled, Target::Code(code))
    } else if hooks::of(machine).loader.defines(machine, functor) {
        return autoload(machine, id);
    } else {
        match find_builtin(machine, functor).map(|builtin| builtin.implementation) {
            Some(Implementation::Control(code)) => (Kind::Builtin, Target::Code(code)),
            Some(Implementation::Pure(run) | Implementation::Effect(run)) => {
                (Kind::Builtin, Target::Deterministic(run))
            }
            None => return Ok(id),
        }
    };
    let predicate = &mut machine.services[&DATABASE][id];
    (predicate.kind, predicate.target) = (kind, target);
    Ok(id)
}

/// `system:NAME` is the built-in, even where the program has redefined `NAME`.
fn find_builtin(machine: &Machine, functor: Functor) -> Option<&'static Builtin> {
    let name = machine.atoms.text(functor.name);
    let name = name.strip_prefix("system:").unwrap_or(name);
    hooks::of(machine).builtin(name, functor.arity as usize)
}

fn autoload(machine: &mut Machine, id: PredicateId) -> Outcome<PredicateId> {
    let functor = machine.services[&DATABASE][id].functor;
    let Some(other) = hooks::of(machine)
        .loader
        .autoload(machine, functor)?
        .filter(|&other| other != functor)
    else {
        return Ok(id);
    };
    let other = machine.services[&DATABASE].entry(other);
    let defined = resolve(machine, other)?;
    if defined != id {
        machine.services[&DATABASE][id].target = Target::Alias(defined);
    }
    Ok(defined)
}
