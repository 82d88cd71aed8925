//! Closes the gaps between the live cells, keeping their order.

use super::bitmap::{Forwarding, GROUP_BYTES, offsets};
use super::marking::{Marks, points_from};
use crate::machine::area::WORD;
use crate::machine::{Heap, Term};

impl Forwarding<'_> {
    /// A word, pointing at the new place of what it pointed at.
    #[inline(always)]
    pub fn term(&self, word: Term) -> Term {
        if points_from(word, self.first_moved) {
            Term::pointer(word.tag(), self.offset(word.offset()))
        } else {
            word
        }
    }
}

impl Heap {
    /// Moves the marked cells down, and makes them point at the new places.
    pub(super) fn slide(&mut self, marks: &Marks, forwarding: &Forwarding) {
        if forwarding.first_moved == self.top {
            return;
        }
        let mut next = marks.start;
        let groups = marks.live.groups().iter().zip(marks.raw.groups());
        for (index, (&live, &raw)) in groups.enumerate() {
            let group_start = marks.start + index * GROUP_BYTES;
            for offset in offsets(live) {
                // SAFETY: a marked cell is below the top, and moves only downwards.
                unsafe {
                    let word = self.read(group_start + offset);
                    let is_raw = raw >> (offset / WORD) & 1 != 0;
                    self.write(next, if is_raw { word } else { forwarding.term(word) });
                }
                next += WORD;
            }
        }
        self.top = next;
    }
}
