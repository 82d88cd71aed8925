//! Calling an entry of the predicate table on the arguments in the registers.

use ferrolog_machine::{Exit, Functor, Machine, Outcome, Stop, Term};

use super::resolution::call_clauses;
use crate::database::{self, DATABASE, PredicateId, Target};
use crate::errors;
use crate::flags::{FLAGS, Unknown};
use crate::streams::{self, StreamId};

/// Calls `program.linked[index]` on the registers.
#[inline]
pub fn call_linked(machine: &mut Machine, index: usize) -> Exit {
    let id = database::linked(machine, index);
    call_predicate(machine, id)
}

/// Jumps to a predicate.
#[inline(always)]
pub(super) fn call_predicate(machine: &mut Machine, id: PredicateId) -> Exit {
    let predicate = &machine.services[&DATABASE][id];
    if let Target::Code(code) = predicate.target {
        return machine.jump_with_registers(code, predicate.functor.arity as usize);
    }
    if machine.spend_fuel() {
        enter(machine, id)
    } else {
        pause_before(machine, id)
    }
}

/// Goes to a safe point, and from there to the predicate.
#[cold]
#[inline(never)]
pub(super) fn pause_before(machine: &mut Machine, id: PredicateId) -> Exit {
    let arity = machine.services[&DATABASE][id].functor.arity as usize;
    machine.registers.copy_within(..arity, 1);
    machine.registers[0] = id.term();
    Err(machine.pause(resume, arity + 1))
}

fn resume(machine: &mut Machine, id: Term, a: Term, b: Term, c: Term, d: Term) -> Exit {
    machine.store_parameters([id, a, b, c, d]);
    let id = PredicateId::from_term(id);
    let arity = machine.services[&DATABASE][id].functor.arity as usize;
    machine.registers.copy_within(1..=arity, 0);
    enter(machine, id)
}

/// Runs a predicate whose jump has been paid for.
pub(super) fn enter(machine: &mut Machine, mut id: PredicateId) -> Exit {
    loop {
        let predicate = &machine.services[&DATABASE][id];
        let arity = predicate.functor.arity as usize;
        match predicate.target {
            Target::Clauses => return call_clauses(machine, id),
            Target::Code(code) => return machine.jump_with_registers(code, arity),
            Target::Deterministic(run) => {
                run_on_registers(machine, run, arity)?;
                return machine.proceed();
            }
            Target::Foreign(position) => return database::foreign::call(machine, id, position),
            Target::Alias(other) => id = other,
            Target::Unresolved => id = find_definition(machine, id)?,
        }
    }
}

#[inline(never)]
fn run_on_registers(
    machine: &mut Machine,
    run: fn(&mut Machine, &[Term]) -> Outcome,
    arity: usize,
) -> Outcome {
    const FEW: usize = 6;
    if arity <= FEW {
        let arguments: [Term; FEW] = std::array::from_fn(|index| machine.registers[index]);
        run(machine, &arguments[..arity])
    } else {
        let arguments = machine.registers;
        run(machine, &arguments[..arity])
    }
}

#[cold]
#[inline(never)]
fn find_definition(machine: &mut Machine, id: PredicateId) -> Outcome<PredicateId> {
    let functor = machine.services[&DATABASE][id].functor;
    let arguments = machine.registers[..functor.arity as usize].to_vec();
    let defined = database::resolve(machine, id)?;
    machine.registers[..arguments.len()].copy_from_slice(&arguments);
    match machine.services[&DATABASE][defined].target {
        Target::Unresolved => Err(unknown_procedure(machine, functor)),
        _ => Ok(defined),
    }
}

/// Does what the flag `unknown` says.
#[cold]
pub(super) fn unknown_procedure(machine: &mut Machine, functor: Functor) -> Stop {
    match machine.services[&FLAGS].unknown {
        Unknown::Error => {}
        Unknown::Fail => return Stop::Fail,
        Unknown::Warning => {
            let (name, arity) = (machine.atoms.text(functor.name), functor.arity);
            let warning = format!("warning: unknown procedure {name}/{arity}\n");
            return streams::write_text(machine, StreamId::ERROR, &warning)
                .err()
                .unwrap_or(Stop::Fail);
        }
    }
    let indicator = errors::indicator(machine, functor);
    let stop = errors::existence_error(machine, atom!("procedure"), indicator);
    errors::raised_in(machine, functor);
    stop
}
