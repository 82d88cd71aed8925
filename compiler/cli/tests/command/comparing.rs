//! `ferrolog compare`. Shell scripts stand in for a reference that misbehaves.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Outcome, ferrolog, outcome};

const START: &str = "echo '<ferrolog-compare>start 10405'";
const END: &str = "echo '<ferrolog-compare>end 7'";
const ANSWER: &str = "echo \"<ferrolog-compare>answer [=('X',2)]\"";

/// Compares, with this script as the only `gprolog`, or with none.
fn compare(script: Option<&str>, options: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    if let Some(script) = script {
        let path = folder.path().join("gprolog");
        fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = ferrolog(&["compare", "sample.pl", "--interpret"]);
    outcome(command.args(options).env("PATH", folder.path()))
}

#[test]
fn a_difference_is_a_diff_with_both_times() {
    let script = [START, ANSWER, END].join("\n");
    let ended = compare(Some(&script), &["-q", "X is 1 + 1", "-q", "X = 3."]);
    assert_eq!(ended.status, Some(1), "{}", ended.errors);
    for part in [
        "same: X is 1 + 1  (gprolog: 1 answer, 7 ms; ferrolog: 1 answer, ",
        "different: X = 3.\n--- gprolog: 1 answer, 7 ms\n+++ ferrolog: 1 answer, ",
        "-answer X = 2\n+answer X = 3\n",
    ] {
        assert!(ended.output.contains(part), "{}", ended.output);
    }
}

#[test]
fn recorded_answers_need_no_reference() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers");
    let file = file.to_str().unwrap();
    let script = [START, ANSWER, END].join("\n");
    let recorded = compare(Some(&script), &["-q", "X = 2", "--record", file]);
    assert_eq!(recorded.status, Some(0), "{}", recorded.errors);
    let failed = compare(None, &["-q", "X = 3", "--record", file]);
    assert!(failed.errors.contains("nothing was recorded"));
    let checked = outcome(&mut ferrolog(&["compare", "sample.pl", "--expected", file]));
    assert_eq!(checked.status, Some(0), "{}", checked.errors);
    assert!(checked.output.starts_with("same: X = 2 "));
}

#[test]
fn a_broken_reference_never_agrees() {
    let killed = format!("{START}\nkill -KILL $$");
    let overflowing = format!("{START}\necho 'Fatal Error: local stack overflow' >&2\nexit 1");
    let looping = format!("{START}\nwhile :; do :; done");
    for (script, seconds, message) in [
        (None, "600", "gprolog is missing"),
        (Some("exit 0"), "600", "before the query began"),
        (Some(&*killed), "600", "gprolog crashed: signal: 9"),
        (Some(&*overflowing), "600", "| Fatal Error: local stack"),
        (Some(&*looping), "0.3", "gprolog timed out after 0.3 s"),
    ] {
        let ended = compare(script, &["-q", "fail", "--timeout", seconds]);
        assert_eq!((ended.status, &*ended.output), (Some(2), ""));
        assert!(ended.errors.contains(message), "{}", ended.errors);
    }
}

#[test]
fn a_program_may_speak_of_a_fatal_error() {
    let words = "'Fatal Error: no fuel'";
    let script = format!("{START}\necho {words}\necho {words} >&2\nexit 1");
    let ended = compare(
        Some(&script),
        &["-q", "write('Fatal Error: no fuel'), nl, halt(1)"],
    );
    assert_eq!(ended.status, Some(0), "{}{}", ended.output, ended.errors);
}

#[test]
fn slips_are_named() {
    for (options, message) in [
        (&["-q", "f("][..], "syntax error in `f(`"),
        (&["-q", "a", "--record", "sample.pl"], "one of the sources"),
        (&["--expected", "absent"], "cannot read absent"),
    ] {
        let ended = compare(None, options);
        assert_eq!(ended.status, Some(2));
        assert!(ended.errors.contains(message), "{}", ended.errors);
    }
}

#[test]
#[ignore = "needs gprolog and swipl"]
fn the_real_references_agree_and_differ() {
    let compare = |queries: &[&str]| {
        let mut command = ferrolog(&["compare", "sample.pl", "--interpret"]);
        command.args(["--against", "gprolog,swipl", "--limit", "3"]);
        outcome(command.args(queries.iter().flat_map(|query| ["-q", query])))
    };
    let same = compare(&[
        "X = f(Y, _, Y, 0.1, 1.0e22, 'é', {a}, -(1), [a|Z]), write(0.1-Y), nl",
        "repeat",
        "X = 1 ; no_such_predicate",
        "write(bye), halt(3)",
    ]);
    assert_eq!(same.status, Some(0), "{}{}", same.output, same.errors);
    let different = compare(&["X is 4 / 2"]);
    assert_eq!(different.status, Some(1));
    assert!(different.output.contains("-answer X = 2\n+answer X = 2.0"));
    let runaway = compare(&["assertz((deep :- deep, deep)), deep"]);
    assert_eq!((runaway.status, &*runaway.output), (Some(2), ""));
}

#[test]
#[ignore = "needs gprolog and swipl"]
fn the_ways_of_a_reference_are_no_difference() {
    let folder = tempfile::Builder::new().prefix("a[1]*").tempdir().unwrap();
    let file = folder.path().join("looping.pl");
    fs::write(
        &file,
        ":- initialization(main, main).\nmain :- repeat, fail.\n",
    )
    .unwrap();
    for (reference, query) in [
        ("swipl", "X = 1"),
        ("swipl", "throw(unwind(halt(3)))"),
        ("gprolog", "X #> 3, Y #< 3, Z = f([X|Y])"),
        (
            "gprolog",
            "X = [-, - 1, -(1), -(-(1)), 1 - -1, (a :- b, c), '[]'(a), {}(a, b), '|'|(',')]",
        ),
        ("gprolog", "findall(_X, between(1, 300000, _X), L)"),
        (
            "gprolog",
            "findall(_A, (between(1, 40000, _X), number_atom(_X, _A)), L)",
        ),
        ("gprolog", "length(L, 40000)"),
    ] {
        let mut command = ferrolog(&["compare", "--interpret", "--timeout", "300", "-q", query]);
        let ended = outcome(command.args(["--against", reference]).arg(&file));
        let start = String::from_iter(ended.output.chars().take(600));
        assert_eq!(ended.status, Some(0), "{query}: {start}{}", ended.errors);
    }
}
