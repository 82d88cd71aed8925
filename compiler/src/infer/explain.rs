//! What the optimiser found, in words.

use super::Inference;
use crate::analyse::Analysis;
use crate::prolog::{Mode, PredicateNumber, Program};
use crate::symbolic::specialiser::summary::{Obstacle, Version};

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

/// A line for each version of a predicate, or one that says why it has none.
pub fn explanation(
    program: &Program,
    analysis: &Analysis,
    inference: &Inference,
    id: PredicateNumber,
) -> Vec<String> {
    let Inference {
        versions, entries, ..
    } = inference;
    let own = entries
        .compiled
        .iter()
        .filter(|&&version| versions[version].pattern.predicate == id);
    let line = |&version| {
        let entered = entries
            .leading_to(id, version)
            .map(|_| "; entered from general code");
        describe(program, &versions[version]) + entered.unwrap_or_default()
    };
    let mut lines: Vec<String> = own.map(line).collect();
    if lines.is_empty() {
        lines.push(reason(program, analysis, inference, id));
    }
    lines
}

fn reason(
    program: &Program,
    analysis: &Analysis,
    inference: &Inference,
    id: PredicateNumber,
) -> String {
    let own = |version: &&Version| version.pattern.predicate == id;
    let versions: Vec<&Version> = inference.versions.iter().filter(own).collect();
    let is_table = program[id].is_table() || inference.entries.tables.contains(&id);
    // One of its versions may only blame another.
    let obstacles = versions.iter().filter_map(|it| it.summary.obstacle);
    let reason = match obstacles.min_by_key(|&obstacle| obstacle == Obstacle::Callee(id)) {
        _ if is_table => return "a table of facts, indexed on any argument".to_owned(),
        Some(obstacle) => &in_words(program, obstacle),
        None if program[id].rows.is_some() => "it is a few facts",
        None if analysis.inlined.contains(&id) => {
            return "inlined where specialised code calls it".to_owned();
        }
        None if versions.is_empty() => "no call of it can be seen, to take a mode from",
        None if versions
            .iter()
            .all(|version| version.summary.has_alternatives) =>
        {
            "general code calls it, and it may have several answers"
        }
        None => "entering a version would not pay, or the program is too large",
    };
    format!("stays general: {reason}")
}

fn in_words(program: &Program, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Callee(callee) => format!(
            "it calls {}, which stays general",
            program[callee].indicator()
        ),
        Obstacle::Builtin { name, arity } => format!("it calls {name}/{arity}"),
        Obstacle::UnknownGoal => "it calls a goal that is not known at build time".to_owned(),
        Obstacle::SoftCut => "it uses a soft cut".to_owned(),
        Obstacle::VolatileArithmetic => "its arithmetic depends on chance or the clock".to_owned(),
        Obstacle::TooLarge => "it is too large".to_owned(),
        Obstacle::Unsettled => "its modes do not settle".to_owned(),
    }
}
