//! The names that generated code imports.

pub use std::cell::Cell;
pub use std::hint::cold_path;

pub use ferrolog_syntax::Dialect;

pub use crate::builtins::unification::order_atom;
pub use crate::control::enter_catch;
pub use crate::machine::generated::{
    Candidates, Guess, LIST_KEY, Miss, Number, Table, VAR_KEY, awaited,
};
#[cfg(feature = "probes")]
pub use crate::machine::probes;
pub use crate::machine::{Atom, Continuation, Exit, Functor, Machine, Retry, Stop, Term};
pub use crate::program::{Compiled, Program, RUNTIME_FINGERPRINT, Seal};

/// Calls the dynamic or undefined predicate at this position of [`Program::linked`].
pub fn linked<const POSITION: usize>(
    machine: &mut Machine,
    a: Term,
    b: Term,
    c: Term,
    d: Term,
    e: Term,
) -> Exit {
    machine.store_parameters([a, b, c, d, e]);
    crate::database::call_linked(machine, POSITION)
}
