//! Flattening, for the general version: every nested choice becomes a predicate.
//!
//! Afterwards no goal has nested goals. A cut that reaches out of its new predicate gets the
//! barrier as an argument, since a scope is a variable like any other. A part is given every
//! variable that anything outside it mentions.
//!
//! `p(X) :- q(X, Y), ( r(Y), ! ; s(X) ).` becomes `p(X) :- q(X, Y), p1(X, Y, Barrier).`

use std::collections::BTreeSet;

use crate::prolog::{
    Choice, Goal, Kind, Name, Predicate, PredicateId, Program, Term, Var, variables_of,
};

pub fn flatten(mut program: Program) -> Program {
    // New predicates join the end, and have their turn.
    let mut next = 0;
    while next < program.predicates.len() {
        let id = PredicateId(next);
        next += 1;
        if !program[id].body.any(&|goal| !goal.nested.is_empty()) {
            continue;
        }
        let mut predicate = program[id].clone();
        for index in 0..predicate.body.branches.len() {
            let branch = std::mem::take(&mut predicate.body.branches[index]);
            predicate.body.branches[index] = flat_branch(&mut program, &mut predicate, &branch);
        }
        program[id] = predicate;
    }
    program
}

fn flat_branch(program: &mut Program, predicate: &mut Predicate, branch: &[Goal]) -> Vec<Goal> {
    let mut flat = Vec::new();
    for (index, goal) in branch.iter().enumerate() {
        if goal.nested.is_empty() {
            flat.push(goal.clone());
            continue;
        }
        let mut outside = variables_of(branch[..index].iter().chain(&branch[index + 1..]));
        outside.extend(predicate.parameters().chain([predicate.body.scope]));
        Flattener {
            program,
            predicate,
            outside,
        }
        .add(goal, &mut flat);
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
    fn add(mut self, goal: &Goal, flat: &mut Vec<Goal>) {
        let (arguments, first) = (goal.arguments.as_slice(), &goal.nested[0]);
        match (&goal.kind, arguments) {
            (Kind::Findall, [template, result, tail]) => {
                let mut gather = first.clone().into_goals();
                gather.extend([
                    Goal::new(Kind::Gather, vec![template.clone()]),
                    Goal::fail(),
                ]);
                let close = vec![Goal::new(
                    Kind::CloseBag,
                    vec![result.clone(), tail.clone()],
                )];
                let choice = Choice {
                    scope: self.predicate.new_variable("Barrier"),
                    branches: vec![gather, close],
                };
                let (id, arguments) = self.part("findall", &choice);
                flat.extend([
                    Goal::new(Kind::OpenBag, Vec::new()),
                    Goal::new(Kind::Call(id), arguments),
                ]);
            }
            (&Kind::Sum(library), [addend, total]) => {
                self.share(arguments);
                let sum = Term::compound(Name::new("sum"), vec![addend.clone()]);
                flat.push(Goal::new(
                    Kind::Call(library),
                    vec![sum, self.closure("goal", first), total.clone()],
                ));
            }
            (Kind::Catch, [catcher]) => {
                self.share(arguments);
                let recovery = self.closure("recovery", &goal.nested[1]);
                let (id, arguments) = self.part("catch", first);
                flat.push(Goal::new(
                    Kind::GuardedCall(id),
                    [vec![catcher.clone(), recovery], arguments].concat(),
                ));
            }
            _ => {
                let purpose = self.predicate.variables[first.scope.0].to_lowercase();
                let (id, arguments) = self.part(&purpose, first);
                flat.push(Goal::new(Kind::Call(id), arguments));
            }
        }
    }

    fn share(&mut self, terms: &[Term]) {
        terms
            .iter()
            .for_each(|term| term.visit_variables(&mut |variable| self.outside.extend([variable])));
    }

    fn part(&mut self, purpose: &str, choice: &Choice) -> (PredicateId, Vec<Term>) {
        let shared: Vec<Var> = variables_of(choice.branches.iter().flatten())
            .intersection(&self.outside)
            .copied()
            .collect();
        self.program
            .extract(self.predicate, purpose, choice, &shared)
    }

    fn closure(&mut self, purpose: &str, choice: &Choice) -> Term {
        let (id, arguments) = self.part(purpose, choice);
        Term::compound(self.program[id].name.clone(), arguments)
    }
}
