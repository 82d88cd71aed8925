//! Opens and reads files.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use ferrolog_core::modules::USER;
use ferrolog_core::text::has_space_to_read;
use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_syntax::{Dialect, Node, Reader, Span, SyntaxError};

use super::imports::Placement;
use super::{Interruption, Session, Unit};
use crate::checks;
use crate::diagnostics::{Diagnostic, Place};
use crate::source::{SourceFile, identity};
use crate::state::{LoadedFile, Styles};
use crate::written::{Context, Written};

/// How many files may be open at once.
const MAX_NESTING: usize = 64;
/// What a load keeps for each byte of a clause, and what a file takes for each byte when it opens.
const KEPT_PER_BYTE: usize = 64;
const FILE_COPIES: usize = 6;

/// Whether a file that has been loaded is loaded again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeat {
    Always,
    Never,
}

/// The start of a text, up to the first line that ends in a full stop.
fn next_clauses(text: &str) -> &str {
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        length += line.len();
        if line
            .split('%')
            .next()
            .is_some_and(|code| code.trim_end().ends_with('.'))
        {
            break;
        }
    }
    &text[..length]
}

fn reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        kind => kind.to_string(),
    }
}

impl Session<'_> {
    /// Loads a file into `user`, which imports from it if it is a module file.
    pub fn load_path(&mut self, path: &Path) {
        let into = self.module_tested_by(path);
        if let Some(module) = self.load_file(path, Repeat::Never, &into, Placement::default(), None)
        {
            self.import_module(&module, USER);
        }
    }

    /// Loads text that is not in a file. A guest's goes into its module, and leaves no flag changed.
    pub fn load_text(&mut self, name: &str, text: &str) {
        let importer = if self.is_guest {
            super::guests::GUEST_MODULE
        } else {
            USER
        };
        self.load_text_into(importer, name, text);
    }

    pub fn load_text_into(&mut self, importer: &str, name: &str, text: &str) {
        let quotes = self.syntax.double_quotes;
        if let Some(file) = self.prepare(SourceFile::new(name, text))
            && let Some(module) =
                self.load_source(&file, Path::new(name), importer, Placement::default())
        {
            self.import_module(&module, importer);
        }
        if self.is_guest {
            self.syntax.double_quotes = quotes;
        }
    }

    /// Removes what the text of this name has given, and says whether there was one.
    pub fn unload_text(&mut self, name: &str) -> bool {
        let was_loaded = self.history.files.remove(Path::new(name)).is_some();
        if was_loaded {
            self.withdraw(name, true);
        }
        was_loaded
    }

    /// Loads a file into a module, or into its own, whose name it returns.
    pub(super) fn load_file(
        &mut self,
        path: &Path,
        repeat: Repeat,
        module: &str,
        placement: Placement,
        request: Option<Place>,
    ) -> Option<String> {
        let identity = identity(path);
        let earlier = self.history.files.get(&identity).cloned();
        if let Some(earlier) = &earlier
            && (repeat == Repeat::Never || self.history.open_files.contains(&identity))
        {
            return earlier.module.clone();
        }
        let file = self.open(path, request.clone())?;
        if self.skips_foreign_library(&identity, &file, request) {
            return None;
        }
        if let Some(earlier) = earlier {
            self.is_reloading = true;
            // In GNU Prolog a predicate stays until something replaces it.
            self.withdraw(
                &earlier.source,
                self.history.is_interactive
                    || self.syntax.dialect.choices().reloading_withdraws_all,
            );
        }
        self.load_source(&file, &identity, module, placement)
    }

    /// Reads a file as if its text stood in place of the directive.
    pub(super) fn include(&mut self, unit: &mut Unit, path: &Path, request: Place) {
        let identity = identity(path);
        if self.history.open_files.contains(&identity) {
            let message = format!("`{}` includes itself", path.display());
            return self.report(Diagnostic::error(message).at(request));
        }
        if let Some(file) = self.open(path, Some(request)) {
            let mut open = self.history.open_files.iter().rev();
            let includer = open.find(|it| self.history.files.contains_key(*it));
            self.history
                .inclusions
                .extend(includer.map(|it| (identity.clone(), it.clone())));
            self.history.open_files.push(identity);
            self.read_terms(unit, &file);
            self.history.open_files.pop();
        }
    }

    fn open(&mut self, path: &Path, request: Option<Place>) -> Option<Arc<SourceFile>> {
        let name = path.display().to_string();
        let size = fs::metadata(path).map_or(0, |file| file.len() as usize);
        if !headroom::has(size.saturating_mul(FILE_COPIES)) {
            self.run_out_of_memory(&name);
            return None;
        }
        let text = self
            .unsaved_text(path)
            .map_or_else(|| self.read_noting_digest(path), Ok);
        self.files_read.push(path.into());
        let fault = match text {
            Err(error) => reason(&error),
            Ok(_) if self.history.open_files.len() >= MAX_NESTING => {
                format!("files are nested more than {MAX_NESTING} deep")
            }
            Ok(text) if text.chars().take(1024).filter(|&c| c == '\0').count() > 3 => {
                "it is not a text file".into()
            }
            Ok(text) => return self.prepare(SourceFile::new(name, text)),
        };
        self.report(Diagnostic::error(format!("cannot read `{name}`: {fault}")).at(request));
        None
    }

    fn prepare(&mut self, mut file: SourceFile) -> Option<Arc<SourceFile>> {
        let faults = file.extract_literate().err().unwrap_or_default();
        let file = Arc::new(file);
        self.sources.push(Arc::clone(&file));
        for fault in &faults {
            let span = Span::new(fault.range.start, fault.range.end);
            let file = Arc::clone(&file);
            self.report(Diagnostic::error(&fault.message).at(Place { file, span }));
        }
        faults.is_empty().then_some(file)
    }

    fn load_source(
        &mut self,
        file: &Arc<SourceFile>,
        identity: &Path,
        module: &str,
        placement: Placement,
    ) -> Option<String> {
        let module = &placement.name.clone().unwrap_or_else(|| module.into());
        let source = file.name().to_owned();
        let record = LoadedFile {
            source: source.clone(),
            module: None,
            importer: module.into(),
        };
        self.history.files.insert(identity.into(), record);
        self.history.open_files.push(identity.into());
        let (dialect, quotes) = (self.syntax.dialect, self.syntax.double_quotes);
        let (outer_module, styles) = (self.set_source_module(module), self.history.styles);
        let mut unit = self.new_unit(Arc::new(Context {
            module: module.into(),
            source,
        }));
        unit.placement = placement;
        let switches = (
            self.syntax.variables_as_functors,
            self.syntax.natural_ratios,
        );
        self.read_terms(&mut unit, file);
        self.expand_end_of_file(&mut unit, file);
        self.close_conditions(&mut unit);
        self.close_definitions(&mut unit);
        let own_module = unit.is_module.then(|| self.close_module(&unit, file));
        self.set_source_module(&outer_module);
        if self.syntax.dialect != dialect {
            self.change_dialect(dialect);
        }
        // Quote flags last until the end of a module and, in the swi dialect, of any file.
        if (unit.is_module || dialect.choices().quotes_end_with_file)
            && self.syntax.double_quotes != quotes
        {
            self.syntax.double_quotes = quotes;
            self.log_setting(
                &format!("set_prolog_flag(double_quotes, {})", quotes.name()),
                file,
            );
        }
        if unit.is_module {
            (
                self.syntax.variables_as_functors,
                self.syntax.natural_ratios,
            ) = switches;
        }
        for name in Styles::NAMES {
            let was_on = styles.has(name);
            if self.history.styles.has(name) != was_on {
                let sign = if was_on { '+' } else { '-' };
                self.log_setting(&format!("style_check({sign}({name}))"), file);
            }
        }
        self.history.styles = styles;
        self.history.open_files.pop();
        own_module
    }

    fn read_terms(&mut self, unit: &mut Unit, file: &Arc<SourceFile>) {
        let mut reader = Reader::new(file.text());
        let (mut measured, mut settled) = (0, self.entries.len());
        while self.interruption.is_none() {
            self.forget_facts(unit, &mut settled);
            if reader.offset() >= measured {
                let next = next_clauses(&file.text()[reader.offset()..]);
                measured = reader.offset() + next.len();
                let has_room = headroom::claim(next.len().min(headroom::SMALL) * KEPT_PER_BYTE)
                    && has_space_to_read(next, 0, &self.syntax)
                    && self.entries.make_room(self.entries.len() / 16);
                if !has_room {
                    return self.run_out_of_memory(file.name());
                }
            }
            let before = reader.clone();
            match reader.next_term(&self.syntax) {
                None => break,
                Some(Ok(tree)) if tree.node(tree.root()) == Node::Atom("end_of_file") => break,
                Some(Ok(tree)) => {
                    let (file, context) = (Arc::clone(file), Arc::clone(&unit.context));
                    let term = Written {
                        tree,
                        file,
                        context,
                    };
                    if self.is_conditional(unit, &term) || unit.is_skipping() {
                        continue;
                    }
                    self.note_term(&term);
                    if !self.is_bound_of_unit(unit, &term) {
                        self.add_source_term(unit, term);
                    }
                }
                // A skipped part may be written for another system.
                Some(Err(_)) if unit.is_skipping() => {}
                Some(Err(error)) => self.report_syntax_error(error, file, before),
            }
        }
    }

    fn run_out_of_memory(&mut self, file: &str) {
        self.report(Diagnostic::error(format!(
            "cannot read `{file}`: out of memory"
        )));
        self.interruption = Some(Interruption::OutOfMemory);
    }

    fn report_syntax_error(&mut self, error: SyntaxError, file: &Arc<SourceFile>, mut at: Reader) {
        let (file, span) = (Arc::clone(file), error.span);
        let place = Place { file, span };
        let mut swi = self.syntax.clone();
        swi.set_dialect(Dialect::Swi);
        let under_swi = at.next_term(&swi).and_then(Result::ok);
        let hint = match under_swi {
            Some(_) if self.syntax.dialect.choices().hints_at_other_dialect => {
                Some(checks::SWI_HINT.to_owned())
            }
            _ => None,
        };
        let message = format!("syntax error: {}", error.message);
        let diagnostic = Diagnostic::error(message).at(place);
        self.report(diagnostic.help(error.hint).help(hint));
    }
}
