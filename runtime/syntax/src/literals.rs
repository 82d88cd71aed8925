//! The values of number tokens and of quoted text.

use dashu_int::IBig;
use pest::iterators::Pair;

use crate::grammar::Rule;
use crate::{Dialect, Ratio, Span, SyntaxError};

/// A number as read.
#[derive(Clone, Debug, PartialEq)]
pub enum Numeral {
    Integer(i64),
    /// An integer outside the range of `i64`.
    BigInteger(IBig),
    Ratio(Box<Ratio>),
    Float(f64),
}

impl Numeral {
    pub fn negated(self) -> Self {
        match self {
            Self::Integer(value) => Self::Integer(-value),
            Self::BigInteger(value) => (-value).into(),
            Self::Ratio(mut ratio) => {
                ratio.numerator = -ratio.numerator;
                Self::Ratio(ratio)
            }
            Self::Float(value) => Self::Float(-value),
        }
    }
}

fn span_of(pair: &Pair<'_, Rule>) -> Span {
    Span::new(pair.as_span().start(), pair.as_span().end())
}

/// The value of digits that the grammar has checked.
pub(crate) fn integer(digits: &str, radix: u32) -> Numeral {
    match i64::from_str_radix(digits, radix) {
        Ok(value) => Numeral::Integer(value),
        Err(_) => Numeral::BigInteger(big_integer(digits, radix)),
    }
}

fn big_integer(digits: &str, radix: u32) -> IBig {
    IBig::from_str_radix(digits, radix).unwrap_or_default()
}

/// The base and digits of `16'ff`, if the digits fit the base.
pub(crate) fn radix_parts(text: &str) -> Option<(u32, &str)> {
    let (radix, digits) = text.split_once('\'')?;
    let radix = radix.parse().ok().filter(|base| (2..=36).contains(base))?;
    let fits = digits
        .chars()
        .all(|digit| digit.is_digit(radix) || digit == '_');
    fits.then_some((radix, digits))
}

pub(crate) fn number(pair: Pair<'_, Rule>, dialect: Dialect) -> Result<Numeral, SyntaxError> {
    let text = pair.as_str();
    Ok(match pair.as_rule() {
        Rule::binary => integer(&text[2..], 2),
        Rule::octal => integer(&text[2..], 8),
        Rule::hexadecimal => integer(&text[2..], 16),
        Rule::grouped => integer(&text.replace('_', ""), 10),
        Rule::swi_grouped => {
            let digits = text.replace(|it: char| !it.is_ascii_alphanumeric(), "");
            match digits.split_at_checked(2) {
                Some(("0x", digits)) => integer(digits, 16),
                Some(("0o", digits)) => integer(digits, 8),
                Some(("0b", digits)) => integer(digits, 2),
                _ => integer(&digits, 10),
            }
        }
        Rule::radix | Rule::grouped_radix => {
            let (radix, digits) = radix_parts(text).unwrap_or((10, "0"));
            integer(&digits.replace('_', ""), radix)
        }
        Rule::ratio => {
            let (numerator, denominator) = text.split_once('r').unwrap_or_default();
            let [numerator, denominator] =
                [numerator, denominator].map(|it| big_integer(&it.replace('_', ""), 10));
            let is_zero = || SyntaxError::new("the denominator is zero", span_of(&pair));
            Numeral::quotient(numerator, denominator).ok_or_else(is_zero)?
        }
        Rule::special_float if text.ends_with("Inf") => Numeral::Float(f64::INFINITY),
        Rule::special_float => Numeral::Float(f64::NAN),
        Rule::float | Rule::pointless_float | Rule::capital_float => {
            let value = text.parse().ok().filter(|value: &f64| value.is_finite());
            let too_large =
                || SyntaxError::new("the number is too large for a float", span_of(&pair));
            Numeral::Float(value.ok_or_else(too_large)?)
        }
        Rule::character | Rule::swi_character => {
            let last = text.chars().next_back().unwrap_or_default();
            let character = match pair.into_inner().next() {
                Some(inner) if inner.as_str().starts_with('\\') => escape(&inner, dialect)?,
                _ => last,
            };
            Numeral::Integer(i64::from(u32::from(character)))
        }
        _ => integer(text, 10),
    })
}

/// The content of quoted text, or `None` when its closing quote is missing.
pub(crate) fn quoted(
    pair: Pair<'_, Rule>,
    dialect: Dialect,
) -> Option<Result<String, SyntaxError>> {
    let mut content = String::new();
    let mut first_error = None;
    for piece in pair.into_inner() {
        let text = piece.as_str();
        match piece.as_rule() {
            Rule::closing => return Some(first_error.map_or(Ok(content), Err)),
            Rule::raw_control if dialect.choices().strict_quoted_text => {
                let error = SyntaxError::new("a control character within quotes", span_of(&piece));
                first_error.get_or_insert(error.hint("write it as an escape, such as `\\t`"));
            }
            Rule::plain | Rule::other_quote | Rule::raw_control => content.push_str(text),
            Rule::doubled => content.push_str(&text[1..]),
            Rule::line_break => content.push('\n'),
            Rule::continuation | Rule::skipped_layout => {}
            _ => match escape(&piece, dialect) {
                Ok(character) => content.push(character),
                Err(error) => drop(first_error.get_or_insert(error)),
            },
        }
    }
    None
}

fn escape(pair: &Pair<'_, Rule>, dialect: Dialect) -> Result<char, SyntaxError> {
    let text = pair.as_str();
    let strict = dialect.choices().strict_quoted_text;
    let error = |problem: &str| {
        let shown = text.trim_end_matches(char::is_control);
        SyntaxError::new(format!("the escape `{shown}` {problem}"), span_of(pair))
    };
    let unknown = || error("is unknown").hint("write `\\\\` for a backslash");
    let (digits, radix) = match pair.as_rule() {
        Rule::octal_escape | Rule::hexadecimal_escape if strict && !text.ends_with('\\') => {
            return Err(error("is not closed").hint("end it with a backslash"));
        }
        Rule::octal_escape => (&text[1..], 8),
        Rule::hexadecimal_escape => (&text[2..], 16),
        Rule::unicode_escape if !strict => (&text[2..], 16),
        _ => {
            return match &text[1..] {
                "a" => Ok('\x07'),
                "b" => Ok('\x08'),
                "f" => Ok('\x0c'),
                "n" => Ok('\n'),
                "r" => Ok('\r'),
                "t" => Ok('\t'),
                "v" => Ok('\x0b'),
                "\\" => Ok('\\'),
                "'" => Ok('\''),
                "\"" => Ok('"'),
                "`" => Ok('`'),
                "e" if !strict => Ok('\x1b'),
                "s" if !strict => Ok(' '),
                _ => Err(unknown()),
            };
        }
    };
    u32::from_str_radix(digits.trim_end_matches('\\'), radix)
        .ok()
        .and_then(char::from_u32)
        .ok_or_else(|| error("is not a Unicode character"))
}
