//! SWI-Prolog's strings. Text of any form is accepted, so these work in every dialect.

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::errors;
use ferrolog_core::text::conversion::{
    Accept, Form, append_text, character_offset, count_characters, expect_text, held_text,
    hold_text, match_text, optional_count, spell, with_buffer,
};
use ferrolog_machine::{Machine, Outcome, Stop, Term};

use super::atoms::change_case;
use super::classes::{to_lower, to_upper};

builtins! {
    /// Text has Length characters.
    pure "string_length" => string_length(text, length) [Safe];
    /// Chars are the characters of String.
    pure "string_chars" => string_chars(string, chars) [Safe];
    /// Codes are the character codes of String.
    pure "string_codes" => string_codes(string, codes) [Safe];
    /// Atom and String have the same text.
    pure "atom_string" => atom_string(atom, string) [Safe];
    /// String and Atom have the same text.
    pure "string_to_atom" => string_to_atom(string, atom) [Safe];
    /// String has the text of an atom, a string, or a list of codes or characters.
    pure "text_to_string" => text_to_string(text, string) [Safe];
    /// Code is that of the character at Index, counted from 1; fails outside the text.
    pure "string_code" => string_code(index, text, code) [Safe];
    /// Like `string_code/3`, with an error outside the text.
    pure "get_string_code" => get_string_code(index, text, code) [Safe];
    /// Upper is the string of Text in upper case.
    pure "string_upper" => string_upper(text, upper) [Safe];
    /// Lower is the string of Text in lower case.
    pure "string_lower" => string_lower(text, lower) [Safe];
}

fn string_length(machine: &mut Machine, text: Term, length: Term) -> Outcome {
    let text = hold_text(machine, text, Accept::Any)?;
    if !length.is_var() {
        expect_integer(machine, length)?;
    }
    let count = count_characters(machine, text);
    machine.unify(length, Term::count(count))
}

fn spell_string(machine: &mut Machine, string: Term, list: Term, elements: Form) -> Outcome {
    if string.is_var() {
        return text_to_string(machine, list, string);
    }
    spell(machine, (string, Form::String, Accept::Any), list, elements)
}

fn string_chars(machine: &mut Machine, string: Term, chars: Term) -> Outcome {
    spell_string(machine, string, chars, Form::Chars)
}

fn string_codes(machine: &mut Machine, string: Term, codes: Term) -> Outcome {
    spell_string(machine, string, codes, Form::Codes)
}

fn convert(machine: &mut Machine, source: Term, target: Term, form: Form) -> Outcome {
    with_buffer(machine, |machine, text| {
        append_text(machine, source, Accept::Any, text)?;
        match_text(machine, target, text, form, Accept::Any)
    })
}

fn atom_string(machine: &mut Machine, atom: Term, string: Term) -> Outcome {
    if atom.is_var() {
        return convert(machine, string, atom, Form::Atom);
    }
    text_to_string(machine, atom, string)
}

fn string_to_atom(machine: &mut Machine, string: Term, atom: Term) -> Outcome {
    atom_string(machine, atom, string)
}

fn text_to_string(machine: &mut Machine, text: Term, string: Term) -> Outcome {
    convert(machine, text, string, Form::String)
}

fn character_at(machine: &mut Machine, index: Term, text: Term) -> Outcome<Option<char>> {
    let index = optional_count(machine, index)?;
    let index = index.ok_or_else(|| errors::instantiation_error(machine))?;
    let held = hold_text(machine, text, Accept::Any)?;
    let length = count_characters(machine, held);
    let text = held_text(machine, held).unwrap_or_default();
    Ok(
        match index.checked_sub(1).filter(|&number| number < length) {
            Some(number) if length == text.len() => Some(text.as_bytes()[number].into()),
            Some(number) => text[character_offset(machine, held, number)..]
                .chars()
                .next(),
            None => None,
        },
    )
}

fn string_code(machine: &mut Machine, index: Term, text: Term, code: Term) -> Outcome {
    let character = character_at(machine, index, text)?.ok_or(Stop::Fail)?;
    machine.unify(code, Term::int(character as i64))
}

fn get_string_code(machine: &mut Machine, index: Term, text: Term, code: Term) -> Outcome {
    if let Some(character) = character_at(machine, index, text)? {
        return machine.unify(code, Term::int(character as i64));
    }
    let length = Term::count(expect_text(machine, text)?.chars().count());
    let range = machine
        .heap
        .new_compound(atom!("range"), &[Term::int(1), length]);
    Err(errors::error(
        machine,
        atom!("domain_error"),
        &[range, index],
    ))
}

fn string_upper(machine: &mut Machine, text: Term, upper: Term) -> Outcome {
    change_case(machine, text, upper, Form::String, to_upper)
}

fn string_lower(machine: &mut Machine, text: Term, lower: Term) -> Outcome {
    change_case(machine, text, lower, Form::String, to_lower)
}
