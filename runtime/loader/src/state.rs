//! What the loader keeps in an engine.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use ferrolog_core::modules::Indicator;
use ferrolog_machine::{Machine, Roots, ServiceName};
use ferrolog_syntax::Tree;
use rustc_hash::FxHashMap;

use super::image::{Image, Loading};
use super::workspace::Sources;

pub(crate) static LOADER: ServiceName<State, { ferrolog_core::slots::SHARED_ABOVE + 1 }> =
    ServiceName::new();

/// Holds no atoms or terms, so the collector need not see it.
#[derive(Default)]
pub(crate) struct State {
    pub history: History,
    /// The place of the directive, condition or term that is being run or expanded.
    pub loading: Option<Loading>,
    /// While this is there, warnings go to it and are not shown.
    pub warnings: Option<Vec<String>>,
    /// The goals by which build-time hooks have changed the database, for start-up to repeat.
    pub journal: Vec<Tree>,
}

impl Roots for State {}

/// What outlasts a load at run time.
#[derive(Default)]
pub(crate) struct History {
    /// Each file that has been loaded, by its canonical path.
    pub files: BTreeMap<PathBuf, LoadedFile>,
    /// Where each predicate's clauses last came from.
    pub owners: FxHashMap<Indicator, Owner>,
    /// For each source, the numbers of its clauses in predicates that others add to as well.
    pub shared: FxHashMap<String, BTreeMap<Indicator, Vec<i64>>>,
    /// The files that are being read, outermost first.
    pub open_files: Vec<PathBuf>,
    /// A digest of each file as it was last read.
    pub digests: BTreeMap<PathBuf, u64>,
    /// Each included file, with a loaded file that it is part of.
    pub inclusions: BTreeSet<(PathBuf, PathBuf)>,
    /// Kept only while a program is being written.
    pub sources: Option<Sources>,
    /// The files include those of the image, none of which has been compiled.
    pub has_built_files: bool,
    /// Loads are typed at a toplevel.
    pub is_interactive: bool,
    pub styles: Styles,
}

/// Which of the warnings of `style_check/1` are off, as a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Styles(u8);

impl Styles {
    pub const NAMES: [&str; 3] = ["singleton", "discontiguous", "no_effect"];
    /// Older and rarer styles, of which Ferrolog never warns.
    const UNCHECKED: [&str; 6] = [
        "var_branches",
        "charset",
        "atom",
        "dollar",
        "string",
        "multiple",
    ];

    pub fn enabled(self) -> impl Iterator<Item = &'static str> {
        let numbered = Styles::NAMES.into_iter().enumerate();
        numbered
            .filter(move |(bit, _)| self.0 >> bit & 1 == 0)
            .map(|it| it.1)
    }

    pub fn has(self, name: &str) -> bool {
        self.enabled().any(|it| it == name)
    }

    /// Also takes the names of Quintus Prolog. False if there is no such style.
    pub fn set(&mut self, name: &str, is_on: bool) -> bool {
        let bits = match (name, Styles::NAMES.iter().position(|&it| it == name)) {
            (_, Some(bit)) => 1 << bit,
            ("single_var", _) => 1,
            ("all", _) => 0b111,
            _ => return Styles::UNCHECKED.contains(&name),
        };
        self.0 = if is_on { self.0 & !bits } else { self.0 | bits };
        true
    }
}

#[derive(Clone)]
pub(crate) struct LoadedFile {
    /// The name that it was loaded by.
    pub source: String,
    /// The module in its header.
    pub module: Option<String>,
    /// The module that loaded it.
    pub importer: String,
}

/// The place of a predicate's first clause.
pub(crate) struct Owner {
    /// The file that was being loaded, which may include the clause's own.
    pub source: String,
    pub file: String,
    pub line: usize,
}

pub(crate) fn image(machine: &Machine) -> Image<'static> {
    Image::new(machine.program.image)
}
