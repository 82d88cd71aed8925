//! The values of the Prolog flags.

use std::borrow::Cow;
use std::env::consts;
use std::path::{Path, PathBuf};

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
    /// The files whose existence a build has asked about.
    pub sought: Vec<PathBuf>,
    pub platform: Platform,
    /// The program's name, then its arguments.
    pub argv: Vec<String>,
    /// Every other flag that the program has set or made.
    pub changed: Vec<(Atom, StoredTerm)>,
    /// The rules of some of those.
    pub rules: Vec<(Atom, FlagRule)>,
}

impl Flags {
    pub fn note_sought(&mut self, file: &Path) {
        if self.is_building {
            self.sought.push(file.into());
        }
    }
}

/// What the program runs on, or is being built for.
#[derive(Clone)]
pub struct Platform {
    pub os: Cow<'static, str>,
    pub cpu: Cow<'static, str>,
    pub address_bits: u32,
    pub is_unix: bool,
}

impl Default for Platform {
    fn default() -> Platform {
        Platform {
            os: consts::OS.into(),
            cpu: consts::ARCH.into(),
            address_bits: usize::BITS,
            is_unix: cfg!(unix),
        }
    }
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
