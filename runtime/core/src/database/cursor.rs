//! Searching a predicate for the clauses that may match a goal.

use ferrolog_machine::{Barrier, Cell, Heap, Machine, Retry, Term};

use super::clauses::{Clause, Clauses, NONE, Slot};
use super::indexing::{Indexed, Narrowing, bound_keys};
use super::paths::PathSet;
use super::readers::{self, Reader};
use super::switch::ClauseSet;
use super::table::PredicateId;
use crate::database::DATABASE;

const PROBED_ARGUMENTS: usize = 4;

/// The keys of a goal's first few bound arguments, taken before any head binds them.
pub(crate) struct Probe {
    keys: [Cell; PROBED_ARGUMENTS],
    positions: [u8; PROBED_ARGUMENTS],
    length: usize,
}

impl Probe {
    /// Admits every clause. Matching a fact tells about as quickly.
    pub const OPEN: Probe = Probe {
        keys: [Cell::LIST; _],
        positions: [0; _],
        length: 0,
    };

    #[inline(always)]
    pub fn new(clauses: &Clauses, heap: &Heap, arguments: &[Term]) -> Probe {
        let mut probe = Probe::OPEN;
        for (position, key) in bound_keys(clauses.keyed_arguments, heap, arguments) {
            probe.keys[probe.length] = key;
            probe.positions[probe.length] = position as u8;
            probe.length += 1;
            if probe.length == PROBED_ARGUMENTS {
                break;
            }
        }
        probe
    }

    #[inline(always)]
    fn admits(&self, clause: &Clause) -> bool {
        let mut keys = self.keys.iter().zip(&self.positions).take(self.length);
        keys.all(|(&key, &position)| {
            let cell = clause.pattern.key(position.into());
            cell == key || cell.is_variable()
        })
    }
}

/// A place in a search. With an index it merges two chains: those of one key and of variables.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    pub predicate: PredicateId,
    /// One more than the position of the index; zero for the chain of all clauses.
    index: u32,
    keyed: Slot,
    /// Without an index there is no second chain, and a switch may leave its candidates here.
    open: Slot,
    generation: u64,
}

/// A cursor that is choosing its index.
struct Opening<'a> {
    cursor: &'a mut Cursor,
    clauses: &'a mut Clauses,
    candidates: u32,
}

impl Narrowing for Opening<'_> {
    const FEW: usize = 8;

    #[inline(always)]
    fn candidates(&self) -> usize {
        self.candidates as usize
    }

    #[inline(always)]
    fn consider(&mut self, on: Indexed, key: Cell) {
        if let Some(position) = self.clauses.index_on(on) {
            self.consider_at(position, key);
        }
    }

    #[inline]
    fn consider_jointly(&mut self, heap: &Heap, arguments: &[Term]) -> bool {
        self.clauses.review_paths();
        let (set, key) = self.clauses.paths.key(&(heap, arguments), PathSet::MAX);
        let is_joint = set.count_ones() > 1;
        let position = is_joint
            .then(|| self.clauses.joint_index(set, self.candidates))
            .flatten();
        position.is_some_and(|it| {
            self.consider_at(it, key);
            self.clauses.indexes[it].open.length == 0
        })
    }
}

impl Opening<'_> {
    #[inline(always)]
    fn consider_at(&mut self, position: usize, key: Cell) {
        let index = &self.clauses.indexes[position];
        let keyed = index.keyed.get(&key).copied().unwrap_or_default();
        if keyed.length + index.open.length < self.candidates {
            self.candidates = keyed.length + index.open.length;
            self.cursor.index = position as u32 + 1;
            (self.cursor.keyed, self.cursor.open) = (keyed.first, index.open.first);
        }
    }
}

impl Cursor {
    /// Starts a search, on the index that leaves the fewest candidates.
    #[inline(always)]
    pub fn open(
        predicate: PredicateId,
        clauses: &mut Clauses,
        heap: &Heap,
        arguments: &[Term],
    ) -> Cursor {
        clauses.activity.reads += 1;
        let mut cursor = Cursor {
            predicate,
            index: 0,
            keyed: clauses.all.first,
            open: NONE,
            generation: clauses.generation,
        };
        if clauses.count() > Opening::FEW {
            cursor.narrow(clauses, heap, arguments);
        }
        cursor
    }

    #[inline(always)]
    fn narrow(&mut self, clauses: &mut Clauses, heap: &Heap, arguments: &[Term]) {
        let (among, candidates) = (clauses.keyed_arguments, clauses.all.length);
        let mut opening = Opening {
            cursor: self,
            clauses,
            candidates,
        };
        opening.narrow(among, heap, arguments);
        opening.clauses.reading.note_candidates(opening.candidates);
    }

    /// The cursor at the first of some clauses of the predicate's switch. It can only be saved.
    #[inline(always)]
    pub fn at_candidates(
        predicate: PredicateId,
        clauses: &Clauses,
        candidates: ClauseSet,
    ) -> Cursor {
        let first = clauses
            .switch
            .as_ref()
            .map(|switch| switch.first(candidates).slot);
        Cursor {
            predicate,
            index: 0,
            keyed: first.unwrap_or(NONE),
            open: candidates,
            generation: clauses.generation,
        }
    }

    /// Makes a saved cursor fit to use, and returns any candidates that it has, unless their
    /// switch is gone.
    #[inline(always)]
    pub fn take_candidates(&mut self, clauses: &Clauses) -> Option<ClauseSet> {
        if self.index != 0 {
            return None;
        }
        let candidates = std::mem::replace(&mut self.open, NONE);
        (candidates != NONE && self.generation == clauses.generation).then_some(candidates)
    }

    /// Moves up to the next candidate, and says whether there is one.
    #[inline(always)]
    pub fn has_more(&mut self, clauses: &Clauses, probe: &Probe) -> bool {
        self.keyed = self.seek(clauses, probe, self.keyed);
        if self.open != NONE {
            self.open = self.seek(clauses, probe, self.open);
            if self.open != NONE
                && (self.keyed == NONE || clauses[self.open].order < clauses[self.keyed].order)
            {
                // The two chains share their links, so the earlier can always come first.
                std::mem::swap(&mut self.keyed, &mut self.open);
            }
        }
        self.keyed != NONE
    }

    /// The next candidate.
    #[inline(always)]
    pub fn next(&mut self, clauses: &Clauses, probe: &Probe) -> Option<Slot> {
        self.has_more(clauses, probe).then(|| self.take(clauses))
    }

    /// The candidate that [`Cursor::has_more`] found.
    #[inline(always)]
    pub fn take(&mut self, clauses: &Clauses) -> Slot {
        let slot = self.keyed;
        self.keyed = self.after(clauses, slot);
        slot
    }

    #[inline(always)]
    fn seek(&self, clauses: &Clauses, probe: &Probe, mut slot: Slot) -> Slot {
        while slot != NONE
            && !(clauses[slot].exists_in(self.generation) && probe.admits(&clauses[slot]))
        {
            slot = self.after(clauses, slot);
        }
        slot
    }

    #[inline(always)]
    fn after(&self, clauses: &Clauses, slot: Slot) -> Slot {
        match self.index {
            0 => clauses.links[slot as usize].next,
            index => clauses.indexes[index as usize - 1].links[slot as usize].next,
        }
    }

    /// The cursor as the first terms of a choicepoint, which [`Cursor::note_saved`] then records.
    #[inline(always)]
    pub fn terms(&self) -> [Term; 3] {
        [
            self.predicate.term(),
            Term::count((self.keyed as usize) << 30 | self.open as usize),
            Term::count((self.generation as usize) << 8 | self.index as usize),
        ]
    }

    /// The inverse of [`Cursor::terms`].
    #[inline(always)]
    pub fn from_terms([predicate, slots, view]: [Term; 3]) -> Cursor {
        Cursor {
            predicate: PredicateId::from_term(predicate),
            index: view.to_count() as u32 & 0xff,
            keyed: (slots.to_count() >> 30) as Slot,
            open: slots.to_count() as Slot & NONE,
            generation: (view.to_count() >> 8) as u64,
        }
    }

    /// Keeps the clauses ahead of this cursor while the newest choicepoint, pushed at height
    /// `below`, holds it.
    #[inline(always)]
    pub fn note_saved(&self, machine: &mut Machine, below: Barrier, retry: &'static Retry) {
        let reader = Reader {
            barrier: machine.barrier(),
            retry,
            generation: self.generation,
            order: machine.services[&DATABASE][self.predicate].clauses[self.keyed].order,
        };
        readers::add(machine, self.predicate, below, reader);
    }

    #[inline(always)]
    pub fn generation(&self) -> u64 {
        self.generation
    }
}
