//! Marks, for the profiler: the code stores which predicate runs, and who called it.
//!
//! A part counts as its owner, so a predicate that only calls itself has the code that it has
//! without a profile, and is inlined as readily. The runtime's `Marks` says how they are read.

use std::collections::{BTreeMap, BTreeSet};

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
    Call {
        caller: usize,
        group: usize,
    },
    /// `Call` and `At` in one, for code that stores no mark before it returns.
    Visit {
        caller: usize,
        mark: usize,
    },
    Arrive(usize),
}

/// A [`Mark::Visit`] has room for marks below this.
const VISIT_LIMIT: usize = 1 << 16;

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
    let mut leaves = BTreeSet::from_iter(marker.of_version.values().copied());
    for (function, own, start) in &mut functions {
        marker.block(&mut function.body, *own);
        visit_blocks(&mut function.body, &mut |block| {
            let is_at = |it| matches!(mark_of(it), Some(Mark::At(_)));
            if start.is_none() && block.iter().any(is_at) {
                leaves.remove(own);
            }
        });
    }
    leaves.retain(|_| 2 * owners.len() + 1 < VISIT_LIMIT);
    for (function, _, start) in functions {
        visit_blocks(&mut function.body, &mut |block| thin_out(block, &leaves));
        function.body.splice(..0, start.map(statement));
    }
    unit.version_marks = marker.of_version.values().copied().collect();
    unit.marked = owners
        .iter()
        .zip(1..)
        .map(|(&id, number)| (key(id), marker.groups[&number]))
        .collect();
}

fn statement(mark: Mark) -> Statement {
    Statement::Run(Vec::new(), Expr::Mark(mark))
}

fn mark_of(statement: &Statement) -> Option<Mark> {
    match statement {
        Statement::Run(_, Expr::Mark(mark)) => Some(*mark),
        _ => None,
    }
}

/// Visits a block and those within it, also in closures.
fn visit_blocks(block: &mut Block, visit: &mut dyn FnMut(&mut Block)) {
    for statement in block.iter_mut() {
        for inner in statement.blocks() {
            visit_blocks(inner, visit);
        }
        for part in statement.parts().0 {
            visit_closures(part, &mut |body| visit_blocks(body, visit));
        }
    }
    visit(block);
}

/// Saves stores, which are what a profile costs in a tight search.
fn thin_out(block: &mut Block, leaves: &BTreeSet<usize>) {
    let old = std::mem::take(block);
    let is_spare = |at: usize| {
        matches!(mark_of(&old[at]), Some(Mark::At(_))) && starts_with_mark(&old[at + 1..])
    };
    let spare = Vec::from_iter((0..old.len()).map(is_spare));
    for (next, _) in old.into_iter().zip(spare).filter(|it| !it.1) {
        match (block.last().and_then(mark_of), mark_of(&next)) {
            (Some(Mark::Call { caller, .. }), Some(Mark::At(mark))) if leaves.contains(&mark) => {
                block.pop();
                block.push(statement(Mark::Visit { caller, mark }));
            }
            _ => block.push(next),
        }
    }
}

/// Whether a mark is stored before anything that takes time. A check of a limit that fails leaves.
fn starts_with_mark(code: &[Statement]) -> bool {
    let is_brief = |statement: &&Statement| {
        matches!(
            statement,
            Statement::Note(_)
                | Statement::Try(
                    _,
                    Expr::Machine(Primitive::Descend | Primitive::Room | Primitive::Poll, _),
                    Handler::Any(_)
                )
        )
    };
    match code.iter().find(|it| !is_brief(it)) {
        Some(Statement::Labelled(_, inner)) => starts_with_mark(inner),
        first => first.and_then(mark_of).is_some(),
    }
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
            for part in old.parts().0 {
                // A closure runs within the search that calls it, but is its maker's code.
                visit_closures(part, &mut |body| body.insert(0, statement(Mark::At(own))));
            }
            let callee = self.callee(&mut old).filter(|it| it / 2 != own / 2);
            if let Some(callee) = callee {
                let (caller, group) = (own / 2, self.groups[&(callee / 2)]);
                block.extend(
                    (group != self.groups[&caller])
                        .then(|| statement(Mark::Call { caller, group })),
                );
                block.push(statement(Mark::At(callee)));
            }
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

fn visit_closures(expression: &mut Expr, visit: &mut dyn FnMut(&mut Block)) {
    match expression {
        Expr::Closure(_, body) => visit(body),
        other => other
            .parts()
            .into_iter()
            .for_each(|it| visit_closures(it, visit)),
    }
}
