//! Atoms, strings and characters. Every position and length counts Unicode characters.

pub mod atoms;
pub mod classes;
mod conversion;
pub mod joining;
pub mod numbers;
pub mod parts;
pub mod strings;

use crate::machine::AtomText;

/// What the text built-ins keep.
#[derive(Default)]
pub struct Scratch {
    buffer: String,
    /// The last number that `new_atom/2` tried.
    new_atoms: u64,
    /// The long atom that was last measured, and its length.
    measured: Option<(AtomText, usize)>,
}
