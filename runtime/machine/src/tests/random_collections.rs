//! Two machines take the same random steps. One collects and the other never does, and nothing
//! that a program could see may differ.

use super::{SAVES_ONE, collect_young, hold, machine, needing, show_all};
use crate::{Continuation, Functor, Machine, RootCell, Term};

const REGISTERS: usize = 6;
const SEEDS: u64 = 150;
const STEPS: usize = 300;
const SHOWN_DEPTH: usize = 5;

/// Slot 1 holds a term too, which goes stale.
static FRAME: Continuation = needing(3, &[0b101]);

#[derive(Clone)]
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

/// Takes one step, and returns the terms of the goals that it woke.
fn step(machine: &mut Machine, random: &mut Random) -> Vec<Term> {
    let [a, b] = [(); 2].map(|()| {
        machine
            .heap
            .deref(machine.registers[random.below(REGISTERS)])
    });
    let (target, number) = (random.below(REGISTERS), random.below(1000));
    let has_choice = machine.choicepoints().count() > 1;
    let position = number % machine.heap.args(a).len().max(1);
    let mut result = machine.registers[target];
    match random.below(22) {
        0 | 1 => result = machine.heap.new_var(),
        2 => result = machine.heap.new_float(f64::from_bits(number as u64)),
        3 => result = machine.heap.new_integer(i64::MAX - number as i64),
        4 => result = machine.atoms.intern(&format!("atom{number}")).term(),
        5 => result = machine.heap.new_cons(a, b),
        6 => {
            result = machine
                .heap
                .new_compound(atom!("-"), &[a, Term::count(number), b])
        }
        7 => result = machine.heap.new_skeleton(Functor::new(atom!("-"), 3)),
        8 if a.is_compound() => result = machine.heap.arg(a, position),
        9 | 10 => _ = machine.heap.unifier(a, b).is_some() && machine.heap.unify(a, b),
        11 if a.is_compound() => machine.heap.set_arg(a, position, b),
        12 if a.is_compound() && number % 4 == 0 => {
            let value = machine.heap.new_variable_list(2);
            machine.heap.set_arg_for_good(a, position, value);
        }
        13 if a.is_var() && number % 2 == 0 => machine.set_attributes(a, b),
        14 => {
            result = machine.heap.root(RootCell::References);
            machine.heap.set_root(RootCell::References, a);
        }
        15 | 16 => {
            machine.take_wakeups();
            let registers = machine
                .heap
                .new_compound(atom!("-"), &machine.registers[..REGISTERS]);
            machine.push_choice(&SAVES_ONE, &[registers]);
        }
        17 if has_choice => machine.pop_choice(),
        18 if has_choice => {
            machine.restore(machine.barrier());
            let saved = machine.saved(machine.barrier(), 0);
            machine.registers[..REGISTERS].copy_from_slice(machine.heap.args(saved));
            result = machine.registers[target];
        }
        19 => machine.push_frame(&FRAME, &[a, result, b]),
        20 if machine.frame > 0 => {
            result = machine.frame_slot(2 * (number % 2));
            machine.leave_frame();
        }
        21 => {
            let wakeups = machine.take_wakeups().into_iter();
            return wakeups
                .flat_map(|wakeup| [wakeup.attributes, wakeup.value])
                .collect();
        }
        _ => {}
    }
    machine.registers[target] = result;
    Vec::new()
}

/// The terms in reach, and the order of the variables among the registers.
fn observe(machine: &Machine, mut terms: Vec<Term>) -> (String, Vec<usize>) {
    terms.extend(&machine.registers[..REGISTERS]);
    terms.push(machine.heap.root(RootCell::References));
    let value = |&index: &usize| machine.heap.deref(machine.registers[index]);
    let mut by_age: Vec<usize> = (0..REGISTERS)
        .filter(|index| value(index).is_var())
        .collect();
    by_age.sort_by_key(|index| value(index).offset());
    (show_all(machine, &terms, SHOWN_DEPTH), by_age)
}

#[test]
fn collecting_changes_nothing_that_a_program_sees() {
    let mut freed = 0;
    for seed in 0..SEEDS {
        let (mut plain, mut collecting) = (machine(), machine());
        collecting.set_collect_always(seed % 2 == 0);
        hold(&mut plain, &[Term::NIL; REGISTERS]);
        hold(&mut collecting, &[Term::NIL; REGISTERS]);
        let mut random = Random(seed);
        for count in 0..STEPS {
            let woken = step(&mut plain, &mut random.clone());
            let expected = observe(&plain, woken);
            let woken = step(&mut collecting, &mut random);
            assert_eq!(
                observe(&collecting, woken),
                expected,
                "seed {seed}, step {count}"
            );
            match random.below(4 + seed as usize % 30) {
                0 => assert!(collecting.collect_everything()),
                1..=3 => collect_young(&mut collecting),
                _ => {}
            }
        }
        freed += collecting.collection_statistics().freed_bytes;
    }
    assert!(freed > SEEDS * STEPS as u64);
}
