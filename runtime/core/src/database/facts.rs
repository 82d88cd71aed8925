//! Reading facts in a loop, for optimised code that leaves no choicepoint.

use ferrolog_machine::{Machine, Term};

use super::cursor::{Cursor, Probe};
use super::table::{Target, linked};
use crate::database::DATABASE;

/// A search among facts. The database must not change while it is in use.
pub struct FactCursor {
    cursor: Cursor,
    probe: Probe,
    has_more: bool,
}

/// Starts a search of `program.linked[index]`; `None` unless small facts alone define it.
#[inline]
pub fn linked_facts(machine: &mut Machine, index: usize, arguments: &[Term]) -> Option<FactCursor> {
    let id = linked(machine, index);
    let predicate = &mut machine.services[&DATABASE][id];
    if !matches!(predicate.target, Target::Clauses)
        || predicate.clauses.rules() > 0
        || predicate.clauses.has_large
    {
        return None;
    }
    let mut cursor = Cursor::open(id, &mut predicate.clauses, &machine.heap, arguments);
    let probe = Probe::new(&predicate.clauses, &machine.heap, arguments);
    let has_more = cursor.has_more(&predicate.clauses, &probe);
    Some(FactCursor {
        cursor,
        probe,
        has_more,
    })
}

impl FactCursor {
    /// Unifies the arguments with the next fact that matches; false, with nothing bound, if
    /// none does. The caller undoes the bindings before it asks again.
    pub fn next(&mut self, machine: &mut Machine, arguments: &[Term]) -> bool {
        let (clauses, variables) = machine.services[&DATABASE].for_matching(self.cursor.predicate);
        let mark = machine.heap.mark();
        while self.has_more {
            let slot = self.cursor.take(clauses);
            self.has_more = self.cursor.has_more(clauses, &self.probe);
            if machine
                .heap
                .match_pattern(&clauses[slot].pattern, arguments, variables)
            {
                return true;
            }
            machine.heap.undo(mark);
        }
        false
    }

    /// Whether another fact may match.
    #[inline]
    pub fn has_more(&self) -> bool {
        self.has_more
    }
}
