//! Dynamic facts as rows, while they are read much more often than they change.
//!
//! Only facts of atoms and small integers qualify, since other terms would have to be built.

use std::ops::Range;

use ferrolog_machine::{Cell, Operand, Term, headroom, probes};

use super::clauses::Clauses;
use super::groups::Groups;

/// The reads without a change that earn a snapshot, beside so many for each fact.
const READS_TO_EARN: usize = 16;
const READS_PER_FACT: usize = 4;

/// The rows in order, and then again for each column that has been asked for.
pub(super) struct Snapshot {
    cells: Vec<Term>,
    count: usize,
    /// With the number of the first row of its copy.
    columns: Box<[Option<(Groups, usize)>]>,
}

impl Snapshot {
    /// The numbers of the rows that may have the given terms. A variable gives none.
    #[inline(always)]
    pub fn select<const N: usize>(&mut self, given: &[Term; N]) -> Range<usize> {
        let mut rows = 0..self.count;
        for (column, &term) in given.iter().enumerate() {
            if term.is_var() || rows.len() <= Groups::FEW {
                continue;
            }
            if self.columns[column].is_none() {
                self.index(column);
            }
            if let Some((groups, first)) = &self.columns[column] {
                let group = groups.of(Cell::new(Operand::Constant(term)));
                if group.len() < rows.len() {
                    rows = first + group.start..first + group.end;
                }
            }
        }
        rows
    }

    #[inline(always)]
    pub fn row<const N: usize>(&self, number: usize) -> Option<&[Term; N]> {
        self.cells.get(number * N..)?.first_chunk()
    }

    #[cold]
    fn index(&mut self, column: usize) {
        let width = self.columns.len();
        let bytes = self.count * Groups::BYTES_PER_ROW + 2 * size_of_val(&*self.cells);
        if !headroom::claim(bytes) {
            return;
        }
        let rows = self.cells.chunks(width).take(self.count);
        let keys = rows.map(|row| Some(Cell::new(Operand::Constant(row[column]))));
        let (groups, order) = Groups::new(keys);
        self.columns[column] = Some((groups, self.cells.len() / width));
        self.cells.reserve_exact(self.count * width);
        for number in order {
            self.cells
                .extend_from_within(number * width..(number + 1) * width);
        }
    }
}

impl Clauses {
    /// Counts a read of facts, and makes the snapshot if this one earns it.
    #[inline]
    pub(super) fn note_read(&mut self, arity: usize) {
        self.reads_since_change += 1;
        let enough = probes::threshold(READS_TO_EARN + READS_PER_FACT * self.count(), 1);
        if self.reads_since_change == enough && arity > 0 {
            self.snapshot = self.rows_of_words(arity);
        }
    }

    #[cold]
    fn rows_of_words(&self, arity: usize) -> Option<Box<Snapshot>> {
        headroom::claim(self.count() * arity * size_of::<Term>()).then_some(())?;
        let mut cells = Vec::with_capacity(self.count() * arity);
        for slot in self.current() {
            for column in 0..arity {
                let cell = self[slot].pattern.key(column);
                match cell.operand() {
                    Operand::Constant(term) if term.both_are_words(term) && cell.arity() == 0 => {
                        cells.push(term)
                    }
                    _ => return None,
                }
            }
        }
        let columns = (0..arity).map(|_| None).collect();
        Some(Box::new(Snapshot {
            cells,
            count: self.count(),
            columns,
        }))
    }
}
