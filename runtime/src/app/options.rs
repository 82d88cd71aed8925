//! The query options. Parsed by hand, since every user's program links this code.

use std::env;
use std::ffi::OsString;

use ferrolog_machine::DEFAULT_MEMORY_LIMIT;

const MEMORY_LIMIT_VARIABLE: &str = "FERROLOG_MEMORY_LIMIT";
/// Under this, start-up itself may not fit.
const LEAST_MEMORY_LIMIT: usize = 1 << 20;

/// What to do after start-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Goal(String),
    Query(String),
    Toplevel,
    Help,
}

/// The form of answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Json,
}

/// How to run a program.
#[derive(Debug)]
pub struct Options {
    pub(super) task: Task,
    /// Whether the goal of the task is the program's own.
    pub(super) is_main: bool,
    /// What the toplevel loads before its first prompt, whatever errors it holds.
    pub(super) opened: Vec<String>,
    pub(super) limit: Option<u64>,
    pub(super) format: Format,
    pub(super) consult: Vec<String>,
    pub(super) memory_limit: usize,
    /// The program's name, then its own arguments.
    pub(super) arguments: Vec<String>,
}

impl Options {
    /// Reads a command line. An error is one sentence.
    pub fn parse(name: OsString, arguments: Vec<OsString>) -> Result<Options, String> {
        let mut options = Options {
            task: Task::Toplevel,
            is_main: false,
            opened: Vec::new(),
            limit: None,
            format: Format::Text,
            consult: Vec::new(),
            memory_limit: DEFAULT_MEMORY_LIMIT,
            arguments: vec![text(name)],
        };
        let mut memory_limit = None;
        let mut rest = arguments.into_iter().map(text);
        while let Some(argument) = rest.next() {
            let (option, attached) = split_option(&argument);
            let mut value = || {
                let value = attached.map(String::from).or_else(|| rest.next());
                value.ok_or_else(|| format!("{option} needs a value"))
            };
            match option {
                "-g" => options.set_task(Task::Goal(value()?))?,
                "-q" => options.set_task(Task::Query(value()?))?,
                "--limit" => options.limit = Some(parse_limit(&value()?)?),
                "--format" => options.format = parse_format(&value()?)?,
                "--consult" => options.consult.push(value()?),
                "--memory-limit" => memory_limit = Some(parse_size(option, &value()?)?),
                "-h" | "--help" => {
                    options.task = Task::Help;
                    return Ok(options);
                }
                "--" => options.arguments.extend(&mut rest),
                _ if option.starts_with('-') && option != "-" => {
                    return Err(format!(
                        "there is no option {option}: --help lists the options, \
                         and the program's own go after `--`"
                    ));
                }
                _ => options.arguments.push(argument.clone()),
            }
        }
        options.memory_limit = memory_limit.map_or_else(inherited_memory_limit, Ok)?;
        Ok(options)
    }

    /// Runs a goal, and leaves the whole command line to the program.
    pub(super) fn for_goal(
        goal: &str,
        name: OsString,
        mut arguments: Vec<OsString>,
    ) -> Result<Options, String> {
        arguments.insert(0, "--".into());
        Ok(Options::parse(name, arguments)?.or_goal(Some(goal)))
    }

    /// Falls back on the program's main goal. `-g true` asks for no more than the program
    /// does by itself, so it leaves the main goal in force.
    pub fn or_goal(mut self, main_goal: Option<&str>) -> Options {
        let asks_nothing = match &self.task {
            Task::Goal(goal) => goal.trim().trim_end_matches('.') == "true",
            task => *task == Task::Toplevel,
        };
        if let Some(goal) = main_goal.filter(|_| asks_nothing) {
            (self.task, self.is_main) = (Task::Goal(goal.into()), true);
        }
        self
    }

    /// Has the toplevel load these files, and go on in spite of their errors.
    #[doc(hidden)]
    pub fn opening(self, opened: Vec<String>) -> Options {
        Options { opened, ..self }
    }

    fn set_task(&mut self, task: Task) -> Result<(), String> {
        match std::mem::replace(&mut self.task, task) {
            Task::Toplevel => Ok(()),
            _ => Err("only one -g or -q can be given: join goals with a comma".into()),
        }
    }

    pub(super) fn usage(&self) -> String {
        format!(
            "\
A Prolog program, compiled by Ferrolog. Without -g or -q, it starts the toplevel.

Usage: {} [OPTIONS] [-- ARG...]

Options:
  -g GOAL                  Run the goal once, and print nothing but what it prints
  -q QUERY                 Print every answer, one a line
      --limit N            Stop after N answers
      --format text|json   The form of answers [default: text]
      --consult FILE       Load more clauses at start-up; repeatable
      --memory-limit SIZE  The most live data, such as 512M [default: {MEMORY_LIMIT_VARIABLE}, or 2G]
  -h, --help               Print help
",
            self.arguments[0]
        )
    }
}

fn text(argument: OsString) -> String {
    argument.to_string_lossy().into_owned()
}

/// An option, and the value attached to it as in `--limit=3` or `-gmain`.
fn split_option(argument: &str) -> (&str, Option<&str>) {
    match (argument.split_once('='), argument.split_at_checked(2)) {
        (Some((option, value)), Some(("--", _))) if option != "--" => (option, Some(value)),
        (_, Some((option @ ("-g" | "-q"), value))) if !value.is_empty() => (option, Some(value)),
        _ => (argument, None),
    }
}

fn parse_limit(value: &str) -> Result<u64, String> {
    let limit = value.parse().ok().filter(|&limit| limit > 0);
    limit.ok_or_else(|| format!("--limit takes a positive whole number, not `{value}`"))
}

fn parse_format(value: &str) -> Result<Format, String> {
    match value {
        "text" => Ok(Format::Text),
        "json" => Ok(Format::Json),
        _ => Err(format!("--format takes text or json, not `{value}`")),
    }
}

fn inherited_memory_limit() -> Result<usize, String> {
    match env::var_os(MEMORY_LIMIT_VARIABLE).filter(|value| !value.is_empty()) {
        Some(value) => parse_size(MEMORY_LIMIT_VARIABLE, &text(value)),
        None => Ok(DEFAULT_MEMORY_LIMIT),
    }
}

fn parse_size(setting: &str, value: &str) -> Result<usize, String> {
    let number = value.trim_end_matches(|it: char| it.is_ascii_alphabetic());
    let power = match value[number.len()..].to_ascii_uppercase().as_str() {
        "" | "B" => Some(0),
        "K" | "KB" | "KIB" => Some(1),
        "M" | "MB" | "MIB" => Some(2),
        "G" | "GB" | "GIB" => Some(3),
        "T" | "TB" | "TIB" => Some(4),
        _ => None,
    };
    let bytes = number.parse::<f64>().ok().zip(power);
    let bytes = bytes.map(|(number, power)| number * 1024f64.powi(power));
    match bytes.filter(|bytes| (0.0..isize::MAX as f64).contains(bytes)) {
        Some(bytes) if bytes as usize >= LEAST_MEMORY_LIMIT => Ok(bytes as usize),
        Some(_) => Err(format!("{setting} must be at least 1M, not `{value}`")),
        None => Err(format!(
            "{setting} takes a size such as 512M or 2G, not `{value}`"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::{Format, Options, Task, parse_size};

    fn parse(line: &str) -> Result<Options, String> {
        Options::parse("name".into(), line.split(' ').map(Into::into).collect())
    }

    #[test]
    fn values_follow_or_are_attached() {
        let line = "-qX=1 --limit=3 own --format json --consult a --consult=b -- -g --";
        let options = parse(line).unwrap();
        assert_eq!(options.task, Task::Query("X=1".into()));
        assert_eq!((options.limit, options.format), (Some(3), Format::Json));
        assert_eq!(options.consult, ["a", "b"]);
        assert_eq!(options.arguments, ["name", "own", "-g", "--"]);
    }

    #[test]
    fn slips_are_named() {
        for (line, start) in [
            ("-g", "-g needs a value"),
            ("-g a -q b", "only one -g or -q"),
            ("--limit 0", "--limit takes a positive whole number"),
            ("--format xml", "--format takes text or json"),
            ("--verbose=2", "there is no option --verbose:"),
            ("-é", "there is no option -é:"),
            ("--memory-limit 512", "--memory-limit must be at least 1M"),
        ] {
            assert!(parse(line).unwrap_err().starts_with(start), "{line}");
        }
    }

    #[test]
    fn sizes_take_binary_units() {
        let size = |text| parse_size("size", text).ok();
        assert_eq!(size("512M"), Some(512 << 20));
        assert_eq!(size("1.5gb"), Some(3 << 29));
        assert_eq!(size("2097152"), Some(2 << 20));
        for wrong in ["", "M", "-1G", "2X", "inf", "99999999999T"] {
            assert_eq!(size(wrong), None, "{wrong}");
        }
    }

    #[test]
    fn a_goal_or_query_replaces_the_main_goal() {
        let task = |line| parse(line).unwrap().or_goal(Some("main")).task;
        assert_eq!(task("-g other"), Task::Goal("other".into()));
        assert_eq!(task("-q true"), Task::Query("true".into()));
        assert_eq!(task("--limit 1"), Task::Goal("main".into()));
        assert_eq!(task("-g true"), Task::Goal("main".into()));
    }
}
