//! `stress/NAME.pl`: `main/0` prints `NAME.out`, within the peak memory that its header states.

use std::path::Path;
use std::process::Command;

use libtest_mimic::{Failed, Trial};

use crate::ways::Way;
use crate::{case_name, files, header, process, read};

pub fn trials() -> Vec<Trial> {
    let sources = files("stress", "pl").into_iter();
    let trials = sources.map(|file| Way::Release.trial(&case_name(&file), move || check(&file)));
    trials.collect()
}

fn check(file: &Path) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let mut build = Command::new(ferrolog_tests::release_command());
    build.args(["build", "-o", "program"]).arg(file);
    process::run_in(folder, build, "")?.expect("", 0)?;

    // GNU time, which writes the peak resident size in kilobytes.
    let mut measured = Command::new("time");
    measured.args(["--format=%M", "--output=peak", "./program", "-g", "main"]);
    process::run_in(folder, measured, "")?.expect(&read(&file.with_extension("out")), 0)?;

    if let Some(bound) = header(&read(file), "% Peak memory: under") {
        let bound: u64 = bound.trim_end_matches(" MB.").parse()?;
        let peak = read(&folder.join("peak")).trim().parse::<u64>()? / 1024;
        if peak >= bound {
            return Err(format!("the peak was {peak} MB, not under {bound} MB").into());
        }
    }
    Ok(())
}
