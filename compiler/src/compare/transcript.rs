//! What one system did with one query, read from the driver's marked output.

use std::fmt;
use std::time::Duration;

use ferrolog_syntax::Syntax;

use super::spelling;

const MARK: &[u8] = b"<ferrolog-compare>";

/// The words that an event starts with.
pub const EVENT_KINDS: [&str; 4] = ["answer", "output", "error", "halt"];

/// Two systems agree when their events are equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    /// One line each, in the order that they happened.
    pub events: Vec<String>,
    /// Processor time, unless the program halted.
    pub milliseconds: Option<u64>,
    pub version: Option<String>,
}

/// Why there is no transcript. It prints as what follows the system's name in a sentence.
#[derive(Debug)]
pub enum Trouble {
    Missing,
    OutOfTime(Duration),
    OutOfMemory,
    EndlessOutput,
    Cyclic,
    /// It ended before the query began; with its last words.
    NotStarted(String),
    Crashed(String),
}

impl fmt::Display for Trouble {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Trouble::Missing => {
                formatter.write_str("is missing: it is not installed, or not on the PATH")
            }
            Trouble::OutOfTime(limit) => write!(
                formatter,
                "timed out after {} s; it may loop, or have no last answer",
                limit.as_secs_f64()
            ),
            Trouble::OutOfMemory => formatter.write_str("ran out of memory; it may loop"),
            Trouble::EndlessOutput => formatter
                .write_str("wrote too much to compare; it may loop, or have no last answer"),
            Trouble::Cyclic => formatter.write_str("gave a cyclic term, which cannot be compared"),
            Trouble::NotStarted(cause) => write!(
                formatter,
                "crashed, halted or refused the sources or the query, before the query began: {cause}"
            ),
            Trouble::Crashed(cause) => write!(formatter, "crashed: {cause}"),
        }
    }
}

/// How a run ended.
pub struct Ending {
    /// The exit status, unless it was killed or failed fatally.
    pub status: Option<i32>,
    pub last_words: String,
}

impl Transcript {
    /// Reads a run's output, whose terms are written in this syntax.
    pub fn read(printed: &[u8], syntax: &Syntax, ending: Ending) -> Result<Transcript, Trouble> {
        let mut transcript = Transcript::default();
        let mut has_started = false;
        for line in printed.split_inclusive(|&byte| byte == b'\n') {
            let position = line.windows(MARK.len()).position(|it| it == MARK);
            let (output, marked) = line.split_at(position.unwrap_or(line.len()));
            if has_started && !output.is_empty() {
                let output = format!("output {}", spelling::output(output));
                transcript.events.push(output);
            }
            let marked = String::from_utf8_lossy(marked.strip_prefix(MARK).unwrap_or_default());
            let event = match marked.trim_end().split_once(' ') {
                Some(("start", version)) => {
                    has_started = true;
                    transcript.version = version.parse().ok().and_then(dotted_version);
                    continue;
                }
                Some(("end", time)) if has_started => {
                    transcript.milliseconds = time.parse().ok();
                    return Ok(transcript);
                }
                Some(("answer", term)) => format!("answer {}", spelling::answer(term, syntax)),
                Some(("error", term)) => format!("error {}", spelling::ball(term, syntax)),
                Some(("cyclic", _)) => return Err(Trouble::Cyclic),
                _ => continue,
            };
            transcript.events.push(event);
        }
        match ending.status {
            _ if !has_started => Err(Trouble::NotStarted(ending.last_words)),
            Some(status) => {
                transcript.events.push(format!("halt {status}"));
                Ok(transcript)
            }
            None => Err(Trouble::Crashed(ending.last_words)),
        }
    }

    pub fn ran_out_of_memory(&self) -> bool {
        let last = self.events.last();
        last.is_some_and(|event| event.starts_with("error error(resource_error("))
    }
}

/// Both references give 10405 for version 1.4.5.
fn dotted_version(number: u32) -> Option<String> {
    (number > 0).then(|| format!("{}.{}.{}", number / 10000, number / 100 % 100, number % 100))
}
