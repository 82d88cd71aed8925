//! The table of versions.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};

use crate::graph;
use crate::ir::VersionId;
use crate::prolog::{Mode, PredicateNumber};
use crate::symbolic::specialiser::summary::{CallPattern, Callees, Footprint, Type, Version};

#[derive(Default)]
pub struct Versions {
    all: Vec<Version>,
    ids: BTreeMap<CallPattern, VersionId>,
    modes_of: BTreeMap<PredicateNumber, BTreeSet<Vec<Mode>>>,
    widest: BTreeMap<PredicateNumber, Vec<Mode>>,
    /// By predicate.
    mode_limits: Vec<usize>,
}

impl Versions {
    pub(super) fn new(mode_limits: Vec<usize>) -> Versions {
        Versions {
            mode_limits,
            ..Versions::default()
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Version> {
        self.all.iter()
    }

    /// Once given, the answer for some modes never changes.
    pub(super) fn has_room_for(&self, predicate: PredicateNumber, modes: &[Mode]) -> bool {
        let limit = self.mode_limits[predicate.0];
        let has_room = |known: &BTreeSet<Vec<Mode>>| known.len() < limit || known.contains(modes);
        self.modes_of.get(&predicate).map_or(limit > 0, has_room)
    }

    /// The shared mode of a predicate, made wide enough for these modes too.
    pub(super) fn widened(&self, predicate: PredicateNumber, modes: Vec<Mode>) -> Vec<Mode> {
        let Some(widest) = self.widest.get(&predicate) else {
            return modes;
        };
        widest
            .iter()
            .zip(&modes)
            .map(|(all, one)| all.widened(one))
            .collect()
    }

    /// Sets the shared mode of a predicate; true if that changes it.
    pub(super) fn share(&mut self, predicate: PredicateNumber, modes: &[Mode]) -> bool {
        self.widest
            .insert(predicate, modes.to_vec())
            .is_some_and(|before| before != modes)
    }

    /// The version for a pattern, made to take these inputs too, and whether that changed it.
    pub(super) fn include(&mut self, pattern: CallPattern, inputs: &[Type]) -> (VersionId, bool) {
        if let Some(&id) = self.ids.get(&pattern) {
            let joined = joined(&self[id].inputs, inputs);
            let has_changed = joined != self[id].inputs;
            self[id].inputs = joined;
            return (id, has_changed);
        }
        if self.has_room_for(pattern.predicate, &pattern.modes) {
            self.modes_of
                .entry(pattern.predicate)
                .or_default()
                .insert(pattern.modes.clone());
        }
        let id = VersionId(self.all.len());
        self.ids.insert(pattern.clone(), id);
        let (summary, footprint) = Default::default();
        self.all.push(Version {
            pattern,
            inputs: inputs.to_vec(),
            summary,
            footprint,
        });
        (id, true)
    }

    /// The versions that some versions call, directly or not, and themselves.
    pub(super) fn called_from(
        &self,
        roots: impl IntoIterator<Item = VersionId>,
    ) -> BTreeSet<VersionId> {
        graph::reachable(roots, |id| self[id].footprint.callees.iter().copied())
    }

    /// The same, with those that general code enters in their place or after them.
    pub(super) fn reachable(
        &self,
        roots: impl IntoIterator<Item = VersionId>,
    ) -> BTreeSet<VersionId> {
        graph::reachable(roots, |id| {
            let Footprint {
                callees, entered, ..
            } = &self[id].footprint;
            callees.iter().chain(entered.keys()).copied()
        })
    }
}

fn joined(known: &[Type], new: &[Type]) -> Vec<Type> {
    known
        .iter()
        .zip(new)
        .map(|(known, &new)| known.join(new))
        .collect()
}

/// A settled table answers each call as it did in its caller's last round.
impl Callees for &Versions {
    fn version(&self, id: VersionId) -> &Version {
        &self[id]
    }

    fn admits(&self, predicate: PredicateNumber, modes: &[Mode]) -> bool {
        self.has_room_for(predicate, modes)
    }

    fn widen(&mut self, predicate: PredicateNumber, modes: Vec<Mode>, _: VersionId) -> Vec<Mode> {
        self.widened(predicate, modes)
    }

    fn resolve(
        &mut self,
        pattern: CallPattern,
        inputs: &[Type],
        _: VersionId,
    ) -> Option<VersionId> {
        let id = *self.ids.get(&pattern)?;
        (joined(&self[id].inputs, inputs) == self[id].inputs).then_some(id)
    }
}

impl Index<VersionId> for Versions {
    type Output = Version;

    fn index(&self, id: VersionId) -> &Version {
        &self.all[id.0]
    }
}

impl IndexMut<VersionId> for Versions {
    fn index_mut(&mut self, id: VersionId) -> &mut Version {
        &mut self.all[id.0]
    }
}
