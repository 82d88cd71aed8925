//! Predicates of which each thread has its own clauses. The table holds those of the thread whose
//! turn it is, so a call costs no more than any other.

use ferrolog_machine::{Atom, Machine, Outcome, Term};
use rustc_hash::FxHashMap;

use super::changes::retract_every_clause;
use super::clauses::Clauses;
use super::declaring::{Traits, declare_each};
use super::table::{DATABASE, Database, PredicateId};

builtins! {
    /// As `dynamic/1`, and each thread sees only the clauses that it has added.
    effect "thread_local" => declare_thread_local(indicators as ':') reaches Database [NeedsGeneralCode];
}

#[derive(Default)]
pub(super) struct Locals {
    predicates: Vec<PredicateId>,
    /// The thread whose clauses are in the table.
    thread: u32,
    /// Those of the others, in the order of the predicates.
    aside: FxHashMap<u32, Vec<Clauses>>,
}

impl Locals {
    pub fn has(&self, id: PredicateId) -> bool {
        self.predicates.contains(&id)
    }

    pub fn add(&mut self, id: PredicateId) {
        if !self.has(id) {
            self.predicates.push(id);
        }
    }

    pub fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        for clause in self.aside.values().flatten().flat_map(|it| &it.slots) {
            clause.pattern.visit_atoms(visit);
        }
    }
}

fn declare_thread_local(machine: &mut Machine, indicators: Term) -> Outcome {
    let is_local = true;
    declare_each(
        machine,
        indicators,
        Traits {
            is_local,
            ..Traits::default()
        },
    )
}

impl Database {
    /// Puts a thread's own clauses in the table.
    pub fn turn_to(&mut self, thread: u32) {
        let before = std::mem::replace(&mut self.locals.thread, thread);
        if before == thread || self.locals.predicates.is_empty() {
            return;
        }
        let mut aside = self.locals.aside.remove(&thread).unwrap_or_default();
        aside.resize_with(self.locals.predicates.len(), Clauses::default);
        for (position, own) in aside.iter_mut().enumerate() {
            let shown = self.for_changing(self.locals.predicates[position]).0;
            own.activity = shown.activity;
            std::mem::swap(shown, own);
        }
        self.locals.aside.insert(before, aside);
    }
}

/// Drops the clauses and the searches of the running thread, which is ending.
pub(crate) fn forget_thread(machine: &mut Machine, thread: u32) {
    let database = &mut machine.services[&DATABASE];
    for predicate in &mut database.predicates {
        predicate.clauses.readers.forget_thread(thread);
    }
    for id in database.locals.predicates.clone() {
        retract_every_clause(machine, id);
    }
    // What is left of them goes aside under a number that no thread has, in place of the last such.
    machine.services[&DATABASE].locals.thread = u32::MAX;
}
