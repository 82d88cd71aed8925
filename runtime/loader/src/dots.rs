//! Turns each `Dict.key` into a variable, and a call of `'$dot'/3` before the goal that holds it.

use ferrolog_core::walks::Walks;
use ferrolog_machine::{Machine, Outcome, Term};

use crate::hooks::with_names;
use crate::loaded::MetaArgument;
use crate::terms::{OnHeap, Shape, Terms};

/// The template of the predicate that a name and an arity mean.
pub(crate) type Templates<'a, T> = &'a dyn Fn(&mut T, &str, usize) -> String;

enum Step<Id> {
    /// With whether it is a goal.
    Visit(Id, bool),
    Build(Id, usize),
    /// Puts the calls from this one on before the last result.
    Precede(usize),
}

fn conjunction<T: Terms>(
    terms: &mut T,
    goals: impl DoubleEndedIterator<Item = T::Id>,
) -> Option<T::Id> {
    goals
        .rev()
        .reduce(|rest, goal| terms.compound(",", &[goal, rest], goal))
}

/// The head `'dict f'(A, Dict, Value)` for `Dict.f(A) := Value`.
fn function_head<T: Terms>(terms: &mut T, head: T::Id) -> Option<T::Id> {
    let [call, value] = terms.parts(head, ":=")?;
    let [dict, function] = terms.parts(call, "$dot")?;
    let Shape::Callable(name, mut arguments) = terms.shape(terms.without_empty_brackets(function))
    else {
        return None;
    };
    arguments.extend([dict, value]);
    Some(terms.compound(&format!("dict {name}"), &arguments, head))
}

/// A clause or a directive without dots.
pub(crate) fn expand_clause<T: Terms>(
    terms: &mut T,
    root: T::Id,
    templates: Templates<T>,
) -> T::Id {
    if let Some([goal]) = terms.parts(root, ":-").or_else(|| terms.parts(root, "?-")) {
        let (goal, _) = lift(terms, goal, true, templates);
        return terms.with_children(root, &[goal]);
    }
    let (head, body) = terms
        .parts(root, ":-")
        .map_or((root, None), |[head, body]| (head, Some(body)));
    let body = body.map(|body| lift(terms, body, true, templates).0);
    let function = function_head(terms, head);
    let (head, calls) = lift(terms, function.unwrap_or(head), false, templates);
    // A function's value may use what its body computes.
    let (before, after) = if function.is_some() {
        (Vec::new(), calls)
    } else {
        (calls, Vec::new())
    };
    let body = conjunction(terms, before.into_iter().chain(body).chain(after));
    body.map_or(head, |body| terms.compound(":-", &[head, body], root))
}

/// The same, for a term on the heap that is read in the source module.
pub(crate) fn expand_on_heap(machine: &mut Machine, clause: Term) -> Outcome<Term> {
    let find = |heap: &mut ferrolog_machine::Heap, term| match heap.functor(term) {
        Some(functor!("$dot", 2)) => std::ops::ControlFlow::Break(()),
        _ => std::ops::ControlFlow::Continue(()),
    };
    let has_dots =
        machine.program.dialect.choices().has_dicts && machine.heap.walk(clause, find).is_break();
    if !has_dots
        || machine
            .heap
            .is_cyclic(clause)
            .ok_or_else(|| machine.out_of_memory())?
    {
        return Ok(clause);
    }
    let module = ferrolog_core::modules::source(machine).to_owned();
    let templates = |terms: &mut OnHeap, name: &str, arity| {
        with_names(terms.0, |names| {
            names.lookup(&module, name, arity).meta.to_string()
        })
    };
    Ok(expand_clause(&mut OnHeap(machine), clause, &templates))
}

/// A query without dots.
pub fn expand_query(machine: &mut Machine, goal: Term) -> Outcome<Term> {
    let directive = machine.heap.new_compound(atom!(":-"), &[goal]);
    let expanded = expand_on_heap(machine, directive)?;
    Ok(machine.heap.arg(expanded, 0))
}

/// A term without dots, and the calls that no goal within it has taken.
fn lift<T: Terms>(
    terms: &mut T,
    root: T::Id,
    is_goal: bool,
    templates: Templates<T>,
) -> (T::Id, Vec<T::Id>) {
    let mut pending = vec![Step::Visit(root, is_goal)];
    let (mut done, mut calls) = (Vec::new(), Vec::new());
    while let Some(step) = pending.pop() {
        match step {
            Step::Visit(id, is_goal) => {
                let parts = terms.children(id);
                let goals = if is_goal {
                    goal_positions(terms, id, templates)
                } else {
                    Vec::new()
                };
                pending.extend(is_goal.then_some(Step::Precede(calls.len())));
                pending.push(Step::Build(id, parts.len()));
                let visit = |(index, part)| Step::Visit(part, goals.contains(&index));
                pending.extend(parts.into_iter().enumerate().rev().map(visit));
            }
            Step::Build(id, count) => {
                let parts = done.split_off(done.len() - count);
                done.push(if terms.parts::<2>(id, "$dot").is_some() {
                    let value = terms.variable(id);
                    calls.push(terms.compound("$dot", &[parts[0], parts[1], value], id));
                    value
                } else {
                    terms.with_children(id, &parts)
                });
            }
            Step::Precede(first) => {
                let goals = calls.drain(first..).chain(done.pop());
                done.extend(conjunction(terms, goals));
            }
        }
    }
    (done[0], calls)
}

/// Which arguments of a goal are goals themselves.
fn goal_positions<T: Terms>(terms: &mut T, goal: T::Id, templates: Templates<T>) -> Vec<usize> {
    let Shape::Callable(name, arguments) = terms.shape(goal) else {
        return Vec::new();
    };
    match (&*name, arguments.len()) {
        ("," | ";" | "->" | "*->", 2) => vec![0, 1],
        (":" | "^", 2) => vec![1],
        (name, arity) => {
            let template = templates(terms, name, arity);
            let is_goal = |&at: &usize| {
                matches!(
                    MetaArgument::of(&template, at),
                    MetaArgument::Closure(0) | MetaArgument::Existential
                )
            };
            (0..arity).filter(is_goal).collect()
        }
    }
}
