//! `ferrolog compare`. The comparing itself is the compiler crate's, so that tests can call it.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use ferrolog_compiler::compare::Comparison;
use ferrolog_runtime::app;
use ferrolog_syntax::Dialect;

use crate::arguments::{Compare, Language};
use crate::error::{Attempt, Error, Result, tell};
use crate::program::{self, Recipe, Start};

pub fn compare(options: &Compare, language: &Language) -> Result<ExitCode> {
    let loaded = program::load(&options.files, language)?;
    let dialect = language.dialect;
    let executable;
    let line: Vec<OsString> = if options.interpret {
        let this = env::current_exe().attempt_to("find", "the ferrolog executable".as_ref())?;
        let words = ["run", "--interpret", "--dialect", dialect.name()].map(OsString::from);
        let files = options.files.iter().map(OsString::from);
        let folders = language
            .libraries
            .iter()
            .flat_map(|it| ["--library".into(), it.into()]);
        [this.into()]
            .into_iter()
            .chain(words)
            .chain(folders)
            .chain(files)
            .collect()
    } else {
        // As `run` builds it, so that the two share one executable in the cache.
        let main_goal = loaded.main_goal.as_deref();
        let recipe = Recipe {
            loaded: &loaded,
            start: main_goal.map_or(Start::Queries, Start::QueriesOrGoal),
            effort: &Default::default(),
        };
        executable = recipe.executable(program::name(&options.files))?;
        vec![executable.path.clone().into()]
    };
    let report = comparison(options, dialect).run_command(&loaded, &line);
    let report = report.map_err(|error| Error::new(error.to_string()))?;
    crate::print(report.text.as_bytes())?;
    for trouble in &report.troubles {
        tell(Error::new(trouble));
    }
    Ok(match (report.troubles.len(), report.differences) {
        (0, 0) => ExitCode::SUCCESS,
        (0, _) => app::FAILURE_STATUS.into(),
        _ => app::ERROR_STATUS.into(),
    })
}

fn comparison(options: &Compare, dialect: Dialect) -> Comparison {
    let mut it = Comparison::new().dialect(dialect);
    it = options.files.iter().fold(it, Comparison::file);
    it = options.queries.iter().fold(it, Comparison::query);
    it = options
        .against
        .iter()
        .copied()
        .fold(it, Comparison::against);
    it = options.limit.into_iter().fold(it, Comparison::limit);
    it = options.timeout.into_iter().fold(it, Comparison::time_limit);
    it = options.record.iter().fold(it, Comparison::record);
    options.expected.iter().fold(it, Comparison::expected)
}
