//! What can be told of the interpreted calls that are open: clause, goal and arguments.
//!
//! A frame saves only what its clause still needs, and a last call leaves none. So while a program
//! is being developed, the first calls of each predicate run *remembering* routines: they put their
//! arguments in a table, for which their frames hold a ticket, and the very first make no last call.
//! The table keeps nothing alive, since a collection turns it into text. A predicate that proves hot
//! gets its usual routines.

use std::cell::Cell;
use std::ops::Range;

use ferrolog_machine::{Atom, Continuation, Functor, Machine, Procedure, Stop, Term};
use rustc_hash::FxHashMap;

use super::instructions::{Instruction, Label, Register, Routine};
use super::routines::{Position, ROUTINES, returns_to_routine};
use crate::database::{DATABASE, Kind, PredicateId, RoutineId};
use crate::modules::is_library;
use crate::text::sketch::sketch;

/// How many times a predicate earns a switch, 16 calls apart, before it counts as hot.
const ROUNDS: u8 = 64;
/// The same, before it makes last calls. Each collection walks the frames that it has kept.
const ROUNDS_WITH_FRAMES: u8 = 2;
/// How many calls at each end of the stack keep their text through a collection.
const KEPT_AS_TEXT: usize = 16;

type Ticket = usize;

/// The arguments of the calls that remembering routines have made.
#[derive(Default)]
pub(super) struct Memory {
    is_on: bool,
    /// The program may copy its frames over and over, so it gets no more than it needs.
    has_continuations: bool,
    /// Earlier tickets have no entry.
    first: Ticket,
    /// The arguments of each call, which hold until the machine's count of collections changes.
    entries: Vec<(Range<usize>, u64)>,
    arguments: Vec<Term>,
    texts: FxHashMap<Ticket, String>,
    /// Tickets below this may be in copies of frames, which outlive their arguments.
    copied: Cell<Ticket>,
    /// A ball, and the instruction before which it was raised.
    raiser: Option<(Term, Caller)>,
}

impl Memory {
    pub fn note_copy(&self) {
        self.copied.set(self.first + self.entries.len());
    }

    pub fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        let atoms = self.arguments.iter().filter_map(|it| it.as_atom());
        atoms.for_each(visit);
    }

    fn clear(&mut self) {
        self.first += std::mem::take(&mut self.entries).len();
        self.arguments = Vec::new();
    }
}

/// A call that is open.
#[derive(Clone, Copy)]
pub(crate) struct Caller {
    pub procedure: Procedure,
    position: Option<Position>,
    arguments: Arguments,
}

#[derive(Clone, Copy)]
enum Arguments {
    Unknown,
    Remembered(Ticket),
    InRegisters,
}

/// Has the next calls of each of the program's static predicates remember their arguments.
/// No query may be running.
pub fn remember_arguments(machine: &mut Machine) {
    let memory = &mut machine.services[&ROUTINES].memory;
    memory.clear();
    memory.texts.clear();
    let was_on = std::mem::replace(&mut memory.is_on, true);
    for id in machine.services[&DATABASE].ids() {
        let rounds = std::mem::take(&mut machine.services[&DATABASE][id].rounds);
        if remembers(machine, id) && (rounds >= ROUNDS_WITH_FRAMES || !was_on) {
            machine.services[&DATABASE].retire_routines(id);
        }
    }
}

/// Whether a predicate's routines are to be of the remembering kind.
pub(super) fn remembers(machine: &Machine, id: PredicateId) -> bool {
    let predicate = &machine.services[&DATABASE][id];
    machine.services[&ROUTINES].memory.is_on
        && predicate.kind == Kind::Static
        && predicate.rounds < ROUNDS
        && predicate.clauses.rules() > 0
        && !is_library(machine.atoms.text(predicate.module))
}

/// Whether the remembering routines of a predicate are to keep their frames through a last call.
pub(super) fn keeps_frames(machine: &Machine, id: PredicateId) -> bool {
    machine.services[&DATABASE][id].rounds < ROUNDS_WITH_FRAMES
        && !machine.services[&ROUTINES].memory.has_continuations
}

/// Hears of each goal that is translated. `tnot/1` also needs the call of a table to be a last call.
pub(super) fn note_goal(machine: &mut Machine, functor: Functor) {
    let memory = &mut machine.services[&ROUTINES].memory;
    if memory.is_on {
        let name = machine.atoms.text(functor.name);
        memory.has_continuations |= name == "$tabled" || (name, functor.arity) == ("reset", 3);
    }
}

/// A predicate has earned a switch: says whether it has to wait, since it still remembers.
pub(super) fn stays_cold(machine: &mut Machine, id: PredicateId) -> bool {
    if !remembers(machine, id) {
        return false;
    }
    let database = &mut machine.services[&DATABASE];
    database[id].rounds += 1;
    match database[id].rounds {
        ROUNDS_WITH_FRAMES | ROUNDS => database.retire_routines(id),
        _ => database[id].clauses.start_earning_again(),
    }
    true
}

/// Enters the first registers in the table, and returns their ticket.
#[inline(never)]
pub(super) fn remember(machine: &mut Machine, arity: Register) -> Term {
    let collections = machine.collection_statistics().collections;
    let memory = &mut machine.services[&ROUTINES].memory;
    let start = memory.arguments.len();
    memory.arguments.extend(&machine.registers[..arity.into()]);
    let entry = (start..memory.arguments.len(), collections);
    memory.entries.push(entry);
    Term::count(memory.first + memory.entries.len() - 1)
}

/// Before a collection: keeps the calls that a backtrace is likely to show as text, and drops the table.
pub(crate) fn let_go(machine: &mut Machine) {
    if machine.services[&ROUTINES].memory.entries.is_empty() {
        return;
    }
    let first = machine.services[&ROUTINES].memory.first;
    let open = machine.returns().filter_map(|(continuation, _, slot)| {
        let caller = waiting_in(machine, continuation, &slot)?;
        match caller.arguments {
            Arguments::Remembered(ticket) if ticket >= first => Some((ticket, caller)),
            _ => None,
        }
    });
    let mut open = Vec::from_iter(open);
    if open.len() > 2 * KEPT_AS_TEXT {
        open.drain(KEPT_AS_TEXT..open.len() - KEPT_AS_TEXT);
    }
    for (ticket, caller) in open {
        let text = caller.text(machine).map(|text| (ticket, text));
        machine.services[&ROUTINES].memory.texts.extend(text);
    }
    machine.services[&ROUTINES].memory.clear();
}

/// Passes on how the instruction before a position stopped, and notes it if that was a throw.
#[inline(always)]
pub(super) fn stopped_before(machine: &mut Machine, position: Position, stop: Stop) -> Stop {
    #[cold]
    #[inline(never)]
    fn note(machine: &mut Machine, position: Position) {
        let routine = machine.services[&ROUTINES].get(position.routine);
        let earlier = &routine.instructions[..usize::from(position.label) - 1];
        let arguments = match routine.ticket_at(position.label) {
            Some(register) => {
                Arguments::Remembered(machine.registers[usize::from(register)].to_count())
            }
            None if earlier.iter().any(may_drop_registers) || machine.heap.has_attributed() => {
                Arguments::Unknown
            }
            None => Arguments::InRegisters,
        };
        note_raiser(machine, position, arguments);
    }
    if stop == Stop::Throw {
        note(machine, position);
    }
    stop
}

fn may_drop_registers(instruction: &Instruction) -> bool {
    matches!(
        instruction,
        Instruction::Call { .. } | Instruction::Alternative { .. } | Instruction::Attempt { .. }
    )
}

/// The same for a routine's call of a predicate, unless that has left a frame to tell of it.
#[inline(always)]
pub(super) fn stopped_calling(
    machine: &mut Machine,
    routine: RoutineId,
    callee: PredicateId,
    stop: Stop,
) -> Stop {
    #[cold]
    #[inline(never)]
    fn note(machine: &mut Machine, routine: RoutineId, callee: PredicateId) {
        let instructions = &machine.services[&ROUTINES].get(routine).instructions;
        let mut calls = instructions.iter().zip(1..).filter_map(|it| match *it.0 {
            Instruction::Call {
                predicate, is_last, ..
            } if predicate == callee => Some((it.1, is_last)),
            _ => None,
        });
        if let (Some((label, true)), None) = (calls.next(), calls.next()) {
            note_raiser(machine, Position { routine, label }, Arguments::Unknown);
        }
    }
    if stop == Stop::Throw {
        note(machine, routine, callee);
    }
    stop
}

fn note_raiser(machine: &mut Machine, position: Position, arguments: Arguments) {
    let raiser = Caller::at(machine, position, arguments).map(|it| (machine.ball, it));
    machine.services[&ROUTINES].memory.raiser = raiser;
}

/// The interpreted call that raised a ball, if it has no frame.
#[inline]
pub(crate) fn take_raiser(machine: &mut Machine, ball: Term) -> Option<Caller> {
    let (raised, caller) = machine.services[&ROUTINES].memory.raiser.take()?;
    (raised == ball).then_some(caller)
}

/// The interpreted call that waits in a frame.
pub(crate) fn waiting_in(
    machine: &Machine,
    continuation: *const Continuation,
    slot: &dyn Fn(usize) -> Option<Term>,
) -> Option<Caller> {
    let position = Position::from_term(slot(0).filter(|_| returns_to_routine(continuation))?);
    let routine = machine.services[&ROUTINES].get(position.routine);
    let saved = routine.needs[usize::from(position.label)].of(&routine.needed);
    let ticket = routine.ticket_at(position.label).and_then(|register| {
        let index = saved.iter().position(|&it| it == register)?;
        Some(Arguments::Remembered(slot(index + 1)?.to_count()))
    });
    Caller::at(machine, position, ticket.unwrap_or(Arguments::Unknown))
}

impl Routine {
    fn ticket_at(&self, label: Label) -> Option<Register> {
        let (from, register) = self.ticket?;
        (label >= from).then_some(register)
    }
}

impl Caller {
    /// A call of which only the predicate is known.
    pub fn of(procedure: Procedure) -> Caller {
        Caller {
            procedure,
            position: None,
            arguments: Arguments::Unknown,
        }
    }

    fn at(machine: &Machine, position: Position, arguments: Arguments) -> Option<Caller> {
        let (predicate, _) = machine.services[&ROUTINES].get(position.routine).clause?;
        let procedure = machine.services[&DATABASE][predicate].procedure();
        Some(Caller {
            procedure,
            position: Some(position),
            arguments,
        })
    }

    pub fn clause(&self, machine: &Machine) -> Option<i64> {
        Some(
            machine.services[&ROUTINES]
                .get(self.position?.routine)
                .clause?
                .1,
        )
    }

    pub fn goal(&self, machine: &Machine) -> Option<(String, usize, usize)> {
        let Position { routine, label } = self.position?;
        let goals = &machine.services[&ROUTINES].get(routine).goals;
        let begun = &goals[..goals.partition_point(|&(start, _)| start < label)];
        let (&(_, functor), earlier) = begun.split_last()?;
        let namesakes = earlier.iter().filter(|it| it.1 == functor).count();
        let name = machine.atoms.text(functor.name).to_owned();
        Some((name, functor.arity as usize, namesakes))
    }

    pub fn text(&self, machine: &mut Machine) -> Option<String> {
        let functor = self.procedure.functor;
        let memory = &machine.services[&ROUTINES].memory;
        let arguments = match self.arguments {
            _ if functor.arity == 0 => Vec::new(),
            Arguments::Unknown => return None,
            Arguments::InRegisters => machine.registers[..functor.arity as usize].to_vec(),
            Arguments::Remembered(ticket) => {
                let Some(index) = ticket.checked_sub(memory.first) else {
                    return memory.texts.get(&ticket).cloned();
                };
                let (range, collections) = memory.entries.get(index)?.clone();
                let is_current = ticket >= memory.copied.get()
                    && collections == machine.collection_statistics().collections;
                is_current.then(|| memory.arguments[range].to_vec())?
            }
        };
        sketch(machine, functor.name, &arguments)
    }
}
