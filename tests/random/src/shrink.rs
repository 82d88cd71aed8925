//! Reduces a failing program to a few clauses, and names the optimisations that the failure needs.

use ferrolog_compiler::Optimisation;

use crate::batch::Batch;
use crate::check::{Checker, Difference, Side};
use crate::coverage::Coverage;
use crate::program::Program;
use crate::term::Term;

/// So many smaller programs are tried with one call of rustc.
const CANDIDATES_IN_A_BATCH: usize = 16;

/// The smallest program that some deletions lead to. `first_failing` picks from candidates.
pub fn shrink(
    mut program: Program,
    mut first_failing: impl FnMut(&[Program]) -> Option<usize>,
) -> Program {
    loop {
        let candidates = reductions(&program);
        let mut chunks = candidates.chunks(CANDIDATES_IN_A_BATCH);
        match chunks.find_map(|chunk| first_failing(chunk).map(|position| &chunk[position])) {
            Some(smaller) => program = smaller.clone(),
            None => return program,
        }
    }
}

/// What one deletion makes of a program, the smallest first.
fn reductions(program: &Program) -> Vec<Program> {
    let mut found = vec![Program {
        is_module: false,
        ..program.clone()
    }];
    for (index, clause) in program.clauses.iter().enumerate() {
        let mut edited = |edit: &dyn Fn(&mut Vec<Term>)| {
            found.push(program.clone());
            found
                .last_mut()
                .into_iter()
                .for_each(|copy| edit(&mut copy.clauses));
        };
        edited(&|clauses| _ = clauses.remove(index));
        // Halving gets a long table down sooner.
        edited(&|clauses| {
            let rest = &clauses[index..];
            let siblings = rest
                .iter()
                .take_while(|it| it.defined_name() == clause.defined_name());
            let end = index + siblings.count().div_ceil(2);
            clauses.drain(index..end);
        });
        // Without its goals a recursion would be endless, but no longer bottomless.
        for body in simpler_bodies(&clause.body())
            .into_iter()
            .filter(|_| !program.is_bottomless)
        {
            edited(&|clauses| {
                clauses[index] = Term::clause(clause.head().clone(), body.conjuncts())
            });
        }
    }
    for (index, query) in program.queries.iter().enumerate() {
        for simpler in simpler_bodies(query)
            .into_iter()
            .chain(shorter_lists(query))
        {
            found.push(program.clone());
            found
                .last_mut()
                .into_iter()
                .for_each(|copy| copy.queries[index] = simpler.clone());
        }
    }
    let mut found: Vec<Program> = found
        .into_iter()
        .map(Program::without_unreachable)
        .collect();
    found.retain(|candidate| candidate.size() < program.size());
    found.sort_by_cached_key(|candidate| (candidate.size(), candidate.clone()));
    found.dedup();
    found
}

/// The body without one goal, or with a construct replaced by one of its goals.
fn simpler_bodies(body: &Term) -> Vec<Term> {
    let mut found = Vec::new();
    for path in body.sequences() {
        let goals = body.at(&path).conjuncts();
        for (index, goal) in goals.iter().enumerate() {
            let inner = goal
                .goal_positions()
                .iter()
                .map(|&position| goal.at(&[position]).conjuncts());
            for replacement in inner.chain([Vec::new()]) {
                let mut copy = body.clone();
                let shorter = [&goals[..index], &replacement, &goals[index + 1..]].concat();
                *copy.at_mut(&path) = Term::conjunction(shorter);
                found.push(copy);
            }
        }
    }
    found
}

fn shorter_lists(term: &Term) -> Vec<Term> {
    let mut found = Vec::new();
    for path in term.paths() {
        if let (".", [_, tail]) = term.at(&path).parts() {
            for shorter in [tail.clone(), Term::list(Vec::new())] {
                let mut copy = term.clone();
                *copy.at_mut(&path) = shorter;
                found.push(copy);
            }
        }
    }
    found
}

/// A small program with the same difference, and its culprits.
pub fn explain(checker: Checker, batch: &Batch, difference: &Difference) -> String {
    let first = |batch: &Batch| {
        let found = checker.check_sides(batch, &[difference.side], &mut Coverage::default());
        found
            .into_iter()
            .find(|other| other.side == difference.side)
    };
    let mut program = batch.programs[difference.program].clone();
    if difference.side != Side::Compiler {
        program.queries = vec![program.queries.swap_remove(difference.query)];
    }
    let program = program.without_unreachable();
    let alone = |program: &Program| batch.with(vec![program.clone()]);
    if first(&alone(&program)).is_none() {
        return format!(
            "{program}{}\nIt differs only beside the other programs of its batch.",
            difference.description
        );
    }
    let program = shrink(program, |candidates| {
        let position = first(&batch.with(candidates.to_vec()))?.program;
        // Its neighbours change how the library is compiled.
        first(&alone(&candidates[position])).and(Some(position))
    });
    let description = first(&alone(&program))
        .map(|it| it.description)
        .unwrap_or_default();
    let is_needed = |&&optimisation: &&Optimisation| {
        let mut without = alone(&program);
        without.settings.disabled.insert(optimisation);
        !matches!(difference.side, Side::Peer(_)) && first(&without).is_none()
    };
    let culprits: Vec<_> = Optimisation::ALL.iter().filter(is_needed).collect();
    format!("{program}{description}\nIt goes away without any one of: {culprits:?}")
}

#[cfg(test)]
mod tests {
    use super::shrink;
    use crate::program::Program;
    use crate::term::{Term, read_all};

    #[test]
    fn only_what_the_failure_needs_is_left() {
        let clauses =
            read_all("p([]). p([X|Xs]) :- q(X), ( r -> once(bad(X)) ; r ), p(Xs). q(1). q(2). r.");
        let program = Program::new(clauses, vec![Term::parse("r, p([1, 2])")]);
        let small = shrink(program, |all| {
            all.iter().position(|it| it.mentions(&["bad"]))
        });
        assert_eq!(small.to_string(), "p([X|Xs]) :- bad(X).\n?- p([]).\n");
    }
}
