//! Generating solutions, and running a goal to exhaustion.

use ferrolog_machine::{Continuation, Exit, Machine, Outcome, Retry, Stop, Term, View, succeed_if};
use num_bigint::BigInt;

use super::call_goal;
use super::constructs::enter_negation;
use crate::arguments::{expect_integer, expect_partial_list};
use crate::errors::{self, in_context};

builtins! {
    /// Answers lists a copy of Template for each solution of Goal.
    control "findall" => findall(template, goal as '0', answers as '-') [Protected];
    /// What a compiled `findall/3` checks first: Answers could become a proper list.
    pure "$expect_list" => expect_answers(answers) [BindsNothing];
    /// Like `findall/3`, but the list ends in Tail.
    control "findall" => findall_onto(template, goal as '0', answers as '-', tail);
    /// Action succeeds for each solution of Condition.
    control "forall" => forall(condition as '0', action as '0');
    /// Value is an integer from Low to High, which may be `inf` or `infinite`.
    control "between" => between(low, high, value);
    /// Limits the goals that follow to so many more inferences; Outer is the limit so far.
    effect "$limit_inferences" => limit_inferences(count, outer);
    /// Puts back a limit that `'$limit_inferences'/2` gave.
    effect "$restore_inference_limit" => restore_inference_limit(outer);
    /// Succeeds again on each backtrack.
    control "repeat" => repeat() [Protected];
}

static ADD_TO_BAG: Continuation = Continuation {
    code: |machine| {
        machine.add_answer(machine.frame_slot(0))?;
        Err(Stop::Fail)
    },
    live: &[0b1],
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
    let before = machine.limit_steps(Some(own));
    machine.limit_steps(Some(before.map_or(own, |before| before.min(own))));
    machine.unify(
        outer,
        before.map_or(Term::NIL, |steps| Term::int(steps as i64)),
    )
}

fn restore_inference_limit(machine: &mut Machine, outer: Term) -> Outcome {
    machine.limit_steps(outer.as_int().map(|steps| steps as u64));
    Ok(())
}

fn repeat(machine: &mut Machine) -> Exit {
    static AGAIN: Retry = Retry {
        code: |machine, _, _, _, _, _| repeat(machine),
        arity: 0,
    };
    machine.push_choice(&AGAIN, &[]);
    machine.proceed()
}

static NEXT_OF_ANY_SIZE: Retry = Retry {
    code: |machine, next, high, value, _, _| count_from(machine, next, high, value),
    arity: 3,
};

fn between(machine: &mut Machine, low: Term, high: Term, value: Term) -> Exit {
    let (Some(first), Some(last)) = (low.as_int(), high.as_int()) else {
        return between_any(machine, low, high, value);
    };
    if let Some(number) = value.as_int() {
        succeed_if(first <= number && number <= last)?;
        return machine.proceed();
    }
    if !value.is_var() {
        return between_any(machine, low, high, value);
    }
    succeed_if(first <= last)?;
    if first < last {
        machine.push_counter(first + 1, last, value);
    }
    machine.heap.bind(value, low);
    machine.proceed()
}

fn between_any(machine: &mut Machine, low: Term, high: Term, value: Term) -> Exit {
    let checked = check_range(machine, low, high, value);
    in_context(machine, functor!("between", 3), checked)?;
    if !value.is_var() {
        return machine.proceed();
    }
    // Counting from here to the edge of a word would take centuries.
    if low.as_int().is_some_and(|first| first < Term::MAX_INT / 2) && high.as_atom().is_some() {
        return between(machine, low, Term::int(Term::MAX_INT), value);
    }
    count_from(machine, low, high, value)
}

/// Checks the types, and that the range holds the value or, if that is unbound, is not empty.
fn check_range(machine: &mut Machine, low: Term, high: Term, value: Term) -> Outcome {
    let integer = |machine: &mut Machine, term| -> Outcome<BigInt> {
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
    succeed_if(first <= number && last.is_none_or(|last| number <= last))
}

fn count_from(machine: &mut Machine, low: Term, high: Term, value: Term) -> Exit {
    let first = machine.heap.big_integer(low).ok_or(Stop::Fail)?;
    if machine
        .heap
        .big_integer(high)
        .is_none_or(|last| first < last)
    {
        let next = machine.heap.new_big_integer(&(first + 1));
        machine.push_choice(&NEXT_OF_ANY_SIZE, &[next, high, value]);
    }
    machine.unify(value, low)?;
    machine.proceed()
}
