//! Reading a plain goal: its callee, and the module that it passes on.

use ferrolog_core::modules::speaks_for_user;
use ferrolog_core::modules::{Passing, USER};
use ferrolog_core::normal_form::{Source, unqualified};
use ferrolog_syntax::{Node, NodeId};

use super::terms::ClauseReader;
use crate::error::Error;
use crate::prolog::{Callee, Goal, Intrinsic, Meaning, Name, Term, Var};

/// Where a goal is read.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub module: &'a str,
    /// Under a transparent predicate, the parameter with the module to pass on.
    pub context: Option<Var>,
}

impl<'a> Site<'a> {
    pub fn of(module: &'a str) -> Self {
        Site {
            module,
            context: None,
        }
    }

    pub fn module(self) -> Name {
        Name::new(self.module)
    }

    fn is_from_user(self) -> bool {
        self.context.is_none() && speaks_for_user(self.module().text())
    }

    /// Where a goal that is an argument is read, if that is known.
    pub fn of_arguments(self) -> Option<Self> {
        let module = if self.is_from_user() {
            USER
        } else {
            self.module
        };
        self.context.is_none().then_some(Site::of(module))
    }

    fn context_term(self) -> Term {
        let known = self.of_arguments().map(|site| Term::Atom(site.module()));
        known.or(self.context.map(Term::Var)).unwrap_or(Term::NIL)
    }
}

impl<'a> ClauseReader<'a> {
    /// An argument without its qualifiers, and where it is read; `None` if that is not known.
    pub(super) fn argument_at_site(
        &self,
        node: NodeId,
        site: Site<'a>,
    ) -> Option<(NodeId, Site<'a>)> {
        let (own, plain) = unqualified(self, node);
        Some((plain, own.or_else(|| site.of_arguments())?))
    }

    /// The built-in that a goal means.
    pub(super) fn builtin_name(&self, site: Site, goal: NodeId) -> Option<&'static str> {
        let (name, arguments) = self.name_and_arguments(goal)?;
        match self
            .program
            .meaning(&site.module(), &name, arguments.len())
            .callee
        {
            Callee::Builtin(builtin) => Some(builtin.name),
            _ => None,
        }
    }

    /// A meta-argument with its module. Only if it `is_exact` does it get just one, and `user` too.
    pub(super) fn qualified(
        &mut self,
        node: NodeId,
        is_exact: bool,
        site: Site,
        goals: &mut Vec<Goal>,
    ) -> Term {
        let (module, inner) = unqualified(self, node);
        let is_done = module.is_none() && self.received.contains(&self.tree.node(node));
        if is_done || !is_exact && site.is_from_user() {
            return self.term(node, goals);
        }
        let module = module.map_or(site.context_term(), |it| Term::Atom(it.module()));
        let term = self.term(inner, goals);
        let may_have_module = matches!(
            self.tree.node(inner),
            Node::Variable(_) | Node::Compound(":", [_, _])
        );
        if !(is_exact && may_have_module) {
            return Term::qualified(module, term);
        }
        let qualified = Term::Var(self.predicate.new_variable("Qualified"));
        goals.push(
            self.program
                .system_goal(Intrinsic::Qualify, vec![module, term, qualified.clone()]),
        );
        qualified
    }

    pub(super) fn plain_goal(
        &mut self,
        name: &Name,
        (call, nodes): (NodeId, &[NodeId]),
        site: Site<'a>,
        goals: &mut Vec<Goal>,
    ) -> Result<(), Error> {
        let Meaning { callee, passing } = self.program.meaning(&site.module(), name, nodes.len());
        if let (Callee::Linked(_), Some(context)) = (&callee, site.context) {
            let goal = Term::compound(name.clone(), self.terms(nodes, goals));
            let goal = Term::qualified(Term::Atom(site.module()), goal);
            goals.push(
                self.program
                    .system_goal(Intrinsic::WithContext, vec![goal, context.into()]),
            );
            return Ok(());
        }
        if self.aggregation(&callee, (call, nodes), site, goals)? {
            return Ok(());
        }
        let mut call = Vec::new();
        let (mask, mut arguments) = (passing.qualified_arguments(false), Vec::new());
        for (position, &node) in nodes.iter().enumerate() {
            arguments.push(if mask.checked_shr(position as u32).unwrap_or(0) & 1 == 0 {
                self.term(node, &mut call)
            } else if let Some(closure) =
                self.compiled_closure(&callee, position, node, site, &mut call)?
            {
                closure
            } else {
                self.qualified(
                    node,
                    matches!(passing, Passing::Qualified(_)),
                    site,
                    &mut call,
                )
            });
        }
        arguments.extend((passing == Passing::Context).then(|| site.context_term()));
        call.push(callee.clone().goal(arguments));
        goals.extend(self.unless_ready((&callee, nodes), call, site)?);
        Ok(())
    }
}

impl<'a> Source for ClauseReader<'a> {
    type Term = NodeId;
    type Module = Site<'a>;

    fn callable(&self, node: NodeId) -> Option<(&str, &[NodeId])> {
        let nil = (self.tree.node(node) == Node::Nil).then_some(("[]", &[][..]));
        self.tree.callable(node).or(nil)
    }

    fn is_variable(&self, node: NodeId) -> bool {
        matches!(self.tree.node(node), Node::Variable(_))
    }

    fn is_same_variable(&self, left: NodeId, right: NodeId) -> bool {
        self.is_variable(left) && self.tree.node(left) == self.tree.node(right)
    }

    fn module_named(&self, node: NodeId) -> Option<Site<'a>> {
        match self.tree.node(node) {
            Node::Atom(name) => Some(Site::of(name)),
            _ => None,
        }
    }

    fn module_of_arguments(&self, site: Site<'a>) -> Option<Site<'a>> {
        site.of_arguments()
    }

    fn is_builtin(&mut self, site: Site<'a>, goal: NodeId) -> bool {
        self.builtin_name(site, goal).is_some()
    }
}
