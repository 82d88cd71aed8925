//! The intermediate representation: structured code over the machine's operations.
//!
//! Every decision has been made by the time it exists; emitting only spells it in Rust. It names
//! atoms, constants and predicates symbolically, and prints as text.

mod print;
mod probe;
mod tidy;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use ferrolog_syntax::Dialect;

pub use probe::add_probes;
pub use tidy::tidy;

use crate::prolog::{Key, Name, PredicateId, Term};

/// A whole program.
pub struct Unit {
    pub dialect: Dialect,
    /// The general version of each predicate.
    pub modules: Vec<Module>,
    /// The specialised versions, by number.
    pub specialised: BTreeMap<usize, Function>,
    pub specialised_entries: usize,
}

pub struct Module {
    pub id: PredicateId,
    pub name: Name,
    pub arity: usize,
    /// A line about it, then its source.
    pub documentation: Vec<String>,
    pub functions: Vec<Function>,
    /// The facts, if code refers to them as a table.
    pub rows: Option<Rc<[Vec<Term>]>>,
}

#[derive(Clone)]
pub struct Function {
    pub name: Rc<str>,
    pub documentation: Vec<String>,
    pub signature: Signature,
    pub parameters: Vec<Local>,
    pub body: Block,
}

#[derive(Clone)]
pub enum Signature {
    /// A predicate's entry, or its clauses: then a retry that saves so many terms.
    Code { retry: Option<usize> },
    /// A continuation, with the frame slots that are live in it.
    Resume { live: BTreeSet<usize> },
    /// Tries a specialised version on general arguments.
    Attempt,
    /// Specialised code that returns its outputs.
    Single { outputs: usize, is_small: bool },
    /// Specialised code that passes each answer's outputs to a closure.
    Search { outputs: usize, is_inlined: bool },
}

/// A Rust variable. Later ones have larger numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Local {
    pub number: usize,
    pub name: Rc<str>,
}

pub type Label = Local;
pub type Block = Vec<Statement>;

#[derive(Clone, PartialEq)]
pub enum Expr {
    Local(Local),
    /// A ground term: a word, or one of the program's constants.
    Term(Term),
    /// The first cell of a structure.
    Functor(Name, usize),
    /// An unboxed float.
    Float(u64),
    Count(usize),
    /// The name of a probe.
    Text(Rc<str>),
    Mask(u64),
    /// An item of the runtime.
    Path(&'static str),
    /// A function or static in the current module, or in a predicate's.
    Item(Option<PredicateId>, Rc<str>),
    /// A specialised version, by its number.
    Version(usize),
    /// The position of a dynamic or undefined predicate.
    Linked(Name, usize),
    Register(usize),
    /// A method of the machine.
    Machine(&'static str, Vec<Expr>),
    Method(Box<Expr>, &'static str, Vec<Expr>),
    Call(Box<Expr>, Vec<Expr>),
    /// A tail call that spends fuel, with the arity and the arguments that travel as parameters.
    Jump(Box<Expr>, usize, Vec<Expr>),
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    Index(Box<Expr>, usize),
    Borrow(Box<Expr>),
    /// A call of a version, after which Prolog would still need the caller's frame.
    Awaited(Box<Expr>),
    /// A search's own closure, passed on to the version with this number.
    SameClosure(usize),
    Closure(Vec<Local>, Block),
    Not(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
    /// A mask for each key, where `None` is that of an unbound variable, and one for the rest.
    Select(Box<Expr>, Vec<(Option<Key>, u64)>, u64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Equal,
    NotEqual,
    And,
    BitAnd,
}

#[derive(Clone, PartialEq)]
pub enum Statement {
    /// Dropped if the local is never used.
    Let(Local, Expr),
    /// Runs whether or not its result is used.
    Run(Vec<Local>, Expr),
    LetMut(Local, Expr),
    Assign(Expr, Expr),
    /// Takes a result apart; what becomes of a miss is up to the handler.
    Try(Vec<Local>, Expr, Handler),
    If(Expr, Block, Block),
    /// Runs the block with that number, or the last.
    Switch(Expr, Vec<Block>),
    Labelled(Label, Block),
    Loop(Label, Block),
    For(Local, Expr, Block),
    Break(Label),
    Continue(Label),
    Return(Expr),
    /// While lowering only: code that is added later.
    Slot(usize),
}

#[derive(Clone, PartialEq)]
pub enum Handler {
    /// Return the miss.
    Propagate,
    /// On failure, leave this block; return any other miss.
    Failure(Label),
    /// On any miss, leave this block.
    Any(Label),
}

impl Expr {
    pub const MACHINE: Expr = Expr::Path("m");
    pub const UNUSED: Expr = Expr::Path("Term::UNUSED");

    pub fn machine<const N: usize>(name: &'static str, arguments: [Expr; N]) -> Expr {
        Expr::Machine(name, arguments.into())
    }

    pub fn item(name: &str) -> Expr {
        Expr::Item(None, name.into())
    }

    pub fn method<const N: usize>(self, name: &'static str, arguments: [Expr; N]) -> Expr {
        Expr::Method(Box::new(self), name, arguments.into())
    }

    pub fn call(self, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::Call(Box::new(self), arguments.into_iter().collect())
    }

    /// A call whose first argument is the machine.
    pub fn call_on_machine(self, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        self.call([Expr::MACHINE].into_iter().chain(arguments))
    }

    pub fn borrowed(self) -> Expr {
        Expr::Borrow(Box::new(self))
    }

    pub fn binary(self, operator: Operator, other: Expr) -> Expr {
        Expr::Binary(Box::new(self), operator, Box::new(other))
    }

    pub fn negated(self) -> Expr {
        match self {
            Expr::Not(inner) => *inner,
            Expr::Binary(left, Operator::Equal, right) => {
                Expr::Binary(left, Operator::NotEqual, right)
            }
            Expr::Binary(left, Operator::NotEqual, right) => {
                Expr::Binary(left, Operator::Equal, right)
            }
            other => Expr::Not(Box::new(other)),
        }
    }

    /// `Ok` of nothing, of one value, or of a tuple.
    pub fn ok(mut values: Vec<Expr>) -> Expr {
        Expr::Path("Ok").call([if values.len() == 1 {
            values.swap_remove(0)
        } else {
            Expr::Tuple(values)
        }])
    }

    pub fn error(miss: &'static str) -> Expr {
        Expr::Path("Err").call([Expr::Path(miss)])
    }

    /// The expressions directly within.
    pub fn parts(&mut self) -> Vec<&mut Expr> {
        match self {
            Expr::Machine(_, parts) | Expr::Tuple(parts) | Expr::Array(parts) => {
                parts.iter_mut().collect()
            }
            Expr::Method(first, _, rest) | Expr::Call(first, rest) | Expr::Jump(first, _, rest) => {
                [&mut **first].into_iter().chain(rest).collect()
            }
            Expr::Index(inner, _)
            | Expr::Awaited(inner)
            | Expr::Borrow(inner)
            | Expr::Not(inner)
            | Expr::Select(inner, ..) => vec![inner],
            Expr::Binary(left, _, right) => vec![left, right],
            _ => Vec::new(),
        }
    }

    fn add_blocks<'a>(&'a mut self, blocks: &mut Vec<&'a mut Block>) {
        match self {
            Expr::Closure(_, body) => blocks.push(body),
            other => other
                .parts()
                .into_iter()
                .for_each(|part| part.add_blocks(blocks)),
        }
    }
}

impl From<Local> for Expr {
    fn from(local: Local) -> Expr {
        Expr::Local(local)
    }
}

impl Statement {
    /// Takes a result apart, or returns its miss.
    pub fn propagating(results: Vec<Local>, operation: Expr) -> Statement {
        Statement::Try(results, operation, Handler::Propagate)
    }

    /// Assigns to several places at once.
    pub fn assign_all(mut changes: Vec<(Expr, Expr)>) -> Block {
        if changes.len() > 1 {
            let (places, values) = changes.into_iter().unzip();
            changes = vec![(Expr::Tuple(places), Expr::Tuple(values))];
        }
        changes
            .into_iter()
            .map(|(place, value)| Statement::Assign(place, value))
            .collect()
    }

    /// The expressions and the blocks directly within.
    pub fn parts(&mut self) -> (Vec<&mut Expr>, Vec<&mut Block>) {
        match self {
            Statement::Let(_, value)
            | Statement::Run(_, value)
            | Statement::LetMut(_, value)
            | Statement::Try(_, value, _)
            | Statement::Return(value) => (vec![value], Vec::new()),
            Statement::Assign(target, value) => (vec![target, value], Vec::new()),
            Statement::If(condition, then, otherwise) => (vec![condition], vec![then, otherwise]),
            Statement::Switch(number, arms) => (vec![number], arms.iter_mut().collect()),
            Statement::For(_, rows, body) => (vec![rows], vec![body]),
            Statement::Labelled(_, body) | Statement::Loop(_, body) => (Vec::new(), vec![body]),
            Statement::Break(_) | Statement::Continue(_) | Statement::Slot(_) => {
                (Vec::new(), Vec::new())
            }
        }
    }

    /// The blocks directly within, the bodies of closures too.
    pub fn blocks(&mut self) -> Vec<&mut Block> {
        let (expressions, mut blocks) = self.parts();
        expressions
            .into_iter()
            .for_each(|expression| expression.add_blocks(&mut blocks));
        blocks
    }
}
