//! The clauses of one predicate, and its hash indexes.
//!
//! Each change starts a new generation. A search sees the clauses of the generation in which
//! it began, so a retracted clause keeps its slot until no search can reach it.

use std::collections::hash_map::Entry;

use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Cell, Heap, Pattern, Term, probes};
use rustc_hash::FxHashMap;

use super::chain::{Chain, Link};
use super::indexing::Indexed;
use super::paths::{self, PathSet, Paths};
use super::readers::Readers;
use super::switch::Switch;
use super::views::Reading;
use super::watching::Activity;

/// Where a clause is kept within its predicate.
pub(crate) type Slot = u32;
/// No clause. Two slots fit in a small integer.
pub(super) const NONE: Slot = (1 << 30) - 1;
/// What a clause costs beside its pattern: its slot, its links and an index entry.
const CLAUSE_BYTES: usize = 144;
/// Smaller patterns fit in the headroom, however many are matched between two safe points.
const LARGE_BYTES: usize = 16 << 10;
/// The most indexes on several paths, and the most that are wished for at a time.
const MOST_JOINT: usize = 8;
const ALIVE: u64 = u64::MAX;

/// An end of a predicate's clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Before the first clause.
    Front,
    /// After the last clause.
    Back,
}

/// Names the interpreter's code for a rule.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RoutineId(pub u32);

/// How a clause goes on after its head.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Body {
    /// It succeeds.
    Fact,
    /// It has not been tried yet.
    Pending,
    /// It runs this routine.
    Routine(RoutineId),
    /// The body is built from the pattern, and called.
    Term,
}

pub(crate) struct Clause {
    /// The head's arguments and, for a rule, the body.
    pub pattern: Pattern,
    pub body: Body,
    /// The generation that added it, negated at the front, so that it sorts the clauses.
    pub order: i64,
    retracted_in: u64,
}

impl Clause {
    fn vacant() -> Clause {
        Clause {
            pattern: Pattern::default(),
            body: Body::Fact,
            order: 0,
            retracted_in: 0,
        }
    }

    fn is_vacant(&self) -> bool {
        self.order == 0
    }

    #[inline(always)]
    pub fn is_retracted(&self) -> bool {
        self.retracted_in != ALIVE
    }

    #[inline(always)]
    pub(super) fn exists_in(&self, generation: u64) -> bool {
        self.order.unsigned_abs() <= generation && generation < self.retracted_in
    }

    /// The memory that it is charged for.
    pub(super) fn bytes(&self) -> usize {
        self.pattern.bytes() + CLAUSE_BYTES
    }
}

/// The clauses by their keys.
pub(super) struct Index {
    pub on: Indexed,
    pub links: Vec<Link>,
    pub keyed: FxHashMap<Cell, Chain>,
    /// The clauses that have no key there.
    pub open: Chain,
}

impl Index {
    #[inline(always)]
    fn change(
        &mut self,
        clause: &Clause,
        paths: &Paths,
        change: impl FnOnce(&mut Chain, &mut [Link]),
    ) {
        let key = self.on.key_of_clause(&clause.pattern, paths);
        if key.is_variable() {
            return change(&mut self.open, &mut self.links);
        }
        match self.keyed.entry(key) {
            Entry::Occupied(mut entry) => {
                change(entry.get_mut(), &mut self.links);
                if entry.get().length == 0 {
                    entry.remove();
                }
            }
            Entry::Vacant(entry) => {
                let mut chain = Chain::default();
                change(&mut chain, &mut self.links);
                if chain.length > 0 {
                    entry.insert(chain);
                }
            }
        }
    }
}

/// An index that does not exist yet, and the candidates that goals have had for want of it.
struct Wish {
    set: PathSet,
    since: u64,
    candidates: u64,
}

#[derive(Default)]
pub(crate) struct Clauses {
    pub(super) slots: Vec<Clause>,
    pub(super) links: Vec<Link>,
    pub(super) all: Chain,
    pub(super) generation: u64,
    /// A bit for each of the first 64 arguments that some clause has given a key.
    pub(super) keyed_arguments: u64,
    pub(super) indexes: Vec<Index>,
    pub(super) readers: Readers,
    /// Dropped at any change.
    pub switch: Option<Box<Switch>>,
    pub(super) calls_since_change: u32,
    pub(super) reading: Reading,
    pub(super) activity: Activity,
    pub(super) paths: Paths,
    /// The generation in which the paths were last surveyed.
    surveyed_in: u64,
    wishes: Vec<Wish>,
    vacant: Vec<Slot>,
    /// Retracted clauses that a reader might still see.
    lingering: Vec<Slot>,
    review_at: usize,
    rules: usize,
    /// Some clause has been too large to copy to the heap without asking for room.
    pub(super) has_large: bool,
}

impl std::ops::Index<Slot> for Clauses {
    type Output = Clause;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Clause {
        &self.slots[slot as usize]
    }
}

impl Clauses {
    /// How many clauses a new search would see.
    pub fn count(&self) -> usize {
        self.all.length as usize
    }

    /// How many of those are rules.
    pub fn rules(&self) -> usize {
        self.rules
    }

    /// Makes room for matching a clause, which cannot fail; false if the system refuses.
    #[inline(always)]
    pub fn make_room_to_match(&self, slot: Slot, heap: &mut Heap) -> bool {
        !self.has_large || heap.try_reserve(self[slot].pattern.bytes() / size_of::<Term>())
    }

    /// Records how a rule's body runs.
    pub fn set_body(&mut self, slot: Slot, body: Body) {
        self.slots[slot as usize].body = body;
    }

    /// The clauses that a new search would see, in order.
    pub fn current(&self) -> impl Iterator<Item = Slot> {
        let present = |slot: Slot| Some(slot).filter(|&slot| slot != NONE);
        std::iter::successors(present(self.all.first), move |&slot| {
            present(self.links[slot as usize].next)
        })
        .filter(|&slot| !self[slot].is_retracted())
    }

    /// Adds a clause, and returns the bytes to charge; `None` if memory ran out.
    #[inline]
    pub(super) fn insert(&mut self, pattern: Pattern, arity: usize, end: End) -> Option<usize> {
        for index in &mut self.indexes {
            (index.keyed.make_room(1) && index.links.make_room(1)).then_some(())?;
        }
        let slot = self.vacant.pop().or_else(|| self.new_slot())?;
        for argument in 0..arity.min(64) {
            self.keyed_arguments |= u64::from(!pattern.key(argument).is_variable()) << argument;
        }
        self.has_large |= pattern.bytes() > LARGE_BYTES;
        let is_rule = pattern.terms() > arity;
        self.rules += usize::from(is_rule);
        self.start_generation();
        let age = self.generation as i64;
        let clause = &mut self.slots[slot as usize];
        *clause = Clause {
            pattern,
            body: if is_rule { Body::Pending } else { Body::Fact },
            order: if end == End::Back { age } else { -age },
            retracted_in: ALIVE,
        };
        self.all.insert(&mut self.links, slot, end);
        for index in &mut self.indexes {
            index.change(clause, &self.paths, |chain, links| {
                chain.insert(links, slot, end)
            });
        }
        Some(clause.bytes())
    }

    #[inline(always)]
    pub(super) fn start_generation(&mut self) {
        self.generation += 1;
        self.start_earning_again();
    }

    fn new_slot(&mut self) -> Option<Slot> {
        let slot = Some(self.slots.len() as Slot).filter(|&slot| slot < NONE)?;
        // Retracting cannot fail, so it finds room for its slot.
        let has_room = self.slots.make_room(1)
            && self.links.make_room(1)
            && self.vacant.make_room(self.slots.len() + 1);
        has_room.then_some(())?;
        self.slots.push(Clause::vacant());
        self.links.push(Link::ALONE);
        for index in &mut self.indexes {
            index.links.push(Link::ALONE);
        }
        Some(slot)
    }

    /// The position of the index on an argument, which is made if there is none and the
    /// system has the memory for it.
    #[inline]
    pub(super) fn index_on(&mut self, on: Indexed) -> Option<usize> {
        let found = self.indexes.iter().position(|index| index.on == on);
        found.or_else(|| self.make_index(on))
    }

    /// Surveys the paths again, whenever most clauses may be newer than the last survey.
    #[inline]
    pub(super) fn review_paths(&mut self) {
        if self.generation > 4 * self.surveyed_in {
            self.surveyed_in = self.generation;
            let current = self.slots.iter().filter(|it| !it.is_retracted());
            // An odd step does not keep to one kind of clauses that alternate.
            let sample = current
                .step_by((self.count() / paths::SAMPLE) | 1)
                .map(|it| &it.pattern);
            let arity = u64::BITS - self.keyed_arguments.leading_zeros();
            self.paths.survey(&Vec::from_iter(sample), arity as usize);
        }
    }

    /// The position of the index on some paths, once the candidates that it would have spared
    /// outweigh making it and keeping it up.
    #[inline]
    pub(super) fn joint_index(&mut self, set: PathSet, candidates: u32) -> Option<usize> {
        let found = self
            .indexes
            .iter()
            .position(|index| index.on == Indexed::Joint(set));
        found.or_else(|| self.wish_for(set, candidates))
    }

    fn wish_for(&mut self, set: PathSet, candidates: u32) -> Option<usize> {
        let position = self
            .wishes
            .iter()
            .position(|it| it.set == set)
            .unwrap_or_else(|| {
                if self.wishes.len() == MOST_JOINT {
                    self.wishes.remove(0);
                }
                self.wishes.push(Wish {
                    set,
                    since: self.generation,
                    candidates: 0,
                });
                self.wishes.len() - 1
            });
        let wish = &mut self.wishes[position];
        wish.candidates += u64::from(candidates);
        let cost = 4 * u64::from(self.all.length) + 8 * (self.generation - wish.since);
        (wish.candidates as usize > probes::threshold(cost as usize, 0)).then_some(())?;
        self.wishes.remove(position);
        let joint = self
            .indexes
            .iter()
            .filter(|it| matches!(it.on, Indexed::Joint(_)));
        (joint.count() < MOST_JOINT).then_some(())?;
        probes::count("joint index");
        self.make_index(Indexed::Joint(set))
    }

    #[cold]
    fn make_index(&mut self, on: Indexed) -> Option<usize> {
        let mut index = Index {
            on,
            links: Vec::new(),
            keyed: FxHashMap::default(),
            open: Chain::default(),
        };
        index.links.make_room(self.slots.len()).then_some(())?;
        index.links.resize(self.slots.len(), Link::ALONE);
        for slot in self.current() {
            index.keyed.make_room(1).then_some(())?;
            index.change(&self[slot], &self.paths, |chain, links| {
                chain.insert(links, slot, End::Back)
            });
        }
        self.indexes.push(index);
        Some(self.indexes.len() - 1)
    }

    /// Retracts a clause. Each clause that no reader can reach any more goes to `release`.
    #[inline]
    pub(super) fn retract(&mut self, slot: Slot, release: &mut impl FnMut(Clause)) {
        if self[slot].is_retracted() {
            return;
        }
        self.start_generation();
        self.slots[slot as usize].retracted_in = self.generation;
        self.rules -= usize::from(self[slot].body != Body::Fact);
        let lingers = self.readers.may_come_to(&self[slot]);
        let slots = &self.slots;
        let remove = |chain: &mut Chain, links: &mut [Link]| {
            chain.retire(links, slots, slot);
            if !lingers {
                chain.unlink(links, slot);
            }
        };
        remove(&mut self.all, &mut self.links);
        for index in &mut self.indexes {
            index.change(&slots[slot as usize], &self.paths, remove);
        }
        if lingers {
            self.lingering.push(slot);
        } else {
            release(self.vacate(slot));
        }
        if !self.lingering.is_empty()
            && (self.readers.is_empty() || self.lingering.len() > self.review_at)
        {
            self.review_lingering(release);
        }
    }

    /// Retracts every clause; without readers, it need not unlink them one by one.
    pub(super) fn retract_all(&mut self, release: &mut impl FnMut(Clause)) {
        if !self.readers.is_empty() {
            while self.count() > 0 {
                self.retract(self.all.first, release);
            }
            return;
        }
        // Emptying a hash table takes time in proportion to what it once held.
        for index in &mut self.indexes {
            index.keyed.clear();
            index.keyed.shrink_to(4 * self.slots.len());
            index.links.clear();
            index.open = Chain::default();
        }
        self.slots
            .drain(..)
            .filter(|clause| !clause.is_vacant())
            .for_each(release);
        self.links.clear();
        self.vacant.clear();
        self.lingering.clear();
        (self.all, self.rules) = (Chain::default(), 0);
        self.start_generation();
    }

    pub(super) fn has_lingering(&self) -> bool {
        !self.lingering.is_empty()
    }

    /// Releases the retracted clauses that belong to no reader's generation.
    pub(super) fn review_lingering(&mut self, release: &mut impl FnMut(Clause)) {
        let mut lingering = std::mem::take(&mut self.lingering);
        lingering.retain(|&slot| {
            let clause = &self.slots[slot as usize];
            if self.readers.can_see(clause) {
                return true;
            }
            self.all.unlink(&mut self.links, slot);
            for index in &mut self.indexes {
                index.change(clause, &self.paths, |chain, links| {
                    chain.unlink(links, slot)
                });
            }
            release(self.vacate(slot));
            false
        });
        self.review_at = 2 * lingering.len() + 8;
        self.lingering = lingering;
    }

    #[inline]
    fn vacate(&mut self, slot: Slot) -> Clause {
        self.vacant.push(slot);
        std::mem::replace(&mut self.slots[slot as usize], Clause::vacant())
    }

    /// Gives back the storage of a large predicate that has been emptied.
    pub(super) fn shrink(&mut self) {
        if self.vacant.len() == self.slots.len() && self.slots.capacity() > 1 << 16 {
            *self = Clauses {
                generation: self.generation,
                activity: self.activity,
                ..Clauses::default()
            };
        }
    }
}
