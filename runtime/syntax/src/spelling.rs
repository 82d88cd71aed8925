//! The way back: spells names and text so that the grammar reads them unchanged.

use std::borrow::Cow;
use std::fmt::Write;

use pest::unicode;

use crate::Dialect;

/// Whether a character continues a name such as `abc` or a variable.
pub fn is_alphanumeric(character: char) -> bool {
    if character.is_ascii() {
        character.is_ascii_alphanumeric() || character == '_'
    } else {
        unicode::XID_CONTINUE(character)
    }
}

/// Whether a character belongs in a name such as `=..`.
pub fn is_graphic(character: char) -> bool {
    match character {
        '#' | '$' | '&' | '*' | '+' | '-' | '.' | '/' | ':' | '<'..='@' | '\\' | '^' | '~' => true,
        _ if character.is_ascii() => false,
        _ => {
            unicode::MATH_SYMBOL(character)
                || unicode::CURRENCY_SYMBOL(character)
                || unicode::OTHER_SYMBOL(character)
        }
    }
}

fn starts_name(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_lowercase();
    }
    let capital = unicode::UPPERCASE_LETTER(character) || unicode::TITLECASE_LETTER(character);
    unicode::XID_START(character) && !capital
}

/// Whether an atom reads back only within quotes. Under `swi`, the atom `'[]'` does.
pub fn needs_quotes(name: &str, dialect: Dialect) -> bool {
    match name {
        "!" | ";" | "{}" => false,
        "[]" => dialect.choices().nil_is_reserved,
        "" | "." => true,
        _ if name.starts_with(starts_name) => !name.chars().all(is_alphanumeric),
        _ => name.starts_with("/*") || !name.chars().all(is_graphic),
    }
}

/// An atom as `writeq/1` spells it.
pub fn quote_atom(name: &str, dialect: Dialect) -> Cow<'_, str> {
    if !needs_quotes(name, dialect) {
        return Cow::Borrowed(name);
    }
    let mut quoted = String::with_capacity(name.len() + 2);
    push_quoted(&mut quoted, name, '\'', dialect);
    Cow::Owned(quoted)
}

/// Appends text within `quote`, with escapes where they are needed.
pub fn push_quoted(output: &mut String, text: &str, quote: char, dialect: Dialect) {
    output.push(quote);
    for character in text.chars() {
        match character {
            '\\' => output.push_str("\\\\"),
            '\x07' => output.push_str("\\a"),
            '\x08' => output.push_str("\\b"),
            '\t' => output.push_str("\\t"),
            '\n' => output.push_str("\\n"),
            '\x0b' => output.push_str("\\v"),
            '\x0c' => output.push_str("\\f"),
            '\r' => output.push_str("\\r"),
            _ if character == quote && dialect.choices().backslash_before_quote => {
                output.extend(['\\', quote])
            }
            _ if character == quote => output.extend([quote, quote]),
            _ if character.is_control() => {
                let code = u32::from(character);
                // Writing to a string cannot fail.
                let _ = match dialect.choices().capital_hex_escapes {
                    true => write!(output, "\\x{code:X}\\"),
                    false => write!(output, "\\x{code:x}\\"),
                };
            }
            _ => output.push(character),
        }
    }
    output.push(quote);
}
