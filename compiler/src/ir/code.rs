//! Statements and expressions.
//!
//! `S` is the type of the slots that code has while it is drafted. Finished code has none.

use std::convert::Infallible;

use ferrolog_core::database::Access;

use super::{
    BuiltinCode, Label, Local, Mark, Member, Method, Operator, Primitive, Symbol, VersionId,
};
use crate::prolog::{Key, Link, Name, PredicateNumber, Term};
use crate::settings::Optimisation;

pub type Block<S = Infallible> = Vec<Statement<S>>;

/// What a jump leads to.
#[derive(Clone, PartialEq)]
pub enum Callee {
    /// The general version of a predicate that has no other.
    General(PredicateNumber),
    /// Any other static predicate, and a bit for each argument that is private.
    Entered(PredicateNumber, u64),
    Builtin(BuiltinCode),
    /// A dynamic or undefined predicate.
    Linked(Link),
}

#[derive(Clone, PartialEq)]
pub enum Expr<S = Infallible> {
    Local(Local),
    /// A ground term: a word, or one of the program's constants.
    Term(Term),
    /// The first cell of a structure.
    Functor(Name, usize),
    /// An unboxed float.
    Float(u64),
    Count(usize),
    Bool(bool),
    Mask(u64),
    Symbol(Symbol),
    Builtin(BuiltinCode),
    /// The function that starts a loop over the answers of a built-in.
    Generator(BuiltinCode),
    /// A function or a record of the current predicate's, or of another's.
    Member(Option<PredicateNumber>, Member),
    Version(VersionId),
    /// The position of a version among the program's.
    VersionNumber(VersionId),
    /// A goal on the facts of a dynamic predicate: its arity, and a bit for each argument that is given.
    FactGoal(Link, usize, u64, Access),
    Register(usize),
    Machine(Primitive, Vec<Expr<S>>),
    Method(Box<Expr<S>>, Method, Vec<Expr<S>>),
    Call(Box<Expr<S>>, Vec<Expr<S>>),
    /// A tail call that spends fuel.
    Jump(Callee, Vec<Expr<S>>),
    Tuple(Vec<Expr<S>>),
    Array(Vec<Expr<S>>),
    Index(Box<Expr<S>>, usize),
    Borrow(Box<Expr<S>>),
    /// A call of a version, after which Prolog would still need the caller's frame.
    Awaited(Box<Expr<S>>),
    /// A search's own closure, passed on to this version.
    SameClosure(VersionId),
    Closure(Vec<Local>, Block<S>),
    Not(Box<Expr<S>>),
    Binary(Box<Expr<S>>, Operator, Box<Expr<S>>),
    /// A mask for each key, where `None` is that of an unbound variable, and one for the rest.
    Select(Box<Expr<S>>, Vec<(Option<Key>, u64)>, u64),
    /// Tells a profiler where the code is.
    Mark(Mark),
    /// Counts a run of an optimisation, for tests.
    Probe(Optimisation),
    /// An operation whose bails are counted and can be forced, for tests.
    Watched(Box<Expr<S>>),
}

#[derive(Clone, PartialEq)]
pub enum Statement<S = Infallible> {
    /// Dropped if the local is never used.
    Let(Local, Expr<S>),
    /// Runs whether or not its result is used.
    Run(Vec<Local>, Expr<S>),
    LetMut(Local, Expr<S>),
    Assign(Expr<S>, Expr<S>),
    /// Takes a result apart; what becomes of a miss is up to the handler.
    Try(Vec<Local>, Expr<S>, Handler<S>),
    If(Expr<S>, Block<S>, Block<S>),
    /// Runs the block with that number, or the last.
    Switch(Expr<S>, Vec<Block<S>>),
    Labelled(Label, Block<S>),
    Loop(Label, Block<S>),
    For(Local, Expr<S>, Block<S>),
    Break(Label),
    Continue(Label),
    Return(Expr<S>),
    /// The goal that the following code runs, for the reader.
    Note(std::rc::Rc<str>),
    /// Code that is added later.
    Slot(S),
}

#[derive(Clone, PartialEq)]
pub enum Handler<S = Infallible> {
    /// On any miss, leave this block.
    Any(Label),
    /// Runs the block for a miss, which does not come back; returns any other miss.
    Cases(Vec<(Symbol, Block<S>)>),
}

impl<S> Expr<S> {
    pub const MACHINE: Expr<S> = Expr::Symbol(Symbol::Machine);
    pub const UNUSED: Expr<S> = Expr::Symbol(Symbol::Unused);

    pub fn machine<const N: usize>(operation: Primitive, arguments: [Expr<S>; N]) -> Expr<S> {
        Expr::Machine(operation, arguments.into())
    }

    pub fn member(member: impl Into<Member>) -> Expr<S> {
        Expr::Member(None, member.into())
    }

    pub fn method<const N: usize>(self, method: Method, arguments: [Expr<S>; N]) -> Expr<S> {
        Expr::Method(Box::new(self), method, arguments.into())
    }

    pub fn call(self, arguments: impl IntoIterator<Item = Expr<S>>) -> Expr<S> {
        Expr::Call(Box::new(self), arguments.into_iter().collect())
    }

    /// A call whose first argument is the machine.
    pub fn call_on_machine(self, arguments: impl IntoIterator<Item = Expr<S>>) -> Expr<S> {
        self.call([Expr::MACHINE].into_iter().chain(arguments))
    }

    pub fn borrowed(self) -> Expr<S> {
        Expr::Borrow(Box::new(self))
    }

    pub fn binary(self, operator: Operator, other: Expr<S>) -> Expr<S> {
        Expr::Binary(Box::new(self), operator, Box::new(other))
    }

    pub fn negated(self) -> Expr<S> {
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
    pub fn ok(mut values: Vec<Expr<S>>) -> Expr<S> {
        Expr::Symbol(Symbol::Ok).call([if values.len() == 1 {
            values.swap_remove(0)
        } else {
            Expr::Tuple(values)
        }])
    }

    pub fn error(miss: Symbol) -> Expr<S> {
        Expr::Symbol(Symbol::Err).call([Expr::Symbol(miss)])
    }

    /// The expressions directly within.
    pub fn parts(&mut self) -> Vec<&mut Expr<S>> {
        match self {
            Expr::Machine(_, parts)
            | Expr::Jump(_, parts)
            | Expr::Tuple(parts)
            | Expr::Array(parts) => parts.iter_mut().collect(),
            Expr::Method(first, _, rest) | Expr::Call(first, rest) => {
                [&mut **first].into_iter().chain(rest).collect()
            }
            Expr::Index(inner, _)
            | Expr::Awaited(inner)
            | Expr::Watched(inner)
            | Expr::Borrow(inner)
            | Expr::Not(inner)
            | Expr::Select(inner, ..) => vec![inner],
            Expr::Binary(left, _, right) => vec![left, right],
            _ => Vec::new(),
        }
    }

    fn add_blocks<'a>(&'a mut self, blocks: &mut Vec<&'a mut Block<S>>) {
        match self {
            Expr::Closure(_, body) => blocks.push(body),
            other => other
                .parts()
                .into_iter()
                .for_each(|part| part.add_blocks(blocks)),
        }
    }
}

impl<S> From<Local> for Expr<S> {
    fn from(local: Local) -> Expr<S> {
        Expr::Local(local)
    }
}

impl<S> Statement<S> {
    /// Takes a result apart, or returns its miss.
    pub fn propagating(results: Vec<Local>, operation: Expr<S>) -> Statement<S> {
        Statement::Try(results, operation, Handler::Cases(Vec::new()))
    }

    /// Assigns to several places at once.
    pub fn assign_all(mut changes: Vec<(Expr<S>, Expr<S>)>) -> Block<S> {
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
    pub fn parts(&mut self) -> (Vec<&mut Expr<S>>, Vec<&mut Block<S>>) {
        match self {
            Statement::Let(_, value)
            | Statement::Run(_, value)
            | Statement::LetMut(_, value)
            | Statement::Try(_, value, Handler::Any(_))
            | Statement::Return(value) => (vec![value], Vec::new()),
            Statement::Try(_, value, Handler::Cases(cases)) => {
                (vec![value], cases.iter_mut().map(|it| &mut it.1).collect())
            }
            Statement::Assign(target, value) => (vec![target, value], Vec::new()),
            Statement::If(condition, then, otherwise) => (vec![condition], vec![then, otherwise]),
            Statement::Switch(number, arms) => (vec![number], arms.iter_mut().collect()),
            Statement::For(_, rows, body) => (vec![rows], vec![body]),
            Statement::Labelled(_, body) | Statement::Loop(_, body) => (Vec::new(), vec![body]),
            Statement::Break(_)
            | Statement::Continue(_)
            | Statement::Note(_)
            | Statement::Slot(_) => (Vec::new(), Vec::new()),
        }
    }

    /// The blocks directly within, the bodies of closures too.
    pub fn blocks(&mut self) -> Vec<&mut Block<S>> {
        let (expressions, mut blocks) = self.parts();
        expressions
            .into_iter()
            .for_each(|expression| expression.add_blocks(&mut blocks));
        blocks
    }
}
