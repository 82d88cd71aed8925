//! Loading while a program is being written: what has changed, and the checks of a whole build.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::mem::take;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustc_hash::FxBuildHasher;

use super::{Repeat, Session};
use crate::checks::Checker;
use crate::diagnostics::Diagnostic;
use crate::resolve::references;
use crate::source::{decode, identity};
use crate::workspace::{Source, Sources, Workspace};
use crate::written::{Entry, Written};

fn digest(bytes: &[u8]) -> u64 {
    FxBuildHasher.hash_one(bytes)
}

fn clause_at(entries: &[Entry], position: usize) -> Option<&Written> {
    match &entries[position] {
        Entry::Clause(_, clause) => Some(clause),
        _ => None,
    }
}

impl Session<'_> {
    /// At the end of a build. A machine numbers the clauses of the image from 1.
    pub fn take_workspace(&mut self, entries: &[Entry]) -> Workspace {
        let (mut history, mut sources) = (take(&mut self.history), Sources::default());
        for (key, definition) in &self.definitions {
            let clauses = definition
                .clauses
                .iter()
                .filter_map(|&it| clause_at(entries, it));
            let clauses = (1..).zip(clauses);
            if self.is_multifile(key) && !definition.is_dynamic {
                for (number, clause) in clauses.clone() {
                    let shared = history.shared.entry(clause.context.source.clone());
                    shared
                        .or_default()
                        .entry(key.clone())
                        .or_default()
                        .push(number);
                }
            }
            sources.insert(
                key.clone(),
                clauses.map(|it| (it.0, Source::of(it.1))).collect(),
            );
        }
        history.sources = Some(sources);
        Workspace { history }
    }

    pub(super) fn read_noting_digest(&mut self, path: &Path) -> io::Result<String> {
        let bytes = fs::read(path)?;
        // A pipe or a device cannot be read a second time.
        if path.is_file() {
            self.history.digests.insert(identity(path), digest(&bytes));
        }
        Ok(decode(bytes))
    }

    /// Loads each file again whose text, or that of a file which it includes, has changed.
    pub fn reload_changed(&mut self) {
        let was_interactive = std::mem::replace(&mut self.history.is_interactive, true);
        let changed = |it: &(&PathBuf, &u64)| fs::read(it.0).is_ok_and(|now| digest(&now) != *it.1);
        let changed = self.history.digests.iter().filter(changed);
        let mut stale = BTreeSet::from_iter(changed.map(|it| it.0.clone()));
        let includers = self
            .history
            .inclusions
            .iter()
            .filter(|it| stale.contains(&it.0));
        stale.extend(Vec::from_iter(includers.map(|it| it.1.clone())));
        for path in stale {
            let Some(file) = self.history.files.get(&path).cloned() else {
                continue;
            };
            // The current folder may have changed since.
            let named = Some(PathBuf::from(&file.source)).filter(|it| identity(it) == path);
            let path = named.unwrap_or(path);
            if self.interruption.is_some() || self.files_read.contains(&path) {
                continue;
            }
            self.report(Diagnostic::note(format!(
                "loading `{}` again",
                path.display()
            )));
            if let Some(module) = self.load_file(
                &path,
                Repeat::Always,
                &file.importer,
                Default::default(),
                None,
            ) {
                self.import_module(&module, &file.importer);
            }
        }
        self.history.is_interactive = was_interactive;
    }

    /// Gives the warnings that a build would, for what a person has loaded.
    pub(super) fn check_loaded(&mut self) {
        if !self.history.is_interactive || self.sources.is_empty() || self.interruption.is_some() {
            return;
        }
        self.defined.extend(self.history.owners.keys().cloned());
        let names = self.names();
        let mut checker = Checker::new(
            names,
            &self.definitions,
            &self.entries,
            &self.initializations,
        );
        for (key, definition) in self.definitions.iter().filter(|it| !it.1.is_dynamic) {
            let clauses = definition
                .clauses
                .iter()
                .filter_map(|&it| clause_at(&self.entries, it));
            checker.inspect_predicate(key, &Vec::from_iter(clauses));
        }
        let written = self.entries.iter().filter_map(|entry| match entry {
            Entry::Clause(_, clause) => Some((clause, false)),
            Entry::Directive(goal) | Entry::Setting(goal) => Some((goal, true)),
            _ => None,
        });
        let goals = self.initializations.iter().chain(&self.main_goal);
        for (term, is_goal) in written.chain(goals.map(|it| (it, true))) {
            checker.inspect_references(term, &references(term, names, is_goal));
        }
        let mut warnings = checker.finish().0;
        warnings.sort_by_cached_key(|it| {
            it.place
                .as_ref()
                .map(|it| (it.file.name().to_owned(), it.span))
        });
        self.diagnostics.extend(warnings);
    }
}
