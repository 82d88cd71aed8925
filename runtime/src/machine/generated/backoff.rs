//! How long an entry to specialised code sits out after a bail.
//!
//! Each bail makes it skip more calls. That is not enough when a long loop bails in its last
//! round, as the general version meets the entry again and again on its way there. So the first
//! attempt, and the one after each bail, are timed, and a long one also earns a rest by the clock.

use std::time::{Duration, Instant};

/// Shorter attempts are only counted, so that small runs repeat exactly.
const LONG_ATTEMPT: Duration = Duration::from_millis(1);
/// How many times the wasted time an entry rests.
const REST_FACTOR: u32 = 16;
const CALLS_BETWEEN_LOOKS: u32 = 64;
/// The value of the countdown at which an attempt is timed. The next call stops the clock.
const TIMED: u32 = 2;

#[derive(Clone, Copy)]
pub struct Backoff {
    /// Calls are refused above [`TIMED`], and cost nothing at zero.
    countdown: u32,
    penalty: u32,
    clock: Clock,
}

#[derive(Clone, Copy)]
enum Clock {
    Stopped,
    RunningSince(Instant),
    RestingUntil(Instant),
}

impl Default for Backoff {
    fn default() -> Backoff {
        Backoff {
            countdown: TIMED,
            penalty: 0,
            clock: Clock::Stopped,
        }
    }
}

impl Backoff {
    #[inline(always)]
    pub fn admits(&mut self) -> bool {
        if self.countdown == 0 {
            return true;
        }
        self.countdown -= 1;
        self.countdown < TIMED && self.admits_by_clock()
    }

    #[cold]
    #[inline(never)]
    fn admits_by_clock(&mut self) -> bool {
        self.clock = match self.clock {
            _ if self.countdown == 0 => Clock::Stopped,
            Clock::RestingUntil(end) if Instant::now() < end => {
                self.countdown = TIMED + CALLS_BETWEEN_LOOKS;
                return false;
            }
            _ => Clock::RunningSince(Instant::now()),
        };
        true
    }

    /// Turns the time of the attempt that has just bailed into rest.
    #[cold]
    pub fn count_waste(&mut self) {
        if let Clock::RunningSince(start) = self.clock {
            let wasted = start.elapsed();
            if wasted >= LONG_ATTEMPT {
                self.clock = Clock::RestingUntil(Instant::now() + wasted * REST_FACTOR);
            }
        }
    }

    /// `ran_out` says that the cause was a full stack or heap, which will soon be full again.
    pub fn penalise(&mut self, ran_out: bool) {
        if ran_out {
            self.penalty = self.penalty.saturating_add(16).saturating_mul(16);
        }
        self.countdown = TIMED + self.penalty / 2;
        self.penalty = self.penalty.saturating_add(self.penalty / 2 + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted(backoff: &mut Backoff, calls: usize) -> usize {
        (0..calls).filter(|_| backoff.admits()).count()
    }

    #[test]
    fn an_entry_that_always_bails_is_seldom_tried() {
        let (mut backoff, mut attempts) = (Backoff::default(), 0);
        for _ in 0..100_000 {
            if backoff.admits() {
                attempts += 1;
                backoff.penalise(false);
            }
        }
        assert!((10..40).contains(&attempts), "{attempts}");
    }

    #[test]
    fn a_long_bail_earns_a_rest_that_ends() {
        let mut backoff = Backoff::default();
        assert!(backoff.admits());
        backoff.clock = Clock::RunningSince(Instant::now() - Duration::from_secs(5));
        backoff.count_waste();
        backoff.penalise(false);
        assert_eq!(admitted(&mut backoff, 1000), 0);
        backoff.clock = Clock::RestingUntil(Instant::now());
        assert!(admitted(&mut backoff, 1000) >= 1000 - CALLS_BETWEEN_LOOKS as usize);
    }

    #[test]
    fn a_later_attempt_is_not_charged_for_the_time_of_the_first() {
        let mut backoff = Backoff::default();
        assert!(backoff.admits());
        backoff.clock = Clock::RunningSince(Instant::now() - Duration::from_secs(5));
        assert!(backoff.admits());
        backoff.count_waste();
        backoff.penalise(false);
        assert_eq!(admitted(&mut backoff, 1000), 1000);
    }
}
