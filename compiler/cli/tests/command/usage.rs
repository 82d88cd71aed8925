//! What the command does without rustc: checking, start-up order, and refusing with a reason.

use std::fs;

use insta::assert_snapshot;

use crate::support::{ferrolog, outcome, outcome_with_input, transcript};

#[test]
fn checking() {
    assert_snapshot!(transcript(
        ferrolog,
        &[
            &["check", "sample.pl"],
            &["check", "script.pl"],
            &["check", "broken.pl"],
            &["check", "missing.pl"],
        ]
    ));
    let explained = outcome(&mut ferrolog(&["check", "sample.pl", "--explain"]));
    assert!(explained.output.contains("natural/1"), "{explained:?}");
}

#[test]
fn start_up_order() {
    let output = |options: &[&str]| {
        let ended = outcome(ferrolog(&["run", "script.pl", "--interpret"]).args(options));
        assert_eq!(ended.status, Some(0), "{}", ended.errors);
        ended.output.replace('\n', " ")
    };
    let with_everything = output(&["--consult", "guests.pl", "--", "a", "-q"]);
    assert_eq!(
        with_everything,
        "directive initialised consulted main([a,'-q']) "
    );
    assert_eq!(output(&["-g", "write(goal)"]), "directive initialised goal");
    assert_eq!(output(&["-g", "true"]), "directive initialised main([]) ");
}

#[test]
fn refusals() {
    assert_snapshot!(transcript(
        ferrolog,
        &[
            &["run", "sample.pl", "--limit", "many"],
            &["run", "sample.pl", "--memory-limit", "plenty"],
            &["build", "sample.pl", "--main", "main("],
            &["build", "sample.pl", "-o", "sample.pl"],
            &["build", "sample.pl", "-o", "."],
            &["build", "sample.pl", "-o", "no/such/folder"],
            &["build", "sample.pl", "--emit", "crate", "-o", "."],
        ]
    ));
    for line in [&["build"][..], &["run", "sample.pl", "-g", "a", "-q", "b"]] {
        let refused = outcome(&mut ferrolog(line));
        assert_eq!((refused.status, &*refused.output), (Some(2), ""));
        assert!(refused.errors.contains("Usage:"));
    }
}

#[test]
fn only_compiling_needs_a_toolchain() {
    let without_rust = |options: &[&str]| {
        let mut command = ferrolog(&["run", "sample.pl", "-q", "colour(red)"]);
        outcome(command.args(options).env("PATH", "").env_remove("RUSTC")).shown()
    };
    assert_eq!(without_rust(&["--interpret"]), "true\n");
    assert_snapshot!(without_rust(&[]));
}

#[test]
fn the_dialect_applies_to_the_bare_toplevel() {
    let answer = |line: &[&str]| outcome_with_input(&mut ferrolog(line), "X is 4 / 2.").output;
    assert_eq!(answer(&[]), "X = 2.0.\n");
    assert_eq!(answer(&["--dialect", "swi"]), "X = 2.\n");
}

#[test]
fn emitted_rust_is_the_same_in_every_form() {
    let folder = tempfile::tempdir().unwrap();
    let emit = |form: &str| ferrolog(&["build", "sample.pl", "--emit", form]);
    let printed = outcome(&mut emit("rust")).output;
    assert!(printed.contains("fn main()") && printed.contains("natural"));
    for (form, output, file) in [
        ("rust", "sample.rs", "sample.rs"),
        ("crate", "project", "project/src/main.rs"),
        ("crate", "project", "project/src/main.rs"),
    ] {
        let written = outcome(emit(form).arg("-o").arg(folder.path().join(output)));
        assert_eq!(written.shown(), "");
        assert_eq!(
            fs::read_to_string(folder.path().join(file)).unwrap(),
            printed
        );
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "fish", "zsh"] {
        let script = outcome(&mut ferrolog(&["completions", shell])).output;
        assert!(script.contains("memory-limit") && script.contains("interpret"));
    }
}

#[test]
fn a_named_folder_supplies_libraries() {
    let run = || ferrolog(&["run", "--interpret", "uses_pack.pl", "-g", "shout(hello)"]);
    assert_eq!(
        outcome(run().args(["--library", "packs"])).output,
        "hello!\n"
    );
    assert_eq!(
        outcome(run().env("FERROLOG_LIBRARY_PATH", "packs")).output,
        "hello!\n"
    );
    assert!(outcome(&mut run()).errors.contains("--library DIR"));
    let missing = outcome(run().args(["--library", "nowhere"]));
    assert!(
        missing.errors.contains("`nowhere` does not exist"),
        "{}",
        missing.errors
    );
}
