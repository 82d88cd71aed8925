//! Making terms and taking them apart (ISO 8.5).

use ferrolog_core::arguments::{expect_atom, expect_integer, expect_list, expect_partial_list};
use ferrolog_core::{empty_compounds, errors};
use ferrolog_machine::{Atom, Functor, Machine, Outcome, Stop, Term};

use super::{expect_natural, unify_list};
use crate::flags::MAX_ARITY;

builtins! {
    /// Term has this name and arity.
    pure "functor" => functor(term, name, arity) [Protected, MakesVariables, Safe];
    /// Argument is the argument of Term at Index, counted from 1. In the swi dialect, an
    /// unbound Index takes each value in turn.
    pure "arg" => arg(index, term, argument) [Protected, Safe];
    /// List is the name of Term followed by its arguments.
    pure "=.." => univ(term, list) [Protected, Safe];
    /// The compound Term has this name and arity.
    pure "compound_name_arity" => compound_name_arity(term, name, arity) [MakesVariables, Safe];
    /// The compound Term has this name and list of arguments.
    pure "compound_name_arguments" => compound_name_arguments(term, name, arguments) [Safe];
    /// Copy is Term with fresh variables, which keep their attributes.
    pure "copy_term" => copy_term(term, copy) [Protected, Safe];
    /// Copy is Term with fresh variables that have no attributes.
    pure "copy_term_nat" => copy_term_nat(term, copy) [Safe];
    /// Copy is a copy of Term that shares nothing with it.
    pure "duplicate_term" => duplicate_term(term, copy) [Safe];
}

use self::copy_term as duplicate_term;

fn functor(machine: &mut Machine, term: Term, name: Term, arity: Term) -> Outcome {
    if term.is_var() {
        let built = skeleton(machine, name, arity)?;
        return machine.unify(term, built);
    }
    empty_compounds::refuse(machine, term)?;
    let (found_name, found_arity) = name_and_arity(machine, term);
    machine.unify(name, found_name)?;
    machine.unify(arity, Term::count(found_arity))
}

#[inline]
fn name_and_arity(machine: &Machine, term: Term) -> (Term, usize) {
    match machine.heap.functor(term) {
        Some(functor) => (functor.name.term(), functor.arity as usize),
        None => (term, 0),
    }
}

fn skeleton(machine: &mut Machine, name: Term, arity: Term) -> Outcome<Term> {
    if name.is_var() || arity.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    if name.is_compound() {
        return Err(errors::type_error(machine, atom!("atomic"), name));
    }
    let arity = expect_natural(machine, arity)?;
    if arity == 0 {
        return Ok(name);
    }
    let name = expect_atom(machine, name)?;
    let functor = reserve_compound(machine, name, arity)?;
    Ok(machine.heap.new_skeleton(functor))
}

/// Makes room for a compound term of an arity that the input decides.
pub(super) fn reserve_compound(
    machine: &mut Machine,
    name: Atom,
    arity: usize,
) -> Outcome<Functor> {
    if arity > MAX_ARITY as usize {
        return Err(errors::representation_error(machine, atom!("max_arity")));
    }
    machine.reserve_words(arity + 1)?;
    Ok(Functor::new(name, arity as u32))
}

#[inline]
fn arg(machine: &mut Machine, index: Term, term: Term, argument: Term) -> Outcome {
    let position = argument_position(machine, index, term)?;
    let found = machine.heap.arg(term, position);
    machine.unify(argument, found)
}

/// The position, from 0, of the argument that an index names; fails if there is none.
#[inline(always)]
pub(super) fn argument_position(machine: &mut Machine, index: Term, term: Term) -> Outcome<usize> {
    let position = index.to_count().wrapping_sub(1);
    if index.is_int() && position < arity_of(machine, term) {
        Ok(position)
    } else {
        any_position(machine, index, term)
    }
}

#[inline(always)]
fn arity_of(machine: &Machine, term: Term) -> usize {
    match machine.heap.args(term).len() {
        1 if empty_compounds::name_of(&machine.heap, term).is_some() => 0,
        arity => arity,
    }
}

#[inline(never)]
fn any_position(machine: &mut Machine, index: Term, term: Term) -> Outcome<usize> {
    if !(index.is_int() && term.is_compound()) {
        if index.is_var() || term.is_var() {
            return Err(errors::instantiation_error(machine));
        }
        expect_integer(machine, index)?;
        if !term.is_compound() {
            return Err(errors::type_error(machine, atom!("compound"), term));
        }
    }
    let position = expect_natural(machine, index)?.wrapping_sub(1);
    if position < arity_of(machine, term) {
        Ok(position)
    } else {
        Err(Stop::Fail)
    }
}

fn univ(machine: &mut Machine, term: Term, list: Term) -> Outcome {
    if term.is_var() {
        let built = match *expect_list(machine, list)? {
            [] => return Err(errors::domain_error(machine, atom!("non_empty_list"), list)),
            [only] if only.is_var() || only.is_compound() => {
                return Err(errors::expected(machine, atom!("atomic"), only));
            }
            [only] => only,
            [name, ref arguments @ ..] => compound(machine, name, arguments)?,
        };
        return machine.unify(term, built);
    }
    empty_compounds::refuse(machine, term)?;
    expect_partial_list(machine, list)?;
    machine.expect_space(size_of_val(machine.heap.args(term)))?;
    let mut elements = vec![name_and_arity(machine, term).0];
    elements.extend(arguments_of(machine, term));
    unify_list(machine, list, &elements)
}

fn arguments_of(machine: &Machine, term: Term) -> impl Iterator<Item = Term> {
    let arguments = machine.heap.args(term).iter();
    arguments.map(|&argument| machine.heap.deref(argument))
}

fn compound(machine: &mut Machine, name: Term, arguments: &[Term]) -> Outcome<Term> {
    let name = expect_atom(machine, name)?;
    if arguments.is_empty() {
        return empty_compounds::new(machine, name);
    }
    reserve_compound(machine, name, arguments.len())?;
    Ok(machine.heap.new_compound(name, arguments))
}

fn compound_name_arity(machine: &mut Machine, term: Term, name: Term, arity: Term) -> Outcome {
    expect_compound_or_variable(machine, term)?;
    if term.is_var() && arity == Term::int(0) {
        let built = compound(machine, name, &[])?;
        return machine.unify(term, built);
    }
    if let Some(found) = empty_compounds::name_of(&machine.heap, term) {
        machine.unify(name, found.term())?;
        return machine.unify(arity, Term::int(0));
    }
    functor(machine, term, name, arity)
}

fn compound_name_arguments(machine: &mut Machine, term: Term, name: Term, list: Term) -> Outcome {
    expect_compound_or_variable(machine, term)?;
    if term.is_var() {
        let arguments = expect_list(machine, list)?;

        let built = compound(machine, name, &arguments)?;
        return machine.unify(term, built);
    }
    if let Some(found) = empty_compounds::name_of(&machine.heap, term) {
        machine.unify(name, found.term())?;
        return machine.unify(list, Term::NIL);
    }
    machine.unify(name, name_and_arity(machine, term).0)?;
    if machine.program.dialect.choices().checks_outputs {
        expect_partial_list(machine, list)?;
    }
    machine.expect_space(size_of_val(machine.heap.args(term)))?;
    let arguments: Vec<Term> = arguments_of(machine, term).collect();
    unify_list(machine, list, &arguments)
}

fn expect_compound_or_variable(machine: &mut Machine, term: Term) -> Outcome {
    if term.is_var() || term.is_compound() {
        return Ok(());
    }
    Err(errors::type_error(machine, atom!("compound"), term))
}

fn copy_term(machine: &mut Machine, term: Term, copy: Term) -> Outcome {
    let made = machine.copy_term(term, true)?;
    machine.unify(copy, made)
}

fn copy_term_nat(machine: &mut Machine, term: Term, copy: Term) -> Outcome {
    let made = machine.copy_term(term, false)?;
    machine.unify(copy, made)
}
