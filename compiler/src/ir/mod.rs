//! The intermediate representation: structured code over the machine's operations.
//!
//! Every decision has been made by the time it exists; emitting only spells it in Rust. It names
//! atoms, constants, operations and locals symbolically: only `emit` knows what Rust calls them.

mod code;
mod condense;
mod fill;
mod marks;
mod operations;
mod probe;
mod tidy;

use std::collections::BTreeSet;
use std::rc::Rc;

use ferrolog_core::modules::Indicator;
use ferrolog_syntax::Dialect;

use crate::prolog::{Link, Mode, Name, PredicateNumber, Term};

pub use code::{Block, Callee, Expr, Handler, Statement};
pub use condense::condense;
pub use fill::fill;
pub use marks::{Mark, add_marks};
pub use operations::{Arithmetic, BuiltinCode, Method, Operator, Primitive, Symbol};
pub use probe::add_probes;
pub use tidy::tidy;

/// A specialised version of a predicate. Later ones have larger numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VersionId(pub usize);

/// A whole program.
pub struct Unit {
    pub dialect: Dialect,
    /// Each predicate that code refers to, with its parts after it.
    pub predicates: Vec<Predicate>,
    /// Callees come before their callers.
    pub specialised: Vec<Specialised>,
    /// What the remainders name.
    pub words: Vec<Expr>,
    /// The built-ins among that.
    pub looked_up: BTreeSet<String>,
    /// In a program for profiling, each predicate that a mark stands for, with its group.
    pub marked: Vec<(Indicator, usize)>,
    /// The mark of each version then, in the order of their ids.
    pub version_marks: Vec<usize>,
}

pub struct Predicate {
    pub id: PredicateNumber,
    pub name: Link,
    /// The module of the written predicate that it is, or is a part of.
    pub home: Name,
    /// That predicate.
    pub owner: PredicateNumber,
    /// What its frames are said to belong to: that one, if it is listed.
    pub blamed: PredicateNumber,
    /// Whether it can be called, and is not only a table that versions read.
    pub is_listed: bool,
    /// Less than its arity by a hidden context.
    pub written_arity: usize,
    pub arity: usize,
    /// A line about it, then its source.
    pub documentation: Vec<String>,
    /// Its general version; none if that is left to the interpreter.
    pub functions: Vec<(Routine, Function)>,
    /// The versions that its entry tries.
    pub versions: Vec<VersionId>,
    /// The facts, if code refers to them as a table.
    pub rows: Option<Rc<[Vec<Term>]>>,
}

pub struct Specialised {
    pub id: VersionId,
    pub predicate: Name,
    /// The written predicate, and its module.
    pub owner: PredicateNumber,
    pub home: Name,
    pub modes: Vec<Mode>,
    /// It stops at its first answer.
    pub is_first: bool,
    pub function: Function,
    /// What calls it on the machine's operands, if it can be entered.
    pub entry: Option<Function>,
    pub demands: Vec<Demand>,
    pub meets_variables: bool,
    pub is_stateful: bool,
    pub remainder: Vec<u8>,
}

/// What a version asks of an argument. The demands on the parts of a shape follow it.
#[derive(Clone, PartialEq, Eq)]
pub enum Demand {
    Int,
    Bound,
    Open,
    Output,
    Shape(Name, usize),
}

pub struct Function {
    pub documentation: Vec<String>,
    pub signature: Signature,
    pub parameters: Vec<Local>,
    pub body: Block,
    /// One for each local and label. The functions of one predicate may share them.
    pub hints: Rc<Vec<Hint>>,
    /// The locals that are bound and never used.
    pub unused: BTreeSet<Local>,
    /// How many statements it has, once it is condensed.
    pub size: usize,
}

#[derive(Clone)]
pub enum Signature {
    /// A predicate's entry, or its clauses: then a retry that saves so many terms.
    Code { retry: Option<usize> },
    /// A continuation, with the frame slots that are live in it.
    Resume {
        /// The name of the goal that has run.
        after: String,
        size: usize,
        live: BTreeSet<usize>,
        barriers: Vec<usize>,
    },
    /// Calls a specialised version on the machine's operands.
    Attempt,
    /// Specialised code that returns its outputs.
    Single { outputs: usize, is_small: bool },
    /// Specialised code that passes each answer's outputs to a closure.
    Search { outputs: usize, is_inlined: bool },
}

/// A variable of the code. Locals and labels are numbered together, in the order of their making.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Local(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(pub usize);

/// What a local or a label should be named after. It has no bearing on what the code does.
#[derive(Clone)]
pub enum Hint {
    Text(Box<str>),
    /// An earlier local.
    Like(Local),
}

/// A function of a predicate's general version.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Routine {
    Entry,
    /// Tries the candidates, on a new call or on a retry.
    Clauses,

    Resume(ReturnPoint),
}

/// The place after one of a clause's calls. Both count from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ReturnPoint {
    pub clause: usize,
    pub call: usize,
}

/// A function or a record of a predicate's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Member {
    Routine(Routine),
    Continuation(ReturnPoint),
    Retry,
    Record,
    Table,
}

impl From<Routine> for Member {
    fn from(routine: Routine) -> Member {
        Member::Routine(routine)
    }
}

impl From<&str> for Hint {
    fn from(text: &str) -> Hint {
        Hint::Text(text.into())
    }
}
