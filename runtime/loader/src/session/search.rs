//! Finds what a load names: a library, a file, or a file that is built into the program.

use std::path::{Component, Path, PathBuf};

use ferrolog_builtins::system::paths;
use ferrolog_core::flags::FLAGS;
use ferrolog_core::modules::{Indicator, USER};
use ferrolog_syntax::{Node, NodeId};

use super::{Host, Repeat, Session};
use crate::declarations::file_name;
use crate::diagnostics::Diagnostic;
use crate::library::Library;
use crate::source::identity;
use crate::terms::Terms;
use crate::written::Written;
use crate::{checks, state};

const EXTENSIONS: [&str; 5] = ["pl", "pro", "prolog", "p", "nw"];

/// Libraries of other systems whose predicates need no import here. Programs import `sandbox` only to
/// add facts to it; the real one would check those against its own system's built-ins.
const ALWAYS_THERE: [&str; 18] = [
    "backcomp",
    "between",
    "charsio",
    "codesio",
    "dialect",
    "dif",
    "edinburgh",
    "format",
    "freeze",
    "iso_ext",
    "listing",
    "lists",
    "portray_text",
    "sandbox",
    "statistics",
    "system",
    "when",
    "writef",
];

pub(super) enum Found {
    Library(String),
    File(PathBuf),
    /// One of the program's own sources, with its module if it has one.
    Built(Option<String>),
}

/// A name with each of the usual extensions and with none, in the order to try.
fn spellings(name: &str) -> Vec<String> {
    let with = |extension| format!("{name}.{extension}");
    let mut spellings: Vec<String> = EXTENSIONS.map(with).into();
    // `game` beside `game.pl` is probably the executable.
    let position = usize::from(Path::new(name).extension().is_none());
    spellings.insert(position, name.into());
    spellings
}

/// The file that a name means, looked for in each folder.
fn find_source(name: &str, folders: &[&Path]) -> Option<PathBuf> {
    let spellings = spellings(name);
    let in_folder = |folder: &&Path| {
        let mut paths = spellings.iter().map(|spelling| folder.join(spelling));
        paths.find(|path| path.is_file())
    };
    let path = folders.iter().find_map(in_folder)?;
    let parts = path.components();
    Some(parts.filter(|part| *part != Component::CurDir).collect())
}

/// Whether `library(Path)` needs no file.
pub(super) fn is_shipped(path: &str) -> bool {
    Library::at_path(path).is_some() || ALWAYS_THERE.contains(&path)
}

/// The path in `library(Path)`, if that needs no file.
pub(super) fn shipped_path(term: &Written, id: NodeId) -> Option<String> {
    let [path] = term.tree.parts(id, "library")?;
    let path = plain_name(term, path)?;
    let path = path.strip_suffix(".pl").unwrap_or(&path);
    is_shipped(path).then(|| path.into())
}

/// The name of a file, which double quotes may have turned into codes.
fn plain_name(term: &Written, id: NodeId) -> Option<String> {
    match term.tree.node(id) {
        Node::List(..) => term.tree.text(id),
        _ => file_name(&term.tree, id),
    }
}

impl Session<'_> {
    /// Looks beside the file that asks, in the current folder, and in those of a request.
    pub(super) fn find(&mut self, term: &Written, id: NodeId) -> Option<Found> {
        if let Some(path) = shipped_path(term, id) {
            return Some(Found::Library(path));
        }
        let names = match plain_name(term, id) {
            Some(name) => vec![self.expand_variables(name)],
            None => self.expand_alias(term, id),
        };
        let beside = Path::new(term.file.name())
            .parent()
            .unwrap_or(Path::new(""));
        let mut folders = vec![beside, Path::new("")];
        folders.extend(
            self.request
                .iter()
                .flat_map(|it| &it.folders)
                .map(PathBuf::as_path),
        );
        let on_disk = names.iter().find_map(|name| find_source(name, &folders));
        if let (Host::Running(machine), Some(folder)) = (&mut self.host, folders.last()) {
            let missing = names
                .iter()
                .map(|name| folder.join(spellings(name).swap_remove(0)));
            let sought = on_disk
                .clone()
                .map_or_else(|| missing.collect(), |it| vec![it]);
            sought
                .iter()
                .for_each(|it| machine.services[&FLAGS].note_sought(it));
        }
        // A built program may run without its sources.
        on_disk.map(Found::File).or_else(|| {
            let has_name =
                |file: &Path, name| file.ends_with(name) || file.with_extension("").ends_with(name);
            let last_parts = names.iter().map(|name| name.trim_start_matches("../"));
            self.built(|file| !file.exists() && last_parts.clone().any(|name| has_name(file, name)))
        })
    }

    /// Replaces `~` and, where the dialect has it so, `$NAME`.
    fn expand_variables(&mut self, name: String) -> String {
        let has_variables = self.syntax.dialect.choices().paths_expand_variables;
        if !(name.starts_with('~') || has_variables && name.contains('$')) {
            return name;
        }
        self.with_machine(|machine| paths::expand(machine, &name, has_variables))
    }

    /// The names that `Alias(Path)` may stand for, by `file_search_path/2` and the library folders.
    fn expand_alias(&mut self, term: &Written, id: NodeId) -> Vec<String> {
        let exists = |(name, arity)| {
            self.names().visible(USER, name, arity).is_some()
                || self
                    .created_by_directives
                    .contains(&Indicator::new(USER, name, arity))
        };
        if ![("file_search_path", 2), ("library_directory", 1)]
            .into_iter()
            .any(exists)
        {
            let path = term
                .tree
                .parts(id, "library")
                .and_then(|[path]| plain_name(term, path));
            let folders = self.modules.library_folders.iter();
            return folders
                .filter_map(|it| Some(format!("{it}/{}", path.as_ref()?)))
                .collect();
        }
        let Some(tree) = self.ask("$source_names", &term.part(id)) else {
            return Vec::new();
        };
        let names = tree.list_parts(tree.root()).0.into_iter();
        names.filter_map(|name| tree.atom_name(name)).collect()
    }

    /// The first of the program's own sources that passes a test, at run time.
    fn built(&self, is_it: impl Fn(&Path) -> bool) -> Option<Found> {
        let Host::Running(machine) = &self.host else {
            return None;
        };
        let file = state::image(machine)
            .files()
            .find(|it| is_it(Path::new(it)))?;
        let mut modules = self.modules.table.iter();
        let module = modules.find(|(_, it)| it.file.as_deref() == Some(file));
        Some(Found::Built(module.map(|(name, _)| name.clone())))
    }

    /// A module that is built in is never loaded again, and another such file only by `consult/1`.
    pub(super) fn unless_built(&self, found: Found, repeat: Repeat) -> Found {
        let Found::File(path) = &found else {
            return found;
        };
        if self.history.has_built_files && self.history.is_interactive {
            return found;
        }
        let wanted = identity(path);
        let is_it = |file: &Path| match file.canonicalize() {
            Ok(file) => file == wanted,
            // The program runs in another folder than it was built in.
            Err(_) => wanted.ends_with(file) || file.ends_with(path),
        };
        match self.built(is_it) {
            Some(Found::Built(module)) if module.is_some() || repeat == Repeat::Never => {
                Found::Built(module)
            }
            _ => found,
        }
    }

    /// As [`Session::find`], reporting what is not there.
    pub(super) fn locate(&mut self, term: &Written, id: NodeId) -> Option<Found> {
        let found = self.find(term, id);
        if found.is_some() || self.note_missing(term, id) {
            return found;
        }
        let place = term.place(id);
        self.report(match (plain_name(term, id), term.tree.node(id)) {
            (Some(name), _) => {
                let folder = Path::new(term.file.name())
                    .parent()
                    .unwrap_or(Path::new(""));
                let help = checks::similar_file(&name, folder).unwrap_or_else(|| {
                    let asker = term.file.short_name();
                    format!("it is looked for beside `{asker}`, with or without `.pl`")
                });
                Diagnostic::error(format!("the file `{name}` does not exist"))
                    .at(place)
                    .help(help)
            }
            (_, Node::Compound("library", &[path])) => {
                checks::missing_library(&plain_name(term, path).unwrap_or_default(), Some(place))
            }
            (_, Node::Compound(alias, &[path])) if let Some(name) = plain_name(term, path) => {
                let help = format!(
                    "it is looked for in the folders that `file_search_path({alias}, Folder)` gives"
                );
                Diagnostic::error(format!("the file `{alias}({name})` does not exist"))
                    .at(place)
                    .help(help)
            }
            _ => checks::expected("a file's name or `library(name)`", place),
        });
        None
    }
}
