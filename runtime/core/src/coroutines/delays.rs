//! Delayed goals: `dif/2`, `freeze/2` and `when/2`.
//!
//! A goal that cannot be decided yet becomes a record `'$delay'(Done, Goal)` on the variables
//! that could decide it. When one of them is bound, `Done` is bound and the goal is tried anew.

use std::ops::ControlFlow;

use ferrolog_machine::{Atom, Heap, Machine, Outcome, Stop, Term, headroom, succeed_if};
use smallvec::SmallVec;

use super::attributes::{attribute, set_attribute};
use crate::errors::{self, in_context};
use crate::walks::Walks;

/// Holds a variable's records, newest first.
pub(super) const ATTRIBUTE: Atom = atom!("$delayed");

builtins! {
    /// The terms are different: fails as soon as they become identical.
    effect "dif" => dif(left, right) [NeedsGeneralCode, Safe];
    /// The terms are identical, or cannot be unified.
    effect "?=" => decided(left, right) [Safe];
    /// Unifier lists the bindings `Variable = Value` that unifying the terms would make.
    effect "unifiable" => unifiable(left, right, unifier) [Safe];
    /// Delays Goal, `freeze/2` or `when/2`, unless its condition holds. Ready says which.
    effect "$delay" => delay(goal, ready) [NeedsGeneralCode, Safe];
    /// Goals are those still delayed on Variable. They count as done from then on.
    effect "$take_delayed" => take_delayed(variable, goals) [Safe];
}

fn suspend(machine: &mut Machine, goal: Term, variables: &[Term]) {
    let done = machine.heap.new_var();
    let record = machine.heap.new_compound(atom!("$delay"), &[done, goal]);
    for &variable in variables {
        let mut records = attribute(&machine.heap, variable, ATTRIBUTE).unwrap_or(Term::NIL);
        while let Some((newest, older)) = machine.heap.as_cons(records)
            && pending_goal(&machine.heap, newest).is_none()
        {
            records = older;
        }
        let records = machine.heap.new_cons(record, records);
        set_attribute(machine, variable, ATTRIBUTE, records);
    }
}

/// Makes a goal run as if it had just woken: after the next safe point.
pub fn call_soon(machine: &mut Machine, goal: Term) {
    let trigger = machine.heap.new_var();
    let frozen = machine.heap.new_compound(atom!("freeze"), &[trigger, goal]);
    suspend(machine, frozen, &[trigger]);
    machine.heap.unify(trigger, Term::NIL);
}

fn pending_goal(heap: &Heap, record: Term) -> Option<[Term; 2]> {
    heap.as_compound(record, atom!("$delay"))
        .filter(|[done, _]| done.is_var())
}

/// Marks the records as done, and returns the goals of those that were not, oldest first.
fn take_goals(heap: &mut Heap, mut records: Term) -> Vec<Term> {
    let mut goals = Vec::new();
    for _ in 0..heap.skip_list(records).0 {
        let Some((record, older)) = heap.as_cons(records) else {
            break;
        };
        if let Some([done, goal]) = pending_goal(heap, record) {
            heap.bind(done, Term::NIL);
            goals.push(goal);
        }
        records = older;
    }
    goals.reverse();
    goals
}

/// Tries the goals of a variable that has been bound, and lists those that are ready to run.
pub(super) fn wake(machine: &mut Machine, records: Term, ready: &mut Vec<Term>) -> Outcome {
    for goal in take_goals(&mut machine.heap, records) {
        match machine.heap.as_compound(goal, atom!("dif")) {
            // Behind another goal it waits its turn, so that side effects keep their order.
            Some(_) if !ready.is_empty() => ready.push(goal),
            Some([left, right]) => dif(machine, left, right)?,
            None if delay_unless_ready(machine, goal)? => {
                let body = machine.heap.arg(goal, 1);
                ready.push(machine.heap.new_compound(atom!("call"), &[body]));
            }
            None => {}
        }
    }
    Ok(())
}

/// How two terms stand to each other.
enum Likeness {
    Identical,
    Different,
    /// They stay different at least until one of these variables is bound.
    Open(Vec<Term>),
}

fn likeness(heap: &mut Heap, left: Term, right: Term) -> Likeness {
    match heap.unifier(left, right).as_deref() {
        None => Likeness::Different,
        Some([]) => Likeness::Identical,
        Some(bindings) => {
            let sides = bindings
                .iter()
                .flat_map(|&(variable, value)| [variable, value]);
            let mut variables = Vec::new();
            for variable in sides.filter(|side| side.is_var()) {
                headroom::push(&mut variables, variable);
            }
            Likeness::Open(variables)
        }
    }
}

fn dif(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    match likeness(&mut machine.heap, left, right) {
        Likeness::Identical => Err(Stop::Fail),
        Likeness::Different => Ok(()),
        Likeness::Open(variables) => {
            // The terms become identical only if the first pair does, so that one is enough.
            let goal = machine.heap.new_compound(atom!("dif"), &[left, right]);
            suspend(machine, goal, &variables[..variables.len().min(2)]);
            Ok(())
        }
    }
}

fn decided(machine: &mut Machine, left: Term, right: Term) -> Outcome {
    let likeness = likeness(&mut machine.heap, left, right);
    succeed_if(!matches!(likeness, Likeness::Open(_)))
}

fn unifiable(machine: &mut Machine, left: Term, right: Term, unifier: Term) -> Outcome {
    let bindings = machine.heap.unifier(left, right).ok_or(Stop::Fail)?;
    machine.reserve_words(5 * bindings.len())?;
    let heap = &mut machine.heap;
    let list = bindings.iter().fold(Term::NIL, |rest, &(variable, value)| {
        let binding = heap.new_compound(atom!("="), &[variable, value]);
        heap.new_cons(binding, rest)
    });
    machine.unify(unifier, list)
}

fn first_variable(heap: &mut Heap, term: Term) -> Option<Term> {
    let search = heap.walk(term, |_, subterm| match subterm.is_var() {
        true => ControlFlow::Break(subterm),
        false => ControlFlow::Continue(()),
    });
    search.break_value()
}

/// The variables that a condition of `when/2` waits for; none if it holds.
fn awaited(machine: &mut Machine, condition: Term) -> Outcome<Vec<Term>> {
    enum Step {
        Visit(Term),
        Both,
        Either,
    }
    let mut steps = SmallVec::<[Step; 4]>::new();
    let mut results = SmallVec::<[Vec<Term>; 2]>::new();
    steps.push(Step::Visit(condition));
    while let Some(step) = steps.pop() {
        let Step::Visit(term) = step else {
            let (second, first) = (results.pop(), results.pop());
            let (mut first, second) = (first.unwrap_or_default(), second.unwrap_or_default());
            match step {
                Step::Both if first.is_empty() => first = second,
                Step::Either if second.is_empty() => first.clear(),
                Step::Either if !first.is_empty() => first.extend(second),
                _ => {}
            }
            results.push(first);
            continue;
        };
        let heap = &mut machine.heap;
        match heap.functor(term) {
            Some(functor!("nonvar", 1)) => {
                results.push(Vec::from_iter(
                    Some(heap.arg(term, 0)).filter(|it| it.is_var()),
                ));
            }
            Some(functor!("ground", 1)) => {
                let tested = heap.arg(term, 0);
                results.push(Vec::from_iter(first_variable(&mut machine.heap, tested)));
            }
            Some(functor!("?=", 2)) => match likeness(heap, heap.arg(term, 0), heap.arg(term, 1)) {
                Likeness::Open(variables) => results.push(variables),
                _ => results.push(Vec::new()),
            },
            // More steps than the heap has bytes mean a cyclic condition.
            Some(functor @ (functor!(",", 2) | functor!(";", 2))) if steps.len() < heap.bytes() => {
                let both = functor.name == atom!(",");
                steps.push(if both { Step::Both } else { Step::Either });
                steps.extend([1, 0].map(|index| Step::Visit(heap.arg(term, index))));
            }
            _ if term.is_var() => return Err(errors::instantiation_error(machine)),
            _ => {
                return Err(errors::domain_error(
                    machine,
                    atom!("when_condition"),
                    condition,
                ));
            }
        }
    }
    Ok(results.pop().unwrap_or_default())
}

fn delay_unless_ready(machine: &mut Machine, goal: Term) -> Outcome<bool> {
    let variables = if let Some([variable, _]) = machine.heap.as_compound(goal, atom!("freeze")) {
        Vec::from_iter(variable.is_var().then_some(variable))
    } else {
        let [condition, _] = (machine.heap.as_compound(goal, atom!("when"))).ok_or(Stop::Fail)?;
        let variables = awaited(machine, condition);
        in_context(machine, functor!("when", 2), variables)?
    };
    if !variables.is_empty() {
        suspend(machine, goal, &variables);
    }
    Ok(variables.is_empty())
}

fn delay(machine: &mut Machine, goal: Term, ready: Term) -> Outcome {
    let is_ready = delay_unless_ready(machine, goal)?;
    let answer = if is_ready {
        atom!("true")
    } else {
        atom!("false")
    };
    machine.unify(ready, answer.term())
}

fn take_delayed(machine: &mut Machine, variable: Term, goals: Term) -> Outcome {
    let heap = &mut machine.heap;
    let records = attribute(heap, variable, ATTRIBUTE).unwrap_or(Term::NIL);
    let mut pending = take_goals(heap, records);
    pending.retain(|&goal| match heap.as_compound(goal, atom!("dif")) {
        Some([left, right]) => heap.unifiable(left, right),
        None => true,
    });
    let list = heap.new_list(&pending);
    machine.unify(goals, list)
}
