//! The world outside the engine: clocks, randomness, files and processes.

pub mod alarms;
pub mod attributes;
mod date_format;
pub mod dates;
pub mod environment;
pub mod files;
pub mod messages;
pub mod paths;
mod platform;
pub mod processes;
pub mod random;
pub mod spawning;
pub mod statistics;
pub mod watchdog;

use std::collections::BTreeMap;
use std::io;
use std::process::Child;

use ferrolog_core::arguments::{expect_integer, expect_partial_list};
use ferrolog_core::errors;
use ferrolog_core::streams::{self, StreamId};
use ferrolog_core::text::conversion::{expect_text, unify_atom_text};
use ferrolog_machine::{Machine, Outcome, Roots, ServiceName, Stop, Term, succeed_if};

/// Timers, the environment and child processes.
pub static SYSTEM: ServiceName<System, { ferrolog_core::slots::SHARED_ABOVE }> = ServiceName::new();

impl Roots for System {}

/// What the built-ins of this module keep.
#[derive(Default)]
pub struct System {
    timers: statistics::Timers,
    /// What the program has set and unset. The process's own environment is shared by threads,
    /// so it is left alone.
    environment: BTreeMap<String, Option<String>>,
    /// The processes that `wait/2` may ask for.
    children: Vec<Child>,
}

/// Unifies an output argument, which must be unbound or an integer.
fn unify_integer(machine: &mut Machine, term: Term, value: i64) -> Outcome {
    if !term.is_var() {
        expect_integer(machine, term)?;
    }
    let value = machine.heap.new_integer(value);
    machine.unify(term, value)
}

/// Unifies an output argument, which must be unbound or text.
fn unify_name(machine: &mut Machine, term: Term, name: &str) -> Outcome {
    if term.is_var() {
        return unify_atom_text(machine, term, name);
    }
    succeed_if(expect_name(machine, term)? == name)
}

fn unify_names(machine: &mut Machine, list: Term, names: &[String]) -> Outcome {
    expect_partial_list(machine, list)?;
    let atoms: Vec<Term> = names
        .iter()
        .map(|name| machine.atoms.intern(name).term())
        .collect();
    let made = machine.heap.new_list(&atoms);
    machine.unify(list, made)
}

/// A name for the operating system: an atom, or text in double quotes however that is read.
fn expect_name(machine: &mut Machine, term: Term) -> Outcome<String> {
    if term.as_atom().is_none() && !term.is_list_cell() && machine.heap.string(term).is_none() {
        return Err(errors::expected(machine, atom!("atom"), term));
    }
    expect_text(machine, term)
}

/// Passes on the result of a system call about `culprit`, or reports it as the dialect does.
fn checked<T>(machine: &mut Machine, culprit: Term, result: io::Result<T>) -> Outcome<T> {
    let error = match result {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    match (
        machine.program.dialect.choices().classifies_file_errors,
        error.kind(),
    ) {
        (true, io::ErrorKind::NotFound) => {
            return Err(errors::existence_error(machine, atom!("file"), culprit));
        }
        (true, io::ErrorKind::PermissionDenied) => {
            return Err(errors::permission_error(
                machine,
                atom!("access"),
                atom!("file"),
                culprit,
            ));
        }
        _ => {}
    }
    let described = error.to_string();
    let message = described.split(" (os error").next().unwrap_or_default();
    let reaction = crate::flags::flag_value(machine, atom!("os_error"))?;
    match reaction.and_then(Term::as_atom) {
        Some(atom!("fail")) => Err(Stop::Fail),
        Some(atom!("warning")) => {
            streams::write_text(machine, StreamId::ERROR, &format!("warning: {message}\n"))?;
            Err(Stop::Fail)
        }
        _ => {
            let message = machine.atoms.intern(message);
            Err(errors::error(
                machine,
                atom!("system_error"),
                &[message.term()],
            ))
        }
    }
}
