//! The predicates written in Rust, one family to a file.

#[macro_use]
mod table;

pub mod arguments;
pub mod flags;
pub mod io;
pub mod memory;
pub mod operators;
pub mod terms;
pub mod text;
pub mod unification;

pub use table::{Builtin, Implementation, arguments};

use crate::machine::Functor;

/// Every family, with its heading in the manual.
pub static FAMILIES: &[(&str, &[Builtin])] = &[
    ("Control", crate::control::constructs::TABLE),
    ("Control", crate::control::long_calls::TABLE),
    ("Control", crate::control::loops::TABLE),
    ("Exceptions and cleanup", crate::control::exceptions::TABLE),
    ("Exceptions and cleanup", crate::control::cleanup::TABLE),
    ("The database", crate::database::updates::TABLE),
    ("The database", crate::database::properties::TABLE),
    ("The database", crate::database::references::TABLE),
    ("Unification and comparison", unification::TABLE),
    ("Type tests", terms::types::TABLE),
    ("Making and inspecting terms", terms::structure::TABLE),
    ("Variables of terms", terms::variables::TABLE),
    ("Hashing", terms::hashing::TABLE),
    ("Changing terms", terms::assignment::TABLE),
    ("Lists", terms::lists::TABLE),
    ("Sorting", terms::sorting::TABLE),
    ("Grouping solutions", terms::grouping::TABLE),
    ("Global variables and flags", terms::globals::TABLE),
    ("Global variables and arrays", terms::global_arrays::TABLE),
    ("Memory", memory::TABLE),
    ("Arithmetic", crate::arithmetic::predicates::TABLE),
    ("Atoms and characters", text::atoms::TABLE),
    ("Atoms and characters", text::parts::TABLE),
    ("Atoms and characters", text::classes::TABLE),
    ("Numbers as text", text::numbers::TABLE),
    ("Joining and splitting text", text::joining::TABLE),
    ("Strings", text::strings::TABLE),
    ("Attributed variables", crate::coroutines::attributes::TABLE),
    ("Delayed goals", crate::coroutines::delays::TABLE),
    ("Finite domains", crate::fd::predicates::TABLE),
    ("Finite domains", crate::fd::labelling::TABLE),
    ("Opening and closing streams", io::opening::TABLE),
    ("Stream properties", io::properties::TABLE),
    ("Character and byte input and output", io::characters::TABLE),
    ("Lines and keys", io::lines::TABLE),
    ("Edinburgh input and output", io::edinburgh::TABLE),
    ("Term input", io::term_input::TABLE),
    ("Term output", io::term_output::TABLE),
    ("Listing", io::listing::TABLE),
    ("Formatted output", io::formatted::TABLE),
    ("Operators and character conversion", operators::TABLE),
    ("Flags", flags::TABLE),
    ("Loading programs", crate::loader::consulting::TABLE),
    ("Loading programs", crate::loader::origins::TABLE),
    ("Loading programs", crate::loader::start_up::TABLE),
    ("Grammar rules and modules", crate::loader::rewriting::TABLE),
    ("Random numbers", crate::system::random::TABLE),
    ("Time and statistics", crate::system::statistics::TABLE),
    ("Time and statistics", crate::system::alarms::TABLE),
    ("Dates", crate::system::dates::TABLE),
    (
        "Arguments and environment",
        crate::system::environment::TABLE,
    ),
    ("File names", crate::system::paths::TABLE),
    ("Files and directories", crate::system::files::TABLE),
    ("Processes", crate::system::processes::TABLE),
    ("Messages", crate::system::messages::TABLE),
];

/// Every built-in.
pub fn all() -> impl Iterator<Item = &'static Builtin> {
    FAMILIES.iter().flat_map(|(_, table)| table.iter())
}

/// The built-in with this name and arity. The search is linear: callers keep the result.
pub fn find(functor: Functor) -> Option<&'static Builtin> {
    all().find(|builtin| builtin.functor == functor)
}
