//! Functions whose operands or results are floats.
//!
//! Finite operands never give an infinity or a NaN: those are evaluation errors. An infinity or
//! a NaN that was asked for by name passes through.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::{DivRem, UnsignedAbs};
use ferrolog_machine::{Machine, Outcome, Stop};

use super::integers::{product_cost, work_on};
use super::number::EXACT_IN_FLOAT;
use super::number::bits_of;
use super::{Number, rationals};
use crate::errors;

fn checked(machine: &mut Machine, result: f64, operands: &[f64]) -> Outcome<Number> {
    if result.is_nan() && !operands.iter().any(|operand| operand.is_nan()) {
        Err(undefined(machine))
    } else if result.is_infinite() && operands.iter().all(|operand| operand.is_finite()) {
        Err(errors::evaluation_error(machine, atom!("float_overflow")))
    } else {
        Ok(Number::Float(result))
    }
}

fn undefined(machine: &mut Machine) -> Stop {
    errors::evaluation_error(machine, atom!("undefined"))
}

pub(super) fn unary(machine: &mut Machine, x: Number, function: fn(f64) -> f64) -> Outcome<Number> {
    let x = x.to_float(machine)?;
    checked(machine, function(x), &[x])
}

pub(super) fn binary(
    machine: &mut Machine,
    x: Number,
    y: Number,
    function: fn(f64, f64) -> f64,
) -> Outcome<Number> {
    let (x, y) = (x.to_float(machine)?, y.to_float(machine)?);
    checked(machine, function(x, y), &[x, y])
}

/// `//2`, which in the swi dialect keeps an exact quotient of integers an integer.
pub(super) fn divide(machine: &mut Machine, x: Number, y: Number) -> Outcome<Number> {
    let choices = machine.program.dialect.choices();
    let has_float = x.is_float() || y.is_float();
    if y.sign() == Some(Ordering::Equal) {
        if choices.zero_by_zero_is_undefined && has_float && x.sign() == Some(Ordering::Equal) {
            return Err(undefined(machine));
        }
        return Err(errors::evaluation_error(machine, atom!("zero_divisor")));
    }
    if has_float {
        return binary(machine, x, y, |x, y| x / y);
    }
    if x.is_ratio() || y.is_ratio() || rationals::prefers_rationals(machine) {
        return rationals::divide(machine, x, y);
    }
    if let (&Number::Integer(x), &Number::Integer(y)) = (&x, &y) {
        if choices.exact_division && x.checked_rem(y) == Some(0) {
            return Ok((x / y).into());
        }
        if x.unsigned_abs().max(y.unsigned_abs()) <= EXACT_IN_FLOAT {
            return Ok(Number::Float(x as f64 / y as f64));
        }
    }
    let (x, y) = (x.into_integer(machine)?, y.into_integer(machine)?);
    let (bits, cost) = (
        bits_of(&x) + bits_of(&y),
        product_cost(bits_of(&x), bits_of(&y)),
    );
    let quotient = work_on(machine, bits, cost, move || {
        match choices.exact_division && (&x % &y).is_zero() {
            true => (x / y).into(),
            false => Number::Float(ratio(&x, &y)),
        }
    })?;
    match quotient {
        Number::Float(ratio) => checked(machine, ratio, &[]),
        exact => Ok(exact),
    }
}

/// The float nearest to a quotient, even if neither operand fits in a float.
pub(super) fn ratio(x: &IBig, y: &IBig) -> f64 {
    let scale = 66 - (bits_of(x) as i64 - bits_of(y) as i64);
    let numerator = x.unsigned_abs() << scale.max(0) as usize;
    let (mut quotient, rest) = numerator.div_rem(y.unsigned_abs() << (-scale).max(0) as usize);
    // A lost remainder must still break a tie in rounding.
    if !rest.is_zero() {
        quotient.set_bit(0);
    }
    let exponent = (-scale).clamp(-2000, 2000) as i32;
    let magnitude =
        quotient.to_f64().value() * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2);
    if x.sign() == y.sign() {
        magnitude
    } else {
        -magnitude
    }
}

/// `**/2` (ISO 9.3.1).
pub(super) fn power(machine: &mut Machine, base: Number, exponent: Number) -> Outcome<Number> {
    if base.sign() == Some(Ordering::Equal) && exponent.sign() == Some(Ordering::Less) {
        return Err(
            match machine.program.dialect.choices().power_of_zero_divides {
                true => errors::evaluation_error(machine, atom!("zero_divisor")),
                false => undefined(machine),
            },
        );
    }
    binary(machine, base, exponent, f64::powf)
}

/// A logarithm, which an integer too large for a float also has.
pub(super) fn logarithm(
    machine: &mut Machine,
    x: Number,
    function: fn(f64) -> f64,
) -> Outcome<Number> {
    match x {
        _ if x.sign().is_some_and(Ordering::is_le) => Err(undefined(machine)),
        Number::Big(x) if bits_of(&x) >= f64::MAX_EXP as u64 => {
            Ok(Number::Float(big_log2(&x) * function(2.0)))
        }
        _ => unary(machine, x, function),
    }
}

pub(super) fn logarithm_to_base(machine: &mut Machine, base: Number, x: Number) -> Outcome<Number> {
    let base = logarithm(machine, base, f64::ln)?;
    let x = logarithm(machine, x, f64::ln)?;
    divide(machine, x, base)
}

pub(super) fn big_log2(value: &IBig) -> f64 {
    let dropped = bits_of(value).saturating_sub(64);
    (value >> dropped as usize).to_f64().value().abs().log2() + dropped as f64
}

/// `atan2/2`. Only the standard leaves it undefined at the origin.
pub(super) fn arc_tangent(machine: &mut Machine, y: Number, x: Number) -> Outcome<Number> {
    let at_origin = [&y, &x].map(Number::sign) == [Some(Ordering::Equal); 2];
    if at_origin && machine.program.dialect.choices().atan2_undefined_at_origin {
        return Err(undefined(machine));
    }
    binary(machine, y, x, f64::atan2)
}

/// The float that a rounding function takes. Outside the iso dialect it also takes an integer.
fn rounding_operand(machine: &mut Machine, x: &Number) -> Outcome<Option<f64>> {
    match x {
        Number::Float(value) => Ok(Some(*value)),
        _ if machine.program.dialect.choices().rounding_needs_float => {
            Err(x.type_error(machine, atom!("float")))
        }
        _ => Ok(None),
    }
}

pub(super) fn to_integer(
    machine: &mut Machine,
    x: Number,
    round: fn(f64) -> f64,
) -> Outcome<Number> {
    if let Number::Ratio(fraction) = x {
        return Ok(fraction.rounded(round).into());
    }
    match rounding_operand(machine, &x)? {
        Some(value) => Number::from_whole_float(round(value)).ok_or_else(|| undefined(machine)),
        None => Ok(x),
    }
}

/// `round/1`. The standard takes a half upwards; SWI-Prolog takes it away from zero.
pub(super) fn round(machine: &mut Machine, x: Number) -> Outcome<Number> {
    if machine.program.dialect.choices().rounds_half_away {
        return to_integer(machine, x, f64::round);
    }
    to_integer(machine, x, |x| match x.fract() {
        -0.5 => x.trunc(),
        _ => x.round(),
    })
}

pub(super) fn integer_part(machine: &mut Machine, x: Number) -> Outcome<Number> {
    if x.is_ratio() {
        return to_integer(machine, x, f64::trunc);
    }
    Ok(rounding_operand(machine, &x)?.map_or(x, |value| Number::Float(value.trunc())))
}

pub(super) fn fractional_part(machine: &mut Machine, x: Number) -> Outcome<Number> {
    match rounding_operand(machine, &x)? {
        Some(_) => unary(machine, x, f64::fract),
        None => {
            let whole = integer_part(machine, x.clone())?;
            rationals::subtract(machine, x, whole)
        }
    }
}
