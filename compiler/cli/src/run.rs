//! `ferrolog run`.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use ferrolog_loader::LoadedProgram;
use ferrolog_runtime::app;

use crate::arguments::{Language, Run};
use crate::error::{Attempt, Error, Result};
use crate::program::{self, Recipe, Start};

pub fn run(options: &Run, language: &Language) -> Result<ExitCode> {
    let name = program::name(&options.files);
    let arguments = options.passed_on();
    // Parsed for a compiled run too, so that a slip in them shows before the wait for rustc.
    let query_options = app::Options::parse(name.into(), arguments.clone()).map_err(Error::new)?;
    let loaded = program::load(&options.files, language)?;
    let main_goal = loaded.main_goal.clone();
    if options.interpret {
        let query_options = query_options.or_goal(main_goal.as_deref());
        return Ok(interpret(loaded, &query_options));
    }
    let recipe = Recipe {
        loaded: &loaded,
        start: main_goal
            .as_deref()
            .map_or(Start::Queries, Start::QueriesOrGoal),
        effort: &options.effort,
    };
    let executable = recipe.executable(name)?;
    hand_over(&executable.path, name, arguments)
}

/// Runs a program with no toolchain.
pub fn interpret(mut loaded: LoadedProgram, options: &app::Options) -> ExitCode {
    let workspace = std::mem::take(&mut loaded.workspace);
    app::interpret(loaded.into_interpreted(), workspace, options)
}

/// Becomes the program, so that signals and the exit status are its own.
#[cfg(unix)]
fn hand_over(executable: &Path, name: &Path, arguments: Vec<OsString>) -> Result<ExitCode> {
    use std::os::unix::process::CommandExt;
    let error = Command::new(executable).arg0(name).args(arguments).exec();
    Err(error).attempt_to("run", executable)
}

#[cfg(not(unix))]
fn hand_over(executable: &Path, _name: &Path, arguments: Vec<OsString>) -> Result<ExitCode> {
    let status = Command::new(executable).args(arguments).status();
    let code = status.attempt_to("run", executable)?.code();
    Ok(code.map_or(app::ERROR_STATUS, |code| code as u8).into())
}
