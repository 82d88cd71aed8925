//! Reading lines, runs of text and key presses.

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::errors;
use ferrolog_core::streams::{self, Content, KeyMode, StreamId};
use ferrolog_core::text::conversion::{expect_text, text_in_form};
use ferrolog_machine::{Machine, Outcome, Stop, Term};
use ferrolog_syntax::Quotes;

use super::CURRENT_INPUT;
use super::characters::Unit;
use super::formatted::TextSink;

builtins! {
    /// Reads a line without its ending, or `end_of_file`.
    effect "read_line_to_string" => read_line_to_string(stream, line) reaches Streams [Reads];
    /// Reads the codes of a line without its ending, or `end_of_file`.
    effect "read_line_to_codes" => read_line_to_codes(stream, line) reaches Streams [Reads];
    /// Reads up to Length characters; all that are left if Length is unbound.
    effect "read_string" => read_string(stream, length, string) reaches Streams [Reads];
    /// Reads up to one of Separators, whose code is End, and strips Padding from both ends.
    effect "read_string" => read_delimited(stream, separators, padding, end, string) reaches Streams [Reads];
        /// String holds the next Length characters, or all that are left. They stay unread.
    effect "peek_string" => peek_string(stream, length, string) reaches Streams [Reads];
    /// Gives a sink of `format/3` the characters or bytes that have arrived; fails at the end.
    effect "$read_pending" => read_pending(stream, sink) reaches Streams [Reads];
    /// Copies those to Output.
    effect "$copy_pending" => copy_pending(input, output) reaches Streams [Reads];
    /// Reads a key of a terminal as it is pressed; from other input, the first character of a line.
    effect "get_key" => get_key(code) reaches Streams [Reads];
    /// Like `get_key/1`, from Stream.
    effect "get_key" => get_key_from(stream, code) reaches Streams [Reads];
    /// Like `get_key/1`, without showing the key.
    effect "get_key_no_echo" => get_key_no_echo(code) reaches Streams [Reads];
    /// Like `get_key/2`, without showing the key.
    effect "get_key_no_echo" => get_key_no_echo_from(stream, code) reaches Streams [Reads];
    /// Like `get_key_no_echo/1`, from standard input.
    effect "get_single_char" => get_single_char(code) reaches Streams [Reads];
}

fn read_line_in_form(machine: &mut Machine, stream: Term, line: Term, form: Quotes) -> Outcome {
    let id = streams::input_stream(machine, stream)?;
    let found = match streams::read_line(machine, id)? {
        Some(text) => text_in_form(machine, &text, form, Term::NIL)?,
        None => atom!("end_of_file").term(),
    };
    machine.unify(line, found)
}

fn read_line_to_string(machine: &mut Machine, stream: Term, line: Term) -> Outcome {
    read_line_in_form(machine, stream, line, Quotes::String)
}

fn read_line_to_codes(machine: &mut Machine, stream: Term, line: Term) -> Outcome {
    read_line_in_form(machine, stream, line, Quotes::Codes)
}

fn unify_string(machine: &mut Machine, string: Term, text: &str) -> Outcome {
    let found = text_in_form(machine, text, Quotes::String, Term::NIL)?;
    machine.unify(string, found)
}

fn read_string(machine: &mut Machine, stream: Term, length: Term, string: Term) -> Outcome {
    let id = streams::input_stream(machine, stream)?;
    let wanted = if length.is_var() {
        i64::MAX
    } else {
        expect_integer(machine, length)?
    };
    if wanted < 0 {
        return Err(errors::type_error(
            machine,
            atom!("not_less_than_zero"),
            length,
        ));
    }
    let mut count = 0;
    let is_last = |_| {
        count += 1;
        count == wanted
    };
    let text = if wanted == 0 {
        None
    } else {
        streams::read_until(machine, id, is_last)?
    };
    if length.is_var() {
        machine.unify(length, Term::int(count))?;
    }
    unify_string(machine, string, &text.unwrap_or_default())
}

fn peek_string(machine: &mut Machine, stream: Term, length: Term, string: Term) -> Outcome {
    let id = streams::input_stream(machine, stream)?;
    let count = usize::try_from(expect_integer(machine, length)?)
        .map_err(|_| errors::type_error(machine, atom!("not_less_than_zero"), length))?;
    let text = streams::with_input(machine, id, |input, _| input.peek_text(count).to_owned())?;
    unify_string(machine, string, &text)
}

fn read_delimited(
    machine: &mut Machine,
    stream: Term,
    separators: Term,
    padding: Term,
    end: Term,
    string: Term,
) -> Outcome {
    let id = streams::input_stream(machine, stream)?;
    let (separators, padding) = (
        expect_text(machine, separators)?,
        expect_text(machine, padding)?,
    );
    let mut started = false;
    let ends = |character| {
        started |= !padding.contains(character);
        started && separators.contains(character)
    };
    let text = streams::read_until(machine, id, ends)?.unwrap_or_default();
    let text = text.trim_start_matches(|character| padding.contains(character));
    let separator = text
        .chars()
        .next_back()
        .filter(|last| separators.contains(*last));
    let content = &text[..text.len() - separator.map_or(0, char::len_utf8)];
    let code = Unit::Code.term(machine, separator);
    machine.unify(end, code)?;
    unify_string(
        machine,
        string,
        content.trim_end_matches(|character| padding.contains(character)),
    )
}

fn take_pending(machine: &mut Machine, stream: Term) -> Outcome<String> {
    let id = streams::input_stream(machine, stream)?;
    let content = streams::stream(machine, id)?.content;
    streams::read_with(machine, id, content, |input, _| input.take_pending())?.ok_or(Stop::Fail)
}

fn read_pending(machine: &mut Machine, stream: Term, sink: Term) -> Outcome {
    let sink = TextSink::of(machine, sink).ok_or(Stop::Fail)?;
    let text = take_pending(machine, stream)?;
    sink.receive(machine, &text)
}

fn copy_pending(machine: &mut Machine, input: Term, output: Term) -> Outcome {
    let id = streams::output_stream(machine, output)?;
    let (content, text) = (
        streams::stream(machine, id)?.content,
        take_pending(machine, input)?,
    );
    let wide = text
        .char_indices()
        .take_while(|_| content == Content::Binary)
        .find(|it| u8::try_from(it.1).is_err());
    streams::write_content(
        machine,
        id,
        content,
        &text[..wide.map_or(text.len(), |it| it.0)],
    )?;
    wide.map_or(Ok(()), |it| {
        Err(errors::type_error(
            machine,
            atom!("byte"),
            Term::int(it.1 as i64),
        ))
    })
}

fn read_key(machine: &mut Machine, stream: Term, code: Term, echo: bool) -> Outcome {
    let id = streams::input_stream(machine, stream)?;
    let key = match (id == StreamId::INPUT)
        .then(|| KeyMode::enter(echo))
        .flatten()
    {
        Some(_mode) => streams::read_with(machine, id, Content::Text, |input, _| input.take())?,
        None => streams::read_until(machine, id, |character| character == '\n')?
            .and_then(|line| line.chars().next()),
    };
    let found = Unit::Code.term(machine, key);
    machine.unify(code, found)
}

fn get_key(machine: &mut Machine, code: Term) -> Outcome {
    read_key(machine, CURRENT_INPUT, code, true)
}

fn get_key_from(machine: &mut Machine, stream: Term, code: Term) -> Outcome {
    read_key(machine, stream, code, true)
}

fn get_key_no_echo(machine: &mut Machine, code: Term) -> Outcome {
    read_key(machine, CURRENT_INPUT, code, false)
}

fn get_key_no_echo_from(machine: &mut Machine, stream: Term, code: Term) -> Outcome {
    read_key(machine, stream, code, false)
}

fn get_single_char(machine: &mut Machine, code: Term) -> Outcome {
    read_key(machine, atom!("user_input").term(), code, false)
}
