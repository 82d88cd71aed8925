//! Why the command could not do its job.

use std::path::Path;
use std::{fmt, io};

/// A failure, which ends the command with status 2.
#[derive(Debug)]
pub enum Error {
    /// One sentence that names the cause.
    Sentence(String),
    /// Messages about sources, already rendered.
    Rendered(String),
}

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    pub fn new(sentence: impl Into<String>) -> Error {
        Error::Sentence(sentence.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Sentence(sentence) => write!(formatter, "error: {sentence}"),
            Error::Rendered(messages) => formatter.write_str(messages.trim_end()),
        }
    }
}

/// Names the action and the file in an error of the operating system.
pub trait Attempt<T> {
    fn attempt_to(self, action: &str, path: &Path) -> Result<T>;
}

impl<T> Attempt<T> for io::Result<T> {
    fn attempt_to(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|error| {
            let cause = error.to_string();
            let cause = cause.split(" (os error").next().unwrap_or(&cause);
            Error::new(format!("cannot {action} {}: {cause}", path.display()))
        })
    }
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(message: impl fmt::Display) {
    use io::Write;
    let _ = writeln!(io::stderr(), "{message}");
}
