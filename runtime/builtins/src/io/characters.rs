//! Reading and writing single characters, codes and bytes (ISO 8.12 and 8.13).

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::errors;
use ferrolog_core::streams::{self, Content, STREAMS};
use ferrolog_core::text::conversion::{as_character, character_atom, expect_code};
use ferrolog_machine::{Machine, Outcome, Term};

use super::{CURRENT_INPUT, CURRENT_OUTPUT};

builtins! {
    /// Reads a character.
    effect "get_char" => get_char(character) reaches Streams [Protected, Reads];
    /// Reads a character from Stream.
    effect "get_char" => get_char_from(stream, character) reaches Streams [Protected, Reads];
    /// Reads a character code.
    effect "get_code" => get_code(code) reaches Streams [Protected, Reads];
    /// Reads a character code from Stream.
    effect "get_code" => get_code_from(stream, code) reaches Streams [Protected, Reads];
    /// Reads a byte.
    effect "get_byte" => get_byte(byte) reaches Streams [Protected, Reads];
    /// Reads a byte from Stream.
    effect "get_byte" => get_byte_from(stream, byte) reaches Streams [Protected, Reads];
    /// Looks at a character without reading it.
    effect "peek_char" => peek_char(character) reaches Streams [Protected, Reads];
    /// Looks at a character of Stream without reading it.
    effect "peek_char" => peek_char_from(stream, character) reaches Streams [Protected, Reads];
    /// Looks at a character code without reading it.
    effect "peek_code" => peek_code(code) reaches Streams [Protected, Reads];
    /// Looks at a character code of Stream without reading it.
    effect "peek_code" => peek_code_from(stream, code) reaches Streams [Protected, Reads];
    /// Looks at a byte without reading it.
    effect "peek_byte" => peek_byte(byte) reaches Streams [Protected, Reads];
    /// Looks at a byte of Stream without reading it.
    effect "peek_byte" => peek_byte_from(stream, byte) reaches Streams [Protected, Reads];
    /// Pushes a character back to be read next.
    effect "unget_char" => unget_char(character) reaches Streams;
    /// Pushes a character back to be read next from Stream.
    effect "unget_char" => unget_char_to(stream, character) reaches Streams;
    /// Pushes a character code back to be read next.
    effect "unget_code" => unget_code(code) reaches Streams;
    /// Pushes a character code back to be read next from Stream.
    effect "unget_code" => unget_code_to(stream, code) reaches Streams;
    /// Pushes a byte back to be read next.
    effect "unget_byte" => unget_byte(byte) reaches Streams;
    /// Pushes a byte back to be read next from Stream.
    effect "unget_byte" => unget_byte_to(stream, byte) reaches Streams;
    /// Writes a character.
    effect "put_char" => put_char(character) reaches Streams [Protected, BindsNothing, Safe];
    /// Writes a character to Stream.
    effect "put_char" => put_char_to(stream, character) reaches Streams [Protected, BindsNothing, Safe];
    /// Writes a character code.
    effect "put_code" => put_code(code) reaches Streams [Protected, Safe];
    /// Writes a character code to Stream.
    effect "put_code" => put_code_to(stream, code) reaches Streams [Protected, Safe];
    /// Writes a byte.
    effect "put_byte" => put_byte(byte) reaches Streams [Protected];
    /// Writes a byte to Stream.
    effect "put_byte" => put_byte_to(stream, byte) reaches Streams [Protected];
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
            (Unit::Character, Some(character)) => character_atom(machine, character),
            (Unit::Character, None) => atom!("end_of_file").term(),
            (_, Some(character)) => Term::count(character as usize),
            (_, None) => Term::int(-1),
        }
    }

    fn item(self, machine: &Machine, term: Term) -> Option<char> {
        match self {
            Unit::Character => as_character(machine, term),
            Unit::Code => char::from_u32(term.as_int()?.try_into().ok()?),
            Unit::Byte => u8::try_from(term.as_int()?).ok().map(char::from),
        }
    }

    fn expect_item(self, machine: &mut Machine, term: Term) -> Outcome<char> {
        match (self.item(machine, term), self) {
            (Some(item), _) => Ok(item),
            (None, Unit::Character) => Err(errors::expected(machine, atom!("character"), term)),
            (None, Unit::Code) => expect_code(machine, term),
            (None, Unit::Byte) => Err(errors::expected(machine, atom!("byte"), term)),
        }
    }

    /// Checks that a read could give this term.
    #[inline(always)]
    fn expect_result(self, machine: &mut Machine, term: Term) -> Outcome {
        if term.is_var() || term == self.term(machine, None) || self.item(machine, term).is_some() {
            return Ok(());
        }
        Err(match self {
            Unit::Character => errors::type_error(machine, atom!("in_character"), term),
            Unit::Byte => errors::type_error(machine, atom!("in_byte"), term),
            Unit::Code => {
                expect_integer(machine, term)?;
                errors::representation_error(machine, atom!("in_character_code"))
            }
        })
    }
}

pub(super) fn get(machine: &mut Machine, stream: Term, result: Term, unit: Unit) -> Outcome {
    let id = streams::input_stream(machine, stream)?;
    unit.expect_result(machine, result)?;
    let item = match machine.services[&STREAMS].next_at_hand(id, unit.content(), true) {
        None => streams::read_with(machine, id, unit.content(), |input, _| input.take())?,
        found => found,
    };
    let found = unit.term(machine, item);
    machine.unify(result, found)
}

fn peek(machine: &mut Machine, stream: Term, result: Term, unit: Unit) -> Outcome {
    let id = streams::input_stream(machine, stream)?;
    unit.expect_result(machine, result)?;
    let mut item = machine.services[&STREAMS].next_at_hand(id, unit.content(), false);
    if item.is_none() {
        streams::begin_read(machine, id, unit.content())?;
        item = streams::with_input(machine, id, |input, _| input.peek())?;
    }
    let found = unit.term(machine, item);
    machine.unify(result, found)
}

fn unget(machine: &mut Machine, stream: Term, item: Term, unit: Unit) -> Outcome {
    let id = streams::input_stream(machine, stream)?;
    let item = unit.expect_item(machine, item)?;
    streams::expect_content(machine, id, atom!("input"), unit.content())?;
    streams::with_input(machine, id, |input, _| input.push_back(item))
}

pub(super) fn put(machine: &mut Machine, stream: Term, item: Term, unit: Unit) -> Outcome {
    let id = streams::output_stream(machine, stream)?;
    let item = unit.expect_item(machine, item)?;
    streams::write_content(machine, id, unit.content(), item.encode_utf8(&mut [0; 4]))
}
