//! Specialised code as it runs: plain Rust on the native stack, which never reaches a safe point.
//!
//! Where it cannot go on (a wrong guess, a full heap or stack, a safe point that is due) a check
//! gives [`Miss::Bail`]. The code then leaves: see [`super::Leaving`].

use std::sync::atomic;

use ferrolog_memory::pacing::entries::Balance;

use super::entries::MOST_OPERANDS;
use super::leaving::ExitId;
use crate::{Machine, Mark, Stop, Term, probes};

/// So many polls look once for an interrupt. The processor cannot foresee a look, so each is dear.
const POLL_MASK: u64 = 1023;

/// So many calls of built-ins look once at the memory in use. One that takes much asks sooner.
const CALLS_BETWEEN_REVIEWS: isize = 16;

/// Why specialised code has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Miss {
    /// The goal fails.
    Fail,
    /// It throws [`Machine::ball`].
    Throw,
    /// It ends the run, as [`Stop::Leave`] does.
    Halt,
    /// An operation cannot be done here, and has changed nothing that is not on the trail.
    Bail,
    /// The function has left, and its caller has to as well.
    Left,
}

impl Miss {
    /// What it means for specialised code that a built-in has stopped.
    #[inline(always)]
    pub fn of(stop: Stop) -> Miss {
        match stop {
            Stop::Fail => Miss::Fail,
            Stop::Throw => Miss::Throw,
            Stop::Pause | Stop::Leave => Miss::Halt,
        }
    }
}

/// The result of specialised code. From a search, `Ok` means that it is to stop.
pub type Guess<T = ()> = Result<T, Miss>;

/// The limits and the state of the specialised code that runs.
#[derive(Default)]
#[repr(C)]
pub struct Native {
    pub(super) heap_limit: usize,
    /// The lowest stack address that it may reach, and the same for a search.
    stack_limits: [usize; 2],
    /// A measure of its work.
    pub(super) polls: u64,
    /// The calls of built-ins before the next look at the memory in use.
    pub(crate) unreviewed: isize,
    /// Whether it has to leave for a safe point, or has for want of room.
    pub(super) is_due: bool,
    /// The inputs of the entered version, and then its results.
    pub(super) operands: [Term; MOST_OPERANDS],
    pub(super) outputs: Vec<Term>,
    /// The first exit to be taken, and how many of its values are in the registers.
    pub(super) innermost: (ExitId, usize),
    /// The entered version that has left, and its work; the height of the trail at its entry.
    pub(super) left: (usize, u64),
    pub(super) entry_trail: usize,
    pub(super) balances: Vec<Balance>,
}

/// Roughly where the native stack is.
#[inline(always)]
fn stack_pointer() -> usize {
    let address: usize;
    #[cfg(target_arch = "x86_64")]
    // SAFETY: only reads a register.
    unsafe {
        std::arch::asm!("mov {}, rsp", out(reg) address, options(pure, nomem, nostack, preserves_flags));
    }
    #[cfg(not(target_arch = "x86_64"))]
    {
        let local = 0u8;
        address = std::ptr::from_ref(&local).addr();
    }
    address
}

/// The result of a recursive call that Prolog would keep a frame for. Without this, rustc may turn
/// the recursion into a loop, which would never run out of stack and so never stop.
#[inline(always)]
pub fn awaited<T>(result: T) -> T {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it does nothing.
    unsafe {
        std::arch::asm!("", options(nomem, nostack, preserves_flags));
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(());
    result
}

/// Bails if the condition holds.
#[inline(always)]
pub fn bail_if(condition: bool) -> Guess {
    if condition {
        std::hint::cold_path();
        return Err(Miss::Bail);
    }
    Ok(())
}

impl Machine {
    /// Sets the stack budget from here. A search that is deep mostly has no alternatives left, and
    /// then leaving frees all that it holds.
    pub(crate) fn measure_stack(&mut self) {
        let budget = self.native_stack.min(self.memory_limit / 8);
        let budgets = [budget, budget.min(8 << 20)];
        self.native.stack_limits = budgets.map(|it| stack_pointer().saturating_sub(it));
    }

    /// How far specialised code may fill the heap before a collection.
    #[inline(always)]
    pub(super) fn allowed_heap(&self) -> usize {
        let allowance = probes::threshold(32 << 20, 1 << 10);
        let allowed = self.collect_at.saturating_add(allowance);
        allowed.min(self.memory_limit)
    }

    #[inline(always)]
    pub(super) fn set_heap_limit(&mut self) {
        self.native.heap_limit = self.heap.limit.min(self.allowed_heap());
    }

    /// The outcome of a built-in. If it has made a safe point due, the next poll bails.
    #[inline(always)]
    pub fn review<T>(&mut self, outcome: Result<T, Stop>) -> Guess<T> {
        self.take_stock();
        outcome.map_err(Miss::of)
    }

    #[inline(never)]
    fn take_stock(&mut self) {
        self.native.unreviewed -= 1;
        if self.native.unreviewed < 0
            || self.heap.top > self.native.heap_limit
            || self.interrupt.load(atomic::Ordering::Relaxed)
        {
            self.take_full_stock();
        }
    }

    #[inline(never)]
    fn take_full_stock(&mut self) {
        self.native.unreviewed = probes::threshold(CALLS_BETWEEN_REVIEWS as usize, 0) as isize;
        self.set_heap_limit();
        if self.heap.top > self.native.heap_limit
            || self.atoms.wants_collection()
            || self.is_over_limit()
            || self.is_wanted()
        {
            self.native.is_due = true;
            self.native.polls |= POLL_MASK;
        }
    }

    /// Counts some work, and bails if a safe point is due.
    #[inline(always)]
    pub fn poll(&mut self) -> Guess {
        self.native.polls += 1;
        if self.native.polls & POLL_MASK == 0 {
            std::hint::cold_path();
            self.native.is_due |= self.is_wanted();
            return bail_if(self.native.is_due);
        }
        Ok(())
    }

    #[inline(always)]
    fn due_if(&mut self, condition: bool) -> Guess {
        bail_if(condition).inspect_err(|_| self.native.is_due = true)
    }

    /// Checks the native stack before a recursive call.
    #[inline(always)]
    pub fn descend(&mut self, is_search: bool) -> Guess {
        self.due_if(stack_pointer() < self.native.stack_limits[usize::from(is_search)])
    }

    /// Between two rounds: bails for a collection, if the loop alone has made enough terms since
    /// the mark to pay for leaving.
    #[inline(always)]
    pub fn tidy_since(&mut self, start: Mark) -> Guess {
        if self.heap.top <= self.collect_at {
            return Ok(());
        }
        std::hint::cold_path();
        self.due_if(self.heap.top > start.heap + probes::threshold(1 << 19, 128))
    }

    /// Checks that one step's words fit on the heap.
    #[inline(always)]
    pub fn room(&self) -> Guess {
        bail_if(self.heap.top > self.native.heap_limit)
    }

    /// Checks that more than one step's words fit on the heap.
    #[inline(always)]
    pub fn room_for(&mut self, words: usize) -> Guess {
        bail_if(self.room().is_err() || !self.heap.try_reserve(words))
    }
}
