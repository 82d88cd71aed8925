//! The error terms of ISO 7.12.2. Each function throws one, and returns the [`Stop`] to pass on.

use ferrolog_machine::{Atom, Functor, Machine, Outcome, Stop, Term};

/// `error(Formal, _)`; the built-in's entry fills in the context.
#[cold]
pub fn error(machine: &mut Machine, name: Atom, arguments: &[Term]) -> Stop {
    let formal = machine.heap.new_compound(name, arguments);
    let context = machine.heap.new_var();
    let ball = machine
        .heap
        .new_compound(atom!("error"), &[formal, context]);
    machine.throw(ball)
}

/// An argument is unbound where it must not be.
pub fn instantiation_error(machine: &mut Machine) -> Stop {
    error(machine, atom!("instantiation_error"), &[])
}

/// An argument is bound where it must not be (Corrigendum 2).
pub fn uninstantiation_error(machine: &mut Machine, culprit: Term) -> Stop {
    error(machine, atom!("uninstantiation_error"), &[culprit])
}

/// An argument has the wrong type.
pub fn type_error(machine: &mut Machine, expected: Atom, culprit: Term) -> Stop {
    error(machine, atom!("type_error"), &[expected.term(), culprit])
}

/// An instantiation error if the culprit is unbound, else a type error.
pub fn expected(machine: &mut Machine, expected: Atom, culprit: Term) -> Stop {
    if machine.heap.deref(culprit).is_var() {
        instantiation_error(machine)
    } else {
        type_error(machine, expected, culprit)
    }
}

/// An argument has the right type and a wrong value.
pub fn domain_error(machine: &mut Machine, domain: Atom, culprit: Term) -> Stop {
    error(machine, atom!("domain_error"), &[domain.term(), culprit])
}

/// The object to work on is not there.
pub fn existence_error(machine: &mut Machine, kind: Atom, culprit: Term) -> Stop {
    error(machine, atom!("existence_error"), &[kind.term(), culprit])
}

/// The operation is not allowed on this object.
pub fn permission_error(machine: &mut Machine, action: Atom, kind: Atom, culprit: Term) -> Stop {
    error(
        machine,
        atom!("permission_error"),
        &[action.term(), kind.term(), culprit],
    )
}

/// A limit of the implementation has been passed.
pub fn representation_error(machine: &mut Machine, limit: Atom) -> Stop {
    error(machine, atom!("representation_error"), &[limit.term()])
}

/// An arithmetic function has no value here.
pub fn evaluation_error(machine: &mut Machine, cause: Atom) -> Stop {
    error(machine, atom!("evaluation_error"), &[cause.term()])
}

/// A resource has run out.
pub fn resource_error(machine: &mut Machine, resource: Atom) -> Stop {
    error(machine, atom!("resource_error"), &[resource.term()])
}

/// Whether the exception in flight is that of [`Machine::out_of_memory`].
pub fn says_out_of_memory(machine: &Machine, ball: Term) -> bool {
    let error = machine.heap.as_compound(ball, atom!("error"));
    error.and_then(|[formal, _]| machine.heap.as_compound(formal, atom!("resource_error")))
        == Some([atom!("memory").term()])
}

/// The term `Name/Arity`.
pub fn indicator(machine: &mut Machine, functor: Functor) -> Term {
    machine.heap.new_compound(
        atom!("/"),
        &[functor.name.term(), Term::int(functor.arity.into())],
    )
}

/// Names the predicate that raised the error in flight, unless the error names one.
#[cold]
#[inline(never)]
pub fn raised_in(machine: &mut Machine, predicate: Functor) {
    if let Some([_, context]) = machine.heap.as_compound(machine.ball, atom!("error"))
        && context.is_var()
        && predicate != functor!("throw", 1)
    {
        let mut place = indicator(machine, predicate);
        // Programs for SWI-Prolog catch `error(_, context(_, _))`.
        if machine.program.dialect.choices().errors_have_context {
            let remark = machine.heap.new_var();
            place = machine
                .heap
                .new_compound(atom!("context"), &[place, remark]);
        }
        machine.heap.bind(context, place);
    }
}

/// Passes an outcome on, naming the predicate in an error that it raised.
///
/// A control built-in does this itself, for the part before its jump.
#[inline(always)]
pub fn in_context<T>(machine: &mut Machine, predicate: Functor, outcome: Outcome<T>) -> Outcome<T> {
    if let Err(Stop::Throw) = outcome {
        raised_in(machine, predicate);
    }
    outcome
}

/// [`raised_in`], for the entry of a built-in.
#[cold]
#[inline(never)]
pub fn raised_in_builtin(machine: &mut Machine, name: &str, arity: usize) {
    let name = machine.atoms.intern(name);
    raised_in(machine, Functor::new(name, arity as u32));
}
