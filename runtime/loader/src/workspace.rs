//! What a machine knows of its sources while the program is being written: enough to load them
//! again, and to show where a clause came from. A built program has none of it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use ferrolog_core::database;
use ferrolog_core::modules::Indicator;
use ferrolog_machine::Machine;
use ferrolog_syntax::Tree;
use rustc_hash::FxHashMap;

use super::diagnostics::Place;
use super::state::{History, LOADER};
use super::written::Written;

/// A clause as it was written.
#[derive(Clone)]
pub(crate) struct Source {
    pub place: Place,
    /// None for a ground fact, of which there may be very many.
    pub tree: Option<Arc<Tree>>,
}

impl Source {
    pub fn of(clause: &Written) -> Source {
        let is_plain = clause.parts().1.is_none() && clause.tree.variables().is_empty();
        Source {
            place: clause.whole(),
            tree: (!is_plain).then(|| Arc::new(clause.tree.clone())),
        }
    }
}

/// The source of each clause, by its predicate and the number that the database gave it.
pub(crate) type Sources = FxHashMap<Indicator, BTreeMap<i64, Source>>;

/// The record of a load, for the machine that interprets its program.
#[derive(Default)]
pub struct Workspace {
    pub(crate) history: History,
}

impl fmt::Debug for Workspace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_set()
            .entries(self.history.files.keys())
            .finish()
    }
}

impl Workspace {
    /// Has a new machine treat the program's sources as if it had consulted them.
    pub fn install(self, machine: &mut Machine) {
        let history = &mut machine.services[&LOADER].history;
        *history = self.history;
        history.has_built_files = true;
        history.sources.get_or_insert_default();
        // Their clauses can be taken out by number only once the database has them.
        let shared = Vec::from_iter(history.shared.values().flat_map(|it| it.keys().cloned()));
        for key in shared {
            let procedure = key.procedure(machine);
            // Without the memory for this, its first call reports that.
            let _ = database::declare_static(machine, procedure);
        }
    }
}

/// From now on loads are a person's: each is checked, and replaces all that its file gave before.
pub fn make_interactive(machine: &mut Machine) {
    let history = &mut machine.services[&LOADER].history;
    history.is_interactive = true;
    history.sources.get_or_insert_default();
}

pub(crate) fn source(machine: &Machine, key: &Indicator, number: i64) -> Option<Source> {
    let sources = machine.services[&LOADER].history.sources.as_ref()?;
    sources.get(key)?.get(&number).cloned()
}
