//! The lock on what threads share, and each thread's place in the queue for it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ferrolog_machine::{Made, Services};

use crate::database::DATABASE;
use crate::family::Holdings;
use crate::streams::{STREAMS, StreamId};

/// How long a turn lasts, if another thread waits.
const SLICE: Duration = Duration::from_millis(1);

pub(super) struct State {
    /// The thread whose turn it is, and since when.
    holder: Option<(u32, Instant)>,
    queue: VecDeque<u32>,
    /// Each is here unless the holder has needed it.
    pub services: Option<Services>,
    pub atoms: Option<Made>,
    pub members: BTreeMap<u32, Member>,
    pub made: u32,
    /// How many threads are waiting to hear what the others hold.
    pub sweepers: usize,
}

/// A thread that has not ended.
pub(super) struct Member {
    pub attention: Arc<AtomicBool>,
    pub interrupt: Arc<AtomicBool>,
    pub is_cancelled: Arc<AtomicBool>,
    pub bell: Arc<Condvar>,
    /// What it waits for may have come.
    pub is_woken: bool,
    pub has_signal: bool,
    /// Another thread has called `halt/1`.
    pub halt: Option<i32>,
    /// It comes by atoms and routines only in a turn, so this is good until its next.
    pub holdings: Option<Holdings>,
    /// Its current input and output, between its turns.
    pub streams: [StreamId; 2],
}

impl Member {
    /// Brings it to a safe point soon, whether it runs or waits.
    pub fn call(&self) {
        self.attention.store(true, Ordering::Relaxed);
        self.bell.notify_one();
    }
}

impl State {
    /// In the turn of the first thread, which has everything.
    pub fn new(first: Member) -> State {
        State {
            holder: Some((0, Instant::now())),
            queue: VecDeque::new(),
            services: None,
            atoms: None,
            members: BTreeMap::from([(0, first)]),
            made: 0,
            sweepers: 0,
        }
    }

    pub fn is_turn_of(&self, thread: u32) -> bool {
        self.holder.is_some_and(|it| it.0 == thread)
    }

    pub fn end_turn(&mut self) {
        self.holder = None;
        self.ring_for_next();
    }

    fn ring_for_next(&self) {
        if let Some(next) = self.queue.front() {
            self.members[next].bell.notify_one();
        }
    }
}

/// One thread's way to the lock.
#[derive(Clone)]
pub(super) struct Seat {
    pub state: Arc<Mutex<State>>,
    pub number: u32,
}

pub(super) type Locked<'a> = MutexGuard<'a, State>;

impl Seat {
    pub fn lock(&self) -> Locked<'_> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn member<'a>(&self, state: &'a mut State) -> &'a mut Member {
        let member = state.members.get_mut(&self.number);
        member.expect("a thread that has ended runs no more")
    }

    /// Waits for the thread's bell, or for some time.
    pub fn doze<'a>(&self, mut state: Locked<'a>, most: Duration) -> Locked<'a> {
        let bell = Arc::clone(&self.member(&mut state).bell);
        let woken = bell.wait_timeout(state, most);
        woken.unwrap_or_else(PoisonError::into_inner).0
    }

    /// Waits for a turn, unless it has one. Turns go in the order of asking.
    pub fn take_turn(&self) -> Locked<'_> {
        let mut state = self.lock();
        if state.is_turn_of(self.number) {
            return state;
        }
        state.queue.push_back(self.number);
        loop {
            let pause = match state.holder {
                _ if state.queue.front() != Some(&self.number) => Duration::MAX,
                None => break,
                Some((holder, since)) => SLICE.checked_sub(since.elapsed()).unwrap_or_else(|| {
                    state.members[&holder].call();
                    20 * SLICE
                }),
            };
            state = self.doze(state, pause);
        }
        state.queue.pop_front();
        state.holder = Some((self.number, Instant::now()));
        state.ring_for_next();
        self.member(&mut state).holdings = None;
        state
    }

    /// The shared services as this thread sees them, unless it has them already.
    pub fn borrow_services(&self) -> Option<Services> {
        let mut state = self.take_turn();
        let mut services = state.services.take()?;
        let streams = &mut services[&STREAMS];
        [streams.current_input, streams.current_output] = self.member(&mut state).streams;
        services[&DATABASE].turn_to(self.number);
        Some(services)
    }

    pub fn borrow_atoms(&self) -> Made {
        let atoms = self.take_turn().atoms.take();
        atoms.expect("the last holder has given them back")
    }
}
