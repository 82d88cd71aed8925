//! The value of an expression, and its conversions.

use std::cmp::Ordering;

use ferrolog_machine::{Atom, Heap, Machine, Outcome, Stop, Term, View};
use num_bigint::{BigInt, Sign};
use num_traits::{FromPrimitive, ToPrimitive};

use crate::errors;

/// Every integer up to this magnitude is exactly a float.
pub(super) const EXACT_IN_FLOAT: u64 = 1 << f64::MANTISSA_DIGITS;

/// A number off the heap.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    /// An integer that fits in 64 bits.
    Integer(i64),
    /// Any other integer.
    Big(BigInt),
    /// A float.
    Float(f64),
}

impl From<i64> for Number {
    fn from(value: i64) -> Number {
        Number::Integer(value)
    }
}

impl From<BigInt> for Number {
    fn from(value: BigInt) -> Number {
        value.to_i64().map_or(Number::Big(value), Number::Integer)
    }
}

impl Number {
    /// The number that a term is.
    #[inline]
    pub fn from_term(heap: &Heap, term: Term) -> Option<Number> {
        match heap.view(term) {
            View::Int(value) => Some(Number::Integer(value)),
            View::Float(value) => Some(Number::Float(value)),
            View::BigInt => heap.big_integer(term).map(Number::from),
            _ => None,
        }
    }

    /// The number on the heap.
    pub fn to_term(&self, machine: &mut Machine) -> Outcome<Term> {
        Ok(match self {
            Number::Integer(value) => machine.heap.new_integer(*value),
            Number::Float(value) => machine.heap.new_float(*value),
            Number::Big(value) => {
                machine.reserve_words(value.iter_u64_digits().len() + 2)?;
                machine.heap.new_big_integer(value)
            }
        })
    }

    /// The nearest float.
    pub fn to_float(&self, machine: &mut Machine) -> Outcome<f64> {
        match self {
            Number::Integer(value) => Ok(*value as f64),
            Number::Float(value) => Ok(*value),
            Number::Big(value) => value
                .to_f64()
                .filter(|float| float.is_finite())
                .ok_or_else(|| errors::evaluation_error(machine, atom!("float_overflow"))),
        }
    }

    /// The integer that the number must be.
    pub fn into_integer(self, machine: &mut Machine) -> Outcome<BigInt> {
        match self {
            Number::Integer(value) => Ok(value.into()),
            Number::Big(value) => Ok(value),
            Number::Float(_) => Err(self.type_error(machine, atom!("integer"))),
        }
    }

    /// The integer that a whole, finite float is.
    pub(super) fn from_whole_float(value: f64) -> Option<Number> {
        match value.to_i64() {
            Some(small) => Some(small.into()),
            None => BigInt::from_f64(value).map(Number::from),
        }
    }

    /// Compares exact values: no integer is rounded. `None` if either is NaN.
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        match (self, other) {
            (Number::Integer(left), Number::Integer(right)) => Some(left.cmp(right)),
            (Number::Float(left), Number::Float(right)) => left.partial_cmp(right),
            (Number::Big(left), Number::Big(right)) => Some(left.cmp(right)),
            (Number::Big(left), Number::Integer(_)) => Some(left.sign().cmp(&Sign::NoSign)),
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
