//! Between terms and Rust text, in both directions.

use std::ops::Range;

use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Atom, Machine, Outcome, Roots, ServiceName, Term, View, succeed_if};
use ferrolog_syntax::Quotes;

use crate::arguments::expect_integer;
use crate::errors;
use crate::text::{format_float, spell_integer};

/// Text up to this many bytes is not worth measuring against the memory limit.
const SHORT: usize = 1 << 12;

/// What converting text keeps.
pub static SCRATCH: ServiceName<Scratch, { crate::slots::SCRATCH }> = ServiceName::new();

#[derive(Default)]
pub struct Scratch {
    buffer: String,
    /// The last number that `new_atom/2` tried.
    pub new_atoms: u64,
}

impl Roots for Scratch {}

/// Static, so that taking text apart looks nothing up.
#[rustfmt::skip]
static PRINTABLE: [Atom; 95] = [
    atom!(" "), atom!("!"), atom!("\""), atom!("#"), atom!("$"), atom!("%"), atom!("&"), atom!("'"),
    atom!("("), atom!(")"), atom!("*"), atom!("+"), atom!(","), atom!("-"), atom!("."), atom!("/"),
    atom!("0"), atom!("1"), atom!("2"), atom!("3"), atom!("4"), atom!("5"), atom!("6"), atom!("7"),
    atom!("8"), atom!("9"), atom!(":"), atom!(";"), atom!("<"), atom!("="), atom!(">"), atom!("?"),
    atom!("@"), atom!("A"), atom!("B"), atom!("C"), atom!("D"), atom!("E"), atom!("F"), atom!("G"),
    atom!("H"), atom!("I"), atom!("J"), atom!("K"), atom!("L"), atom!("M"), atom!("N"), atom!("O"),
    atom!("P"), atom!("Q"), atom!("R"), atom!("S"), atom!("T"), atom!("U"), atom!("V"), atom!("W"),
    atom!("X"), atom!("Y"), atom!("Z"), atom!("["), atom!("\\"), atom!("]"), atom!("^"), atom!("_"),
    atom!("`"), atom!("a"), atom!("b"), atom!("c"), atom!("d"), atom!("e"), atom!("f"), atom!("g"),
    atom!("h"), atom!("i"), atom!("j"), atom!("k"), atom!("l"), atom!("m"), atom!("n"), atom!("o"),
    atom!("p"), atom!("q"), atom!("r"), atom!("s"), atom!("t"), atom!("u"), atom!("v"), atom!("w"),
    atom!("x"), atom!("y"), atom!("z"), atom!("{"), atom!("|"), atom!("}"), atom!("~"),
];

/// The terms that may stand for text in some argument. A string always may.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Accept {
    /// An atom, as ISO has it; in the swi dialect, a number too.
    Atom,
    /// An atom or a number.
    Atomic,
    /// An atom, a number, or a list of codes or characters; `[]` is empty.
    Any,
}

/// The kind of term to make of text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Atom,
    String,
    Codes,
    Chars,
}

/// The character that is the whole of a text.
#[inline]
pub fn only_character(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.as_str().is_empty())
}

/// The text of an atom, a string, a number, or a list of codes or characters.
pub fn expect_text(machine: &mut Machine, term: Term) -> Outcome<String> {
    let mut text = String::with_capacity(crate::text::USUAL_LENGTH);
    append_text(machine, term, Accept::Any, &mut text)?;
    // Callers make a changed copy or two.
    machine.expect_space(2 * text.len())?;
    Ok(text)
}

/// The atom of one character.
#[inline]
pub fn character_atom(machine: &mut Machine, character: char) -> Term {
    match PRINTABLE.get((character as usize).wrapping_sub(' ' as usize)) {
        Some(atom) => atom.term(),
        None => machine
            .atoms
            .intern(character.encode_utf8(&mut [0; 4]))
            .term(),
    }
}

/// Unifies a term with the atom of some text.
pub fn unify_atom_text(machine: &mut Machine, term: Term, text: &str) -> Outcome {
    unify_made(machine, term, text, Form::Atom)
}

/// Lends an empty buffer that has usually been allocated already.
#[inline]
pub fn with_buffer<T>(
    machine: &mut Machine,
    job: impl FnOnce(&mut Machine, &mut String) -> T,
) -> T {
    let mut buffer = std::mem::take(&mut machine.services[&SCRATCH].buffer);
    let result = job(machine, &mut buffer);
    if buffer.capacity() <= SHORT {
        buffer.clear();
        machine.services[&SCRATCH].buffer = buffer;
    }
    result
}

/// The text of a dereferenced atom or string.
#[inline]
pub fn held_text(machine: &Machine, term: Term) -> Option<&str> {
    match term.as_atom() {
        Some(atom) => Some(machine.atoms.text(atom)),
        None => machine.heap.string(term),
    }
}

/// An atom or a string with the text of the term, which `held_text` can borrow.
#[inline]
pub fn hold_text(machine: &mut Machine, term: Term, accept: Accept) -> Outcome<Term> {
    let is_empty_list = accept == Accept::Any && term == Term::NIL;
    if !is_empty_list && (term.as_atom().is_some() || machine.heap.view(term) == View::String) {
        return Ok(term);
    }
    with_buffer(machine, |machine, buffer| {
        append_text(machine, term, accept, buffer)?;
        make_text(machine, buffer, Form::String)
    })
}

/// How many characters a dereferenced atom or string has.
#[inline]
pub fn count_characters(machine: &mut Machine, term: Term) -> usize {
    match term.as_atom() {
        Some(atom) => machine.atoms.length(atom),
        None => machine.heap.string_length(term),
    }
}

/// The byte at which a character starts, in an atom or a string whose characters have been counted.
#[inline]
pub fn character_offset(machine: &Machine, term: Term, number: usize) -> usize {
    match term.as_atom() {
        Some(atom) => machine.atoms.offset(atom, number),
        None => machine.heap.string_offset(term, number),
    }
}

/// A new term for some bytes of a dereferenced atom or string.
#[inline]
pub fn make_part(
    machine: &mut Machine,
    whole: Term,
    bytes: Range<usize>,
    form: Form,
) -> Outcome<Term> {
    let part = &held_text(machine, whole).unwrap_or_default()[bytes.clone()];
    if form == Form::Atom
        && let Some(atom) = printable(part).or_else(|| machine.atoms.find_known(part))
    {
        return Ok(atom.term());
    }
    with_buffer(machine, |machine, buffer| {
        machine.expect_room(buffer.make_room(bytes.len()))?;
        buffer.push_str(&held_text(machine, whole).unwrap_or_default()[bytes]);
        make_text(machine, buffer, form)
    })
}

#[inline(always)]
fn printable(text: &str) -> Option<Atom> {
    let [only] = *text.as_bytes() else {
        return None;
    };
    PRINTABLE.get(usize::from(only.wrapping_sub(b' '))).copied()
}

pub fn append_text(
    machine: &mut Machine,
    term: Term,
    accept: Accept,
    text: &mut String,
) -> Outcome {
    let term = machine.heap.deref(term);
    if accept == Accept::Any && (term.is_list_cell() || term == Term::NIL) {
        return append_list(machine, term, None, text);
    }
    if let Some(held) = held_text(machine, term) {
        let length = text.len() + held.len();
        if length > SHORT && (!has_room_for(machine, length) || !text.make_room(held.len())) {
            return Err(machine.out_of_memory());
        }
        text.push_str(held);
        return Ok(());
    }
    if (accept != Accept::Atom || machine.program.dialect.choices().numbers_pass_for_atoms)
        && append_number(machine, term, text)?
    {
        return Ok(());
    }
    let expected = match accept {
        Accept::Atom => atom!("atom"),
        Accept::Atomic => atom!("atomic"),
        Accept::Any => atom!("text"),
    };
    Err(errors::expected(machine, expected, term))
}

/// False if the term is not a number.
pub fn append_number(machine: &mut Machine, term: Term, text: &mut String) -> Outcome<bool> {
    let spelled = match machine.heap.view(term) {
        View::Int(value) => {
            machine.expect_room(text.make_room(20))?;
            crate::text::push_integer(text, value);
            return Ok(true);
        }
        View::Float(value) => format_float(value, machine.program.dialect),
        View::Ratio => super::big_integers::try_spell_ratio(machine, term, false)
            .map_err(|cause| cause.raise(machine))?,
        View::BigInt => spell_integer(machine, term, |value| value.to_string())?,
        _ => return Ok(false),
    };
    machine.expect_room(text.make_room(spelled.len()))?;
    text.push_str(&spelled);
    Ok(true)
}

/// Appends a proper list in the given form; without one, or in the swi dialect, in either.
pub fn append_list(
    machine: &mut Machine,
    list: Term,
    form: Option<Form>,
    text: &mut String,
) -> Outcome {
    if !append_known(machine, list, form, text)? {
        return Err(errors::instantiation_error(machine));
    }
    Ok(())
}

/// Checks a list that may hold variables, and says whether it was all there.
pub fn append_known(
    machine: &mut Machine,
    list: Term,
    form: Option<Form>,
    text: &mut String,
) -> Outcome<bool> {
    let form = form.filter(|_| !machine.program.dialect.choices().codes_pass_for_chars);
    let (mut rest, mut is_whole) = (list, true);
    let mut cells_left = machine.heap.bytes() / size_of::<Term>();
    while let Some((element, tail)) = machine.heap.as_cons(rest)
        && cells_left > 0
    {
        machine.expect_room(text.make_room(4))?;
        match (element.as_int(), form) {
            (Some(code @ 0..128), None | Some(Form::Codes)) => text.push(code as u8 as char),
            _ if element.is_var() => is_whole = false,
            _ => text.push(expect_character(machine, element, form)?),
        }
        (rest, cells_left) = (tail, cells_left - 1);
    }
    match rest {
        Term::NIL => Ok(is_whole),
        _ if rest.is_var() => Ok(false),
        _ => match machine.heap.string(list) {
            Some(_) => append_text(machine, list, Accept::Atom, text).map(|()| true),
            None => Err(errors::type_error(machine, atom!("list"), list)),
        },
    }
}

/// The character that a one-character atom names.
pub fn as_character(machine: &Machine, term: Term) -> Option<char> {
    only_character(machine.atoms.text(machine.heap.deref(term).as_atom()?))
}

/// The character that an argument must be the code of.
pub fn expect_code(machine: &mut Machine, term: Term) -> Outcome<char> {
    let code = u32::try_from(expect_integer(machine, term)?).ok();
    code.and_then(char::from_u32)
        .ok_or_else(|| errors::representation_error(machine, atom!("character_code")))
}

/// The character that a dereferenced term must be, as a code, an atom or either.
pub fn expect_character(machine: &mut Machine, term: Term, form: Option<Form>) -> Outcome<char> {
    let is_integer = matches!(machine.heap.view(term), View::Int(_) | View::BigInt);
    if form == Some(Form::Codes) || (form.is_none() && is_integer) {
        return expect_code(machine, term);
    }
    held_text(machine, term)
        .and_then(only_character)
        .ok_or_else(|| errors::expected(machine, atom!("character"), term))
}

/// Text is copied twice on its way into a term, while its sources are still live.
fn has_room_for(machine: &Machine, bytes: usize) -> bool {
    bytes <= machine.memory_limit / 4
}

#[inline]
pub fn make_text(machine: &mut Machine, text: &str, form: Form) -> Outcome<Term> {
    make_text_onto(machine, text, form, Term::NIL)
}

/// Text in the form that a flag or a sink names. A list ends in `tail`.
pub fn text_in_form(machine: &mut Machine, text: &str, form: Quotes, tail: Term) -> Outcome<Term> {
    let form = match form {
        Quotes::Atom => Form::Atom,
        Quotes::String => Form::String,
        Quotes::Codes => Form::Codes,
        Quotes::Chars => Form::Chars,
    };
    make_text_onto(machine, text, form, tail)
}

#[inline]
fn make_text_onto(machine: &mut Machine, text: &str, form: Form, end: Term) -> Outcome<Term> {
    if text.len() > SHORT {
        machine.expect_room(has_room_for(machine, text.len()))?;
        machine.request_safe_point();
        match form {
            Form::Atom => machine.expect_space(text.len()),
            Form::String => machine.reserve_words(text.len() / size_of::<Term>() + 3),
            Form::Codes | Form::Chars => machine.reserve_words(2 * text.chars().count()),
        }?;
    }
    Ok(match form {
        Form::Atom => printable(text)
            .unwrap_or_else(|| machine.atoms.intern(text))
            .term(),
        Form::String => machine.heap.new_string(text),
        Form::Codes if text.is_ascii() => machine
            .heap
            .new_list_from(text.bytes().map(|it| Term::int(it.into())), end),
        Form::Codes => text.chars().rfold(end, |tail, character| {
            machine.heap.new_cons(Term::int(character as i64), tail)
        }),
        Form::Chars => text.chars().rfold(end, |tail, character| {
            let head = character_atom(machine, character);
            machine.heap.new_cons(head, tail)
        }),
    })
}

#[inline]
pub fn unify_made(machine: &mut Machine, term: Term, text: &str, form: Form) -> Outcome {
    let made = make_text(machine, text, form)?;
    machine.unify(term, made)
}

/// Binds an unbound term to the text. Any other must have that text, in whatever form.
pub fn match_text(
    machine: &mut Machine,
    term: Term,
    text: &str,
    form: Form,
    accept: Accept,
) -> Outcome {
    if term.is_var() {
        return unify_made(machine, term, text, form);
    }
    let held = hold_text(machine, term, accept)?;
    succeed_if(held_text(machine, held) == Some(text))
}

/// Relates a term to a list of codes or characters, in whichever direction is known.
#[inline]
pub fn spell(
    machine: &mut Machine,
    (whole, form, accept): (Term, Form, Accept),
    list: Term,
    elements: Form,
) -> Outcome {
    with_buffer(machine, |machine, text| {
        if whole.is_var() {
            append_list(machine, list, Some(elements), text)?;
            return unify_made(machine, whole, text, form);
        }
        append_text(machine, whole, accept, text)?;
        match_list(machine, list, text, elements)
    })
}

/// Unifies a list that may be partly known with the spelling of some text.
#[inline]
pub fn match_list(machine: &mut Machine, list: Term, text: &str, elements: Form) -> Outcome {
    let mut known = String::new();
    if !list.is_var() && append_known(machine, list, Some(elements), &mut known)? {
        return succeed_if(known == text);
    }
    unify_made(machine, list, text, elements)
}

/// A length or a position that may be unbound.
#[inline]
pub fn optional_count(machine: &mut Machine, term: Term) -> Outcome<Option<usize>> {
    if term.is_var() {
        return Ok(None);
    }
    let count = usize::try_from(expect_integer(machine, term)?);
    count
        .map(Some)
        .map_err(|_| errors::domain_error(machine, atom!("not_less_than_zero"), term))
}
