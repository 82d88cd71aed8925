//! The names that generated code imports.

mod effects;
mod marks;
#[cfg(feature = "probes")]
pub mod probes;
mod records;
mod sieve;
mod structures;

pub use std::cell::Cell;
pub use std::hint::cold_path;

pub use effects::{EffectOperations, Family, Reviewed};
pub use ferrolog_core::answers::Cursor;
pub use ferrolog_core::arguments::order_atom;
use ferrolog_core::arithmetic;
pub use ferrolog_core::arithmetic::inline::{IntegerOperations, UnboxedOperations, Wide};
pub use ferrolog_core::control::enter_catch;
use ferrolog_core::database::FactCursor;
pub use ferrolog_core::database::{Access, FactGoal, Hold, Table};
use ferrolog_core::errors::in_context;
use ferrolog_core::interpreter::{self, call_linked};
pub use ferrolog_core::records::Recording;
pub use ferrolog_machine::generated::{
    Candidates, Demand, Function, Guess, LIST_KEY, Miss, Unboxed, VAR_KEY, Version, awaited,
};
pub use ferrolog_machine::{
    Atom, Barriers, Compiled, Continuation, Exit, Functor, Machine, Procedure, Program,
    RUNTIME_FINGERPRINT, Retry, Seal, Stop, Term,
};
use ferrolog_machine::{Outcome, View};
pub use ferrolog_syntax::Dialect;
pub use marks::Marks;
pub use records::{
    Blame, blame, compiled, continuation, continuation_with_cuts, functor, procedure,
};
pub use sieve::SieveOperations;
pub use structures::StructureOperations;

/// The entry of each built-in.
pub mod builtin {
    pub use ferrolog_builtins::entries::*;
    pub use ferrolog_core::entries::*;
    pub use ferrolog_fd::entries::*;
    pub use ferrolog_loader::entries::*;
    pub use ferrolog_tabling::entries::*;
}

/// The parts of which an executable with a main goal makes its system.
pub mod parts {
    pub use ferrolog_builtins::parts::*;
    pub use ferrolog_core::hooks::Hooks;
    pub use ferrolog_loader::layers::*;
    pub use ferrolog_loader::parts::*;
    pub use ferrolog_loader::system;
}

/// What generated code asks of the core, in the way that it asks the machine.
pub trait CoreOperations {
    /// Tail-calls a predicate that has specialised versions, or is left to the interpreter. `private`
    /// has a bit for each argument that is a variable which only the caller's own goals hold.
    fn enter<const N: usize>(
        &mut self,
        predicate: &Compiled,
        arguments: [Term; N],
        private: u64,
    ) -> Exit;

    /// Tail-calls the dynamic or undefined predicate at this position of [`Program::linked`].
    fn call_linked<const N: usize>(&mut self, position: u32, arguments: [Term; N]) -> Exit;

    /// Starts on the facts of a dynamic predicate; see [`FactGoal`].
    fn facts<const N: usize>(
        &mut self,
        goal: FactGoal,
        arguments: [Term; N],
    ) -> Guess<FactCursor<N>>;

    /// The first of them that matches.
    fn first_fact<const N: usize>(
        &mut self,
        goal: FactGoal,
        arguments: [Term; N],
    ) -> Guess<[Term; N]>;

    /// The same, and it bails if another matches too.
    fn only_fact<const N: usize>(
        &mut self,
        goal: FactGoal,
        arguments: [Term; N],
    ) -> Guess<[Term; N]>;

    /// Applies a function that is not inlined, named by its functor word.
    fn apply(&mut self, function: Term, first: Unboxed, second: Unboxed) -> Guess<Unboxed>;
    /// `/`, where integers that divide give an integer. It bails where the quotient is a ratio.
    fn exact_ratio(&self, dividend: Unboxed, divisor: Unboxed) -> Guess<Unboxed>;
    /// The value of a small integer, or of a short expression that adds, subtracts and multiplies such.
    fn int_value(&self, term: Term) -> Guess<Term>;
    /// The general way to evaluate the right side of `is/2`.
    fn evaluate(&mut self, expression: Term) -> Outcome<Term>;
}

impl CoreOperations for Machine {
    #[inline(always)]
    fn enter<const N: usize>(
        &mut self,
        predicate: &Compiled,
        arguments: [Term; N],
        private: u64,
    ) -> Exit {
        self.set_registers(arguments);
        call_static(self, predicate, private, N)
    }

    #[inline(always)]
    fn call_linked<const N: usize>(&mut self, position: u32, arguments: [Term; N]) -> Exit {
        self.set_registers(arguments);
        call_linked(self, position as usize)
    }

    #[inline(always)]
    fn facts<const N: usize>(
        &mut self,
        goal: FactGoal,
        arguments: [Term; N],
    ) -> Guess<FactCursor<N>> {
        goal.each(self, arguments)
    }

    #[inline(always)]
    fn first_fact<const N: usize>(
        &mut self,
        goal: FactGoal,
        arguments: [Term; N],
    ) -> Guess<[Term; N]> {
        goal.first(self, arguments)
    }

    #[inline(always)]
    fn only_fact<const N: usize>(
        &mut self,
        goal: FactGoal,
        arguments: [Term; N],
    ) -> Guess<[Term; N]> {
        goal.only(self, arguments)
    }

    #[inline(never)]
    fn apply(&mut self, function: Term, first: Unboxed, second: Unboxed) -> Guess<Unboxed> {
        let (mark, functor) = (self.heap.mark(), Functor::from_word(function));
        let operands = [first.finite()?, second.finite()?].map(|operand| match operand {
            Unboxed::Int(integer) => integer,
            Unboxed::Float(float) => self.heap.new_float(float),
        });
        let operands = &operands[..functor.arity as usize];
        let expression = self.heap.new_compound(functor.name, operands);
        let number = match arithmetic::evaluate(self, expression).map(|it| self.heap.view(it)) {
            Ok(View::Int(integer)) => Ok(Unboxed::Int(Term::int(integer))),
            Ok(View::Float(float)) => Ok(Unboxed::Float(float)),
            _ => Err(Miss::Bail),
        };
        self.heap.undo(mark);
        number
    }

    #[inline(always)]
    fn exact_ratio(&self, dividend: Unboxed, divisor: Unboxed) -> Guess<Unboxed> {
        match (dividend, divisor) {
            (Unboxed::Int(left), Unboxed::Int(right)) if left.remainder(right)? == Term::int(0) => {
                left.quotient(right).map(Unboxed::Int)
            }
            (Unboxed::Int(_), Unboxed::Int(_)) if arithmetic::prefers_rationals(self) => {
                Err(Miss::Bail)
            }
            _ => dividend.ratio(divisor),
        }
    }

    #[inline(always)]
    fn int_value(&self, term: Term) -> Guess<Term> {
        if term.is_int() {
            Ok(term)
        } else {
            small_value(self, term, 4)
        }
    }

    #[cold]
    #[inline(never)]
    fn evaluate(&mut self, expression: Term) -> Outcome<Term> {
        let value = arithmetic::evaluate(self, expression);
        in_context(self, functor!("is", 2), value)
    }
}

/// Out of line, since each call of it is generated code to build.
#[inline(never)]
fn call_static(machine: &mut Machine, predicate: &Compiled, private: u64, arity: usize) -> Exit {
    interpreter::call_static(machine, predicate, private, arity)
}

#[inline(never)]
fn small_value(machine: &Machine, term: Term, depth: usize) -> Guess<Term> {
    let term = machine.heap.deref(term);
    if term.is_int() {
        return Ok(term);
    }
    let functor = machine
        .heap
        .functor(term)
        .filter(|it| it.arity == 2 && depth > 0);
    let name = functor.ok_or(Miss::Bail)?.name;
    let operand = |index| small_value(machine, machine.heap.arg(term, index), depth - 1);
    let (left, right) = (operand(0)?, operand(1)?);
    match name {
        _ if name == atom!("+") => left.plus(right),
        _ if name == atom!("-") => left.minus(right),
        _ if name == atom!("*") => left.times(right),
        _ => Err(Miss::Bail),
    }
}
