//! Adding, copying and removing clauses.

use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{Atom, Machine, Outcome, Pattern, Procedure, Term};

use super::clauses::{Body, Clause, Clauses, End, Slot};
use super::definitions::{declare_static, dynamic_entry};
use super::linking::resolve;
use super::table::{Kind, PredicateId};
use super::{readers, shared};
use crate::database::DATABASE;
use crate::database::body::convert_body;
use crate::{hooks, modules};

/// Adds a clause as `asserta/1` or `assertz/1` does when called from a module.
#[inline]
pub fn assert_clause(machine: &mut Machine, module: Atom, clause: Term, end: End) -> Outcome {
    assert_and_locate(machine, module, clause, end).map(drop)
}

/// As [`assert_clause`]; returns the predicate that got the clause.
#[inline(always)]
pub(super) fn assert_and_locate(
    machine: &mut Machine,
    module: Atom,
    clause: Term,
    end: End,
) -> Outcome<PredicateId> {
    let mut parts = Parts::of(machine, module, clause)?;
    let is_rule = parts.body != atom!("true").term();
    if is_rule {
        parts.body = convert_body(machine, parts.body)?;
    }
    let id = dynamic_entry(machine, parts.procedure)?;
    let body = is_rule.then(|| parts.body_for(machine, id));
    insert(machine, id, parts.head, body, end).map(|()| id)
}

/// Adds a clause as `consult/1` does: its predicate is static unless it is dynamic already.
/// Returns a number that no other clause of the predicate has.
pub fn add_static_clause(machine: &mut Machine, module: Atom, clause: Term) -> Outcome<i64> {
    let mut parts = Parts::of(machine, module, clause)?;
    parts.body = convert_body(machine, parts.body)?;
    declare_static(machine, parts.procedure)?;
    let id = machine.services[&DATABASE].entry(parts.procedure);
    let body = (parts.body != atom!("true").term()).then(|| parts.body_for(machine, id));
    insert(machine, id, parts.head, body, End::Back)?;
    let clauses = &machine.services[&DATABASE][id].clauses;
    Ok(clauses[clauses.all.last].order)
}

/// Removes the clauses that [`add_static_clause`] gave these numbers, which are sorted.
pub fn retract_numbered(machine: &mut Machine, procedure: Procedure, numbers: &[i64]) {
    let id = machine.services[&DATABASE].entry(procedure);
    let clauses = &machine.services[&DATABASE][id].clauses;
    let is_listed = |&slot: &Slot| numbers.binary_search(&clauses[slot].order).is_ok();
    for slot in Vec::from_iter(clauses.current().filter(is_listed)) {
        retract(machine, id, slot);
    }
}

/// Copies of a predicate's clauses, each as `Head :- Body`.
pub fn clauses(machine: &mut Machine, procedure: Procedure) -> Outcome<Vec<Term>> {
    let id = machine.services[&DATABASE].entry(procedure);
    let id = resolve(machine, id)?;
    let procedure = machine.services[&DATABASE][id].procedure();
    let parts = if machine.services[&DATABASE][id].kind == Kind::Compiled {
        let clauses = (hooks::of(machine).loader.source_clauses)(machine, procedure)?;
        let converted = |(clause, _)| {
            let [head, body] = split_clause(machine, clause);
            Ok([head, convert_body(machine, body)?])
        };
        clauses
            .into_iter()
            .map(converted)
            .collect::<Outcome<Vec<_>>>()?
    } else {
        // A few vectors and a `:-` term hold each, here and in the caller.
        machine.expect_space(machine.services[&DATABASE][id].clauses.count() * 160)?;
        let slots: Vec<Slot> = machine.services[&DATABASE][id].clauses.current().collect();
        let mut parts = Vec::new();
        for slot in slots {
            match shared::bridge_at(machine, id, slot) {
                Some(bridge) => {
                    let facts = shared::facts_of(machine, bridge)?.into_iter();
                    parts.extend(facts.map(|head| [head, atom!("true").term()]));
                }
                None => parts.push(copy_clause(machine, id, slot)?),
            }
        }
        parts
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

/// A clause, taken apart.
pub(super) struct Parts {
    /// The name of its head, in the module that the head is read in.
    pub procedure: Procedure,
    pub head: Term,
    pub body: Term,
    body_module: Atom,
}

impl Parts {
    #[inline(always)]
    pub fn of(machine: &mut Machine, module: Atom, clause: Term) -> Outcome<Parts> {
        match machine.heap.functor(clause) {
            Some(functor!(":", 2) | functor!(":-", 2) | crate::empty_compounds::WRAPPER) | None => {
                Parts::of_any(machine, module, clause)
            }
            Some(functor) => Ok(Parts {
                procedure: Procedure { module, functor },
                head: clause,
                body: atom!("true").term(),
                body_module: module,
            }),
        }
    }

    fn of_any(machine: &mut Machine, module: Atom, clause: Term) -> Outcome<Parts> {
        let (body_module, clause) = modules::strip(&machine.heap, module, clause);
        let [head, body] = split_clause(machine, clause);
        let (procedure, head) = modules::expect_callable(machine, body_module, head)?;
        Ok(Parts {
            procedure,
            head,
            body,
            body_module,
        })
    }

    /// The body as a predicate keeps it: qualified, if it is read in another module.
    #[inline]
    pub fn body_for(&self, machine: &mut Machine, id: PredicateId) -> Term {
        let is_plain = self.body.is_var() || self.body == atom!("true").term();
        if is_plain || machine.services[&DATABASE][id].module == self.body_module {
            return self.body;
        }
        modules::qualify(&mut machine.heap, self.body_module, self.body)
    }
}

#[inline]
pub(super) fn insert(
    machine: &mut Machine,
    id: PredicateId,
    head: Term,
    body: Option<Term>,
    end: End,
) -> Outcome {
    let maker = &mut machine.services[&DATABASE].maker;
    let pattern = maker.make(&mut machine.heap, head, body);
    insert_pattern(machine, id, pattern, end)
}

/// Adds a clause that has been compiled, unless there was no memory for that.
#[inline(always)]
pub(super) fn insert_pattern(
    machine: &mut Machine,
    id: PredicateId,
    pattern: Option<Pattern>,
    end: End,
) -> Outcome {
    let room = machine.memory_limit.saturating_sub(machine.charged);
    let database = &mut machine.services[&DATABASE];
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
            let arity = database[id].functor.arity as usize;
            database.for_changing(id).0.insert(pattern, arity, end)
        });
    let bytes = bytes.ok_or_else(|| machine.out_of_memory())?;
    account(machine, bytes, 0);
    Ok(())
}

/// Changes a predicate's clauses, and accounts for those that the change releases.
#[inline(always)]
fn releasing(
    machine: &mut Machine,
    id: PredicateId,
    change: impl FnOnce(&mut Clauses, &mut dyn FnMut(Clause)),
) {
    readers::forget_finished(machine, id);
    let (clauses, retired) = machine.services[&DATABASE].for_changing(id);
    let mut freed = 0;
    change(clauses, &mut |clause| {
        freed += clause.bytes();
        if let Body::Routine(routine) = clause.body {
            retired.push(routine);
        }
    });
    clauses.shrink();
    account(machine, 0, freed);
}

/// Charges for what all threads share. One may free what another has made, so each is charged for
/// the whole, from its first change in a turn to the end of that turn.
#[inline(always)]
pub fn account(machine: &mut Machine, added: usize, freed: usize) {
    let database = &mut machine.services[&DATABASE];
    database.bytes = database.bytes + added - freed;
    let before = std::mem::replace(&mut database.charged, database.bytes);
    machine.charged = machine.charged - before + database.bytes;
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
            readers::forget_departed(machine, id);
            releasing(machine, id, |clauses, mut release| {
                clauses.review_lingering(&mut release)
            });
        }
    }
}
