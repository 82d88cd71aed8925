//! What every Prolog program needs above the machine: arithmetic, errors, text, streams, the
//! database, the interpreter and control.
//!
//! It knows no library. What it needs from the layers above, it gets through [`hooks`].
#![forbid(unsafe_code)]

#[macro_use]
extern crate ferrolog_machine;

#[macro_use]
pub mod builtin;

pub mod answers;
pub mod arguments;
pub mod arithmetic;
pub mod backtrace;
pub mod clock;
pub mod control;
pub mod coroutines;
pub mod database;
pub mod empty_compounds;
pub mod errands;
pub mod errors;
pub mod explanation;
pub mod family;
pub mod flags;
pub mod hooks;
pub mod interpreter;
pub mod modules;
pub mod normal_form;
pub mod options;
pub mod records;
pub mod remainder;
pub mod rights;
pub mod slots;
pub mod steps;
mod stopping;
pub mod streams;
pub mod text;
pub mod turns;
pub mod walks;

families! {
    "Control" => control::constructs,
    "Control" => control::long_calls,
    "Control" => control::loops,
    "Control" => control::bags,
    "Control" => control::shift,
    "Control" => control::guests,
    "Exceptions and cleanup" => control::exceptions,
    "Exceptions and cleanup" => control::cleanup,
    "Engines" => control::engines,
    "The database" => database::updates,
    "The database" => database::locals,
    "The database" => database::shared::search,
    "The database" => database::properties,
    "The database" => database::references,
    "The database" => control::detours,
    "Arithmetic" => arithmetic::predicates,
    "Attributed variables" => coroutines::attributes,
    "Delayed goals" => coroutines::delays,
}

/// A machine without hooks, for the tests that call no predicate.
#[cfg(test)]
fn bare_machine(dialect: ferrolog_syntax::Dialect) -> Box<ferrolog_machine::Machine> {
    let mut machine = ferrolog_machine::Machine::new(ferrolog_machine::Program::empty(dialect));
    machine.services[&flags::FLAGS].syntax.set_dialect(dialect);
    machine
}
