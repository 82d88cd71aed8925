//! Which versions general code enters, and so which are compiled.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_machine::generated::MOST_OPERANDS;

use super::LARGEST_SMALL_FUNCTION;
use super::versions::Versions;
use crate::analyse::Heat;
use crate::ir::VersionId;
use crate::prolog::{Kind, Mode, PredicateNumber, Program, Role};
use crate::settings::Optimisation;
use crate::symbolic::specialiser::summary::Version;

const MOST_ENTRIES_OF_A_PREDICATE: usize = 3;

/// An entry may bring in so many more locals that training never ran than those that it did.
const TOLERATED_WASTE: usize = 1000;

#[derive(Default)]
pub struct Entries {
    /// The versions that each predicate's entry tries.
    tried: BTreeMap<PredicateNumber, Vec<VersionId>>,
    /// The versions that can be reached from those.
    pub compiled: BTreeSet<VersionId>,
    /// The predicates whose facts those versions read as tables.
    pub tables: BTreeSet<PredicateNumber>,
    /// Those that had a version which did not fit.
    pub over_budget: BTreeSet<PredicateNumber>,
}

impl Entries {
    pub fn of(&self, predicate: PredicateNumber) -> &[VersionId] {
        self.tried.get(&predicate).map_or(&[], Vec::as_slice)
    }

    /// Enters as many of the wanted versions as a budget of locals allows, and returns what that takes.
    pub(super) fn add_within(
        &mut self,
        versions: &Versions,
        heat: &Heat,
        wanted: &[VersionId],
        budget: usize,
    ) -> usize {
        let mut spent = 0;
        for id in in_order(versions, heat, wanted, budget) {
            let predicate = versions[id].pattern.predicate;
            let needed = &versions.called_from([id]) - &self.compiled;
            let footprints = || needed.iter().map(|&id| &versions[id].footprint);
            let cost = footprints().map(|it| it.size).sum::<usize>();
            let is_unrun = |it: &&VersionId| heat.is_unrun(versions[**it].pattern.predicate);
            let wasted: usize = needed
                .iter()
                .filter(is_unrun)
                .map(|&it| versions[it].footprint.size)
                .sum();
            if cost > budget - spent || wasted > cost - wasted + TOLERATED_WASTE {
                self.over_budget.insert(predicate);
            } else if self.of(predicate).len() < MOST_ENTRIES_OF_A_PREDICATE {
                spent += cost;
                self.tables.extend(footprints().flat_map(|it| &it.tables));
                self.compiled.extend(needed);
                self.tried.entry(predicate).or_default().push(id);
            }
        }
        spent
    }
}

/// The wanted versions as they are if all fit, and else by predicate, the best value first.
fn in_order(
    versions: &Versions,
    heat: &Heat,
    wanted: &[VersionId],
    budget: usize,
) -> Vec<VersionId> {
    let cost = |roots: &[VersionId]| -> usize {
        let all = versions.called_from(roots.iter().copied());
        all.iter().map(|&it| versions[it].footprint.size).sum()
    };
    let (mut ordered, mut prices) = (wanted.to_vec(), BTreeMap::new());
    if cost(wanted) > budget {
        ordered.sort_by_cached_key(|&id| {
            let Version {
                pattern,
                summary,
                footprint,
                ..
            } = &versions[id];
            // Loops gain most, and pure ones more. A further mode is mostly a spare.
            let loops = footprint.has_loop || footprint.callees.contains(&id);
            let gain = if loops { 3 } else { 1 } * if summary.is_stateful { 1 } else { 2 };
            let price = || heat.price(pattern.predicate, cost(&[id])) / gain;
            *prices
                .entry(pattern.predicate)
                .and_modify(|it| *it = usize::saturating_mul(*it, 2))
                .or_insert_with(price)
        });
    }
    ordered
}

/// Whether entering a version can pay. A search leaves at each answer, so it has to do more
/// than generate.
pub fn is_worth_entering(program: &Program, id: VersionId, version: &Version) -> bool {
    let Version {
        pattern,
        summary,
        footprint,
        ..
    } = version;
    let predicate = &program[pattern.predicate];
    let works = match summary.has_alternatives {
        true => footprint.searches(id),
        false => {
            footprint.has_loop
                || footprint.size > LARGEST_SMALL_FUNCTION
                || predicate
                    .body
                    .any(&|goal| matches!(goal.kind, Kind::Call(_) | Kind::Apply))
        }
    };
    works
        && summary.obstacle.is_none()
        && predicate.role != Role::Dispatcher
        && Mode::leaves(&pattern.modes).len() <= MOST_OPERANDS
        && program.settings.allows(Optimisation::Entries)
}
