//! The `ferrolog` command.

mod arguments;
mod build;
mod check;
mod compare;
mod error;
mod native;
mod profile;
mod program;
mod run;
mod test;
mod toplevel;
mod trace;

use std::io::{self, Write};
use std::process::ExitCode;

use arguments::{Action, Arguments};
use clap::{CommandFactory, Parser};
use error::{Attempt, Result, tell};
use ferrolog_runtime::app;

#[global_allocator]
static ALLOCATOR: app::Allocator = app::Allocator;

fn main() -> ExitCode {
    toplevel::run_script()
        .unwrap_or_else(|| perform(Arguments::parse()))
        .unwrap_or_else(|error| {
            tell(error);
            ExitCode::from(app::ERROR_STATUS)
        })
}

fn perform(
    Arguments {
        language,
        files,
        action,
    }: Arguments,
) -> Result<ExitCode> {
    match action {
        None => return toplevel::open(&files, &language),
        Some(Action::Trace(options)) => return trace::trace(&options, &language),
        Some(Action::Run(options)) => return run::run(&options, &language),
        Some(Action::Compare(options)) => return compare::compare(&options, &language),
        Some(Action::Profile(options)) => return profile::profile(&options, &language),
        Some(Action::Build(options)) => build::build(&options, &language)?,
        Some(Action::Check(options)) => return check::check(&options, &language),
        Some(Action::Test(options)) => return test::test(&options, &language),
        Some(Action::Lsp) => {
            let served =
                ferrolog_lsp::serve(language.dialect, &program::library_folders(&language));
            if !served.attempt_to("talk to", "the editor".as_ref())? {
                return Ok(app::FAILURE_STATUS.into());
            }
        }
        Some(Action::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "ferrolog", &mut script);
            print(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Writes to standard output. A reader that has seen enough is no error.
fn print(text: &[u8]) -> Result {
    let mut output = io::stdout().lock();
    match output.write_all(text).and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.attempt_to("write to", "standard output".as_ref()),
    }
}
