//! Runs the command, and records what it does.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// Every test that needs rustc shares this, so that the runtime is built once.
pub fn cache() -> PathBuf {
    let own = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ferrolog-cache");
    std::env::var_os("FERROLOG_CACHE").map_or(own, |it| std::path::absolute(it).unwrap())
}

pub fn sources() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/command/sources")
}

/// A program that runs among the sources, free of the settings of whoever runs the tests.
pub fn command(program: impl AsRef<Path>, arguments: &[&str]) -> Command {
    let mut command = Command::new(program.as_ref());
    command
        .args(arguments)
        .current_dir(sources())
        .env("FERROLOG_CACHE", cache())
        .env_remove("FERROLOG_DIALECT")
        .env_remove("FERROLOG_LIBRARY_PATH")
        .env_remove("FERROLOG_MEMORY_LIMIT")
        .env_remove("FERROLOG_RUSTFLAGS");
    command
}

pub fn ferrolog(arguments: &[&str]) -> Command {
    command(env!("CARGO_BIN_EXE_ferrolog"), arguments)
}

/// `sample.pl`, interpreted.
pub fn interpreted(options: &[&str]) -> Command {
    let mut command = ferrolog(&["run", "sample.pl", "--interpret"]);
    command.args(options);
    command
}

/// `sample.pl`, as a built executable.
pub fn compiled(options: &[&str]) -> Command {
    static EXECUTABLE: LazyLock<PathBuf> = LazyLock::new(|| {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sample");
        let built = outcome(ferrolog(&["build", "sample.pl", "-o"]).arg(&path));
        assert_eq!(built.status, Some(0), "{}", built.errors);
        path
    });
    let mut command = command(&*EXECUTABLE, options);
    std::os::unix::process::CommandExt::arg0(&mut command, "sample");
    command
}

#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub output: String,
    pub errors: String,
    pub status: Option<i32>,
}

pub fn outcome(command: &mut Command) -> Outcome {
    outcome_with_input(command, "")
}

pub fn outcome_with_input(command: &mut Command, input: &str) -> Outcome {
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // The program is free to end before it has read anything.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let ended = child.wait_with_output().unwrap();
    Outcome {
        output: String::from_utf8(ended.stdout).unwrap(),
        errors: String::from_utf8(ended.stderr).unwrap(),
        status: ended.status.code(),
    }
}

impl Outcome {
    /// Standard output as it is, each line of standard error after `!`, and the exit status.
    pub fn shown(&self) -> String {
        let mut text = self.output.clone();
        if !text.is_empty() && !text.ends_with('\n') {
            text += "[no line end]\n";
        }
        for line in self.errors.lines() {
            writeln!(text, "{}", format!("! {line}").trim_end()).unwrap();
        }
        match self.status {
            Some(0) => text,
            Some(status) => format!("{text}[status {status}]\n"),
            None => format!("{text}[killed]\n"),
        }
    }
}

/// Each command line, and what comes of it.
pub fn transcript(start: fn(&[&str]) -> Command, lines: &[&[&str]]) -> String {
    let mut text = String::new();
    for line in lines {
        let shown = outcome(&mut start(line)).shown();
        writeln!(text, "$ {}\n{shown}", line.join(" ")).unwrap();
    }
    text
}
