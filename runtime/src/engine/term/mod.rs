//! Prolog terms as owned Rust values.

mod arguments;
mod conversions;
mod order;
mod sequence;
mod text;

use ferrolog_syntax::IBig;

pub use arguments::{FromArguments, IntoArguments};
pub use conversions::FromTerm;
pub use sequence::Terms;

/// A Prolog term that belongs to no engine.
///
/// Numbers, text, vectors and `bool` convert to it with [`From`], and back with [`FromTerm`].
/// Rust text becomes an atom. It prints as `writeq/1` would, and parses, in the `gnu` dialect.
/// Terms of any depth can be cloned, compared, hashed, printed and dropped.
///
/// Terms sort as variables, floats, integers, atoms, strings, lists and compound terms, the last by
/// arity, name and arguments. As in Prolog, `0.0` differs from `-0.0`, and a NaN equals itself.
///
/// ```
/// use ferrolog_runtime::Term;
///
/// let fact = Term::compound("scores", [Term::from("Ann Lee"), Term::from([7, 9])]);
/// assert_eq!(fact.to_string(), "scores('Ann Lee',[7,9])");
/// assert_eq!(fact, "scores('Ann Lee', [7, 9])".parse()?);
/// # Ok::<(), ferrolog_runtime::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub enum Term {
    /// An unbound variable. Within one answer, clause or call, one number is one variable.
    Variable(usize),
    /// An integer that fits in 64 bits.
    Integer(i64),
    /// Any other integer.
    BigInteger(BigInteger),
    /// A floating-point number.
    Float(f64),
    /// An atom, but not the empty list.
    Atom(String),
    /// A string, as the `swi` dialect reads between double quotes.
    String(String),
    /// A proper list, which may be empty.
    List(Terms),
    /// A list that does not end in `[]`: its elements, and last its tail.
    PartialList(Terms),
    /// A name, and at least one argument. The rational number `1r3` comes out as `rdiv(1,3)`.
    Compound(String, Terms),
}

/// An integer of any size. It prints, and parses, as decimal digits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BigInteger(pub(super) IBig);

impl Term {
    /// An atom, whatever characters its name holds.
    pub fn atom(name: impl Into<String>) -> Term {
        Term::Atom(name.into())
    }

    /// A string.
    pub fn string(text: impl Into<String>) -> Term {
        Term::String(text.into())
    }

    /// A proper list.
    pub fn list(elements: impl IntoIterator<Item: Into<Term>>) -> Term {
        Term::List(elements.into_iter().map(Into::into).collect())
    }

    /// A compound term or, without arguments, an atom.
    pub fn compound(
        name: impl Into<String>,
        arguments: impl IntoIterator<Item: Into<Term>>,
    ) -> Term {
        let arguments: Terms = arguments.into_iter().map(Into::into).collect();
        if arguments.is_empty() {
            Term::Atom(name.into())
        } else {
            Term::Compound(name.into(), arguments)
        }
    }

    /// The text of an atom or a string.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Term::Atom(text) | Term::String(text) => Some(text),
            _ => None,
        }
    }

    /// The elements of a proper list.
    pub fn as_list(&self) -> Option<&[Term]> {
        match self {
            Term::List(elements) => Some(elements),
            _ => None,
        }
    }

    /// The name and arguments of a compound term, or of an atom, which has none.
    ///
    /// This suits patterns: `if let Some(("point", [x, y])) = term.as_compound()`.
    pub fn as_compound(&self) -> Option<(&str, &[Term])> {
        match self {
            Term::Atom(name) => Some((name, &[])),
            Term::Compound(name, arguments) => Some((name, arguments)),
            _ => None,
        }
    }

    pub(super) fn children(&self) -> &[Term] {
        match self {
            Term::List(terms) | Term::PartialList(terms) | Term::Compound(_, terms) => terms,
            _ => &[],
        }
    }
}
