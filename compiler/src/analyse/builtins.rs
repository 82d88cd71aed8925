//! What the records of built-ins and arithmetic functions mean for goals.

use std::sync::LazyLock;

use ferrolog_core::arithmetic::{Value, has_value};
use ferrolog_core::builtin::{Builtin, Implementation, Property};

use crate::prolog::{Form, Goal, Item, Kind, Predicate, Role, Term};

pub fn is_rare(builtin: &Builtin, role: Role) -> bool {
    let here = match role {
        Role::Library => Property::RareInLibrary,
        _ => Property::PostsConstraint,
    };
    builtin.has(Property::Rare) || builtin.has(here)
}

/// Whether specialised code can call it, or loop over its answers.
pub fn runs_in_specialised_code(builtin: &Builtin) -> bool {
    (!takes_control(builtin) || is_generator(builtin)) && !builtin.has(Property::NeedsGeneralCode)
}

fn is_solver_call(goal: &Goal) -> bool {
    matches!(goal.kind, Kind::Builtin(builtin) if builtin.has(Property::PostsConstraint))
}

/// The plain comparison that a goal expanded by `library(clpfd)` amounts to, if its operands are
/// ground.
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
        has_value(name.text(), arguments.len(), Value::Volatile)
    };
    expression.callable().is_some_and(is_call) || expression.arguments().iter().any(is_volatile)
}

pub fn may_bind(builtin: &Builtin) -> bool {
    !builtin.has(Property::BindsNothing)
}

/// Whether specialised code gives its answers in a loop.
pub fn is_generator(builtin: &Builtin) -> bool {
    matches!(builtin.implementation, Implementation::Generator(_))
}

/// Whether it has a side effect, and returns to its caller like a plain function.
pub fn is_plain_effect(builtin: &Builtin) -> bool {
    matches!(builtin.implementation, Implementation::Effect(_))
}

/// Whether it is jumped to, since it may call goals or leave a choicepoint.
pub fn takes_control(builtin: &Builtin) -> bool {
    !matches!(
        builtin.implementation,
        Implementation::Pure(_) | Implementation::Effect(_)
    )
}

/// Whether a goal of this name may set up a cleanup handler.
pub fn sets_up_cleanup(name: &str) -> bool {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let builtins = ferrolog_loader::HOOKS.builtins();
        let builtins = builtins.filter(|it| it.has(Property::SetsUpCleanup));
        // This one is written in Prolog, and has no namesake with a record.
        let in_the_library = ["setup_call_catcher_cleanup"];
        builtins.map(|it| it.name).chain(in_the_library).collect()
    });
    NAMES.contains(&name)
}

pub(super) fn uses_floats(predicate: &Predicate) -> bool {
    let mut found = false;
    let mut look = |term: &Term, is_expression: bool| {
        term.visit(&mut |term| {
            let is_function = |name: &str, arity| {
                has_value(name, arity, Value::Float) || name == "/" || name == "**"
            };
            found |= match term {
                Term::Float(_) => true,
                Term::Constant(constant) => {
                    constant.0.iter().any(|item| matches!(item, Item::Float(_)))
                }
                _ => {
                    is_expression
                        && term.callable().is_some_and(|(name, operands)| {
                            is_function(name.text(), operands.len())
                        })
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
