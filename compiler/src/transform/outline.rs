//! Outlining: searches and failure-driven loops become predicates.
//!
//! Specialised code is entered only at a predicate. So a general predicate gets one for each search
//! that ends in it, up to and with the cut. In any predicate, a loop gets one, so that it can be
//! entered after its caller has left; a loop over a range can then be entered midway too.
//!
//! Sound because a stretch holds no cut of an outer choice, is given every variable that anything
//! else mentions, and cuts its own alternatives only where a cut follows it anyway.

use std::collections::BTreeSet;

use crate::analyse::{Analysis, Treatment, builtins};
use crate::prolog::{
    Choice, Goal, Intrinsic, Kind, Predicate, PredicateNumber, Program, Role, Term, Var,
    variables_of,
};
use crate::settings::Optimisation;

/// A range of fewer numbers is not worth entering again.
const SHORTEST_RANGE: i64 = 32;

pub fn outline(mut program: Program, analysis: &Analysis) -> Program {
    let (count, mut id) = (program.predicates.len(), PredicateNumber(0));
    // New predicates join the end, and have their turn.
    while id.0 < program.predicates.len() && program.settings.allows(Optimisation::Outlining) {
        if program[id].role != Role::Library {
            let mut predicate = program[id].clone();
            let (mut body, parameters) = (predicate.body.clone(), predicate.parameters().collect());
            let (is_general, is_part) = (!analysis.runs(id), id.0 >= count);
            let mut outliner = Outliner {
                program: &mut program,
                predicate: &mut predicate,
                analysis,
                is_general,
            };
            outliner.choice(&mut body, &parameters, is_part);
            predicate.body = body;
            program[id] = predicate;
        }
        id.0 += 1;
    }
    program
}

struct Outliner<'a> {
    program: &'a mut Program,
    predicate: &'a mut Predicate,
    analysis: &'a Analysis,
    is_general: bool,
}

/// Whether a goal may have several answers.
fn may_generate(goal: &Goal) -> bool {
    match goal.kind {
        Kind::Builtin(builtin) => builtins::takes_control(builtin),
        _ => matches!(goal.kind, Kind::Call(_) | Kind::Linked(_) | Kind::Apply),
    }
}

fn is_long_range(goal: &Goal) -> bool {
    goal.intrinsic() == Some(Intrinsic::Between)
        && !matches!(goal.arguments[..], [Term::Int(low), Term::Int(high), _] if high - low < SHORTEST_RANGE)
}

impl Outliner<'_> {
    /// In a part, the first goal is the loop that it was made for, and only ranges are outlined again.
    fn choice(&mut self, choice: &mut Choice, outside: &BTreeSet<Var>, is_part: bool) {
        for branch in &mut choice.branches {
            let mut start = 0;
            while start < branch.len() {
                let may_start = !is_part || start > 0 && is_long_range(&branch[start]);
                match may_start
                    .then(|| self.length_of_stretch(&branch[start..]))
                    .flatten()
                {
                    Some(length) => {
                        start += self.extract(branch, start..start + length, outside) - 1
                    }
                    None => self.within(branch, start, outside),
                }
                start += 1;
            }
        }
    }

    fn within(&mut self, branch: &mut [Goal], position: usize, outside: &BTreeSet<Var>) {
        if branch[position].nested().is_empty() {
            return;
        }
        let mut around = variables_of(branch[..position].iter().chain(&branch[position + 1..]));
        around.extend(outside);
        let goal = &mut branch[position];
        goal.arguments
            .iter()
            .for_each(|term| term.visit_variables(&mut |variable| around.extend([variable])));
        goal.nested_mut()
            .iter_mut()
            .for_each(|choice| self.choice(choice, &around, false));
    }

    fn is_movable(&self, goal: &Goal) -> bool {
        let leaves = |goal: &Goal| {
            matches!(
                self.analysis.treatment(self.program, goal, Role::User),
                Treatment::Leaves(_)
            )
        };
        !goal.any(&leaves) && !goal.cuts_outside() && !goal.is_guard()
    }

    /// How many of the first goals are worth a predicate.
    fn length_of_stretch(&self, goals: &[Goal]) -> Option<usize> {
        goals.first().filter(|it| it.any(&may_generate))?;
        let (stretch, after) =
            goals.split_at(goals.iter().take_while(|it| self.is_movable(it)).count());
        let (first, last) = stretch.first().zip(stretch.last())?;
        let is_cut = after.first().is_some_and(|it| it.cut_scope().is_some());
        let is_negated = is_cut && after.get(1).is_some_and(Goal::is_fail);
        let has_consumer = stretch.len() > 1 + usize::from(last.is_fail());
        let is_worthwhile = if self.is_general {
            is_cut || last.is_fail() || has_consumer && is_long_range(first)
        } else {
            has_consumer
                && may_generate(first)
                && (last.is_fail() || is_negated || is_cut && is_long_range(first))
        };
        is_worthwhile.then_some(stretch.len())
    }

    /// Returns how many goals take the place of the stretch.
    fn extract(
        &mut self,
        branch: &mut Vec<Goal>,
        stretch: std::ops::Range<usize>,
        outside: &BTreeSet<Var>,
    ) -> usize {
        let mut around = variables_of(branch[..stretch.start].iter().chain(&branch[stretch.end..]));
        around.extend(outside);
        let mut goals = branch[stretch.clone()].to_vec();
        let mut calls = Vec::new();
        let low = is_long_range(&goals[0]).then(|| self.predicate.new_variable("Low"));
        if let Some(low) = low {
            calls.push(Goal::unify(
                low,
                std::mem::replace(&mut goals[0].arguments[0], low.into()),
            ));
            around.extend(variables_of(&calls));
        }
        let shared: Vec<Var> = variables_of(&goals)
            .intersection(&around)
            .copied()
            .collect();
        let (scope, fails) = (
            self.predicate.new_variable("Barrier"),
            goals.last().is_some_and(Goal::is_fail),
        );
        let is_cut = branch
            .get(stretch.end)
            .is_some_and(|goal| goal.cut_scope().is_some());
        goals.extend(is_cut.then(|| Goal::cut(scope)));
        let body = Choice {
            scope,
            branches: vec![goals],
        };
        let (id, arguments) = self
            .program
            .extract(self.predicate, "search", &body, &shared);
        self.program[id].is_kept_apart = true;
        self.program[id].range_start = arguments
            .iter()
            .position(|it| low.is_some() && it.as_var() == low)
            .map(Var);
        calls.push(Goal::new(Kind::Call(id), arguments).made_by(Optimisation::Outlining));
        calls.extend(fails.then(Goal::fail));
        let count = calls.len();
        branch.splice(stretch, calls);
        count
    }
}
