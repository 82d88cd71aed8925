//! The state that an engine keeps outside the machine core.
//!
//! Every part starts empty, so that making an engine allocates next to nothing.

use crate::machine::{Atom, Roots, Term};

/// The core carries this for the built-ins, and sees it only through [`Roots`].
#[derive(Default)]
pub struct Services {
    /// The predicate table and its clauses.
    pub(crate) database: crate::database::Database,
    /// The compiled bodies of interpreted clauses.
    pub(crate) routines: crate::interpreter::Routines,
    /// The state of queries and cleanup handlers.
    pub(crate) control: crate::control::Control,
    /// The finite-domain solver.
    pub(crate) constraints: crate::fd::State,
    /// Operators, and the flags that decide how terms read.
    pub syntax: ferrolog_syntax::Syntax,
    /// Modules, and the files that have been consulted.
    pub(crate) loader: crate::loader::State,
    /// The other Prolog flags.
    pub flags: crate::flags::Flags,
    /// Global variables and flags.
    pub globals: crate::builtins::terms::globals::Globals,
    /// The open streams.
    pub streams: crate::streams::Streams,
    /// The buffer and counters of the text built-ins.
    pub text_scratch: crate::builtins::text::Scratch,
    /// Random numbers, timers and child processes.
    pub system: crate::system::System,
}

impl Roots for Services {
    fn visit_terms(&mut self, visit: &mut dyn FnMut(&mut Term)) {
        self.globals.visit_terms(visit);
    }

    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.database.visit_atoms(visit);
        self.routines.visit_atoms(visit);
        self.control.visit_atoms(visit);
        self.flags.visit_atoms(visit);
        self.globals.visit_atoms(visit);
        self.streams.visit_atoms(visit);
    }
}
