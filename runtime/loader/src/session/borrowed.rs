//! Files that come from the folders of `--library`. Their warnings are not the user's to mend, and
//! those that need C are left out.

use std::path::Path;

use ferrolog_core::modules::USER;
use ferrolog_syntax::NodeId;

use super::Session;
use crate::diagnostics::{Diagnostic, Place, Severity};
use crate::source::SourceFile;
use crate::state::LoadedFile;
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
            self.borrowed.insert(path.display().to_string());
        }
    }

    pub(super) fn is_borrowed(&self, file: &str) -> bool {
        self.borrowed.contains(file)
    }

    /// Passes over a library that needs C, as over one that is missing: a program may import it
    /// for a feature that it never uses.
    pub(super) fn skips_foreign_library(
        &mut self,
        identity: &Path,
        file: &SourceFile,
        request: Option<Place>,
    ) -> bool {
        let is_foreign = |line: &str| line.starts_with(":- use_foreign_library(");
        if !self.is_borrowed(file.name()) || !file.text().lines().any(is_foreign) {
            return false;
        }
        if let Some(place) = request {
            let message = format!(
                "`{}` is partly written in C, so it is left out",
                file.short_name()
            );
            let help = "its predicates are undefined".to_owned();
            self.report(Diagnostic::warning(message).at(place).help(help));
        }
        let record = LoadedFile {
            source: file.name().into(),
            module: None,
            importer: USER.into(),
        };
        self.history.files.insert(identity.into(), record);
        true
    }

    pub fn concerns_user(&self, diagnostic: &Diagnostic) -> bool {
        let is_elsewhere = diagnostic
            .place
            .as_ref()
            .is_some_and(|it| self.is_borrowed(it.file.name()));
        diagnostic.severity == Severity::Error || !is_elsewhere
    }
}
