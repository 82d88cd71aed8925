//! Adding and removing clauses and definitions.

use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{Functor, MAX_PREDICATE_ARITY, Machine, Outcome, Stop, Term};

use super::clauses::{Body, Clause, Clauses, End, Slot};
use super::cursor::forget_finished_readers;
use super::is_protected;
use super::table::{Kind, PredicateId, Target, resolve, resolve_without_libraries};
use crate::database::DATABASE;
use crate::database::body::{convert_body, strip_modules};
use crate::{errors, hooks};

/// Adds a clause as `asserta/1` or `assertz/1` does.
#[inline]
pub fn assert_clause(machine: &mut Machine, clause: Term, end: End) -> Outcome {
    let (functor, head, body) = checked_clause(machine, clause)?;
    let id = dynamic_entry(machine, functor)?;
    insert(machine, id, head, body, end)
}

/// Adds a clause as `consult/1` does: its predicate is static unless it is dynamic already.
pub fn add_static_clause(machine: &mut Machine, clause: Term) -> Outcome {
    let (functor, head, body) = checked_clause(machine, clause)?;
    declare_static(machine, functor)?;
    let id = machine.services[&DATABASE].entry(functor);
    insert(machine, id, head, body, End::Back)
}

/// Defines a predicate by clauses, in place of any built-in or library predicate.
pub fn declare_static(machine: &mut Machine, functor: Functor) -> Outcome {
    let id = machine.services[&DATABASE].entry(functor);
    match machine.services[&DATABASE][id].target {
        Target::Clauses => Ok(()),
        _ => define(machine, id, Kind::Static),
    }
}

/// Makes a predicate dynamic, in place of any built-in or library predicate.
pub fn declare_dynamic(machine: &mut Machine, functor: Functor) -> Outcome {
    let id = machine.services[&DATABASE].entry(functor);
    define(machine, id, Kind::Dynamic)
}

/// Removes a predicate's clauses, and forgets what its name meant.
pub fn wipe(machine: &mut Machine, functor: Functor) {
    let id = machine.services[&DATABASE].entry(functor);
    retract_every_clause(machine, id);
    let predicate = &mut machine.services[&DATABASE][id];
    (predicate.kind, predicate.target) = (Kind::Undefined, Target::Unresolved);
}

/// Marks a predicate as a library's, so that it is not listed among the user's.
pub fn hide(machine: &mut Machine, functor: Functor) {
    let id = machine.services[&DATABASE].entry(functor);
    machine.services[&DATABASE][id].hidden = true;
}

/// Copies of a predicate's clauses, each as `Head :- Body`.
pub fn clauses(machine: &mut Machine, functor: Functor) -> Outcome<Vec<Term>> {
    let id = machine.services[&DATABASE].entry(functor);
    let id = resolve(machine, id)?;
    let functor = machine.services[&DATABASE][id].functor;
    let parts = if machine.services[&DATABASE][id].kind == Kind::Compiled {
        let clauses = hooks::of(machine)
            .loader
            .compiled_clauses(machine, functor)?;
        clauses
            .into_iter()
            .map(|clause| split_clause(machine, clause))
            .collect()
    } else {
        // A few vectors and a `:-` term hold each, here and in the caller.
        machine.expect_space(machine.services[&DATABASE][id].clauses.count() * 160)?;
        let slots: Vec<Slot> = machine.services[&DATABASE][id].clauses.current().collect();
        slots
            .into_iter()
            .map(|slot| copy_clause(machine, id, slot))
            .collect::<Outcome<Vec<_>>>()?
    };
    Ok(parts
        .iter()
        .map(|parts| machine.heap.new_compound(atom!(":-"), parts))
        .collect())
}

/// A clause's head and body, with fresh variables.
pub(crate) fn copy_clause(
    machine: &mut Machine,
    id: PredicateId,
    slot: Slot,
) -> Outcome<[Term; 2]> {
    let pattern = &machine.services[&DATABASE][id].clauses[slot].pattern;
    let has_room = machine
        .heap
        .try_reserve(pattern.bytes() / size_of::<Term>());
    machine.expect_room(has_room)?;
    let head = machine
        .heap
        .new_skeleton(machine.services[&DATABASE][id].functor);
    let (clauses, variables) = machine.services[&DATABASE].for_matching(id);
    let body = match clauses[slot].body {
        Body::Fact => atom!("true").term(),
        _ => machine.heap.new_var(),
    };
    let terms = [machine.heap.args(head), &[body]].concat();
    machine
        .heap
        .match_pattern(&clauses[slot].pattern, &terms, variables);
    Ok([head, machine.heap.deref(body)])
}

/// The dereferenced head and body of a rule or a fact.
#[inline]
pub(super) fn split_clause(machine: &Machine, clause: Term) -> [Term; 2] {
    let rule = machine.heap.as_compound(clause, atom!(":-"));
    rule.unwrap_or([machine.heap.deref(clause), atom!("true").term()])
}

/// A head without its module, and its functor.
#[inline]
pub(super) fn checked_head(machine: &mut Machine, head: Term) -> Outcome<(Functor, Term)> {
    match machine.heap.functor(head) {
        Some(functor!(":", 2)) => qualified_head(machine, head),
        Some(functor) => Ok((functor, head)),
        None => Err(errors::expected(machine, atom!("callable"), head)),
    }
}

#[cold]
fn qualified_head(machine: &mut Machine, head: Term) -> Outcome<(Functor, Term)> {
    let (module, plain) = strip_modules(machine, head)?;
    let flat = hooks::of(machine)
        .loader
        .qualified_head(machine, module, plain)?;
    let functor = machine.heap.functor(flat).ok_or(Stop::Fail)?;
    Ok((functor, flat))
}

#[inline]
fn checked_clause(
    machine: &mut Machine,
    mut clause: Term,
) -> Outcome<(Functor, Term, Option<Term>)> {
    match machine.heap.functor(clause) {
        Some(functor!(":", 2)) => {
            let (module, plain) = strip_modules(machine, clause)?;
            clause = hooks::of(machine)
                .loader
                .qualified_clause(machine, module, plain)?;
        }
        Some(functor) if functor != functor!(":-", 2) => return Ok((functor, clause, None)),
        _ => {}
    }
    let [head, body] = split_clause(machine, clause);
    let (functor, head) = checked_head(machine, head)?;
    if body == atom!("true").term() {
        return Ok((functor, head, None));
    }
    Ok((functor, head, Some(convert_body(machine, body)?)))
}

/// The entry of a predicate that is dynamic, or that becomes so because it is undefined.
#[inline]
pub(super) fn dynamic_entry(machine: &mut Machine, functor: Functor) -> Outcome<PredicateId> {
    let id = machine.services[&DATABASE].entry(functor);
    if machine.services[&DATABASE][id].kind == Kind::Dynamic {
        return Ok(id);
    }
    match changeable_entry(machine, id)? {
        Some(dynamic) => Ok(dynamic),
        None => define(machine, id, Kind::Dynamic).map(|()| id),
    }
}

/// The entry of a dynamic predicate; `None` for a name that is free; else a permission error.
#[cold]
pub(super) fn changeable_entry(
    machine: &mut Machine,
    id: PredicateId,
) -> Outcome<Option<PredicateId>> {
    let defined = resolve_without_libraries(machine, id)?;
    let functor = machine.services[&DATABASE][id].functor;
    match machine.services[&DATABASE][defined].kind {
        Kind::Dynamic => Ok(Some(defined)),
        kind if (kind == Kind::Undefined || defined != id) && !is_protected(functor) => Ok(None),
        _ => Err(static_procedure(machine, functor)),
    }
}

fn static_procedure(machine: &mut Machine, functor: Functor) -> Stop {
    let indicator = errors::indicator(machine, functor);
    errors::permission_error(
        machine,
        atom!("modify"),
        atom!("static_procedure"),
        indicator,
    )
}

pub(super) fn define(machine: &mut Machine, id: PredicateId, kind: Kind) -> Outcome {
    let functor = machine.services[&DATABASE][id].functor;
    if functor.arity as usize > MAX_PREDICATE_ARITY {
        return Err(errors::representation_error(machine, atom!("max_arity")));
    }
    if is_protected(functor) || machine.program.find(functor).is_some() {
        return Err(static_procedure(machine, functor));
    }
    let has_room = machine.services[&DATABASE].make_room();
    machine.expect_room(has_room)?;
    let predicate = &mut machine.services[&DATABASE][id];
    (predicate.kind, predicate.target) = (kind, Target::Clauses);
    Ok(())
}

#[inline]
fn insert(
    machine: &mut Machine,
    id: PredicateId,
    head: Term,
    body: Option<Term>,
    end: End,
) -> Outcome {
    let room = machine.memory_limit.saturating_sub(machine.charged);
    let database = &mut machine.services[&DATABASE];
    let pattern = database.maker.make(&mut machine.heap, head, body);
    let bytes = pattern
        .filter(|pattern| pattern.bytes() < room && headroom::claim(2 * pattern.bytes() + 16))
        .and_then(|pattern| {
            if database.variables.len() < pattern.variables() {
                database
                    .variables
                    .make_room(pattern.variables())
                    .then_some(())?;
                database.variables.resize(pattern.variables(), Term::UNUSED);
            }
            let predicate = &mut database[id];
            predicate
                .clauses
                .insert(pattern, predicate.functor.arity as usize, end)
        });
    machine.charged += bytes.ok_or_else(|| machine.out_of_memory())?;
    Ok(())
}

/// Changes a predicate's clauses, and accounts for those that the change releases.
#[inline(always)]
fn releasing(
    machine: &mut Machine,
    id: PredicateId,
    change: impl FnOnce(&mut Clauses, &mut dyn FnMut(Clause)),
) {
    forget_finished_readers(machine, id);
    let (clauses, retired) = machine.services[&DATABASE].for_releasing(id);
    change(clauses, &mut |clause| {
        machine.charged -= clause.bytes();
        if let Body::Routine(routine) = clause.body {
            retired.push(routine);
        }
    });
    clauses.shrink();
}

/// Retracts one clause, unless that has been done.
#[inline]
pub(super) fn retract(machine: &mut Machine, id: PredicateId, slot: Slot) {
    releasing(machine, id, |clauses, mut release| {
        clauses.retract(slot, &mut release)
    });
}

pub(super) fn retract_every_clause(machine: &mut Machine, id: PredicateId) {
    releasing(machine, id, |clauses, mut release| {
        clauses.retract_all(&mut release)
    });
}

/// Releases every retracted clause that no search can reach any more.
pub(crate) fn reclaim(machine: &mut Machine) {
    for id in machine.services[&DATABASE].ids() {
        if machine.services[&DATABASE][id].clauses.has_lingering() {
            releasing(machine, id, |clauses, mut release| {
                clauses.review_lingering(&mut release)
            });
        }
    }
}
