//! Inlining, for specialised code: a call of a small, pure predicate becomes its clauses.
//!
//! Lowering then unifies at compile time across the former call, so that a structure built only
//! to be taken apart is never built, and a float stays in a register.
//!
//! Sound because the copy has variables and cut scopes of its own, treats mutable terms as its
//! caller does, and keeps the bails of its role.

use std::collections::BTreeMap;

use crate::analyse::Analysis;
use crate::prolog::{
    Choice, Goal, Kind, Nested, Predicate, PredicateNumber, Program, Role, Term, Var,
};
use crate::settings::Optimisation;

/// The size, as [`Choice::size`] counts, up to which a predicate with a single call is inlined.
const CALLED_ONCE: usize = 320;
/// A caller stops growing at this size.
const LARGEST_CALLER: usize = 900;

pub fn inline(mut program: Program, analysis: &mut Analysis) -> Program {
    if !program.settings.allows(Optimisation::Inlining) {
        return program;
    }
    let mut calls = vec![0; program.predicates.len()];
    for predicate in &program.predicates {
        predicate.body.visit(&mut |goal| {
            if let Kind::Call(callee) = goal.kind {
                calls[callee.0] += 1;
            }
        });
    }
    let pure: Vec<PredicateNumber> = analysis
        .groups
        .iter()
        .flatten()
        .copied()
        .filter(|&id| analysis.is_pure(id))
        .collect();
    for id in pure {
        let mut caller = program[id].clone();
        let mut body = caller.body.clone();
        let size = body.size();
        Inliner {
            program: &program,
            analysis,
            calls: &calls,
            caller: &mut caller,
            size,
        }
        .choice(&mut body);
        caller.body = body;
        program[id] = caller;
    }
    program
}

struct Inliner<'a> {
    program: &'a Program,
    analysis: &'a mut Analysis,
    calls: &'a [usize],
    caller: &'a mut Predicate,
    size: usize,
}

impl Inliner<'_> {
    fn choice(&mut self, choice: &mut Choice) {
        for branch in &mut choice.branches {
            for mut goal in std::mem::take(branch) {
                match goal.kind {
                    Kind::Call(callee) if self.is_worthwhile(callee) => {
                        self.analysis.inlined.insert(callee);
                        branch.extend(self.instance(&self.program[callee], &goal.arguments));
                    }
                    _ => {
                        goal.nested_mut()
                            .iter_mut()
                            .for_each(|nested| self.choice(nested));
                        branch.push(goal);
                    }
                }
            }
        }
    }

    fn is_worthwhile(&self, id: PredicateNumber) -> bool {
        let callee = &self.program[id];
        let calls_itself = callee
            .body
            .any(&|goal| matches!(goal.kind, Kind::Call(other) if other == id));
        if calls_itself
            || callee.is_kept_apart
            || callee.rows.is_some()
            || callee.assignment != self.caller.assignment
        {
            return false;
        }
        let calls_others = callee.body.any(&|goal| matches!(goal.kind, Kind::Call(_)));
        // One that calls others may be asked for directly, and then needs a version of its own.
        let is_private = self.calls[id.0] == 1
            && (!calls_others || callee.role == Role::Auxiliary || self.analysis.is_recursive(id));
        if self.analysis.is_recursive(id) && !is_private {
            return false;
        }
        let size = callee.body.size();
        size <= if is_private {
            CALLED_ONCE
        } else {
            self.program.settings.thresholds.largest_inlined
        } && self.size + size <= LARGEST_CALLER
    }

    fn instance(&mut self, callee: &Predicate, arguments: &[Term]) -> Vec<Goal> {
        self.size += callee.body.size();
        let mut renamed = BTreeMap::new();
        let mut rename = |variable: Var| {
            *renamed
                .entry(variable)
                .or_insert_with(|| self.caller.new_variable(&callee.variables[variable.0]))
        };
        let pass = |(parameter, argument): (Var, &Term)| {
            Goal::unify(rename(parameter), argument.clone()).made_by(Optimisation::Inlining)
        };
        let mut goals: Vec<Goal> = callee.parameters().zip(arguments).map(pass).collect();
        let mut body = callee.body.rename(&mut rename);
        settle_bails(&mut body, callee.role);
        goals.extend(body.into_goals());
        goals
    }
}

/// Whether a goal bails depends on the role of its predicate, so that is fixed before it moves.
fn settle_bails(choice: &mut Choice, role: Role) {
    use crate::analyse::builtins::{Treatment, treatment};
    for goal in choice.branches.iter_mut().flatten() {
        if treatment(goal, role) == Treatment::Bails {
            *goal = Goal::control(Nested::Bail, Vec::new());
        }
        goal.nested_mut()
            .iter_mut()
            .for_each(|nested| settle_bails(nested, role));
    }
}
