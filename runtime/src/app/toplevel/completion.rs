//! What Tab offers at the prompt: files in a load or within quotes, and otherwise predicates.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use ferrolog_core::database;
use ferrolog_loader::manual;
use ferrolog_machine::Machine;
use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

const LOADS: [&str; 4] = ["consult(", "reconsult(", "ensure_loaded(", "use_module("];

/// The names of the program's own predicates.
pub(super) struct Names(BTreeSet<String>);

impl Names {
    pub fn of(machine: &mut Machine) -> Names {
        let own = database::program_predicates(machine).into_iter();
        Names(
            own.map(|it| machine.atoms.text(it.functor.name).into())
                .collect(),
        )
    }

    /// Where the word before the cursor starts, and what it may become.
    fn offer(&self, typed: &str, folder: &Path) -> (usize, Vec<String>) {
        if typed.matches('\'').count() % 2 == 1 {
            let start = typed.rfind('\'').map_or(0, |quote| quote + 1);
            return (start, files(folder, &typed[start..], true));
        }
        let is_load = typed.trim_start().starts_with('[') && !typed.contains(']');
        let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
        let before_path = typed.trim_end_matches(|it| is_in_word(it) || it == '/');
        let opener = before_path.trim_end_matches('[');
        if is_load || LOADS.iter().any(|it| opener.ends_with(it)) {
            let start = before_path.len();
            return (start, files(folder, &typed[start..], false));
        }
        let start = typed.trim_end_matches(is_in_word).len();
        let word = &typed[start..];
        let own = self.0.iter().map(String::as_str);
        let names = own.chain(manual::entries().map(|it| it.name));
        let fits = |name: &&str| {
            !word.is_empty() && name.starts_with(word) && name.chars().all(is_in_word)
        };
        let names = BTreeSet::from_iter(names.filter(fits));
        (start, names.into_iter().map(String::from).collect())
    }
}

/// The paths that start so. Outside quotes they are folders, and sources without their `.pl`.
fn files(base: &Path, start: &str, is_quoted: bool) -> Vec<String> {
    let (folder, stem) = start.split_at(start.rfind('/').map_or(0, |slash| slash + 1));
    let entries = fs::read_dir(base.join(folder))
        .into_iter()
        .flatten()
        .flatten();
    let paths = entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let is_hidden = name.starts_with('.') && stem.is_empty();
        (name.starts_with(stem) && !is_hidden).then_some(())?;
        Some(match entry.path().is_dir() {
            true => format!("{folder}{name}/"),
            false if is_quoted => format!("{folder}{name}"),
            false => format!("{folder}{}", name.strip_suffix(".pl")?),
        })
    });
    BTreeSet::from_iter(paths).into_iter().collect()
}

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.offer(&line[..cursor], Path::new(".")))
    }
}

impl Hinter for Names {
    type Hint = String;
}

impl Highlighter for Names {}
impl Validator for Names {}
impl Helper for Names {}

#[cfg(test)]
mod tests {
    use super::{Names, Path};

    #[test]
    fn the_place_decides_between_predicates_and_files() {
        let names = Names(["grandparent".into(), "grand total".into()].into());
        let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("loader/library");
        for (typed, start, offered) in [
            ("X = é, grand", 8, &["grandparent"][..]),
            ("atom_len", 0, &["atom_length"]),
            ("foo(", 4, &[]),
            ("[lists, ordse", 8, &["ordsets"]),
            ("consult(dc", 8, &["dcg/"]),
            ("consult([dcg/ba", 9, &["dcg/basics"]),
            ("see('dcg/ba", 5, &["dcg/basics.pl"]),
        ] {
            let (found_start, found) = names.offer(typed, &library);
            assert_eq!(found_start, start, "{typed}");
            assert_eq!(found, offered, "{typed}");
        }
    }
}
