//! Syntax errors, as data.

use std::fmt;

use crate::Span;

/// The class of a [`SyntaxError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Text that is not Prolog.
    Malformed,
    /// The input ended inside a term: more of it might complete the term.
    UnexpectedEnd,
    /// A term is past [`MAX_DEPTH`](crate::MAX_DEPTH) or [`MAX_TERM_BYTES`](crate::MAX_TERM_BYTES).
    TooLarge,
}

/// What is wrong, where, and how to put it right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: ErrorKind,
    /// The cause, in lower case with no full stop.
    pub message: String,
    pub span: Span,
    /// The likely fix.
    pub hint: Option<String>,
}

impl SyntaxError {
    pub(crate) fn new(message: impl Into<String>, span: Span) -> Self {
        Self {
            kind: ErrorKind::Malformed,
            message: message.into(),
            span,
            hint: None,
        }
    }

    pub(crate) fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        let hint = Some(hint.into());
        Self { hint, ..self }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}
