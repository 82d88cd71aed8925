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

/// The exit code and the output of a program whose standard input stays open and silent.
fn without_input(options: &[&str]) -> (Option<i32>, String) {
    let (reader, _writer) = io::pipe().unwrap();
    let ended = interpreted(options).stdin(reader).output().unwrap();
    (
        ended.status.code(),
        String::from_utf8(ended.stdout).unwrap(),
    )
}

#[test]
fn a_time_limit_ends_a_wait_for_input_or_a_process() {
    for wait in [
        "read(_)",
        "get_char(_)",
        "create_pipe(In, _), read_line_to_string(In, _)",
        "exec(cat, _, Out, _, _), peek_char(Out, _)",
        "exec(cat, _, _, _, Process), wait(Process, _)",
        "shell('exec cat > /dev/null 2>&1')",
    ] {
        let goal = format!("catch(call_with_time_limit(0.05, ({wait})), Ball, writeq(Ball))");
        let expected = (Some(0), "time_limit_exceeded".to_owned());
        assert_eq!(without_input(&["-g", &goal]), expected, "{wait}");
    }
}

#[test]
fn a_pipe_can_be_read_after_a_time_limit() {
    let goal = "create_pipe(In, Out), catch(call_with_time_limit(0.05, read(In, _)), _, true),
                write(Out, 'late. '), nl(Out), read(In, Term), writeq(Term)";
    assert_eq!(without_input(&["-g", goal]), (Some(0), "late".to_owned()));
}

#[test]
fn a_halt_in_a_thread_ends_a_wait_for_input() {
    let goal = "thread_create((sleep(0.05), halt(3)), _), read(_)";
    assert_eq!(without_input(&["-g", goal]), (Some(3), String::new()));
}
