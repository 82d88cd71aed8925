//! Trying the clauses of a predicate, and the loop that goes from one interpreted clause to
//! the next.
//!
//! The next clause gets its choicepoint only once a head and its guard have succeeded, and only
//! if it may match. While a variable has attributes, the guard runs after the choicepoint is
//! pushed instead, since the goals that the head wakes come first.

use super::dispatch::{enter, load_arguments, pause_before};
use super::execution::{Next, execute, pause};
use super::goals::solve_later;
use super::instructions::CUT_REGISTER;
use super::routines::{Position, RoutineId, prepare, restore, returns_to_routine};
use crate::database::{Body, Cursor, PredicateId, Probe, Target};
use crate::machine::{Barrier, Exit, Machine, Mark, Outcome, Retry, Stop, Term};

/// A choicepoint holds a cursor, then the arguments; more than these go in one term.
const LOOSE_ARGUMENTS: usize = 32;

static NEXT_CLAUSE: [Retry; LOOSE_ARGUMENTS + 1] = {
    let mut retries = [const {
        Retry {
            code: retry,
            arity: 0,
        }
    }; _];
    let mut arity = 0;
    while arity < retries.len() {
        retries[arity].arity = 3 + arity;
        arity += 1;
    }
    retries
};

/// Where the loop starts.
enum Entry {
    Call(PredicateId),
    Retry(Cursor),
    Return,
}

/// What is left to do of the clause that was chosen.
enum Chosen {
    Nothing,
    Routine(Position),
    Term(Term, Barrier),
}

pub(super) fn call_clauses(machine: &mut Machine, id: PredicateId) -> Exit {
    run(machine, Entry::Call(id))
}

/// The code of the frames that routines push.
pub(super) fn resume(machine: &mut Machine) -> Exit {
    run(machine, Entry::Return)
}

fn retry(machine: &mut Machine, a: Term, b: Term, c: Term, first: Term, second: Term) -> Exit {
    let cursor = Cursor::from_terms([a, b, c]);
    let arity = machine.services.database[cursor.predicate].functor.arity as usize;
    if arity > LOOSE_ARGUMENTS {
        load_arguments(machine, first);
    } else {
        machine.registers[..2].copy_from_slice(&[first, second]);
        for index in 2..arity {
            machine.registers[index] = machine.registers[index + 3];
        }
    }
    run(machine, Entry::Retry(cursor))
}

fn run(machine: &mut Machine, mut entry: Entry) -> Exit {
    loop {
        let chosen = 'chosen: {
            let cursor = match entry {
                Entry::Call(id) => {
                    let clauses = &mut machine.services.database[id].clauses;
                    Cursor::open(id, clauses, &machine.heap, &machine.registers)
                }
                Entry::Retry(cursor) => cursor,
                Entry::Return => break 'chosen Chosen::Routine(restore(machine)),
            };
            choose_clause(machine, cursor)?
        };
        let next = match chosen {
            Chosen::Nothing => Next::Proceed,
            Chosen::Routine(position) => execute::<false>(machine, position)?,
            Chosen::Term(body, barrier) => return solve_later(machine, body, barrier),
        };
        entry = match next {
            Next::Proceed
                if returns_to_routine(machine.current_frame().continuation)
                    && machine.spend_fuel() =>
            {
                Entry::Return
            }
            Next::Proceed => return machine.proceed(),
            Next::Call(id) if !machine.spend_fuel() => return pause_before(machine, id),
            Next::Call(mut id) => loop {
                match machine.services.database[id].target {
                    Target::Clauses => break Entry::Call(id),
                    Target::Alias(other) => id = other,
                    _ => return enter(machine, id),
                }
            },
        };
    }
}

#[inline(always)]
fn choose_clause(machine: &mut Machine, mut cursor: Cursor) -> Outcome<Chosen> {
    let id = cursor.predicate;
    let predicate = &machine.services.database[id];
    let arity = predicate.functor.arity as usize;
    let probe = Probe::new(&predicate.clauses, &machine.heap, &machine.registers);
    let packed = (arity > LOOSE_ARGUMENTS).then(|| pack_arguments(machine, arity));
    let (barrier, mark) = (machine.barrier(), machine.heap.mark());
    let chosen = loop {
        let clauses = &machine.services.database[id].clauses;
        let slot = cursor.next(clauses, &probe).ok_or(Stop::Fail)?;
        if clauses[slot].body == Body::Pending {
            prepare(machine, id, slot);
        }
        let (clauses, spare) = machine.services.database.for_matching(id);
        let clause = &clauses[slot];
        let body = clause.body;
        let (terms, variables) = match body {
            Body::Routine(_) => (arity, &mut machine.services.interpreter.registers[..]),
            Body::Fact => (arity, spare),
            Body::Term | Body::Pending => {
                machine.registers[arity] = machine.heap.new_var();
                (arity + 1, spare)
            }
        };
        if machine
            .heap
            .match_pattern(&clause.pattern, &machine.registers[..terms], variables)
        {
            let routine = match body {
                Body::Routine(routine) => routine,
                Body::Fact => break Chosen::Nothing,
                Body::Term | Body::Pending => {
                    break Chosen::Term(machine.registers[arity], barrier);
                }
            };
            machine.services.interpreter.registers[usize::from(CUT_REGISTER)] = barrier.term();
            if machine.heap.has_attributed() {
                break Chosen::Routine(Position { routine, label: 0 });
            }
            let code = machine.services.interpreter.routines.get(routine);
            let (commits, label) = (code.commits, code.past_guard);
            if !code.has_guard || passes_guard(machine, routine)? {
                if commits {
                    return Ok(Chosen::Routine(Position { routine, label }));
                }
                break Chosen::Routine(Position { routine, label });
            }
        }
        machine.heap.undo(mark);
    };
    if cursor.has_more(&machine.services.database[id].clauses, &probe) {
        push_next_clause(machine, &cursor, mark, arity, packed);
    }
    if let Chosen::Routine(Position { routine, label: 0 }) = chosen
        && machine.must_wake()
    {
        pause(machine, routine, 0);
        return Ok(Chosen::Nothing);
    }
    Ok(chosen)
}

#[cold]
fn pack_arguments(machine: &mut Machine, arity: usize) -> Term {
    machine
        .heap
        .new_compound(atom!("$arguments"), &machine.registers[..arity])
}

#[inline(never)]
fn passes_guard(machine: &mut Machine, routine: RoutineId) -> Outcome<bool> {
    match execute::<true>(machine, Position { routine, label: 0 }) {
        Ok(_) => Ok(true),
        Err(Stop::Fail) => Ok(false),
        Err(stop) => Err(stop),
    }
}

#[inline(always)]
fn push_next_clause(
    machine: &mut Machine,
    cursor: &Cursor,
    mark: Mark,
    arity: usize,
    packed: Option<Term>,
) {
    let (below, [a, b, c]) = (machine.barrier(), cursor.terms());
    match packed {
        Some(arguments) => machine.push_choice_at(&NEXT_CLAUSE[1], mark, &[a, b, c, arguments]),
        None => machine.push_choice_with_registers(&NEXT_CLAUSE[arity], mark, [a, b, c]),
    }
    cursor.note_saved(machine, below);
}
