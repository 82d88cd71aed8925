//! Calling a built predicate: its specialised versions first, then its general one.

use ferrolog_machine::generated::Miss;
use ferrolog_machine::{Compiled, Exit, MAX_PREDICATE_ARITY, Machine, Stop, Term};

use super::dispatch::call_left;
use super::fuel::pay_for_jump;
use crate::hooks;

/// How many bits of `private` outlast a safe point.
const PRIVATE_BITS: u32 = 32;

/// Jumps to a static predicate, on so many registers. `private` has a bit for each argument that
/// is a variable which only the caller's own goals hold.
#[inline(always)]
pub fn call_static(
    machine: &mut Machine,
    predicate: &Compiled,
    private: u64,
    arity: usize,
) -> Exit {
    if pay_for_jump(machine) {
        enter(machine, predicate, private)
    } else {
        pause_before(machine, predicate, private, arity)
    }
}

#[cold]
#[inline(never)]
fn pause_before(machine: &mut Machine, predicate: &Compiled, private: u64, arity: usize) -> Exit {
    let position = machine.program.position(predicate.procedure);
    let position = position.ok_or(Stop::Fail)? as i64;
    machine.registers.copy_within(..arity, 1);
    machine.registers[0] = Term::int(position << PRIVATE_BITS | i64::from(private as u32));
    Err(std::hint::black_box(machine.pause(resume, arity + 1)))
}

fn resume(machine: &mut Machine, packed: Term, a: Term, b: Term, c: Term, d: Term) -> Exit {
    machine.store_parameters([packed, a, b, c, d]);
    let packed = packed.as_int().ok_or(Stop::Fail)?;
    let predicate = machine.program.predicates[(packed >> PRIVATE_BITS) as usize];
    // One more may be its caller's module.
    let count = (predicate.procedure.functor.arity as usize + 1).min(MAX_PREDICATE_ARITY);
    machine.registers.copy_within(1..=count, 0);
    enter(machine, predicate, u64::from(packed as u32))
}

/// Runs a static predicate whose jump has been paid for.
#[inline(never)]
pub(super) fn enter(machine: &mut Machine, predicate: &Compiled, private: u64) -> Exit {
    match predicate.versions.first() {
        Some(&first) if !machine.is_resting(first) => try_versions(machine, predicate, private),
        _ => run_general(machine, predicate),
    }
}

#[inline(never)]
fn try_versions(machine: &mut Machine, predicate: &Compiled, private: u64) -> Exit {
    for &version in predicate.versions {
        if let Some(result) = machine.attempt(version, private) {
            machine.note_entry(predicate.versions[0], true);
            return match result {
                Ok(()) => machine.proceed(),
                Err(Miss::Fail) => Err(Stop::Fail),
                Err(miss) => (hooks::of(machine).remainders.stopped)(machine, predicate, miss),
            };
        }
    }
    machine.note_entry(predicate.versions[0], false);
    run_general(machine, predicate)
}

#[inline(always)]
fn run_general(machine: &mut Machine, predicate: &Compiled) -> Exit {
    match predicate.general {
        Some(function) => machine.go_on_with(function),
        None => call_left(machine, predicate.procedure),
    }
}
