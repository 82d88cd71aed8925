//! Messages about directives.

use std::fs;
use std::path::Path;

use ferrolog_core::modules::Indicator;

use super::spelling::nearest;
use crate::diagnostics::{Diagnostic, Place};
use crate::library::Library;

pub(crate) fn expected(what: &str, place: Place) -> Diagnostic {
    Diagnostic::error(format!("expected {what}")).at(place)
}

pub(crate) fn tabled_and_dynamic(key: &Indicator, place: Place) -> Diagnostic {
    let help = "declare it dynamic first, and table it without modes or options; or let a tabled predicate call a dynamic one";
    Diagnostic::error(format!(
        "`{key}` cannot be both tabled and dynamic in this way"
    ))
    .at(place)
    .help(help.to_owned())
}

pub(crate) fn missing_library(path: &str, place: Option<Place>) -> Diagnostic {
    let paths = Library::all().iter().map(|library| library.path);
    let help = match nearest(path, paths.map(|path| (path, path))) {
        Some(other) => format!("did you mean `library({other})`?"),
        None => "its predicates are undefined; if a folder has it, name that with `--library DIR`"
            .into(),
    };
    let message = format!("Ferrolog has no `library({path})`");
    Diagnostic::warning(message).at(place).help(help)
}

/// Suggests a file in the folder whose name is nearly this one.
pub(crate) fn similar_file(name: &str, folder: &Path) -> Option<String> {
    let stem = |path: &Path| Some(path.file_stem()?.to_str()?.to_owned());
    let wanted = folder.join(name);
    let entries = fs::read_dir(Path::new(".").join(wanted.parent()?)).ok()?;
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
    files.sort();
    let candidates = files
        .iter()
        .filter_map(|file| Some((stem(file.as_ref())?, file)));
    let file = nearest(&stem(&wanted)?, candidates)?;
    Some(format!("did you mean `{}`?", file.display()))
}
