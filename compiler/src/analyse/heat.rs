//! A guess at where a program spends its time, by which a build is bounded.
//!
//! It comes from a training run, or else from how deep in loops a predicate lies. A wrong guess
//! costs speed, never an answer.

use std::collections::BTreeSet;

use ferrolog_core::database::samples::Profile;

use super::Analysis;
use crate::graph::reachable;
use crate::prolog::{Goal, Kind, Name, Predicate, PredicateNumber, Program, Role, Term};

/// Deeper loops are taken to be no hotter.
const DEEPEST: usize = 4;
/// A program runs little of the libraries that it loads with `--library`. Without training, their
/// code is taken to be this many times less use than its own.
const BORROWED_DISCOUNT: usize = 32;

/// By predicate.
pub struct Heat {
    pub is_trained: bool,
    is_cold: Vec<bool>,
    is_unrun: Vec<bool>,
    weights: Vec<usize>,
    is_borrowed: Vec<bool>,
}

impl Heat {
    /// `starts` has the names from which all runs start, if the program has a main goal.
    pub fn of(
        program: &Program,
        analysis: &Analysis,
        starts: Option<&BTreeSet<String>>,
        profile: Option<&Profile>,
    ) -> Heat {
        let edges: Vec<Vec<PredicateNumber>> = program
            .ids()
            .map(|id| references(program, id, &|_| true))
            .collect();
        let Some(profile) = profile else {
            let named = starts
                .into_iter()
                .flatten()
                .flat_map(|it| Vec::from_iter(program.namesakes(&Name::new(it), 0)));
            let reached = reachable(named, |id| edges[id.0].iter().copied());
            return Heat {
                is_trained: false,
                is_cold: program
                    .ids()
                    .map(|id| starts.is_some() && !reached.contains(&id))
                    .collect(),
                is_unrun: vec![false; edges.len()],
                weights: depths(program, analysis),
                is_borrowed: Vec::from_iter(
                    program
                        .ids()
                        .map(|id| program[program.owner_of(id)].is_borrowed),
                ),
            };
        };
        let samples = |id| Some(profile.get(&program.key(id))?.values().sum::<usize>());
        let is_unrun =
            |id: PredicateNumber| program[id].role != Role::Dispatcher && samples(id).is_none();
        // A loop that is driven by failure may call nothing that could be sampled.
        let weight = |id: PredicateNumber| {
            samples(id).map_or(0, |it| it + usize::from(has_loop(&program[id])))
        };
        let weights: Vec<usize> = program.ids().map(weight).collect();
        let mut callers = vec![Vec::new(); edges.len()];
        for caller in program.ids().filter(|&it| !is_unrun(it)) {
            edges[caller.0]
                .iter()
                .for_each(|callee| callers[callee.0].push(caller));
        }
        let sampled = program.ids().filter(|it| weights[it.0] > 0);
        let warm = reachable(sampled, |id| callers[id.0].iter().copied());
        Heat {
            is_trained: true,
            is_cold: program.ids().map(|id| !warm.contains(&id)).collect(),
            is_unrun: program.ids().map(is_unrun).collect(),
            is_borrowed: vec![false; weights.len()],
            weights,
        }
    }

    /// Whether the main goal seems never to reach it, or training spent no time under it.
    pub fn is_cold(&self, id: PredicateNumber) -> bool {
        self.is_cold[id.0]
    }

    /// Whether training never called it.
    pub fn is_unrun(&self, id: PredicateNumber) -> bool {
        self.is_unrun[id.0]
    }

    /// What code of some size for a predicate costs, beside its use. The lowest comes first.
    pub fn price(&self, id: PredicateNumber, size: usize) -> usize {
        let discount = BORROWED_DISCOUNT.pow(self.is_borrowed[id.0].into());
        size * 1000 * discount / (1 + self.weights[id.0])
    }

    pub fn is_sampled(&self, id: PredicateNumber) -> bool {
        self.is_trained && self.weights[id.0] > 0
    }
}

/// The predicates that some of a predicate's goals call, or name in a term.
pub fn references(
    program: &Program,
    id: PredicateNumber,
    counts: &dyn Fn(&Goal) -> bool,
) -> Vec<PredicateNumber> {
    let (mut found, mut named) = (BTreeSet::new(), BTreeSet::new());
    let mut name = |term: &Term| {
        term.visit(&mut |it| {
            named.extend(
                it.callable()
                    .map(|(name, given)| (name.clone(), given.len())),
            )
        })
    };
    program[id]
        .rows
        .iter()
        .flat_map(|rows| rows.iter().flatten())
        .for_each(&mut name);
    program[id].body.visit(&mut |goal| {
        if counts(goal) {
            goal.arguments.iter().for_each(&mut name);
            if let Kind::Call(callee) = goal.kind {
                found.insert(callee);
            }
        }
    });
    found.extend(
        named
            .iter()
            .flat_map(|(name, given)| program.namesakes(name, *given)),
    );
    found.into_iter().collect()
}

fn has_loop(predicate: &Predicate) -> bool {
    let ends_in_failure = |branch: &Vec<Goal>| matches!(&branch[..], [.., before, last] if last.is_fail() && before.cut_scope().is_none());
    let holds_one = |goal: &Goal| {
        goal.nested()
            .iter()
            .any(|it| it.branches.iter().any(ends_in_failure))
    };
    predicate.body.branches.iter().any(ends_in_failure) || predicate.body.any(&holds_one)
}

/// How many recursions and loops each predicate lies under, its own included.
fn depths(program: &Program, analysis: &Analysis) -> Vec<usize> {
    // A closure is mostly called from a loop.
    let mut depths: Vec<usize> = program
        .ids()
        .map(|id| usize::from(analysis.is_named(id)))
        .collect();
    for group in analysis.groups.iter().rev() {
        let loops = group
            .iter()
            .any(|&id| analysis.is_recursive(id) || has_loop(&program[id]));
        let above = group.iter().map(|id| depths[id.0]).max().unwrap_or(0);
        let depth = (above + usize::from(loops)).min(DEEPEST);
        for &id in group {
            depths[id.0] = depth;
            program[id].body.visit(&mut |goal| {
                if let Kind::Call(callee) = goal.kind {
                    depths[callee.0] = depths[callee.0].max(depth);
                }
            });
        }
    }
    depths
}
