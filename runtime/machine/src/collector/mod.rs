//! The garbage collector: generational, and sliding, so that cells keep their order.
//!
//! Cells that survive a collection become old. A minor collection looks only at the cells made
//! since, and a full one at all but the constants. Both go the same way:
//!
//! 1. find the roots: arguments, live frame slots, choicepoints and the services' terms;
//! 2. tidy the trail, which also tells which old cells point at young ones;
//! 3. mark, in bitmaps beside the heap;
//! 4. slide the marked cells down, counting bits to find where each one went.
//!
//! Backtracking never frees old cells, so the boundary between old and young holds until the
//! next collection, wherever execution goes.

mod atoms;
mod marking;
mod roots;
mod sliding;
mod tidying;

use std::collections::TryReserveError;
use std::time::Instant;

use crate::headroom::forwarding::Forwarding;
use ferrolog_memory::pacing::{HAS_CLOCK, collections::Census};
use marking::Marks;
use roots::RootSet;
use sliding::forwarded;

use super::area::{Area, WORD};
use super::{Heap, Machine, Tag, Term};
use crate::headroom;

pub use ferrolog_memory::pacing::collections::CollectionStatistics;
pub(super) use ferrolog_memory::pacing::collections::Policy;

/// The room that every area must have after a collection, for execution to go on.
const WORKING_ROOM: usize = 1 << 17;
/// An area is cut down only if that returns at least this many bytes to the system.
const WORTH_RETURNING: usize = 32 << 20;

impl Machine {
    /// Collects garbage, at a safe point. False if the live data is over the limit, or the system
    /// has no more memory to give; the machine can then still unwind.
    ///
    /// Every term that is not a root goes stale, and so does every mark outside a choicepoint.
    pub fn collect(&mut self) -> bool {
        if let Some(with_atoms) = self.policy.request.take() {
            return self.collect_generations(true, with_atoms);
        }
        // Unless it is the heap that is due, something else has run short.
        let is_routine = self.heap.top > self.collect_at && !self.is_over_limit();
        let is_full = !is_routine || self.atoms.wants_collection() || self.policy.wants_full();
        self.collect_generations(is_full, !is_routine)
    }

    /// As [`Machine::collect`], but always the whole heap and the atoms.
    pub fn collect_everything(&mut self) -> bool {
        self.collect_generations(true, true)
    }

    /// Makes the next jump stop for a collection of the whole heap.
    pub fn request_collection(&mut self, with_atoms: bool) {
        self.policy.request = Some(with_atoms);
        self.collect_at = 0;
        self.request_safe_point();
    }

    /// Turns the test mode on or off. In it, every jump is a safe point that collects.
    pub fn set_collect_always(&mut self, always: bool) {
        self.policy.always = always;
        self.collect_at = self.policy.first_collection(self.heap.floor);
    }

    /// What the collector has done so far.
    pub fn collection_statistics(&self) -> CollectionStatistics {
        self.policy.statistics
    }

    /// Whether the memory in use, garbage included, calls for a full collection.
    #[inline]
    pub(super) fn is_over_limit(&self) -> bool {
        let in_use = self.memory_in_use();
        self.bags.is_short
            || in_use > self.memory_limit
                && in_use
                    > self
                        .policy
                        .tolerated
                        .min(self.memory_limit.saturating_mul(2))
    }

    fn collect_generations(&mut self, is_full: bool, is_pressed: bool) -> bool {
        let (started, before) = (HAS_CLOCK.then(Instant::now), self.heap.top);
        let start = if is_full {
            self.heap.floor
        } else {
            self.heap.young_start
        };
        let with_atoms =
            is_full && (is_pressed || self.atoms.wants_collection() || self.policy.always);
        self.ball = Term::UNUSED;
        if self.policy.always {
            self.check_barriers();
        }
        let census = self.compact(start, with_atoms).ok();
        let has_room = census.is_some_and(|census| self.prepare_to_go_on(&census, is_pressed));
        if !has_room {
            // Unwinding frees at once what filled the memory; a collection then shrinks the areas.
            self.heap.forget_generations();
            self.collect_at = 0;
        }
        if self.policy.always {
            self.heap.poison_up_to(before);
        }
        let statistics = &mut self.policy.statistics;
        statistics.collections += 1;
        statistics.freed_bytes += (before - self.heap.top) as u64;
        statistics.time += started.map(|it| it.elapsed()).unwrap_or_default();
        has_room
    }

    /// Collects the cells from `start` up. After an error no cell has moved.
    fn compact(&mut self, start: usize, with_atoms: bool) -> Result<Census, TryReserveError> {
        let roots = RootSet::new(self)?;
        let mut marks = Marks::new(&self.heap, start)?;
        let mut old_cells = std::mem::take(&mut self.heap.reassigned);
        old_cells.retain(|&cell| cell < start);
        old_cells.extend((0..Heap::CONSTANTS_START).step_by(WORD));

        // Goals still to wake are found on the trail, so it keeps all its entries for them.
        let is_waking = self.must_wake();
        let waking_bytes = if is_waking {
            self.heap.trail_top - self.heap.wake_mark
        } else {
            0
        };
        let tidied = self.tidy_trail(&roots.choicepoints, start, is_waking, &mut old_cells);
        self.heap.wake_last(waking_bytes);
        tidied?;
        old_cells.sort_unstable();
        old_cells.dedup();

        let mut marked = Ok(());
        let service_terms = roots.visit(self, |heap, root| {
            if let Err(error) = marks.mark(heap, *root) {
                marked = Err(error);
            }
        });
        marked?;
        for &cell in &old_cells {
            marks.mark(&self.heap, self.heap.cell(cell))?;
        }
        for position in (self.heap.trail_top - waking_bytes..self.heap.trail_top).step_by(WORD) {
            marks.mark(&self.heap, self.heap.trail_entry(position))?;
        }
        let marked = marks.mark_trail(&mut self.heap);
        self.rewrite_trail(&roots.choicepoints, |_, entry, _, _| entry);
        self.heap.wake_last(waking_bytes);
        marked?;
        if with_atoms {
            self.sweep_atoms(&roots, &marks)?;
        }

        let examined = self.heap.top - start;
        self.relocate(
            &roots,
            &old_cells,
            &marks,
            &Forwarding::new(start, &marks.live)?,
        );
        Ok(Census {
            is_full: start == self.heap.floor,
            examined,
            survived: self.heap.top - start,
            roots: self.frames_top() + self.choice + self.heap.trail_top + 4 * WORD * service_terms,
            old: self.heap.top + self.heap.trail_top,
        })
    }

    /// Slides the heap, and changes everything that holds an offset into it.
    fn relocate(
        &mut self,
        roots: &RootSet,
        old_cells: &[usize],
        marks: &Marks,
        forwarding: &Forwarding,
    ) {
        roots.visit(self, |_, root| *root = forwarded(forwarding, *root));
        self.rewrite_trail(&roots.choicepoints, |_, entry, _, _| {
            forwarded(forwarding, entry)
        });
        for &barrier in &roots.choicepoints {
            let mark = &mut self.choice_to_change(barrier).mark;
            mark.heap = forwarding.offset(mark.heap);
        }
        let heap = &mut self.heap;
        for &cell in old_cells {
            heap.set_cell(cell, forwarded(forwarding, heap.cell(cell)));
        }
        if heap.oldest_attributed >= marks.start {
            (heap.oldest_attributed, heap.wake_mark) = match marks.oldest_attributed {
                usize::MAX => (usize::MAX, usize::MAX),
                offset => (forwarding.offset(offset), heap.wake_mark),
            };
        }
        heap.kept_top = forwarding.offset(heap.kept_top);
        heap.slide(marks, forwarding);
        (heap.young_start, heap.lowest_top) = (heap.top, heap.top);
    }

    /// Sets the time of the next collection and fits the areas to it; false without room.
    fn prepare_to_go_on(&mut self, census: &Census, is_pressed: bool) -> bool {
        let plan = self.policy.plan(census);
        self.collect_at = plan.allowance.map_or(0, |bytes| self.heap.top + bytes);
        if plan.next_is_full {
            self.heap.forget_generations();
        }
        let live = self.memory_in_use();
        if census.is_full {
            // Close to the limit, a full collection must still be earned by allocation.
            self.policy.tolerated = 0;
            if live > self.memory_limit {
                return false;
            }
            self.policy.tolerated = live + self.memory_limit / 8;
        }
        let (frames_top, heap_end) = (
            self.frames_top(),
            self.collect_at.max(self.policy.full_at()),
        );
        let heap = &mut self.heap;
        let is_tight = is_pressed && headroom::is_tight();
        if is_tight {
            heap.pending_pairs = Vec::new();
            self.bags.release_spare();
        }
        let areas = [
            (&mut heap.cells, heap.top, heap_end),
            (&mut heap.trail, heap.top, heap_end),
            (&mut self.frames, frames_top, frames_top),
            (&mut self.choices, self.choice, self.choice),
        ];
        let mut has_room = true;
        for (area, used, expected) in areas {
            if is_tight {
                shrink(area, used + WORKING_ROOM, 0);
            } else if census.is_full {
                shrink(area, expected.max(used) + WORKING_ROOM, WORTH_RETURNING);
            }
            has_room &= !is_pressed || area.ensure(used + used / 16 + WORKING_ROOM);
        }
        has_room &= !census.is_full || self.atoms.review_room();
        has_room &= !std::mem::take(&mut self.bags.is_short);
        self.request_safe_point();
        self.heap.limit = self.heap.capacity() - self.paid_for();
        has_room
    }
}

fn shrink(area: &mut Area, needed: usize, least_gain: usize) {
    if area.capacity() > 2 * needed + least_gain {
        area.resize(needed + needed / 2);
    }
}

impl Heap {
    /// Makes the next collection a full one. Until then, backtracking frees old cells too.
    fn forget_generations(&mut self) {
        (self.young_start, self.lowest_top) = (self.floor, self.kept_top);
    }

    /// Notes that only the last bytes of the trail may hold goals to wake.
    fn wake_last(&mut self, bytes: usize) {
        if self.has_attributed() {
            self.wake_mark = self.trail_top - bytes;
        }
    }

    /// Fills the freed cells with words that make a stale term fail loudly.
    fn poison_up_to(&mut self, end: usize) {
        for offset in (self.top..end.min(self.cells.capacity())).step_by(WORD) {
            // SAFETY: within the capacity.
            unsafe { self.write(offset, Term::pointer(Tag::Struct, 1 << 60)) };
        }
    }
}
