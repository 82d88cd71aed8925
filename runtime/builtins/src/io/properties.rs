//! The properties and positions of streams (ISO 8.11.8 and 8.11.9).

use std::io::SeekFrom;

use ferrolog_core::answers::{Listed, each_of};
use ferrolog_core::arguments::{expect_atom, expect_integer};
use ferrolog_core::errors::{self};
use ferrolog_core::options::Setting;
use ferrolog_core::streams::{self, Mode, STREAMS, StreamId};
use ferrolog_core::text::Position;
use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Atom, Functor, Machine, Outcome, Stop, Term, succeed_if};

use super::CURRENT_INPUT;
use super::opening::MODES;
use super::stream_options::{BUFFERINGS, CONTENTS, Change, EOF_ACTIONS};

builtins! {
    /// Stream is open and has Property. Only the standard streams have a `file_no`.
    effect_generator "stream_property" => stream_property(stream, property) reaches Streams [Protected];
    /// Changes a stream's `alias`, `type`, `encoding`, `eof_action`, `buffer`, `newline`, `tty`, `file_name` or `line_position`, or adds a `mirror`.
    effect "set_stream" => set_stream(stream, property) reaches Streams;
    /// Stops copying what passes through Stream to Mirror; fails if it was not copied.
    effect "remove_stream_mirror" => remove_stream_mirror(stream, mirror) reaches Streams;
    /// The current input has nothing more to read.
    effect "at_end_of_stream" => at_end_of_stream() reaches Streams [Protected, Reads];
    /// Stream has nothing more to read.
    effect "at_end_of_stream" => at_end_of(stream) reaches Streams [Protected, Reads];
    /// Position is where Stream stands.
    effect "stream_position" => stream_position(stream, position) reaches Streams;
    /// Returns Stream to a position that it had.
    effect "set_stream_position" => set_stream_position(stream, position) reaches Streams [Protected];
    /// Moves Offset bytes from `bof`, `current` or `eof`. Under `swi`, Offset comes before Whence.
    effect "seek" => seek(stream, whence, offset, reached) reaches Streams;
    /// Count characters have passed through Stream.
    effect "character_count" => character_count(stream, count) reaches Streams;
    /// Count bytes have passed through Stream.
    effect "byte_count" => byte_count(stream, count) reaches Streams;
    /// Count lines have passed through Stream. Under `swi`, Count is the current line's number.
    effect "line_count" => line_count(stream, count) reaches Streams;
    /// Column is how far Stream is into its current line.
    effect "line_position" => line_position(stream, column) reaches Streams;
    /// Stream stands at this line and column, counted from 1.
    effect "stream_line_column" => stream_line_column(stream, line, column) reaches Streams;
}

const PROPERTIES: [Functor; 15] = [
    functor!("file_name", 1),
    functor!("file_no", 1),
    functor!("mode", 1),
    functor!("input", 0),
    functor!("output", 0),
    functor!("alias", 1),
    functor!("mirror", 1),
    functor!("type", 1),
    functor!("reposition", 1),
    functor!("eof_action", 1),
    functor!("buffering", 1),
    functor!("position", 1),
    functor!("end_of_stream", 1),
    functor!("encoding", 1),
    functor!("tty", 1),
];

fn stream_property(machine: &mut Machine, stream: Term, property: Term) -> Outcome<Listed> {
    let candidates = property_terms(machine, stream, property)?;
    let subject = if stream.is_var() {
        stream
    } else {
        machine.heap.new_var()
    };
    let pattern = machine.heap.new_compound(atom!("-"), &[subject, property]);
    each_of(machine, pattern, &candidates)
}

/// The `Stream-Property` pairs that may match.
fn property_terms(machine: &mut Machine, stream: Term, property: Term) -> Outcome<Vec<Term>> {
    let choices = machine.program.dialect.choices();
    let streams: Vec<StreamId> = match streams::find_stream(machine, stream) {
        _ if stream.is_var() => machine.services[&STREAMS]
            .iter()
            .map(|(id, _)| id)
            .collect(),
        Some(id) if choices.stream_property_takes_alias || stream.as_atom().is_none() => vec![id],
        _ => return Err(errors::domain_error(machine, atom!("stream"), stream)),
    };
    let wanted = machine.heap.functor(property);
    if !property.is_var() && !wanted.is_some_and(|functor| PROPERTIES.contains(&functor)) {
        return Err(errors::domain_error(
            machine,
            atom!("stream_property"),
            property,
        ));
    }
    let mut pairs = Vec::new();
    for id in streams {
        machine.reserve_words(16 * PROPERTIES.len())?;
        machine.expect_room(pairs.make_room(PROPERTIES.len()))?;
        let subject = streams::stream_term(machine, id);
        for functor in PROPERTIES
            .into_iter()
            .filter(|functor| wanted.is_none_or(|wanted| wanted == *functor))
        {
            for value in property_values(machine, id, functor.name)? {
                let property = machine
                    .heap
                    .new_compound(functor.name, &[value][..functor.arity as usize]);
                pairs.push(machine.heap.new_compound(atom!("-"), &[subject, property]));
            }
        }
    }
    Ok(pairs)
}

fn name_in<T: PartialEq>(table: &[(Atom, T)], value: T) -> Option<Atom> {
    table
        .iter()
        .find(|(_, meaning)| *meaning == value)
        .map(|(name, _)| *name)
}

/// The arguments with which a stream has a property; any one term if the property takes none.
fn property_values(machine: &mut Machine, id: StreamId, property: Atom) -> Outcome<Vec<Term>> {
    let stream = streams::stream(machine, id)?;
    let is_input = stream.mode == Mode::Read;
    let value = match property {
        atom!("file_name") => stream
            .is_file
            .then(|| stream.name.clone())
            .map(|name| machine.atoms.intern(&name)),
        atom!("file_no") => return Ok(Vec::from_iter(id.descriptor().map(Term::count))),
        atom!("mode") if id.is_standard() && !is_input => Some(atom!("append")),
        atom!("mode") => name_in(&MODES, stream.mode),
        atom!("input") => is_input.then_some(property),
        atom!("output") => (!is_input).then_some(property),
        atom!("type") => name_in(&CONTENTS, stream.content),
        atom!("encoding") => Some(if stream.is_latin1() {
            atom!("octet")
        } else {
            atom!("utf8")
        }),
        atom!("reposition") => Some(if stream.reposition {
            atom!("true")
        } else {
            atom!("false")
        }),
        atom!("eof_action") if id.is_standard() && !is_input => Some(atom!("reset")),
        atom!("eof_action") => name_in(&EOF_ACTIONS, stream.eof_action),
        atom!("buffering") => stream
            .output()
            .and_then(|output| name_in(&BUFFERINGS, output.buffering())),
        atom!("tty") => stream
            .is_terminal
            .unwrap_or_else(|| id.is_terminal())
            .then_some(atom!("true")),
        atom!("end_of_stream") => stream.input().map(|input| {
            if input.past_end {
                atom!("past")
            } else if !input.may_block() && input.peek().is_none() {
                atom!("at")
            } else {
                atom!("not")
            }
        }),
        atom!("position") => return Ok(vec![position_term(machine, id)?]),
        atom!("mirror") => {
            let mirrors = machine.services[&STREAMS].mirrors(id).into_iter();
            return Ok(mirrors
                .map(|id| streams::stream_term(machine, id))
                .collect());
        }
        _ => {
            let aliases = machine.services[&STREAMS].aliases.iter();
            return Ok(aliases
                .filter(|(_, owner)| *owner == id)
                .map(|(alias, _)| alias.term())
                .collect());
        }
    };
    Ok(value.map(Atom::term).into_iter().collect())
}

fn set_stream(machine: &mut Machine, stream: Term, property: Term) -> Outcome {
    let id = streams::any_stream(machine, stream)?;
    let option = Setting::new(machine, property, atom!("stream_property"))?;
    match Change::of(machine, option)? {
        Some(Change::ByteOrderMark(_) | Change::Lock(_) | Change::Wait(_)) => {
            option.refuse(machine)
        }
        change => change.map_or(Ok(()), |change| change.apply(machine, id)),
    }
}

fn remove_stream_mirror(machine: &mut Machine, stream: Term, mirror: Term) -> Outcome {
    let (id, mirror) = (
        streams::any_stream(machine, stream)?,
        streams::any_stream(machine, mirror)?,
    );
    let mirrors = &mut streams::stream(machine, id)?.mirrors;
    mirrors.remove(
        mirrors
            .iter()
            .position(|known| *known == mirror)
            .ok_or(Stop::Fail)?,
    );
    Ok(())
}

fn at_end_of_stream(machine: &mut Machine) -> Outcome {
    at_end_of(machine, CURRENT_INPUT)
}

fn at_end_of(machine: &mut Machine, stream: Term) -> Outcome {
    let id = streams::input_stream(machine, stream)?;
    succeed_if(streams::with_input(machine, id, |input, _| {
        input.peek().is_none()
    })?)
}

fn position_term(machine: &mut Machine, id: StreamId) -> Outcome<Term> {
    let stream = streams::stream(machine, id)?;
    let (byte_offset, position) = (stream.byte_offset() as usize, *stream.position());
    Ok(new_position(machine, byte_offset, position))
}

pub(super) fn new_position(machine: &mut Machine, byte_offset: usize, position: Position) -> Term {
    let counts = [
        byte_offset,
        position.characters,
        position.lines,
        position.column,
    ]
    .map(Term::count);
    machine
        .heap
        .new_compound(atom!("$stream_position"), &counts)
}

fn stream_position(machine: &mut Machine, stream: Term, position: Term) -> Outcome {
    let id = streams::any_stream(machine, stream)?;
    let found = position_term(machine, id)?;
    machine.unify(position, found)
}

fn move_to(machine: &mut Machine, stream: Term, id: StreamId, target: SeekFrom) -> Outcome<u64> {
    if !streams::stream(machine, id)?.reposition {
        return Err(errors::permission_error(
            machine,
            atom!("reposition"),
            atom!("stream"),
            stream,
        ));
    }
    streams::stream(machine, id)?
        .seek(target)
        .map_err(|error| streams::stream_failure(machine, id, &error))
}

fn set_stream_position(machine: &mut Machine, stream: Term, position: Term) -> Outcome {
    if position.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    let id = streams::any_stream(machine, stream)?;
    let counts = machine
        .heap
        .as_compound(position, atom!("$stream_position"));
    let counts = counts.map(|counts| counts.map(|count| usize::try_from(count.as_int()?).ok()));
    let Some([Some(offset), Some(characters), Some(lines), Some(column)]) = counts else {
        return Err(errors::domain_error(
            machine,
            atom!("stream_position"),
            position,
        ));
    };
    move_to(machine, stream, id, SeekFrom::Start(offset as u64))?;
    *streams::stream(machine, id)?.position() = Position {
        characters,
        lines,
        column,
    };
    Ok(())
}

fn seek(machine: &mut Machine, stream: Term, whence: Term, offset: Term, reached: Term) -> Outcome {
    let (whence, offset) = if whence.is_int() {
        (offset, whence)
    } else {
        (whence, offset)
    };
    let (id, distance) = (
        streams::any_stream(machine, stream)?,
        expect_integer(machine, offset)?,
    );
    let target = match expect_atom(machine, whence)? {
        atom!("bof") => u64::try_from(distance).ok().map(SeekFrom::Start),
        atom!("current") => streams::stream(machine, id)?
            .byte_offset()
            .checked_add_signed(distance)
            .map(SeekFrom::Start),
        atom!("eof") => Some(SeekFrom::End(distance)),
        _ => {
            return Err(errors::domain_error(
                machine,
                atom!("stream_seek_method"),
                whence,
            ));
        }
    };
    let target =
        target.ok_or_else(|| errors::domain_error(machine, atom!("stream_position"), offset))?;
    let found = move_to(machine, stream, id, target)? as usize;
    streams::stream(machine, id)?.position().characters = found;
    machine.unify(reached, Term::count(found))
}

fn report(
    machine: &mut Machine,
    stream: Term,
    count: Term,
    measure: impl FnOnce(Position) -> usize,
) -> Outcome {
    let id = streams::any_stream(machine, stream)?;
    if !count.is_var() {
        expect_integer(machine, count)?;
    }
    let found = measure(*streams::stream(machine, id)?.position());
    machine.unify(count, Term::count(found))
}

fn character_count(machine: &mut Machine, stream: Term, count: Term) -> Outcome {
    report(machine, stream, count, |position| position.characters)
}

fn byte_count(machine: &mut Machine, stream: Term, count: Term) -> Outcome {
    let id = streams::any_stream(machine, stream)?;
    let found = streams::stream(machine, id)?.byte_offset();
    machine.unify(count, Term::count(found as usize))
}

fn line_count(machine: &mut Machine, stream: Term, count: Term) -> Outcome {
    let first = machine.program.dialect.choices().first_line;
    report(machine, stream, count, |position| first + position.lines)
}

fn line_position(machine: &mut Machine, stream: Term, column: Term) -> Outcome {
    report(machine, stream, column, |position| position.column)
}

fn stream_line_column(machine: &mut Machine, stream: Term, line: Term, column: Term) -> Outcome {
    report(machine, stream, line, |position| position.lines + 1)?;
    report(machine, stream, machine.heap.deref(column), |position| {
        position.column + 1
    })
}
