//! Finds the goals and closures of a clause, and what each refers to.
//!
//! A program's clause keeps its goals as they were written, but for a few that the compiler wants
//! spelled out. A library passes no module on, since it mostly calls what it was handed; so the
//! goals and closures that it writes itself are qualified here.

use std::rc::Rc;

use ferrolog_core::hooks::{Hooks, Provider};
use ferrolog_core::modules::{Modules, USER, is_library};
use ferrolog_syntax::{Dialect, Node, NodeId, Span, Tree};

use super::library::{Library, Packed};
use super::loaded::MetaArgument as Role;
use super::names::{Names, Referent};
use super::terms::{Shape, Terms};
use super::written::Written;
use super::{grammar, system};

/// A goal or closure that the resolver met.
pub(crate) struct Reference {
    pub term: NodeId,
    pub span: Span,
    pub module: Rc<str>,
    pub name: String,
    pub arity: usize,
    pub target: Referent,
    /// It is inside `catch/3`, so the author may expect it to raise.
    pub is_guarded: bool,
}

impl Reference {
    /// Its arguments in the tree as it was before resolving; none if the resolver made it.
    pub fn arguments<'tree>(&self, tree: &'tree Tree) -> &'tree [NodeId] {
        let is_original = self.term <= tree.root();
        let callable = is_original.then(|| tree.callable(self.term)).flatten();
        callable.map_or(&[], |(_, arguments)| arguments)
    }
}

/// A clause as the compiler takes it.
pub(crate) struct Resolved {
    pub clause: Tree,
    pub references: Vec<Reference>,
    pub calls_variable: bool,
}

/// Resolves a clause whose body is read in a module.
pub(crate) fn resolve_clause(
    mut tree: Tree,
    module: &str,
    names: Names,
    is_compiled: bool,
) -> Resolved {
    let root = tree.root();
    let (head, body) = tree
        .parts(root, ":-")
        .map_or((root, None), |[head, body]| (head, Some(body)));
    // A library writes its expansion hooks for `user`, and keeps them as its own.
    let mut clause = tree.unqualified(head).1;
    let mut resolver = Resolver::new(&mut tree, names, is_compiled);
    if let Some(body) = body {
        let body = resolver.body(body, module);
        clause = resolver.tree.compound(":-", &[clause, body], root);
    }
    let (references, calls_variable) = (resolver.references, resolver.calls_variable);
    Resolved {
        clause: tree.extract(clause),
        references,
        calls_variable,
    }
}

/// What a goal or a clause refers to.
pub(crate) fn references(term: &Written, names: Names, is_goal: bool) -> Vec<Reference> {
    let Some(goal) = (if is_goal {
        Some(term.tree.root())
    } else {
        term.parts().1
    }) else {
        return Vec::new();
    };
    let mut tree = term.tree.clone();
    let mut resolver = Resolver::new(&mut tree, names, true);
    resolver.body(goal, term.module());
    resolver.references
}

/// The resolved clauses of a library predicate, and what they refer to.
pub(crate) fn library_clauses(
    hooks: &'static Hooks,
    library: &Library,
    packed: &Packed,
    is_compiled: bool,
) -> (Vec<Tree>, Vec<Reference>) {
    let names = Names {
        modules: &Modules::default(),
        hooks,
        defined: None,
        machine: None,
    };
    let (mut clauses, mut references) = (Vec::new(), Vec::new());
    for mut tree in packed.terms() {
        if let Node::Compound("-->", &[head, body]) = tree.node(tree.root())
            && let Ok(clause) = grammar::translate_rule(&mut tree, Dialect::default(), head, body)
        {
            tree = tree.extract(clause);
        }
        let resolved = resolve_clause(tree, library.module, names, is_compiled);
        clauses.push(resolved.clause);
        references.extend(resolved.references);
    }
    (clauses, references)
}

#[derive(Clone)]
struct Site {
    module: Rc<str>,
    /// Whether the clause is a library's.
    is_in_library: bool,
    /// The term will be read in `user`, unless it is qualified.
    needs_module: bool,
    is_guarded: bool,
    /// Only control constructs lie between the term and the clause's neck.
    is_in_body: bool,
}

enum Step {
    Visit(NodeId, Role, Site),
    /// Makes a term of the last results, like this one.
    Compound(String, usize, NodeId),
    /// Qualifies the last result.
    Qualify(Rc<str>),
    /// Puts a term back as it was, in place of the last result.
    Keep(NodeId),
}

struct Resolver<'load> {
    tree: &'load mut Tree,
    names: Names<'load>,
    is_compiled: bool,
    pending: Vec<Step>,
    references: Vec<Reference>,
    calls_variable: bool,
}

impl<'load> Resolver<'load> {
    fn new(tree: &'load mut Tree, names: Names<'load>, is_compiled: bool) -> Self {
        Resolver {
            tree,
            names,
            is_compiled,
            pending: Vec::new(),
            references: Vec::new(),
            calls_variable: false,
        }
    }

    fn body(&mut self, body: NodeId, module: &str) -> NodeId {
        let site = Site {
            module: module.into(),
            is_in_library: is_library(module),
            needs_module: false,
            is_guarded: false,
            is_in_body: true,
        };
        self.pending = vec![Step::Visit(body, Role::Closure(0), site)];
        let mut done = Vec::new();
        while let Some(step) = self.pending.pop() {
            let result = match step {
                Step::Visit(term, Role::Data, _) => Some(term),
                Step::Visit(term, role, site) => self.visit(term, role, site),
                Step::Compound(name, arity, like) => {
                    let arguments = done.split_off(done.len() - arity);
                    Some(self.tree.compound(&name, &arguments, like))
                }
                Step::Qualify(module) => done.pop().map(|term| self.tree.qualified(&module, term)),
                Step::Keep(term) => done.pop().map(|_| term),
            };
            done.extend(result);
        }
        done.pop().unwrap_or(body)
    }

    /// The result for a term, or `None` when its parts have been queued.
    fn visit(&mut self, written: NodeId, role: Role, mut site: Site) -> Option<NodeId> {
        let (qualifier, term) = self.tree.unqualified(written);
        let (name, arguments) = match self.tree.shape(term) {
            Shape::Variable => return Some(self.variable(written, role, &site)),
            Shape::Callable(name, arguments) if name != ":" || arguments.len() != 2 => {
                (name, arguments)
            }
            Shape::List if site.is_in_body => ("consult".into(), vec![term]),
            _ => return Some(written),
        };
        if let Some(module) = &qualifier {
            let library = Library::named(module).filter(|_| site.is_in_library);
            site.module = library.map_or(&**module, |it| it.module).into();
        }
        if qualifier.is_some() || site.needs_module {
            self.pending.push(Step::Qualify(site.module.clone()));
            site.needs_module = false;
        }
        match role {
            Role::Existential if name == "^" && arguments.len() == 2 => {
                self.queue(term, name, &arguments, &site, |at| [Role::Data, role][at])
            }
            Role::Qualified => Some(term),
            Role::Grammar if !grammar::is_nonterminal(&name, arguments.len()) => Some(term),
            Role::Grammar => self.closure(term, name, &arguments, 2, site),
            Role::Closure(extra) => self.closure(term, name, &arguments, extra.into(), site),
            _ => self.closure(term, name, &arguments, 0, site),
        }
    }

    fn queue(
        &mut self,
        like: NodeId,
        name: String,
        arguments: &[NodeId],
        site: &Site,
        role: impl Fn(usize) -> Role,
    ) -> Option<NodeId> {
        self.pending
            .push(Step::Compound(name, arguments.len(), like));
        for (position, &argument) in arguments.iter().enumerate().rev() {
            self.pending
                .push(Step::Visit(argument, role(position), site.clone()));
        }
        None
    }

    /// A variable, with any qualifiers that it was written with.
    fn variable(&mut self, written: NodeId, role: Role, site: &Site) -> NodeId {
        self.calls_variable |= role != Role::Qualified;
        if site.is_in_body {
            self.tree.compound("call", &[written], written)
        } else if site.is_in_library && !site.needs_module {
            // It lies in a goal that has just been qualified, and holds one of the caller's.
            self.tree.qualified(USER, written)
        } else {
            written
        }
    }

    fn closure(
        &mut self,
        term: NodeId,
        name: String,
        arguments: &[NodeId],
        extra: usize,
        mut site: Site,
    ) -> Option<NodeId> {
        let arity = arguments.len() + extra;
        let is_negation = (&*name, arity) == ("\\+", 1) && site.is_in_body && site.is_in_library;
        if extra == 0 && (system::is_control(&name, arity) || is_negation) {
            let name = if name == "|" { ";".into() } else { name };
            return self.queue(term, name, arguments, &site, |_| Role::Closure(0));
        }
        site.is_in_body = false;
        let target = self.names.lookup(&site.module, &name, arity);
        let (provider, meta) = (target.provider, target.meta.clone());
        let is_builtin = matches!(provider, Provider::Builtin(_));
        let is_lambda = matches!(provider, Provider::Library) && target.key.name == ">>";
        self.references.push(Reference {
            term,
            span: self.tree.span(term),
            module: site.module.clone(),
            name: name.clone(),
            arity,
            target,
            is_guarded: site.is_guarded,
        });
        if is_builtin
            && name == "phrase"
            && extra == 0
            && let Some(goal) = self.inline_phrase(term, arguments)
        {
            self.pending.push(Step::Visit(goal, Role::Closure(0), site));
            return None;
        }
        // A predicate of the program may look into the goals that it is given.
        if matches!(provider, Provider::Program) && !meta.is_empty() {
            self.pending.push(Step::Keep(term));
        }
        site.is_guarded |= name == "catch";
        site.needs_module = site.is_in_library;
        let lambda_body = arguments
            .first()
            .filter(|_| is_lambda)
            .map(|&it| self.lambda_body(it, arity - 2));
        // The goals in a library's format are those that it was handed.
        let is_format = is_builtin && name == "format";
        self.queue(term, name, arguments, &site, |position| match lambda_body {
            Some(role) if position == 1 => role,
            _ if is_format => Role::Data,
            _ => Role::of(&meta, position),
        })
    }

    fn lambda_body(&self, parameters: NodeId, passed: usize) -> Role {
        let list = self.tree.parts::<2>(parameters, "/");
        let bound = self
            .tree
            .elements(list.map_or(parameters, |[_, list]| list));
        let left = bound.ok().and_then(|bound| passed.checked_sub(bound.len()));
        left.map_or(Role::Qualified, |left| Role::Closure(left as u8))
    }

    /// The goal that `phrase/2,3` would build, when its grammar body is visible.
    fn inline_phrase(&mut self, term: NodeId, arguments: &[NodeId]) -> Option<NodeId> {
        let (&body, lists) = arguments.split_first()?;
        let plain = self.tree.shape(self.tree.unqualified(body).1);
        if !self.is_compiled || matches!(plain, Shape::Variable) {
            return None;
        }
        let rest = lists.get(1).copied();
        let rest = rest.unwrap_or_else(|| self.tree.list(&[], None, term));
        let mut goal =
            grammar::translate_body(self.tree, self.names.modules.dialect, body, lists[0], rest)
                .ok()?;
        if !matches!(&plain, Shape::Callable(name, parts) if grammar::is_nonterminal(name, parts.len()))
        {
            goal = self.tree.compound("call", &[goal], term);
        }
        for &list in lists
            .iter()
            .rev()
            .filter(|_| grammar::checks_input(self.names.modules.dialect))
        {
            if !matches!(self.tree.shape(list), Shape::List) {
                let check = self.tree.compound("$phrase_input", &[list], term);
                goal = self.tree.compound(",", &[check, goal], term);
            }
        }
        Some(goal)
    }
}
