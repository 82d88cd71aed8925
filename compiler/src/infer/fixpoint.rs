//! The fixed point of what is known about the versions.
//!
//! A summary starts at "never succeeds" and only grows, so the iteration ends. A version is
//! executed again when its inputs, a summary that it read or a shared mode that it used have
//! changed. So its last round has seen the table as it ends up, and lowering can repeat that round.

use std::collections::{BTreeMap, BTreeSet};

use super::budgets::mode_limits;
use super::versions::Versions;
use crate::analyse::Analysis;
use crate::ir::VersionId;
use crate::prolog::{Mode, PredicateNumber, Program};
use crate::symbolic::draft::Draft;
use crate::symbolic::specialiser::execute;
use crate::symbolic::specialiser::summary::{
    CallPattern, Callees, Footprint, Obstacle, Summary, Type, Version,
};

/// A version that has not settled after so many rounds is given up.
const MOST_ROUNDS: usize = 400;

pub struct Fixpoint<'a> {
    pub program: &'a Program,
    pub analysis: &'a Analysis,
    pub versions: Versions,
    pending: BTreeSet<VersionId>,
    rounds: BTreeMap<VersionId, usize>,
    summary_readers: BTreeMap<VersionId, BTreeSet<VersionId>>,
    shared_mode_readers: BTreeMap<PredicateNumber, BTreeSet<VersionId>>,
}

impl<'a> Fixpoint<'a> {
    pub fn new(program: &'a Program, analysis: &'a Analysis) -> Fixpoint<'a> {
        let (pending, rounds, summary_readers, shared_mode_readers) = Default::default();
        Fixpoint {
            program,
            analysis,
            versions: Versions::new(mode_limits(program, analysis)),
            pending,
            rounds,
            summary_readers,
            shared_mode_readers,
        }
    }

    /// The version for a pattern, which will take these inputs too once all has settled.
    pub fn request(&mut self, pattern: CallPattern, inputs: &[Type]) -> VersionId {
        let (id, has_changed) = self.versions.include(pattern, inputs);
        self.pending.extend(has_changed.then_some(id));
        id
    }

    pub fn settle(&mut self) {
        // Newest first, which is callees before their callers.
        while let Some(id) = self.pending.pop_last() {
            let (summary, footprint) = self.round(id);
            let version = &mut self.versions[id];
            if summary != version.summary {
                let readers = self.summary_readers.get(&id).into_iter().flatten();
                self.pending.extend(readers.chain([&id]));
            }
            (version.summary, version.footprint) = (summary, footprint);
        }
    }

    fn round(&mut self, id: VersionId) -> (Summary, Footprint) {
        let rounds = self.rounds.entry(id).or_default();
        *rounds += 1;
        if *rounds > MOST_ROUNDS {
            let summary = Summary {
                obstacle: Some(Obstacle::Unsettled),
                ..self.versions[id].summary.clone()
            };
            return (summary, Footprint::default());
        }
        let found = execute(self.program, self.analysis, self, id, Draft::counted());
        (found.summary, found.footprint)
    }
}

impl Callees for Fixpoint<'_> {
    fn version(&self, id: VersionId) -> &Version {
        &self.versions[id]
    }

    fn admits(&self, predicate: PredicateNumber, modes: &[Mode]) -> bool {
        self.versions.has_room_for(predicate, modes)
    }

    fn widen(
        &mut self,
        predicate: PredicateNumber,
        modes: Vec<Mode>,
        caller: VersionId,
    ) -> Vec<Mode> {
        let widest = self.versions.widened(predicate, modes);
        let readers = self.shared_mode_readers.entry(predicate).or_default();
        if self.versions.share(predicate, &widest) {
            self.pending.extend(readers.iter());
        }
        readers.insert(caller);
        widest
    }

    fn resolve(
        &mut self,
        pattern: CallPattern,
        inputs: &[Type],
        caller: VersionId,
    ) -> Option<VersionId> {
        let id = self.request(pattern, inputs);
        self.summary_readers.entry(id).or_default().insert(caller);
        Some(id)
    }
}
