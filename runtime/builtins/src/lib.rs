//! The predicates written in Rust that the core does not need, one family to a file.
#![forbid(unsafe_code)]

#[macro_use]
extern crate ferrolog_core;
#[macro_use]
extern crate ferrolog_machine;

pub mod flags;
mod io;
mod memory;
mod operators;
mod swi_flags;
pub mod system;
pub mod terms;
mod text;
mod threads;
pub mod unification;

families! {
    "Unification and comparison" => unification,
    "Type tests" => terms::types,
    "Making and inspecting terms" => terms::structure,
    "Variables of terms" => terms::variables,
    "Variables of terms" => terms::skeletons,
    "Hashing" => terms::hashing,
    "Changing terms" => terms::assignment,
    "Lists" => terms::lists,
    "Sorting" => terms::sorting,
    "Grouping solutions" => terms::grouping,
    "Global variables and flags" => terms::globals,
    "Global variables and arrays" => terms::global_arrays,
    "Memory" => memory,
    "Atoms and characters" => text::atoms,
    "Atoms and characters" => text::parts,
    "Atoms and characters" => text::classes,
    "Numbers as text" => text::numbers,
    "Regular expressions" => text::patterns,
    "Joining and splitting text" => text::joining,
    "Strings" => text::strings,
    "Opening and closing streams" => io::opening,
    "Stream properties" => io::properties,
    "Character and byte input and output" => io::characters,
    "Lines and keys" => io::lines,
    "Edinburgh input and output" => io::edinburgh,
    "Term input" => io::term_input,
    "Term output" => io::term_output,
    "Listing" => io::listing,
    "Formatted output" => io::formatted,
    "Operators and character conversion" => operators,
    "Flags" => flags,
    "Random numbers" => system::random,
    "Time and statistics" => system::statistics,
    "Time and statistics" => system::alarms,
    "Dates" => system::dates,
    "Arguments and environment" => system::environment,
    "File names" => system::paths,
    "Files and directories" => system::files,
    "Files and directories" => system::attributes,
    "Processes" => system::processes,
    "Processes" => system::spawning,
    "Threads" => threads::running,
    "Threads" => threads::queues,
    "Threads" => threads::mutexes,
    "Messages" => system::messages,
}
