//! Decides which directives may run at build time: those that only change operators, flags
//! or the database, on which later clauses and hooks may depend.

use ferrolog_core::builtin::Reach;
use rustc_hash::FxHashSet;

use super::{Entry, Session, Written};
use crate::link::references;
use crate::loaded::Indicator;
use crate::modules::Provider;
use crate::system;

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

    fn add(&mut self, name: &str, arity: usize) {
        match system::builtin(name, arity).map_or(Reach::Nothing, |it| it.reach) {
            Reach::Nothing => {}
            Reach::Syntax => self.syntax = true,
            Reach::Database => self.database = true,
            Reach::Streams | Reach::World => self.world = true,
        }
    }
}

/// Whether a built-in would touch files or processes. Output at build time is simply dropped.
pub(crate) fn is_forbidden_at_build_time(name: &str, arity: usize) -> bool {
    let name = name.strip_prefix("system:").unwrap_or(name);
    system::builtin(name, arity).is_some_and(|it| it.reach == Reach::World)
}

impl Session<'_> {
    pub(super) fn effects(&self, directive: &Written) -> Effects {
        let mut effects = Effects::default();
        let mut seen = FxHashSet::default();
        let mut pending = vec![(directive, true)];
        while let Some((term, is_goal)) = pending.pop().filter(|_| !effects.world) {
            for reference in references(term, &self.modules, is_goal) {
                let key = Indicator::new(reference.target.flat, reference.arity);
                if reference.target.provider != Provider::Program {
                    effects.add(&reference.name, reference.arity);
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
