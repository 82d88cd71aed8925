//! Flattening, for the general version: a nested choice becomes a predicate, unless it is an
//! if-then-else on tests that can run in line.
//!
//! Afterwards no goal has nested goals. A cut that reaches out of its new predicate gets the
//! barrier as an argument, since a scope is a variable like any other. A part is given every
//! variable that anything outside it mentions.
//!
//! `p(X) :- q(X, Y), ( r(Y), ! ; s(X) ).` becomes `p(X) :- q(X, Y), p1(X, Y, Barrier).`

use std::collections::BTreeSet;

use crate::prolog::{
    Arm, Choice, Flat, General, Goal, Kind, Nested, Predicate, PredicateNumber, Program, Term, Var,
    variables_of,
};

use crate::settings::Optimisation;

/// With more branches, a predicate's switch is likely to be faster than the tests in turn.
const MOST_ARMS: usize = 6;

pub fn flatten(mut program: Program) -> Program<Flat> {
    let mut bodies = Vec::new();
    // New predicates join the end, and have their turn.
    while bodies.len() < program.predicates.len() {
        let id = PredicateNumber(bodies.len());
        let branches = std::mem::take(&mut program[id].body.branches);
        let mut predicate = program[id].clone();
        let mut flat = Vec::new();
        if predicate.general == General::Rust {
            for branch in &branches {
                let outside = predicate
                    .parameters()
                    .chain([predicate.body.scope])
                    .collect();
                flat.push(flat_branch(&mut program, &mut predicate, branch, &outside));
            }
        }
        bodies.push(flat);
        program[id] = predicate;
    }
    let mut bodies = bodies.into_iter();
    program.map_bodies(|body| Choice {
        scope: body.scope,
        branches: bodies.next().unwrap_or_default(),
    })
}

fn flat_branch(
    program: &mut Program,
    predicate: &mut Predicate,
    branch: &[Goal],
    around: &BTreeSet<Var>,
) -> Vec<Goal<Flat>> {
    let mut flat = Vec::new();
    for (index, goal) in branch.iter().enumerate() {
        match goal.clone().into_form(Err) {
            Ok(goal) => flat.push(goal),
            Err(nested) => {
                let mut outside = variables_of(branch[..index].iter().chain(&branch[index + 1..]));
                outside.extend(around);
                let flattener = Flattener {
                    program,
                    predicate,
                    outside,
                };
                flat.push(flattener.goal(nested, &goal.arguments, index + 1 == branch.len()));
            }
        }
    }
    flat
}

struct Flattener<'a> {
    program: &'a mut Program,
    predicate: &'a mut Predicate,
    /// The variables that the goal's surroundings use.
    outside: BTreeSet<Var>,
}

impl Flattener<'_> {
    fn goal(mut self, nested: Nested, arguments: &[Term], is_last: bool) -> Goal<Flat> {
        match nested {
            Nested::Choice(ref choice) if let Some(arms) = self.arms(choice, is_last) => {
                let shared = self.shared(choice).into_iter().map(Term::Var).collect();
                let arms = arms.into_iter().map(|(tests, then)| {
                    let around = &variables_of(tests) | &self.outside;
                    let [tests, then] = [tests, then]
                        .map(|it| flat_branch(self.program, self.predicate, it, &around));
                    Arm { tests, then }
                });
                Goal::control(Flat::Conditional(arms.collect()), shared)
                    .made_by(Optimisation::Conditionals)
            }
            Nested::Choice(choice) => {
                let purpose = self.predicate.variables[choice.scope.0].to_lowercase();
                let (id, arguments) = self.part(&purpose, &choice);
                Goal::new(Kind::Call(id), arguments)
            }
            Nested::Catch([goal, recovery]) => {
                self.share(arguments);
                let recovery = self.closure("recovery", recovery);
                let (id, shared) = self.part("catch", &goal);
                Goal::control(
                    Flat::GuardedCall(id),
                    [arguments, &[recovery], &shared].concat(),
                )
            }
        }
    }

    fn share(&mut self, terms: &[Term]) {
        terms
            .iter()
            .for_each(|term| term.visit_variables(&mut |variable| self.outside.extend([variable])));
    }

    fn shared(&self, choice: &Choice) -> Vec<Var> {
        variables_of(choice.branches.iter().flatten())
            .intersection(&self.outside)
            .copied()
            .collect()
    }

    /// The tests of each branch and the goals after them, if the choice can run in line. Where the
    /// clause goes on after it, those make no jump, not even to wake a goal.
    fn arms<'c>(&self, choice: &'c Choice, is_last: bool) -> Option<Vec<(&'c [Goal], &'c [Goal])>> {
        let (last, others) = choice
            .branches
            .split_last()
            .filter(|it| (1..MOST_ARMS).contains(&it.1.len()))?;
        let arm = |branch: &'c Vec<Goal>| {
            let (tests, rest) =
                branch.split_at(branch.iter().take_while(|it| it.is_test()).count());
            let (cut, then) = rest.split_first()?;
            (cut.cut_scope() == Some(choice.scope)
                && !tests.iter().any(|it| matches!(it.kind, Kind::Among(_))))
            .then_some((tests, then))
        };
        let arms: Vec<_> = others
            .iter()
            .map(arm)
            .chain([Some((&[][..], &last[..]))])
            .collect::<Option<_>>()?;
        let is_short = |then: &[Goal]| {
            then.len() <= 1
                && then.iter().all(|it| {
                    it.is_test() || matches!(it.kind, Kind::Unify | Kind::Is | Kind::Fail)
                })
        };
        let fits = |&(_, then): &(&[Goal], &[Goal])| {
            !variables_of(then).contains(&choice.scope) && (is_last || is_short(then))
        };
        (arms.iter().all(fits) && self.program.settings.allows(Optimisation::Conditionals))
            .then_some(arms)
    }

    fn part(&mut self, purpose: &str, choice: &Choice) -> (PredicateNumber, Vec<Term>) {
        let shared = self.shared(choice);
        self.program
            .extract(self.predicate, purpose, choice, &shared)
    }

    fn closure(&mut self, purpose: &str, choice: Choice) -> Term {
        let (id, arguments) = self.part(purpose, &choice);
        Term::compound(self.program[id].name.clone(), arguments)
    }
}
