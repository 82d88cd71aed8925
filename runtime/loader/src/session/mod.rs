//! Reads source files term by term, since a directive may change how the next term reads.
//!
//! The result is a list of [`Entry`] in source order. At build time they pile up for
//! [`link`](super::link), and reach a machine only if a hook or a condition needs one. At run
//! time they are installed, and their directives run, as they come.

mod clauses;
mod conditions;
mod directives;
mod effects;
mod expansion;
mod files;
mod host;
mod imports;
mod unit_tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use ferrolog_machine::Machine;
use ferrolog_syntax::{Dialect, NodeId, Syntax, Tree};
use rustc_hash::FxHashMap;

use super::diagnostics::{Diagnostic, Place};
use super::loaded::Indicator;
use super::modules::{Context, Modules};
use super::source::SourceFile;

pub(super) use effects::is_forbidden_at_build_time;
pub(super) use files::{Repeat, find_source};
pub(super) use host::Host;
pub(super) use imports::is_known_library;

/// A term, with the file and module in which it was written.
#[derive(Clone)]
pub(super) struct Written {
    pub tree: Tree,
    pub file: Arc<SourceFile>,
    pub context: Arc<Context>,
}

impl Written {
    pub fn place(&self, id: NodeId) -> Place {
        let (file, span) = (Arc::clone(&self.file), self.tree.span(id));
        Place { file, span }
    }

    pub fn whole(&self) -> Place {
        self.place(self.tree.root()).with(self.tree.clause_span())
    }

    /// Another term from the same place.
    fn with(&self, tree: Tree) -> Written {
        let (file, context) = (Arc::clone(&self.file), Arc::clone(&self.context));
        Written {
            tree,
            file,
            context,
        }
    }

    fn part(&self, id: NodeId) -> Written {
        self.with(self.tree.extract(id))
    }
}

/// What a source asks for, once it is expanded. Keys are flat.
pub(super) enum Entry {
    Dynamic(Indicator),
    /// A static predicate starts afresh, without clauses.
    Static(Indicator),
    Clause(Indicator, Written),
    /// `user` imports this name, so it may mean something new.
    Import(Indicator),
    Directive(Written),
    /// A directive whose effect on reading has been had already.
    Setting(Written),
}

/// What is known about a predicate that the sources define or declare.
#[derive(Default)]
pub(super) struct Definition {
    pub is_dynamic: bool,
    is_discontiguous: bool,
    is_multifile: bool,
    /// The load that gave it its last clause, and where that clause is.
    pub latest: Option<(usize, Place)>,
    /// The positions of its clauses among the entries.
    pub clauses: Vec<usize>,
}

/// What outlasts a load at run time.
#[derive(Default)]
pub(super) struct History {
    /// Each file that has been loaded, with its module if it has one.
    modules_by_file: BTreeMap<PathBuf, Option<String>>,
    /// The file from which each predicate last got clauses.
    owners: FxHashMap<Indicator, String>,
    multifile: BTreeSet<Indicator>,
    /// The files that are being read, outermost first.
    pub open_files: Vec<PathBuf>,
}

impl History {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.modules_by_file.keys()
    }

    pub fn file_of(&self, name: &str, arity: usize) -> Option<&str> {
        self.owners
            .get(&Indicator::new(name, arity))
            .map(String::as_str)
    }
}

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
    conditions: Vec<conditions::Condition>,
    /// The last clause, and its predicate.
    previous: Option<(Indicator, usize)>,
    /// The predicates written with `=>`, each with its first rule.
    matching: BTreeMap<Indicator, Written>,
    /// The heads that its code asserts or retracts.
    asserted: Vec<(Context, Indicator)>,
    warns_of_singletons: bool,
    warns_of_scattering: bool,
    in_unit_tests: bool,
}

/// One run of the loader.
pub(super) struct Session<'machine> {
    pub syntax: Syntax,
    pub modules: Modules,
    pub history: History,
    pub entries: Vec<Entry>,
    pub initializations: Vec<Written>,
    pub main_goal: Option<Written>,
    pub definitions: FxHashMap<Indicator, Definition>,
    /// The predicates that some clause or directive visibly asserts or retracts.
    pub asserted: BTreeSet<Indicator>,
    /// Those that a directive makes dynamic, if it comes before their clauses.
    created_by_directives: BTreeSet<Indicator>,
    pub diagnostics: Vec<Diagnostic>,
    /// The first predicate that could not be given clauses because it is static or built in.
    pub refused: Option<Indicator>,
    pub files_read: Vec<PathBuf>,
    pub sources: Vec<Arc<SourceFile>>,
    pub interruption: Option<Interruption>,
    /// Every predicate is dynamic, and loading only adds to it.
    pub accumulates: bool,
    pub host: Host<'machine>,
    /// How many entries the machine has been given.
    installed: usize,
    /// How many diagnostics have been shown already, at run time.
    shown: usize,
    units: usize,
    /// Some code other than a plain declaration mentions `op/3` or a flag.
    may_change_syntax: bool,
}

impl<'machine> Session<'machine> {
    pub fn for_build(dialect: Dialect) -> Self {
        Session {
            syntax: Syntax::new(dialect),
            modules: Modules::default().in_dialect(dialect),
            history: History::default(),
            entries: Vec::new(),
            initializations: Vec::new(),
            main_goal: None,
            definitions: FxHashMap::default(),
            asserted: BTreeSet::new(),
            created_by_directives: BTreeSet::new(),
            diagnostics: Vec::new(),
            refused: None,
            files_read: Vec::new(),
            sources: Vec::new(),
            interruption: None,
            accumulates: false,
            host: Host::Build(None),
            installed: 0,
            shown: 0,
            units: 0,
            may_change_syntax: false,
        }
    }

    /// Borrows a machine's operators and modules until [`Session::finish_running`].
    pub fn on_machine(machine: &'machine mut Machine) -> Self {
        let mut session = Session::for_build(machine.program.dialect);
        session.host = Host::Running(machine);
        session.exchange_state();
        session
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    fn new_unit(&mut self, context: Arc<Context>) -> Unit {
        self.units += 1;
        Unit {
            number: self.units,
            context,
            is_module: false,
            conditions: Vec::new(),
            previous: None,
            matching: BTreeMap::new(),
            asserted: Vec::new(),
            warns_of_singletons: true,
            warns_of_scattering: true,
            in_unit_tests: false,
        }
    }
}
