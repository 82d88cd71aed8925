//! The names that generated code imports.

pub use std::cell::Cell;

pub use ferrolog_syntax::Dialect;

pub use crate::builtins::unification::order_atom;
pub use crate::machine::generated::{Candidates, Guess, LIST_KEY, Miss, Number, Table, VAR_KEY};
pub use crate::machine::{Atom, Continuation, Exit, Functor, Machine, Retry, Stop, Term};
pub use crate::program::{Compiled, Program, RUNTIME_FINGERPRINT};
