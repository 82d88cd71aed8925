//! Running a goal that is a term on the heap, as `call/1` does.
//!
//! A connective leaves its right side in a frame or a choicepoint, along with the barrier
//! that a cut there goes back to, and the walk goes on into its left side.

use ferrolog_machine::{
    Barrier, Continuation, Exit, Functor, MAX_PREDICATE_ARITY, Machine, Outcome, Retry, Stop, Term,
};

use super::dispatch::{call_predicate, unknown_procedure};
use crate::arguments::load_arguments;
use crate::database::DATABASE;
use crate::database::body::{convert_body, is_connective, strip_modules};
use crate::errors::{self, in_context};
use crate::hooks;

/// Calls a goal, opaque to cut.
pub fn call_goal(machine: &mut Machine, goal: Term) -> Exit {
    match machine.heap.functor(goal) {
        Some(functor) if !is_connective(functor) => call_simple(machine, functor, goal),
        Some(_) => {
            let body = convert_body(machine, goal);
            let body = in_context(machine, functor!("call", 1), body)?;
            solve(machine, body, machine.barrier())
        }
        None => Err(not_callable(machine, goal, 0)),
    }
}

/// Calls a goal with more arguments.
#[inline(always)]
pub fn call_closure(machine: &mut Machine, closure: Term, extra: &[Term]) -> Exit {
    let Some(Functor { name, arity }) = machine.heap.functor(closure) else {
        return Err(not_callable(machine, closure, extra.len()));
    };
    let own = arity as usize;
    if (name == atom!(":") && own == 2) || own + extra.len() > MAX_PREDICATE_ARITY {
        let goal = extend_qualified(machine, closure, extra)?;
        return call_goal(machine, goal);
    }
    load_arguments(machine, closure);
    machine.registers[own..own + extra.len()].copy_from_slice(extra);
    let id = machine.services[&DATABASE].entry(Functor::new(name, arity + extra.len() as u32));
    call_predicate(machine, id)
}

#[cold]
fn extend_qualified(machine: &mut Machine, closure: Term, extra: &[Term]) -> Outcome<Term> {
    let (module, plain) = strip_modules(machine, closure)?;
    let name = machine.heap.functor(plain).ok_or(Stop::Fail)?.name;
    let arguments = [machine.heap.args(plain), extra].concat();
    if arguments.len() > MAX_PREDICATE_ARITY {
        return Err(errors::representation_error(machine, atom!("max_arity")));
    }
    let goal = machine.heap.new_compound(name, &arguments);
    Ok(machine
        .heap
        .new_compound(atom!(":"), &[module.term(), goal]))
}

#[cold]
fn not_callable(machine: &mut Machine, goal: Term, extra: usize) -> Stop {
    let stop = errors::expected(machine, atom!("callable"), goal);
    errors::raised_in(machine, Functor::new(atom!("call"), extra as u32 + 1));
    stop
}

#[inline(always)]
fn call_simple(machine: &mut Machine, functor: Functor, goal: Term) -> Exit {
    // No predicate has more arguments than there are registers, so such a goal is unknown.
    if functor.arity as usize > MAX_PREDICATE_ARITY {
        return Err(unknown_procedure(machine, functor));
    }
    load_arguments(machine, goal);
    let id = machine.services[&DATABASE].entry(functor);
    call_predicate(machine, id)
}

/// Runs a converted body, in which a cut goes back to `barrier`.
fn solve(machine: &mut Machine, mut goal: Term, mut barrier: Barrier) -> Exit {
    loop {
        let Some(functor) = machine.heap.functor(goal) else {
            return Err(not_callable(machine, goal, 0));
        };
        match functor {
            functor!(",", 2) => {
                machine.push_frame(&AND, &[machine.heap.arg(goal, 1), barrier.term()])
            }
            functor!(";", 2) => {
                let before = machine.barrier();
                machine.push_choice(&OR, &[machine.heap.arg(goal, 1), barrier.term()]);
                let left = machine.heap.arg(goal, 0);
                let (then, choice) = match machine.heap.functor(left) {
                    Some(functor!("->", 2)) => (&THEN, before),
                    Some(functor!("*->", 2)) => (&SOFTLY_THEN, machine.barrier()),
                    _ => {
                        goal = left;
                        continue;
                    }
                };
                goal = left;
                machine.push_frame(
                    then,
                    &[machine.heap.arg(goal, 1), barrier.term(), choice.term()],
                );
                barrier = machine.barrier();
            }
            functor!("->", 2) => {
                machine.push_frame(
                    &THEN,
                    &[
                        machine.heap.arg(goal, 1),
                        barrier.term(),
                        machine.barrier().term(),
                    ],
                );
                barrier = machine.barrier();
            }
            functor!("*->", 2) => {
                machine.push_frame(&AND, &[machine.heap.arg(goal, 1), barrier.term()]);
                barrier = machine.barrier();
            }
            functor!("!", 0) => {
                machine.cut(barrier);
                return machine.proceed();
            }
            functor!(":", 2) => {
                let body = flatten(machine, goal)?;
                solve_next(machine, body, barrier);
                return machine.proceed();
            }
            _ => return call_simple(machine, functor, goal),
        }
        goal = machine.heap.arg(goal, 0);
    }
}

/// Makes the next success run a converted body.
pub(super) fn solve_next(machine: &mut Machine, body: Term, barrier: Barrier) {
    machine.push_frame(&AND, &[body, barrier.term()]);
}

/// The body that `Module:Goal` stands for.
pub(crate) fn flatten(machine: &mut Machine, goal: Term) -> Outcome<Term> {
    let (module, plain) = strip_modules(machine, goal)?;
    let body = convert_body(machine, plain)?;
    hooks::of(machine).loader.qualified(machine, module, body)
}

static AND: Continuation = Continuation {
    code: solve_right_side,
    live: &[0b1],
};

static OR: Retry = Retry {
    code: |machine, goal, barrier, _, _, _| solve(machine, goal, Barrier::from_term(barrier)),
    arity: 2,
};

static THEN: Continuation = Continuation {
    code: |machine| {
        machine.cut(Barrier::from_term(machine.frame_slot(2)));
        if machine.watched_was_cut() {
            let slots = [machine.frame_slot(0), machine.frame_slot(1)];
            machine.leave_frame();
            machine.push_frame(&AND, &slots);
            return machine.proceed();
        }
        solve_right_side(machine)
    },
    live: &[0b1],
};

static SOFTLY_THEN: Continuation = Continuation {
    code: |machine| {
        machine.disarm(Barrier::from_term(machine.frame_slot(2)), &OR);
        solve_right_side(machine)
    },
    live: &[0b1],
};

fn solve_right_side(machine: &mut Machine) -> Exit {
    let (goal, barrier) = (
        machine.frame_slot(0),
        Barrier::from_term(machine.frame_slot(1)),
    );
    machine.leave_frame();
    solve(machine, goal, barrier)
}
