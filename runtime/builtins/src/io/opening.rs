//! Opening, choosing and closing streams (ISO 8.11.1 to 8.11.7).

use std::fs::{File, OpenOptions};
use std::io::{self, SeekFrom};
use std::path::Path;

use ferrolog_core::arguments::expect_atom;
use ferrolog_core::control::MAX_NESTING;
use ferrolog_core::errors::{self, in_context};
use ferrolog_core::options::Setting;
use ferrolog_core::streams::{
    self, Channel, EofAction, Input, Mode, Output, Recoding, STREAMS, Stream, StreamId,
};
use ferrolog_core::text::conversion::{expect_text, text_in_form};
use ferrolog_machine::{Atom, Machine, Outcome, Stop, Term, View, succeed_if};
use ferrolog_syntax::Quotes;

use super::CURRENT_OUTPUT;
use super::formatted::TextSink;
use super::stream_options::{Change, Lock, recode};
use crate::system::paths::expect_path;

#[cfg(unix)]
use rustix::io::Errno;

builtins! {
    /// Opens a file in the Mode `read`, `write` or `append`.
    effect "open" => open(file, mode, stream) reaches World [Protected];
    /// Opens a file as Options say.
    effect "open" => open_with(file, mode, stream, options) reaches World [Protected];
    /// Opens a stream that reads a text.
    effect "open_string" => open_string(text, stream) reaches Streams;
    /// Opens a stream that discards what it is given.
    effect "open_null_stream" => open_null_stream(stream) reaches Streams;
    /// Opens a stream that collects text.
    effect "$open_capture" => open_capture(sink, stream) reaches Streams [Safe];
    /// Opens a stream that collects the text of `portray/1`.
    effect "$open_portrayal" => open_portrayal(stream) reaches Streams [Safe];
    /// Closes a stream that collects text, and gives the text to a sink such as `atom(A)`.
    effect "$close_capture" => close_capture(stream, sink) reaches Streams [Safe];
    /// Opens a stream that collects text, and keeps it when it is closed.
    effect "$open_kept_text" => open_kept_text(stream) reaches Streams;
    /// Takes the text of such a stream, once it is closed.
    effect "$closed_text" => closed_text(stream, string) reaches Streams;
    /// Closes a stream.
    effect "close" => close(stream) reaches Streams [Protected, Safe];
    /// Closes a stream. With `force(true)`, a failure to write its last output is ignored.
    effect "close" => close_with(stream, options) reaches Streams [Protected, Safe];
    /// Stream is the current input.
    effect "current_input" => current_input(stream) reaches Streams [Protected];
    /// Stream is the current output.
    effect "current_output" => current_output(stream) reaches Streams [Protected, Safe];
    /// Makes Stream the current input.
    effect "set_input" => set_input(stream) reaches Streams [Protected];
    /// Makes Stream the current output.
    effect "set_output" => set_output(stream) reaches Streams [Protected, Safe];
    /// Passes on what the current output has buffered.
    effect "flush_output" => flush_output() reaches Streams [Protected, BindsNothing, Safe];
    /// Passes on what Stream has buffered.
    effect "flush_output" => flush_output_of(stream) reaches Streams [Protected, BindsNothing, Safe];
    /// Passes on what standard output has buffered.
    effect "ttyflush" => ttyflush() reaches Streams;
    /// Term is an open stream or the alias of one.
    effect "is_stream" => is_stream(term) reaches Streams;
}

/// Each call of `portray/1` follows a walk over its term, so a runaway has to end sooner.
const MAX_PORTRAY_NESTING: usize = 1000;

pub(super) const MODES: [(Atom, Mode); 3] = [
    (atom!("read"), Mode::Read),
    (atom!("write"), Mode::Write),
    (atom!("append"), Mode::Append),
];
fn open(machine: &mut Machine, file: Term, mode: Term, stream: Term) -> Outcome {
    open_with(machine, file, mode, stream, Term::NIL)
}

fn open_with(
    machine: &mut Machine,
    file: Term,
    mode: Term,
    stream: Term,
    options: Term,
) -> Outcome {
    if file.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    let name = expect_atom(machine, mode)?;
    let options = Setting::list(machine, options, atom!("stream_option"))?;
    expect_unbound(machine, stream)?;
    let Some(&(_, mode)) = MODES.iter().find(|(known, _)| *known == name) else {
        return Err(errors::domain_error(machine, atom!("io_mode"), mode));
    };
    let mut changes = Vec::new();
    for option in options {
        let change = Change::of(machine, option)?;
        let is_impossible = match change {
            Some(Change::Alias(alias)) => machine.services[&STREAMS].with_alias(alias).is_some(),
            Some(Change::Reposition(true)) => mode == Mode::Append,
            _ => false,
        };
        if is_impossible {
            return Err(errors::permission_error(
                machine,
                atom!("open"),
                atom!("source_sink"),
                option.term,
            ));
        }
        changes.extend(change);
    }
    let id = open_file(machine, file, mode, &changes)?;
    unify_stream(machine, stream, id)
}

fn expect_unbound(machine: &mut Machine, stream: Term) -> Outcome {
    if stream.is_var() {
        Ok(())
    } else {
        Err(errors::uninstantiation_error(machine, stream))
    }
}

pub(super) fn unify_stream(machine: &mut Machine, term: Term, id: StreamId) -> Outcome {
    let stream = streams::stream_term(machine, id);
    machine.unify(term, stream)
}

pub(super) fn file_name(machine: &mut Machine, file: Term) -> Outcome<String> {
    match machine.heap.view(file) {
        View::Var | View::Atom(_) | View::String => expect_text(machine, file),
        _ if file.is_list_cell() && machine.program.dialect.choices().file_names_may_be_lists => {
            expect_text(machine, file)
        }
        _ => Err(errors::domain_error(machine, atom!("source_sink"), file)),
    }
}

pub(super) fn open_file(
    machine: &mut Machine,
    file: Term,
    mode: Mode,
    changes: &[Change],
) -> Outcome<StreamId> {
    let name = file_name(machine, file)?;
    let path = expect_path(machine, file)?;
    let mut stream = file_stream(&name, &path, mode, changes)
        .map_err(|error| opening_error(machine, file, &error))?;
    if !stream.reposition && changes.contains(&Change::Reposition(true)) {
        let option = machine
            .heap
            .new_compound(atom!("reposition"), &[atom!("true").term()]);
        return Err(errors::permission_error(
            machine,
            atom!("open"),
            atom!("source_sink"),
            option,
        ));
    }
    if machine.program.dialect.choices().reading_past_end_raises {
        stream.eof_action = EofAction::Error;
    }
    let id = machine.services[&STREAMS].add(stream);
    let prepared = prepare(machine, id, mode, changes);
    prepared.inspect_err(|_| drop(machine.services[&STREAMS].remove(id)))?;
    Ok(id)
}

/// Applies the options to a new stream, and reads or writes its byte order mark.
fn prepare(machine: &mut Machine, id: StreamId, mode: Mode, changes: &[Change]) -> Outcome {
    // Looking ahead in a pipe or a terminal would wait.
    let seeks_mark = streams::stream(machine, id)?.reposition
        && !changes.contains(&Change::ByteOrderMark(false));
    let mut recoding = Recoding::default();
    for change in changes {
        if !change.add_to(&mut recoding, mode) {
            change.apply(machine, id)?;
        }
    }
    if let Some(input) = streams::stream(machine, id)?.input().filter(|_| seeks_mark) {
        recoding.utf16 = input.marked_order().or(recoding.utf16);
    }
    recode(machine, id, recoding)?;
    let stream = streams::stream(machine, id)?;
    if let Some(input) = stream.input().filter(|_| seeks_mark) {
        input.skip_byte_order_mark();
    } else if mode == Mode::Write
        && changes.contains(&Change::ByteOrderMark(true))
        && !stream.is_latin1()
    {
        streams::write_text(machine, id, "\u{feff}")?;
        *streams::stream(machine, id)?.position() = Default::default();
    }
    Ok(())
}

fn take_lock(file: &File, lock: Lock, waits: bool) -> io::Result<()> {
    match (lock, waits) {
        (Lock::None, _) => Ok(()),
        (Lock::Shared, true) => file.lock_shared(),
        (Lock::Shared, false) => Ok(file.try_lock_shared()?),
        (Lock::Exclusive, true) => file.lock(),
        (Lock::Exclusive, false) => Ok(file.try_lock()?),
    }
}

fn file_stream(name: &str, path: &Path, mode: Mode, changes: &[Change]) -> io::Result<Stream> {
    let lock = changes.iter().rev().find_map(|change| match change {
        Change::Lock(lock) => Some(*lock),
        _ => None,
    });
    let file = OpenOptions::new()
        .read(mode == Mode::Read)
        .write(mode == Mode::Write)
        .truncate(mode == Mode::Write && lock.is_none())
        .append(mode == Mode::Append)
        .create(mode != Mode::Read)
        .open(path)?;
    if let Some(lock) = lock {
        take_lock(&file, lock, !changes.contains(&Change::Wait(false)))?;
        // Another's text must stay until the lock is ours.
        if mode == Mode::Write && file.metadata()?.is_file() {
            file.set_len(0)?;
        }
    }
    let metadata = file.metadata()?;
    let channel = match mode {
        _ if metadata.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Mode::Read if metadata.is_file() => Channel::Input(Input::from_file(file)),
        Mode::Read => Channel::Input(Input::from_pipe(Box::new(file))),
        Mode::Write | Mode::Append => Channel::Output(Output::to_file(file)),
    };
    let reposition = metadata.is_file() && mode != Mode::Append;
    let mut stream = Stream {
        mode,
        reposition,
        is_file: true,
        ..Stream::new(name, channel)
    };
    if mode == Mode::Append && metadata.is_file() {
        stream.seek(SeekFrom::End(0))?;
    }
    Ok(stream)
}

fn opening_error(machine: &mut Machine, file: Term, error: &io::Error) -> Stop {
    use io::ErrorKind::{
        InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound, PermissionDenied,
        ReadOnlyFilesystem, WouldBlock,
    };
    match error.kind() {
        NotFound | NotADirectory => errors::existence_error(machine, atom!("source_sink"), file),
        InvalidInput | InvalidFilename => errors::domain_error(machine, atom!("source_sink"), file),
        PermissionDenied | IsADirectory | ReadOnlyFilesystem | WouldBlock => {
            errors::permission_error(machine, atom!("open"), atom!("source_sink"), file)
        }
        #[cfg(unix)]
        _ if matches!(
            Errno::from_io_error(error),
            Some(Errno::MFILE | Errno::NFILE)
        ) =>
        {
            errors::resource_error(machine, atom!("max_files"))
        }
        _ => {
            let message = machine.atoms.intern(&error.to_string());
            errors::error(machine, atom!("system_error"), &[message.term()])
        }
    }
}

/// Opens a stream that has no file, and so no limit on its kind but memory.
fn add_stream(machine: &mut Machine, term: Term, stream: Stream, text_bytes: usize) -> Outcome {
    expect_unbound(machine, term)?;
    let id = machine.services[&STREAMS].add(stream);
    let charged = streams::charge_stream(machine, id, 2 * size_of::<Stream>() + text_bytes);
    charged.inspect_err(|_| drop(machine.services[&STREAMS].remove(id)))?;
    unify_stream(machine, term, id)
}

fn open_string(machine: &mut Machine, text: Term, stream: Term) -> Outcome {
    let mut text = expect_text(machine, text)?;
    let bytes = text.len();
    text.shrink_to_fit();
    add_stream(machine, stream, Stream::memory_input(text), bytes)
}

fn open_null_stream(machine: &mut Machine, stream: Term) -> Outcome {
    add_stream(
        machine,
        stream,
        Stream::writing("null", Box::new(io::sink())),
        0,
    )
}

fn expect_sink(machine: &mut Machine, sink: Term) -> Outcome<TextSink> {
    match TextSink::of(machine, sink) {
        Some(sink) => Ok(sink),
        None if sink.is_var() => Err(errors::instantiation_error(machine)),
        None => Err(errors::domain_error(machine, atom!("output_sink"), sink)),
    }
}

fn open_capture(machine: &mut Machine, sink: Term, stream: Term) -> Outcome {
    expect_sink(machine, sink)?;
    let opened = open_nested(machine, stream, 1);
    in_context(machine, functor!("with_output_to", 2), opened)
}

fn open_portrayal(machine: &mut Machine, stream: Term) -> Outcome {
    let opened = open_nested(machine, stream, MAX_NESTING / MAX_PORTRAY_NESTING);
    in_context(machine, functor!("portray", 1), opened)
}

/// Opens a stream that collects text, some levels deeper than the current output.
fn open_nested(machine: &mut Machine, term: Term, levels: usize) -> Outcome {
    let outer = machine.services[&STREAMS].current_output;
    let nesting = streams::stream(machine, outer)?.nesting + levels;
    if nesting > MAX_NESTING {
        return Err(errors::resource_error(machine, atom!("nesting")));
    }
    let stream = Stream {
        nesting,
        ..Stream::memory_output()
    };
    add_stream(machine, term, stream, 0)
}

fn open_kept_text(machine: &mut Machine, term: Term) -> Outcome {
    add_stream(
        machine,
        term,
        Stream {
            keeps_text: true,
            ..Stream::memory_output()
        },
        0,
    )
}

fn closed_text(machine: &mut Machine, stream: Term, string: Term) -> Outcome {
    let id = streams::as_stream_id(machine, stream).ok_or(Stop::Fail)?;
    let text = machine.services[&STREAMS].take_kept(id).ok_or(Stop::Fail)?;
    let found = text_in_form(machine, &text, Quotes::String, Term::NIL)?;
    machine.unify(string, found)
}

fn close_capture(machine: &mut Machine, stream: Term, sink: Term) -> Outcome {
    let (id, sink) = (
        streams::output_stream(machine, stream)?,
        expect_sink(machine, sink)?,
    );
    let text = if id.is_standard() {
        None
    } else {
        machine.services[&STREAMS].take_text(id)
    };
    let text =
        text.ok_or_else(|| errors::domain_error(machine, atom!("term_stream_or_alias"), stream))?;
    streams::close_stream(machine, id)?;
    sink.receive(machine, &text)
}

fn close(machine: &mut Machine, stream: Term) -> Outcome {
    close_with(machine, stream, Term::NIL)
}

fn close_with(machine: &mut Machine, stream: Term, options: Term) -> Outcome {
    if stream.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    let mut force = false;
    for option in Setting::list(machine, options, atom!("close_option"))? {
        force = if option.name == atom!("force") {
            option.switch(machine)?
        } else {
            option.refuse(machine)?
        };
    }
    let id = streams::any_stream(machine, stream)?;
    if force && let Some(output) = streams::stream(machine, id)?.output() {
        let _ = output.flush();
    }
    streams::close_stream(machine, id)
}

fn current_stream(machine: &mut Machine, stream: Term, current: StreamId) -> Outcome {
    let is_alias =
        stream.as_atom().is_some() && !machine.program.dialect.choices().current_stream_takes_alias;
    match streams::find_stream(machine, stream) {
        _ if stream.is_var() => unify_stream(machine, stream, current),
        Some(id) if !is_alias => succeed_if(id == current),
        _ => Err(errors::domain_error(machine, atom!("stream"), stream)),
    }
}

fn current_input(machine: &mut Machine, stream: Term) -> Outcome {
    current_stream(machine, stream, machine.services[&STREAMS].current_input)
}

fn current_output(machine: &mut Machine, stream: Term) -> Outcome {
    current_stream(machine, stream, machine.services[&STREAMS].current_output)
}

fn set_input(machine: &mut Machine, stream: Term) -> Outcome {
    machine.services[&STREAMS].current_input = streams::input_stream(machine, stream)?;
    Ok(())
}

fn set_output(machine: &mut Machine, stream: Term) -> Outcome {
    machine.services[&STREAMS].current_output = streams::output_stream(machine, stream)?;
    Ok(())
}

fn flush_output(machine: &mut Machine) -> Outcome {
    flush_output_of(machine, CURRENT_OUTPUT)
}

fn flush_output_of(machine: &mut Machine, stream: Term) -> Outcome {
    let id = streams::output_stream(machine, stream)?;
    streams::flush_stream(machine, id)
}

fn ttyflush(machine: &mut Machine) -> Outcome {
    streams::flush_stream(machine, StreamId::OUTPUT)
}

fn is_stream(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(streams::find_stream(machine, term).is_some())
}
