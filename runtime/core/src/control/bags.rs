//! The steps that `findall/3` and sums are compiled into, around a failure-driven loop.
//!
//! A sum is `'$sum'(Total, Float)`, changed in place. While Total is `float`, the value is in that
//! float, which is overwritten so that adding keeps no term.

use ferrolog_machine::generated::{Guess, Miss, Unboxed};
use ferrolog_machine::{Machine, Outcome, Term, View};

use crate::arithmetic::evaluate;
use crate::arithmetic::inline::UnboxedOperations;
use crate::errors::{self, in_context};

builtins! {
    /// Opens a bag for answers.
    effect "$open_bag" => open_bag() [BindsNothing, Safe];
    /// Adds a copy of Answer to the newest bag.
    effect "$gather" => gather(answer) [BindsNothing, Safe];
    /// Closes the newest bag. Answers lists what it held, and ends in Tail.
    effect "$close_bag" => close_bag(answers, tail) [Safe];
    /// Sum is a new sum.
    effect "$open_sum" => open_sum(sum) [Safe];
    /// Adds the value of Addend to Sum. Backtracking leaves it.
    effect "$add_to_sum" => add_to_sum(sum, addend) [BindsNothing, Safe];
    /// Total is the value of Sum.
    effect "$close_sum" => close_sum(sum, total) [Safe];
}

const FLOAT: Term = atom!("float").term();

fn open_bag(machine: &mut Machine) -> Outcome {
    machine.bags.open();
    Ok(())
}

fn gather(machine: &mut Machine, answer: Term) -> Outcome {
    machine.add_answer(answer).map(drop)
}

fn close_bag(machine: &mut Machine, answers: Term, tail: Term) -> Outcome {
    let list = machine.close_bag(tail)?;
    machine.unify(answers, list)
}

/// A sum of nothing.
#[inline]
pub fn new_sum(machine: &mut Machine) -> Term {
    let parts = [Term::int(0), machine.heap.new_float(0.0)];
    machine.heap.new_compound(atom!("$sum"), &parts)
}

/// The value of a sum.
#[inline]
pub fn total_of(machine: &mut Machine, sum: Term) -> Term {
    match (
        machine.heap.arg(sum, 0),
        machine.heap.view(machine.heap.arg(sum, 1)),
    ) {
        (FLOAT, View::Float(value)) => machine.heap.new_float(value),
        (total, _) => total,
    }
}

/// Adds to a sum, unless that takes a big integer or raises an error.
#[inline(always)]
pub fn add_quickly(machine: &mut Machine, sum: Term, addend: Unboxed) -> Guess {
    let total = match machine.heap.args(sum)[0] {
        total if total.is_int() => Unboxed::Int(total),
        FLOAT if let View::Float(value) = machine.heap.view(machine.heap.arg(sum, 1)) => {
            Unboxed::Float(value)
        }
        _ => return Err(Miss::Bail),
    };
    let total = match total.plus(addend)?.finite()? {
        Unboxed::Int(total) => total,
        Unboxed::Float(value) => {
            machine
                .heap
                .overwrite_float(machine.heap.arg(sum, 1), value);
            FLOAT
        }
    };
    machine.heap.set_arg_for_good(sum, 0, total);
    Ok(())
}

fn open_sum(machine: &mut Machine, sum: Term) -> Outcome {
    let new = new_sum(machine);
    machine.unify(sum, new)
}

fn expect_sum(machine: &mut Machine, sum: Term) -> Outcome {
    match machine.heap.as_compound(sum, atom!("$sum")) {
        Some([_, float]) if float.is_float() && !machine.heap.is_constant(float) => Ok(()),
        _ => Err(errors::expected(machine, atom!("compound"), sum)),
    }
}

fn add_to_sum(machine: &mut Machine, sum: Term, addend: Term) -> Outcome {
    expect_sum(machine, sum)?;
    let number = match machine.heap.view(addend) {
        View::Int(_) => Some(Unboxed::Int(addend)),
        View::Float(value) => Some(Unboxed::Float(value)),
        _ => None,
    };
    if number.is_some_and(|it| add_quickly(machine, sum, it).is_ok()) {
        return Ok(());
    }
    let operands = [total_of(machine, sum), addend];
    let expression = machine.heap.new_compound(atom!("+"), &operands);
    let total = evaluate(machine, expression);
    let total = in_context(machine, functor!("is", 2), total)?;
    machine.heap.set_arg_for_good(sum, 0, total);
    Ok(())
}

fn close_sum(machine: &mut Machine, sum: Term, total: Term) -> Outcome {
    expect_sum(machine, sum)?;
    let value = total_of(machine, sum);
    machine.unify(total, value)
}
