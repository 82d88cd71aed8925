//! `inputs/NAME/`: files as people really write them. `inputs/README.md` describes `case.json`.

use std::path::Path;
use std::{fs, io};

use libtest_mimic::{Failed, Trial};
use serde_json::Value;

use crate::ways::{self, Program, Way};
use crate::{case_name, entries, process, read};

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for folder in entries("inputs").into_iter().filter(|it| it.is_dir()) {
        for way in [Way::Interpreted, Way::Release] {
            let folder = folder.clone();
            trials.push(way.trial(&case_name(&folder), move || check(&folder, way)));
        }
    }
    trials
}

fn check(folder: &Path, way: Way) -> Result<(), Failed> {
    let case: Value = serde_json::from_str(&read(&folder.join("case.json")))?;
    let text = |key: &str| case[key].as_str().ok_or(format!("the case lacks `{key}`"));
    let texts = |key: &str| serde_json::from_value::<Vec<String>>(case[key].clone());
    let program = Program {
        name: case_name(folder),
        files: texts("files")?.iter().map(Into::into).collect(),
        dialect: text("dialect").unwrap_or("gnu").into(),
    };
    let scratch = tempfile::tempdir()?;
    copy_contents(folder, scratch.path())?;
    let mut command = program.command(way);
    ways::build_quickly(command.args(["-g", text("goal")?]));
    let outcome = process::run_in(scratch.path(), command, text("stdin").unwrap_or(""))?;
    let status = serde_json::from_value(case["exit"].clone())?;
    outcome.expect(text("stdout")?, status)?;
    for wanted in texts("stderr_has")? {
        if !outcome.errors.contains(&wanted) {
            return Err(format!("`{wanted}` is not in:\n{}", outcome.errors).into());
        }
    }
    Ok(())
}

fn copy_contents(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_contents(&entry.path(), &copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
