//! Runs the driver on one query, in a reference or in Ferrolog, within limits of time and output.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use ferrolog_loader::{LoadedProgram, SourceFile};
use ferrolog_runtime::Engine;
use ferrolog_syntax::{Dialect, Syntax, parse_term, quote_atom};
use tempfile::TempDir;

use super::Reference;
use super::transcript::{Ending, Transcript, Trouble};
use crate::Error;

const DRIVER: &str = include_str!("driver.pl");
const MAX_OUTPUT_BYTES: u64 = 64 << 20;
const POLL: Duration = Duration::from_millis(5);
const LAST_WORDS_LINES: usize = 8;

/// GNU Prolog's tables and stacks do not grow. The stacks, in kilobytes, are only reserved.
const GPROLOG_SIZES: [(&str, &str); 5] = [
    ("MAX_ATOM", "1048576"),
    ("CSTRSZ", "131072"),
    ("GLOBALSZ", "524288"),
    ("LOCALSZ", "262144"),
    ("TRAILSZ", "131072"),
];

/// What follows `Fatal Error: ` when GNU Prolog gives up, which it does with the ordinary status 1.
const GPROLOG_FATAL_CAUSES: [&str; 4] = [
    " stack overflow",
    " table full",
    "Segmentation Violation",
    "Memory allocation fault",
];

/// Ferrolog's side.
pub enum Subject<'a> {
    Command(&'a [OsString]),
    Engine(&'a dyn Fn() -> Result<Engine, ferrolog_runtime::Error>),
}

/// All that the runs of one comparison share.
pub struct Bench<'a> {
    scratch: TempDir,
    /// The sources as a reference can load them.
    files: Vec<PathBuf>,
    syntax: &'a Syntax,
    limit: u64,
    time_limit: Duration,
}

impl<'a> Bench<'a> {
    pub fn new(
        files: &[PathBuf],
        loaded: &'a LoadedProgram,
        limit: u64,
        time_limit: Duration,
    ) -> Result<Bench<'a>, Error> {
        let prepare = || -> io::Result<Bench> {
            let scratch = tempfile::tempdir()?;
            fs::write(scratch.path().join("driver.pl"), DRIVER)?;
            let files = files.iter().enumerate().map(|(index, file)| {
                loadable(file, scratch.path().join(format!("source_{index}.pl")))
            });
            Ok(Bench {
                files: files.collect::<io::Result<_>>()?,
                scratch,
                syntax: &loaded.syntax,
                limit,
                time_limit,
            })
        };
        prepare().map_err(|error| Error::input(format!("cannot prepare the comparison: {error}")))
    }

    pub fn ask_reference(&self, reference: Reference, query: &str) -> Result<Transcript, Trouble> {
        let goal = self.goal(query)?;
        let driver = self.path("driver.pl");
        let loads = |goal: fn(String) -> String| {
            let files = [&driver].into_iter().chain(&self.files);
            Vec::from_iter(files.map(|it| goal(atom(it)))).join(", ")
        };
        let mut command = Command::new(reference.name());
        let dialect = match reference {
            Reference::Gprolog => {
                let loads = loads(|file| format!("consult({file})"));
                let unset = |(name, _): &(&str, &str)| std::env::var_os(name).is_none();
                command.envs(GPROLOG_SIZES.into_iter().filter(unset));
                command.args(["--init-goal", &format!("{loads}, {goal}")]);
                command.args(["--init-goal", "halt"]);
                Dialect::Gnu
            }
            Reference::Swipl => {
                let text = "set_prolog_flag(encoding, utf8), set_stream(user_output, encoding(utf8)), \
                            prompt(_, '')";
                // consult/1 would expand wildcards in a name, and without `halt` a main goal would follow.
                let loads = loads(|file| format!("load_files({file}, [])"));
                let goal = format!("{text}, {loads}, statistics(errors, 0), {goal}, halt");
                command.args(["-q", "-f", "none", "-g", &goal, "-t", "halt"]);
                Dialect::Swi
            }
        };
        let transcript = self.run_process(command, dialect)?;
        // Running out of memory says nothing about the answers, even if both sides do.
        if transcript.ran_out_of_memory() {
            return Err(Trouble::OutOfMemory);
        }
        Ok(transcript)
    }

    pub fn ask_subject(&self, subject: &Subject, query: &str) -> Result<Transcript, Trouble> {
        let goal = self.goal(query)?;
        match subject {
            Subject::Engine(engine) => {
                let engine = engine().map_err(|error| Trouble::NotStarted(error.to_string()))?;
                self.run_engine(engine, &goal)
            }
            Subject::Command(line) => {
                let (program, arguments) = line.split_first().ok_or(Trouble::Missing)?;
                let mut command = Command::new(program);
                command.args(arguments).args(["-g", &goal, "--consult"]);
                command.arg(self.path("driver.pl"));
                self.run_process(command, self.syntax.dialect)
            }
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Leaves the query in a file, for each system to read with the program's operators.
    fn goal(&self, query: &str) -> Result<String, Trouble> {
        let ended = format!("{query}\n.\n");
        let text = match parse_term(&ended, self.syntax) {
            Ok(_) => ended,
            Err(_) => format!("{query}\n"),
        };
        let file = self.path("query");
        fs::write(&file, text).map_err(not_started)?;
        Ok(format!("ferrolog_compare({}, {})", atom(&file), self.limit))
    }

    /// Output goes to files, since a pipe could be held open by the program's own children.
    fn run_process(&self, mut command: Command, dialect: Dialect) -> Result<Transcript, Trouble> {
        let capture = || tempfile::NamedTempFile::new_in(&self.scratch).map_err(not_started);
        let (output, errors) = (capture()?, capture()?);
        command.stdin(Stdio::null());
        command.stdout(output.reopen().map_err(not_started)?);
        command.stderr(errors.reopen().map_err(not_started)?);
        let mut child = command.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Trouble::Missing,
            _ => not_started(error),
        })?;
        let started = Instant::now();
        let is_full = |file: &File| file.metadata().is_ok_and(|it| it.len() > MAX_OUTPUT_BYTES);
        let status = loop {
            let trouble = match child.try_wait() {
                Ok(Some(status)) => break status,
                Err(error) => Trouble::Crashed(error.to_string()),
                _ if is_full(output.as_file()) || is_full(errors.as_file()) => {
                    Trouble::EndlessOutput
                }
                _ if started.elapsed() > self.time_limit => Trouble::OutOfTime(self.time_limit),
                _ => {
                    thread::sleep(POLL);
                    continue;
                }
            };
            let _ = child.kill().and_then(|()| child.wait());
            return Err(trouble);
        };
        let printed = fs::read(&output).map_err(not_started)?;
        let errors = fs::read(&errors).map_err(not_started)?;
        let words = [last_lines(&printed), last_lines(&errors)].concat();
        let is_fatal = command.get_program() == Reference::Gprolog.name()
            && status.code() == Some(1)
            && last_lines(&errors)
                .last()
                .is_some_and(|it| is_fatal_error(it));
        let ending = Ending {
            status: status.code().filter(|_| !is_fatal),
            last_words: [&[status.to_string()], &words[..]].concat().join("\n  | "),
        };
        Transcript::read(&printed, &Syntax::new(lenient(dialect)), ending)
    }

    fn run_engine(&self, mut engine: Engine, goal: &str) -> Result<Transcript, Trouble> {
        let output = self.path("output");
        engine.set_output(Bounded {
            file: File::create(&output).map_err(not_started)?,
            written: 0,
        });
        engine.set_input(io::empty());
        engine.set_time_limit(self.time_limit);
        let outcome = engine.consult_text(DRIVER).and_then(|()| engine.once(goal));
        let _ = engine.once("flush_output(user_output)");
        let printed = fs::read(&output).map_err(not_started)?;
        let (status, last_words) = match outcome {
            _ if printed.len() as u64 > MAX_OUTPUT_BYTES => return Err(Trouble::EndlessOutput),
            Err(ferrolog_runtime::Error::TimeLimit) => {
                return Err(Trouble::OutOfTime(self.time_limit));
            }
            Err(ferrolog_runtime::Error::Halt(status)) => (Some(status & 0xff), "halt".into()),
            Err(error) => (None, error.to_string()),
            Ok(_) => (None, "the output was cut short".into()),
        };
        let syntax = Syntax::new(lenient(self.syntax.dialect));
        Transcript::read(&printed, &syntax, Ending { status, last_words })
    }
}

/// A file that refuses to grow far past the bound.
struct Bounded {
    file: File,
    written: u64,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.written > MAX_OUTPUT_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let count = self.file.write(bytes)?;
        self.written += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn is_fatal_error(line: &str) -> bool {
    let cause = line.strip_prefix("Fatal Error: ").unwrap_or_default();
    GPROLOG_FATAL_CAUSES.iter().any(|it| cause.contains(it))
}

fn lenient(dialect: Dialect) -> Dialect {
    match dialect {
        Dialect::Iso => Dialect::Gnu,
        other => other,
    }
}

/// A source itself, or else a copy: the references know no noweb, and want an extension.
fn loadable(file: &Path, copy: PathBuf) -> io::Result<PathBuf> {
    let with_extension = file.with_added_extension("pl");
    match file.extension() {
        _ if !file.is_file() && with_extension.is_file() => return path::absolute(with_extension),
        Some(extension) if !extension.eq_ignore_ascii_case("nw") => return path::absolute(file),
        _ => {}
    }
    let text = String::from_utf8_lossy(&fs::read(file)?).into_owned();
    let program = SourceFile::new(file.to_string_lossy(), &text).into_program();
    fs::write(&copy, program.unwrap_or(text))?;
    Ok(copy)
}

fn atom(path: &Path) -> String {
    quote_atom(&path.to_string_lossy(), Dialect::Gnu).into_owned()
}

fn not_started(error: io::Error) -> Trouble {
    Trouble::NotStarted(error.to_string())
}

fn last_lines(text: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(&text[text.len().saturating_sub(2000)..]);
    let is_noise = |line: &str| {
        let marks = ["<ferrolog-compare>", " for byte code...", " compiled, "];
        line.trim().is_empty() || marks.iter().any(|mark| line.contains(mark))
    };
    let lines: Vec<&str> = text.lines().filter(|line| !is_noise(line)).collect();
    let last = &lines[lines.len().saturating_sub(LAST_WORDS_LINES)..];
    last.iter().map(|&line| line.to_owned()).collect()
}
