//! Copies of frames, of which a continuation can be put together again.

use std::mem::MaybeUninit;

use smallvec::SmallVec;

use super::area::WORD;
use super::frames::{COUNT_SHIFT, HEADER};
use super::{Barrier, Content, Continuation, Frame, Machine, Term};

/// A frame off the stack. It keeps no term alive.
pub struct FrameCopy {
    /// Tells it from the frames that were live with it.
    pub end: usize,
    continuation: &'static Continuation,
    /// The bits of its link that count its slots.
    count: u64,
    slots: SmallVec<[(Content, MaybeUninit<Term>); 4]>,
}

impl FrameCopy {
    /// Whether a success returns into it by this continuation.
    pub fn runs(&self, continuation: &'static Continuation) -> bool {
        std::ptr::eq(self.continuation, continuation)
    }

    /// What its slots held.
    pub fn contents(&self) -> impl Iterator<Item = Content> {
        self.slots.iter().map(|slot| slot.0)
    }
}

impl Machine {
    /// The frames that a choicepoint goes back to, or else those of the next success, newest
    /// first. Code must be at a jump.
    pub fn copy_frames(&self, from: Option<Barrier>) -> impl Iterator<Item = FrameCopy> {
        let live = |it: Barrier| {
            self.checked_barrier(it.term())
                .expect("no such choicepoint")
        };
        let first = from.map_or(self.current_frame(), |it| self.frame_at(live(it)));
        let frames = std::iter::successors(Some(first), |&frame| self.parent_frame(frame));
        frames.map_while(|frame @ Frame { end, continuation }| {
            // SAFETY: `contents` gives no more slots than the frame has.
            let word = |index: usize| unsafe { *self.frames.at(end - HEADER - (index + 1) * WORD) };
            let count = self.header(frame)?.link >> COUNT_SHIFT;
            let slots = self
                .contents(frame)
                .zip(0..)
                .map(|(content, index)| (content, word(index)));
            let slots: SmallVec<_> = slots.collect();
            let count = count.min(slots.len() as u64 + 1) << COUNT_SHIFT;
            Some(FrameCopy {
                end,
                continuation,
                count,
                slots,
            })
        })
    }

    /// Makes the next success return into a copy, with new terms and barriers for its old ones.
    pub fn push_copy(&mut self, copy: &FrameCopy, mut renew: impl FnMut(Content) -> Option<Term>) {
        self.reserve_frame(copy.slots.len());
        // SAFETY: there is room, and each slot that was set is set again.
        unsafe {
            self.allocate(copy.slots.len());
            *self.frames.at::<u64>(self.frame - WORD) |= copy.count;
            for (index, &(content, word)) in copy.slots.iter().enumerate() {
                let word = renew(content).map_or(word, MaybeUninit::new);
                *self.frames.at(self.frame - HEADER - (index + 1) * WORD) = word;
            }
        }
        self.continuation = copy.continuation;
    }
}
