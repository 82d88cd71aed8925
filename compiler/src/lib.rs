//! The Ferrolog compiler: Prolog source files to Rust text.
//!
//! [`Build`] compiles Prolog from a build script:
//!
//! ```no_run
//! // build.rs
//! fn main() -> Result<(), ferrolog_compiler::Error> {
//!     ferrolog_compiler::Build::new()
//!         .file("prolog/family.pl")
//!         .export("sister(+atom, -atom)")
//!         .compile("family")
//! }
//! ```
//!
//! The crate then depends on `ferrolog-runtime`, of the same version, and takes the program in
//! with `ferrolog_runtime::include_prolog!(family)`.
#![warn(missing_docs)]

mod analyse;
mod build;
#[cfg(feature = "compare")]
pub mod compare;
mod emit;
mod error;
mod graph;
mod infer;
mod ir;
mod lower;
mod names;
mod normalise;
mod pipeline;
mod prolog;
mod settings;
mod symbolic;
#[cfg(test)]
mod tests;
mod tiers;
mod train;
mod transform;

pub use build::Build;
pub use error::Error;
#[doc(inline)]
pub use ferrolog_syntax::Dialect;
#[doc(hidden)]
pub use infer::EntryMode;
#[doc(hidden)]
pub use normalise::changed_names;
#[doc(hidden)]
pub use pipeline::{Explanation, Generated, Options, compile, explain, explanations, generate};
#[doc(hidden)]
pub use settings::{Optimisation, Settings, Thresholds};
#[doc(hidden)]
pub use train::{Training, train};
