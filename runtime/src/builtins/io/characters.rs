//! Reading and writing single characters, codes and bytes (ISO 8.12 and 8.13).

use super::{CURRENT_INPUT, CURRENT_OUTPUT};
use crate::machine::{Machine, Outcome, Term};
use crate::streams::Content;

builtins! {
    /// Reads a character.
    effect "get_char" => get_char(character);
    /// Reads a character from Stream.
    effect "get_char" => get_char_from(stream, character);
    /// Reads a character code.
    effect "get_code" => get_code(code);
    /// Reads a character code from Stream.
    effect "get_code" => get_code_from(stream, code);
    /// Reads a byte.
    effect "get_byte" => get_byte(byte);
    /// Reads a byte from Stream.
    effect "get_byte" => get_byte_from(stream, byte);
    /// Looks at a character without reading it.
    effect "peek_char" => peek_char(character);
    /// Looks at a character of Stream without reading it.
    effect "peek_char" => peek_char_from(stream, character);
    /// Looks at a character code without reading it.
    effect "peek_code" => peek_code(code);
    /// Looks at a character code of Stream without reading it.
    effect "peek_code" => peek_code_from(stream, code);
    /// Looks at a byte without reading it.
    effect "peek_byte" => peek_byte(byte);
    /// Looks at a byte of Stream without reading it.
    effect "peek_byte" => peek_byte_from(stream, byte);
    /// Pushes a character back to be read next.
    effect "unget_char" => unget_char(character);
    /// Pushes a character back to be read next from Stream.
    effect "unget_char" => unget_char_to(stream, character);
    /// Pushes a character code back to be read next.
    effect "unget_code" => unget_code(code);
    /// Pushes a character code back to be read next from Stream.
    effect "unget_code" => unget_code_to(stream, code);
    /// Pushes a byte back to be read next.
    effect "unget_byte" => unget_byte(byte);
    /// Pushes a byte back to be read next from Stream.
    effect "unget_byte" => unget_byte_to(stream, byte);
    /// Writes a character.
    effect "put_char" => put_char(character);
    /// Writes a character to Stream.
    effect "put_char" => put_char_to(stream, character);
    /// Writes a character code.
    effect "put_code" => put_code(code);
    /// Writes a character code to Stream.
    effect "put_code" => put_code_to(stream, code);
    /// Writes a byte.
    effect "put_byte" => put_byte(byte);
    /// Writes a byte to Stream.
    effect "put_byte" => put_byte_to(stream, byte);
}

/// Defines the built-in on the current stream and the one on a given stream.
macro_rules! with_and_without_stream {
    ($($operation:ident($current:ident, $unit:ident): $without:ident, $with:ident;)*) => {$(
        fn $without(machine: &mut Machine, item: Term) -> Outcome {
            $operation(machine, $current, item, Unit::$unit)
        }

        fn $with(machine: &mut Machine, stream: Term, item: Term) -> Outcome {
            $operation(machine, stream, item, Unit::$unit)
        }
    )*};
}

with_and_without_stream! {
    get(CURRENT_INPUT, Character): get_char, get_char_from;
    get(CURRENT_INPUT, Code): get_code, get_code_from;
    get(CURRENT_INPUT, Byte): get_byte, get_byte_from;
    peek(CURRENT_INPUT, Character): peek_char, peek_char_from;
    peek(CURRENT_INPUT, Code): peek_code, peek_code_from;
    peek(CURRENT_INPUT, Byte): peek_byte, peek_byte_from;
    unget(CURRENT_INPUT, Character): unget_char, unget_char_to;
    unget(CURRENT_INPUT, Code): unget_code, unget_code_to;
    unget(CURRENT_INPUT, Byte): unget_byte, unget_byte_to;
    put(CURRENT_OUTPUT, Character): put_char, put_char_to;
    put(CURRENT_OUTPUT, Code): put_code, put_code_to;
    put(CURRENT_OUTPUT, Byte): put_byte, put_byte_to;
}

/// How a term stands for one item of a stream.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Character,
    Code,
    Byte,
}

impl Unit {
    fn content(self) -> Content {
        if self == Unit::Byte {
            Content::Binary
        } else {
            Content::Text
        }
    }

    /// The term for an item, or for the end of the stream.
    pub fn term(self, machine: &mut Machine, item: Option<char>) -> Term {
        match (self, item) {
            (Unit::Character, Some(character)) => machine.character_atom(character),
            (Unit::Character, None) => atom!("end_of_file").term(),
            (_, Some(character)) => Term::count(character as usize),
            (_, None) => Term::int(-1),
        }
    }

    fn item(self, machine: &Machine, term: Term) -> Option<char> {
        match self {
            Unit::Character => machine.as_character(term),
            Unit::Code => char::from_u32(term.as_int()?.try_into().ok()?),
            Unit::Byte => u8::try_from(term.as_int()?).ok().map(char::from),
        }
    }

    fn expect_item(self, machine: &mut Machine, term: Term) -> Outcome<char> {
        match (self.item(machine, term), self) {
            (Some(item), _) => Ok(item),
            (None, Unit::Character) => Err(machine.expected(atom!("character"), term)),
            (None, Unit::Code) => machine.expect_code(term),
            (None, Unit::Byte) => Err(machine.expected(atom!("byte"), term)),
        }
    }

    /// Checks that a read could give this term.
    fn expect_result(self, machine: &mut Machine, term: Term) -> Outcome {
        if term.is_var() || term == self.term(machine, None) || self.item(machine, term).is_some() {
            return Ok(());
        }
        Err(match self {
            Unit::Character => machine.type_error(atom!("in_character"), term),
            Unit::Byte => machine.type_error(atom!("in_byte"), term),
            Unit::Code => {
                machine.expect_integer(term)?;
                machine.representation_error(atom!("in_character_code"))
            }
        })
    }
}

pub(super) fn get(machine: &mut Machine, stream: Term, result: Term, unit: Unit) -> Outcome {
    let id = machine.input_stream(stream)?;
    unit.expect_result(machine, result)?;
    let item = machine.read_with(id, unit.content(), |input, _| input.take())?;
    let found = unit.term(machine, item);
    machine.unify(result, found)
}

fn peek(machine: &mut Machine, stream: Term, result: Term, unit: Unit) -> Outcome {
    let id = machine.input_stream(stream)?;
    unit.expect_result(machine, result)?;
    machine.begin_read(id, unit.content())?;
    let item = machine.with_input(id, |input, _| input.peek())?;
    let found = unit.term(machine, item);
    machine.unify(result, found)
}

fn unget(machine: &mut Machine, stream: Term, item: Term, unit: Unit) -> Outcome {
    let id = machine.input_stream(stream)?;
    let item = unit.expect_item(machine, item)?;
    machine.expect_content(id, atom!("input"), unit.content())?;
    machine.with_input(id, |input, _| input.push_back(item))
}

pub(super) fn put(machine: &mut Machine, stream: Term, item: Term, unit: Unit) -> Outcome {
    let id = machine.output_stream(stream)?;
    let item = unit.expect_item(machine, item)?;
    machine.write_content(id, unit.content(), item.encode_utf8(&mut [0; 4]))
}
