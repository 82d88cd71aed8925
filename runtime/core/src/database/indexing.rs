//! The indexer of dynamic clauses and static tables: what they are sorted by, and which index a
//! goal takes. An index is made when a goal first asks for it.

use std::hash::{Hash, Hasher};

use ferrolog_machine::generated::VAR_KEY;
use ferrolog_machine::{Cell, Heap, Operand, Pattern, Term};
use rustc_hash::FxHasher;
use smallvec::SmallVec;

use super::paths::{PathSet, Paths};
use super::subterms::Subterms;

/// The most compound terms and boxes in a term that has a whole key.
const HASHED_BLOCKS: usize = 128;

/// What an index sorts by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Indexed {
    /// The constant or the functor of an argument.
    Key(usize),
    /// The whole of an argument, where it is ground.
    Whole(usize),
    /// What the arguments have at some paths.
    Joint(PathSet),
}

impl Indexed {
    /// The key of a clause; a variable if it has none.
    #[inline(always)]
    pub fn key_of_clause(self, pattern: &Pattern, paths: &Paths) -> Cell {
        match self {
            Indexed::Key(argument) => pattern.key(argument),
            Indexed::Whole(argument) => whole_key_in(pattern, argument),
            Indexed::Joint(set) => joint_key_in(pattern, paths, set),
        }
    }

    /// The key of a row of ground terms. Without one, it differs from all that have one.
    pub fn key_of_row(self, heap: &Heap, row: &[Term], paths: &Paths) -> Option<Cell> {
        match self {
            Indexed::Key(argument) => Some(heap.key(row[argument])),
            Indexed::Whole(argument) => whole_key(heap, row[argument]),
            Indexed::Joint(set) => Some(paths.key(&(heap, row), set).1),
        }
    }
}

/// A search for the index that leaves a goal the fewest candidates.
pub(super) trait Narrowing {
    /// Up to this many candidates are scanned rather than narrowed.
    const FEW: usize;

    /// How many are left.
    fn candidates(&self) -> usize;

    /// Moves to an index if it has fewer.
    fn consider(&mut self, on: Indexed, key: Cell);

    /// The same for the index on all that a goal has bound. True if no one argument can do better.
    fn consider_jointly(&mut self, heap: &Heap, arguments: &[Term]) -> bool;

    /// Tries the first bound argument in a bit set, and goes on if that leaves many.
    #[inline(always)]
    fn narrow(&mut self, among: u64, heap: &Heap, arguments: &[Term]) {
        if let Some((argument, key)) = bound_keys(among, heap, arguments).next() {
            self.consider(Indexed::Key(argument), key);
            if self.candidates() > Self::FEW {
                self.narrow_further(among, heap, arguments);
            }
        }
    }

    /// Tries the arguments together, then the others one by one, and then their whole terms.
    #[inline(never)]
    fn narrow_further(&mut self, among: u64, heap: &Heap, arguments: &[Term]) {
        let keys = || bound_keys(among, heap, arguments);
        let has_more = keys()
            .enumerate()
            .any(|(number, (_, key))| number > 0 || key.arity() > 0);
        if has_more && !self.consider_jointly(heap, arguments) {
            for (argument, key) in keys().skip(1) {
                if self.candidates() > Self::FEW {
                    self.consider(Indexed::Key(argument), key);
                }
            }
        }
        if has_more && self.candidates() > Self::FEW {
            for (argument, _) in keys().filter(|it| it.1.arity() > 0) {
                if self.candidates() > Self::FEW
                    && let Some(key) = whole_key(heap, heap.deref(arguments[argument]))
                {
                    self.consider(Indexed::Whole(argument), key);
                }
            }
        }
    }
}

#[inline(never)]
fn joint_key_in(pattern: &Pattern, paths: &Paths, set: PathSet) -> Cell {
    match paths.key(&pattern, set) {
        (bound, key) if bound == set => key,
        _ => Cell::new(Operand::First(0)),
    }
}

/// The positions and keys of the bound arguments among those in a bit set. [`VAR_KEY`]
/// stands for a variable.
#[inline(always)]
pub(super) fn bound_keys(
    mut among: u64,
    heap: &Heap,
    arguments: &[Term],
) -> impl Iterator<Item = (usize, Cell)> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while among != 0 {
                let position = among.trailing_zeros() as usize;
                among &= among - 1;
                let argument = match arguments[position] {
                    VAR_KEY => continue,
                    term => heap.deref(term),
                };
                if !argument.is_var() {
                    return Some((position, heap.key(argument)));
                }
            }
            None
        },
    )
}

/// A key for the whole of a dereferenced term, if it is ground and small.
pub(super) fn whole_key(heap: &Heap, mut block: Term) -> Option<Cell> {
    let mut hasher = FxHasher::default();
    let mut pending = SmallVec::<[Term; 16]>::new();
    for _ in 0..HASHED_BLOCKS {
        let older = pending.len();
        heap.key(block).hash(&mut hasher);
        for &argument in heap.args(block) {
            let argument = heap.deref(argument);
            if argument.is_var() || pending.len() > HASHED_BLOCKS {
                return None;
            } else if argument.both_are_words(argument) {
                Cell::of(argument).hash(&mut hasher);
            } else {
                pending.push(argument);
            }
        }
        pending[older..].reverse();
        match pending.pop() {
            Some(next) => block = next,
            None => return Some(Cell::hashed(hasher.finish())),
        }
    }
    None
}

/// [`whole_key`] for one of a pattern's terms; a variable in place of `None`.
fn whole_key_in(pattern: &Pattern, index: usize) -> Cell {
    let mut hasher = FxHasher::default();
    // Each nested term stands for one variable, so any others are real.
    let (mut blocks, mut variables) = (0, 1);
    pattern.visit_blocks(index, |key, arguments| {
        blocks += 1;
        key.hash(&mut hasher);
        for cell in arguments {
            if cell.is_variable() {
                variables += 1;
            } else {
                cell.hash(&mut hasher);
            }
        }
    });
    if blocks == variables && blocks <= HASHED_BLOCKS {
        Cell::hashed(hasher.finish())
    } else {
        Cell::new(Operand::First(0))
    }
}
