//! Which versions general code enters, and so which are compiled.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_machine::generated::MOST_OPERANDS;

use super::LARGEST_SMALL_FUNCTION;
use super::versions::Versions;
use crate::ir::VersionId;
use crate::prolog::{Kind, Mode, PredicateNumber, Program, Role};
use crate::settings::Optimisation;
use crate::symbolic::specialiser::summary::Version;

const MOST_ENTRIES_OF_A_PREDICATE: usize = 3;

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
        wanted: &[VersionId],
        budget: usize,
    ) -> usize {
        let mut spent = 0;
        for &id in wanted {
            let predicate = versions[id].pattern.predicate;
            let needed = &versions.called_from([id]) - &self.compiled;
            let footprints = || needed.iter().map(|&id| &versions[id].footprint);
            let cost = footprints().map(|it| it.size).sum::<usize>();
            if cost > budget - spent {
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
