//! Reading lines, runs of text and key presses.

use ferrolog_syntax::Quotes;

use super::CURRENT_INPUT;
use super::characters::Unit;
use crate::machine::{Machine, Outcome, Term};
use crate::streams::{Content, KeyMode, StreamId};

builtins! {
    /// Reads a line without its ending, or `end_of_file`.
    effect "read_line_to_string" => read_line_to_string(stream, line);
    /// Reads the codes of a line without its ending, or `end_of_file`.
    effect "read_line_to_codes" => read_line_to_codes(stream, line);
    /// Reads up to Length characters; all that are left if Length is unbound.
    effect "read_string" => read_string(stream, length, string);
    /// Reads up to one of Separators, whose code is End, and strips Padding from both ends.
    effect "read_string" => read_delimited(stream, separators, padding, end, string);
    /// Reads a key of a terminal as it is pressed; from other input, the first character of a line.
    effect "get_key" => get_key(code);
    /// Like `get_key/1`, from Stream.
    effect "get_key" => get_key_from(stream, code);
    /// Like `get_key/1`, without showing the key.
    effect "get_key_no_echo" => get_key_no_echo(code);
    /// Like `get_key/2`, without showing the key.
    effect "get_key_no_echo" => get_key_no_echo_from(stream, code);
    /// Like `get_key_no_echo/1`, from standard input.
    effect "get_single_char" => get_single_char(code);
}

fn read_line_in_form(machine: &mut Machine, stream: Term, line: Term, form: Quotes) -> Outcome {
    let id = machine.input_stream(stream)?;
    let found = match machine.read_line(id)? {
        Some(text) => machine.text_in_form(&text, form, Term::NIL)?,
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
    let found = machine.text_in_form(text, Quotes::String, Term::NIL)?;
    machine.unify(string, found)
}

fn read_string(machine: &mut Machine, stream: Term, length: Term, string: Term) -> Outcome {
    let id = machine.input_stream(stream)?;
    let wanted = if length.is_var() {
        i64::MAX
    } else {
        machine.expect_integer(length)?
    };
    if wanted < 0 {
        return Err(machine.type_error(atom!("not_less_than_zero"), length));
    }
    let mut count = 0;
    let is_last = |_| {
        count += 1;
        count == wanted
    };
    let text = if wanted == 0 {
        None
    } else {
        machine.read_until(id, is_last)?
    };
    if length.is_var() {
        machine.unify(length, Term::int(count))?;
    }
    unify_string(machine, string, &text.unwrap_or_default())
}

fn read_delimited(
    machine: &mut Machine,
    stream: Term,
    separators: Term,
    padding: Term,
    end: Term,
    string: Term,
) -> Outcome {
    let id = machine.input_stream(stream)?;
    let (separators, padding) = (
        machine.expect_text(separators)?,
        machine.expect_text(padding)?,
    );
    let mut started = false;
    let ends = |character| {
        started |= !padding.contains(character);
        started && separators.contains(character)
    };
    let text = machine.read_until(id, ends)?.unwrap_or_default();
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

fn read_key(machine: &mut Machine, stream: Term, code: Term, echo: bool) -> Outcome {
    let id = machine.input_stream(stream)?;
    let key = match (id == StreamId::INPUT)
        .then(|| KeyMode::enter(echo))
        .flatten()
    {
        Some(_mode) => machine.read_with(id, Content::Text, |input, _| input.take())?,
        None => machine
            .read_until(id, |character| character == '\n')?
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
