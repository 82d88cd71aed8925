//! The choicepoint of `between/3`. It changes itself in place, which safe code may not do.

use super::{Machine, Retry, Term, succeed_if};

static NEXT_INTEGER: Retry = Retry {
    code: |machine, next, last, value, _, _| {
        if let Some(number) = next.as_int().filter(|_| next != last) {
            // SAFETY: this is its retry, which declares the argument.
            unsafe {
                machine.keep_choice(&NEXT_INTEGER);
                machine.set_saved(0, Term::int(number + 1));
            }
        }
        succeed_if(machine.heap.unify_quickly(value, next))?;
        machine.proceed()
    },
    arity: 3,
};

impl Machine {
    /// Makes backtracking succeed with `value` as each of a range of integers that fit in a word.
    #[inline]
    pub fn push_counter(&mut self, first: i64, last: i64, value: Term) {
        self.push_choice(&NEXT_INTEGER, &[Term::int(first), Term::int(last), value]);
    }
}
