//! Sweeping atoms and routines while other threads hold some.
//!
//! A thread cannot look into another's machine. So it asks each to list what it holds, at its next
//! safe point, and sweeps in a turn in which every list is good.

use std::time::{Duration, Instant};

use ferrolog_machine::Machine;

use super::{end_turn, seat};
use crate::database::DATABASE;
use crate::family::{self, Holdings};
use crate::{interpreter, slots};

/// A thread that reaches no safe point for so long puts the sweep off to the next collection.
const PATIENCE: Duration = Duration::from_millis(250);
const ASK_AGAIN: Duration = Duration::from_micros(200);
const MOST_RETIRED: usize = 4096;

/// What this thread holds. It is at a safe point, and the shared services are not with it.
pub(super) fn holdings(machine: &mut Machine) -> Holdings {
    // Looking at frames asks for the routines, and has to make do with none.
    let lender = machine.services.lender.take();
    let (mut atoms, first) = (Vec::new(), machine.atoms.first_made());
    machine.visit_possible_atoms(&mut |atom| {
        if atom.0 >= first && atoms.last() != Some(&atom) {
            atoms.push(atom);
        }
    });
    let routines = interpreter::routines_in_use(machine)
        .map(|it| it.0)
        .collect();
    machine.services.take(slots::is_lent);
    machine.services.lender = lender;
    Holdings { atoms, routines }
}

/// Runs a collection. If it has reason to sweep, it may; that can take other threads' turns.
pub(crate) fn collecting<T>(machine: &mut Machine, collect: fn(&mut Machine) -> T) -> T {
    if seat(machine).is_none() {
        return collect(machine);
    }
    let has_many_retired = machine.services.has(slots::DATABASE)
        && machine.services[&DATABASE].retired_routines.len() > MOST_RETIRED;
    let is_requested = machine.collect_at == 0 || machine.memory_left() == 0;
    if has_many_retired || is_requested || machine.atoms.wants_collection() {
        let elsewhere = gather(machine);
        // Everything that holds atoms has to be here.
        _ = (&machine.services[&DATABASE], machine.atoms.end());
        family::set_elsewhere(machine, elsewhere);
        interpreter::sweep(machine);
    }
    let result = collect(machine);
    family::set_elsewhere(machine, None);
    result
}

/// What the others hold. The turn that it ends in is the one that this is good for.
fn gather(machine: &mut Machine) -> Option<Holdings> {
    let (seat, started) = (seat(machine)?.clone(), Instant::now());
    seat.lock().sweepers += 1;
    loop {
        let is_hopeless = machine.services[&DATABASE].threads_away > 0;
        let mut state = seat.take_turn();
        let others = state.members.iter().filter(|it| *it.0 != seat.number);
        let silent = others.clone().filter(|it| it.1.holdings.is_none());
        if silent.clone().next().is_none() {
            let mut all = Holdings::default();
            for holdings in others.flat_map(|it| &it.1.holdings) {
                all.atoms.extend(&holdings.atoms);
                all.routines.extend(&holdings.routines);
            }
            state.sweepers -= 1;
            return Some(all);
        }
        if is_hopeless || started.elapsed() > PATIENCE {
            state.sweepers -= 1;
            return None;
        }
        silent.for_each(|it| it.1.call());
        let has_rival = state.sweepers > 1;
        drop(state);
        end_turn(machine, has_rival);
        std::thread::sleep(ASK_AGAIN);
    }
}
