//! Proof that paths ran: the counts that generated code keeps as it runs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use ferrolog_compiler::Optimisation;
use ferrolog_random_host::Length;

/// Forcing a bail shows that leaving works. For these, the test that calls for one must fire too.
const CHECKS: [&str; 20] = [
    "bound",
    "bound_list",
    "bound_structure",
    "int",
    "number",
    "equal",
    "order",
    "ground",
    "plus",
    "times",
    "quotient",
    "nth_argument",
    "facts",
    "room",
    "descend",
    "tidy_since",
    "bind_plain",
    "unifies_plainly",
    "quiet_since",
    "plain",
];

/// What building from native frames has to deal with.
const LEAVINGS: [&str; 10] = [
    "answer for general code",
    "left in a call",
    "left in a catch",
    "left in a consumer",
    "left in a guard",
    "left in a loop",
    "left with a filled hole",
    "left with a hole",
    "left with an alternative",
    "left with cells to copy",
];

/// A query changed a term whose name the compiler had found.
pub const CHANGE_FORESEEN: &str = "change foreseen";

#[derive(Default)]
pub struct Coverage {
    /// The operations at which the generated code could bail.
    pub operations: BTreeSet<String>,
    counts: BTreeMap<String, u64>,
    compared_queries: usize,
    endless_queries: usize,
    pub peer_queries: usize,
}

impl Coverage {
    pub fn add_counts(&mut self, counts: &[(String, u64)]) {
        for (name, count) in counts {
            *self.counts.entry(name.clone()).or_default() += count;
        }
    }

    pub fn add_query(&mut self, length: Length) {
        match length {
            Length::Endless => self.endless_queries += 1,
            _ => self.compared_queries += 1,
        }
    }

    pub fn merge(&mut self, other: Coverage) {
        self.operations.extend(other.operations);
        self.add_counts(&Vec::from_iter(other.counts));
        self.compared_queries += other.compared_queries;
        self.endless_queries += other.endless_queries;
        self.peer_queries += other.peer_queries;
    }

    /// The optimisations that never ran, and the exits that were never taken.
    pub fn missing(&self) -> Vec<String> {
        let optimisations = Optimisation::ALL.iter().map(|it| format!("{it:?}"));
        let checks = CHECKS.map(|name| format!("bail at {name}"));
        let unforced =
            |name: &&String| !self.counts.contains_key(&format!("forced bail at {name}"));
        let exits = self
            .operations
            .iter()
            .filter(unforced)
            .map(|name| format!("bail at {name}"));
        let wanted: BTreeSet<String> = optimisations
            .chain(checks)
            .chain(exits)
            .chain(LEAVINGS.map(String::from))
            .chain([CHANGE_FORESEEN.into()])
            .collect();
        wanted
            .into_iter()
            .filter(|name| !self.counts.contains_key(name))
            .collect()
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, count) in &self.counts {
            writeln!(out, "{count:>12} {name}")?;
        }
        write!(
            out,
            "{} queries compared, {} of them also with a peer; {} more only had to stop",
            self.compared_queries, self.peer_queries, self.endless_queries
        )
    }
}

#[cfg(test)]
mod tests {
    use super::Coverage;

    #[test]
    fn code_that_was_only_generated_is_missing() {
        let mut coverage = Coverage::default();
        coverage
            .operations
            .extend(["skeleton".to_owned(), "composed".to_owned()]);
        coverage.add_counts(&[("Scans".into(), 1), ("forced bail at composed".into(), 1)]);
        let is_missing = |name: &str| coverage.missing().contains(&name.to_owned());
        assert!(is_missing("Sieves") && is_missing("bail at skeleton"));
        assert!(!is_missing("Scans") && !is_missing("bail at composed"));
    }
}
