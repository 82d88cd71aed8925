//! What can be told of a program without modes: who calls whom, and who has side effects.

pub mod builtins;

use std::collections::BTreeSet;

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;

use crate::prolog::{Choice, Goal, Kind, Name, PredicateNumber, Program, Role, Term, Var};

/// Facts about every predicate, by its number.
pub struct Analysis {
    /// The predicates that call each other. Callees come before their callers.
    pub groups: Vec<Vec<PredicateNumber>>,
    is_recursive: Vec<bool>,
    is_called: Vec<bool>,
    is_named: Vec<bool>,
    is_pure: Vec<bool>,
    /// The predicates that inlining has copied into a caller.
    pub inlined: BTreeSet<PredicateNumber>,
    closure_parameters: Vec<BTreeSet<usize>>,
    /// Whether the user's clauses write a float, or a function that makes one.
    pub uses_floats: bool,
}

pub fn analyse(program: &Program) -> Analysis {
    let count = program.predicates.len();
    let mut calls = DiGraphMap::<PredicateNumber, ()>::new();
    for id in program.ids() {
        calls.add_node(id);
        program[id].body.visit(&mut |goal| {
            if let Kind::Call(callee) = goal.kind {
                calls.add_edge(id, callee, ());
            }
        });
    }
    let groups = tarjan_scc(&calls);
    let named: BTreeSet<Name> = named_functors(program)
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    let mut analysis = Analysis {
        groups: groups.clone(),
        is_recursive: vec![false; count],
        is_called: vec![false; count],
        is_named: program
            .predicates
            .iter()
            .map(|predicate| predicate.role == Role::User && named.contains(&predicate.name))
            .collect(),
        is_pure: vec![true; count],
        inlined: BTreeSet::new(),
        closure_parameters: vec![BTreeSet::new(); count],
        uses_floats: program
            .predicates
            .iter()
            .any(|predicate| predicate.role != Role::Library && builtins::uses_floats(predicate)),
    };
    for group in &groups {
        let has_effect =
            |&id: &PredicateNumber| analysis.reaches_effect(&program[id].body, program[id].role);
        let is_pure = !group.iter().any(has_effect);
        let mut callers = group
            .iter()
            .flat_map(|&id| calls.neighbors_directed(id, petgraph::Incoming));
        // A dispatcher only guesses at a predicate that no term names, which stays a root.
        let is_named = group.iter().any(|id| named.contains(&program[*id].name));
        let counts = |caller: PredicateNumber| is_named || program[caller].role != Role::Dispatcher;
        let is_called = callers.any(|caller| !group.contains(&caller) && counts(caller));
        for &id in group {
            analysis.is_recursive[id.0] = group.len() > 1 || calls.contains_edge(id, id);
            analysis.is_called[id.0] = is_called;
            analysis.is_pure[id.0] = is_pure;
        }
        while group.iter().fold(false, |grew, &id| {
            analysis.find_closure_parameters(program, id) | grew
        }) {}
    }
    analysis
}

/// The name and arity of every atom and structure that the program's terms hold.
pub fn named_functors(program: &Program) -> BTreeSet<(Name, usize)> {
    let mut named = BTreeSet::new();
    let mut note = |term: &Term| {
        term.visit(&mut |term| {
            named.extend(
                term.callable()
                    .map(|(name, arguments)| (name.clone(), arguments.len())),
            )
        })
    };
    for predicate in program
        .predicates
        .iter()
        .filter(|it| it.role != Role::Dispatcher)
    {
        predicate
            .rows
            .iter()
            .flat_map(|rows| rows.iter().flatten())
            .for_each(&mut note);
        predicate
            .body
            .visit(&mut |goal| goal.arguments.iter().for_each(&mut note));
    }
    named
}

impl Analysis {
    /// Whether its name stands in a term, which may be a closure that calls it.
    pub fn is_named(&self, id: PredicateNumber) -> bool {
        self.is_named[id.0]
    }

    pub fn is_recursive(&self, id: PredicateNumber) -> bool {
        self.is_recursive[id.0]
    }

    /// Whether something other than its own recursion calls it.
    pub fn is_called(&self, id: PredicateNumber) -> bool {
        self.is_called[id.0]
    }

    /// Whether it has no side effect before a bail, unless through a closure that it is given.
    pub fn is_pure(&self, id: PredicateNumber) -> bool {
        self.is_pure.get(id.0).is_some_and(|&is_pure| is_pure)
    }

    /// Whether a parameter ends up being called.
    pub fn is_closure_parameter(&self, id: PredicateNumber, position: usize) -> bool {
        self.closure_parameters[id.0].contains(&position)
    }

    /// Whether this very goal, in a predicate of the given role, rules specialised code out.
    pub fn has_effect(&self, goal: &Goal, role: Role) -> bool {
        match goal.kind {
            Kind::Call(callee) => !self.is_pure(callee),
            _ => builtins::treatment(goal, role) == builtins::Treatment::Effect,
        }
    }

    /// Whether specialised code would come to an effect. It never goes past a goal that bails.
    fn reaches_effect(&self, choice: &Choice, role: Role) -> bool {
        let runs = |goal: &&Goal| builtins::treatment(goal, role) != builtins::Treatment::Bails;
        let mut reached = choice
            .branches
            .iter()
            .flat_map(|it| it.iter().take_while(runs));
        reached.any(|goal| {
            let inside = |choice| self.reaches_effect(choice, role);
            self.has_effect(goal, role) || goal.nested().iter().any(inside)
        })
    }

    /// Adds to the closure parameters of a predicate; true if there were new ones.
    fn find_closure_parameters(&mut self, program: &Program, id: PredicateNumber) -> bool {
        let mut called: BTreeSet<Var> = BTreeSet::new();
        program[id].body.visit(&mut |goal| {
            let is_called = |position: usize| match goal.kind {
                Kind::Apply => position == 0,
                Kind::Call(callee) => self.is_closure_parameter(callee, position),
                _ => false,
            };
            for (_, closure) in goal
                .arguments
                .iter()
                .enumerate()
                .filter(|(position, _)| is_called(*position))
            {
                closure.visit_variables(&mut |variable| called.extend([variable]));
            }
        });
        program[id].body.visit(&mut |goal| {
            if let (Kind::Unify, [Term::Var(parameter), Term::Var(named)]) =
                (&goal.kind, goal.arguments.as_slice())
                && called.contains(named)
            {
                called.insert(*parameter);
            }
        });
        let known = &mut self.closure_parameters[id.0];
        let before = known.len();
        known.extend(
            called
                .iter()
                .map(|variable| variable.0)
                .filter(|&position| position < program[id].arity),
        );
        known.len() > before
    }
}
