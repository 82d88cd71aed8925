//! Binding, assignment and undoing them.
//!
//! Every binding is trailed, whatever the variable's age. That spares a test and a
//! boundary register, makes a cut one store, and leaves a full record of the pointers from
//! old cells to new ones. An entry is a `Ref` word (reset that variable) or a `List` word
//! that points at two heap cells: a `Ref` to a changed cell, and its former value.

use super::area::WORD;
use super::{Heap, RootCell, Tag, Term};

/// The heights of the heap and the trail. A collection makes it stale.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Mark {
    pub(super) heap: usize,
    pub(super) trail: usize,
}

impl Heap {
    /// The state to come back to with [`Heap::undo`].
    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark {
            heap: self.top,
            trail: self.trail_top,
        }
    }

    /// Undoes the changes since the mark, and drops the terms made since, unless they are
    /// old or kept.
    #[inline(always)]
    pub fn undo(&mut self, mark: Mark) {
        self.check_mark(mark);
        // SAFETY: just checked.
        unsafe { self.undo_unchecked(mark) }
    }

    #[inline(always)]
    pub(super) fn check_mark(&self, mark: Mark) {
        assert!(mark.heap <= self.top, "a mark outlived its heap cells");
    }

    /// # Safety
    /// The cells below the mark are initialised.
    #[inline(always)]
    pub(super) unsafe fn undo_unchecked(&mut self, mark: Mark) {
        self.undo_bindings(mark);
        self.top = mark.heap.max(self.lowest_top);
    }

    /// Undoes the changes since the mark, and keeps the terms.
    #[inline(always)]
    pub fn undo_bindings(&mut self, mark: Mark) {
        let mut top = self.trail_top;
        while top > mark.trail {
            top -= WORD;
            // SAFETY: entries below the top are initialised, and a variable was a cell when it
            // was trailed. The heap shrinks only after the collector has tidied the trail.
            unsafe {
                let entry: Term = *self.trail.at(top);
                if entry.is_var() {
                    self.write(entry.untag(Tag::Ref), entry);
                } else {
                    std::hint::cold_path();
                    let record = entry.offset();
                    self.set_cell(self.cell(record).offset(), self.cell(record + WORD));
                }
            }
        }
        self.trail_top = top;
    }

    /// Binds a dereferenced, unbound variable to a term that is not a variable.
    #[inline]
    pub fn bind(&mut self, variable: Term, value: Term) {
        assert!(
            variable.is_var() && self.cell(variable.offset()) == variable,
            "bound twice"
        );
        // SAFETY: just checked.
        unsafe { self.bind_found::<true>(variable, value) }
    }

    /// # Safety
    /// `variable` is unbound, and [`Heap::follow`] has just found it with the same `CHECKED`.
    #[inline(always)]
    pub(super) unsafe fn bind_found<const CHECKED: bool>(&mut self, variable: Term, value: Term) {
        if CHECKED {
            self.check_trail();
        }
        // SAFETY: by the caller's promise.
        unsafe { self.bind_unchecked(variable, value) }
    }

    /// Only a variable that is bound again and again can fill the trail.
    #[inline(always)]
    fn check_trail(&self) {
        assert!(self.trail_top < self.trail.capacity(), "bound twice");
    }

    /// Changes a cell, off the trail.
    #[inline(always)]
    pub(super) fn set_cell(&mut self, offset: usize, value: Term) {
        assert!(offset < self.top, "a term outlived its heap cells");
        // SAFETY: just checked.
        unsafe { self.write(offset, value) }
    }

    /// # Safety
    /// `variable` is dereferenced and unbound.
    #[inline(always)]
    pub(super) unsafe fn bind_unchecked(&mut self, variable: Term, value: Term) {
        // SAFETY: the cell is live, and had no trail entry of its own.
        unsafe {
            self.write(variable.untag(Tag::Ref), value);
            self.push_trail(variable);
        }
    }

    /// # Safety
    /// The trail has room, as it has if the entry stands for a heap cell of its own.
    #[inline(always)]
    unsafe fn push_trail(&mut self, entry: Term) {
        // SAFETY: the trail is as large as the heap.
        unsafe { *self.trail.at(self.trail_top) = entry };
        self.trail_top += WORD;
    }

    /// Adds an entry, with a check.
    #[inline(always)]
    pub(crate) fn push_entry(&mut self, entry: Term) {
        self.check_trail();
        // SAFETY: just checked.
        unsafe { self.push_trail(entry) }
    }

    /// Changes a cell until backtracking.
    pub(super) fn assign(&mut self, offset: usize, value: Term) {
        let record = self.new_cons(Term::pointer(Tag::Ref, offset), self.cell(offset));
        self.set_cell(offset, value);
        self.push_entry(record);
    }

    /// Replaces an argument, counted from 0, of a compound term until backtracking.
    pub fn set_arg(&mut self, compound: Term, index: usize, value: Term) {
        let (first, count) = self.argument_cells(self.deref(compound));
        assert!(index < count, "no such argument");
        self.assign(first + index * WORD, value);
    }

    /// Replaces an argument, counted from 0, of a compound term. Backtracking leaves the change.
    #[inline]
    pub fn set_arg_for_good(&mut self, compound: Term, index: usize, value: Term) {
        let (first, count) = self.argument_cells(self.deref(compound));
        let (offset, value) = (first + index * WORD, self.deref(value));
        assert!(index < count, "no such argument");
        if !matches!(value.tag(), Tag::Int | Tag::Atom) {
            self.keep_terms();
            if offset < self.young_start && self.reassigned.last() != Some(&offset) {
                if self.reassigned.len() == self.reassigned.capacity() {
                    self.reassigned.sort_unstable();
                    self.reassigned.dedup();
                    self.reassigned.reserve(self.reassigned.len());
                }
                self.reassigned.push(offset);
            }
        }
        self.set_cell(offset, value);
    }

    /// Whether the trail shows a variable to have been bound in an argument of a dereferenced term.
    pub fn held_variable(&self, compound: Term, index: usize) -> bool {
        let cell = Term::pointer(Tag::Ref, self.argument_cells(compound).0 + index * WORD);
        (0..self.trail_top / WORD).any(|it| self.trail_entry(it * WORD) == cell)
    }

    /// Changes a float that nothing else shares. Backtracking leaves the change.
    #[inline]
    pub fn overwrite_float(&mut self, float: Term, value: f64) {
        assert!(float.has_tag(Tag::Float) && !value.is_nan(), "no float");
        self.set_cell(float.offset(), Term(value.to_bits()));
    }

    /// Keeps backtracking from freeing any term made so far; only the collector can.
    #[inline]
    pub fn keep_terms(&mut self) {
        (self.kept_top, self.lowest_top) = (self.top, self.top);
    }

    /// The dereferenced value of a root cell.
    pub fn root(&self, root: RootCell) -> Term {
        self.deref(self.cell(root as usize * WORD))
    }

    /// Changes a root cell until backtracking.
    pub fn set_root(&mut self, root: RootCell, value: Term) {
        self.assign(root as usize * WORD, value);
    }
}
