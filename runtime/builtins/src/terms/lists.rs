//! The steps of `length/2` that have at most one answer.

use ferrolog_core::errors::{self, in_context};
use ferrolog_machine::{Machine, Outcome, Stop, Term};

use super::expect_natural;

builtins! {
    /// List is Count list cells followed by Tail.
    pure "$count_cells" => skip_list(list, count, tail) [Safe];
    /// `length/2` with a bound Length.
    pure "$fixed_length" => fixed_length(list, length) [MakesVariables, Safe];
    /// List is a partial list whose lengths `length/2` can enumerate.
    pure "$open_length" => open_length(list, length) [Rare, Safe];
}

fn skip_list(machine: &mut Machine, list: Term, count: Term, tail: Term) -> Outcome {
    let (cells, end) = machine.heap.skip_list(list);
    machine.unify(count, Term::count(cells))?;
    machine.unify(tail, end)
}

fn fixed_length(machine: &mut Machine, list: Term, length: Term) -> Outcome {
    let outcome = extend_to_length(machine, list, length);
    in_context(machine, functor!("length", 2), outcome)
}

fn extend_to_length(machine: &mut Machine, list: Term, length: Term) -> Outcome {
    let length = expect_natural(machine, length)?;
    let (cells, end) = machine.heap.skip_list(list);
    if !end.is_var() && end != Term::NIL {
        return Err(not_a_list(machine, list, end));
    }
    let missing = length.checked_sub(cells).ok_or(Stop::Fail)?;
    if end == Term::NIL && missing > 0 {
        return Err(Stop::Fail);
    }
    machine.reserve_words(2 * missing)?;
    let rest = machine.heap.new_variable_list(missing);
    machine.unify(end, rest)
}

fn open_length(machine: &mut Machine, list: Term, length: Term) -> Outcome {
    let (_, end) = machine.heap.skip_list(list);
    let outcome = if !end.is_var() {
        Err(not_a_list(machine, list, end))
    } else if end != length {
        Ok(())
    } else if machine.program.dialect.choices().own_length_fails {
        Err(Stop::Fail)
    } else {
        // No list ends in its own length, so the search would only fill the memory.
        Err(machine.out_of_memory())
    };
    in_context(machine, functor!("length", 2), outcome)
}

fn not_a_list(machine: &mut Machine, list: Term, end: Term) -> Stop {
    if machine.program.dialect.choices().length_checks_list || end.is_list_cell() {
        errors::type_error(machine, atom!("list"), list)
    } else {
        Stop::Fail
    }
}
