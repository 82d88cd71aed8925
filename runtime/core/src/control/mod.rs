//! Control: queries, meta-calls, exceptions, cleanup handlers and collecting answers.

pub mod bags;
pub mod cleanup;
pub mod constructs;
pub mod continuations;
pub(crate) mod detours;
pub mod engines;
pub mod exceptions;
pub mod guests;
pub mod long_calls;
pub mod loops;
mod query;
pub mod shift;

pub use crate::interpreter::{call_closure, call_goal};
pub use exceptions::enter_catch;
pub use query::{Query, once, tidy};

pub use crate::stopping::{Solution, halt};

/// How deep goals may nest that each hold something off the heap, such as a stream or a deadline.
pub const MAX_NESTING: usize = 100_000;
