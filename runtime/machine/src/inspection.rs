//! Looking at the stacks as a whole.

use super::walk::Offsets;
use super::{Continuation, Machine, Term};

impl Machine {
    /// The bytes that frames and choicepoints take.
    pub fn stack_bytes(&self) -> usize {
        self.frames_top() + self.choice
    }

    /// The bytes that the trail takes.
    pub fn trail_bytes(&self) -> usize {
        self.heap.trail_top
    }

    /// Visits, at least once, each counted frame with slots that success or backtracking can still
    /// return to: the continuation into it, and its first slot.
    pub fn visit_frames(&self, mut visit: impl FnMut(*const Continuation, Term)) {
        let saved = self.choicepoints().map(|barrier| self.frame_at(barrier));
        let mut walked = Offsets::default();
        for start in saved.chain([self.current_frame()]) {
            let mut next = Some(start);
            while let Some(frame) = next {
                if let Some(first) = self.counted_slot(frame, 0) {
                    visit(frame.continuation, first);
                }
                next = self
                    .parent_frame(frame)
                    .filter(|_| walked.insert(frame.end));
            }
        }
    }
}
