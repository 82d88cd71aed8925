//! What is measured: the programs under `tests/bench`, and what each is timed beside.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::options::{EMBEDDING, Options, SWEEP};
use crate::project;
use crate::systems::System;

pub struct Suite {
    /// Its name on the command line, and its folder unless `members` says otherwise.
    pub folder: &'static str,
    pub title: &'static str,
    pub rivals: &'static [System],
    /// Whether it counts in the chart and in the overall mean.
    pub is_headline: bool,
    members: Members,
}

enum Members {
    /// Each file of the folder is a program.
    Programs,
    /// Each file of the folder gives `main/0` to this source, and shows it in another light.
    GoalsFor(&'static str),
    /// Programs of other suites.
    Borrowed(&'static [&'static str]),
}

pub static SUITES: [Suite; 7] = [
    Suite {
        folder: "programs",
        title: "Core programs",
        rivals: &[System::Gplc, System::Swipl],
        is_headline: true,
        members: Members::Programs,
    },
    Suite {
        folder: "more",
        title: "More small programs",
        rivals: &[System::Gplc, System::Swipl],
        is_headline: true,
        members: Members::Programs,
    },
    Suite {
        folder: "clpfd",
        title: "Programs for library(clpfd)",
        rivals: &[System::Swipl],
        is_headline: false,
        members: Members::Programs,
    },
    Suite {
        folder: "everyday",
        title: "Everyday programs, with effects and libraries",
        rivals: &[System::Gplc, System::Swipl],
        is_headline: false,
        members: Members::Programs,
    },
    Suite {
        folder: "tabling",
        title: "Tabled programs",
        rivals: &[System::Swipl],
        is_headline: false,
        members: Members::Programs,
    },
    Suite {
        folder: "answers",
        title: "The hexagon of prolog_src, to its first and to all answers",
        rivals: &[System::Gplc, System::Swipl],
        is_headline: false,
        members: Members::GoalsFor("prolog_src/hexagon.pl"),
    },
    Suite {
        folder: "limit",
        title: "The limit: the same work written in Rust",
        rivals: &[System::Rust],
        is_headline: false,
        members: Members::Borrowed(&[
            "programs/hexagon.pl",
            "tabling/closure.pl",
            "tabling/edit_distance.pl",
        ]),
    },
];

/// A program whose `main/0` must print `expected`.
pub struct Case {
    pub name: String,
    pub sources: Vec<PathBuf>,
    pub expected: String,
    /// Whether `gplc --fast-math`, which knows only part of integer arithmetic, can compile it.
    pub allows_fast_math: bool,
    /// Whether it says that it is written for SWI-Prolog.
    is_for_swi: bool,
}

impl Case {
    /// A program whose output is not fixed.
    pub fn of_source(file: PathBuf) -> Case {
        Case {
            name: String::new(),
            sources: vec![file],
            expected: String::new(),
            allows_fast_math: false,
            is_for_swi: false,
        }
    }

    pub fn runs_on(&self, system: System) -> bool {
        system != System::Gplc || !self.is_for_swi
    }
}

impl Suite {
    /// Whether its rows are different programs, so that their mean says something.
    pub fn has_mean(&self) -> bool {
        matches!(self.members, Members::Programs)
    }

    fn cases(&self) -> Result<Vec<Case>> {
        let (files, shared) = match self.members {
            Members::Programs => (self.files()?, None),
            Members::GoalsFor(source) => (self.files()?, Some(project().join(source))),
            Members::Borrowed(sources) => {
                let folder = project().join("tests/bench");
                (sources.iter().map(|it| folder.join(it)).collect(), None)
            }
        };
        let cases = files.into_iter().map(|file| case(file, shared.clone()));
        cases.collect()
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let folder = project().join("tests/bench").join(self.folder);
        let entries = fs::read_dir(&folder);
        let mut files = Vec::new();
        for entry in entries.with_context(|| format!("cannot list {}", folder.display()))? {
            files.push(entry?.path());
        }
        files.retain(|file| file.extension().is_some_and(|it| it == "pl"));
        files.sort();
        Ok(files)
    }
}

fn case(file: PathBuf, shared: Option<PathBuf>) -> Result<Case> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let text = read(&file)?;
    let refusals = ["needs float arithmetic", "needs plain gplc"];
    Ok(Case {
        name: name.into_owned(),
        expected: read(&file.with_extension("out"))?,
        allows_fast_math: !refusals.iter().any(|phrase| text.contains(phrase)),
        is_for_swi: text.contains("expects_dialect(swi)"),
        sources: shared.into_iter().chain([file]).collect(),
    })
}

fn read(file: &Path) -> Result<String> {
    fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
}

/// The cases that the options ask for, by suite.
pub fn select(options: &Options) -> Result<Vec<(&'static Suite, Vec<Case>)>> {
    let mut known = vec![EMBEDDING.to_owned(), SWEEP.to_owned()];
    let mut plan = Vec::new();
    for suite in &SUITES {
        let mut cases = suite.cases()?;
        known.push(suite.folder.to_owned());
        known.extend(cases.iter().map(|case| case.name.clone()));
        cases.retain(|case| options.wants(&[suite.folder, &case.name]));
        if !cases.is_empty() {
            plan.push((suite, cases));
        }
    }
    known.sort();
    known.dedup();
    for name in options.only.iter().chain(&options.skip) {
        ensure!(
            known.contains(name),
            "no program or suite is called {name:?}; there are {}",
            known.join(", ")
        );
    }
    Ok(plan)
}

#[cfg(test)]
mod tests {
    use super::{Options, select};

    fn only(name: &str) -> Options {
        Options {
            only: vec![name.into()],
            ..Options::default()
        }
    }

    #[test]
    fn a_name_selects_its_program_in_every_suite() {
        let plan = select(&only("hexagon")).unwrap();
        let found: Vec<_> = plan.iter().map(|it| (it.0.folder, it.1.len())).collect();
        assert_eq!(found, [("programs", 1), ("clpfd", 1), ("limit", 1)]);
    }

    #[test]
    fn a_source_can_refuse_fast_math() {
        let allows = |name| select(&only(name)).unwrap()[0].1[0].allows_fast_math;
        assert!(allows("tak"));
        assert!(!allows("nbody"));
        assert!(!allows("first"));
    }

    #[test]
    fn a_program_for_swi_is_not_given_to_gplc() {
        let runs = |name| select(&only(name)).unwrap()[0].1[0].runs_on(super::System::Gplc);
        assert!(runs("prover") && !runs("type_checker"));
    }

    #[test]
    fn an_unknown_name_is_an_error() {
        let error = select(&only("hexagn")).err().unwrap().to_string();
        assert!(error.starts_with("no program or suite is called \"hexagn\""));
    }
}
