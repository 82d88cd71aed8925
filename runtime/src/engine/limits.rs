//! Cancelling and the time limit, which set the interrupt that every loop polls; and the step limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ferrolog_builtins::system::alarms::ALARMS;
use ferrolog_builtins::system::watchdog::Watchdog;
use ferrolog_core::steps;
use ferrolog_machine::Machine;

use super::Error;

/// What the cleanup handlers of a query that has been stopped get, all together.
const LAST_STEPS: u64 = 10_000;
const LAST_TIME: Duration = Duration::from_millis(100);

/// Ends the query of an [`Engine`](super::Engine), from any thread.
#[derive(Clone, Debug)]
pub struct CancelHandle {
    is_cancelled: Arc<AtomicBool>,
    interrupt: Arc<AtomicBool>,
}

impl CancelHandle {
    /// Ends the engine's present query with [`Error::Cancelled`], which the program cannot catch.
    ///
    /// A query that is between answers ends when the next is asked for. Queries that start later
    /// are not affected.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::SeqCst);
        self.interrupt.store(true, Ordering::SeqCst);
    }
}

pub(super) struct Limits {
    pub handle: CancelHandle,
    pub time: Option<Duration>,
    pub steps: Option<u64>,
    /// The time that the present query may take.
    allowed: Option<Duration>,
    /// How long the present query has run for.
    spent: Duration,
    watchdog: Option<Watchdog>,
}

impl Limits {
    pub fn new(machine: &Machine) -> Limits {
        Limits {
            handle: CancelHandle {
                is_cancelled: Arc::clone(&machine.services[&ALARMS].is_cancelled),
                interrupt: Arc::clone(&machine.interrupt),
            },
            time: None,
            steps: None,
            allowed: None,
            spent: Duration::ZERO,
            watchdog: None,
        }
    }

    /// Forgets what befell the last query.
    pub fn reset(&mut self, machine: &mut Machine) {
        (self.allowed, self.spent) = (self.time, Duration::ZERO);
        steps::reset(machine, self.steps);
        // In this order, a request that comes meanwhile never loses its interrupt.
        for flag in [&self.handle.interrupt, &self.handle.is_cancelled] {
            if flag.load(Ordering::SeqCst) {
                flag.store(false, Ordering::SeqCst);
            }
        }
    }

    /// Sets the limits for the cleanup handlers of the query that is ending.
    pub fn reset_for_cleanup(&mut self, machine: &mut Machine) {
        let was_stopped = self.check(machine).is_err();
        self.reset(machine);
        if was_stopped {
            self.allowed = Some(LAST_TIME);
            steps::reset(machine, Some(LAST_STEPS));
        }
    }

    /// Whether the query may go on.
    pub fn check(&self, machine: &Machine) -> Result<(), Error> {
        if self.handle.is_cancelled.load(Ordering::SeqCst) {
            Err(Error::Cancelled)
        } else if self.steps.is_some() && steps::is_spent(machine) {
            Err(Error::StepLimit)
        } else if self.allowed.is_some_and(|limit| self.spent >= limit) {
            Err(Error::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// Arranges an interrupt for when the time is up. The result is for [`Limits::stop_timing`].
    pub fn start_timing(&mut self) -> Result<Option<Instant>, Error> {
        let Some(limit) = self.allowed else {
            return Ok(None);
        };
        let watchdog = match &mut self.watchdog {
            Some(watchdog) => watchdog,
            vacant => vacant.insert(Watchdog::start(&self.handle.interrupt).map_err(|error| {
                Error::Invalid(format!(
                    "cannot start the thread that keeps the time limit: {error}"
                ))
            })?),
        };
        let now = Instant::now();
        watchdog.set(now.checked_add(limit.saturating_sub(self.spent)));
        Ok(Some(now))
    }

    pub fn stop_timing(&mut self, started: Option<Instant>) {
        if let (Some(started), Some(watchdog)) = (started, &self.watchdog) {
            watchdog.set(None);
            self.spent += started.elapsed();
        }
    }
}
