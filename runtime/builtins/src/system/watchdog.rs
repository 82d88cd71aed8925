//! Interrupting a machine at a deadline.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

/// Past its deadline a query is interrupted this often, as the program's own time limits may
/// swallow an interrupt.
const REPEAT: Duration = Duration::from_millis(20);
const STACK_BYTES: usize = 64 << 10;

/// A thread that sleeps until the deadline. It ends when this is dropped.
pub struct Watchdog(Arc<Shared>);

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
    pub fn start(interrupt: &Arc<AtomicBool>) -> io::Result<Watchdog> {
        let watchdog = Watchdog(Arc::default());
        let (shared, interrupt) = (Arc::clone(&watchdog.0), Arc::clone(interrupt));
        let builder = thread::Builder::new().name("ferrolog time limit".into());
        let builder = builder.stack_size(STACK_BYTES);
        builder.spawn(move || shared.watch(&interrupt))?;
        Ok(watchdog)
    }

    /// Once this returns, the former deadline causes no interrupt.
    pub fn set(&self, deadline: Option<Instant>) {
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
