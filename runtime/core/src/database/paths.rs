//! Keys made of several arguments, and of their parts.
//!
//! A survey of some clauses finds the paths into a head at which they differ. A goal's key is a hash
//! of what it has at those paths, as far as it is bound; each set of paths has an index of its own.

use ferrolog_machine::generated::VAR_KEY;
use ferrolog_machine::{Cell, Heap, Pattern, Term};

use super::subterms::{Subterm, Subterms};

/// A bit for each path.
pub(super) type PathSet = u32;

const MOST_PATHS: usize = 16;
/// A survey looks at so many clauses, and at so many paths in them.
pub(super) const SAMPLE: usize = 128;
const MOST_SURVEYED: usize = 96;
const WIDEST_PART: usize = 12;

/// The arguments of a clause, a row or a goal.
pub(super) trait Head {
    type Term: Copy;
    fn argument(&self, index: usize) -> Self::Term;
    fn part(&self, term: Self::Term, index: usize) -> Self::Term;
    fn key(&self, term: Self::Term) -> Cell;
}

impl Head for &Pattern {
    type Term = Subterm;

    #[inline]
    fn argument(&self, index: usize) -> Subterm {
        self.subterm(index)
    }

    #[inline]
    fn part(&self, term: Subterm, index: usize) -> Subterm {
        Subterms::part(*self, term, index)
    }

    #[inline]
    fn key(&self, term: Subterm) -> Cell {
        term.key
    }
}

/// Arguments on the heap, among which [`VAR_KEY`] stands for a variable.
impl Head for (&Heap, &[Term]) {
    type Term = Term;

    #[inline]
    fn argument(&self, index: usize) -> Term {
        match self.1[index] {
            VAR_KEY => VAR_KEY,
            term => self.0.deref(term),
        }
    }

    #[inline]
    fn part(&self, term: Term, index: usize) -> Term {
        self.0.arg(term, index)
    }

    #[inline]
    fn key(&self, term: Term) -> Cell {
        self.0.key(term)
    }
}

/// An argument of the head, or of the term at an earlier path.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Path {
    parent: Option<u8>,
    index: u8,
}

/// What a head has at a path.
#[derive(Clone, Copy)]
enum Found<T> {
    /// A variable lies on the way.
    Anything,
    Nothing,
    Term(T, Cell),
}

impl<T: Copy> Found<T> {
    #[inline(always)]
    fn at(head: &impl Head<Term = T>, parent: Option<Found<T>>, index: u8) -> Found<T> {
        let term = match parent {
            None => head.argument(index.into()),
            Some(Found::Term(term, key)) if usize::from(index) < key.arity() => {
                head.part(term, index.into())
            }
            Some(Found::Anything) => return Found::Anything,
            Some(_) => return Found::Nothing,
        };
        match head.key(term) {
            key if key.is_variable() => Found::Anything,
            key => Found::Term(term, key),
        }
    }

    #[inline(always)]
    fn key(self) -> Option<Cell> {
        match self {
            Found::Anything => None,
            Found::Nothing => Some(Cell::hashed(0)),
            Found::Term(_, key) => Some(key),
        }
    }
}

/// Parents come first. Paths are only ever added, so that a set keeps its meaning.
#[derive(Default)]
pub(super) struct Paths(Vec<Path>);

impl Paths {
    /// Adds the paths at which some heads differ, the shortest first, unless many have variables there.
    #[cold]
    pub fn survey<H: Head>(&mut self, heads: &[H], arity: usize) {
        let arguments = (0..arity.min(MOST_SURVEYED) as u8).map(|index| Path {
            parent: None,
            index,
        });
        let (mut paths, mut columns) =
            (Vec::from_iter(arguments), Vec::<Vec<Found<H::Term>>>::new());
        while let Some(&Path { parent, index }) = paths.get(columns.len()) {
            let find = |(row, head)| {
                Found::at(head, parent.map(|it| columns[usize::from(it)][row]), index)
            };
            let column = Vec::from_iter(heads.iter().enumerate().map(find));
            let keys = Vec::from_iter(column.iter().filter_map(|it| it.key()));
            if 8 * keys.len() >= 7 * heads.len() {
                if keys.iter().any(|&it| it != keys[0]) {
                    self.add(&paths, columns.len());
                }
                let width = keys.iter().map(|it| it.arity()).max().unwrap_or(0);
                let parts = 0..width.min(WIDEST_PART).min(MOST_SURVEYED - paths.len()) as u8;
                paths.extend(parts.map(|index| Path {
                    parent: Some(columns.len() as u8),
                    index,
                }));
            }
            columns.push(column);
        }
    }

    /// The position of a surveyed path, which is added with those on the way to it if there is room.
    fn add(&mut self, surveyed: &[Path], number: usize) -> Option<u8> {
        let mut path = surveyed[number];
        if let Some(parent) = path.parent {
            path.parent = Some(self.add(surveyed, parent.into())?);
        }
        if !self.0.contains(&path) && self.0.len() < MOST_PATHS {
            self.0.push(path);
        }
        self.0.iter().position(|&it| it == path).map(|it| it as u8)
    }

    /// The paths of a set at which a head is bound, and its key there.
    #[inline]
    pub fn key<H: Head>(&self, head: &H, among: PathSet) -> (PathSet, Cell) {
        let mut found = [Found::Anything; MOST_PATHS];
        let (mut bound, mut hash) = (0, 0u64);
        for (position, path) in self.0.iter().enumerate().take(MOST_PATHS) {
            if among >> position & 1 == 1 {
                let parent = path.parent.map(|it| found[usize::from(it) % MOST_PATHS]);
                found[position] = Found::at(head, parent, path.index);
                if let Some(key) = found[position].key() {
                    (bound, hash) = (bound | 1 << position, mix(hash, key.bits()));
                }
            }
        }
        (bound, Cell::hashed(hash))
    }
}

/// Adds a word to a hash.
#[inline(always)]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    (hash ^ word)
        .wrapping_mul(0xf135_7aea_2e62_a9c5)
        .rotate_left(26)
}
