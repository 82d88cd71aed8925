//! Predicates that are closures of the embedding program.

use ferrolog_machine::{
    Barrier, Exit, Functor, Machine, Outcome, Retry, Roots, ServiceName, Stop, Term,
};

use super::definitions::{define, wipe};
use super::linking::relink;
use super::table::{Kind, PredicateId, Target};
use crate::database::DATABASE;
use crate::errors::in_context;
use crate::modules::in_user;

/// Runs a call on its arguments. It may bind, fail and throw, but not start a query.
pub type Closure = Box<dyn FnMut(&mut Machine, &[Term]) -> Outcome<Reply> + Send>;

/// Unifies the arguments with one more answer; `None` when there are no more. It may hold no
/// heap term or atom between calls.
pub type Answers = Box<dyn FnMut(&mut Machine, &[Term]) -> Option<Outcome> + Send>;

/// How a closure succeeded.
pub enum Reply {
    /// With the one answer that it has bound.
    Once,
    /// With any number of answers, asked for one at a time.
    Many(Answers),
}

#[derive(Default)]
pub(crate) struct Foreign {
    /// A closure is out of its place while it runs.
    closures: Vec<Option<Closure>>,
}

static CALLS: ServiceName<Calls, { crate::slots::FOREIGN_CALLS }> = ServiceName::new();

impl Roots for Calls {}

#[derive(Default)]
struct Calls {
    /// The calls that may have more answers, oldest first, each with its choicepoint.
    open: Vec<(Barrier, Term, Answers)>,
    calls: usize,
}

/// Defines a predicate by a closure, in place of any clauses that it has.
pub fn define_foreign(machine: &mut Machine, functor: Functor, closure: Closure) -> Outcome {
    let id = machine.services[&DATABASE].entry(in_user(functor));
    let replaced = machine.services[&DATABASE][id].target;
    define(machine, id, Kind::Foreign)?;
    wipe(machine, in_user(functor));
    let database = &mut machine.services[&DATABASE];
    let position = match replaced {
        Target::Foreign(position) => position,
        _ => {
            database.foreign.closures.push(None);
            database.foreign.closures.len() - 1
        }
    };
    database.foreign.closures[position] = Some(closure);
    (database[id].kind, database[id].target) = (Kind::Foreign, Target::Foreign(position));
    relink(machine, in_user(functor));
    Ok(())
}

/// Whether any predicate has been defined by one.
pub fn has_closures(machine: &Machine) -> bool {
    !machine.services[&DATABASE].foreign.closures.is_empty()
}

/// Calls a closure on the registers.
#[inline(never)]
pub(crate) fn call(machine: &mut Machine, id: PredicateId, position: usize) -> Exit {
    let functor = machine.services[&DATABASE][id].functor;
    let arguments = dereferenced(machine, &machine.registers[..functor.arity as usize]);
    let mut closure = machine.services[&DATABASE].foreign.closures[position]
        .take()
        .ok_or(Stop::Fail)?;
    let reply = closure(machine, &arguments);
    machine.services[&DATABASE].foreign.closures[position].get_or_insert(closure);
    match in_context(machine, functor, reply)? {
        Reply::Once => machine.proceed(),
        Reply::Many(answers) => {
            let goal = machine.heap.new_compound(functor.name, &arguments);
            drop_finished_calls(machine);
            machine.services[&CALLS].calls += 1;
            let serial = Term::count(machine.services[&CALLS].calls);
            machine.push_choice(&NEXT_ANSWER, &[serial, goal]);
            let call = (machine.barrier(), serial, answers);
            machine.services[&CALLS].open.push(call);
            Err(Stop::Fail)
        }
    }
}

static NEXT_ANSWER: Retry = Retry {
    code: next_answer,
    arity: 2,
};

fn next_answer(machine: &mut Machine, serial: Term, goal: Term, _: Term, _: Term, _: Term) -> Exit {
    machine.push_choice(&NEXT_ANSWER, &[serial, goal]);
    drop_finished_calls(machine);
    let (barrier, serial, mut answers) = machine.services[&CALLS].open.pop().ok_or(Stop::Fail)?;
    let arguments = dereferenced(machine, machine.heap.args(goal));
    let Some(outcome) = answers(machine, &arguments) else {
        machine.cut(barrier);
        machine.pop_choice();
        return Err(Stop::Fail);
    };
    machine.services[&CALLS]
        .open
        .push((barrier, serial, answers));
    in_context(
        machine,
        machine.heap.functor(goal).ok_or(Stop::Fail)?,
        outcome,
    )?;
    machine.proceed()
}

fn dereferenced(machine: &Machine, terms: &[Term]) -> Vec<Term> {
    terms.iter().map(|&term| machine.heap.deref(term)).collect()
}

/// Drops the answers of the calls that have been cut.
pub(crate) fn drop_finished_calls(machine: &mut Machine) {
    while let Some(&(barrier, serial, _)) = machine.services[&CALLS].open.last()
        && !machine.still_has(barrier, &NEXT_ANSWER, serial)
    {
        machine.services[&CALLS].open.pop();
    }
}
