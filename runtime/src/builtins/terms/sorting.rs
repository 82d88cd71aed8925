//! Sorting in the standard order (ISO 8.4.3, 8.4.4).
//!
//! Most lists have keys of one kind. Each key then gets a rank, an integer that orders it as
//! far as it goes: the value of a number, the first bytes of an atom, or the rank of the first
//! argument where all keys have one functor. Only keys of equal rank are compared as terms.

use std::cmp::Ordering;

use super::assignment::expect_changeable;
use super::{build_list, expect_list_output, expect_natural, is_swi, unify_list};
use crate::machine::{Heap, Machine, Outcome, Term, View};

builtins! {
    /// Sorted has the elements of List in the standard order, without duplicates.
    pure "sort" => sort(list, sorted);
    /// Sorted has the elements of List in the standard order, with duplicates.
    pure "msort" => msort(list, sorted);
    /// Sorted has the `Key-Value` pairs of List in the order of their keys. Equal keys keep
    /// their order.
    pure "keysort" => keysort(list, sorted);
    /// Sorts on the argument at Key (0 for the whole element). Order is `@<` or `@>`, which drop
    /// duplicates, or `@=<` or `@>=`.
    pure "sort" => sort_on(key, order, list, sorted);
    /// As `sort/2`, changing List itself.
    effect "sort" => sort_in_place(list);
    /// As `msort/2`, changing List itself.
    effect "msort" => msort_in_place(list);
    /// As `keysort/2`, changing List itself.
    effect "keysort" => keysort_in_place(list);
}

/// How many levels of first arguments are searched for a rank.
const DEEPEST_RANK: usize = 4;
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
    fn of(self, heap: &Heap, element: Term) -> Term {
        match self {
            Key::Whole => element,
            Key::Argument(position) => heap.arg(element, position),
        }
    }
}

fn sort(machine: &mut Machine, list: Term, sorted: Term) -> Outcome {
    let elements = sorted_set(machine, list)?;
    expect_list_output(machine, sorted)?;
    unify_list(machine, sorted, &elements)
}

fn msort(machine: &mut Machine, list: Term, sorted: Term) -> Outcome {
    let elements = sorted_elements(machine, list)?;
    expect_list_output(machine, sorted)?;
    unify_list(machine, sorted, &elements)
}

fn keysort(machine: &mut Machine, list: Term, sorted: Term) -> Outcome {
    let pairs = sorted_pairs(machine, list)?;
    expect_list_output(machine, sorted)?;
    let mut rest = sorted;
    while !is_swi(machine)
        && let Some((element, tail)) = machine.heap.as_cons(rest)
    {
        if !element.is_var() {
            expect_pair(machine, element)?;
        }
        rest = tail;
    }
    unify_list(machine, sorted, &pairs)
}

fn sort_on(machine: &mut Machine, index: Term, order: Term, list: Term, sorted: Term) -> Outcome {
    let position = expect_natural(machine, index)?.checked_sub(1);
    let (descending, distinct) = match machine.expect_atom(order)? {
        atom!("@<") | atom!("<") => (false, true),
        atom!("@=<") | atom!("=<") => (false, false),
        atom!("@>") | atom!(">") => (true, true),
        atom!("@>=") | atom!(">=") => (true, false),
        _ => return Err(machine.domain_error(atom!("order"), order)),
    };
    let mut elements = machine.expect_list(list)?;
    let key = position.map_or(Key::Whole, Key::Argument);
    let lacks_key = |element: &&Term| position >= Some(machine.heap.args(**element).len());
    if let Some(&element) = elements.iter().find(lacks_key) {
        return Err(if element.is_compound() {
            machine.error(
                atom!("existence_error"),
                &[atom!("argument").term(), index, element],
            )
        } else {
            machine.expected(atom!("compound"), element)
        });
    }
    // Reversing before as well as after keeps equal keys in their order.
    if descending {
        elements.reverse();
    }
    sort_terms(machine, &mut elements, key);
    if descending {
        elements.reverse();
    }
    if distinct {
        drop_duplicates(&mut machine.heap, &mut elements, key);
    }
    unify_list(machine, sorted, &elements)
}

fn sort_in_place(machine: &mut Machine, list: Term) -> Outcome {
    replace_list(machine, list, sorted_set)
}

fn msort_in_place(machine: &mut Machine, list: Term) -> Outcome {
    replace_list(machine, list, sorted_elements)
}

fn keysort_in_place(machine: &mut Machine, list: Term) -> Outcome {
    replace_list(machine, list, sorted_pairs)
}

fn replace_list(
    machine: &mut Machine,
    list: Term,
    sorted: fn(&mut Machine, Term) -> Outcome<Vec<Term>>,
) -> Outcome {
    if let Some((head, _)) = machine.heap.as_cons(list)
        && head.is_var()
        && head.offset() == list.offset()
    {
        // The variable lives in the cell that is about to change, so it moves out first.
        let moved = machine.heap.new_var();
        machine.heap.bind(head, moved);
    }
    if let [first, ref others @ ..] = *sorted(machine, list)? {
        expect_changeable(machine, list)?;
        let tail = build_list(machine, others, Term::NIL)?;
        machine.heap.set_arg(list, 0, first);
        machine.heap.set_arg(list, 1, tail);
    }
    Ok(())
}

fn sorted_elements(machine: &mut Machine, list: Term) -> Outcome<Vec<Term>> {
    let mut elements = machine.expect_list(list)?;
    sort_terms(machine, &mut elements, Key::Whole);
    Ok(elements)
}

fn sorted_set(machine: &mut Machine, list: Term) -> Outcome<Vec<Term>> {
    let mut elements = sorted_elements(machine, list)?;
    drop_duplicates(&mut machine.heap, &mut elements, Key::Whole);
    Ok(elements)
}

fn sorted_pairs(machine: &mut Machine, list: Term) -> Outcome<Vec<Term>> {
    let mut pairs = machine.expect_list(list)?;
    for &pair in &pairs {
        expect_pair(machine, pair)?;
    }
    sort_terms(machine, &mut pairs, Key::Argument(0));
    Ok(pairs)
}

#[inline]
pub(super) fn expect_pair(machine: &mut Machine, term: Term) -> Outcome<[Term; 2]> {
    let pair = machine.heap.as_compound(term, atom!("-"));
    pair.ok_or_else(|| machine.expected(atom!("pair"), term))
}

fn drop_duplicates(heap: &mut Heap, elements: &mut Vec<Term>, key: Key) {
    elements
        .dedup_by(|later, earlier| heap.identical(key.of(heap, *later), key.of(heap, *earlier)));
}

/// A stable sort of dereferenced terms, each of which has the key.
pub(super) fn sort_terms(machine: &mut Machine, elements: &mut [Term], key: Key) {
    if matches!(key, Key::Whole) && elements.iter().all(|element| element.is_int()) {
        return elements.sort_unstable_by_key(|element| element.bits() as i64);
    }
    let mut spare = Vec::new();
    let ranks = (elements.len() > SHORT_RUN).then(|| ranked(machine, elements, key));
    let mut compare = |left, right| {
        let (left, right) = (key.of(&machine.heap, left), key.of(&machine.heap, right));
        if left == right {
            Ordering::Equal
        } else {
            machine.compare(left, right)
        }
    };
    let Some(mut ranked) = ranks.flatten() else {
        return merge_sort(elements, &mut spare, &mut compare);
    };
    ranked.sort_by_key(|&(rank, _)| rank);
    for (slot, &(_, element)) in elements.iter_mut().zip(&ranked) {
        *slot = element;
    }
    let mut start = 0;
    for run in ranked.chunk_by(|left, right| left.0 == right.0) {
        if run.len() > 1 {
            merge_sort(
                &mut elements[start..start + run.len()],
                &mut spare,
                &mut compare,
            );
        }
        start += run.len();
    }
}

/// Each element with the rank of its key, if all keys are of the kind of the first.
fn ranked(machine: &Machine, elements: &[Term], key: Key) -> Option<Vec<(i64, Term)>> {
    let heap = &machine.heap;
    let mut sample = key.of(heap, *elements.first()?);
    let mut functors = Vec::new();
    while let View::Compound(functor) = heap.view(sample)
        && functors.len() < DEEPEST_RANK
    {
        functors.push(functor);
        sample = heap.arg(sample, 0);
    }
    let mut ranked = Vec::new();
    ranked.try_reserve_exact(elements.len()).ok()?;
    for &element in elements {
        let mut leaf = key.of(heap, element);
        for &functor in &functors {
            leaf = (heap.view(leaf) == View::Compound(functor)).then(|| heap.arg(leaf, 0))?;
        }
        let rank = (leaf.tag() == sample.tag()).then(|| rank(machine, leaf))??;
        ranked.push((rank, element));
    }
    Some(ranked)
}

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
