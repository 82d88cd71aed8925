//! Wagers, for specialised code: a side effect that is seldom reached becomes a bail.
//!
//! An evaluator with one `print` instruction, or a recursion that writes only to report an error,
//! then gets versions like a pure predicate. A lost wager costs time, and changes no answer.

use std::collections::BTreeSet;

use crate::analyse::Analysis;
use crate::prolog::{Choice, Goal, Kind, PredicateId, Program, Role};

/// One case among this many is taken for rare.
const FEWEST_CASES: usize = 3;

pub fn wager(mut program: Program, analysis: &mut Analysis) -> Program {
    if !program.settings.allows(crate::Optimisation::Wagers) {
        return program;
    }
    let mut bookmaker = Bookmaker {
        program: &program,
        analysis,
        without_recursion: BTreeSet::new(),
        accepted: BTreeSet::new(),
    };
    let mut bodies = Vec::new();
    for group in &analysis.groups {
        bodies.extend(bookmaker.group(group).into_iter().flatten());
    }
    // Callers come first. One outside every recursion gains nothing, and has more to lose.
    let mut needed = BTreeSet::new();
    for (id, body) in bodies.into_iter().rev() {
        if analysis.is_recursive(id) || needed.contains(&id) {
            needed.extend(callees(&body));
            analysis.wagered.insert(id);
            program[id].body = body;
        }
    }
    program
}

fn callees(choice: &Choice) -> Vec<PredicateId> {
    let mut callees = Vec::new();
    choice.visit(&mut |goal| {
        if let Kind::Call(callee) = goal.kind {
            callees.push(callee);
        }
    });
    callees
}

fn calls(goals: &[Goal], test: impl Fn(PredicateId) -> bool) -> bool {
    let is_match = |goal: &Goal| matches!(goal.kind, Kind::Call(callee) if test(callee));
    goals.iter().any(|goal| goal.any(&is_match))
}

struct Bookmaker<'a> {
    program: &'a Program,
    analysis: &'a Analysis,
    /// The predicates that reach no recursive one, and so do little work.
    without_recursion: BTreeSet<PredicateId>,
    accepted: BTreeSet<PredicateId>,
}

impl Bookmaker<'_> {
    /// New bodies for predicates that call each other, if all their effects are rare.
    fn group(&mut self, group: &[PredicateId]) -> Option<Vec<(PredicateId, Choice)>> {
        let &first = group.first()?;
        let is_light = |callee: &PredicateId| self.without_recursion.contains(callee);
        if callees(&self.program[first].body).iter().all(is_light) {
            self.without_recursion.insert(first);
        }
        let is_library = |&id: &PredicateId| self.program[id].role == Role::Library;
        if self.analysis.is_pure(first) || group.iter().any(is_library) {
            return None;
        }
        let new_body = |&id: &PredicateId| {
            let mut body = self.program[id].body.clone();
            self.choice(&mut body, group).map(|()| (id, body))
        };
        let bodies: Vec<_> = group.iter().map(new_body).collect::<Option<_>>()?;
        // An effect on the only way out of a recursion is sure to be reached.
        let is_way_out = |branch: &Vec<Goal>| {
            !calls(branch, |callee| group.contains(&callee))
                && !matches!(branch.last().map(|goal| &goal.kind), Some(Kind::Bail))
        };
        let has_way_out = |(_, body): &(_, Choice)| body.branches.iter().any(is_way_out);
        bodies.iter().any(has_way_out).then_some(())?;
        self.accepted.extend(group);
        Some(bodies)
    }

    fn acts(&self, goal: &Goal, group: &[PredicateId]) -> bool {
        match goal.kind {
            Kind::Call(callee) if group.contains(&callee) || self.accepted.contains(&callee) => {
                false
            }
            _ => self.analysis.has_effect(goal, Role::User),
        }
    }

    /// Ends each branch at its first effect; `None` if one is not rare.
    fn choice(&self, choice: &mut Choice, group: &[PredicateId]) -> Option<()> {
        let first_effect = |branch: &[Goal]| branch.iter().position(|goal| self.acts(goal, group));
        let acting = choice.branches.iter().filter_map(|it| first_effect(it));
        let is_one_case = choice.branches.len() >= FEWEST_CASES && acting.count() == 1;
        for branch in &mut choice.branches {
            if let Some(position) = first_effect(branch) {
                let (before, after) = branch.split_at(position);
                let is_heavy =
                    |callee| !self.without_recursion.contains(&callee) && !group.contains(&callee);
                let may_generate = before.iter().any(|goal| {
                    matches!(
                        goal.kind,
                        Kind::Call(_) | Kind::Builtin(_) | Kind::Linked(_)
                    )
                });
                let is_rare = is_one_case || (!may_generate && self.gives_up(after));
                // What follows the bail is never lowered, so its callees would get no modes.
                let hides_work = calls(after, is_heavy)
                    || (!self.analysis.is_recursive(group[0]) && calls(before, is_heavy));
                let is_soft_cut = matches!(after[0].kind, Kind::SoftCut);
                (is_rare && !hides_work && !is_soft_cut).then_some(())?;
                branch.splice(
                    position..,
                    [Goal::new(Kind::Bail, Vec::new()).made_by(crate::Optimisation::Wagers)],
                );
            }
            for nested in branch.iter_mut().flat_map(|goal| &mut goal.nested) {
                self.choice(nested, group)?;
            }
        }
        Some(())
    }

    /// Whether goals end as a report of an error does. A cut before `fail` is a negation.
    fn gives_up(&self, goals: &[Goal]) -> bool {
        let Some((last, others)) = goals.split_last() else {
            return false;
        };
        match last.kind {
            Kind::Fail => others.last().is_none_or(|goal| goal.cut_scope().is_none()),
            Kind::Builtin(builtin) => matches!(builtin.name, "throw" | "halt"),
            Kind::Call(callee) if self.without_recursion.contains(&callee) => {
                let branches = &self.program[callee].body.branches;
                branches.iter().all(|branch| self.gives_up(branch))
            }
            _ => false,
        }
    }
}
