//! A program as the passes see it: explicit unifications, one control construct, explicit cuts.

mod extract;
mod goal;
mod print;
mod program;
mod term;

pub use extract::variables_of;
pub use goal::{Choice, Goal, Kind, Relation, TypeTest};
pub use program::{Predicate, PredicateId, Program, Role};
pub use term::{Constant, Item, Key, Name, Term, Var};
