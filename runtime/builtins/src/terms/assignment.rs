//! Changing terms in place, and telling one copy of a term from another.

use ferrolog_core::arguments::expect_list;
use ferrolog_core::errors;
use ferrolog_machine::{Machine, Outcome, RootCell, Stop, Tag, Term, probes, succeed_if};

use super::expect_natural;
use super::structure::argument_position;

builtins! {
    /// Replaces the argument of Term at Index with Value, until backtracking.
    effect "setarg" => setarg(index, term, value) [BindsNothing, ChangesUntilBacktracking, Safe];
    /// As `setarg/3` if Undo is `true`. If it is `false` the change stays, and Value must be an
    /// atom or an integer.
    effect "setarg" => setarg_with_choice(index, term, value, undo) [ChangesForGood, Safe];
    /// Replaces the argument of Term at Index with a copy of Value. Backtracking leaves it.
    effect "nb_setarg" => nb_setarg(index, term, value) [BindsNothing, ChangesForGood, Safe];
    /// As `nb_setarg/3`, without copying Value.
    effect "nb_linkarg" => nb_linkarg(index, term, value) [ChangesForGood, NeedsGeneralCode, Safe];
    /// The terms are one term in memory, or equal atomic terms.
    effect "same_term" => same_term(left, right) [Safe];
    /// Reference is an integer that stands for Term, until backtracking.
    effect "term_ref" => term_ref(term, reference) [NeedsGeneralCode];
}

/// Refuses a term that every run of its clause shares.
pub(super) fn expect_changeable(machine: &mut Machine, term: Term) -> Outcome {
    if machine.heap.is_constant(term) {
        return Err(errors::permission_error(
            machine,
            atom!("modify"),
            atom!("constant_term"),
            term,
        ));
    }
    Ok(())
}

#[inline]
fn changeable_position(machine: &mut Machine, index: Term, term: Term) -> Outcome<usize> {
    if !term.is_compound()
        && !term.is_var()
        && machine.program.dialect.choices().setarg_fails_on_atomic
    {
        return Err(Stop::Fail);
    }
    let position = argument_position(machine, index, term)?;
    expect_changeable(machine, term)?;
    probes::count_if(probes::VARIABLE_REPLACED, || {
        machine.heap.arg(term, position).is_var() || machine.heap.held_variable(term, position)
    });
    probes::count_named(|| {
        let name = machine
            .heap
            .functor(term)
            .map(|it| machine.atoms.text(it.name));
        format!("{}{}", probes::CHANGED, name.unwrap_or_default())
    });
    Ok(position)
}

fn setarg(machine: &mut Machine, index: Term, term: Term, value: Term) -> Outcome {
    let position = changeable_position(machine, index, term)?;
    machine.heap.set_arg(term, position, value);
    Ok(())
}

fn setarg_with_choice(
    machine: &mut Machine,
    index: Term,
    term: Term,
    value: Term,
    undo: Term,
) -> Outcome {
    match undo.as_atom() {
        Some(atom!("true")) => setarg(machine, index, term, value),
        Some(atom!("false")) if is_word(value) => nb_linkarg(machine, index, term, value),
        Some(atom!("false")) => Err(errors::type_error(machine, atom!("atomic"), value)),
        _ => Err(errors::expected(machine, atom!("boolean"), undo)),
    }
}

fn nb_setarg(machine: &mut Machine, index: Term, term: Term, value: Term) -> Outcome {
    let position = changeable_position(machine, index, term)?;
    let copy = own_copy(machine, value)?;
    machine.heap.set_arg_for_good(term, position, copy);
    Ok(())
}

fn nb_linkarg(machine: &mut Machine, index: Term, term: Term, value: Term) -> Outcome {
    let position = changeable_position(machine, index, term)?;
    machine.heap.set_arg_for_good(term, position, value);
    Ok(())
}

/// Whether a dereferenced term needs no heap cells.
#[inline]
pub(super) fn is_word(term: Term) -> bool {
    term.is_int() || term.has_tag(Tag::Atom)
}

/// A copy of a dereferenced term that later bindings and assignments do not reach.
#[inline]
pub(super) fn own_copy(machine: &mut Machine, term: Term) -> Outcome<Term> {
    if term.is_var() || term.is_compound() {
        machine.copy_term(term, true)
    } else {
        Ok(term)
    }
}

fn same_term(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(left == right || (!left.is_compound() && machine.heap.identical(left, right)))
}

/// Terms move, so a reference is a position in the list of the terms that have one.
fn term_ref(machine: &mut Machine, term: Term, reference: Term) -> Outcome {
    let newest_first = machine.heap.root(RootCell::References);
    let mut known = expect_list(machine, newest_first)?;
    known.reverse();
    if term.is_var() || !reference.is_var() {
        let position = expect_natural(machine, reference)?;
        return machine.unify(term, *known.get(position).ok_or(Stop::Fail)?);
    }
    let position = known.iter().position(|&other| other == term);
    if position.is_none() {
        let longer = machine.heap.new_cons(term, newest_first);
        machine.heap.set_root(RootCell::References, longer);
    }
    machine.unify(reference, Term::count(position.unwrap_or(known.len())))
}
