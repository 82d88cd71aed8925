//! What an editor asks of a source: its messages, and every place that names a predicate.
//!
//! A survey loads as a build does, so no directive reaches files or processes. Unlike a build, it
//! reads unsaved texts, bounds what hooks may spend, and learns all that it can despite errors.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use ferrolog_core::modules::Indicator;
use ferrolog_syntax::{Dialect, Node, NodeId, Span, quote_atom};

use super::declarations::indicator;
use super::diagnostics::{Diagnostics, Place};
use super::names::{Names, Referent};
use super::resolve::references;
use super::session::{Session, Surveying};
use super::terms::Terms;
use super::written::{Entry, Written};
use super::{LoadedProgram, grammar, link, matching};

pub use super::source::identity;

/// What to load, and how.
#[derive(Clone, Default)]
pub struct Request {
    pub files: Vec<PathBuf>,
    pub dialect: Dialect,
    /// Absolute folders, in which to look for the libraries that Ferrolog lacks.
    pub libraries: Vec<String>,
    /// Texts to read in place of files, by [`identity`].
    pub unsaved: BTreeMap<PathBuf, Arc<str>>,
    /// No hook or condition starts after this.
    pub deadline: Option<Instant>,
    /// The caller sets this after the deadline, to stop the one that is running.
    pub interrupt: Arc<AtomicBool>,
}

/// Why a predicate is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is the head of the clause in this range.
    Head(Span),
    /// A directive has it as `Name/Arity`.
    Declared,
    Called,
}

/// The name of a predicate in a source.
pub struct Mention {
    pub referent: Referent,
    pub role: Role,
    pub place: Place,
}

/// What a survey finds.
pub struct Survey {
    pub messages: Diagnostics,
    /// In the order of reading.
    pub mentions: Vec<Mention>,
    /// The [`identity`] of every file that was opened.
    pub files: BTreeSet<PathBuf>,
    /// None if there are errors.
    pub program: Option<LoadedProgram>,
}

pub fn survey(request: &Request) -> Survey {
    let mut session = crate::read_in(request.dialect, |session| {
        session.surveying = Some(Surveying::new(
            &request.unsaved,
            request.deadline,
            &request.interrupt,
        ));
        let folders = &mut session.modules.library_folders;
        folders.clone_from(&request.libraries);
        for file in &request.files {
            session.load_path(file);
        }
    });
    let terms = session.surveying.take().map(|it| it.terms);
    let mentions = mentions(&session, terms.unwrap_or_default());
    let files = session.files_read.iter().map(|it| identity(it)).collect();
    let (messages, program) = match link::link(session) {
        Ok(program) => (program.warnings.clone(), Some(program)),
        Err(messages) => (messages, None),
    };
    Survey {
        messages,
        mentions,
        files,
        program,
    }
}

/// Looks at the terms as they were read, since what a hook makes of one has no places.
fn mentions(session: &Session, terms: Vec<Written>) -> Vec<Mention> {
    let mut finder = Finder {
        names: session.names(),
        found: Vec::new(),
    };
    for term in terms {
        finder.term(term);
    }
    let is_head = |it: &&Mention| matches!(it.role, Role::Head(_));
    let heads = finder.found.iter().filter(is_head);
    let mut placed: BTreeSet<Indicator> = heads.map(|it| it.referent.key.clone()).collect();
    for entry in &session.entries {
        if let Entry::Clause(key, made) = entry
            && !placed.contains(key)
        {
            placed.insert(key.clone());
            let whole = made.whole();
            finder.found.push(Mention {
                referent: finder.names.lookup(&key.module, &key.name, key.arity),
                role: Role::Head(whole.span),
                place: whole.with(Span::new(whole.span.start, whole.span.start)),
            });
        }
    }
    finder.found
}

struct Finder<'load> {
    names: Names<'load>,
    found: Vec<Mention>,
}

impl Finder<'_> {
    fn term(&mut self, mut term: Written) {
        let (dialect, tree) = (self.names.modules.dialect, &mut term.tree);
        let whole = tree.clause_span();
        let translated = match tree.node(tree.root()) {
            Node::Compound(":-" | "?-", &[goal]) => return self.directive(&term.part(goal)),
            Node::Compound("-->", &[head, body]) => {
                grammar::translate_rule(tree, dialect, head, body).ok()
            }
            Node::Compound("=>", &[left, body]) => matching::translate_rule(tree, left, body).ok(),
            _ => None,
        };
        let clause = translated.map(|it| term.part(it)).unwrap_or(term);
        let (module, head) = clause.tree.unqualified(clause.parts().0);
        if let Some((name, arguments)) = clause.tree.callable(head) {
            let module = module.as_deref().unwrap_or(clause.module());
            let referent = self.names.lookup(module, name, arguments.len());
            if referent.is_of_program() {
                let span = name_span(&clause, name, clause.tree.span(head), arguments);
                self.add(&clause, span, referent, Role::Head(whole));
            }
        }
        self.calls(&clause, false);
    }

    fn directive(&mut self, goal: &Written) {
        self.calls(goal, true);
        for (id, _) in goal.tree.nodes() {
            if let Some((name, arity)) = indicator(&goal.tree, id)
                && let referent = self.names.lookup(goal.module(), name, arity)
                && !referent.is_undefined()
                && let Some((_, &[written, _])) = goal.tree.callable(id)
            {
                self.add(
                    goal,
                    Some(goal.tree.span(written)),
                    referent,
                    Role::Declared,
                );
            }
        }
    }

    fn calls(&mut self, term: &Written, is_goal: bool) {
        for call in references(term, self.names, is_goal) {
            let span = name_span(term, &call.name, call.span, call.arguments(&term.tree));
            self.add(term, span, call.target, Role::Called);
        }
    }

    fn add(&mut self, term: &Written, span: Option<Span>, referent: Referent, role: Role) {
        let place = span.map(|span| term.whole().with(span));
        self.found.extend(place.map(|place| Mention {
            referent,
            role,
            place,
        }));
    }
}

/// Where a term has its name; nowhere for one that a translation made.
fn name_span(term: &Written, name: &str, whole: Span, arguments: &[NodeId]) -> Option<Span> {
    let text = term.file.text();
    if let &[left, right, ..] = arguments
        && let [left, right] = [left, right].map(|it| term.tree.span(it))
        && let Some(between) = text.get(left.end..right.start)
        && let Some(offset) = between.find(name).filter(|_| !between.starts_with(','))
    {
        return Some(Span::new(left.end + offset, left.end + offset + name.len()));
    }
    let written = text.get(whole.range())?.trim_start_matches(['(', ' ']);
    let start = whole.end - written.len();
    let quoted = quote_atom(name, Dialect::default());
    let spellings = [name, &quoted, &format!("'{name}'")];
    let spelling = spellings.into_iter().find(|it| written.starts_with(it))?;
    Some(Span::new(start, start + spelling.len()))
}
