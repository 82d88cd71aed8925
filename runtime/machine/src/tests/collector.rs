//! What the collector keeps, and what it frees.

use super::{SAVES_ONE, collect_young, hold, machine, needing, show, term};
use crate::area::WORD;
use crate::{Continuation, Machine, RootCell, Term};

fn make_garbage(machine: &mut Machine) {
    machine.heap.new_variable_list(100);
}

fn live_words(machine: &Machine) -> usize {
    (machine.heap.bytes() - machine.heap.floor) / WORD
}

#[test]
fn a_variable_in_a_dead_structure_keeps_one_cell() {
    let mut machine = machine();
    let structure = machine.heap.new_variable_list(10);
    let variable = machine.heap.arg(structure, 0);
    hold(&mut machine, &[variable]);
    assert!(machine.collect_everything());
    assert_eq!(live_words(&machine), 1);
    assert_eq!(show(&machine, machine.registers[0]), "_0");
}

#[test]
fn raw_words_that_look_like_pointers_stay_as_they_are() {
    let mut machine = machine();
    make_garbage(&mut machine);
    let pointer = machine.heap.new_cons(Term::NIL, Term::NIL).bits();
    let float = machine.heap.new_float(f64::from_bits(pointer));
    let big = machine
        .heap
        .new_big_integer(&(u128::from(pointer) << 64 | u128::from(pointer)).into());
    let both = machine.heap.new_cons(float, big);
    let before = show(&machine, both);
    hold(&mut machine, &[both]);
    assert!(machine.collect_everything());
    assert_eq!(show(&machine, machine.registers[0]), before);
}

#[test]
fn a_shared_frame_keeps_the_slots_of_each_continuation_and_no_others() {
    static NEEDS_FIRST: Continuation = needing(70, &[1]);
    static NEEDS_LAST: Continuation = needing(70, &[0, 1 << 5]);
    let mut machine = machine();
    let slots: Vec<Term> = (0..70)
        .map(|index| machine.heap.new_cons(Term::int(index), Term::NIL))
        .collect();
    machine.push_frame(&NEEDS_LAST, &slots);
    machine.push_choice(&SAVES_ONE, &[Term::NIL]);
    // SAFETY: the frame has that slot.
    unsafe { machine.continue_with(&NEEDS_FIRST) };
    assert!(machine.collect_everything());
    assert_eq!(live_words(&machine), 4);
    assert_eq!(show(&machine, machine.frame_slot(0)), ".(0,[])");
    assert_eq!(show(&machine, machine.frame_slot(69)), ".(69,[])");
}

#[test]
fn the_trail_keeps_only_what_backtracking_needs() {
    let mut machine = machine();
    let [old, unreachable] = [(); 2].map(|()| machine.heap.new_var());
    machine.push_choice(&SAVES_ONE, &[old]);
    let new = machine.heap.new_var();
    for variable in [old, unreachable, new] {
        machine.heap.bind(variable, Term::int(1));
    }
    for count in 0..100 {
        machine
            .heap
            .set_root(RootCell::References, Term::int(count));
    }
    hold(&mut machine, &[new]);
    assert!(machine.collect_everything());
    assert_eq!(machine.heap.trail_top, 2 * WORD);
    assert_eq!(machine.heap.root(RootCell::References), Term::int(99));
    machine.restore(machine.barrier());
    assert_eq!(machine.heap.root(RootCell::References), Term::NIL);
    assert_eq!(show(&machine, machine.saved(machine.barrier(), 0)), "_0");
}

#[test]
fn a_minor_collection_finds_young_terms_through_old_cells() {
    let mut machine = machine();
    let holder = term(&mut machine, "h(_, none, none)");
    hold(&mut machine, &[holder]);
    assert!(machine.collect_everything());
    let holder = machine.registers[0];
    make_garbage(&mut machine);
    let [bound, assigned, for_good] = ["a(1)", "b(2)", "c(3)"].map(|text| term(&mut machine, text));
    assert!(machine.heap.unify(machine.heap.arg(holder, 0), bound));
    machine.heap.set_arg(holder, 1, assigned);
    machine.heap.set_arg_for_good(holder, 2, for_good);
    hold(&mut machine, &[]);
    collect_young(&mut machine);
    assert!(live_words(&machine) < 20);
    assert_eq!(show(&machine, holder), "h(a(1),b(2),c(3))");
}

#[test]
fn a_goal_waiting_to_wake_survives() {
    let mut machine = machine();
    make_garbage(&mut machine);
    let [variable, attributes, value] =
        ["_", "goal(1)", "value(2)"].map(|text| term(&mut machine, text));
    machine.set_attributes(variable, attributes);
    assert!(machine.heap.unify(variable, value));
    assert!(machine.collect_everything());
    let [wakeup] = machine.take_wakeups()[..] else {
        panic!("one wake-up")
    };
    assert_eq!(show(&machine, wakeup.attributes), "goal(1)");
    assert_eq!(show(&machine, wakeup.value), "value(2)");
    assert!(machine.collect_everything());
    assert!(!machine.heap.has_attributed());
}

#[test]
fn only_atoms_that_nothing_names_are_freed() {
    let mut machine = machine();
    let [in_register, on_heap, in_bag, _] =
        ["in_a_register", "as_a_name(1)", "in_a_bag", "dropped_atom"]
            .map(|text| term(&mut machine, text));
    machine.bags.open();
    machine.add_answer(in_bag).unwrap();
    hold(&mut machine, &[in_register, on_heap]);
    assert!(machine.collect_everything());
    let made = machine
        .atoms
        .iter()
        .filter(|atom| atom.0 >= machine.atoms.first_made());
    let names: Vec<&str> = made.map(|atom| machine.atoms.text(atom)).collect();
    assert_eq!(names, ["in_a_register", "as_a_name", "in_a_bag"]);
}

#[test]
fn the_limit_counts_live_data_and_the_heap_shrinks_afterwards() {
    let mut machine = machine();
    machine.memory_limit = 1 << 20;
    machine.push_choice(&SAVES_ONE, &[Term::NIL]);
    machine.heap.new_variable_list(100_000);
    assert!(machine.collect());
    let list = machine.heap.new_variable_list(100_000);
    hold(&mut machine, &[list]);
    machine.heap.reserve(32 << 20);
    assert!(!machine.collect());
    machine.restore(machine.barrier());
    hold(&mut machine, &[]);
    assert_eq!(live_words(&machine), 0);
    assert!(machine.collect());
    assert!(machine.heap.capacity() < 64 << 20);
}
