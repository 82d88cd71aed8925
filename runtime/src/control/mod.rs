//! Control: queries, meta-calls, exceptions, cleanup handlers and collecting answers.

pub mod cleanup;
pub mod constructs;
pub(crate) mod errands;
pub mod exceptions;
pub mod long_calls;
pub mod loops;
mod query;
#[cfg(test)]
mod tests;

pub use crate::interpreter::{call_closure, call_goal};
pub use exceptions::enter_catch;
pub use query::{Query, Solution, halt, once, tidy};

use crate::machine::Atom;

/// How deep goals may nest that each hold something off the heap, such as a stream or a deadline.
pub(crate) const MAX_NESTING: usize = 100_000;

/// What control keeps between steps.
#[derive(Default)]
pub(crate) struct Control {
    /// Why the code that last left the driver did so.
    leaving: Option<Solution>,
    cleanups: cleanup::Cleanups,
}

impl Control {
    /// Visits every atom in it, for the collector.
    pub fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.cleanups.visit_atoms(visit);
    }
}
