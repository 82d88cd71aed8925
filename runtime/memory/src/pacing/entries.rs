//! Which specialised versions are worth entering.

use crate::pacing::probes;

/// An entry looks at so many cells to show that its outputs are private.
pub const MOST_SEARCHED: usize = 128;

const LIMIT: i32 = 2000;
/// A predicate whose calls enter nothing rests for a call after so many, and then ever longer.
const REFUSALS_BEFORE_REST: u16 = 8;
const LONGEST_REST: u16 = 64;

/// What a version has gained by its work, less what its entries and leavings have cost, both in polls. In debt,
/// it sits out ever more calls.
#[derive(Clone, Copy, Default)]
pub struct Balance {
    credit: i32,
    calls_to_skip: u32,
    penalty: u32,
    /// Of the predicate whose first version this is: the calls in a row that entered none, and how
    /// many are not to try.
    refusals: u16,
    rests: u16,
}

impl Balance {
    /// Counts a call, and says whether it may enter.
    #[inline(always)]
    pub fn admits(&mut self) -> bool {
        let is_on = self.calls_to_skip == 0;
        self.calls_to_skip = self.calls_to_skip.saturating_sub(1);
        probes::plan().admits_all.unwrap_or(is_on)
    }

    /// Counts a call of the predicate, and says whether it should try no version at all.
    #[inline(always)]
    pub fn is_resting(&mut self) -> bool {
        let rests = self.rests.checked_sub(1);
        rests.map(|it| self.rests = it).is_some()
    }

    /// Notes whether a call of the predicate has entered any version.
    #[inline(always)]
    pub fn note_entry(&mut self, is_entered: bool) {
        self.refusals = if is_entered {
            0
        } else {
            (self.refusals + 1).min(REFUSALS_BEFORE_REST + LONGEST_REST)
        };
        self.rests = self.refusals.saturating_sub(REFUSALS_BEFORE_REST);
    }

    /// Notes a call that has not left.
    #[inline(always)]
    pub fn earn(&mut self, work: u64) {
        self.credit = LIMIT.min(self.credit + 1 + work.min(1 << 20) as i32);
    }

    /// Notes a call that has cost something.
    #[cold]
    pub fn pay(&mut self, cost: usize, work: u64) {
        self.credit -= cost.min(1 << 20) as i32;
        self.earn(work);
        if self.credit == LIMIT {
            self.penalty = 0;
        } else if self.credit < -LIMIT {
            let debt = (self.credit + LIMIT).unsigned_abs();
            self.penalty = self.penalty.saturating_mul(2).max(16).max(debt / 4);
            (self.calls_to_skip, self.credit) = (self.penalty, -LIMIT / 4 * 3);
        }
    }

    /// Notes a look at so many cells for an output, which may have kept the call out.
    #[inline]
    pub fn pay_for_search(&mut self, cells: usize, is_refused: bool) {
        let cost = cells / 2 + if is_refused { 8 } else { 0 };
        if cost > 1 {
            self.pay(cost, 0);
        }
    }

    /// Notes a call that has left from so many frames. A safe point is no fault of the version,
    /// but its depth is.
    pub fn pay_for_leaving(&mut self, depth: usize, is_routine: bool, work: u64) {
        self.pay(15 * depth + if is_routine { 0 } else { 60 }, work);
    }
}

#[cfg(test)]
mod tests {
    use super::Balance;

    /// How many of so many calls are entered, if each leaves after this much work.
    fn entered(calls: usize, work: u64) -> usize {
        let mut balance = Balance::default();
        let is_entered = |_: &usize| balance.admits().then(|| balance.pay(100, work)).is_some();
        (0..calls).filter(is_entered).count()
    }

    #[test]
    fn a_version_that_leaves_at_once_is_switched_off() {
        assert!(entered(1_000_000, 1) < 200);
    }

    #[test]
    fn a_version_that_does_less_than_its_entry_is_switched_off() {
        let entered = |work| {
            let mut balance = Balance::default();
            let enter = |balance: &mut Balance| {
                balance.pay_for_search(100, false);
                balance.earn(work);
            };
            let is_entered = |_: &usize| balance.admits().then(|| enter(&mut balance)).is_some();
            (0..100_000).filter(is_entered).count()
        };
        assert!(entered(3) < 300);
        assert_eq!(entered(60), 100_000);
    }

    #[test]
    fn a_version_that_works_before_it_leaves_stays_on() {
        assert_eq!(entered(10_000, 500), 10_000);
    }
}
