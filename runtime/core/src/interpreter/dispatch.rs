//! Calling an entry of the predicate table on the arguments in the registers.

use ferrolog_machine::{Atom, Exit, Functor, Machine, Outcome, Procedure, Stop, Term};

use super::callers::stopped_calling;
use super::compiled;
use super::fuel::pay_for_jump;
use super::goals::call_transparent;
use super::resolution::call_clauses;
use crate::database::tracing::{Tracing, is_traceable};
use crate::database::{self, Admission, DATABASE, PredicateId, RoutineId, Target};
use crate::errors;
use crate::flags::{FLAGS, Unknown};
use crate::modules::{self, Indicator, Passing};
use crate::rights::{self, GUEST_MODULE, Rights};
use crate::streams::{self, StreamId};

/// Calls `program.linked[index]` on the registers.
#[inline(never)]
pub fn call_linked(machine: &mut Machine, index: usize) -> Exit {
    if machine.services.lender.is_some()
        && let Some(exit) = database::call_edition(machine, index)
    {
        return exit;
    }
    let id = database::linked(machine, index);
    call_predicate(machine, id)
}

/// Interprets a built predicate that has no general version, as part of a jump that has been paid for.
#[inline(never)]
pub(super) fn call_left(machine: &mut Machine, procedure: Procedure) -> Exit {
    let id = machine.services[&DATABASE].entry(procedure);
    if machine.services[&DATABASE][id].clauses.count() == 0 {
        let arguments = machine.registers[..procedure.functor.arity as usize].to_vec();
        database::load_left(machine, id)?;
        machine.registers[..arguments.len()].copy_from_slice(&arguments);
    }
    call_clauses(machine, id)
}

/// Jumps to a predicate.
#[inline(always)]
pub(crate) fn call_predicate(machine: &mut Machine, id: PredicateId) -> Exit {
    let predicate = &machine.services[&DATABASE][id];
    let arity = predicate.functor.arity as usize;
    match predicate.target {
        _ if predicate.takes_detour => {}
        Target::Code(code) => return machine.jump_with_registers(code, arity),
        Target::Compiled(compiled) => return compiled::call_static(machine, compiled, 0, arity),
        _ => {}
    }
    if pay_for_jump(machine) {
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
    if machine.services[&DATABASE].samples.is_some() {
        database::samples::take(machine, id);
    }
    enter(machine, id)
}

/// Runs a predicate whose jump has been paid for.
pub(super) fn enter(machine: &mut Machine, mut id: PredicateId) -> Exit {
    loop {
        let predicate = &machine.services[&DATABASE][id];
        if predicate.takes_detour {
            return enter_from(machine, id, predicate.module);
        }
        match predicate.target {
            Target::Alias(other) => id = other,
            Target::Unresolved => _ = find_definition(machine, id)?,
            _ => return run_definition(machine, id),
        }
    }
}

/// [`enter`] for a routine, which is held to have raised the error of a built-in or an unknown name.
pub(super) fn enter_for(machine: &mut Machine, id: PredicateId, caller: RoutineId) -> Exit {
    if let Target::Unresolved = machine.services[&DATABASE][id].target {
        find_definition(machine, id).map_err(|it| stopped_calling(machine, caller, id, it))?;
    }
    let predicate = &machine.services[&DATABASE][id];
    let (Target::Deterministic(run), false) = (predicate.target, predicate.takes_detour) else {
        return enter(machine, id);
    };
    run_on_registers(machine, run, predicate.functor.arity as usize)
        .map_err(|stop| stopped_calling(machine, caller, id, stop))?;
    machine.proceed()
}

/// Runs a predicate for a caller whose context is this module.
pub(super) fn enter_from(machine: &mut Machine, id: PredicateId, context: Atom) -> Exit {
    let defined = find_definition(machine, id)?;
    if machine.services[&DATABASE][defined].admission != Admission::Free {
        admit(machine, defined)?;
    }
    let predicate = &machine.services[&DATABASE][defined];
    let (passing, arity) = (predicate.passing, predicate.functor.arity as usize);
    let is_from_user = database::speaks_for_user(machine, context);
    let context = if is_from_user { atom!("user") } else { context };
    match (passing, predicate.target) {
        (Passing::Context, Target::Code(code)) => {
            machine.registers[arity] = context.term();
            return machine.jump_with_registers(code, arity + 1);
        }
        (Passing::Context, Target::Compiled(compiled)) => {
            machine.registers[arity] = context.term();
            return compiled::call_static(machine, compiled, 0, arity + 1);
        }
        (Passing::Context, Target::Clauses) => return call_transparent(machine, defined, context),
        _ => {}
    }
    let mut mask = passing.qualified_arguments(is_from_user);
    while mask != 0 {
        let argument = &mut machine.registers[mask.trailing_zeros() as usize];
        *argument = modules::qualify(&mut machine.heap, context, *argument);
        mask &= mask - 1;
    }
    if machine.services[&DATABASE][defined].is_tabled {
        return hand_over(machine, defined, functor!("$call_tabled", 1));
    }
    if machine.services[&DATABASE].tracing == Tracing::On && is_traceable(machine, defined) {
        return hand_over(machine, defined, functor!("$traced", 1));
    }
    run_definition(machine, defined)
}

/// Gives the call in the registers to a predicate of the library, as a goal.
#[cold]
#[inline(never)]
fn hand_over(machine: &mut Machine, id: PredicateId, taker: Functor) -> Exit {
    let Procedure { module, functor } = machine.services[&DATABASE][id].procedure();
    let arguments = &machine.registers[..functor.arity as usize];
    let goal = machine.heap.new_compound(functor.name, arguments);
    machine.registers[0] = modules::qualify(&mut machine.heap, module, goal);
    let taker = machine.services[&DATABASE].entry(modules::in_user(taker));
    call_predicate(machine, taker)
}

/// In a sandbox, gives a call the rights that it runs with, or refuses it.
#[inline(never)]
fn admit(machine: &mut Machine, id: PredicateId) -> Outcome {
    let predicate = &machine.services[&DATABASE][id];
    let procedure = predicate.procedure();
    match predicate.admission {
        Admission::Guests => rights::enter(machine, Rights::Guest),
        Admission::Offered => rights::enter(machine, Rights::Host),
        Admission::Free => {}
        _ if !rights::is_guest(machine) => {}
        Admission::InOwnModule
            if machine.heap.deref(machine.registers[0]) == GUEST_MODULE.term() => {}
        Admission::Empty => return Err(Stop::Fail),
        Admission::InOwnModule | Admission::Refused => {
            return Err(database::refusal(machine, atom!("call"), procedure));
        }
    }
    Ok(())
}

#[inline(always)]
fn run_definition(machine: &mut Machine, id: PredicateId) -> Exit {
    let predicate = &machine.services[&DATABASE][id];
    let (functor, arity) = (predicate.functor, predicate.functor.arity as usize);
    match predicate.target {
        Target::Clauses => call_clauses(machine, id),
        Target::Code(code) => machine.jump_with_registers(code, arity),
        Target::Compiled(compiled) => compiled::enter(machine, compiled, 0),
        Target::Deterministic(run) => {
            run_on_registers(machine, run, arity)?;
            machine.proceed()
        }
        Target::Foreign(position) => database::foreign::call(machine, id, position),
        Target::Forbidden | Target::Alias(_) | Target::Unresolved => {
            Err(forbidden(machine, functor))
        }
    }
}

#[cold]
fn forbidden(machine: &mut Machine, functor: Functor) -> Stop {
    let culprit = errors::indicator(machine, functor);
    errors::permission_error(machine, atom!("call"), atom!("at_build_time"), culprit)
}

#[inline(never)]
fn run_on_registers(
    machine: &mut Machine,
    run: fn(&mut Machine, &[Term]) -> Outcome,
    arity: usize,
) -> Outcome {
    const FEW: usize = 6;
    if arity <= FEW {
        let arguments = *machine.registers.first_chunk::<FEW>().expect("registers");
        run(machine, &arguments[..arity])
    } else {
        let arguments = machine.registers;
        run(machine, &arguments[..arity])
    }
}

/// The entry with the definition. Loading one leaves the registers as they were.
#[inline]
fn find_definition(machine: &mut Machine, id: PredicateId) -> Outcome<PredicateId> {
    let database = &machine.services[&DATABASE];
    let home = match database[id].target {
        Target::Alias(home) => home,
        _ => id,
    };
    match database[home].target {
        Target::Alias(_) | Target::Unresolved => link(machine, id),
        _ => Ok(home),
    }
}

#[cold]
#[inline(never)]
fn link(machine: &mut Machine, id: PredicateId) -> Outcome<PredicateId> {
    let procedure = machine.services[&DATABASE][id].procedure();
    let arguments = machine.registers[..procedure.functor.arity as usize].to_vec();
    let defined = database::resolve(machine, id)?;
    machine.registers[..arguments.len()].copy_from_slice(&arguments);
    match machine.services[&DATABASE][defined].target {
        Target::Unresolved => Err(unknown_procedure(machine, procedure)),
        _ => Ok(defined),
    }
}

/// Does what the flag `unknown` says.
#[cold]
pub(super) fn unknown_procedure(machine: &mut Machine, procedure: Procedure) -> Stop {
    let key = Indicator::of(machine, procedure);
    let own = modules::if_decoded(machine).and_then(|table| table.get(&key.module)?.unknown);
    match own.unwrap_or(machine.services[&FLAGS].unknown) {
        Unknown::Error => {}
        Unknown::Fail => return Stop::Fail,
        Unknown::Warning => {
            let warning = format!("warning: unknown procedure {key}\n");
            let written = streams::write_text(machine, StreamId::ERROR, &warning);
            return written.err().unwrap_or(Stop::Fail);
        }
    }
    let indicator = modules::indicator(machine, procedure);
    let stop = errors::existence_error(machine, atom!("procedure"), indicator);
    errors::raised_in(machine, procedure.functor);
    stop
}
