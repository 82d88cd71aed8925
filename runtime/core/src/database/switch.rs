//! Clause selection for a small predicate that is called more often than it changes.
//!
//! The clauses that a goal may match are a set of bits, narrowed by one argument after another.

use ferrolog_machine::{Cell, Heap, Term};

use super::clauses::{Body, Clauses, Slot};
use crate::database::RoutineId;

/// A set of bits must fit in a cursor, and differ from its lack of one.
const MOST_CLAUSES: usize = 24;
/// How many calls without a change make a switch worth building.
const CALLS_TO_EARN: u32 = 16;

/// A bit for each clause, the first lowest.
pub(crate) type ClauseSet = u32;

pub(crate) struct Switch {
    all: ClauseSet,
    columns: Box<[Column]>,
    choices: [Choice; 32],
}

/// One clause; a fact has no routine.
#[derive(Clone, Copy, Default)]
pub(crate) struct Choice {
    pub slot: Slot,
    pub routine: Option<RoutineId>,
}

struct Column {
    argument: u8,
    /// The clauses with a variable here.
    open: ClauseSet,
    keyed: Box<[(Cell, ClauseSet)]>,
}

impl Switch {
    /// The clauses that may match the arguments.
    #[inline(always)]
    pub fn select(&self, heap: &Heap, arguments: &[Term; 256]) -> ClauseSet {
        let mut candidates = self.all;
        for column in &self.columns {
            let argument = heap.deref(arguments[usize::from(column.argument)]);
            if !argument.is_var() {
                let key = heap.key(argument);
                let found = column.keyed.iter().find(|(other, _)| *other == key);
                candidates &= found.map_or(column.open, |&(_, matching)| matching);
                if candidates & candidates.wrapping_sub(1) == 0 {
                    break;
                }
            }
        }
        candidates
    }

    /// The first clause of a set that is not empty.
    #[inline(always)]
    pub fn first(&self, candidates: ClauseSet) -> Choice {
        self.choices[candidates.trailing_zeros() as usize % 32]
    }
}

impl Clauses {
    /// Counts a call, and says whether it is the one that earns a switch.
    #[inline(always)]
    pub fn earns_switch(&mut self) -> bool {
        self.calls_since_change = self.calls_since_change.saturating_add(1);
        self.calls_since_change == CALLS_TO_EARN
    }

    pub fn may_have_switch(&self) -> bool {
        self.count() <= MOST_CLAUSES && !self.activity.is_watched
    }

    #[inline(always)]
    pub fn start_earning_again(&mut self) {
        (self.calls_since_change, self.switch) = (0, None);
    }

    /// Builds the switch, if every rule has a routine and no clause is large.
    pub fn build_switch(&mut self) {
        if self.has_large {
            return;
        }
        let mut choices = [Choice::default(); _];
        for (choice, slot) in choices.iter_mut().zip(self.current()) {
            let routine = match self[slot].body {
                Body::Fact => None,
                Body::Routine(routine) => Some(routine),
                Body::Pending | Body::Term => return,
            };
            *choice = Choice { slot, routine };
        }
        let keyed = (0..64).filter(|argument| self.keyed_arguments & 1 << argument != 0);
        let columns = keyed.map(|argument| self.column(argument)).collect();
        self.switch = Some(Box::new(Switch {
            all: (1 << self.count()) - 1,
            columns,
            choices,
        }));
    }

    fn column(&self, argument: u8) -> Column {
        let (mut open, mut keyed) = (0, Vec::<(Cell, ClauseSet)>::new());
        for (position, slot) in self.current().enumerate() {
            let key = self[slot].pattern.key(argument.into());
            match keyed.iter_mut().find(|(other, _)| *other == key) {
                Some((_, matching)) => *matching |= 1 << position,
                None if key.is_variable() => open |= 1 << position,
                None => keyed.push((key, 1 << position)),
            }
        }
        let keyed = keyed
            .into_iter()
            .map(|(key, matching)| (key, matching | open))
            .collect();
        Column {
            argument,
            open,
            keyed,
        }
    }
}
