//! Programs that are ended from outside, by a signal or a closed pipe.

use std::fs::{self, File};
use std::io::{self, PipeWriter, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use crate::support::{command, interpreted, outcome};

fn closed_pipe() -> PipeWriter {
    io::pipe().unwrap().1
}

fn send(signal: i32, child: &Child) {
    let mut kill = command("sh", &["-c", &format!("kill -{signal} {}", child.id())]);
    assert!(kill.status().unwrap().success());
}

/// Starts a program, and waits for its sign on `/dev/stderr`, which flushes no other stream.
fn start(mut program: Command) -> Child {
    program.stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = program.spawn().unwrap();
    let errors = child.stderr.as_mut().unwrap();
    errors.read_exact(&mut [0]).unwrap();
    child
}

const SIGN: &str = "open('/dev/stderr', write, Sign), nl(Sign), close(Sign)";

#[test]
fn a_signal_keeps_the_finished_lines() {
    let folder = tempfile::tempdir().unwrap();
    let [output, log] = ["output", "log"].map(|name| folder.path().join(name));
    for (signal, wait) in [
        (15, "spin"),
        (1, "create_pipe(In, _), read(In, _)"),
        (15, "_ is 7^(9*10^7)"),
    ] {
        let goal = format!(
            "open('{}', write, Log), write(Log, logged), nl(Log),
             forall(between(1, 5000, N), (write(N), nl)), write(unfinished), {SIGN}, {wait}",
            log.display()
        );
        let mut program = interpreted(&["-g", &goal]);
        program.stdout(File::create(&output).unwrap());
        let mut child = start(program);
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        let lines: String = (1..=5000).map(|number| format!("{number}\n")).collect();
        assert!(fs::read_to_string(&output).unwrap() == lines, "{wait}");
        assert_eq!(fs::read_to_string(&log).unwrap(), "logged\n");
    }
}

#[test]
fn a_reader_that_does_not_read_cannot_hold_off_a_signal() {
    let mut program = interpreted(&["-g", &format!("{SIGN}, repeat, tab(4000), nl, fail")]);
    let (mut reader, writer) = io::pipe().unwrap();
    program.stdout(writer);
    let mut child = start(program);
    reader.read_exact(&mut [0]).unwrap();
    send(15, &child);
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let script = "trap '' TERM; exec \"$0\" run --interpret sample.pl -g \"$1\"";
    let goal = "prolog_pid(Self), send_signal(Self, 'SIGTERM'), write(alive), nl";
    let arguments = ["-c", script, env!("CARGO_BIN_EXE_ferrolog"), goal];
    assert_eq!(outcome(&mut command("sh", &arguments)).shown(), "alive\n");
    let shown = outcome(&mut interpreted(&["-g", goal])).shown();
    assert_eq!(shown, "[killed]\n");
}

#[test]
fn only_a_closed_standard_output_is_success() {
    let chatter = "write(user_error, working), nl(user_error), write(result)";
    for options in [
        &["-g", chatter][..],
        &["--format", "json", "-q", "write(working), nl"],
    ] {
        let ended = interpreted(options).stderr(closed_pipe()).output().unwrap();
        assert_eq!(ended.status.code(), Some(2));

        let both = closed_pipe();
        let mut joined = interpreted(options);
        joined.stdout(both.try_clone().unwrap()).stderr(both);
        assert_eq!(joined.status().unwrap().code(), Some(0));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_hides_no_other_loss() {
    let goal = "write(result), open('/dev/full', write, Full), write(Full, lost)";
    let mut program = interpreted(&["-g", goal]);
    let ended = program.stdout(closed_pipe()).output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
}
