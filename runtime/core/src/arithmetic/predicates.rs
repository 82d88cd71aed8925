//! Evaluation (ISO 8.6), comparison (ISO 8.7) and relations between integers.

use std::cmp::Ordering;

use dashu_int::Sign;
use dashu_int::ops::NthRoot;
use ferrolog_machine::{Machine, Outcome, Stop, Term, succeed_if};

use super::number::bits_of;
use super::{Number, compare, evaluate, functions, integers, rationals};
use crate::answers::{Listed, each_of};
use crate::arguments::expect_integer;
use crate::errors;

builtins! {
    /// Result is the value of Expression.
    effect "is" => is(result, expression) [Protected, Safe];
    /// The values are equal.
    effect "=:=" => equal(left, right) [Protected, Safe];
    /// The values differ.
    effect "=\\=" => unequal(left, right) [Protected, Safe];
    /// The value of Left is less than that of Right.
    effect "<" => less(left, right) [Protected, Safe];
    /// The value of Left is greater than that of Right.
    effect ">" => greater(left, right) [Protected, Safe];
    /// The value of Left is at most that of Right.
    effect "=<" => at_most(left, right) [Protected, Safe];
    /// The value of Left is at least that of Right.
    effect ">=" => at_least(left, right) [Protected, Safe];
    /// Next is Natural + 1; either may be unbound.
    pure "succ" => successor(natural, next) [Safe];
    /// Sum is Left + Right; any one may be unbound.
    pure "plus" => plus(left, right, sum) [Safe];
    /// Quotient and Remainder are those of `div` and `mod`.
    pure "divmod" => divide_with_remainder(dividend, divisor, quotient, remainder) [Safe];
    /// Root to the power N, plus Remainder, is Integer.
    pure "nth_integer_root_and_remainder" => root_with_remainder(n, integer, root, remainder) [Safe];
    /// Number is an integer or a ratio, with this numerator and denominator in lowest terms.
    pure "rational" => rational_parts(number, numerator, denominator) [Safe];
    /// Head is the most general term of an arithmetic function.
    generator "current_arithmetic_function" => current_function(head) [MakesVariables, Safe];
}

fn is(machine: &mut Machine, result: Term, expression: Term) -> Outcome {
    let value = evaluate(machine, expression)?;
    machine.unify(result, value)
}

fn equal(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(compare(machine, left, right)? == Some(Ordering::Equal))
}

fn unequal(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(compare(machine, left, right)? != Some(Ordering::Equal))
}

fn less(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(compare(machine, left, right)?.is_some_and(Ordering::is_lt))
}

fn greater(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(compare(machine, left, right)?.is_some_and(Ordering::is_gt))
}

fn at_most(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(compare(machine, left, right)?.is_some_and(Ordering::is_le))
}

fn at_least(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(compare(machine, left, right)?.is_some_and(Ordering::is_ge))
}

fn integer(machine: &mut Machine, term: Term) -> Outcome<Number> {
    Number::from_term(&machine.heap, term)
        .filter(Number::is_integer)
        .ok_or_else(|| errors::expected(machine, atom!("integer"), term))
}

fn optional_integer(machine: &mut Machine, term: Term) -> Outcome<Option<Number>> {
    (!term.is_var()).then(|| integer(machine, term)).transpose()
}

fn optional_natural(machine: &mut Machine, term: Term) -> Outcome<Option<Number>> {
    let number = optional_integer(machine, term)?;
    if number.as_ref().and_then(Number::sign) == Some(Ordering::Less) {
        return Err(errors::domain_error(
            machine,
            atom!("not_less_than_zero"),
            term,
        ));
    }
    Ok(number)
}

fn unify_number(machine: &mut Machine, term: Term, number: Number) -> Outcome {
    let value = number.to_term(machine)?;
    machine.unify(term, value)
}

fn successor(machine: &mut Machine, natural: Term, next: Term) -> Outcome {
    let (output, value) = match (natural.as_int(), next.as_int()) {
        (Some(value @ 0..Term::MAX_INT), _) if next.is_var() => (next, Term::int(value + 1)),
        (_, Some(value @ 1..)) if natural.is_var() => (natural, Term::int(value - 1)),
        _ => return any_successor(machine, natural, next),
    };
    machine.unify(output, value)
}

#[inline(never)]
fn any_successor(machine: &mut Machine, natural: Term, next: Term) -> Outcome {
    let known = (
        optional_natural(machine, natural)?,
        optional_natural(machine, next)?,
    );
    let (output, value) = match known {
        (Some(value), _) => (next, functions::add(machine, value, 1.into())?),
        (None, Some(Number::Integer(0))) => return Err(Stop::Fail),
        (None, Some(value)) => (natural, functions::subtract(machine, value, 1.into())?),
        (None, None) => return Err(errors::instantiation_error(machine)),
    };
    unify_number(machine, output, value)
}

fn plus(machine: &mut Machine, left: Term, right: Term, sum: Term) -> Outcome {
    let known = (
        optional_integer(machine, left)?,
        optional_integer(machine, right)?,
        optional_integer(machine, sum)?,
    );
    let (output, value) = match known {
        (Some(left), Some(right), _) => (sum, functions::add(machine, left, right)?),
        (Some(left), None, Some(sum)) => (right, functions::subtract(machine, sum, left)?),
        (None, Some(right), Some(sum)) => (left, functions::subtract(machine, sum, right)?),
        _ => return Err(errors::instantiation_error(machine)),
    };
    unify_number(machine, output, value)
}

fn divide_with_remainder(
    machine: &mut Machine,
    dividend: Term,
    divisor: Term,
    quotient: Term,
    remainder: Term,
) -> Outcome {
    let (x, y) = (integer(machine, dividend)?, integer(machine, divisor)?);
    let whole = integers::divide(
        machine,
        x.clone(),
        y.clone(),
        integers::floor_divide,
        |x, y| integers::floor_parts(x, y).0,
    )?;
    let rest = integers::divide(machine, x, y, integers::modulo, |x, y| {
        integers::floor_parts(x, y).1
    })?;
    unify_number(machine, quotient, whole)?;
    unify_number(machine, remainder, rest)
}

fn root_with_remainder(
    machine: &mut Machine,
    n: Term,
    whole: Term,
    root: Term,
    remainder: Term,
) -> Outcome {
    let Ok(degree @ 1..) = u32::try_from(expect_integer(machine, n)?) else {
        return Err(errors::domain_error(machine, atom!("not_less_than_one"), n));
    };
    let whole = integer(machine, whole)?.into_integer(machine)?;
    if whole.sign() == Sign::Negative && degree % 2 == 0 {
        return Err(errors::evaluation_error(machine, atom!("undefined")));
    }
    let cost = integers::product_cost(bits_of(&whole), bits_of(&whole)).saturating_mul(8);
    let (rest, found) = integers::work_on(machine, 2 * bits_of(&whole), cost, move || {
        let found = NthRoot::nth_root(&whole, degree as usize);
        (whole - found.pow(degree as usize), found)
    })?;
    unify_number(machine, remainder, rest.into())?;
    unify_number(machine, root, found.into())
}

fn rational_parts(
    machine: &mut Machine,
    number: Term,
    numerator: Term,
    denominator: Term,
) -> Outcome {
    let exact = Number::from_term(&machine.heap, number).filter(|it| !it.is_float());
    let fraction = rationals::exact(machine, exact.ok_or(Stop::Fail)?)?;
    unify_number(machine, numerator, fraction.numerator.into())?;
    unify_number(machine, denominator, fraction.denominator.into())
}

fn current_function(machine: &mut Machine, head: Term) -> Outcome<Listed> {
    let heads: Vec<Term> = super::functors()
        .map(|functor| machine.heap.new_skeleton(functor))
        .collect();
    each_of(machine, head, &heads)
}
