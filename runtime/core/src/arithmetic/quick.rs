//! Shallow expressions over word integers and floats, with no allocation and no effect.
//!
//! `None` means "ask the general evaluator", so nothing here knows about errors.

use std::cmp::Ordering;

use ferrolog_machine::{Atom, Machine, Term, View};

use super::integers::{floor_divide, modulo};
use super::number::EXACT_IN_FLOAT;

/// Bounds the native stack, and stops at a cycle.
const MAX_DEPTH: u32 = 24;

#[derive(Clone, Copy)]
pub(super) enum Scalar {
    Integer(i64),
    Float(f64),
}

impl Scalar {
    /// The value as a float, if that loses nothing.
    #[inline]
    fn exact_float(self) -> Option<f64> {
        match self {
            Scalar::Integer(value) => {
                (value.unsigned_abs() <= EXACT_IN_FLOAT).then_some(value as f64)
            }
            Scalar::Float(value) => Some(value),
        }
    }
}

#[inline]
pub(super) fn evaluate(machine: &Machine, expression: Term) -> Option<Scalar> {
    operand(machine, expression, MAX_DEPTH)
}

#[inline]
pub(super) fn compare(machine: &Machine, left: Term, right: Term) -> Option<Ordering> {
    match (evaluate(machine, left)?, evaluate(machine, right)?) {
        (Scalar::Integer(left), Scalar::Integer(right)) => Some(left.cmp(&right)),
        (left, right) => left.exact_float()?.partial_cmp(&right.exact_float()?),
    }
}

#[inline(always)]
fn operand(machine: &Machine, term: Term, depth: u32) -> Option<Scalar> {
    let term = machine.heap.deref(term);
    match term.as_int() {
        Some(value) => Some(Scalar::Integer(value)),
        None => descend(machine, term, depth.checked_sub(1)?),
    }
}

fn descend(machine: &Machine, term: Term, depth: u32) -> Option<Scalar> {
    let name = match machine.heap.view(term) {
        View::Float(value) => return Some(Scalar::Float(value)),
        View::Compound(functor) => functor.name,
        View::Atom(atom!("pi")) => return Some(Scalar::Float(std::f64::consts::PI)),
        View::Atom(atom!("inf")) => return Some(Scalar::Float(f64::INFINITY)),
        _ => return None,
    };
    match *machine.heap.args(term) {
        [left, right] => {
            let left = operand(machine, left, depth)?;
            match (left, operand(machine, right, depth)?) {
                (Scalar::Integer(left), Scalar::Integer(right)) => {
                    of_integers(machine, name, left, right)
                }
                (left, right) => of_floats(name, left.exact_float()?, right.exact_float()?),
            }
        }
        [only] => unary(name, operand(machine, only, depth)?),
        _ => None,
    }
}

#[inline]
fn of_integers(machine: &Machine, name: Atom, left: i64, right: i64) -> Option<Scalar> {
    let choices = machine.program.dialect.choices();
    let value = match name {
        atom!("+") => left.checked_add(right),
        atom!("-") => left.checked_sub(right),
        atom!("*") => left.checked_mul(right),
        atom!("//") => left.checked_div(right),
        atom!("rem") => left.checked_rem(right),
        atom!("mod") => modulo(left, right),
        atom!("div") => floor_divide(left, right),
        atom!("min") => Some(left.min(right)),
        atom!("max") => Some(left.max(right)),
        atom!("/\\") => Some(left & right),
        atom!("\\/") => Some(left | right),
        atom!("xor") => Some(left ^ right),
        atom!(">>") if right >= 0 => Some(left >> right.min(63)),
        atom!("<<") if (0..63).contains(&right) => left.checked_mul(1 << right),
        atom!("^") => left.checked_pow(right.try_into().ok()?),
        atom!("**") if choices.integer_power => left.checked_pow(right.try_into().ok()?),
        atom!("/") if choices.exact_division && left.checked_rem(right)? == 0 => {
            left.checked_div(right)
        }
        atom!("/") | atom!("**") if !super::prefers_rationals(machine) => {
            let float = |value| Scalar::Integer(value).exact_float();
            return of_floats(name, float(left)?, float(right)?);
        }
        _ => None,
    };
    value.map(Scalar::Integer)
}

#[inline]
fn of_floats(name: Atom, left: f64, right: f64) -> Option<Scalar> {
    finite(match name {
        atom!("+") => left + right,
        atom!("-") => left - right,
        atom!("*") => left * right,
        atom!("/") => left / right,
        atom!("**") => left.powf(right),
        _ => return None,
    })
}

#[inline]
fn unary(name: Atom, operand: Scalar) -> Option<Scalar> {
    match (name, operand) {
        (atom!("-"), Scalar::Integer(value)) => value.checked_neg().map(Scalar::Integer),
        (atom!("abs"), Scalar::Integer(value)) => value.checked_abs().map(Scalar::Integer),
        (atom!("sign"), Scalar::Integer(value)) => Some(Scalar::Integer(value.signum())),
        (atom!("\\"), Scalar::Integer(value)) => Some(Scalar::Integer(!value)),
        (atom!("-"), Scalar::Float(value)) => finite(-value),
        (atom!("abs"), Scalar::Float(value)) => finite(value.abs()),
        (atom!("truncate"), Scalar::Float(value)) => whole(value.trunc()),
        (atom!("floor"), Scalar::Float(value)) => whole(value.floor()),
        (atom!("float"), _) => finite(operand.exact_float()?),
        (atom!("sqrt"), _) => finite(operand.exact_float()?.sqrt()),
        (atom!("log"), _) => finite(operand.exact_float()?.ln()),
        (atom!("exp"), _) => finite(operand.exact_float()?.exp()),
        (atom!("sin"), _) => finite(operand.exact_float()?.sin()),
        (atom!("cos"), _) => finite(operand.exact_float()?.cos()),
        _ => None,
    }
}

#[inline]
fn finite(value: f64) -> Option<Scalar> {
    value.is_finite().then_some(Scalar::Float(value))
}

#[inline]
fn whole(value: f64) -> Option<Scalar> {
    (value.abs() < i64::MAX as f64).then_some(Scalar::Integer(value as i64))
}
