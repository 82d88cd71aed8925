//! Puts the same queries to Ferrolog and to another Prolog system, and compares what happens.
//!
//! ```no_run
//! use ferrolog_compiler::compare::Comparison;
//!
//! Comparison::new()
//!     .file("prolog/family.pl")
//!     .query("sister(X, Y)")
//!     .expected("tests/family.answers")
//!     .check_interpreted()?;
//! # Ok::<(), ferrolog_compiler::Error>(())
//! ```
//!
//! Answers are compared as terms and in order, along with the output between them and the
//! uncaught error. Variable names, error contexts and the spelling of floats are ignored.

// Every side runs `driver.pl` (`sides`), whose marked output becomes a `transcript` in one
// `spelling`. Transcripts are kept in a `record`, and set side by side in a `report`.
mod record;
mod report;
mod sides;
mod spelling;
#[cfg(test)]
mod tests;
mod transcript;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use ferrolog_loader::LoadedProgram;
use ferrolog_runtime::Engine;
use ferrolog_syntax::{Dialect, parse_term};
use record::{Entry, Record};
use sides::{Bench, Subject};
use transcript::Trouble;

use crate::Error;

#[doc(hidden)]
pub use report::Report;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);

/// A Prolog system to compare with, found on the `PATH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reference {
    /// GNU Prolog.
    Gprolog,
    /// SWI-Prolog.
    Swipl,
}

impl Reference {
    /// The name of its command.
    pub fn name(self) -> &'static str {
        match self {
            Reference::Gprolog => "gprolog",
            Reference::Swipl => "swipl",
        }
    }

    #[doc(hidden)]
    pub fn from_name(name: &str) -> Option<Reference> {
        let all = [Reference::Gprolog, Reference::Swipl];
        all.into_iter().find(|reference| reference.name() == name)
    }
}

/// Where the references' answers come from, and where they go.
#[derive(Clone, Debug)]
enum Source {
    Live,
    Recording(PathBuf),
    Recorded(PathBuf),
}

/// A program, its queries, and what to compare the answers with.
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison {
    files: Vec<PathBuf>,
    dialect: Dialect,
    queries: Vec<String>,
    references: Vec<Reference>,
    source: Source,
    limit: Option<u64>,
    time_limit: Duration,
}

impl Default for Comparison {
    fn default() -> Comparison {
        Comparison::new()
    }
}

impl Comparison {
    /// A comparison with no files and no queries yet.
    pub fn new() -> Comparison {
        Comparison {
            files: Vec::new(),
            dialect: Dialect::Gnu,
            queries: Vec::new(),
            references: Vec::new(),
            source: Source::Live,
            limit: None,
            time_limit: DEFAULT_TIME_LIMIT,
        }
    }

    /// Adds a source file. Files load in the order given.
    pub fn file(mut self, path: impl Into<PathBuf>) -> Comparison {
        self.files.push(path.into());
        self
    }

    /// Sets the dialect; the default is `gnu`.
    pub fn dialect(mut self, dialect: Dialect) -> Comparison {
        self.dialect = dialect;
        self
    }

    /// Adds a query. Each one meets a freshly started program.
    pub fn query(mut self, text: impl AsRef<str>) -> Comparison {
        self.queries.push(text.as_ref().trim().to_owned());
        self
    }

    /// Adds a reference. The default is SWI-Prolog in the `swi` dialect, and else GNU Prolog.
    pub fn against(mut self, reference: Reference) -> Comparison {
        if !self.references.contains(&reference) {
            self.references.push(reference);
        }
        self
    }

    /// Compares no more than this many answers of each query; 0 means all, as by default.
    pub fn limit(mut self, answers: u64) -> Comparison {
        self.limit = Some(answers);
        self
    }

    /// Sets how long each side may take over each query; the default is 30 seconds.
    pub fn time_limit(mut self, limit: Duration) -> Comparison {
        self.time_limit = limit;
        self
    }

    /// Also saves the references' answers in a file, for [`Comparison::expected`].
    pub fn record(mut self, path: impl Into<PathBuf>) -> Comparison {
        self.source = Source::Recording(path.into());
        self
    }

    /// Compares with recorded answers, and runs no reference. The references, the limit and,
    /// if none is given, the queries are those of the file.
    pub fn expected(mut self, path: impl Into<PathBuf>) -> Comparison {
        self.source = Source::Recorded(path.into());
        self
    }

    /// Compares the compiled program, given by the `engine` function of its module.
    ///
    /// # Errors
    /// A difference, shown as a diff; a reference that is missing, crashes or loops; or a fault in
    /// a source, a query or the recorded file.
    pub fn check(
        &self,
        engine: impl Fn() -> Result<Engine, ferrolog_runtime::Error>,
    ) -> Result<(), Error> {
        let report = self.run(&self.load()?, &Subject::Engine(&engine))?;
        report.into_result()
    }

    /// Compares the program as the interpreter runs it, which needs no build script.
    ///
    /// # Errors
    /// As for [`Comparison::check`].
    pub fn check_interpreted(&self) -> Result<(), Error> {
        let program = self.load()?.into_interpreted();
        self.check(|| {
            ferrolog_runtime::typed::engine(program, |engine| {
                engine.set_output(std::io::sink());
                engine.set_input(std::io::empty());
                Ok(())
            })
        })
    }

    /// Compares the program that a command line runs. It must take the query options.
    #[doc(hidden)]
    pub fn run_command(&self, loaded: &LoadedProgram, line: &[OsString]) -> Result<Report, Error> {
        self.run(loaded, &Subject::Command(line))
    }

    fn load(&self) -> Result<LoadedProgram, Error> {
        let loaded = ferrolog_loader::load_program(&self.files, self.dialect);
        loaded.map_err(|errors| Error::input(errors.render(false)))
    }

    fn run(&self, loaded: &LoadedProgram, subject: &Subject) -> Result<Report, Error> {
        let recorded = match &self.source {
            Source::Recorded(path) => Some(self.select(Record::read(path)?, path)?),
            Source::Recording(path) => {
                record::check_destination(path, &loaded.files_read)?;
                None
            }
            Source::Live => None,
        };
        let queries = match &recorded {
            Some(record) => record.queries(),
            None => self.queries.clone(),
        };
        if queries.is_empty() {
            return Err(Error::input("there is no query to compare".into()));
        }
        let limit = recorded.as_ref().map(|record| record.limit);
        let limit = limit.or(self.limit).unwrap_or(0);
        let bench = Bench::new(&self.files, loaded, limit, self.time_limit)?;
        for query in &queries {
            parse_term(query, &loaded.syntax).map_err(|error| {
                Error::input(format!("syntax error in `{query}`: {}", error.message))
            })?;
        }

        let mut report = Report::default();
        let theirs = match recorded {
            Some(record) => record,
            None => Record {
                limit,
                entries: self.ask_references(&bench, loaded.dialect, &mut report),
            },
        };
        if let Source::Recording(path) = &self.source {
            if report.troubles.is_empty() {
                theirs.write(path)?;
            } else {
                let trouble = format!("nothing was recorded in {}", path.display());
                report.troubles.push(trouble);
            }
        }
        for query in theirs.queries() {
            let ours = bench.ask_subject(subject, &query);
            for entry in theirs.entries.iter().filter(|entry| entry.query == query) {
                report.add(entry, &ours);
            }
        }
        Ok(report)
    }

    fn ask_references(&self, bench: &Bench, dialect: Dialect, report: &mut Report) -> Vec<Entry> {
        let mut references = self.references.clone();
        if references.is_empty() {
            references.push(match dialect {
                Dialect::Swi => Reference::Swipl,
                _ => Reference::Gprolog,
            });
        }
        let mut entries = Vec::new();
        for reference in references {
            let name = reference.name();
            for query in &self.queries {
                match bench.ask_reference(reference, query) {
                    Ok(transcript) => entries.push(Entry {
                        query: query.clone(),
                        reference,
                        transcript,
                    }),
                    Err(trouble @ Trouble::Missing) => {
                        report.troubles.push(format!("{name} {trouble}"));
                        break;
                    }
                    Err(trouble) => {
                        let trouble = format!("on `{query}`, {name} {trouble}");
                        report.troubles.push(trouble);
                    }
                }
            }
        }
        entries
    }

    /// The part of a record that is asked for, all of which must be there.
    fn select(&self, mut record: Record, path: &std::path::Path) -> Result<Record, Error> {
        let lacks = |what: String| {
            let path = path.display();
            Err(Error::input(format!("{path} {what}; record it again")))
        };
        if self.limit.is_some_and(|limit| limit != record.limit) {
            return lacks("was recorded with another limit on answers".into());
        }
        let queries = match self.queries.as_slice() {
            [] => record.queries(),
            queries => queries.to_vec(),
        };
        for query in &queries {
            let entries = || record.entries.iter().filter(|it| it.query == *query);
            if entries().next().is_none() {
                return lacks(format!("has no answers to `{query}`"));
            }
            for &reference in &self.references {
                if !entries().any(|entry| entry.reference == reference) {
                    let name = reference.name();
                    return lacks(format!("has no answers of {name} to `{query}`"));
                }
            }
        }
        record.entries.retain(|entry| {
            queries.contains(&entry.query)
                && (self.references.is_empty() || self.references.contains(&entry.reference))
        });
        Ok(record)
    }
}
