//! How many calls an entry to specialised code sits out after a bail.
//!
//! Only counts decide, so a program takes the same paths on every run. When a long loop bails in
//! its last round, the general version meets the entry again and again on its way there, and each
//! attempt is as long as the first. So bails in a row lengthen the wait much faster than others.

/// The value of the countdown at which a call is admitted on trial.
const TRIAL: u32 = 1;

#[derive(Clone, Copy, Default)]
pub struct Backoff {
    /// Calls are refused above [`TRIAL`]. The call after a trial that passed makes it zero.
    countdown: u32,
    penalty: u32,
}

impl Backoff {
    pub fn new(is_closed: bool) -> Backoff {
        let countdown = if is_closed { u32::MAX } else { 0 };
        Backoff {
            countdown,
            penalty: 0,
        }
    }

    #[inline(always)]
    pub fn admits(&mut self) -> bool {
        if self.countdown == 0 {
            return true;
        }
        self.countdown -= 1;
        self.countdown <= TRIAL
    }

    /// `ran_out` says that the cause was a full stack or heap, which will soon be full again.
    pub fn penalise(&mut self, ran_out: bool) {
        if ran_out {
            self.penalty = self.penalty.saturating_add(16).saturating_mul(16);
        } else if self.countdown == TRIAL {
            self.penalty = self.penalty.saturating_mul(5);
        }
        self.countdown = TRIAL + 1 + self.penalty / 2;
        self.penalty = self.penalty.saturating_add(self.penalty / 2 + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of the calls are admitted, if those for which `bails` holds bail.
    fn attempts(calls: usize, bails: impl Fn(usize) -> bool) -> usize {
        let mut backoff = Backoff::default();
        let attempt = |&call: &usize| {
            let is_admitted = backoff.admits();
            if is_admitted && bails(call) {
                backoff.penalise(false);
            }
            is_admitted
        };
        (0..calls).filter(attempt).count()
    }

    #[test]
    fn an_entry_that_always_bails_is_seldom_tried() {
        assert!(attempts(100_000, |_| true) < 10);
    }

    #[test]
    fn a_few_scattered_bails_cost_few_calls() {
        assert!(attempts(100_000, |call| call % 10_000 == 0) > 99_900);
    }
}
