//! References to single clauses, as SWI-Prolog's `assertz/2`, `clause/3` and `erase/1` use them.
//!
//! A reference is `'$clause'(Module:Name, Arity, Slot, Order)`. Slots are reused but orders are not,
//! so one that has outlived its clause names nothing.

use ferrolog_machine::{Functor, MAX_PREDICATE_ARITY, Machine, Outcome, Procedure, Stop, Term};

use super::changes::{self, copy_clause};
use super::clauses::{End, Slot};
use super::cursor::{Cursor, Probe};
use super::linking::resolve;
use super::table::{Kind, PredicateId};
use crate::database::DATABASE;
use crate::{errors, modules};

builtins! {
    /// As `asserta/1`, giving a reference to the clause.
    effect "asserta" => asserta_with_reference(clause as ':', reference) reaches Database;
    /// As `assertz/1`, giving a reference to the clause.
    effect "assertz" => assertz_with_reference(clause as ':', reference) reaches Database;
    /// The same as `assertz/2`.
    effect "assert" => assert_with_reference(clause as ':', reference) reaches Database;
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
    let id = changes::assert_and_locate(machine, atom!("user"), clause, end)?;
    let chain = &machine.services[&DATABASE][id].clauses.all;
    let slot = match end {
        End::Front => chain.first,
        End::Back => chain.last,
    };
    let made = new_reference(machine, id, slot);
    machine.unify(reference, made)
}

fn new_reference(machine: &mut Machine, id: PredicateId, slot: Slot) -> Term {
    let predicate = &machine.services[&DATABASE][id];
    let parts = [
        machine.heap.new_compound(
            atom!(":"),
            &[predicate.module.term(), predicate.functor.name.term()],
        ),
        Term::count(predicate.functor.arity as usize),
        Term::count(slot as usize),
        Term::int(predicate.clauses[slot].order),
    ];
    machine.heap.new_compound(atom!("$clause"), &parts)
}

fn clause_references(machine: &mut Machine, head: Term, references: Term) -> Outcome {
    let (procedure, head) = modules::expect_callable(machine, atom!("user"), head)?;
    let id = machine.services[&DATABASE].entry(procedure);
    let id = resolve(machine, id)?;
    if machine.services[&DATABASE][id].kind != Kind::Dynamic {
        return Err(Stop::Fail);
    }
    let clauses = &mut machine.services[&DATABASE][id].clauses;
    let arguments = machine.heap.args(head);
    let mut cursor = Cursor::open(id, clauses, &machine.heap, arguments);
    let probe = Probe::new(clauses, &machine.heap, arguments);
    let slots: Vec<Slot> = std::iter::from_fn(|| cursor.next(clauses, &probe)).collect();
    if slots
        .iter()
        .any(|&it| super::shared::bridge_at(machine, id, it).is_some())
    {
        let culprit = modules::indicator(machine, procedure);
        return Err(errors::permission_error(
            machine,
            atom!("reference"),
            atom!("shared_facts"),
            culprit,
        ));
    }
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
    let (module, mut head) = modules::strip(&machine.heap, atom!("user"), head);
    let home = machine.services[&DATABASE][id].module;
    let mut found_head = found_head;
    if let Some([qualifier, plain]) = machine.heap.as_compound(head, atom!(":")) {
        machine.unify(qualifier, home.term())?;
        head = plain;
    } else if head.is_var() && home != module {
        found_head = modules::qualify(&mut machine.heap, home, found_head);
    }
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
    let database = &machine.services[&DATABASE];
    let [module, name] = machine.heap.as_compound(name, atom!(":"))?;
    let (module, functor) = (module.as_atom()?, Functor::new(name.as_atom()?, arity));
    let id = database.find(Procedure { module, functor })?;
    let clause = database[id].clauses.slots.get(slot as usize)?;
    let lives = !clause.is_retracted() && Some(clause.order) == order.as_int();
    (lives && database[id].kind == Kind::Dynamic).then_some((id, slot))
}
