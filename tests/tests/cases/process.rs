//! Runs a process to its end, and checks what it did.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use libtest_mimic::Failed;
use similar::TextDiff;

/// Only so that a loop cannot hang the suite: no case comes near it.
pub const PATIENCE: Duration = Duration::from_secs(600);

pub struct Outcome {
    pub output: String,
    pub errors: String,
    pub status: ExitStatus,
}

/// Runs in an empty scratch folder.
pub fn run(command: Command, input: &str) -> Result<Outcome, Failed> {
    run_in(tempfile::tempdir()?.path(), command, input)
}

pub fn run_in(folder: &Path, mut command: Command, input: &str) -> Result<Outcome, Failed> {
    let streams = tempfile::tempdir()?;
    let stream = |name| streams.path().join(name);
    fs::write(stream("input"), input)?;
    command
        .current_dir(folder)
        .env_remove("FERROLOG_MEMORY_LIMIT")
        .stdin(File::open(stream("input"))?)
        .stdout(File::create(stream("output"))?)
        .stderr(File::create(stream("errors"))?);
    let spawned = command.spawn();
    let mut child = spawned.map_err(|error| format!("cannot run {command:?}: {error}"))?;
    let started = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if started.elapsed() > PATIENCE {
            child.kill()?;
        }
        thread::sleep(Duration::from_millis(5));
    };
    let text = |name| fs::read(stream(name)).map(|it| String::from_utf8_lossy(&it).into_owned());
    Ok(Outcome {
        output: text("output")?,
        errors: text("errors")?,
        status,
    })
}

impl Outcome {
    pub fn expect(&self, output: &str, status: i32) -> Result<(), Failed> {
        if self.output == output && self.status.code() == Some(status) {
            return Ok(());
        }
        let diff = TextDiff::from_lines(output, &self.output);
        let diff = diff.unified_diff().header("expected", "found").to_string();
        let Outcome { errors, .. } = self;
        Err(format!("{diff}{}, expected {status}\n{errors}", self.status).into())
    }
}
