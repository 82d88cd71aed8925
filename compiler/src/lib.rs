//! The Ferrolog compiler: Prolog source files to Rust text.

mod analyse;
mod emit;
mod error;
mod ir;
mod lower;
mod names;
mod normalise;
mod pipeline;
mod prolog;
#[cfg(test)]
mod tests;
mod transform;

pub use error::Error;
#[doc(hidden)]
pub use lower::EntryMode;
#[doc(hidden)]
pub use pipeline::{Options, compile, explain};
