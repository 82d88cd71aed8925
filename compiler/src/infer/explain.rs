//! What the optimiser found, in words.

use std::collections::BTreeSet;

use super::Inference;
use crate::analyse::{Analysis, Hindrance, Treatment};
use crate::prolog::{Mode, PredicateNumber, Program, Role};
use crate::symbolic::specialiser::summary::{Obstacle, Version};

const BUILDS_TERMS: &str = "shares no terms, since `setarg/3` or its like may change them";

/// A version's modes and determinism, as in `tak(+int, +int, +int, -int): at most one answer`.
pub fn describe(program: &Program, version: &Version) -> String {
    let Version {
        pattern,
        inputs,
        summary,
        ..
    } = version;
    let mut inputs = inputs.iter();
    let mut outputs = summary.success.iter().flat_map(|(outputs, _)| outputs);
    let mut typed = |mode: &Mode| {
        let types: Vec<_> = Mode::leaves(std::slice::from_ref(mode))
            .into_iter()
            .map(|leaf| {
                if *leaf == Mode::Output {
                    outputs.next()
                } else {
                    inputs.next()
                }
            })
            .collect();
        let is_int = !matches!(mode, Mode::Shape(..))
            && types
                .iter()
                .all(|found| found.is_some_and(|found| found.is_int));
        let mode = match (mode, &types[..]) {
            (Mode::Partial, [Some(found)]) if !found.guess.is_open() => &Mode::Ground,
            (Mode::Partial, [Some(found)]) if found.guess.may_be_unbound() => &Mode::Open,
            _ => mode,
        };
        format!("{mode}{}", if is_int { "int" } else { "" })
    };
    let modes: Vec<String> = pattern.modes.iter().map(&mut typed).collect();
    let arguments = if modes.is_empty() {
        String::new()
    } else {
        format!("({})", modes.join(", "))
    };
    let determinism = match (pattern.is_first, summary.has_alternatives) {
        (true, _) => "first answer only",
        (false, true) => "any number of answers",
        (false, false) => "at most one answer",
    };
    let holes = if summary.holes.is_empty() {
        ""
    } else {
        ", built in a loop"
    };
    format!(
        "`{}{arguments}`: {determinism}{holes}",
        program[pattern.predicate].link()
    )
}

/// A line for each version of a predicate and for what it leaves before, or one that says why it
/// has none.
pub fn explanation(
    program: &Program,
    analysis: &Analysis,
    inference: &Inference,
    id: PredicateNumber,
) -> Vec<String> {
    let own = inference
        .entries
        .compiled
        .iter()
        .map(|&it| &inference.versions[it]);
    let own: Vec<&Version> = own.filter(|it| it.pattern.predicate == id).collect();
    if own.is_empty() {
        return vec![reason(program, analysis, inference, id)];
    }
    let versions = own
        .iter()
        .map(|it| format!("specialised for {}", describe(program, it)));
    let hindrances = own.iter().flat_map(|it| &it.footprint.hindrances);
    let leavings = hindrances.map(|&it| {
        format!(
            "goes on in general code where it {}",
            in_words(program, analysis, it)
        )
    });
    let building = program[id].has_mutable_terms.then(|| BUILDS_TERMS.into());
    let mut seen = BTreeSet::new();
    versions
        .chain(leavings)
        .chain(building)
        .filter(|line| seen.insert(line.clone()))
        .collect()
}

fn reason(
    program: &Program,
    analysis: &Analysis,
    inference: &Inference,
    id: PredicateNumber,
) -> String {
    let own = |version: &&Version| version.pattern.predicate == id;
    let versions: Vec<&Version> = inference.versions.iter().filter(own).collect();
    let has = |obstacle| {
        versions
            .iter()
            .any(|it| it.summary.obstacle == Some(obstacle))
    };
    let reason = match analysis.of_predicate(id) {
        _ if program[id].is_table() || inference.entries.tables.contains(&id) => {
            return "a table of facts, indexed on any argument".to_owned();
        }
        _ if analysis.inlined.contains(&id) => {
            return "specialised as part of its callers".to_owned();
        }
        Treatment::Leaves(hindrance) => &format!("it {}", in_words(program, analysis, hindrance)),
        Treatment::Rare => {
            "all that it does is seldom needed, such as throwing or posting a constraint"
        }
        _ if has(Obstacle::TooLarge) => "it is too large",
        _ if has(Obstacle::Unsettled) => "its modes do not settle",
        _ if program[id].rows.is_some() => "it is a few facts",
        _ if versions.is_empty() => "no call of it can be seen, to take a mode from",
        _ if inference.entries.over_budget.contains(&id) => {
            "specialising it would take too long to build"
        }
        _ => "only general code calls it, and it does too little to gain",
    };
    format!("stays general: {reason}")
}

/// Follows the calls down to the goal that stands in the way.
fn in_words(program: &Program, analysis: &Analysis, mut hindrance: Hindrance) -> String {
    let (mut through, mut public) = (None, None);
    while let Hindrance::Callee(callee) = hindrance
        && let Treatment::Leaves(cause) = analysis.of_predicate(callee)
    {
        through =
            through.or((program[callee].role == Role::User).then(|| program[callee].indicator()));
        let is_library = program[callee].role == Role::Library;
        public = public.or(is_library.then(|| {
            format!(
                "{}/{}",
                program[callee].name,
                program[callee].written_arity()
            )
        }));
        hindrance = cause;
    }
    let goal = match hindrance {
        // What a library does within is no help to its user.
        _ if let Some(name) = public => format!("calls {name}"),
        Hindrance::Builtin { name, arity } => format!("calls {name}/{arity}"),
        Hindrance::Callee(callee) => {
            format!("calls {}, which is too large", program[callee].indicator())
        }
        Hindrance::Cleanup => "cleans up after a goal that may have more answers".to_owned(),
        Hindrance::SoftCut => "uses *->".to_owned(),
        Hindrance::UnknownGoal => "calls a goal that is not known at build time".to_owned(),
    };
    through.map_or(goal.clone(), |it| {
        format!("calls {it}, which in the end {goal}")
    })
}
