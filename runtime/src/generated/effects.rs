//! Global variables, bags, sums and catches, as specialised code uses them.

use ferrolog_builtins::terms::globals;
pub use ferrolog_builtins::terms::globals::Family;
use ferrolog_core::control::{bags, exceptions};
use ferrolog_machine::generated::{Guess, Miss, Unboxed, bail_if, or_bail};
use ferrolog_machine::{Machine, Mark, Outcome, Term};

use super::CoreOperations;

type Assignment = fn(&mut Machine, Term, Term) -> Outcome;

/// The commonest effects, with results as values.
pub trait EffectOperations {
    /// The value of a global variable or a flag, by its dereferenced name.
    fn global(&self, family: Family, name: Term) -> Guess<Term>;
    /// Assigns to one for good. The built-in takes the unusual cases.
    fn set_global(&mut self, family: Family, name: Term, value: Term, builtin: Assignment)
    -> Guess;
    /// Opens the bag of a `findall/3`.
    fn open_bag(&mut self);
    /// A sum of nothing.
    fn open_sum(&mut self) -> Term;
    /// Adds to a sum.
    fn add_to_sum(&mut self, sum: Term, addend: Unboxed) -> Guess;
    /// The value of a sum.
    fn total(&mut self, sum: Term) -> Term;
    /// How many bags are open, for a catch to go back to.
    fn open_bags(&self) -> Term;
    /// Goes back to the start of a catch, with a copy of the ball.
    fn take_ball(&mut self, mark: Mark, bags: Term) -> Term;
    /// Throws a ball that is not a variable.
    fn raise(&mut self, ball: Term);
    /// The value of a term that is an expression only at run time.
    fn value_of(&mut self, expression: Term) -> Guess<Term>;
    /// Checks that specialised code may handle a ball.
    fn catchable(&self, ball: Term) -> Guess;
}

impl EffectOperations for Machine {
    #[inline(always)]
    fn global(&self, family: Family, name: Term) -> Guess<Term> {
        or_bail(globals::value_in(self, family, name))
    }

    #[inline(always)]
    fn set_global(
        &mut self,
        family: Family,
        name: Term,
        value: Term,
        builtin: Assignment,
    ) -> Guess {
        if globals::assign_word(self, family, name, value) {
            return Ok(());
        }
        builtin(self, name, value).reviewed(self)
    }

    #[inline]
    fn open_bag(&mut self) {
        self.bags.open();
    }

    #[inline]
    fn open_sum(&mut self) -> Term {
        bags::new_sum(self)
    }

    #[inline(always)]
    fn add_to_sum(&mut self, sum: Term, addend: Unboxed) -> Guess {
        bags::add_quickly(self, sum, addend)
    }

    #[inline]
    fn total(&mut self, sum: Term) -> Term {
        bags::total_of(self, sum)
    }

    #[inline(always)]
    fn open_bags(&self) -> Term {
        Term::count(self.bags.depth())
    }

    #[inline(always)]
    fn take_ball(&mut self, mark: Mark, bags: Term) -> Term {
        exceptions::take_ball(self, mark, bags)
    }

    #[inline(always)]
    fn raise(&mut self, ball: Term) {
        self.ball = ball;
    }

    #[inline(always)]
    fn value_of(&mut self, expression: Term) -> Guess<Term> {
        if expression.is_int() {
            return Ok(expression);
        }
        self.evaluate(expression).reviewed(self)
    }

    #[inline(always)]
    fn catchable(&self, ball: Term) -> Guess {
        bail_if(exceptions::is_for_the_query(self, ball))
    }
}

/// The outcome of a call of the runtime.
pub trait Reviewed<T> {
    /// The same for specialised code; see [`Machine::review`].
    fn reviewed(self, machine: &mut Machine) -> Guess<T>;
    /// The same, for a call that cannot have made a safe point due.
    fn plainly(self) -> Guess<T>;
}

impl<T> Reviewed<T> for Outcome<T> {
    #[inline(always)]
    fn reviewed(self, machine: &mut Machine) -> Guess<T> {
        machine.review(self)
    }

    #[inline(always)]
    fn plainly(self) -> Guess<T> {
        self.map_err(Miss::of)
    }
}
