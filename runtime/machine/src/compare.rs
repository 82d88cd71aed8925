//! The standard order of terms (ISO 7.2).

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::area::WORD;
use super::{Atoms, Functor, Heap, Machine, Tag, Term, View, probes};

impl Machine {
    /// Compares two terms in the standard order.
    #[inline]
    pub fn compare(&mut self, left: Term, right: Term) -> Ordering {
        let (left, right) = (self.heap.deref(left), self.heap.deref(right));
        if left == right || left.is_int() && right.is_int() {
            return left.order(right);
        }
        self.compare_near(left, right)
    }

    /// The order of two dereferenced terms, if atoms, small integers or functors near their top
    /// decide it.
    ///
    /// # Safety
    /// Unless `CHECKED`, the terms are live.
    #[inline(always)]
    pub(super) unsafe fn order_at_a_glance<const CHECKED: bool>(
        &self,
        left: Term,
        right: Term,
        depth: usize,
    ) -> Option<Ordering> {
        // SAFETY: by the caller's promise; the rest are the arguments of those terms.
        unsafe {
            let Some((lefts, rights, count)) = self.heap.shared_arguments::<CHECKED>(left, right)
            else {
                return self.order_by_top(left, right);
            };
            for offset in (0..count).map(|index| index * WORD) {
                let (left, right) = (
                    self.heap.fetch::<CHECKED>(lefts + offset),
                    self.heap.fetch::<CHECKED>(rights + offset),
                );
                let order = match left.is_int() && right.is_int() {
                    _ if left == right => continue,
                    true => return Some(left.order(right)),
                    false => self.order_of_parts::<CHECKED>(left, right, depth)?,
                };
                if order.is_ne() {
                    return Some(order);
                }
            }
        }
        Some(Ordering::Equal)
    }

    /// # Safety
    /// Unless `CHECKED`, the terms are live.
    #[inline(never)]
    unsafe fn order_of_parts<const CHECKED: bool>(
        &self,
        left: Term,
        right: Term,
        depth: usize,
    ) -> Option<Ordering> {
        // SAFETY: by the caller's promise.
        unsafe {
            let (left, right) = (
                self.heap.follow::<CHECKED>(left),
                self.heap.follow::<CHECKED>(right),
            );
            if left == right || left.is_int() && right.is_int() {
                return Some(left.order(right));
            }
            self.order_at_a_glance::<CHECKED>(left, right, depth.checked_sub(1)?)
        }
    }

    /// The order of two atoms, or of two structures with different functors.
    #[inline(always)]
    fn order_by_top(&self, left: Term, right: Term) -> Option<Ordering> {
        if left.is_atom() && right.is_atom() {
            return Some(self.atoms.order(left.as_atom()?, right.as_atom()?));
        }
        (left.has_tag(Tag::Struct) && right.has_tag(Tag::Struct)).then_some(())?;
        let functor = |term: Term| Functor::from_word(self.heap.cell(term.offset()));
        let (left, right) = (functor(left), functor(right));
        Some(
            left.arity
                .cmp(&right.arity)
                .then_with(|| self.atoms.order(left.name, right.name)),
        )
    }

    #[inline(never)]
    fn compare_near(&mut self, left: Term, right: Term) -> Ordering {
        // SAFETY: checked.
        let order = unsafe { self.order_at_a_glance::<true>(left, right, 6) };
        order.unwrap_or_else(|| self.compare_walking(left, right))
    }

    #[inline(never)]
    fn compare_walking(&mut self, left: Term, right: Term) -> Ordering {
        let atoms = &self.atoms;
        let walk = self.heap.walk_pairs(left, right, |heap, left, right| {
            match heap.compare_leaves(atoms, left, right) {
                Ordering::Equal => ControlFlow::Continue(()),
                order => ControlFlow::Break(order),
            }
        });
        walk.break_value().unwrap_or(Ordering::Equal)
    }
}

impl Heap {
    /// Whether two terms are the same, as `==/2` has it.
    #[inline]
    pub fn identical(&mut self, left: Term, right: Term) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        left == right
            || (left.tag() as u8 > Tag::Atom as u8
                // SAFETY: checked.
                && unsafe { self.first_difference::<true>(left, right) }.is_none())
    }

    /// The first pair of subterms in which two dereferenced terms differ.
    ///
    /// # Safety
    /// Unless `CHECKED`, the terms are live.
    #[inline(never)]
    pub(super) unsafe fn first_difference<const CHECKED: bool>(
        &mut self,
        left: Term,
        right: Term,
    ) -> Option<(Term, Term)> {
        let leaves = |heap: &mut Heap, left, right| {
            if heap.same_raw_value(left, right) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break((left, right))
            }
        };
        // SAFETY: by the caller's promise.
        let walk = unsafe { self.descend_pairs::<CHECKED, _>(left, right, leaves) };
        walk.break_value()
    }

    /// Orders two dereferenced terms by all but their arguments.
    #[inline(always)]
    pub(super) fn compare_leaves(&self, atoms: &Atoms, left: Term, right: Term) -> Ordering {
        if left.is_int() && right.is_int() {
            return left.order(right);
        }
        match (left.as_atom(), right.as_atom()) {
            (Some(left), Some(right)) => atoms.order(left, right),
            _ => self.compare_views(atoms, left, right),
        }
    }

    #[inline(never)]
    fn compare_views(&self, atoms: &Atoms, left: Term, right: Term) -> Ordering {
        match (self.view(left), self.view(right)) {
            (View::Var, View::Var) => {
                probes::count(probes::VARIABLES_ORDERED);
                left.0.cmp(&right.0)
            }
            (View::Float(left), View::Float(right)) => left.total_cmp(&right),
            (View::String, View::String) => self.box_payload(left).cmp(self.box_payload(right)),
            (View::Compound(left), View::Compound(right)) => left
                .arity
                .cmp(&right.arity)
                .then_with(|| atoms.order(left.name, right.name)),
            (one, other) => match (self.numeral(left), self.numeral(right)) {
                (Some(left), Some(right)) => left.standard_order(&right, self.floats_first),
                _ => rank(one).cmp(&rank(other)),
            },
        }
    }
}

fn rank(view: View) -> u8 {
    match view {
        View::Var => 0,
        View::Float(_) | View::Int(_) | View::BigInt | View::Ratio => 1,
        View::String => 2,
        View::Atom(_) => 3,
        View::Compound(_) => 4,
    }
}
