//! Marks, for the profiler: the code stores which predicate runs, and who called it.
//!
//! A part counts as its owner, so a predicate that only calls itself stores nothing in its loop.
//! The runtime's `Marks` says how they are read.

use std::collections::BTreeMap;

use ferrolog_core::modules::Indicator;

use super::{
    Block, Callee, Expr, Function, Handler, Primitive, Routine, Statement, Symbol, Unit, VersionId,
};
use crate::graph::Graph;
use crate::prolog::PredicateNumber;

/// One store. A mark is twice the number of a predicate, and one more in specialised code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    At(usize),
    Call { caller: usize, group: usize },
    Arrive(usize),
    Leave(usize),
}

#[derive(Default)]
struct Marker {
    /// The mark of each predicate's general code, and of each version.
    of_predicate: BTreeMap<PredicateNumber, usize>,
    of_version: BTreeMap<VersionId, usize>,
    /// By the number of a predicate.
    groups: BTreeMap<usize, usize>,
}

pub fn add_marks(unit: &mut Unit, key: &dyn Fn(PredicateNumber) -> Indicator) {
    let mut owners = Vec::from_iter(
        unit.predicates
            .iter()
            .map(|it| it.owner)
            .chain(unit.specialised.iter().map(|it| it.owner)),
    );
    owners.sort();
    owners.dedup();
    let mark = |owner| 2 * (1 + owners.partition_point(|&it| it < owner));
    let mut marker = Marker::default();
    marker
        .of_predicate
        .extend(unit.predicates.iter().map(|it| (it.id, mark(it.owner))));
    marker.of_version.extend(
        unit.specialised
            .iter()
            .map(|it| (it.id, mark(it.owner) + 1)),
    );
    // Each function with its mark, and whether anything may call it.
    let mut functions: Vec<(&mut Function, usize, Option<Mark>)> = Vec::new();
    for predicate in &mut unit.predicates {
        let own = mark(predicate.owner);
        let start = |routine| {
            if routine == Routine::Entry {
                Mark::Arrive(own)
            } else {
                Mark::At(own)
            }
        };
        functions.extend(
            predicate
                .functions
                .iter_mut()
                .map(|(routine, it)| (it, own, Some(start(*routine)))),
        );
    }
    for version in &mut unit.specialised {
        let own = mark(version.owner) + 1;
        functions.push((&mut version.function, own, None));
        functions.extend(
            version
                .entry
                .as_mut()
                .map(|it| (it, own, Some(Mark::Arrive(own)))),
        );
    }
    let mut calls = Graph::new();
    (1..=owners.len()).for_each(|it| _ = calls.add_node(it));
    for (function, own, _) in &mut functions {
        marker.visit_callees(&mut function.body, &mut |callee| {
            calls.add_edge(*own / 2, callee / 2)
        });
    }
    for (members, group) in calls.components().into_iter().zip(1..) {
        marker
            .groups
            .extend(members.into_iter().map(|it| (it, group)));
    }
    for (function, own, start) in functions {
        marker.block(&mut function.body, own);
        function.body.splice(..0, start.map(statement));
    }
    unit.marked = owners
        .iter()
        .zip(1..)
        .map(|(&id, number)| (key(id), marker.groups[&number]))
        .collect();
}

fn statement(mark: Mark) -> Statement {
    Statement::Run(Vec::new(), Expr::Mark(mark))
}

fn find<T>(expression: &mut Expr, test: &impl Fn(&Expr) -> Option<T>) -> Option<T> {
    test(expression).or_else(|| expression.parts().into_iter().find_map(|it| find(it, test)))
}

fn find_in<T>(statement: &mut Statement, test: impl Fn(&Expr) -> Option<T>) -> Option<T> {
    statement
        .parts()
        .0
        .into_iter()
        .find_map(|it| find(it, &test))
}

impl Marker {
    /// The mark of what a statement calls.
    fn callee(&self, statement: &mut Statement) -> Option<usize> {
        find_in(statement, |expression| match expression {
            Expr::Version(id) => self.of_version.get(id).copied(),
            Expr::Jump(Callee::General(id) | Callee::Entered(id, _), _) => {
                self.of_predicate.get(id).copied()
            }
            _ => None,
        })
    }

    fn visit_callees(&self, block: &mut Block, visit: &mut impl FnMut(usize)) {
        for statement in block {
            self.callee(statement).into_iter().for_each(&mut *visit);
            statement
                .blocks()
                .into_iter()
                .for_each(|it| self.visit_callees(it, visit));
        }
    }

    fn block(&self, block: &mut Block, own: usize) {
        for mut old in std::mem::take(block) {
            old.blocks().into_iter().for_each(|it| self.block(it, own));
            old.parts()
                .0
                .into_iter()
                .for_each(|it| start_closures(it, own));
            let callee = self.callee(&mut old).filter(|it| it / 2 != own / 2);
            if let Some(callee) = callee {
                let (caller, group) = (own / 2, self.groups[&(callee / 2)]);
                block.extend(
                    (group != self.groups[&caller])
                        .then(|| statement(Mark::Call { caller, group })),
                );
                block.push(statement(Mark::At(callee)));
            }
            let leaves = find_in(&mut old, |it| {
                matches!(it, Expr::Machine(Primitive::Leave, _)).then_some(())
            });
            block.extend(leaves.map(|()| statement(Mark::Leave(own / 2))));
            let answers = find_in(&mut old, |it| {
                matches!(it, Expr::Symbol(Symbol::Answer) | Expr::SameClosure(_)).then_some(())
            });
            let comes_back =
                (callee.is_some() || answers.is_some()) && !matches!(old, Statement::Return(_));
            if let (true, Statement::Try(_, _, Handler::Cases(cases))) = (comes_back, &mut old) {
                let failures = cases.iter_mut().filter(|it| it.0 != Symbol::Left);
                failures.for_each(|it| it.1.insert(0, statement(Mark::At(own))));
            }
            block.push(old);
            block.extend(comes_back.then(|| statement(Mark::At(own))));
        }
    }
}

/// A closure runs within the search that calls it, but is its maker's code.
fn start_closures(expression: &mut Expr, own: usize) {
    match expression {
        Expr::Closure(_, body) => body.insert(0, statement(Mark::At(own))),
        other => other
            .parts()
            .into_iter()
            .for_each(|it| start_closures(it, own)),
    }
}
