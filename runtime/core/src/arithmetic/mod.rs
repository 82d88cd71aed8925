//! Arithmetic evaluation (ISO 9).
//!
//! An expression is first tried by [`quick`], which knows only word integers and floats and
//! allocates nothing, and then by [`double`], which knows integers of two words. Whatever those
//! decline, errors included, is done again by [`general`].

mod double;
mod floats;
mod functions;
mod general;
pub mod inline;
mod integers;
mod number;
pub mod predicates;
mod quick;
pub mod random;
mod rationals;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use ferrolog_machine::{Atom, Functor, Machine, Outcome, Term};

pub use functions::Value;
pub use number::Number;
pub(crate) use number::digit_bytes;
pub use rationals::prefers_rationals;

/// The value of an expression, as a term. Arguments are evaluated from left to right.
#[inline]
pub fn evaluate(machine: &mut Machine, expression: Term) -> Outcome<Term> {
    let expression = machine.heap.deref(expression);
    if expression.is_int() {
        return Ok(expression);
    }
    match quick::evaluate(machine, expression) {
        Some(quick::Scalar::Integer(value)) => Ok(machine.heap.new_integer(value)),
        Some(quick::Scalar::Float(value)) => Ok(machine.heap.new_float(value)),
        None => match double::evaluate(&machine.heap, expression) {
            Some(value) => Ok(double::to_term(&mut machine.heap, value)),
            None => general::evaluate(machine, expression)?.to_term(machine),
        },
    }
}

/// The value of an expression, off the heap.
pub fn evaluate_number(machine: &mut Machine, expression: Term) -> Outcome<Number> {
    match quick::evaluate(machine, expression) {
        Some(quick::Scalar::Integer(value)) => Ok(Number::Integer(value)),
        Some(quick::Scalar::Float(value)) => Ok(Number::Float(value)),
        None => general::evaluate(machine, expression),
    }
}

/// The value of an expression, converted to a float.
pub fn evaluate_float(machine: &mut Machine, expression: Term) -> Outcome<f64> {
    evaluate_number(machine, expression)?.to_float(machine)
}

/// Compares the exact values of two expressions; `None` if either is not a number (NaN).
#[inline]
pub fn compare(machine: &mut Machine, left: Term, right: Term) -> Outcome<Option<Ordering>> {
    let (left, right) = (machine.heap.deref(left), machine.heap.deref(right));
    if let (Some(left), Some(right)) = (left.as_int(), right.as_int()) {
        return Ok(Some(left.cmp(&right)));
    }
    compare_expressions(machine, left, right)
}

#[inline(never)]
fn compare_expressions(
    machine: &mut Machine,
    left: Term,
    right: Term,
) -> Outcome<Option<Ordering>> {
    if let Some(order) = quick::compare(machine, left, right) {
        return Ok(Some(order));
    }
    if let Some(left) = double::evaluate(&machine.heap, left)
        && let Some(right) = double::evaluate(&machine.heap, right)
    {
        return Ok(Some(left.cmp(&right)));
    }
    let left = evaluate_number(machine, left)?;
    Ok(left.compare(&evaluate_number(machine, right)?))
}

fn known_functor(name: &str, arity: usize) -> Option<Functor> {
    Some(Functor::new(Atom::known(name)?, arity.try_into().ok()?))
}

/// Whether this is the name and arity of an arithmetic function.
pub fn is_evaluable(name: &str, arity: usize) -> bool {
    known_functor(name, arity).is_some_and(|functor| functions::find(functor).is_some())
}

/// Whether this is a function with such a value.
pub fn has_value(name: &str, arity: usize, value: Value) -> bool {
    known_functor(name, arity).is_some_and(|functor| functions::value_of(functor).contains(&value))
}

/// Every arithmetic function.
pub fn functors() -> impl Iterator<Item = Functor> {
    functions::FUNCTORS
        .iter()
        .copied()
        .filter(|&it| it != crate::empty_compounds::WRAPPER)
}
