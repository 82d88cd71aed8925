//! Dynamic facts as rows, while they are read much more often than they change.
//!
//! Each kind of goal in specialised code has its own *view*: the rows, grouped by the arguments
//! that it gives. Only facts of atoms and small integers qualify, since other terms would have to be
//! built. The rows outlast a change, for the loops that have begun, until no specialised code runs.
//! Each thread has its own, and reads them without a turn.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ferrolog_machine::generated::{Guess, bail_if};
use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{Atom, Cell, Machine, Operand, Pattern, Roots, ServiceName, Term, probes};

use super::clauses::Clauses;
use super::editions::Edition;
use super::groups::Groups;
use super::paths::mix;
use super::table::DATABASE;

/// The reads and their candidates, without a change, that earn a view; and so many for each fact.
const READS_TO_EARN: usize = 16;
const READS_PER_FACT: usize = 4;

pub(super) static VIEWS: ServiceName<Views, { crate::slots::VIEWS }> = ServiceName::new();

/// Tells the copies of a predicate, on any thread, that it has changed.
#[derive(Clone, Default)]
pub(super) struct Staleness(Arc<AtomicBool>);

impl Staleness {
    #[inline(always)]
    pub fn is_stale(&self) -> bool {
        self.0.load(Ordering::Acquire)
    }
}

/// The views of all predicates.
#[derive(Default)]
pub(super) struct Views {
    /// By the position of the goal among the program's linked predicates.
    views: Vec<Option<View>>,
    pub cells: Vec<Term>,
    /// The most cells that one view has had.
    largest: usize,
}

struct View {
    groups: Groups,
    staleness: Staleness,
    cells: Range<usize>,
}

impl Roots for Views {
    /// Another thread may retract a fact just after this one has read it.
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        let current = self.views.iter().flatten();
        for view in current.filter(|it| !it.staleness.is_stale()) {
            let cells = self.cells[view.cells.clone()].iter();
            cells.filter_map(|it| it.as_atom()).for_each(&mut *visit);
        }
    }
}

/// How a predicate has been read since its last change.
#[derive(Default)]
pub(super) struct Reading {
    pub reads: usize,
    is_unfit: bool,
    /// That of its views and its edition, if it has any.
    staleness: Option<Staleness>,
    pub edition: Option<Arc<Edition>>,
    /// The views of general code, which keeps no place in one, so that they can go at a change.
    own: Vec<OwnView>,
}

impl Reading {
    pub fn staleness(&mut self) -> Staleness {
        self.staleness.get_or_insert_default().clone()
    }

    /// Drops the copies of a predicate that is about to change.
    #[inline(always)]
    pub fn note_change(&mut self) {
        (self.reads, self.is_unfit) = (0, false);
        self.own.clear();
        if let Some(staleness) = self.staleness.take() {
            std::hint::cold_path();
            staleness.0.store(true, Ordering::SeqCst);
            self.edition = None;
        }
    }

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

/// How many reads earn a copy of so many facts.
#[inline(always)]
pub(super) fn reads_to_earn(facts: usize) -> usize {
    probes::threshold(READS_TO_EARN + READS_PER_FACT * facts, 1)
}

/// Some facts, and how many they are.
pub(super) type Facts<'a, 'b> = (&'a mut dyn Iterator<Item = &'b Pattern>, usize);

/// Adds the rows of some facts to `cells`, grouped by the given arguments.
#[cold]
fn grouped(
    (facts, count): Facts,
    given: u64,
    arity: usize,
    cells: &mut Vec<Term>,
) -> Option<Groups> {
    let start = cells.len();
    (arity > 0 || count == 0).then_some(())?;
    u32::try_from(start + count * arity).ok()?;
    (headroom::claim(count * Groups::BYTES_PER_ROW) && cells.make_room(count * arity))
        .then_some(())?;
    let rows: Vec<&[Term]> = facts.map(Pattern::words).collect::<Option<_>>()?;
    let mut keys = rows.iter().map(|row| Some(key_of(row, given)));
    let (groups, order) = Groups::new(&mut keys, &|row| start + row * arity);
    cells.extend(order.into_iter().flat_map(|row| rows[row]));
    Some(groups)
}

impl Clauses {
    pub(super) fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.current().map(|slot| &self[slot].pattern)
    }

    /// Counts a read without a view, and says whether it earns one.
    #[inline(always)]
    fn earns_view(&mut self) -> bool {
        self.reading.reads += 1;
        self.reading.reads >= reads_to_earn(self.count())
            && !self.reading.is_unfit
            && !self.activity.is_watched
    }

    /// For general code: the cells of the rows that may have the given arguments, if it has a view.
    #[inline(always)]
    pub fn viewed(&mut self, arguments: &[Term], given: u64) -> Option<&[Term]> {
        let Some(position) = self.reading.own.iter().position(|it| it.given == given) else {
            if self.earns_view() && self.reading.own.len() < MOST_OWN {
                let mut cells = Vec::new();
                let groups = grouped(
                    (&mut self.patterns(), self.count()),
                    given,
                    arguments.len(),
                    &mut cells,
                );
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

    /// The groups of a goal's view, if its predicate has not changed since.
    #[inline(always)]
    pub fn groups(&self, position: usize) -> Option<&Groups> {
        let view = self.views.get(position)?.as_ref()?;
        (!view.staleness.is_stale()).then_some(&view.groups)
    }

    /// Counts a read of facts, and makes the view that it earns.
    #[inline(always)]
    pub fn note_read(&mut self, clauses: &mut Clauses, goal: (usize, u64), arity: usize) -> Guess {
        if clauses.earns_view() {
            let staleness = clauses.reading.staleness();
            let is_fit = self.add(
                (&mut clauses.patterns(), clauses.count()),
                staleness,
                goal,
                arity,
            )?;
            clauses.reading.is_unfit = !is_fit;
        }
        Ok(())
    }

    /// Makes the view of a goal, given its position and given arguments; false if the facts are unfit.
    /// It bails when there are too many rows, so that [`review_views`] can drop them.
    #[cold]
    pub fn add(
        &mut self,
        facts: Facts,
        staleness: Staleness,
        (position, given): (usize, u64),
        arity: usize,
    ) -> Guess<bool> {
        bail_if(self.is_full())?;
        let start = self.cells.len();
        let Some(groups) = grouped(facts, given, arity, &mut self.cells) else {
            return Ok(false);
        };
        let cells = start..self.cells.len();
        self.largest = self.largest.max(cells.len());
        self.views
            .resize_with(self.views.len().max(position + 1), || None);
        self.views[position] = Some(View {
            groups,
            staleness,
            cells,
        });
        Ok(true)
    }
}

/// Drops all views if their rows have become too many. No specialised code may be running.
pub(crate) fn review_views(machine: &mut Machine) {
    if machine.services.has(crate::slots::VIEWS) && machine.services[&VIEWS].is_full() {
        machine.services[&VIEWS] = Views::default();
        // A thread should not wait for its turn here.
        if machine.services.has(crate::slots::DATABASE) {
            let predicates = &mut machine.services[&DATABASE].predicates;
            predicates
                .iter_mut()
                .for_each(|it| it.clauses.reading.reads = 0);
        }
    }
}
