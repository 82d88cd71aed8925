//! Goals that only general code can run. Specialised code leaves before one; what follows is still
//! executed, without code, to find the versions that general code will want to enter.

use ferrolog_core::builtin::Property;

use super::summary::{Afterwards, Obstacle, Summary, Type};
use super::{After, Site, Specialiser};
use crate::analyse::{Hindrance, Treatment};
use crate::prolog::{Goal, Kind, Term};
use crate::symbolic::draft::Expr;
use crate::symbolic::state::{Ended, Flow, Known, Value};

impl Specialiser<'_, '_> {
    /// Whether this execution only finds the modes of what general code calls.
    pub fn is_general(&self) -> bool {
        self.summary.obstacle.is_some()
    }

    /// Goes on if specialised code can run the goal.
    pub fn reach(&mut self, site: Site<'_>) -> Flow {
        match self
            .analysis
            .treatment(self.code.program, site.goal, self.code.predicate.role)
        {
            Treatment::Rare => Err(self.code.bail()),
            Treatment::Leaves(hindrance) if !self.is_general() => {
                Err(self.leave_before(hindrance, site))
            }
            _ => Ok(()),
        }
    }

    pub fn leave_before(&mut self, hindrance: Hindrance, site: Site<'_>) -> Ended {
        let summary = Summary {
            obstacle: Some(Obstacle::Leaves(hindrance)),
            ..self.summary.clone()
        };
        let mut rehearsal = Specialiser::new(
            self.code.scratch(),
            self.analysis,
            self.callees,
            self.id,
            summary,
        );
        (rehearsal.scopes, rehearsal.bags) = (self.scopes.clone(), self.bags.clone());
        rehearsal.code.state.stack_check = None;
        rehearsal.places.outputs.clone_from(&self.places.outputs);
        let goals = [std::slice::from_ref(site.goal), site.rest].concat();
        let may_succeed = !rehearsal
            .goals(
                &goals,
                After {
                    is_tail: false,
                    ..site.after
                },
            )
            .is_empty();
        let (entered, callees) = (rehearsal.footprint.entered, rehearsal.places.callees);
        for (version, is_exposed) in entered {
            *self.footprint.entered.entry(version).or_default() |= is_exposed;
        }
        self.places.callees.extend(callees);
        self.footprint.hindrances.push(hindrance);
        // Its callers' goals that follow need their modes too.
        if may_succeed {
            let outputs = vec![Type::of(self.code.unknown); self.places.outputs.len()];
            self.summary
                .add_success(outputs, vec![Afterwards::Ground; self.inputs.len()]);
        }
        self.code.bail()
    }

    /// Goes past a goal of general code, taking what it binds for ground.
    pub fn pass_over(&mut self, site: Site<'_>) -> Flow {
        if let Kind::Builtin(builtin) = site.goal.kind
            && builtin.has(Property::OnlyCallsGoals)
        {
            let roles = site.goal.arguments.iter().zip(builtin.meta.chars());
            roles
                .filter(|(_, role)| *role == '0')
                .for_each(|(inner, _)| self.note_modes_of(inner, site));
        }
        for argument in &site.goal.arguments {
            for variable in self.code.state.leaves_of(argument) {
                if self.code.state.fresh(&variable.into()).is_some() {
                    self.code.state.define(
                        variable,
                        Value::new(Expr::UNUSED, Known::Nothing, self.code.unknown),
                    );
                }
            }
        }
        Ok(())
    }

    /// Executes a goal that a built-in will call, so that its predicate gets a version for that.
    fn note_modes_of(&mut self, goal: &Term, site: Site<'_>) {
        let (before, call) = (
            self.code.state.clone(),
            Goal::new(Kind::Apply, vec![goal.clone()]),
        );
        let after = After {
            is_tail: false,
            ..site.after
        };
        let is_known = self.code.state.structure(goal).callable().is_some();
        if is_known
            && self
                .goal(Site {
                    goal: &call,
                    rest: &[],
                    after,
                })
                .is_err()
        {
            self.code.state = before;
        }
    }
}
