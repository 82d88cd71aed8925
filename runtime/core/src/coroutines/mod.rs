//! Attributed variables as programs see them, and the goals that wake when one is bound.
//!
//! A variable's attributes are a chain `att(Module, Value, Rest)` that ends in `[]`.

pub mod attributes;
pub mod delays;

use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Atom, Machine, Outcome, STEP_WORDS, Stop, Term};

use crate::flags::FLAGS;
use crate::{errors, hooks};

/// The goal to run for the attributed variables that have been bound since the last call.
pub fn wake_goal(machine: &mut Machine) -> Term {
    let mut goals = Vec::new();
    let gathered = gather_woken(machine, &mut goals);
    match gathered.and_then(|()| machine.reserve_words(3 * goals.len())) {
        Ok(()) => conjunction(machine, &goals),
        Err(Stop::Throw) => machine.heap.new_compound(atom!("throw"), &[machine.ball]),
        Err(_) => atom!("fail").term(),
    }
}

/// Does at once what needs no Prolog code, and lists the goals for the rest.
fn gather_woken(machine: &mut Machine, goals: &mut Vec<Term>) -> Outcome {
    while machine.must_wake() {
        for wakeup in machine.take_wakeups() {
            machine.reserve_words(STEP_WORDS)?;
            machine.expect_room(goals.make_room(STEP_WORDS))?;
            let mut chain = wakeup.attributes;
            if chain.is_var() {
                return Err(refuse_cycle(machine, chain, wakeup.value));
            }
            while let Some([module, value, rest]) = machine.heap.as_compound(chain, atom!("att")) {
                let mut solvers = hooks::of(machine).solvers();
                if module == delays::ATTRIBUTE.term() {
                    delays::wake(machine, value, goals)?;
                } else if let Some(solver) = solvers.find(|it| it.attribute.term() == module) {
                    (solver.wake)(machine, value, wakeup.value)?;
                } else {
                    goals.push(hook_goal(machine, module, value, wakeup.value));
                }
                chain = rest;
            }
        }
    }
    Ok(())
}

/// What the flag `occurs_check` makes of binding a variable to a term that holds it.
fn refuse_cycle(machine: &mut Machine, variable: Term, value: Term) -> Stop {
    if !machine.services[&FLAGS].cycles_are_errors {
        return Stop::Fail;
    }
    errors::error(machine, atom!("occurs_check"), &[variable, value])
}

fn hook_goal(machine: &mut Machine, module: Term, value: Term, other: Term) -> Term {
    let heap = &mut machine.heap;
    let hook = heap.new_compound(atom!("attr_unify_hook"), &[value, other]);
    heap.new_compound(atom!(":"), &[module, hook])
}

/// The goals joined by commas; `true` if there are none.
pub(crate) fn conjunction(machine: &mut Machine, goals: &[Term]) -> Term {
    let join = |rest, goal| machine.heap.new_compound(atom!(","), &[goal, rest]);
    let joined = goals.iter().rev().copied().reduce(join);
    joined.unwrap_or(Atom::term(atom!("true")))
}
