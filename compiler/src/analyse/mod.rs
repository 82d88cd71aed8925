//! What can be told of a program without modes: who calls whom, and what specialised code can run.

pub mod builtins;
mod flows;
mod heat;
mod parameters;
mod transience;
mod treatment;

use std::collections::BTreeSet;

use crate::graph::Graph;
use crate::prolog::{Kind, Name, Nested, Predicate, PredicateNumber, Program, Role, Term};
pub use flows::{Flow, Flows};
pub use heat::{Heat, references};
use parameters::Parameters;
pub use transience::find_transient;
pub use treatment::{Hindrance, Treatment};

/// Facts about every predicate, by its number.
pub struct Analysis {
    /// The predicates that call each other. Callees come before their callers.
    pub groups: Vec<Vec<PredicateNumber>>,
    is_recursive: Vec<bool>,
    is_called: Vec<bool>,
    is_named: Vec<bool>,
    treatments: Vec<Treatment>,
    /// Whether the user's clauses catch exceptions. If not, throwing one is rare.
    has_catches: bool,
    /// The predicates that inlining has copied into a caller.
    pub inlined: BTreeSet<PredicateNumber>,
    closure_parameters: Parameters,
    selector_parameters: Parameters,
    /// Whether the user's clauses write a float, or a function that makes one.
    pub uses_floats: bool,
}

pub fn analyse(program: &Program) -> Analysis {
    let count = program.predicates.len();
    let mut calls = Graph::new();
    for id in program.ids() {
        calls.add_node(id);
        program[id].body.visit(&mut |goal| {
            if let Kind::Call(callee) = goal.kind {
                calls.add_edge(id, callee);
            }
        });
    }
    let groups = calls.components();
    let named: BTreeSet<Name> = named_functors(&program.predicates)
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
        treatments: vec![Treatment::Runs; count],
        has_catches: program.predicates.iter().any(|it| {
            it.role != Role::Library
                && it
                    .body
                    .any(&|goal| matches!(goal.kind, Kind::Control(Nested::Catch(_))))
        }),
        inlined: BTreeSet::new(),
        closure_parameters: Parameters::closures(program, &groups),
        selector_parameters: Parameters::selectors(program, &groups),
        uses_floats: program
            .predicates
            .iter()
            .any(|predicate| predicate.role != Role::Library && builtins::uses_floats(predicate)),
    };
    for group in &groups {
        let mut callers = group.iter().flat_map(|&id| calls.predecessors(id));
        // A dispatcher only guesses at a predicate that no term names, which stays a root.
        let is_named = group.iter().any(|id| named.contains(&program[*id].name));
        let counts = |caller: PredicateNumber| is_named || program[caller].role != Role::Dispatcher;
        let is_called = callers.any(|caller| !group.contains(&caller) && counts(caller));
        for &id in group {
            analysis.is_recursive[id.0] = group.len() > 1 || calls.contains_edge(id, id);
            analysis.is_called[id.0] = is_called;
        }
        analysis.treat_group(program, group);
    }
    analysis
}

/// The name and arity of every atom and structure that some predicates' terms hold.
pub fn named_functors<'a>(
    predicates: impl IntoIterator<Item = &'a Predicate>,
) -> BTreeSet<(Name, usize)> {
    let mut named = BTreeSet::new();
    let mut note = |term: &Term| {
        term.visit(&mut |term| {
            named.extend(
                term.callable()
                    .map(|(name, arguments)| (name.clone(), arguments.len())),
            )
        })
    };
    for predicate in predicates
        .into_iter()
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

    /// How specialised code deals with a call of it.
    pub fn of_predicate(&self, id: PredicateNumber) -> Treatment {
        self.treatments
            .get(id.0)
            .copied()
            .unwrap_or(Treatment::Runs)
    }

    pub fn runs(&self, id: PredicateNumber) -> bool {
        self.of_predicate(id) == Treatment::Runs
    }

    /// Whether a parameter ends up being called.
    pub fn is_closure_parameter(&self, id: PredicateNumber, position: usize) -> bool {
        self.closure_parameters.has(id, position)
    }

    /// Whether a parameter of a library predicate picks one of many clauses, as a type's name does.
    pub fn is_selector_parameter(&self, id: PredicateNumber, position: usize) -> bool {
        self.selector_parameters.has(id, position)
    }
}
