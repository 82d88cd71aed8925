//! The entry of each name and arity in each module.

use std::ops::{Index, IndexMut};

use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Atom, Code, Compiled, Functor, Machine, Outcome, Procedure, Roots, Term};
use rustc_hash::FxHashMap;

use super::clauses::{Body, Clauses};
use super::foreign::Foreign;
use super::locals::Locals;
use super::patterns::PatternMaker;
use super::samples::Samples;
use super::sandbox::Admission;
use super::shared::Shared;
use super::tracing::Tracing;
use crate::database::RoutineId;
use crate::hooks::Meaning;
use crate::modules::Passing;

const RECENT: usize = 256;
const MOST_ASKED: usize = 4096;

/// A place in the table, which an entry keeps for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PredicateId(u32);

impl PredicateId {
    #[inline(always)]
    pub fn term(self) -> Term {
        Term::count(self.0 as usize)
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
    /// By the built program, whether or not it has generated code.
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
    Compiled(&'static Compiled),
    Deterministic(fn(&mut Machine, &[Term]) -> Outcome),
    /// The position of a closure.
    Foreign(usize),
    /// A built-in that may not run while the program is built.
    Forbidden,
    Alias(PredicateId),
}

pub(crate) struct Predicate {
    pub module: Atom,
    pub functor: Functor,
    pub target: Target,
    pub kind: Kind,
    pub passing: Passing,
    /// Whether a call has to pass on this entry's module, to be admitted, or to go through a table.
    pub takes_detour: bool,
    /// Whether it is dynamic and tabled. A static one has a clause that calls its table.
    pub is_tabled: bool,
    pub admission: Admission,
    /// Whether the host of a sandbox has named it.
    pub(super) is_offered: bool,
    /// Whether it is an alias by an import, through which its definition may be changed.
    pub(super) is_imported: bool,
    /// Its definition has been removed, so that the one in the image no longer counts.
    pub(super) is_wiped: bool,
    /// The entry with the same functor that was made before it.
    pub(super) namesake: Option<PredicateId>,
    /// What the loader has said that its name means, for those who only ask.
    pub(super) meaning: Option<Meaning>,
    /// How often it has been denied a switch, while its routines remember their arguments.
    pub rounds: u8,
    pub clauses: Clauses,
}

impl Predicate {
    /// Whether a call passes on this entry's module or goes through a table, so that matching facts will not do.
    #[inline(always)]
    pub fn needs_call(&self) -> bool {
        self.takes_detour && (self.passing != Passing::Nothing || self.is_tabled)
    }

    #[inline(always)]
    pub fn procedure(&self) -> Procedure {
        Procedure {
            module: self.module,
            functor: self.functor,
        }
    }

    /// Whether the definition is here, so that the entry does not depend on any other.
    pub(super) fn is_definition(&self) -> bool {
        !matches!(self.kind, Kind::Undefined | Kind::Builtin)
    }
}

/// The predicate table and its clauses.
pub(crate) static DATABASE: ferrolog_machine::ServiceName<Database, { crate::slots::DATABASE }> =
    ferrolog_machine::ServiceName::new();

#[derive(Default)]
pub(crate) struct Database {
    pub predicates: Vec<Predicate>,
    by_name: FxHashMap<Procedure, PredicateId>,
    /// A direct-mapped cache in front of that table.
    recent: Vec<(Term, Atom, PredicateId)>,
    /// The newest entry with each functor.
    pub(super) namesakes: FxHashMap<Functor, PredicateId>,
    /// The entries of `Program::linked`, filled on first use.
    linked: Vec<Option<PredicateId>>,
    /// How many names without an entry have been asked about.
    asked: usize,
    pub(super) maker: PatternMaker,
    pub(super) foreign: Foreign,
    /// The routines whose clauses are gone.
    pub retired_routines: Vec<RoutineId>,
    /// Room for the variables of any clause.
    pub variables: Vec<Term>,
    pub(super) watched: Vec<PredicateId>,
    pub(super) is_sandboxed: bool,
    pub(super) locals: Locals,
    pub(super) shared: Shared,
    /// How many threads have ended a turn at no safe point.
    pub threads_away: usize,
    /// The memory of all that threads share, and how much of it the running one is charged for.
    pub(super) bytes: usize,
    pub charged: usize,
    /// While a training goal runs.
    pub samples: Option<Box<Samples>>,
    pub tracing: Tracing,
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
    /// The entry for a name, which is made if there is none.
    #[inline(always)]
    pub fn entry(&mut self, procedure: Procedure) -> PredicateId {
        let Procedure { module, functor } = procedure;
        let place = (functor.name.0 ^ functor.arity << 4).wrapping_add(module.0) as usize % RECENT;
        match self.recent.get(place) {
            Some(&(word, home, id)) if word == functor.word() && home == module => id,
            _ => self.look_up(procedure, place),
        }
    }

    /// The entry for a name that is only asked about. Entries last for ever, so few are made for that.
    pub(super) fn entry_to_ask(&mut self, procedure: Procedure) -> Option<PredicateId> {
        self.find(procedure).or_else(|| {
            self.asked += 1;
            (self.asked <= MOST_ASKED).then(|| self.new_entry(procedure))
        })
    }

    /// The entry for a name, if there is one.
    pub(super) fn find(&self, procedure: Procedure) -> Option<PredicateId> {
        self.by_name.get(&procedure).copied()
    }

    #[inline(never)]
    fn look_up(&mut self, procedure: Procedure, place: usize) -> PredicateId {
        let id = self
            .find(procedure)
            .unwrap_or_else(|| self.new_entry(procedure));
        self.recent
            .resize(RECENT, (Term::UNUSED, procedure.module, id));
        self.recent[place] = (procedure.functor.word(), procedure.module, id);
        id
    }

    /// Keeps the table ahead of new entries, whose making cannot fail.
    pub(super) fn make_room(&mut self) -> bool {
        let spare = self.predicates.len() / 16 + 1;
        self.predicates.make_room(spare)
            && self.by_name.make_room(spare)
            && self.namesakes.make_room(spare)
    }

    #[cold]
    fn new_entry(&mut self, procedure: Procedure) -> PredicateId {
        let id = PredicateId(self.predicates.len() as u32);
        self.predicates.push(Predicate {
            module: procedure.module,
            functor: procedure.functor,
            target: Target::Unresolved,
            kind: Kind::Undefined,
            passing: Passing::Nothing,
            takes_detour: false,
            is_tabled: false,
            admission: Admission::Free,
            is_offered: false,
            is_imported: false,
            is_wiped: false,
            namesake: self.namesakes.insert(procedure.functor, id),
            meaning: None,
            rounds: 0,
            clauses: Clauses::default(),
        });
        self.by_name.insert(procedure, id);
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

    /// A predicate's clauses, which are about to change, and where the routines of those that it
    /// releases go.
    #[inline(always)]
    pub(super) fn for_changing(&mut self, id: PredicateId) -> (&mut Clauses, &mut Vec<RoutineId>) {
        let clauses = &mut self.predicates[id.0 as usize].clauses;
        clauses.activity.changes += 1;
        clauses.reading.note_change();
        (clauses, &mut self.retired_routines)
    }

    /// Has a predicate's rules translated again when they are next tried.
    pub fn retire_routines(&mut self, id: PredicateId) {
        let clauses = &mut self.predicates[id.0 as usize].clauses;
        // A search that is open knows by the generation that its switch is gone.
        clauses.generation += u64::from(clauses.switch.is_some());
        clauses.start_earning_again();
        for clause in &mut clauses.slots {
            if let Body::Routine(routine) = clause.body {
                self.retired_routines.push(routine);
                clause.body = Body::Pending;
            }
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = PredicateId> + use<> {
        (0..self.predicates.len() as u32).map(PredicateId)
    }
}

impl Roots for Database {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.locals.visit_atoms(visit);
        for predicate in &self.predicates {
            visit(predicate.module);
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
