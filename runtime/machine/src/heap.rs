//! The heap: making terms and looking into them.
//!
//! It starts with the root cells and the program's constants, which never move. Making a
//! term never collects; it may grow the heap. Methods that take a term apart expect it
//! dereferenced, and those that return an argument dereference it.

use super::area::{Area, WORD};
use super::{Atom, Functor, STEP_WORDS, Tag, Term};
use crate::Program;

/// A cell at a fixed place, for state that backtracking restores. It starts as `[]`.
#[derive(Clone, Copy, Debug)]
pub enum RootCell {
    /// The terms that `term_ref/2` has numbered.
    References,
    /// The constraint solver's state.
    Solver,
    /// Pending cleanup handlers.
    Cleanups,
    /// What the answer that is being derived holds only on condition of.
    Delays,
    /// Within `call_residue_vars/2`, the variables that have been given attributes.
    Residue,
}

/// The kind of a dereferenced term. List cells are compound terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    /// An unbound variable, with or without attributes.
    Var,
    /// An integer that fits in a word.
    Int(i64),
    /// Any other integer; see [`Heap::big_integer`].
    BigInt,
    /// A rational number that is not an integer; see [`Heap::ratio_words`].
    Ratio,
    /// A float.
    Float(f64),
    /// An atom.
    Atom(Atom),
    /// A string; see [`Heap::string`].
    String,
    /// A structure or a list cell.
    Compound(Functor),
}

/// The terms of one machine, and the trail of changes to them.
#[repr(C)]
pub struct Heap {
    pub(crate) top: usize,
    pub(crate) trail_top: usize,
    pub(crate) cells: Area,
    pub(crate) trail: Area,
    /// Backtracking frees no cell below this offset.
    pub(crate) lowest_top: usize,
    /// The capacity, less the room that fuel has paid for.
    pub(crate) limit: usize,
    /// The trail has been searched for attributed variables up to here; `MAX` without any.
    pub(crate) wake_mark: usize,
    /// No attributed variable lies below this offset; `MAX` without any.
    pub(crate) oldest_attributed: usize,
    /// Where the root cells and constants end.
    pub(crate) floor: usize,
    /// Where the cells made since the last collection start.
    pub(crate) young_start: usize,
    /// Cells below this offset may be in use after any backtracking; see [`Heap::keep_terms`].
    pub(crate) kept_top: usize,
    /// Old cells that were given a young value, off the trail.
    pub(crate) reassigned: Vec<usize>,
    pub(crate) list_name: Atom,
    pub(crate) floats_first: bool,
    pub(crate) checks_occurs: bool,
    pub(crate) pending_pairs: Vec<super::unify::Pairs>,
    pub(crate) scratch: super::stored::Block,
}

impl Heap {
    /// The byte offset of a program's first constant.
    pub const CONSTANTS_START: usize = 5 * WORD;

    pub(crate) fn new(program: &Program) -> Heap {
        let words = 32 * STEP_WORDS + program.constants.len() / WORD;
        let choices = program.dialect.choices();
        let mut heap = Heap {
            top: 0,
            trail_top: 0,
            cells: Area::new(words),
            trail: Area::new(words),
            limit: (words - STEP_WORDS) * WORD,
            wake_mark: usize::MAX,
            oldest_attributed: usize::MAX,
            floor: 0,
            lowest_top: 0,
            young_start: 0,
            kept_top: 0,
            reassigned: Vec::new(),
            list_name: match choices.list_functor {
                "[|]" => atom!("[|]"),
                _ => atom!("."),
            },
            floats_first: choices.floats_before_integers,
            checks_occurs: false,
            pending_pairs: Vec::new(),
            scratch: super::stored::Block::default(),
        };
        heap.push_words((0..Heap::CONSTANTS_START / WORD).map(|_| Term::NIL));
        let (constants, _) = program.constants.as_chunks::<WORD>();
        heap.push_words(
            constants
                .iter()
                .map(|bytes| Term(u64::from_le_bytes(*bytes))),
        );
        (heap.floor, heap.young_start) = (heap.top, heap.top);
        heap
    }

    /// The bytes in use.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.top
    }

    /// The functor of list cells in this dialect.
    #[inline]
    pub fn list_functor(&self) -> Functor {
        Functor::new(self.list_name, 2)
    }

    /// Makes room for `words` more words; false if the system refuses.
    #[inline]
    pub fn try_reserve(&mut self, words: usize) -> bool {
        let end = self.top.saturating_add(words.saturating_mul(WORD));
        end <= self.limit || self.grow_to(end)
    }

    /// Makes room for an amount that the memory limit has no need to judge.
    #[inline]
    pub fn reserve(&mut self, words: usize) {
        if self.top + words * WORD > self.limit {
            self.insist_on(self.top + words * WORD);
        }
    }

    #[cold]
    #[inline(never)]
    fn insist_on(&mut self, end: usize) {
        let paid_for = self.capacity() - self.limit;
        self.trail.insist(end + paid_for);
        self.cells.insist(end + paid_for);
        self.limit = self.capacity() - paid_for;
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn grow_to(&mut self, end: usize) -> bool {
        let paid_for = self.capacity() - self.limit;
        let needed = end.saturating_add(paid_for);
        let grown = self.trail.ensure(needed) && self.cells.ensure(needed);
        self.limit = self.capacity() - paid_for;
        grown
    }

    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.cells.capacity().min(self.trail.capacity())
    }

    /// Appends words, and returns the offset of the first.
    #[inline]
    pub(crate) fn push_words(&mut self, words: impl ExactSizeIterator<Item = Term>) -> usize {
        let (start, length) = (self.top, words.len());
        self.reserve(length);
        let mut end = start;
        for word in words.take(length) {
            // SAFETY: within the room just reserved.
            unsafe { self.write(end, word) };
            end += WORD;
        }
        self.top = end;
        start
    }

    /// # Safety
    /// The cell is below the top.
    #[inline(always)]
    pub(crate) unsafe fn read(&self, offset: usize) -> Term {
        // SAFETY: cells below the top are initialised.
        unsafe { *self.cells.at(offset) }
    }

    /// # Safety
    /// The cell is below the capacity.
    #[inline(always)]
    pub(crate) unsafe fn write(&mut self, offset: usize, word: Term) {
        // SAFETY: by the caller's promise.
        unsafe { *self.cells.at(offset) = word }
    }

    #[inline(always)]
    pub(crate) fn cell(&self, offset: usize) -> Term {
        assert!(offset < self.top, "a term outlived its heap cells");
        // SAFETY: just checked.
        unsafe { self.read(offset) }
    }

    /// A run of cells.
    #[inline(always)]
    pub(crate) fn cells_at(&self, start: usize, count: usize) -> &[Term] {
        let fits = start <= self.top && count <= (self.top - start) / WORD;
        assert!(fits, "a term outlived its heap cells");
        // SAFETY: just checked; the borrow keeps the heap from moving.
        unsafe { std::slice::from_raw_parts(self.cells.at(start), count) }
    }

    /// A cell, for the algorithms that serve both safe and compiled code.
    ///
    /// # Safety
    /// Unless `CHECKED`, the cell is below the top.
    #[inline(always)]
    pub(crate) unsafe fn fetch<const CHECKED: bool>(&self, offset: usize) -> Term {
        if CHECKED {
            return self.cell(offset);
        }
        debug_assert!(offset < self.top);
        // SAFETY: by the caller's promise.
        unsafe { self.read(offset) }
    }

    /// Follows bindings to a value or to an unbound variable.
    #[inline(always)]
    pub fn deref(&self, term: Term) -> Term {
        // SAFETY: checked.
        unsafe { self.follow::<true>(term) }
    }

    /// # Safety
    /// Unless `CHECKED`, the term is live.
    #[inline(always)]
    pub(crate) unsafe fn follow<const CHECKED: bool>(&self, mut term: Term) -> Term {
        while term.is_var() {
            // SAFETY: by the caller's promise.
            let value = unsafe { self.fetch::<CHECKED>(term.untag(Tag::Ref)) };
            if value == term {
                break;
            }
            term = value;
        }
        term
    }

    /// The kind of a term, after following bindings.
    #[inline(always)]
    pub fn view(&self, term: Term) -> View {
        let term = self.deref(term);
        match term.tag() {
            Tag::Int => View::Int(term.0 as i64 >> 3),
            Tag::Ref | Tag::Marker => View::Var,
            Tag::Atom => View::Atom(Functor::from_word(term).name),
            Tag::List => View::Compound(self.list_functor()),
            Tag::Struct => View::Compound(Functor::from_word(self.cell(term.offset()))),
            Tag::Float => View::Float(f64::from_bits(self.cell(term.offset()).0)),
            Tag::Box => self.view_of_box(term),
        }
    }

    /// The name and arity of an atom or a compound term, after following bindings.
    #[inline(always)]
    pub fn functor(&self, term: Term) -> Option<Functor> {
        let term = self.deref(term);
        if term.has_tag(Tag::Struct) {
            Some(Functor::from_word(self.cell(term.offset())))
        } else if term.has_tag(Tag::Atom) {
            Some(Functor::from_word(term))
        } else {
            term.is_list_cell().then(|| self.list_functor())
        }
    }

    /// The offset and number of a term's arguments; none unless it is compound.
    #[inline(always)]
    pub(crate) fn argument_cells(&self, term: Term) -> (usize, usize) {
        match term.tag() {
            Tag::List => (term.offset(), 2),
            Tag::Struct => {
                let arity = Functor::from_word(self.cell(term.offset())).arity;
                (term.offset() + WORD, arity as usize)
            }
            _ => (0, 0),
        }
    }

    /// The arguments of a term as they are stored, not dereferenced; none unless it is compound.
    #[inline(always)]
    pub fn args(&self, term: Term) -> &[Term] {
        let (start, count) = self.argument_cells(self.deref(term));
        self.cells_at(start, count)
    }

    /// An argument of a compound term, counted from 0, dereferenced.
    #[inline(always)]
    pub fn arg(&self, term: Term, index: usize) -> Term {
        self.deref(self.args(term)[index])
    }

    /// The head and tail of a word that is a list cell, as they are stored.
    #[inline(always)]
    pub fn list_cell(&self, word: Term) -> Option<[Term; 2]> {
        word.is_list_cell().then(|| {
            let tail = self.cell(word.offset() + WORD);
            [self.cell(word.offset()), tail]
        })
    }

    /// The dereferenced head and tail of a list cell.
    #[inline]
    pub fn as_cons(&self, term: Term) -> Option<(Term, Term)> {
        let [head, tail] = self.list_cell(self.deref(term))?;
        Some((self.deref(head), self.deref(tail)))
    }

    /// The dereferenced arguments of a compound term with this name and `N` arguments.
    #[inline(always)]
    pub fn as_compound<const N: usize>(&self, term: Term, name: Atom) -> Option<[Term; N]> {
        (self.functor(term)? == Functor::new(name, N as u32)).then_some(())?;
        let mut arguments: [Term; N] = *self.args(term).first_chunk()?;
        arguments.iter_mut().for_each(|it| *it = self.deref(*it));
        Some(arguments)
    }

    /// Counts list cells and returns what ends them, dereferenced: a list cell if they are cyclic.
    pub fn skip_list(&self, list: Term) -> (usize, Term) {
        let (mut length, mut rest) = (0, self.deref(list));
        let longest_acyclic = self.top / WORD;
        while rest.is_list_cell() && length <= longest_acyclic {
            rest = self.deref(self.cell(rest.offset() + WORD));
            length += 1;
        }
        (length, rest)
    }

    /// A new unbound variable.
    #[inline]
    pub fn new_var(&mut self) -> Term {
        let variable = Term::pointer(Tag::Ref, self.top);
        self.push_words([variable].into_iter());
        variable
    }

    /// A new list cell.
    #[inline]
    pub fn new_cons(&mut self, head: Term, tail: Term) -> Term {
        Term::pointer(Tag::List, self.push_words([head, tail].into_iter()))
    }

    /// A new proper list.
    pub fn new_list(&mut self, elements: &[Term]) -> Term {
        self.new_list_onto(elements, Term::NIL)
    }

    /// A new list that ends in `tail`.
    pub fn new_list_onto(&mut self, elements: &[Term], tail: Term) -> Term {
        self.new_list_from(elements.iter().copied(), tail)
    }

    /// The same, of elements that need no heap to be made.
    #[inline]
    pub fn new_list_from(
        &mut self,
        elements: impl ExactSizeIterator<Item = Term>,
        tail: Term,
    ) -> Term {
        let (start, length) = (self.top, elements.len());
        assert!(length <= usize::MAX / (4 * WORD), "no list is so long");
        self.reserve(2 * length);
        let mut end = start;
        for element in elements.take(length) {
            // SAFETY: within the room just reserved.
            unsafe { *self.cells.at(end) = [element, Term::pointer(Tag::List, end + 2 * WORD)] };
            end += 2 * WORD;
        }
        if end == start {
            return tail;
        }
        self.top = end;
        self.set_cell(end - WORD, tail);
        Term::pointer(Tag::List, start)
    }

    /// A new list of distinct unbound variables.
    pub fn new_variable_list(&mut self, length: usize) -> Term {
        if length == 0 {
            return Term::NIL;
        }
        assert!(length <= usize::MAX / (4 * WORD), "no list is so long");
        let start = self.top;
        self.push_words((0..2 * length).map(|index| match index % 2 {
            0 => Term::pointer(Tag::Ref, start + index * WORD),
            _ => Term::pointer(Tag::List, start + (index + 1) * WORD),
        }));
        // SAFETY: the last cell written.
        unsafe { self.write(self.top - WORD, Term::NIL) };
        Term::pointer(Tag::List, start)
    }

    /// A new compound term; an atom without arguments, a list cell for the list functor.
    #[inline]
    pub fn new_compound(&mut self, name: Atom, arguments: &[Term]) -> Term {
        if arguments.is_empty() {
            return name.term();
        }
        let term = self.start_compound(Functor::new(name, arguments.len() as u32));
        self.push_words(arguments.iter().copied());
        term
    }

    /// A new term whose arguments are distinct unbound variables.
    pub fn new_skeleton(&mut self, functor: Functor) -> Term {
        if functor.arity == 0 {
            return functor.name.term();
        }
        let term = self.start_compound(functor);
        let first = self.top;
        let cells = 0..functor.arity as usize;
        self.push_words(cells.map(|index| Term::pointer(Tag::Ref, first + index * WORD)));
        term
    }

    #[inline]
    fn start_compound(&mut self, functor: Functor) -> Term {
        if functor == self.list_functor() {
            Term::pointer(Tag::List, self.top)
        } else {
            Term::pointer(Tag::Struct, self.push_words([functor.word()].into_iter()))
        }
    }

    /// A new float.
    #[inline]
    pub fn new_float(&mut self, value: f64) -> Term {
        // One NaN only, so that no float looks like the marker of an attributed variable.
        let value = if value.is_nan() { f64::NAN } else { value };
        Term::pointer(
            Tag::Float,
            self.push_words([Term(value.to_bits())].into_iter()),
        )
    }

    /// An integer, boxed only if it must be.
    #[inline]
    pub fn new_integer(&mut self, value: i64) -> Term {
        Term::try_int(value).unwrap_or_else(|| self.new_digits(value < 0, &[value.unsigned_abs()]))
    }

    /// Whether a dereferenced compound term is one of the program's shared constants.
    pub fn is_constant(&self, term: Term) -> bool {
        term.offset() < self.floor
    }
}
