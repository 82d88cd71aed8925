//! Walks over one term that end on any term, however deep, shared or cyclic.

use std::ops::ControlFlow;

use super::area::WORD;
use super::{Heap, Term};
use crate::headroom;

/// A set of offsets in an area, which takes a sixty-fourth of its size at most.
#[derive(Default)]
pub(super) struct Offsets(Vec<u64>);

impl Offsets {
    /// False if it was there already.
    pub fn insert(&mut self, offset: usize) -> bool {
        let (group, bit) = (offset / WORD / 64, 1 << (offset / WORD % 64));
        if group >= self.0.len() {
            self.0.resize(group + 1, 0);
        }
        let is_new = self.0[group] & bit == 0;
        self.0[group] |= bit;
        is_new
    }
}

impl Heap {
    /// Visits each dereferenced subterm, parents first, from left to right.
    ///
    /// A walk longer than the heap has met shared or cyclic terms. From then on it enters each
    /// compound term once, so that it ends.
    #[inline]
    pub fn walk<B>(
        &mut self,
        term: Term,
        mut visit: impl FnMut(&mut Heap, Term) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut pending = Vec::new();
        let (mut next, mut left) = (0, 0);
        let mut budget = self.top / WORD;
        let mut entered = Offsets::default();
        let mut term = self.deref(term);
        loop {
            visit(self, term)?;
            if term.is_compound() && (budget > 0 || entered.insert(term.offset())) {
                if left > 0 && !headroom::push(&mut pending, (next, left)) {
                    // Only a cycle outgrows the room that is left for this stack.
                    budget = 0;
                }
                (next, left) = self.argument_cells(term);
                budget = budget.saturating_sub(left);
            }
            if left == 0 {
                match pending.pop() {
                    Some(outer) => (next, left) = outer,
                    None => return ControlFlow::Continue(()),
                }
            }
            term = self.deref(self.cell(next));
            (next, left) = (next + WORD, left - 1);
        }
    }

    /// Whether some dereferenced subterm passes a test.
    #[inline]
    pub fn any_subterm(&mut self, term: Term, test: impl Fn(Term) -> bool) -> bool {
        let search = self.walk(term, |_, subterm| match test(subterm) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
        search.is_break()
    }
}
