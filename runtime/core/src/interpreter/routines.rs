//! Keeps the routines, and saves and restores a place in one.
//!
//! A clause may be retracted while its body runs, so its routine is only retired then. It is
//! freed by a later sweep that finds no frame returning into it.

use std::sync::Arc;

use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{Atom, Barriers, Continuation, Machine, Roots, Term};
use rustc_hash::FxHashSet;

use super::callers::Memory;
use super::instructions::{CUT_REGISTER, Instruction, Label, Routine};
use super::liveness::barriers_at;
use super::resolution::resume;
use super::translation::translate;
use crate::database::{self, Body, DATABASE, PredicateId, RoutineId, Slot};
use crate::family;

/// The most registers that a frame saves.
const MOST_SAVED: usize = CUT_REGISTER as usize + 1;

/// An instruction of a routine.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub routine: RoutineId,
    pub label: Label,
}

impl Position {
    #[inline(always)]
    fn term(self) -> Term {
        Term::count((self.routine.0 as usize) << 16 | usize::from(self.label))
    }

    #[inline(always)]
    pub fn from_term(term: Term) -> Position {
        Position {
            routine: RoutineId((term.to_count() >> 16) as u32),
            label: term.to_count() as Label,
        }
    }
}

pub(super) static ROUTINES: ferrolog_machine::ServiceName<Routines, { crate::slots::ROUTINES }> =
    ferrolog_machine::ServiceName::new();

/// The routines of one engine.
#[derive(Default)]
pub(crate) struct Routines {
    routines: Vec<Routine>,
    vacant: Vec<RoutineId>,
    sweep_at: usize,
    /// Shared with each copy of frames, which a sweep cannot see into.
    holders: Arc<()>,
    pub(super) memory: Memory,
}

impl Routines {
    #[inline(always)]
    pub(super) fn get(&self, id: RoutineId) -> &Routine {
        &self.routines[id.0 as usize]
    }
}

impl Roots for Routines {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.memory.visit_atoms(visit);
        for routine in &self.routines {
            routine
                .cells
                .iter()
                .filter_map(|cell| cell.atom())
                .for_each(&mut *visit);
            routine
                .stored
                .iter()
                .for_each(|term| term.visit_atoms(visit));
            let in_instructions =
                routine
                    .instructions
                    .iter()
                    .filter_map(|instruction| match instruction {
                        Instruction::Constant { value, .. }
                        | Instruction::IsConstant { value, .. }
                        | Instruction::MatchConstant { value, .. } => value.as_atom(),
                        Instruction::Build { key, .. } | Instruction::Match { key, .. } => {
                            key.atom()
                        }
                        _ => None,
                    });
            in_instructions.for_each(&mut *visit);
        }
    }
}

/// Decides how a rule's body will run.
#[cold]
#[inline(never)]
pub(super) fn prepare(machine: &mut Machine, predicate: PredicateId, slot: Slot) {
    let routines = &machine.services[&ROUTINES];
    if machine.services[&DATABASE].retired_routines.len()
        > routines.sweep_at + machine.stack_bytes() / 256
    {
        sweep(machine);
    }
    let routine = translate(machine, predicate, slot).filter(|routine| {
        headroom::claim(2 * routine.bytes()) && machine.services[&ROUTINES].routines.make_room(1)
    });
    let body = routine.map_or(Body::Term, |routine| {
        database::account(machine, routine.bytes(), 0);
        let routines = &mut machine.services[&ROUTINES];
        let id = routines.vacant.pop().unwrap_or_else(|| {
            routines.routines.push(Routine::default());
            RoutineId(routines.routines.len() as u32 - 1)
        });
        routines.routines[id.0 as usize] = routine;
        Body::Routine(id)
    });
    machine.services[&DATABASE][predicate]
        .clauses
        .set_body(slot, body);
}

/// No routine is freed while the result is kept.
pub(crate) fn hold_routines(machine: &Machine) -> Arc<()> {
    machine.services[&ROUTINES].memory.note_copy();
    Arc::clone(&machine.services[&ROUTINES].holders)
}

/// Frees the retired routines that nothing returns into. No routine may be running.
pub(crate) fn sweep(machine: &mut Machine) {
    if machine.services[&DATABASE].retired_routines.is_empty()
        || Arc::strong_count(&machine.services[&ROUTINES].holders) > 1
    {
        return;
    }
    let Some(elsewhere) = family::elsewhere(machine) else {
        return;
    };
    let others = elsewhere.routines.iter().copied().map(RoutineId);
    let in_use: FxHashSet<RoutineId> = routines_in_use(machine).chain(others).collect();
    let mut freed = 0;
    let (routines, database) = machine.services.both(&ROUTINES, &DATABASE);
    let Routines {
        routines,
        vacant,
        sweep_at,
        ..
    } = routines;
    let retired = &mut database.retired_routines;
    for id in retired.extract_if(.., |id| !in_use.contains(id)) {
        freed += std::mem::take(&mut routines[id.0 as usize]).bytes();
        vacant.push(id);
    }
    *sweep_at = 2 * retired.len() + 64;
    database::account(machine, 0, freed);
}

/// Those that some machine of this thread returns into.
pub(crate) fn routines_in_use(machine: &Machine) -> impl Iterator<Item = RoutineId> {
    let frames = family::members(machine).flat_map(Machine::first_slots);
    let frames = frames.filter(|&(continuation, _)| returns_to_routine(continuation));
    frames.map(|(_, first)| Position::from_term(first).routine)
}

/// For each number of saved registers, the slots that follow the position.
static LIVE_SLOTS: [[u64; 3]; MOST_SAVED + 1] = {
    let mut sets = [[0; 3]; _];
    let mut count = 1;
    while count < sets.len() {
        sets[count] = sets[count - 1];
        sets[count][count / 64] |= 1 << (count % 64);
        count += 1;
    }
    sets
};

static RETURNS: [Continuation; MOST_SAVED + 1] = {
    let mut continuations = [const {
        Continuation {
            code: resume,
            live: &[],
            size: 0,
            barriers: Barriers::Asked(barrier_slots),
        }
    }; _];
    let mut count = 0;
    while count < continuations.len() {
        continuations[count].live = LIVE_SLOTS[count].split_at(count / 64 + 1).0;
        continuations[count].size = count + 1;
        count += 1;
    }
    continuations
};

/// The slots with barriers, in a frame that [`save`] pushed.
fn barrier_slots(machine: &Machine, position: Term) -> Vec<usize> {
    let Position { routine, label } = Position::from_term(position);
    // A machine that waits has no routines, and its barriers pass for integers.
    let Some(routine) = machine.services[&ROUTINES].routines.get(routine.0 as usize) else {
        return Vec::new();
    };
    let barriers = barriers_at(routine, label);
    let saved = routine.needs[usize::from(label)]
        .of(&routine.needed)
        .iter()
        .zip(1..);
    saved
        .filter(|&(register, _)| barriers >> register & 1 == 1)
        .map(|(_, slot)| slot)
        .collect()
}

#[inline(always)]
pub(super) fn returns_to_routine(continuation: *const Continuation) -> bool {
    RETURNS.as_ptr_range().contains(&continuation)
}

/// Whether a frame has nothing left to do, as one that is kept only for backtraces.
pub(crate) fn only_returns(
    machine: &Machine,
    continuation: *const Continuation,
    first_slot: Option<Term>,
) -> bool {
    let Some(slot) = first_slot.filter(|_| returns_to_routine(continuation)) else {
        return false;
    };
    let Position { routine, mut label } = Position::from_term(slot);
    let instructions = &machine.services[&ROUTINES].get(routine).instructions;
    while let Instruction::Jump { to } = instructions[usize::from(label)] {
        label = to;
    }
    matches!(instructions[usize::from(label)], Instruction::Proceed)
}

/// Makes the next success go on at a position, with the registers that it needs.
#[inline(always)]
pub(super) fn save(machine: &mut Machine, position: Position) {
    let needs =
        machine.services[&ROUTINES].get(position.routine).needs[usize::from(position.label)];
    let count = usize::from(needs.end - needs.start);
    machine.push_gathered_frame(
        &RETURNS[count],
        position.term(),
        count,
        #[inline(always)]
        |services| needs.of(&services[&ROUTINES].get(position.routine).needed),
    );
}

/// Takes the position and the registers back from the frame that [`save`] pushed.
#[inline(always)]
pub(super) fn restore(machine: &mut Machine) -> Position {
    let position = Position::from_term(machine.frame_slot(0));
    machine.pop_scattered_frame(
        #[inline(always)]
        |services| {
            let routine = services[&ROUTINES].get(position.routine);
            routine.needs[usize::from(position.label)].of(&routine.needed)
        },
    );
    position
}
