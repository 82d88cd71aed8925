//! The variables whose terms no change in place can reach, whatever the program changes.
//!
//! Such a variable is only tested, called, matched with patterns, or given to a parameter that is
//! such a variable. Nothing can tell two copies of its term's outermost cells apart, so those may be
//! built late, twice or never.

use std::collections::BTreeSet;

use crate::graph::UnionFind;
use crate::prolog::{Goal, Kind, Predicate, Program, Term, Var};

/// Sets [`Predicate::transient`], where terms may change.
pub fn find_transient(program: &mut Program) {
    if !program.predicates.iter().any(|it| it.has_mutable_terms) {
        return;
    }
    for predicate in &mut program.predicates {
        predicate.transient = predicate.parameters().collect();
    }
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for id in program.ids() {
            let found = transient_in(program, &program[id]);
            let is_lost = |it| program[id].transient.contains(&it) && !found.contains(&it);
            has_changed |= program[id].parameters().any(is_lost);
            program[id].transient = found;
        }
    }
}

/// A variable that is unified with a parameter does not count: it may be the caller's result.
fn transient_in(program: &Program, predicate: &Predicate) -> BTreeSet<Var> {
    let (mut classes, mut kept) = (UnionFind::new(predicate.variables.len()), Vec::new());
    predicate
        .body
        .visit(&mut |goal| match (&goal.kind, &goal.arguments[..]) {
            (Kind::Unify, [Term::Var(one), Term::Var(other)]) => _ = classes.union(one.0, other.0),
            (Kind::Is | Kind::Cut | Kind::SoftCut, _) => {}
            _ if goal.is_test() => {}
            (_, arguments) => {
                for (position, argument) in arguments.iter().enumerate() {
                    if argument.as_var().is_none() || !only_looks(program, goal, position) {
                        argument.visit_variables(&mut |it| kept.push(it));
                    }
                }
            }
        });
    let mut lasting = BTreeSet::from_iter(kept.iter().map(|it| classes.find(it.0)));
    let mut of_parameters = BTreeSet::new();
    for class in predicate.parameters().map(|it| classes.find(it.0)) {
        // One parameter may become the value of another.
        lasting.extend((!of_parameters.insert(class)).then_some(class));
    }
    let is_transient = |&number: &usize| {
        let class = classes.find(number);
        !lasting.contains(&class) && (number < predicate.arity || !of_parameters.contains(&class))
    };
    (0..predicate.variables.len())
        .filter(is_transient)
        .map(Var)
        .collect()
}

fn only_looks(program: &Program, goal: &Goal, position: usize) -> bool {
    match goal.kind {
        // The goal under a qualifier is not built either.
        Kind::Unify => goal.arguments[1 - position].as_qualified().is_none(),
        Kind::Apply => position == 0,
        Kind::Call(callee) => program[callee].transient.contains(&Var(position)),
        _ => false,
    }
}
