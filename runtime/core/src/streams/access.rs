//! From a stream argument to its stream, with the errors of ISO 8.11.

use std::io;

use ferrolog_machine::{Atom, Machine, Outcome, Stop, Term};

use super::{Channel, Content, Mode, Stream, StreamId};
use crate::streams::STREAMS;
use crate::{errors, rights};

/// The term `'$stream'(Number)`.
pub fn stream_term(machine: &mut Machine, id: StreamId) -> Term {
    machine
        .heap
        .new_compound(atom!("$stream"), &[Term::count(id.0)])
}

/// The stream that a `'$stream'/1` term names, open or not.
#[inline]
pub fn as_stream_id(machine: &Machine, term: Term) -> Option<StreamId> {
    let [number] = machine.heap.as_compound(term, atom!("$stream"))?;
    usize::try_from(number.as_int()?).ok().map(StreamId)
}

/// The open stream that a term or an alias names.
pub fn find_stream(machine: &mut Machine, term: Term) -> Option<StreamId> {
    match machine.heap.deref(term).as_atom() {
        Some(alias) => {
            let has_current = machine
                .program
                .dialect
                .choices()
                .current_streams_are_aliases;
            let streams = &machine.services[&STREAMS];
            streams.with_alias(alias).or(match alias {
                atom!("current_input") if has_current => Some(streams.current_input),
                atom!("current_output") if has_current => Some(streams.current_output),
                _ => None,
            })
        }
        None => {
            as_stream_id(machine, term).filter(|id| machine.services[&STREAMS].get(*id).is_some())
        }
    }
}

/// The open stream that an argument must name.
pub fn any_stream(machine: &mut Machine, term: Term) -> Outcome<StreamId> {
    let term = machine.heap.deref(term);
    machine.services[&STREAMS].last_alias = term.as_atom();
    match find_stream(machine, term) {
        Some(id) if rights::is_guest(machine) && !is_open_to_guests(machine, id) => Err(
            errors::permission_error(machine, atom!("access"), atom!("sandboxed_stream"), term),
        ),
        Some(id) => Ok(id),
        None if term.is_var() => Err(errors::instantiation_error(machine)),
        None if term.as_atom().is_some() || as_stream_id(machine, term).is_some() => {
            Err(errors::existence_error(machine, atom!("stream"), term))
        }
        None => Err(errors::domain_error(
            machine,
            atom!("stream_or_alias"),
            term,
        )),
    }
}

fn is_open_to_guests(machine: &mut Machine, id: StreamId) -> bool {
    let output = machine.services[&STREAMS].get(id).and_then(Stream::output);
    output.is_some_and(|it| id.is_standard() || it.is_in_memory())
}

/// The input stream that an argument must name.
#[inline]
pub fn input_stream(machine: &mut Machine, term: Term) -> Outcome<StreamId> {
    plain_stream(machine, term, Mode::Read).map_or_else(|| any_input_stream(machine, term), Ok)
}

/// The stream that a stream term or the name of the current one stands for, if it has this direction.
#[inline(always)]
fn plain_stream(machine: &mut Machine, term: Term, mode: Mode) -> Option<StreamId> {
    let named = if term.is_atom() {
        None
    } else {
        Some(as_stream_id(machine, term).filter(|_| !rights::is_guest(machine))?)
    };
    let streams = &mut machine.services[&STREAMS];
    let id = match (term.as_atom(), mode) {
        (Some(atom!("current_input")), Mode::Read) => streams.current_input,
        (Some(atom!("current_output")), Mode::Write) => streams.current_output,
        _ => named.inspect(|_| streams.last_alias = None)?,
    };
    (streams.get(id)?.input().is_some() == (mode == Mode::Read)).then_some(id)
}

#[inline(never)]
fn any_input_stream(machine: &mut Machine, term: Term) -> Outcome<StreamId> {
    let id = match machine.heap.deref(term).as_atom() {
        Some(atom!("user")) => StreamId::INPUT,
        Some(atom!("current_input")) => machine.services[&STREAMS].current_input,
        _ => any_stream(machine, term)?,
    };
    match stream(machine, id)?.channel {
        Channel::Input(_) => Ok(id),
        Channel::Output(_) => Err(errors::permission_error(
            machine,
            atom!("input"),
            atom!("stream"),
            term,
        )),
    }
}

/// The output stream that an argument must name.
#[inline]
pub fn output_stream(machine: &mut Machine, term: Term) -> Outcome<StreamId> {
    plain_stream(machine, term, Mode::Write).map_or_else(|| any_output_stream(machine, term), Ok)
}

#[inline(never)]
fn any_output_stream(machine: &mut Machine, term: Term) -> Outcome<StreamId> {
    let id = match machine.heap.deref(term).as_atom() {
        Some(atom!("user")) => StreamId::OUTPUT,
        Some(atom!("current_output")) => machine.services[&STREAMS].current_output,
        _ => any_stream(machine, term)?,
    };
    match stream(machine, id)?.channel {
        Channel::Output(_) => Ok(id),
        Channel::Input(_) => Err(errors::permission_error(
            machine,
            atom!("output"),
            atom!("stream"),
            term,
        )),
    }
}

pub fn stream(machine: &mut Machine, id: StreamId) -> Outcome<&mut Stream> {
    if machine.services[&STREAMS].get(id).is_none() {
        let culprit = stream_term(machine, id);
        return Err(errors::existence_error(machine, atom!("stream"), culprit));
    }
    machine.services[&STREAMS].get(id).ok_or(Stop::Fail)
}

/// Throws `permission_error(Action, Kind, Stream)`, naming the stream as its caller did.
pub fn stream_refusal(machine: &mut Machine, action: Atom, kind: Atom, id: StreamId) -> Stop {
    let streams = &machine.services[&STREAMS];
    let culprit = match streams
        .last_alias
        .filter(|alias| streams.with_alias(*alias) == Some(id))
    {
        Some(alias) => alias.term(),
        None => stream_term(machine, id),
    };
    errors::permission_error(machine, action, kind, culprit)
}

/// Checks that a stream is of the type that an operation needs.
pub fn expect_content(
    machine: &mut Machine,
    id: StreamId,
    action: Atom,
    wanted: Content,
) -> Outcome<&mut Stream> {
    match stream(machine, id)?.content {
        found if found == wanted => stream(machine, id),
        Content::Text => Err(stream_refusal(machine, action, atom!("text_stream"), id)),
        Content::Binary => Err(stream_refusal(machine, action, atom!("binary_stream"), id)),
    }
}

/// Throws what the system reported about a stream. When standard output has lost its
/// reader, the program ends instead, as other tools in a pipeline do.
#[cold]
pub fn stream_failure(machine: &mut Machine, id: StreamId, error: &io::Error) -> Stop {
    match error.kind() {
        _ if machine.services[&STREAMS].has_lost_reader(id, error) => {
            crate::stopping::halt(machine, 0)
        }
        io::ErrorKind::OutOfMemory => machine.out_of_memory(),
        _ => {
            let name = machine.services[&STREAMS]
                .get(id)
                .map_or("stream", |stream| &stream.name);
            let message = machine.atoms.intern(&format!("{name}: {error}"));
            errors::error(machine, atom!("system_error"), &[message.term()])
        }
    }
}
