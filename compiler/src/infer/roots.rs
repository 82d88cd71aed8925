//! The modes that general code calls in, and which of their versions are worth entering.

use std::collections::BTreeSet;

use super::fixpoint::Fixpoint;
use super::{EntryMode, LARGEST_SMALL_FUNCTION};
use crate::ir::VersionId;
use crate::prolog::{Kind, Mode, PredicateNumber, Role};
use crate::settings::Optimisation;
use crate::symbolic::specialiser::summary::{CallPattern, Type, Version};
use crate::symbolic::state::AbstractTerm;
use crate::transform::Searches;

/// Settles the versions, and returns those worth entering, the most wanted first, and the
/// searches, which cannot be entered.
pub fn wanted(fixpoint: &mut Fixpoint<'_>, outside: &[EntryMode]) -> (Vec<VersionId>, Searches) {
    let (program, analysis) = (fixpoint.program, fixpoint.analysis);
    let declared = outside.iter().filter_map(|mode| {
        Some((
            program.ids().find(|&id| {
                program[id].arity == mode.inputs.len() && program[id].link().label() == mode.name
            })?,
            mode.inputs.clone(),
        ))
    });
    let mut roots: Vec<VersionId> = declared
        .map(|(id, inputs)| request_root(fixpoint, id, &inputs))
        .collect();
    let is_own = |id: &PredicateNumber| {
        matches!(program[*id].role, Role::User | Role::Auxiliary) && !program[*id].is_table()
    };
    // First what nothing calls or names, then whatever works and only meta-calls can reach.
    let calls_others = |id: PredicateNumber| {
        program[id]
            .body
            .any(&|goal| matches!(goal.kind, Kind::Call(_)))
    };
    let rounds: [&dyn Fn(PredicateNumber) -> bool; 3] = [
        &|id| !analysis.is_called(id) && !analysis.is_named(id),
        &|id| !analysis.is_called(id) && calls_others(id),
        &|id| analysis.is_recursive(id) && !analysis.inlined.contains(&id),
    ];
    for is_root in rounds {
        let reached: BTreeSet<PredicateNumber> = fixpoint
            .versions
            .reachable(roots.clone())
            .iter()
            .map(|&id| fixpoint.versions[id].pattern.predicate)
            .collect();
        for id in program
            .ids()
            .filter(is_own)
            .filter(|&id| is_root(id))
            .filter(|id| !reached.contains(id))
        {
            // The usual convention: the result comes last.
            let inputs: Vec<bool> = (1..=program[id].arity)
                .map(|position| position < program[id].arity)
                .collect();
            roots.push(request_root(fixpoint, id, &inputs));
        }
        fixpoint.settle();
    }
    let mut direct = called_from_general_code(fixpoint, &roots);
    for id in direct.clone() {
        if is_worthwhile(fixpoint, id) && !has_safe_outputs(&fixpoint.versions[id]) {
            direct.push(request_without_outputs(fixpoint, id));
        }
    }
    fixpoint.settle();
    let searches = searches(fixpoint, &direct);
    let indirect = fixpoint.versions.reachable(direct.clone());
    let mut seen = BTreeSet::new();
    let is_wanted = |&id: &VersionId| {
        is_worthwhile(fixpoint, id) && has_safe_outputs(&fixpoint.versions[id]) && seen.insert(id)
    };
    (
        direct
            .into_iter()
            .chain(indirect)
            .filter(is_wanted)
            .collect(),
        searches,
    )
}

fn searches(fixpoint: &Fixpoint<'_>, called: &[VersionId]) -> Searches {
    let search = |version: &Version| {
        let is_search = version.summary.has_alternatives && version.summary.obstacle.is_none();
        is_search.then_some(version.pattern.predicate)
    };
    let possible = fixpoint.versions.iter().filter_map(search);
    Searches {
        called: called
            .iter()
            .filter_map(|&id| search(&fixpoint.versions[id]))
            .collect(),
        possible: possible
            .chain(fixpoint.analysis.inlined.iter().copied())
            .collect(),
    }
}

fn request_root(
    fixpoint: &mut Fixpoint<'_>,
    predicate: PredicateNumber,
    inputs: &[bool],
) -> VersionId {
    let modes = inputs
        .iter()
        .map(|&is_input| if is_input { Mode::Ground } else { Mode::Output })
        .collect();
    let unknown = Type::of(AbstractTerm::unknown(fixpoint.analysis.uses_floats));
    let types = vec![unknown; inputs.iter().filter(|&&is_input| is_input).count()];
    fixpoint.request(
        CallPattern {
            predicate,
            modes,
            is_first: false,
        },
        &types,
    )
}

/// The version that binds its results as it goes, like general code.
fn request_without_outputs(fixpoint: &mut Fixpoint<'_>, id: VersionId) -> VersionId {
    let version = &fixpoint.versions[id];
    let unknown = Type::of(AbstractTerm::unknown(fixpoint.analysis.uses_floats).opened());
    let mut inputs = version.inputs.iter().copied();
    let mut pattern = version.pattern.clone();
    let types: Vec<Type> = pattern
        .modes
        .iter()
        .filter_map(|mode| {
            if *mode == Mode::Output {
                Some(unknown)
            } else {
                inputs.next()
            }
        })
        .collect();
    pattern
        .modes
        .iter_mut()
        .filter(|mode| **mode == Mode::Output)
        .for_each(|mode| *mode = Mode::Open);
    fixpoint.request(pattern, &types)
}

fn called_from_general_code(fixpoint: &Fixpoint<'_>, roots: &[VersionId]) -> Vec<VersionId> {
    let reached = fixpoint.versions.reachable(roots.iter().copied());
    let versions = reached.iter().map(|&id| &fixpoint.versions[id]);
    let general = versions.filter(|version| version.summary.obstacle.is_some());
    let is_apart =
        |&id: &VersionId| fixpoint.program[fixpoint.versions[id].pattern.predicate].is_kept_apart;
    general
        .flat_map(|version| version.footprint.callees.iter().copied())
        .chain(roots.iter().copied())
        .chain(reached.iter().copied().filter(is_apart))
        .collect()
}

fn is_worthwhile(fixpoint: &Fixpoint<'_>, id: VersionId) -> bool {
    let Version {
        pattern,
        summary,
        footprint,
        ..
    } = &fixpoint.versions[id];
    let predicate = &fixpoint.program[pattern.predicate];
    let is_flat = !pattern.is_first
        && !pattern
            .modes
            .iter()
            .any(|mode| matches!(mode, Mode::Shape(..)));
    let works = predicate
        .body
        .any(&|goal| matches!(goal.kind, Kind::Call(_) | Kind::Apply) || goal.is_aggregation())
        || footprint.size > LARGEST_SMALL_FUNCTION;
    let is_compiled = summary.obstacle.is_none() && predicate.role != Role::Dispatcher;
    // The alternatives of a search are native frames, which general code cannot keep.
    is_flat
        && is_compiled
        && works
        && !summary.has_alternatives
        && fixpoint.program.settings.allows(Optimisation::Entries)
}

/// General code cannot tell that an output is not also inside an input. That is harmless if the
/// version bails on every variable that it meets, or if no input can hold one.
fn has_safe_outputs(version: &Version) -> bool {
    !version.summary.meets_variables
        || !version.pattern.modes.contains(&Mode::Output)
        || !version.summary.reads_state && version.inputs.iter().all(|input| input.is_int)
}
