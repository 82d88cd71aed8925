//! Selecting clauses by their guards: the unifications and tests that a branch starts with.
//!
//! Two things come of them. A branch whose guard rules out every later one gets a cut there,
//! which changes no answer; and the keys that branches want of an argument give a switch.
//! Invariant: a branch is skipped only if it would have failed, without an error.

mod exclusion;
mod reader;
mod switch;

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_loader::Assignment;
use reader::Guard;
pub use reader::{Path, Wanted};

use super::executor::{Executor, Tier};
use crate::prolog::{Choice, Form, Goal, Key, Kind, Var};
use crate::settings::Optimisation;

pub use switch::{Switch, intersection};

/// The most arguments that one call switches on.
const MOST_SWITCHES: usize = 3;

/// The branches of a choice, ready to execute.
pub struct Selection<F> {
    /// For each branch, the keys that it wants.
    pub keys: Vec<BTreeMap<Path, Wanted>>,
    /// The values that must hold no attributed variable, for the tests that have moved and the
    /// branches that are ruled out.
    pub overtaken: BTreeSet<Var>,
    pub branches: Vec<Vec<Goal<F>>>,
    /// The values that the first branch takes apart, each with a compound key that some branch wants.
    pub inspected: Vec<(Var, Option<Key>)>,
    pub switches: Vec<Switch>,
    /// The value that the first branch takes, for good, if it is unbound.
    pub screened: Option<Var>,
}

/// A cell of the list with another head than the one sought can match only the last branch,
/// which has nothing but unifications before its only call. Execution has yet to show that they
/// cannot fail on a cell, and that the call is a loop that only moves along the list.
pub struct Scan {
    pub list: Var,
    pub sought: Var,
    /// No branch matches the empty list.
    pub fails_at_end: bool,
}

impl<F: Form> Selection<F> {
    /// The branches as they are, all of which are tried.
    pub fn of_all(choice: &Choice<F>) -> Self {
        let (inspected, switches, overtaken, screened) = Default::default();
        let keys = choice.branches.iter().map(|_| BTreeMap::new()).collect();
        Selection {
            branches: choice.branches.clone(),
            keys,
            inspected,
            switches,
            overtaken,
            screened,
        }
    }
}

impl<F: Form> Executor<'_, F> {
    fn guards(&self, choice: &Choice<F>) -> Vec<Guard<F>> {
        let mut guards: Vec<Guard<F>> = choice
            .branches
            .iter()
            .map(|branch| Guard::read(self, branch))
            .collect();
        for index in 0..guards.len().saturating_sub(1) {
            if let Some((position, cut)) = self.excluding_cut(&guards[index..], choice.scope) {
                let facts = &guards[index].facts;
                let established = &facts[..facts.partition_point(|it| it.0 <= position)];
                let unseen = |later| exclusion::unseen_values(established, later);
                let unseen = Vec::from_iter(guards[index + 1..].iter().flat_map(unseen));
                guards[index].overtaken.extend(unseen);
                guards[index].goals.insert(position, cut);
            }
        }
        guards
    }

    pub fn select(&self, choice: &Choice<F>) -> Selection<F> {
        let mut guards = self.guards(choice);
        let compound_key = |path: &Path| {
            let wanted = guards.iter().filter_map(|guard| guard.keys.get(path));
            let mut keys = wanted.flat_map(|wanted| wanted.keys.iter());
            keys.find(|key| matches!(key, Key::Functor(_, 1..)))
                .cloned()
        };
        let first_keyed = guards.iter().take(1).flat_map(|guard| guard.keys.keys());
        let whole_values = first_keyed.filter(|path| path.depth() == 0);
        Selection {
            screened: guards.first().and_then(|it| it.screened(choice.scope)),
            inspected: whole_values
                .map(|path| (path.root, compound_key(path)))
                .collect(),
            switches: self.switches(&guards, choice.scope),
            overtaken: guards
                .iter()
                .flat_map(|guard| guard.overtaken.iter().copied())
                .collect(),
            keys: guards
                .iter_mut()
                .map(|guard| std::mem::take(&mut guard.keys))
                .collect(),
            branches: guards.into_iter().map(|guard| guard.goals).collect(),
        }
    }

    pub fn scan(&self, choice: &Choice<F>) -> Option<Scan> {
        let (call, before) = choice.branches.last()?.split_last()?;
        let only_unifies = before.iter().all(|goal| matches!(goal.kind, Kind::Unify));
        (only_unifies && matches!(call.kind, Kind::Call(_)) && self.allows(Optimisation::Scans))
            .then_some(())?;
        scan(&self.guards(choice))
    }

    /// A value that only may be unbound, and that the branches are about. Most likely it picks one,
    /// unless another value does, or is matched in step with it as in `append/3`.
    pub fn doubtful_subject(&self, selection: &Selection<F>) -> Option<Var> {
        let (first, others) = selection.keys.split_first()?;
        let is_subject = |path: &&Path| {
            path.depth() == 0
                && others.iter().all(|it| it.contains_key(path))
                && others.iter().any(|it| it[*path].keys != first[*path].keys)
        };
        let subjects: Vec<&Path> = first.keys().filter(is_subject).collect();
        let subject = *subjects
            .first()
            .filter(|it| self.guess(&it.root.into()).is_doubtful())?;
        let is_mirrored = |keys: &BTreeMap<Path, Wanted>| {
            keys.iter().any(|(path, wanted)| {
                !subjects.contains(&path) && path.depth() == 0 && wanted.keys == keys[subject].keys
            })
        };
        let has_rival = subjects
            .iter()
            .any(|it| self.is_taken_for_bound(&it.root.into()))
            || selection.keys.iter().any(is_mirrored);
        (!has_rival).then_some(subject.root)
    }

    /// The cut that the first guard can have since it rules out the others, and its position.
    ///
    /// They would be tried only after the first branch has answered. Where terms change for good,
    /// what its guard found may then no longer hold, so only lasting facts count.
    fn excluding_cut(&self, guards: &[Guard<F>], scope: Var) -> Option<(usize, Goal<F>)> {
        let (guard, later) = guards
            .split_first()
            .filter(|_| self.allows(Optimisation::Exclusion))?;
        let (facts, must_be_atomic) = match self.predicate.assignment {
            Assignment::ForGood => guard.lasting_facts(self.tier),
            _ => (guard.facts.clone(), BTreeSet::new()),
        };
        let further =
            |most: usize, other| Some(exclusion::goals_to_exclude(&facts, other)?.max(most));
        let position = later.iter().try_fold(0, further)?;
        let has_cut = guard.goals.get(position).and_then(Goal::cut_scope) == Some(scope);
        let mut cut = Goal::cut(scope).made_by(Optimisation::Exclusion);
        cut.arguments
            .extend(must_be_atomic.into_iter().map(Var::into));
        (!has_cut).then_some((position, cut))
    }

    fn switches(&self, guards: &[Guard<F>], scope: Var) -> Vec<Switch> {
        if !self.allows(Optimisation::Switches) {
            return Vec::new();
        }
        let mut switches = switch::on_values(guards);
        switches.sort_by_key(|it| {
            (
                !self.is_taken_for_bound(&it.variable().into()),
                it.unkeyed_count(),
            )
        });
        switches.truncate(MOST_SWITCHES);
        // Specialised code tells parts apart by exclusion.
        if self.tier == Tier::General
            && self.predicate.assignment != Assignment::ForGood
            && self.allows(Optimisation::DeepSwitches)
        {
            switches.extend(switch::on_part(guards, scope));
        }
        switches
    }
}

fn scan<F: Form>(guards: &[Guard<F>]) -> Option<Scan> {
    let (last, others) = guards.split_last()?;
    let list = last.only_takes_cell()?;
    matches!(last.goals.last()?.kind, Kind::Call(_)).then_some(())?;
    let wanted: Option<Vec<Option<Var>>> = others
        .iter()
        .map(|guard| guard.wants_of_cell(list))
        .collect();
    let wanted = wanted?;
    let fails_at_end = wanted.iter().all(Option::is_some);
    let sought: BTreeSet<Var> = wanted.into_iter().flatten().collect();
    let sought = *sought.first().filter(|_| sought.len() == 1)?;
    Some(Scan {
        list,
        sought,
        fails_at_end,
    })
}
