//! Unification, and the walk over two terms at once that comparison shares.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::area::WORD;
use super::{Functor, Heap, Tag, Term};
use crate::headroom;

/// Runs of argument cells still to visit: two offsets and a count.
pub(super) type Pairs = (usize, usize, usize);

impl Heap {
    /// Unifies without the occurs check. After `false`, bindings remain until backtracking.
    #[inline]
    pub fn unify(&mut self, left: Term, right: Term) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        // SAFETY: checked.
        left == right || !left.both_are_words(right) && unsafe { self.unify_different(left, right) }
    }

    /// # Safety
    /// The terms have just been dereferenced.
    #[inline(never)]
    unsafe fn unify_different(&mut self, left: Term, right: Term) -> bool {
        // SAFETY: by the caller's promise, and checked.
        unsafe {
            if left.is_compound() && right.is_compound() {
                return self.unify_distinct::<true>(left, right);
            }
            self.unify_leaves::<true>(left, right)
        }
    }

    /// Unifies, and fails rather than bind a variable to a term that contains it.
    pub fn unify_with_occurs_check(&mut self, left: Term, right: Term) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        let walk = self.walk_pairs(left, right, |heap, left, right| {
            let (variable, value) = if left.is_var() {
                (left, right)
            } else {
                (right, left)
            };
            let occurs = variable.is_var()
                && value.is_compound()
                && heap.any_subterm(value, |subterm| subterm == variable);
            // SAFETY: the walk dereferences both sides.
            if !occurs && unsafe { heap.unify_leaves::<true>(left, right) } {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        walk.is_continue()
    }

    /// Whether two dereferenced terms are equal, if the words of their arguments tell.
    ///
    /// # Safety
    /// The terms are live.
    #[inline(always)]
    pub(super) unsafe fn equal_at_a_glance(&self, left: Term, right: Term) -> Option<bool> {
        // SAFETY: by the caller's promise.
        let Some(run) = (unsafe { self.shared_arguments::<false>(left, right) }) else {
            let differ = left.is_compound() && right.is_compound()
                || left.tag() != right.tag() && !left.is_var() && !right.is_var();
            return differ.then_some(false);
        };
        // SAFETY: argument cells of live terms.
        unsafe {
            let (left, right, 1..) = self.past_equal_words::<false>(run) else {
                return Some(true);
            };
            let differ = self.read(left).both_are_words(self.read(right));
            differ.then_some(false)
        }
    }

    /// Unifies two terms that are different words.
    ///
    /// # Safety
    /// They have just been dereferenced and, unless `CHECKED`, are live.
    #[inline(never)]
    pub(super) unsafe fn unify_distinct<const CHECKED: bool>(
        &mut self,
        left: Term,
        right: Term,
    ) -> bool {
        // SAFETY: by the caller's promise; the walk dereferences the other pairs.
        let walk = unsafe {
            self.descend_pairs::<CHECKED, ()>(left, right, |heap, left, right| {
                if heap.unify_leaves::<CHECKED>(left, right) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })
        };
        walk.is_continue()
    }

    /// # Safety
    /// As for [`Heap::unify_distinct`].
    #[inline(always)]
    unsafe fn unify_leaves<const CHECKED: bool>(&mut self, left: Term, right: Term) -> bool {
        let (variable, value) = match (left.is_var(), right.is_var()) {
            (false, false) => return self.same_raw_value(left, right),
            (true, false) => (left, right),
            (false, true) => (right, left),
            (true, true) => self.order_variables(left, right),
        };
        // SAFETY: by the caller's promise.
        unsafe { self.bind_found::<CHECKED>(variable, value) };
        true
    }

    /// The variable to bind, then the one to keep: the older, unless only the younger has attributes.
    #[inline(always)]
    fn order_variables(&self, left: Term, right: Term) -> (Term, Term) {
        let (younger, older) = (Term(left.0.max(right.0)), Term(left.0.min(right.0)));
        if self.is_attributed(younger) && !self.is_attributed(older) {
            (older, younger)
        } else {
            (younger, older)
        }
    }

    /// Whether two dereferenced terms are equal floats, big integers or strings.
    #[inline(always)]
    pub(super) fn same_raw_value(&self, left: Term, right: Term) -> bool {
        let is_raw = matches!(left.tag(), Tag::Float | Tag::Box);
        is_raw && left.tag() == right.tag() && self.raw_words(left) == self.raw_words(right)
    }

    /// Descends, left to right, through two dereferenced terms wherever their functors agree,
    /// and calls `leaves` on each other pair of different words.
    ///
    /// A walk longer than the heap has met shared or cyclic terms. From then on it skips
    /// compound terms that the pairs already met make equal, so that it ends in linear time.
    #[inline(always)]
    pub(super) fn walk_pairs<B>(
        &mut self,
        left: Term,
        right: Term,
        leaves: impl FnMut(&mut Heap, Term, Term) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // SAFETY: checked.
        unsafe { self.descend_pairs::<true, B>(left, right, leaves) }
    }

    /// # Safety
    /// Unless `CHECKED`, the terms are live.
    #[inline(always)]
    pub(super) unsafe fn descend_pairs<const CHECKED: bool, B>(
        &mut self,
        mut left: Term,
        mut right: Term,
        mut leaves: impl FnMut(&mut Heap, Term, Term) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut run: Pairs = (0, 0, 0);
        let mut descents_left = self.top / WORD;
        let mut classes = None;
        self.pending_pairs.clear();
        loop {
            if left != right {
                // SAFETY: by the caller's promise.
                match unsafe { self.shared_arguments::<CHECKED>(left, right) } {
                    None => leaves(self, left, right)?,
                    Some(all) => {
                        // SAFETY: they are argument cells of the caller's terms.
                        let rest = unsafe { self.past_equal_words::<CHECKED>(all) };
                        descents_left = descents_left.saturating_sub(1);
                        if rest.2 > 0 && (descents_left > 0 || join(&mut classes, left, right)) {
                            if run.2 > 0 && !headroom::push(&mut self.pending_pairs, run) {
                                // Only a cycle outgrows the room that is left for this stack.
                                descents_left = 0;
                            }
                            run = rest;
                        }
                    }
                }
            }
            if run.2 == 0 {
                match self.pending_pairs.pop() {
                    Some(outer) => run = outer,
                    None => return ControlFlow::Continue(()),
                }
            }
            // SAFETY: a run covers argument cells of the caller's terms.
            unsafe {
                left = self.follow::<CHECKED>(self.fetch::<CHECKED>(run.0));
                right = self.follow::<CHECKED>(self.fetch::<CHECKED>(run.1));
            }
            run = (run.0 + WORD, run.1 + WORD, run.2 - 1);
        }
    }

    /// # Safety
    /// Unless `CHECKED`, the cells are live.
    #[inline(always)]
    unsafe fn past_equal_words<const CHECKED: bool>(&self, mut run: Pairs) -> Pairs {
        // SAFETY: by the caller's promise.
        while run.2 > 0 && unsafe { self.fetch::<CHECKED>(run.0) == self.fetch::<CHECKED>(run.1) } {
            run = (run.0 + WORD, run.1 + WORD, run.2 - 1);
        }
        run
    }

    /// # Safety
    /// Unless `CHECKED`, the terms are live.
    #[inline(always)]
    pub(super) unsafe fn shared_arguments<const CHECKED: bool>(
        &self,
        left: Term,
        right: Term,
    ) -> Option<Pairs> {
        if left.is_list_cell() && right.is_list_cell() {
            return Some((left.untag(Tag::List), right.untag(Tag::List), 2));
        }
        if !(left.has_tag(Tag::Struct) && right.has_tag(Tag::Struct)) {
            return None;
        }
        let (left, right) = (left.untag(Tag::Struct), right.untag(Tag::Struct));
        // SAFETY: by the caller's promise.
        let (functor, other) =
            unsafe { (self.fetch::<CHECKED>(left), self.fetch::<CHECKED>(right)) };
        (functor == other).then(|| {
            (
                left + WORD,
                right + WORD,
                Functor::from_word(functor).arity as usize,
            )
        })
    }
}

/// Compound terms that a walk has paired, as trees: each maps to its parent.
type Classes = FxHashMap<Term, Term>;

/// Puts two terms in one class; false if they were.
#[cold]
#[inline(never)]
fn join(classes: &mut Option<Box<Classes>>, left: Term, right: Term) -> bool {
    let classes = classes.get_or_insert_default();
    let [left, right] = [left, right].map(|mut term| {
        while let Some(&parent) = classes.get(&term) {
            let ancestor = *classes.get(&parent).unwrap_or(&parent);
            classes.insert(term, ancestor);
            term = ancestor;
        }
        term
    });
    left != right && classes.insert(left, right).is_none()
}
