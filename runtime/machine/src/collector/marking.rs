//! Finds the live cells from some offset up.
//!
//! Marks go on cells, not terms: a variable inside a dead structure keeps only its own cell.

use std::collections::TryReserveError;

use crate::area::WORD;
use crate::attributes::MARKER;
use crate::headroom::bitmap::Bitmap;
use crate::{Functor, Heap, Tag, Term};

/// The marks of one collection. Its bitmaps count offsets from `start`.
pub(super) struct Marks {
    /// Cells below this offset count as live, and are not looked into.
    pub start: usize,
    pub live: Bitmap,
    /// The live words of floats and boxes, which are not terms.
    pub raw: Bitmap,
    /// The lowest live attributed variable from `start` up; `MAX` without any.
    pub oldest_attributed: usize,
    /// Terms that are live, and whose cells may not be marked yet.
    pending: Vec<Term>,
}

/// Whether a word points at a cell from `start` up.
#[inline(always)]
pub(super) fn points_from(word: Term, start: usize) -> bool {
    const POINTER_TAGS: u32 =
        !(1 << Tag::Int as u32 | 1 << Tag::Atom as u32 | 1 << Tag::Marker as u32);
    ((POINTER_TAGS >> word.tag() as u32) & 1 != 0) & (word.bits() as usize >= start)
}

/// Starts fetching the cells of a term that has to wait its turn.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn prefetch(heap: &Heap, term: Term) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a hint, which may be about any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(heap.cells.at::<i8>(0).wrapping_add(term.offset()));
    }
}

impl Marks {
    pub fn new(heap: &Heap, start: usize) -> Result<Marks, TryReserveError> {
        Ok(Marks {
            start,
            live: Bitmap::new(heap.top - start)?,
            raw: Bitmap::new(heap.top - start)?,
            oldest_attributed: usize::MAX,
            pending: Vec::new(),
        })
    }

    #[inline(always)]
    pub fn is_live(&self, offset: usize) -> bool {
        offset < self.start || self.live.contains(offset - self.start)
    }

    /// Marks all that a term reaches.
    #[inline(always)]
    pub fn mark(&mut self, heap: &Heap, root: Term) -> Result<(), TryReserveError> {
        if points_from(root, self.start) {
            self.trace(heap, root)?;
        }
        Ok(())
    }

    /// Goes on with the first argument that points anywhere and sets the others aside, so that a
    /// list needs no stack.
    fn trace(&mut self, heap: &Heap, mut term: Term) -> Result<(), TryReserveError> {
        let start = self.start;
        loop {
            let offset = term.offset();
            let mut next = Term::UNUSED;
            if term.is_list_cell() {
                if self.live.insert_run(offset - start, 2) {
                    next = heap.cell(offset + WORD);
                    self.put_before(heap, &mut next, heap.cell(offset))?;
                }
            } else if term.has_tag(Tag::Struct) {
                if !self.live.contains(offset - start) {
                    let arity = Functor::from_word(heap.cell(offset)).arity as usize;
                    let arguments = heap.cells_at(offset + WORD, arity);
                    self.live.insert_run(offset - start, arity + 1);
                    for &argument in arguments.iter().rev() {
                        self.put_before(heap, &mut next, argument)?;
                    }
                }
            } else if term.is_var() {
                if self.live.insert(offset - start) {
                    if heap.is_attributed(term) {
                        next = self.keep_attributed(heap, offset);
                    }
                    self.put_before(heap, &mut next, heap.cell(offset))?;
                }
            } else if !self.live.contains(offset - start) {
                let words = heap.raw_words(term).len();
                self.live.insert_run(offset - start, words);
                self.raw.insert_run(offset - start, words);
            }
            term = if points_from(next, start) {
                next
            } else if let Some(waiting) = self.pending.pop() {
                waiting
            } else {
                return Ok(());
            };
        }
    }

    /// Makes `word` the next term to trace, if it needs tracing.
    #[inline(always)]
    fn put_before(
        &mut self,
        heap: &Heap,
        next: &mut Term,
        word: Term,
    ) -> Result<(), TryReserveError> {
        if points_from(word, self.start) {
            if points_from(*next, self.start) {
                prefetch(heap, *next);
                self.pending.try_reserve(1)?;
                self.pending.push(*next);
            }
            *next = word;
        }
        Ok(())
    }

    /// Keeps the three cells together, and returns the attributes.
    #[cold]
    fn keep_attributed(&mut self, heap: &Heap, variable: usize) -> Term {
        debug_assert_eq!(heap.cell(variable - WORD), MARKER);
        self.live.insert_run(variable - WORD - self.start, 3);
        self.oldest_attributed = self.oldest_attributed.min(variable);
        heap.cell(variable + WORD)
    }
}
