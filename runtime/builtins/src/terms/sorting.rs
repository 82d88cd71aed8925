//! The sorting predicates (ISO 8.4.3, 8.4.4).

use ferrolog_core::arguments::{expect_atom, expect_list};
use ferrolog_core::errors;
use ferrolog_machine::{Heap, Machine, Outcome, Term};

use super::assignment::expect_changeable;
use super::ordering::{Key, sort_terms};
use super::{build_list, expect_list_output, expect_natural, unify_list};

builtins! {
    /// Sorted has the elements of List in the standard order, without duplicates.
    pure "sort" => sort(list, sorted) [Protected, Safe];
    /// Sorted has the elements of List in the standard order, with duplicates.
    pure "msort" => msort(list, sorted) [Safe];
    /// Sorted has the `Key-Value` pairs of List in the order of their keys. Equal keys keep
    /// their order.
    pure "keysort" => keysort(list, sorted) [Protected, Safe];
    /// Sorts on the argument at Key (0 for the whole element), a dict's key, or a list of these. Order is `@<` or `@>`, which drop
    /// duplicates, or `@=<` or `@>=`.
    pure "sort" => sort_on(key, order, list, sorted) [Safe];
    /// As `sort/2`, changing List itself.
    effect "sort" => sort_in_place(list) [ChangesUntilBacktracking, Safe];
    /// As `msort/2`, changing List itself.
    effect "msort" => msort_in_place(list) [ChangesUntilBacktracking, Safe];
    /// As `keysort/2`, changing List itself.
    effect "keysort" => keysort_in_place(list) [ChangesUntilBacktracking, Safe];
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
    while machine.program.dialect.choices().checks_outputs
        && let Some((element, tail)) = machine.heap.as_cons(rest)
    {
        if !element.is_var() {
            expect_pair(machine, element)?;
        }
        rest = tail;
    }
    unify_list(machine, sorted, &pairs)
}

/// The argument of a term at a position, or the value of a dict for a key.
fn part(machine: &mut Machine, term: Term, key: Term) -> Outcome<Term> {
    let Some(functor) = machine.heap.functor(term).filter(|_| term.is_compound()) else {
        return Err(errors::expected(machine, atom!("compound"), term));
    };
    let arity = functor.arity as usize;
    let (kind, position) = if functor.name == atom!("$dict") {
        let mut values = (2..arity).step_by(2);
        (
            machine.atoms.intern("key"),
            values.find(|at| machine.heap.arg(term, at - 1) == key),
        )
    } else {
        (
            atom!("argument"),
            expect_natural(machine, key)?
                .checked_sub(1)
                .filter(|&at| at < arity),
        )
    };
    match position {
        Some(position) => Ok(machine.heap.arg(term, position)),
        None => Err(errors::error(
            machine,
            atom!("existence_error"),
            &[kind.term(), key, term],
        )),
    }
}

/// Sorts pairs of each element and its key, which lies at the end of a path.
fn sort_on_path(
    machine: &mut Machine,
    path: &[Term],
    order: Term,
    list: Term,
    sorted: Term,
) -> Outcome {
    let mut pairs = expect_list(machine, list)?;
    machine.reserve_words(4 * pairs.len())?;
    for element in &mut pairs {
        let key = path
            .iter()
            .try_fold(*element, |term, &key| part(machine, term, key))?;
        *element = machine.heap.new_compound(atom!("-"), &[key, *element]);
    }
    let mut elements = sorted_on(machine, Term::int(1), order, pairs)?;
    for pair in &mut elements {
        *pair = machine.heap.arg(*pair, 1);
    }
    unify_list(machine, sorted, &elements)
}

fn sort_on(machine: &mut Machine, key: Term, order: Term, list: Term, sorted: Term) -> Outcome {
    if key.is_list_cell() {
        let path = expect_list(machine, key)?;
        return sort_on_path(machine, &path, order, list, sorted);
    } else if key.as_atom().is_some() && machine.program.dialect.choices().has_dicts {
        return sort_on_path(machine, &[key], order, list, sorted);
    }
    let elements = expect_list(machine, list)?;
    let elements = sorted_on(machine, key, order, elements)?;
    unify_list(machine, sorted, &elements)
}

fn sorted_on(
    machine: &mut Machine,
    index: Term,
    order: Term,
    mut elements: Vec<Term>,
) -> Outcome<Vec<Term>> {
    let position = expect_natural(machine, index)?.checked_sub(1);
    let (descending, distinct) = match expect_atom(machine, order)? {
        atom!("@<") | atom!("<") => (false, true),
        atom!("@=<") | atom!("=<") => (false, false),
        atom!("@>") | atom!(">") => (true, true),
        atom!("@>=") | atom!(">=") => (true, false),
        _ => return Err(errors::domain_error(machine, atom!("order"), order)),
    };
    let key = position.map_or(Key::Whole, Key::Argument);
    let lacks_key = |element: &&Term| position >= Some(machine.heap.args(**element).len());
    if let Some(&element) = elements.iter().find(lacks_key) {
        return Err(if element.is_compound() {
            errors::error(
                machine,
                atom!("existence_error"),
                &[atom!("argument").term(), index, element],
            )
        } else {
            errors::expected(machine, atom!("compound"), element)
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
    Ok(elements)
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
    let mut elements = expect_list(machine, list)?;
    sort_terms(machine, &mut elements, Key::Whole);
    Ok(elements)
}

fn sorted_set(machine: &mut Machine, list: Term) -> Outcome<Vec<Term>> {
    let mut elements = sorted_elements(machine, list)?;
    drop_duplicates(&mut machine.heap, &mut elements, Key::Whole);
    Ok(elements)
}

fn sorted_pairs(machine: &mut Machine, list: Term) -> Outcome<Vec<Term>> {
    let mut pairs = expect_list(machine, list)?;
    for &pair in &pairs {
        expect_pair(machine, pair)?;
    }
    sort_terms(machine, &mut pairs, Key::Argument(0));
    Ok(pairs)
}

#[inline]
pub(super) fn expect_pair(machine: &mut Machine, term: Term) -> Outcome<[Term; 2]> {
    let pair = machine.heap.as_compound(term, atom!("-"));
    pair.ok_or_else(|| errors::expected(machine, atom!("pair"), term))
}

fn drop_duplicates(heap: &mut Heap, elements: &mut Vec<Term>, key: Key) {
    elements
        .dedup_by(|later, earlier| heap.identical(key.of(heap, *later), key.of(heap, *earlier)));
}
