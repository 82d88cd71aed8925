//! Linear constraints: a sum of variables with coefficients, compared with a total.
//!
//! While a bound is infinite or large, sums are taken in 128 bits. As soon as every sum is
//! sure to fit 64, the propagator notes that in its state and takes the quick way.

use super::arithmetic::{INFINITY, clamp};
use super::propagator::Verdict;
use super::{Failure, INF, Literal, SUP, Solver, Span, Step, Variable, require};

/// The state of a propagator whose sums fit 64 bits.
const NARROW: u32 = 1;
/// The most combinations of values that an equation tries in order to filter every value.
const MOST_COMBINATIONS: u64 = 1 << 14;

#[derive(Clone, Copy)]
pub(super) struct Summand {
    pub coefficient: i64,
    pub variable: Variable,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Equal,
    Different,
    AtMost,
    AtLeast,
}

/// Its variables are distinct, and no coefficient is zero.
#[derive(Clone, Copy)]
pub(super) struct Linear {
    pub summands: Span,
    pub relation: Relation,
    pub total: i64,
}

impl Linear {
    pub fn negated(self) -> Linear {
        let (relation, total) = match self.relation {
            Relation::Equal => (Relation::Different, self.total),
            Relation::Different => (Relation::Equal, self.total),
            Relation::AtMost => (Relation::AtLeast, self.total + 1),
            Relation::AtLeast => (Relation::AtMost, self.total - 1),
        };
        Linear {
            relation,
            total,
            ..self
        }
    }
}

/// One end of the range of a sum: its finite part, and how many summands have no such end.
#[derive(Clone, Copy, Default)]
struct End {
    finite: i128,
    infinite: u32,
}

impl End {
    fn add(&mut self, part: Option<i128>) -> Step {
        self.infinite += u32::from(part.is_none());
        self.finite += part.unwrap_or(0);
        if self.finite.abs() < INFINITY {
            Ok(())
        } else {
            Err(Failure::Overflow)
        }
    }

    /// The end of the sum without one of its parts, if that is finite.
    fn without(self, part: Option<i128>) -> Option<i128> {
        (self.infinite == u32::from(part.is_none())).then(|| self.finite - part.unwrap_or(0))
    }
}

/// A quotient, without the cost of dividing by one.
#[inline(always)]
pub(super) fn share(slack: i64, coefficient: i64) -> i64 {
    if coefficient == 1 {
        slack
    } else {
        slack / coefficient
    }
}

impl Solver {
    #[inline(never)]
    pub(super) fn run_linear(
        &mut self,
        id: u32,
        linear: Linear,
        condition: Literal,
    ) -> Step<Verdict> {
        let is_narrow = self.state(id) == NARROW || self.try_narrow(id, linear);
        let linear = match self.truth(condition) {
            Some(true) => linear,
            Some(false) => linear.negated(),
            None => return self.test_linear(linear, condition, is_narrow),
        };
        match linear.relation {
            Relation::Different => self.avoid_total(linear),
            _ if is_narrow => self.narrow_bounds(linear),
            _ => self.wide_bounds(linear),
        }
    }

    #[inline(never)]
    fn try_narrow(&mut self, id: u32, linear: Linear) -> bool {
        let magnitude = |summand: &Summand| {
            let (min, max) = self.bounds(summand.variable);
            summand.coefficient.abs().saturating_mul(max.max(-min))
        };
        let magnitudes = self.summands[linear.summands.indices()]
            .iter()
            .map(magnitude);
        let is_narrow = magnitudes.fold(linear.total.abs(), i64::saturating_add) < SUP;
        if is_narrow {
            self.set_state(id, NARROW);
        }
        is_narrow
    }

    /// The least and the greatest sum, and the widest range of one summand.
    #[inline(always)]
    fn narrow_range(&self, linear: Linear) -> (i64, i64, i64) {
        let (mut low, mut high, mut widest) = (0, 0, 0);
        for summand in &self.summands[linear.summands.indices()] {
            let (min, max) = self.bounds(summand.variable);
            let (first, second) = (summand.coefficient * min, summand.coefficient * max);
            low += first.min(second);
            high += first.max(second);
            widest = widest.max((first - second).abs());
        }
        (low, high, widest)
    }

    #[inline(always)]
    fn narrow_bounds(&mut self, linear: Linear) -> Step<Verdict> {
        let (low, high, widest) = self.narrow_range(linear);
        // How far the sum may rise from its least value, and fall from its greatest.
        let rise = if linear.relation == Relation::AtLeast {
            high - low
        } else {
            linear.total - low
        };
        let fall = if linear.relation == Relation::AtMost {
            high - low
        } else {
            high - linear.total
        };
        require(rise >= 0 && fall >= 0)?;
        if widest <= rise.min(fall) {
            return Verdict::entailed_if(high - low <= rise.min(fall));
        }
        for index in linear.summands.indices() {
            let Summand {
                coefficient,
                variable,
            } = self.summands[index];
            let (min, max) = self.bounds(variable);
            let (up, down) = if coefficient > 0 {
                (rise, fall)
            } else {
                (fall, rise)
            };
            let width = coefficient.abs() * (max - min);
            if width > up {
                self.set_max(variable, min + share(up, coefficient.abs()))?;
            }
            if width > down {
                self.set_min(variable, max - share(down, coefficient.abs()))?;
            }
        }
        Ok(Verdict::Open)
    }

    /// The least and the greatest value of a summand, where they are finite.
    fn ends(&self, summand: Summand) -> [Option<i128>; 2] {
        let (min, max) = self.bounds(summand.variable);
        let times = |bound: i64| {
            (bound.abs() != SUP).then(|| i128::from(summand.coefficient) * i128::from(bound))
        };
        if summand.coefficient > 0 {
            [times(min), times(max)]
        } else {
            [times(max), times(min)]
        }
    }

    fn wide_range(&self, linear: Linear) -> Step<[End; 2]> {
        let [mut low, mut high] = [End::default(); 2];
        for &summand in &self.summands[linear.summands.indices()] {
            let [least, greatest] = self.ends(summand);
            low.add(least)?;
            high.add(greatest)?;
        }
        Ok([low, high])
    }

    #[inline(never)]
    fn wide_bounds(&mut self, linear: Linear) -> Step<Verdict> {
        let [low, high] = self.wide_range(linear)?;
        let total = i128::from(linear.total);
        let (caps, floors) = (
            linear.relation != Relation::AtLeast,
            linear.relation != Relation::AtMost,
        );
        for index in linear.summands.indices() {
            let summand @ Summand {
                coefficient,
                variable,
            } = self.summands[index];
            let [least, greatest] = self.ends(summand);
            // With `sign` 1 the summand is at most `total - rest`; with -1, at least.
            for (sign, rest) in [
                (1, low.without(least).filter(|_| caps)),
                (-1, high.without(greatest).filter(|_| floors)),
            ] {
                let Some(rest) = rest else { continue };
                let room = (total - rest) * sign;
                let bound = if coefficient.abs() == 1 {
                    room
                } else {
                    room.div_euclid(coefficient.abs().into())
                };
                if (coefficient > 0) == (sign > 0) {
                    self.set_max(variable, clamp(bound))?;
                } else {
                    self.set_min(variable, clamp(-bound))?;
                }
            }
        }
        let never_above = high.infinite == 0 && high.finite <= total;
        let never_below = low.infinite == 0 && low.finite >= total;
        Verdict::entailed_if((never_above || !caps) && (never_below || !floors))
    }

    /// What the sum of the open summands must be, and the only such summand, if there is one.
    /// Nothing if there are more.
    fn last_summand(&self, linear: Linear) -> Step<Option<(i128, Option<Summand>)>> {
        let (mut rest, mut open) = (i128::from(linear.total), None);
        for &summand in &self.summands[linear.summands.indices()] {
            match self.value(summand.variable) {
                Some(value) => {
                    let product = i128::from(summand.coefficient) * i128::from(value);
                    rest = rest.checked_sub(product).ok_or(Failure::Overflow)?;
                }
                None if open.is_some() => return Ok(None),
                None => open = Some(summand),
            }
        }
        Ok(Some((rest, open)))
    }

    /// The value that makes a summand equal to `rest`, if the variable may take it.
    fn solve(&self, summand: Summand, rest: i128) -> Option<i64> {
        let coefficient = i128::from(summand.coefficient);
        let quotient = if coefficient.abs() == 1 {
            rest * coefficient
        } else {
            rest / coefficient
        };
        let value = clamp(quotient).clamp(INF, SUP);
        (quotient * coefficient == rest && self.contains(summand.variable, value)).then_some(value)
    }

    fn avoid_total(&mut self, linear: Linear) -> Step<Verdict> {
        match self.last_summand(linear)? {
            None => return Ok(Verdict::Open),
            Some((rest, None)) => require(rest != 0)?,
            Some((rest, Some(summand))) => {
                if let Some(value) = self.solve(summand, rest) {
                    self.remove(summand.variable, value)?;
                }
            }
        }
        Ok(Verdict::Entailed)
    }

    /// Fixes the condition if the domains decide the relation.
    fn test_linear(
        &mut self,
        linear: Linear,
        condition: Literal,
        is_narrow: bool,
    ) -> Step<Verdict> {
        let (low, high) = if is_narrow {
            let (low, high, _) = self.narrow_range(linear);
            (low, high)
        } else {
            let [low, high] = self.wide_range(linear)?;
            let end = |end: End, infinite| {
                if end.infinite > 0 {
                    infinite
                } else {
                    clamp(end.finite)
                }
            };
            (end(low, i64::MIN), end(high, i64::MAX))
        };
        let total = linear.total;
        let holds = match linear.relation {
            Relation::AtMost if high <= total || low > total => high <= total,
            Relation::AtLeast if low >= total || high < total => low >= total,
            Relation::AtMost | Relation::AtLeast => return Ok(Verdict::Open),
            relation if total < low || total > high => relation == Relation::Different,
            relation => match self.last_summand(linear)? {
                Some((_, None)) => relation == Relation::Equal,
                Some((rest, Some(summand))) if self.solve(summand, rest).is_none() => {
                    relation == Relation::Different
                }
                _ => return Ok(Verdict::Open),
            },
        };
        self.satisfy(condition.negated_if(!holds))?;
        Ok(Verdict::Entailed)
    }

    /// Keeps the values that are part of a solution, once there are few enough to try them all.
    pub(super) fn run_supported(&mut self, linear: Linear) -> Step<Verdict> {
        let mut summands = self.summands[linear.summands.indices()].to_vec();
        summands.sort_by_key(|summand| self.size(summand.variable));
        let Some((&last, others)) = summands.split_last() else {
            return Ok(Verdict::Entailed);
        };
        let sizes = others.iter().map(|summand| self.size(summand.variable));
        if sizes.fold(1, u64::saturating_mul) > MOST_COMBINATIONS || !self.is_bounded(last.variable)
        {
            return Ok(Verdict::Open);
        }
        self.wide_range(linear)?;
        let mut supports = vec![Vec::new(); summands.len()];
        let mut values: Vec<i64> = others
            .iter()
            .map(|summand| self.min(summand.variable))
            .collect();
        'combinations: loop {
            let products = others
                .iter()
                .zip(&values)
                .map(|(summand, &value)| i128::from(summand.coefficient) * i128::from(value));
            if let Some(value) = self.solve(last, i128::from(linear.total) - products.sum::<i128>())
            {
                for (support, &value) in supports.iter_mut().zip(values.iter().chain([&value])) {
                    support.push((value, value));
                }
            }
            for (summand, value) in others.iter().zip(&mut values) {
                let next = self.next_value(summand.variable, *value + 1);
                *value = next.unwrap_or(self.min(summand.variable));
                if next.is_some() {
                    continue 'combinations;
                }
            }
            break;
        }
        for (summand, support) in summands.iter().zip(supports) {
            self.keep_only(summand.variable, |_, set| set.extend(support))?;
        }
        Verdict::entailed_if(
            summands
                .iter()
                .all(|summand| self.value(summand.variable).is_some()),
        )
    }

    pub(super) fn run_shifted(
        &mut self,
        left: Variable,
        right: Variable,
        offset: i64,
    ) -> Step<Verdict> {
        for (source, target, offset) in [(right, left, offset), (left, right, -offset)] {
            let shift = |bound: i64| {
                if bound.abs() == SUP {
                    bound
                } else {
                    bound + offset
                }
            };
            self.set_bounds(target, (shift(self.min(source)), shift(self.max(source))))?;
            let mut range = self.next_range(source, INF);
            while let Some((_, end)) = range {
                range = self.next_range(source, end + 1);
                if let Some((start, _)) = range {
                    self.remove_range(target, (end + 1 + offset, start - 1 + offset))?;
                }
            }
        }
        Verdict::entailed_if(self.value(left).is_some() && self.value(right).is_some())
    }

    pub(super) fn run_different(
        &mut self,
        left: Variable,
        right: Variable,
        offset: i64,
    ) -> Step<Verdict> {
        match (self.value(left), self.value(right)) {
            (_, Some(value)) => self.remove(left, value + offset)?,
            (Some(value), _) => self.remove(right, value - offset)?,
            _ => {
                return Verdict::entailed_if(
                    self.max(left) < self.min(right) + offset
                        || self.min(left) > self.max(right) + offset,
                );
            }
        }
        Ok(Verdict::Entailed)
    }
}
