//! The Prolog libraries, which the build script has read and packed.

use std::ops::Range;

use ferrolog_core::modules::{Indicator, LIBRARY_PREFIX, shown_name};
use ferrolog_syntax::{Specifier, Tree};

use super::codec::Decoder;

/// One library module.
#[derive(Debug)]
pub(super) struct Library {
    /// What stands in `library(...)`.
    pub path: &'static str,
    pub module: &'static str,
    pub exports: &'static [(&'static str, usize)],
    /// The operators that it exports.
    pub operators: &'static [(u16, Specifier, &'static str)],
    /// The paths of the libraries that it imports.
    pub imports: &'static [&'static str],
    /// Sorted by name and arity.
    pub predicates: &'static [Packed],
}

/// One predicate of a library.
#[derive(Debug)]
pub(super) struct Packed {
    pub name: &'static str,
    pub arity: usize,
    /// See [`meta_template`](super::declarations::meta_template); empty without a declaration.
    pub meta: &'static str,
    pub dynamic: bool,
    bytes: Range<usize>,
}

include!(concat!(env!("OUT_DIR"), "/library.rs"));
static CLAUSES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.bin"));

impl Library {
    pub fn all() -> &'static [Library] {
        LIBRARIES
    }

    pub fn at_path(path: &str) -> Option<&'static Library> {
        LIBRARIES.iter().find(|library| library.path == path)
    }

    /// The library whose module programs know by this name.
    pub fn named(name: &str) -> Option<&'static Library> {
        LIBRARIES
            .iter()
            .find(|library| shown_name(library.module) == name)
    }

    pub fn of_module(module: &str) -> Option<&'static Library> {
        Library::named(module.strip_prefix(LIBRARY_PREFIX)?)
    }

    /// The library that supplies a predicate without being imported.
    pub fn autoloading(name: &str, arity: usize) -> Option<&'static Library> {
        let position = AUTOLOADED.binary_search_by(|(key, _)| key.cmp(&(name, arity)));
        position.ok().map(|found| &LIBRARIES[AUTOLOADED[found].1])
    }

    /// The arities under which a name is autoloaded.
    pub fn autoloaded_arities(name: &str) -> impl Iterator<Item = usize> {
        let first = AUTOLOADED.partition_point(|((other, _), _)| *other < name);
        let same_name = AUTOLOADED[first..].iter().map(|(key, _)| key);
        same_name.map_while(move |&(other, arity)| (other == name).then_some(arity))
    }

    pub fn predicate(&self, name: &str, arity: usize) -> Option<&'static Packed> {
        let predicates = self.predicates;
        let position =
            predicates.binary_search_by(|packed| (packed.name, packed.arity).cmp(&(name, arity)));
        position.ok().map(|position| &predicates[position])
    }

    /// The library and predicate that a key stands for.
    pub fn find(key: &Indicator) -> Option<(&'static Library, &'static Packed)> {
        let library = Library::of_module(&key.module)?;
        Some((library, library.predicate(&key.name, key.arity)?))
    }
}

impl Packed {
    /// The clauses and grammar rules as they were read.
    pub fn terms(&self) -> impl Iterator<Item = Tree> {
        Decoder(&CLAUSES[self.bytes.clone()]).trees()
    }
}
