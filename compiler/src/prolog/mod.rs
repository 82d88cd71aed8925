//! A program as the passes see it: explicit unifications, one control construct, explicit cuts.

mod callee;
mod conditions;
mod extract;
mod form;
mod goal;
mod intrinsic;
mod mode;
mod print;
mod program;
mod term;

pub use callee::{Callee, Link, Meaning};
pub use conditions::{Comparator, TypeTest};
pub use extract::variables_of;
pub use form::{Arm, Flat, Form, Nested};
pub use goal::{Choice, Goal, Kind};
pub use intrinsic::Intrinsic;
pub use mode::Mode;
pub use program::{General, Predicate, PredicateNumber, Program, Role};
pub use term::{Constant, Item, Key, Name, Term, Var};
