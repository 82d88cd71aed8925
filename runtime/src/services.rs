//! The state that an engine keeps outside the machine core.
//!
//! Every part starts empty, so that making an engine allocates next to nothing.

use crate::machine::{Atom, Roots, Term};

/// The core carries this for the built-ins, and sees it only through [`Roots`].
#[derive(Default)]
pub struct Services {
    /// Random numbers, timers and child processes.
    pub system: crate::system::System,
}

impl Roots for Services {
    fn visit_terms(&mut self, _visit: &mut dyn FnMut(&mut Term)) {}

    fn visit_atoms(&self, _visit: &mut dyn FnMut(Atom)) {}
}
