//! Functions on rational numbers. A result is in lowest terms, and is an integer if it can be.

use std::cmp::Ordering;

use dashu_int::ops::{Abs, BitTest, Gcd, NthRoot};
use dashu_int::{IBig, Sign};
use ferrolog_machine::{Machine, Outcome, Stop, Term};
use ferrolog_syntax::{Ratio, digits_of, integer_from_digits};

use super::integers::{self, floor_parts, product_cost, work_on};
use super::number::bits_of;
use super::{Number, floats};
use crate::errors;
use crate::flags::FLAGS;

/// A numerator and a positive denominator.
#[derive(Clone, Debug, PartialEq)]
pub struct Fraction {
    pub(crate) numerator: IBig,
    pub(crate) denominator: IBig,
}

impl Fraction {
    fn new(numerator: IBig, denominator: IBig) -> Fraction {
        match denominator.sign() {
            Sign::Positive => Fraction {
                numerator,
                denominator,
            },
            Sign::Negative => Fraction::new(-numerator, -denominator),
        }
    }

    pub(super) fn from_words(words: &[u64]) -> Option<Fraction> {
        let (is_negative, numerator, denominator) = Ratio::unpack(words)?;
        Some(Fraction::new(
            integer_from_digits(is_negative, numerator),
            integer_from_digits(false, denominator),
        ))
    }

    pub(super) fn to_term(&self, machine: &mut Machine) -> Outcome<Term> {
        let (is_negative, numerator) = digits_of(&self.numerator);
        let words = Ratio::pack(is_negative, &numerator, &digits_of(&self.denominator).1);
        machine.reserve_words(words.len() + 2)?;
        Ok(machine.heap.new_ratio(&words))
    }

    /// The exact value of a number; `None` for an infinity or a NaN.
    pub(super) fn of(number: Number) -> Option<Fraction> {
        match number {
            Number::Integer(value) => Some(Fraction::new(value.into(), IBig::ONE)),
            Number::Big(value) => Some(Fraction::new(value, IBig::ONE)),
            Number::Ratio(fraction) => Some(*fraction),
            Number::Float(mut value) => {
                let mut doublings = 0;
                while value.is_finite() && value.fract() != 0.0 {
                    (value, doublings) = (value * 2.0, doublings + 1);
                }
                Some(Fraction::new(
                    IBig::try_from(value).ok()?,
                    IBig::ONE << doublings,
                ))
            }
        }
    }

    fn bits(&self) -> u64 {
        bits_of(&self.numerator) + bits_of(&self.denominator)
    }

    fn reduced(self) -> Number {
        let common = IBig::from((&self.numerator).gcd(&self.denominator));
        Fraction::new(self.numerator / &common, self.denominator / &common).into_number()
    }

    /// It must be in lowest terms.
    fn into_number(self) -> Number {
        match self.denominator.is_one() {
            true => self.numerator.into(),
            false => Number::Ratio(Box::new(self)),
        }
    }

    pub(super) fn compare(&self, other: &Fraction) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }

    pub(super) fn to_float(&self) -> f64 {
        floats::ratio(&self.numerator, &self.denominator)
    }

    /// The integer that `round` would make of it, were it a float.
    pub(crate) fn rounded(&self, round: fn(f64) -> f64) -> IBig {
        let (floor, rest) = floor_parts(self.numerator.clone(), self.denominator.clone());
        // Only the sign, and which quarter holds the rest, decide the direction.
        let rest = match rest.is_zero() {
            true => 0.0,
            false => 0.5 + f64::from((rest << 1).cmp(&self.denominator) as i8) / 4.0,
        };
        let base = if floor.sign() == Sign::Negative {
            -1.0
        } else {
            0.0
        };
        floor + (round(base + rest) - base) as i64
    }
}

fn undefined(machine: &mut Machine) -> Stop {
    errors::evaluation_error(machine, atom!("undefined"))
}

/// The value of a number that must not be a float.
pub(super) fn exact(machine: &mut Machine, number: Number) -> Outcome<Fraction> {
    if number.is_float() {
        return Err(number.type_error(machine, atom!("rational")));
    }
    Fraction::of(number).ok_or_else(|| undefined(machine))
}

fn combine(
    machine: &mut Machine,
    x: Number,
    y: Number,
    function: fn(Fraction, Fraction) -> Fraction,
) -> Outcome<Number> {
    let (x, y) = (exact(machine, x)?, exact(machine, y)?);
    let bits = x.bits() + y.bits();
    integers::check_product(machine, bits)?;
    work_on(machine, bits, product_cost(bits, bits), move || {
        function(x, y).reduced()
    })
}

pub(super) fn add(machine: &mut Machine, x: Number, y: Number) -> Outcome<Number> {
    combine(machine, x, y, |x, y| {
        let sum = x.numerator * &y.denominator + y.numerator * &x.denominator;
        Fraction::new(sum, x.denominator * y.denominator)
    })
}

pub(super) fn subtract(machine: &mut Machine, x: Number, y: Number) -> Outcome<Number> {
    combine(machine, x, y, |x, y| {
        let difference = x.numerator * &y.denominator - y.numerator * &x.denominator;
        Fraction::new(difference, x.denominator * y.denominator)
    })
}

pub(super) fn multiply(machine: &mut Machine, x: Number, y: Number) -> Outcome<Number> {
    combine(machine, x, y, |x, y| {
        Fraction::new(x.numerator * y.numerator, x.denominator * y.denominator)
    })
}

/// `rdiv/2`.
pub(super) fn divide(machine: &mut Machine, x: Number, y: Number) -> Outcome<Number> {
    if y == Number::Integer(0) && !x.is_float() {
        return Err(errors::evaluation_error(machine, atom!("zero_divisor")));
    }
    combine(machine, x, y, |x, y| {
        Fraction::new(x.numerator * y.denominator, x.denominator * y.numerator)
    })
}

/// The flag `prefer_rationals`: whether `/` and `^` keep integers exact.
#[inline]
pub fn prefers_rationals(machine: &Machine) -> bool {
    machine.services[&FLAGS].prefers_rationals
}

/// A power of rational numbers, which is a float if it has no exact value.
pub(super) fn power(machine: &mut Machine, base: Number, exponent: Number) -> Outcome<Number> {
    let (mut root, power) = (
        exact(machine, base.clone())?,
        exact(machine, exponent.clone())?,
    );
    if !power.denominator.is_one() {
        let Some(found) = exact_root(machine, root, &power.denominator)? else {
            // An odd root of a negative number is real, though `powf` has none.
            let is_real = base.sign() == Some(Ordering::Less) && power.denominator.bit(0);
            let sign = if is_real && power.numerator.bit(0) {
                -1
            } else {
                1
            };
            let base = if is_real {
                subtract(machine, 0.into(), base)?
            } else {
                base
            };
            let magnitude = floats::power(machine, base, exponent)?;
            return floats::binary(machine, magnitude, sign.into(), |x, y| x * y);
        };
        root = found;
    }
    if power.numerator.sign() == Sign::Negative {
        if root.numerator.is_zero() {
            return Err(errors::evaluation_error(machine, atom!("zero_divisor")));
        }
        root = Fraction::new(root.denominator, root.numerator);
    }
    let times = Number::from(power.numerator.abs());
    let mut raised =
        |part: IBig| integers::power(machine, part.into(), times.clone())?.into_integer(machine);
    Ok(Fraction::new(raised(root.numerator)?, raised(root.denominator)?).into_number())
}

fn exact_root(machine: &mut Machine, of: Fraction, degree: &IBig) -> Outcome<Option<Fraction>> {
    if of.numerator.sign() == Sign::Negative && !degree.bit(0) {
        return Ok(None);
    }
    let (bits, degree) = (of.bits(), usize::try_from(degree).unwrap_or(usize::MAX));
    let root = move |value: IBig| match bits_of(&value) {
        0 | 1 => Some(value),
        size if size <= degree as u64 => None,
        _ => Some(NthRoot::nth_root(&value, degree)).filter(|it| it.pow(degree) == value),
    };
    work_on(
        machine,
        2 * bits,
        product_cost(bits, bits).saturating_mul(8),
        move || Some(Fraction::new(root(of.numerator)?, root(of.denominator)?)),
    )
}

/// `rational/1`: the very value of a float.
pub(super) fn from_float(machine: &mut Machine, x: Number) -> Outcome<Number> {
    Fraction::of(x)
        .map(Fraction::into_number)
        .ok_or_else(|| undefined(machine))
}

/// `rationalize/1`: the first convergent of a float's continued fraction that rounds to it.
pub(super) fn simplest(machine: &mut Machine, x: Number) -> Outcome<Number> {
    let Number::Float(value) = x else {
        return Ok(x);
    };
    let Fraction {
        numerator: mut top,
        denominator: mut bottom,
    } = Fraction::of(x).ok_or_else(|| undefined(machine))?;
    let (mut before, mut last) = ([IBig::ZERO, IBig::ONE], [IBig::ONE, IBig::ZERO]);
    loop {
        let (whole, rest) = floor_parts(top, bottom.clone());
        let next = [0, 1].map(|part| &whole * &last[part] + &before[part]);
        if rest.is_zero() || floats::ratio(&next[0], &next[1]) == value {
            let [numerator, denominator] = next;
            return Ok(Fraction::new(numerator, denominator).into_number());
        }
        (top, bottom, before, last) = (bottom, rest, last, next);
    }
}
