//! The built-ins that post constraints and read domains, for the libraries.

use ferrolog_core::arguments::{expect_integer, expect_partial_list};
use ferrolog_core::errors::in_context;
use ferrolog_machine::{Heap, Machine, Outcome, Term, View, succeed_if};

use super::Vocabulary;
use super::domains::{bound_term, domain_term};
use super::records::attribute_of;
use super::solver::{INF, NATURAL_MAX, Range, SUP, Variable};
use super::store::{Posted, Session, transact, with_session, yield_to_interrupt};

builtins! {
    /// Posts a constraint of the vocabulary `gnu` or `clpfd`.
    effect "$fd_post" => post(vocabulary, goal) [PostsConstraint, NeedsGeneralCode, Safe];
    /// Answers a goal such as `fd_size(X, Size)`, which asks about a variable's domain.
    effect "$fd_ask" => ask(vocabulary, goal) [NeedsGeneralCode, Safe];
    /// Normal is the same set of integers as Domain, in its shortest form.
    effect "$fd_normal_domain" => normal_domain(domain, normal) [Safe];
    /// Goals are the constraints that remain on Variable. They count as shown from then on.
    effect "$fd_take_residuals" => take_residuals(variable, goals) [NeedsGeneralCode, Safe];
    /// Term is a variable with a finite-domain constraint.
    effect "fd_var" => is_constrained(term) [Safe];
}

/// Names the goal in an error that it raised.
fn blame<T>(machine: &mut Machine, goal: Term, outcome: Outcome<T>) -> Outcome<T> {
    match machine.heap.functor(goal) {
        Some(functor) => in_context(machine, functor, outcome),
        None => outcome,
    }
}

fn post(machine: &mut Machine, vocabulary: Term, goal: Term) -> Outcome {
    let outcome = transact(machine, |session| {
        session.post(goal, Vocabulary::of(vocabulary))
    });
    blame(machine, goal, outcome).or_else(|stop| yield_to_interrupt(machine, stop))
}

fn is_constrained(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(attribute_of(&machine.heap, term).is_some())
}

fn ask(machine: &mut Machine, vocabulary: Term, goal: Term) -> Outcome {
    let outcome = with_session(machine, |session| {
        session.answer(goal, Vocabulary::of(vocabulary))
    });
    blame(machine, goal, outcome)
}

fn normal_domain(machine: &mut Machine, domain: Term, normal: Term) -> Outcome {
    let set = with_session(machine, |session| session.read_domain(domain))?;
    let term = domain_term(&mut machine.heap, &set);
    machine.unify(normal, term)
}

fn take_residuals(machine: &mut Machine, term: Term, goals: Term) -> Outcome {
    let found = with_session(machine, |session| {
        Ok(session
            .known(term)?
            .map(|variable| session.residuals(term, variable)))
    })?;
    let list = machine.heap.new_list(&found.unwrap_or_default());
    machine.unify(goals, list)
}

fn size_term(heap: &mut Heap, set: &[Range]) -> Term {
    if set.iter().any(|&(low, high)| low == INF || high == SUP) {
        return bound_term(SUP);
    }
    heap.new_integer(set.iter().map(|(low, high)| high - low + 1).sum())
}

impl Session<'_> {
    /// The solver variable of a term, if it is a constrained variable.
    fn known(&mut self, term: Term) -> Posted<Option<Variable>> {
        let Some(attribute) = attribute_of(&self.machine.heap, term) else {
            return Ok(None);
        };
        match self.live(attribute) {
            None => self
                .transact(|session| session.variable(term, Vocabulary::Clpfd))
                .map(Some),
            found => Ok(found),
        }
    }

    fn answer(&mut self, goal: Term, vocabulary: Vocabulary) -> Posted {
        let heap = &self.machine.heap;
        let (Some(question), &[term, answer]) = (heap.functor(goal), heap.args(goal)) else {
            return Ok(succeed_if(false)?);
        };
        let (term, answer) = (heap.deref(term), heap.deref(answer));
        let variable = self.known(term)?;
        let mut set: Vec<Range> = match (variable, self.machine.heap.view(term)) {
            (Some(variable), _) => self.store.solver.ranges(variable).collect(),
            (None, View::Int(value)) => vec![(value, value)],
            (None, View::BigInt) => return self.answer_for_large(question.name, term, answer),
            (None, View::Var) if vocabulary == Vocabulary::Clpfd => vec![(INF, SUP)],
            _ => return Err(self.not_a_variable(term, vocabulary)),
        };
        if vocabulary == Vocabulary::Gnu {
            if let Some((low, high @ SUP)) = set.last_mut() {
                *high = NATURAL_MAX.max(*low);
            }
            if question.name == atom!("fd_dom") {
                return self.list_values(&set, answer);
            }
            if !answer.is_var() {
                expect_integer(self.machine, answer)?;
            }
        }
        let heap = &mut self.machine.heap;
        let found = match question.name {
            atom!("fd_min") | atom!("fd_inf") => bound_term(set[0].0),
            atom!("fd_max") | atom!("fd_sup") => bound_term(set[set.len() - 1].1),
            atom!("fd_size") => size_term(heap, &set),
            atom!("fd_degree") => {
                Term::count(variable.map_or(0, |variable| self.store.solver.degree(variable)))
            }
            _ => domain_term(heap, &set),
        };
        Ok(self.machine.unify(answer, found)?)
    }

    fn answer_for_large(
        &mut self,
        question: ferrolog_machine::Atom,
        integer: Term,
        answer: Term,
    ) -> Posted {
        let found = match question {
            atom!("fd_size") => Term::int(1),
            atom!("fd_degree") => Term::int(0),
            atom!("fd_dom") => self
                .machine
                .heap
                .new_compound(atom!(".."), &[integer, integer]),
            _ => integer,
        };
        Ok(self.machine.unify(answer, found)?)
    }

    fn list_values(&mut self, set: &[Range], answer: Term) -> Posted {
        expect_partial_list(self.machine, answer)?;
        let size: i64 = set.iter().map(|(low, high)| high - low + 1).sum();
        self.machine.reserve_words(2 * size as usize)?;
        let heap = &mut self.machine.heap;
        let values = set.iter().flat_map(|&(low, high)| low..=high);
        let list = values.rev().fold(Term::NIL, |rest, value| {
            heap.new_cons(Term::int(value), rest)
        });
        Ok(self.machine.unify(answer, list)?)
    }
}
