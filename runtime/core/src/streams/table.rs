//! The open streams of one engine.

use std::io::{self, IsTerminal, Read, Write};

use ferrolog_machine::{Atom, Machine, Roots, ServiceName, headroom};
use rustc_hash::FxHashMap;

use super::{Buffering, Input, LocatedError, Output, Sinks};
use crate::text::Position;

/// Names an open stream. A number is never used twice, so a closed stream stays closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StreamId(pub(super) usize);

impl StreamId {
    /// Standard input.
    pub const INPUT: StreamId = StreamId(0);
    /// Standard output.
    pub const OUTPUT: StreamId = StreamId(1);
    /// Standard error.
    pub const ERROR: StreamId = StreamId(2);

    pub fn is_terminal(self) -> bool {
        match self {
            StreamId::INPUT => io::stdin().is_terminal(),
            StreamId::OUTPUT => io::stdout().is_terminal(),
            StreamId::ERROR => io::stderr().is_terminal(),
            _ => false,
        }
    }

    pub fn is_standard(self) -> bool {
        self <= StreamId::ERROR
    }

    /// The file descriptor of a standard stream.
    pub fn descriptor(self) -> Option<usize> {
        self.is_standard().then_some(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Read,
    Write,
    Append,
}

/// The `type` of a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Text,
    Binary,
}

/// What reading past the end does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EofAction {
    Error,
    EofCode,
    Reset,
}

pub enum Channel {
    Input(Input),
    Output(Output),
}

/// A source or a sink, with its properties.
pub struct Stream {
    /// The name of its file, or a description.
    pub name: String,
    pub channel: Channel,
    pub mode: Mode,
    pub content: Content,
    pub eof_action: EofAction,
    pub reposition: bool,
    pub is_file: bool,
    /// What the program has said of whether it is a terminal.
    pub is_terminal: Option<bool>,
    /// Opened by `see/1` or `tell/1`, which find it again by its name.
    pub edinburgh: bool,
    /// May name streams that have been closed since; [`Streams::mirrors`] does not.
    pub mirrors: Vec<StreamId>,
    /// It leads where standard output does, so the program is done once its reader has gone.
    pub is_result: bool,
    /// How deep it lies among the streams that collect the output of nested goals.
    pub nesting: usize,
    /// Its text outlives it, for [`Streams::take_kept`].
    pub keeps_text: bool,
    /// Its share of [`Streams::charged`].
    pub charged: usize,
}

impl Stream {
    pub fn new(name: &str, channel: Channel) -> Stream {
        Stream {
            name: name.to_owned(),
            mode: if matches!(channel, Channel::Input(_)) {
                Mode::Read
            } else {
                Mode::Write
            },
            channel,
            content: Content::Text,
            eof_action: EofAction::EofCode,
            reposition: false,
            is_file: false,
            is_terminal: None,
            edinburgh: false,
            mirrors: Vec::new(),
            is_result: false,
            nesting: 0,
            keeps_text: false,
            charged: 0,
        }
    }

    /// A text stream from any reader.
    pub fn reading(name: &str, reader: Box<dyn Read + Send>) -> Stream {
        Stream::new(name, Channel::Input(Input::from_reader(reader)))
    }

    /// A text stream whose waits an interrupt ends.
    pub fn from_pipe(name: &str, pipe: impl super::Pipe + 'static) -> Stream {
        Stream::new(name, Channel::Input(Input::from_pipe(Box::new(pipe))))
    }

    /// The same for output. The pipe gets each line as it is finished.
    pub fn to_pipe(name: &str, pipe: impl super::Drain + 'static) -> Stream {
        let output = Output::to_pipe(Box::new(pipe), Buffering::Line);
        Stream::new(name, Channel::Output(output))
    }

    /// A text stream to any writer, which gets each line as it is finished.
    pub fn writing(name: &str, writer: Box<dyn Write + Send>) -> Stream {
        Stream::new(
            name,
            Channel::Output(Output::to_writer(writer, Buffering::Line)),
        )
    }

    /// A stream that reads a text.
    pub fn memory_input(text: String) -> Stream {
        let mut input = Input::from_reader(Box::new(io::Cursor::new(text)));
        input.peek();
        Stream::new("text", Channel::Input(input))
    }

    /// A stream that keeps what it is given, for [`Streams::take_text`].
    pub fn memory_output() -> Stream {
        Stream::new("text", Channel::Output(Output::to_memory()))
    }

    #[inline]
    pub fn input(&mut self) -> Option<&mut Input> {
        match &mut self.channel {
            Channel::Input(input) => Some(input),
            Channel::Output(_) => None,
        }
    }

    #[inline]
    pub fn output(&mut self) -> Option<&mut Output> {
        match &mut self.channel {
            Channel::Input(_) => None,
            Channel::Output(output) => Some(output),
        }
    }

    #[inline]
    pub fn position(&mut self) -> &mut Position {
        match &mut self.channel {
            Channel::Input(input) => &mut input.position,
            Channel::Output(output) => &mut output.position,
        }
    }

    pub fn byte_offset(&self) -> u64 {
        match &self.channel {
            Channel::Input(input) => input.byte_offset(),
            Channel::Output(output) => output.byte_offset(),
        }
    }

    pub fn seek(&mut self, target: io::SeekFrom) -> io::Result<u64> {
        match &mut self.channel {
            Channel::Input(input) => input.seek(target),
            Channel::Output(output) => output.seek(target),
        }
    }

    pub fn is_latin1(&self) -> bool {
        match &self.channel {
            Channel::Input(input) => input.latin1,
            Channel::Output(output) => output.latin1,
        }
    }

    pub fn set_latin1(&mut self, latin1: bool) {
        match &mut self.channel {
            Channel::Input(input) => input.set_latin1(latin1),
            Channel::Output(output) => output.latin1 = latin1,
        }
    }

    pub fn set_content(&mut self, content: Content) {
        self.content = content;
        self.set_latin1(content == Content::Binary);
    }
}

/// The open streams.
pub static STREAMS: ServiceName<Streams, { crate::slots::STREAMS }> = ServiceName::new();

type WhileAway = fn(&mut Machine, &mut dyn FnMut());

/// The stream table.
pub struct Streams {
    open: FxHashMap<StreamId, Box<Stream>>,
    next: usize,
    /// Where a signal finds the streams that write to a device.
    sinks: Option<Sinks>,
    /// The bytes that streams in memory hold, which the collector cannot free.
    charged: usize,
    /// The texts of closed streams, until they are fetched.
    kept: FxHashMap<StreamId, String>,
    pub aliases: Vec<(Atom, StreamId)>,
    /// The alias in the latest stream argument, if it was one, for errors to quote.
    pub(super) last_alias: Option<Atom>,
    /// Once there are threads: runs a read that may block, and lets the others run meanwhile.
    pub(crate) while_away: Option<WhileAway>,
    /// The streams whose input a thread has taken away for that.
    pub(super) being_read: Vec<StreamId>,
    /// Where `read/1` reads.
    pub current_input: StreamId,
    /// Where `write/1` writes.
    pub current_output: StreamId,
    /// Where the last term or token that was read began.
    pub last_read_start: Position,
    pub last_syntax_error: Option<LocatedError>,
}

impl Default for Streams {
    fn default() -> Streams {
        let mut input = Stream::reading("user_input", Box::new(io::stdin()));
        input.eof_action = EofAction::Reset;
        let mut output = Stream::new("user_output", Channel::Output(Output::to_standard_output()));
        output.is_result = true;
        let error = Output::to_writer(Box::new(io::stderr()), Buffering::None);
        let error = Stream::new("user_error", Channel::Output(error));
        Streams {
            open: FxHashMap::from_iter([
                (StreamId::INPUT, input.into()),
                (StreamId::OUTPUT, output.into()),
                (StreamId::ERROR, error.into()),
            ]),
            next: 3,
            sinks: None,
            charged: 0,
            kept: FxHashMap::default(),
            aliases: STANDARD_ALIASES.to_vec(),
            last_alias: None,
            while_away: None,
            being_read: Vec::new(),
            current_input: StreamId::INPUT,
            current_output: StreamId::OUTPUT,
            last_read_start: Position::default(),
            last_syntax_error: None,
        }
    }
}

const STANDARD_ALIASES: [(Atom, StreamId); 3] = [
    (atom!("user_input"), StreamId::INPUT),
    (atom!("user_output"), StreamId::OUTPUT),
    (atom!("user_error"), StreamId::ERROR),
];

impl Streams {
    #[inline]
    pub fn get(&mut self, id: StreamId) -> Option<&mut Stream> {
        self.open.get_mut(&id).map(|stream| &mut **stream)
    }

    /// The open streams, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (StreamId, &Stream)> {
        let mut streams = Vec::from_iter(self.open.iter().map(|(id, stream)| (*id, &**stream)));
        streams.sort_unstable_by_key(|it| it.0);
        streams.into_iter()
    }

    /// Writes to an output stream of this type, unless more is to be seen to: a mirror, standard
    /// error, or streams in memory that would pass `most` bytes.
    #[inline]
    pub(super) fn write_plainly(
        &mut self,
        id: StreamId,
        content: Content,
        text: &str,
        most: usize,
    ) -> Option<io::Result<()>> {
        let stream = self
            .open
            .get_mut(&id)
            .filter(|it| it.content == content && it.mirrors.is_empty())?;
        let Channel::Output(output) = &mut stream.channel else {
            return None;
        };
        (id != StreamId::ERROR).then_some(())?;
        if output.is_in_memory() {
            (self.charged + text.len() <= most && headroom::claim(text.len())).then_some(())?;
            stream.charged += text.len();
            self.charged += text.len();
        }
        Some(output.write(text))
    }

    /// The next character of an input stream of this type, if it has arrived, is ASCII and needs no
    /// mirroring.
    #[inline]
    pub fn next_at_hand(&mut self, id: StreamId, content: Content, takes: bool) -> Option<char> {
        let stream = self
            .get(id)
            .filter(|it| it.content == content && it.mirrors.is_empty())?;
        stream.input()?.next_at_hand(takes)
    }

    /// The open streams that a stream is copied to.
    pub fn mirrors(&mut self, id: StreamId) -> Vec<StreamId> {
        let mut mirrors = self.get(id).map_or(Vec::new(), |it| it.mirrors.clone());
        mirrors.retain(|mirror| self.open.contains_key(mirror));
        if let Some(stream) = self.get(id) {
            stream.mirrors.clone_from(&mirrors);
        }
        mirrors
    }

    /// Flushes every stream, and returns the failures.
    pub(super) fn flush_all(&mut self) -> Vec<(StreamId, io::Error)> {
        let mut streams = Vec::from_iter(&mut self.open);
        streams.sort_unstable_by_key(|it| *it.0);
        streams
            .into_iter()
            .filter_map(|(id, stream)| Some((*id, stream.output()?.flush().err()?)))
            .collect()
    }

    /// Whether a failure means only that the reader of the program's result has seen enough.
    pub(super) fn has_lost_reader(&self, id: StreamId, error: &io::Error) -> bool {
        error.kind() == io::ErrorKind::BrokenPipe
            && self.open.get(&id).is_some_and(|stream| stream.is_result)
    }

    pub fn with_alias(&self, name: Atom) -> Option<StreamId> {
        self.aliases
            .iter()
            .find(|(alias, _)| *alias == name)
            .map(|(_, id)| *id)
    }

    /// Gives a stream an alias, taking it from any other that has it.
    pub fn set_alias(&mut self, name: Atom, id: StreamId) {
        self.aliases.retain(|(alias, _)| *alias != name);
        self.aliases.push((name, id));
    }

    /// Enters each stream that writes to a device in `sinks`, from now on.
    pub fn share_sinks(&mut self, sinks: Sinks) {
        self.sinks = Some(sinks);
        self.iter().for_each(|(_, stream)| self.enlist(stream));
    }

    fn enlist(&self, stream: &Stream) {
        if let (Some(sinks), Channel::Output(output)) = (&self.sinks, &stream.channel) {
            output.enlist(sinks);
        }
    }

    /// Enters a stream in the table.
    pub fn add(&mut self, stream: Stream) -> StreamId {
        self.enlist(&stream);
        let id = StreamId(self.next);
        self.next += 1;
        self.open.insert(id, stream.into());
        id
    }

    /// Puts another source or sink behind a stream, such as a standard one; returns the old one.
    pub fn replace(&mut self, id: StreamId, mut stream: Stream) -> Option<Stream> {
        self.enlist(&stream);
        let old = self.get(id)?;
        (stream.eof_action, stream.is_result) = (old.eof_action, old.is_result);
        let mut old = std::mem::replace(old, stream);
        self.charged -= std::mem::take(&mut old.charged);
        Some(old)
    }

    /// Takes a stream out of the table, unless it is a standard one.
    pub fn remove(&mut self, id: StreamId) -> Option<Stream> {
        if id.is_standard() {
            return None;
        }
        if self.get(id)?.keeps_text
            && let Some(text) = self.take_text(id)
        {
            self.charged += text.len();
            self.kept.insert(id, text);
        }
        let stream = self.open.remove(&id)?;
        self.aliases.retain(|(_, owner)| *owner != id);
        for (alias, standard) in STANDARD_ALIASES {
            if self.with_alias(alias).is_none() {
                self.aliases.push((alias, standard));
            }
        }
        if self.current_input == id {
            self.current_input = StreamId::INPUT;
        }
        if self.current_output == id {
            self.current_output = StreamId::OUTPUT;
        }
        self.charged -= stream.charged;
        Some(*stream)
    }

    /// Counts bytes as held by a stream, unless all streams together would then pass `most`.
    pub(crate) fn try_charge(&mut self, id: StreamId, bytes: usize, most: usize) -> bool {
        let fits = self.charged + bytes <= most;
        if fits && let Some(stream) = self.get(id) {
            stream.charged += bytes;
            self.charged += bytes;
        }
        fits
    }

    /// Empties a stream made by [`Stream::memory_output`]; `None` for any other.
    pub fn take_text(&mut self, id: StreamId) -> Option<String> {
        let stream = self.get(id)?;
        let text = stream.output()?.take_text()?;
        self.charged -= std::mem::take(&mut stream.charged);
        Some(text)
    }

    /// What a closed stream that keeps its text was given.
    pub fn take_kept(&mut self, id: StreamId) -> Option<String> {
        self.kept
            .remove(&id)
            .inspect(|text| self.charged -= text.len())
    }

    /// How many columns of its current line a stream has passed.
    #[inline]
    pub fn column(&mut self, id: StreamId) -> usize {
        self.get(id).map_or(0, |stream| stream.position().column)
    }
}

impl Roots for Streams {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.aliases.iter().for_each(|(alias, _)| visit(*alias));
    }
}
