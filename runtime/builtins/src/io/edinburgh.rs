//! The input and output of DEC-10 Prolog: `see/1`, `tell/1`, `get0/1`, `put/1` and their kin.

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::streams::{self, Content, Mode, STREAMS, StreamId};
use ferrolog_core::text::conversion::{as_character, expect_code};
use ferrolog_machine::{Machine, Outcome, Term};

use super::characters::{self, Unit};
use super::opening::{file_name, open_file, unify_stream};
use super::{CURRENT_INPUT, CURRENT_OUTPUT};

builtins! {
    /// Makes a file, a stream or `user` the current input. A file already seen goes on.
    effect "see" => see(source) reaches World;
    /// Source is the current input.
    effect "seeing" => seeing(source) reaches Streams;
    /// Closes the current input.
    effect "seen" => seen() reaches Streams;
    /// Makes a file, a stream or `user` the current output. A file already told goes on.
    effect "tell" => tell(sink) reaches World;
    /// Like `tell/1`, writing at the end of the file.
    effect "append" => append(sink) reaches World;
    /// Sink is the current output.
    effect "telling" => telling(sink) reaches Streams;
    /// Closes the current output.
    effect "told" => told() reaches Streams;
    /// Reads a character code.
    effect "get0" => get0(code) reaches Streams [Reads];
    /// Reads a character code from Stream.
    effect "get0" => get0_from(stream, code) reaches Streams [Reads];
    /// Reads the code of the next character that is not layout.
    effect "get" => get(code) reaches Streams [Reads];
    /// Reads from Stream the code of the next character that is not layout.
    effect "get" => get_from(stream, code) reaches Streams [Reads];
    /// Reads up to and including the next occurrence of a character.
    effect "skip" => skip(character) reaches Streams [Reads];
    /// Reads Stream up to and including the next occurrence of a character.
    effect "skip" => skip_in(stream, character) reaches Streams [Reads];
    /// Writes a character, given by its code or as an atom.
    effect "put" => put(character) reaches Streams [BindsNothing];
    /// Writes a character to Stream.
    effect "put" => put_to(stream, character) reaches Streams [BindsNothing];
    /// Writes as many spaces as Count evaluates to.
    effect "tab" => tab(count) reaches Streams [BindsNothing, Safe];
    /// Writes spaces to Stream.
    effect "tab" => tab_to(stream, count) reaches Streams [BindsNothing, Safe];
}

/// The stream that `see/1` or `tell/1` means, opened if need be.
fn resolve(machine: &mut Machine, target: Term, mode: Mode) -> Outcome<StreamId> {
    let is_stream = streams::find_stream(machine, target).is_some()
        || streams::as_stream_id(machine, target).is_some();
    if is_stream || target == atom!("user").term() {
        return if mode == Mode::Read {
            streams::input_stream(machine, target)
        } else {
            streams::output_stream(machine, target)
        };
    }
    let name = file_name(machine, target)?;
    let known = machine.services[&STREAMS].iter().find(|(_, stream)| {
        stream.edinburgh
            && stream.name == name
            && (stream.mode == Mode::Read) == (mode == Mode::Read)
    });
    if let Some((id, _)) = known {
        return Ok(id);
    }
    let id = open_file(machine, target, mode, &[])?;
    streams::stream(machine, id)?.edinburgh = true;
    Ok(id)
}

fn describe(machine: &mut Machine, id: StreamId, description: Term) -> Outcome {
    if id == StreamId::INPUT || id == StreamId::OUTPUT {
        return machine.unify(description, atom!("user").term());
    }
    if !streams::stream(machine, id)?.edinburgh
        || !machine.program.dialect.choices().seeing_gives_file_name
    {
        return unify_stream(machine, description, id);
    }
    let name = streams::stream(machine, id)?.name.clone();
    let name = machine.atoms.intern(&name);
    machine.unify(description, name.term())
}

fn see(machine: &mut Machine, source: Term) -> Outcome {
    machine.services[&STREAMS].current_input = resolve(machine, source, Mode::Read)?;
    Ok(())
}

fn seeing(machine: &mut Machine, source: Term) -> Outcome {
    describe(machine, machine.services[&STREAMS].current_input, source)
}

fn seen(machine: &mut Machine) -> Outcome {
    streams::close_stream(machine, machine.services[&STREAMS].current_input)
}

fn tell(machine: &mut Machine, sink: Term) -> Outcome {
    machine.services[&STREAMS].current_output = resolve(machine, sink, Mode::Write)?;
    Ok(())
}

fn append(machine: &mut Machine, sink: Term) -> Outcome {
    machine.services[&STREAMS].current_output = resolve(machine, sink, Mode::Append)?;
    Ok(())
}

fn telling(machine: &mut Machine, sink: Term) -> Outcome {
    describe(machine, machine.services[&STREAMS].current_output, sink)
}

fn told(machine: &mut Machine) -> Outcome {
    let id = std::mem::replace(
        &mut machine.services[&STREAMS].current_output,
        StreamId::OUTPUT,
    );
    streams::close_stream(machine, id)
}

fn get0(machine: &mut Machine, code: Term) -> Outcome {
    get0_from(machine, CURRENT_INPUT, code)
}

fn get0_from(machine: &mut Machine, stream: Term, code: Term) -> Outcome {
    characters::get(machine, stream, code, Unit::Code)
}

fn find(
    machine: &mut Machine,
    stream: Term,
    wanted: impl Fn(char) -> bool,
) -> Outcome<Option<char>> {
    let id = streams::input_stream(machine, stream)?;
    streams::read_with(machine, id, Content::Text, |input, _| {
        std::iter::from_fn(|| input.take()).find(|next| wanted(*next))
    })
}

fn get(machine: &mut Machine, code: Term) -> Outcome {
    get_from(machine, CURRENT_INPUT, code)
}

fn get_from(machine: &mut Machine, stream: Term, code: Term) -> Outcome {
    let found = find(machine, stream, |character| character > ' ')?;
    let found = Unit::Code.term(machine, found);
    machine.unify(code, found)
}

/// A character given as an atom, as a text of one character, or as an expression for its code.
fn character_of(machine: &mut Machine, term: Term) -> Outcome<char> {
    let only = |text: &str| {
        text.chars()
            .next()
            .filter(|first| first.len_utf8() == text.len())
    };
    if let Some(character) =
        as_character(machine, term).or_else(|| only(machine.heap.string(term)?))
    {
        return Ok(character);
    }
    let code = ferrolog_core::arithmetic::evaluate(machine, term)?;
    expect_code(machine, code)
}

fn skip(machine: &mut Machine, character: Term) -> Outcome {
    skip_in(machine, CURRENT_INPUT, character)
}

fn skip_in(machine: &mut Machine, stream: Term, character: Term) -> Outcome {
    let wanted = character_of(machine, character)?;
    find(machine, stream, |character| character == wanted).map(drop)
}

fn put(machine: &mut Machine, character: Term) -> Outcome {
    put_to(machine, CURRENT_OUTPUT, character)
}

fn put_to(machine: &mut Machine, stream: Term, character: Term) -> Outcome {
    let code = Term::count(character_of(machine, character)? as usize);
    characters::put(machine, stream, code, Unit::Code)
}

fn tab(machine: &mut Machine, count: Term) -> Outcome {
    tab_to(machine, CURRENT_OUTPUT, count)
}

fn tab_to(machine: &mut Machine, stream: Term, count: Term) -> Outcome {
    let id = streams::output_stream(machine, stream)?;
    let count = ferrolog_core::arithmetic::evaluate(machine, count)?;
    let count = usize::try_from(expect_integer(machine, count)?).unwrap_or(0);
    machine.expect_room(count <= machine.memory_limit / 4)?;
    machine.expect_space(count)?;
    streams::write_text(machine, id, &" ".repeat(count))
}
