//! `programs/AREA/NAME.pl`: `main/0` prints `NAME.out`.

use std::path::Path;
use std::process::Command;

use ferrolog_syntax::{Dialect, quote_atom};
use libtest_mimic::{Failed, Trial};

use crate::ways::{self, Program, Way};
use crate::{case_name, entries, files, header, process, read};

/// These also run with a collection at every safe point.
const COLLECTED: [&str; 5] = [
    "programs/semantics/",
    "programs/constraints/gnu",
    "programs/interpreter/cleanup",
    "programs/loading/grammars",
    "programs/terms/solutions",
];

/// Too much work for a debug build.
const HEAVY: [&str; 1] = ["programs/constraints/brute_force"];

/// The release command builds these with all of LLVM's optimisations.
const OPTIMISED: [&str; 3] = [
    "programs/semantics/",
    "programs/memory/",
    "programs/interpreter/cleanup",
];

/// Separates what GNU Prolog says while loading from what `main` prints.
const LOADED: &str = "<loaded>\n";

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for file in entries("programs").iter().flat_map(|it| files(it, "pl")) {
        let name = case_name(&file);
        let is_among = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        let program = Program::new(name.clone(), vec![file.clone()]);
        let expected = read(&file.with_extension("out"));
        let mut add = |case: &str, way: Way, prepare: fn(&mut Command)| {
            let (program, expected) = (program.clone(), expected.clone());
            trials.push(way.trial(case, move || {
                let mut command = program.command(way);
                prepare(command.args(["-g", "main"]));
                process::run(command, "")?.expect(&expected, 0)
            }));
        };
        if is_among(&HEAVY) {
            add(&name, Way::ReleaseInterpreted, |_| ());
        } else {
            for way in program.quick_ways() {
                add(&name, way, |_| ());
                if is_among(&COLLECTED) {
                    add(&format!("{name}::collecting"), way, collect_always);
                }
            }
        }
        if is_among(&OPTIMISED) {
            add(&name, Way::Release, |_| ());
        } else {
            add(&name, Way::Release, ways::build_quickly);
        }
        if let Some(reference) = header(&read(&file), "% Reference:").map(String::from) {
            let test = move || check_reference(&reference, &file, &expected);
            trials.push(Trial::test(format!("{name}::live"), test).with_ignored_flag(true));
        }
    }
    trials
}

fn collect_always(command: &mut Command) {
    command.env("FERROLOG_COLLECT_ALWAYS", "1");
}

fn check_reference(reference: &str, file: &Path, expected: &str) -> Result<(), Failed> {
    let mut command = Command::new(reference);
    command.env("LC_ALL", "C.UTF-8");
    if reference == "swipl" {
        command.args(["-q", "-f", "none", "-g", "main,halt(0)", "-t", "halt"]);
        command.arg(file);
        return process::run(command, "")?.expect(expected, 0);
    }
    let file = quote_atom(&file.to_string_lossy(), Dialect::Gnu).into_owned();
    let loaded = quote_atom(LOADED, Dialect::Gnu);
    let goal = format!("consult({file}), write({loaded}), main, halt");
    command.args(["--init-goal", &goal]);
    command.args(["--init-goal", "halt(1)"]);
    let mut outcome = process::run(command, "")?;
    if let Some((_, printed)) = outcome.output.split_once(LOADED) {
        outcome.output = printed.into();
    }
    outcome.expect(expected, 0)
}
