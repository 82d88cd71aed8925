//! Facts that many engines share.
//!
//! A run of facts becomes a [`Block`], which never changes. In each engine one clause, a *bridge*,
//! stands in its place among the predicate's own, so asserting and the order of clauses work as they
//! always do. Retracting one of its facts notes the generation in which that engine lost it.

pub(super) mod block;
pub(crate) mod search;
mod snapshot;

use std::sync::Arc;

use block::Block;
use ferrolog_machine::{Machine, Term};
use rustc_hash::FxHashMap;
pub(crate) use search::date_bridge;
pub(super) use search::{facts_of, retract_matching, search};
pub use snapshot::Snapshot;

use super::clauses::{Body, Slot};
use super::table::{DATABASE, PredicateId};

/// The blocks that one engine sees.
#[derive(Default)]
pub(super) struct Shared {
    bridges: Vec<Bridge>,
}

struct Bridge {
    predicate: PredicateId,
    /// That of its clause.
    order: i64,
    block: Arc<Block>,
    /// The generation in which each retracted row went.
    retracted: FxHashMap<u32, u64>,
}

impl Bridge {
    #[inline]
    fn has(&self, row: u32, generation: u64) -> bool {
        self.retracted.is_empty() || self.retracted.get(&row).is_none_or(|&it| generation < it)
    }

    fn current(&self) -> impl Iterator<Item = &ferrolog_machine::Pattern> {
        let rows = (0..).zip(&self.block.facts);
        rows.filter(|it| !self.retracted.contains_key(&it.0))
            .map(|it| it.1)
    }
}

/// The number of the bridge that a clause is, if it is one.
#[inline(always)]
pub(super) fn bridge_at(machine: &Machine, id: PredicateId, slot: Slot) -> Option<usize> {
    let database = &machine.services[&DATABASE];
    (!database.shared.bridges.is_empty()).then_some(())?;
    let clause = &database[id].clauses[slot];
    (clause.body == Body::Term).then_some(())?;
    let is_it = |it: &Bridge| (it.predicate, it.order) == (id, clause.order);
    database.shared.bridges.iter().position(is_it)
}

/// How many clauses a predicate has, and how many of them are rules.
pub(super) fn counts(machine: &Machine, id: PredicateId) -> (usize, usize) {
    let database = &machine.services[&DATABASE];
    let clauses = &database[id].clauses;
    let (mut count, mut rules) = (clauses.count(), clauses.rules());
    if rules > 0 && !database.shared.bridges.is_empty() {
        for number in clauses
            .current()
            .filter_map(|slot| bridge_at(machine, id, slot))
        {
            let bridge = &database.shared.bridges[number];
            (count, rules) = (
                count + bridge.block.facts.len() - bridge.retracted.len() - 1,
                rules - 1,
            );
        }
    }
    (count, rules)
}

/// The body of a bridge.
fn bridge_body(machine: &mut Machine, number: usize, head: Term) -> Term {
    let parts = [Term::count(number), machine.heap.new_var(), head];
    machine.heap.new_compound(atom!("$shared_facts"), &parts)
}
