//! Reading and writing on behalf of built-ins: the end of a stream, mirrors and failures.

use std::io::ErrorKind;

use ferrolog_syntax::{Source, Span, Syntax, SyntaxError, Token, TokenKind, Tree};

use super::{Content, EofAction, Input, Position, StreamId};
use crate::headroom;
use crate::machine::{Machine, Outcome, Stop};
use crate::text::has_space_to_read;

/// Reading this much text fits in the headroom.
const SHORT_TEXT: usize = 32 << 10;

/// A syntax error, with its place in a stream.
#[derive(Clone, Debug)]
pub(crate) struct LocatedError {
    pub error: SyntaxError,
    pub stream: String,
    pub position: Position,
}

/// Lends a stream to the reader, and holds back what it consumes until spans are located.
/// The last call of `consume` counts.
struct Unconsumed<'a> {
    input: &'a mut Input,
    syntax: &'a Syntax,
    bytes: usize,
    /// How much text the reader may see, as the system has the memory for reading it.
    allowed: usize,
}

impl Unconsumed<'_> {
    /// Lets the reader see all that has arrived. If that is too much, the read fails.
    fn allow(&mut self) -> bool {
        let text = self.input.text();
        if text.len() > self.allowed {
            let more = text.len() / 16;
            if !has_space_to_read(text, more, self.syntax) {
                self.input.failure = Some(ErrorKind::OutOfMemory.into());
                return false;
            }
            self.allowed = text.len() + more;
        }
        true
    }
}

impl Source for Unconsumed<'_> {
    fn text(&self) -> &str {
        let text = self.input.text();
        &text[..text.floor_char_boundary(self.allowed)]
    }

    fn refill(&mut self) -> bool {
        self.input.failure.is_none() && self.input.refill() && self.allow()
    }

    fn consume(&mut self, bytes: usize) {
        self.bytes = bytes;
    }

    fn offset(&self) -> usize {
        0
    }
}

impl Machine {
    /// Writes to a text stream.
    pub fn write_text(&mut self, id: StreamId, text: &str) -> Outcome {
        self.write_content(id, Content::Text, text)
    }

    /// Writes text, or bytes as the characters below 256.
    pub(crate) fn write_content(&mut self, id: StreamId, content: Content, text: &str) -> Outcome {
        let is_mirrored = !self
            .expect_content(id, atom!("output"), content)?
            .mirrors
            .is_empty();
        self.deliver(id, text)?;
        if is_mirrored {
            self.write_to_mirrors(id, text)
        } else {
            Ok(())
        }
    }

    fn write_to_mirrors(&mut self, id: StreamId, text: &str) -> Outcome {
        let mut mirrors = self.services.streams.mirrors(id).into_iter();
        mirrors.try_for_each(|mirror| self.deliver(mirror, text))
    }

    fn deliver(&mut self, id: StreamId, text: &str) -> Outcome {
        if id == StreamId::ERROR {
            // Keeps the two in order where they share a terminal.
            self.flush_stream(StreamId::OUTPUT)?;
        }
        let written = match self.stream(id)?.output() {
            None => return Err(self.stream_refusal(atom!("output"), atom!("stream"), id)),
            Some(output) if !output.is_in_memory() => output.write(text),
            Some(_) => {
                self.charge_stream(id, text.len())?;
                let output = self.stream(id)?.output();
                output.map_or(Ok(()), |output| output.write(text))
            }
        };
        written.map_err(|error| self.stream_failure(id, &error))
    }

    /// Streams in memory share a quarter of the memory limit.
    pub(crate) fn charge_stream(&mut self, id: StreamId, bytes: usize) -> Outcome {
        let most = self.memory_limit / 4;
        let fits = headroom::claim(bytes) && self.services.streams.try_charge(id, bytes, most);
        self.expect_room(fits)
    }

    /// Passes on what a stream has buffered.
    pub fn flush_stream(&mut self, id: StreamId) -> Outcome {
        let Some(output) = self.stream(id)?.output() else {
            return Ok(());
        };
        output
            .flush()
            .map_err(|error| self.stream_failure(id, &error))
    }

    /// Flushes every stream. Of several failures, it reports the first that lost output.
    pub fn flush_streams(&mut self) -> Outcome {
        let streams = &mut self.services.streams;
        let failures = streams.flush_all().into_iter();
        match failures.min_by_key(|(id, error)| streams.has_lost_reader(*id, error)) {
            Some((id, error)) => Err(self.stream_failure(id, &error)),
            None => Ok(()),
        }
    }

    /// Closes a stream. It is closed even if its last output fails, which is then reported.
    pub fn close_stream(&mut self, id: StreamId) -> Outcome {
        let flushed = self.flush_stream(id);
        self.services.streams.remove(id);
        flushed
    }

    /// Looks at an input stream without the checks of a read.
    pub(crate) fn with_input<T>(
        &mut self,
        id: StreamId,
        action: impl FnOnce(&mut Input, &Syntax) -> T,
    ) -> Outcome<T> {
        if id == StreamId::INPUT {
            // A prompt must be seen before its answer is awaited.
            self.flush_stream(StreamId::OUTPUT)?;
        }
        let is_mirrored = !self.stream(id)?.mirrors.is_empty();
        let services = &mut self.services;
        let Some(input) = services.streams.get(id).and_then(|stream| stream.input()) else {
            return Err(self.stream_refusal(atom!("input"), atom!("stream"), id));
        };
        input.echo = is_mirrored.then(String::new);
        let value = action(input, &services.syntax);
        let echo = input.echo.take();
        if let Some(error) = input.failure.take() {
            input.reset_end();
            if error.kind() == ErrorKind::OutOfMemory {
                input.drop_long_text();
            }
            return Err(self.stream_failure(id, &error));
        }
        echo.map_or(Ok(()), |text| self.write_to_mirrors(id, &text))
            .map(|()| value)
    }

    /// Checks a stream's type and applies its `eof_action`, as every read must first.
    pub(crate) fn begin_read(&mut self, id: StreamId, content: Content) -> Outcome {
        let stream = self.expect_content(id, atom!("input"), content)?;
        match (
            stream.eof_action,
            stream.input().filter(|input| input.past_end),
        ) {
            (EofAction::Error, Some(_)) => {
                return Err(self.stream_refusal(atom!("input"), atom!("past_end_of_stream"), id));
            }
            (EofAction::Reset, Some(input)) => input.reset_end(),
            _ => {}
        }
        Ok(())
    }

    /// One read. When `action` finds nothing, the stream is past its end.
    pub(crate) fn read_with<T>(
        &mut self,
        id: StreamId,
        content: Content,
        action: impl FnOnce(&mut Input, &Syntax) -> Option<T>,
    ) -> Outcome<Option<T>> {
        self.begin_read(id, content)?;
        self.with_input(id, |input, syntax| {
            let found = action(input, syntax);
            input.past_end = found.is_none();
            found
        })
    }

    /// The text up to and including the first character that `ends` it; `None` at the end.
    pub(crate) fn read_until(
        &mut self,
        id: StreamId,
        ends: impl FnMut(char) -> bool,
    ) -> Outcome<Option<String>> {
        let most = self.memory_limit / 4;
        match self.read_with(id, Content::Text, |input, _| {
            input.peek().map(|_| input.take_until(most, ends))
        })? {
            Some(text) if text.len() > most => Err(self.out_of_memory()),
            text => Ok(text),
        }
    }

    /// The next line without its ending; `None` at the end of the stream.
    pub fn read_line(&mut self, id: StreamId) -> Outcome<Option<String>> {
        let mut line = self.read_until(id, |character| character == '\n')?;
        if let Some(line) = &mut line
            && let Some(content) = line.strip_suffix('\n')
        {
            line.truncate(content.strip_suffix('\r').unwrap_or(content).len());
        }
        Ok(line)
    }

    /// The next term; `None` at the end of the stream.
    pub fn read_term_from(&mut self, id: StreamId) -> Outcome<Option<Tree>> {
        self.try_read_term(id)?
            .transpose()
            .map_err(|located| self.located_error(&located))
    }

    /// The next term, or its syntax error as a value.
    pub(crate) fn try_read_term(
        &mut self,
        id: StreamId,
    ) -> Outcome<Option<Result<Tree, LocatedError>>> {
        self.parse_from(id, ferrolog_syntax::read_term, Tree::clause_span)
    }

    /// The next token, which stays unread unless it is `wanted`; `None` at the end of the stream.
    pub(crate) fn read_token_from(
        &mut self,
        id: StreamId,
        wanted: impl FnOnce(&TokenKind) -> bool,
    ) -> Outcome<Option<Token>> {
        let read = |source: &mut dyn Source, syntax: &Syntax| {
            let result = ferrolog_syntax::read_token(source, syntax);
            match &result {
                Ok(token) if token.kind == TokenKind::EndOfInput => return None,
                Ok(token) if !wanted(&token.kind) => source.consume(token.span.start),
                _ => {}
            }
            Some(result)
        };
        self.parse_from(id, read, |token| token.span)?
            .transpose()
            .map_err(|located| self.located_error(&located))
    }

    fn parse_from<T>(
        &mut self,
        id: StreamId,
        parse: impl FnOnce(&mut dyn Source, &Syntax) -> Option<Result<T, SyntaxError>>,
        span_of: impl FnOnce(&T) -> Span,
    ) -> Outcome<Option<Result<T, LocatedError>>> {
        let found = self.read_with(id, Content::Text, |input, syntax| {
            let mut source = Unconsumed {
                input,
                syntax,
                bytes: 0,
                allowed: SHORT_TEXT,
            };
            source.allow();
            let parsed = parse(&mut source, syntax);
            let bytes = source.bytes;
            let span = parsed
                .as_ref()
                .map(|parsed| parsed.as_ref().map_or_else(|error| error.span, span_of));
            let before = span.map_or(0, |span| span.start.min(bytes));
            input.consume(before);
            let position = input.position;
            input.consume(bytes - before);
            parsed.map(|parsed| (parsed, position))
        })?;
        let Some((parsed, position)) = found else {
            return Ok(None);
        };
        self.services.streams.last_read_start = position;
        Ok(Some(match parsed {
            Ok(value) => Ok(value),
            Err(error) => {
                let located = LocatedError {
                    error,
                    stream: self.stream(id)?.name.clone(),
                    position,
                };
                Err(self
                    .services
                    .streams
                    .last_syntax_error
                    .insert(located)
                    .clone())
            }
        }))
    }

    /// Throws a syntax error whose message starts with `file:line:column`.
    pub(crate) fn located_error(&mut self, located: &LocatedError) -> Stop {
        self.reading_error(&SyntaxError {
            message: located.to_string(),
            ..located.error.clone()
        })
    }
}

impl std::fmt::Display for LocatedError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Position { lines, column, .. } = self.position;
        write!(
            formatter,
            "{}:{}:{}: {}",
            self.stream,
            lines + 1,
            column + 1,
            self.error
        )
    }
}
