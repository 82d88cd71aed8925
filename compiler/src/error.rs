//! Why a program could not be compiled.

use std::fmt;

/// An error in the sources, or in compiling them. It prints as the command would print it.
pub struct Error {
    message: String,
}

impl Error {
    /// A source passes one of the compiler's limits.
    pub(crate) fn limit(message: String) -> Error {
        Error { message }
    }

    /// The sources, or what a build script asks for, are at fault.
    pub(crate) fn input(message: String) -> Error {
        Error { message }
    }

    pub(crate) fn bug(message: String) -> Error {
        Error {
            message: format!("{message}; this is a bug in Ferrolog"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// The message itself, since that is how a build script's `main` reports an error.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
