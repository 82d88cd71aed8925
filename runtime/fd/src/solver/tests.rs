//! Domains of every shape against a plain set, and the reasons to stop.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Comparison, Failure, Literal, Solver, Step, Strength, Variable};

fn solver() -> Solver {
    let mut solver = Solver {
        budget: usize::MAX,
        ..Solver::default()
    };
    solver.checkpoint();
    solver
}

fn below(solver: &mut Solver, bound: i64) -> i64 {
    (solver.next_random() % bound as u64) as i64
}

/// Narrows a domain at random, and the set that should mirror it.
fn narrow(solver: &mut Solver, variable: Variable, model: &mut BTreeSet<i64>, width: i64) -> Step {
    let value = below(solver, width) - 20;
    let last = value + below(solver, width / 4);
    match below(solver, 8) {
        0 => {
            model.retain(|&member| member >= value);
            solver.set_min(variable, value)
        }
        1 => {
            model.retain(|&member| member <= last);
            solver.set_max(variable, last)
        }
        2..=4 => {
            model.retain(|member| !(value..=last).contains(member));
            solver.remove_range(variable, (value, last))
        }
        _ => {
            model.remove(&value);
            solver.remove(variable, value)
        }
    }
}

#[test]
fn domains_match_a_set_through_changes_and_backtracking() {
    // One word, several words, and a list of ranges.
    for (width, rounds) in [(64, 3000), (300, 2000), (9000, 150)] {
        let mut solver = solver();
        let variable = solver.new_variable(-20, width - 21);
        let mut model = BTreeSet::from_iter(-20..width - 20);
        let mut saved = Vec::new();
        for _ in 0..rounds {
            if saved.is_empty() || below(&mut solver, 3) == 0 {
                saved.push((solver.checkpoint(), model.clone()));
            }
            let outcome = narrow(&mut solver, variable, &mut model, width);
            assert_eq!(outcome.is_err(), model.is_empty());
            if outcome.is_err() || below(&mut solver, 3) == 0 {
                let (checkpoint, earlier) = saved.pop().unwrap();
                solver.restore(&checkpoint);
                model = earlier;
            }
            let by_ranges = solver.ranges(variable).flat_map(|(low, high)| low..=high);
            assert!(by_ranges.eq(model.iter().copied()));
            assert!(solver.values(variable).eq(model.iter().copied()));
            assert_eq!(solver.size(variable), model.len() as u64);
            assert_eq!(model.last(), Some(&solver.max(variable)));
        }
    }
}

/// Posts `X < Y, Y < X` on domains so wide that refuting it would take years.
fn push_bounds_slowly(solver: &mut Solver) -> Step {
    let [x, y] = [(); 2].map(|()| solver.new_variable(0, 1 << 58));
    for (left, right) in [(x, y), (y, x)] {
        solver.push_variable(left);
        solver.push_variable(right);
        solver.compare(Comparison::Less, Literal::TRUE, Strength::Bounds)?;
    }
    solver.propagate()
}

#[test]
fn a_long_propagation_stops_for_an_interrupt_in_constant_space() {
    let mut solver = solver();
    solver.interrupt = Some(Arc::new(AtomicBool::new(true)));
    assert_eq!(push_bounds_slowly(&mut solver), Err(Failure::Interrupted));
    assert!(solver.bytes() < 1000);
}

#[test]
fn work_stops_when_the_budget_is_spent() {
    let mut solver = solver();
    solver.budget = 100;
    assert_eq!(push_bounds_slowly(&mut solver), Err(Failure::Memory));
}
