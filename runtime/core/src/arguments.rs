//! The checks that many built-ins make of their arguments.

use std::cmp::Ordering;

use ferrolog_machine::{Atom, Machine, Outcome, Term, View};

use crate::errors;

/// The atom that an argument must be.
#[inline]
pub fn expect_atom(machine: &mut Machine, term: Term) -> Outcome<Atom> {
    machine
        .heap
        .deref(term)
        .as_atom()
        .ok_or_else(|| errors::expected(machine, atom!("atom"), term))
}

/// The integer that an argument must be. One too large for a word saturates.
#[inline]
pub fn expect_integer(machine: &mut Machine, term: Term) -> Outcome<i64> {
    term.as_int().map_or_else(|| any_integer(machine, term), Ok)
}

fn any_integer(machine: &mut Machine, term: Term) -> Outcome<i64> {
    match machine.heap.view(term) {
        View::Int(value) => Ok(value),
        View::BigInt if machine.heap.big_integer(term) < Some(0.into()) => Ok(Term::MIN_INT),
        View::BigInt => Ok(Term::MAX_INT),
        _ => Err(errors::expected(machine, atom!("integer"), term)),
    }
}

/// The dereferenced elements of the proper list that an argument must be.
pub fn expect_list(machine: &mut Machine, list: Term) -> Outcome<Vec<Term>> {
    let (length, end) = machine.heap.skip_list(list);
    if end.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    if end != Term::NIL {
        return Err(errors::type_error(machine, atom!("list"), list));
    }
    // Callers make a few more vectors of this length.
    machine.expect_space(4 * length * size_of::<Term>())?;
    let mut elements = Vec::with_capacity(length);
    let mut rest = list;
    while let Some((element, tail)) = machine.heap.as_cons(rest) {
        elements.push(element);
        rest = tail;
    }
    Ok(elements)
}

/// Checks that an output argument could become a proper list.
pub fn expect_partial_list(machine: &mut Machine, list: Term) -> Outcome {
    let (_, end) = machine.heap.skip_list(list);
    if end.is_var() || end == Term::NIL {
        Ok(())
    } else {
        Err(errors::type_error(machine, atom!("list"), list))
    }
}

/// Puts a goal's arguments in the registers, and returns how many there are.
#[inline(always)]
pub fn load_arguments(machine: &mut Machine, goal: Term) -> usize {
    let arguments = machine.heap.args(goal);
    match *arguments {
        [] => {}
        [a] => machine.registers[0] = a,
        [a, b] => machine.registers[..2].copy_from_slice(&[a, b]),
        [a, b, c] => machine.registers[..3].copy_from_slice(&[a, b, c]),
        _ => machine.registers[..arguments.len()].copy_from_slice(arguments),
    }
    arguments.len()
}

/// The atom by which `compare/3` reports an order.
#[inline(always)]
pub fn order_atom(order: Ordering) -> Atom {
    match order {
        Ordering::Less => atom!("<"),
        Ordering::Equal => atom!("="),
        Ordering::Greater => atom!(">"),
    }
}
