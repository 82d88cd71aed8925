//! Tabling: SLG resolution with local scheduling, under the well-founded semantics.
//!
//! The loader turns a tabled predicate into a call of `'$tabled'/4` on a worker with its clauses.
//! A call is known by its `variants` form, and has a `table` in the `store`. `evaluation` fills
//! the tables of a strongly connected component together, with the bookkeeping of `components`.
//! `answering` adds answers, `modes` joins them, `delays` and `residue` deal with negation in loops, `dependencies` with
//! incremental tables, and `reading` gives out the answers of complete ones.
#![forbid(unsafe_code)]

#[macro_use]
extern crate ferrolog_core;
#[macro_use]
extern crate ferrolog_machine;

mod answering;
mod components;
mod delays;
mod dependencies;
mod evaluation;
mod modes;
mod packed;
mod predicates;
mod reading;
mod residue;
mod store;
mod table;
mod variants;

pub use predicates::{abolish_all_tables, is_tabled};
pub use store::drop_unused;

/// Ends the name of the predicate that has the clauses of a tabled one.
pub const WORKER_SUFFIX: &str = " tabled";

families! {
    "Tabling" => predicates,
    "Tabling" => delays,
}
