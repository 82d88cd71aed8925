//! The texts of atoms, and the positions of characters in any text.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod numbers;
pub mod positions;
mod table;

pub use table::{AtomText, Table};
