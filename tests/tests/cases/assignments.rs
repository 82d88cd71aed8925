//! `assignments/NAME.queries`: `% files: PATH...`, then a query a line. `NAME.answers` holds what
//! GNU Prolog answered.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ferrolog_compiler::compare::Comparison;
use ferrolog_runtime::Dialect;
use libtest_mimic::{Failed, Trial};

use crate::ways::{Program, Way};
use crate::{case_name, files, header, process, read};

/// Too much work for the interpreter of a debug build.
const HEAVY: [&str; 2] = ["assignments/bourree", "assignments/hexagon"];

#[derive(Clone)]
struct Assignment {
    program: Program,
    comparison: Comparison,
    answers: PathBuf,
}

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for file in files("assignments", "queries") {
        let name = case_name(&file);
        let assignment = Assignment::read(&file);
        let interpreted = if HEAVY.contains(&name.as_str()) {
            Way::ReleaseInterpreted
        } else {
            Way::Interpreted
        };
        for way in [interpreted, Way::Compiled, Way::Release] {
            let assignment = assignment.clone();
            trials.push(way.trial(&name, move || assignment.check_recorded(way)));
        }
        let live = Trial::test(format!("{name}::live"), move || assignment.check_live());
        trials.push(live.with_ignored_flag(true));
    }
    trials
}

impl Assignment {
    fn read(file: &Path) -> Assignment {
        let text = read(file);
        let sources = header(&text, "% files:").expect("it names its files");
        let sources = sources.split_whitespace();
        let sources: Vec<_> = sources
            .map(|it| ferrolog_tests::project().join(it))
            .collect();
        let comparison = Comparison::new().time_limit(process::PATIENCE);
        let comparison = sources.iter().fold(comparison, Comparison::file);
        let queries = text
            .lines()
            .filter(|it| !it.is_empty() && !it.starts_with('%'));
        Assignment {
            program: Program::new(case_name(file), sources),
            comparison: queries.fold(comparison, Comparison::query),
            answers: file.with_extension("answers"),
        }
    }

    fn check_recorded(&self, way: Way) -> Result<(), Failed> {
        let comparison = self.comparison.clone().expected(&self.answers);
        match way {
            Way::Interpreted => Ok(comparison.check_interpreted()?),
            _ => self.compare(&comparison, way),
        }
    }

    /// Records the answers afresh, and wants the committed ones.
    fn check_live(&self) -> Result<(), Failed> {
        let scratch = tempfile::tempdir()?;
        let fresh = match env::var_os("FERROLOG_REWRITE") {
            Some(_) => self.answers.clone(),
            None => scratch.path().join("answers"),
        };
        self.compare(&self.comparison.clone().record(&fresh), Way::Compiled)?;
        let events = |file: &Path| -> Vec<String> {
            let varies = |line: &str| line.starts_with("time ") || line.starts_with("reference ");
            let text = read(file);
            let lines = text.lines().filter(|line| !varies(line));
            lines.map(String::from).collect()
        };
        assert_eq!(events(&fresh), events(&self.answers));
        Ok(())
    }

    fn compare(&self, comparison: &Comparison, way: Way) -> Result<(), Failed> {
        let loaded = ferrolog_loader::load_program(&self.program.files, Dialect::Gnu);
        let loaded = loaded.map_err(|errors| errors.render(false))?;
        let command = self.program.command(way);
        let line = [command.get_program()]
            .into_iter()
            .chain(command.get_args());
        let line: Vec<OsString> = line.map(Into::into).collect();
        Ok(comparison.run_command(&loaded, &line)?.into_result()?)
    }
}
