//! What the loader knows about the predicates written in Rust.

use crate::builtins::{self, Builtin};
use crate::database;
use crate::machine::{Atom, Functor};

fn known_functor(name: &str, arity: usize) -> Option<Functor> {
    Some(Functor::new(Atom::known(name)?, arity.try_into().ok()?))
}

pub(super) fn builtin(name: &str, arity: usize) -> Option<&'static Builtin> {
    builtins::find(known_functor(name, arity)?)
}

/// Whether this is a control construct or an ISO built-in, which no program may define.
pub(super) fn is_protected(name: &str, arity: usize) -> bool {
    known_functor(name, arity).is_some_and(database::is_protected)
}

/// Whether a cut in an argument of this goal cuts the clause around it.
pub(super) fn is_control(name: &str, arity: usize) -> bool {
    matches!((name, arity), ("," | ";" | "|" | "->" | "*->", 2))
}

/// How a built-in uses its arguments, in the characters of
/// [`meta_template`](super::declarations::meta_template), with `c` for a clause or a head and
/// `i` for predicate indicators. Arguments past the end are data.
pub(super) fn meta_template(name: &str, arity: usize) -> &'static str {
    match (name, arity) {
        ("," | ";" | "|" | "->" | "*->" | "forall" | "call_cleanup", 2) => "00",
        ("call", 1..=10) => &"0123456789"[arity - 1..arity],
        ("\\+" | "not" | "once" | "ignore" | "time" | "initialization", 1) => "0",
        ("call_det" | "fd_minimize" | "fd_maximize", 2) => "0",
        ("catch" | "catch_with_backtrace", 3) => "0?0",
        ("findall", 3 | 4) | ("^" | "with_output_to" | "freeze" | "when", 2) => "?0",
        ("bagof" | "setof", 3) => "?^",
        ("setup_call_cleanup", 3) => "000",
        ("setup_call_catcher_cleanup", 4) => "00?0",
        ("apply", 2) | ("call_with_args", _) | ("strip_module", 3) => ":",
        ("phrase", 2 | 3) => "/",
        ("assert" | "asserta" | "assertz" | "retract" | "retractall", 1) => "c",
        ("assert" | "asserta" | "assertz" | "clause" | "predicate_property", 2) => "c",
        ("abolish" | "dynamic" | "current_predicate" | "listing", 1) => "i",
        _ => "",
    }
}
