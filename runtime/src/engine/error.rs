//! What can go wrong between Rust and Prolog.

use std::fmt;
use std::sync::Arc;

use ferrolog_loader::{Diagnostic, Place, SourceFile};
use ferrolog_machine::{Machine, Stop};
use ferrolog_syntax::SyntaxError;

use super::Term;
use super::cause::Cause;
use super::transfer::Exporter;
use crate::answers::explain;

/// A message shows no more of a term than this.
const MOST_CHARACTERS: usize = 200;

/// Why a query or a conversion gave no value. But for [`Error::Poisoned`], the engine goes on.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A text is not Prolog. The message shows the place, as the `ferrolog` command does.
    Syntax(String),
    /// The program threw a term that it did not catch.
    #[non_exhaustive]
    Exception {
        /// What was thrown, such as `error(type_error(evaluable, foo/0), (is)/2)`.
        ball: Term,
        /// What that means, in words.
        message: String,
        #[doc(hidden)]
        cause: Cause,
    },
    /// A term does not convert to the Rust type that was asked for.
    #[non_exhaustive]
    Type {
        /// What would have converted, such as `integer`.
        expected: String,
        /// The term, or the part of it, that does not.
        found: Term,
    },
    /// The query has no variable of this name.
    UnknownVariable(String),
    /// A term holds itself, which no [`Term`] can.
    Cyclic,
    /// The program called `halt/1` with this status. The process goes on.
    Halt(i32),
    /// The program called `abort/0`.
    Aborted,
    /// A [`CancelHandle`](super::CancelHandle) ended the query.
    Cancelled,
    /// The query ran past the engine's time limit.
    TimeLimit,
    /// The query ran past the engine's step limit.
    StepLimit,
    /// The query, or its answer, did not fit in the engine's memory limit.
    MemoryLimit,
    /// An exported function was called on an engine of another program.
    WrongProgram,
    /// A request cannot be met, for the reason given.
    Invalid(String),
    /// A panic passed through the engine, from a reader or a writer say, and it cannot go on.
    Poisoned,
}

impl Error {
    /// The error by which a Rust predicate throws a term of its choice.
    pub fn throw(ball: impl Into<Term>) -> Error {
        let ball = ball.into();
        let message = format!("uncaught exception: {}", abridged(&ball));
        Error::Exception {
            ball,
            message,
            cause: Cause::default(),
        }
    }

    /// The error of a [`FromTerm`](super::FromTerm) conversion that was given the wrong term.
    pub fn expected(expected: impl Into<String>, found: &Term) -> Error {
        Error::Type {
            expected: expected.into(),
            found: found.clone(),
        }
    }

    pub(super) fn of_syntax(source: SourceFile, error: SyntaxError) -> Error {
        let place = Place {
            file: Arc::new(source),
            span: error.span,
        };
        let message = Diagnostic::error(format!("syntax error: {}", error.message));
        let rendered = message.at(place).help(error.hint).render(false);
        Error::of_rendered(&rendered)
    }

    /// Whoever prints an error says that it is one.
    fn of_rendered(message: &str) -> Error {
        Error::Syntax(message.trim_start_matches("error: ").trim_end().to_owned())
    }

    /// The loader throws the messages about a text as the context of one syntax error.
    pub(super) fn of_consulted_text(self) -> Error {
        if let Error::Exception { ball, .. } = &self
            && let Some(("error", [formal, Term::Atom(messages)])) = ball.as_compound()
            && let Some(("syntax_error", _)) = formal.as_compound()
        {
            return Error::of_rendered(messages);
        }
        self
    }

    pub(super) fn of_ball(machine: &mut Machine, ball: ferrolog_machine::Term) -> Error {
        if let Some([formal, _]) = machine.heap.as_compound(ball, atom!("error"))
            && let Some([resource]) = machine.heap.as_compound(formal, atom!("resource_error"))
            && resource == atom!("memory").term()
        {
            return Error::MemoryLimit;
        }
        let owned = match Exporter::default().one(machine, ball) {
            Ok(owned) => owned,
            Err(error) => return error,
        };
        let explanation = explain(machine, ball);
        let help = explanation.help.map(|help| format!(" ({help})"));
        Error::Exception {
            cause: Cause::of_ball(machine, &owned),
            ball: owned,
            message: explanation.message + &help.unwrap_or_default(),
        }
    }

    /// What stopped a step outside any query: an exception, or a closed output pipe.
    pub(super) fn of_stop(machine: &mut Machine, stop: Stop) -> Error {
        match stop {
            Stop::Throw => Error::of_ball(machine, machine.ball),
            _ => Error::Halt(0),
        }
    }
}

fn abridged(term: &Term) -> String {
    let text = term.to_string();
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Error::Syntax(message) | Error::Exception { message, .. } | Error::Invalid(message) => {
                message
            }
            Error::Type { expected, found } => {
                let found = match found {
                    Term::Variable(_) => "an unbound variable".to_owned(),
                    _ => abridged(found),
                };
                return write!(formatter, "expected {expected}, found {found}");
            }
            Error::UnknownVariable(name) if name.starts_with('_') => {
                return write!(formatter, "the answer has no `{name}`: it starts with `_`");
            }
            Error::UnknownVariable(name) => {
                return write!(formatter, "the query has no variable `{name}`");
            }
            Error::Halt(status) => return write!(formatter, "the program called halt({status})"),
            Error::Cyclic => "the term is cyclic, and cannot leave the engine",
            Error::Aborted => "the program called abort",
            Error::Cancelled => "the query was cancelled",
            Error::TimeLimit => "the query ran past its time limit",
            Error::StepLimit => "the query ran past its step limit",
            Error::MemoryLimit => "the query ran past its memory limit",
            Error::WrongProgram => "the engine belongs to another program than this function",
            Error::Poisoned => "the engine cannot be used after a panic passed through it",
        })
    }
}

/// The message itself, since that is how `main` and `unwrap` report an error.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {
    /// The error of a Rust predicate, if the exception is the one that it became.
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Error::Exception { cause, .. } => cause.error(),
            _ => None,
        }
    }
}
