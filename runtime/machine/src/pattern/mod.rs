//! Terms compiled for unification, so that a clause is matched without being copied.
//!
//! A pattern starts with one [`Cell`] for each of its terms. A compound term's cell is its
//! key, and its blocks follow in a stream: the cells of its arguments, then for each compound
//! term nested in it the variable that holds it, its key and its cells, then an end mark.
//! `p(f(g(X)), X)` is `f/1 value(1) | first(0) | 0 g/1 first(1) | end`.

mod matching;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::area::WORD;
use super::{Atom, Functor, Heap, Tag, Term};

/// One word of a pattern: a constant, a numbered variable, or the key of a larger term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Cell(Term);

/// What a cell that is an argument stands for.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    /// An atom or a small integer.
    Constant(Term),
    /// The first occurrence of a variable, which sets it.
    First(usize),
    /// A later occurrence.
    Value(usize),
}

impl Cell {
    /// The key of list cells.
    pub const LIST: Cell = Cell(Term(Tag::List as u64));
    /// Ends the blocks of one term.
    pub const END: Cell = Cell(Term::NIL);

    /// The cell for an argument.
    #[inline]
    pub fn new(operand: Operand) -> Cell {
        Cell(match operand {
            Operand::Constant(term) => {
                assert!(matches!(term.tag(), Tag::Int | Tag::Atom));
                term
            }
            Operand::First(number) => Term::pointer(Tag::Ref, number * WORD),
            Operand::Value(number) => Term::pointer(Tag::Marker, number * WORD),
        })
    }

    /// The key of terms that are known by a hash.
    #[inline]
    pub fn hashed(hash: u64) -> Cell {
        Cell(Term(hash << 3 | Tag::Float as u64))
    }

    /// A number that only equal cells share. Those of atoms and of integers are mostly dense.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0.0
    }

    /// The inverse of [`Cell::new`].
    #[inline(always)]
    pub fn operand(self) -> Operand {
        if self.0.is_var() {
            Operand::First(self.0.to_count())
        } else if self.0.has_tag(Tag::Marker) {
            Operand::Value(self.0.to_count())
        } else {
            Operand::Constant(self.0)
        }
    }

    /// Whether it stands for a variable, and so agrees with any key.
    #[inline(always)]
    pub fn is_variable(self) -> bool {
        self.0.is_var() | self.0.has_tag(Tag::Marker)
    }

    /// The atom that it is, or the name of the structures that it is the key of.
    pub fn atom(self) -> Option<Atom> {
        self.0.as_atom()
    }

    /// How many arguments the terms with this key have.
    #[inline(always)]
    pub fn arity(self) -> usize {
        match self.0.tag() {
            Tag::List => 2,
            Tag::Atom => Functor::from_word(self.0).arity as usize,
            _ => 0,
        }
    }

    /// The cell that is this word.
    #[inline(always)]
    pub fn of(word: Term) -> Cell {
        Cell(word)
    }

    /// The word that it is.
    #[inline(always)]
    pub fn word(self) -> Term {
        self.0
    }

    /// Whether it is the key of a term that has blocks in the stream.
    #[inline(always)]
    pub fn has_blocks(self) -> bool {
        self.arity() > 0 || self.0.has_tag(Tag::Float)
    }
}

/// Some terms, compiled.
#[derive(Clone, Default)]
pub struct Pattern {
    /// Most facts are a few words, and then need no block of memory.
    cells: SmallVec<[Cell; 4]>,
    terms: u32,
    variables: u32,
}

impl Pattern {
    /// So many terms, with so many variables. Matching checks the cells as it goes.
    #[inline]
    pub fn new(cells: SmallVec<[Cell; 4]>, terms: usize, variables: usize) -> Pattern {
        let (terms, variables) = (terms as u32, variables as u32);
        Pattern {
            cells,
            terms,
            variables,
        }
    }

    /// Its terms, if they are all atoms or small integers.
    #[inline(always)]
    pub fn words(&self) -> Option<&[Term]> {
        let cells = &self.cells[..];
        // SAFETY: a cell is a term, and without variables or blocks each is a constant.
        let words = unsafe { std::slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) };
        (self.variables == 0 && cells.len() == self.terms()).then_some(words)
    }

    /// All its cells.
    #[inline(always)]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many terms it was made from.
    #[inline(always)]
    pub fn terms(&self) -> usize {
        self.terms as usize
    }

    /// How many variables matching it needs.
    #[inline(always)]
    pub fn variables(&self) -> usize {
        self.variables as usize
    }

    /// The key or variable that stands for one of its terms.
    #[inline(always)]
    pub fn key(&self, index: usize) -> Cell {
        self.cells[index]
    }

    /// The memory that it holds.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.cells)
    }

    /// Visits every atom in it, for the collector.
    pub fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        let mut position = 0;
        while let Some(cell) = self.cells.get(position) {
            cell.atom().into_iter().for_each(&mut *visit);
            position += 1;
            if cell.0.has_tag(Tag::Box) {
                position += raw_length(*cell);
            }
        }
    }
}

/// The block of a float or a box is a header, with its length and its tag, and its raw words.
#[inline]
pub fn raw_length(header: Cell) -> usize {
    header.0.to_count() >> 1
}

impl Heap {
    /// What indexing knows a dereferenced term by. Bound terms with different keys do not unify.
    #[inline(always)]
    pub fn key(&self, term: Term) -> Cell {
        if term.is_list_cell() {
            Cell::LIST
        } else if term.has_tag(Tag::Struct) {
            Cell(self.cell(term.untag(Tag::Struct)))
        } else if matches!(term.tag(), Tag::Float | Tag::Box) {
            self.raw_key(term)
        } else {
            Cell(term)
        }
    }

    /// The block of a dereferenced float or box.
    pub fn raw_block(&self, term: Term) -> impl Iterator<Item = Cell> {
        let words = self.raw_words(term);
        let header = words.len() << 1 | usize::from(term.has_tag(Tag::Box));
        let header = Term::pointer(Tag::Box, header * crate::area::WORD);
        [header].into_iter().chain(words.iter().copied()).map(Cell)
    }

    #[inline(never)]
    fn raw_key(&self, term: Term) -> Cell {
        Cell::hashed(FxBuildHasher.hash_one(self.raw_words(term)))
    }
}
