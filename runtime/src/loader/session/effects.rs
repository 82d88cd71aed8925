//! Decides which directives may run at build time: those that only change operators, flags
//! or the database, on which later clauses and hooks may depend.

use rustc_hash::FxHashSet;

use super::{Entry, Session, Written};
use crate::loader::link::references;
use crate::loader::loaded::Indicator;
use crate::loader::modules::Provider;
use crate::loader::system;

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
        let is_transput = || {
            let builtin = system::builtin(name, arity);
            builtin.is_some_and(|builtin| builtin.path.contains("::io::"))
        };
        match name {
            "op" | "set_prolog_flag" | "char_conversion" => self.syntax = true,
            "assert" | "asserta" | "assertz" | "retract" | "retractall" | "abolish" | "dynamic"
            | "nb_setval" | "g_assign" => self.database = true,
            "halt" | "abort" => self.world = true,
            // With a sink for a first argument, this only makes text.
            "format" if arity == 3 => {}
            _ => self.world |= is_transput() || is_forbidden_at_build_time(name, arity),
        }
    }
}

/// Whether a built-in would touch files or processes. Output at build time is simply dropped.
pub(in crate::loader) fn is_forbidden_at_build_time(name: &str, arity: usize) -> bool {
    let name = name.strip_prefix("system:").unwrap_or(name);
    let Some(builtin) = system::builtin(name, arity) else {
        return false;
    };
    let is_in = |module: &str| builtin.path.contains(module);
    matches!(name, "open" | "see" | "tell" | "append" if is_in("::io::"))
        || (is_in("::system::") && !is_in("::clock::") && !is_in("::random::"))
        || (is_in("::consulting::") && name != "exists_source")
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
