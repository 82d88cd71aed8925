//! Looking at the stacks as a whole.

use super::area::{Area, WORD};
use super::{Atom, Barrier, Barriers, Continuation, Frame, Machine, Term};
use crate::headroom::bitmap::Offsets;

/// What a slot of a frame holds, as far as its continuation is concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A term that is still needed.
    Term(Term),
    /// A barrier that is still needed.
    Barrier(Barrier),
    /// Nothing of use, or a word that only the continuation's code can read.
    Other,
}

type Return<Slots> = (*const Continuation, &'static Barriers, Slots);

impl Machine {
    /// The bytes that frames and choicepoints take.
    pub fn stack_bytes(&self) -> usize {
        self.frames_top() + self.choice
    }

    /// The bytes that the trail takes.
    pub fn trail_bytes(&self) -> usize {
        self.heap.trail_top
    }

    /// The frames that the next success returns through, newest first. Code must be at a jump.
    pub fn frames(&self) -> impl Iterator<Item = impl Iterator<Item = Content>> {
        let older = |&frame: &Frame| self.parent_frame(frame);
        std::iter::successors(Some(self.current_frame()), older).map(|frame| self.contents(frame))
    }

    /// The same frames at any time: each one's continuation and barriers, and its slots if it is counted.
    pub fn returns(&self) -> impl Iterator<Item = Return<impl Fn(usize) -> Option<Term>>> {
        let frames = std::iter::successors(Some(self.current_frame()), |&it| self.parent_frame(it));
        // SAFETY: a counted frame has all its slots set.
        let slot = |it, at| (self.has_slot(it, at)).then(|| unsafe { self.slot_of(it, at) });
        let slots = move |it| move |at| slot(it, at);
        frames.map(move |it| (it.continuation as _, &it.continuation.barriers, slots(it)))
    }

    pub(super) fn contents(&self, frame: Frame) -> impl Iterator<Item = Content> {
        let Continuation {
            live,
            size,
            barriers,
            ..
        } = frame.continuation;
        self.check_size(frame);
        // SAFETY: the frame has as many slots as its continuation says, and those needed are set.
        let slot = move |index| unsafe { self.slot_of(frame, index) };
        let barriers = match barriers {
            Barriers::Asked(ask) if *size > 0 => ask(self, slot(0)),
            Barriers::Asked(_) => Vec::new(),
            Barriers::At(slots) | Barriers::Of(_, slots) => slots.to_vec(),
        };
        (0..*size).map(move |index| match live.get(index / 64) {
            _ if barriers.contains(&index) => Content::Barrier(Barrier::from_term(slot(index))),
            Some(bits) if bits >> (index % 64) & 1 == 1 => Content::Term(slot(index)),
            _ => Content::Other,
        })
    }

    /// Panics unless the newest frames' barriers are those of choicepoints.
    pub(crate) fn check_barriers(&self) {
        for content in self.frames().take(4).flatten() {
            if let Content::Barrier(barrier) = content {
                let found = self.choicepoints().take(64).find(|&it| it <= barrier);
                let is_true = found.is_none_or(|it| it == barrier);
                assert!(is_true, "a frame misdescribes itself");
            }
        }
    }

    /// Each frame that success or backtracking can still return to, at least once.
    fn reachable_frames(&self) -> impl Iterator<Item = Frame> {
        let saved = self.choicepoints().map(|barrier| self.frame_at(barrier));
        let (mut starts, mut walked, mut next) =
            (saved, Offsets::default(), Some(self.current_frame()));
        std::iter::from_fn(move || {
            let frame = next.or_else(|| starts.next())?;
            next = self
                .parent_frame(frame)
                .filter(|_| walked.insert(frame.end));
            Some(frame)
        })
    }

    /// The first slot of each reachable frame that safe code pushed, with its continuation.
    pub fn first_slots(&self) -> impl Iterator<Item = (*const Continuation, Term)> {
        let counted = self
            .reachable_frames()
            .filter(|&frame| self.has_slot(frame, 0));
        // SAFETY: a counted frame has all its slots set.
        counted.map(|frame| (frame.continuation as _, unsafe { self.slot_of(frame, 0) }))
    }

    /// Visits every word that could be an atom, for a machine whose terms cannot be traced now.
    pub fn visit_possible_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        let in_frames = self
            .reachable_frames()
            .flat_map(|frame| self.contents(frame));
        let in_frames = in_frames.filter_map(|it| match it {
            Content::Term(term) => Some(term),
            _ => None,
        });
        // SAFETY: every word below the tops of these two is set.
        let in_area = |area: &Area, top| unsafe {
            std::slice::from_raw_parts::<Term>(area.at(0), top / WORD)
        };
        let heap = self.heap.cells_at(0, self.heap.top / WORD);
        let words = [
            heap,
            in_area(&self.heap.trail, self.heap.trail_top),
            in_area(&self.choices, self.choice),
            &self.registers,
        ];
        let words = words.into_iter().flatten().copied().chain(in_frames);
        words.filter_map(Term::as_atom).for_each(&mut *visit);
        self.bags.visit_atoms(visit);
        self.services.visit_atoms(visit);
    }
}
