//! Cancelling, and the time limit. Both set the machine's interrupt, which every loop polls.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ferrolog_builtins::system::SYSTEM;
use ferrolog_builtins::system::watchdog::Watchdog;
use ferrolog_machine::Machine;

use super::Error;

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
    /// How long the present query has run for.
    spent: Duration,
    watchdog: Option<Watchdog>,
}

impl Limits {
    pub fn new(machine: &Machine) -> Limits {
        Limits {
            handle: CancelHandle {
                is_cancelled: Arc::clone(&machine.services[&SYSTEM].is_cancelled),
                interrupt: Arc::clone(&machine.interrupt),
            },
            time: None,
            spent: Duration::ZERO,
            watchdog: None,
        }
    }

    /// Forgets what befell the last query.
    pub fn reset(&mut self) {
        self.spent = Duration::ZERO;
        // In this order, a request that comes meanwhile never loses its interrupt.
        for flag in [&self.handle.interrupt, &self.handle.is_cancelled] {
            if flag.load(Ordering::SeqCst) {
                flag.store(false, Ordering::SeqCst);
            }
        }
    }

    /// Whether the query may go on.
    pub fn check(&self) -> Result<(), Error> {
        if self.handle.is_cancelled.load(Ordering::SeqCst) {
            Err(Error::Cancelled)
        } else if self.time.is_some_and(|limit| self.spent >= limit) {
            Err(Error::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// Arranges an interrupt for when the time is up. The result is for [`Limits::stop_timing`].
    pub fn start_timing(&mut self) -> Result<Option<Instant>, Error> {
        let Some(limit) = self.time else {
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
