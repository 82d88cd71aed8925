//! Input and output.

pub mod characters;
pub mod edinburgh;
pub mod formatted;
pub mod lines;
pub mod listing;
pub mod opening;
pub mod properties;
mod stream_options;
pub mod term_input;
pub mod term_output;
mod term_positions;

use ferrolog_machine::Term;

/// Stand for the current streams, so that a built-in without a stream is its sibling with one.
const CURRENT_INPUT: Term = atom!("current_input").term();
const CURRENT_OUTPUT: Term = atom!("current_output").term();
