//! Terms as text, by the runtime's one reader and one writer on a machine of their own.

use std::fmt;
use std::str::FromStr;

use ferrolog_core::flags::FLAGS;
use ferrolog_core::text::{self, WriteOptions};
use ferrolog_loader::SourceFile;
use ferrolog_machine::{Machine, Program};
use ferrolog_syntax::{Dialect, parse_term};

use super::{BigInteger, Term};
use crate::answers::fresh_name;
use crate::engine::Error;
use crate::engine::transfer::{Exporter, Importer};

fn scratch_machine() -> Box<Machine> {
    let mut machine = ferrolog_loader::new_machine(Program::empty(Dialect::default()));
    machine.memory_limit = isize::MAX as usize;
    machine
}

impl Term {
    /// The text of the term, in brackets if it is above the priority.
    pub(in crate::engine) fn text(&self, priority: u16) -> String {
        let (mut machine, mut importer) = (scratch_machine(), Importer::default());
        let text = importer.one(&mut machine, self).ok().and_then(|term| {
            let mut options = WriteOptions::QUOTED;
            let variables = importer.variables();
            options.variable_names = variables.map(|(it, at)| (at, fresh_name(it))).collect();
            options.priority = priority;
            text::term_to_text(&mut machine, term, &options).ok()
        });
        text.unwrap_or_else(|| "<a term too large to print>".to_owned())
    }
}

impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text(WriteOptions::QUOTED.priority))
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl FromStr for Term {
    type Err = Error;

    fn from_str(text: &str) -> Result<Term, Error> {
        let (mut machine, source) = (scratch_machine(), SourceFile::new("term", text));
        let tree = match parse_term(source.text(), &machine.services[&FLAGS].syntax) {
            Ok(tree) => tree,
            Err(error) => return Err(Error::of_syntax(source, error)),
        };
        let built = text::term_from_tree(&mut machine, &tree);
        let (term, _) = built.map_err(|stop| Error::of_stop(&mut machine, stop))?;
        Exporter::default().one(&mut machine, term)
    }
}

impl fmt::Display for BigInteger {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl FromStr for BigInteger {
    type Err = Error;

    fn from_str(digits: &str) -> Result<BigInteger, Error> {
        let parsed = digits.parse().map(BigInteger);
        parsed.map_err(|_| Error::expected("integer", &Term::atom(digits)))
    }
}
