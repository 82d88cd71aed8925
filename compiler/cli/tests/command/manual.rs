//! Runs the commands that the manual shows, and wants the output that it shows.
//!
//! Each page gets a fresh folder with `prolog_src`. A block whose first line is a comment with only a
//! file's name writes that file. In a block that starts with `$ `, such a line is a command. A line
//! after `?- ` is typed to it, and so is a `;` at the end of an answer. The line `...` stands for any lines.

use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

use crate::support::{command, outcome_with_input};

#[derive(Default)]
struct Example {
    line: String,
    typed: String,
    shown: Vec<String>,
}

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The paths of the files under a folder, from the project's root.
fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(project().join(folder)).sort_by_file_name();
    let paths = entries.into_iter().map(|it| it.unwrap().into_path());
    let inside = |path: PathBuf| path.strip_prefix(project()).unwrap().into();
    paths.filter(|it| it.is_file()).map(inside).collect()
}

fn examples(block: &[&str]) -> Vec<Example> {
    let mut all: Vec<Example> = Vec::new();
    for line in block {
        match (
            line.strip_prefix("$ "),
            line.strip_prefix("?- "),
            all.last_mut(),
        ) {
            (Some(line), ..) => all.push(Example {
                line: line.into(),
                ..Example::default()
            }),
            (_, _, None) => break,
            (_, Some(query), Some(last)) => last.typed += &format!("{query}\n"),
            (_, _, Some(last)) => {
                last.typed.extend(line.ends_with(" ;").then_some(";\n"));
                last.shown.extend(plain(line));
            }
        }
    }
    all
}

/// A line without its times; none for an empty one.
fn plain(line: &str) -> Option<String> {
    let parts = line.trim_end().split(" ms");
    let parts = parts.map(|it| {
        if line.contains(" ms") {
            it.trim_end_matches(char::is_numeric)
        } else {
            it
        }
    });
    Some(Vec::from_iter(parts).join("ms")).filter(|it| !it.is_empty())
}

fn matches(shown: &[String], printed: &[String]) -> bool {
    match shown.split_first() {
        Some((gap, rest)) if gap.trim() == "..." => {
            (0..=printed.len()).any(|it| matches(rest, &printed[it..]))
        }
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
        None => printed.is_empty(),
    }
}

/// What is wrong with an example.
fn fault(example: &Example, line: &str, folder: &Path) -> Option<String> {
    let own = Path::new(env!("CARGO_BIN_EXE_ferrolog")).parent().unwrap();
    let path = format!("{}:{}", own.display(), env::var("PATH").unwrap());
    let mut shell = command("sh", &["-c", &format!("exec 2>&1; {line}")]);
    let ended = outcome_with_input(shell.current_dir(folder).env("PATH", path), &example.typed);
    let lines = ended.output.lines();
    let lines = lines.filter(|it| !it.starts_with("Compiling the Ferrolog runtime"));
    let printed = Vec::from_iter(lines.filter_map(plain));
    (!matches(&example.shown, &printed)).then(|| format!("$ {line}\n{}", ended.output))
}

/// `adapt` gives the line to run for a command, or none to leave it out.
fn run_pages(adapt: fn(&str) -> Option<String>) {
    let pages = [
        files_in("docs"),
        files_in("prolog_src"),
        vec!["README.md".into()],
    ]
    .concat();
    let (mut count, mut faults) = (0, String::new());
    for page in pages
        .iter()
        .filter(|it| it.extension().is_some_and(|it| it == "md"))
    {
        let scratch = tempfile::tempdir().unwrap();
        for file in files_in("prolog_src") {
            let copy = scratch.path().join(&file);
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(project().join(&file), copy).unwrap();
        }
        let beside = scratch.path().join(page.parent().unwrap());
        let folder = if beside.is_dir() {
            &beside
        } else {
            scratch.path()
        };
        let text = fs::read_to_string(project().join(page)).unwrap();
        for block in text.split("\n```").skip(1).step_by(2) {
            let lines = Vec::from_iter(block.lines().skip(1));
            if let Some(name) = lines.first().and_then(|it| it.strip_prefix("% "))
                && name.contains(".pl")
                && !name.contains(' ')
            {
                fs::write(folder.join(name), lines.join("\n") + "\n").unwrap();
            }
            for example in examples(&lines) {
                let Some(line) = adapt(&example.line) else {
                    continue;
                };
                count += 1;
                let found = fault(&example, &line, folder);
                faults.extend(found.map(|it| format!("\n{}:\n{it}", page.display())));
            }
        }
    }
    assert!(count > 10, "only {count} commands were found");
    assert!(faults.is_empty(), "the manual shows other output:{faults}");
}

#[test]
fn the_commands_print_what_is_shown_when_interpreted() {
    run_pages(|line| {
        let needs_tools = [
            "ferrolog build ",
            "ferrolog compare ",
            "ferrolog profile ",
            "./",
        ];
        let interpreted = line
            .replace(" --interpret", "")
            .replace("ferrolog run ", "ferrolog run --interpret ");
        (!needs_tools.iter().any(|it| line.contains(it))).then_some(interpreted)
    });
}

#[test]
#[ignore = "needs gprolog and swipl, and builds many programs"]
fn the_commands_print_what_is_shown() {
    run_pages(|line| Some(line.into()));
}
