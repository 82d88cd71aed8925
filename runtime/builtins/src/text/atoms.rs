//! Atoms and characters (ISO 8.16), and GNU Prolog's view of the atom table.

use ferrolog_core::answers::{Listed, each_of};
use ferrolog_core::arguments::expect_atom;
use ferrolog_core::errors::{self};
use ferrolog_core::flags::FLAGS;
use ferrolog_core::text::conversion::{
    Accept, Form, SCRATCH, character_atom, count_characters, expect_character, expect_text,
    hold_text, match_text, optional_count, spell,
};
use ferrolog_machine::{Atom, Machine, Outcome, Stop, Term};
use ferrolog_syntax::quote_atom;

use super::classes::{to_lower, to_upper};

builtins! {
    /// Atom has Length characters.
    pure "atom_length" => atom_length(atom, length) [Protected, Safe];
    /// Chars are the characters of Atom.
    pure "atom_chars" => atom_chars(atom, chars) [Protected, Safe];
    /// Codes are the character codes of Atom.
    pure "atom_codes" => atom_codes(atom, codes) [Protected, Safe];
    /// Code is the Unicode code point of Char.
    pure "char_code" => char_code(char, code) [Protected, Safe];
    /// Lower and Upper are the two cases of one character.
    pure "lower_upper" => lower_upper(lower, upper) [Safe];
    /// Upper is the atom of Text in upper case.
    pure "upcase_atom" => upcase_atom(text, upper) [Safe];
    /// Lower is the atom of Text in lower case.
    pure "downcase_atom" => downcase_atom(text, lower) [Safe];
    /// Atom did not exist before, and starts with `atom_`.
    effect "new_atom" => new_atom(atom);
    /// Atom did not exist before, and starts with Prefix.
    effect "new_atom" => new_atom_with_prefix(prefix, atom);
    /// Atom exists, and does not start with `$`.
    effect_generator "current_atom" => current_atom(atom);
    /// The properties of an atom, as a list.
    effect "$atom_properties" => atom_properties(atom, properties);
}

fn atom_length(machine: &mut Machine, atom: Term, length: Term) -> Outcome {
    let accept = if machine.program.dialect.choices().atom_length_takes_lists {
        Accept::Any
    } else {
        Accept::Atom
    };
    let text = hold_text(machine, atom, accept)?;
    if !machine.program.dialect.choices().checks_outputs
        && length.as_int().is_some_and(i64::is_negative)
    {
        return Err(Stop::Fail);
    }
    optional_count(machine, length)?;
    let count = count_characters(machine, text);
    machine.unify(length, Term::count(count))
}

fn atom_chars(machine: &mut Machine, atom: Term, chars: Term) -> Outcome {
    spell(
        machine,
        (atom, Form::Atom, Accept::Atom),
        chars,
        Form::Chars,
    )
}

fn atom_codes(machine: &mut Machine, atom: Term, codes: Term) -> Outcome {
    spell(
        machine,
        (atom, Form::Atom, Accept::Atom),
        codes,
        Form::Codes,
    )
}

fn char_code(machine: &mut Machine, char: Term, code: Term) -> Outcome {
    if char.is_var() {
        let character = expect_character(machine, code, Some(Form::Codes))?;
        let atom = character_atom(machine, character);
        return machine.unify(char, atom);
    }
    let character = expect_character(machine, char, Some(Form::Chars))?;
    if !code.is_var() {
        expect_character(machine, code, Some(Form::Codes))?;
    }
    machine.unify(code, Term::int(character as i64))
}

fn lower_upper(machine: &mut Machine, lower: Term, upper: Term) -> Outcome {
    let (known, other, convert): (_, _, fn(char) -> char) = match lower.is_var() {
        true => (upper, lower, to_lower),
        false => (lower, upper, to_upper),
    };
    let character = expect_character(machine, known, Some(Form::Chars))?;
    if !other.is_var() {
        expect_character(machine, other, Some(Form::Chars))?;
    }
    let converted = character_atom(machine, convert(character));
    machine.unify(other, converted)
}

fn upcase_atom(machine: &mut Machine, text: Term, upper: Term) -> Outcome {
    change_case(machine, text, upper, Form::Atom, to_upper)
}

fn downcase_atom(machine: &mut Machine, text: Term, lower: Term) -> Outcome {
    change_case(machine, text, lower, Form::Atom, to_lower)
}

pub(super) fn change_case(
    machine: &mut Machine,
    text: Term,
    result: Term,
    form: Form,
    convert: fn(char) -> char,
) -> Outcome {
    let text = expect_text(machine, text)?;
    let mut changed = String::with_capacity(text.len());
    changed.extend(text.chars().map(convert));
    match_text(machine, result, &changed, form, Accept::Any)
}

fn new_atom(machine: &mut Machine, atom: Term) -> Outcome {
    new_atom_with_prefix(machine, atom!("atom_").term(), atom)
}

fn new_atom_with_prefix(machine: &mut Machine, prefix: Term, atom: Term) -> Outcome {
    let prefix = expect_atom(machine, prefix)?;
    if !atom.is_var() {
        return Err(errors::uninstantiation_error(machine, atom));
    }
    loop {
        machine.services[&SCRATCH].new_atoms += 1;
        let number = machine.services[&SCRATCH].new_atoms;
        machine.expect_space(3 * machine.atoms.text(prefix).len())?;
        let name = format!("{}{number}", machine.atoms.text(prefix));
        // The table grows only for a name that it did not have.
        let size = machine.atoms.bytes();
        let made = machine.atoms.intern(&name);
        if machine.atoms.bytes() > size {
            return machine.unify(atom, made.term());
        }
    }
}

fn current_atom(machine: &mut Machine, atom: Term) -> Outcome<Listed> {
    let candidates = match atom.is_var() {
        true => {
            machine.expect_space(3 * machine.atoms.end() as usize * size_of::<Term>())?;
            machine.atoms.iter().collect()
        }
        false => vec![expect_atom(machine, atom)?],
    };
    let visible: Vec<Term> = candidates
        .into_iter()
        .filter(|&candidate| !machine.atoms.text(candidate).starts_with('$'))
        .map(Atom::term)
        .collect();
    each_of(machine, atom, &visible)
}

fn atom_properties(machine: &mut Machine, atom: Term, properties: Term) -> Outcome {
    let name = expect_atom(machine, atom)?;
    let text = machine.atoms.shared_text(name);
    let hash = text.bytes().fold(0, |hash: i64, byte| {
        (hash * 31 + i64::from(byte)) % (1 << 28)
    });
    let mut found = vec![
        machine
            .heap
            .new_compound(atom!("length"), &[Term::count(text.chars().count())]),
        machine.heap.new_compound(atom!("hash"), &[Term::int(hash)]),
    ];
    let operators = &machine.services[&FLAGS].syntax.operators;
    let quoted_length = quote_atom(&text, machine.program.dialect).len();
    let flags = [
        (atom!("prefix_op"), operators.prefix(&text).is_some()),
        (atom!("infix_op"), operators.infix(&text).is_some()),
        (atom!("postfix_op"), operators.postfix(&text).is_some()),
        (atom!("needs_quotes"), quoted_length > text.len()),
        (atom!("needs_scan"), quoted_length > text.len() + 2),
    ];
    found.extend(flags.iter().filter(|flag| flag.1).map(|flag| flag.0.term()));
    let list = machine.heap.new_list(&found);
    machine.unify(properties, list)
}
