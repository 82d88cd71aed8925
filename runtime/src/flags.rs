//! The values of the Prolog flags, apart from those of syntax.

use crate::machine::{Atom, StoredTerm};

/// What calling an undefined predicate does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unknown {
    /// Throws an existence error.
    #[default]
    Error,
    /// Fails.
    Fail,
    /// Warns, and fails.
    Warning,
}

/// The flags of one engine.
#[derive(Default)]
pub struct Flags {
    /// The flag `unknown`.
    pub unknown: Unknown,
    /// The program's name, then its arguments.
    pub argv: Vec<String>,
    /// Every other flag that the program has set or made.
    pub(crate) changed: Vec<(Atom, StoredTerm)>,
}

impl Flags {
    pub(crate) fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        for (name, value) in &self.changed {
            visit(*name);
            value.visit_atoms(visit);
        }
    }
}
