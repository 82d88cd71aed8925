//! Handing the calls of the program's predicates to the tracer, and giving it their clauses.
//!
//! While a program is debugged, its predicates are marked as taking their caller's module. So their
//! calls leave the interpreter's fast path, which needs no test of its own.

use ferrolog_machine::{Atom, Machine, Outcome, Procedure, Term};

use super::changes::{self, copy_clause, split_clause};
use super::cursor::{Cursor, Probe};
use super::linking::{resolve, review_passing, speaks_for_user};
use super::table::{DATABASE, Kind, PredicateId};
use crate::hooks;
use crate::modules::{self, Passing, is_library};

/// How far a machine is into debugging.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tracing {
    #[default]
    Off,
    /// Calls run as usual for now, but are ready to be handed over.
    Suspended,
    /// Each call of one of the program's predicates becomes `'$traced'(Module:Goal)`.
    On,
}

pub fn tracing(machine: &Machine) -> Tracing {
    machine.services[&DATABASE].tracing
}

pub fn set_tracing(machine: &mut Machine, tracing: Tracing) {
    let before = std::mem::replace(&mut machine.services[&DATABASE].tracing, tracing);
    if (before == Tracing::Off) != (tracing == Tracing::Off) {
        for id in machine.services[&DATABASE].ids() {
            let predicate = &machine.services[&DATABASE][id];
            if predicate.is_definition() {
                review_passing(machine, id);
            }
        }
    }
}

/// Whether an entry holds clauses that the program's author wrote.
pub(crate) fn is_traceable(machine: &Machine, id: PredicateId) -> bool {
    let predicate = &machine.services[&DATABASE][id];
    matches!(
        predicate.kind,
        Kind::Static | Kind::Dynamic | Kind::Compiled
    ) && !is_library(machine.atoms.text(predicate.module))
        && !machine.atoms.text(predicate.functor.name).starts_with('$')
}

/// The clauses that a call would try.
pub struct Candidates {
    pub procedure: Procedure,
    /// The goal as they get it.
    pub goal: Term,
    /// Those whose heads unify with it, each with its number.
    pub clauses: Vec<(i64, [Term; 2])>,
}

/// `None` if the goal is not of the program's, or does more than try clauses.
pub fn candidates(machine: &mut Machine, module: Atom, goal: Term) -> Outcome<Option<Candidates>> {
    let Some(functor) = machine.heap.functor(goal) else {
        return Ok(None);
    };
    let id = machine.services[&DATABASE].entry(Procedure { module, functor });
    let id = resolve(machine, id)?;
    let predicate = &machine.services[&DATABASE][id];
    let (procedure, passing, kind) = (predicate.procedure(), predicate.passing, predicate.kind);
    let tables = hooks::of(machine).tables();
    if !is_traceable(machine, id)
        || passing == Passing::Context
        || tables.is_some_and(|it| (it.is_tabled)(machine, procedure))
    {
        return Ok(None);
    }
    let is_from_user = speaks_for_user(machine, module);
    let context = if is_from_user { atom!("user") } else { module };
    let mask = passing.qualified_arguments(is_from_user);
    let mut arguments = machine.heap.args(goal).to_vec();
    for (_, argument) in (0..64)
        .zip(&mut arguments)
        .filter(|it| mask >> it.0 & 1 == 1)
    {
        *argument = modules::qualify(&mut machine.heap, context, *argument);
    }
    let goal = machine
        .heap
        .new_compound(procedure.functor.name, &arguments);
    let mut clauses = Vec::new();
    if kind == Kind::Compiled {
        let all = changes::clauses(machine, procedure)?.into_iter();
        clauses.extend((1..).zip(all.map(|it| split_clause(machine, it))));
    } else {
        let stored = &mut machine.services[&DATABASE][id].clauses;
        let mut cursor = Cursor::open(id, stored, &machine.heap, &arguments);
        let probe = Probe::new(stored, &machine.heap, &arguments);
        for slot in Vec::from_iter(std::iter::from_fn(|| cursor.next(stored, &probe))) {
            let number = machine.services[&DATABASE][id].clauses[slot].order;
            clauses.push((number, copy_clause(machine, id, slot)?));
        }
    }
    clauses.retain(|&(_, [head, _])| {
        let mark = machine.heap.mark();
        let unifies = machine.heap.unify(head, goal);
        machine.heap.undo(mark);
        unifies
    });
    Ok(Some(Candidates {
        procedure,
        goal,
        clauses,
    }))
}
