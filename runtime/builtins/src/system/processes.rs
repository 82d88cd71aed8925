//! Other processes. They use the real standard streams, so ours are flushed first.

use std::io::{self, IsTerminal, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Instant;

use ferrolog_core::arguments::{expect_atom, expect_integer, expect_list};
use ferrolog_core::streams::{self, STREAMS, Stream};
use ferrolog_core::text::conversion::expect_text;
use ferrolog_core::{errands, errors, turns};
use ferrolog_machine::{Machine, Outcome, Term};

use super::{checked, environment, expect_name, platform, unify_integer};
use crate::system::SYSTEM;

builtins! {
    /// Starts the user's shell, and waits for it.
    effect "shell" => interactive_shell() reaches World;
    /// Command, run by the user's shell, succeeds.
    effect "shell" => shell_succeeds(command) reaches World;
    /// Command, run by the user's shell, ends with the exit code Status.
    effect "shell" => shell(command, status) reaches World;
    /// Command, run by `sh`, succeeds.
    effect "system" => system_succeeds(command) reaches World;
    /// Command, run by `sh`, ends with Status as the C function gives it.
    effect "system" => system(command, status) reaches World;
    /// Program, run with a list of Arguments and no shell, succeeds.
    effect "spawn" => spawn_succeeds(program, arguments) reaches World;
    /// Program, run with a list of Arguments and no shell, ends with the exit code Status.
    effect "spawn" => spawn(program, arguments, status) reaches World;
    /// Stream reads the output, or writes the input, of Command. Closing it waits for the end.
    effect "popen" => popen(command, mode, stream) reaches World;
    /// Starts Command, with a stream to each of its standard ones.
    effect "exec" => exec_detached(command, input, output, error) reaches World;
    /// Like `exec/4`, giving a process number for `wait/2`.
    effect "exec" => exec(command, input, output, error, process) reaches World;
    /// Waits for a process that `exec/5` started; Status is its exit code.
    effect "wait" => wait(process, status) reaches World;
    /// What is written to Output can be read from Input.
    effect "create_pipe" => create_pipe(input, output) reaches World;
    /// Process is the number of this one.
    effect "prolog_pid" => prolog_pid(process) reaches World;
    /// Sends a signal, by number or by a name such as `'SIGINT'`, to one process.
    effect "send_signal" => send_signal(process, signal) reaches World;
}

/// One end of a pipe to a process, which is waited for once the end has closed.
struct Piped<End> {
    // Fields drop in order.
    end: End,
    _process: Awaited,
}

struct Awaited(Child);

impl Drop for Awaited {
    fn drop(&mut self) {
        // Closing a stream has no use for the status.
        let _ = self.0.wait();
    }
}

impl<End: Read> Read for Piped<End> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.end.read(buffer)
    }
}

#[cfg(unix)]
impl<End: std::os::fd::AsFd> std::os::fd::AsFd for Piped<End> {
    fn as_fd(&self) -> std::os::fd::BorrowedFd<'_> {
        self.end.as_fd()
    }
}

impl<End: Write> Write for Piped<End> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.end.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.end.flush()
    }
}

pub(super) fn start(machine: &mut Machine, culprit: Term, mut command: Command) -> Outcome<Child> {
    let given: Vec<_> = command.get_envs().map(|it| it.0.to_owned()).collect();
    streams::flush_streams(machine)?;
    for (name, value) in &machine.services[&SYSTEM].environment {
        match value {
            _ if given.iter().any(|it| it == name.as_str()) => continue,
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    checked(machine, culprit, command.spawn())
}

fn run(machine: &mut Machine, culprit: Term, command: Command) -> Outcome<ExitStatus> {
    let mut child = start(machine, culprit, command)?;
    // On a terminal, Ctrl-C is the child's to answer.
    if io::stdin().is_terminal() {
        let status = turns::while_away(machine, || child.wait());
        return checked(machine, culprit, status);
    }
    wait_for(machine, culprit, child)
}

/// Waits for a child to end. After an interrupt it runs on, and can be waited for again.
pub(super) fn wait_for(
    machine: &mut Machine,
    culprit: Term,
    mut child: Child,
) -> Outcome<ExitStatus> {
    let interrupt = errands::watched_interrupt(machine);
    let ending = turns::while_away(machine, || {
        let Some(interrupt) = interrupt else {
            return child.wait().map(Some);
        };
        let start = Instant::now();
        loop {
            match child.try_wait()? {
                None if !interrupt.load(Ordering::Relaxed) => {}
                ending => return Ok(ending),
            }
            thread::sleep(errands::LOOK_FOR_INTERRUPT.min(start.elapsed() / 16));
        }
    });
    checked(machine, culprit, ending)?.ok_or_else(|| {
        machine.services[&SYSTEM].children.push(child);
        errands::abandon(machine)
    })
}

/// Takes the child with this number out of those that have not been waited for.
pub(super) fn take_child(machine: &mut Machine, process: Term) -> Outcome<Child> {
    let number = expect_integer(machine, process)?;
    streams::flush_streams(machine)?;
    let children = &mut machine.services[&SYSTEM].children;
    let place = children.iter().position(|it| i64::from(it.id()) == number);
    let child = place.map(|it| children.swap_remove(it));
    checked(
        machine,
        process,
        child.ok_or_else(|| io::Error::other("No child processes")),
    )
}

fn unify_exit_code(machine: &mut Machine, code: Term, status: ExitStatus) -> Outcome {
    unify_integer(machine, code, platform::statuses(status).0.into())
}

fn default_shell(machine: &mut Machine, command: Term) -> Outcome<Command> {
    let script = expect_name(machine, command)?;
    // Without a script the shell would be interactive.
    Ok(platform::shell(
        None,
        if script.is_empty() { " " } else { &script },
    ))
}

fn interactive_shell(machine: &mut Machine) -> Outcome {
    shell_succeeds(machine, atom!("").term())
}

fn shell_succeeds(machine: &mut Machine, command: Term) -> Outcome {
    shell(machine, command, Term::int(0))
}

fn shell(machine: &mut Machine, command: Term, code: Term) -> Outcome {
    let script = expect_name(machine, command)?;
    let program = environment::variable(machine, "SHELL").filter(|name| !name.is_empty());
    let status = run(
        machine,
        command,
        platform::shell(program.as_deref(), &script),
    )?;
    unify_exit_code(machine, code, status)
}

fn system_succeeds(machine: &mut Machine, command: Term) -> Outcome {
    system(machine, command, Term::int(0))
}

fn system(machine: &mut Machine, command: Term, code: Term) -> Outcome {
    let shell = default_shell(machine, command)?;
    let status = run(machine, command, shell)?;
    unify_integer(machine, code, platform::statuses(status).1.into())
}

fn spawn_succeeds(machine: &mut Machine, program: Term, arguments: Term) -> Outcome {
    spawn(machine, program, arguments, Term::int(0))
}

fn spawn(machine: &mut Machine, program: Term, arguments: Term, code: Term) -> Outcome {
    let mut command = Command::new(expect_name(machine, program)?);
    for argument in expect_list(machine, arguments)? {
        command.arg(expect_name(machine, argument)?);
    }
    let status = run(machine, program, command)?;
    unify_exit_code(machine, code, status)
}

fn expect_unbound(machine: &mut Machine, outputs: &[Term]) -> Outcome {
    match outputs.iter().find(|output| !output.is_var()) {
        Some(&bound) => Err(errors::uninstantiation_error(machine, bound)),
        None => Ok(()),
    }
}

pub(super) fn unify_stream(machine: &mut Machine, term: Term, stream: Stream) -> Outcome {
    let id = machine.services[&STREAMS].add(stream);
    let name = streams::stream_term(machine, id);
    machine.unify(term, name)
}

fn popen(machine: &mut Machine, command: Term, mode: Term, stream: Term) -> Outcome {
    let mut shell = default_shell(machine, command)?;
    expect_unbound(machine, &[stream])?;
    let (reader, writer) = checked(machine, command, io::pipe())?;
    let opened = match expect_atom(machine, mode)? {
        atom!("read") => {
            shell.stdout(writer);
            let _process = Awaited(start(machine, command, shell)?);
            Stream::from_pipe(
                "pipe",
                Piped {
                    end: reader,
                    _process,
                },
            )
        }
        atom!("write") => {
            shell.stdin(reader);
            let _process = Awaited(start(machine, command, shell)?);
            Stream::to_pipe(
                "pipe",
                Piped {
                    end: writer,
                    _process,
                },
            )
        }
        _ => return Err(errors::domain_error(machine, atom!("io_mode"), mode)),
    };
    unify_stream(machine, stream, opened)
}

fn exec_detached(
    machine: &mut Machine,
    command: Term,
    input: Term,
    output: Term,
    error: Term,
) -> Outcome {
    let mut child = start_piped(machine, command, [input, output, error])?;
    // Only to clear the finished process away, so it does not matter if the thread cannot start.
    let _ = thread::Builder::new()
        .stack_size(1 << 16)
        .spawn(move || child.wait());
    Ok(())
}

fn exec(
    machine: &mut Machine,
    command: Term,
    input: Term,
    output: Term,
    error: Term,
    process: Term,
) -> Outcome {
    expect_unbound(machine, &[process])?;
    let child = start_piped(machine, command, [input, output, error])?;
    let number = Term::int(child.id().into());
    machine.services[&SYSTEM].children.push(child);
    machine.unify(process, number)
}

fn start_piped(machine: &mut Machine, command: Term, streams: [Term; 3]) -> Outcome<Child> {
    let mut shell = default_shell(machine, command)?;
    expect_unbound(machine, &streams)?;
    shell
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = start(machine, command, shell)?;
    let ends = [
        child.stdin.take().map(|end| Stream::to_pipe("pipe", end)),
        child
            .stdout
            .take()
            .map(|end| Stream::from_pipe("pipe", end)),
        child
            .stderr
            .take()
            .map(|end| Stream::from_pipe("pipe", end)),
    ];
    for (term, end) in streams.into_iter().zip(ends.into_iter().flatten()) {
        unify_stream(machine, term, end)?;
    }
    Ok(child)
}

fn wait(machine: &mut Machine, process: Term, code: Term) -> Outcome {
    let child = take_child(machine, process)?;
    let status = wait_for(machine, process, child)?;
    unify_exit_code(machine, code, status)
}

fn create_pipe(machine: &mut Machine, input: Term, output: Term) -> Outcome {
    expect_unbound(machine, &[input, output])?;
    let (reader, writer) = checked(machine, input, io::pipe())?;
    unify_stream(machine, input, Stream::from_pipe("pipe", reader))?;
    unify_stream(machine, output, Stream::to_pipe("pipe", writer))
}

fn prolog_pid(machine: &mut Machine, process: Term) -> Outcome {
    unify_integer(machine, process, std::process::id().into())
}

fn send_signal(machine: &mut Machine, process: Term, signal: Term) -> Outcome {
    let number = i32::try_from(expect_integer(machine, process)?).unwrap_or(0);
    let name = expect_text(machine, signal)?;
    streams::flush_streams(machine)?;
    let sent = platform::send_signal(number, &name);
    // Another thread takes the signals that end this process, and must act before this goes on.
    if u32::try_from(number) == Ok(std::process::id()) && name != "0" {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    checked(machine, process, sent)
}
