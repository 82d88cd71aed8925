//! The values of the Prolog flags.

use ferrolog_machine::{Atom, Roots, ServiceName, StoredTerm};
use ferrolog_syntax::Syntax;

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

/// What values a flag that the program has made may be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagRule {
    Boolean,
    Atom,
    Integer,
    Float,
    Term,
    ReadOnly,
}

/// The flags and operators.
pub static FLAGS: ServiceName<Flags, { crate::slots::FLAGS }> = ServiceName::new();

/// The flags of one engine.
#[derive(Default)]
pub struct Flags {
    /// Operators, and the flags that decide how terms read.
    pub syntax: Syntax,
    /// The flag `unknown`.
    pub unknown: Unknown,
    /// The flag `prefer_rationals`.
    pub prefers_rationals: bool,
    /// The flag `occurs_check` is `error`.
    pub cycles_are_errors: bool,
    /// The machine serves a build, and must leave the world alone.
    pub is_building: bool,
    /// The program's name, then its arguments.
    pub argv: Vec<String>,
    /// Every other flag that the program has set or made.
    pub changed: Vec<(Atom, StoredTerm)>,
    /// The rules of some of those.
    pub rules: Vec<(Atom, FlagRule)>,
}

impl Roots for Flags {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.rules.iter().for_each(|rule| visit(rule.0));
        for (name, value) in &self.changed {
            visit(*name);
            value.visit_atoms(visit);
        }
    }
}
