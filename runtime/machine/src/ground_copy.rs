//! The quick way into a bag, for the usual answer: atoms and small integers in lists and structures.

use super::area::WORD;
use super::{Functor, Heap, Tag, Term};

/// Arguments other than the last are copied by recursion, to this depth.
const DEEPEST: usize = 24;

/// The spare capacity of a vector of cells. Offsets count from the vector's start.
struct Spare {
    cells: *mut Term,
    used: usize,
    capacity: usize,
}

impl Heap {
    /// Turns the term in `cells[root]` into a copy within the spare capacity of `cells`.
    /// Changes nothing, and returns false, on any other term or one that does not fit.
    ///
    /// # Safety
    /// Unless `CHECKED`, the term is live.
    #[inline]
    pub(super) unsafe fn copy_ground<const CHECKED: bool>(
        &self,
        cells: &mut Vec<Term>,
        root: usize,
    ) -> bool {
        let term = cells[root];
        let mut spare = Spare {
            cells: cells.as_mut_ptr(),
            used: cells.len(),
            capacity: cells.capacity(),
        };
        // SAFETY: `root` is in the vector, and a whole copy has written every cell that it took.
        unsafe {
            let is_whole = self.copy_into::<CHECKED>(&mut spare, root, term, DEEPEST);
            if is_whole {
                cells.set_len(spare.used);
            } else {
                cells[root] = term;
            }
            is_whole
        }
    }

    /// # Safety
    /// Unless `CHECKED`, the term is live; and `place` is one of the cells used.
    unsafe fn copy_into<const CHECKED: bool>(
        &self,
        spare: &mut Spare,
        mut place: usize,
        mut term: Term,
        depth: usize,
    ) -> bool {
        let cells = spare.cells;
        // SAFETY: reads are of the term's cells, and writes follow the check of the capacity.
        unsafe {
            loop {
                let (start, length) = match term.tag() {
                    Tag::List => (term.untag(Tag::List), 2),
                    Tag::Struct => {
                        let start = term.untag(Tag::Struct);
                        (
                            start,
                            1 + Functor::from_word(self.fetch::<CHECKED>(start)).arity as usize,
                        )
                    }
                    Tag::Int | Tag::Atom => {
                        cells.add(place).write(term);
                        return true;
                    }
                    Tag::Ref if self.fetch::<CHECKED>(term.untag(Tag::Ref)) != term => {
                        term = self.fetch::<CHECKED>(term.untag(Tag::Ref));
                        continue;
                    }
                    _ => return false,
                };
                let copy = spare.used;
                if length > spare.capacity - copy {
                    return false;
                }
                spare.used += length;
                cells
                    .add(place)
                    .write(Term::pointer(term.tag(), copy * WORD));
                // A functor passes for an atom.
                for index in 0..length - 1 {
                    let part = self.fetch::<CHECKED>(start + index * WORD);
                    if part.both_are_words(part) {
                        cells.add(copy + index).write(part);
                    } else if depth == 0
                        || !self.copy_into::<CHECKED>(spare, copy + index, part, depth - 1)
                    {
                        return false;
                    }
                }
                (place, term) = (
                    copy + length - 1,
                    self.fetch::<CHECKED>(start + (length - 1) * WORD),
                );
            }
        }
    }
}
