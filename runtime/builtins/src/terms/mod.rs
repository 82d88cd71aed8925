//! The built-ins that test, take apart, build, sort and change terms.

pub mod assignment;
pub mod global_arrays;
pub mod globals;
pub mod grouping;
pub mod hashing;
pub mod lists;
mod ordering;
pub mod skeletons;
pub mod sorting;
pub mod structure;
pub mod types;
pub mod variables;

use ferrolog_core::arguments::{expect_integer, expect_partial_list};
use ferrolog_core::errors;
use ferrolog_machine::{Machine, Outcome, Term, View};

/// The integer, not below zero, that an argument must be.
#[inline]
fn expect_natural(machine: &mut Machine, term: Term) -> Outcome<usize> {
    usize::try_from(expect_integer(machine, term)?)
        .map_err(|_| errors::domain_error(machine, atom!("not_less_than_zero"), term))
}

/// Checks that an output argument could become an integer.
fn expect_integer_or_variable(machine: &mut Machine, term: Term) -> Outcome {
    match machine.heap.view(term) {
        View::Var | View::Int(_) | View::BigInt => Ok(()),
        _ => Err(errors::type_error(machine, atom!("integer"), term)),
    }
}

/// Checks that an output argument could become a list. SWI-Prolog leaves that to unification.
fn expect_list_output(machine: &mut Machine, term: Term) -> Outcome {
    if term.is_var() || !machine.program.dialect.choices().checks_outputs {
        return Ok(());
    }
    expect_partial_list(machine, term)
}

/// A list of any length that ends in `tail`.
fn build_list(machine: &mut Machine, elements: &[Term], tail: Term) -> Outcome<Term> {
    machine.reserve_words(2 * elements.len())?;
    Ok(machine.heap.new_list_onto(elements, tail))
}

fn unify_list(machine: &mut Machine, list: Term, elements: &[Term]) -> Outcome {
    let built = build_list(machine, elements, Term::NIL)?;
    machine.unify(list, built)
}
