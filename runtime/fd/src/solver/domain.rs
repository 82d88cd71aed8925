//! Domains: two bounds, which are members, and the holes between them.
//!
//! Moving a bound leaves the holes as they are, so they say nothing outside the bounds.

use super::queue::{BOUNDS, FIXED, HOLE, MAX, MIN};
use super::{Failure, INF, LIMIT, NATURAL_MAX, Range, SUP, Solver, Span, Step, Variable, require};

/// The widest domain that gets a bit for each value.
const WIDEST_BIT_SET: i64 = 1 << 13;

#[derive(Clone, Copy)]
pub(super) struct Domain {
    pub min: i64,
    pub max: i64,
    pub holes: Holes,
}

/// Which values between the bounds are members. Bit 0 stands for `base`.
#[derive(Clone, Copy)]
pub(super) enum Holes {
    None,
    Word { base: i64, bits: u64 },
    Words { base: i64, start: u32 },
    Ranges(Span),
}

/// The bits from `low` to `high`, both included.
#[inline(always)]
fn bit_run(low: i64, high: i64) -> u64 {
    (u64::MAX << low) & (u64::MAX >> (63 - high))
}

/// The words that hold the bits from `low` to `high`, each with its share of them.
fn word_runs(start: u32, low: i64, high: i64) -> impl Iterator<Item = (usize, u64)> {
    (low / 64..=high / 64).map(move |word| {
        let run = bit_run((low - word * 64).max(0), (high - word * 64).min(63));
        (start as usize + word as usize, run)
    })
}

impl Solver {
    /// The least value, or [`INF`].
    #[inline(always)]
    pub fn min(&self, variable: Variable) -> i64 {
        self.slots[variable.index()].domain.min
    }

    /// The greatest value, or [`SUP`].
    #[inline(always)]
    pub fn max(&self, variable: Variable) -> i64 {
        self.slots[variable.index()].domain.max
    }

    /// Both bounds.
    #[inline(always)]
    pub fn bounds(&self, variable: Variable) -> Range {
        let domain = &self.slots[variable.index()].domain;
        (domain.min, domain.max)
    }

    /// Whether both bounds are finite.
    #[inline(always)]
    pub fn is_bounded(&self, variable: Variable) -> bool {
        let (min, max) = self.bounds(variable);
        min != INF && max != SUP
    }

    /// The value, if only one is left.
    #[inline(always)]
    pub fn value(&self, variable: Variable) -> Option<i64> {
        let (min, max) = self.bounds(variable);
        (min == max).then_some(min)
    }

    /// Whether the value is in the domain.
    #[inline(always)]
    pub fn contains(&self, variable: Variable, value: i64) -> bool {
        let domain = &self.slots[variable.index()].domain;
        (domain.min..=domain.max).contains(&value) && self.member_from(domain, value) == value
    }

    /// Whether any value of the range is in the domain.
    #[inline]
    pub(super) fn meets(&self, variable: Variable, (low, high): Range) -> bool {
        self.next_value(variable, low)
            .is_some_and(|value| value <= high)
    }

    /// The least member that is at least `value`.
    #[inline]
    pub fn next_value(&self, variable: Variable, value: i64) -> Option<i64> {
        let domain = &self.slots[variable.index()].domain;
        (value <= domain.max).then(|| self.member_from(domain, value.max(domain.min)))
    }

    /// The least member that is at least `value`, which is within the bounds.
    #[inline(always)]
    fn member_from(&self, domain: &Domain, value: i64) -> i64 {
        match domain.holes {
            Holes::None => value,
            Holes::Word { base, bits } => {
                value + i64::from((bits >> (value - base)).trailing_zeros())
            }
            _ => self.wide_member_from(domain, value),
        }
    }

    fn wide_member_from(&self, domain: &Domain, value: i64) -> i64 {
        match domain.holes {
            Holes::Words { base, start } => self.find_bit(base, start, (value, domain.max), 0),
            Holes::Ranges(span) => self.range_reaching(span, value).0.max(value),
            _ => value,
        }
    }

    /// The first value of the range whose bit, flipped by `flip`, is set; else one past its end.
    fn find_bit(&self, base: i64, start: u32, (low, high): Range, flip: u64) -> i64 {
        let found = word_runs(start, low - base, high - base).find_map(|(index, run)| {
            let bits = (self.words[index] ^ flip) & run;
            let first = base + (index - start as usize) as i64 * 64;
            (bits != 0).then(|| first + i64::from(bits.trailing_zeros()))
        });
        found.unwrap_or(high + 1)
    }

    /// The first range that ends at or after a value within the bounds.
    fn range_reaching(&self, span: Span, value: i64) -> Range {
        let ranges = &self.ranges[span.indices()];
        ranges[ranges.partition_point(|range| range.1 < value)]
    }

    /// The greatest member that is at most `value`, which is within the bounds.
    #[inline(always)]
    fn member_up_to(&self, domain: &Domain, value: i64) -> i64 {
        match domain.holes {
            Holes::None => value,
            Holes::Word { base, bits } => {
                value - i64::from((bits << (63 - (value - base))).leading_zeros())
            }
            _ => self.wide_member_up_to(domain, value),
        }
    }

    fn wide_member_up_to(&self, domain: &Domain, value: i64) -> i64 {
        match domain.holes {
            Holes::Words { base, start } => {
                let mut word = (value - base) / 64;
                let mut bits =
                    self.words[start as usize + word as usize] & bit_run(0, (value - base) % 64);
                while bits == 0 {
                    word -= 1;
                    bits = self.words[start as usize + word as usize];
                }
                base + word * 64 + i64::from(bits.ilog2())
            }
            Holes::Ranges(span) => {
                let ranges = &self.ranges[span.indices()];
                ranges[ranges.partition_point(|range| range.0 <= value) - 1]
                    .1
                    .min(value)
            }
            _ => value,
        }
    }

    /// The first run of members that starts at or after `value`.
    pub(super) fn next_range(&self, variable: Variable, value: i64) -> Option<Range> {
        let low = self.next_value(variable, value)?;
        let domain = &self.slots[variable.index()].domain;
        let high = match domain.holes {
            Holes::None => domain.max,
            Holes::Word { base, bits } => {
                low + i64::from((bits >> (low - base)).trailing_ones()) - 1
            }
            Holes::Words { base, start } => {
                self.find_bit(base, start, (low, domain.max), u64::MAX) - 1
            }
            Holes::Ranges(span) => self.range_reaching(span, low).1,
        };
        Some((low, high.min(domain.max)))
    }

    /// The domain as a set of ranges.
    pub fn ranges(&self, variable: Variable) -> impl Iterator<Item = Range> {
        let next = move |&(_, high): &Range| self.next_range(variable, high + 1);
        std::iter::successors(self.next_range(variable, INF), next)
    }

    /// The values of a bounded domain, ascending.
    pub fn values(&self, variable: Variable) -> impl Iterator<Item = i64> {
        let next = move |&value: &i64| self.next_value(variable, value + 1);
        std::iter::successors(Some(self.min(variable)), next)
    }

    /// How many values there are; `u64::MAX` if they are infinitely many.
    #[inline]
    pub fn size(&self, variable: Variable) -> u64 {
        let Domain { min, max, holes } = self.slots[variable.index()].domain;
        match holes {
            Holes::Word { base, bits } => {
                (bits & bit_run(min - base, max - base)).count_ones().into()
            }
            Holes::Words { base, start } => word_runs(start, min - base, max - base)
                .map(|(index, run)| u64::from((self.words[index] & run).count_ones()))
                .sum(),
            _ if min == INF || max == SUP => u64::MAX,
            Holes::None => (max - min + 1) as u64,
            Holes::Ranges(_) => self
                .ranges(variable)
                .map(|(low, high)| (high - low + 1) as u64)
                .sum(),
        }
    }

    /// Saves the domain, notes the events for its watchers, and hands it out to be changed.
    #[inline(always)]
    fn change(&mut self, variable: Variable, events: u8) -> &mut Domain {
        let slot = &mut self.slots[variable.index()];
        if slot.stamp != self.depth {
            self.saved_domains.push((variable, slot.stamp, slot.domain));
            slot.stamp = self.depth;
        }
        if slot.pending == 0 && events != 0 {
            self.changed.push(variable);
        }
        slot.pending |= events;
        &mut slot.domain
    }

    /// Removes the values below `value`.
    #[inline(always)]
    pub fn set_min(&mut self, variable: Variable, value: i64) -> Step {
        if value > self.min(variable) {
            self.raise_min(variable, value)
        } else {
            Ok(())
        }
    }

    /// Removes the values above `value`.
    #[inline(always)]
    pub fn set_max(&mut self, variable: Variable, value: i64) -> Step {
        if value < self.max(variable) {
            self.lower_max(variable, value)
        } else {
            Ok(())
        }
    }

    /// Removes the values outside a range.
    #[inline]
    pub fn set_bounds(&mut self, variable: Variable, (low, high): Range) -> Step {
        self.set_min(variable, low)?;
        self.set_max(variable, high)
    }

    fn raise_min(&mut self, variable: Variable, value: i64) -> Step {
        let domain = &self.slots[variable.index()].domain;
        if domain.min == INF || domain.max == SUP {
            return self.narrow_infinite(variable, (value, SUP));
        }
        require(value <= domain.max)?;
        let min = self.member_from(domain, value);
        let events = if min == domain.max { MIN | FIXED } else { MIN };
        self.change(variable, events).min = min;
        Ok(())
    }

    fn lower_max(&mut self, variable: Variable, value: i64) -> Step {
        let domain = &self.slots[variable.index()].domain;
        if domain.min == INF || domain.max == SUP {
            return self.narrow_infinite(variable, (INF, value));
        }
        require(value >= domain.min)?;
        let max = self.member_up_to(domain, value);
        let events = if max == domain.min { MAX | FIXED } else { MAX };
        self.change(variable, events).max = max;
        Ok(())
    }

    /// Moves the bounds of an infinite domain.
    ///
    /// Constraints such as `X > Y, Y > X` would push them for ever, so after a while the
    /// watchers hear no more of it. They hear of both bounds once the domain is finite.
    #[inline(never)]
    fn narrow_infinite(&mut self, variable: Variable, (low, high): Range) -> Step {
        let Domain {
            mut min, mut max, ..
        } = self.slots[variable.index()].domain;
        let domain = &self.slots[variable.index()].domain;
        require((low <= max || max == SUP) && (high >= min || min == INF))?;
        if low > min && low >= -LIMIT {
            min = self.member_from(domain, low.min(SUP));
        }
        if high < max && high <= LIMIT {
            max = self.member_up_to(domain, high.max(INF));
        }
        if min > LIMIT || max < -LIMIT {
            return Err(Failure::Overflow);
        }
        if (min, max) == (domain.min, domain.max) {
            return Ok(());
        }
        self.creep += 1;
        // A bound that doubles would overflow long before one that counts has gone far.
        let is_large = min > NATURAL_MAX || max < -NATURAL_MAX;
        let patience = if is_large {
            4
        } else {
            4096 + 16 * self.propagators.len()
        };
        let is_creeping = self.creep > patience;
        if is_creeping && self.is_natural(variable) && max == SUP && min < NATURAL_MAX {
            max = self.member_up_to(&self.slots[variable.index()].domain, NATURAL_MAX);
        }
        let events = match (min, max) {
            _ if min == max => BOUNDS | FIXED,
            (INF, _) | (_, SUP) if is_creeping => 0,
            _ => BOUNDS,
        };
        let domain = self.change(variable, events);
        (domain.min, domain.max) = (min, max);
        Ok(())
    }

    /// Removes every other value.
    #[inline(always)]
    pub fn assign(&mut self, variable: Variable, value: i64) -> Step {
        let (min, max) = self.bounds(variable);
        if min == max {
            return require(value == min);
        }
        if min == INF || max == SUP {
            return self.set_bounds(variable, (value, value));
        }
        require(self.contains(variable, value))?;
        let domain = self.change(variable, BOUNDS | FIXED);
        (domain.min, domain.max) = (value, value);
        Ok(())
    }

    /// Fixes a Boolean variable.
    #[inline(always)]
    pub(super) fn assign_boolean(&mut self, variable: Variable, value: i64) -> Step {
        let (min, max) = self.bounds(variable);
        if min == max {
            return require(value == min);
        }
        let domain = self.change(variable, BOUNDS | FIXED);
        (domain.min, domain.max) = (value, value);
        Ok(())
    }

    /// Removes a value.
    #[inline(always)]
    pub fn remove(&mut self, variable: Variable, value: i64) -> Step {
        if self.contains(variable, value) {
            self.remove_range(variable, (value, value))
        } else {
            Ok(())
        }
    }

    /// Removes the values of a range.
    pub fn remove_range(&mut self, variable: Variable, (low, high): Range) -> Step {
        let Domain { min, max, holes } = self.slots[variable.index()].domain;
        if low > high || low > LIMIT || high < -LIMIT {
            return Ok(());
        }
        match (low <= min, high >= max) {
            (true, true) => return Err(Failure::Inconsistent),
            (true, false) => return self.set_min(variable, high + 1),
            (false, true) => return self.set_max(variable, low - 1),
            (false, false) => {}
        }
        let (base, bits) = match holes {
            Holes::Word { base, bits } => (base, bits),
            _ if !self.meets(variable, (low, high)) => return Ok(()),
            Holes::None if max - min < 64 => (min, u64::MAX),
            _ => return self.remove_wide(variable, (low.max(-LIMIT), high.min(LIMIT))),
        };
        let run = bit_run(low - base, high - base);
        if bits & run != 0 {
            self.change(variable, HOLE).holes = Holes::Word {
                base,
                bits: bits & !run,
            };
        }
        Ok(())
    }

    /// Removes a range that lies strictly between the bounds and holds a member.
    #[inline(never)]
    fn remove_wide(&mut self, variable: Variable, (low, high): Range) -> Step {
        let Domain { min, max, holes } = self.slots[variable.index()].domain;
        let holes = match holes {
            Holes::None if max - min < WIDEST_BIT_SET => {
                let full = std::iter::repeat_n(u64::MAX, (max - min) as usize / 64 + 1);
                Holes::Words {
                    base: min,
                    start: Span::append(&mut self.words, full).start,
                }
            }
            Holes::None => Holes::Ranges(Span::append(&mut self.ranges, [(min, max)])),
            _ => holes,
        };
        self.change(variable, HOLE).holes = match holes {
            Holes::Words { base, start } => {
                for (index, run) in word_runs(start, low - base, high - base) {
                    self.saved_words.push((index as u32, self.words[index]));
                    self.words[index] &= !run;
                }
                holes
            }
            Holes::Ranges(span) => Holes::Ranges(self.cut_ranges(span, (low, high))),
            _ => holes,
        };
        self.tick()
    }

    /// Edits a list at the end of the arena, where it first copies one that is elsewhere or shared.
    fn cut_ranges(&mut self, span: Span, (low, high): Range) -> Span {
        let mut start = span.start as usize;
        if span.start < self.shared_ranges || span.indices().end != self.ranges.len() {
            start = self.ranges.len();
            self.ranges.extend_from_within(span.indices());
        }
        let ranges = &self.ranges[start..];
        let first = ranges.partition_point(|range| range.1 < low);
        let end = ranges.partition_point(|range| range.0 <= high);
        let rests = [(ranges[first].0, low - 1), (high + 1, ranges[end - 1].1)];
        let rests = rests.into_iter().filter(|(low, high)| low <= high);
        self.ranges.splice(start + first..start + end, rests);
        Span {
            start: start as u32,
            length: (self.ranges.len() - start) as u32,
        }
    }

    /// Removes the values that are not in a set.
    pub fn intersect(&mut self, variable: Variable, set: &[Range]) -> Step {
        let (Some(first), Some(last)) = (set.first(), set.last()) else {
            return Err(Failure::Inconsistent);
        };
        self.set_bounds(variable, (first.0, last.1))?;
        set.windows(2)
            .try_for_each(|pair| self.remove_range(variable, (pair[0].1 + 1, pair[1].0 - 1)))
    }

    /// The members among the 64 values from `start` on, as bits.
    #[inline]
    pub(super) fn window(&self, variable: Variable, start: i64) -> u64 {
        let Domain { min, max, holes } = self.slots[variable.index()].domain;
        let (low, high) = (min.max(start), max.min(start + 63));
        match holes {
            _ if low > high => 0,
            Holes::None => bit_run(low - start, high - start),
            Holes::Word { base, bits } => {
                (bits >> (low - base) << (low - start)) & bit_run(0, high - start)
            }
            _ => (low..=high)
                .filter(|&value| self.contains(variable, value))
                .fold(0, |bits, value| bits | 1 << (value - start)),
        }
    }

    /// Removes the values from `start` on whose bits are set.
    pub(super) fn remove_window(&mut self, variable: Variable, start: i64, mut bits: u64) -> Step {
        while bits != 0 {
            self.remove(variable, start + i64::from(bits.trailing_zeros()))?;
            bits &= bits - 1;
        }
        Ok(())
    }

    /// Removes the values that are in none of the ranges that `gather` lists, in any order.
    pub(super) fn keep_only(
        &mut self,
        variable: Variable,
        gather: impl FnOnce(&Solver, &mut Vec<Range>),
    ) -> Step {
        let mut set = std::mem::take(&mut self.scratch);
        set.clear();
        gather(self, &mut set);
        super::ranges::normalise(&mut set);
        let outcome = self.intersect(variable, &set);
        self.scratch = set;
        outcome
    }
}
