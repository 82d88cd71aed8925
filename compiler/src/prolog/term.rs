//! Terms at compile time. They are shallow: a large one is a flat [`Constant`].

use std::rc::Rc;

use ferrolog_syntax::Dialect;
use ferrolog_syntax::IBig;

/// The name of an atom or a structure. Lists have names of their own in every dialect.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Name {
    Nil,
    Cons,
    Text(Rc<str>),
}

/// A variable of one predicate. The parameters come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Term {
    Var(Var),
    /// Fits in a tagged word.
    Int(i64),
    /// The bits of a float.
    Float(u64),
    Atom(Name),
    Compound(Name, Rc<[Term]>),
    /// A big integer, a ratio, a string, or a term too large to become code.
    Constant(Rc<Constant>),
}

/// A term in postfix order. One with variables of its own is only ever copied.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Constant(pub Vec<Item>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Item {
    Var(usize),
    Int(i64),
    Float(u64),
    BigInt(IBig),
    /// The words of a [`ferrolog_syntax::Ratio`].
    Ratio(Vec<u64>),
    String(Rc<str>),
    /// Takes this many terms; none for an atom.
    Functor(Name, usize),
}

/// What clause selection tells apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Int(i64),
    Functor(Name, usize),
    /// Floats, big integers, ratios and strings, which selection does not look into.
    Other,
}

impl Name {
    pub fn new(text: &str) -> Name {
        Name::Text(text.into())
    }

    /// The name of an atom as the reader gives it.
    pub fn of_text(text: &str, dialect: Dialect) -> Name {
        if text == "[]" && !dialect.choices().nil_is_reserved {
            Name::Nil
        } else {
            Name::new(text)
        }
    }

    pub fn user() -> Name {
        Name::new(ferrolog_core::modules::USER)
    }

    pub fn dispatcher(set: usize) -> Name {
        Name::new(&format!("$call{set}"))
    }

    pub fn text(&self) -> &str {
        match self {
            Name::Nil => "[]",
            Name::Cons => ".",
            Name::Text(text) => text,
        }
    }
}

impl Constant {
    pub fn is_ground(&self) -> bool {
        !self.0.iter().any(|item| matches!(item, Item::Var(_)))
    }
}

impl Term {
    pub const NIL: Term = Term::Atom(Name::Nil);

    pub fn atom(text: &str) -> Term {
        Term::Atom(Name::new(text))
    }

    /// An atom when there are no arguments.
    pub fn compound(name: Name, arguments: Vec<Term>) -> Term {
        if arguments.is_empty() {
            Term::Atom(name)
        } else {
            Term::Compound(name, arguments.into())
        }
    }

    /// The name and arguments of an atom or a shallow compound term.
    pub fn callable(&self) -> Option<(&Name, &[Term])> {
        match self {
            Term::Atom(name) => Some((name, &[])),
            Term::Compound(name, arguments) => Some((name, arguments)),
            _ => None,
        }
    }

    pub fn arguments(&self) -> &[Term] {
        self.callable().map_or(&[], |(_, arguments)| arguments)
    }

    pub fn as_var(&self) -> Option<Var> {
        if let Term::Var(variable) = self {
            Some(*variable)
        } else {
            None
        }
    }

    /// Whether it is an atom or a small integer, and so equal to others only as a word.
    pub fn is_word(&self) -> bool {
        matches!(self, Term::Int(_) | Term::Atom(_))
    }

    pub fn key(&self) -> Option<Key> {
        Some(match self {
            Term::Var(_) => return None,
            Term::Int(value) => Key::Int(*value),
            Term::Float(_) => Key::Other,
            Term::Atom(name) => Key::Functor(name.clone(), 0),
            Term::Compound(name, arguments) => Key::Functor(name.clone(), arguments.len()),
            Term::Constant(constant) => match constant.0.last() {
                Some(Item::Functor(name, arity)) => Key::Functor(name.clone(), *arity),
                _ => Key::Other,
            },
        })
    }

    /// Visits the term and all within it, parents first.
    pub fn visit<'term>(&'term self, visit: &mut impl FnMut(&'term Term)) {
        visit(self);
        self.arguments()
            .iter()
            .for_each(|argument| argument.visit(visit));
    }

    pub fn visit_variables(&self, visit: &mut impl FnMut(Var)) {
        self.visit(&mut |term| term.as_var().into_iter().for_each(&mut *visit));
    }

    /// How many compound terms lie one within another.
    pub fn depth(&self) -> usize {
        self.arguments()
            .iter()
            .map(|it| it.depth() + 1)
            .max()
            .unwrap_or(0)
    }

    pub fn size(&self) -> usize {
        1 + self.arguments().iter().map(Term::size).sum::<usize>()
    }

    pub fn is_ground(&self) -> bool {
        self.as_var().is_none() && self.arguments().iter().all(Term::is_ground)
    }

    pub fn substitute(&self, replace: &mut impl FnMut(Var) -> Term) -> Term {
        match self {
            Term::Var(variable) => replace(*variable),
            Term::Compound(name, arguments) => Term::Compound(
                name.clone(),
                arguments
                    .iter()
                    .map(|argument| argument.substitute(replace))
                    .collect(),
            ),
            _ => self.clone(),
        }
    }
}

impl From<Var> for Term {
    fn from(variable: Var) -> Term {
        Term::Var(variable)
    }
}
