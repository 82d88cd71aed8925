//! `ferrolog FILE...`: the toplevel, or a script.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use ferrolog_runtime::app;

use crate::arguments::{Arguments, Language};
use crate::error::{Error, Result};
use crate::program;
use crate::run::interpret;

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    let read = |mut file: File| file.read_exact(&mut start);
    path.is_file() && File::open(path).and_then(read).is_ok() && start == *b"#!"
}

/// Runs the script that the command line names, if it names one. The words after it are its own.
pub fn run_script() -> Option<Result<ExitCode>> {
    let mut words = Vec::from_iter(env::args_os());
    let ends_with_first_file = |count: usize| {
        let parsed = Arguments::try_parse_from(&words[..count]).ok()?;
        (parsed.action.is_none() && parsed.files.len() == 1).then_some((count, parsed))
    };
    let scripts = (2..=words.len()).filter(|&count| is_script(words[count - 1].as_ref()));
    let (
        count,
        Arguments {
            language, files, ..
        },
    ) = scripts.filter_map(ends_with_first_file).next()?;
    is_script(&files[0]).then(|| script(&files, &language, words.split_off(count)))
}

fn script(
    files: &[PathBuf],
    language: &Language,
    mut arguments: Vec<OsString>,
) -> Result<ExitCode> {
    arguments.insert(0, "--".into());
    let options =
        app::Options::parse(program::name(files).into(), arguments).map_err(Error::new)?;
    let loaded = program::load(files, language)?;
    // Without a main goal, its directives are all that it does.
    let options = options.or_goal(Some(loaded.main_goal.as_deref().unwrap_or("true")));
    Ok(interpret(loaded, &options))
}

/// Starts the toplevel on the files. Their errors do not keep it from starting.
pub fn open(files: &[PathBuf], language: &Language) -> Result<ExitCode> {
    let files = files
        .iter()
        .map(|it| find(it))
        .collect::<Result<Vec<_>>>()?;
    let name = if files.is_empty() {
        "ferrolog".as_ref()
    } else {
        program::name(&files)
    };
    let options = app::Options::parse(name.into(), Vec::new()).map_err(Error::new)?;
    let Ok(loaded) = program::load_silently(&files, language) else {
        let names = files.iter().map(|it| it.to_string_lossy().into_owned());
        let options = options.opening(names.collect());
        return Ok(interpret(program::load(&[], language)?, &options));
    };
    program::show_warnings(&loaded);
    Ok(interpret(loaded, &options))
}

/// The file that a word names, with or without `.pl`.
fn find(word: &Path) -> Result<PathBuf> {
    let mut spellings = vec![word.to_owned(), word.with_added_extension("pl")];
    // `game` beside `game.pl` is probably the executable.
    if word.extension().is_none() {
        spellings.reverse();
    }
    let found = spellings.into_iter().find(|it| it.exists() && !it.is_dir());
    found.ok_or_else(|| {
        let shown = word.display();
        if word.is_dir() {
            return Error::new(format!("cannot read `{shown}`: it is a folder"));
        } else if word.extension().is_some() {
            return Error::new(format!("cannot read `{shown}`: there is no such file"));
        }
        let command = Arguments::command();
        let names = Vec::from_iter(command.get_subcommands().map(|it| it.get_name()));
        Error::new(format!(
            "`{shown}` is neither a file nor one of the commands: {}",
            names.join(", ")
        ))
    })
}
