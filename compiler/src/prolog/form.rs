//! The control constructs that a program has before flattening, and after.

use super::{Choice, Goal, Name, PredicateNumber, Var};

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
    /// Catcher; it holds the goal and the recovery.
    Catch([Choice; 2]),
}

/// The steps that remain of those when each other choice is a predicate. Each variant lists its arguments.
#[derive(Clone)]
pub enum Flat {
    /// Catcher, Recovery, then the arguments of the call that they guard.
    GuardedCall(PredicateNumber),
    /// The variables that it shares with its clause. The last arm has no tests.
    Conditional(Vec<Arm>),
}

/// The goals that run if some tests are the first to succeed.
#[derive(Clone)]
pub struct Arm {
    pub tests: Vec<Goal<Flat>>,
    pub then: Vec<Goal<Flat>>,
}

impl Nested {
    pub(super) fn choices_mut(&mut self) -> &mut [Choice] {
        match self {
            Nested::Choice(goal) => std::slice::from_mut(goal),
            Nested::Catch(both) => both,
        }
    }
}

impl Form for Nested {
    fn choices(&self) -> &[Choice] {
        match self {
            Nested::Choice(goal) => std::slice::from_ref(goal),
            Nested::Catch(both) => both,
        }
    }

    fn as_choice(&self) -> Option<&Choice> {
        match self {
            Nested::Choice(choice) => Some(choice),
            Nested::Catch(_) => None,
        }
    }

    fn rename(&self, rename: &mut dyn FnMut(Var) -> Var) -> Nested {
        match self {
            Nested::Choice(choice) => Nested::Choice(choice.rename(rename)),
            Nested::Catch(both) => Nested::Catch(both.each_ref().map(|it| it.rename(rename))),
        }
    }

    fn label(&self, _: &dyn Fn(PredicateNumber) -> Name) -> String {
        match self {
            Nested::Choice(_) => "choice",
            Nested::Catch(_) => "catch",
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

    fn rename(&self, rename: &mut dyn FnMut(Var) -> Var) -> Flat {
        let Flat::Conditional(arms) = self else {
            return self.clone();
        };
        let mut all = |goals: &[Goal<Flat>]| goals.iter().map(|it| it.rename(rename)).collect();
        Flat::Conditional(
            arms.iter()
                .map(|it| Arm {
                    tests: all(&it.tests),
                    then: all(&it.then),
                })
                .collect(),
        )
    }

    fn label(&self, name_of: &dyn Fn(PredicateNumber) -> Name) -> String {
        match *self {
            Flat::GuardedCall(callee) => format!("guarded {}", name_of(callee)),
            Flat::Conditional(_) => "conditional".to_owned(),
        }
    }
}
