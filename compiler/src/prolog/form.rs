//! The control constructs that a program has before flattening, and after.

use super::{Choice, Name, PredicateNumber, Var};

/// A set of control constructs. Goals, predicates and programs have theirs in their type.
pub trait Form: Clone {
    /// The choices directly within.
    fn choices(&self) -> &[Choice];

    /// The choice that the construct is, if it does nothing else.
    fn as_choice(&self) -> Option<&Choice>;

    fn rename(&self, rename: &mut dyn FnMut(Var) -> Var) -> Self;

    /// What it is called in a listing.
    fn label(&self, name_of: &dyn Fn(PredicateNumber) -> Name) -> String;
}

/// Constructs that hold their goals. Each variant lists its arguments.
#[derive(Clone)]
pub enum Nested {
    Choice(Choice),
    /// Template, Result, Tail.
    Findall(Choice),
    /// Addend, Total. The library predicate does the same, given a closure.
    Sum(PredicateNumber, Choice),
    /// Catcher; it holds the goal and the recovery.
    Catch([Choice; 2]),
    /// Leaves the call to the general version.
    Bail,
}

/// The steps that remain of those when each choice is a predicate. Each variant lists its arguments.
#[derive(Clone, Copy)]
pub enum Flat {
    /// Starts a `findall/3`.
    OpenBag,
    /// Template.
    Gather,
    /// Result, Tail.
    CloseBag,
    /// Catcher, Recovery, then the arguments of the call that they guard.
    GuardedCall(PredicateNumber),
}

impl Nested {
    pub(super) fn choices_mut(&mut self) -> &mut [Choice] {
        match self {
            Nested::Choice(goal) | Nested::Findall(goal) | Nested::Sum(_, goal) => {
                std::slice::from_mut(goal)
            }
            Nested::Catch(both) => both,
            Nested::Bail => &mut [],
        }
    }
}

impl Form for Nested {
    fn choices(&self) -> &[Choice] {
        match self {
            Nested::Choice(goal) | Nested::Findall(goal) | Nested::Sum(_, goal) => {
                std::slice::from_ref(goal)
            }
            Nested::Catch(both) => both,
            Nested::Bail => &[],
        }
    }

    fn as_choice(&self) -> Option<&Choice> {
        match self {
            Nested::Choice(choice) => Some(choice),
            _ => None,
        }
    }

    fn rename(&self, rename: &mut dyn FnMut(Var) -> Var) -> Nested {
        match self {
            Nested::Choice(choice) => Nested::Choice(choice.rename(rename)),
            Nested::Findall(goal) => Nested::Findall(goal.rename(rename)),
            Nested::Sum(library, goal) => Nested::Sum(*library, goal.rename(rename)),
            Nested::Catch(both) => Nested::Catch(both.each_ref().map(|it| it.rename(rename))),
            Nested::Bail => Nested::Bail,
        }
    }

    fn label(&self, _: &dyn Fn(PredicateNumber) -> Name) -> String {
        match self {
            Nested::Choice(_) => "choice",
            Nested::Findall(_) => "findall",
            Nested::Sum(..) => "sum",
            Nested::Catch(_) => "catch",
            Nested::Bail => "bail",
        }
        .to_owned()
    }
}

impl Form for Flat {
    fn choices(&self) -> &[Choice] {
        &[]
    }

    fn as_choice(&self) -> Option<&Choice> {
        None
    }

    fn rename(&self, _: &mut dyn FnMut(Var) -> Var) -> Flat {
        *self
    }

    fn label(&self, name_of: &dyn Fn(PredicateNumber) -> Name) -> String {
        match *self {
            Flat::OpenBag => "open_bag".to_owned(),
            Flat::Gather => "gather".to_owned(),
            Flat::CloseBag => "close_bag".to_owned(),
            Flat::GuardedCall(callee) => format!("guarded {}", name_of(callee)),
        }
    }
}
