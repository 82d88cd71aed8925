//! Buffered input, decoded to text as it arrives.
//!
//! Text is UTF-8, and a byte that is not valid there stands for its Latin-1 character.
//! A binary stream is all Latin-1, so its bytes are the characters below 256.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_syntax::{MAX_TERM_BYTES, Source};

use super::{ByteOrder, Pipe, Recoding};
use crate::errands::LOOK_FOR_INTERRUPT;
use crate::text::Position;

const CHUNK: usize = 16 << 10;
/// Many streams hold a line or two, and a chunk has to be cleared.
const SMALL_CHUNK: usize = 512;

enum Device {
    File(File),
    Pipe(Box<dyn Pipe>),
    Reader(Box<dyn Read + Send>),
}

pub struct Input {
    device: Device,
    /// Whether each byte is one character.
    pub latin1: bool,
    /// The start of a character whose other bytes have not arrived.
    undecoded: Vec<u8>,
    text: String,
    /// Where the unread part of `text` starts, and where its last whole line ends.
    start: usize,
    lines_end: usize,
    /// The offsets in `text` of unread characters that took one byte on the device and two here.
    widened: VecDeque<usize>,
    device_offset: u64,
    /// The device has reported its end.
    exhausted: bool,
    /// The program has been told of the end.
    pub past_end: bool,
    pub position: Position,
    /// Why the device stopped, if not by ending.
    pub failure: Option<io::Error>,
    /// What has been read and not yet passed to mirrors, if there are any.
    pub echo: Option<String>,
    /// During a read, the flag that ends a wait for a pipe.
    pub(super) interrupt: Option<Arc<AtomicBool>>,
}

impl Input {
    fn new(device: Device) -> Input {
        Input {
            device,
            latin1: false,
            undecoded: Vec::new(),
            text: String::new(),
            start: 0,
            lines_end: 0,
            widened: VecDeque::new(),
            device_offset: 0,
            exhausted: false,
            past_end: false,
            position: Position::default(),
            failure: None,
            echo: None,
            interrupt: None,
        }
    }

    pub fn from_file(file: File) -> Input {
        Input::new(Device::File(file))
    }

    pub fn from_pipe(pipe: Box<dyn Pipe>) -> Input {
        Input::new(Device::Pipe(pipe))
    }

    pub fn from_reader(reader: Box<dyn Read + Send>) -> Input {
        Input::new(Device::Reader(reader))
    }

    fn unread(&self) -> &str {
        &self.text[self.start..]
    }

    /// Whether looking ahead could wait for a person or another process.
    pub fn may_block(&self) -> bool {
        self.unread().is_empty() && !self.exhausted && !matches!(self.device, Device::File(_))
    }

    /// Whether so little has arrived that the next read will probably ask the device.
    pub(super) fn is_running_dry(&self) -> bool {
        let rest = &self.text[self.start..];
        !self.exhausted && rest.len() < 256 && !rest.trim_start().contains('\n')
    }

    /// Waits for a pipe, if that can be interrupted, and says whether it was.
    fn is_wait_interrupted(&self) -> bool {
        if let (Device::Pipe(pipe), Some(interrupt)) = (&self.device, &self.interrupt) {
            while !pipe.is_ready_within(LOOK_FOR_INTERRUPT) {
                if interrupt.load(Ordering::Relaxed) {
                    return true;
                }
            }
        }
        false
    }

    /// Reads from the device once. False if it has ended.
    fn fill(&mut self) -> bool {
        if self.exhausted {
            return false;
        }
        if self.is_wait_interrupted() {
            self.failure = Some(io::ErrorKind::Interrupted.into());
            return false;
        }
        self.text.drain(..self.start);
        if self.start > 0 {
            self.widened
                .iter_mut()
                .for_each(|offset| *offset -= self.start);
        }
        self.lines_end = self.lines_end.saturating_sub(self.start);
        self.start = 0;
        let mut bytes = std::mem::take(&mut self.undecoded);
        let kept = bytes.len();
        // A file's chunks grow with a long token, so that rescanning it stays linear.
        let is_file = matches!(self.device, Device::File(_));
        let chunk = match self.device_offset < SMALL_CHUNK as u64 {
            true => SMALL_CHUNK,
            false if is_file => CHUNK.max(self.text.len()),
            false => CHUNK,
        };
        if self.text.len() > CHUNK && !(self.text.make_room(2 * chunk) && headroom::has(chunk)) {
            self.undecoded = bytes;
            self.failure = Some(io::ErrorKind::OutOfMemory.into());
            return false;
        }
        bytes.resize(kept + chunk, 0);
        let count = loop {
            let result = match &mut self.device {
                Device::File(file) => file.read(&mut bytes[kept..]),
                Device::Pipe(pipe) => pipe.read(&mut bytes[kept..]),
                Device::Reader(reader) => reader.read(&mut bytes[kept..]),
            };
            match result {
                Ok(count) => break count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(error);
                    break 0;
                }
            }
        };
        self.device_offset += count as u64;
        self.exhausted = count == 0;
        self.decode(&bytes[..kept + count]);
        kept + count > 0
    }

    fn decode(&mut self, mut bytes: &[u8]) {
        let before = self.text.len();
        if self.latin1 {
            bytes.iter().for_each(|byte| self.push_byte(*byte));
        } else {
            while let Some(chunk) = bytes.utf8_chunks().next() {
                self.text.push_str(chunk.valid());
                bytes = &bytes[chunk.valid().len() + chunk.invalid().len()..];
                let incomplete = || {
                    str::from_utf8(chunk.invalid()).is_err_and(|error| error.error_len().is_none())
                };
                if bytes.is_empty() && !self.exhausted && incomplete() {
                    self.undecoded = chunk.invalid().to_vec();
                } else {
                    chunk
                        .invalid()
                        .iter()
                        .for_each(|byte| self.push_byte(*byte));
                }
            }
        }
        if self.exhausted {
            self.lines_end = self.text.len();
        } else if let Some(newline) = self.text[before..].rfind('\n') {
            self.lines_end = before + newline + 1;
        }
    }

    fn push_byte(&mut self, byte: u8) {
        if !byte.is_ascii() {
            self.widened.push_back(self.text.len());
        }
        self.text.push(char::from(byte));
    }

    /// Switches between UTF-8 and bytes, decoding again what is not yet read.
    pub fn set_latin1(&mut self, latin1: bool) {
        let mut bytes = Vec::new();
        for (offset, character) in self.unread().char_indices() {
            match self.widened.binary_search(&(self.start + offset)) {
                Ok(_) => bytes.push(character as u8),
                Err(_) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        bytes.append(&mut self.undecoded);
        self.discard();
        self.latin1 = latin1;
        self.decode(&bytes);
    }

    fn discard(&mut self) {
        self.text.clear();
        self.undecoded.clear();
        self.widened.clear();
        (self.start, self.lines_end) = (0, 0);
    }

    pub fn peek(&mut self) -> Option<char> {
        while self.unread().is_empty() && self.fill() {}
        self.unread().chars().next()
    }

    #[inline]
    pub(super) fn next_at_hand(&mut self, takes: bool) -> Option<char> {
        let next = *self
            .text
            .as_bytes()
            .get(self.start)
            .filter(|it| it.is_ascii() && !self.past_end)?;
        if takes && next >= b' ' {
            self.start += 1;
            self.position.characters += 1;
            self.position.column += 1;
        } else if takes {
            self.consume(1);
        }
        Some(next.into())
    }

    /// Takes all that has arrived, which is at least one character.
    pub fn take_pending(&mut self) -> Option<String> {
        self.peek()?;
        let taken = self.unread().to_owned();
        self.consume(taken.len());
        Some(taken)
    }

    pub fn take(&mut self) -> Option<char> {
        let next = self.peek();
        self.consume(next.map_or(0, char::len_utf8));
        next
    }

    /// The byte order of UTF-16, if the file starts with its mark.
    pub fn marked_order(&mut self) -> Option<ByteOrder> {
        self.peek()?;
        let are_bytes = !self.latin1 && self.widened.iter().take(2).eq(&[0, 2]);
        match self.unread().get(..4).filter(|_| are_bytes)? {
            "\u{ff}\u{fe}" => Some(ByteOrder::Little),
            "\u{fe}\u{ff}" => Some(ByteOrder::Big),
            _ => None,
        }
    }

    pub fn skip_byte_order_mark(&mut self) {
        if self.peek() == Some('\u{feff}') {
            self.start += '\u{feff}'.len_utf8();
        }
    }

    /// Decodes the rest of a file at once. Any other device is refused.
    pub fn recode(&mut self, recoding: Recoding) -> io::Result<()> {
        let offset = self.byte_offset();
        let Device::File(file) = &mut self.device else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        if !headroom::has((file.metadata()?.len() as usize).saturating_mul(4)) {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(offset))?;
        file.read_to_end(&mut bytes)?;
        *self = Input {
            latin1: self.latin1 && recoding.utf16.is_none(),
            position: self.position,
            ..Input::from_reader(Box::new(io::Cursor::new(recoding.decode(bytes))))
        };
        Ok(())
    }

    /// The next characters, which stay unread; fewer than `count` only at the end.
    pub fn peek_text(&mut self, count: usize) -> &str {
        let end = |text: &str| {
            text.char_indices()
                .map(|it| it.0)
                .chain([text.len()])
                .nth(count)
        };
        while (self.unread().len() < count || end(self.unread()).is_none()) && self.fill() {}
        let unread = self.unread();
        end(unread).map_or(unread, |end| &unread[..end])
    }

    /// Reads up to and including the first character that `ends` the text, or until it holds
    /// more than `most` bytes.
    pub fn take_until(&mut self, most: usize, mut ends: impl FnMut(char) -> bool) -> String {
        let mut taken = String::new();
        while taken.len() <= most && self.peek().is_some() {
            let found = self
                .unread()
                .char_indices()
                .find(|(_, character)| ends(*character));
            let length = found.map_or(self.unread().len(), |(offset, last)| {
                offset + last.len_utf8()
            });
            if !taken.make_room(length) {
                self.failure = Some(io::ErrorKind::OutOfMemory.into());
                break;
            }
            taken.push_str(&self.unread()[..length]);
            self.consume(length);
            if found.is_some() {
                break;
            }
        }
        taken
    }

    /// Makes `character` the next to be read.
    pub fn push_back(&mut self, character: char) {
        let length = character.len_utf8();
        self.text.insert(self.start, character);
        self.widened.iter_mut().for_each(|offset| *offset += length);
        if self.latin1 && length > 1 {
            self.widened.push_front(self.start);
        }
        if self.lines_end > self.start || self.exhausted || character == '\n' {
            self.lines_end = self.lines_end.max(self.start) + length;
        }
        self.past_end = false;
        self.position.characters = self.position.characters.saturating_sub(1);
        self.position.column = self.position.column.saturating_sub(1);
        self.position.lines = self
            .position
            .lines
            .saturating_sub(usize::from(character == '\n'));
    }

    /// Skips what has arrived of a term that is too long to read, and frees its memory.
    pub fn drop_long_text(&mut self) {
        if self.unread().len() > 2 * CHUNK {
            self.consume(self.unread().len());
            (self.text, self.start, self.lines_end) = (String::new(), 0, 0);
        }
    }

    /// Lets the device be asked again after its end, as a terminal can be.
    pub fn reset_end(&mut self) {
        (self.exhausted, self.past_end) = (false, false);
    }

    /// The offset on the device of the next character.
    pub fn byte_offset(&self) -> u64 {
        let ahead = self.undecoded.len() + self.unread().len() - self.widened.len();
        self.device_offset.saturating_sub(ahead as u64)
    }

    pub fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let Device::File(file) = &mut self.device else {
            return Err(io::ErrorKind::NotSeekable.into());
        };
        self.device_offset = file.seek(target)?;
        self.discard();
        self.reset_end();
        Ok(self.device_offset)
    }
}

impl Source for Input {
    fn text(&self) -> &str {
        &self.text[self.start..self.lines_end.max(self.start)]
    }

    fn refill(&mut self) -> bool {
        let before = self.text().len();
        while self.text().len() == before && self.fill() {
            if self.unread().len() > MAX_TERM_BYTES {
                // An endless line: the reader will refuse it.
                self.lines_end = self.text.len();
            }
        }
        self.text().len() > before
    }

    fn consume(&mut self, bytes: usize) {
        let consumed = &self.text[self.start..self.start + bytes];
        self.position.advance(consumed);
        if let Some(echo) = &mut self.echo {
            echo.push_str(consumed);
        }
        self.start += bytes;
        while self
            .widened
            .pop_front_if(|offset| *offset < self.start)
            .is_some()
        {}
    }

    /// Spans count from the start of the term.
    fn offset(&self) -> usize {
        0
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Read};

    use ferrolog_syntax::{Dialect, Node, Syntax, read_term};

    use super::Input;

    /// Delivers a byte at a time, and fails where a terminal would wait.
    struct Trickle(&'static [u8]);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if self.0.is_empty() {
                Err(io::ErrorKind::WouldBlock.into())
            } else {
                self.0.read(&mut buffer[..1])
            }
        }
    }

    #[test]
    fn a_term_is_read_without_waiting_for_the_next_line() {
        let mut input = Input::from_reader(Box::new(Trickle("/* a\nb */ 'é\\\nx'.\n".as_bytes())));
        let tree = read_term(&mut input, &Syntax::new(Dialect::Gnu))
            .unwrap()
            .unwrap();
        assert_eq!(tree.node(tree.root()), Node::Atom("éx"));
        assert_eq!(input.take(), Some('\n'));
        assert!(input.failure.is_none());
    }

    #[test]
    fn latin1_bytes_decode_and_keep_the_offset_right() {
        let mut input = Input::from_reader(Box::new(&b"\xe9\xc3\xa9a\xe9"[..]));
        let steps: Vec<_> =
            std::iter::from_fn(|| Some((input.take()?, input.byte_offset()))).collect();
        assert_eq!(steps, [('é', 1), ('é', 3), ('a', 4), ('é', 5)]);
    }
}
