//! What loading a program yields: the input of the compiler.
//!
//! Grammar rules, `=>` rules and expansion hooks are gone. Goals are as they were written, and
//! [`Namespace`] says what each means.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use ferrolog_core::modules::Indicator;
use ferrolog_machine::Program;
use ferrolog_syntax::{Dialect, Node, NodeId, Syntax, Tree};

use super::assignment::Assignment;
use super::diagnostics::Diagnostics;
use super::names::Namespace;
use super::source::SourceFile;
use super::workspace::Workspace;

/// Who wrote a predicate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    User,
    Library,
}

/// How a predicate uses one of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MetaArgument {
    /// Plain data.
    Data,
    /// Called with this many more arguments.
    Closure(u8),
    /// A goal behind any number of `Variable^`.
    Existential,
    /// The body of a grammar rule.
    Grammar,
    /// Not called, but read in the caller's module (`:`).
    Qualified,
}

impl MetaArgument {
    /// Reads one position of a template, such as [`Referent::meta`](crate::Referent::meta).
    pub fn of(template: &str, position: usize) -> Self {
        match template.as_bytes().get(position) {
            Some(digit @ b'0'..=b'9') => Self::Closure(digit - b'0'),
            Some(b'^') => Self::Existential,
            Some(b'/') => Self::Grammar,
            Some(b':') => Self::Qualified,
            _ => Self::Data,
        }
    }
}

/// One clause of a static predicate.
#[derive(Clone, Debug)]
pub struct Clause {
    /// `Head :- Body`, or `Head`. The head has no module, and the body is read in the predicate's. No goal is a
    /// number, and no node is shared or unused. A variable goal is written `call(G)`.
    /// Variables that the loader made are named `_`, but may occur more than once.
    pub term: Tree,
    /// The file that it was read from; none for a library's.
    pub file: Option<Arc<SourceFile>>,
}

impl Clause {
    /// The head, and the body unless this is a fact.
    pub fn parts(&self) -> (NodeId, Option<NodeId>) {
        match self.term.node(self.term.root()) {
            Node::Compound(":-", &[head, body]) => (head, Some(body)),
            _ => (self.term.root(), None),
        }
    }

    /// The file's name without its folders, and the line that the clause starts on.
    pub fn place(&self) -> Option<(&str, usize)> {
        let file = self.file.as_deref()?;
        let line = file.line(self.term.clause_span().start);
        Some((file.short_name(), line))
    }

    /// The clause as it was written. Clauses expanded from one term share its text.
    pub fn source_text(&self) -> Option<&str> {
        let file = self.file.as_deref()?;
        file.text().get(self.term.clause_span().range())
    }
}

/// A static predicate.
#[derive(Clone, Debug)]
pub struct Predicate {
    pub origin: Origin,
    /// It comes from a folder of `--library`.
    pub is_borrowed: bool,
    /// In source order. Empty for one that is only declared, whose calls fail.
    pub clauses: Vec<Clause>,
}

/// A whole program, ready to compile or to interpret.
#[derive(Debug)]
pub struct LoadedProgram {
    pub dialect: Dialect,
    /// Every static predicate of the user's, and every library predicate that they may reach.
    pub predicates: BTreeMap<Indicator, Predicate>,
    /// Predicates whose clauses live in the database.
    pub dynamic: BTreeSet<Indicator>,
    /// The static predicates that may be changed at run time, and so are called by way of the database.
    pub open: BTreeSet<Indicator>,
    pub namespace: Arc<Namespace>,
    /// What dynamic clauses and directives do to terms.
    pub uncompiled_assignment: Assignment,
    /// Becomes [`Program::image`](ferrolog_machine::Program::image).
    pub image: Vec<u8>,
    pub warnings: Diagnostics,
    /// Every file that was opened, includes too.
    pub files_read: Vec<PathBuf>,
    /// Those whose existence conditions and hooks have asked about.
    pub files_sought: Vec<PathBuf>,
    /// Set by `initialization(Goal, main)`: the text of a goal that runs it.
    pub main_goal: Option<String>,
    /// The operators and flags at the end of loading.
    pub syntax: Syntax,
    #[doc(hidden)]
    pub workspace: Workspace,
}

impl LoadedProgram {
    /// The program that runs on the interpreter alone. Its image is never freed.
    pub fn into_interpreted(self) -> &'static Program {
        Box::leak(Box::new(Program::interpreted(
            self.dialect,
            self.image.leak(),
        )))
    }
}
