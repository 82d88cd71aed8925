//! Files that come from the folders of `--library`. Their warnings are not the user's to mend, and
//! one may load a library written in C that the program never calls.

use std::path::Path;

use ferrolog_syntax::NodeId;

use super::Session;
use crate::diagnostics::{Diagnostic, Severity};
use crate::terms::Terms;
use crate::written::Written;

impl Session<'_> {
    /// Notes that a term is about to load a file, which it names at a node.
    pub(super) fn note_borrowing(&mut self, term: &Written, name: NodeId, path: &Path) {
        let is_indirect = self.is_borrowed(&term.context.source);
        let is_in_folder = self
            .modules
            .library_folders
            .iter()
            .any(|it| path.starts_with(it));
        if is_in_folder && (is_indirect || term.tree.parts::<1>(name, "library").is_some()) {
            self.borrowed
                .entry(path.display().to_string())
                .or_insert(is_indirect);
        }
    }

    pub(super) fn is_borrowed(&self, file: &str) -> bool {
        self.borrowed.contains_key(file)
    }

    /// Whether only another borrowed file asked for this one.
    pub(super) fn is_borrowed_indirectly(&self, file: &str) -> bool {
        self.borrowed.get(file) == Some(&true)
    }

    pub fn concerns_user(&self, diagnostic: &Diagnostic) -> bool {
        let is_elsewhere = diagnostic
            .place
            .as_ref()
            .is_some_and(|it| self.is_borrowed(it.file.name()));
        diagnostic.severity == Severity::Error || !is_elsewhere
    }
}
