//! Non-linear arithmetic: `result = left OPERATION right`, by reasoning on bounds.
//!
//! Bounds are widened to 128 bits here, where no product of two values overflows.

use super::operation::{floor_quotient, power};
use super::propagator::Verdict;
use super::{Failure, INF, LIMIT, Operation, SUP, Solver, Step, Variable};

/// A wide bound that is infinite.
pub(super) const INFINITY: i128 = 1 << 125;
/// The most values that one run tries in turn.
const MOST_TRIALS: u64 = 256;

type Interval = (i128, i128);

const EMPTY: Interval = (INFINITY, -INFINITY);

#[derive(Clone, Copy)]
pub(super) struct Function {
    pub operation: Operation,
    pub left: Variable,
    pub right: Variable,
    pub result: Variable,
    /// Whether to remove values between the bounds too.
    pub every_value: bool,
}

/// A wide bound as one that a domain takes: what was beyond every value and total still is.
#[inline(always)]
pub(super) fn clamp(bound: i128) -> i64 {
    bound.clamp(-(1 << 62), 1 << 62) as i64
}

fn hull(left: Interval, right: Interval) -> Interval {
    (left.0.min(right.0), left.1.max(right.1))
}

/// The hull of what a function that is monotonic in each argument gives at the corners.
fn corners(left: Interval, right: Interval, function: impl Fn(i128, i128) -> Interval) -> Interval {
    let pairs = [
        (left.0, right.0),
        (left.0, right.1),
        (left.1, right.0),
        (left.1, right.1),
    ];
    pairs
        .into_iter()
        .map(|(left, right)| function(left, right))
        .fold(EMPTY, hull)
}

fn product(left: Interval, right: Interval) -> Interval {
    corners(left, right, |left, right| {
        let product = left.saturating_mul(right).clamp(-INFINITY, INFINITY);
        (product, product)
    })
}

/// The hull of the quotients by every divisor but zero. `divide` sees finite dividends only.
fn quotients(
    dividend: Interval,
    divisor: Interval,
    divide: impl Fn(i128, i128) -> Interval,
) -> Interval {
    let corner = |dividend: i128, divisor: i128| {
        if dividend.abs() == INFINITY {
            (dividend * divisor.signum(), dividend * divisor.signum())
        } else {
            divide(dividend, divisor)
        }
    };
    let signs = [
        (divisor.0, divisor.1.min(-1)),
        (divisor.0.max(1), divisor.1),
    ];
    let parts = signs.into_iter().filter(|part| part.0 <= part.1);
    parts
        .map(|part| corners(dividend, part, corner))
        .filter(|part| part.0 <= part.1)
        .fold(EMPTY, hull)
}

fn magnitudes((low, high): Interval) -> Interval {
    (low.max(-high).max(0), high.max(-low))
}

/// The greatest number in `0..=most` for which a test holds that holds up to some point; or -1.
fn last_where(most: i128, holds: impl Fn(i128) -> bool) -> i128 {
    let (mut low, mut high) = (-1, most);
    while low < high {
        let middle = (low + high + 1) / 2;
        if holds(middle) {
            low = middle
        } else {
            high = middle - 1
        }
    }
    low
}

/// The greatest base whose power is at most a value that is not negative.
fn root(value: i128, exponent: i128) -> i128 {
    match exponent {
        _ if value == INFINITY => INFINITY,
        1 => value,
        2 => value.isqrt(),
        _ => last_where(value.min(1 << 21), |base| power(base, exponent) <= value),
    }
}

/// The least base whose power is at least a value that is finite.
fn root_above(value: i128, exponent: i128) -> i128 {
    if value <= 0 {
        0
    } else {
        root(value - 1, exponent) + 1
    }
}

impl Solver {
    fn interval(&self, variable: Variable) -> Interval {
        let (min, max) = self.bounds(variable);
        (
            if min == INF { -INFINITY } else { min.into() },
            if max == SUP { INFINITY } else { max.into() },
        )
    }

    fn confine(&mut self, variable: Variable, (low, high): Interval) -> Step {
        super::require(low <= high)?;
        self.set_bounds(variable, (clamp(low), clamp(high)))
    }

    /// Confines the magnitude of a variable.
    fn confine_magnitude(&mut self, variable: Variable, (low, high): Interval) -> Step {
        self.confine(variable, (-high, high))?;
        self.remove_range(variable, (clamp(1 - low), clamp(low - 1)))
    }

    pub(super) fn run_function(&mut self, function: Function) -> Step<Verdict> {
        let Function {
            operation,
            left,
            right,
            result,
            ..
        } = function;
        if let (Some(left), Some(right)) = (self.value(left), self.value(right)) {
            let value = operation.apply(left, right).ok_or(Failure::Inconsistent)?;
            self.confine(result, (value, value))?;
            return Ok(Verdict::Entailed);
        }
        if operation.divides() {
            self.remove(right, 0)?;
        }
        match operation {
            Operation::Times => self.bound_product(left, right, result)?,
            Operation::ExactQuotient => self.bound_product(result, right, left)?,
            Operation::Quotient | Operation::FloorQuotient => self.bound_quotient(function)?,
            Operation::Remainder | Operation::Modulo => self.bound_remainder(function)?,
            Operation::Power => self.bound_power(left, right, result)?,
            Operation::Min => self.bound_extreme(function, -1)?,
            Operation::Max => self.bound_extreme(function, 1)?,
            Operation::Abs => {
                self.confine(result, magnitudes(self.interval(left)))?;
                self.confine_magnitude(left, self.interval(result))?;
            }
            Operation::BitAnd | Operation::BitOr | Operation::BitXor
                if self.min(left).min(self.min(right)) >= 0 =>
            {
                self.confine(
                    result,
                    (
                        0,
                        (self.interval(left).1 + self.interval(right).1).min(INFINITY),
                    ),
                )?;
            }
            _ => {}
        }
        if function.every_value || !self.bounds_suffice(function) {
            return self.try_values(function);
        }
        Ok(Verdict::Open)
    }

    /// Whether trying values would move no bound that reasoning has not.
    fn bounds_suffice(&self, function: Function) -> bool {
        match function.operation {
            Operation::Times | Operation::Min | Operation::Max | Operation::Abs => true,
            Operation::Power => self.value(function.right) > Some(0),
            Operation::Quotient | Operation::FloorQuotient => {
                self.value(function.right) > Some(0) && self.min(function.left) >= 0
            }
            _ => false,
        }
    }

    /// With one argument fixed, tries values of the other: all if they are few, else its bounds.
    fn try_values(&mut self, function: Function) -> Step<Verdict> {
        let Function {
            operation,
            left,
            right,
            result,
            every_value,
        } = function;
        let (open, known) = match (self.value(left), self.value(right)) {
            (None, Some(known)) => (left, known),
            (Some(known), None) => (right, known),
            _ => return Ok(Verdict::Open),
        };
        let image = |solver: &Solver, value: i64| {
            let (left, right) = if open == left {
                (value, known)
            } else {
                (known, value)
            };
            let image = clamp(operation.apply(left, right)?);
            // What is too large to be a value stands as infinite, which is never lost.
            let image = if image.abs() > LIMIT {
                image.signum() * SUP
            } else {
                image
            };
            solver.contains(result, image).then_some(image)
        };
        for bound in [Solver::min, Solver::max] {
            for _ in 0..MOST_TRIALS {
                let value = bound(self, open);
                if value.abs() == SUP || image(self, value).is_some() {
                    break;
                }
                self.remove(open, value)?;
            }
        }
        let is_remainder = matches!(operation, Operation::Remainder | Operation::Modulo);
        let goes_round = is_remainder && open == left && self.size(open) > known.unsigned_abs();
        if self.size(open) > MOST_TRIALS || (goes_round && !every_value) {
            return Ok(Verdict::Open);
        }
        let (mut low, mut high, mut is_entailed) = (SUP, INF, true);
        let mut next = Some(self.min(open));
        while let Some(value) = next {
            next = self.next_value(open, value + 1);
            match image(self, value) {
                Some(image) => (low, high) = (low.min(image), high.max(image)),
                None if every_value => self.remove(open, value)?,
                None => is_entailed = false,
            }
        }
        self.confine(result, (low.into(), high.into()))?;
        if every_value && self.is_bounded(result) {
            self.keep_only(result, |solver, set| {
                set.extend(
                    solver
                        .values(open)
                        .filter_map(|value| image(solver, value))
                        .map(|image| (image, image)),
                );
            })?;
        }
        Verdict::entailed_if(is_entailed && low == high && open != result)
    }

    fn bound_product(&mut self, left: Variable, right: Variable, result: Variable) -> Step {
        let is_small = |(min, max): (i64, i64)| min >= 0 && max < 1 << 31;
        if is_small(self.bounds(left)) && is_small(self.bounds(right)) {
            return self.bound_small_product(left, right, result);
        }
        self.confine(result, product(self.interval(left), self.interval(right)))?;
        for (factor, other) in [(left, right), (right, left)] {
            if !self.contains(result, 0) {
                self.remove(other, 0)?;
            }
            if !self.contains(other, 0) {
                let exact = |dividend: i128, divisor| {
                    (
                        -floor_quotient(-dividend, divisor),
                        floor_quotient(dividend, divisor),
                    )
                };
                self.confine(
                    factor,
                    quotients(self.interval(result), self.interval(other), exact),
                )?;
            }
        }
        Ok(())
    }

    /// The usual case: no sign to think of, and no overflow.
    fn bound_small_product(&mut self, left: Variable, right: Variable, result: Variable) -> Step {
        self.set_bounds(
            result,
            (
                self.min(left) * self.min(right),
                self.max(left) * self.max(right),
            ),
        )?;
        let (least, greatest) = self.bounds(result);
        for (factor, other) in [(left, right), (right, left)] {
            let (min, max) = self.bounds(other);
            if self.min(factor) * max < least {
                super::require(max > 0)?;
                self.set_min(factor, (least + max - 1) / max)?;
            }
            if self.max(factor) * min > greatest {
                self.set_max(factor, greatest / min)?;
            }
        }
        Ok(())
    }

    /// What a division of these variables may leave over.
    fn remainders(&self, function: Function) -> Interval {
        let (dividend, divisor) = (self.interval(function.left), self.interval(function.right));
        let below = |bound: i128| {
            if bound == INFINITY {
                bound
            } else {
                (bound - 1).max(0)
            }
        };
        let is_natural = dividend.0 >= 0 && divisor.0 >= 0;
        if is_natural
            || matches!(
                function.operation,
                Operation::Quotient | Operation::Remainder
            )
        {
            let most = below(magnitudes(divisor).1);
            (dividend.0.clamp(-most, 0), dividend.1.clamp(0, most))
        } else {
            (-below(-divisor.0), below(divisor.1))
        }
    }

    fn bound_quotient(&mut self, function: Function) -> Step {
        let Function {
            operation,
            left,
            right,
            result,
            ..
        } = function;
        let divide = |dividend, divisor| {
            let quotient = if operation == Operation::Quotient {
                dividend / divisor
            } else {
                floor_quotient(dividend, divisor)
            };
            (quotient, quotient)
        };
        self.confine(
            result,
            quotients(self.interval(left), self.interval(right), divide),
        )?;
        let (low, high) = product(self.interval(result), self.interval(right));
        let (least, most) = self.remainders(function);
        self.confine(left, (low + least, high + most))?;
        if self.min(left) >= 0 && self.min(right) > 0 {
            let ((low, high), (least, most)) = (self.interval(left), self.interval(result));
            let largest = if least > 0 && high < INFINITY {
                high / least
            } else {
                INFINITY
            };
            self.confine(right, (low / (most.max(0) + 1) + 1, largest))?;
        }
        Ok(())
    }

    fn bound_remainder(&mut self, function: Function) -> Step {
        let Function {
            left,
            right,
            result,
            ..
        } = function;
        self.confine(result, self.remainders(function))?;
        self.confine_magnitude(right, (magnitudes(self.interval(result)).0 + 1, INFINITY))?;
        if let (Some(divisor), Some(rest)) = (self.value(right), self.value(result)) {
            let (min, max) = self.bounds(left);
            if min != INF {
                self.set_min(left, min + (rest - min).rem_euclid(divisor))?;
            }
            if max != SUP {
                self.set_max(left, max - (max - rest).rem_euclid(divisor))?;
            }
        }
        Ok(())
    }

    /// The maximum for `sign` 1; for -1 the minimum, as the maximum of the negations.
    fn bound_extreme(&mut self, function: Function, sign: i128) -> Step {
        let mirror = |(low, high): Interval| if sign > 0 { (low, high) } else { (-high, -low) };
        let (left, right) = (
            mirror(self.interval(function.left)),
            mirror(self.interval(function.right)),
        );
        self.confine(
            function.result,
            mirror((left.0.max(right.0), left.1.max(right.1))),
        )?;
        let (low, high) = mirror(self.interval(function.result));
        for (variable, other) in [(function.left, right), (function.right, left)] {
            self.confine(
                variable,
                mirror((if other.1 < low { low } else { -INFINITY }, high)),
            )?;
        }
        Ok(())
    }

    fn bound_power(&mut self, base: Variable, exponent: Variable, result: Variable) -> Step {
        if !self.contains(base, 1) && !self.contains(base, -1) {
            self.set_min(exponent, 0)?;
        }
        match self.value(exponent).map(i128::from) {
            Some(0) => return self.assign(result, 1),
            Some(exponent) if exponent > 0 => {
                return self.bound_fixed_power(base, exponent, result);
            }
            Some(_) => self.set_bounds(base, (-1, 1))?,
            None => {}
        }
        let ((least, most), (fewest, greatest)) =
            (magnitudes(self.interval(base)), self.interval(exponent));
        let largest = power(most.max(1), greatest.max(0));
        let smallest = if least == 0 {
            0
        } else {
            power(least, fewest.max(0))
        };
        if self.min(base) >= 0 {
            self.set_min(result, 0)?;
        }
        self.confine_magnitude(result, (smallest, largest))?;
        let (low, high) = magnitudes(self.interval(result));
        if fewest > 0 {
            self.confine_magnitude(base, (0, root(high, fewest)))?;
        }
        if least > 1 && high < INFINITY {
            self.confine(
                exponent,
                (0, last_where(64, |exponent| power(least, exponent) <= high)),
            )?;
        }
        if low > 1 {
            self.confine_magnitude(base, (2, INFINITY))?;
            let too_small = last_where(64, |exponent| power(most, exponent) < low);
            self.confine(exponent, (too_small + 1, INFINITY))?;
        }
        Ok(())
    }

    fn bound_fixed_power(&mut self, base: Variable, exponent: i128, result: Variable) -> Step {
        let (min, max) = self.bounds(base);
        if exponent == 2 && min >= 0 && max < 1 << 30 {
            self.set_bounds(result, (min * min, max * max))?;
            let (least, greatest) = self.bounds(result);
            if least > min * min {
                self.set_min(base, (least - 1).isqrt() + 1)?;
            }
            if greatest < max * max {
                self.set_max(base, greatest.isqrt())?;
            }
            return Ok(());
        }
        let is_even = exponent % 2 == 0;
        let (low, high) = if is_even {
            magnitudes(self.interval(base))
        } else {
            self.interval(base)
        };
        self.confine(result, (power(low, exponent), power(high, exponent)))?;
        let (low, high) = self.interval(result);
        let least = if low < 0 {
            -root(-low, exponent)
        } else {
            root_above(low, exponent)
        };
        let most = if high < 0 {
            -root_above(-high, exponent)
        } else {
            root(high, exponent)
        };
        if is_even {
            self.confine_magnitude(base, (least, most))
        } else {
            self.confine(base, (least, most))
        }
    }
}
