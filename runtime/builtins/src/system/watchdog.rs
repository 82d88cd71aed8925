//! Interrupting machines at their deadlines. One thread serves the whole process.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

/// Past its deadline a query is interrupted this often, as the program's own time limits may
/// swallow an interrupt.
const REPEAT: Duration = Duration::from_millis(20);
const STACK_BYTES: usize = 64 << 10;

/// One machine's place on the thread's list, which it leaves when this is dropped.
pub struct Watchdog(Arc<Watched>);

struct Watched {
    deadline: Mutex<Option<Instant>>,
    interrupt: Arc<AtomicBool>,
}

struct List {
    /// By address.
    watched: BTreeMap<usize, Arc<Watched>>,
    /// The earliest deadline that the thread has been told of, though it may have been withdrawn.
    planned: Option<Instant>,
    has_thread: bool,
}

static LIST: Mutex<List> = Mutex::new(List {
    watched: BTreeMap::new(),
    planned: None,
    has_thread: false,
});
static CHANGED: Condvar = Condvar::new();
/// When the thread will look again by itself. Most deadlines are later, and need not take the list.
static WAKING: AtomicU64 = AtomicU64::new(u64::MAX);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn ticks(time: Instant) -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let since = time.saturating_duration_since(*START);
    since.as_micros().try_into().unwrap_or(u64::MAX)
}

impl Watched {
    /// Interrupts the machine if that is due, and says when it next may be.
    fn review(&self, now: Instant) -> Option<Instant> {
        let mut deadline = lock(&self.deadline);
        if deadline.is_some_and(|it| it <= now) {
            self.interrupt.store(true, Ordering::SeqCst);
            *deadline = Some(now + REPEAT);
        }
        *deadline
    }
}

fn watch() {
    let mut list = lock(&LIST);
    loop {
        // A deadline that is set during the round may be missed by it, and so has to be told.
        WAKING.store(u64::MAX, Ordering::SeqCst);
        let now = Instant::now();
        let deadlines = list.watched.values().filter_map(|it| it.review(now));
        list.planned = deadlines.chain(list.planned.filter(|&it| it > now)).min();
        WAKING.store(list.planned.map_or(u64::MAX, ticks), Ordering::SeqCst);
        let pause = list.planned.map_or(Duration::MAX, |it| it - now);
        let woken = CHANGED.wait_timeout(list, pause);
        list = woken.unwrap_or_else(PoisonError::into_inner).0;
    }
}

impl Watchdog {
    pub fn start(interrupt: &Arc<AtomicBool>) -> io::Result<Watchdog> {
        let mut list = lock(&LIST);
        if !list.has_thread {
            let builder = thread::Builder::new().name("ferrolog time limits".into());
            builder.stack_size(STACK_BYTES).spawn(watch)?;
            list.has_thread = true;
        }
        let watched = Arc::new(Watched {
            deadline: Mutex::new(None),
            interrupt: Arc::clone(interrupt),
        });
        let address = Arc::as_ptr(&watched).addr();
        list.watched.insert(address, Arc::clone(&watched));
        Ok(Watchdog(watched))
    }

    /// Once this returns, the former deadline causes no interrupt.
    pub fn set(&self, deadline: Option<Instant>) {
        *lock(&self.0.deadline) = deadline;
        if let Some(deadline) = deadline
            && ticks(deadline) <= WAKING.load(Ordering::SeqCst)
        {
            let mut list = lock(&LIST);
            list.planned = Some(list.planned.map_or(deadline, |it| it.min(deadline)));
            CHANGED.notify_one();
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        lock(&LIST).watched.remove(&Arc::as_ptr(&self.0).addr());
    }
}
