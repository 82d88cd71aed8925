//! What the compiler knows of built-ins and arithmetic functions, beyond the runtime's table.

use ferrolog_core::arithmetic;
use ferrolog_core::builtin::{Builtin, Implementation};

use crate::prolog::{Form, Goal, Item, Kind, Nested, Predicate, Role, Term};

/// Functions whose value is a float whatever their operands.
const FLOAT_VALUED: [&str; 27] = [
    "pi",
    "e",
    "inf",
    "nan",
    "epsilon",
    "float",
    "sqrt",
    "exp",
    "log",
    "log2",
    "log10",
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "atan2",
    "sinh",
    "cosh",
    "tanh",
    "asinh",
    "acosh",
    "atanh",
    "copysign",
    "random_float",
    "cputime",
];
/// Functions whose value is an integer whatever their operands.
const INTEGER_VALUED: [&str; 10] = [
    "integer", "truncate", "round", "floor", "ceiling", "gcd", "msb", "lsb", "popcount", "succ",
];
/// Built-ins whose results hold new variables.
const VARIABLE_MAKERS: [&str; 3] = ["functor", "compound_name_arity", "$fixed_length"];
/// Built-ins that bind none of their arguments, and so wake no goal.
const NON_BINDING: [&str; 23] = [
    "$phrase_input",
    "write",
    "print",
    "writeq",
    "writeln",
    "write_canonical",
    "write_term",
    "nl",
    "tab",
    "put_char",
    "put",
    "flush_output",
    "assert",
    "asserta",
    "assertz",
    "retractall",
    "nb_setval",
    "b_setval",
    "g_assign",
    "nb_setarg",
    "is_list",
    "ground",
    "$expect_list",
];

/// How specialised code deals with a goal, leaving aside what it calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Treatment {
    Runs,
    /// It is taken for rare, and left to the general version when reached.
    Bails,
    /// There can be no specialised version.
    Effect,
}

pub fn treatment(goal: &Goal, role: Role) -> Treatment {
    match &goal.kind {
        Kind::Control(Nested::Bail) => Treatment::Bails,
        // It leads to `length/2` making ever longer lists.
        Kind::Builtin(builtin) if builtin.name == "$open_length" => Treatment::Bails,
        Kind::Builtin(builtin) => match builtin.implementation {
            Implementation::Pure(_) => Treatment::Runs,
            _ if builtin.name == "throw" => Treatment::Bails,
            _ if role != Role::Library && is_solver_call(goal) => Treatment::Bails,
            _ if is_generator(builtin) => Treatment::Runs,
            // The library sends only the unusual modes of a predicate to its own helpers.
            Implementation::Control(_)
                if role == Role::Library && builtin.name.starts_with('$') =>
            {
                Treatment::Bails
            }
            _ => Treatment::Effect,
        },
        Kind::Is | Kind::Compare(_) | Kind::Control(Nested::Sum(..))
            if goal.arguments.iter().any(is_volatile) =>
        {
            Treatment::Effect
        }
        Kind::SoftCut => Treatment::Effect,
        _ => Treatment::Runs,
    }
}

/// Outside the library, this is the last resort of a comparison that `library(clpfd)` has
/// expanded into plain arithmetic.
fn is_solver_call(goal: &Goal) -> bool {
    matches!(goal.kind, Kind::Builtin(builtin) if builtin.name == "$fd_post")
}

/// The plain comparison that such an expanded goal amounts to, if its operands are ground.
pub fn expanded_comparison(goal: &Goal<impl Form>) -> Option<&Goal> {
    let choice = goal.as_choice()?;
    let [.., plain, last_resort] = choice.branches.as_slice() else {
        return None;
    };
    let is_expansion = matches!(last_resort.as_slice(), [call] if is_solver_call(call));
    plain
        .last()
        .filter(|test| is_expansion && matches!(test.kind, Kind::Compare(_)))
}

/// Whether evaluating an expression twice may give two values.
pub fn is_volatile(expression: &Term) -> bool {
    let is_call = |(name, arguments): (&crate::prolog::Name, &[Term])| {
        arithmetic::is_volatile(name.text(), arguments.len())
    };
    expression.callable().is_some_and(is_call) || expression.arguments().iter().any(is_volatile)
}

pub fn is_float_valued(function: &str) -> bool {
    FLOAT_VALUED.contains(&function)
}

pub fn is_integer_valued(function: &str) -> bool {
    INTEGER_VALUED.contains(&function)
}

pub fn makes_variables(builtin: &Builtin) -> bool {
    VARIABLE_MAKERS.contains(&builtin.name)
}

pub fn may_bind(builtin: &Builtin) -> bool {
    !NON_BINDING.contains(&builtin.name)
}

/// Whether its results may be floats, though its arguments hold none.
pub fn makes_numbers(builtin: &Builtin) -> bool {
    builtin.name.contains("number")
}

pub fn sorts(builtin: &Builtin) -> bool {
    builtin.name.contains("sort")
}

/// Whether specialised code gives its answers in a loop.
pub fn is_generator(builtin: &Builtin) -> bool {
    builtin.name == "between"
}

/// Whether it has a side effect, and returns to its caller like a plain function.
pub fn is_plain_effect(builtin: &Builtin) -> bool {
    matches!(builtin.implementation, Implementation::Effect(_))
}

/// Whether it is jumped to, since it may call goals or leave a choicepoint.
pub fn takes_control(builtin: &Builtin) -> bool {
    matches!(builtin.implementation, Implementation::Control(_))
}

/// Whether a goal of this name may set up a cleanup handler.
pub fn sets_up_cleanup(name: &str) -> bool {
    name.ends_with("_cleanup")
}

pub(super) fn uses_floats(predicate: &Predicate) -> bool {
    let mut found = false;
    let mut look = |term: &Term, is_expression: bool| {
        term.visit(&mut |term| {
            let is_function = |name: &str| is_float_valued(name) || name == "/" || name == "**";
            found |= match term {
                Term::Float(_) => true,
                Term::Constant(constant) => {
                    constant.0.iter().any(|item| matches!(item, Item::Float(_)))
                }
                _ => {
                    is_expression
                        && term
                            .callable()
                            .is_some_and(|(name, _)| is_function(name.text()))
                }
            };
        });
    };
    predicate
        .rows
        .iter()
        .flat_map(|rows| rows.iter().flatten())
        .for_each(|cell| look(cell, false));
    predicate.body.visit(&mut |goal| {
        let is_expression = matches!(goal.kind, Kind::Is | Kind::Compare(_));
        goal.arguments
            .iter()
            .for_each(|argument| look(argument, is_expression));
    });
    found
}
