//! The texts of atoms, the words of strings, and the positions of characters in any text.
#![warn(missing_docs)]

pub mod boxes;
mod numbers;
pub mod positions;
pub mod spread;
mod table;

pub use table::{AtomText, Frozen, Made, Table};
