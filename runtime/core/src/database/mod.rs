//! The predicate table, and the clauses of every predicate that is not compiled.
//!
//! `table` decides what a name means, `clauses` stores and indexes, `cursor` searches under the
//! logical update view, `switch` is its shortcut for small predicates, and `changes` adds and
//! removes.

pub mod body;
mod chain;
mod changes;
mod clauses;
mod cursor;
mod facts;
pub(crate) mod foreign;
pub mod properties;
mod protected;
pub mod references;
mod switch;
mod table;
pub mod updates;

pub use changes::{
    add_static_clause, assert_clause, clauses, declare_dynamic, declare_static, hide, wipe,
};
pub use clauses::End;
pub use facts::{FactCursor, linked_facts};
pub use foreign::{Answers, Closure, Reply, define_foreign};
pub use properties::user_predicates;
pub use protected::is_protected;
pub use table::{Kind, kind};

pub(crate) use changes::{copy_clause, reclaim};
pub(crate) use clauses::{Body, RoutineId, Slot};
pub(crate) use cursor::{Cursor, Probe};
pub(crate) use switch::Candidates;
pub(crate) use table::{DATABASE, PredicateId, Target, linked, resolve};
