//! Buffered output.

use std::fs::File;
use std::io::{self, IsTerminal, SeekFrom, Write};

use ferrolog_machine::headroom::Buffer;

use super::sink::{BLOCK, Device, Sink, Sinks, is_full};
use super::{Drain, Recoding};
use crate::text::Position;

/// When output is passed on to its device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffering {
    None,
    Line,
    Block,
}

pub struct Output {
    /// Without one, the stream is in memory and the buffer is all there is.
    sink: Option<Sink>,
    /// What the sink has not been given: at most an unfinished line.
    buffer: Vec<u8>,
    /// Unset for standard output until its first use, to spare a new engine the system call.
    buffering: Option<Buffering>,
    /// Whether each character is one byte.
    pub latin1: bool,
    pub recoding: Option<Recoding>,
    device_offset: u64,
    pub position: Position,
}

impl Output {
    fn new(device: Option<Device>, buffering: Option<Buffering>) -> Output {
        Output {
            sink: device.map(Sink::new),
            buffer: Vec::new(),
            buffering,
            latin1: false,
            recoding: None,
            device_offset: 0,
            position: Position::default(),
        }
    }

    pub fn to_file(file: File) -> Output {
        let buffering = if file.is_terminal() {
            Buffering::Line
        } else {
            Buffering::Block
        };
        Output::new(Some(Device::File(file)), Some(buffering))
    }

    pub fn to_writer(writer: Box<dyn Write + Send>, buffering: Buffering) -> Output {
        Output::new(Some(Device::Writer(writer)), Some(buffering))
    }

    pub fn to_pipe(pipe: Box<dyn Drain>, buffering: Buffering) -> Output {
        // If that is refused, the writes wait by themselves.
        let _ = pipe.stop_waiting();
        Output::new(Some(Device::Pipe(pipe)), Some(buffering))
    }

    pub fn to_standard_output() -> Output {
        Output::new(Some(Device::Writer(Box::new(io::stdout()))), None)
    }

    pub fn to_memory() -> Output {
        Output::new(None, Some(Buffering::Block))
    }

    pub fn buffering(&mut self) -> Buffering {
        *self.buffering.get_or_insert_with(|| {
            if io::stdout().is_terminal() {
                Buffering::Line
            } else {
                Buffering::Block
            }
        })
    }

    pub fn set_buffering(&mut self, buffering: Buffering) {
        self.buffering = Some(buffering);
    }

    pub fn is_in_memory(&self) -> bool {
        self.sink.is_none()
    }

    /// The sink that has to be drained, if that is all that an error means.
    pub(super) fn full_pipe(&self, error: &io::Error) -> Option<Sink> {
        self.sink
            .clone()
            .filter(|it| is_full(error) && it.is_pipe())
    }

    pub(super) fn enlist(&self, sinks: &Sinks) {
        if let Some(sink) = &self.sink {
            sinks.add(sink);
        }
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        if !self.buffer.make_room(text.len()) {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        if let Some(recoding) = self.recoding {
            if !self.buffer.make_room(4 * text.len()) {
                return Err(io::ErrorKind::OutOfMemory.into());
            }
            recoding.encode(text, self.latin1, &mut self.buffer);
        } else if self.latin1 {
            self.buffer.extend(
                text.chars()
                    .map(|character| u8::try_from(character).unwrap_or(b'?')),
            );
        } else {
            match *text.as_bytes() {
                [only] => self.buffer.push(only),
                ref bytes => self.buffer.extend_from_slice(bytes),
            }
        }
        let lines = self.position.lines;
        self.position.advance(text);
        let ends_line = self.position.lines > lines;
        match self.buffering() {
            Buffering::None => self.flush(),
            Buffering::Line if ends_line => self.flush(),
            Buffering::Block if ends_line => self.pass_lines(),
            _ if self.buffer.len() >= BLOCK => self.flush(),
            _ => Ok(()),
        }
    }

    fn pass_lines(&mut self) -> io::Result<()> {
        let last = self.buffer.iter().rposition(|&byte| byte == b'\n');
        self.pass(last.map_or(0, |offset| offset + 1), Sink::hold)
    }

    /// Passes all on to the device. What that refuses is reported once, and then dropped.
    pub fn flush(&mut self) -> io::Result<()> {
        self.pass(self.buffer.len(), Sink::write)
    }

    #[inline]
    fn pass(&mut self, length: usize, give: fn(&Sink, &[u8]) -> io::Result<()>) -> io::Result<()> {
        let Some(sink) = &self.sink else {
            return Ok(());
        };
        let result = give(sink, &self.buffer[..length]);
        self.device_offset += length as u64;
        self.buffer.drain(..length);
        self.buffer.shrink_to(2 * BLOCK);
        result
    }

    /// Empties a stream to memory; `None` for any other.
    pub fn take_text(&mut self) -> Option<String> {
        self.is_in_memory().then(|| {
            String::from_utf8(std::mem::take(&mut self.buffer))
                .unwrap_or_else(|bytes| bytes.as_bytes().iter().copied().map(char::from).collect())
        })
    }

    pub fn byte_offset(&self) -> u64 {
        self.device_offset + self.buffer.len() as u64
    }

    pub fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.flush()?;
        let sink = self.sink.as_ref().ok_or(io::ErrorKind::NotSeekable)?;
        self.device_offset = sink.seek(target)?;
        Ok(self.device_offset)
    }
}

impl Drop for Output {
    /// A last resort: whoever can report an error flushes first.
    fn drop(&mut self) {
        if self.flush().is_err() {
            self.sink.iter().for_each(|it| _ = it.drain(|| false));
        }
    }
}
