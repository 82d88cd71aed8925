//! Outlining: the pure stretches of a predicate with side effects become predicates.
//!
//! Specialised code is entered only at a predicate, so this is what lets the search in
//! `main :- generate(X), test(X), !, write(X).` run specialised, up to and with the cut.
//! A search whose answers go to general code runs there too, and gets the same help.
//!
//! Sound because a stretch holds no cut of an outer choice, is given every variable that anything
//! else mentions, and cuts its own alternatives only where a cut follows it anyway.

use std::collections::BTreeSet;

use crate::analyse::{Analysis, builtins};
use crate::prolog::{
    Callee, Choice, Goal, Kind, Predicate, PredicateNumber, Program, Role, Var, variables_of,
};
use crate::settings::Optimisation;

/// What the first inference found out about searches, which general code cannot enter.
#[derive(Default)]
pub struct Searches {
    /// Those that general code calls.
    pub called: Vec<PredicateNumber>,
    /// The predicates that are searches in some mode, or have been inlined and so may be in one.
    pub possible: BTreeSet<PredicateNumber>,
}

/// Which stretches become predicates.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stretches {
    Longest,
    /// Those that have at most one answer by their form, and calls that pass closures.
    Committed,
}

pub fn outline(mut program: Program, analysis: &Analysis) -> Program {
    for id in program.ids().filter(|&id| !analysis.is_pure(id)) {
        outline_in(&mut program, id, analysis, Stretches::Longest);
    }
    program
}

/// Gives the searches that run in their general version parts that can be entered.
/// False if they have none.
pub fn outline_searches(program: &mut Program, analysis: &Analysis, searches: &Searches) -> bool {
    let (count, mut pending, mut seen) = (
        program.predicates.len(),
        searches.called.clone(),
        BTreeSet::new(),
    );
    while let Some(id) = pending.pop() {
        if seen.insert(id) {
            outline_in(program, id, analysis, Stretches::Committed);
            program[id].body.visit(&mut |goal| match goal.kind {
                Kind::Call(callee) if searches.possible.contains(&callee) => pending.push(callee),
                _ => {}
            });
        }
    }
    program.predicates[count..]
        .iter_mut()
        .for_each(|part| part.is_kept_apart = true);
    program.predicates.len() > count
}

fn outline_in(
    program: &mut Program,
    id: PredicateNumber,
    analysis: &Analysis,
    stretches: Stretches,
) {
    // A part has general code, which a dispatcher that it called would lack.
    if matches!(program[id].role, Role::Library | Role::Dispatcher)
        || !program.settings.allows(Optimisation::Outlining)
    {
        return;
    }
    let mut predicate = program[id].clone();
    let mut body = predicate.body.clone();
    let parameters = predicate.parameters().collect();
    Outliner {
        program,
        predicate: &mut predicate,
        analysis,
        stretches,
    }
    .choice(&mut body, &parameters);
    predicate.body = body;
    program[id] = predicate;
}

struct Outliner<'a> {
    program: &'a mut Program,
    predicate: &'a mut Predicate,
    analysis: &'a Analysis,
    stretches: Stretches,
}

/// Whether a goal may do real work, unlike a unification or a test.
fn is_call(goal: &Goal) -> bool {
    match goal.kind {
        Kind::Builtin(builtin) => builtins::is_generator(builtin),
        _ => matches!(goal.kind, Kind::Call(_)),
    }
}

impl Outliner<'_> {
    fn choice(&mut self, choice: &mut Choice, outside: &BTreeSet<Var>) {
        for branch in &mut choice.branches {
            let mut start = 0;
            while start < branch.len() {
                self.stretch_at(branch, start, outside);
                start += 1;
            }
        }
    }

    fn is_movable(&self, goal: &Goal) -> bool {
        // A closure from elsewhere may well have side effects.
        let is_unsafe = |goal: &Goal| {
            matches!(goal.kind, Kind::Apply)
                || self.analysis.has_effect(goal, Role::User)
                || self.passes_effect(goal)
        };
        !goal.any(&is_unsafe) && !goal.cuts_outside()
    }

    /// The closures that a call passes.
    fn closures<'goal>(&self, goal: &'goal Goal) -> Vec<&'goal crate::prolog::Term> {
        let Kind::Call(callee) = goal.kind else {
            return Vec::new();
        };
        let is_closure = |position: &usize| {
            self.analysis.is_pure(callee) && self.analysis.is_closure_parameter(callee, *position)
        };
        (0..goal.arguments.len())
            .filter(is_closure)
            .map(|position| &goal.arguments[position])
            .collect()
    }

    fn passes_effect(&self, goal: &Goal) -> bool {
        self.closures(goal)
            .into_iter()
            .map(|closure| closure.unqualified())
            .filter_map(|(module, closure)| Some((module, closure.callable()?)))
            .any(|(module, (name, arguments))| {
                let callee = |extra| {
                    self.program
                        .meaning(&module, name, arguments.len() + extra)
                        .callee
                };
                (0..8)
                    .map(callee)
                    .any(|it| matches!(it, Callee::Static(id) if !self.analysis.is_pure(id)))
            })
    }

    fn length_of_stretch(&self, goals: &[Goal]) -> usize {
        let longest = goals
            .iter()
            .take_while(|goal| self.is_movable(goal))
            .count();
        let is_committed = goals
            .get(longest)
            .is_some_and(|goal| goal.cut_scope().is_some())
            || goals[..longest]
                .iter()
                .any(|goal| matches!(goal.kind, Kind::Fail));
        if self.stretches == Stretches::Longest || is_committed {
            return longest;
        }
        let stands_alone = goals[0].is_aggregation() || !self.closures(&goals[0]).is_empty();
        longest.min(stands_alone.into())
    }

    /// Replaces the stretch that starts at a goal, if there is one worth a predicate.
    fn stretch_at(&mut self, branch: &mut Vec<Goal>, start: usize, outside: &BTreeSet<Var>) {
        if !branch[start].any(&is_call) {
            return;
        }
        let end = start + self.length_of_stretch(&branch[start..]);
        let mut around = variables_of(branch[..start].iter().chain(&branch[end.max(start + 1)..]));
        around.extend(outside);
        if end == start {
            let goal = &mut branch[start];
            goal.arguments
                .iter()
                .for_each(|term| term.visit_variables(&mut |variable| around.extend([variable])));
            return goal
                .nested_mut()
                .iter_mut()
                .for_each(|choice| self.choice(choice, &around));
        }
        let mut goals = branch[start..end].to_vec();
        let commits = branch
            .get(end)
            .is_some_and(|goal| goal.cut_scope().is_some());
        let is_one_call = goals.iter().filter(|goal| goal.any(&is_call)).count() == 1
            && goals[0].nested().is_empty();
        let commits = commits || goals.iter().any(|goal| matches!(goal.kind, Kind::Fail));
        if is_one_call && !commits && self.closures(&goals[0]).is_empty() {
            return;
        }
        let shared: Vec<Var> = variables_of(&goals)
            .intersection(&around)
            .copied()
            .collect();
        let scope = self.predicate.new_variable("Barrier");
        goals.extend(commits.then(|| Goal::cut(scope)));
        let (id, arguments) = self.program.extract(
            self.predicate,
            "pure",
            &Choice {
                scope,
                branches: vec![goals],
            },
            &shared,
        );
        let call = Goal::new(Kind::Call(id), arguments).made_by(Optimisation::Outlining);
        branch.splice(start..end, [call]);
    }
}
