//! Running specialised code, and giving up on it.
//!
//! A specialised version is plain Rust on the native stack. It has no side effects and never
//! reaches a safe point. On anything that it was not made for (another mode or type, an error,
//! a full heap or stack, an interrupt) it bails out: the attempt is undone, and the general
//! version runs the whole call. The entry then backs off.

use std::sync::atomic;

use super::backoff::Backoff;
use crate::area::WORD;
use crate::{Machine, Mark, STEP_WORDS, Stop, Tag, Term, probes};

/// How far past the point of collection one attempt may fill the heap.
#[inline(always)]
fn heap_allowance() -> usize {
    probes::threshold(32 << 20, 1 << 10)
}

/// Why specialised code has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// The goal fails.
    Fail,
    /// Only the general version can tell.
    Bail,
}

/// The result of specialised code. From a search, `Ok` means that it is to stop.
pub type Guess<T = ()> = Result<T, Miss>;

/// The limits of the running attempt, and the record of each entry.
#[derive(Default)]
pub struct Speculation {
    heap_limit: usize,
    /// The lowest stack address that specialised code may reach.
    stack_limit: usize,
    /// Whether the last bail came from a full stack or heap, and so wasted much work.
    ran_out: bool,
    /// Set by an entry for the loop that it calls, which may then stop between two rounds.
    loop_may_pause: bool,
    /// Whether it has, with the arguments of its next round in the registers.
    loop_has_paused: bool,
    entries: Vec<Backoff>,
    is_closed: bool,
}

impl Speculation {
    pub fn new(entries: usize) -> Speculation {
        Speculation {
            entries: vec![Backoff::default(); entries],
            ..Speculation::default()
        }
    }

    pub fn close_entries(&mut self, is_closed: bool) {
        if std::mem::replace(&mut self.is_closed, is_closed) != is_closed {
            self.entries.fill(Backoff::new(is_closed));
        }
    }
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

#[inline(always)]
pub(super) fn bail_if(condition: bool) -> Guess {
    if condition {
        std::hint::cold_path();
        return Err(Miss::Bail);
    }
    Ok(())
}

impl Machine {
    /// Sets the stack budget from here.
    pub(crate) fn measure_stack(&mut self) {
        let budget = self.native_stack.min(self.memory_limit / 8);
        self.speculation.stack_limit = stack_pointer().saturating_sub(budget);
    }

    /// Runs specialised code, unless its entry is sitting out. After a bail, nothing has changed.
    #[inline(always)]
    pub unsafe fn attempt(
        &mut self,
        entry: usize,
        mut code: impl FnMut(&mut Machine) -> Guess,
    ) -> Guess {
        if !self.admits(entry) {
            return Err(Miss::Bail);
        }
        let (mark, bags) = (self.mark(), self.bags.depth());
        loop {
            self.set_heap_limit();
            let result = code(self);
            if result != Err(Miss::Bail) || self.speculation.loop_has_paused {
                if self.heap.top > self.collect_at {
                    self.request_safe_point();
                }
                return result;
            }
            if !self.undo_attempt(mark, bags) {
                self.penalise(entry);
                return result;
            }
        }
    }

    #[inline(always)]
    fn admits(&mut self, entry: usize) -> bool {
        probes::plan()
            .admits_all
            .unwrap_or_else(|| self.speculation.entries[entry].admits())
    }

    #[inline(always)]
    fn allowed_heap(&self) -> usize {
        self.collect_at
            .saturating_add(heap_allowance())
            .min(self.memory_limit)
    }

    #[inline(always)]
    pub(super) fn heap_limit(&self) -> usize {
        self.speculation.heap_limit
    }

    #[inline(always)]
    fn set_heap_limit(&mut self) {
        self.speculation.heap_limit = self.heap.limit.min(self.allowed_heap());
    }

    /// Undoes an attempt; true if it only lacked room that has now been made.
    #[cold]
    #[inline(never)]
    fn undo_attempt(&mut self, mark: Mark, bags: usize) -> bool {
        let limit = self.speculation.heap_limit;
        let was_full = self.heap.top + STEP_WORDS * WORD > limit;
        self.heap.undo(mark);
        self.bags.truncate(bags);
        let has_grown = was_full
            && limit < self.allowed_heap()
            && self.heap.grow_to((limit * 16).min(self.allowed_heap()));
        if has_grown {
            probes::count("heap grown for an attempt");
        }
        self.speculation.ran_out |= was_full && !has_grown;
        has_grown
    }

    #[cold]
    fn penalise(&mut self, entry: usize) {
        let ran_out = std::mem::take(&mut self.speculation.ran_out);
        // When an interrupt comes is a matter of time, and no fault of the entry.
        if !self.interrupt.load(atomic::Ordering::Relaxed) {
            self.speculation.entries[entry].penalise(ran_out);
        }
        // The cause may be an interrupt or a full heap, which the driver deals with.
        self.request_safe_point();
    }

    /// Tells the loop about to be called that nothing but its entry is waiting for it.
    #[inline(always)]
    pub unsafe fn let_loop_pause(&mut self) {
        self.speculation.loop_may_pause = true;
    }

    /// Whether this call of a loop is the one that may pause.
    #[inline(always)]
    pub unsafe fn claim_pause(&mut self) -> bool {
        std::mem::take(&mut self.speculation.loop_may_pause)
    }

    /// Whether the heap is due for collection.
    #[inline(always)]
    pub unsafe fn is_crowded(&self) -> bool {
        self.heap.top > self.collect_at && {
            std::hint::cold_path();
            true
        }
    }

    /// Stops a loop between two rounds, keeping its work, so that the collector can run.
    #[inline(always)]
    pub unsafe fn pause_loop(&mut self) -> Miss {
        self.speculation.loop_has_paused = true;
        Miss::Bail
    }

    /// Whether the attempt just made has paused, and not bailed.
    #[inline(always)]
    pub unsafe fn loop_has_paused(&mut self) -> bool {
        std::mem::take(&mut self.speculation.loop_has_paused)
    }

    /// Goes on from an attempt that did not bail.
    #[inline(always)]
    pub unsafe fn after_attempt(&mut self, result: Guess) -> crate::Exit {
        if result.is_ok() {
            self.proceed()
        } else {
            Err(Stop::Fail)
        }
    }

    /// Whether a term is an unbound variable that an output may be bound to at the end.
    #[inline(always)]
    pub unsafe fn is_output(&self, term: Term) -> bool {
        term.is_var() && !self.heap.is_attributed(term)
    }

    /// Whether code that binds as it goes must stay away, lest it miss a goal to wake.
    #[inline(always)]
    pub unsafe fn has_attributed(&self) -> bool {
        self.heap.has_attributed()
    }

    /// Gives an output its value.
    #[inline(always)]
    pub unsafe fn bind_output(&mut self, variable: Term, value: Term) -> Guess {
        let value = self.deref(value);
        if value.is_var() || self.heap.read(variable.untag(Tag::Ref)) != variable {
            return if self.heap.unify(variable, value) {
                Ok(())
            } else {
                Err(Miss::Fail)
            };
        }
        self.bind(variable, value);
        Ok(())
    }

    /// Checks for an interrupt.
    #[inline(always)]
    pub unsafe fn poll(&self) -> Guess {
        bail_if(self.interrupt.load(atomic::Ordering::Relaxed))
    }

    /// Checks the native stack, and for an interrupt, before a recursive call.
    #[inline(always)]
    pub unsafe fn descend(&mut self) -> Guess {
        if stack_pointer() < self.speculation.stack_limit {
            std::hint::cold_path();
            self.speculation.ran_out = true;
            return Err(Miss::Bail);
        }
        self.poll()
    }

    /// Checks that one step's words fit on the heap.
    #[inline(always)]
    pub fn room(&self) -> Guess {
        bail_if(self.heap.top > self.speculation.heap_limit)
    }

    /// Checks that more than one step's words fit on the heap.
    #[inline(always)]
    pub fn room_for(&mut self, words: usize) -> Guess {
        self.room()?;
        bail_if(!self.heap.try_reserve(words))
    }

    /// Closes the newest bag. Its list is live, so it does not count against the allowance.
    #[inline(never)]
    pub unsafe fn gathered(&mut self, tail: Term) -> Guess<Term> {
        let before = self.heap.top;
        let list = self.close_bag(tail).map_err(|_| Miss::Bail)?;
        let size = self.heap.top - before;
        if size > heap_allowance() / 8 {
            let wanted = (self.speculation.heap_limit + size).min(self.memory_limit);
            bail_if(!self.heap.grow_to(wanted))?;
            self.speculation.heap_limit = wanted;
        }
        self.room().map(|()| list)
    }
}
