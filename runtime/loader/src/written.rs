//! Terms as a source has them, and what they ask for.

use std::borrow::Cow;
use std::sync::Arc;

use ferrolog_core::modules::{Indicator, USER};
use ferrolog_syntax::{Node, NodeId, Tree};

use super::diagnostics::Place;
use super::image::Loading;
use super::source::SourceFile;
use super::system;
use super::terms::Terms;

/// What a term is being loaded into, and as part of what.
#[derive(Clone)]
pub(crate) struct Context {
    pub module: String,
    /// The name of the file that is being loaded, which may include the term's own.
    pub source: String,
}

/// A term, with the file and module in which it was written.
#[derive(Clone)]
pub(crate) struct Written {
    pub tree: Tree,
    pub file: Arc<SourceFile>,
    pub context: Arc<Context>,
}

impl Written {
    pub fn module(&self) -> &str {
        &self.context.module
    }

    pub fn place(&self, id: NodeId) -> Place {
        let (file, span) = (Arc::clone(&self.file), self.tree.span(id));
        Place { file, span }
    }

    pub fn whole(&self) -> Place {
        self.place(self.tree.root()).with(self.tree.clause_span())
    }

    pub fn line(&self) -> usize {
        self.file.line(self.tree.clause_span().start)
    }

    /// Its place, for what runs while the source module is this one.
    pub fn loading(&self, module: &str) -> Loading {
        let (source, file) = (self.context.source.clone(), self.file.name().into());
        Loading {
            source,
            file,
            line: self.line(),
            module: module.into(),
        }
    }

    /// Another term from the same place.
    pub fn with(&self, tree: Tree) -> Written {
        let (file, context) = (Arc::clone(&self.file), Arc::clone(&self.context));
        Written {
            tree,
            file,
            context,
        }
    }

    pub fn part(&self, id: NodeId) -> Written {
        self.with(self.tree.extract(id))
    }

    /// The same term, read in another module.
    pub fn in_module(mut self, module: &str) -> Written {
        Arc::make_mut(&mut self.context).module = module.into();
        self
    }

    /// The clause as its predicate keeps it: with a plain head, and a body that is qualified if
    /// it is read in another module.
    pub fn stored_clause(&self, key: &Indicator) -> Cow<'_, Tree> {
        let (head, body) = self.parts();
        let is_plain = self
            .tree
            .callable(head)
            .is_some_and(|(name, _)| name == key.name);
        let is_at_home = self.module() == key.module;
        if is_plain && (is_at_home || body.is_none()) {
            return Cow::Borrowed(&self.tree);
        }
        let mut tree = self.tree.clone();
        let plain = tree.unqualified(head).1;
        let arguments = tree
            .callable(plain)
            .map_or(Vec::new(), |(_, it)| it.to_vec());
        let mut clause = tree.compound(&key.name, &arguments, plain);
        if let Some(mut body) = body {
            if !is_at_home && tree.node(body) != Node::Atom("true") {
                body = tree.qualified(self.module(), body);
            }
            clause = tree.compound(":-", &[clause, body], self.tree.root());
        }
        Cow::Owned(tree.extract(clause))
    }

    /// A directive's goal, with its module.
    pub fn stored_goal(&self) -> Tree {
        let mut tree = self.tree.clone();
        if self.module() != USER {
            tree.qualified(self.module(), tree.root());
        }
        tree
    }

    /// How a warning names a directive: `game.pl:3:4: the directive `start``.
    pub fn describe(&self, role: &str) -> String {
        const LONGEST: usize = 60;
        let place = self.place(self.tree.root());
        let text = self.file.text().get(place.span.range()).unwrap_or_default();
        if text.is_empty() || text.len() > LONGEST || text.contains('\n') {
            format!("{place}: {role}")
        } else {
            format!("{place}: {role} `{text}`")
        }
    }

    /// The head of a clause, and its body unless it is a fact.
    pub fn parts(&self) -> (NodeId, Option<NodeId>) {
        match self.tree.node(self.tree.root()) {
            Node::Compound(":-", &[head, body]) => (head, Some(body)),
            _ => (self.tree.root(), None),
        }
    }

    /// The goals that only control constructs separate from the neck, in source order.
    pub fn goals(&self) -> Vec<NodeId> {
        let (mut pending, mut goals) = (Vec::from_iter(self.parts().1), Vec::new());
        while let Some(id) = pending.pop() {
            match self.tree.node(id) {
                Node::Compound(name, &[left, right]) if system::is_control(name, 2) => {
                    pending.extend([right, left]);
                }
                _ => goals.push(id),
            }
        }
        goals
    }
}

/// What a source asks for, once it is expanded.
pub(crate) enum Entry {
    Dynamic(Indicator),
    /// A static predicate starts afresh, without clauses.
    Static(Indicator),
    /// A predicate exists, with or without clauses.
    Declared(Indicator),
    Clause(Indicator, Written),
    /// This name has been imported, or declared to take modules, so it may mean something new.
    Relink(Indicator),
    Directive(Written),
    /// A directive whose effect on reading has been had already.
    Setting(Written),
}

/// What is known about a predicate that the sources define or declare.
#[derive(Default)]
pub(crate) struct Definition {
    pub is_dynamic: bool,
    /// Its clauses are known to lie apart, by a warning.
    pub is_scattered: bool,
    /// The load that gave it its last clause, and where that clause is.
    pub latest: Option<(usize, Place)>,
    /// Some of its facts are no longer among the entries.
    pub is_forgotten: bool,
    /// The positions of its clauses among the entries.
    pub clauses: Vec<usize>,
}
