//! What library(process) rests on.

use std::io;
use std::process::{Command, Stdio};

use ferrolog_core::arguments::expect_list;
use ferrolog_core::streams::Stream;
use ferrolog_core::text::conversion::expect_text;
use ferrolog_machine::{Machine, Outcome, Stop, Term};

use super::processes::{start, take_child, unify_stream, wait_for};
use super::{SYSTEM, checked, platform, unify_integer};

builtins! {
    /// Starts `[Program|Arguments]` in Directory. Environment is `[Inherits, Name, Value, ...]`. Each
    /// of the three Ends is `true` to share ours, `false` for none, or unbound for a pipe.
    effect "$start_process" => start_process(words, directory, environment, ends, process) reaches World;
    /// Status is as `wait(2)` gives it. Unless Waits is `true`, this fails while the process runs.
    effect "$process_status" => process_status(process, waits, status) reaches World;
}

const TRUE: Term = atom!("true").term();

fn texts(machine: &mut Machine, terms: &[Term]) -> Outcome<Vec<String>> {
    terms.iter().map(|&it| expect_text(machine, it)).collect()
}

fn start_process(
    machine: &mut Machine,
    words: Term,
    directory: Term,
    environment: Term,
    ends: Term,
    process: Term,
) -> Outcome {
    let lists = [words, environment, ends].map(|list| expect_list(machine, list));
    let [words, environment, ends] = lists;
    let (words, environment, ends) = (words?, environment?, ends?);
    let ([program, arguments @ ..], [inherits, variables @ ..], &[input, output, error]) =
        (&words[..], &environment[..], &ends[..])
    else {
        return Err(Stop::Fail);
    };
    let mut command = Command::new(expect_text(machine, *program)?);
    command
        .args(texts(machine, arguments)?)
        .current_dir(expect_text(machine, directory)?);
    if *inherits != TRUE {
        command.env_clear();
    }
    for [name, value] in texts(machine, variables)?.as_chunks().0 {
        command.env(name, value);
    }
    let way = |end: Term| match end {
        _ if end.is_var() => Stdio::piped(),
        TRUE => Stdio::inherit(),
        _ => Stdio::null(),
    };
    command
        .stdin(way(input))
        .stdout(way(output))
        .stderr(way(error));
    let mut merged = None;
    if output.is_var() && output == error {
        let pipe =
            io::pipe().and_then(|(reader, writer)| Ok((reader, writer.try_clone()?, writer)));
        let (reader, one, other) = checked(machine, *program, pipe)?;
        command.stdout(one).stderr(other);
        merged = Some(Stream::from_pipe("pipe", reader));
    }
    let mut child = start(machine, *program, command)?;
    let pipes = [
        (
            input,
            child.stdin.take().map(|end| Stream::to_pipe("pipe", end)),
        ),
        (
            output,
            merged.or(child
                .stdout
                .take()
                .map(|end| Stream::from_pipe("pipe", end))),
        ),
        (
            error,
            child
                .stderr
                .take()
                .map(|end| Stream::from_pipe("pipe", end)),
        ),
    ];
    let number = Term::int(child.id().into());
    machine.services[&SYSTEM].children.push(child);
    for (term, stream) in pipes {
        stream.map_or(Ok(()), |stream| unify_stream(machine, term, stream))?;
    }
    machine.unify(process, number)
}

fn process_status(machine: &mut Machine, process: Term, waits: Term, status: Term) -> Outcome {
    let mut child = take_child(machine, process)?;
    if waits != TRUE && matches!(child.try_wait(), Ok(None)) {
        machine.services[&SYSTEM].children.push(child);
        return Err(Stop::Fail);
    }
    let ended = wait_for(machine, process, child)?;
    unify_integer(machine, status, platform::statuses(ended).1.into())
}
