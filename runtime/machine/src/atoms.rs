//! The numbers of atoms, and their table.

use crate::known_atoms::NAMES;
use crate::{Atom, Program};

/// The atom table of one engine.
pub type Atoms = ferrolog_memory::texts::Table<Atom>;

pub(super) fn table_for(program: &'static Program) -> Atoms {
    let choices = program.dialect.choices();
    Atoms::new(&NAMES[..], program.atoms, choices.nil_is_reserved)
}

impl Atom {
    /// The number of a program's first atom.
    pub const FIRST_OF_PROGRAM: u32 = NAMES.len() as u32 + 1;

    /// The runtime's atom of this name, if it has one.
    pub fn known(text: &str) -> Option<Atom> {
        Some(Atom(NAMES.binary_search(&text).ok()? as u32 + 1))
    }
}

impl From<u32> for Atom {
    #[inline(always)]
    fn from(number: u32) -> Atom {
        Atom(number)
    }
}

impl From<Atom> for u32 {
    #[inline(always)]
    fn from(atom: Atom) -> u32 {
        atom.0
    }
}
