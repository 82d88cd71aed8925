//! The one choicepoint for whatever gives its answers from a few words of state.

use super::{Exit, Machine, Outcome, Retry, Term, succeed_if};

/// The result of trying one candidate.
pub struct Tried {
    /// Whether it unified. If not, the caller undoes its bindings.
    pub is_answer: bool,
    /// Whether others may follow. The last leaves no choicepoint.
    pub has_more: bool,
}

/// Answers, given one at a time from a state of `N` words.
pub trait Generator<const N: usize> {
    /// Tries the next candidate, or fails if there is none. It leaves the choicepoints alone, and
    /// stores in the state only integers and terms that are older than the first call.
    fn next(machine: &mut Machine, state: &mut [Term; N]) -> Outcome<Tried>;
}

#[inline(always)]
fn retry_of<G: Generator<N>, const N: usize>() -> &'static Retry {
    &const {
        Retry {
            // SAFETY: only backtracking runs a retry.
            code: |machine, a, b, c, d, e| unsafe { resume::<G, N>(machine, [a, b, c, d, e]) },
            arity: N,
        }
    }
}

#[inline(always)]
unsafe fn resume<G: Generator<N>, const N: usize>(machine: &mut Machine, first: [Term; 5]) -> Exit {
    let word = |index: usize| *first.get(index).unwrap_or(&machine.registers[index]);
    let before: [Term; N] = std::array::from_fn(word);
    // SAFETY: this is its retry.
    unsafe { machine.keep_choice(retry_of::<G, N>()) };
    let (barrier, mut state) = (machine.barrier(), before);
    let tried = G::next(machine, &mut state);
    assert!(machine.barrier() == barrier && machine.top_choice().retry.arity == N);
    if tried.as_ref().is_ok_and(|tried| tried.has_more) {
        for index in 0..N {
            if state[index] != before[index] {
                // SAFETY: the arity was just checked.
                unsafe { machine.set_saved(index, state[index]) };
            }
        }
    } else {
        machine.pop_choice();
    }
    succeed_if(tried?.is_answer)?;
    machine.proceed()
}

impl Machine {
    /// Succeeds with each answer of a generator in turn.
    #[inline(always)]
    pub fn generate<G: Generator<N>, const N: usize>(&mut self, mut state: [Term; N]) -> Exit {
        let mark = self.heap.mark();
        let tried = G::next(self, &mut state)?;
        if tried.has_more {
            self.push_choice_at(retry_of::<G, N>(), mark, &state);
        }
        succeed_if(tried.is_answer)?;
        self.proceed()
    }

    /// Leaves the rest of a generator's answers to backtracking.
    pub fn push_generator<G: Generator<N>, const N: usize>(&mut self, state: [Term; N]) {
        self.push_choice(retry_of::<G, N>(), &state);
    }
}
