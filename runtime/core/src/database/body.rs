//! Turning a term into a body (ISO 7.6.2), before any of it runs.

use ferrolog_machine::{Functor, Machine, Outcome, Term};

use crate::errors;
use crate::normal_form::is_connective;

/// The connective that a functor stands for.
#[inline(always)]
fn connective(machine: &Machine, functor: Functor) -> Option<Functor> {
    let is_bar = functor == functor!("|", 2) && machine.program.dialect.choices().bar_is_connective;
    let functor = if is_bar { functor!(";", 2) } else { functor };
    is_connective(functor).then_some(functor)
}

/// Checks that every goal in a term is callable, and wraps those that are variables in `call/1`.
pub(crate) fn convert_body(machine: &mut Machine, body: Term) -> Outcome<Term> {
    let mut pending = Vec::new();
    let mut goal = body;
    let mut is_rewritten = false;
    // A body with more connectives than the heap has bytes is cyclic, or endless in effect.
    let mut connectives_left = machine.heap.bytes();
    loop {
        match machine.heap.functor(goal) {
            Some(written) if let Some(functor) = connective(machine, written) => {
                is_rewritten |= functor != written;
                if connectives_left < size_of::<Term>() {
                    return Err(errors::representation_error(machine, atom!("acyclic_term")));
                }
                connectives_left -= size_of::<Term>();
                let (left, right) = (machine.heap.arg(goal, 0), machine.heap.arg(goal, 1));
                if machine
                    .heap
                    .functor(left)
                    .is_none_or(|it| connective(machine, it).is_some())
                {
                    pending.push(left);
                }
                goal = right;
                continue;
            }
            Some(_) => {}
            None if machine.heap.deref(goal).is_var() => is_rewritten = true,
            None => return Err(errors::type_error(machine, atom!("callable"), body)),
        }
        match pending.pop() {
            Some(next) => goal = next,
            None if is_rewritten => return Ok(rewrite(machine, body)),
            None => return Ok(body),
        }
    }
}

fn rewrite(machine: &mut Machine, body: Term) -> Term {
    let copy = machine.heap.new_var();
    let mut pending = vec![(body, copy)];
    while let Some((goal, hole)) = pending.pop() {
        let wrapped = match machine.heap.functor(goal) {
            Some(written) if let Some(functor) = connective(machine, written) => {
                let node = machine.heap.new_skeleton(functor);
                pending.extend(
                    (0..2).map(|side| (machine.heap.arg(goal, side), machine.heap.arg(node, side))),
                );
                node
            }
            Some(_) => machine.heap.deref(goal),
            None => machine.heap.new_compound(atom!("call"), &[goal]),
        };
        machine.heap.bind(hole, wrapped);
    }
    machine.heap.deref(copy)
}
