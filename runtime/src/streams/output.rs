//! Buffered output.

use std::fs::File;
use std::io::{self, IsTerminal, Seek, SeekFrom, Write};

use super::Position;

const BLOCK: usize = 16 << 10;

/// When output is passed on to its device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Buffering {
    None,
    Line,
    Block,
}

enum Device {
    File(File),
    Writer(Box<dyn Write + Send>),
    /// The buffer is all there is.
    Memory,
}

pub(crate) struct Output {
    device: Device,
    buffer: Vec<u8>,
    /// Unset for standard output until its first use, to spare a new engine the system call.
    buffering: Option<Buffering>,
    /// Whether each character is one byte.
    pub latin1: bool,
    device_offset: u64,
    pub position: Position,
}

impl Output {
    fn new(device: Device, buffering: Option<Buffering>) -> Output {
        Output {
            device,
            buffer: Vec::new(),
            buffering,
            latin1: false,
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
        Output::new(Device::File(file), Some(buffering))
    }

    pub fn to_writer(writer: Box<dyn Write + Send>, buffering: Buffering) -> Output {
        Output::new(Device::Writer(writer), Some(buffering))
    }

    pub fn to_standard_output() -> Output {
        Output::new(Device::Writer(Box::new(io::stdout())), None)
    }

    pub fn to_memory() -> Output {
        Output::new(Device::Memory, Some(Buffering::Block))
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
        matches!(self.device, Device::Memory)
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.buffer.try_reserve(text.len())?;
        if self.latin1 {
            self.buffer.extend(
                text.chars()
                    .map(|character| u8::try_from(character).unwrap_or(b'?')),
            );
        } else {
            self.buffer.extend_from_slice(text.as_bytes());
        }
        let lines = self.position.lines;
        self.position.advance(text);
        let is_due = match self.buffering() {
            Buffering::None => true,
            Buffering::Line => self.position.lines > lines,
            Buffering::Block => false,
        };
        if is_due || self.buffer.len() >= BLOCK {
            self.flush()
        } else {
            Ok(())
        }
    }

    /// Passes the buffer on. What a device refuses is reported once, and then dropped.
    pub fn flush(&mut self) -> io::Result<()> {
        let device: &mut dyn Write = match &mut self.device {
            _ if self.buffer.is_empty() => return Ok(()),
            Device::Memory => return Ok(()),
            Device::File(file) => file,
            Device::Writer(writer) => writer,
        };
        let result = device.write_all(&self.buffer).and_then(|()| device.flush());
        self.device_offset += self.buffer.len() as u64;
        self.buffer.clear();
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
        let Device::File(file) = &mut self.device else {
            return Err(io::ErrorKind::NotSeekable.into());
        };
        self.device_offset = file.seek(target)?;
        Ok(self.device_offset)
    }
}

impl Drop for Output {
    /// A last resort: whoever can report an error flushes first.
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
