//! Runs the tests' programs, without calling rustc.
//!
//! ```text
//! runner list
//! runner compiled NAME [QUERY OPTIONS]
//! runner interpreted DIALECT FILE... [QUERY OPTIONS]
//! ```

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use ferrolog_machine::Program;
use ferrolog_runtime::{Dialect, app};

include!(concat!(env!("OUT_DIR"), "/programs.rs"));

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    perform(&words).unwrap_or_else(|message| {
        eprintln!("{message}");
        app::ERROR_STATUS.into()
    })
}

fn perform(words: &[&str]) -> Result<ExitCode, String> {
    match words {
        ["list"] => {
            PROGRAMS.iter().for_each(|(name, _)| println!("{name}"));
            Ok(ExitCode::SUCCESS)
        }
        ["compiled", name, options @ ..] => {
            let found = PROGRAMS.iter().find(|(known, _)| known == name);
            run(found.ok_or("no such program")?.1, options, None)
        }
        ["interpreted", dialect, rest @ ..] => {
            let count = rest.iter().take_while(|it| !it.starts_with('-')).count();
            let files: Vec<PathBuf> = rest[..count].iter().map(PathBuf::from).collect();
            let dialect = Dialect::from_name(dialect).ok_or("no such dialect")?;
            let loaded =
                ferrolog_loader::load_program(&files, dialect).map_err(|it| it.render(false))?;
            eprint!("{}", loaded.warnings.render(false));
            let main_goal = loaded.main_goal.clone();
            run(loaded.into_interpreted(), &rest[count..], main_goal)
        }
        _ => Err("expected list, compiled or interpreted".into()),
    }
}

fn run(
    program: &'static Program,
    options: &[&str],
    main_goal: Option<String>,
) -> Result<ExitCode, String> {
    let options = app::Options::parse("runner".into(), options.iter().map(Into::into).collect())?;
    Ok(app::run(program, &options.or_goal(main_goal.as_deref())))
}
