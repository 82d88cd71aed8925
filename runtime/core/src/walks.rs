//! Questions about the whole of a term, however deep, shared or cyclic it is.

use std::ops::ControlFlow;

use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{Heap, Term};
use rustc_hash::FxHashMap;

/// A term with no more arguments than this in all is shown to be finite by counting them.
const SMALL_TERM_ARGUMENTS: usize = 1 << 12;

/// Walks over the terms of a heap.
pub trait Walks {
    /// Whether a term has no unbound variable.
    fn is_ground(&mut self, term: Term) -> bool;
    /// The distinct variables of a term that are in none of the other terms, from left to right.
    fn variables_outside(&mut self, term: Term, others: &[Term]) -> Vec<Term>;
    /// Whether the terms would unify; leaves no binding.
    fn unifiable(&mut self, left: Term, right: Term) -> bool;
    /// Whether a term contains itself; `None` if memory ran out.
    fn is_cyclic(&mut self, term: Term) -> Option<bool>;

    /// The distinct variables of a term, from left to right.
    fn variables(&mut self, term: Term) -> Vec<Term> {
        self.variables_outside(term, &[])
    }
}

impl Walks for Heap {
    fn is_ground(&mut self, term: Term) -> bool {
        !self.any_subterm(term, Term::is_var)
    }

    fn variables_outside(&mut self, term: Term, others: &[Term]) -> Vec<Term> {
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

    fn unifiable(&mut self, left: Term, right: Term) -> bool {
        let mark = self.mark();
        let unified = self.unify(left, right);
        self.undo_bindings(mark);
        unified
    }

    fn is_cyclic(&mut self, term: Term) -> Option<bool> {
        let mut budget = SMALL_TERM_ARGUMENTS.min(self.bytes() / size_of::<Term>() - 1);
        let count = self.walk(term, |heap, subterm| {
            match budget.checked_sub(heap.args(subterm).len()) {
                Some(rest) => budget = rest,
                None => return ControlFlow::Break(()),
            }
            ControlFlow::Continue(())
        });
        match count {
            ControlFlow::Continue(()) => Some(false),
            ControlFlow::Break(()) => finds_cycle(self, self.deref(term)),
        }
    }
}

/// A depth-first search for a compound term that is its own ancestor.
pub fn finds_cycle(heap: &Heap, root: Term) -> Option<bool> {
    let mut is_on_path = FxHashMap::from_iter([(root, true)]);
    let mut path = vec![(root, 0)];
    while let Some((term, index)) = path.last_mut() {
        let Some(&argument) = heap.args(*term).get(*index) else {
            *is_on_path.get_mut(term)? = false;
            path.pop();
            continue;
        };
        *index += 1;
        let argument = heap.deref(argument);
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

#[cfg(test)]
mod tests {
    use ferrolog_syntax::Dialect;

    use super::*;

    #[test]
    fn walks_end_on_deep_shared_and_cyclic_terms() {
        let heap = &mut crate::bare_machine(Dialect::Swi).heap;
        let end = heap.new_var();
        let deep = (0..1_000_000).fold(end, |inner, _| heap.new_cons(inner, Term::NIL));
        let shared = (0..100).fold(deep, |inner, _| heap.new_cons(inner, inner));
        assert_eq!(heap.is_cyclic(shared), Some(false));
        assert_eq!(heap.variables(shared), [end]);
        assert_eq!(heap.variables_outside(shared, &[deep]), []);
        heap.bind(end, deep);
        assert_eq!(heap.is_cyclic(shared), Some(true));
        assert!(heap.is_ground(shared));
    }
}
