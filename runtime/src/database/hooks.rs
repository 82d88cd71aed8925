//! What the database asks the loader about modules, libraries and the program's image.

use crate::machine::{Atom, Functor, Machine, Outcome, Term};

/// Whether the program has a static predicate or an import of this name. It then wins over a
/// built-in, and [`autoload`] is asked for it.
pub fn defines(_machine: &mut Machine, _functor: Functor) -> bool {
    false
}

/// The predicate to run for one that the database lacks: itself, if its clauses were just added.
pub fn autoload(_machine: &mut Machine, _functor: Functor) -> Outcome<Option<Functor>> {
    Ok(None)
}

/// The flat form of a callable goal or head in a module.
pub fn qualified(_machine: &mut Machine, _module: Atom, goal: Term) -> Outcome<Term> {
    Ok(goal)
}

/// The flat form of a clause asserted in a module.
pub fn qualified_clause(_machine: &mut Machine, _module: Atom, clause: Term) -> Outcome<Term> {
    Ok(clause)
}

/// The source clauses of a compiled predicate.
pub fn compiled_clauses(_machine: &mut Machine, _functor: Functor) -> Outcome<Vec<Term>> {
    Ok(Vec::new())
}

/// The user's static predicates in the image.
pub fn image_predicates(_machine: &mut Machine) -> Vec<Functor> {
    Vec::new()
}

/// More answers for `predicate_property/2`.
pub fn properties(_machine: &mut Machine, _functor: Functor) -> Vec<Term> {
    Vec::new()
}
