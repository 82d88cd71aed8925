//! Reading facts in a loop, for optimised code that leaves no choicepoint.

use std::ops::Range;

use ferrolog_machine::generated::{Guess, Miss, VAR_KEY, or_bail};
use ferrolog_machine::{Machine, Term};

use super::clauses::Clauses;
use super::cursor::{Cursor, Probe};
use super::table::{PredicateId, Target, linked};
use crate::database::DATABASE;

/// A search among facts. The database must not change while it is in use.
pub struct FactCursor<const N: usize> {
    predicate: PredicateId,
    arguments: [Term; N],
    /// The rows of the snapshot that are left.
    rows: Range<usize>,
    /// Without a snapshot, the clauses that are left.
    clauses: Place,
}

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
}

/// Starts a search of `program.linked[index]`; bails unless small facts alone define it.
/// An argument whose value is only wanted is [`VAR_KEY`].
#[inline(always)]
pub fn linked_facts<const N: usize>(
    machine: &mut Machine,
    index: usize,
    mut arguments: [Term; N],
) -> Guess<FactCursor<N>> {
    let id = linked(machine, index);
    let predicate = &mut machine.services[&DATABASE][id];
    if !matches!(predicate.target, Target::Clauses) {
        return Err(Miss::Bail);
    }
    let (mut rows, mut clauses) = (0..0, Place::END);
    if predicate.clauses.count() > 0 {
        let mut is_plain = true;
        for given in &mut arguments {
            if *given != VAR_KEY {
                *given = machine.heap.deref(*given);
                is_plain &= given.both_are_words(*given);
            }
        }
        match &mut predicate.clauses.snapshot {
            Some(snapshot) if is_plain => rows = snapshot.select(&arguments),
            _ => {
                if predicate.clauses.rules() > 0 || predicate.clauses.has_large {
                    return Err(Miss::Bail);
                }
                machine.room()?;
                for wanted in &mut arguments {
                    if *wanted == VAR_KEY {
                        *wanted = machine.heap.new_var();
                    }
                }
                clauses = open(machine, id, &{ arguments });
            }
        }
    }
    Ok(FactCursor {
        predicate: id,
        arguments,
        rows,
        clauses,
    })
}

#[inline(never)]
fn open(machine: &mut Machine, id: PredicateId, arguments: &[Term]) -> Place {
    let clauses = &mut machine.services[&DATABASE][id].clauses;
    if clauses.snapshot.is_none() {
        clauses.note_read(arguments.len());
    }
    let cursor = Cursor::open(id, clauses, &machine.heap, arguments);
    Place::of(
        cursor,
        clauses,
        &Probe::new(clauses, &machine.heap, arguments),
    )
}

impl<const N: usize> FactCursor<N> {
    /// The arguments, as the next fact that matches has them. It may bind variables, and the
    /// caller undoes that before it asks again.
    #[inline(always)]
    pub fn next(&mut self, machine: &mut Machine) -> Guess<[Term; N]> {
        if !self.clauses.is_end() {
            let (mut place, mut found) = (self.clauses, self.arguments);
            let has_matched = match_next(machine, self.predicate, &mut place, &{ found });
            self.clauses = place;
            for term in &mut found {
                *term = machine.heap.deref(*term);
            }
            return if has_matched {
                Ok(found)
            } else {
                Err(Miss::Fail)
            };
        }
        for number in &mut self.rows {
            let snapshot = &machine.services[&DATABASE][self.predicate].clauses.snapshot;
            let row: &[Term; N] = or_bail(snapshot.as_ref().and_then(|it| it.row(number)))?;
            // Not `zip`, which is not inlined into generated code.
            let mut fits = true;
            for (column, &given) in self.arguments.iter().enumerate() {
                fits &= given == VAR_KEY || row[column] == given;
            }
            if fits {
                return Ok(*row);
            }
        }
        Err(Miss::Fail)
    }
}

/// Matches the next fact that does, and moves past it.
#[inline(never)]
fn match_next(
    machine: &mut Machine,
    id: PredicateId,
    place: &mut Place,
    arguments: &[Term],
) -> bool {
    let heap = &mut machine.heap;
    let (clauses, variables) = machine.services[&DATABASE].for_matching(id);
    let (mark, probe) = (heap.mark(), Probe::new(clauses, heap, arguments));
    while !place.is_end() {
        let mut cursor = Cursor::from_terms([id.term(), place.slots, place.view]);
        let slot = cursor.take(clauses);
        *place = Place::of(cursor, clauses, &probe);
        if heap.match_pattern(&clauses[slot].pattern, arguments, variables) {
            return true;
        }
        heap.undo(mark);
    }
    false
}
