//! Compiling heap terms to a pattern.

use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Cell, Heap, Operand, Pattern, Tag, Term};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Past this size a pattern is made with a table of its subterms, whatever the heap's size.
const LARGEST_UNSHARED: usize = 1 << 24;

/// Makes patterns, and keeps its buffers from one to the next.
#[derive(Default)]
pub(super) struct PatternMaker {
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
    #[inline]
    pub fn make(&mut self, heap: &mut Heap, head: Term, body: Option<Term>) -> Option<Pattern> {
        let (arguments, mut cells) = (heap.args(head), [Cell::END; 4]);
        let mut is_flat = body.is_none() && arguments.len() <= cells.len();
        for (cell, &argument) in cells.iter_mut().zip(arguments) {
            let argument = heap.deref(argument);
            *cell = Cell::of(argument);
            is_flat &= argument.both_are_words(argument);
        }
        if !is_flat {
            return self.make_any(heap, head, body);
        }
        Some(Pattern::new(
            SmallVec::from_buf_and_len(cells, arguments.len()),
            arguments.len(),
            0,
        ))
    }

    fn make_any(&mut self, heap: &mut Heap, head: Term, body: Option<Term>) -> Option<Pattern> {
        let arity = heap.args(head).len();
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
                    heap.args(head)[index]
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
        let variables = self.variables;
        let cells = if self.cells.capacity() > 1 << 12 {
            Vec::from(std::mem::take(self).cells.into_boxed_slice()).into()
        } else {
            SmallVec::from_slice(&self.cells)
        };
        made.map(|()| Pattern::new(cells, terms, variables))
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
                .extend([Cell::of(Term::count(variable)), heap.key(nested)]);
            if self.shared.is_none() {
                self.spare_variables.push(variable);
            }
            self.block(heap, nested)?;
        }
        self.cells.push(Cell::END);
        Some(heap.key(term))
    }

    /// A variable that has been met is bound to the cell for its later occurrences.
    #[inline(always)]
    fn leaf(&mut self, heap: &mut Heap, term: Term) -> Option<Cell> {
        match term.tag() {
            Tag::Int | Tag::Atom | Tag::Marker => Some(Cell::of(term)),
            Tag::Ref => {
                let number = self.new_variable();
                heap.bind(term, Cell::new(Operand::Value(number)).word());
                Some(Cell::new(Operand::First(number)))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn new_variable(&mut self) -> usize {
        self.spare_variables.pop().unwrap_or_else(|| {
            self.variables += 1;
            self.variables - 1
        })
    }

    #[inline(always)]
    fn block(&mut self, heap: &mut Heap, term: Term) -> Option<()> {
        if self.shared.is_none() && self.cells.len() > LARGEST_UNSHARED.min(heap.bytes() + 512) {
            return None;
        }
        if !term.is_compound() {
            let cells = heap.raw_block(term);
            self.cells
                .make_room(cells.size_hint().0 + 2)
                .then_some(())?;
            self.cells.extend(cells);
            return Some(());
        }
        let count = heap.args(term).len();
        let waiting = self.pending.len();
        let has_room = self.cells.make_room(count + 2)
            && self.pending.make_room(count)
            && self.spare_variables.make_room(1)
            && self.shared.as_mut().is_none_or(|it| it.make_room(count));
        has_room.then_some(())?;
        let first = self.cells.len();
        self.cells
            .extend(heap.args(term).iter().map(|&it| Cell::of(it)));
        for place in first..first + count {
            let argument = self.cells[place].word();
            if !argument.both_are_words(argument) {
                let argument = heap.deref(argument);
                self.cells[place] = self
                    .leaf(heap, argument)
                    .unwrap_or_else(|| self.nested(argument));
            }
        }
        self.pending[waiting..].reverse();
        Some(())
    }

    #[inline(always)]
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
