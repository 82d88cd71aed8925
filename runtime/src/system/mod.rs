//! The world outside the engine: clocks, randomness, files and processes.

pub mod alarms;
pub mod clock;
mod date_format;
pub mod dates;
pub mod environment;
pub mod files;
pub mod messages;
pub mod paths;
mod platform;
pub mod processes;
pub mod random;
pub mod statistics;
pub(crate) mod watchdog;

use std::collections::BTreeMap;
use std::io;
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ferrolog_syntax::Dialect;

use crate::machine::{Machine, Outcome, Stop, Term, succeed_if};
use crate::streams::StreamId;

/// What the built-ins of this module keep.
#[derive(Default)]
pub struct System {
    random: Option<Box<random::Generator>>,
    timers: statistics::Timers,
    alarms: alarms::Alarms,
    /// Set by an engine's cancel handle, whose interrupt no time limit may take for its own.
    pub(crate) is_cancelled: Arc<AtomicBool>,
    /// What the program has set and unset. The process's own environment is shared by threads,
    /// so it is left alone.
    environment: BTreeMap<String, Option<String>>,
    /// The processes that `wait/2` may ask for.
    children: Vec<Child>,
}

/// Unifies an output argument, which must be unbound or an integer.
fn unify_integer(machine: &mut Machine, term: Term, value: i64) -> Outcome {
    if !term.is_var() {
        machine.expect_integer(term)?;
    }
    let value = machine.heap.new_integer(value);
    machine.unify(term, value)
}

/// Unifies an output argument, which must be unbound or text.
fn unify_name(machine: &mut Machine, term: Term, name: &str) -> Outcome {
    if term.is_var() {
        return machine.unify_atom_text(term, name);
    }
    succeed_if(expect_name(machine, term)? == name)
}

fn unify_names(machine: &mut Machine, list: Term, names: &[String]) -> Outcome {
    machine.expect_partial_list(list)?;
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
        return Err(machine.expected(atom!("atom"), term));
    }
    machine.expect_text(term)
}

/// Passes on the result of a system call about `culprit`, or reports it as the dialect does.
fn checked<T>(machine: &mut Machine, culprit: Term, result: io::Result<T>) -> Outcome<T> {
    let error = match result {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    match (machine.program.dialect, error.kind()) {
        (Dialect::Swi, io::ErrorKind::NotFound) => {
            return Err(machine.existence_error(atom!("file"), culprit));
        }
        (Dialect::Swi, io::ErrorKind::PermissionDenied) => {
            return Err(machine.permission_error(atom!("access"), atom!("file"), culprit));
        }
        _ => {}
    }
    let described = error.to_string();
    let message = described.split(" (os error").next().unwrap_or_default();
    let reaction = crate::builtins::flags::flag_value(machine, atom!("os_error"))?;
    match reaction.and_then(Term::as_atom) {
        Some(atom!("fail")) => Err(Stop::Fail),
        Some(atom!("warning")) => {
            machine.write_text(StreamId::ERROR, &format!("warning: {message}\n"))?;
            Err(Stop::Fail)
        }
        _ => {
            let message = machine.atoms.intern(message);
            Err(machine.error(atom!("system_error"), &[message.term()]))
        }
    }
}
