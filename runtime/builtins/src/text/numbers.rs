//! Numbers as text (ISO 8.16.7 and 8.16.8, and their relatives).

use ferrolog_core::text::conversion::{
    Accept, Form, append_known, append_number, append_text, held_text, match_list, unify_made,
    with_buffer,
};
use ferrolog_core::{errors, text};
use ferrolog_machine::{Machine, Outcome, Stop, Term, View};
use ferrolog_syntax::parse_number;

builtins! {
    /// Chars spell Number.
    pure "number_chars" => number_chars(number, chars) [Protected, MakesNumbers, Safe];
    /// Codes spell Number.
    pure "number_codes" => number_codes(number, codes) [Protected, MakesNumbers, Safe];
    /// Atom spells Number; any other atom is a syntax error.
    pure "number_atom" => number_atom(number, atom) [MakesNumbers, Safe];
    /// Atom spells Number; fails for any other atom.
    pure "atom_number" => atom_number(atom, number) [MakesNumbers, Safe];
    /// String spells Number, perhaps after spaces; fails for any other text.
    pure "number_string" => number_string(number, string) [MakesNumbers, Safe];
    /// Codes spell Atomic, which is a number if it can be.
    pure "name" => name(atomic, codes) [Safe];
}

fn parse(machine: &mut Machine, text: &str) -> Outcome<Option<Term>> {
    if !text.starts_with('+')
        && let Ok(value) = text.parse()
    {
        return Ok(Some(machine.heap.new_integer(value)));
    }
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    if let Some((whole, fraction)) = text.strip_prefix('-').unwrap_or(text).split_once('.')
        && is_digits(whole)
        && is_digits(fraction)
        && let Some(value) = text.parse().ok().filter(|it: &f64| it.is_normal())
    {
        return Ok(Some(machine.heap.new_float(value)));
    }
    // Saves starting the reader on each word that a program tests with `atom_number/2`.
    if text.starts_with(char::is_alphabetic) {
        return Ok(None);
    }
    machine.expect_space(8 * text.len())?;
    let number = parse_number(text, machine.program.dialect).ok();
    Ok(number.map(|number| text::new_number(machine, &number)))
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
    let parsed =
        parse(machine, text)?.ok_or_else(|| text::syntax_error(machine, "illegal_number"))?;
    machine.unify(number, parsed)
}

fn check_number(machine: &mut Machine, number: Term) -> Outcome {
    match machine.heap.view(number) {
        View::Var | View::Int(_) | View::BigInt | View::Ratio | View::Float(_) => Ok(()),
        _ => Err(errors::type_error(machine, atom!("number"), number)),
    }
}

fn unify_spelling(machine: &mut Machine, number: Term, spelling: Term, form: Form) -> Outcome {
    with_buffer(machine, |machine, text| {
        if !append_number(machine, number, text)? {
            return Err(errors::expected(machine, atom!("number"), number));
        }
        unify_made(machine, spelling, text, form)
    })
}

fn spell_number(machine: &mut Machine, number: Term, list: Term, form: Form) -> Outcome {
    check_number(machine, number)?;
    let was_read = !list.is_var()
        && with_buffer(machine, |machine, text| {
            let is_whole = append_known(machine, list, Some(form), text)?;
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
    with_buffer(machine, |machine, text| {
        append_text(machine, atom, Accept::Atom, text)?;
        unify_parsed(machine, number, text)
    })
}

fn atom_number(machine: &mut Machine, atom: Term, number: Term) -> Outcome {
    if atom.is_var() {
        return unify_spelling(machine, number, atom, Form::Atom);
    }
    if held_text(machine, atom).is_none() {
        return Err(errors::type_error(machine, atom!("atom"), atom));
    }
    with_buffer(machine, |machine, text| {
        append_text(machine, atom, Accept::Atom, text)?;
        let parsed = parse_exactly(machine, text)?.ok_or(Stop::Fail)?;
        machine.unify(number, parsed)
    })
}

fn number_string(machine: &mut Machine, number: Term, string: Term) -> Outcome {
    if string.is_var() {
        return unify_spelling(machine, number, string, Form::String);
    }
    with_buffer(machine, |machine, text| {
        append_text(machine, string, Accept::Any, text)?;
        let parsed = parse_exactly(machine, text.trim_start())?.ok_or(Stop::Fail)?;
        machine.unify(number, parsed)
    })
}

fn name(machine: &mut Machine, atomic: Term, codes: Term) -> Outcome {
    with_buffer(machine, |machine, text| {
        if atomic.is_compound() {
            return Err(errors::type_error(machine, atom!("atomic"), atomic));
        }
        let is_name = held_text(machine, atomic).is_some();
        if is_name || !append_known(machine, codes, Some(Form::Codes), text)? {
            text.clear();
            append_text(machine, atomic, Accept::Atomic, text)?;
            return match_list(machine, codes, text, Form::Codes);
        }
        let number = match machine.program.dialect.choices().exact_name_numbers {
            true => parse_exactly(machine, text)?,
            false if text.starts_with('+') => None,
            false => parse(machine, text)?,
        };
        match number {
            Some(number) => machine.unify(atomic, number),
            None => unify_made(machine, atomic, text, Form::Atom),
        }
    })
}
