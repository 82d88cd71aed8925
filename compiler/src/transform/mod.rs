//! Passes from one [`Program`](crate::prolog::Program) to another that gives the same answers.

mod annotate;
mod dispatch;
mod flatten;
mod inline;
mod outline;
mod parts;

pub use annotate::annotate;
pub use dispatch::add_dispatchers;
pub use flatten::flatten;
pub use inline::{inline, inline_leaves};
pub use outline::outline;
pub use parts::call_by_parts;
