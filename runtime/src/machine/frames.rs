//! Frames and continuations: what is left to do when a call succeeds.
//!
//! A frame is named by the offset of its end. Downwards from there it holds its parent,
//! the continuation into that parent, and its slots. Frames stay while a choicepoint made
//! after them does. A slot is not trailed, and holds a term only while the continuation
//! into its frame lists it as live.

use std::alloc::{Layout, handle_alloc_error};

use super::area::WORD;
use super::{Exit, Machine, Resume, Stop, Term};

pub(super) const HEADER: usize = 2 * WORD;

/// A point at which a clause goes on, with its frame current.
pub struct Continuation {
    /// What runs.
    pub code: Resume,
    /// A bit for each slot that holds a term still needed, slot 0 lowest.
    pub live: &'static [u64],
}

/// The continuation of an empty machine.
pub(super) static LEAVE: Continuation = Continuation {
    code: |_| Err(Stop::Leave),
    live: &[],
};

/// A frame, with the continuation that will return into it.
#[derive(Clone, Copy)]
pub struct Frame {
    pub(super) end: usize,
    /// Runs when the call made from this frame succeeds.
    pub continuation: &'static Continuation,
}

#[repr(C)]
struct Header {
    continuation: &'static Continuation,
    parent: usize,
}

impl Machine {
    /// Where the next frame may start.
    #[inline(always)]
    pub(super) fn frames_top(&self) -> usize {
        self.frame.max(self.top_choice().frames_top)
    }

    /// Makes a frame with uninitialised slots current.
    ///
    /// # Safety
    /// There is room for it: it is within one step's words, or has been reserved.
    #[inline(always)]
    pub unsafe fn allocate(&mut self, slots: usize) {
        let end = self.frames_top() + slots * WORD + HEADER;
        let header = Header {
            continuation: self.continuation,
            parent: self.frame,
        };
        // SAFETY: by the caller's promise.
        unsafe { *self.frames.at(end - HEADER) = header };
        self.frame = end;
    }

    /// Makes room for a frame beyond what fuel has paid for.
    #[inline]
    pub fn reserve_frame(&mut self, slots: usize) {
        if !self
            .frames
            .ensure(self.frames_top() + slots * WORD + HEADER + self.paid_for())
        {
            handle_alloc_error(Layout::new::<Term>());
        }
    }

    /// Makes the next success return to `continuation`, in a new frame that holds `slots`.
    #[inline]
    pub fn push_frame(&mut self, continuation: &'static Continuation, slots: &[Term]) {
        self.reserve_frame(slots.len());
        // SAFETY: room was just reserved.
        unsafe { self.allocate(slots.len()) };
        for (index, &value) in slots.iter().enumerate() {
            self.set_slot(index, value);
        }
        self.continuation = continuation;
    }

    /// Leaves the current frame: the next success returns to whoever called its clause.
    #[inline(always)]
    pub fn pop_frame(&mut self) {
        debug_assert!(self.frame >= HEADER);
        // SAFETY: code pops only the frame that it pushed.
        let header: Header = unsafe { self.frames.at::<Header>(self.frame - HEADER).read() };
        self.continuation = header.continuation;
        self.frame = header.parent;
    }

    /// Makes the next success return to `continuation`, in the current frame.
    #[inline(always)]
    pub fn continue_with(&mut self, continuation: &'static Continuation) {
        self.continuation = continuation;
    }

    /// A slot of the current frame.
    #[inline(always)]
    pub fn slot(&self, index: usize) -> Term {
        self.slot_of(self.current_frame(), index)
    }

    /// Sets a slot of the current frame. Backtracking does not undo it.
    #[inline(always)]
    pub fn set_slot(&mut self, index: usize, value: Term) {
        // SAFETY: code uses only the slots that its frame was made with.
        unsafe { *self.frames.at(self.frame - HEADER - (index + 1) * WORD) = value }
    }

    /// A slot of any live frame.
    #[inline(always)]
    pub fn slot_of(&self, frame: Frame, index: usize) -> Term {
        // SAFETY: code uses only the slots that its frame was made with.
        unsafe { *self.frames.at(frame.end - HEADER - (index + 1) * WORD) }
    }

    /// The frame and continuation that the next success returns to.
    #[inline(always)]
    pub fn current_frame(&self) -> Frame {
        Frame {
            end: self.frame,
            continuation: self.continuation,
        }
    }

    /// The frame that a live frame returns to.
    #[inline]
    pub fn parent_frame(&self, frame: Frame) -> Option<Frame> {
        let start = frame.end.checked_sub(HEADER)?;
        // SAFETY: a live frame's header is initialised.
        let header: Header = unsafe { self.frames.at::<Header>(start).read() };
        Some(Frame {
            end: header.parent,
            continuation: header.continuation,
        })
    }

    /// Makes the next success return to a live frame.
    #[inline]
    pub fn return_to(&mut self, frame: Frame) {
        self.frame = frame.end;
        self.continuation = frame.continuation;
    }

    /// Succeeds: runs the continuation.
    #[inline(always)]
    pub fn proceed(&mut self) -> Exit {
        self.fuel -= 1;
        if self.fuel < 0 {
            return self.pause_before_proceeding();
        }
        // SAFETY: a continuation is set only along with the frame that it was made for.
        unsafe { (self.continuation.code)(self) }
    }

    #[cold]
    #[inline(never)]
    fn pause_before_proceeding(&mut self) -> Exit {
        // SAFETY: as in `proceed`.
        Err(self.pause(
            |machine, _, _, _, _, _| unsafe { (machine.continuation.code)(machine) },
            0,
        ))
    }
}
