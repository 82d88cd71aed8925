//! Between terms and text: reading onto the heap, writing, and `format/2`.

mod big_integers;
mod clause_layout;
mod columns;
pub mod conversion;
mod cycles;
mod directives;
mod format;
mod numbers;
mod position;
mod printf;
mod reading;
#[cfg(test)]
mod round_trip;
pub(crate) mod sketch;
pub mod write_options;
mod writer;

pub use big_integers::spell_integer;
pub use clause_layout::{clause_text, clause_text_with_names};
pub use directives::{ArgumentUse, Piece, has_own_directive, is_directive, pieces};
pub use format::{Format, format_from_column, format_to_text};
pub use numbers::format_float;
pub(crate) use numbers::push_integer;
pub use position::{Position, column_after};
pub use reading::has_space_to_read;
pub use reading::{new_number, parse_text, reading_error, syntax_error, term_from_tree};
pub use writer::{Spacing, WriteOptions};
pub use writer::{canonical_text, lettered_variables, term_to_text};

/// The room that a new text starts with, so that most never have to grow.
pub(crate) const USUAL_LENGTH: usize = 120;
