//! Runs jobs in a process, and reads what each printed.

use std::collections::BTreeMap;
use std::process::{Command, Output, Stdio};

use ferrolog_random_host::{COUNTED, ENDED, HANG_STATUS, Job, STARTED, Way};

use crate::executable::Folder;

/// In kilobytes; code that escapes the machine's own limit stops here.
const ADDRESS_SPACE: usize = 2_000_000;

/// What came of one job.
#[derive(Default)]
pub struct Outcome {
    pub output: String,
    /// `finished`, `interrupted` or `broken`, or else how the process died.
    pub ending: String,
    pub steps: u64,
    /// A digest of the counts.
    pub digest: String,
    pub counts: Vec<(String, u64)>,
}

impl Outcome {
    pub fn has_died(&self) -> bool {
        !["finished", "interrupted", "broken"].contains(&self.ending.as_str())
    }

    fn parse(text: &str, death: &str) -> Outcome {
        let Some((output, report)) = text.split_once(ENDED) else {
            return Outcome {
                output: text.into(),
                ending: death.into(),
                ..Outcome::default()
            };
        };
        let mut parts = report.split(COUNTED);
        let mut words = parts.next().unwrap_or_default().split_whitespace();
        let mut word = || words.next().unwrap_or_default().to_owned();
        let count = |line: &str| {
            let (count, name) = line.trim_end().split_once(' ')?;
            Some((name.to_owned(), count.parse().ok()?))
        };
        Outcome {
            output: output.into(),
            ending: word(),
            steps: word().parse().unwrap_or(0),
            digest: word(),
            counts: parts.filter_map(count).collect(),
        }
    }
}

/// Runs a command line in the folder, with limited memory.
pub fn execute(folder: &Folder, words: &[&str]) -> Output {
    Command::new("sh")
        .args([
            "-c",
            &format!("ulimit -v {ADDRESS_SPACE}; exec \"$@\""),
            "sh",
        ])
        .args(words)
        .current_dir(folder.path())
        .env("TMPDIR", folder.path())
        .stdin(Stdio::null())
        .output()
        .expect("a shell")
}

/// The outcomes in a process's output, by the number of their job.
pub fn outcomes(output: &Output) -> BTreeMap<usize, Outcome> {
    let errors = String::from_utf8_lossy(&output.stderr);
    let death = match output.status.code() {
        Some(HANG_STATUS) => "did not stop".to_owned(),
        _ => {
            let last: Vec<&str> = errors.lines().rev().take(3).collect();
            format!("died with {}: {}", output.status, last.join(" "))
        }
    };
    let outcome = |part: &str| {
        let (number, text) = part.split_once('\n')?;
        Some((number.parse().ok()?, Outcome::parse(text, &death)))
    };
    let text = String::from_utf8_lossy(&output.stdout);
    text.split(STARTED).skip(1).filter_map(outcome).collect()
}

/// Runs every job, going on in a new process after one that dies.
pub fn run(
    folder: &Folder,
    way: Way,
    mut jobs: &[&Job],
    patience: u64,
) -> BTreeMap<usize, Outcome> {
    let mut all = BTreeMap::new();
    while !jobs.is_empty() {
        folder.write(
            "jobs",
            &jobs
                .iter()
                .map(|job| format!("{job}\n"))
                .collect::<String>(),
        );
        let output = execute(
            folder,
            &["./main", &format!("{way:?}"), "jobs", &patience.to_string()],
        );
        let found = outcomes(&output);
        assert!(
            !found.is_empty(),
            "{way:?} ran nothing: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        jobs = &jobs[found.len()..];
        all.extend(found);
    }
    all
}
