//! `setup_call_cleanup/3` on goals that can be seen, as plain goals around them.
//!
//! `once(Setup), '$guard'(Cleanup), Goal, '$exit_guard'(IsDue), ( IsDue == true, Cleanup -> true ; true )`.
//! The runtime calls the term only if Goal ends in another way than by its one answer.

use ferrolog_core::normal_form::{is_body, unqualified};
use ferrolog_syntax::{Node, NodeId};

use super::calls::Site;
use super::terms::ClauseReader;
use crate::error::Error;
use crate::prolog::{Comparator, Goal, Intrinsic, Kind, Term};

impl<'a> ClauseReader<'a> {
    pub(super) fn can_guard(&self, goal: NodeId, cleanup: NodeId) -> bool {
        is_body(self, goal) && is_body(self, cleanup) && !self.has_disjunction(goal)
    }

    pub(super) fn guarded(
        &mut self,
        setup: Option<NodeId>,
        [goal, cleanup]: [NodeId; 2],
        site: Site<'a>,
        goals: &mut Vec<Goal>,
    ) -> Result<(), Error> {
        if let Some(setup) = setup {
            let (scope, tried) = (
                self.predicate.new_variable("Once"),
                self.argument_goal(setup, site)?,
            );
            goals.push(Goal::choice(
                scope,
                vec![[tried.into_goals(), vec![Goal::cut(scope)]].concat()],
            ));
        }
        let handler = self.qualified(cleanup, false, site, goals);
        let (is_due, scope) = (
            Term::Var(self.predicate.new_variable("IsDue")),
            self.predicate.new_variable("Cleanup"),
        );
        goals.push(self.program.system_goal(Intrinsic::Guard, vec![handler]));
        goals.extend(self.argument_goal(goal, site)?.into_goals());
        goals.push(
            self.program
                .system_goal(Intrinsic::ExitGuard, vec![is_due.clone()]),
        );
        let mut tried = vec![Goal::new(
            Kind::Order(Comparator::Equal),
            vec![is_due, Term::atom("true")],
        )];
        tried.extend(self.argument_goal(cleanup, site)?.into_goals());
        tried.push(Goal::cut(scope));
        goals.push(Goal::choice(scope, vec![tried, Vec::new()]));
        Ok(())
    }

    /// Whether a goal leaves alternatives by its very form. When a cleanup handler runs shows
    /// them, and compiling would drop those that must fail.
    pub(super) fn has_disjunction(&self, node: NodeId) -> bool {
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            match self.tree.node(unqualified(self, node).1) {
                Node::Compound(";" | "|", &[left, _])
                    if !matches!(self.tree.node(left), Node::Compound("->", [_, _])) =>
                {
                    return true;
                }
                Node::Compound(_, parts) => pending.extend(parts),
                _ => {}
            }
        }
        false
    }
}
