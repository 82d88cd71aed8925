//! Reading and retracting facts, for specialised code, which leaves no choicepoint.

use std::cell::RefCell;
use std::ops::Range;

use ferrolog_machine::generated::{Guess, Miss, VAR_KEY, bail_if};
use ferrolog_machine::{Heap, Machine, Pattern, Term};

use super::changes;
use super::clauses::{Clauses, Slot};
use super::cursor::{Cursor, Probe};
use super::editions::Search;
use super::linking::resolve;
use super::readers::Pin;
use super::table::{DATABASE, Kind, PredicateId, Target, linked};
use super::updates::push_search;
use super::views::{VIEWS, key_of};
use crate::answers::Members;
use crate::records::Recording;

/// So many further candidates are tried, to show that a fact is the only one that matches.
const LOOK_AHEAD: usize = 32;

/// What a goal does with the facts that match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It calls them.
    Call,
    /// It is `clause/2`.
    Read,
    /// It is `retract/1`.
    Retract,
}

/// A goal on facts, as far as it is known at build time. Each way to run it bails unless small
/// facts alone define the predicate, or if a match could wake a goal.
#[derive(Clone, Copy)]
pub struct FactGoal {
    /// Its position among the program's linked predicates, which only goals just like it share.
    position: u32,
    access: Access,
    /// A bit for each argument that is a term. The others are only wanted, and are [`VAR_KEY`].
    given: u64,
}

/// A search among the facts that there were when it began.
pub struct FactCursor<const N: usize> {
    goal: FactGoal,
    arguments: [Term; N],
    /// The cells of a view's rows that are left.
    cells: Range<usize>,
    /// Without a view, the clauses that are left.
    clauses: Place,
}

/// Keeps the facts of a loop from being reclaimed. It is apart from the cursor, since a value
/// that has to be dropped cannot stay in registers.
#[derive(Default)]
pub struct Hold(RefCell<Option<Pin>>);

/// The terms of a [`Cursor`] that is at a candidate, or of a [`Search`].
#[derive(Clone, Copy)]
struct Place([Term; 3]);

impl Place {
    /// No cursor has this view, which is from before the first clause.
    const END: Place = Place([Term::UNUSED; 3]);

    #[inline(always)]
    fn is_end(self) -> bool {
        self.0[2] == Place::END.0[2]
    }

    #[inline(always)]
    fn of(mut cursor: Cursor, clauses: &Clauses) -> Place {
        if cursor.has_more(clauses, &Probe::OPEN) {
            Place(cursor.terms())
        } else {
            Place::END
        }
    }
}

impl FactGoal {
    /// A goal whose arguments with these bits are given.
    #[inline(always)]
    pub const fn new(position: u32, given: u64, access: Access) -> FactGoal {
        FactGoal {
            position,
            access,
            given,
        }
    }

    /// Starts a loop over the facts.
    #[inline(always)]
    pub fn each<const N: usize>(
        self,
        machine: &mut Machine,
        mut arguments: [Term; N],
    ) -> Guess<FactCursor<N>> {
        let (cells, clauses) = match self.in_view(machine, &mut arguments) {
            Some(cells) => (cells, Place::END),
            None => {
                self.favour_view();
                (0..0, self.start(machine, &{ arguments })?)
            }
        };
        Ok(FactCursor {
            goal: self,
            arguments,
            cells,
            clauses,
        })
    }

    /// The arguments, as the first fact that matches has them. Only then may it have bound or
    /// built anything.
    #[inline(always)]
    pub fn first<const N: usize>(
        self,
        machine: &mut Machine,
        mut arguments: [Term; N],
    ) -> Guess<[Term; N]> {
        if let Some(mut cells) = self.in_view(machine, &mut arguments) {
            return self
                .next_row(machine, &mut cells, &arguments)
                .ok_or(Miss::Fail);
        }
        self.favour_view();
        let mut found = arguments;
        let FactGoal {
            position,
            access,
            given,
        } = self;
        take_first(
            machine,
            (position, access),
            given,
            &{ arguments },
            &mut found,
        )
        .map(|()| found)
    }

    /// The same, and it bails if another matches too.
    #[inline(always)]
    pub fn only<const N: usize>(
        self,
        machine: &mut Machine,
        arguments: [Term; N],
    ) -> Guess<[Term; N]> {
        let mut found = arguments;
        self.take_only(machine, &arguments, &mut found)
            .map(|()| found)
    }

    /// Marks the way without a view. That costs a call anyhow, so the registers are for the other.
    #[inline(always)]
    fn favour_view(self) {
        if self.access != Access::Retract {
            without_view();
        }
    }

    /// The cells of the rows that may match, if there is a view and what is given are words.
    #[inline(always)]
    fn in_view<const N: usize>(
        self,
        machine: &Machine,
        arguments: &mut [Term; N],
    ) -> Option<Range<usize>> {
        (self.access != Access::Retract).then_some(())?;
        let groups = machine.services[&VIEWS].groups(self.position as usize)?;
        for (column, term) in arguments.iter_mut().enumerate() {
            if self.given >> column & 1 == 1 && !term.both_are_words(*term) {
                std::hint::cold_path();
                *term = machine.heap.deref(*term);
                term.both_are_words(*term).then_some(())?;
            }
        }
        Some(groups.of(key_of(arguments, self.given)))
    }

    #[inline(always)]
    fn next_row<const N: usize>(
        self,
        machine: &Machine,
        cells: &mut Range<usize>,
        arguments: &[Term; N],
    ) -> Option<[Term; N]> {
        while cells.start < cells.end {
            let row = machine.services[&VIEWS]
                .cells
                .get(cells.start..cells.start + N)?
                .first_chunk()?;
            cells.start += N;
            if self.given.is_power_of_two() || self.fits(row, arguments) {
                return Some(*row);
            }
        }
        None
    }

    #[inline(always)]
    fn fits(self, row: &[Term], arguments: &[Term]) -> bool {
        // Not `zip`, which is not inlined into generated code.
        let mut fits = true;
        for (column, &term) in arguments.iter().enumerate() {
            fits &= self.given >> column & 1 == 0 || row[column] == term;
        }
        fits
    }

    /// The entry with the facts, and whether it is the one that the goal names.
    #[inline(always)]
    fn definition(self, machine: &mut Machine, arguments: &[Term]) -> Guess<(PredicateId, bool)> {
        let named = linked(machine, self.position as usize);
        let (mut id, mut entry) = (named, &machine.services[&DATABASE][named]);
        if !matches!(entry.target, Target::Clauses) {
            bail_if(self.access == Access::Retract)?;
            id = resolve(machine, named).map_err(|_| Miss::Bail)?;
            entry = &machine.services[&DATABASE][id];
            bail_if(
                !matches!(entry.target, Target::Clauses)
                    || machine.services[&DATABASE][named].needs_call(),
            )?;
        }
        let is_open = self.access == Access::Call || entry.kind == Kind::Dynamic;
        bail_if(
            !is_open || entry.needs_call() || entry.clauses.rules() > 0 || entry.clauses.has_large,
        )?;
        expect_plain(machine, arguments)?;
        Ok((id, id == named))
    }

    /// The search of an edition, if the program has threads and the facts have earned one.
    #[inline(always)]
    fn in_edition(self, machine: &mut Machine, arguments: &[Term]) -> Guess<Option<Search>> {
        if machine.services.lender.is_none() || self.access != Access::Call {
            return Ok(None);
        }
        std::hint::cold_path();
        expect_plain(machine, arguments)?;
        Search::of_goal(machine, (self.position as usize, self.given), arguments)
    }

    /// Opens a cursor, and goes on with the clauses at hand.
    #[inline(always)]
    fn open<T>(
        self,
        machine: &mut Machine,
        arguments: &[Term],
        then: impl FnOnce(Cursor, &Clauses, &mut Heap, &mut [Term]) -> Guess<T>,
    ) -> Guess<T> {
        let (id, is_named) = self.definition(machine, arguments)?;
        let may_earn =
            self.access != Access::Retract && is_named && machine.services.lender.is_none();
        let (database, views) = machine.services.both(&DATABASE, &VIEWS);
        let (clauses, variables) = database.for_matching(id);
        if may_earn && views.groups(self.position as usize).is_none() {
            views.note_read(
                clauses,
                (self.position as usize, self.given),
                arguments.len(),
            )?;
        }
        let cursor = Cursor::open(id, clauses, &machine.heap, arguments);
        then(cursor, clauses, &mut machine.heap, variables)
    }

    #[inline(never)]
    fn start(self, machine: &mut Machine, arguments: &[Term]) -> Guess<Place> {
        if let Some(search) = self.in_edition(machine, arguments)? {
            return Ok(Place(search.terms()));
        }
        self.open(machine, arguments, |cursor, clauses, _, _| {
            Ok(Place::of(cursor, clauses))
        })
    }

    // Without type parameters, so that it is compiled here and not into each program.
    #[inline(never)]
    fn take_only(self, machine: &mut Machine, arguments: &[Term], found: &mut [Term]) -> Guess {
        self.take_one::<true>(machine, arguments, found)
    }

    #[inline(always)]
    fn take_one<const ONLY: bool>(
        self,
        machine: &mut Machine,
        arguments: &[Term],
        found: &mut [Term],
    ) -> Guess {
        if let Some(search) = self.in_edition(machine, arguments)? {
            return take_from_edition(machine, search, arguments, found, ONLY).map(drop);
        }
        let (id, slot) = self.open(
            machine,
            arguments,
            |mut cursor, clauses, heap, variables| {
                let mark = heap.mark();
                let probe = if ONLY {
                    Probe::new(clauses, heap, arguments)
                } else {
                    Probe::OPEN
                };
                let mut matches = |heap: &mut Heap, slot: Slot| {
                    match_fact(heap, &clauses[slot].pattern, arguments, found, variables)
                };
                let slot = loop {
                    let slot = cursor.next(clauses, &probe).ok_or(Miss::Fail)?;
                    if matches(heap, slot) {
                        break slot;
                    }
                };
                if ONLY && cursor.has_more(clauses, &probe) {
                    heap.undo(mark);
                    let mut others =
                        std::iter::from_fn(|| cursor.next(clauses, &probe)).enumerate();
                    bail_if(
                        others.any(|(count, other)| count == LOOK_AHEAD || matches(heap, other)),
                    )?;
                    matches(heap, slot);
                }
                Ok((cursor.predicate, slot))
            },
        )?;
        if self.access == Access::Retract {
            changes::retract(machine, id, slot);
        }
        Ok(())
    }

    /// Matches the next fact that does, and moves past it.
    #[inline(never)]
    fn take_next(
        self,
        machine: &mut Machine,
        (place, hold): (&mut Place, &Hold),
        arguments: &[Term],
        found: &mut [Term],
    ) -> Guess {
        if let Some(search) = Search::from_terms(place.0) {
            place.0 = take_from_edition(machine, search, arguments, found, false)?.terms();
            return Ok(());
        }
        let (heap, mut cursor) = (&mut machine.heap, Cursor::from_terms(place.0));
        let (clauses, variables) = machine.services[&DATABASE].for_matching(cursor.predicate);
        let mut slot = cursor.take(clauses);
        while !match_fact(heap, &clauses[slot].pattern, arguments, found, variables) {
            slot = cursor.next(clauses, &Probe::OPEN).ok_or(Miss::Fail)?;
        }
        *place = Place::of(cursor, clauses);
        let mut pin = hold.0.borrow_mut();
        if place.is_end() {
            *pin = None;
        } else if pin.is_none() {
            *pin = Some(clauses.readers.pin(cursor.generation()));
        }
        if self.access == Access::Retract {
            changes::retract(machine, cursor.predicate, slot);
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn leave(
        self,
        machine: &mut Machine,
        cells: Range<usize>,
        (place, hold): (Place, &Hold),
        given: &[Term],
    ) {
        let rows = machine.services[&VIEWS].cells[cells].chunks(given.len().max(1));
        let rows: Vec<Term> = rows
            .filter(|row| self.fits(row, given))
            .flatten()
            .copied()
            .collect();
        let pin = hold.0.borrow().clone();
        machine.leave_loop(Box::new(move |machine, arguments| {
            let name = machine.program.linked[self.position as usize].functor.name;
            let head = machine.heap.new_compound(name, arguments);
            if let Some(search) = Search::from_terms(place.0) {
                search.push(machine, head);
            } else if !place.is_end() {
                let (mut cursor, mark) = (Cursor::from_terms(place.0), machine.heap.mark());
                let clauses = &machine.services[&DATABASE][cursor.predicate].clauses;
                // General code would have left no choicepoint for clauses that cannot match.
                if cursor.has_more(clauses, &Probe::new(clauses, &machine.heap, arguments)) {
                    let retracts = self.access == Access::Retract;
                    push_search(
                        machine,
                        cursor,
                        mark,
                        [head, atom!("true").term()],
                        retracts,
                    );
                }
                drop(pin);
            } else if !rows.is_empty() {
                let fact = |row| machine.heap.new_compound(name, row);
                let facts: Vec<Term> = rows.chunks(arguments.len()).map(fact).collect();
                let facts = machine.heap.new_list(&facts);
                machine.push_generator::<Members, 2>([head, facts]);
            }
        }));
    }
}

/// Unlike `cold_path`, a call of a cold function keeps its effect under a condition that is folded away.
#[cold]
#[inline(never)]
fn without_view() {
    std::hint::black_box(());
}

/// It takes the goal in parts, or the caller would store it before it looks for a view.
#[inline(never)]
fn take_first(
    machine: &mut Machine,
    (position, access): (u32, Access),
    given: u64,
    arguments: &[Term],
    found: &mut [Term],
) -> Guess {
    FactGoal::new(position, given, access).take_one::<false>(machine, arguments, found)
}

/// Bails unless there is room for a small fact, and no match can wake a goal.
#[inline(always)]
fn expect_plain(machine: &mut Machine, arguments: &[Term]) -> Guess {
    machine.room()?;
    if machine.heap.has_attributed() {
        let mut given = arguments.iter().filter(|it| **it != VAR_KEY);
        given.try_for_each(|&it| machine.plain(it))?;
    }
    Ok(())
}

/// Matches the next fact that does, and gives the rest of the search.
#[cold]
#[inline(never)]
fn take_from_edition(
    machine: &mut Machine,
    mut search: Search,
    arguments: &[Term],
    found: &mut [Term],
    must_be_only: bool,
) -> Guess<Search> {
    let (mark, mut again) = (machine.heap.mark(), search.clone());
    let mut take = |machine: &mut Machine, search: &mut Search| {
        search.find(machine, |heap, fact, variables| {
            match_fact(heap, fact, arguments, found, variables)
        })
    };
    if !take(machine, &mut search) {
        return Err(Miss::Fail);
    }
    if must_be_only {
        machine.heap.undo(mark);
        bail_if(take(machine, &mut search))?;
        take(machine, &mut again);
    }
    Ok(search)
}

/// Unifies the arguments with a fact, and puts their values in `found`; or else undoes what it did.
#[inline(always)]
fn match_fact(
    heap: &mut Heap,
    fact: &Pattern,
    arguments: &[Term],
    found: &mut [Term],
    variables: &mut [Term],
) -> bool {
    let mark = heap.mark();
    let matches = match fact.words() {
        Some(words) => found
            .iter_mut()
            .zip(arguments)
            .zip(words)
            .all(|((value, &term), &word)| {
                *value = word;
                term == word || term == VAR_KEY || heap.match_constant(word, term)
            }),
        None => match_any(heap, fact, arguments, found, variables),
    };
    if !matches {
        heap.undo(mark);
    }
    matches
}

#[inline(never)]
fn match_any(
    heap: &mut Heap,
    fact: &Pattern,
    arguments: &[Term],
    found: &mut [Term],
    variables: &mut [Term],
) -> bool {
    for (value, &term) in found.iter_mut().zip(arguments) {
        *value = if term == VAR_KEY {
            heap.new_var()
        } else {
            term
        };
    }
    let matches = heap.match_pattern(fact, found, variables);
    found
        .iter_mut()
        .for_each(|value| *value = heap.deref(*value));
    matches
}

impl<const N: usize> FactCursor<N> {
    /// The arguments, as the next fact that matches has them. It may bind variables, and the
    /// caller undoes that before it asks again.
    #[inline(always)]
    pub fn next(&mut self, machine: &mut Machine, hold: &Hold) -> Guess<[Term; N]> {
        if let Some(row) = self
            .goal
            .next_row(machine, &mut self.cells, &self.arguments)
        {
            return Ok(row);
        }
        if self.clauses.is_end() {
            return Err(Miss::Fail);
        }
        self.goal.favour_view();
        let (mut place, mut found) = (self.clauses, self.arguments);
        let matched =
            self.goal
                .take_next(machine, (&mut place, hold), &{ self.arguments }, &mut found);
        self.clauses = place;
        matched.map(|()| found)
    }

    /// Records the loop, as specialised code leaves.
    #[inline(always)]
    pub fn leave(&self, machine: &mut Machine, hold: &Hold) {
        self.goal
            .leave(machine, self.cells.clone(), (self.clauses, hold), &{
                self.arguments
            });
    }
}
