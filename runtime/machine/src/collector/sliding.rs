//! Closes the gaps between the live cells, keeping their order.

use std::hint::select_unpredictable;

use super::marking::{Marks, points_from};
use crate::area::WORD;
use crate::headroom::bitmap::{GROUP_BYTES, offsets};
use crate::headroom::forwarding::Forwarding;
use crate::{Heap, Term};

impl Heap {
    /// Moves the marked cells down, and makes them point at the new places.
    pub(super) fn slide(&mut self, marks: &Marks, forwarding: &Forwarding) {
        if forwarding.first_moved == self.top {
            return;
        }
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi2") {
            // SAFETY: just checked.
            return unsafe { self.slide_with_bit_instructions(marks, forwarding) };
        }
        self.slide_cells(marks, forwarding);
    }

    /// Sliding is mostly counting bits, for which the baseline processor has no instruction.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi2")]
    fn slide_with_bit_instructions(&mut self, marks: &Marks, forwarding: &Forwarding) {
        self.slide_cells(marks, forwarding);
    }

    #[inline(always)]
    fn slide_cells(&mut self, marks: &Marks, forwarding: &Forwarding) {
        // SAFETY: the start of the area.
        let base = unsafe { self.cells.at::<Term>(0) };
        let mut next = marks.start;
        let groups = marks.live.groups().iter().zip(marks.raw.groups());
        for (index, (&live, &raw)) in groups.enumerate() {
            let group_start = marks.start + index * GROUP_BYTES;
            let stays = group_start + GROUP_BYTES <= forwarding.first_moved;
            for offset in offsets(live) {
                // SAFETY: a marked cell is below the top, and moves only downwards.
                let (word, target) = unsafe {
                    (
                        *base.byte_add(group_start + offset),
                        &mut *base.byte_add(next),
                    )
                };
                next += WORD;
                if stays && !points_from(word, forwarding.first_moved) {
                    continue;
                }
                let is_raw = raw >> (offset / WORD) & 1 != 0;
                *target = if is_raw {
                    word
                } else {
                    forwarded(forwarding, word)
                };
            }
        }
        self.top = next;
    }
}

/// A word, pointing at the new place of what it pointed at. It does not branch, since which
/// words point at cells that move is hard to predict.
#[inline(always)]
pub(super) fn forwarded(forwarding: &Forwarding, word: Term) -> Term {
    let moves = points_from(word, forwarding.start);
    let relative = select_unpredictable(moves, word.offset().wrapping_sub(forwarding.start), 0);
    let place = forwarding.place(relative);
    select_unpredictable(moves, Term::pointer(word.tag(), place), word)
}
