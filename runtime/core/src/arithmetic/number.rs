//! The value of an expression, and its conversions.

use std::cmp::Ordering;

use dashu_int::IBig;
use ferrolog_machine::{Atom, Heap, Machine, Outcome, Stop, Term, View};
use ferrolog_syntax::digits_of;

use super::rationals::Fraction;
use crate::errors;

/// Every integer up to this magnitude is exactly a float.
pub(super) const EXACT_IN_FLOAT: u64 = 1 << f64::MANTISSA_DIGITS;

/// A number off the heap.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    /// An integer that fits in 64 bits.
    Integer(i64),
    /// Any other integer.
    Big(IBig),
    /// A rational number that is not an integer.
    Ratio(Box<Fraction>),
    /// A float.
    Float(f64),
}

impl From<i64> for Number {
    fn from(value: i64) -> Number {
        Number::Integer(value)
    }
}

impl From<IBig> for Number {
    fn from(value: IBig) -> Number {
        i64::try_from(&value).map_or(Number::Big(value), Number::Integer)
    }
}

/// The bytes that a term's digits take; 0 unless it is a big integer or a ratio.
#[inline]
pub(crate) fn digit_bytes(heap: &Heap, term: Term) -> usize {
    let digits = heap.digits(term).map(|it| it.1);
    digits
        .or_else(|| heap.ratio_words(term))
        .map_or(0, size_of_val)
}

/// The bits of an integer's magnitude.
#[inline]
pub(super) fn bits_of(value: &IBig) -> u64 {
    let digits = value.as_sign_words().1;
    digits.last().map_or(0, |last| {
        8 * size_of_val(digits) as u64 - u64::from(last.leading_zeros())
    })
}

impl Number {
    /// The number that a term is.
    #[inline]
    pub fn from_term(heap: &Heap, term: Term) -> Option<Number> {
        match heap.view(term) {
            View::Int(value) => Some(Number::Integer(value)),
            View::Float(value) => Some(Number::Float(value)),
            View::BigInt => heap.big_integer(term).map(Number::from),
            View::Ratio => Some(Number::Ratio(
                Fraction::from_words(heap.ratio_words(term)?)?.into(),
            )),
            _ => None,
        }
    }

    /// The number on the heap.
    pub fn to_term(&self, machine: &mut Machine) -> Outcome<Term> {
        Ok(match self {
            Number::Integer(value) => machine.heap.new_integer(*value),
            Number::Float(value) => machine.heap.new_float(*value),
            Number::Ratio(fraction) => fraction.to_term(machine)?,
            Number::Big(value) => {
                let (is_negative, digits) = digits_of(value);
                machine.reserve_words(digits.len() + 2)?;
                machine.heap.new_digits(is_negative, &digits)
            }
        })
    }

    /// The nearest float.
    pub fn to_float(&self, machine: &mut Machine) -> Outcome<f64> {
        let nearest = match self {
            Number::Integer(value) => return Ok(*value as f64),
            Number::Float(value) => return Ok(*value),
            Number::Big(value) => value.to_f64().value(),
            Number::Ratio(fraction) => fraction.to_float(),
        };
        Some(nearest)
            .filter(|float| float.is_finite())
            .ok_or_else(|| errors::evaluation_error(machine, atom!("float_overflow")))
    }

    /// The integer that the number must be.
    pub fn into_integer(self, machine: &mut Machine) -> Outcome<IBig> {
        match self {
            Number::Integer(value) => Ok(value.into()),
            Number::Big(value) => Ok(value),
            Number::Float(_) | Number::Ratio(_) => Err(self.type_error(machine, atom!("integer"))),
        }
    }

    /// The integer that a whole, finite float is.
    pub(super) fn from_whole_float(value: f64) -> Option<Number> {
        if value.abs() < i64::MAX as f64 {
            return Some((value as i64).into());
        }
        IBig::try_from(value).ok().map(Number::from)
    }

    /// Compares exact values: no integer is rounded, but a ratio is, beside a float. `None` if either is NaN.
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        match (self, other) {
            (Number::Integer(left), Number::Integer(right)) => Some(left.cmp(right)),
            (Number::Float(left), Number::Float(right)) => left.partial_cmp(right),
            (Number::Big(left), Number::Big(right)) => Some(left.cmp(right)),
            (Number::Big(left), Number::Integer(_)) => Some(left.cmp(&IBig::ZERO)),
            (Number::Ratio(left), Number::Integer(0)) => Some(left.numerator.cmp(&IBig::ZERO)),
            (Number::Ratio(left), Number::Float(right)) => {
                left.to_float().clamp(f64::MIN, f64::MAX).partial_cmp(right)
            }
            (Number::Ratio(left), _) => Some(left.compare(&Fraction::of(other.clone())?)),
            (_, Number::Ratio(_)) => other.compare(self).map(Ordering::reverse),
            (Number::Float(float), integer) => match Number::from_whole_float(float.trunc()) {
                Some(whole) => Some(
                    whole
                        .compare(integer)?
                        .then(float.fract().partial_cmp(&0.0)?),
                ),
                None => float.partial_cmp(&0.0),
            },
            _ => other.compare(self).map(Ordering::reverse),
        }
    }

    /// How the number stands to zero.
    pub(super) fn sign(&self) -> Option<Ordering> {
        self.compare(&Number::Integer(0))
    }

    pub(super) fn is_float(&self) -> bool {
        matches!(self, Number::Float(_))
    }

    pub(super) fn is_ratio(&self) -> bool {
        matches!(self, Number::Ratio(_))
    }

    pub(super) fn is_integer(&self) -> bool {
        matches!(self, Number::Integer(_) | Number::Big(_))
    }

    pub(super) fn type_error(&self, machine: &mut Machine, expected: Atom) -> Stop {
        self.to_term(machine).map_or_else(
            |stop| stop,
            |term| errors::type_error(machine, expected, term),
        )
    }

    pub(super) fn domain_error(&self, machine: &mut Machine, domain: Atom) -> Stop {
        self.to_term(machine).map_or_else(
            |stop| stop,
            |term| errors::domain_error(machine, domain, term),
        )
    }
}
