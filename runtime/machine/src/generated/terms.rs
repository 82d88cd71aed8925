//! Building, matching and testing terms, without checks.

use crate::area::WORD;
use crate::{Functor, Machine, Tag, Term, View};

/// The [`Machine::key`] of every unbound variable.
pub const VAR_KEY: Term = Term(Tag::Ref as u64);
/// The [`Machine::key`] of every list cell.
pub const LIST_KEY: Term = Term(Tag::List as u64);

impl Term {
    /// Whether both terms are small integers or atoms, which are equal only as words.
    #[inline(always)]
    pub fn both_are_words(self, other: Term) -> bool {
        (self.0 | other.0) & 0b101 == 0
    }

    /// `atom/1`, on a dereferenced term.
    #[inline(always)]
    pub fn is_atom(self) -> bool {
        self.has_tag(Tag::Atom)
    }

    /// `float/1`, on a dereferenced term.
    #[inline(always)]
    pub fn is_float(self) -> bool {
        self.has_tag(Tag::Float)
    }

    /// `atomic/1`, on a dereferenced term.
    #[inline(always)]
    pub fn is_atomic(self) -> bool {
        !self.is_var() && !self.is_compound()
    }

    /// `callable/1`, on a dereferenced term.
    #[inline(always)]
    pub fn is_callable(self) -> bool {
        self.is_atom() || self.is_compound()
    }
}

impl Machine {
    /// Follows bindings.
    #[inline(always)]
    pub unsafe fn deref(&self, term: Term) -> Term {
        self.heap.follow::<false>(term)
    }

    /// What clause selection switches on: the functor of a structure, an atom or a small
    /// integer itself, and the bare tag of anything else.
    #[inline(always)]
    pub unsafe fn key(&self, term: Term) -> Term {
        if term.has_tag(Tag::Struct) {
            self.heap.read(term.untag(Tag::Struct))
        } else if term.both_are_words(term) {
            term
        } else {
            Term(term.tag() as u64)
        }
    }

    /// The key, or that of a variable while a clause could wake a goal before it looks at the term.
    #[inline(always)]
    pub unsafe fn late_key(&self, term: Term) -> Term {
        if self.heap.has_attributed() {
            VAR_KEY
        } else {
            self.key(term)
        }
    }

    /// The dereferenced argument, counted from 0, of a dereferenced term with a compound key.
    /// For any other term, a word that has a variable's key.
    #[inline(always)]
    pub unsafe fn part(&self, term: Term, key: Term, index: usize) -> Term {
        if key == LIST_KEY && term.is_list_cell() {
            self.deref(self.heap.read(term.untag(Tag::List) + index * WORD))
        } else if key != LIST_KEY && self.has_functor(term, key) {
            self.deref(self.arg(term, index + 1))
        } else {
            VAR_KEY
        }
    }

    /// Whether a dereferenced term is a structure with this first cell.
    #[inline(always)]
    pub unsafe fn has_functor(&self, term: Term, functor: Term) -> bool {
        term.has_tag(Tag::Struct) && self.heap.read(term.untag(Tag::Struct)) == functor
    }

    /// `integer/1`, on a dereferenced term.
    #[inline(always)]
    pub unsafe fn is_integer(&self, term: Term) -> bool {
        term.is_int() || (term.has_tag(Tag::Box) && self.heap.view_of_box(term) == View::BigInt)
    }

    /// `number/1`, on a dereferenced term.
    #[inline(always)]
    pub unsafe fn is_number(&self, term: Term) -> bool {
        let is_boxed = || term.has_tag(Tag::Box) && self.heap.view_of_box(term) != View::String;
        term.is_int() || term.is_float() || is_boxed()
    }

    /// The head of a list cell.
    #[inline(always)]
    pub unsafe fn head(&self, list: Term) -> Term {
        self.heap.read(list.untag(Tag::List))
    }

    /// The tail of a list cell.
    #[inline(always)]
    pub unsafe fn tail(&self, list: Term) -> Term {
        self.heap.read(list.untag(Tag::List) + WORD)
    }

    /// An argument of a structure, counted from 1.
    #[inline(always)]
    pub unsafe fn arg(&self, structure: Term, position: usize) -> Term {
        self.heap
            .read(structure.untag(Tag::Struct) + position * WORD)
    }

    /// The name that `functor/3` gives a dereferenced term that is not a variable.
    #[inline(always)]
    pub unsafe fn name_of(&self, term: Term) -> Term {
        match term.tag() {
            Tag::Struct => Functor::from_word(self.heap.read(term.untag(Tag::Struct)))
                .name
                .term(),
            Tag::List => self.heap.list_name.term(),
            _ => term,
        }
    }

    /// The arity that `functor/3` gives a dereferenced term that is not a variable.
    #[inline(always)]
    pub unsafe fn arity_of(&self, term: Term) -> Term {
        Term::count(self.heap.argument_cells(term).1)
    }

    #[inline(always)]
    pub(super) unsafe fn append<const N: usize>(&mut self, tag: Tag, words: [Term; N]) -> Term {
        let start = self.heap.top;
        *self.heap.cells.at(start) = words;
        self.heap.top = start + N * WORD;
        Term::pointer(tag, start)
    }

    /// A new list cell.
    #[inline(always)]
    pub unsafe fn cons(&mut self, head: Term, tail: Term) -> Term {
        self.append(Tag::List, [head, tail])
    }

    /// New list cells, the last one first.
    #[inline(always)]
    pub unsafe fn list<const N: usize>(&mut self, elements: [Term; N], mut tail: Term) -> Term {
        for &element in elements.iter().rev() {
            tail = self.cons(element, tail);
        }
        tail
    }

    /// A new structure, from its functor and arguments.
    #[inline(always)]
    pub unsafe fn structure<const N: usize>(&mut self, cells: [Term; N]) -> Term {
        self.append(Tag::Struct, cells)
    }

    /// A new variable in a cell of its own.
    #[inline(always)]
    pub unsafe fn variable(&mut self) -> Term {
        self.append(Tag::Ref, [self.variable_at(0)])
    }

    /// A variable that will live in a cell of the next term built.
    #[inline(always)]
    pub unsafe fn variable_at(&self, cell: usize) -> Term {
        Term::pointer(Tag::Ref, self.heap.top + cell * WORD)
    }

    /// Makes room for more words than fuel has paid for.
    #[inline(always)]
    pub unsafe fn reserve(&mut self, words: usize) {
        self.heap.reserve(words);
    }

    /// Binds an unbound variable to a term that is not one.
    #[inline(always)]
    pub unsafe fn bind(&mut self, variable: Term, value: Term) {
        self.heap.bind_unchecked(variable, value);
    }

    /// Unifies a dereferenced term with an atom or a small integer.
    #[inline(always)]
    pub unsafe fn unifies_word(&mut self, term: Term, word: Term) -> bool {
        if term.is_var() {
            self.bind(term, word);
            return true;
        }
        term == word
    }

    /// Unifies two dereferenced terms.
    #[inline(always)]
    pub unsafe fn unifies(&mut self, left: Term, right: Term) -> bool {
        left == right || (!left.both_are_words(right) && self.unifies_distinct(left, right))
    }

    #[inline(never)]
    unsafe fn unifies_distinct(&mut self, left: Term, right: Term) -> bool {
        self.unify_different_words(left, right)
    }

    #[inline(always)]
    pub(super) unsafe fn unify_different_words(&mut self, left: Term, right: Term) -> bool {
        match (left.is_var(), right.is_var()) {
            (true, false) => self.bind(left, right),
            (false, true) => self.bind(right, left),
            _ => {
                return self
                    .heap
                    .equal_at_a_glance(left, right)
                    .unwrap_or_else(|| self.heap.unify_distinct::<false>(left, right));
            }
        }
        true
    }

    /// Whether two dereferenced terms are identical.
    #[inline(always)]
    pub unsafe fn identical(&mut self, left: Term, right: Term) -> bool {
        left == right
            || (!left.both_are_words(right)
                && self.heap.first_difference::<false>(left, right).is_none())
    }

    /// The state to come back to.
    #[inline(always)]
    pub unsafe fn mark(&self) -> crate::Mark {
        self.heap.mark()
    }

    /// Undoes bindings and drops terms made since the mark, unless they are kept.
    #[inline(always)]
    pub unsafe fn undo(&mut self, mark: crate::Mark) {
        if self.heap.trail_top != mark.trail {
            self.heap.undo_bindings(mark);
        }
        unsafe { self.discard(mark) }
    }

    /// Drops the terms made since the mark, when no binding stands. An inner failure undoes
    /// bindings, but what it has kept stays.
    #[inline(always)]
    pub unsafe fn discard(&mut self, mark: crate::Mark) {
        self.heap.top = mark.heap.max(self.heap.lowest_top);
    }
}
