//! The built-ins that read, add and remove clauses (ISO 8.8.1 and 8.9).

use ferrolog_machine::{Exit, Functor, MAX_PREDICATE_ARITY, Machine, Outcome, Retry, Stop, Term};
use ferrolog_syntax::Dialect;

use super::changes::{self, changeable_entry, checked_head, dynamic_entry, split_clause};
use super::clauses::{Body, End, Slot};
use super::cursor::{Cursor, Probe};
use super::is_protected;
use super::table::{Kind, PredicateId, resolve};
use crate::arguments::{expect_atom, expect_integer, load_arguments, try_each};
use crate::database::DATABASE;
use crate::database::body::strip_modules;
use crate::errors::{self, in_context};
use crate::hooks;

builtins! {
    /// Adds Clause before the other clauses of its predicate.
    effect "asserta" => asserta(clause as 'c') reaches Database;
    /// Adds Clause after the other clauses of its predicate.
    effect "assertz" => assertz(clause as 'c') reaches Database;
    /// The same as `assertz/1`.
    effect "assert" => assert(clause as 'c') reaches Database;
    /// Removes a clause that unifies with Clause, and another on backtracking.
    control "retract" => retract(clause as 'c') reaches Database;
    /// Removes every clause whose head unifies with Head. An undefined predicate becomes dynamic.
    effect "retractall" => retractall(head as 'c') reaches Database;
    /// Removes a dynamic predicate, with its declaration.
    effect "abolish" => abolish(indicator as 'i') reaches Database;
    /// The same as `abolish(Name/Arity)`.
    effect "abolish" => abolish_by_parts(name, arity) reaches Database;
    /// `Head :- Body` is a clause of a dynamic predicate or, in the swi dialect, of any.
    control "clause" => clause(head as 'c', body);
    /// Declares predicates dynamic: an indicator, or a list or a conjunction of them.
    effect "dynamic" => dynamic(indicators as 'i') reaches Database;
}

fn asserta(machine: &mut Machine, clause: Term) -> Outcome {
    changes::assert_clause(machine, clause, End::Front)
}

fn assertz(machine: &mut Machine, clause: Term) -> Outcome {
    changes::assert_clause(machine, clause, End::Back)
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
fn open_for_retract(machine: &mut Machine, mut clause: Term) -> Outcome<(PredicateId, Term, Term)> {
    if machine.heap.functor(clause) == Some(functor!(":", 2)) {
        let (module, plain) = strip_modules(machine, clause)?;
        let [head, body] = split_clause(machine, plain);
        let head = machine
            .heap
            .new_compound(atom!(":"), &[module.term(), head]);
        clause = machine.heap.new_compound(atom!(":-"), &[head, body]);
    }
    let [head, body] = split_clause(machine, clause);
    let (functor, head) = checked_head(machine, head)?;
    let mut id = machine.services[&DATABASE].entry(functor);
    if machine.services[&DATABASE][id].kind != Kind::Dynamic {
        id = changeable_entry(machine, id)?.ok_or(Stop::Fail)?;
    }
    Ok((id, head, body))
}

fn clause(machine: &mut Machine, head: Term, body: Term) -> Exit {
    let opened = open_for_clause(machine, head, body);
    let (id, head) = in_context(machine, functor!("clause", 2), opened)?;
    let predicate = &machine.services[&DATABASE][id];
    if predicate.kind == Kind::Compiled {
        let functor = predicate.functor;
        let clauses = changes::clauses(machine, functor)?;
        let arguments = machine.heap.args(head).to_vec();
        let head = machine.heap.new_compound(functor.name, &arguments);
        let wanted = machine.heap.new_compound(atom!(":-"), &[head, body]);
        return try_each(machine, wanted, &clauses);
    }
    let cursor = open(machine, id, head);
    next_clause::<false>(machine, cursor, head, body)
}

fn open_for_clause(machine: &mut Machine, head: Term, body: Term) -> Outcome<(PredicateId, Term)> {
    let (functor, head) = checked_head(machine, head)?;
    if !body.is_var() && machine.heap.functor(body).is_none() {
        return Err(errors::type_error(machine, atom!("callable"), body));
    }
    let id = machine.services[&DATABASE].entry(functor);
    let id = resolve(machine, id)?;
    let shows_static = machine.program.dialect == Dialect::Swi && !is_protected(functor);
    let kind = machine.services[&DATABASE][id].kind;
    match kind {
        Kind::Dynamic => Ok((id, head)),
        Kind::Static | Kind::Compiled if shows_static => Ok((id, head)),
        Kind::Static | Kind::Compiled if hooks::of(machine).loader.is_public(machine, functor) => {
            Ok((id, head))
        }
        Kind::Undefined => Err(Stop::Fail),
        _ => {
            let indicator = errors::indicator(machine, functor);
            Err(errors::permission_error(
                machine,
                atom!("access"),
                atom!("private_procedure"),
                indicator,
            ))
        }
    }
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
        if unify_clause(machine, id, slot, arity)? {
            break slot;
        }
        machine.heap.undo(mark);
    };
    // The choicepoint comes first: it keeps the retracted clauses ahead from being released.
    if cursor.has_more(&machine.services[&DATABASE][id].clauses, &probe) {
        let (below, [a, b, c]) = (machine.barrier(), cursor.terms());
        let retry = if RETRACT {
            &NEXT_TO_RETRACT
        } else {
            &NEXT_TO_READ
        };
        machine.push_choice_at(retry, mark, &[a, b, c, head, body]);
        cursor.note_saved(machine, below);
    }
    if RETRACT {
        changes::retract(machine, id, slot);
    }
    machine.proceed()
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
    let (functor, head) = checked_head(machine, head)?;
    let id = dynamic_entry(machine, functor)?;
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
        let (clauses, variables) = machine.services[&DATABASE].for_matching(id);
        let slot = cursor.take(clauses);
        has_more = cursor.has_more(clauses, &probe);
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
    let functor = expect_indicator(machine, indicator)?;
    let id = machine.services[&DATABASE].entry(functor);
    if let Some(id) = changeable_entry(machine, id)? {
        changes::wipe(machine, machine.services[&DATABASE][id].functor);
    }
    Ok(())
}

fn abolish_by_parts(machine: &mut Machine, name: Term, arity: Term) -> Outcome {
    let indicator = machine.heap.new_compound(atom!("/"), &[name, arity]);
    abolish(machine, indicator)
}

fn dynamic(machine: &mut Machine, indicators: Term) -> Outcome {
    let mut pending = vec![indicators];
    let mut steps_left = machine.heap.bytes();
    while let Some(term) = pending.pop() {
        steps_left = steps_left
            .checked_sub(1)
            .ok_or_else(|| errors::representation_error(machine, atom!("acyclic_term")))?;
        let term = machine.heap.deref(term);
        if term.is_list_cell() || machine.heap.functor(term) == Some(functor!(",", 2)) {
            pending.extend(machine.heap.args(term).iter().rev());
        } else if term != Term::NIL {
            let functor = expect_indicator(machine, term)?;
            // A static predicate of the program may not have been loaded yet.
            super::kind(machine, functor);
            changes::declare_dynamic(machine, functor)?;
        }
    }
    Ok(())
}

/// The predicate that `Name/Arity` or `Name//Arity` names, with a module or without.
fn expect_indicator(machine: &mut Machine, indicator: Term) -> Outcome<Functor> {
    let (mut module, mut plain) = (None, indicator);
    if machine.heap.functor(indicator) == Some(functor!(":", 2)) {
        let (name, inner) = strip_modules(machine, indicator)?;
        (module, plain) = (Some(name), inner);
    }
    let extra = match machine.heap.functor(plain) {
        Some(functor!("/", 2)) => 0,
        Some(functor!("//", 2)) if machine.program.dialect != Dialect::Iso => 2,
        _ => {
            return Err(errors::expected(
                machine,
                atom!("predicate_indicator"),
                indicator,
            ));
        }
    };
    let (mut name, arity) = (machine.heap.arg(plain, 0), machine.heap.arg(plain, 1));
    if let Some([qualifier, inner]) = machine.heap.as_compound(name, atom!(":")) {
        (module, name) = (Some(expect_atom(machine, qualifier)?), inner);
    }
    if name.is_var() || arity.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    let name = expect_atom(machine, name)?;
    let count = expect_integer(machine, arity)?;
    if count < 0 {
        return Err(errors::domain_error(
            machine,
            atom!("not_less_than_zero"),
            arity,
        ));
    }
    if count + extra > MAX_PREDICATE_ARITY as i64 {
        return Err(errors::representation_error(machine, atom!("max_arity")));
    }
    let functor = Functor::new(name, (count + extra) as u32);
    let Some(module) = module else {
        return Ok(functor);
    };
    let head = machine.heap.new_skeleton(functor);
    let flat = hooks::of(machine)
        .loader
        .qualified_head(machine, module, head)?;
    Ok(machine.heap.functor(flat).unwrap_or(functor))
}
