//! Runs Prolog inside a Rust program.
//!
//! A build script compiles Prolog with `ferrolog_compiler::Build`, and [`include_prolog!`] makes
//! a module of the result. That module's `engine()` gives an [`Engine`], which answers queries
//! and the module's typed functions. An engine also works alone, as an interpreter:
//!
//! ```
//! use ferrolog_runtime::{Dialect, Engine, Term};
//!
//! let mut engine = Engine::new(Dialect::Gnu);
//! engine.consult_text("grandparent(X, Z) :- parent(X, Y), parent(Y, Z).")?;
//! engine.assert(Term::compound("parent", ["ann", "bea"]))?;
//! engine.assert(Term::compound("parent", ["bea", "cal"]))?;
//! for answer in engine.query("grandparent(ann, Child)")? {
//!     let child: String = answer?.get("Child")?;
//!     assert_eq!(child, "cal");
//! }
//! # Ok::<(), ferrolog_runtime::Error>(())
//! ```
//!
//! The feature `serde` converts structs and enums to a [`Term`] and back.
//!
//! Only what is documented here is the API. The hidden modules serve generated code and the
//! compiler, change in any release, and can hand compiled code a term that is no longer live.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[macro_use]
extern crate ferrolog_machine;

#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod generated;

mod answers;
mod engine;

#[doc(hidden)]
pub use engine::typed;
pub use engine::{
    Answer, Answers, BigInteger, CancelHandle, Engine, Error, Facts, FromArguments, FromTerm,
    IntoArguments, PredicateError, Term, Terms,
};
#[doc(inline)]
pub use ferrolog_syntax::Dialect;

/// Declares the module that the build script made with `Build::compile`, under the same name.
///
/// `include_prolog!(family)` is a public module; attributes and another visibility may come
/// first, as in `include_prolog!(pub(crate) family)`. The module has:
///
/// - `engine()`, a new [`Engine`] that has run the program's directives and initialization goals;
/// - `engine_with(prepare)`, the same, but set up by a closure before those run;
/// - a function for each export.
///
/// The included code holds `unsafe`, so a crate with `#![forbid(unsafe_code)]` rejects it.
/// `#![deny(unsafe_code)]` does not.
#[macro_export]
macro_rules! include_prolog {
    ($(#[$attribute:meta])* $name:ident) => {
        $crate::include_prolog!($(#[$attribute])* pub $name);
    };
    ($(#[$attribute:meta])* $visibility:vis $name:ident) => {
        $(#[$attribute])*
        #[doc = ""]
        #[doc = concat!("The Prolog program `", stringify!($name), "`, compiled by Ferrolog.")]
        #[allow(dead_code, unreachable_pub)]
        $visibility mod $name {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
        }
    };
}
