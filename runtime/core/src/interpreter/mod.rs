//! Runs goals and clauses that were not compiled to Rust, on the machine that compiled code uses.
//!
//! `goals` walks terms given to `call/1`. `resolution` tries clauses, whose bodies `translation`
//! has turned into `instructions` for `execution`. `dispatch` leads from either to any predicate.
//! `rows` is the short way through facts that are not changing. `callers` reads the open calls back.

pub(crate) mod callers;
mod compiled;
mod dispatch;
mod execution;
mod fuel;
mod goals;
mod instructions;
mod liveness;
mod numbers;
mod resolution;
mod routines;
mod rows;
mod translation;

pub use callers::remember_arguments;
pub use compiled::call_static;
pub use dispatch::call_linked;
pub(crate) use dispatch::call_predicate;
pub(crate) use goals::call_with_context;
pub use goals::{call_closure, call_goal};
pub(crate) use resolution::call_clauses;
pub(crate) use routines::{hold_routines, only_returns, routines_in_use, sweep};
