//! The wording of syntax errors: the likely cause of each common slip, and its fix.

use crate::spelling::{is_alphanumeric, is_graphic};
use crate::{Dialect, ErrorKind, Operators, Span, SyntaxError, Token, TokenKind};

/// A token that does not fit, and what stands before it.
pub(crate) struct Neighbours<'a> {
    pub token: &'a Token,
    pub spelling: &'a str,
    /// The spelling of the token before; empty at the start of a term.
    pub previous: &'a str,
    pub previous_span: Span,
    /// The layout between the two.
    pub gap: &'a str,
    /// The spelling of the innermost open bracket, and what closes it.
    pub bracket: Option<(&'a str, char)>,
    pub in_list_tail: bool,
    pub dialect: Dialect,
}

impl Neighbours<'_> {
    fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(message, self.token.span)
    }

    fn error_at_previous(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(message, self.previous_span)
    }

    fn after_variable(&self) -> bool {
        (self.previous).starts_with(|first: char| first == '_' || first.is_uppercase())
    }

    fn after_name(&self) -> bool {
        let starts_name = |first: char| first == '\'' || first.is_alphabetic();
        self.previous.starts_with(starts_name) && !self.after_variable()
    }
}

/// Source text short enough for a message.
fn brief(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    let shown: String = line.chars().take(40).collect();
    if shown.len() < text.len() {
        shown + "..."
    } else {
        shown
    }
}

pub(crate) fn term_expected(at: &Neighbours<'_>) -> SyntaxError {
    let previous = brief(at.previous);
    match (&at.token.kind, at.previous) {
        (TokenKind::EndOfInput, _) => at
            .error_at_previous(format!(
                "the input ends after `{previous}`, where a term is due"
            ))
            .of_kind(ErrorKind::UnexpectedEnd),
        (_, "") => at.error(format!("a term cannot start with `{}`", at.spelling)),
        (TokenKind::Punctuation(')'), "(") => at
            .error("there is nothing between the brackets")
            .hint("a name with no arguments takes no brackets: write `go`, not `go()`"),
        (_, ",") => at
            .error(format!(
                "a term is missing between `,` and `{}`",
                at.spelling
            ))
            .hint("remove the extra comma"),
        _ => at.error(format!(
            "a term is missing between `{previous}` and `{}`",
            at.spelling
        )),
    }
}

pub(crate) fn operator_expected(at: &Neighbours<'_>) -> SyntaxError {
    ending_too_soon(at)
        .or_else(|| misplaced_punctuation(at))
        .or_else(|| foreign_operator(at))
        .unwrap_or_else(|| missing_separator(at))
}

fn ending_too_soon(at: &Neighbours<'_>) -> Option<SyntaxError> {
    let error = match (&at.token.kind, at.bracket) {
        (TokenKind::EndOfInput, None) => at
            .error_at_previous("the last clause has no full stop")
            .hint("end it with `.`"),
        (TokenKind::EndOfInput, Some((opener, closer))) => at
            .error_at_previous(format!(
                "the input ends before `{}` is closed",
                brief(opener)
            ))
            .hint(format!("add `{closer}`")),
        (TokenKind::End, Some((opener, closer))) => {
            let error = at.error(format!(
                "the clause ends before `{}` is closed",
                brief(opener)
            ));
            return Some(error.hint(format!(
                "add `{closer}`, or write `,` if the clause goes on"
            )));
        }
        _ => return None,
    };
    Some(error.of_kind(ErrorKind::UnexpectedEnd))
}

fn misplaced_punctuation(at: &Neighbours<'_>) -> Option<SyntaxError> {
    let TokenKind::Punctuation(mark) = at.token.kind else {
        return None;
    };
    let previous = brief(at.previous);
    Some(match (mark, at.bracket) {
        (')' | ']' | '}', None) => at
            .error(format!("`{mark}` closes nothing"))
            .hint("remove it, or add the bracket that opens it"),
        (')' | ']' | '}', Some((opener, closer))) => at
            .error(format!("`{mark}` does not match `{}`", brief(opener)))
            .hint(format!("add `{closer}` before it")),
        (',' | '|', _) if at.in_list_tail => at
            .error("only the tail of the list can follow `|`")
            .hint("put the elements first, as in `[A, B | Rest]`"),
        ('(', _) if at.after_variable() && !at.gap.contains('\n') => {
            let mut letters = previous.trim_start_matches('_').chars();
            let first = letters.next().unwrap_or('p').to_lowercase();
            let lower = format!("{first}{}", letters.as_str());
            at.error_at_previous(format!(
                "`{previous}` is a variable, so it cannot take arguments"
            ))
            .hint(format!(
                "a name starts in lower case: write `{lower}(...)`, \
                     or `call({previous}, ...)` to call a variable"
            ))
        }
        ('(', _) if at.after_name() && !at.gap.contains('\n') => {
            let message = format!("there is a space between `{previous}` and its `(`");
            SyntaxError::new(message, at.previous_span.to(at.token.span))
                .hint(format!("write `{previous}(` with no space"))
        }
        ('{', _) if at.gap.is_empty() && (at.after_variable() || at.after_name()) => {
            at.error("dicts are not in this dialect")
        }
        _ => return None,
    })
}

/// Operators of other languages, of other dialects and of libraries.
fn foreign_operator(at: &Neighbours<'_>) -> Option<SyntaxError> {
    let (name, dialect) = (at.token.name()?, at.dialect);
    if name == "." {
        return Some(
            at.error("a full stop in the middle of a clause")
                .hint("write `,` between goals, or a space after the `.` that ends a clause"),
        );
    }
    let finite_domain = name.starts_with('#') || matches!(name, "in" | "ins" | "..");
    let hint = match name {
        "<=" | "≤" => "write `=<` for less than or equal".into(),
        "≥" | "=>" => "write `>=`".into(),
        "!" if at.gap.contains('\n') => return None,
        "!" | "<>" | "/=" | "=/=" | "≠" => {
            "not equal is `\\=` for terms and `=\\=` for numbers; goals are joined by `,`".into()
        }
        "&&" | "&" | "and" => "write `,` for and".into(),
        "or" => "write `;` for or".into(),
        "−" => "this is U+2212, probably pasted from a document: type a plain `-`".into(),
        _ if finite_domain && !dialect.choices().refuses_extensions => {
            "for constraints, add `:- use_module(library(clpfd)).`".into()
        }
        _ if Operators::new(Dialect::Swi).infix(name).is_some()
            && dialect.choices().refuses_extensions =>
        {
            "it is an extension, which the iso dialect refuses".into()
        }
        _ if at.spelling.len() > 1 && at.spelling.ends_with('.') => {
            "put a space before the full stop".to_owned()
        }
        _ if at.spelling.starts_with(is_graphic) && !at.gap.contains('\n') => {
            "symbols that touch make one name: separate them, or declare it with `op/3`".into()
        }
        _ => return None,
    };
    Some(
        at.error(format!("`{}` is not an infix operator", brief(at.spelling)))
            .hint(hint),
    )
}

fn missing_separator(at: &Neighbours<'_>) -> SyntaxError {
    let (previous, next) = (brief(at.previous), brief(at.spelling));
    if at.gap.ends_with('\n') && at.bracket.is_none() {
        return at
            .error_at_previous("a full stop is missing at the end of this line")
            .hint("end the clause with `.`, or write `,` if it goes on");
    }
    if at.gap.contains('\n') {
        let hint = match at.bracket {
            Some((opener, closer)) => {
                format!("add `,`, or close `{}` with `{closer}`", brief(opener))
            }
            None => "write `,` if the clause goes on, or end it with `.`".into(),
        };
        return at
            .error_at_previous("a comma is missing at the end of this line")
            .hint(hint);
    }
    let is_declaration = Operators::new(Dialect::Swi).prefix(at.previous).is_some();
    let hint = if is_declaration && at.dialect.choices().refuses_extensions {
        format!("the iso dialect needs brackets: `{previous}(...)`")
    } else if matches!(at.previous, "//" | "#" | "--") {
        "a comment starts with `%`, or stands between `/*` and `*/`".into()
    } else if matches!(at.previous, "not" | "if") {
        "negation is `\\+ Goal`, and a condition is `( If -> Then ; Else )`".into()
    } else if at.previous.ends_with('\'') && at.gap.is_empty() && next.starts_with(is_alphanumeric)
    {
        "within quotes, write an apostrophe twice: `'it''s'`".into()
    } else {
        "add a comma between them, or put quotes around text that is one atom".into()
    };
    at.error(format!(
        "a comma or an operator is missing between `{previous}` and `{next}`"
    ))
    .hint(hint)
}

pub(crate) fn priority_clash(operator: &str, span: Span) -> SyntaxError {
    let hint = match operator {
        ":-" | "-->" => "a clause has one neck: a full stop may be missing before this one",
        "=>" => "write `>=` for greater than or equal, and `->` for if-then",
        _ => "add brackets to show what belongs together",
    };
    let message = format!("operator priority clash at `{}`", brief(operator));
    SyntaxError::new(message, span).hint(hint)
}

pub(crate) fn argument_priority(span: Span) -> SyntaxError {
    SyntaxError::new("an argument has a priority above 999", span).hint("put brackets around it")
}

pub(crate) fn bare_operator(name: &str, span: Span) -> SyntaxError {
    let name = brief(name);
    SyntaxError::new(format!("the operator `{name}` lacks an operand"), span)
        .hint(format!("write `({name})` if the atom is meant"))
}

pub(crate) fn unclosed_comment(span: Span) -> SyntaxError {
    SyntaxError::new("this comment is never closed", span)
        .hint("end it with `*/`")
        .of_kind(ErrorKind::UnexpectedEnd)
}

pub(crate) fn unclosed_quote(quote: char, span: Span, at_end_of_input: bool) -> SyntaxError {
    let error = SyntaxError::new(format!("this {quote} is never closed"), span).hint(format!(
        "close it on the same line; within quotes, write `\\n` for a new line and {quote}{quote} for a {quote}"
    ));
    if at_end_of_input {
        error.of_kind(ErrorKind::UnexpectedEnd)
    } else {
        error
    }
}

pub(crate) fn illegal_character(character: char, span: Span) -> SyntaxError {
    let code = format!("U+{:04X}", u32::from(character));
    let pasted = |what: &str, plain: char| {
        let hint = format!("it was probably pasted from a document: type a plain {plain} instead");
        (format!("{what} {character} ({code}) is not Prolog"), hint)
    };
    let (message, hint) = match character {
        '‘' | '’' | '‚' | '′' | '´' => pasted("the curly quote", '\''),
        '“' | '”' | '„' | '″' => pasted("the curly quote", '"'),
        '\u{2010}'..='\u{2015}' => pasted("the dash", '-'),
        '\u{a0}' => (
            format!("a non-breaking space ({code}) is not layout"),
            "it looks like a space: replace it with one".into(),
        ),
        _ if character.is_whitespace()
            || character.is_control()
            || matches!(character, '\u{ad}' | '\u{200b}'..='\u{206f}' | '\u{feff}') =>
        {
            (
                format!("an invisible character ({code})"),
                "delete it".into(),
            )
        }
        _ => (
            format!("the character {character} ({code}) can only stand within quotes"),
            "put quotes around the atom that holds it".into(),
        ),
    };
    SyntaxError::new(message, span).hint(hint)
}
