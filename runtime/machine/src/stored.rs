//! Terms kept off the heap: copies that outlive backtracking, and the bags of `findall/3`.
//!
//! A block is heap cells with offsets from its own start, then the raw words of floats and
//! boxes, apart, so that loading it is one pass that adds a base chosen by the tag.

use rustc_hash::FxHashMap;

use super::area::WORD;
use super::attributes::MARKER;
use super::{Atom, Heap, Machine, Outcome, Tag, Term};
use crate::headroom::{self, Buffer};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Block {
    cells: Vec<Term>,
    raw: Vec<Term>,
    has_attributed: bool,
}

/// A copy of a term with fresh variables. Two are equal if the terms were variants.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StoredTerm(Block);

/// A stack of lists under construction, one for each running `findall/3`.
#[derive(Default)]
pub struct Bags {
    /// Those past `depth` are empty, and kept for their storage.
    blocks: Vec<(Block, usize)>,
    depth: usize,
    bytes: usize,
    /// The system has refused room for more bags; the next safe point says so.
    pub(super) is_short: bool,
}

enum Overflow {
    /// The copy outgrew the heap, so the term shares subterms or is cyclic.
    Shared,
    Memory,
}

impl Block {
    fn bytes(&self) -> usize {
        (self.cells.len() + self.raw.len()) * WORD
    }

    fn clear(&mut self) {
        if self.cells.capacity() + self.raw.capacity() > 1 << 17 {
            *self = Block::default();
        }
        self.cells.clear();
        self.raw.clear();
        self.has_attributed = false;
    }

    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.cells
            .iter()
            .filter_map(|cell| cell.as_atom())
            .for_each(visit);
    }
}

impl StoredTerm {
    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// Visits every atom in it, for the collector.
    pub fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.0.visit_atoms(visit);
    }
}

impl Bags {
    /// The memory that the open bags hold.
    #[inline]
    pub fn bytes(&self) -> usize {
        // Even an empty bag has its record, and the least that the allocator gives out.
        self.bytes + self.depth * (size_of::<(Block, usize)>() + 6 * WORD)
    }

    /// How many bags are open.
    #[inline]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Opens an empty bag.
    #[inline]
    pub fn open(&mut self) {
        if self.depth == self.blocks.len() {
            let had_room = headroom::push(&mut self.blocks, (Block::default(), 0));
            self.is_short |= !(had_room && headroom::claim(size_of::<Block>()));
        }
        // Cell 0 is the list; the second field is the cell that holds its `[]`.
        let (block, tail) = &mut self.blocks[self.depth];
        block.cells.push(Term::NIL);
        *tail = 0;
        self.depth += 1;
        self.bytes += WORD;
    }

    /// Drops the bags opened since there were `depth`, as an exception must.
    #[inline]
    pub fn truncate(&mut self, depth: usize) {
        while self.depth > depth {
            self.depth -= 1;
            let (block, _) = &mut self.blocks[self.depth];
            self.bytes -= block.bytes();
            block.clear();
        }
    }

    /// Frees the storage that closed bags have kept.
    pub(super) fn release_spare(&mut self) {
        self.blocks.truncate(self.depth);
        self.blocks.shrink_to_fit();
    }

    /// Visits every atom in them, for the collector.
    pub fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.blocks
            .iter()
            .for_each(|(block, _)| block.visit_atoms(visit));
    }
}

impl Heap {
    /// Turns the heap terms in the block's cells from `start` on into copies within the block.
    /// Returns whether it met a variable, or `None` if memory ran out.
    fn copy_out(&mut self, block: &mut Block, start: usize, attributes: bool) -> Option<bool> {
        let (root, end, raw_end) = (block.cells[start], block.cells.len(), block.raw.len());
        let mark = self.mark();
        let mut copied = self.scan::<false>(block, start, attributes);
        if let Err(Overflow::Shared) = copied {
            self.undo_bindings(mark);
            block.cells.truncate(end);
            block.raw.truncate(raw_end);
            block.cells[start] = root;
            copied = self.scan::<true>(block, start, attributes);
        }
        let met_variable = self.trail_top > mark.trail;
        self.undo_bindings(mark);
        copied.ok().map(|()| met_variable)
    }

    /// Cheney's scan. A variable that has been copied is bound to a marker with its new offset.
    fn scan<const SHARE: bool>(
        &mut self,
        block: &mut Block,
        start: usize,
        attributes: bool,
    ) -> Result<(), Overflow> {
        let largest_unshared = block.bytes() + 2 * self.top + 4096;
        let mut copies: FxHashMap<Term, Term> = FxHashMap::default();
        let mut next = start;
        while let Some(&word) = block.cells.get(next) {
            let term = self.deref(word);
            let (here, end) = (next * WORD, block.cells.len() * WORD);
            block.cells[next] = match term.tag() {
                Tag::Int | Tag::Atom => term,
                Tag::Marker if term == MARKER => {
                    // The variable after it is already in place.
                    next += 2;
                    continue;
                }
                Tag::Marker => Term::pointer(Tag::Ref, term.offset()),
                Tag::Ref => {
                    let mut place = here;
                    if attributes && self.is_attributed(term) {
                        place = end + WORD;
                        let cells = [
                            MARKER,
                            Term::pointer(Tag::Ref, place),
                            self.cell(term.offset() + WORD),
                        ];
                        append(&mut block.cells, &cells)?;
                        block.has_attributed = true;
                    }
                    // SAFETY: dereferenced and unbound; `copy_out` undoes the binding.
                    unsafe { self.bind_found::<true>(term, Term::pointer(Tag::Marker, place)) };
                    Term::pointer(Tag::Ref, place)
                }
                _ if SHARE && copies.contains_key(&term) => copies[&term],
                _ if !SHARE && block.bytes() > largest_unshared => return Err(Overflow::Shared),
                tag => {
                    let copy = if term.is_compound() {
                        let (first, count) = self.argument_cells(term);
                        let length = (first - term.offset()) / WORD + count;
                        append(&mut block.cells, self.cells_at(term.offset(), length))?;
                        Term::pointer(tag, end)
                    } else {
                        let copy = Term::pointer(tag, block.raw.len() * WORD);
                        append(&mut block.raw, self.raw_words(term))?;
                        copy
                    };
                    if SHARE {
                        if !copies.make_room(1) {
                            return Err(Overflow::Memory);
                        }
                        copies.insert(term, copy);
                    }
                    copy
                }
            };
            next += 1;
        }
        Ok(())
    }

    /// A stored term that has no attributed variable, on the heap; `None` if memory ran out.
    pub fn load_plain(&mut self, stored: &StoredTerm) -> Option<Term> {
        debug_assert!(!stored.0.has_attributed);
        self.load_block(&stored.0)
    }

    /// Appends a block, and returns its first cell; `None` if memory ran out.
    fn load_block(&mut self, block: &Block) -> Option<Term> {
        if !self.try_reserve(block.cells.len() + block.raw.len()) {
            return None;
        }
        let cells = self.top as u64;
        let raw = cells + (block.cells.len() * WORD) as u64;
        let base_by_tag = [0, cells, 0, cells, cells, raw, raw, 0];
        let start = self.push_words(
            block
                .cells
                .iter()
                .map(|cell| Term(cell.0 + base_by_tag[cell.tag() as usize])),
        );
        self.push_words(block.raw.iter().copied());
        if block.has_attributed {
            self.note_attributed(start);
        }
        Some(self.cell(start))
    }
}

#[inline(always)]
fn append(words: &mut Vec<Term>, more: &[Term]) -> Result<(), Overflow> {
    if !words.make_room(more.len()) {
        return Err(Overflow::Memory);
    }
    match *more {
        [first, second] => words.extend([first, second]),
        [first, second, third] => words.extend([first, second, third]),
        _ => words.extend_from_slice(more),
    }
    Ok(())
}

impl Machine {
    /// A copy of a term that outlives backtracking, attributes included.
    pub fn store(&mut self, term: Term) -> Outcome<StoredTerm> {
        let mut block = Block {
            cells: vec![term],
            ..Block::default()
        };
        match self.heap.copy_out(&mut block, 0, true) {
            Some(_) => Ok(StoredTerm(block)),
            None => Err(self.out_of_memory()),
        }
    }

    /// A stored term on the heap, with fresh variables.
    pub fn load(&mut self, stored: &StoredTerm) -> Outcome<Term> {
        let loaded = self.heap.load_block(&stored.0);
        self.loaded(loaded)
    }

    fn loaded(&mut self, term: Option<Term>) -> Outcome<Term> {
        if self.heap.has_attributed() || self.heap.top > self.collect_at {
            self.request_safe_point();
        }
        term.ok_or_else(|| self.out_of_memory())
    }

    /// A copy with fresh variables, which keep their attributes if `attributes` is set.
    pub fn copy_term(&mut self, term: Term, attributes: bool) -> Outcome<Term> {
        if let Some(copy) = self.heap.copy_small(term) {
            return self.loaded(Some(copy));
        }
        let mut block = std::mem::take(&mut self.heap.scratch);
        block.cells.push(term);
        let copy = self
            .heap
            .copy_out(&mut block, 0, attributes)
            .and_then(|_| self.heap.load_block(&block));
        block.clear();
        self.heap.scratch = block;
        self.loaded(copy)
    }

    /// Adds a copy of a term to the newest bag, and says whether the term held a variable.
    #[inline]
    pub fn add_answer(&mut self, term: Term) -> Outcome<bool> {
        // SAFETY: checked.
        unsafe { self.copy_to_bag::<true>(term) }
    }

    /// [`Machine::add_answer`] without checks.
    ///
    /// # Safety
    /// The term is live.
    #[inline(always)]
    pub unsafe fn add_to_bag(&mut self, term: Term) -> Outcome<bool> {
        // SAFETY: by the caller's promise.
        unsafe { self.copy_to_bag::<false>(term) }
    }

    /// # Safety
    /// Unless `CHECKED`, the term is live.
    #[inline]
    unsafe fn copy_to_bag<const CHECKED: bool>(&mut self, term: Term) -> Outcome<bool> {
        // SAFETY: by the caller's promise.
        let term = unsafe { self.heap.follow::<CHECKED>(term) };
        let Some((block, tail)) = self.bags.blocks[..self.bags.depth].last_mut() else {
            return Err(super::Stop::Fail);
        };
        let (start, before) = (block.cells.len(), block.bytes());
        if append(&mut block.cells, &[term, Term::NIL]).is_err() {
            return Err(self.out_of_memory());
        }
        let is_word = matches!(term.tag(), Tag::Int | Tag::Atom);
        // SAFETY: by the caller's promise.
        let copied =
            if is_word || unsafe { self.heap.copy_ground::<CHECKED>(&mut block.cells, start) } {
                Some(false)
            } else {
                self.heap.copy_out(block, start, true)
            };
        block.cells[*tail] = Term::pointer(Tag::List, start * WORD);
        *tail = start + 1;
        self.bags.bytes += block.bytes() - before;
        let copied = copied.filter(|_| self.bags.bytes <= self.memory_limit);
        copied.ok_or_else(|| self.out_of_memory())
    }

    /// Closes the newest bag, and returns its terms as a list that ends in `tail`.
    pub fn close_bag(&mut self, tail: Term) -> Outcome<Term> {
        let Some((block, last)) = self.bags.blocks[..self.bags.depth].last() else {
            return Err(super::Stop::Fail);
        };
        let start = self.heap.top;
        let list = self.heap.load_block(block).map(|_| {
            self.heap.set_cell(start + last * WORD, tail);
            self.heap.cell(start)
        });
        self.bags.truncate(self.bags.depth - 1);
        self.loaded(list)
    }
}
