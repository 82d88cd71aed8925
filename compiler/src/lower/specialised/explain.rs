//! What the optimiser found, in words.

use std::collections::BTreeMap;

use super::Specialisation;
use super::modes::Mode;
use super::versions::{Record, Versions};
use crate::prolog::PredicateId;

/// A version's modes and determinism, as in `tak(+int, +int, +int, -int): at most one answer`.
pub fn describe(versions: &Versions<'_>, number: usize) -> String {
    let Record {
        signature,
        inputs,
        summary,
        ..
    } = &versions.records[number];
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
    let modes: Vec<String> = signature.modes.iter().map(&mut typed).collect();
    let arguments = if modes.is_empty() {
        String::new()
    } else {
        format!("({})", modes.join(", "))
    };
    let determinism = match (signature.is_first, summary.has_alternatives) {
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
        versions.program[signature.predicate].name
    )
}

pub fn explanations(
    versions: &Versions<'_>,
    specialisation: &Specialisation,
) -> BTreeMap<PredicateId, Vec<String>> {
    let mut explanations: BTreeMap<PredicateId, Vec<String>> = BTreeMap::new();
    for &number in specialisation.functions.keys() {
        let id = versions.records[number].signature.predicate;
        let is_entered = specialisation
            .entries(id)
            .iter()
            .any(|entry| entry.version == number);
        let line = describe(versions, number)
            + if is_entered {
                "; entered from general code"
            } else {
                ""
            };
        explanations.entry(id).or_default().push(line);
    }
    for id in versions.program.ids() {
        explanations
            .entry(id)
            .or_insert_with(|| vec![reason(versions, specialisation, id)]);
    }
    explanations
}

fn reason(versions: &Versions<'_>, specialisation: &Specialisation, id: PredicateId) -> String {
    let records: Vec<&Record> = versions
        .records
        .iter()
        .filter(|record| record.signature.predicate == id)
        .collect();
    // One of its versions may only blame another.
    let itself = format!("it calls {},", versions.program[id].indicator());
    let obstacles = records
        .iter()
        .filter_map(|it| it.summary.obstacle.as_deref());
    let reason = match obstacles.min_by_key(|obstacle| obstacle.starts_with(&itself)) {
        None if versions.program[id].rows.is_some()
            && !specialisation.uses_table(id)
            && !versions.program[id].is_table() =>
        {
            "it is a few facts"
        }
        _ if versions.program[id].is_table() || specialisation.uses_table(id) => {
            return "a table of facts, indexed on any argument".to_owned();
        }
        Some(obstacle) => obstacle,
        None if versions.analysis.inlined.contains(&id) => {
            return "inlined where specialised code calls it".to_owned();
        }
        None if records.is_empty() => "no call of it can be seen, to take a mode from",
        None if records.iter().all(|record| record.summary.has_alternatives) => {
            "general code calls it, and it may have several answers"
        }
        None => "entering a version would not pay, or the program is too large",
    };
    format!("stays general: {reason}")
}
