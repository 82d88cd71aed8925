//! The predicate table, and the clauses of every predicate that is not compiled.
//!
//! `table` has an entry for each name in each module, and `linking` leads it to its definition.
//! `clauses` stores and indexes, `cursor` searches under the logical update view, `switch` is its
//! shortcut for small predicates, `definitions` makes and removes predicates, and `changes` clauses.

pub(crate) mod body;
mod chain;
mod changes;
mod clauses;
mod cursor;
mod declaring;
mod definitions;
mod editions;
mod facts;
pub(crate) mod foreign;
mod groups;
mod indexing;
mod indicators;
mod linking;
pub(crate) mod locals;
mod paths;
mod patterns;
pub(crate) mod properties;
mod protected;
mod readers;
pub(crate) mod references;
mod rows;
pub mod samples;
mod sandbox;
pub(crate) mod shared;
mod subterms;
mod switch;
mod table;
pub mod tracing;
pub(crate) mod updates;
mod views;
mod watching;

pub use changes::{account, add_static_clause, assert_clause, clauses, retract_numbered};
pub(crate) use changes::{copy_clause, reclaim};
pub use clauses::End;
pub(crate) use clauses::{Body, RoutineId, Slot};
pub(crate) use cursor::{Cursor, Probe};
pub use declaring::DynamicOption;
pub use definitions::{declare_dynamic, declare_static, start_loading, undo_loading, wipe};
pub(crate) use editions::{call_edition, review_editions};
pub use facts::{Access, FactCursor, FactGoal, Hold};
pub use foreign::{Answers, Closure, Reply, define_foreign, has_closures};
pub use linking::{is_defined, meaning, own_kind, relink, relink_all};
pub(crate) use linking::{load_left, resolve, speaks_for_user};
pub use properties::program_predicates;
pub use protected::{is_protected, is_protected_name};
pub use rows::Table;
pub(crate) use sandbox::{Admission, refusal};
pub use sandbox::{is_guests_own, is_sandboxed, open_sandbox};
pub use shared::Snapshot;
pub(crate) use switch::ClauseSet;
pub use table::Kind;
pub(crate) use table::{DATABASE, PredicateId, Target, linked};
pub(crate) use updates::each_clause;
pub(crate) use views::review_views;
pub(crate) use watching::mark_tabled;
pub use watching::{Activity, activities, watch};
