//! The goals that specialised code leaves before, and the predicates that it would always leave.

use super::{Analysis, builtins};
use crate::prolog::{Choice, Goal, Intrinsic, Kind, PredicateNumber, Program, Role};

/// How specialised code deals with a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Treatment {
    Runs,
    /// It leaves, but the goal is seldom reached.
    Rare,
    Leaves(Hindrance),
}

/// A goal that only general code can run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hindrance {
    Builtin {
        name: &'static str,
        arity: usize,
    },
    Callee(PredicateNumber),
    /// The end of a goal that may have more answers, for a cleanup handler to wait for.
    Cleanup,
    SoftCut,
    UnknownGoal,
}

/// What the paths through some goals come to.
#[derive(Clone, Copy, Default)]
struct Paths {
    /// Some path never leaves.
    one_runs: bool,
    /// Such a path makes a recursive call.
    one_recurses: bool,
    /// What ends a path, other than a rare goal.
    hindrance: Option<Hindrance>,
}

impl Analysis {
    /// For this very goal, in a predicate of the given role, whatever is nested in it.
    pub fn treatment(&self, program: &Program, goal: &Goal, role: Role) -> Treatment {
        match goal.kind {
            _ if goal.is_rare => Treatment::Rare,
            Kind::Builtin(builtin) if builtins::is_rare(builtin, role) => Treatment::Rare,
            _ if goal.intrinsic() == Some(Intrinsic::Throw) && !self.has_catches => Treatment::Rare,
            Kind::Builtin(builtin)
                if !builtins::runs_in_specialised_code(builtin)
                    && program.named_fact(goal).is_none()
                    && !goal.is_guard() =>
            {
                Treatment::Leaves(Hindrance::Builtin {
                    name: builtin.name,
                    arity: builtin.arity(),
                })
            }
            Kind::Call(callee) => match self.of_predicate(callee) {
                Treatment::Leaves(_) => Treatment::Leaves(Hindrance::Callee(callee)),
                other => other,
            },
            _ if goal.as_choice().is_some_and(Choice::is_soft) => {
                Treatment::Leaves(Hindrance::SoftCut)
            }
            _ => Treatment::Runs,
        }
    }

    /// Settles the treatment of predicates that call each other, after that of their callees.
    pub(super) fn treat_group(&mut self, program: &Program, group: &[PredicateNumber]) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &id in group {
                if self.runs(id) && !program[id].is_table() && program[id].role != Role::Dispatcher
                {
                    let paths = self.through_choice(program, id, group, &program[id].body);
                    let pays = if self.is_recursive(id) {
                        paths.one_recurses
                    } else {
                        paths.one_runs
                    };
                    self.treatments[id.0] = match paths.hindrance {
                        Some(hindrance) if !pays => Treatment::Leaves(hindrance),
                        None if !paths.one_runs => Treatment::Rare,
                        _ => Treatment::Runs,
                    };
                    has_changed |= !self.runs(id);
                }
            }
        }
    }

    fn through_choice(
        &self,
        program: &Program,
        id: PredicateNumber,
        group: &[PredicateNumber],
        choice: &Choice,
    ) -> Paths {
        let mut all = Paths {
            one_runs: choice.branches.is_empty(),
            ..Paths::default()
        };
        for branch in &choice.branches {
            let paths = self.through_branch(program, id, group, branch);
            all.one_runs |= paths.one_runs;
            all.one_recurses |= paths.one_recurses;
            all.hindrance = all.hindrance.or(paths.hindrance);
            // The later branches come only after a condition or a loop that leaves.
            let leaves = |goal| {
                matches!(
                    self.treatment(program, goal, program[id].role),
                    Treatment::Leaves(_)
                )
            };
            let is_loop = branch.last().is_some_and(Goal::is_fail) && paths.hindrance.is_some();
            if !paths.one_runs && (is_loop || branch.first().is_some_and(leaves)) {
                break;
            }
        }
        all
    }

    fn through_branch(
        &self,
        program: &Program,
        id: PredicateNumber,
        group: &[PredicateNumber],
        goals: &[Goal],
    ) -> Paths {
        let mut all = Paths {
            one_runs: true,
            ..Paths::default()
        };
        for goal in goals {
            let paths = match (
                self.treatment(program, goal, program[id].role),
                goal.nested().first(),
            ) {
                (Treatment::Rare, _) => Paths::default(),
                (Treatment::Leaves(hindrance), _) => Paths {
                    hindrance: Some(hindrance),
                    ..Paths::default()
                },
                (Treatment::Runs, Some(choice)) => self.through_choice(program, id, group, choice),
                (Treatment::Runs, None) => Paths {
                    one_runs: true,
                    one_recurses: matches!(goal.kind, Kind::Call(callee) if group.contains(&callee)),
                    hindrance: None,
                },
            };
            all.hindrance = all.hindrance.or(paths.hindrance);
            if !paths.one_runs {
                return Paths {
                    hindrance: paths.hindrance,
                    ..Paths::default()
                };
            }
            all.one_recurses |= paths.one_recurses;
        }
        all
    }
}
