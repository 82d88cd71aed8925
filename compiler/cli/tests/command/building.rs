//! Building through the cache, when things go well and when they do not.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{cache, command, compiled, ferrolog, outcome};

/// A folder with a program that no cache has seen, and that prints the folder's name.
struct Project(TempDir);

impl Project {
    fn new() -> Project {
        // Has the runtime built, so that a stand-in for rustc sees the program alone.
        compiled(&[]);
        let project = Project(tempfile::tempdir().unwrap());
        let source = format!("main :- write({:?}).", project.mark()).replace('"', "'");
        fs::write(project.path("fresh.pl"), source).unwrap();
        project
    }

    fn mark(&self) -> &str {
        self.0.path().to_str().unwrap()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn build(&self) -> Command {
        let mut build = ferrolog(&["build", "fresh.pl", "--main", "main"]);
        build.current_dir(self.0.path());
        build
    }

    fn assert_right(&self) {
        let ran = outcome(command(self.path("fresh"), &[]).env_clear());
        assert_eq!((ran.status, &*ran.output), (Some(0), self.mark()));
    }

    fn script(&self, name: &str, body: &str) -> PathBuf {
        let path = self.path(name);
        fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// A rustc that tells the real one's version, and does something else in place of compiling.
    fn rustc_that(&self, name: &str, body: &str) -> PathBuf {
        let rustc = std::env::var("RUSTC").unwrap_or("rustc".into());
        self.script(name, &format!("[ $1 = -vV ] && exec '{rustc}' -vV\n{body}"))
    }
}

fn cached_copy_of(executable: &Path) -> PathBuf {
    let contents = fs::read(executable).unwrap();
    let entries = fs::read_dir(cache()).unwrap();
    let mut copies = entries.map(|entry| entry.unwrap().path().join("program"));
    let is_same = |copy: &PathBuf| fs::read(copy).is_ok_and(|it| it == contents);
    copies.find(is_same).unwrap()
}

#[test]
fn every_mishap_ends_in_a_right_executable() {
    let project = Project::new();
    let executable = project.path("fresh");
    fs::write(&executable, "old").unwrap();

    let failing = project.rustc_that("failing", "echo no luck >&2; exit 1");
    let failed = outcome(project.build().env("RUSTC", &failing));
    assert_eq!(failed.status, Some(2));
    assert!(failed.errors.contains("rustc could not") && failed.errors.contains("no luck"));

    let killing = project.rustc_that("killing", "echo half > program; kill -9 $PPID");
    assert_eq!(outcome(project.build().env("RUSTC", killing)).status, None);
    assert_eq!(fs::read_to_string(&executable).unwrap(), "old");

    for mut build in [(); 3].map(|()| project.build().spawn().unwrap()) {
        assert!(build.wait().unwrap().success());
    }
    project.assert_right();

    // Only the cache can answer a build whose rustc fails.
    assert_eq!(outcome(project.build().env("RUSTC", &failing)).shown(), "");

    let copy = cached_copy_of(&executable);
    fs::write(&copy, &fs::read(&copy).unwrap()[..1000]).unwrap();
    assert_eq!(outcome(&mut project.build()).shown(), "");
    project.assert_right();

    fs::write(project.path("fresh.pl"), "main :- true.").unwrap();
    let changed = outcome(project.build().env("RUSTC", &failing));
    assert!(changed.errors.contains("no luck"));
    project.assert_right();
}

#[test]
fn another_toolchain_gets_a_runtime_of_its_own() {
    let project = Project::new();
    let with_release = |release: &str| {
        let description = format!("printf 'host: some-host\\nrelease: {release}\\n'");
        let mut build = ferrolog(&["build", "sample.pl", "-o"]);
        build.arg(project.path("sample"));
        build.env("RUSTC", project.script(release, &description));
        let cargo = project.script("cargo", "echo asked for \"$@\" >&2; exit 1");
        let failed = outcome(build.env("CARGO", cargo));
        assert_eq!(failed.status, Some(2));
        failed.errors
    };
    let newer = with_release("1.999.0");
    assert!(newer.contains("Compiling the Ferrolog runtime"), "{newer}");
    assert!(newer.contains("asked for build") && newer.contains("--target some-host"));
    assert!(with_release("1.60.0").contains("or later, but rustc is 1.60.0"));
}

#[test]
fn a_build_fits_in_a_limited_address_space() {
    let project = Project::new();
    let script = r#"ulimit -v 3000000 && exec "$0" build fresh.pl --main main"#;
    let mut build = command("sh", &["-c", script, env!("CARGO_BIN_EXE_ferrolog")]);
    assert_eq!(outcome(build.current_dir(project.mark())).shown(), "");
    project.assert_right();
}

#[test]
fn only_a_rustc_that_overflows_gets_large_stacks_and_then_for_few_threads() {
    let project = Project::new();
    let log = project.path("log");
    let note = format!(
        r#"echo $RUST_MIN_STACK $(echo "$@" | grep -o 'units=[0-9]*') >> '{}'"#,
        log.display()
    );
    for (ending, expected) in [
        ("exit 1", "16777216 units=16\n"),
        ("kill -SEGV $$", "16777216 units=16\n268435456 units=1\n"),
    ] {
        fs::write(&log, "").unwrap();
        let rustc = project.rustc_that("rustc", &format!("{note}; {ending}"));
        assert_eq!(outcome(project.build().env("RUSTC", rustc)).status, Some(2));
        assert_eq!(fs::read_to_string(&log).unwrap(), expected);
    }
}

#[test]
fn a_cached_run_shows_warnings_and_takes_any_goal() {
    let project = Project::new();
    let first = outcome(&mut ferrolog(&["run", "script.pl", "--", "-g", "x"]));
    assert_eq!(first.output, "directive\ninitialised\nmain(['-g',x])\n");
    assert!(first.errors.contains("script.pl:7"), "{}", first.errors);

    let mut again = ferrolog(&["run", "script.pl", "-q", "argument_value(0, Name)"]);
    let again = outcome(again.env("RUSTC", project.rustc_that("failing", "exit 1")));
    assert_eq!(again.output, "directive\ninitialised\nName = script\n");
    assert_eq!(again.errors, first.errors);
}

#[test]
fn a_main_goal_has_the_whole_command_line() {
    let project = Project::new();
    let executable = project.path("script");
    outcome(ferrolog(&["build", "script.pl", "-o"]).arg(&executable));
    let ran = outcome(&mut command(executable, &["--help", "--", "-g"]));
    let expected = "directive\ninitialised\nmain(['--help',--,'-g'])\n";
    assert_eq!(ran.shown(), expected);
}

#[test]
fn any_other_executable_takes_the_query_options() {
    assert!(
        outcome(&mut compiled(&["--help"]))
            .output
            .contains("--consult FILE")
    );
    let refused = outcome(&mut compiled(&["--bogus"]));
    assert_eq!(refused.status, Some(2));
    assert!(
        refused
            .errors
            .starts_with("error: there is no option --bogus")
    );
}
