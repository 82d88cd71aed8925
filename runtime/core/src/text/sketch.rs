//! A short text for a goal of any size, in a time that does not depend on that.

use ferrolog_machine::{Atom, Machine, Term, View};

use super::{WriteOptions, term_to_text};

const DEPTH: usize = 5;
/// The most elements of a list, or arguments of a term inside the goal.
const BREADTH: usize = 8;
const SUBTERMS: usize = 60;
const CHARACTERS: usize = 160;
const INTEGER_BYTES: usize = 64;

/// Each unbound variable is `_`, and what is left out is `...`.
pub(crate) fn sketch(machine: &mut Machine, name: Atom, arguments: &[Term]) -> Option<String> {
    let mark = machine.heap.mark();
    let share = (SUBTERMS / arguments.len().max(1)).max(BREADTH);
    let shorten = |&it: &Term| shortened(machine, it, DEPTH, &mut { share });
    let arguments = Vec::from_iter(arguments.iter().map(shorten));
    let goal = machine.heap.new_compound(name, &arguments);
    let (ball, limit) = (
        machine.ball,
        std::mem::replace(&mut machine.memory_limit, usize::MAX / 2),
    );
    let text = term_to_text(machine, goal, &WriteOptions::QUOTED);
    (machine.ball, machine.memory_limit) = (ball, limit);
    machine.heap.undo(mark);
    let text = text.ok()?;
    Some(match text.char_indices().nth(CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    })
}

fn shortened(machine: &mut Machine, term: Term, depth: usize, left: &mut usize) -> Term {
    let (term, dots) = (machine.heap.deref(term), atom!("...").term());
    *left = left.saturating_sub(1);
    if term.is_var() {
        return machine
            .heap
            .new_compound(atom!("$VARNAME"), &[atom!("_").term()]);
    }
    let is_long = match machine.heap.view(term) {
        View::BigInt | View::Ratio => {
            crate::arithmetic::digit_bytes(&machine.heap, term) > INTEGER_BYTES
        }
        View::Atom(name) => machine.atoms.text(name).len() > 4 * CHARACTERS,
        _ => machine
            .heap
            .string(term)
            .is_some_and(|it| it.len() > 4 * CHARACTERS),
    };
    let Some(functor) = machine.heap.functor(term).filter(|_| term.is_compound()) else {
        return if is_long { dots } else { term };
    };
    if depth == 0 || *left == 0 {
        return dots;
    }
    let (mut parts, mut rest) = (Vec::new(), term);
    while let Some((element, tail)) = machine.heap.as_cons(rest) {
        if parts.len() == BREADTH || *left == 0 {
            return machine.heap.new_list_onto(&parts, dots);
        }
        parts.push(shortened(machine, element, depth - 1, left));
        rest = tail;
    }
    if rest != term {
        let tail = shortened(machine, rest, depth - 1, left);
        return machine.heap.new_list_onto(&parts, tail);
    }
    for index in 0..(functor.arity as usize).min(BREADTH) {
        parts.push(shortened(
            machine,
            machine.heap.arg(term, index),
            depth - 1,
            left,
        ));
    }
    parts.extend((functor.arity as usize > BREADTH).then_some(dots));
    machine.heap.new_compound(functor.name, &parts)
}
