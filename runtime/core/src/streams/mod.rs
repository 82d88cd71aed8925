//! Streams (ISO 7.10): the table of an engine, buffered input and buffered output.
//!
//! [`Input`] and [`Output`] know nothing of terms. `access` and `transfer` join them to the
//! machine, and turn what goes wrong into ISO errors.

mod access;
mod input;
mod keyboard;
mod output;
mod pipe;
mod recoding;
mod sink;
mod table;
mod transfer;

pub use access::{
    any_stream, as_stream_id, expect_content, find_stream, input_stream, output_stream, stream,
    stream_failure, stream_refusal, stream_term,
};
pub use input::Input;
pub use keyboard::KeyMode;
pub use output::{Buffering, Output};
pub use pipe::{Drain, Pipe};
pub use recoding::{ByteOrder, Recoding};
pub use sink::Sinks;
pub use table::{Channel, Content, EofAction, Mode};
pub use table::{STREAMS, Stream, StreamId, Streams};
pub use transfer::LocatedError;
pub use transfer::{
    begin_read, charge_stream, close_stream, flush_stream, flush_streams, located_error, read_line,
    read_term_from, read_token_from, read_until, read_with, try_read_term, try_read_term_and_text,
    with_input, write_content, write_text,
};
