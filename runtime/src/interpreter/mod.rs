//! Runs goals and clauses that were not compiled to Rust, on the machine that compiled code uses.

mod body;
mod dispatch;
mod goals;
mod resolution;

pub(crate) use body::{convert_body, strip_modules};
pub use dispatch::call_linked;
pub(crate) use dispatch::load_arguments;
pub(crate) use goals::flatten;
pub use goals::{call_closure, call_goal};
