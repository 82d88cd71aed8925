//! What a built-in with several answers returns, and how each tier takes them.

use std::marker::PhantomData;

use ferrolog_machine::{Exit, Generator, Machine, Outcome, Stop, Term, Tried, succeed_if};

use crate::records::Recording;

/// A generator before its first answer.
pub struct Answers<G, const N: usize>([Term; N], PhantomData<G>);

impl<G: Generator<N>, const N: usize> Answers<G, N> {
    #[inline(always)]
    pub fn new(state: [Term; N]) -> Self {
        Answers(state, PhantomData)
    }

    /// Gives them by backtracking, as the interpreter and general code need.
    #[inline(always)]
    pub fn on_backtracking(self, machine: &mut Machine) -> Exit {
        machine.generate::<G, N>(self.0)
    }

    /// Gives them to a loop in specialised code.
    #[inline]
    pub fn in_loop(self) -> impl Cursor {
        (self, true)
    }
}

/// The place of a loop among a generator's answers.
pub trait Cursor {
    fn has_more(&self) -> bool;
    /// Tries one candidate. The loop undoes its bindings before it asks again.
    fn next(&mut self, machine: &mut Machine) -> Outcome;
    /// Records the loop, as specialised code leaves.
    fn leave(&self, machine: &mut Machine);
}

impl<G: Generator<N>, const N: usize> Cursor for (Answers<G, N>, bool) {
    #[inline]
    fn has_more(&self) -> bool {
        self.1
    }

    #[inline]
    fn next(&mut self, machine: &mut Machine) -> Outcome {
        let tried = G::next(machine, &mut self.0.0);
        self.1 = tried.as_ref().is_ok_and(|tried| tried.has_more);
        succeed_if(tried?.is_answer)
    }

    #[inline]
    fn leave(&self, machine: &mut Machine) {
        let (state, has_more) = (self.0.0, self.1);
        let push: fn(&mut Machine, [Term; N]) = Machine::push_generator::<G, N>;
        machine.leave_loop(Box::new(move |machine, _| {
            if has_more {
                push(machine, state);
            }
        }));
    }
}

/// What a generator returns for a candidate whose unification had this outcome.
#[inline(always)]
pub fn tried(outcome: Outcome, has_more: bool) -> Outcome<Tried> {
    match outcome {
        Ok(()) | Err(Stop::Fail) => Ok(Tried {
            is_answer: outcome.is_ok(),
            has_more,
        }),
        Err(stop) => Err(stop),
    }
}

/// Its state is a pattern, and a list of the candidates that are left.
pub struct Members;

/// Answers that have all been found beforehand.
pub type Listed = Answers<Members, 2>;

/// The answers of unifying `pattern` with each candidate in turn.
pub fn each_of(machine: &mut Machine, pattern: Term, candidates: &[Term]) -> Outcome<Listed> {
    machine.reserve_words(2 * candidates.len())?;
    Ok(Answers::new([pattern, machine.heap.new_list(candidates)]))
}

/// Ends a control built-in with the answers of [`each_of`].
pub fn try_each(machine: &mut Machine, pattern: Term, candidates: &[Term]) -> Exit {
    each_of(machine, pattern, candidates)?.on_backtracking(machine)
}

impl Generator<2> for Members {
    fn next(machine: &mut Machine, [pattern, list]: &mut [Term; 2]) -> Outcome<Tried> {
        let mark = machine.heap.mark();
        while let Some((candidate, rest)) = machine.heap.as_cons(*list) {
            *list = rest;
            if machine.heap.unify(*pattern, candidate) {
                return tried(Ok(()), rest != Term::NIL);
            }
            machine.heap.undo(mark);
        }
        Err(Stop::Fail)
    }
}
