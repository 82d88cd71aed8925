//! Which watched predicates a table was built from, and whether one has changed since.
//!
//! A table depends on all that is read between its start and its completion, and on what the
//! incremental tables that it calls depend on. A set has a bit for each predicate; beyond 64 they
//! share bits, which only makes more tables stale.

use ferrolog_core::database::{Activity, activities};
use ferrolog_machine::Machine;

use crate::store::TABLING;
use crate::table::Table;

#[derive(Default)]
pub(crate) struct Dependencies {
    /// Of each watched predicate: what was last seen of it, and the epoch of its last change.
    seen: Vec<(Activity, u64)>,
    epoch: u64,
    /// For each generator, what has been read since it began, if that is anything.
    gathered: Vec<(usize, u64)>,
}

/// Credits the reads since the last call to the newest generator, and notes the changes.
#[inline(always)]
pub(crate) fn catch_up(machine: &mut Machine) {
    if activities(machine).len() > 0 {
        look(machine);
    }
}

#[inline(never)]
fn look(machine: &mut Machine) {
    let mut seen = std::mem::take(&mut machine.services[&TABLING].dependencies.seen);
    let (mut read, mut epoch) = (0, machine.services[&TABLING].dependencies.epoch);
    seen.resize(activities(machine).len(), Default::default());
    for (number, (now, (before, changed))) in activities(machine).zip(&mut seen).enumerate() {
        read |= u64::from(now.reads != before.reads) << (number % 64);
        if now.changes != before.changes {
            epoch += 1;
            *changed = epoch;
        }
        *before = now;
    }
    let tabling = &mut machine.services[&TABLING];
    (tabling.dependencies.seen, tabling.dependencies.epoch) = (seen, epoch);
    tabling
        .dependencies
        .add(tabling.components.generators.len(), read);
}

impl Dependencies {
    #[inline(always)]
    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// Credits predicates to the newest of so many generators.
    #[inline(always)]
    pub fn add(&mut self, generators: usize, sources: u64) {
        match self.gathered.last_mut() {
            _ if sources == 0 || generators == 0 => {}
            Some((depth, gathered)) if *depth == generators => *gathered |= sources,
            _ => self.gathered.push((generators, sources)),
        }
    }

    /// What the generator that has just gone has read, which the newest of the rest inherits.
    #[inline(always)]
    pub fn hand_down(&mut self, generators: usize) -> u64 {
        let sources = self
            .gathered
            .pop_if(|it| it.0 > generators)
            .map_or(0, |it| it.1);
        self.add(generators, sources);
        sources
    }

    #[inline(always)]
    pub fn is_stale(&self, table: &Table) -> bool {
        let is_newer = |(number, it): (usize, &(Activity, u64))| {
            table.sources >> (number % 64) & 1 == 1 && it.1 > table.epoch
        };
        table.epoch < self.epoch && self.seen.iter().enumerate().any(is_newer)
    }
}
