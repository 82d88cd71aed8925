//! Meta-calls with long argument lists: `call/6..11`, and GNU Prolog's `call_with_args/1..11`.
#![allow(clippy::too_many_arguments)]

use ferrolog_machine::{Exit, Functor, Machine, Term};

use super::call_closure;
use crate::arguments::expect_atom;
use crate::errors::in_context;

builtins! {
    /// Calls Closure with five more arguments.
    control "call" => call_6(closure as '5', a, b, c, d, e) [Protected, Safe];
    /// Calls Closure with six more arguments.
    control "call" => call_7(closure as '6', a, b, c, d, e, f) [Protected, Safe];
    /// Calls Closure with seven more arguments.
    control "call" => call_8(closure as '7', a, b, c, d, e, f, g) [Protected, Safe];
    /// Calls Closure with eight more arguments.
    control "call" => call_9(closure as '8', a, b, c, d, e, f, g, h) [Safe];
    /// Calls Closure with nine more arguments.
    control "call" => call_10(closure as '9', a, b, c, d, e, f, g, h, i) [Safe];
    /// Calls Closure with ten more arguments.
    control "call" => call_11(closure as ':', a, b, c, d, e, f, g, h, i, j) [Safe];
    /// Calls the predicate Name with no arguments.
    control "call_with_args" => named_1(name as ':') [Safe];
    /// Calls the predicate Name with one argument.
    control "call_with_args" => named_2(name as ':', a) [Safe];
    /// Calls the predicate Name with two arguments.
    control "call_with_args" => named_3(name as ':', a, b) [Safe];
    /// Calls the predicate Name with three arguments.
    control "call_with_args" => named_4(name as ':', a, b, c) [Safe];
    /// Calls the predicate Name with four arguments.
    control "call_with_args" => named_5(name as ':', a, b, c, d) [Safe];
    /// Calls the predicate Name with five arguments.
    control "call_with_args" => named_6(name as ':', a, b, c, d, e) [Safe];
    /// Calls the predicate Name with six arguments.
    control "call_with_args" => named_7(name as ':', a, b, c, d, e, f) [Safe];
    /// Calls the predicate Name with seven arguments.
    control "call_with_args" => named_8(name as ':', a, b, c, d, e, f, g) [Safe];
    /// Calls the predicate Name with eight arguments.
    control "call_with_args" => named_9(name as ':', a, b, c, d, e, f, g, h) [Safe];
    /// Calls the predicate Name with nine arguments.
    control "call_with_args" => named_10(name as ':', a, b, c, d, e, f, g, h, i) [Safe];
    /// Calls the predicate Name with ten arguments.
    control "call_with_args" => named_11(name as ':', a, b, c, d, e, f, g, h, i, j) [Safe];
}

/// Defines functions that pass their arguments after the first on as a slice.
macro_rules! spread {
    ($target:ident: $($function:ident($($argument:ident),*);)*) => {$(
        fn $function(machine: &mut Machine, first: Term, $($argument: Term),*) -> Exit {
            $target(machine, first, &[$($argument),*])
        }
    )*};
}

spread! { call_closure:
    call_6(a, b, c, d, e);
    call_7(a, b, c, d, e, f);
    call_8(a, b, c, d, e, f, g);
    call_9(a, b, c, d, e, f, g, h);
    call_10(a, b, c, d, e, f, g, h, i);
    call_11(a, b, c, d, e, f, g, h, i, j);
}

spread! { call_named:
    named_1();
    named_2(a);
    named_3(a, b);
    named_4(a, b, c);
    named_5(a, b, c, d);
    named_6(a, b, c, d, e);
    named_7(a, b, c, d, e, f);
    named_8(a, b, c, d, e, f, g);
    named_9(a, b, c, d, e, f, g, h);
    named_10(a, b, c, d, e, f, g, h, i);
    named_11(a, b, c, d, e, f, g, h, i, j);
}

fn call_named(machine: &mut Machine, name: Term, arguments: &[Term]) -> Exit {
    let checked = expect_atom(machine, name);
    in_context(
        machine,
        Functor::new(atom!("call_with_args"), arguments.len() as u32 + 1),
        checked,
    )?;
    call_closure(machine, name, arguments)
}
