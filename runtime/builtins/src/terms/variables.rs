//! The variables of terms, and the comparisons that turn on them.

use std::ops::ControlFlow;

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::control::call_goal;
use ferrolog_core::errors;
use ferrolog_core::walks::Walks;
use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Exit, Heap, Machine, Outcome, Term, succeed_if};
use rustc_hash::FxHashMap;

use super::{build_list, expect_integer_or_variable, expect_list_output, unify_list};

builtins! {
    /// The terms do not unify.
    control "\\=" => not_unifiable(left, right) [Protected, Safe];
    /// Unifies two terms, and fails rather than make a cyclic term.
    pure "unify_with_occurs_check" => unify_with_occurs_check(left, right) [Protected, Safe];
    /// Binding only variables of General could make it identical to Specific.
    pure "subsumes_term" => subsumes_term(general, specific) [Protected, Safe];
    /// The terms are the same but for the names of their variables.
    pure "=@=" => variants(left, right) [Safe];
    /// The terms are not variants of each other.
    pure "\\=@=" => not_variants(left, right) [Safe];
    /// Variables lists the distinct variables of Term, from left to right.
    pure "term_variables" => term_variables(term, variables) [Protected, Safe];
    /// As `term_variables/2`, with a list that ends in Tail.
    pure "term_variables" => term_variables_onto(term, variables, tail) [Safe];
    /// Variables lists the variables that occur once in Term.
    pure "term_singletons" => term_singletons(term, variables) [Safe];
    /// Variable is the first variable of Term.
    pure "nonground" => nonground(term, variable) [Safe];
    /// Binds the variables of Term to `'$VAR'(0)`, `'$VAR'(1)` and so on.
    pure "numbervars" => numbervars(term) [Safe];
    /// Binds the variables of Term to `'$VAR'(N)`, for N from Start up to but not including End.
    pure "numbervars" => numbervars_from(term, start, end) [Safe];
}

fn not_unifiable(machine: &mut Machine, left: Term, right: Term) -> Exit {
    if !machine.heap.unifiable(left, right) {
        return machine.proceed();
    }
    succeed_if(machine.heap.has_attributed())?;
    // A goal that the bindings wake may yet refuse them.
    let equation = machine.heap.new_compound(atom!("="), &[left, right]);
    let negation = machine.heap.new_compound(atom!("\\+"), &[equation]);
    call_goal(machine, negation)
}

fn unify_with_occurs_check(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(machine.heap.unify_with_occurs_check(left, right))
}

fn subsumes_term(machine: &mut Machine, general: Term, specific: Term) -> Outcome {
    let heap = &mut machine.heap;
    let (mark, variables) = (heap.mark(), heap.variables(specific));
    let subsumes = heap.unify(general, specific) && are_distinct_variables(heap, &variables);
    heap.undo_bindings(mark);
    succeed_if(subsumes)
}

/// Binds the variables as it goes; the caller undoes that.
fn are_distinct_variables(heap: &mut Heap, terms: &[Term]) -> bool {
    terms
        .iter()
        .all(|&term| heap.deref(term).is_var() && heap.unify(term, Term::NIL))
}

fn are_variants(machine: &mut Machine, left: Term, right: Term) -> Outcome<bool> {
    let left_variables = machine.heap.variables(left);
    if left_variables.is_empty() {
        return Ok(machine.heap.identical(left, right));
    }
    // The two may share variables, so it is a copy that takes the names of the other's.
    let mark = machine.heap.mark();
    let copy = machine.copy_term(right, false)?;
    let heap = &mut machine.heap;
    let copy_variables = heap.variables(copy);
    let mut pairs = copy_variables.iter().zip(&left_variables);
    let are_variants = copy_variables.len() == left_variables.len()
        && pairs.all(|(&fresh, &variable)| heap.unify(fresh, variable))
        && heap.identical(left, copy);
    heap.undo(mark);
    Ok(are_variants)
}

fn variants(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(are_variants(machine, left, right)?)
}

fn not_variants(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    succeed_if(!are_variants(machine, left, right)?)
}

fn term_variables(machine: &mut Machine, term: Term, list: Term) -> Outcome {
    expect_list_output(machine, list)?;
    term_variables_onto(machine, term, list, Term::NIL)
}

fn term_variables_onto(machine: &mut Machine, term: Term, list: Term, tail: Term) -> Outcome {
    let variables = machine.heap.variables(term);
    let built = build_list(machine, &variables, tail)?;
    machine.unify(list, built)
}

fn term_singletons(machine: &mut Machine, term: Term, list: Term) -> Outcome {
    let mut occurrences: FxHashMap<Term, usize> = FxHashMap::default();
    let mut variables = machine.heap.variables(term);
    let has_room = occurrences.make_room(variables.len() + 1);
    machine.expect_room(has_room)?;
    let _: ControlFlow<()> = machine.heap.walk(term, |_, subterm| {
        if subterm.is_var() {
            *occurrences.entry(subterm).or_default() += 1;
        }
        ControlFlow::Continue(())
    });
    variables.retain(|variable| occurrences.get(variable) == Some(&1));
    unify_list(machine, list, &variables)
}

fn nonground(machine: &mut Machine, term: Term, variable: Term) -> Outcome {
    let search = machine
        .heap
        .walk(term, |_, subterm| match subterm.is_var() {
            true => ControlFlow::Break(subterm),
            false => ControlFlow::Continue(()),
        });
    let first = search.break_value();
    succeed_if(first.is_some_and(|first| machine.heap.unify(variable, first)))
}

fn numbervars(machine: &mut Machine, term: Term) -> Outcome {
    number_variables(machine, term, 0).map(drop)
}

fn numbervars_from(machine: &mut Machine, term: Term, start: Term, end: Term) -> Outcome {
    expect_integer(machine, start)?;
    let Some(start) = start.as_int() else {
        return Err(errors::representation_error(machine, atom!("max_integer")));
    };
    if machine.program.dialect.choices().checks_outputs {
        expect_integer_or_variable(machine, end)?;
    }
    let next = number_variables(machine, term, start)?;
    let next = machine.heap.new_integer(next);
    machine.unify(end, next)
}

fn number_variables(machine: &mut Machine, term: Term, start: i64) -> Outcome<i64> {
    let variables = machine.heap.variables(term);
    machine.reserve_words(2 * variables.len())?;
    for (&variable, number) in variables.iter().zip(start..) {
        let number = machine.heap.new_integer(number);
        let name = machine.heap.new_compound(atom!("$VAR"), &[number]);
        machine.heap.bind(variable, name);
    }
    Ok(start + variables.len() as i64)
}
