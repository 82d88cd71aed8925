//! Numbers as text (ISO 8.16.7 and 8.16.8, and their relatives).

use ferrolog_syntax::parse_number;

use super::conversion::{Accept, Form};
use crate::machine::{Machine, Outcome, Stop, Term, View};

builtins! {
    /// Chars spell Number.
    pure "number_chars" => number_chars(number, chars);
    /// Codes spell Number.
    pure "number_codes" => number_codes(number, codes);
    /// Atom spells Number; any other atom is a syntax error.
    pure "number_atom" => number_atom(number, atom);
    /// Atom spells Number; fails for any other atom.
    pure "atom_number" => atom_number(atom, number);
    /// String spells Number, perhaps after spaces; fails for any other text.
    pure "number_string" => number_string(number, string);
    /// Codes spell Atomic, which is a number if it can be.
    pure "name" => name(atomic, codes);
}

fn parse(machine: &mut Machine, text: &str) -> Outcome<Option<Term>> {
    if !text.starts_with('+')
        && let Ok(value) = text.parse()
    {
        return Ok(Some(machine.heap.new_integer(value)));
    }
    // Saves starting the reader on each word that a program tests with `atom_number/2`.
    if text.starts_with(char::is_alphabetic) {
        return Ok(None);
    }
    machine.expect_space(8 * text.len())?;
    let number = parse_number(text, machine.program.dialect).ok();
    Ok(number.map(|number| machine.new_number(&number)))
}

/// Like [`parse`], without leading layout.
fn parse_exactly(machine: &mut Machine, text: &str) -> Outcome<Option<Term>> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    match digits.starts_with(|first: char| first.is_ascii_digit()) {
        true => parse(machine, text),
        false => Ok(None),
    }
}

fn unify_parsed(machine: &mut Machine, number: Term, text: &str) -> Outcome {
    let parsed = parse(machine, text)?.ok_or_else(|| machine.syntax_error("illegal_number"))?;
    machine.unify(number, parsed)
}

fn check_number(machine: &mut Machine, number: Term) -> Outcome {
    match machine.heap.view(number) {
        View::Var | View::Int(_) | View::BigInt | View::Float(_) => Ok(()),
        _ => Err(machine.type_error(atom!("number"), number)),
    }
}

fn unify_spelling(machine: &mut Machine, number: Term, spelling: Term, form: Form) -> Outcome {
    machine.with_buffer(|machine, text| {
        if !machine.append_number(number, text)? {
            return Err(machine.expected(atom!("number"), number));
        }
        machine.unify_made(spelling, text, form)
    })
}

fn spell_number(machine: &mut Machine, number: Term, list: Term, form: Form) -> Outcome {
    check_number(machine, number)?;
    let was_read = !list.is_var()
        && machine.with_buffer(|machine, text| {
            let is_whole = machine.append_known(list, Some(form), text)?;
            if is_whole {
                unify_parsed(machine, number, text)?;
            }
            Ok(is_whole)
        })?;
    if was_read {
        return Ok(());
    }
    unify_spelling(machine, number, list, form)
}

fn number_chars(machine: &mut Machine, number: Term, chars: Term) -> Outcome {
    spell_number(machine, number, chars, Form::Chars)
}

fn number_codes(machine: &mut Machine, number: Term, codes: Term) -> Outcome {
    spell_number(machine, number, codes, Form::Codes)
}

fn number_atom(machine: &mut Machine, number: Term, atom: Term) -> Outcome {
    check_number(machine, number)?;
    if atom.is_var() {
        return unify_spelling(machine, number, atom, Form::Atom);
    }
    machine.with_buffer(|machine, text| {
        machine.append_text(atom, Accept::Atom, text)?;
        unify_parsed(machine, number, text)
    })
}

fn atom_number(machine: &mut Machine, atom: Term, number: Term) -> Outcome {
    if atom.is_var() {
        return unify_spelling(machine, number, atom, Form::Atom);
    }
    if machine.held_text(atom).is_none() {
        return Err(machine.type_error(atom!("atom"), atom));
    }
    machine.with_buffer(|machine, text| {
        machine.append_text(atom, Accept::Atom, text)?;
        let parsed = parse_exactly(machine, text)?.ok_or(Stop::Fail)?;
        machine.unify(number, parsed)
    })
}

fn number_string(machine: &mut Machine, number: Term, string: Term) -> Outcome {
    if string.is_var() {
        return unify_spelling(machine, number, string, Form::String);
    }
    machine.with_buffer(|machine, text| {
        machine.append_text(string, Accept::Any, text)?;
        let parsed = parse_exactly(machine, text.trim_start())?.ok_or(Stop::Fail)?;
        machine.unify(number, parsed)
    })
}

fn name(machine: &mut Machine, atomic: Term, codes: Term) -> Outcome {
    machine.with_buffer(|machine, text| {
        if atomic.is_compound() {
            return Err(machine.type_error(atom!("atomic"), atomic));
        }
        let is_name = machine.held_text(atomic).is_some();
        if is_name || !machine.append_known(codes, Some(Form::Codes), text)? {
            text.clear();
            machine.append_text(atomic, Accept::Atomic, text)?;
            return machine.match_list(codes, text, Form::Codes);
        }
        let number = match machine.is_swi() {
            true => parse_exactly(machine, text)?,
            false if text.starts_with('+') => None,
            false => parse(machine, text)?,
        };
        match number {
            Some(number) => machine.unify(atomic, number),
            None => machine.unify_made(atomic, text, Form::Atom),
        }
    })
}
