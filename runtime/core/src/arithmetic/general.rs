//! Any expression, of any depth, with its errors.

use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Machine, Outcome, Stop, Tag, Term, View};

use super::Number;
use super::functions::{self, Function};
use crate::errors;

/// A function that waits for the value of an argument.
enum Pending {
    Unary(functions::Unary),
    Left(functions::Binary, Term),
    Right(functions::Binary, Number),
    /// `powm/3`, with the values so far.
    PowerModulo(Term, Vec<Number>),
}

/// A stack whose first entries need no allocation.
#[derive(Default)]
struct Stack {
    first: [Option<Pending>; 4],
    rest: Vec<Pending>,
    depth: usize,
}

impl Stack {
    fn push(&mut self, pending: Pending) {
        match self.first.get_mut(self.depth) {
            Some(slot) => *slot = Some(pending),
            None => self.rest.push(pending),
        }
        self.depth += 1;
    }

    fn pop(&mut self) -> Option<Pending> {
        self.depth = self.depth.checked_sub(1)?;
        match self.first.get_mut(self.depth) {
            Some(slot) => slot.take(),
            None => self.rest.pop(),
        }
    }
}

/// So many levels of binary functions use the native stack, which is quicker.
const NATIVE_LEVELS: u32 = 6;

#[inline(never)]
pub(super) fn evaluate(machine: &mut Machine, expression: Term) -> Outcome<Number> {
    evaluate_within(machine, expression, NATIVE_LEVELS)
}

fn evaluate_within(machine: &mut Machine, term: Term, levels: u32) -> Outcome<Number> {
    if let Some(number) = as_number(machine, term)? {
        return Ok(number);
    }
    match machine.heap.functor(term).and_then(functions::find) {
        Some(Function::Binary(function)) if levels > 0 => {
            let left = evaluate_within(machine, machine.heap.arg(term, 0), levels - 1)?;
            let right = evaluate_within(machine, machine.heap.arg(term, 1), levels - 1)?;
            function(machine, left, right)
        }
        _ => evaluate_deep(machine, term),
    }
}

#[inline(always)]
fn as_number(machine: &mut Machine, term: Term) -> Outcome<Option<Number>> {
    let term = machine.heap.deref(term);
    if term.is_compound() {
        return Ok(None);
    }
    if term.has_tag(Tag::Box) {
        machine.expect_space(2 * super::digit_bytes(&machine.heap, term))?;
    }
    Ok(Number::from_term(&machine.heap, term))
}

#[inline(never)]
fn evaluate_deep(machine: &mut Machine, expression: Term) -> Outcome<Number> {
    let mut stack = Stack::default();
    let mut value = descend(machine, expression, &mut stack)?;
    while let Some(pending) = stack.pop() {
        value = match pending {
            Pending::Unary(function) => function(machine, value)?,
            Pending::Right(function, left) => function(machine, left, value)?,
            Pending::Left(function, right) => {
                stack.push(Pending::Right(function, value));
                descend(machine, right, &mut stack)?
            }
            Pending::PowerModulo(term, mut values) => {
                values.push(value);
                match <[Number; 3]>::try_from(values) {
                    Ok(operands) => super::integers::power_modulo(machine, operands)?,
                    Err(values) => {
                        let next = machine.heap.arg(term, values.len());
                        stack.push(Pending::PowerModulo(term, values));
                        descend(machine, next, &mut stack)?
                    }
                }
            }
        };
    }
    Ok(value)
}

/// Follows first arguments down to a value, and stacks the functions on the way.
fn descend(machine: &mut Machine, mut term: Term, stack: &mut Stack) -> Outcome<Number> {
    loop {
        if let Some(number) = as_number(machine, term)? {
            return Ok(number);
        }
        term = machine.heap.deref(term);
        if term.is_list_cell() || machine.heap.view(term) == View::String {
            return only_character(machine, term);
        }
        let Some(functor) = machine.heap.functor(term) else {
            return Err(errors::instantiation_error(machine));
        };
        stack.push(match functions::find(functor) {
            Some(Function::Constant(function)) => return function(machine),
            Some(Function::Unary(function)) => Pending::Unary(function),
            Some(Function::Binary(function)) => Pending::Left(function, machine.heap.arg(term, 1)),
            Some(Function::PowerModulo) => Pending::PowerModulo(term, Vec::new()),
            None => return Err(not_evaluable(machine, term)),
        });
        // Each level of an acyclic term takes two words or more.
        if stack.depth > machine.heap.bytes() / (2 * size_of::<Term>()) {
            return Err(errors::type_error(machine, atom!("acyclic_term"), term));
        }
        if !stack.rest.is_empty() && !stack.rest.make_room(1) {
            return Err(machine.out_of_memory());
        }
        term = machine.heap.arg(term, 0);
    }
}

/// The code of `"a"`, however the flag has it read.
fn only_character(machine: &mut Machine, text: Term) -> Outcome<Number> {
    let text = match machine.heap.as_cons(text) {
        Some((element, Term::NIL)) => match machine.heap.view(element) {
            View::Int(code) => return Ok(code.into()),
            View::Atom(name) if machine.atoms.text(name).chars().count() == 1 => {
                machine.atoms.text(name)
            }
            _ => return Err(errors::expected(machine, atom!("integer"), element)),
        },
        _ => match machine.heap.string(text) {
            Some(string) if string.chars().count() == 1 => string,
            _ => return Err(not_evaluable(machine, text)),
        },
    };
    Ok(text.chars().next().map_or(0, |first| first as i64).into())
}

fn not_evaluable(machine: &mut Machine, term: Term) -> Stop {
    let functor = machine.heap.functor(term);
    let culprit = functor.map_or(term, |functor| errors::indicator(machine, functor));
    errors::type_error(machine, atom!("evaluable"), culprit)
}
