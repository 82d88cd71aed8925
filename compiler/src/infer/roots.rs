//! The modes that general code calls in, and which of their versions are worth entering.

use std::collections::BTreeSet;

use super::entries::is_worth_entering;
use super::fixpoint::Fixpoint;
use super::{Callers, sampled};
use crate::ir::VersionId;
use crate::prolog::{Kind, Mode, PredicateNumber, Role};
use crate::symbolic::specialiser::summary::{CallPattern, Type, Version};
use crate::symbolic::state::AbstractTerm;

/// So many rounds of roots are those of the main predicates.
const MAIN_ROUNDS: usize = 2;

/// The versions that are worth entering, the most wanted first.
pub struct Wanted {
    /// Those that the declared modes reach, or a predicate without arguments that nothing calls.
    pub by_main: Vec<VersionId>,
    pub by_others: Vec<VersionId>,
}

/// Settles the versions.
pub fn wanted(fixpoint: &mut Fixpoint<'_>, callers: Callers) -> Wanted {
    let (program, analysis) = (fixpoint.program, fixpoint.analysis);
    let declared = callers.declared.iter().filter_map(|mode| {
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
    // First the main predicates and their like under one that is too large, then what else nothing
    // calls or names, then whatever works and only meta-calls can reach.
    let calls_others = |id: PredicateNumber| {
        program[id]
            .body
            .any(&|goal| matches!(goal.kind, Kind::Call(_)))
    };
    let rounds: [&dyn Fn(PredicateNumber) -> bool; 5] = [
        &|id| !analysis.is_called(id) && program[id].arity == 0,
        &|id| {
            program[id].arity == 0 && !analysis.inlined.contains(&id) && !callers.heat.is_cold(id)
        },
        &|id| !analysis.is_called(id) && !analysis.is_named(id),
        &|id| !analysis.is_called(id) && calls_others(id),
        &|id| analysis.is_recursive(id) && !analysis.inlined.contains(&id),
    ];
    let mut main_count = 0;
    for (round, is_root) in (1..).zip(rounds) {
        let first = roots.len();
        let reached: BTreeSet<PredicateNumber> = fixpoint
            .versions
            .reachable(roots.clone())
            .iter()
            .map(|&id| fixpoint.versions[id].pattern.predicate)
            .collect();
        for id in program
            .ids()
            .filter(is_own)
            .filter(|&id| is_root(id) && !callers.heat.is_unrun(id))
            .filter(|id| !reached.contains(id))
        {
            // The usual convention: the result comes last.
            let inputs: Vec<bool> = (1..=program[id].arity)
                .map(|position| position < program[id].arity)
                .collect();
            roots.push(request_root(fixpoint, id, &inputs));
        }
        fixpoint.settle();
        for position in first..roots.len() {
            let root = roots[position];
            let Version {
                pattern, summary, ..
            } = &fixpoint.versions[root];
            // Where that makes little sense, all may well be given.
            let (id, arity) = (pattern.predicate, pattern.modes.len());
            if arity == 1
                || arity > 1 && (summary.success.is_none() || !is_worthwhile(fixpoint, root))
            {
                roots.push(request_root(fixpoint, id, &vec![true; arity]));
            }
        }
        fixpoint.settle();
        if let (MAIN_ROUNDS, Some(profile)) = (round, callers.profile) {
            let known = fixpoint.versions.reachable(roots.clone());
            roots.extend(sampled::roots(fixpoint, profile, &known));
            fixpoint.settle();
        }
        if round == MAIN_ROUNDS {
            main_count = roots.len();
        }
    }
    let by_main = entered_from(fixpoint, &roots[..main_count]);
    let mut by_others = entered_from(fixpoint, &roots);
    let known = BTreeSet::from_iter(&by_main);
    by_others.retain(|it| !known.contains(it));
    Wanted { by_main, by_others }
}

fn entered_from(fixpoint: &mut Fixpoint<'_>, roots: &[VersionId]) -> Vec<VersionId> {
    let mut direct = Vec::new();
    for (id, is_exposed) in called_from_general_code(fixpoint, roots) {
        direct.push(id);
        if is_exposed
            && is_worthwhile(fixpoint, id)
            && needs_private_outputs(&fixpoint.versions[id])
        {
            direct.push(request_without_outputs(fixpoint, id));
        }
    }
    fixpoint.settle();
    let indirect = fixpoint.versions.reachable(direct.clone());
    let mut seen = BTreeSet::new();
    let is_wanted = |&id: &VersionId| is_worthwhile(fixpoint, id) && seen.insert(id);
    direct
        .into_iter()
        .chain(indirect)
        .filter(is_wanted)
        .collect()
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
    fixpoint.request(CallPattern::new(predicate, modes), &types)
}

/// The version that binds its results as it goes, like general code.
fn request_without_outputs(fixpoint: &mut Fixpoint<'_>, id: VersionId) -> VersionId {
    let version = &fixpoint.versions[id];
    let unknown = Type::of(AbstractTerm::unknown(fixpoint.analysis.uses_floats).opened());
    let (mut inputs, mut pattern) = (version.inputs.iter().copied(), version.pattern.clone());
    let input = |mode: &Mode| {
        if *mode == Mode::Output {
            Some(unknown)
        } else {
            inputs.next()
        }
    };
    let types: Vec<Type> = Mode::leaves(&pattern.modes)
        .into_iter()
        .filter_map(input)
        .collect();
    pattern
        .modes
        .iter_mut()
        .filter(|mode| **mode == Mode::Output)
        .for_each(|mode| *mode = Mode::Open);
    fixpoint.request(pattern, &types)
}

/// Each with whether an output may not be private.
fn called_from_general_code(
    fixpoint: &Fixpoint<'_>,
    roots: &[VersionId],
) -> Vec<(VersionId, bool)> {
    let reached = fixpoint.versions.reachable(roots.iter().copied());
    let entered = reached
        .iter()
        .flat_map(|&id| fixpoint.versions[id].footprint.entered.clone());
    entered.chain(roots.iter().map(|&id| (id, true))).collect()
}

fn is_worthwhile(fixpoint: &Fixpoint<'_>, id: VersionId) -> bool {
    let version = &fixpoint.versions[id];
    !version.pattern.is_first && is_worth_entering(fixpoint.program, id, version)
}

/// General code cannot always tell that an output is not also inside an input. That is harmless if
/// the version bails on every variable that it meets, or if no input can hold one.
fn needs_private_outputs(version: &Version) -> bool {
    version.summary.meets_variables
        && version.pattern.modes.contains(&Mode::Output)
        && !version.inputs.iter().all(|input| input.is_int)
}
