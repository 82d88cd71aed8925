//! Reading a plain goal: its callee, and the module that it passes on.

use ferrolog_core::modules::{Passing, USER};
use ferrolog_syntax::{Node, NodeId};

use super::terms::ClauseReader;
use crate::error::Error;
use crate::prolog::{Callee, Goal, Intrinsic, Meaning, Name, Term, Var, speaks_for_user};

/// Where a goal stands: what `!` cuts there, how deep it is, and its module.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub scope: Var,
    pub depth: usize,
    pub module: &'a str,
    /// Under a transparent predicate, the parameter with the module to pass on.
    pub context: Option<Var>,
}

impl<'a> Place<'a> {
    pub fn in_module(self, module: &'a str) -> Self {
        Place {
            module,
            context: None,
            ..self
        }
    }

    pub fn module(self) -> Name {
        Name::new(self.module)
    }

    fn is_from_user(self) -> bool {
        self.context.is_none() && speaks_for_user(&self.module())
    }

    /// Where a goal that is an argument is read, if that is known.
    pub fn of_arguments(self) -> Option<Self> {
        let module = if self.is_from_user() {
            USER
        } else {
            self.module
        };
        self.context.is_none().then_some(self.in_module(module))
    }

    fn context_term(self) -> Term {
        let known = self.of_arguments().map(|place| Term::Atom(place.module()));
        known.or(self.context.map(Term::Var)).unwrap_or(Term::NIL)
    }
}

impl<'a> ClauseReader<'a> {
    /// Takes off each `Module:` whose module is an atom, and gives the innermost.
    pub(super) fn unqualified(&self, mut node: NodeId) -> (Option<&'a str>, NodeId) {
        let mut module = None;
        while let Node::Compound(":", &[qualifier, inner]) = self.tree.node(node)
            && let Node::Atom(name) = self.tree.node(qualifier)
        {
            (module, node) = (Some(name), inner);
        }
        (module, node)
    }

    /// An argument without its qualifiers, and where it is read; `None` if that is not known.
    pub(super) fn argument_in_place(
        &self,
        node: NodeId,
        place: Place<'a>,
    ) -> Option<(NodeId, Place<'a>)> {
        match self.unqualified(node) {
            (Some(module), inner) => Some((inner, place.in_module(module))),
            (None, _) => Some((node, place.of_arguments()?)),
        }
    }

    /// A meta-argument with its module. Only if it `is_exact` does it get just one, and `user` too.
    pub(super) fn qualified(
        &mut self,
        node: NodeId,
        is_exact: bool,
        place: Place,
        goals: &mut Vec<Goal>,
    ) -> Term {
        let (module, inner) = self.unqualified(node);
        let is_done = module.is_none() && self.received.contains(&self.tree.node(node));
        if is_done || !is_exact && place.is_from_user() {
            return self.term(node, goals);
        }
        let module = module.map_or(place.context_term(), Term::atom);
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
        nodes: &[NodeId],
        place: Place<'a>,
        goals: &mut Vec<Goal>,
    ) -> Result<(), Error> {
        let Meaning { callee, passing } = self.program.meaning(&place.module(), name, nodes.len());
        if let (Callee::Linked(_), Some(context)) = (&callee, place.context) {
            let goal = Term::compound(name.clone(), self.terms(nodes, goals));
            let goal = Term::qualified(Term::Atom(place.module()), goal);
            goals.push(
                self.program
                    .system_goal(Intrinsic::WithContext, vec![goal, context.into()]),
            );
            return Ok(());
        }
        if self.aggregation(&callee, nodes, place, goals)? {
            return Ok(());
        }
        let (mask, mut arguments) = (passing.qualified_arguments(false), Vec::new());
        for (position, &node) in nodes.iter().enumerate() {
            arguments.push(if mask.checked_shr(position as u32).unwrap_or(0) & 1 == 0 {
                self.term(node, goals)
            } else if let Some(closure) =
                self.compiled_closure(&callee, position, node, place, goals)?
            {
                closure
            } else {
                self.qualified(node, matches!(passing, Passing::Qualified(_)), place, goals)
            });
        }
        arguments.extend((passing == Passing::Context).then(|| place.context_term()));
        goals.push(callee.goal(arguments));
        Ok(())
    }
}
