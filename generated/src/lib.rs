//! The assignments, compiled by `build.rs` with nothing but the public API.
//!
//! `rust/` holds what Ferrolog generates for three of them, for people to read.
#![warn(missing_docs)]

ferrolog_runtime::include_prolog!(bourree);
ferrolog_runtime::include_prolog!(courses);
ferrolog_runtime::include_prolog!(family);
ferrolog_runtime::include_prolog!(hexagon);
ferrolog_runtime::include_prolog!(
    /// The hexagon on several threads, for the benchmark.
    hexagon_split
);
ferrolog_runtime::include_prolog!(mapcolor);
ferrolog_runtime::include_prolog!(translate);
ferrolog_runtime::include_prolog!(
    /// Not an assignment: small predicates for the tests and the benchmark.
    samples
);

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
mod guide {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/sandbox.md")]
mod sandbox_guide {}
