//! Reads source files term by term, since a directive may change how the next term reads.
//!
//! The result is a list of [`Entry`] in source order. At build time they pile up for
//! [`link`](super::link), and reach a machine only if a hook or a condition needs one. At run
//! time they are installed, and their directives run, as they come.

mod borrowed;
mod clauses;
mod conditions;
mod determinism;
mod directives;
mod effects;
mod expansion;
mod files;
mod forgetting;
mod guests;
mod host;
mod imports;
mod indexes;
mod lambdas;
mod load_options;
mod open_hooks;
mod quotations;
mod reloading;
mod requests;
mod search;
mod surveying;
mod tables;
mod unit_tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use ferrolog_core::modules::{Indicator, Modules};
use ferrolog_machine::Machine;
use ferrolog_syntax::{Dialect, Syntax};
use host::Host;
use rustc_hash::FxHashMap;

use super::diagnostics::Diagnostic;
use super::names::Names;
use super::source::SourceFile;
use super::state::History;
use super::written::{Context, Definition, Entry, Written};

pub(super) use files::Repeat;
pub(super) use requests::Ending;
pub(super) use surveying::Surveying;

/// Why reading ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interruption {
    /// The sources must be read again from the start, in this dialect.
    Dialect(Dialect),
    Halt(i32),
    Abort,
    OutOfMemory,
}

/// The state of one file that is being loaded, shared with the files that it includes.
struct Unit {
    number: usize,
    context: Arc<Context>,
    is_module: bool,
    placement: imports::Placement,
    conditions: Vec<conditions::Condition>,
    /// The last clause, and its predicate.
    previous: Option<(Indicator, usize)>,
    /// The predicates written with `=>`, each with its first rule.
    matching: BTreeMap<Indicator, Written>,
    /// The predicates that it declares `det`, each with its indicator.
    deterministic: BTreeMap<Indicator, Written>,
    /// The heads that its code asserts or retracts.
    asserted: Vec<Indicator>,
    in_unit_tests: bool,
}

/// One run of the loader.
pub(super) struct Session<'machine> {
    pub syntax: Syntax,
    pub modules: Modules,
    /// The predicates that these sources define, declare or assert.
    pub defined: BTreeSet<Indicator>,
    history: History,
    pub entries: Vec<Entry>,
    pub initializations: Vec<Written>,
    pub main_goal: Option<Written>,
    pub definitions: FxHashMap<Indicator, Definition>,
    /// The predicates that some clause or directive visibly asserts or retracts.
    pub asserted: BTreeSet<Indicator>,
    /// Those that a directive makes dynamic, if it comes before their clauses.
    created_by_directives: BTreeSet<Indicator>,
    /// The tabled predicates, each with the load that said so.
    tabled: BTreeMap<Indicator, usize>,
    /// The files from library folders.
    pub borrowed: BTreeSet<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// The first predicate that could not be given clauses because it is static or built in.
    pub refused: Option<Indicator>,
    pub files_read: Vec<PathBuf>,
    pub sources: Vec<Arc<SourceFile>>,
    pub interruption: Option<Interruption>,
    /// Every predicate is dynamic, and loading only adds to it.
    pub accumulates: bool,
    pub surveying: Option<Surveying>,
    /// What is read is a stranger's, in a sandbox.
    is_guest: bool,
    host: Host<'machine>,
    /// The goal that began a session at run time, if one did.
    request: Option<requests::Request>,
    /// How many entries the machine has been given.
    installed: usize,
    /// How many diagnostics have been shown already, at run time.
    shown: usize,
    units: usize,
    /// Some code other than a plain declaration mentions `op/3` or a flag.
    may_change_syntax: bool,
    /// It has begun to read a file that was loaded before.
    is_reloading: bool,
}

impl<'machine> Session<'machine> {
    pub fn for_build(dialect: Dialect) -> Self {
        Session {
            syntax: Syntax::new(dialect),
            modules: Modules::new(dialect),
            defined: BTreeSet::new(),
            history: History::default(),
            entries: Vec::new(),
            initializations: Vec::new(),
            main_goal: None,
            definitions: FxHashMap::default(),
            asserted: BTreeSet::new(),
            created_by_directives: BTreeSet::new(),
            tabled: BTreeMap::new(),
            borrowed: BTreeSet::new(),
            diagnostics: Vec::new(),
            refused: None,
            files_read: Vec::new(),
            sources: Vec::new(),
            interruption: None,
            accumulates: false,
            surveying: None,
            is_guest: false,
            host: Host::Build(None),
            request: None,
            installed: 0,
            shown: 0,
            units: 0,
            may_change_syntax: false,
            is_reloading: false,
        }
    }

    /// Borrows a machine's operators and modules until [`Session::finish_running`].
    pub fn on_machine(machine: &'machine mut Machine) -> Self {
        let mut session = Session::for_build(machine.program.dialect);
        session.is_guest = ferrolog_core::rights::is_guest(machine);
        session.host = Host::Running(machine);
        session.exchange_state();
        session
    }

    pub fn names(&self) -> Names<'_> {
        let machine = match &self.host {
            Host::Running(machine) => Some(&**machine),
            Host::Build(_) => None,
        };
        Names {
            hooks: &crate::HOOKS,
            modules: &self.modules,
            defined: Some(&self.defined),
            machine,
        }
    }

    fn set_source_module(&mut self, module: &str) -> String {
        self.modules.set_source(&mut self.syntax, module)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if self.concerns_user(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    fn new_unit(&mut self, context: Arc<Context>) -> Unit {
        self.units += 1;
        Unit {
            number: self.units,
            context,
            is_module: false,
            placement: Default::default(),
            conditions: Vec::new(),
            previous: None,
            matching: BTreeMap::new(),
            deterministic: BTreeMap::new(),
            asserted: Vec::new(),
            in_unit_tests: false,
        }
    }
}
