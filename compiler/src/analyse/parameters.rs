//! The parameters that are worth a version for each value that a call shows.

use std::collections::BTreeSet;

use crate::prolog::{Goal, Kind, Predicate, PredicateNumber, Program, Role, Term, Var};

/// A first argument that picks one of so many clauses is a selector.
const FEWEST_SELECTED: usize = 5;

/// For each predicate, the parameters that it uses in some way, or passes on to be so used.
pub struct Parameters(Vec<BTreeSet<usize>>);

impl Parameters {
    pub fn closures(program: &Program, groups: &[Vec<PredicateNumber>]) -> Parameters {
        Parameters::find(program, groups, |predicate| {
            let mut called = BTreeSet::new();
            predicate.body.visit(&mut |goal| {
                if let (Kind::Apply, [closure, ..]) = (&goal.kind, goal.arguments.as_slice()) {
                    closure.visit_variables(&mut |variable| called.extend([variable]));
                }
            });
            Some(called)
        })
    }

    pub fn selectors(program: &Program, groups: &[Vec<PredicateNumber>]) -> Parameters {
        Parameters::find(program, groups, |predicate| {
            let is_keyed = |goal: &Goal| {
                matches!(goal.kind, Kind::Among(_))
                    || goal.is_in_head
                        && matches!(&goal.arguments[..], [Term::Var(Var(0)), key] if key.callable().is_some())
            };
            let keyed = predicate
                .body
                .branches
                .iter()
                .filter_map(|it| it.first())
                .filter(|it| is_keyed(it));
            let is_selector = keyed.count() >= FEWEST_SELECTED;
            (predicate.role == Role::Library)
                .then(|| is_selector.then_some(Var(0)).into_iter().collect())
        })
    }

    pub fn has(&self, id: PredicateNumber, position: usize) -> bool {
        self.0[id.0].contains(&position)
    }

    /// `used` gives the variables that a predicate itself uses so, or `None` if it does not count.
    fn find(
        program: &Program,
        groups: &[Vec<PredicateNumber>],
        used: fn(&Predicate) -> Option<BTreeSet<Var>>,
    ) -> Parameters {
        let mut found = Parameters(vec![BTreeSet::new(); program.predicates.len()]);
        for group in groups {
            let mut grow = |id: PredicateNumber| {
                used(&program[id]).is_some_and(|it| found.add(program, id, it))
            };
            while group.iter().fold(false, |grew, &id| grow(id) | grew) {}
        }
        found
    }

    /// True if the predicate has got new ones.
    fn add(&mut self, program: &Program, id: PredicateNumber, mut used: BTreeSet<Var>) -> bool {
        program[id].body.visit(&mut |goal| {
            for (position, argument) in goal.arguments.iter().enumerate() {
                if matches!(goal.kind, Kind::Call(callee) if self.has(callee, position)) {
                    argument.visit_variables(&mut |variable| used.extend([variable]));
                }
            }
        });
        program[id].body.visit(&mut |goal| {
            if let (Kind::Unify, [Term::Var(parameter), Term::Var(named)]) =
                (&goal.kind, goal.arguments.as_slice())
                && used.contains(named)
            {
                used.insert(*parameter);
            }
        });
        let (known, arity) = (&mut self.0[id.0], program[id].arity);
        let before = known.len();
        known.extend(used.iter().map(|it| it.0).filter(|&it| it < arity));
        known.len() > before
    }
}
