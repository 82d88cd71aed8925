//! Makes a program of a finished session: groups clauses, resolves modules, gathers the
//! library code that they reach, checks them, and writes the image.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::Arc;

use ferrolog_core::hooks::Provider;
use ferrolog_core::modules::{Indicator, USER};
use ferrolog_syntax::{Dialect, Node, Tree, quote_atom};

use super::assignment::Assignment;
use super::checks::Checker;
use super::codec::Encoder;
use super::diagnostics::Diagnostics;
use super::image::{ImageWriter, Step};
use super::library::Library;
use super::loaded::{Clause, LoadedProgram, Origin, Predicate};
use super::names::{Names, Namespace};
use super::openings::Openings;
use super::resolve::{Reference, library_clauses, references, resolve_clause};
use super::session::Session;
use super::source::SourceFile;
use super::written::{Entry, Written};

struct Linker<'load> {
    names: Names<'load>,
    sources: &'load [Arc<SourceFile>],
    checker: Checker<'load>,
    image: ImageWriter,
    predicates: BTreeMap<Indicator, Predicate>,
    dynamic: BTreeSet<Indicator>,
    /// Library predicates that compiled code calls.
    wanted: Vec<Indicator>,
    /// Library predicates that a term names, which count if the program calls variables.
    mentioned: Vec<Indicator>,
    calls_unknown: bool,
    openings: Openings,
    uncompiled_assignment: Assignment,
}

pub(super) fn link(mut session: Session) -> Result<LoadedProgram, Diagnostics> {
    let mut messages = Diagnostics(take(&mut session.diagnostics));
    if messages.error_count() > 0 {
        return Err(messages);
    }
    let entries = take(&mut session.entries);
    for key in crate::shadowing::shadowed(&entries, session.names()) {
        session.defined.insert(key.clone());
        session.asserted.insert(key);
    }
    let statics = static_predicates(&session);
    let mut linker = Linker::new(&session, &entries);
    linker.write_log(&entries, &session);
    let is_undeclared = |key: &&Indicator| !statics.contains_key(key);
    linker
        .dynamic
        .extend(session.asserted.iter().filter(is_undeclared).cloned());
    for (key, definition) in &session.definitions {
        linker.note_origin(key, clauses_at(&entries, &definition.clauses).next());
    }
    let add = |(key, positions): (_, &Vec<usize>)| {
        linker.add_predicate(key, &Vec::from_iter(clauses_at(&entries, positions)))
    };
    let resolved: Vec<_> = statics.iter().map(add).collect();
    linker.add_libraries();
    let Linker {
        checker,
        image,
        mut predicates,
        mut dynamic,
        openings,
        uncompiled_assignment,
        ..
    } = linker;
    let has_rule = |positions| clauses_at(&entries, positions).any(|it| it.parts().1.is_some());
    let shapes = statics
        .iter()
        .map(|(key, it)| (key, it.len(), has_rule(it)));
    let mut open = openings.settle(&session.modules, shapes);
    let (warnings, undefined) = checker.finish();
    messages.0.extend(warnings);
    messages.0.retain(|it| session.concerns_user(it));
    messages.sort(&session.sources);
    for key in &open {
        session.modules.declare(key).is_open = true;
    }
    // The database indexes facts as well as compiled code does.
    dynamic.extend(open.extract_if(.., |key| !has_rule(&statics[key])));

    let workspace = session.take_workspace(&entries);
    // Most facts need no resolving, and are moved: there may be very many.
    let mut entries: Vec<Option<Entry>> = entries.into_iter().map(Some).collect();
    for ((key, positions), trees) in statics.into_iter().zip(resolved) {
        let clause = |(position, tree): (usize, Option<Tree>)| match entries[position].take()? {
            Entry::Clause(_, written) => Some(Clause {
                term: tree.unwrap_or(written.tree),
                file: Some(written.file),
            }),
            _ => None,
        };
        if !dynamic.contains(&key) {
            let clauses: Vec<Clause> = positions
                .into_iter()
                .zip(trees)
                .filter_map(clause)
                .collect();
            let file = clauses.first().and_then(|it| it.file.as_ref());
            predicates.insert(
                key,
                Predicate {
                    origin: Origin::User,
                    is_borrowed: file.is_some_and(|it| session.borrowed.contains(it.name())),
                    clauses,
                },
            );
        }
    }
    // A built-in of such a name serves until the first assert.
    let hides_builtin = |key: &&Indicator| {
        dynamic.contains(key) && crate::HOOKS.builtin(&key.name, key.arity).is_some()
    };
    session.modules.awaited = undefined;
    session
        .modules
        .awaited
        .extend(session.asserted.iter().filter(hides_builtin).cloned());
    Ok(LoadedProgram {
        dialect: session.syntax.dialect,
        predicates,
        dynamic,
        open,
        uncompiled_assignment,
        image: image.finish(&session.modules),
        warnings: messages,
        files_sought: session.files_sought(),
        files_read: session.files_read,
        main_goal: session.main_goal.as_ref().map(main_goal_text),
        syntax: session.syntax,
        workspace,
        namespace: Arc::new(Namespace {
            modules: session.modules,
            defined: session.defined,
        }),
    })
}

/// The positions of each static predicate's clauses.
fn static_predicates(session: &Session) -> BTreeMap<Indicator, Vec<usize>> {
    let mut statics = BTreeMap::new();
    for (key, definition) in &session.definitions {
        let is_only_asserted = definition.latest.is_none() && session.asserted.contains(key);
        if !definition.is_dynamic && !is_only_asserted {
            statics.insert(key.clone(), definition.clauses.clone());
        }
    }
    statics
}

fn clauses_at<'load>(
    entries: &'load [Entry],
    positions: &[usize],
) -> impl Iterator<Item = &'load Written> {
    positions
        .iter()
        .filter_map(|&position| match &entries[position] {
            Entry::Clause(_, clause) => Some(clause),
            _ => None,
        })
}

fn main_goal_text(goal: &Written) -> String {
    match goal.tree.node(goal.tree.root()) {
        Node::Atom(name) if goal.module() == USER => quote_atom(name, Dialect::default()).into(),
        _ => "'$main'".into(),
    }
}

impl<'load> Linker<'load> {
    fn new(session: &'load Session, entries: &'load [Entry]) -> Self {
        let mut image = ImageWriter::default();
        for file in &session.sources {
            image.files.text(file.name());
        }
        Linker {
            names: session.names(),
            sources: &session.sources,
            checker: Checker::new(
                session.names(),
                &session.definitions,
                entries,
                &session.initializations,
            ),
            image,
            predicates: BTreeMap::new(),
            dynamic: BTreeSet::new(),
            openings: Openings::default(),
            wanted: Vec::new(),
            mentioned: Vec::new(),
            calls_unknown: false,
            uncompiled_assignment: Assignment::Never,
        }
    }

    fn write_log(&mut self, entries: &[Entry], session: &Session) {
        let is_dynamic = |key| {
            session
                .definitions
                .get(key)
                .is_some_and(|known| known.is_dynamic)
        };
        for entry in entries {
            match entry {
                Entry::Dynamic(key) => self.log_dynamic(key),
                Entry::Clause(key, clause) if is_dynamic(key) => {
                    // The declaration may come after the clauses.
                    if !self.dynamic.contains(key) {
                        self.log_dynamic(key);
                    }
                    let stored = clause.stored_clause(key).into_owned();
                    Step::Clause(key.module.clone(), stored).encode(&mut self.image.log);
                    self.inspect(clause, false);
                }
                Entry::Directive(goal) | Entry::Setting(goal) => {
                    self.log_goal(goal, "the directive", goal.module())
                }
                Entry::Clause(..) | Entry::Static(_) | Entry::Declared(_) | Entry::Relink(_) => {}
            }
        }
        for goal in &session.initializations {
            self.log_goal(goal, "the initialization goal", USER);
        }
        if let Some(goal) = &session.main_goal {
            self.image.main_goal.tree(&goal.stored_goal());
            self.inspect(goal, true);
        }
    }

    fn log_dynamic(&mut self, key: &Indicator) {
        Step::Dynamic(key.clone()).encode(&mut self.image.log);
        self.dynamic.insert(key.clone());
    }

    fn log_goal(&mut self, goal: &Written, role: &str, source_module: &str) {
        let step = Step::Run(
            goal.stored_goal(),
            goal.describe(role),
            goal.loading(source_module),
        );
        step.encode(&mut self.image.log);
        self.inspect(goal, true);
    }

    /// Checks code that is not compiled.
    fn inspect(&mut self, term: &Written, is_goal: bool) {
        self.uncompiled_assignment = self.uncompiled_assignment.max(Assignment::of(&term.tree));
        let references = references(term, self.names, is_goal);
        self.checker.inspect_references(term, &references);
        self.openings.inspect(term, &references, self.names);
    }

    fn note_origin(&mut self, key: &Indicator, first: Option<&Written>) {
        let Some(first) = first else { return };
        let file = self
            .sources
            .iter()
            .position(|it| Arc::ptr_eq(it, &first.file));
        let record = self.image.predicates.entry(key.clone()).or_default();
        record.origin = file.map(|file| (file, first.line()));
    }

    /// Returns the resolved form of each clause that has one.
    fn add_predicate(&mut self, key: &Indicator, clauses: &[&Written]) -> Vec<Option<Tree>> {
        self.checker.inspect_predicate(key, clauses);
        let mut encoded = Encoder::default();
        let resolve = |clause: &&Written| {
            let stored = clause.stored_clause(key);
            encoded.tree(&stored);
            if clause.parts().1.is_none() {
                self.openings.inspect(clause, &[], self.names);
                return matches!(stored, Cow::Owned(_)).then(|| stored.into_owned());
            }
            let is_as_written = matches!(stored, Cow::Borrowed(_));
            let resolved = resolve_clause(stored.into_owned(), &key.module, self.names, true);
            let references = match is_as_written {
                true => resolved.references,
                false => references(clause, self.names, false),
            };
            self.calls_unknown |= resolved.calls_variable;
            self.checker.inspect_references(clause, &references);
            self.openings.inspect(clause, &references, self.names);
            self.note_closures(clause, &references);
            self.want(references);
            Some(resolved.clause)
        };
        let resolved = clauses.iter().map(resolve).collect();
        self.image
            .predicates
            .entry(key.clone())
            .or_default()
            .clauses = Some(encoded);
        resolved
    }

    fn want(&mut self, references: Vec<Reference>) {
        let targets = references.into_iter().map(|it| it.target);
        let shipped = targets.filter(|it| matches!(it.provider, Provider::Library));
        self.wanted.extend(shipped.map(|it| it.key));
    }

    /// Notes arguments of the program's own predicates that look like closures over a library's.
    fn note_closures(&mut self, clause: &Written, references: &[Reference]) {
        for reference in references {
            if !reference.target.is_of_program() && reference.name != "=" {
                continue;
            }
            let arguments = reference.arguments(&clause.tree).iter();
            for (name, given) in arguments.filter_map(|&id| clause.tree.callable(id)) {
                // `A/B` is a lambda far less often than it is a pair.
                let arities = Library::autoloaded_arities(name).filter(|_| name != "/");
                for arity in
                    arities.filter(|arity| (1..=3).contains(&arity.saturating_sub(given.len())))
                {
                    let target = self.names.lookup(&reference.module, name, arity);
                    self.mentioned.push(target.key);
                }
            }
        }
    }

    fn add_libraries(&mut self) {
        if self.calls_unknown {
            self.wanted.append(&mut self.mentioned);
        }
        while let Some(key) = self.wanted.pop() {
            let Some((library, packed)) = Library::find(&key) else {
                continue;
            };
            if packed.dynamic {
                self.dynamic.insert(key);
            } else if !self.predicates.contains_key(&key) {
                let (trees, references) = library_clauses(&crate::HOOKS, library, packed, true);
                self.want(references);
                self.wanted
                    .push(Indicator::new(library.module, crate::UNIFY_HOOK, 2));
                let clauses = trees.into_iter().map(|term| Clause { term, file: None });
                let predicate = Predicate {
                    origin: Origin::Library,
                    is_borrowed: false,
                    clauses: clauses.collect(),
                };
                self.predicates.insert(key, predicate);
            }
        }
    }
}

impl Diagnostics {
    /// Puts the messages in the order of the sources.
    fn sort(&mut self, sources: &[Arc<SourceFile>]) {
        self.0.sort_by_cached_key(|message| {
            let place = message.place.as_ref()?;
            let file = sources
                .iter()
                .position(|file| Arc::ptr_eq(file, &place.file));
            let position = place.file.position(place.span.start);
            Some((file, position.line, position.column))
        });
    }
}
