//! Walks over one term that end on any term, however deep, shared or cyclic.

use std::ops::ControlFlow;

use super::area::WORD;
use super::{Heap, Term};
use crate::headroom::{self, bitmap::Offsets};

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
        if let Some(is_found) = self.any_near(term, &test, 160, &mut (self.top / WORD)) {
            return is_found;
        }
        let search = self.walk(term, |_, subterm| match test(subterm) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
        search.is_break()
    }

    /// The same by recursion, unless the term is too deep or has more cells than the budget.
    fn any_near(
        &self,
        mut term: Term,
        test: &impl Fn(Term) -> bool,
        depth: usize,
        budget: &mut usize,
    ) -> Option<bool> {
        loop {
            term = self.deref(term);
            let (first, count) = self.argument_cells(term);
            let Some((&last, others)) = self
                .cells_at(first, count)
                .split_last()
                .filter(|_| !test(term))
            else {
                return Some(test(term));
            };
            *budget = budget.checked_sub(count)?;
            for &part in others {
                let is_found = match part.both_are_words(part) {
                    true => test(part),
                    false => self.any_near(part, test, depth.checked_sub(1)?, budget)?,
                };
                if is_found {
                    return Some(true);
                }
            }
            term = last;
        }
    }
}
