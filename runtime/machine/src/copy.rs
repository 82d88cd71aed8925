//! The quick way to copy a usual term, by recursion: to the top of the heap, or into a bag.

use super::area::WORD;
use super::{Functor, Heap, Tag, Term};

/// Arguments other than the last are copied to this depth.
const DEEPEST: usize = 24;
/// A larger term may be shared or cyclic.
const MOST_WORDS: usize = 1 << 12;

/// Where a copy goes: into `cells[start..end]`, with pointers that count from `cells`.
struct Room {
    cells: *mut Term,
    start: usize,
    used: usize,
    end: usize,
}

impl Heap {
    /// A copy with fresh variables; `None`, with nothing changed, if the term is large or has
    /// attributes.
    pub(super) fn copy_small(&mut self, term: Term) -> Option<Term> {
        let (mark, root) = (self.mark(), self.new_var().offset());
        let (start, used) = (root / WORD, self.top / WORD);
        let end = (self.limit / WORD).clamp(used, used + MOST_WORDS);
        // SAFETY: the room is within the capacity, and the bindings are undone at once.
        let is_whole = unsafe {
            let mut room = Room {
                cells: self.cells.at(0),
                start,
                used,
                end,
            };
            self.copy_into::<true, true>(&mut room, start, term, DEEPEST)
        };
        self.undo_bindings(mark);
        if !is_whole {
            self.top = mark.heap;
        }
        is_whole.then(|| self.cell(root))
    }

    /// Turns the term in `cells[root]` into a copy within the spare capacity of `cells`. Changes
    /// nothing, and returns false, unless it fits and its leaves are atoms and small integers.
    ///
    /// # Safety
    /// Unless `CHECKED`, the term is live.
    #[inline]
    pub(super) unsafe fn copy_ground<const CHECKED: bool>(
        &mut self,
        cells: &mut Vec<Term>,
        root: usize,
    ) -> bool {
        let (term, used, end) = (cells[root], cells.len(), cells.capacity());
        let mut room = Room {
            cells: cells.as_mut_ptr(),
            start: root,
            used,
            end,
        };
        // SAFETY: `root` is in the vector, and a whole copy has written every cell that it took.
        unsafe {
            let is_whole = self.copy_into::<CHECKED, false>(&mut room, root, term, DEEPEST);
            if is_whole {
                cells.set_len(room.used);
            } else {
                cells[root] = term;
            }
            is_whole
        }
    }

    /// On the heap, a variable is bound to its copy, and a float or box is shared.
    ///
    /// # Safety
    /// Unless `CHECKED`, the term is live; and `place` is one of the cells used.
    unsafe fn copy_into<const CHECKED: bool, const ON_HEAP: bool>(
        &mut self,
        room: &mut Room,
        mut place: usize,
        mut term: Term,
        depth: usize,
    ) -> bool {
        let cells = room.cells;
        // SAFETY: reads are of the term's cells, and writes follow the check of the room.
        unsafe {
            loop {
                term = self.follow::<CHECKED>(term);
                let from = term.offset();
                let length = match term.tag() {
                    Tag::List => 2,
                    Tag::Struct => {
                        1 + Functor::from_word(self.fetch::<CHECKED>(from)).arity as usize
                    }
                    Tag::Ref if ON_HEAP && from < room.start * WORD => {
                        let is_plain = !self.is_attributed(term);
                        cells
                            .add(place)
                            .write(Term::pointer(Tag::Ref, place * WORD));
                        self.bind_found::<true>(term, *cells.add(place));
                        return is_plain;
                    }
                    _ => {
                        cells.add(place).write(term);
                        return term.both_are_words(term) || ON_HEAP && from < self.top;
                    }
                };
                if CHECKED {
                    self.cells_at(from, length);
                }
                let (last, copy) = (self.read(from + (length - 1) * WORD), room.used);
                if length > room.end - copy {
                    return false;
                }
                room.used += length;
                if ON_HEAP {
                    self.top = room.used * WORD;
                }
                cells
                    .add(place)
                    .write(Term::pointer(term.tag(), copy * WORD));
                // A functor passes for an atom.
                for index in 0..length - 1 {
                    let part = self.read(from + index * WORD);
                    cells.add(copy + index).write(part);
                    let is_done = part.both_are_words(part)
                        || depth > 0
                            && self.copy_into::<CHECKED, ON_HEAP>(
                                room,
                                copy + index,
                                part,
                                depth - 1,
                            );
                    if !is_done {
                        return false;
                    }
                }
                (place, term) = (copy + length - 1, last);
            }
        }
    }
}
