//! Flattening, for the general version: every nested choice becomes a predicate.
//!
//! Afterwards no goal has nested goals. A cut that reaches out of its new predicate gets the
//! barrier as an argument, since a scope is a variable like any other. A part is given every
//! variable that anything outside it mentions.
//!
//! `p(X) :- q(X, Y), ( r(Y), ! ; s(X) ).` becomes `p(X) :- q(X, Y), p1(X, Y, Barrier).`

use std::collections::BTreeSet;
use std::convert::Infallible;

use crate::error::Error;
use crate::prolog::{
    Choice, Flat, Form, Goal, Kind, Name, Nested, Predicate, PredicateNumber, Program, Role, Term,
    Var, variables_of,
};

/// The constructs of a predicate that waits for its turn: a part is made with flat steps in it.
#[derive(Clone)]
enum Halfway {
    Nested(Nested),
    Flat(Flat),
}

pub fn flatten(program: Program) -> Result<Program<Flat>, Error> {
    let mut program = program.map_bodies(halfway);
    let mut bodies = Vec::new();
    // New predicates join the end, and have their turn.
    while bodies.len() < program.predicates.len() {
        let id = PredicateNumber(bodies.len());
        let branches = std::mem::take(&mut program[id].body.branches);
        let mut predicate = program[id].clone();
        let mut flat = Vec::new();
        if predicate.role != Role::Dispatcher {
            for branch in &branches {
                flat.push(flat_branch(&mut program, &mut predicate, branch)?);
            }
        }
        bodies.push(flat);
        program[id] = predicate;
    }
    let mut bodies = bodies.into_iter();
    Ok(program.map_bodies(|body| Choice {
        scope: body.scope,
        branches: bodies.next().unwrap_or_default(),
    }))
}

fn halfway(choice: Choice) -> Choice<Halfway> {
    Choice {
        scope: choice.scope,
        branches: choice.branches.into_iter().map(halfway_goals).collect(),
    }
}

fn halfway_goals(goals: Vec<Goal>) -> Vec<Goal<Halfway>> {
    let convert = |goal: Goal| {
        let Ok(goal) = goal.into_form(|nested| Ok::<_, Infallible>(Halfway::Nested(nested)));
        goal
    };
    goals.into_iter().map(convert).collect()
}

fn flat_branch(
    program: &mut Program<Halfway>,
    predicate: &mut Predicate<Halfway>,
    branch: &[Goal<Halfway>],
) -> Result<Vec<Goal<Flat>>, Error> {
    let mut flat = Vec::new();
    for (index, goal) in branch.iter().enumerate() {
        let converted = goal.clone().into_form(|control| match control {
            Halfway::Flat(step) => Ok(step),
            Halfway::Nested(nested) => Err(nested),
        });
        match converted {
            Ok(goal) => flat.push(goal),
            Err(nested) => {
                let mut outside = variables_of(branch[..index].iter().chain(&branch[index + 1..]));
                outside.extend(predicate.parameters().chain([predicate.body.scope]));
                let flattener = Flattener {
                    program,
                    predicate,
                    outside,
                };
                flat.extend(flattener.goals(nested, &goal.arguments)?);
            }
        }
    }
    Ok(flat)
}

struct Flattener<'a> {
    program: &'a mut Program<Halfway>,
    predicate: &'a mut Predicate<Halfway>,
    /// The variables that the goal's surroundings use.
    outside: BTreeSet<Var>,
}

impl Flattener<'_> {
    fn goals(mut self, nested: Nested, arguments: &[Term]) -> Result<Vec<Goal<Flat>>, Error> {
        Ok(match (nested, arguments) {
            (Nested::Choice(choice), _) => {
                let purpose = self.predicate.variables[choice.scope.0].to_lowercase();
                let (id, arguments) = self.part(&purpose, &halfway(choice));
                vec![Goal::new(Kind::Call(id), arguments)]
            }
            (Nested::Findall(goal), [template, result, tail]) => {
                let step = |step, arguments| Goal::control(Halfway::Flat(step), arguments);
                let mut gather = halfway_goals(goal.into_goals());
                gather.extend([step(Flat::Gather, vec![template.clone()]), Goal::fail()]);
                let close = vec![step(Flat::CloseBag, vec![result.clone(), tail.clone()])];
                let choice = Choice {
                    scope: self.predicate.new_variable("Barrier"),
                    branches: vec![gather, close],
                };
                let (id, arguments) = self.part("findall", &choice);
                vec![
                    Goal::control(Flat::OpenBag, Vec::new()),
                    Goal::new(Kind::Call(id), arguments),
                ]
            }
            (Nested::Sum(library, goal), [addend, total]) => {
                self.share(arguments);
                let sum = Term::compound(Name::new("sum"), vec![addend.clone()]);
                let arguments = vec![sum, self.closure("goal", goal), total.clone()];
                vec![Goal::new(Kind::Call(library), arguments)]
            }
            (Nested::Catch([goal, recovery]), [catcher]) => {
                self.share(arguments);
                let recovery = self.closure("recovery", recovery);
                let (id, arguments) = self.part("catch", &halfway(goal));
                let arguments = [vec![catcher.clone(), recovery], arguments].concat();
                vec![Goal::control(Flat::GuardedCall(id), arguments)]
            }
            // Only dispatchers, and the copy of the program that is inlined, hold a bail.
            _ => {
                let name = self.predicate.indicator();
                return Err(Error::bug(format!("a goal of {name} has no general form")));
            }
        })
    }

    fn share(&mut self, terms: &[Term]) {
        terms
            .iter()
            .for_each(|term| term.visit_variables(&mut |variable| self.outside.extend([variable])));
    }

    fn part(&mut self, purpose: &str, choice: &Choice<Halfway>) -> (PredicateNumber, Vec<Term>) {
        let shared: Vec<Var> = variables_of(choice.branches.iter().flatten())
            .intersection(&self.outside)
            .copied()
            .collect();
        self.program
            .extract(self.predicate, purpose, choice, &shared)
    }

    fn closure(&mut self, purpose: &str, choice: Choice) -> Term {
        let (id, arguments) = self.part(purpose, &halfway(choice));
        Term::compound(self.program[id].name.clone(), arguments)
    }
}

impl Form for Halfway {
    fn choices(&self) -> &[Choice] {
        match self {
            Halfway::Nested(nested) => nested.choices(),
            Halfway::Flat(step) => step.choices(),
        }
    }

    fn as_choice(&self) -> Option<&Choice> {
        match self {
            Halfway::Nested(nested) => nested.as_choice(),
            Halfway::Flat(step) => step.as_choice(),
        }
    }

    fn rename(&self, rename: &mut dyn FnMut(Var) -> Var) -> Halfway {
        match self {
            Halfway::Nested(nested) => Halfway::Nested(nested.rename(rename)),
            Halfway::Flat(step) => Halfway::Flat(*step),
        }
    }

    fn label(&self, name_of: &dyn Fn(PredicateNumber) -> Name) -> String {
        match self {
            Halfway::Nested(nested) => nested.label(name_of),
            Halfway::Flat(step) => step.label(name_of),
        }
    }
}
