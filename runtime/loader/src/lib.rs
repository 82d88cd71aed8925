//! The one loader: for the compiler, the interpreter and `consult/1`.
//!
//! ```text
//! source, noweb → session → link → LoadedProgram → image → start_up, hooks
//!                 (expand)  (resolve, checks)
//! ```
//!
//! A `session` reads files into a list of entries. At build time `link` makes a program of
//! them, whose `image` an engine replays in `start_up` and draws on through `hooks`. At run
//! time `consulting` has the session install them in the engine directly.
#![forbid(unsafe_code)]

#[macro_use]
extern crate ferrolog_core;
#[macro_use]
extern crate ferrolog_machine;

mod assignment;
mod checks;
mod codec;
pub mod consulting;
mod declarations;
mod diagnostics;
mod dots;
mod grammar;
mod help;
pub(crate) mod hooks;
mod image;
mod inheritance;
pub mod layers;
mod library;
mod link;
mod loaded;
pub mod manual;
mod matching;
mod module_codec;
mod names;
mod noweb;
mod openings;
mod origins;
pub mod reach;
mod resolve;
pub mod rewriting;
mod session;
mod shadowing;
mod source;
pub mod start_up;
mod state;
mod styles;
pub mod survey;
mod system;
mod terms;
#[cfg(test)]
mod tests;
mod tracing;
pub mod uncaught;
pub mod workspace;
mod written;

use std::path::PathBuf;

use ferrolog_core::builtin::Builtin;
use ferrolog_core::flags::Platform;
use ferrolog_core::hooks::{Hooks, Layer};
use ferrolog_machine::{Machine, Program};
use ferrolog_syntax::Dialect;
use session::{Interruption, Session};

pub use assignment::Assignment;
pub use diagnostics::{Diagnostic, Diagnostics, Place, Severity};
pub use dots::expand_query;
pub use loaded::{Clause, LoadedProgram, MetaArgument, Origin, Predicate};
pub use names::{Namespace, Referent};
pub use source::{Position, SourceFile};
pub use start_up::{START_GOAL, start};

/// The predicate of a module that runs when a variable with its attribute is bound.
pub const UNIFY_HOOK: &str = "attr_unify_hook";

families! {
    "Loading programs" => consulting,
    "Loading programs" => origins,
    "Loading programs" => start_up,
    "Loading programs" => styles,
    "Debugging" => help,
    "Debugging" => tracing,
    "Grammar rules and modules" => rewriting,
    "Grammar rules and modules" => inheritance,
}

/// The whole system: every layer, put together.
pub static HOOKS: Hooks = system(
    &[
        &layers::CORE,
        &layers::BUILTINS,
        &layers::FD,
        &layers::TABLING,
        &layers::LOADER,
    ],
    &[],
);

/// A system of some layers, and some built-ins of the others.
pub const fn system(
    layers: &'static [&'static Layer],
    chosen: &'static [&'static Builtin],
) -> Hooks {
    Hooks {
        layers,
        chosen,
        loader: hooks::LOADER_HOOKS,
        remainders: ferrolog_core::remainder::HOOKS,
        take_due_alarm: ferrolog_builtins::system::alarms::take_due,
        protected: std::sync::OnceLock::new(),
    }
}

/// A machine with every built-in and library.
pub fn new_machine(program: &'static Program) -> Box<Machine> {
    HOOKS.new_machine(program)
}

/// Loads files in order, as one program. The error holds the warnings too.
pub fn load_program(files: &[PathBuf], dialect: Dialect) -> Result<LoadedProgram, Diagnostics> {
    load_with_libraries(files, dialect, &[])
}

/// The same, with folders in which to look for the libraries that Ferrolog lacks.
pub fn load_with_libraries(
    files: &[PathBuf],
    dialect: Dialect,
    folders: &[PathBuf],
) -> Result<LoadedProgram, Diagnostics> {
    load_for(None, files, dialect, folders)
}

/// The same, for a program that may run on another platform.
pub fn load_for(
    platform: Option<&Platform>,
    files: &[PathBuf],
    dialect: Dialect,
    folders: &[PathBuf],
) -> Result<LoadedProgram, Diagnostics> {
    let absolute = |folder: &PathBuf| match folder.canonicalize() {
        Ok(path) if path.is_dir() => Ok(path.to_string_lossy().into_owned()),
        _ => Err(Diagnostics(vec![Diagnostic::error(format!(
            "the library folder `{}` does not exist",
            folder.display()
        ))])),
    };
    let folders: Vec<String> = folders.iter().map(absolute).collect::<Result<_, _>>()?;
    load_with(dialect, |session| {
        session.modules.library_folders.clone_from(&folders);
        platform.into_iter().for_each(|it| session.build_for(it));
        for file in files {
            session.load_path(file);
        }
        session.load_from_indexes();
    })
}

/// Loads texts, each with the name that messages show, as [`load_program`] loads files.
pub fn load_texts(texts: &[(&str, &str)], dialect: Dialect) -> Result<LoadedProgram, Diagnostics> {
    load_with(dialect, |session| {
        for (name, text) in texts {
            session.load_text(name, text);
        }
    })
}

fn load_with(dialect: Dialect, read: impl Fn(&mut Session)) -> Result<LoadedProgram, Diagnostics> {
    link::link(read_in(dialect, read))
}

/// Reads the sources in a dialect, or else in the one that they expect.
fn read_in(dialect: Dialect, read: impl Fn(&mut Session)) -> Session<'static> {
    let mut session = Session::for_build(dialect);
    read(&mut session);
    if let Some(Interruption::Dialect(expected)) = session.interruption {
        session = Session::for_build(expected);
        read(&mut session);
    }
    if let Some(Interruption::Dialect(other)) = session.interruption {
        let (one, other) = (session.syntax.dialect.name(), other.name());
        let message = format!("the sources expect both the dialect {one} and the dialect {other}");
        session.diagnostics.push(Diagnostic::error(message));
    }
    session
}
