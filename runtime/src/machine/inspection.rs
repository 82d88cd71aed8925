//! Frames and choicepoints whose size is known only at run time, and finding them again.

use rustc_hash::FxHashSet;

use super::area::WORD;
use super::choices::HEADER;
use super::{Barrier, Continuation, Frame, Machine, Mark, Retry, Term};

impl Machine {
    /// Like [`Machine::push_frame`], with each slot computed from its index.
    #[inline(always)]
    pub fn push_frame_with(
        &mut self,
        continuation: &'static Continuation,
        slots: usize,
        value: impl Fn(&Machine, usize) -> Term,
    ) {
        self.reserve_frame(slots);
        // SAFETY: room was just reserved.
        unsafe { self.allocate(slots) };
        for index in 0..slots {
            self.set_slot(index, value(self, index));
        }
        self.continuation = continuation;
    }

    /// Like [`Machine::push_choice_at`]; the registers follow `first`, up to the retry's arity.
    #[inline(always)]
    pub fn push_choice_with_registers<const N: usize>(
        &mut self,
        retry: &'static Retry,
        mark: Mark,
        first: [Term; N],
    ) {
        assert!(N <= retry.arity);
        self.reserve_choice(retry);
        // SAFETY: room was just reserved, and the arguments follow.
        unsafe { self.open_choice(retry, mark) };
        for (index, term) in first.into_iter().enumerate() {
            self.set_saved(index, term);
        }
        for index in N..retry.arity {
            self.set_saved(index, self.registers[index - N]);
        }
    }

    /// Whether the choicepoint that once ended at `barrier` may still be there, judging by a
    /// word that it saved. It is never wrong when it says no.
    #[inline]
    pub fn still_saves(&self, barrier: Barrier, index: usize, word: Term) -> bool {
        (HEADER + (index + 1) * WORD..=self.choice).contains(&barrier.0)
            && self.saved(barrier, index) == word
    }

    /// The frame that a live choicepoint goes back to.
    pub fn frame_at(&self, barrier: Barrier) -> Frame {
        let choice = self.choice_at(barrier);
        Frame {
            end: choice.frame,
            continuation: choice.continuation,
        }
    }

    /// The bytes that frames and choicepoints take.
    pub fn stack_bytes(&self) -> usize {
        self.frames_top() + self.choice
    }

    /// The bytes that the trail takes.
    pub fn trail_bytes(&self) -> usize {
        self.heap.trail_top
    }

    /// Visits, at least once, each frame that success or backtracking can still return to.
    pub fn visit_frames(&self, mut visit: impl FnMut(Frame)) {
        let saved = self
            .choicepoints()
            .map(|(barrier, _)| self.frame_at(barrier));
        let mut walked = FxHashSet::default();
        for start in saved.chain([self.current_frame()]) {
            let mut next = Some(start);
            while let Some(frame) = next {
                visit(frame);
                next = self
                    .parent_frame(frame)
                    .filter(|_| walked.insert(frame.end));
            }
        }
    }
}
