//! The outcome of a comparison, in words.

use std::time::Duration;

use similar::TextDiff;

use super::record::Entry;
use super::transcript::{Transcript, Trouble};
use crate::Error;

/// After this long the diff is finished roughly. It is never wrong, only longer.
const DIFF_TIME: Duration = Duration::from_secs(2);
const MAX_DIFF_LINES: usize = 200;

/// What a comparison found.
#[derive(Debug, Default)]
pub struct Report {
    /// A line for each query and reference, with a diff where they differ.
    pub text: String,
    /// How many of those differ.
    pub differences: usize,
    /// Why some queries could not be compared.
    pub troubles: Vec<String>,
}

impl Report {
    pub(super) fn add(&mut self, entry: &Entry, ours: &Result<Transcript, Trouble>) {
        let Entry {
            query,
            reference,
            transcript: theirs,
        } = entry;
        let name = reference.name();
        let their_summary = summary(theirs);
        self.text += &match ours {
            Ok(ours) if ours.events == theirs.events => format!(
                "same: {query}  ({name}: {their_summary}; ferrolog: {})\n",
                summary(ours)
            ),
            _ => {
                self.differences += 1;
                let (our_summary, our_events) = match ours {
                    Ok(ours) => (summary(ours), &ours.events[..]),
                    Err(trouble) => (trouble.to_string(), &[][..]),
                };
                format!(
                    "different: {query}\n--- {name}: {their_summary}\n+++ ferrolog: {our_summary}\n{}",
                    diff(&theirs.events, our_events)
                )
            }
        };
    }

    /// An error unless every query was compared, and none differs.
    pub fn into_result(self) -> Result<(), Error> {
        if self.differences == 0 && self.troubles.is_empty() {
            return Ok(());
        }
        let troubles = self.troubles.join("\n");
        let message = format!("the comparison failed\n{}{troubles}", self.text);
        Err(Error::input(message.trim_end().into()))
    }
}

fn summary(transcript: &Transcript) -> String {
    let events = transcript.events.iter();
    let answers = match events.filter(|it| it.starts_with("answer ")).count() {
        1 => "1 answer".to_owned(),
        count => format!("{count} answers"),
    };
    match transcript.milliseconds {
        Some(time) => format!("{answers}, {time} ms"),
        None => answers,
    }
}

fn diff(theirs: &[String], ours: &[String]) -> String {
    let text = |events: &[String]| -> String { events.iter().flat_map(|it| [it, "\n"]).collect() };
    let (theirs, ours) = (text(theirs), text(ours));
    let mut configuration = TextDiff::configure();
    let diff = configuration.timeout(DIFF_TIME).diff_lines(&theirs, &ours);
    let diff = diff.unified_diff().to_string();
    let mut lines = diff.split_inclusive('\n');
    let shown: String = lines.by_ref().take(MAX_DIFF_LINES).collect();
    match lines.count() {
        0 => shown,
        more => format!("{shown}... and {more} more lines\n"),
    }
}
