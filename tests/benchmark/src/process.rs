//! Runs other programs: measured under a time limit, or just for their output.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub struct Measurement {
    /// User and system time together.
    pub processor_time: Duration,
    pub peak_bytes: u64,
    /// `None` if the program was stopped at the limit.
    pub output: Option<String>,
}

/// Output goes to files in `folder`, so that no program waits on a full pipe.
pub fn measure(command: &mut Command, folder: &Path, limit: Duration) -> Result<Measurement> {
    let (output, errors) = (folder.join("stdout"), folder.join("stderr"));
    command.current_dir(folder).stdin(Stdio::null());
    command.stdout(File::create(&output)?);
    command.stderr(File::create(&errors)?);
    let start = Instant::now();
    let mut child = command.spawn().with_context(|| cannot_start(command))?;
    let (end, was_stopped) = loop {
        if let Some(end) = child.try_wait4()? {
            break (end, false);
        }
        if start.elapsed() > limit {
            child.kill()?;
            break (child.wait4()?, true);
        }
        thread::sleep(Duration::from_millis(10));
    };
    ensure!(
        was_stopped || end.status.success(),
        "ended with {}\n{}",
        end.status,
        read(&errors)?
    );
    Ok(Measurement {
        processor_time: end.rusage.utime + end.rusage.stime,
        peak_bytes: end.rusage.maxrss,
        output: (!was_stopped).then(|| read(&output)).transpose()?,
    })
}

/// What a command that must succeed prints: its standard output, then its standard error.
pub fn capture(command: &mut Command) -> Result<String> {
    let end = command.output().with_context(|| cannot_start(command))?;
    let text = String::from_utf8_lossy(&[end.stdout, end.stderr].concat()).into_owned();
    ensure!(
        end.status.success(),
        "{command:?} ended with {}\n{text}",
        end.status
    );
    Ok(text)
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

fn read(file: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&fs::read(file)?).into_owned())
}
