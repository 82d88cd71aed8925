//! Reading and writing on behalf of built-ins: the end of a stream, mirrors and failures.

use std::io::{self, ErrorKind};
use std::sync::atomic::Ordering;

use ferrolog_machine::{Machine, Outcome, Stop, headroom};
use ferrolog_syntax::{Source, Span, Syntax, SyntaxError, Token, TokenKind, Tree};

use super::{Content, EofAction, Input, StreamId};
use crate::errands;
use crate::flags::FLAGS;
use crate::streams::{STREAMS, expect_content, stream, stream_failure, stream_refusal};
use crate::text::{self, Position, has_space_to_read};

/// Reading this much text fits in the headroom.
const SHORT_TEXT: usize = 32 << 10;

/// A syntax error, with its place in a stream.
#[derive(Clone, Debug)]
pub struct LocatedError {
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

/// Writes to a text stream.
pub fn write_text(machine: &mut Machine, id: StreamId, text: &str) -> Outcome {
    write_content(machine, id, Content::Text, text)
}

/// Writes text, or bytes as the characters below 256.
pub fn write_content(machine: &mut Machine, id: StreamId, content: Content, text: &str) -> Outcome {
    let most = machine.memory_limit / 4;
    match machine.services[&STREAMS].write_plainly(id, content, text, most) {
        Some(written) => written.or_else(|error| finish_write(machine, id, &error)),
        None => write_with_checks(machine, id, content, text),
    }
}

#[inline(never)]
fn write_with_checks(machine: &mut Machine, id: StreamId, content: Content, text: &str) -> Outcome {
    let is_mirrored = !expect_content(machine, id, atom!("output"), content)?
        .mirrors
        .is_empty();
    deliver(machine, id, text)?;
    if is_mirrored {
        write_to_mirrors(machine, id, text)
    } else {
        Ok(())
    }
}

fn write_to_mirrors(machine: &mut Machine, id: StreamId, text: &str) -> Outcome {
    let mut mirrors = machine.services[&STREAMS].mirrors(id).into_iter();
    mirrors.try_for_each(|mirror| deliver(machine, mirror, text))
}

fn deliver(machine: &mut Machine, id: StreamId, text: &str) -> Outcome {
    if id == StreamId::ERROR {
        // Keeps the two in order where they share a terminal.
        flush_stream(machine, StreamId::OUTPUT)?;
    }
    let written = match stream(machine, id)?.output() {
        None => {
            return Err(stream_refusal(
                machine,
                atom!("output"),
                atom!("stream"),
                id,
            ));
        }
        Some(output) if !output.is_in_memory() => output.write(text),
        Some(_) => {
            charge_stream(machine, id, text.len())?;
            let output = stream(machine, id)?.output();
            output.map_or(Ok(()), |output| output.write(text))
        }
    };
    written.or_else(|error| finish_write(machine, id, &error))
}

/// Streams in memory share a quarter of the memory limit.
pub fn charge_stream(machine: &mut Machine, id: StreamId, bytes: usize) -> Outcome {
    let most = machine.memory_limit / 4;
    let fits = headroom::claim(bytes) && machine.services[&STREAMS].try_charge(id, bytes, most);
    machine.expect_room(fits)
}

/// Passes on what a stream has buffered.
pub fn flush_stream(machine: &mut Machine, id: StreamId) -> Outcome {
    let Some(output) = stream(machine, id)?.output() else {
        return Ok(());
    };
    output
        .flush()
        .or_else(|error| finish_write(machine, id, &error))
}

/// Waits for a pipe that is full, while other threads run. Any other failure is thrown.
#[cold]
fn finish_write(machine: &mut Machine, id: StreamId, error: &io::Error) -> Outcome {
    let output = stream(machine, id)?.output();
    let Some(sink) = output.and_then(|it| it.full_pipe(error)) else {
        return Err(stream_failure(machine, id, error));
    };
    let (interrupt, mut drained) = (errands::watched_interrupt(machine), Ok(()));
    let is_interrupted = || interrupt.iter().any(|it| it.load(Ordering::Relaxed));
    let mut wait = || drained = sink.drain(is_interrupted);
    match machine.services[&STREAMS].while_away {
        Some(while_away) => while_away(machine, &mut wait),
        None => wait(),
    }
    drained.map_err(|error| match error.kind() {
        ErrorKind::Interrupted => errands::abandon(machine),
        _ => stream_failure(machine, id, &error),
    })
}

/// Flushes every stream. Of several failures, it reports the first that lost output.
pub fn flush_streams(machine: &mut Machine) -> Outcome {
    let streams = &mut machine.services[&STREAMS];
    let mut failures = streams.flush_all();
    failures.sort_by_key(|(id, error)| streams.has_lost_reader(*id, error));
    let mut failures = failures.iter();
    failures.try_for_each(|(id, error)| finish_write(machine, *id, error))
}

/// Closes a stream. It is closed even if its last output fails, which is then reported.
pub fn close_stream(machine: &mut Machine, id: StreamId) -> Outcome {
    let flushed = flush_stream(machine, id);
    machine.services[&STREAMS].remove(id);
    flushed
}

/// Looks at an input stream without the checks of a read.
pub fn with_input<T>(
    machine: &mut Machine,
    id: StreamId,
    action: impl FnOnce(&mut Input, &Syntax) -> T,
) -> Outcome<T> {
    if id == StreamId::INPUT {
        // A prompt must be seen before its answer is awaited.
        flush_stream(machine, StreamId::OUTPUT)?;
    }
    let is_mirrored = !stream(machine, id)?.mirrors.is_empty();
    let (mut action, mut interrupt) = (Some(action), errands::watched_interrupt(machine));
    let mut read = |input: &mut Input, syntax: &Syntax| {
        input.echo = is_mirrored.then(String::new);
        input.interrupt = interrupt.take();
        let value = action.take().map(|action| action(input, syntax));
        input.interrupt = None;
        value
    };
    let mut value = None;
    if machine.services[&STREAMS].while_away.is_some() {
        read_away(machine, id, &mut |input, syntax| {
            value = read(input, syntax)
        })?;
    }
    let (streams, flags) = machine.services.both(&STREAMS, &FLAGS);
    let Some(input) = streams.get(id).and_then(|stream| stream.input()) else {
        return Err(stream_refusal(machine, atom!("input"), atom!("stream"), id));
    };
    let value = value
        .or_else(|| read(input, &flags.syntax))
        .ok_or(Stop::Fail)?;
    let echo = input.echo.take();
    if let Some(error) = input.failure.take() {
        input.reset_end();
        match error.kind() {
            ErrorKind::OutOfMemory => input.drop_long_text(),
            ErrorKind::Interrupted => return Err(errands::abandon(machine)),
            _ => {}
        }
        return Err(stream_failure(machine, id, &error));
    }
    echo.map_or(Ok(()), |text| write_to_mirrors(machine, id, &text))
        .map(|()| value)
}

/// Waits for any other thread's read of a stream. Then reads it while the others run, if that may block.
#[cold]
fn read_away(
    machine: &mut Machine,
    id: StreamId,
    read: &mut dyn FnMut(&mut Input, &Syntax),
) -> Outcome {
    let while_away = machine.services[&STREAMS].while_away.ok_or(Stop::Fail)?;
    while machine.services[&STREAMS].being_read.contains(&id) {
        while_away(machine, &mut || {
            std::thread::sleep(std::time::Duration::from_millis(1))
        });
    }
    let Some(place) = stream(machine, id)?
        .input()
        .filter(|it| it.is_running_dry())
    else {
        return Ok(());
    };
    let mut input = std::mem::replace(place, Input::from_reader(Box::new(std::io::empty())));
    let syntax = machine.services[&FLAGS].syntax.clone();
    machine.services[&STREAMS].being_read.push(id);
    while_away(machine, &mut || read(&mut input, &syntax));
    machine.services[&STREAMS].being_read.retain(|&it| it != id);
    if let Some(place) = stream(machine, id)?.input() {
        *place = input;
    }
    Ok(())
}

/// Checks a stream's type and applies its `eof_action`, as every read must first.
pub fn begin_read(machine: &mut Machine, id: StreamId, content: Content) -> Outcome {
    let stream = expect_content(machine, id, atom!("input"), content)?;
    match (
        stream.eof_action,
        stream.input().filter(|input| input.past_end),
    ) {
        (EofAction::Error, Some(_)) => {
            return Err(stream_refusal(
                machine,
                atom!("input"),
                atom!("past_end_of_stream"),
                id,
            ));
        }
        (EofAction::Reset, Some(input)) => input.reset_end(),
        _ => {}
    }
    Ok(())
}

/// One read. When `action` finds nothing, the stream is past its end.
pub fn read_with<T>(
    machine: &mut Machine,
    id: StreamId,
    content: Content,
    action: impl FnOnce(&mut Input, &Syntax) -> Option<T>,
) -> Outcome<Option<T>> {
    begin_read(machine, id, content)?;
    with_input(machine, id, |input, syntax| {
        let found = action(input, syntax);
        input.past_end = found.is_none();
        found
    })
}

/// The text up to and including the first character that `ends` it; `None` at the end.
pub fn read_until(
    machine: &mut Machine,
    id: StreamId,
    ends: impl FnMut(char) -> bool,
) -> Outcome<Option<String>> {
    let most = machine.memory_limit / 4;
    match read_with(machine, id, Content::Text, |input, _| {
        input.peek().map(|_| input.take_until(most, ends))
    })? {
        Some(text) if text.len() > most => Err(machine.out_of_memory()),
        text => Ok(text),
    }
}

/// The next line without its ending; `None` at the end of the stream.
pub fn read_line(machine: &mut Machine, id: StreamId) -> Outcome<Option<String>> {
    let mut line = read_until(machine, id, |character| character == '\n')?;
    if let Some(line) = &mut line
        && let Some(content) = line.strip_suffix('\n')
    {
        line.truncate(content.strip_suffix('\r').unwrap_or(content).len());
    }
    Ok(line)
}

/// The next term; `None` at the end of the stream.
pub fn read_term_from(machine: &mut Machine, id: StreamId) -> Outcome<Option<Tree>> {
    try_read_term(machine, id)?
        .transpose()
        .map_err(|located| located_error(machine, &located))
}

/// The next term, or its syntax error as a value.
pub fn try_read_term(
    machine: &mut Machine,
    id: StreamId,
) -> Outcome<Option<Result<Tree, LocatedError>>> {
    parse_from(
        machine,
        id,
        |source, syntax| ferrolog_syntax::read_term(source, syntax),
        Tree::clause_span,
    )
}

/// The same, and `text` becomes all that was consumed. The spans of the term count from its start.
pub fn try_read_term_and_text(
    machine: &mut Machine,
    id: StreamId,
    text: &mut String,
) -> Outcome<Option<Result<Tree, LocatedError>>> {
    let read = |source: &mut Unconsumed, syntax: &Syntax| {
        let tree = ferrolog_syntax::read_term(source, syntax);
        *text = source.text().get(..source.bytes).unwrap_or_default().into();
        tree
    };
    parse_from(machine, id, read, Tree::clause_span)
}

/// The next token, which stays unread unless it is `wanted`; `None` at the end of the stream.
pub fn read_token_from(
    machine: &mut Machine,
    id: StreamId,
    wanted: impl FnOnce(&TokenKind) -> bool,
) -> Outcome<Option<Token>> {
    let read = |source: &mut Unconsumed, syntax: &Syntax| {
        let result = ferrolog_syntax::read_token(source, syntax);
        match &result {
            Ok(token) if token.kind == TokenKind::EndOfInput => return None,
            Ok(token) if !wanted(&token.kind) => source.consume(token.span.start),
            _ => {}
        }
        Some(result)
    };
    parse_from(machine, id, read, |token| token.span)?
        .transpose()
        .map_err(|located| located_error(machine, &located))
}

fn parse_from<T>(
    machine: &mut Machine,
    id: StreamId,
    parse: impl FnOnce(&mut Unconsumed, &Syntax) -> Option<Result<T, SyntaxError>>,
    span_of: impl FnOnce(&T) -> Span,
) -> Outcome<Option<Result<T, LocatedError>>> {
    let found = read_with(machine, id, Content::Text, |input, syntax| {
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
    machine.services[&STREAMS].last_read_start = position;
    Ok(Some(match parsed {
        Ok(value) => Ok(value),
        Err(error) => {
            let located = LocatedError {
                error,
                stream: stream(machine, id)?.name.clone(),
                position,
            };
            Err(machine.services[&STREAMS]
                .last_syntax_error
                .insert(located)
                .clone())
        }
    }))
}

/// Throws a syntax error whose message starts with `file:line:column`.
pub fn located_error(machine: &mut Machine, located: &LocatedError) -> Stop {
    text::reading_error(
        machine,
        &SyntaxError {
            message: located.to_string(),
            ..located.error.clone()
        },
    )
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
