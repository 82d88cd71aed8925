//! Frames and choicepoints whose size is known only at run time, and finding them again.

use rustc_hash::FxHashSet;

use super::area::WORD;
use super::choices::HEADER;
use super::{Barrier, Continuation, Frame, Machine, Mark, Retry, Term, frames};
use crate::services::Services;

impl Machine {
    /// Like [`Machine::push_frame`]: slot 0 is `first`, and the next `count` are the registers
    /// on a list that the services hold.
    #[inline(always)]
    pub(crate) fn push_gathered_frame(
        &mut self,
        continuation: &'static Continuation,
        first: Term,
        count: usize,
        list: impl FnOnce(&Services) -> &[u8],
    ) {
        self.reserve_frame(count + 1);
        // SAFETY: room was just reserved.
        unsafe { self.allocate(count + 1) };
        self.set_slot(0, first);
        self.continuation = continuation;
        let mut offset = self.frame - frames::HEADER - WORD;
        for &register in &list(&self.services)[..count] {
            offset -= WORD;
            // SAFETY: one of the slots just allocated.
            unsafe { *self.frames.at(offset) = self.registers[usize::from(register)] };
        }
    }

    /// Pops a frame that [`Machine::push_gathered_frame`] made from the same list, and puts its
    /// slots back in their registers.
    #[inline(always)]
    pub(crate) fn pop_scattered_frame(&mut self, list: impl FnOnce(&Services) -> &[u8]) {
        let mut offset = self.frame - frames::HEADER - WORD;
        for &register in list(&self.services) {
            offset -= WORD;
            // SAFETY: code uses only the slots that its frame was made with.
            self.registers[usize::from(register)] = unsafe { *self.frames.at(offset) };
        }
        self.pop_frame();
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
