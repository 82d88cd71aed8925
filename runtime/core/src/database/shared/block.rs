//! A run of facts that never changes, and its indexes, which any number of threads read and add to.

use std::ops::Range;
use std::sync::OnceLock;

use ferrolog_machine::generated::VAR_KEY;
use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Cell, Heap, Pattern, Term};

use crate::database::indexing::{Indexed, bound_keys, whole_key};
use crate::database::paths::{Paths, mix};

const MOST_INDEXES: usize = 16;
/// Up to this many candidates are scanned rather than narrowed.
const FEW: usize = 8;

pub(in crate::database) struct Block {
    pub facts: Box<[Pattern]>,
    /// A bit for each of the first 64 arguments that some fact has a key for.
    keyed: u64,
    /// Filled from the first on. Reading one takes no lock.
    indexes: [OnceLock<Index>; MOST_INDEXES],
}

/// What an index sorts by: a bit for each argument, and for those of them that count as a whole.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Places {
    used: u64,
    whole: u64,
}

struct Index {
    places: Places,
    /// Where the rows with each hash start. After the last come those that have no key.
    starts: Vec<u32>,
    rows: Vec<u32>,
}

/// The rows that are left to try: two ranges of an index, to be merged, or one of the block itself.
#[derive(Clone)]
pub(in crate::database) struct Candidates {
    /// One more than its position; zero for none.
    pub index: u8,
    pub keyed: Range<u32>,
    pub open: Range<u32>,
}

impl Places {
    fn hash(self, mut key: impl FnMut(usize, bool) -> Option<Cell>) -> Option<u64> {
        let (mut hash, mut rest) = (0, self.used);
        while rest != 0 {
            let argument = rest.trailing_zeros() as usize;
            hash = mix(hash, key(argument, self.whole >> argument & 1 == 1)?.bits());
            rest &= rest - 1;
        }
        Some(mix(hash, 0))
    }

    fn hash_of_fact(self, fact: &Pattern, paths: &Paths) -> Option<u64> {
        self.hash(|argument, is_whole| {
            let on = if is_whole {
                Indexed::Whole(argument)
            } else {
                Indexed::Key(argument)
            };
            Some(on.key_of_clause(fact, paths)).filter(|it| !it.is_variable())
        })
    }

    fn hash_of_goal(self, heap: &Heap, arguments: &[Term]) -> Option<u64> {
        self.hash(|argument, is_whole| {
            match heap.deref(Some(arguments[argument]).filter(|&it| it != VAR_KEY)?) {
                term if term.is_var() => None,
                term if is_whole => term.is_compound().then(|| whole_key(heap, term))?,
                term => Some(heap.key(term)),
            }
        })
    }
}

impl Index {
    /// Without the memory for it, it has no rows and is never used.
    fn new(facts: &[Pattern], places: Places) -> Index {
        let (buckets, paths) = (facts.len().next_power_of_two(), Paths::default());
        let (mut starts, mut rows) = (Vec::new(), Vec::new());
        if starts.make_room(buckets + 2) && rows.make_room(facts.len()) {
            let bucket = |fact| {
                places
                    .hash_of_fact(fact, &paths)
                    .map_or(buckets, |it| it as usize % buckets)
            };
            starts.resize(buckets + 2, 0);
            facts.iter().for_each(|it| starts[bucket(it)] += 1);
            (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
            rows.resize(facts.len(), 0);
            for (row, fact) in facts.iter().enumerate().rev() {
                let start = &mut starts[bucket(fact)];
                *start -= 1;
                rows[*start as usize] = row as u32;
            }
        }
        Index {
            places,
            starts,
            rows,
        }
    }

    fn candidates(&self, position: usize, heap: &Heap, arguments: &[Term]) -> Option<Candidates> {
        let buckets = self.starts.len().checked_sub(2)?;
        let range = |bucket: usize| self.starts[bucket]..self.starts[bucket + 1];
        Some(Candidates {
            index: position as u8 + 1,
            keyed: range(self.places.hash_of_goal(heap, arguments)? as usize & (buckets - 1)),
            open: range(buckets),
        })
    }
}

impl Candidates {
    /// The two ranges, as words for a choicepoint.
    #[inline]
    pub fn ranges(&self) -> [Term; 2] {
        [&self.keyed, &self.open].map(|it| Term::count((it.start as usize) << 30 | it.end as usize))
    }

    /// The inverse of [`Candidates::ranges`].
    #[inline]
    pub fn from_ranges(index: u8, ranges: [Term; 2]) -> Candidates {
        let [keyed, open] =
            ranges.map(|it| (it.to_count() >> 30) as u32..it.to_count() as u32 % (1 << 30));
        Candidates { index, keyed, open }
    }

    fn count(&self) -> usize {
        self.keyed.len() + self.open.len()
    }
}

impl Block {
    pub fn new(facts: Vec<Pattern>) -> Block {
        let mut keyed = 0;
        for fact in &facts {
            for argument in 0..fact.terms().min(64) {
                keyed |= u64::from(!fact.key(argument).is_variable()) << argument;
            }
        }
        Block {
            facts: facts.into(),
            keyed,
            indexes: Default::default(),
        }
    }

    /// Takes the best of the indexes that there are. If that leaves many, it makes one on the first
    /// bound argument, and then one on all that the goal gives.
    pub fn open(&self, heap: &Heap, arguments: &[Term]) -> Candidates {
        let mut best = Candidates {
            index: 0,
            keyed: 0..self.facts.len() as u32,
            open: 0..0,
        };
        let mut is_enough = |position: usize, index: &Index| {
            let found = index.candidates(position, heap, arguments);
            if let Some(found) = found.filter(|it| it.count() < best.count()) {
                best = found;
            }
            best.count() <= FEW
        };
        let mut made = self.indexes.iter().map_while(OnceLock::get).enumerate();
        if !made.any(|(position, index)| is_enough(position, index)) {
            let mut wanted = self
                .wanted(heap, arguments)
                .into_iter()
                .filter(|it| it.used != 0);
            wanted.any(|places| {
                self.index_on(places)
                    .is_some_and(|it| is_enough(it.0, it.1))
            });
        }
        best
    }

    fn wanted(&self, heap: &Heap, arguments: &[Term]) -> [Places; 3] {
        let (mut used, mut whole) = (0u64, 0);
        for (argument, key) in bound_keys(self.keyed, heap, arguments) {
            let is_whole =
                key.arity() > 0 && whole_key(heap, heap.deref(arguments[argument])).is_some();
            used |= 1 << argument;
            whole |= u64::from(is_whole) << argument;
        }
        let first = used & used.wrapping_neg();
        [(first, 0), (used, 0), (used, whole)].map(|(used, whole)| Places { used, whole })
    }

    fn index_on(&self, places: Places) -> Option<(usize, &Index)> {
        let indexes = self.indexes.iter();
        let indexes = indexes.map(|it| it.get_or_init(|| Index::new(&self.facts, places)));
        indexes.enumerate().find(|it| it.1.places == places)
    }

    /// Takes the first of some rows.
    #[inline]
    pub fn take(&self, candidates: &mut Candidates) -> Option<u32> {
        let Some(position) = usize::from(candidates.index).checked_sub(1) else {
            return candidates.keyed.next();
        };
        let rows = &self.indexes[position].get()?.rows;
        let first = |range: &Range<u32>| {
            range
                .clone()
                .next()
                .map_or(u32::MAX, |it| rows[it as usize])
        };
        let is_keyed = first(&candidates.keyed) < first(&candidates.open);
        let range = if is_keyed {
            &mut candidates.keyed
        } else {
            &mut candidates.open
        };
        range.next().map(|it| rows[it as usize])
    }

    /// Whether no key of a fact differs from the goal's.
    #[inline]
    pub fn may_match(&self, row: u32, heap: &Heap, arguments: &[Term]) -> bool {
        let fact = &self.facts[row as usize];
        let agrees =
            |(argument, key)| fact.key(argument) == key || fact.key(argument).is_variable();
        bound_keys(self.keyed, heap, arguments).all(agrees)
    }
}
