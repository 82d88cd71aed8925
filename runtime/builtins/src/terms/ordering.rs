//! A stable sort of terms in the standard order.
//!
//! Keys mostly have one shape. They are then sorted by their first leaf, as integers called
//! ranks; those that agree on it, by their second leaf; and so on. Keys are compared as terms
//! only where the shapes differ or few are left.

use std::cmp::Ordering;

use ferrolog_machine::{Functor, Heap, Machine, Term, View, headroom};

/// Ranks are taken from this many leaves of a key at most, and from no deeper than this.
const RANKED_LEAVES: usize = 12;
/// Fewer elements than this are not worth ranking.
const WORTH_RANKING: usize = 12;
/// Runs up to this long are sorted by insertion.
const SHORT_RUN: usize = 6;

/// What elements are sorted on.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Whole,
    /// Counted from 0.
    Argument(usize),
}

impl Key {
    #[inline]
    pub(super) fn of(self, heap: &Heap, element: Term) -> Term {
        match self {
            Key::Whole => element,
            Key::Argument(position) => heap.arg(element, position),
        }
    }
}

/// The way down to a subterm: each functor on it, with the position of the argument taken.
type Path = Vec<(Functor, usize)>;

/// Sorts dereferenced terms, each of which has the key.
pub(super) fn sort_terms(machine: &mut Machine, elements: &mut [Term], key: Key) {
    if matches!(key, Key::Whole) && elements.iter().all(|element| element.is_int()) {
        return elements.sort_unstable_by_key(|element| element.bits() as i64);
    }
    let mut sorter = Sorter {
        machine,
        key,
        spare: Vec::new(),
    };
    sorter.sort_from_leaf(elements, &Path::new(), 0);
}

struct Sorter<'machine> {
    machine: &'machine mut Machine,
    key: Key,
    spare: Vec<Term>,
}

impl Sorter<'_> {
    /// Sorts elements whose keys are identical in their first `leaves` leaves, which are all that
    /// comes before the subterm at `next`.
    fn sort_from_leaf(&mut self, elements: &mut [Term], next: &Path, leaves: usize) {
        if elements.len() < WORTH_RANKING || leaves == RANKED_LEAVES {
            return self.sort_by_comparing(elements);
        }
        let mut path = next.clone();
        let Some(mut ranked) = self.rank_all(elements, &mut path) else {
            return self.sort_by_comparing(elements);
        };
        ranked.sort_by_key(|&(rank, _)| rank);
        for (slot, &(_, element)) in elements.iter_mut().zip(&ranked) {
            *slot = element;
        }
        let ranks_are_exact = self
            .subterm(elements[0], &path)
            .is_some_and(|leaf| leaf.as_atom().is_none());
        let after = next_subterm(path.clone());
        let mut rest = elements;
        for ties in ranked.chunk_by(|left, right| left.0 == right.0) {
            let run;
            (run, rest) = rest.split_at_mut(ties.len());
            if run.len() == 1 {
                continue;
            }
            let is_same_leaf =
                |&other: &Term| self.subterm(other, &path) == self.subterm(run[0], &path);
            if !ranks_are_exact && !run.iter().all(is_same_leaf) {
                self.sort_by_comparing(run);
            } else if let Some(after) = &after {
                self.sort_from_leaf(run, after, leaves + 1);
            }
        }
    }

    /// Extends the path to the first key's next leaf, and ranks what each key has there.
    fn rank_all(&self, elements: &[Term], path: &mut Path) -> Option<Vec<(i64, Term)>> {
        let heap = &self.machine.heap;
        let mut sample = self.subterm(*elements.first()?, path)?;
        while let View::Compound(functor) = heap.view(sample)
            && path.len() < RANKED_LEAVES
        {
            path.push((functor, 0));
            sample = heap.arg(sample, 0);
        }
        // Sorting the ranks takes as much again.
        headroom::has(2 * elements.len() * size_of::<(i64, Term)>()).then_some(())?;
        let mut ranked = Vec::with_capacity(elements.len());
        for &element in elements {
            let leaf = self
                .subterm(element, path)
                .filter(|leaf| leaf.tag() == sample.tag())?;
            ranked.push((rank(self.machine, leaf)?, element));
        }
        Some(ranked)
    }

    #[inline(always)]
    fn subterm(&self, element: Term, path: &Path) -> Option<Term> {
        let heap = &self.machine.heap;
        path.iter()
            .try_fold(self.key.of(heap, element), |term, &(functor, position)| {
                (heap.functor(term) == Some(functor)).then(|| heap.arg(term, position))
            })
    }

    fn sort_by_comparing(&mut self, elements: &mut [Term]) {
        let (machine, key) = (&mut *self.machine, self.key);
        merge_sort(elements, &mut self.spare, &mut |left, right| {
            machine.compare(key.of(&machine.heap, left), key.of(&machine.heap, right))
        });
    }
}

/// The path to the subterm that follows a leaf; none after the last.
fn next_subterm(mut path: Path) -> Option<Path> {
    loop {
        let (functor, position) = path.pop()?;
        if position + 1 < functor.arity as usize {
            path.push((functor, position + 1));
            return Some(path);
        }
    }
}

/// Orders leaves with one tag: numbers exactly, and atoms by their first bytes.
#[inline]
fn rank(machine: &Machine, leaf: Term) -> Option<i64> {
    let first_bytes = |text: &str| {
        let bytes = std::array::from_fn(|index| *text.as_bytes().get(index).unwrap_or(&0));
        i64::from_be_bytes(bytes) ^ i64::MIN
    };
    match machine.heap.view(leaf) {
        View::Int(value) => Some(value),
        View::Atom(name) => Some(first_bytes(machine.atoms.text(name))),
        View::Float(value) if !value.is_nan() => {
            let bits = value.to_bits() as i64;
            Some(if bits < 0 { bits ^ i64::MAX } else { bits })
        }
        _ => None,
    }
}

/// The library's sorts may panic on an order that is not total, as that of cyclic terms is not.
fn merge_sort(
    terms: &mut [Term],
    spare: &mut Vec<Term>,
    compare: &mut impl FnMut(Term, Term) -> Ordering,
) {
    if terms.len() <= SHORT_RUN {
        for end in 1..terms.len() {
            let mut place = end;
            while place > 0 && compare(terms[place - 1], terms[place]).is_gt() {
                terms.swap(place - 1, place);
                place -= 1;
            }
        }
        return;
    }
    let middle = terms.len() / 2;
    merge_sort(&mut terms[..middle], spare, compare);
    merge_sort(&mut terms[middle..], spare, compare);
    if compare(terms[middle - 1], terms[middle]).is_le() {
        return;
    }
    spare.clear();
    spare.extend_from_slice(&terms[..middle]);
    let (mut place, mut right) = (0, middle);
    for &left in spare.iter() {
        while right < terms.len() && compare(left, terms[right]).is_gt() {
            terms[place] = terms[right];
            (place, right) = (place + 1, right + 1);
        }
        terms[place] = left;
        place += 1;
    }
}
