//! The built-ins that read, add and remove clauses (ISO 8.8.1 and 8.9).

use ferrolog_machine::{Exit, Machine, Mark, Outcome, Retry, Stop, Term};

use super::changes::{self, Parts};
use super::clauses::{Body, End, Slot};
use super::cursor::{Cursor, Probe};
use super::declaring::{Traits, declare_each};
use super::definitions::{changeable_entry, dynamic_entry, wipe};
use super::indicators::expect_indicator;
use super::is_protected;
use super::linking::resolve;
use super::sandbox::{expect_guests, is_sandboxed};
use super::shared;
use super::table::{Kind, PredicateId};
use crate::answers::try_each;
use crate::arguments::{expect_list, load_arguments};
use crate::database::DATABASE;
use crate::errors::{self, in_context};
use crate::modules::{self, Indicator};

builtins! {
    /// Adds Clause before the other clauses of its predicate.
    effect "asserta" => asserta(clause as ':') reaches Database [Protected, BindsNothing, Safe];
    /// Adds Clause after the other clauses of its predicate.
    effect "assertz" => assertz(clause as ':') reaches Database [Protected, BindsNothing, Safe];
    /// The same as `assertz/1`.
    effect "assert" => assert(clause as ':') reaches Database [BindsNothing, Safe];
    /// Removes a clause that unifies with Clause, and another on backtracking.
    control "retract" => retract(clause as ':') reaches Database [Protected, Safe];
    /// Removes every clause whose head unifies with Head. An undefined predicate becomes dynamic.
    effect "retractall" => retractall(head as ':') reaches Database [Protected, BindsNothing, Safe];
    /// Removes a dynamic predicate, with its declaration.
    effect "abolish" => abolish(indicator as ':') reaches Database [Protected, Safe];
    /// The same as `abolish(Name/Arity)`.
    effect "abolish" => abolish_by_parts(name as ':', arity) reaches Database [Safe];
    /// `Head :- Body` is a clause of a dynamic predicate or, in the swi dialect, of any.
    control "clause" => clause(head as ':', body) [Protected, Safe];
    /// Declares predicates dynamic: an indicator, or a list or a conjunction of them.
    effect "dynamic" => dynamic(indicators as ':') reaches Database [Safe];
    /// As `dynamic/1`. With `incremental(true)` among Options, tables can follow their changes.
    effect "dynamic" => dynamic_with_options(indicators as ':', options) reaches Database [Safe];
}

fn asserta(machine: &mut Machine, clause: Term) -> Outcome {
    changes::assert_clause(machine, atom!("user"), clause, End::Front)
}

fn assertz(machine: &mut Machine, clause: Term) -> Outcome {
    changes::assert_clause(machine, atom!("user"), clause, End::Back)
}

fn assert(machine: &mut Machine, clause: Term) -> Outcome {
    assertz(machine, clause)
}

fn retract(machine: &mut Machine, clause: Term) -> Exit {
    let opened = open_for_retract(machine, clause);
    let (id, head, body) = in_context(machine, functor!("retract", 1), opened)?;
    let cursor = open(machine, id, head);
    next_clause::<true>(machine, cursor, head, body)
}

#[inline]
fn open_for_retract(machine: &mut Machine, clause: Term) -> Outcome<(PredicateId, Term, Term)> {
    let parts = Parts::of(machine, atom!("user"), clause)?;
    let id = machine.services[&DATABASE].entry(parts.procedure);
    let id = changeable_entry(machine, id)?.ok_or(Stop::Fail)?;
    Ok((id, parts.head, parts.body_for(machine, id)))
}

fn clause(machine: &mut Machine, head: Term, body: Term) -> Exit {
    let opened = open_for_clause(machine, head, body);
    let (id, head) = in_context(machine, functor!("clause", 2), opened)?;
    let predicate = &machine.services[&DATABASE][id];
    if predicate.kind == Kind::Compiled {
        let procedure = predicate.procedure();
        let clauses = changes::clauses(machine, procedure)?;
        let arguments = machine.heap.args(head).to_vec();
        let head = machine
            .heap
            .new_compound(procedure.functor.name, &arguments);
        let wanted = machine.heap.new_compound(atom!(":-"), &[head, body]);
        return try_each(machine, wanted, &clauses);
    }
    each_clause(machine, id, head, body)
}

/// Succeeds for each clause of a predicate that unifies with a head's arguments and a body.
pub(crate) fn each_clause(machine: &mut Machine, id: PredicateId, head: Term, body: Term) -> Exit {
    let cursor = open(machine, id, head);
    next_clause::<false>(machine, cursor, head, body)
}

fn open_for_clause(machine: &mut Machine, head: Term, body: Term) -> Outcome<(PredicateId, Term)> {
    let (procedure, head) = modules::expect_callable(machine, atom!("user"), head)?;
    if !body.is_var() && machine.heap.functor(body).is_none() {
        return Err(errors::type_error(machine, atom!("callable"), body));
    }
    let id = machine.services[&DATABASE].entry(procedure);
    let id = resolve(machine, id)?;
    if is_sandboxed(machine) {
        expect_guests(machine, id, atom!("access"))?;
    }
    let shows_static = |machine: &Machine| {
        machine.program.dialect.choices().clause_shows_static
            && !is_protected(machine, procedure.functor)
    };
    let kind = machine.services[&DATABASE][id].kind;
    match kind {
        Kind::Dynamic => Ok((id, head)),
        Kind::Static | Kind::Compiled if shows_static(machine) || is_public(machine, id) => {
            Ok((id, head))
        }
        Kind::Undefined => Err(Stop::Fail),
        _ => {
            let indicator = modules::indicator(machine, procedure);
            Err(errors::permission_error(
                machine,
                atom!("access"),
                atom!("private_procedure"),
                indicator,
            ))
        }
    }
}

fn is_public(machine: &mut Machine, id: PredicateId) -> bool {
    let key = Indicator::of(machine, machine.services[&DATABASE][id].procedure());
    let declared = modules::of(machine).declared(&key);
    declared.is_some_and(|it| it.is_public || it.is_called_dynamic)
}

#[inline(always)]
fn open(machine: &mut Machine, id: PredicateId, head: Term) -> Cursor {
    let clauses = &mut machine.services[&DATABASE][id].clauses;
    Cursor::open(id, clauses, &machine.heap, machine.heap.args(head))
}

static NEXT_TO_READ: Retry = Retry {
    code: |machine, a, b, c, head, body| {
        next_clause::<false>(machine, Cursor::from_terms([a, b, c]), head, body)
    },
    arity: 5,
};

static NEXT_TO_RETRACT: Retry = Retry {
    code: |machine, a, b, c, head, body| {
        next_clause::<true>(machine, Cursor::from_terms([a, b, c]), head, body)
    },
    arity: 5,
};

fn next_clause<const RETRACT: bool>(
    machine: &mut Machine,
    mut cursor: Cursor,
    head: Term,
    body: Term,
) -> Exit {
    let id = cursor.predicate;
    let arity = load_arguments(machine, head);
    machine.registers[arity] = body;
    let probe = Probe::new(
        &machine.services[&DATABASE][id].clauses,
        &machine.heap,
        &machine.registers,
    );
    let mark = machine.heap.mark();
    let slot = loop {
        let slot = cursor
            .next(&machine.services[&DATABASE][id].clauses, &probe)
            .ok_or(Stop::Fail)?;
        if let Some(bridge) = shared::bridge_at(machine, id, slot) {
            if cursor.has_more(&machine.services[&DATABASE][id].clauses, &probe) {
                push_search(machine, cursor, mark, [head, body], RETRACT);
            }
            machine.unify(body, atom!("true").term())?;
            return shared::search(machine, bridge, cursor.generation(), head, RETRACT);
        }
        if unify_clause(machine, id, slot, arity)? {
            break slot;
        }
        machine.heap.undo(mark);
    };
    // The choicepoint comes first: it keeps the retracted clauses ahead from being released.
    if cursor.has_more(&machine.services[&DATABASE][id].clauses, &probe) {
        push_search(machine, cursor, mark, [head, body], RETRACT);
    }
    if RETRACT {
        changes::retract(machine, id, slot);
    }
    machine.proceed()
}

/// Leaves the clauses from a cursor's candidate on to backtracking, to be read or retracted.
#[inline(always)]
pub(super) fn push_search(
    machine: &mut Machine,
    cursor: Cursor,
    mark: Mark,
    [head, body]: [Term; 2],
    retracts: bool,
) {
    let (below, [a, b, c]) = (machine.barrier(), cursor.terms());
    let retry = if retracts {
        &NEXT_TO_RETRACT
    } else {
        &NEXT_TO_READ
    };
    machine.push_choice_at(retry, mark, &[a, b, c, head, body]);
    cursor.note_saved(machine, below, retry);
}

/// Unifies the registers, which hold the arguments and then the body, with a clause.
#[inline(always)]
fn unify_clause(machine: &mut Machine, id: PredicateId, slot: Slot, arity: usize) -> Outcome<bool> {
    let (clauses, variables) = machine.services[&DATABASE].for_matching(id);
    if !clauses.make_room_to_match(slot, &mut machine.heap) {
        return Err(machine.out_of_memory());
    }
    let (clause, terms) = (&clauses[slot], &machine.registers[..=arity]);
    Ok(machine
        .heap
        .match_pattern(&clause.pattern, terms, variables)
        && (clause.body != Body::Fact || machine.heap.unify(terms[arity], atom!("true").term())))
}

fn retractall(machine: &mut Machine, head: Term) -> Outcome {
    let (procedure, head) = modules::expect_callable(machine, atom!("user"), head)?;
    let id = dynamic_entry(machine, procedure)?;
    if is_most_general(machine, head) {
        changes::retract_every_clause(machine, id);
        return Ok(());
    }
    let mut cursor = open(machine, id, head);
    let clauses = &machine.services[&DATABASE][id].clauses;
    let probe = Probe::new(clauses, &machine.heap, machine.heap.args(head));
    let mut has_more = cursor.has_more(clauses, &probe);
    if !has_more {
        return Ok(());
    }
    // A built-in with one answer leaves the registers alone.
    let (mut few, many);
    let arguments: &[Term] = match machine.heap.args(head) {
        arguments if arguments.len() <= 8 => {
            few = [Term::UNUSED; 8];
            few.iter_mut()
                .zip(arguments)
                .for_each(|(copy, &argument)| *copy = argument);
            &few[..arguments.len()]
        }
        arguments => {
            many = arguments.to_vec();
            &many
        }
    };
    let mark = machine.heap.mark();
    while has_more {
        let clauses = &machine.services[&DATABASE][id].clauses;
        let slot = cursor.take(clauses);
        has_more = cursor.has_more(clauses, &probe);
        if let Some(bridge) = shared::bridge_at(machine, id, slot) {
            shared::retract_matching(machine, bridge, head)?;
            continue;
        }
        let (clauses, variables) = machine.services[&DATABASE].for_matching(id);
        if !clauses.make_room_to_match(slot, &mut machine.heap) {
            return Err(machine.out_of_memory());
        }
        let matches = machine
            .heap
            .match_pattern(&clauses[slot].pattern, arguments, variables);
        machine.heap.undo(mark);
        if matches {
            changes::retract(machine, id, slot);
        }
    }
    Ok(())
}

/// Whether a head's arguments are distinct variables; it may say no for a wide one.
fn is_most_general(machine: &Machine, head: Term) -> bool {
    let arity = machine.heap.args(head).len();
    let argument = |index| machine.heap.arg(head, index);
    let is_new_variable = |index| {
        argument(index).is_var() && (0..index).all(|earlier| argument(earlier) != argument(index))
    };
    arity <= 8 && (0..arity).all(is_new_variable)
}

fn abolish(machine: &mut Machine, indicator: Term) -> Outcome {
    let procedure = expect_indicator(machine, atom!("user"), indicator)?;
    let id = machine.services[&DATABASE].entry(procedure);
    if let Some(id) = changeable_entry(machine, id)? {
        wipe(machine, machine.services[&DATABASE][id].procedure());
    }
    Ok(())
}

fn abolish_by_parts(machine: &mut Machine, name: Term, arity: Term) -> Outcome {
    let indicator = machine.heap.new_compound(atom!("/"), &[name, arity]);
    abolish(machine, indicator)
}

fn dynamic(machine: &mut Machine, indicators: Term) -> Outcome {
    declare_each(machine, indicators, Traits::default())
}

fn dynamic_with_options(machine: &mut Machine, indicators: Term, options: Term) -> Outcome {
    expect_list(machine, options)?;
    let traits = Traits::default().with(machine, options)?;
    declare_each(machine, indicators, traits)
}
