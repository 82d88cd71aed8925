//! Choicepoints: what to try when a goal fails.
//!
//! A choicepoint is named by the offset of its end. Downwards from there it holds a header
//! and the saved arguments. Backtracking restores the header, pops the choicepoint and calls
//! its retry code with the arguments; code with more to try puts it back.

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

/// By arity, the retries that only fail.
pub static DISARMED: [Retry; super::MAX_PREDICATE_ARITY + 2] = {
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

impl Barrier {
    /// The barrier as an integer, to keep in a frame or a term.
    #[inline(always)]
    pub const fn term(self) -> Term {
        Term(self.0 as u64)
    }

    /// The inverse of [`Barrier::term`]. Using a barrier that is not live panics, so a word that
    /// Prolog code could have chosen goes through [`Machine::checked_barrier`].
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
        // SAFETY: this is its retry.
        unsafe { machine.keep_choice(&BOTTOM) };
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
        unsafe {
            *self.choices.at(self.choice - HEADER) = choice;
            (0..PARAMETERS).for_each(|index| self.set_saved(index, Term::UNUSED));
        }
    }

    #[inline(always)]
    pub(super) fn top_choice(&self) -> &Choice {
        self.choice_at(self.barrier())
    }

    /// The barrier must come from the stack itself, never from outside the machine.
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

    /// The choicepoints, newest first.
    pub(super) fn choicepoints(&self) -> impl Iterator<Item = Barrier> {
        let older =
            |&barrier: &Barrier| Some(self.barrier_below(barrier)).filter(|below| below.0 > 0);
        std::iter::successors(Some(self.barrier()), older)
    }

    /// The height before a live choicepoint was pushed.
    #[inline]
    pub(super) fn barrier_below(&self, barrier: Barrier) -> Barrier {
        Barrier(barrier.0 - self.choice_at(barrier).retry.bytes())
    }

    /// The frame that a live choicepoint goes back to.
    #[inline(always)]
    pub(super) fn frame_at(&self, barrier: Barrier) -> Frame {
        let choice = self.choice_at(barrier);
        Frame {
            end: choice.frame,
            continuation: choice.continuation,
        }
    }

    /// Whether the newest choicepoint has this retry.
    pub fn will_retry(&self, retry: &'static Retry) -> bool {
        std::ptr::eq(self.top_choice().retry, retry)
    }

    /// The retry of a choicepoint, if it is live.
    pub fn retry_at(&self, barrier: Barrier) -> Option<&'static Retry> {
        Some(self.choice_at(self.checked_barrier(barrier.term())?).retry)
    }

    /// The barrier that an untrusted term names, if a choicepoint ends there.
    pub fn checked_barrier(&self, term: Term) -> Option<Barrier> {
        let wanted = Barrier::from_term(self.heap.deref(term));
        let found = self.choicepoints().find(|&barrier| barrier <= wanted)?;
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
        self.choices
            .insist(self.choice + retry.bytes() + self.paid_for());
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
        self.heap.check_mark(mark);
        self.reserve_choice(retry);
        // SAFETY: room was just reserved, and all the arguments follow.
        unsafe {
            self.open_choice(retry, mark);
            for (index, &argument) in arguments.iter().enumerate() {
                self.set_saved(index, argument);
            }
        }
    }

    /// Like [`Machine::push_choice_at`]; the registers follow `first`, up to the retry's arity.
    #[inline(always)]
    pub fn push_choice_with_registers<const N: usize>(
        &mut self,
        retry: &'static Retry,
        mark: Mark,
        first: [Term; N],
    ) {
        assert!((N..=N + self.registers.len()).contains(&retry.arity));
        self.heap.check_mark(mark);
        self.reserve_choice(retry);
        // SAFETY: room was just reserved, and all the arguments follow.
        unsafe {
            self.open_choice(retry, mark);
            for (index, term) in first.into_iter().enumerate() {
                self.set_saved(index, term);
            }
            for index in N..retry.arity {
                self.set_saved(index, self.registers[index - N]);
            }
        }
    }

    /// Puts back, as it was, the choicepoint that is being retried.
    ///
    /// # Safety
    /// This is its retry, and nothing has been pushed or cut since it began.
    #[inline(always)]
    pub(super) unsafe fn keep_choice(&mut self, retry: &'static Retry) {
        self.choice += retry.bytes();
        debug_assert!(self.top_choice().retry.arity == retry.arity);
    }

    /// Changes an argument of the newest choicepoint to a term that is older than it.
    ///
    /// # Safety
    /// Its retry declares this argument.
    #[inline(always)]
    pub(super) unsafe fn set_saved(&mut self, index: usize, value: Term) {
        // SAFETY: by the caller's promise.
        unsafe { *self.choices.at(self.choice - HEADER - (index + 1) * WORD) = value }
    }

    /// Takes an argument out of the newest choicepoint, which then no longer keeps it alive.
    pub fn take_saved(&mut self, index: usize) -> Term {
        assert!(index < self.top_choice().retry.arity, "no such argument");
        let saved = self.saved(self.barrier(), index);
        // SAFETY: just checked.
        unsafe { self.set_saved(index, Term::UNUSED) };
        saved
    }

    /// The word so far below where a choicepoint ended, if the stack reaches that far. Every word of
    /// the stack is initialised.
    #[inline(always)]
    fn word_below(&self, barrier: Barrier, bytes: usize) -> Option<Term> {
        let offset = barrier.0.checked_sub(bytes)? / WORD * WORD;
        // SAFETY: the word is within the stack.
        (barrier.0 <= self.choice).then(|| unsafe { *self.choices.at(offset) })
    }

    /// An argument of a live choicepoint.
    #[inline(always)]
    pub fn saved(&self, barrier: Barrier, index: usize) -> Term {
        let bytes = index.saturating_mul(WORD).saturating_add(HEADER + WORD);
        self.word_below(barrier, bytes).expect("no such argument")
    }

    /// Whether a choicepoint with this retry and this first argument still ends at `barrier`.
    #[inline]
    pub fn still_has(&self, barrier: Barrier, retry: &'static Retry, first: Term) -> bool {
        self.word_below(barrier, HEADER) == Some(Term(std::ptr::from_ref(retry).addr() as u64))
            && self.word_below(barrier, HEADER + WORD) == Some(first)
    }

    /// Removes the choicepoints above a barrier. Passing over each is what shows it to be one.
    #[inline(always)]
    pub fn cut(&mut self, barrier: Barrier) {
        let mut reached = self.barrier();
        while reached != barrier {
            reached = self.barrier_below(reached);
            assert!(reached.0 > 0, "no such choicepoint");
        }
        // SAFETY: just checked.
        unsafe { self.cut_unchecked(barrier) }
    }

    /// # Safety
    /// A live choicepoint ends at the barrier.
    #[inline(always)]
    pub(super) unsafe fn cut_unchecked(&mut self, barrier: Barrier) {
        debug_assert!(barrier.0 <= self.choice);
        self.choice = barrier.0;
        if barrier.0 < self.watched {
            std::hint::cold_path();
            self.request_safe_point();
        }
    }

    /// Removes the newest choicepoint.
    #[inline]
    pub fn pop_choice(&mut self) {
        let below = self.barrier_below(self.barrier());
        assert!(below.0 > 0, "no such choicepoint");
        // SAFETY: only the bottom choicepoint has none below it.
        unsafe { self.cut_unchecked(below) }
    }

    /// Disarms a live choicepoint that was pushed with this retry, and keeps those above it, as a
    /// soft cut does.
    pub fn disarm(&mut self, barrier: Barrier, retry: &'static Retry) {
        if barrier == self.barrier() {
            return self.pop_choice();
        }
        let is_inside =
            (HEADER..self.choice).contains(&barrier.0) && barrier.0.is_multiple_of(WORD);
        assert!(is_inside, "no such choicepoint");
        let disarmed = &DISARMED[retry.arity];
        // Walking down to it would make nested soft cuts quadratic, so its retry vouches for it.
        // SAFETY: the word is within the stack, and a header starts with its retry.
        unsafe {
            let found = self.choices.at::<*const Retry>(barrier.0 - HEADER);
            let is_its_own = std::ptr::eq(*found, retry) || std::ptr::eq(*found, disarmed);
            assert!(is_its_own, "no such choicepoint");
            *found = disarmed;
        }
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

    /// Makes the next success return to the frame that the newest choicepoint goes back to.
    pub fn return_to_choice(&mut self) {
        self.return_to(self.frame_at(self.barrier()));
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
        // SAFETY: the mark was within the heap when it was saved, and the collector moves it.
        unsafe { self.heap.undo_unchecked(mark) };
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
        let end = self.choice - HEADER;
        // SAFETY: the bottom choicepoint's padding keeps every parameter within initialised words.
        let saved = |index: usize| unsafe { *self.choices.at::<Term>(end - (index + 1) * WORD) };
        for index in PARAMETERS..retry.arity {
            self.registers[index] = saved(index);
        }
        let [a, b, c, d, e] = std::array::from_fn(saved);
        self.choice -= retry.bytes();
        // SAFETY: these are the arguments that were saved for this code.
        unsafe { (retry.code)(self, a, b, c, d, e) }
    }
}
