//! Selecting clauses by their guards: the unifications and tests that a branch starts with.
//!
//! Two things come of them. A branch whose guard rules out every later one gets a cut there,
//! which changes no answer; and the keys that branches want of an argument give a switch.
//! Invariant: a branch is skipped only if it would have failed, without an error.

mod exclusion;
mod reader;

use std::collections::{BTreeMap, BTreeSet};

use super::lowering::Lowering;
use crate::ir::{Expr, Operator};
use crate::prolog::{Choice, Goal, Key, Kind, TypeTest, Var};
use crate::settings::Optimisation;
use reader::Guard;

/// The most arguments that one call switches on.
const MOST_SWITCHES: usize = 3;

/// The branches of a choice, ready to lower.
pub struct Selection {
    pub branches: Vec<Vec<Goal>>,
    /// The values that the first branch takes apart, each with a compound key that some branch wants.
    pub inspected: Vec<(Var, Option<Key>)>,
    pub switches: Vec<Switch>,
    pub scan: Option<Scan>,
}

/// A cell of the list with another head than the one sought can match only the last branch,
/// which does nothing but take it apart and make a call.
pub struct Scan {
    pub list: Var,
    pub sought: Var,
    /// No branch matches the empty list.
    pub fails_at_end: bool,
}

/// Which branches can match each key of one value.
pub struct Switch {
    pub variable: Var,
    masks: BTreeMap<Key, u64>,
    otherwise: u64,
}

impl Lowering<'_> {
    pub fn select(&self, choice: &Choice) -> Selection {
        let mut guards: Vec<Guard> = choice
            .branches
            .iter()
            .map(|branch| Guard::read(self, branch))
            .collect();
        for index in 0..guards.len().saturating_sub(1) {
            let (guard, later) = (&guards[index], &guards[index + 1..]);
            let position = later.iter().try_fold(0, |most, other| {
                Some(exclusion::goals_to_exclude(guard, other)?.max(most))
            });
            let is_cut = |position: &usize| {
                guard.goals.get(*position).and_then(Goal::cut_scope) == Some(choice.scope)
            };
            if let Some(position) = position
                .filter(|position| !is_cut(position) && self.allows(Optimisation::Exclusion))
            {
                guards[index].goals.insert(
                    position,
                    Goal::cut(choice.scope).made_by(Optimisation::Exclusion),
                );
            }
        }
        let keyed: BTreeSet<Var> = guards
            .iter()
            .flat_map(|guard| guard.keys.keys().copied())
            .collect();
        let mut switches: Vec<Switch> = keyed
            .into_iter()
            .map(|variable| Switch::new(variable, &guards))
            .filter(|switch| switch.separates() && self.allows(Optimisation::Switches))
            .collect();
        switches.sort_by_key(|switch| {
            (
                !self.is_taken_for_bound(&switch.variable.into()),
                switch.otherwise.count_ones(),
            )
        });
        switches.truncate(MOST_SWITCHES);
        let compound_key = |variable: &Var| {
            let mut keys = guards
                .iter()
                .filter_map(|guard| guard.keys.get(variable))
                .flat_map(|keys| keys.iter());
            keys.find(|key| matches!(key, Key::Functor(_, 1..)))
                .cloned()
        };
        let first_keyed = guards.iter().take(1).flat_map(|guard| guard.keys.keys());
        Selection {
            scan: scan(&guards).filter(|_| self.allows(Optimisation::Scans)),
            inspected: first_keyed
                .map(|variable| (*variable, compound_key(variable)))
                .collect(),
            branches: guards.into_iter().map(|guard| guard.goals).collect(),
            switches,
        }
    }
}

fn scan(guards: &[Guard]) -> Option<Scan> {
    let (last, others) = guards.split_last()?;
    let list = last.only_takes_cell()?;
    let mut goals = last
        .goals
        .iter()
        .skip_while(|goal| matches!(goal.kind, Kind::Unify));
    goals
        .next()
        .filter(|goal| matches!(goal.kind, Kind::Call(_)))?;
    let wanted: Option<Vec<Option<Var>>> = others
        .iter()
        .map(|guard| guard.wants_of_cell(list))
        .collect();
    let wanted = wanted?;
    let fails_at_end = wanted.iter().all(Option::is_some);
    let sought: BTreeSet<Var> = wanted.into_iter().flatten().collect();
    sought
        .first()
        .filter(|_| sought.len() == 1)
        .map(|&sought| Scan {
            list,
            sought,
            fails_at_end,
        })
}

impl Switch {
    fn new(variable: Var, guards: &[Guard]) -> Switch {
        let mut switch = Switch {
            variable,
            masks: BTreeMap::new(),
            otherwise: 0,
        };
        let mut unkeyed = 0;
        for (index, guard) in guards.iter().enumerate() {
            let Some(keys) = guard.keys.get(&variable) else {
                unkeyed |= 1 << index;
                continue;
            };
            for key in keys.iter() {
                *if *key == Key::Other {
                    &mut switch.otherwise
                } else {
                    switch.masks.entry(key.clone()).or_default()
                } |= 1 << index;
            }
        }
        switch
            .masks
            .values_mut()
            .chain([&mut switch.otherwise])
            .for_each(|mask| *mask |= unkeyed);
        for (index, guard) in guards.iter().enumerate() {
            for test in guard.type_tests_of(variable) {
                switch.narrow(1 << index, test);
            }
        }
        switch
    }

    /// Takes a branch away from the keys that cannot pass its type test.
    fn narrow(&mut self, branch: u64, test: TypeTest) {
        for (key, mask) in &mut self.masks {
            if test.kinds() & TypeTest::kinds_of(key) == 0 {
                *mask &= !branch;
            }
        }
        if test == TypeTest::Var {
            self.otherwise &= !branch;
        }
    }

    /// Whether it ever spares a choicepoint: some key has a branch, and lacks a later one.
    fn separates(&self) -> bool {
        let masks = || self.masks.values().copied().chain([self.otherwise]);
        let all = masks().fold(0, |all, mask| all | mask);
        masks().any(|mask| mask != 0 && (all & !mask) >> mask.trailing_zeros() != 0)
    }

    /// The mask of candidates, given the dereferenced word and the mask of all branches.
    pub fn candidates(&self, word: Expr, all: u64) -> Expr {
        let keyed = self
            .masks
            .iter()
            .map(|(key, &mask)| (Some(key.clone()), mask));
        Expr::Select(
            Box::new(Expr::machine("key", [word])),
            keyed.chain([(None, all)]).collect(),
            self.otherwise,
        )
    }
}

/// The set of the candidates that all the masks allow.
pub fn intersection(masks: impl IntoIterator<Item = Expr>, all: u64) -> Expr {
    let mask = masks
        .into_iter()
        .reduce(|left, right| left.binary(Operator::BitAnd, right));
    Expr::Path("Candidates::of").call([mask.unwrap_or(Expr::Mask(all))])
}
