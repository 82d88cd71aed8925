//! Between terms and text: reading onto the heap, writing, and `format/2`.

mod big_integers;
mod clause_layout;
mod columns;
mod cycles;
mod format;
mod numbers;
mod printf;
mod reading;
#[cfg(test)]
mod round_trip;
mod writer;

pub use format::ArgumentUse;
pub use numbers::format_float;
pub(crate) use numbers::push_integer;
pub(crate) use reading::has_space_to_read;
pub use writer::{Spacing, WriteOptions};

/// The room that a new text starts with, so that most never have to grow.
pub(crate) const USUAL_LENGTH: usize = 120;
