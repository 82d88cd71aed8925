//! References to single clauses, as SWI-Prolog's `assertz/2`, `clause/3` and `erase/1` use them.
//!
//! A reference is `'$clause'(Name, Arity, Slot, Order)`. Slots are reused but orders are not,
//! so one that has outlived its clause names nothing.

use ferrolog_machine::{Functor, MAX_PREDICATE_ARITY, Machine, Outcome, Stop, Term};

use super::changes::{self, checked_head, copy_clause, dynamic_entry, split_clause};
use super::clauses::{End, Slot};
use super::cursor::{Cursor, Probe};
use super::table::{Kind, PredicateId, resolve};
use crate::database::DATABASE;
use crate::database::body::strip_modules;
use crate::errors;

builtins! {
    /// As `asserta/1`, giving a reference to the clause.
    effect "asserta" => asserta_with_reference(clause as 'c', reference) reaches Database;
    /// As `assertz/1`, giving a reference to the clause.
    effect "assertz" => assertz_with_reference(clause as 'c', reference) reaches Database;
    /// The same as `assertz/2`.
    effect "assert" => assert_with_reference(clause as 'c', reference) reaches Database;
    /// References are those of the clauses that might unify with Head, if it is dynamic.
    effect "$clause_references" => clause_references(head, references);
    /// Reference names the clause `Head :- Body`.
    effect "$referenced_clause" => referenced_clause(reference, head, body);
    /// Removes the clause that Reference names, and fails if it is gone already.
    effect "$erase_clause" => erase_clause(reference);
}

fn asserta_with_reference(machine: &mut Machine, clause: Term, reference: Term) -> Outcome {
    assert_at(machine, clause, reference, End::Front)
}

fn assertz_with_reference(machine: &mut Machine, clause: Term, reference: Term) -> Outcome {
    assert_at(machine, clause, reference, End::Back)
}

fn assert_with_reference(machine: &mut Machine, clause: Term, reference: Term) -> Outcome {
    assertz_with_reference(machine, clause, reference)
}

fn assert_at(machine: &mut Machine, clause: Term, reference: Term, end: End) -> Outcome {
    if !reference.is_var() {
        return Err(errors::uninstantiation_error(machine, reference));
    }
    changes::assert_clause(machine, clause, end)?;
    let id = owner(machine, clause)?;
    let chain = &machine.services[&DATABASE][id].clauses.all;
    let slot = match end {
        End::Front => chain.first,
        End::Back => chain.last,
    };
    let made = new_reference(machine, id, slot);
    machine.unify(reference, made)
}

/// The predicate that a clause has just been added to.
fn owner(machine: &mut Machine, clause: Term) -> Outcome<PredicateId> {
    let head = if machine.heap.functor(clause) == Some(functor!(":", 2)) {
        let (module, plain) = strip_modules(machine, clause)?;
        let [head, _] = split_clause(machine, plain);
        machine
            .heap
            .new_compound(atom!(":"), &[module.term(), head])
    } else {
        split_clause(machine, clause)[0]
    };
    let (functor, _) = checked_head(machine, head)?;
    dynamic_entry(machine, functor)
}

fn new_reference(machine: &mut Machine, id: PredicateId, slot: Slot) -> Term {
    let predicate = &machine.services[&DATABASE][id];
    let parts = [
        predicate.functor.name.term(),
        Term::count(predicate.functor.arity as usize),
        Term::count(slot as usize),
        Term::int(predicate.clauses[slot].order),
    ];
    machine.heap.new_compound(atom!("$clause"), &parts)
}

fn clause_references(machine: &mut Machine, head: Term, references: Term) -> Outcome {
    let (functor, head) = checked_head(machine, head)?;
    let id = machine.services[&DATABASE].entry(functor);
    let id = resolve(machine, id)?;
    if machine.services[&DATABASE][id].kind != Kind::Dynamic {
        return Err(Stop::Fail);
    }
    let clauses = &mut machine.services[&DATABASE][id].clauses;
    let arguments = machine.heap.args(head);
    let mut cursor = Cursor::open(id, clauses, &machine.heap, arguments);
    let probe = Probe::new(clauses, &machine.heap, arguments);
    let slots: Vec<Slot> = std::iter::from_fn(|| cursor.next(clauses, &probe)).collect();
    machine.reserve_words(8 * slots.len())?;
    let found: Vec<Term> = slots
        .into_iter()
        .map(|slot| new_reference(machine, id, slot))
        .collect();
    let found = machine.heap.new_list(&found);
    machine.unify(references, found)
}

fn referenced_clause(machine: &mut Machine, reference: Term, head: Term, body: Term) -> Outcome {
    let (id, slot) = locate(machine, reference).ok_or(Stop::Fail)?;
    let [found_head, found_body] = copy_clause(machine, id, slot)?;
    let qualified = machine.heap.as_compound(head, atom!(":"));
    let plain = qualified.map_or(head, |[_, plain]| plain);
    let head = if plain.is_var() {
        plain
    } else {
        checked_head(machine, head)?.1
    };
    machine.unify(head, found_head)?;
    machine.unify(body, found_body)
}

fn erase_clause(machine: &mut Machine, reference: Term) -> Outcome {
    let (id, slot) = locate(machine, reference).ok_or(Stop::Fail)?;
    changes::retract(machine, id, slot);
    Ok(())
}

/// The living clause of a dynamic predicate that a term names, if it names one.
fn locate(machine: &mut Machine, reference: Term) -> Option<(PredicateId, Slot)> {
    let [name, arity, slot, order] = machine.heap.as_compound(reference, atom!("$clause"))?;
    let arity = u32::try_from(arity.as_int()?).ok()?;
    let slot = Slot::try_from(slot.as_int()?).ok()?;
    if arity as usize > MAX_PREDICATE_ARITY {
        return None;
    }
    let database = &mut machine.services[&DATABASE];
    let id = database.entry(Functor::new(name.as_atom()?, arity));
    let clause = database[id].clauses.slots.get(slot as usize)?;
    let lives = !clause.is_retracted() && Some(clause.order) == order.as_int();
    (lives && database[id].kind == Kind::Dynamic).then_some((id, slot))
}
