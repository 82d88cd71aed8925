//! Terms compiled for unification, so that a clause is matched without being copied.
//!
//! A pattern starts with one [`Cell`] for each of its terms. A compound term's cell is its
//! key, and its blocks follow in a stream: the cells of its arguments, then for each compound
//! term nested in it the variable that holds it, its key and its cells, then an end mark.
//! `p(f(g(X)), X)` is `f/1 value(1) | first(0) | 0 g/1 first(1) | end`.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::area::WORD;
use super::{Atom, Functor, Heap, Tag, Term};

/// Past this size a pattern is made with a table of its subterms, whatever the heap's size.
const LARGEST_UNSHARED: usize = 1 << 24;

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
    const END: Cell = Cell(Term::NIL);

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

    #[inline(always)]
    fn has_blocks(self) -> bool {
        self.arity() > 0 || self.0.has_tag(Tag::Float)
    }
}

/// Some terms, compiled.
#[derive(Default)]
pub struct Pattern {
    cells: Box<[Cell]>,
    terms: u32,
    variables: u32,
}

impl Pattern {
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
fn raw_length(header: Cell) -> usize {
    header.0.to_count() >> 1
}

/// Makes patterns, and keeps its buffers from one to the next.
#[derive(Default)]
pub struct PatternMaker {
    cells: Vec<Cell>,
    /// Nested terms without a block yet, each with the variable that holds it.
    pending: Vec<(usize, Term)>,
    spare_variables: Vec<usize>,
    variables: usize,
    /// The variable of each nested term, once the terms have proved shared or cyclic.
    shared: Option<FxHashMap<Term, usize>>,
}

impl PatternMaker {
    /// Compiles the arguments of `head`, then `body` if there is one. Attributes are dropped.
    /// `None` if memory ran out.
    pub fn make(&mut self, heap: &mut Heap, head: Term, body: Option<Term>) -> Option<Pattern> {
        let (first, arity) = heap.argument_cells(heap.deref(head));
        let terms = arity + usize::from(body.is_some());
        let attempt = |maker: &mut Self, heap: &mut Heap| {
            let mark = heap.mark();
            maker.cells.clear();
            maker.cells.resize(terms, Cell::END);
            maker.pending.clear();
            maker.spare_variables.clear();
            maker.variables = 0;
            let made = (0..terms).try_for_each(|index| {
                let term = if index < arity {
                    heap.cell(first + index * WORD)
                } else {
                    body?
                };
                maker.cells[index] = maker.outer_cell(heap, term)?;
                Some(())
            });
            heap.undo_bindings(mark);
            made
        };
        let mut made = attempt(self, heap);
        if made.is_none() {
            self.shared = Some(FxHashMap::default());
            made = attempt(self, heap);
            self.shared = None;
        }
        let variables = self.variables as u32;
        let cells = if self.cells.capacity() > 1 << 12 {
            std::mem::take(self).cells.into_boxed_slice()
        } else {
            Box::from(&*self.cells)
        };
        made.map(|()| Pattern {
            cells,
            terms: terms as u32,
            variables,
        })
    }

    #[inline]
    fn outer_cell(&mut self, heap: &mut Heap, term: Term) -> Option<Cell> {
        let term = heap.deref(term);
        if let Some(cell) = self.leaf(heap, term) {
            return Some(cell);
        }
        self.block(heap, term)?;
        while let Some((variable, nested)) = self.pending.pop() {
            self.cells
                .extend([Cell(Term::count(variable)), heap.key(nested)]);
            if self.shared.is_none() {
                self.spare_variables.push(variable);
            }
            self.block(heap, nested)?;
        }
        self.cells.push(Cell::END);
        Some(heap.key(term))
    }

    /// A variable that has been met is bound to the cell for its later occurrences.
    #[inline]
    fn leaf(&mut self, heap: &mut Heap, term: Term) -> Option<Cell> {
        match term.tag() {
            Tag::Int | Tag::Atom | Tag::Marker => Some(Cell(term)),
            Tag::Ref => {
                let number = self.new_variable();
                heap.bind(term, Cell::new(Operand::Value(number)).0);
                Some(Cell::new(Operand::First(number)))
            }
            _ => None,
        }
    }

    fn new_variable(&mut self) -> usize {
        self.spare_variables.pop().unwrap_or_else(|| {
            self.variables += 1;
            self.variables - 1
        })
    }

    fn block(&mut self, heap: &mut Heap, term: Term) -> Option<()> {
        if self.shared.is_none() && self.cells.len() > LARGEST_UNSHARED.min(heap.top + 512) {
            return None;
        }
        if !term.is_compound() {
            let words = heap.raw_words(term);
            let header = words.len() << 1 | usize::from(term.has_tag(Tag::Box));
            self.cells.try_reserve(words.len() + 3).ok()?;
            self.cells
                .push(Cell(Term::pointer(Tag::Box, header * WORD)));
            self.cells.extend(words.iter().map(|&word| Cell(word)));
            return Some(());
        }
        let (first, count) = heap.argument_cells(term);
        let waiting = self.pending.len();
        self.cells.try_reserve(count + 2).ok()?;
        for index in 0..count {
            let argument = heap.deref(heap.cell(first + index * WORD));
            let cell = self
                .leaf(heap, argument)
                .unwrap_or_else(|| self.nested(argument));
            self.cells.push(cell);
        }
        self.pending[waiting..].reverse();
        Some(())
    }

    fn nested(&mut self, term: Term) -> Cell {
        if let Some(&variable) = self.shared.as_ref().and_then(|shared| shared.get(&term)) {
            return Cell::new(Operand::Value(variable));
        }
        let variable = self.new_variable();
        if let Some(shared) = &mut self.shared {
            shared.insert(term, variable);
        }
        self.pending.push((variable, term));
        Cell::new(Operand::First(variable))
    }
}

impl Heap {
    /// What indexing knows a dereferenced term by. Bound terms with different keys do not unify.
    #[inline(always)]
    pub fn key(&self, term: Term) -> Cell {
        if term.is_list_cell() {
            Cell::LIST
        } else if term.has_tag(Tag::Struct) {
            // SAFETY: terms are live.
            Cell(unsafe { self.read(term.untag(Tag::Struct)) })
        } else if matches!(term.tag(), Tag::Float | Tag::Box) {
            self.raw_key(term)
        } else {
            Cell(term)
        }
    }

    #[inline(never)]
    fn raw_key(&self, term: Term) -> Cell {
        let hash = FxBuildHasher.hash_one(self.raw_words(term));
        Cell(Term(hash << 3 | Tag::Float as u64))
    }

    /// Unifies terms with the first terms of a pattern, and sets the variables that occur there.
    #[inline(always)]
    pub fn match_pattern(
        &mut self,
        pattern: &Pattern,
        terms: &[Term],
        variables: &mut [Term],
    ) -> bool {
        let (outer, mut stream) = pattern.cells.split_at(pattern.terms());
        for (&cell, &term) in outer.iter().zip(terms) {
            if !cell.has_blocks() {
                if self.match_leaf(cell, term, variables) {
                    continue;
                }
                return false;
            }
            let (mut key, mut term) = (cell, term);
            loop {
                let (block, rest);
                let matched = if key.0.has_tag(Tag::Float) {
                    (block, rest) = stream.split_at(1 + raw_length(stream[0]));
                    self.match_raw(block, term)
                } else {
                    (block, rest) = stream.split_at(key.arity());
                    self.match_compound(key, block, term, variables)
                };
                if !matched {
                    return false;
                }
                if rest[0] == Cell::END {
                    stream = &rest[1..];
                    break;
                }
                (term, key, stream) = (variables[rest[0].0.to_count()], rest[1], &rest[2..]);
            }
        }
        true
    }

    #[inline(always)]
    fn match_leaf(&mut self, cell: Cell, term: Term, variables: &mut [Term]) -> bool {
        match cell.operand() {
            Operand::First(number) => {
                variables[number] = term;
                true
            }
            Operand::Value(number) => self.unify_quickly(variables[number], term),
            Operand::Constant(constant) => {
                let term = self.deref(term);
                if term.is_var() {
                    // SAFETY: dereferenced and unbound.
                    unsafe { self.bind_unchecked(term, constant) };
                    return true;
                }
                term == constant
            }
        }
    }

    /// Unifies, with the binding of a variable to a value inlined.
    #[inline(always)]
    pub fn unify_quickly(&mut self, left: Term, right: Term) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        if left.is_var() == right.is_var() {
            return left == right || self.unify_distinct(left, right);
        }
        let (variable, value) = if left.is_var() {
            (left, right)
        } else {
            (right, left)
        };
        // SAFETY: dereferenced and unbound.
        unsafe { self.bind_unchecked(variable, value) };
        true
    }

    #[inline(never)]
    fn match_raw(&mut self, block: &[Cell], term: Term) -> bool {
        let tag = if block[0].0.to_count() & 1 == 1 {
            Tag::Box
        } else {
            Tag::Float
        };
        let words = block[1..].iter().map(|cell| cell.0);
        let term = self.deref(term);
        if term.is_var() {
            let value = Term::pointer(tag, self.push_words(words));
            self.bind(term, value);
            return true;
        }
        term.has_tag(tag) && words.eq(self.raw_words(term).iter().copied())
    }

    /// Unifies a term with the compound term that has this key and these arguments.
    #[inline(always)]
    pub fn match_compound(
        &mut self,
        key: Cell,
        arguments: &[Cell],
        term: Term,
        variables: &mut [Term],
    ) -> bool {
        debug_assert!(arguments.len() == key.arity() && !arguments.is_empty());
        let term = self.deref(term);
        if term.is_var() {
            let built = self.build_compound(key, arguments, variables);
            // SAFETY: dereferenced and unbound.
            unsafe { self.bind_unchecked(term, built) };
            return true;
        }
        let mut offset = term.offset();
        if key == Cell::LIST {
            if !term.is_list_cell() {
                return false;
            }
        // SAFETY: terms are live.
        } else if term.has_tag(Tag::Struct) && unsafe { self.read(offset) } == key.0 {
            offset += WORD;
        } else {
            return false;
        }
        for &cell in arguments {
            // SAFETY: the term has the key's arity.
            let argument = unsafe { self.read(offset) };
            if !self.match_leaf(cell, argument, variables) {
                return false;
            }
            offset += WORD;
        }
        true
    }

    /// A new compound term with this key and these arguments.
    #[inline(always)]
    pub fn build_compound(
        &mut self,
        key: Cell,
        arguments: &[Cell],
        variables: &mut [Term],
    ) -> Term {
        debug_assert!(arguments.len() == key.arity() && !arguments.is_empty());
        self.reserve(arguments.len() + 1);
        let mut top = self.top;
        let mut built = Term::pointer(Tag::List, top);
        if key != Cell::LIST {
            built = Term::pointer(Tag::Struct, top);
            // SAFETY: within the room just reserved.
            unsafe { self.write(top, key.0) };
            top += WORD;
        }
        for &cell in arguments {
            let word = match cell.operand() {
                Operand::Constant(constant) => constant,
                Operand::Value(number) => variables[number],
                Operand::First(number) => {
                    variables[number] = Term::pointer(Tag::Ref, top);
                    Term::pointer(Tag::Ref, top)
                }
            };
            // SAFETY: within the room just reserved.
            unsafe { self.write(top, word) };
            top += WORD;
        }
        self.top = top;
        built
    }
}
