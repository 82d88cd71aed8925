//! Which versions general code enters, and so which are compiled.

use std::collections::{BTreeMap, BTreeSet};

use super::LARGEST_SMALL_FUNCTION;
use super::versions::Versions;
use crate::ir::VersionId;
use crate::prolog::{Mode, PredicateNumber};
use crate::symbolic::specialiser::summary::Version;

const MOST_ENTRIES_OF_A_PREDICATE: usize = 2;

/// What an entry asks of an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    Int,
    Bound,
    Open,
    Output,
}

/// A way from a predicate's general entry into a version.
pub struct EntryPoint {
    pub number: usize,
    pub version: VersionId,
    pub arguments: Vec<Demand>,
    pub binds_as_it_goes: bool,
    /// It is a loop that stops for the collector, with its inputs in the registers.
    pub pauses: bool,
}

#[derive(Default)]
pub struct Entries {
    points: BTreeMap<PredicateNumber, Vec<EntryPoint>>,
    pub count: usize,
    /// The versions that can be reached from an entry.
    pub compiled: BTreeSet<VersionId>,
    /// The predicates whose facts those versions read as tables.
    pub tables: BTreeSet<PredicateNumber>,
}

impl Entries {
    pub fn of(&self, predicate: PredicateNumber) -> &[EntryPoint] {
        self.points.get(&predicate).map_or(&[], Vec::as_slice)
    }

    /// The entry that leads to a version of a predicate, if any does.
    pub fn leading_to(
        &self,
        predicate: PredicateNumber,
        version: VersionId,
    ) -> Option<&EntryPoint> {
        self.of(predicate)
            .iter()
            .find(|entry| entry.version == version)
    }
}

/// Enters as many of the wanted versions as the budget allows; true if that is all of them.
pub fn within_budget(versions: &Versions, wanted: &[VersionId], budget: usize) -> (Entries, bool) {
    let (mut entries, mut spent, mut fits) = (Entries::default(), 0, true);
    for &id in wanted {
        let predicate = versions[id].pattern.predicate;
        let needed = &versions.reachable([id]) - &entries.compiled;
        let footprints = || needed.iter().map(|&id| &versions[id].footprint);
        let cost = footprints().map(|it| it.size).sum::<usize>() + LARGEST_SMALL_FUNCTION;
        fits &= spent + cost <= budget;
        if spent + cost > budget || entries.of(predicate).len() == MOST_ENTRIES_OF_A_PREDICATE {
            continue;
        }
        spent += cost;
        entries
            .tables
            .extend(footprints().flat_map(|it| &it.tables));
        entries.compiled.extend(needed);
        let point = entry(&versions[id], id, entries.count);
        entries.points.entry(predicate).or_default().push(point);
        entries.count += 1;
    }
    (entries, fits)
}

/// Between two rounds, such a loop is just another call of its predicate. That holds since only a
/// true last call becomes a round, with no cut or catch around it, and no result is half built.
fn may_pause(version: &Version) -> bool {
    version.footprint.leaves_garbage && version.summary.holes.is_empty()
}

fn entry(version: &Version, id: VersionId, number: usize) -> EntryPoint {
    let mut inputs = version.inputs.iter();
    let argument = |mode: &Mode| match mode {
        Mode::Output => Demand::Output,
        _ if inputs.next().is_some_and(|input| input.is_int) => Demand::Int,
        Mode::Ground | Mode::Partial => Demand::Bound,
        _ => Demand::Open,
    };
    let arguments = version.pattern.modes.iter().map(argument).collect();
    EntryPoint {
        number,
        version: id,
        arguments,
        pauses: may_pause(version),
        binds_as_it_goes: version.summary.meets_variables,
    }
}
