//! Choicepoints: what to try when a goal fails.
//!
//! A choicepoint is named by the offset of its end. Downwards from there it holds a header
//! and the saved arguments. Backtracking restores the header, pops the choicepoint and calls
//! its retry code with the arguments; code with more to try puts it back.

use std::alloc::{Layout, handle_alloc_error};

use super::area::WORD;
use super::{Code, Continuation, Exit, Frame, Machine, Mark, PARAMETERS, Stop, Term};

pub(super) const HEADER: usize = size_of::<Choice>();

/// The code that a choicepoint runs, and how many terms it saves for it.
pub struct Retry {
    /// Receives the saved terms as its arguments.
    pub code: Code,
    /// How many there are.
    pub arity: usize,
}

/// A height of the choicepoint stack, to cut back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Barrier(pub(super) usize);

impl Barrier {
    /// The barrier as an integer, to keep in a frame or a term.
    #[inline(always)]
    pub const fn term(self) -> Term {
        Term(self.0 as u64)
    }

    /// The inverse of [`Barrier::term`], for a word that no Prolog code could have chosen.
    /// [`Machine::checked_barrier`] takes any.
    #[inline(always)]
    pub const fn from_term(term: Term) -> Barrier {
        Barrier(term.0 as usize)
    }
}

#[repr(C)]
pub(super) struct Choice {
    pub retry: &'static Retry,
    pub mark: Mark,
    pub frame: usize,
    pub continuation: &'static Continuation,
    pub frames_top: usize,
}

/// The bottom choicepoint stays for ever. Its padding lets any retry read all its parameters.
static BOTTOM: Retry = Retry {
    code: |machine, _, _, _, _, _| {
        machine.keep_choice(&BOTTOM);
        Err(Stop::Leave)
    },
    arity: PARAMETERS,
};

impl Retry {
    #[inline(always)]
    pub(super) const fn bytes(&self) -> usize {
        HEADER + self.arity * WORD
    }
}

impl Machine {
    pub(super) fn push_bottom_choice(&mut self) {
        self.choice = BOTTOM.bytes();
        let (mark, continuation) = (self.heap.mark(), self.continuation);
        let choice = Choice {
            retry: &BOTTOM,
            mark,
            frame: 0,
            continuation,
            frames_top: 0,
        };
        // SAFETY: a new area has room for one choicepoint.
        unsafe { *self.choices.at(self.choice - HEADER) = choice };
        (0..PARAMETERS).for_each(|index| self.set_saved(index, Term::UNUSED));
    }

    #[inline(always)]
    pub(super) fn top_choice(&self) -> &Choice {
        self.choice_at(self.barrier())
    }

    #[inline(always)]
    pub(super) fn choice_at(&self, barrier: Barrier) -> &Choice {
        // SAFETY: a barrier is the end of a choicepoint.
        unsafe { &*self.choices.at(barrier.0 - HEADER) }
    }

    /// The present height: the newest choicepoint.
    #[inline(always)]
    pub fn barrier(&self) -> Barrier {
        Barrier(self.choice)
    }

    /// Whether a compound term was made after the newest choicepoint.
    pub fn is_newer_than_choice(&self, term: Term) -> bool {
        term.offset() >= self.top_choice().mark.heap
    }

    /// The choicepoints, newest first, each with its retry.
    pub fn choicepoints(&self) -> impl Iterator<Item = (Barrier, &'static Retry)> {
        let older =
            |&barrier: &Barrier| Some(self.barrier_below(barrier)).filter(|below| below.0 > 0);
        std::iter::successors(Some(self.barrier()), older)
            .map(|barrier| (barrier, self.choice_at(barrier).retry))
    }

    /// The height before a live choicepoint was pushed.
    #[inline]
    pub fn barrier_below(&self, barrier: Barrier) -> Barrier {
        Barrier(barrier.0 - self.choice_at(barrier).retry.bytes())
    }

    /// The retry of a live choicepoint.
    #[inline]
    pub fn retry_at(&self, barrier: Barrier) -> &'static Retry {
        self.choice_at(barrier).retry
    }

    /// The barrier that an untrusted term names, if a choicepoint ends there.
    pub fn checked_barrier(&self, term: Term) -> Option<Barrier> {
        let wanted = Barrier::from_term(self.heap.deref(term));
        let (found, _) = self
            .choicepoints()
            .find(|(barrier, _)| *barrier <= wanted)?;
        (found == wanted).then_some(found)
    }

    /// Pushes a choicepoint that restores the heap to `mark`; its arguments are still to be set.
    ///
    /// # Safety
    /// There is room for it, and all its arguments are set before the next jump.
    #[inline(always)]
    pub unsafe fn open_choice(&mut self, retry: &'static Retry, mark: Mark) {
        let (frame, continuation, frames_top) = (self.frame, self.continuation, self.frames_top());
        self.choice += retry.bytes();
        // SAFETY: by the caller's promise.
        unsafe {
            *self.choices.at(self.choice - HEADER) = Choice {
                retry,
                mark,
                frame,
                continuation,
                frames_top,
            }
        };
    }

    /// Makes room for a choicepoint beyond what fuel has paid for.
    #[inline]
    pub fn reserve_choice(&mut self, retry: &Retry) {
        if !self
            .choices
            .ensure(self.choice + retry.bytes() + self.paid_for())
        {
            handle_alloc_error(Layout::new::<Term>());
        }
    }

    /// Pushes a choicepoint for the present state.
    #[inline]
    pub fn push_choice(&mut self, retry: &'static Retry, arguments: &[Term]) {
        self.push_choice_at(retry, self.heap.mark(), arguments);
    }

    /// Pushes a choicepoint for the state at `mark`, taken in this step. No argument is newer.
    #[inline]
    pub fn push_choice_at(&mut self, retry: &'static Retry, mark: Mark, arguments: &[Term]) {
        assert!(arguments.len() == retry.arity);
        self.reserve_choice(retry);
        // SAFETY: room was just reserved, and the arguments follow.
        unsafe { self.open_choice(retry, mark) };
        for (index, &argument) in arguments.iter().enumerate() {
            self.set_saved(index, argument);
        }
    }

    /// Puts back, as it was, the choicepoint that is being retried. Nothing else may have been
    /// pushed or cut since.
    #[inline(always)]
    pub fn keep_choice(&mut self, retry: &'static Retry) {
        self.choice += retry.bytes();
        debug_assert!(self.top_choice().retry.arity == retry.arity);
    }

    /// Changes an argument of the newest choicepoint to a term that is older than it.
    #[inline(always)]
    pub fn set_saved(&mut self, index: usize, value: Term) {
        // SAFETY: code uses only the arguments that its retry declares.
        unsafe { *self.choices.at(self.choice - HEADER - (index + 1) * WORD) = value }
    }

    /// An argument of a live choicepoint.
    #[inline(always)]
    pub fn saved(&self, barrier: Barrier, index: usize) -> Term {
        // SAFETY: the bottom choicepoint's padding keeps every parameter within initialised words.
        unsafe { *self.choices.at(barrier.0 - HEADER - (index + 1) * WORD) }
    }

    /// Removes the choicepoints above a barrier.
    #[inline(always)]
    pub fn cut(&mut self, barrier: Barrier) {
        debug_assert!(barrier.0 <= self.choice);
        self.choice = barrier.0;
        if barrier.0 < self.watched {
            std::hint::cold_path();
            self.request_safe_point();
        }
    }

    /// Disarms a live choicepoint and keeps those above it, as a soft cut does.
    pub fn disarm(&mut self, barrier: Barrier) {
        static DISARMED: [Retry; super::MAX_PREDICATE_ARITY + 2] = {
            let mut retries = [const {
                Retry {
                    code: super::driver::fail,
                    arity: 0,
                }
            }; _];
            let mut arity = 0;
            while arity < retries.len() {
                retries[arity].arity = arity;
                arity += 1;
            }
            retries
        };
        if barrier == self.barrier() {
            return self.cut(self.barrier_below(barrier));
        }
        let retry = &DISARMED[self.retry_at(barrier).arity];
        // SAFETY: a barrier is the end of a choicepoint.
        unsafe { (*self.choices.at::<Choice>(barrier.0 - HEADER)).retry = retry }
    }

    /// Asks for [`super::Event::Cut`] at the first jump after this choicepoint is cut.
    /// Its own retry must move the watch.
    pub fn watch(&mut self, barrier: Option<Barrier>) {
        self.watched = barrier.map_or(0, |barrier| barrier.0);
    }

    /// Whether the watched choicepoint has been cut. If so, code must jump before it goes on.
    #[inline(always)]
    pub fn watched_was_cut(&self) -> bool {
        self.choice < self.watched
    }

    /// Goes back to the state that a live choicepoint saved, and leaves it the newest.
    pub fn restore(&mut self, barrier: Barrier) {
        self.cut(barrier);
        self.restore_top();
        if self.heap.has_attributed() {
            self.heap.wake_mark = self.heap.trail_top;
        }
    }

    #[inline(always)]
    fn restore_top(&mut self) -> &'static Retry {
        let &Choice {
            retry,
            mark,
            frame,
            continuation,
            ..
        } = self.top_choice();
        self.heap.undo(mark);
        self.return_to(Frame {
            end: frame,
            continuation,
        });
        retry
    }

    /// Pops the newest choicepoint and runs it.
    #[inline(always)]
    pub(super) fn backtrack(&mut self) -> Exit {
        let retry = self.restore_top();
        let barrier = self.barrier();
        for index in PARAMETERS..retry.arity {
            self.registers[index] = self.saved(barrier, index);
        }
        let [a, b, c, d, e] = std::array::from_fn(|index| self.saved(barrier, index));
        self.choice -= retry.bytes();
        // SAFETY: these are the arguments that were saved for this code.
        unsafe { (retry.code)(self, a, b, c, d, e) }
    }
}
