//! The classes of characters, under `char_type/2` and `code_type/2` of `library/system/text.pl`.

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::errors::{self, in_context};
use ferrolog_core::text::conversion::{Form, character_atom, expect_character};
use ferrolog_machine::{Functor, Machine, Outcome, Stop, Term, succeed_if};

builtins! {
    /// `char_type/2` when the character and the class are known.
    pure "$char_type" => char_type(char, class) [Safe];
    /// `code_type/2` when the character and the class are known.
    pure "$code_type" => code_type(code, class) [Safe];
    /// Code is the first, counting from From, that is in Class.
    pure "$next_of_class" => next_of_class(class, from, code) [Safe];
}

/// How a class is decided.
#[derive(Clone, Copy)]
enum Class {
    Test(fn(char) -> bool),
    /// Holds with a number as its argument.
    Weight(u32),
    /// Holds with another character: gives that from the member, and the member from that.
    Partner(fn(char) -> Option<char>, fn(char) -> Option<char>),
    EndOfFile,
}

/// The lower case of a character, where that is one character.
pub(super) fn to_lower(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_lowercase();
    }
    let mut lower = character.to_lowercase();
    lower
        .next()
        .filter(|_| lower.len() == 0)
        .unwrap_or(character)
}

/// The upper case of a character, where that is one character.
pub(super) fn to_upper(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_uppercase();
    }
    let mut upper = character.to_uppercase();
    upper
        .next()
        .filter(|_| upper.len() == 0)
        .unwrap_or(character)
}

fn is_graphic(character: char) -> bool {
    !character.is_control() && !character.is_whitespace()
}

fn lower_of_upper(character: char) -> Option<char> {
    character.is_uppercase().then(|| to_lower(character))
}

fn upper_of_lower(character: char) -> Option<char> {
    character.is_lowercase().then(|| to_upper(character))
}

fn partner(character: char, from: &str, to: &str) -> Option<char> {
    to.chars().nth(from.find(character)?)
}

#[inline]
fn find_class(functor: Functor) -> Option<Class> {
    use Class::{Partner, Test};
    Some(match functor {
        functor!("alnum", 0) => Test(char::is_alphanumeric),
        functor!("alpha", 0) => Test(char::is_alphabetic),
        functor!("csym", 0) | functor!("prolog_identifier_continue", 0) => {
            Test(|c| c.is_alphanumeric() || c == '_')
        }
        functor!("csymf", 0) => Test(|c| c.is_alphabetic() || c == '_'),
        functor!("prolog_var_start", 0) => Test(|c| c.is_uppercase() || c == '_'),
        functor!("prolog_atom_start", 0) => Test(|c| c.is_alphabetic() && !c.is_uppercase()),
        functor!("prolog_symbol", 0) => Test(|c| "#$&*+-./:<=>?@\\^~".contains(c)),
        functor!("ascii", 0) => Test(|c| c.is_ascii()),
        functor!("white", 0) => Test(|c| c == ' ' || c == '\t'),
        functor!("space", 0) => Test(char::is_whitespace),
        functor!("cntrl", 0) => Test(char::is_control),
        functor!("digit", 0) | functor!("decimal", 0) => Test(|c| c.is_ascii_digit()),
        functor!("print", 0) => Test(|c| !c.is_control()),
        functor!("graph", 0) => Test(is_graphic),
        functor!("upper", 0) => Test(char::is_uppercase),
        functor!("lower", 0) => Test(char::is_lowercase),
        functor!("punct", 0) => Test(|c| is_graphic(c) && !c.is_alphanumeric()),
        functor!("end_of_line", 0) => Test(|c| ('\n'..='\r').contains(&c)),
        functor!("newline", 0) => Test(|c| c == '\n'),
        functor!("period", 0) => Test(|c| ".!?".contains(c)),
        functor!("quote", 0) => Test(|c| "'\"`".contains(c)),
        functor!("paren", 0) => Test(|c| "()[]{}".contains(c)),
        functor!("end_of_file", 0) => Class::EndOfFile,
        functor!("digit", 1) | functor!("decimal", 1) => Class::Weight(10),
        functor!("xdigit", 1) => Class::Weight(16),
        functor!("upper", 1) => Partner(lower_of_upper, upper_of_lower),
        functor!("lower", 1) => Partner(upper_of_lower, lower_of_upper),
        functor!("to_lower", 1) => Partner(|c| Some(to_upper(c)), |c| Some(to_lower(c))),
        functor!("to_upper", 1) => Partner(|c| Some(to_lower(c)), |c| Some(to_upper(c))),
        functor!("paren", 1) => Partner(|c| partner(c, "([{", ")]}"), |c| partner(c, ")]}", "([{")),
        _ => return None,
    })
}

#[inline]
fn expect_class(machine: &mut Machine, class: Term) -> Outcome<Class> {
    let found = machine.heap.functor(class).and_then(find_class);
    found.ok_or_else(|| errors::expected(machine, atom!("char_type"), class))
}

fn char_type(machine: &mut Machine, char: Term, class: Term) -> Outcome {
    let outcome = classify(machine, char, class, Form::Chars);
    in_context(machine, functor!("char_type", 2), outcome)
}

fn code_type(machine: &mut Machine, code: Term, class: Term) -> Outcome {
    let outcome = classify(machine, code, class, Form::Codes);
    in_context(machine, functor!("code_type", 2), outcome)
}

/// A code, an atom, or one character in double quotes, however those are read.
#[inline]
fn any_character(machine: &mut Machine, term: Term) -> Outcome<char> {
    match (term.as_int(), machine.heap.as_cons(term)) {
        (Some(code @ 0..128), _) => Ok(char::from(code as u8)),
        (_, Some((only, Term::NIL))) => expect_character(machine, only, None),
        _ => expect_character(machine, term, None),
    }
}

#[inline]
fn classify(machine: &mut Machine, member: Term, class: Term, form: Form) -> Outcome {
    let rule = expect_class(machine, class)?;
    if member == Term::int(-1) || member == atom!("end_of_file").term() {
        return succeed_if(matches!(rule, Class::EndOfFile));
    }
    let character = any_character(machine, member)?;
    match rule {
        Class::Test(test) => succeed_if(test(character)),
        Class::EndOfFile => Err(Stop::Fail),
        Class::Weight(radix) => {
            let weight = character.to_digit(radix).ok_or(Stop::Fail)?;
            machine.unify(machine.heap.arg(class, 0), Term::int(weight.into()))
        }
        Class::Partner(of_member, member_of) => {
            let argument = machine.heap.arg(class, 0);
            if !argument.is_var() {
                return succeed_if(member_of(any_character(machine, argument)?) == Some(character));
            }
            let other = match (of_member(character).ok_or(Stop::Fail)?, form) {
                (other, Form::Codes) => Term::int(other as i64),
                (other, _) => character_atom(machine, other),
            };
            machine.unify(argument, other)
        }
    }
}

fn next_of_class(machine: &mut Machine, class: Term, from: Term, code: Term) -> Outcome {
    let rule = expect_class(machine, class)?;
    let from = u32::try_from(expect_integer(machine, from)?).unwrap_or(u32::MAX);
    let argument = class.is_compound().then(|| machine.heap.arg(class, 0));
    let argument = argument.filter(|argument| !argument.is_var());
    let mut rest = (from..=char::MAX.into()).filter_map(char::from_u32);
    let found = match (rule, argument) {
        (Class::Test(test), _) => rest.find(|&character| test(character)),
        (Class::EndOfFile, _) => None,
        (Class::Weight(radix), None) => rest.take_while(char::is_ascii).find(|c| c.is_digit(radix)),
        (Class::Weight(radix), Some(weight)) => {
            let weight = u32::try_from(expect_integer(machine, weight)?).ok();
            weight.and_then(|weight| char::from_digit(weight, radix))
        }
        (Class::Partner(of_member, _), None) => rest.find(|&c| of_member(c).is_some()),
        (Class::Partner(_, member_of), Some(other)) => member_of(any_character(machine, other)?),
    };
    let found = found.map(u32::from).filter(|&found| found >= from);
    machine.unify(code, Term::int(found.ok_or(Stop::Fail)?.into()))
}
