//! Passes from one [`Program`](crate::prolog::Program) to another that gives the same answers.

mod dispatch;
mod flatten;
mod inline;
mod outline;

pub use dispatch::add_dispatchers;
pub use flatten::flatten;
pub use inline::inline;
pub use outline::{Searches, outline, outline_searches};
