//! What the loader knows about the predicates written in Rust.

use ferrolog_core::database;
use ferrolog_core::normal_form::names_connective;

/// Whether this is a control construct or an ISO built-in, which no program may define.
pub(super) fn is_protected(name: &str, arity: usize) -> bool {
    database::is_protected_name(&crate::HOOKS, name, arity)
}

/// Whether a cut in an argument of this goal cuts the clause around it.
pub(super) fn is_control(name: &str, arity: usize) -> bool {
    names_connective(if name == "|" { ";" } else { name }, arity)
}
