//! Dynamic facts as rows, while they are read much more often than they change.
//!
//! Each kind of goal in specialised code has its own *view*: the rows, grouped by the arguments
//! that it gives. Only facts of atoms and small integers qualify, since other terms would have to be
//! built. The rows outlast a change, for the loops that have begun, until no specialised code runs.

use ferrolog_machine::generated::{Guess, bail_if};
use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{Cell, Machine, Operand, Term, probes};

use super::clauses::Clauses;
use super::groups::Groups;
use super::paths::mix;
use super::table::DATABASE;

/// The reads and their candidates, without a change, that earn a view; and so many for each fact.
const READS_TO_EARN: usize = 16;
const READS_PER_FACT: usize = 4;

/// The views of all predicates.
#[derive(Default)]
pub(crate) struct Views {
    /// By the position of the goal among the program's linked predicates.
    pub(super) groups: Vec<Option<Groups>>,
    pub cells: Vec<Term>,
    /// The most cells that one view has had.
    largest: usize,
}

/// How a predicate has been read since its last change.
#[derive(Default)]
pub(super) struct Reading {
    reads: usize,
    is_unfit: bool,
    /// The positions of its views.
    views: Vec<usize>,
    /// Those of general code, which keeps no place in one, so that they can go at a change.
    own: Vec<OwnView>,
}

impl Reading {
    #[inline(always)]
    pub fn note_candidates(&mut self, count: u32) {
        /// A search that stops at its first answer looks at few of many.
        const MOST_COUNTED: u32 = 32;
        self.reads += count.min(MOST_COUNTED) as usize;
    }
}

struct OwnView {
    given: u64,
    groups: Groups,
    cells: Vec<Term>,
}

/// General code has so many views of a predicate at most.
const MOST_OWN: usize = 4;

/// Adds the rows of some facts to `cells`, grouped by the given arguments.
#[cold]
fn grouped(clauses: &Clauses, given: u64, arity: usize, cells: &mut Vec<Term>) -> Option<Groups> {
    let (start, count) = (cells.len(), clauses.count() * arity);
    (arity > 0 || clauses.count() == 0).then_some(())?;
    u32::try_from(start + count).ok()?;
    (headroom::claim(clauses.count() * Groups::BYTES_PER_ROW) && cells.make_room(count))
        .then_some(())?;
    let rows: Vec<&[Term]> = clauses
        .current()
        .map(|slot| clauses[slot].pattern.words())
        .collect::<Option<_>>()?;
    let mut keys = rows.iter().map(|row| Some(key_of(row, given)));
    let (groups, order) = Groups::new(&mut keys, &|row| start + row * arity);
    cells.extend(order.into_iter().flat_map(|row| rows[row]));
    Some(groups)
}

impl Clauses {
    /// Counts a read without a view, and says whether it earns one.
    #[inline(always)]
    fn earns_view(&mut self) -> bool {
        self.reading.reads += 1;
        let enough = probes::threshold(READS_TO_EARN + READS_PER_FACT * self.count(), 1);
        self.reading.reads >= enough && !self.reading.is_unfit && !self.activity.is_watched
    }

    /// For general code: the cells of the rows that may have the given arguments, if it has a view.
    #[inline(always)]
    pub fn viewed(&mut self, arguments: &[Term], given: u64) -> Option<&[Term]> {
        let Some(position) = self.reading.own.iter().position(|it| it.given == given) else {
            if self.earns_view() && self.reading.own.len() < MOST_OWN {
                let mut cells = Vec::new();
                let groups = grouped(self, given, arguments.len(), &mut cells);
                self.reading.is_unfit = groups.is_none();
                self.reading.own.extend(groups.map(|groups| OwnView {
                    given,
                    groups,
                    cells,
                }));
            }
            return None;
        };
        let view = &self.reading.own[position];
        view.cells.get(view.groups.of(key_of(arguments, given)))
    }
}

/// The key of some atoms and small integers, given a bit for each that counts. One is its own key.
#[inline(always)]
pub(super) fn key_of(row: &[Term], given: u64) -> Cell {
    if given.is_power_of_two() {
        return Cell::new(Operand::Constant(row[given.trailing_zeros() as usize]));
    }
    let mut hash = 0;
    for (column, term) in row.iter().enumerate() {
        if given >> column & 1 == 1 {
            hash = mix(hash, term.bits());
        }
    }
    Cell::hashed(hash)
}

impl Views {
    fn is_full(&self) -> bool {
        self.cells.len() > probes::threshold(1 << 20, 64) + 8 * self.largest
    }

    /// Counts a read of facts, and makes the view that it earns. It bails when there are too many
    /// rows, so that [`review_views`] can drop them.
    #[inline(always)]
    pub(super) fn note_read(
        &mut self,
        clauses: &mut Clauses,
        position: usize,
        given: u64,
        arity: usize,
    ) -> Guess {
        if clauses.earns_view() {
            bail_if(self.is_full())?;
            clauses.reading.is_unfit = self.add(clauses, position, given, arity).is_none();
        }
        Ok(())
    }

    #[cold]
    fn add(
        &mut self,
        clauses: &mut Clauses,
        position: usize,
        given: u64,
        arity: usize,
    ) -> Option<()> {
        let groups = grouped(clauses, given, arity, &mut self.cells)?;
        self.largest = self.largest.max(clauses.count() * arity);
        self.groups
            .resize_with(self.groups.len().max(position + 1), || None);
        self.groups[position] = Some(groups);
        clauses.reading.views.push(position);
        Some(())
    }

    /// Drops the views of a predicate that is about to change.
    #[inline(always)]
    pub(super) fn note_change(&mut self, clauses: &mut Clauses) {
        (clauses.reading.reads, clauses.reading.is_unfit) = (0, false);
        clauses.reading.own.clear();
        while let Some(position) = clauses.reading.views.pop() {
            self.groups[position] = None;
        }
    }
}

/// Drops all views if their rows have become too many. No specialised code may be running.
pub(crate) fn review_views(machine: &mut Machine) {
    // Code that has not needed the database has made no view, and should not wait for its turn.
    if !machine.services.has(crate::slots::DATABASE) {
        return;
    }
    let database = &mut machine.services[&DATABASE];
    if database.views.is_full() && database.threads_away == 0 {
        database.views = Views::default();
        for predicate in &mut database.predicates {
            predicate.clauses.reading = Reading::default();
        }
    }
}
