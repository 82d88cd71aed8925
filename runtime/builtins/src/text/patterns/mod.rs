//! The built-in under `library(pcre)`, which needs the feature `regex`.

#[cfg(feature = "regex")]
mod matcher;

#[cfg(not(feature = "regex"))]
use ferrolog_machine::{Machine, Outcome, Term};
#[cfg(feature = "regex")]
use matcher::regex_matches;

builtins! {
    /// Matches are the first Most, or all if that is negative. Each lists `Key-(Start-Length)` for
    /// the groups that took part.
    effect "$regex_matches" => regex_matches(pattern, text, most, matches);
}

#[cfg(not(feature = "regex"))]
fn regex_matches(machine: &mut Machine, _: Term, _: Term, _: Term, _: Term) -> Outcome {
    let message = "library(pcre) needs the feature `regex` of ferrolog-runtime";
    let parts = [machine.atoms.intern(message).term()];
    Err(ferrolog_core::errors::error(
        machine,
        atom!("system_error"),
        &parts,
    ))
}
