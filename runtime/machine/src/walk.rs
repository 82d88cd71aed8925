//! Walks over one term that end on any term, however deep, shared or cyclic.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::area::WORD;
use super::{Heap, Term};
use crate::headroom::{self, Buffer};

/// A term with no more arguments than this in all is shown to be finite by counting them.
const SMALL_TERM_ARGUMENTS: usize = 1 << 12;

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

    /// Whether a term has no unbound variable.
    pub fn is_ground(&mut self, term: Term) -> bool {
        !self.any_subterm(term, Term::is_var)
    }

    /// The distinct variables of a term, from left to right.
    pub fn variables(&mut self, term: Term) -> Vec<Term> {
        self.variables_outside(term, &[])
    }

    /// The distinct variables of a term that are in none of the other terms, from left to right.
    pub fn variables_outside(&mut self, term: Term, others: &[Term]) -> Vec<Term> {
        let mark = self.mark();
        let mut variables = Vec::new();
        for &term in others.iter().chain([&term]) {
            variables.clear();
            let _: ControlFlow<()> = self.walk(term, |heap, subterm| {
                if subterm.is_var() {
                    headroom::push(&mut variables, subterm);
                    heap.bind(subterm, Term::NIL);
                }
                ControlFlow::Continue(())
            });
        }
        self.undo_bindings(mark);
        variables
    }

    /// Whether a term is finite; one too large to search counts as not.
    pub fn is_acyclic(&mut self, term: Term) -> bool {
        self.is_cyclic(term) == Some(false)
    }

    /// Whether a term contains itself; `None` if memory ran out.
    pub fn is_cyclic(&mut self, term: Term) -> Option<bool> {
        let mut budget = SMALL_TERM_ARGUMENTS.min(self.top / WORD - 1);
        let count = self.walk(term, |heap, subterm| {
            match budget.checked_sub(heap.argument_cells(subterm).1) {
                Some(rest) => budget = rest,
                None => return ControlFlow::Break(()),
            }
            ControlFlow::Continue(())
        });
        match count {
            ControlFlow::Continue(()) => Some(false),
            ControlFlow::Break(()) => self.finds_cycle(self.deref(term)),
        }
    }

    /// A depth-first search for a compound term that is its own ancestor.
    fn finds_cycle(&self, root: Term) -> Option<bool> {
        let mut is_on_path = FxHashMap::from_iter([(root, true)]);
        let mut path = vec![(root, 0)];
        while let Some((term, index)) = path.last_mut() {
            let Some(&argument) = self.args(*term).get(*index) else {
                *is_on_path.get_mut(term)? = false;
                path.pop();
                continue;
            };
            *index += 1;
            let argument = self.deref(argument);
            if argument.is_compound() {
                match is_on_path.get(&argument) {
                    Some(true) => return Some(true),
                    Some(false) => {}
                    None => {
                        (is_on_path.make_room(1) && path.make_room(1)).then_some(())?;
                        is_on_path.insert(argument, true);
                        path.push((argument, 0));
                    }
                }
            }
        }
        Some(false)
    }
}
