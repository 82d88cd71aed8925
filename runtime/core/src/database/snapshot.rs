//! Dynamic facts as rows, while they are read much more often than they change.
//!
//! Only facts of atoms and small integers qualify, since other terms would have to be built. The
//! rows outlast a change, for the loops that have begun, until no specialised code runs.

use std::ops::Range;

use ferrolog_machine::generated::{Guess, VAR_KEY, bail_if};
use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{Cell, Machine, Operand, Term, probes};

use super::clauses::Clauses;
use super::groups::Groups;
use super::table::{DATABASE, Database, PredicateId};

/// The reads without a change that earn a snapshot, beside so many for each fact.
const READS_TO_EARN: usize = 16;
const READS_PER_FACT: usize = 4;

/// The rows of every snapshot.
#[derive(Default)]
pub(crate) struct Rows {
    pub cells: Vec<Term>,
    /// The most cells that one snapshot has had.
    largest: usize,
}

impl Rows {
    fn is_full(&self) -> bool {
        self.cells.len() > probes::threshold(1 << 20, 64) + 8 * self.largest
    }
}

/// The cells of the rows in order, and of a copy for each column that has been asked for.
pub(super) struct Snapshot {
    all: Range<usize>,
    columns: Box<[Option<(Groups, usize)>]>,
}

impl Snapshot {
    /// The cells of the rows that may have the given terms; `None` for want of an index.
    #[inline(always)]
    pub fn select<const N: usize>(&self, given: &[Term; N]) -> Option<Range<usize>> {
        let mut cells = self.all.clone();
        for (column, &term) in given.iter().enumerate() {
            if term != VAR_KEY && cells.end - cells.start > Groups::FEW * N {
                let (groups, first) = self.columns.get(column)?.as_ref()?;
                let group = groups.of(Cell::new(Operand::Constant(term)));
                if (group.end - group.start) * N < cells.end - cells.start {
                    cells = first + group.start * N..first + group.end * N;
                }
            }
        }
        Some(cells)
    }

    #[cold]
    fn index(&mut self, column: usize, cells: &mut Vec<Term>) {
        let width = self.columns.len();
        if !headroom::claim(self.all.len() / width * Groups::BYTES_PER_ROW)
            || !cells.make_room(self.all.len())
        {
            return;
        }
        let rows = cells[self.all.clone()].chunks(width);
        let (groups, order) =
            Groups::new(rows.map(|row| Some(Cell::new(Operand::Constant(row[column])))));
        self.columns[column] = Some((groups, cells.len()));
        for start in order
            .into_iter()
            .map(|number| self.all.start + number * width)
        {
            cells.extend_from_within(start..start + width);
        }
    }
}

/// Counts a read of facts, and makes the snapshot or the indexes that it earns. It bails when
/// there are too many rows, so that [`review_snapshots`] can drop them.
#[inline]
pub(super) fn note_read(database: &mut Database, id: PredicateId, given: &[Term]) -> Guess {
    let (clauses, rows) = database.for_snapshot(id);
    clauses.reads_since_change += 1;
    let enough = probes::threshold(READS_TO_EARN + READS_PER_FACT * clauses.count(), 1);
    if clauses.reads_since_change == enough && !given.is_empty() {
        bail_if(rows.is_full())?;
        clauses.snapshot = clauses.rows_of_words(given.len(), rows);
    }
    if let Some(snapshot) = &mut clauses.snapshot {
        for (column, term) in given.iter().enumerate() {
            if term.both_are_words(*term) && snapshot.columns[column].is_none() {
                snapshot.index(column, &mut rows.cells);
            }
        }
    }
    Ok(())
}

/// Drops all snapshots if their rows have become too many. No specialised code may be running.
pub(crate) fn review_snapshots(machine: &mut Machine) {
    let database = &mut machine.services[&DATABASE];
    if database.rows.is_full() {
        database.rows = Rows::default();
        for predicate in &mut database.predicates {
            (
                predicate.clauses.snapshot,
                predicate.clauses.reads_since_change,
            ) = (None, 0);
        }
    }
}

impl Clauses {
    #[cold]
    fn rows_of_words(&self, arity: usize, rows: &mut Rows) -> Option<Snapshot> {
        let word = |(slot, column)| {
            let cell: Cell = self[slot].pattern.key(column);
            match cell.operand() {
                Operand::Constant(term) if term.both_are_words(term) && cell.arity() == 0 => {
                    Some(term)
                }
                _ => None,
            }
        };
        let words = || {
            self.current()
                .flat_map(|slot| (0..arity).map(move |column| (slot, column)))
                .map(word)
        };
        let (start, count) = (rows.cells.len(), self.count() * arity);
        (words().all(|it| it.is_some()) && rows.cells.make_room(count)).then_some(())?;
        rows.cells.extend(words().flatten());
        rows.largest = rows.largest.max(count);
        let columns = (0..arity).map(|_| None).collect();
        Some(Snapshot {
            all: start..start + count,
            columns,
        })
    }
}
