//! A test for each data file under `tests/`, and for each way to run it. See `docs/testing.md`.

mod assignments;
mod inputs;
mod process;
mod programs;
mod stress;
mod ways;
mod wumpus;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::Arguments;

fn main() -> ExitCode {
    let trials = [
        assignments::trials(),
        inputs::trials(),
        programs::trials(),
        stress::trials(),
        wumpus::trials(),
    ];
    let trials = trials.into_iter().flatten().collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn tests_folder() -> PathBuf {
    ferrolog_tests::project().join("tests")
}

/// What a folder under `tests/` holds, in order.
fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(tests_folder().join(folder)).expect("the folder exists");
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let mut paths = entries(folder);
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths
}

/// A case's path from `tests/`, without its extension.
fn case_name(path: &Path) -> String {
    let relative = path.strip_prefix(tests_folder()).expect("it is a case");
    let name = relative.with_extension("");
    name.to_string_lossy().replace('\\', "/")
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// What follows a prefix, on the first line that starts with it.
fn header<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let found = text.lines().find_map(|line| line.strip_prefix(prefix));
    found.map(str::trim)
}
