//! `freeze/2` and `when/2` run their goal in line, if it need not wait.

use ferrolog_core::normal_form::is_body;
use ferrolog_syntax::{Node, NodeId};

use super::calls::Site;
use super::terms::ClauseReader;
use crate::error::Error;
use crate::prolog::{Callee, Goal, Kind, TypeTest};

impl<'a> ClauseReader<'a> {
    /// `( Ready -> Goal ; Call )` for a call that delays a goal which can be seen; else the call.
    pub(super) fn unless_ready(
        &mut self,
        (callee, nodes): (&Callee, &[NodeId]),
        call: Vec<Goal>,
        site: Site<'a>,
    ) -> Result<Vec<Goal>, Error> {
        let (Some((_, name)), &[awaited, goal]) = (self.library(callee), nodes) else {
            return Ok(call);
        };
        let is_seen =
            |&(goal, _): &(NodeId, Site)| self.tree.callable(goal).is_some() && is_body(self, goal);
        let Some((goal, goal_site)) = self.argument_at_site(goal, site).filter(is_seen) else {
            return Ok(call);
        };
        let mut ready = Vec::new();
        match name.text() {
            "freeze" => {
                let awaited = self.term(awaited, &mut ready);
                ready.push(Goal::new(Kind::Type(TypeTest::Nonvar), vec![awaited]));
            }
            "when" if self.is_test_of_instantiation(awaited, site) => {
                ready = self.visible_goal(awaited, site)?.into_goals();
            }
            _ => return Ok(call),
        }
        let scope = self.predicate.new_variable("If");
        ready.push(Goal::cut(scope));
        ready.extend(self.visible_goal(goal, goal_site)?.into_goals());
        Ok(vec![Goal::choice(scope, vec![ready, call])])
    }

    /// Whether a condition of `when/2` means the same as a goal.
    fn is_test_of_instantiation(&self, condition: NodeId, site: Site) -> bool {
        let mut pending = vec![condition];
        while let Some(part) = pending.pop() {
            match self.tree.node(part) {
                Node::Compound("," | ";", sides @ [_, _]) => pending.extend(sides),
                Node::Compound("nonvar" | "ground", [_])
                    if self.builtin_name(site, part).is_some() => {}
                _ => return false,
            }
        }
        true
    }
}
