//! Decides which directives may run at build time: those that only change operators, flags
//! or the database, on which later clauses and hooks may depend.

use ferrolog_core::builtin::Reach;
use ferrolog_core::hooks::Provider;
use rustc_hash::FxHashSet;

use super::Session;
use crate::names::Referent;
use crate::resolve::{Reference, references};
use crate::written::{Entry, Written};

/// What a goal may do, by way of the predicates defined so far.
#[derive(Default)]
pub(super) struct Effects {
    syntax: bool,
    database: bool,
    world: bool,
}

impl Effects {
    pub fn only_sets_syntax(&self) -> bool {
        self.syntax && !self.world
    }

    pub fn only_changes_state(&self) -> bool {
        (self.syntax || self.database) && !self.world
    }

    fn add(&mut self, reach: Reach) {
        match reach {
            Reach::Nothing | Reach::FileNames => {}
            Reach::Syntax => self.syntax = true,
            Reach::Database => self.database = true,
            Reach::Streams | Reach::World => self.world = true,
        }
    }
}

impl Session<'_> {
    pub(super) fn effects(&self, directive: &Written) -> Effects {
        let mut effects = Effects::default();
        let mut seen = FxHashSet::default();
        let mut pending = vec![(directive, true)];
        while let Some((term, is_goal)) = pending.pop().filter(|_| !effects.world) {
            for Reference {
                target: Referent { key, provider, .. },
                ..
            } in references(term, self.names(), is_goal)
            {
                if let Provider::Builtin(builtin) = provider {
                    effects.add(builtin.reach);
                } else if let Some(definition) = self.definitions.get(&key)
                    && seen.insert(key)
                {
                    for &position in &definition.clauses {
                        if let Entry::Clause(_, clause) = &self.entries[position] {
                            pending.push((clause, false));
                        }
                    }
                }
            }
        }
        effects
    }
}
