//! Reading and retracting facts in a loop, for specialised code, which leaves no choicepoint.

use std::cell::RefCell;
use std::ops::Range;

use ferrolog_machine::generated::{Guess, Miss, VAR_KEY, bail_if};
use ferrolog_machine::{Machine, Term};

use super::changes;
use super::clauses::Clauses;
use super::cursor::{Cursor, Probe};
use super::linking::resolve;
use super::readers::Pin;
use super::snapshot;
use super::table::{DATABASE, Kind, PredicateId, Target, linked};
use super::updates::push_search;
use crate::answers::Members;
use crate::records::Recording;

/// Which of the facts that match a goal takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Taking {
    /// One after another.
    Each,
    /// The first.
    First,
    /// The same, and it bails if another may match.
    Only,
}

/// A search among the facts that there were when it began.
pub struct FactCursor<const N: usize> {
    predicate: PredicateId,
    /// The arguments, and the same with a variable for each that is only wanted.
    given: [Term; N],
    made: [Term; N],
    retracts: bool,
    /// The cells of a snapshot's rows that are left.
    cells: Range<usize>,
    /// Without a snapshot, the clauses that are left.
    clauses: Place,
}

/// Keeps the facts of a loop from being reclaimed. It is apart from the cursor, since a value
/// that has to be dropped cannot stay in registers.
#[derive(Default)]
pub struct Hold(RefCell<Option<Pin>>);

/// A [`Cursor`] at a candidate, as two plain words, so that a search stays in registers.
#[derive(Clone, Copy)]
struct Place {
    slots: Term,
    view: Term,
}

impl Place {
    /// No cursor has this view, which is from before the first clause.
    const END: Place = Place {
        slots: Term::UNUSED,
        view: Term::UNUSED,
    };

    #[inline(always)]
    fn is_end(self) -> bool {
        self.view == Place::END.view
    }

    #[inline(always)]
    fn of(mut cursor: Cursor, clauses: &Clauses, probe: &Probe) -> Place {
        if !cursor.has_more(clauses, probe) {
            return Place::END;
        }
        let [_, slots, view] = cursor.terms();
        Place { slots, view }
    }

    #[inline(always)]
    fn cursor(self, id: PredicateId) -> Cursor {
        Cursor::from_terms([id.term(), self.slots, self.view])
    }
}

/// Starts a search of `program.linked[index]`; bails unless small facts alone define it, or if
/// a match could wake a goal.
/// An argument whose value is only wanted is [`VAR_KEY`].
#[inline(always)]
pub fn linked_facts<const N: usize>(
    machine: &mut Machine,
    index: usize,
    mut arguments: [Term; N],
    retracts: bool,
) -> Guess<FactCursor<N>> {
    let mut is_plain = !retracts;
    for given in &mut arguments {
        if *given != VAR_KEY && !given.both_are_words(*given) {
            *given = machine.heap.deref(*given);
            is_plain &= given.both_are_words(*given);
        }
    }
    let cursor = |predicate, cells, clauses, made| FactCursor {
        predicate,
        given: arguments,
        made,
        retracts,
        cells,
        clauses,
    };
    if let Some((id, entry)) = machine.services[&DATABASE].known_link(index) {
        let snapshot = entry.clauses.snapshot.as_ref().filter(|_| is_plain);
        if let Some(cells) = snapshot.and_then(|it| it.select(&arguments)) {
            return Ok(cursor(id, cells, Place::END, arguments));
        }
        if entry.clauses.count() == 0 && entry.kind == Kind::Dynamic {
            return Ok(cursor(id, 0..0, Place::END, arguments));
        }
    }
    std::hint::cold_path();
    let mut made = arguments;
    let (id, clauses) = open(machine, index, &mut made, retracts)?;
    Ok(cursor(id, 0..0, clauses, made))
}

#[inline(never)]
fn open(
    machine: &mut Machine,
    index: usize,
    arguments: &mut [Term],
    retracts: bool,
) -> Guess<(PredicateId, Place)> {
    let named = linked(machine, index);
    let id = match machine.services[&DATABASE][named].target {
        Target::Clauses => named,
        _ if retracts => return Err(Miss::Bail),
        _ => resolve(machine, named).map_err(|_| Miss::Bail)?,
    };
    let database = &machine.services[&DATABASE];
    let (entry, passes_module) = (&database[id], database[named].passes_module);
    let is_open =
        matches!(entry.target, Target::Clauses) && (!retracts || entry.kind == Kind::Dynamic);
    bail_if(!is_open || passes_module || entry.clauses.rules() > 0 || entry.clauses.has_large)?;
    machine.room()?;
    arguments
        .iter()
        .filter(|it| **it != VAR_KEY)
        .try_for_each(|&it| machine.plain(it))?;
    if !retracts && id == named {
        snapshot::note_read(&mut machine.services[&DATABASE], id, arguments)?;
    }
    for wanted in arguments.iter_mut().filter(|it| **it == VAR_KEY) {
        *wanted = machine.heap.new_var();
    }
    let clauses = &mut machine.services[&DATABASE][id].clauses;
    let cursor = Cursor::open(id, clauses, &machine.heap, arguments);
    Ok((
        id,
        Place::of(
            cursor,
            clauses,
            &Probe::new(clauses, &machine.heap, arguments),
        ),
    ))
}

impl<const N: usize> FactCursor<N> {
    /// The arguments, as the next fact that matches has them. It may bind variables, and the
    /// caller undoes that before it asks again.
    #[inline(always)]
    pub fn next(&mut self, machine: &mut Machine, taking: Taking, hold: &Hold) -> Guess<[Term; N]> {
        if !self.clauses.is_end() {
            std::hint::cold_path();
            let (mut place, mut found) = (self.clauses, self.made);
            let matched = match_next(
                machine,
                self.predicate,
                (&mut place, hold),
                &{ found },
                self.retracts,
                taking,
            );
            self.clauses = place;
            for term in &mut found {
                *term = machine.heap.deref(*term);
            }
            return matched.map(|()| found);
        }
        if self.cells.start >= self.cells.end {
            return Err(Miss::Fail);
        }
        let cells = &machine.services[&DATABASE].rows.cells;
        let mut cells = cells
            .get(self.cells.start..self.cells.end)
            .unwrap_or_default();
        while let Some((row, later)) = cells.split_first_chunk() {
            (cells, self.cells.start) = (later, self.cells.start + N);
            if fits(row, &self.given) {
                return Ok(*row);
            }
        }
        Err(Miss::Fail)
    }

    /// Records the loop, as specialised code leaves.
    #[inline(always)]
    pub fn leave(&self, machine: &mut Machine, hold: &Hold) {
        let search = (self.clauses, hold);
        leave(
            machine,
            self.predicate,
            self.cells.clone(),
            search,
            &{ self.given },
            self.retracts,
        );
    }
}

#[inline(always)]
fn fits(row: &[Term], arguments: &[Term]) -> bool {
    // Not `zip`, which is not inlined into generated code.
    let mut fits = true;
    for (column, &given) in arguments.iter().enumerate() {
        fits &= given == VAR_KEY || row[column] == given;
    }
    fits
}

#[cold]
#[inline(never)]
fn leave(
    machine: &mut Machine,
    id: PredicateId,
    cells: Range<usize>,
    (place, hold): (Place, &Hold),
    given: &[Term],
    retracts: bool,
) {
    let rows = machine.services[&DATABASE].rows.cells[cells].chunks(given.len().max(1));
    let rows: Vec<Term> = rows
        .filter(|row| fits(row, given))
        .flatten()
        .copied()
        .collect();
    let pin = hold.0.borrow().clone();
    machine.leave_loop(Box::new(move |machine, arguments| {
        let name = machine.services[&DATABASE][id].functor.name;
        let head = machine.heap.new_compound(name, arguments);
        if !place.is_end() {
            push_search(
                machine,
                place.cursor(id),
                machine.heap.mark(),
                [head, atom!("true").term()],
                retracts,
            );
            drop(pin);
        } else if !rows.is_empty() {
            let fact = |row| machine.heap.new_compound(name, row);
            let facts: Vec<Term> = rows.chunks(arguments.len()).map(fact).collect();
            let facts = machine.heap.new_list(&facts);
            machine.push_generator::<Members, 2>([head, facts]);
        }
    }));
}

/// Matches the next fact that does, and moves past it.
#[inline(never)]
fn match_next(
    machine: &mut Machine,
    id: PredicateId,
    (place, hold): (&mut Place, &Hold),
    arguments: &[Term],
    retracts: bool,
    taking: Taking,
) -> Guess {
    let (heap, mut pin) = (&mut machine.heap, hold.0.borrow_mut());
    let (clauses, variables) = machine.services[&DATABASE].for_matching(id);
    let (mark, probe) = (heap.mark(), Probe::new(clauses, heap, arguments));
    let mut cursor = place.cursor(id);
    let slot = loop {
        let slot = cursor.next(clauses, &probe).ok_or(Miss::Fail)?;
        if heap.match_pattern(&clauses[slot].pattern, arguments, variables) {
            break slot;
        }
        heap.undo(mark);
    };
    if taking != Taking::First {
        *place = Place::of(cursor, clauses, &probe);
    }
    if taking != Taking::Each {
        bail_if(taking == Taking::Only && !place.is_end())?;
    } else if place.is_end() {
        *pin = None;
    } else if pin.is_none() {
        *pin = Some(clauses.readers.pin(cursor.generation()));
    }
    if retracts {
        changes::retract(machine, id, slot);
    }
    Ok(())
}
