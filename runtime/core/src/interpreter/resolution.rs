//! Trying the clauses of a predicate, and the loop that goes from one interpreted clause to
//! the next.
//!
//! The next clause gets its choicepoint only once a head and its guard have succeeded, and only
//! if it may match. While a variable has attributes the choicepoint comes first instead, since
//! the goals that the head wakes run before the guard.

use ferrolog_machine::{Barrier, Exit, Machine, Mark, Outcome, Retry, Stop, Term, succeed_if};

use super::callers::stays_cold;
use super::dispatch::{enter, enter_for, pause_before};
use super::execution::{Next, execute};
use super::fuel::pay_for_jump;
use super::goals::{Scope, solve_next};
use super::instructions::CUT_REGISTER;
use super::routines::{Position, prepare, restore, returns_to_routine};
use super::rows::try_rows;
use crate::arguments::load_arguments;
use crate::database::{
    Body, ClauseSet, Cursor, DATABASE, PredicateId, Probe, RoutineId, Slot, Target,
};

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

/// What the loop does next.
#[derive(Clone, Copy)]
enum Step {
    Call(PredicateId),
    /// Tries the first of these clauses of the predicate's switch.
    Try(PredicateId, ClauseSet),
    Run(Position),
    Proceed,
}

pub(crate) fn call_clauses(machine: &mut Machine, id: PredicateId) -> Exit {
    if machine.services[&DATABASE][id].clauses.switch.is_some() {
        return run(machine, Step::Call(id));
    }
    match start_search(machine, id)? {
        Step::Proceed => machine.proceed(),
        step => run(machine, step),
    }
}

/// The code of the frames that routines push.
pub(super) fn resume(machine: &mut Machine) -> Exit {
    let position = restore(machine);
    run(machine, Step::Run(position))
}

fn retry(machine: &mut Machine, a: Term, b: Term, c: Term, first: Term, second: Term) -> Exit {
    let mut cursor = Cursor::from_terms([a, b, c]);
    let predicate = &machine.services[&DATABASE][cursor.predicate];
    let candidates = cursor.take_candidates(&predicate.clauses);
    let arity = predicate.functor.arity as usize;
    if arity > LOOSE_ARGUMENTS {
        load_arguments(machine, first);
    } else {
        machine.registers[..2].copy_from_slice(&[first, second]);
        for index in 2..arity {
            machine.registers[index] = machine.registers[index + 3];
        }
    }
    let step = match candidates {
        Some(candidates) => Step::Try(cursor.predicate, candidates),
        None => continue_search(machine, cursor)?,
    };
    match step {
        Step::Proceed => machine.proceed(),
        step => run(machine, step),
    }
}

fn run(machine: &mut Machine, mut step: Step) -> Exit {
    // While a clause is on trial, its failure leads to these others, from this state.
    let mut others = (PredicateId::from_term(Term::UNUSED), 0, machine.heap.mark());
    loop {
        let mut on_trial = false;
        let position = 'position: {
            let (id, candidates) = match step {
                Step::Call(id) => match &machine.services[&DATABASE][id].clauses.switch {
                    Some(switch) => (id, switch.select(&machine.heap, &machine.registers)),
                    None => {
                        step = start_search(machine, id)?;
                        break 'position None;
                    }
                },
                Step::Try(id, candidates) => (id, candidates),
                Step::Run(position) => break 'position Some(position),
                Step::Proceed
                    if returns_to_routine(machine.continuation()) && pay_for_jump(machine) =>
                {
                    break 'position Some(restore(machine));
                }
                Step::Proceed => return machine.proceed(),
            };
            let switch = machine.services[&DATABASE][id].clauses.switch.as_ref();
            let choice = switch
                .filter(|_| candidates != 0)
                .ok_or(Stop::Fail)?
                .first(candidates);
            let rest = candidates & (candidates - 1);
            let Some(routine) = choice.routine else {
                step = try_fact(machine, id, choice.slot, rest);
                break 'position None;
            };
            let position = enter_routine(machine, routine, machine.barrier());
            if rest != 0 && machine.heap.has_attributed() {
                push_candidates(machine, id, rest, machine.heap.mark());
            } else if rest != 0 {
                (on_trial, others) = (true, (id, rest, machine.heap.mark()));
            }
            Some(position)
        };
        let Some(position) = position else { continue };
        step = match execute::<false>(machine, position, &mut on_trial) {
            Ok(Next::Call(id)) if !pay_for_jump(machine) => return pause_before(machine, id),
            Ok(Next::Call(mut id)) => loop {
                let predicate = &machine.services[&DATABASE][id];
                match predicate.target {
                    _ if predicate.takes_detour => return enter(machine, id),
                    Target::Clauses => break Step::Call(id),
                    Target::Alias(other) => id = other,
                    Target::Deterministic(_) | Target::Unresolved => {
                        return enter_for(machine, id, position.routine);
                    }
                    _ => return enter(machine, id),
                }
            },
            Ok(Next::Proceed) => Step::Proceed,
            Ok(Next::Neck(label)) => {
                push_candidates(machine, others.0, others.1, others.2);
                Step::Run(Position { label, ..position })
            }
            Err(Stop::Fail) if on_trial => {
                machine.heap.undo(others.2);
                Step::Try(others.0, others.1)
            }
            Err(stop) => return Err(stop),
        };
    }
}

#[inline(always)]
fn enter_routine(machine: &mut Machine, routine: RoutineId, barrier: Barrier) -> Position {
    machine.registers[usize::from(CUT_REGISTER)] = barrier.term();
    Position { routine, label: 0 }
}

#[inline(never)]
fn try_fact(machine: &mut Machine, id: PredicateId, slot: Slot, rest: ClauseSet) -> Step {
    let mark = machine.heap.mark();
    let (clauses, variables) = machine.services[&DATABASE].for_matching(id);
    if !machine
        .heap
        .match_pattern(&clauses[slot].pattern, &machine.registers, variables)
    {
        machine.heap.undo(mark);
        return Step::Try(id, rest);
    }
    if rest != 0 {
        push_candidates(machine, id, rest, mark);
    }
    Step::Proceed
}

#[inline(never)]
fn push_candidates(machine: &mut Machine, id: PredicateId, candidates: ClauseSet, mark: Mark) {
    let predicate = &machine.services[&DATABASE][id];
    let cursor = Cursor::at_candidates(id, &predicate.clauses, candidates);
    let (below, retry) = (
        machine.barrier(),
        &NEXT_CLAUSE[predicate.functor.arity as usize],
    );
    machine.push_choice_with_registers(retry, mark, cursor.terms());
    cursor.note_saved(machine, below, retry);
}

#[inline(never)]
fn start_search(machine: &mut Machine, id: PredicateId) -> Outcome<Step> {
    if machine.services[&DATABASE][id].clauses.earns_switch() {
        build_switch(machine, id);
    }
    if let Some(unifies) = try_rows(machine, id) {
        return succeed_if(unifies).map(|()| Step::Proceed);
    }
    let clauses = &mut machine.services[&DATABASE][id].clauses;
    let cursor = Cursor::open(id, clauses, &machine.heap, &machine.registers);
    search(machine, cursor)
}

#[inline(never)]
fn continue_search(machine: &mut Machine, cursor: Cursor) -> Outcome<Step> {
    search(machine, cursor)
}

#[cold]
fn build_switch(machine: &mut Machine, id: PredicateId) {
    let predicate = &machine.services[&DATABASE][id];
    let fits =
        predicate.functor.arity as usize <= LOOSE_ARGUMENTS && predicate.clauses.may_have_switch();
    if stays_cold(machine, id) || !fits {
        return;
    }
    let clauses = &machine.services[&DATABASE][id].clauses;
    let pending: Vec<Slot> = clauses
        .current()
        .filter(|&slot| clauses[slot].body == Body::Pending)
        .collect();
    for slot in pending {
        prepare(machine, id, slot);
    }
    machine.services[&DATABASE][id].clauses.build_switch();
}

/// Finds the clause to run by way of a cursor, which serves any predicate.
#[inline(always)]
fn search(machine: &mut Machine, mut cursor: Cursor) -> Outcome<Step> {
    let id = cursor.predicate;
    let predicate = &machine.services[&DATABASE][id];
    let arity = predicate.functor.arity as usize;
    let probe = Probe::new(&predicate.clauses, &machine.heap, &machine.registers);
    let packed = (arity > LOOSE_ARGUMENTS).then(|| pack_arguments(machine, arity));
    let (barrier, mark) = (machine.barrier(), machine.heap.mark());
    let (body, step) = loop {
        let clauses = &machine.services[&DATABASE][id].clauses;
        let slot = cursor.next(clauses, &probe).ok_or(Stop::Fail)?;
        if clauses[slot].body == Body::Pending {
            prepare(machine, id, slot);
        }
        let (clauses, variables) = machine.services[&DATABASE].for_matching(id);
        let clause = &clauses[slot];
        if let Body::Routine(routine) = clause.body {
            let position = enter_routine(machine, routine, barrier);
            if machine.heap.has_attributed() {
                break (None, Step::Run(position));
            }
            match try_guard(machine, position) {
                Ok((position, true)) => return Ok(Step::Run(position)),
                Ok((position, false)) => break (None, Step::Run(position)),
                Err(Stop::Fail) => {}
                Err(stop) => return Err(stop),
            }
        } else {
            if !clauses.make_room_to_match(slot, &mut machine.heap) {
                return Err(machine.out_of_memory());
            }
            let body = (clause.body == Body::Term).then(|| machine.heap.new_var());
            machine.registers[arity] = body.unwrap_or(Term::UNUSED);
            if machine
                .heap
                .match_pattern(&clause.pattern, &machine.registers, variables)
            {
                break (body, Step::Proceed);
            }
        }
        machine.heap.undo(mark);
    };
    if cursor.has_more(&machine.services[&DATABASE][id].clauses, &probe) {
        let [a, b, c] = cursor.terms();
        let retry = &NEXT_CLAUSE[packed.map_or(arity, |_| 1)];
        match packed {
            Some(arguments) => machine.push_choice_at(retry, mark, &[a, b, c, arguments]),
            None => machine.push_choice_with_registers(retry, mark, [a, b, c]),
        }
        cursor.note_saved(machine, barrier, retry);
    }
    if let Some(body) = body {
        crate::database::shared::date_bridge(machine, body, cursor.generation());
        solve_next(
            machine,
            body,
            Scope::of(machine.services[&DATABASE][id].module),
            barrier,
        );
    }
    Ok(step)
}

#[cold]
fn pack_arguments(machine: &mut Machine, arity: usize) -> Term {
    machine
        .heap
        .new_compound(atom!("$arguments"), &machine.registers[..arity])
}

/// Runs a head and its guard. Gives the position after them, and whether the clause commits.
#[inline(never)]
fn try_guard(machine: &mut Machine, start: Position) -> Outcome<(Position, bool)> {
    let mut on_trial = true;
    match execute::<true>(machine, start, &mut on_trial)? {
        Next::Neck(label) => Ok((Position { label, ..start }, !on_trial)),
        Next::Call(_) | Next::Proceed => Err(Stop::Fail),
    }
}
