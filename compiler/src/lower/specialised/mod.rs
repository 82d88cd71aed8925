//! Specialised versions: pure predicates as plain Rust functions, for the modes they are called in.
//!
//! A version takes its inputs as parameters. With at most one answer it returns its outputs;
//! with more it passes them to a closure, and its alternatives are the native stack. Either way
//! there is no frame and no choicepoint.
//!
//! Modes and types are guesses, found by lowering each version against what is known of the
//! others until nothing changes. They need not be right: the code checks each guess where it
//! relies on it, and bails out to the general version, which is safe because it has no side
//! effects. What must be right is an output (a variable that nothing else can see yet) and
//! determinism given the guesses.

mod builtins;
mod calls;
mod choices;
mod entries;
mod explain;
mod generators;
mod modes;
mod sieves;
mod version;
mod versions;

use std::collections::{BTreeMap, BTreeSet};

pub use entries::{Argument, Entry};

use crate::analyse::Analysis;
use crate::ir::Function;
use crate::prolog::{PredicateId, Program};
use crate::transform::Searches;
use versions::Versions;

/// A mode that callers outside the program will use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryMode {
    /// The predicate's name.
    pub name: String,
    /// For each argument, whether it is given.
    pub inputs: Vec<bool>,
}

/// The specialised versions of a program, and the ways into them.
#[derive(Default)]
pub struct Specialisation {
    pub(super) functions: BTreeMap<usize, Function>,
    pub(super) entry_count: usize,
    entries: BTreeMap<PredicateId, Vec<Entry>>,
    tables: BTreeSet<PredicateId>,
    pub searches: Searches,
    /// For each predicate, its versions or why it has none.
    pub explanations: BTreeMap<PredicateId, Vec<String>>,
}

impl Specialisation {
    pub(super) fn entries(&self, id: PredicateId) -> &[Entry] {
        self.entries.get(&id).map_or(&[], Vec::as_slice)
    }

    pub(super) fn uses_table(&self, id: PredicateId) -> bool {
        self.tables.contains(&id)
    }
}

pub fn specialise(program: &Program, analysis: &Analysis, outside: &[EntryMode]) -> Specialisation {
    let mut specialisation = Specialisation::default();
    for &(limit, budget) in &program.settings.thresholds.budgets {
        let mut versions = Versions::new(program, analysis, limit);
        let (wanted, searches) = entries::wanted(&mut versions, outside);
        let fits;
        (specialisation, fits) = entries::within_budget(&mut versions, &wanted, budget);
        specialisation.searches = searches;
        specialisation.explanations = explain::explanations(&versions, &specialisation);
        if fits {
            break;
        }
    }
    specialisation
}
