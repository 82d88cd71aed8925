//! Drops the trail entries that backtracking does not need.
//!
//! Every binding is trailed, so this is what keeps a deterministic loop in constant space. The
//! entries between one choicepoint and the next are its segment.

use std::collections::TryReserveError;

use rustc_hash::FxHashMap;

use super::marking::{Marks, points_from};
use crate::area::WORD;
use crate::choices::{self, Choice};
use crate::{Barrier, Heap, Machine, Term};

/// Stands in for an entry until the next pass closes the gap.
pub(super) const DROPPED: Term = Term::UNUSED;

impl Heap {
    #[inline(always)]
    pub(crate) fn trail_entry(&self, position: usize) -> Term {
        assert!(position < self.trail_top);
        // SAFETY: just checked.
        unsafe { *self.trail.at(position) }
    }

    #[inline(always)]
    fn set_trail_entry(&mut self, position: usize, entry: Term) {
        assert!(position < self.trail_top);
        // SAFETY: just checked.
        unsafe { *self.trail.at(position) = entry }
    }

    /// The offset of the cell that an entry restores.
    #[inline(always)]
    pub(crate) fn changed_cell(&self, entry: Term) -> usize {
        if entry.is_var() {
            entry.offset()
        } else {
            self.cell(entry.offset()).offset()
        }
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn choice_to_change(&mut self, barrier: Barrier) -> &mut Choice {
        // SAFETY: a barrier is the end of a choicepoint.
        unsafe { &mut *self.choices.at(barrier.0 - choices::HEADER) }
    }

    /// Replaces or drops each entry, oldest first. `rewrite` also gets the choicepoint of the
    /// entry's segment, and the offset above which backtracking to it frees every cell.
    #[inline(always)]
    pub(super) fn rewrite_trail(
        &mut self,
        choicepoints: &[Barrier],
        mut rewrite: impl FnMut(&Heap, Term, Barrier, usize) -> Term,
    ) {
        let (mut position, mut kept) = (0, 0);
        for (index, &barrier) in choicepoints.iter().enumerate() {
            let end = match choicepoints.get(index + 1) {
                Some(&newer) => self.choice_at(newer).mark.trail,
                None => self.heap.trail_top,
            };
            let mark = &mut self.choice_to_change(barrier).mark;
            mark.trail = kept;
            let freed_from = mark.heap.max(self.heap.kept_top);
            while position < end {
                let entry = rewrite(
                    &self.heap,
                    self.heap.trail_entry(position),
                    barrier,
                    freed_from,
                );
                if entry != DROPPED {
                    self.heap.set_trail_entry(kept, entry);
                    kept += WORD;
                }
                position += WORD;
            }
        }
        self.heap.trail_top = kept;
    }

    /// Drops the entries for cells younger than their segment, and all but the first assignment
    /// to a cell in a segment, unless it must `keep_all`. Adds to `old_cells` the cells below
    /// `start` that point above it.
    pub(super) fn tidy_trail(
        &mut self,
        choicepoints: &[Barrier],
        start: usize,
        keep_all: bool,
        old_cells: &mut Vec<usize>,
    ) -> Result<(), TryReserveError> {
        let mut outcome = Ok(());
        let mut assigned_in: FxHashMap<usize, Barrier> = FxHashMap::default();
        self.rewrite_trail(choicepoints, |heap, entry, segment, freed_from| {
            let cell = heap.changed_cell(entry);
            let freed_from = if keep_all { usize::MAX } else { freed_from };
            if cell >= freed_from && cell >= start {
                return DROPPED;
            }
            if let Err(error) = old_cells.try_reserve(1).and(assigned_in.try_reserve(1)) {
                outcome = Err(error);
                return entry;
            }
            if !entry.is_var() && !keep_all && assigned_in.insert(cell, segment) == Some(segment) {
                return DROPPED;
            }
            if cell < start && points_from(heap.cell(cell), start) {
                old_cells.push(cell);
            }
            if cell < freed_from { entry } else { DROPPED }
        });
        outcome
    }
}

impl Marks {
    /// Once the roots are marked, marks the former values of live cells. The change to any other
    /// cell is undone now: only backtracking past it could make that cell live again.
    pub fn mark_trail(&mut self, heap: &mut Heap) -> Result<(), TryReserveError> {
        for position in (0..heap.trail_top).step_by(WORD).rev() {
            let entry = heap.trail_entry(position);
            let cell = heap.changed_cell(entry);
            if self.is_live(cell) {
                if !entry.is_var() {
                    self.mark(heap, entry)?;
                }
            } else {
                let former = if entry.is_var() {
                    entry
                } else {
                    heap.cell(entry.offset() + WORD)
                };
                heap.set_cell(cell, former);
                heap.set_trail_entry(position, DROPPED);
            }
        }
        Ok(())
    }
}
