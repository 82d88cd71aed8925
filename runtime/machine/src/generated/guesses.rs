//! Looking at terms that specialised code takes for bound or ground, and building through holes.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::{Guess, Miss, bail_if};
use crate::area::WORD;
use crate::attributes::MARKER;
use crate::{Machine, Mark, Tag, Term};

impl Machine {
    /// Follows bindings in a term that was guessed to be ground.
    #[inline(always)]
    pub unsafe fn bound(&self, term: Term) -> Guess<Term> {
        if !term.is_var() {
            return Ok(term);
        }
        std::hint::cold_path();
        let term = self.deref(term);
        bail_if(term.is_var()).map(|()| term)
    }

    /// [`Machine::bound`], for a term that is most likely a list cell.
    #[inline(always)]
    pub unsafe fn bound_list(&self, term: Term) -> Guess<Term> {
        if term.is_list_cell() {
            Ok(term)
        } else {
            self.bound(term)
        }
    }

    /// [`Machine::bound`], for a term that is most likely a structure.
    #[inline(always)]
    pub unsafe fn bound_structure(&self, term: Term) -> Guess<Term> {
        if term.has_tag(Tag::Struct) {
            Ok(term)
        } else {
            self.bound(term)
        }
    }

    /// Checks that a dereferenced term is an unbound variable.
    #[inline(always)]
    pub unsafe fn unbound(&self, term: Term) -> Guess {
        bail_if(!term.is_var())
    }

    /// Whether two bound terms are the same; bails if a variable would decide.
    #[inline(always)]
    pub unsafe fn equal(&mut self, left: Term, right: Term) -> Guess<bool> {
        if left == right || left.both_are_words(right) {
            return Ok(left == right);
        }
        self.equal_by_arguments(left, right)
    }

    #[inline(never)]
    unsafe fn equal_by_arguments(&mut self, left: Term, right: Term) -> Guess<bool> {
        self.heap
            .equal_at_a_glance(left, right)
            .map_or_else(|| self.equal_by_walking(left, right), Ok)
    }

    #[inline(never)]
    unsafe fn equal_by_walking(&mut self, left: Term, right: Term) -> Guess<bool> {
        match self.heap.first_difference::<false>(left, right) {
            None => Ok(true),
            Some((left, right)) => bail_if(left.is_var() || right.is_var()).map(|()| false),
        }
    }

    /// The standard order of two bound terms; bails if a variable would decide.
    #[inline(always)]
    pub unsafe fn order(&mut self, left: Term, right: Term) -> Guess<Ordering> {
        if left.is_int() && right.is_int() || left == right {
            Ok(left.order(right))
        } else {
            self.order_near(left, right)
        }
    }

    #[inline(never)]
    unsafe fn order_near(&mut self, left: Term, right: Term) -> Guess<Ordering> {
        self.order_at_a_glance::<false>(left, right, 6)
            .map_or_else(|| self.order_by_walking(left, right), Ok)
    }

    #[inline(never)]
    unsafe fn order_by_walking(&mut self, left: Term, right: Term) -> Guess<Ordering> {
        let atoms = &self.atoms;
        let walk = self
            .heap
            .descend_pairs::<false, _>(left, right, |heap, left, right| {
                if left.is_var() || right.is_var() {
                    return ControlFlow::Break(Err(Miss::Bail));
                }
                match heap.compare_leaves(atoms, left, right) {
                    Ordering::Equal => ControlFlow::Continue(()),
                    order => ControlFlow::Break(Ok(order)),
                }
            });
        walk.break_value().unwrap_or(Ok(Ordering::Equal))
    }

    /// Checks the guess that a term is ground, before it stands in for its own copy.
    #[inline(always)]
    pub unsafe fn ground(&mut self, term: Term) -> Guess {
        if term.both_are_words(term) {
            Ok(())
        } else {
            self.ground_by_walking(term)
        }
    }

    #[inline(never)]
    unsafe fn ground_by_walking(&mut self, term: Term) -> Guess {
        // A walk longer than the heap is through shared or cyclic terms: not worth it.
        let mut cells_left = self.heap.top / WORD;
        let mut term = self.deref(term);
        self.heap.pending_pairs.clear();
        let (mut next, mut count) = (0, 0);
        loop {
            bail_if(term.is_var())?;
            if term.is_compound() && !self.heap.is_constant(term) {
                if count > 0 {
                    self.heap.pending_pairs.push((next, 0, count));
                }
                (next, count) = self.heap.argument_cells(term);
                cells_left = cells_left.checked_sub(count).ok_or(Miss::Bail)?;
            } else if count == 0 {
                let Some(outer) = self.heap.pending_pairs.pop() else {
                    return Ok(());
                };
                (next, _, count) = outer;
            }
            term = self.deref(self.heap.read(next));
            (next, count) = (next + WORD, count - 1);
        }
    }

    /// Binds an unbound variable to a term that is not one; bails if that would wake a goal.
    #[inline(always)]
    pub unsafe fn bind_plain(&mut self, variable: Term, value: Term) -> Guess {
        bail_if(self.heap.read(variable.untag(Tag::Ref) - WORD) == MARKER)?;
        self.bind(variable, value);
        Ok(())
    }

    /// [`Machine::unifies_word`]; bails if that would wake a goal.
    #[inline(always)]
    pub unsafe fn unifies_word_plainly(&mut self, term: Term, word: Term) -> Guess<bool> {
        if term.is_var() {
            return self.bind_plain(term, word).map(|()| true);
        }
        Ok(term == word)
    }

    /// [`Machine::unifies`]; bails if that has woken a goal.
    #[inline(always)]
    pub unsafe fn unifies_plainly(&mut self, left: Term, right: Term) -> Guess<bool> {
        if left == right || left.both_are_words(right) {
            return Ok(left == right);
        }
        if left.is_var() != right.is_var() {
            let (variable, value) = if left.is_var() {
                (left, right)
            } else {
                (right, left)
            };
            return self.bind_plain(variable, value).map(|()| true);
        }
        self.unifies_distinct_plainly(left, right)
    }

    #[inline(never)]
    unsafe fn unifies_distinct_plainly(&mut self, left: Term, right: Term) -> Guess<bool> {
        let mark = self.mark();
        Ok(self.unify_different_words(left, right) && self.quiet_since(mark).map(|()| true)?)
    }

    /// Checks that no binding since the mark has woken a goal.
    #[inline(always)]
    pub fn quiet_since(&self, mark: Mark) -> Guess {
        bail_if(self.heap.has_attributed() && self.heap.has_wakeup_from(mark.trail))
    }

    /// Checks that no unification with a term can wake a goal.
    #[inline(always)]
    pub fn plain(&self, term: Term) -> Guess {
        bail_if(self.heap.has_attributed() && self.heap.may_hold(term, &[], &mut 128))
    }

    /// Checks that a loop has come to another cell than that of its last answer. In a cyclic list
    /// it may have gone all the way round.
    #[inline(always)]
    pub unsafe fn moved(&self, from: Term, to: Term) -> Guess {
        bail_if(self.bound_list(from)? == self.bound_list(to)?)
    }

    /// Copies the list cells from one up to a later one into a hole, and returns the new hole.
    #[inline(always)]
    pub unsafe fn copy_cells(&mut self, first: Term, end: Term, hole: Term) -> Guess<Term> {
        let (mut cell, end) = (self.bound_list(first)?, self.bound_list(end)?);
        if cell == end {
            return Ok(hole);
        }
        let (cells, limit, mut top) = (
            self.heap.cells.at::<u8>(0),
            self.native.heap_limit,
            self.heap.top,
        );
        self.fill(hole, Term::pointer(Tag::List, top));
        while cell != end {
            bail_if(top > limit)?;
            let [head, tail]: [Term; 2] = *cells.add(cell.untag(Tag::List)).cast();
            *cells.add(top).cast() = [head, Term::pointer(Tag::List, top + 2 * WORD)];
            top += 2 * WORD;
            self.heap.top = top;
            cell = self.bound_list(tail)?;
        }
        Ok(Term::pointer(Tag::Ref, top - WORD))
    }

    /// Passes list cells whose heads plainly differ from an atom or small integer. It may stop early.
    #[inline(always)]
    pub unsafe fn skip_others(&self, mut list: Term, sought: Term) -> Term {
        if !sought.both_are_words(sought) {
            return list;
        }
        // Bounded, so that a cyclic list comes back to the caller's poll; unrolled, to count less.
        for _ in 0..u16::MAX {
            for _ in 0..4 {
                // The subtraction is shared with the loads.
                if list.0.wrapping_sub(Tag::List as u64) & 7 != 0 {
                    return list;
                }
                // One bit covers variables, with list cells and floats.
                let head = self.head(list);
                if head == sought || head.0 & Tag::Ref as u64 != 0 {
                    return list;
                }
                list = self.tail(list);
            }
        }
        list
    }

    /// The mark, changed so that going back to it keeps the terms made so far.
    #[inline(always)]
    pub unsafe fn keeping_terms(&self, mark: Mark) -> Mark {
        Mark {
            heap: self.heap.top,
            ..mark
        }
    }

    /// The value of a hole, through the variable that first stood for it.
    #[inline(always)]
    pub unsafe fn filled(&self, hole: Term) -> Term {
        self.heap.read(hole.untag(Tag::Ref))
    }

    /// Writes into a cell that this code made and nothing else can see yet.
    #[inline(always)]
    pub unsafe fn fill(&mut self, hole: Term, value: Term) {
        self.heap.write(hole.untag(Tag::Ref), value);
    }
}
