//! `ferrolog test`.

use std::path::PathBuf;
use std::process::ExitCode;

use ferrolog_runtime::{self as runtime, app, typed};

use crate::arguments::{Language, Test};
use crate::error::{Error, Result};
use crate::program;

pub fn test(options: &Test, language: &Language) -> Result<ExitCode> {
    let loaded = program::load(&with_tests_beside(&options.files), language)?;
    // An engine tells a halt from a verdict, which an exit status would not.
    let started = typed::engine(loaded.into_interpreted(), |_| Ok(()));
    let mut engine = started.map_err(|error| match error {
        runtime::Error::Halt(_) => Error::new(
            "the program halted before its tests ran; start it with `:- initialization(main, main).`",
        ),
        other => Error::new(other.to_string()),
    })?;
    match engine.once("plunit:run_tests") {
        Ok(Some(_)) => Ok(ExitCode::SUCCESS),
        Ok(None) => Ok(app::FAILURE_STATUS.into()),
        Err(runtime::Error::Halt(_)) => Err(Error::new("a test halted, so the rest did not run")),
        Err(other) => Err(Error::new(other.to_string())),
    }
}

/// The files, and then the `.plt` file beside each. A `.plt` file brings the file that it tests.
fn with_tests_beside(files: &[PathBuf]) -> Vec<PathBuf> {
    let is_of_tests = |file: &&PathBuf| file.extension().is_some_and(|it| it == "plt");
    let (named, mut sources): (Vec<PathBuf>, Vec<PathBuf>) = (
        files.iter().filter(is_of_tests).cloned().collect(),
        files
            .iter()
            .filter(|it| !is_of_tests(it))
            .cloned()
            .collect(),
    );
    let beside = |files: &[PathBuf], extension| {
        let candidates = files.iter().map(|it| it.with_extension(extension));
        Vec::from_iter(candidates.filter(|it| it.is_file()))
    };
    let found = beside(&sources, "plt");
    sources.extend(beside(&named, "pl"));
    [sources, found, named].concat()
}
