//! Cancelling, and the time limit. Both set the machine's interrupt, which every loop polls.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::Error;
use crate::machine::Machine;

/// Past its deadline a query is interrupted this often, as the program's own time limits may
/// swallow an interrupt.
const REPEAT: Duration = Duration::from_millis(20);
const WATCHDOG_STACK_BYTES: usize = 64 << 10;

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
                is_cancelled: Arc::clone(&machine.services.system.is_cancelled),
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
            vacant => vacant.insert(Watchdog::start(&self.handle.interrupt)?),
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

/// A thread that sleeps until the deadline. It ends when this is dropped.
struct Watchdog(Arc<Shared>);

#[derive(Default)]
struct Shared {
    schedule: Mutex<Schedule>,
    changed: Condvar,
}

#[derive(Default)]
struct Schedule {
    deadline: Option<Instant>,
    /// When the thread will look again by itself. Most deadlines are later, and need not wake it.
    waking: Option<Instant>,
    is_over: bool,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch(&self, interrupt: &AtomicBool) {
        let mut schedule = self.lock();
        while !schedule.is_over {
            let now = Instant::now();
            if schedule.deadline.is_some_and(|deadline| deadline <= now) {
                interrupt.store(true, Ordering::SeqCst);
                schedule.deadline = Some(now + REPEAT);
            }
            let planned = schedule.waking.filter(|&waking| waking > now);
            schedule.waking = schedule.deadline.or(planned);
            let pause = schedule.waking.map_or(Duration::MAX, |waking| waking - now);
            let woken = self.changed.wait_timeout(schedule, pause);
            schedule = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl Watchdog {
    fn start(interrupt: &Arc<AtomicBool>) -> Result<Watchdog, Error> {
        let watchdog = Watchdog(Arc::default());
        let (shared, interrupt) = (Arc::clone(&watchdog.0), Arc::clone(interrupt));
        let builder = thread::Builder::new().name("ferrolog time limit".into());
        let builder = builder.stack_size(WATCHDOG_STACK_BYTES);
        match builder.spawn(move || shared.watch(&interrupt)) {
            Ok(_) => Ok(watchdog),
            Err(error) => Err(Error::Invalid(format!(
                "cannot start the thread that keeps the time limit: {error}"
            ))),
        }
    }

    fn set(&self, deadline: Option<Instant>) {
        let mut schedule = self.0.lock();
        schedule.deadline = deadline;
        if deadline.is_some() && (schedule.waking.is_none() || deadline < schedule.waking) {
            schedule.waking = deadline;
            self.0.changed.notify_one();
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.0.lock().is_over = true;
        self.0.changed.notify_one();
    }
}
