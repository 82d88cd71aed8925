//! Trying the clauses of a predicate.

use super::dispatch::load_arguments;
use super::goals::solve_later;
use crate::database::{Body, Cursor, PredicateId, Probe};
use crate::machine::{Exit, Machine, Mark, Retry, Stop, Term};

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

pub(super) fn call_clauses(machine: &mut Machine, id: PredicateId) -> Exit {
    let clauses = &mut machine.services.database[id].clauses;
    let cursor = Cursor::open(id, clauses, &machine.heap, &machine.registers);
    try_clauses(machine, cursor)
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
    try_clauses(machine, cursor)
}

fn try_clauses(machine: &mut Machine, mut cursor: Cursor) -> Exit {
    let id = cursor.predicate;
    let arity = machine.services.database[id].functor.arity as usize;
    let packed = (arity > LOOSE_ARGUMENTS).then(|| {
        machine
            .heap
            .new_compound(atom!("$arguments"), &machine.registers[..arity])
    });
    let (barrier, mark) = (machine.barrier(), machine.heap.mark());
    let (clauses, variables) = machine.services.database.for_matching(id);
    let probe = Probe::new(clauses, &machine.heap, &machine.registers);
    let body = loop {
        let clause = &clauses[cursor.next(clauses, &probe).ok_or(Stop::Fail)?];
        if clause.body != Body::Fact {
            machine.registers[arity] = machine.heap.new_var();
        }
        if machine
            .heap
            .match_pattern(&clause.pattern, &machine.registers, variables)
        {
            break clause.body;
        }
        machine.heap.undo(mark);
    };
    if cursor.has_more(clauses, &probe) {
        push_next_clause(machine, &cursor, mark, arity, packed);
    }
    if body == Body::Fact {
        return machine.proceed();
    }
    solve_later(machine, machine.registers[arity], barrier)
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
