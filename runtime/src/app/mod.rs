//! The `main` of every built executable, and of `ferrolog run --interpret`.
//!
//! Start-up goes: directives, initialization goals, `--consult` files. Then comes the goal
//! or query of the command line, else the main goal, else the toplevel.

#[cfg(all(feature = "terminal", unix))]
mod line_editor;
mod options;
mod session;
#[cfg(all(feature = "terminal", unix))]
mod signals;
mod toplevel;
mod tracing;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::{Mutex, OnceLock};
use std::{env, thread};

use ferrolog_core::hooks::Hooks;
use ferrolog_core::interpreter::remember_arguments;
use ferrolog_core::streams::{STREAMS, Sinks, Stream, StreamId};
use ferrolog_loader::workspace::Workspace;
use ferrolog_machine::{Machine, Program, process};
use options::Task;
use session::{Flow, Session};

#[doc(hidden)]
pub use ferrolog_machine::process::Allocator;
pub use options::Options;
pub use session::read_goal;
#[doc(hidden)]
pub use tracing::{Link, NodeKind, SearchNode, SearchTree};

/// The exit status when the goal failed, or the query had no answer.
pub const FAILURE_STATUS: u8 = 1;
/// The exit status after an error in a source or in usage, or an uncaught exception.
pub const ERROR_STATUS: u8 = 2;

/// The native stack of the machine's thread, and the least for a tight address space.
const STACK_BYTES: usize = 64 << 20;
const LEAST_STACK_BYTES: usize = 4 << 20;

/// Runs a program on the process's command line. With a main goal, all of that belongs to the
/// program; without one, it holds the query options.
pub fn main(program: &'static Program, main_goal: Option<&str>) -> ExitCode {
    let (name, arguments) = command_line();
    let options = match main_goal {
        Some(goal) => Options::for_goal(goal, name, arguments),
        None => Options::parse(name, arguments),
    };
    options.map_or_else(refuse, |options| run(program, &options))
}

/// Runs a main goal on a system that has only what the program can reach, and no toplevel.
pub fn main_with_parts(program: &'static Program, parts: &'static Hooks, goal: &str) -> ExitCode {
    launch_main(program, parts, goal, |_| {})
}

/// The same for a program that reads, whose user may edit each line on a terminal.
#[doc(hidden)]
pub fn main_with_parts_and_editor(
    program: &'static Program,
    parts: &'static Hooks,
    goal: &str,
) -> ExitCode {
    launch_main(program, parts, goal, prepare_input)
}

fn launch_main(
    program: &'static Program,
    parts: &'static Hooks,
    goal: &str,
    prepare: fn(&mut Machine),
) -> ExitCode {
    let (name, arguments) = command_line();
    let options = Options::for_goal(goal, name, arguments);
    options.map_or_else(refuse, |it| {
        launch(program, parts, &it, &prepare, |session| session.solve(goal))
    })
}

/// Lets an interrupt end a wait for standard input, and a terminal's user edit each line.
fn prepare_input(machine: &mut Machine) {
    let input = Stream::from_pipe("user_input", io::stdin());
    machine.services[&STREAMS].replace(StreamId::INPUT, input);
    #[cfg(all(feature = "terminal", unix))]
    line_editor::install(machine);
}

/// Runs a program on the query options, and on its main goal if they name no other.
pub fn main_with_default(program: &'static Program, main_goal: &str) -> ExitCode {
    let (name, arguments) = command_line();
    let options = Options::parse(name, arguments);
    options.map_or_else(refuse, |it| run(program, &it.or_goal(Some(main_goal))))
}

/// Runs the toplevel on a program, whatever the command line is.
pub fn toplevel(program: &'static Program) -> ExitCode {
    let options = Options::parse(command_line().0, Vec::new());
    options.map_or_else(refuse, |options| run(program, &options))
}

/// Runs a program to its end.
pub fn run(program: &'static Program, options: &Options) -> ExitCode {
    if options.task == Task::Help {
        let _ = io::stdout().write_all(options.usage().as_bytes());
        return ExitCode::SUCCESS;
    }
    launch(
        program,
        &ferrolog_loader::HOOKS,
        options,
        &prepare_input,
        |session| session.perform(),
    )
}

/// Runs a program that is being written: its files can be loaded again, and its errors say where.
#[doc(hidden)]
pub fn interpret(program: &'static Program, workspace: Workspace, options: &Options) -> ExitCode {
    develop(program, workspace, options, |session| session.perform())
}

/// Prints each port and each answer of the query in the options. Given a size, also records its
/// search tree, and ends the search when that is full.
#[doc(hidden)]
pub fn trace(
    program: &'static Program,
    workspace: Workspace,
    options: &Options,
    most_nodes: Option<usize>,
) -> (ExitCode, Option<SearchTree>) {
    let tree = OnceLock::new();
    let status = develop(program, workspace, options, |session| {
        tracing::run(session, most_nodes, &tree)
    });
    (status, tree.into_inner())
}

fn develop(
    program: &'static Program,
    workspace: Workspace,
    options: &Options,
    task: impl Fn(&mut Session) -> Flow<bool> + Sync,
) -> ExitCode {
    let workspace = Mutex::new(Some(workspace));
    let prepare = |machine: &mut Machine| {
        if let Some(workspace) = workspace.lock().ok().and_then(|mut it| it.take()) {
            workspace.install(machine);
        }
        remember_arguments(machine);
        prepare_input(machine);
    };
    launch(program, &ferrolog_loader::HOOKS, options, &prepare, task)
}

/// Starts a program up on a thread of its own, and has it perform a task that succeeds or fails.
fn launch(
    program: &'static Program,
    parts: &'static Hooks,
    options: &Options,
    prepare: &(dyn Fn(&mut Machine) + Sync),
    task: impl Fn(&mut Session) -> Flow<bool> + Sync,
) -> ExitCode {
    let (mut stack, task) = (STACK_BYTES, &task);
    if let Some(limit) = address_space_limit() {
        process::spare_address_space();
        stack = (limit / 8).clamp(LEAST_STACK_BYTES, STACK_BYTES);
    }
    let sinks = &Sinks::default();
    thread::scope(|scope| {
        for stack in [stack, LEAST_STACK_BYTES] {
            #[cfg(all(feature = "terminal", unix))]
            let (watch, running) = signals::Watch::begin();
            let run = move || {
                #[cfg(all(feature = "terminal", unix))]
                let _running = running;
                let mut session =
                    Session::new(parts.new_machine(program), options, stack / 4 * 3, sinks);
                prepare(&mut session.machine);
                session.run(task)
            };
            let builder = thread::Builder::new().stack_size(stack);
            if let Ok(thread) = builder.spawn_scoped(scope, run) {
                #[cfg(all(feature = "terminal", unix))]
                watch.keep(sinks);
                let status = thread.join().unwrap_or(ERROR_STATUS);
                // Another thread may still be waiting for a key.
                #[cfg(unix)]
                if ferrolog_core::streams::KeyMode::is_entered() {
                    ferrolog_core::streams::KeyMode::leave_for_good();
                }
                return status.into();
            }
        }
        refuse("the system refuses to start the program's thread".into())
    })
}

/// The bytes that `ulimit -v` or `ulimit -d` allows.
fn address_space_limit() -> Option<usize> {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        let limits = [Resource::As, Resource::Data].map(|it| getrlimit(it).current);
        limits.into_iter().flatten().min()?.try_into().ok()
    }
    #[cfg(not(target_os = "linux"))]
    None
}

fn command_line() -> (OsString, Vec<OsString>) {
    let mut arguments = env::args_os();
    (arguments.next().unwrap_or_default(), arguments.collect())
}

fn refuse(sentence: String) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {sentence}");
    ERROR_STATUS.into()
}

/// Whether messages on standard error should be coloured.
pub fn wants_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && io::stderr().is_terminal()
}
