//! Attributed variables.
//!
//! One is three cells: a marker, an ordinary unbound variable, and its attributes. Code
//! binds it like any other variable, so programs without any pay nothing. While one exists
//! the driver holds the fuel back, so that every jump first looks through the new
//! trail entries for goals to wake. Under the occurs check, every binding to a compound term wakes.

use super::area::WORD;
use super::{Heap, Machine, RootCell, Tag, Term};

pub(super) const MARKER: Term = Term(u64::MAX);

/// An attributed variable that has been bound.
#[derive(Clone, Copy, Debug)]
pub struct Wakeup {
    /// The attributes that it had; or else the variable, unbound again since it occurs in the value.
    pub attributes: Term,
    /// What it was bound to: a value, or another attributed variable.
    pub value: Term,
}

impl Heap {
    /// Whether any attributed variable may exist.
    #[inline(always)]
    pub fn has_attributed(&self) -> bool {
        self.wake_mark != usize::MAX
    }

    /// Whether the cell that a `Ref` word points at belongs to an attributed variable.
    #[inline(always)]
    pub fn is_attributed(&self, variable: Term) -> bool {
        variable.offset() >= self.oldest_attributed && self.cell(variable.offset() - WORD) == MARKER
    }

    /// The dereferenced attributes of a term, if it is an attributed variable.
    #[inline]
    pub fn attributes(&self, term: Term) -> Option<Term> {
        let term = self.deref(term);
        (term.is_var() && self.is_attributed(term))
            .then(|| self.deref(self.cell(term.offset() + WORD)))
    }

    /// The bindings that unifying two terms would make, in order; makes none.
    pub fn unifier(&mut self, left: Term, right: Term) -> Option<Vec<(Term, Term)>> {
        let mark = self.mark();
        let bindings = self.unify(left, right).then(|| {
            let places = (mark.trail..self.trail_top).step_by(WORD);
            let variables = places.map(|place| self.trail_entry(place));
            variables.map(|it| (it, self.cell(it.offset()))).collect()
        });
        self.undo_bindings(mark);
        bindings
    }

    /// Binds a dereferenced attributed variable whose attributes have nothing left to do.
    /// They wake all the same if older trail entries have yet to be searched.
    #[inline]
    pub fn bind_quietly(&mut self, variable: Term, value: Term) {
        let is_searched = !self.find_wakeup();
        self.bind(variable, value);
        if is_searched && self.has_attributed() {
            self.wake_mark = self.trail_top;
        }
    }

    /// Notes that attributed variables may lie at or above an offset.
    pub(super) fn note_attributed(&mut self, offset: usize) {
        self.oldest_attributed = self.oldest_attributed.min(offset);
        self.wake_mark = self.wake_mark.min(self.trail_top);
    }

    /// The trail entry at a place, if it is one that wakes.
    #[inline]
    fn wakes(&self, place: usize) -> Option<Term> {
        let entry = self.trail_entry(place);
        let may_occur = || self.checks_occurs && self.cell(entry.offset()).is_compound();
        (entry.is_var() && (self.is_attributed(entry) || may_occur())).then_some(entry)
    }

    /// Sets the flag `occurs_check`. While it is on, no collection finds the attributed variables gone.
    pub fn check_occurs(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.checks_occurs, is_on) != is_on {
            self.oldest_attributed = usize::MAX;
            self.note_attributed(if is_on { WORD } else { self.floor });
        }
    }

    /// Whether a goal is waiting to wake. It notes nothing, so the bindings may still be undone.
    #[inline(never)]
    pub(super) fn has_wakeup_from(&self, start: usize) -> bool {
        let mut places = (start..self.trail_top).step_by(WORD);
        places.any(|place| self.wakes(place).is_some())
    }

    /// Has the next safe point look for goals to wake among all bindings since the mark.
    pub(super) fn search_again_from(&mut self, mark: super::Mark) {
        if self.has_attributed() {
            self.wake_mark = self.wake_mark.min(mark.trail);
        }
    }

    /// Whether a term holds an attributed variable or one of these, or more cells than the budget.
    #[inline(never)]
    pub(super) fn may_hold(&self, term: Term, variables: &[Term], budget: &mut usize) -> bool {
        let term = self.deref(term);
        if !term.is_compound() || self.is_constant(term) {
            return term.is_var() && (variables.contains(&term) || self.is_attributed(term));
        }
        let parts = self.args(term);
        let fits = budget.checked_sub(parts.len()).map(|left| *budget = left);
        fits.is_none() || parts.iter().any(|&it| self.may_hold(it, variables, budget))
    }

    /// Catches up with backtracking, and says whether a goal is waiting to wake.
    #[inline]
    pub(super) fn find_wakeup(&mut self) -> bool {
        if self.oldest_attributed >= self.top {
            (self.oldest_attributed, self.wake_mark) = (usize::MAX, usize::MAX);
            return false;
        }
        while self.wake_mark < self.trail_top {
            if self.wakes(self.wake_mark).is_some() {
                return true;
            }
            self.wake_mark += WORD;
        }
        self.wake_mark = self.trail_top;
        false
    }
}

impl Machine {
    /// Gives an unbound variable these attributes, until backtracking.
    pub fn set_attributes(&mut self, variable: Term, attributes: Term) {
        let variable = self.heap.deref(variable);
        if self.heap.is_attributed(variable) {
            return self.heap.assign(variable.offset() + WORD, attributes);
        }
        let attributed = Term::pointer(Tag::Ref, self.heap.top + WORD);
        self.heap
            .push_words([MARKER, attributed, attributes].into_iter());
        self.heap.bind(variable, attributed);
        self.heap.note_attributed(attributed.offset());
        if self.heap.root(RootCell::Residue) != Term::NIL {
            let longer = self
                .heap
                .new_cons(attributed, self.heap.root(RootCell::Residue));
            self.heap.set_root(RootCell::Residue, longer);
        }
        self.request_safe_point();
    }

    /// Whether a goal is waiting to wake. If so, code must jump before it tests, commits or acts.
    #[inline]
    pub fn must_wake(&mut self) -> bool {
        self.heap.has_attributed() && self.heap.find_wakeup()
    }

    /// The attributed variables bound since the last call, in order.
    pub fn take_wakeups(&mut self) -> Vec<Wakeup> {
        let mut wakeups = Vec::new();
        while self.must_wake()
            && let Some(entry) = self.heap.wakes(self.heap.wake_mark)
        {
            let (heap, place) = (&mut self.heap, entry.offset());
            let (mut attributes, bound, value) = (entry, heap.cell(place), heap.deref(entry));
            heap.wake_mark += WORD;
            let is_checked = heap.checks_occurs && bound.is_compound();
            heap.set_cell(place, entry);
            if !(is_checked && heap.any_subterm(value, |it| it == entry)) {
                heap.set_cell(place, bound);
                if !heap.is_attributed(entry) {
                    continue;
                }
                attributes = heap.deref(heap.cell(place + WORD));
            }
            crate::headroom::push(&mut wakeups, Wakeup { attributes, value });
        }
        wakeups
    }
}
