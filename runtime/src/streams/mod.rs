//! Streams (ISO 7.10): the table of an engine, buffered input and buffered output.
//!
//! [`Input`] and [`Output`] know nothing of terms. `access` and `transfer` join them to the
//! machine, and turn what goes wrong into ISO errors.

mod access;
mod input;
mod keyboard;
mod output;
mod position;
mod table;
mod transfer;

pub(crate) use input::Input;
pub(crate) use keyboard::KeyMode;
pub(crate) use output::{Buffering, Output};
pub(crate) use position::{Position, column_after};
pub(crate) use table::{Channel, Content, EofAction, Mode};
pub use table::{Stream, StreamId, Streams};
pub(crate) use transfer::LocatedError;
