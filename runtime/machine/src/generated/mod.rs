//! What generated code calls, beside the machine's own methods.
//!
//! Nothing here checks tags or room. Every `unsafe fn` asks the same of its caller: terms are
//! live, a term taken apart or bound has just been tested for it, and the compiler has counted
//! the words that a step writes.
#![allow(clippy::missing_safety_doc, unsafe_op_in_unsafe_fn)]

mod calls;
mod clauses;
mod entries;
mod guesses;
mod leaving;
mod native;
mod numbers;
mod tables;
mod terms;

pub use calls::Function;
pub use clauses::Candidates;
pub use entries::{Demand, MOST_OPERANDS, Version};
pub use leaving::{ANSWER, ExitId, Leaving, RestOfLoop};
pub(super) use native::Native;
pub use native::{Guess, Miss, awaited, bail_if};
pub use numbers::{Unboxed, or_bail};
pub use tables::Rows;
pub use terms::{LIST_KEY, VAR_KEY};
