//! The arithmetic that instructions do themselves: what can raise no error in any dialect.

use std::cmp::Ordering;

use ferrolog_machine::generated::{Guess, Miss};
use ferrolog_machine::{Heap, Term, View};

use super::instructions::{Inequality, Operator};
use crate::arithmetic::inline::IntegerOperations;

/// The value of `left operator right`, or that expression itself.
#[inline(always)]
pub(super) fn apply(heap: &mut Heap, operator: Operator, left: Term, right: Term) -> Term {
    let (left, right) = (heap.deref(left), heap.deref(right));
    if left.is_int()
        && right.is_int()
        && let Ok(value) = on_integers(operator, left, right)
    {
        return value;
    }
    apply_to_others(heap, operator, left, right)
}

#[inline(always)]
fn on_integers(operator: Operator, left: Term, right: Term) -> Guess<Term> {
    match operator {
        Operator::Add => left.plus(right),
        Operator::Subtract => left.minus(right),
        Operator::Multiply => left.times(right),
        Operator::Divide => Err(Miss::Bail),
        Operator::Quotient => left.quotient(right),
        Operator::Modulo => left.modulo(right),
        Operator::And => left.bit_and(right),
        Operator::Or => left.bit_or(right),
        Operator::Xor => left.bit_xor(right),
        Operator::ShiftLeft => left.shift_left(right),
        Operator::ShiftRight => left.shift_right(right),
    }
}

#[inline(never)]
fn apply_to_others(heap: &mut Heap, operator: Operator, left: Term, right: Term) -> Term {
    let value = floats(heap, left, right).and_then(|(left, right)| match operator {
        Operator::Add => Some(left + right),
        Operator::Subtract => Some(left - right),
        Operator::Multiply => Some(left * right),
        Operator::Divide => Some(left / right),
        _ => None,
    });
    match value.filter(|value| value.is_normal()) {
        Some(value) => heap.new_float(value),
        None => heap.new_compound(operator.name(), &[left, right]),
    }
}

/// Two floats, or a float and an integer that converts exactly.
#[inline(always)]
fn floats(heap: &Heap, left: Term, right: Term) -> Option<(f64, f64)> {
    let exact = |value: i64| i32::try_from(value).ok().map(f64::from);
    match (heap.view(left), heap.view(right)) {
        (View::Float(left), View::Float(right)) => Some((left, right)),
        (View::Float(left), View::Int(right)) => Some((left, exact(right)?)),
        (View::Int(left), View::Float(right)) => Some((exact(left)?, right)),
        _ => None,
    }
}

/// Whether numbers in this order are related; `None` stands for a NaN.
#[inline(always)]
pub(super) fn holds(relation: Inequality, order: Option<Ordering>) -> bool {
    match order {
        Some(order) => relation.0 >> (order as i8 + 1) & 1 == 1,
        None => relation == Inequality::UNEQUAL,
    }
}
