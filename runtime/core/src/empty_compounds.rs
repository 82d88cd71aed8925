//! SWI-Prolog's compound terms without arguments. `f()` is kept as `'$()'(f)`, which only what
//! makes, takes apart or writes terms has to know.

use ferrolog_machine::{Atom, Functor, Heap, Machine, Outcome, Term};

use crate::errors;

/// See [`ferrolog_syntax::EMPTY_COMPOUND`].
pub const WRAPPER: Functor = functor!("$()", 1);

/// The name of a term, if it is a compound term without arguments.
#[inline(always)]
pub fn name_of(heap: &Heap, term: Term) -> Option<Atom> {
    heap.as_compound::<1>(term, WRAPPER.name)?[0].as_atom()
}

/// The compound term with this name and no arguments, in a dialect that has such.
pub fn new(machine: &mut Machine, name: Atom) -> Outcome<Term> {
    if !machine.program.dialect.choices().has_empty_compounds {
        return Err(errors::representation_error(
            machine,
            atom!("compound_without_arguments"),
        ));
    }
    Ok(machine.heap.new_compound(WRAPPER.name, &[name.term()]))
}

/// Raises the error of `functor/3` and `=../2`, which could not tell it from an atom.
#[inline(always)]
pub fn refuse(machine: &mut Machine, term: Term) -> Outcome {
    match name_of(&machine.heap, term) {
        Some(_) => Err(errors::domain_error(
            machine,
            atom!("compound_non_zero_arity"),
            term,
        )),
        None => Ok(()),
    }
}
