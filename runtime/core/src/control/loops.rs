//! Generating solutions, and running a goal to exhaustion.

use dashu_int::IBig;
use ferrolog_machine::{
    Barriers, Continuation, Exit, Generator, Machine, Outcome, Retry, Stop, Term, Tried, View,
    succeed_if,
};

use super::call_goal;
use super::constructs::enter_negation;
use crate::answers::{Answers, tried};
use crate::arguments::{expect_integer, expect_partial_list};
use crate::errors::{self, in_context};
use crate::steps;

builtins! {
    /// Answers lists a copy of Template for each solution of Goal.
    control "findall" => findall(template, goal as '0', answers as '-') [Protected, Safe];
    /// What a compiled `findall/3` checks first: Answers could become a proper list.
    pure "$expect_list" => expect_answers(answers) [BindsNothing, Safe];
    /// Like `findall/3`, but the list ends in Tail.
    control "findall" => findall_onto(template, goal as '0', answers as '-', tail) [Safe];
    /// Action succeeds for each solution of Condition.
    control "forall" => forall(condition as '0', action as '0') [Safe];
    /// Value is an integer from Low to High, which may be `inf` or `infinite`.
    generator "between" => between(low, high, value) [Safe];
    /// Limits the goals that follow to so many more inferences; Outer is the limit so far.
    effect "$limit_inferences" => limit_inferences(count, outer) [NeedsGeneralCode, Safe];
    /// Puts back a limit that `'$limit_inferences'/2` gave.
    effect "$restore_inference_limit" => restore_inference_limit(outer) [NeedsGeneralCode, Safe];
    /// Succeeds again on each backtrack.
    generator "repeat" => repeat() [Protected, Safe];
}

static ADD_TO_BAG: Continuation = Continuation {
    code: |machine| {
        machine.add_answer(machine.frame_slot(0))?;
        Err(Stop::Fail)
    },
    live: &[0b1],
    size: 1,
    barriers: Barriers::At(&[]),
};

static CLOSE_BAG: Retry = Retry {
    code: |machine, answers, tail, _, _, _| {
        let list = machine.close_bag(tail)?;
        machine.unify(answers, list)?;
        machine.proceed()
    },
    arity: 2,
};

fn expect_answers(machine: &mut Machine, answers: Term) -> ferrolog_machine::Outcome {
    let outcome = expect_partial_list(machine, answers);
    in_context(machine, functor!("findall", 3), outcome)
}

fn findall(machine: &mut Machine, template: Term, goal: Term, answers: Term) -> Exit {
    if !answers.is_var()
        && machine.heap.functor(goal).is_some()
        && machine.program.dialect.choices().checks_outputs
    {
        let checked = expect_partial_list(machine, answers);
        in_context(machine, functor!("findall", 3), checked)?;
    }
    findall_onto(machine, template, goal, answers, Term::NIL)
}

fn findall_onto(
    machine: &mut Machine,
    template: Term,
    goal: Term,
    answers: Term,
    tail: Term,
) -> Exit {
    machine.bags.open();
    machine.push_choice(&CLOSE_BAG, &[answers, tail]);
    machine.push_frame(&ADD_TO_BAG, &[template]);
    call_goal(machine, goal)
}

fn forall(machine: &mut Machine, condition: Term, action: Term) -> Exit {
    static REFUTE: Continuation = Continuation {
        code: |machine| {
            let action = machine.frame_slot(0);
            machine.leave_frame();
            enter_negation(machine);
            call_goal(machine, action)
        },
        live: &[0b1],
        size: 1,
        barriers: Barriers::At(&[]),
    };
    enter_negation(machine);
    machine.push_frame(&REFUTE, &[action]);
    call_goal(machine, condition)
}

/// A call, its exit and a retry are a step each, and the goals around the limit take a few.
const STEPS_PER_INFERENCE: u64 = 3;
const STEPS_OF_LIMITING: u64 = 16;

fn limit_inferences(machine: &mut Machine, count: Term, outer: Term) -> Outcome {
    let count = expect_integer(machine, count)?.clamp(0, Term::MAX_INT / 8) as u64;
    let own = machine.steps() + count * STEPS_PER_INFERENCE + STEPS_OF_LIMITING;
    let before = steps::limit_inferences(machine, Some(own));
    steps::limit_inferences(machine, Some(before.map_or(own, |before| before.min(own))));
    machine.unify(outer, before.map_or(Term::NIL, |it| Term::int(it as i64)))
}

fn restore_inference_limit(machine: &mut Machine, outer: Term) -> Outcome {
    steps::limit_inferences(machine, outer.as_int().map(|it| it as u64));
    Ok(())
}

struct Repeat;

impl Generator<0> for Repeat {
    #[inline]
    fn next(_: &mut Machine, _: &mut [Term; 0]) -> Outcome<Tried> {
        tried(Ok(()), true)
    }
}

fn repeat(_: &mut Machine) -> Outcome<Answers<Repeat, 0>> {
    Ok(Answers::new([]))
}

/// Its state is a count, the last count, the argument, and an integer of any size to add to each
/// count.
struct Range;

const ZERO: Term = Term::int(0);

impl Generator<4> for Range {
    #[inline(always)]
    fn next(machine: &mut Machine, [count, last, value, base]: &mut [Term; 4]) -> Outcome<Tried> {
        let (number, has_more) = (count.as_int().ok_or(Stop::Fail)?, count != last);
        let answer = match *base {
            ZERO => *count,
            base => sum(machine, base, number),
        };
        if has_more {
            *count = Term::int(number + 1);
        }
        let unified = machine.heap.unify_quickly(*value, answer);
        tried(succeed_if(unified), has_more)
    }
}

#[cold]
fn sum(machine: &mut Machine, base: Term, count: i64) -> Term {
    let base = machine.heap.big_integer(base).unwrap_or_default();
    machine.heap.new_big_integer(&(base + count))
}

#[inline(always)]
fn between(
    machine: &mut Machine,
    low: Term,
    high: Term,
    value: Term,
) -> Outcome<Answers<Range, 4>> {
    let state = match (low.as_int(), high.as_int(), value.as_int()) {
        (Some(first), Some(last), Some(number)) => {
            succeed_if(first <= number && number <= last)?;
            [value, value, value, ZERO]
        }
        (Some(first), Some(last), None) if value.is_var() => {
            succeed_if(first <= last)?;
            [low, high, value, ZERO]
        }
        _ => range_of_any_size(machine, low, high, value)?,
    };
    Ok(Answers::new(state))
}

#[inline(never)]
fn range_of_any_size(
    machine: &mut Machine,
    low: Term,
    high: Term,
    value: Term,
) -> Outcome<[Term; 4]> {
    let integer = |machine: &mut Machine, term| -> Outcome<IBig> {
        machine
            .heap
            .big_integer(term)
            .ok_or_else(|| errors::expected(machine, atom!("integer"), term))
    };
    let first = integer(machine, low)?;
    let last = match machine.heap.view(high) {
        View::Atom(atom!("inf") | atom!("infinite")) => None,
        _ => Some(integer(machine, high)?),
    };
    let number = integer(machine, if value.is_var() { low } else { value })?;
    succeed_if(first <= number && last.as_ref().is_none_or(|last| number <= *last))?;
    if !value.is_var() {
        return Ok([ZERO; 4]);
    }
    // Counting over half the range of a word would take centuries, so no count goes further.
    let edge = Term::int(Term::MAX_INT);
    if last.is_none() && low.as_int().is_some_and(|first| first < Term::MAX_INT / 2) {
        return Ok([low, edge, value, ZERO]);
    }
    let span = last.and_then(|last| i64::try_from(last - first).ok());
    let span = span.map_or(edge, |span| Term::int(span.min(Term::MAX_INT)));
    Ok([ZERO, span, value, low])
}
