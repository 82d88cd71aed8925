//! The query options. Each transcript is the same interpreted and from a built executable.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use insta::assert_snapshot;

use crate::support::{compiled, interpreted, outcome, outcome_with_input, transcript};

fn both_ways(lines: &[&[&str]]) -> String {
    let text = transcript(interpreted, lines);
    assert_eq!(transcript(compiled, lines), text);
    text
}

#[test]
fn goals() {
    assert_snapshot!(both_ways(&[
        &["-g", "colour(X), write(X)"],
        &["-g", "colour(pink)."],
        &["-g", "write(unfinished), halt(7)"],
        &["-g", "arguments", "--", "one", "-g", "two words"],
        &["-g", "colour(X) write(X)"],
        &["-g", ""],
        &["-g", "setup_call_cleanup(true, colour(_), write(cleaned))"],
    ]));
}

#[test]
fn text_answers() {
    assert_snapshot!(both_ways(&[
        &["-q", "colour(X)"],
        &["-q", "colour(red)"],
        &["-q", "colour(pink)"],
        &["-q", "natural(N)", "--limit", "3"],
        &["-q", "colour(X), write(saw(X))", "--limit", "1"],
        &["-q", "X = f(Y, _Hidden, _), Z = Y, _Shown = no"],
        &[
            "-q",
            "A = (a :- b), B = (x = y), C = 1 + 2, D = 'A b', E = \"s\""
        ],
        &["-q", "length(L, 28)"],
        &["-q", "-1 < 0"],
        &["-q", "dif(X, a)"],
        &["-q", "dif(X, f(Y)), Z = X, dif(_V, b), W = g(_V)"],
        &["-q", "X = f(X)"],
        &["-q", "X = 1 ; throw(later)"],
        &["-q", "X = 1 ; halt(3)"],
    ]));
}

#[test]
fn json_answers() {
    let queries = [
        "colour(X)",
        "colour(red)",
        "colour(pink)",
        "X = [1, -2.5, 1.0e100, a, [], [[]], 'q\"\\\\\\n\\1\\é', true]",
        "X = f(Y, [a, b | T], {x})",
        "X is 2 ^ 100",
        "write(aside), X = 1",
        "shell('echo child')",
        "dif(X, a)",
        "X is inf",
        "X = [a | X]",
    ];
    let lines = queries.map(|query| ["--format", "json", "-q", query]);
    assert_snapshot!(both_ways(&lines.each_ref().map(|line| &line[..])));
}

#[test]
fn uncaught_errors() {
    let goals = [
        "write(before), atom_length(_, _)",
        "atom_length(f(_), _)",
        "X is foo + 1",
        "X is 1 // 0",
        "functor(_, f, -1)",
        "colour(a, b)",
        "open('no such file', read, _)",
        "assertz(colour(pink))",
        "assertz(atom(a))",
        "number_codes(_, \"1x\")",
        "throw(mine(_))",
        "throw(error(unheard_of, here))",
        "throw(error(type_error(pair, 3), context(mine/1, 'in the first argument')))",
        "numlist(1, 1000, L), atom_length(L, _)",
    ];
    let lines = goals.map(|goal| ["-g", goal]);
    assert_snapshot!(both_ways(&lines.each_ref().map(|line| &line[..])));
}

#[test]
fn consulting_at_start_up() {
    assert_snapshot!(both_ways(&[
        &["--consult", "guests.pl", "-q", "guest(X)"],
        &["--consult", "missing.pl", "-q", "true"],
        &["--consult", "broken.pl", "-q", "good"],
    ]));
    let refused = outcome(&mut compiled(&[
        "--consult",
        "more_colours.pl",
        "-q",
        "true",
    ]));
    assert_eq!((refused.status, &*refused.output), (Some(2), ""));
    assert!(refused.errors.contains("colour/1") && refused.errors.contains("dynamic"));
}

#[test]
fn the_option_sets_the_memory_limit_before_the_variable() {
    for start in [interpreted, compiled] {
        let limit_met = |options: &[&str]| {
            let mut command = start(&["-g", "grow(0)"]);
            let ended = outcome(command.env("FERROLOG_MEMORY_LIMIT", "3M").args(options));
            assert_eq!(ended.status, Some(2));
            assert!(ended.errors.contains("out of memory"), "{}", ended.errors);
            ended.errors.split(' ').next_back().unwrap().to_owned()
        };
        assert_eq!(limit_met(&[]), "3M\n");
        assert_eq!(limit_met(&["--memory-limit", "2M"]), "2M\n");
    }
}

#[test]
fn deep_and_long_answers_print() {
    let query = "numlist(1, 100000, _L), foldl([_, _A, s(_A)] >> true, _L, 0, X)";
    let text = outcome(&mut compiled(&["-q", query])).output;
    assert!(text == format!("X = {}0{}\n", "s(".repeat(100_000), ")".repeat(100_000)));
    let json = outcome(&mut compiled(&["-q", query, "--format", "json"])).output;
    let opening = r#"{"functor":"s","args":["#.repeat(100_000);
    assert!(json == format!("{{\"X\":{opening}0{}}}\n", "]}".repeat(100_000)));
}

#[test]
fn an_answer_shows_before_the_next_is_found() {
    let mut command = compiled(&["-q", "X = first ; spin"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(first.unwrap().unwrap(), "X = first");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for options in [["-q", "natural(N)"], ["-g", "repeat, write(x), nl, fail"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = compiled(&options).stdout(writer).output().unwrap();
        assert_eq!((ended.status.code(), &*ended.stderr), (Some(0), &b""[..]));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for options in [["-q", "true"], ["-g", "write(x)"], ["-g", "write(x), halt"]] {
        let full = File::create("/dev/full").unwrap();
        let ended = compiled(&options).stdout(full).output().unwrap();
        assert_eq!(ended.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&ended.stderr).contains("No space left"));
    }
}

#[test]
fn toplevel_on_a_pipe() {
    let input = "\
colour(X).\n;\n;
colour(X).
X = 1,
  Y = (#).
foo(a b).
atom_length(_, _).
read(X).\ntyped(in).
member(X, [1, 2]), X < 2.\n;
[guests].
guest(bea).
halt(4).
unreached.
";
    let shown = outcome_with_input(&mut interpreted(&[]), input).shown();
    assert_eq!(outcome_with_input(&mut compiled(&[]), input).shown(), shown);
    assert_snapshot!(shown);
    assert_eq!(outcome(&mut compiled(&[])).shown(), "");
}

#[test]
fn halt_goals_run_last_first_and_keep_the_status() {
    let goal = "at_halt(write(c)), at_halt(fail), at_halt(write(b)), write(a), halt(3)";
    for start in [interpreted, compiled] {
        let ended = start(&["-g", goal]).output().unwrap();
        assert_eq!(ended.stdout, b"abc");
        assert_eq!(ended.status.code(), Some(3));
    }
}
