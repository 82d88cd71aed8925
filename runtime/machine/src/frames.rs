//! Frames and continuations: what is left to do when a call succeeds.
//!
//! A frame is named by the offset of its end. Downwards from there it holds its parent,
//! the continuation into that parent, and its slots. Frames stay while a choicepoint made
//! after them does. A slot is not trailed, and holds a term only while the continuation
//! into its frame lists it as live.
//!
//! A frame that safe code pushes is *counted*: its header says how many slots it has, all set, so
//! that reading one can be checked. Compiled code knows its own frames, and pays for no count.

use super::area::WORD;
use super::{Exit, Machine, Resume, Stop, Term};
use crate::services::Services;

pub(super) const HEADER: usize = 2 * WORD;

/// A point at which a clause goes on, with its frame current.
pub struct Continuation {
    /// What runs.
    pub code: Resume,
    /// A bit for each slot that holds a term still needed, slot 0 lowest.
    pub live: &'static [u64],
    /// How many slots the frame has.
    pub size: usize,
    /// The slots that hold a [`super::Barrier`] still needed.
    pub barriers: Barriers,
}

/// The slots of a frame that hold barriers.
pub enum Barriers {
    /// Always the same.
    At(&'static [usize]),
    /// The same, in a frame of this compiled predicate.
    Of(&'static crate::Compiled, &'static [usize]),
    /// They follow from the first slot.
    Asked(fn(&Machine, Term) -> Vec<usize>),
}

/// The continuation of an empty machine.
pub(super) static LEAVE: Continuation = Continuation {
    code: |_| Err(Stop::Leave),
    live: &[],
    size: 0,
    barriers: Barriers::At(&[]),
};

/// A frame, with the continuation that will return into it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub end: usize,
    /// Runs when the call made from this frame succeeds.
    pub continuation: &'static Continuation,
}

#[repr(C)]
pub(super) struct Header {
    continuation: &'static Continuation,
    /// The parent's offset; above it, in a counted frame, one more than the number of slots.
    pub link: u64,
}

pub(super) const COUNT_SHIFT: u32 = 48;

impl Header {
    #[inline(always)]
    fn parent(&self) -> Frame {
        Frame {
            end: (self.link & ((1 << COUNT_SHIFT) - 1)) as usize,
            continuation: self.continuation,
        }
    }

    #[inline(always)]
    fn is_counted(&self) -> bool {
        self.link >> COUNT_SHIFT != 0
    }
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
    /// There is room for it: it is within one step's words, or has been reserved. Its
    /// continuation is set before the next jump.
    #[inline(always)]
    pub unsafe fn allocate(&mut self, slots: usize) {
        let end = self.frames_top() + slots * WORD + HEADER;
        let header = Header {
            continuation: self.continuation,
            link: self.frame as u64,
        };
        // SAFETY: by the caller's promise.
        unsafe { *self.frames.at(end - HEADER) = header };
        self.frame = end;
    }

    /// Makes room for a frame beyond what fuel has paid for.
    #[inline]
    pub fn reserve_frame(&mut self, slots: usize) {
        self.frames
            .insist(self.frames_top() + slots * WORD + HEADER + self.paid_for());
    }

    /// Makes the next success return to `continuation`, in a new frame that holds `slots`.
    #[inline]
    pub fn push_frame(&mut self, continuation: &'static Continuation, slots: &[Term]) {
        debug_assert_eq!(slots.len(), continuation.size);
        self.reserve_frame(slots.len());
        // SAFETY: room was just reserved.
        self.frame = unsafe { self.write_frame(slots.len(), slots.iter().copied()) };
        self.continuation = continuation;
    }

    /// Like [`Machine::push_frame`]: slot 0 is `first`, and the next `count` are the registers
    /// on a list that the services hold.
    #[inline(always)]
    pub fn push_gathered_frame(
        &mut self,
        continuation: &'static Continuation,
        first: Term,
        count: usize,
        list: impl FnOnce(&Services) -> &[u8],
    ) {
        self.reserve_frame(count + 1);
        let registers = list(&self.services)[..count].iter();
        let values = registers.map(|&register| self.registers[usize::from(register)]);
        // SAFETY: room was just reserved.
        self.frame = unsafe { self.write_frame(count + 1, std::iter::once(first).chain(values)) };
        self.continuation = continuation;
    }

    /// Writes a counted frame above the others, and returns its end.
    ///
    /// # Safety
    /// There is room for it, and there are exactly `count` slots.
    #[inline(always)]
    unsafe fn write_frame(&self, count: usize, slots: impl Iterator<Item = Term>) -> usize {
        assert!(count < usize::from(u16::MAX), "too many slots");
        let start = self.frames_top() + count * WORD;
        let header = Header {
            continuation: self.continuation,
            link: self.frame as u64 | (count as u64 + 1) << COUNT_SHIFT,
        };
        // SAFETY: by the caller's promise; nothing refers to the words above the top.
        unsafe {
            *self.frames.at(start) = header;
            for (index, value) in slots.enumerate() {
                *self.frames.at(start - (index + 1) * WORD) = value;
            }
        }
        start + HEADER
    }

    #[inline(always)]
    pub(super) fn header(&self, frame: Frame) -> Option<&Header> {
        let start = frame.end.checked_sub(HEADER)?;
        // SAFETY: only live frames are named, and their headers are initialised.
        Some(unsafe { &*self.frames.at(start) })
    }

    /// Whether a live frame is counted, and has this slot.
    #[inline(always)]
    pub(super) fn has_slot(&self, frame: Frame, index: usize) -> bool {
        self.header(frame)
            .is_some_and(|header| index.saturating_add(1) < (header.link >> COUNT_SHIFT) as usize)
    }

    /// Panics if the continuation into a counted frame speaks of a slot that it lacks.
    #[inline]
    pub(super) fn check_size(&self, frame: Frame) {
        let Continuation { live, size, .. } = frame.continuation;
        if self.header(frame).is_some_and(Header::is_counted) {
            let group = live.iter().rposition(|&bits| bits != 0);
            let last_live = group.map(|it| it * u64::BITS as usize + live[it].ilog2() as usize);
            let last = last_live.max(size.checked_sub(1));
            assert!(
                last.is_none_or(|last| self.has_slot(frame, last)),
                "no such slot"
            );
        }
    }

    /// A slot of the current frame, which is counted.
    #[inline(always)]
    pub fn frame_slot(&self, index: usize) -> Term {
        assert!(self.has_slot(self.current_frame(), index), "no such slot");
        // SAFETY: `write_frame` set as many as it counted.
        unsafe { self.slot(index) }
    }

    /// Leaves the current frame: the next success returns to whoever called its clause.
    #[inline(always)]
    pub fn leave_frame(&mut self) {
        let parent = self.parent_frame(self.current_frame());
        self.return_to(parent.expect("no frame to leave"));
    }

    /// Leaves a frame that [`Machine::push_gathered_frame`] made from the same list, and puts its
    /// slots back in their registers.
    #[inline(always)]
    pub fn pop_scattered_frame(&mut self, list: impl FnOnce(&Services) -> &[u8]) {
        let registers = list(&self.services);
        let frame = self.current_frame();
        let parent = self
            .parent_frame(frame)
            .filter(|_| self.has_slot(frame, registers.len()));
        let parent = parent.expect("no such slot");
        let mut offset = frame.end - HEADER - WORD;
        for &register in registers {
            offset -= WORD;
            // SAFETY: the frame has the last of these slots.
            self.registers[usize::from(register)] = unsafe { *self.frames.at(offset) };
        }
        self.return_to(parent);
    }

    /// [`Machine::leave_frame`] without checks.
    ///
    /// # Safety
    /// The current frame is one that [`Machine::allocate`] made.
    #[inline(always)]
    pub unsafe fn pop_frame(&mut self) {
        debug_assert!(self.frame >= HEADER);
        // SAFETY: by the caller's promise.
        let header: Header = unsafe { self.frames.at::<Header>(self.frame - HEADER).read() };
        debug_assert!(!header.is_counted());
        self.continuation = header.continuation;
        self.frame = header.link as usize;
    }

    /// Makes the next success return to `continuation`, in the current frame.
    ///
    /// # Safety
    /// The frame has the slots that the continuation uses, and they are set.
    #[inline(always)]
    pub unsafe fn continue_with(&mut self, continuation: &'static Continuation) {
        self.continuation = continuation;
    }

    /// [`Machine::frame_slot`] without checks, for any frame.
    ///
    /// # Safety
    /// The current frame has this slot, and it is set.
    #[inline(always)]
    pub unsafe fn slot(&self, index: usize) -> Term {
        // SAFETY: by the caller's promise.
        unsafe { self.slot_of(self.current_frame(), index) }
    }

    /// # Safety
    /// The frame is live and has this slot, which is set.
    #[inline(always)]
    pub(super) unsafe fn slot_of(&self, frame: Frame, index: usize) -> Term {
        // SAFETY: by the caller's promise.
        unsafe { *self.frames.at(frame.end - HEADER - (index + 1) * WORD) }
    }

    /// Sets a slot of the current frame. Backtracking does not undo it.
    ///
    /// # Safety
    /// The current frame has this slot.
    #[inline(always)]
    pub unsafe fn set_slot(&mut self, index: usize, value: Term) {
        // SAFETY: by the caller's promise.
        unsafe { *self.frames.at(self.frame - HEADER - (index + 1) * WORD) = value }
    }

    /// What the next success runs. It is only for comparing: its code suits no other frame.
    #[inline(always)]
    pub fn continuation(&self) -> *const Continuation {
        self.continuation
    }

    /// The frame and continuation that the next success returns to.
    #[inline(always)]
    pub(super) fn current_frame(&self) -> Frame {
        Frame {
            end: self.frame,
            continuation: self.continuation,
        }
    }

    /// The frame that a live frame returns to.
    #[inline(always)]
    pub(super) fn parent_frame(&self, frame: Frame) -> Option<Frame> {
        self.header(frame).map(Header::parent)
    }

    /// Makes the next success return to a live frame.
    #[inline(always)]
    pub(super) fn return_to(&mut self, frame: Frame) {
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
