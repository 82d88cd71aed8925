//! Makes a program of a finished session: groups clauses, resolves modules, gathers the
//! library code that they reach, checks them, and writes the image.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::Arc;

use ferrolog_syntax::{Dialect, Node, NodeId, Tree, quote_atom};

use super::assignment::Assignment;
use super::checks::Checker;
use super::diagnostics::Diagnostics;
use super::grammar;
use super::image::{ImageWriter, Step};
use super::inspection::keep_inspected_arguments;
use super::library::{Library, Packed};
use super::loaded::{Clause, Indicator, LoadedProgram, MetaArgument, Origin, Predicate};
use super::modules::{Context, Modules, Provider};
use super::resolve::{Reference, Resolver, Stage};
use super::session::{Entry, Session, Written};
use super::source::SourceFile;
use super::terms::Terms;

type References = Vec<Reference<NodeId>>;

/// A clause with its goals resolved, what it refers to, and whether it calls a variable.
struct Resolved(Tree, References, bool);

fn resolve_clause(
    mut tree: Tree,
    context: &Context,
    flat_and_meta: (&str, &str),
    modules: &Modules,
    stage: Stage,
) -> Resolved {
    let root = tree.root();
    let mut resolver = Resolver::new(&mut tree, modules, stage);
    // The session has refused every clause that cannot be resolved.
    let clause = resolver
        .definition(root, context, flat_and_meta)
        .unwrap_or(root);
    let (references, calls_unknown) = (resolver.references, !resolver.called_variables.is_empty());
    Resolved(tree.extract(clause), references, calls_unknown)
}

/// Whether a clause is of `user` and for `user`, where names are their own flat names.
fn is_plain(key: &Indicator, clause: &Written) -> bool {
    let head = clause.tree.callable(clause.parts().0);
    clause.context.is_user() && head.is_some_and(|(name, _)| name == key.name)
}

/// A clause as the interpreter takes it. Those of `user` stay as written, for `clause/2`.
pub(super) fn stored_clause<'clause>(
    key: &Indicator,
    clause: &'clause Written,
    modules: &Modules,
) -> Cow<'clause, Tree> {
    if is_plain(key, clause) {
        return Cow::Borrowed(&clause.tree);
    }
    let predicate = (&*key.name, modules.meta_template(key));
    let tree = clause.tree.clone();
    Cow::Owned(resolve_clause(tree, &clause.context, predicate, modules, Stage::Stored).0)
}

/// A directive's goal, with its module.
pub(super) fn stored_goal(goal: &Written) -> Tree {
    let mut tree = goal.tree.clone();
    if !goal.context.is_user() {
        tree.qualified(goal.context.name(), tree.root());
    }
    tree
}

/// How a warning names a directive: `game.pl:3:4: the directive `start``.
pub(super) fn describe(goal: &Written, role: &str) -> String {
    const LONGEST: usize = 60;
    let place = goal.place(goal.tree.root());
    let text = goal.file.text().get(place.span.range()).unwrap_or_default();
    if text.is_empty() || text.len() > LONGEST || text.contains('\n') {
        format!("{place}: {role}")
    } else {
        format!("{place}: {role} `{text}`")
    }
}

/// What a goal or a clause refers to.
pub(super) fn references(term: &Written, modules: &Modules, is_goal: bool) -> References {
    let goal = if is_goal {
        Some(term.tree.root())
    } else {
        term.parts().1
    };
    let Some(goal) = goal else {
        return Vec::new();
    };
    let mut tree = term.tree.clone();
    let mut resolver = Resolver::new(&mut tree, modules, Stage::Compiled);
    _ = resolver.goal(goal, &term.context);
    resolver.references
}

/// The resolved clauses of a library predicate, and what they refer to.
pub(super) fn library_clauses(
    library: &'static Library,
    packed: &Packed,
    modules: &Modules,
    stage: Stage,
) -> (Vec<Tree>, References) {
    let (context, flat) = (
        Context::Library(library),
        format!("{}:{}", library.module, packed.name),
    );
    let (mut clauses, mut all_references) = (Vec::new(), Vec::new());
    for mut tree in packed.terms() {
        if let Node::Compound("-->", &[head, body]) = tree.node(tree.root())
            && let Ok(clause) = grammar::translate_rule(&mut tree, head, body)
        {
            tree = tree.extract(clause);
        }
        let Resolved(clause, references, _) =
            resolve_clause(tree, &context, (&flat, packed.meta), modules, stage);
        clauses.push(clause);
        all_references.extend(references);
    }
    (clauses, all_references)
}

struct Linker<'load> {
    modules: &'load Modules,
    sources: &'load [Arc<SourceFile>],
    checker: Checker<'load>,
    image: ImageWriter,
    predicates: BTreeMap<Indicator, Predicate>,
    dynamic: BTreeSet<Indicator>,
    meta: BTreeMap<Indicator, Vec<MetaArgument>>,
    /// Library predicates that compiled code calls.
    wanted: Vec<Indicator>,
    /// Library predicates that a term names, which count if the program calls variables.
    mentioned: Vec<Indicator>,
    calls_unknown: bool,
    uncompiled_assignment: Assignment,
}

pub(super) fn link(mut session: Session) -> Result<LoadedProgram, Diagnostics> {
    let mut messages = Diagnostics(take(&mut session.diagnostics));
    if messages.error_count() > 0 {
        return Err(messages);
    }
    let entries = take(&mut session.entries);
    let statics = static_predicates(&session);
    let clauses = statics
        .iter()
        .map(|(key, positions)| (key, clauses_at(&entries, positions)))
        .collect();
    keep_inspected_arguments(&mut session.modules, &clauses);
    let mut linker = Linker::new(&session, &entries);
    linker.write_log(&entries, &session);
    let is_undeclared = |key: &&Indicator| !statics.contains_key(key);
    linker
        .dynamic
        .extend(session.asserted.iter().filter(is_undeclared).cloned());
    let resolved: Vec<_> = clauses
        .iter()
        .map(|(key, clauses)| linker.add_predicate(key, clauses))
        .collect();
    linker.add_libraries();
    let Linker {
        checker,
        image,
        mut predicates,
        dynamic,
        meta,
        uncompiled_assignment,
        ..
    } = linker;
    let (warnings, undefined) = checker.finish();
    messages.0.extend(warnings);
    messages.sort(&session.sources);

    // Facts of `user` need no resolving, and are moved: there may be very many.
    let mut entries: Vec<Option<Entry>> = entries.into_iter().map(Some).collect();
    for ((key, positions), trees) in statics.into_iter().zip(resolved) {
        let clause = |(position, tree): (usize, Option<Tree>)| match entries[position].take()? {
            Entry::Clause(_, written) => Some(Clause {
                term: tree.unwrap_or(written.tree),
                file: Some(written.file),
            }),
            _ => None,
        };
        let clauses = positions
            .into_iter()
            .zip(trees)
            .filter_map(clause)
            .collect();
        let origin = Origin::User;
        predicates.insert(key, Predicate { origin, clauses });
    }
    session.modules.awaited = undefined;
    let dialect = session.syntax.dialect;
    Ok(LoadedProgram {
        dialect,
        predicates,
        dynamic,
        uncompiled_assignment,
        image: image.finish(dialect, &session.modules),
        warnings: messages,
        files_read: take(&mut session.files_read),
        main_goal: session.main_goal.as_ref().map(main_goal_text),
        syntax: session.syntax,
        meta,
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

fn clauses_at<'load>(entries: &'load [Entry], positions: &[usize]) -> Vec<&'load Written> {
    let clause = |&position: &usize| match &entries[position] {
        Entry::Clause(_, clause) => Some(clause),
        _ => None,
    };
    positions.iter().filter_map(clause).collect()
}

fn main_goal_text(goal: &Written) -> String {
    match goal.tree.node(goal.tree.root()) {
        Node::Atom(name) if goal.context.is_user() => quote_atom(name, Dialect::Gnu).into(),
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
            modules: &session.modules,
            sources: &session.sources,
            checker: Checker::new(session, entries),
            image,
            predicates: BTreeMap::new(),
            dynamic: BTreeSet::new(),
            meta: BTreeMap::new(),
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
                    let stored = stored_clause(key, clause, self.modules).into_owned();
                    Step::Clause(stored).encode(&mut self.image.log);
                    self.inspect(clause, false);
                }
                Entry::Directive(goal) | Entry::Setting(goal) => {
                    self.log_goal(goal, "the directive")
                }
                Entry::Clause(..) | Entry::Static(_) | Entry::Import(_) => {}
            }
        }
        for goal in &session.initializations {
            self.log_goal(goal, "the initialization goal");
        }
        if let Some(goal) = &session.main_goal {
            self.image.main_goal.tree(&stored_goal(goal));
            self.inspect(goal, true);
        }
    }

    fn log_dynamic(&mut self, key: &Indicator) {
        Step::Dynamic(key.clone()).encode(&mut self.image.log);
        self.dynamic.insert(key.clone());
    }

    fn log_goal(&mut self, goal: &Written, role: &str) {
        Step::Run(
            stored_goal(goal),
            describe(goal, role),
            goal.file.name().into(),
        )
        .encode(&mut self.image.log);
        self.inspect(goal, true);
    }

    /// Checks code that is not compiled.
    fn inspect(&mut self, term: &Written, is_goal: bool) {
        self.uncompiled_assignment = self.uncompiled_assignment.max(Assignment::of(&term.tree));
        let references = references(term, self.modules, is_goal);
        self.checker.inspect_references(term, &references);
    }

    /// Returns the resolved form of each clause that has one.
    fn add_predicate(&mut self, key: &Indicator, clauses: &[&Written]) -> Vec<Option<Tree>> {
        let meta = self.modules.meta_template(key);
        self.add_meta(key, meta);
        self.checker.inspect_predicate(clauses);
        let (encoded, file) = self.image.predicates.entry(key.clone()).or_default();
        let is_home = |source| {
            clauses
                .first()
                .is_some_and(|first| Arc::ptr_eq(&first.file, source))
        };
        *file = self.sources.iter().position(is_home).unwrap_or(usize::MAX);
        for clause in clauses {
            encoded.tree(&stored_clause(key, clause, self.modules));
        }
        let resolve = |clause: &&Written| {
            if clause.parts().1.is_none() && is_plain(key, clause) {
                return None;
            }
            let (tree, context) = (clause.tree.clone(), &clause.context);
            let Resolved(tree, references, calls_unknown) = resolve_clause(
                tree,
                context,
                (&key.name, meta),
                self.modules,
                Stage::Compiled,
            );
            self.calls_unknown |= calls_unknown;
            self.checker.inspect_references(clause, &references);
            self.note_closures(clause, &references);
            self.want(references);
            Some(tree)
        };
        clauses.iter().map(resolve).collect()
    }

    fn add_meta(&mut self, key: &Indicator, template: &str) {
        if !template.is_empty() {
            let roles = (0..key.arity).map(|position| MetaArgument::of(template, position));
            self.meta.insert(key.clone(), roles.collect());
        }
    }

    fn want(&mut self, references: References) {
        for Reference { target, arity, .. } in references {
            if target.provider == Provider::Library {
                self.wanted.push(Indicator::new(target.flat, arity));
            }
        }
    }

    /// Notes arguments of the program's own predicates that look like closures over a library's.
    fn note_closures(&mut self, clause: &Written, references: &References) {
        for reference in references {
            if reference.target.provider != Provider::Program && reference.name != "=" {
                continue;
            }
            let arguments = reference.arguments(&clause.tree).iter();
            for (name, given) in arguments.filter_map(|&id| clause.tree.callable(id)) {
                // `A/B` is a lambda far less often than it is a pair.
                let arities = Library::autoloaded_arities(name).filter(|_| name != "/");
                for arity in
                    arities.filter(|arity| (1..=3).contains(&arity.saturating_sub(given.len())))
                {
                    let target = self.modules.lookup(&reference.context, name, arity);
                    self.mentioned.push(Indicator::new(target.flat, arity));
                }
            }
        }
    }

    fn add_libraries(&mut self) {
        if self.calls_unknown {
            self.wanted.append(&mut self.mentioned);
        }
        while let Some(key) = self.wanted.pop() {
            let Some((library, packed)) = Library::find_flat(&key.name, key.arity) else {
                continue;
            };
            if packed.dynamic {
                self.dynamic.insert(key);
            } else if !self.predicates.contains_key(&key) {
                let (trees, references) =
                    library_clauses(library, packed, self.modules, Stage::Compiled);
                self.want(references);
                let hook = format!("{}:attr_unify_hook", library.module);
                self.wanted.push(Indicator::new(hook, 2));
                self.add_meta(&key, packed.meta);
                let clauses = trees.into_iter().map(|term| Clause { term, file: None });
                let (origin, clauses) = (Origin::Library, clauses.collect());
                self.predicates.insert(key, Predicate { origin, clauses });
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
