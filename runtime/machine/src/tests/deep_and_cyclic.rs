//! Terms on which recursion would overflow the native stack, or never end.

use std::cmp::Ordering;

use super::{hold, machine};
use crate::{Machine, Term};

/// Far more frames than a test thread's stack holds.
const DEPTH: usize = 100_000;

fn nest(machine: &mut Machine, leaf: Term, arguments: fn(Term) -> [Term; 2], depth: usize) -> Term {
    (0..depth).fold(leaf, |inner, _| {
        machine.heap.new_compound(atom!("-"), &arguments(inner))
    })
}

/// A list that repeats these elements for ever.
fn cycle(machine: &mut Machine, elements: &[Term]) -> Term {
    let tail = machine.heap.new_var();
    let list = machine.heap.new_list_onto(elements, tail);
    machine.heap.bind(tail, list);
    list
}

fn check_every_walk(arguments: fn(Term) -> [Term; 2], depth: usize) {
    let mut machine = machine();
    let leaf = machine.heap.new_var();
    let open = nest(&mut machine, leaf, arguments, depth);
    let closed = nest(&mut machine, Term::int(1), arguments, depth);
    let copy = machine.copy_term(open, true).unwrap();
    hold(&mut machine, &[leaf, open, closed, copy]);
    assert!(machine.collect_everything());
    let [leaf, open, closed, copy] = std::array::from_fn(|index| machine.registers[index]);
    assert!(machine.heap.any_subterm(open, |it| it == leaf));
    assert!(!machine.heap.any_subterm(closed, Term::is_var));
    assert_eq!(machine.compare(open, closed), Ordering::Less);
    assert!(!machine.heap.unify_with_occurs_check(leaf, open));
    assert!(machine.heap.unify(copy, closed) && machine.heap.identical(copy, closed));
    assert!(!machine.heap.identical(open, closed));
}

#[test]
fn deep_in_the_first_argument() {
    check_every_walk(|inner| [inner, Term::NIL], DEPTH);
}

#[test]
fn deep_in_the_last_argument() {
    check_every_walk(|inner| [Term::NIL, inner], DEPTH);
}

#[test]
fn shared_so_that_the_tree_is_astronomical() {
    check_every_walk(|inner| [inner, inner], 200);
}

#[test]
fn cycles_of_different_lengths_are_compared_in_linear_time() {
    let mut machine = machine();
    let shorter = cycle(&mut machine, &vec![Term::NIL; 30_000]);
    let longer = cycle(&mut machine, &vec![Term::NIL; 30_001]);
    assert!(machine.heap.identical(shorter, longer));
    assert!(machine.heap.unify(shorter, longer));
}

#[test]
fn a_cyclic_term_is_walked_copied_and_collected() {
    let mut machine = machine();
    let variable = machine.heap.new_var();
    let open = cycle(&mut machine, &[Term::int(1), variable]);
    let closed = cycle(
        &mut machine,
        &[Term::int(1), Term::int(2), Term::int(1), Term::int(2)],
    );
    assert!(machine.heap.skip_list(open).1.is_list_cell());
    assert!(!machine.heap.any_subterm(closed, Term::is_var));
    assert!(machine.heap.any_subterm(open, |it| it == variable));
    assert_eq!(machine.compare(open, closed), Ordering::Less);
    let copy = machine.copy_term(open, true).unwrap();
    hold(&mut machine, &[copy, closed]);
    assert!(machine.collect_everything());
    let [copy, closed] = [machine.registers[0], machine.registers[1]];
    assert!(!machine.heap.identical(copy, closed));
    assert!(machine.heap.unify(copy, closed) && machine.heap.identical(copy, closed));
}
