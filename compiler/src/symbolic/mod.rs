//! Symbolic execution of clauses, which inference and lowering share. It is not a pass.
//!
//! A variable is fresh, an alias of a term, or a value held in a local, so that much of
//! unification happens at build time and a term is built only when something needs it.
//! Inference executes for what it finds out, and lowering for the code that it drafts. With one
//! definition of each goal, a summary cannot come to disagree with the code.

mod arithmetic;
mod build;
pub mod draft;
pub mod executor;
pub mod exits;
pub mod guards;
pub mod privacy;
pub mod specialiser;
pub mod state;
mod test_goals;
mod unify;
