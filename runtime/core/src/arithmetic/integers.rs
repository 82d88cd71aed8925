//! Functions on integers of any size. A result is measured before it is computed.

use std::cmp::Ordering;

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{Abs, BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use ferrolog_machine::{Machine, Outcome};

use super::Number;
use super::number::bits_of;
use crate::arithmetic::random::generator;
use crate::{errands, errors};

/// Past this size multiplying takes minutes.
const MAX_PRODUCT_BITS: u64 = 1 << 28;

/// `div/2` on words.
#[inline]
pub(super) fn floor_divide(left: i64, right: i64) -> Option<i64> {
    let inexact = left.checked_rem(right)? != 0;
    Some(left / right - i64::from(inexact && (left ^ right) < 0))
}

/// `mod/2` on words.
#[inline]
pub(super) fn modulo(left: i64, right: i64) -> Option<i64> {
    let remainder = left.checked_rem(right)?;
    let has_wrong_sign = remainder != 0 && (remainder ^ right) < 0;
    Some(remainder + if has_wrong_sign { right } else { 0 })
}

/// Applies `small` if it has a result, else `big`, which takes linear time. Floats are type errors.
#[inline]
pub(super) fn combine(
    machine: &mut Machine,
    left: Number,
    right: Number,
    small: impl FnOnce(i64, i64) -> Option<i64>,
    big: impl FnOnce(IBig, IBig) -> IBig,
) -> Outcome<Number> {
    if let Some(result) = on_words(&left, &right, small) {
        return Ok(result.into());
    }
    machine.expect_space((bits(&left).max(bits(&right)) / 4) as usize)?;
    Ok(big(left.into_integer(machine)?, right.into_integer(machine)?).into())
}

#[inline]
fn on_words(
    left: &Number,
    right: &Number,
    small: impl FnOnce(i64, i64) -> Option<i64>,
) -> Option<i64> {
    match (left, right) {
        (Number::Integer(left), Number::Integer(right)) => small(*left, *right),
        _ => None,
    }
}

/// Like [`combine`], where `big` passes over one operand `passes` times for each word of the other.
#[inline]
fn combine_slowly(
    machine: &mut Machine,
    [left, right]: [Number; 2],
    passes: u64,
    small: impl FnOnce(i64, i64) -> Option<i64>,
    big: fn(IBig, IBig) -> IBig,
) -> Outcome<Number> {
    if let Some(result) = on_words(&left, &right, small) {
        return Ok(result.into());
    }
    let (left, right) = (left.into_integer(machine)?, right.into_integer(machine)?);
    let cost = product_cost(bits_of(&left), bits_of(&right)).saturating_mul(passes);
    work_on(machine, bits_of(&left) + bits_of(&right), cost, move || {
        big(left, right).into()
    })
}

/// The operations on words in a long multiplication or division.
pub(super) fn product_cost(left_bits: u64, right_bits: u64) -> u64 {
    (left_bits / 64 + 1).saturating_mul(right_bits / 64 + 1)
}

/// Does work that multiplies or divides numbers of so many bits in all.
pub(super) fn work_on<T: Send + 'static>(
    machine: &mut Machine,
    bits: u64,
    cost: u64,
    work: impl FnOnce() -> T + Send + 'static,
) -> Outcome<T> {
    // Its working copies take up to eight times the room of the numbers.
    machine.expect_space(bits as usize)?;
    errands::errand(machine, cost, work)
}

/// `//` on integers. A short quotient of long numbers is mostly decided by their first words.
pub(super) fn quotient(left: IBig, right: IBig) -> IBig {
    let dropped = bits_of(&left).max(bits_of(&right)).saturating_sub(126) as usize;
    let top = |value: &IBig| u128::try_from(value >> dropped).ok();
    if dropped > 0
        && let Some((left, right)) = top(&left).zip(top(&right))
        && (left + 1).checked_div(right) == Some(left / (right + 1))
    {
        return (left / (right + 1)).into();
    }
    left / right
}

/// Like [`combine`], for a function whose right operand must not be zero.
pub(super) fn divide(
    machine: &mut Machine,
    left: Number,
    right: Number,
    small: impl FnOnce(i64, i64) -> Option<i64>,
    big: fn(IBig, IBig) -> IBig,
) -> Outcome<Number> {
    if right == Number::Integer(0) && left.is_integer() {
        return Err(errors::evaluation_error(machine, atom!("zero_divisor")));
    }
    combine_slowly(machine, [left, right], 1, small, big)
}

/// Leaves seven eighths of the memory limit for operands and working copies.
fn check_size(machine: &mut Machine, bits: u64, most: u64) -> Outcome {
    machine.expect_room(bits <= most.min(machine.memory_limit as u64))
}

pub(super) fn check_product(machine: &mut Machine, bits: u64) -> Outcome {
    check_size(machine, bits, MAX_PRODUCT_BITS)
}

fn bits(number: &Number) -> u64 {
    match number {
        Number::Big(value) => bits_of(value),
        _ => 64,
    }
}

pub(super) fn multiply(machine: &mut Machine, left: Number, right: Number) -> Outcome<Number> {
    check_product(machine, bits(&left) + bits(&right))?;
    combine_slowly(machine, [left, right], 1, i64::checked_mul, |x, y| x * y)
}

pub(super) fn gcd(machine: &mut Machine, left: Number, right: Number) -> Outcome<Number> {
    // The library has no answer for two zeros.
    let small = |x: i64, y: i64| {
        if x == 0 && y == 0 {
            Some(0)
        } else {
            x.unsigned_abs().gcd(y.unsigned_abs()).try_into().ok()
        }
    };
    combine_slowly(machine, [left, right], 4, small, |x, y| x.gcd(y).into())
}

/// `div/2` and `mod/2`.
pub(super) fn floor_parts(dividend: IBig, divisor: IBig) -> (IBig, IBig) {
    let (quotient, remainder) = dividend.div_rem(&divisor);
    if remainder.is_zero() || remainder.sign() == divisor.sign() {
        (quotient, remainder)
    } else {
        (quotient - 1, remainder + divisor)
    }
}

pub(super) fn lcm(machine: &mut Machine, left: Number, right: Number) -> Outcome<Number> {
    let divisor = gcd(machine, left.clone(), right.clone())?;
    if divisor == Number::Integer(0) {
        return Ok(divisor);
    }
    let factor = divide(machine, left, divisor, i64::checked_div, |x, y| x / y)?;
    let product = multiply(machine, factor, right)?;
    Ok(product.into_integer(machine)?.abs().into())
}

/// Shifts to the left if `leftwards`; a negative distance goes the other way.
pub(super) fn shift(
    machine: &mut Machine,
    value: Number,
    distance: Number,
    leftwards: bool,
) -> Outcome<Number> {
    let (value, distance) = (
        value.into_integer(machine)?,
        distance.into_integer(machine)?,
    );
    let places = u64::try_from((&distance).unsigned_abs()).unwrap_or(u64::MAX);
    if (distance.sign() == Sign::Negative) == leftwards || value.is_zero() {
        let places = places.min(bits_of(&value));
        return Ok((value >> places as usize).into());
    }
    check_size(machine, bits_of(&value).saturating_add(places), u64::MAX)?;
    machine.expect_space(((bits_of(&value) + places) / 4) as usize)?;
    Ok((value << places as usize).into())
}

/// `^/2` on two integers (ISO 9.3.10).
pub(super) fn power(machine: &mut Machine, base: Number, exponent: Number) -> Outcome<Number> {
    let is_negative = exponent.sign() == Some(Ordering::Less);
    if is_negative && !matches!(base, Number::Integer(1 | -1)) {
        if machine.program.dialect.choices().negative_power_is_float || base == Number::Integer(0) {
            return super::floats::power(machine, base, exponent);
        }
        return Err(base.type_error(machine, atom!("float")));
    }
    let exponent = exponent.into_integer(machine)?;
    match base {
        _ if exponent.is_zero() => return Ok(1.into()),
        Number::Integer(-1) if !exponent.bit(0) => return Ok(1.into()),
        Number::Integer(-1..=1) => return Ok(base),
        Number::Integer(2) => return shift(machine, 1.into(), exponent.into(), true),
        _ => {}
    }
    let base = base.into_integer(machine)?;
    let exponent = u32::try_from(exponent).unwrap_or(u32::MAX);
    let bits = (super::floats::big_log2(&base) * f64::from(exponent)) as u64;
    check_product(machine, bits)?;
    let cost = product_cost(bits / 2, bits / 2);
    work_on(machine, bits, cost, move || {
        base.pow(exponent as usize).into()
    })
}

pub(super) fn power_modulo(machine: &mut Machine, operands: [Number; 3]) -> Outcome<Number> {
    let [base, exponent, modulus] = operands;
    let base = natural(machine, base)?;
    let exponent = natural(machine, exponent)?;
    let modulus = positive(machine, modulus)?;
    let cost = product_cost(bits_of(modulus.as_ibig()), bits_of(modulus.as_ibig()))
        .saturating_mul(4 * bits_of(exponent.as_ibig()));
    let cost = cost.saturating_add(product_cost(
        bits_of(base.as_ibig()),
        bits_of(modulus.as_ibig()),
    ));
    // A table of powers is kept.
    let bits = bits_of(base.as_ibig()) + 4 * bits_of(modulus.as_ibig());
    work_on(machine, bits, cost, move || {
        // In the ring of one element, the library's one is not zero.
        let power = ConstDivisor::new(modulus.clone())
            .reduce(base)
            .pow(&exponent)
            .residue();
        IBig::from(power % modulus).into()
    })
}

/// The integer, zero or more, that a number must be.
pub(super) fn natural(machine: &mut Machine, number: Number) -> Outcome<UBig> {
    if number.is_integer() && number.sign() == Some(Ordering::Less) {
        return Err(number.domain_error(machine, atom!("not_less_than_zero")));
    }
    Ok(number.into_integer(machine)?.into_parts().1)
}

/// The integer, one or more, that a number must be.
fn positive(machine: &mut Machine, number: Number) -> Outcome<UBig> {
    if number.is_integer() && number.sign() != Some(Ordering::Greater) {
        return Err(number.domain_error(machine, atom!("not_less_than_one")));
    }
    natural(machine, number)
}

/// `msb/1` and `lsb/1`. GNU Prolog gives -1 for zero, and sees a negative word as 64 bits.
pub(super) fn extreme_bit(machine: &mut Machine, number: Number, most: bool) -> Outcome<Number> {
    let choices = machine.program.dialect.choices();
    Ok(Number::Integer(match number {
        Number::Integer(0) if choices.bits_of_word => -1,
        Number::Integer(value) if value > 0 || choices.bits_of_word => match most {
            true => (value as u64).ilog2().into(),
            false => value.trailing_zeros().into(),
        },
        _ if most => positive(machine, number)?.bit_len() as i64 - 1,
        _ => positive(machine, number)?.trailing_zeros().unwrap_or(0) as i64,
    }))
}

pub(super) fn count_ones(machine: &mut Machine, number: Number) -> Outcome<Number> {
    Ok(Number::Integer(match number {
        Number::Integer(value) if value >= 0 || machine.program.dialect.choices().bits_of_word => {
            value.count_ones().into()
        }
        _ => natural(machine, number)?.count_ones() as i64,
    }))
}

pub(super) fn bit(machine: &mut Machine, value: Number, index: Number) -> Outcome<Number> {
    let (value, index) = (natural(machine, value)?, natural(machine, index)?);
    Ok(i64::from(usize::try_from(index).is_ok_and(|index| value.bit(index))).into())
}

/// A random integer from zero up to, but not including, the bound.
pub(super) fn random_below(machine: &mut Machine, bound: Number) -> Outcome<Number> {
    if let Number::Integer(bound @ 1..) = bound {
        return Ok((generator(machine).below(bound as u64) as i64).into());
    }
    let bound = positive(machine, bound)?;
    machine.expect_space(bound.bit_len())?;
    // The 64 spare bits make the bias of the remainder too small to observe.
    let halves = (0..bound.bit_len() / 32 + 3)
        .flat_map(|_| (generator(machine).word() as u32).to_le_bytes());
    Ok(IBig::from(UBig::from_le_bytes(&Vec::from_iter(halves)) % bound).into())
}
