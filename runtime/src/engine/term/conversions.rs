//! Rust values to terms and back.

use super::{BigInteger, Term};
use crate::engine::Error;

/// A Rust type that a [`Term`] can convert to. The other way is [`From`].
///
/// | Rust | Prolog |
/// |---|---|
/// | the integer types, [`BigInteger`] | an integer that fits |
/// | `f64`, `f32` | a float, or an integer that an `f64` holds exactly |
/// | `String` | an atom or a string |
/// | `char` | an atom of one character |
/// | `bool` | `true` or `false` |
/// | `Vec<T>` | a proper list |
/// | [`Term`] | any term |
pub trait FromTerm: Sized {
    /// Converts a term.
    ///
    /// # Errors
    /// [`Error::Type`], which [`Error::expected`] makes, if the term is of another kind.
    fn from_term(term: &Term) -> Result<Self, Error>;
}

macro_rules! integers {
    ($($integer:ident)*) => {$(
        impl From<$integer> for Term {
            fn from(value: $integer) -> Term {
                i64::try_from(value)
                    .map_or_else(|_| Term::BigInteger(BigInteger(value.into())), Term::Integer)
            }
        }

        impl FromTerm for $integer {
            fn from_term(term: &Term) -> Result<$integer, Error> {
                let fitted = match term {
                    Term::Integer(value) => $integer::try_from(*value).ok(),
                    Term::BigInteger(value) => $integer::try_from(&value.0).ok(),
                    _ => return Err(Error::expected("integer", term)),
                };
                fitted.ok_or_else(|| Error::expected(stringify!($integer), term))
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl From<BigInteger> for Term {
    fn from(value: BigInteger) -> Term {
        i64::try_from(&value.0).map_or_else(|_| Term::BigInteger(value), Term::Integer)
    }
}

impl FromTerm for BigInteger {
    fn from_term(term: &Term) -> Result<BigInteger, Error> {
        match term {
            Term::Integer(value) => Ok(BigInteger((*value).into())),
            Term::BigInteger(value) => Ok(value.clone()),
            _ => Err(Error::expected("integer", term)),
        }
    }
}

impl From<f64> for Term {
    fn from(value: f64) -> Term {
        Term::Float(value)
    }
}

impl FromTerm for f64 {
    fn from_term(term: &Term) -> Result<f64, Error> {
        match *term {
            Term::Float(value) => Ok(value),
            Term::Integer(value) if value as f64 as i128 == i128::from(value) => Ok(value as f64),
            _ => Err(Error::expected("float", term)),
        }
    }
}

impl From<f32> for Term {
    fn from(value: f32) -> Term {
        Term::Float(value.into())
    }
}

impl FromTerm for f32 {
    fn from_term(term: &Term) -> Result<f32, Error> {
        let value = f64::from_term(term)?;
        let fits = (value as f32).is_finite() == value.is_finite();
        let fitted = fits.then_some(value as f32);
        fitted.ok_or_else(|| Error::expected("f32", term))
    }
}

impl From<&str> for Term {
    fn from(name: &str) -> Term {
        Term::atom(name)
    }
}

impl From<&String> for Term {
    fn from(name: &String) -> Term {
        Term::atom(name)
    }
}

impl From<String> for Term {
    fn from(name: String) -> Term {
        Term::Atom(name)
    }
}

impl FromTerm for String {
    fn from_term(term: &Term) -> Result<String, Error> {
        match term {
            Term::Atom(text) | Term::String(text) => Ok(text.clone()),
            // In standard Prolog, the atom of this name is the empty list.
            Term::List(elements) if elements.is_empty() => Ok("[]".to_owned()),
            _ => Err(Error::expected("atom", term)),
        }
    }
}

impl From<char> for Term {
    fn from(character: char) -> Term {
        Term::atom(character)
    }
}

impl FromTerm for char {
    fn from_term(term: &Term) -> Result<char, Error> {
        let character = term.as_str().and_then(|text| text.parse().ok());
        character.ok_or_else(|| Error::expected("character", term))
    }
}

impl From<bool> for Term {
    fn from(value: bool) -> Term {
        Term::atom(if value { "true" } else { "false" })
    }
}

impl FromTerm for bool {
    fn from_term(term: &Term) -> Result<bool, Error> {
        let value = term.as_str().and_then(|text| text.parse().ok());
        value.ok_or_else(|| Error::expected("boolean", term))
    }
}

impl<T: Into<Term>> From<Vec<T>> for Term {
    fn from(elements: Vec<T>) -> Term {
        Term::list(elements)
    }
}

impl<T: Into<Term>, const N: usize> From<[T; N]> for Term {
    fn from(elements: [T; N]) -> Term {
        Term::list(elements)
    }
}

impl<T: Into<Term> + Clone> From<&[T]> for Term {
    fn from(elements: &[T]) -> Term {
        Term::list(elements.iter().cloned())
    }
}

impl<T: FromTerm> FromTerm for Vec<T> {
    fn from_term(term: &Term) -> Result<Vec<T>, Error> {
        let elements = term.as_list();
        let elements = elements.ok_or_else(|| Error::expected("list", term))?;
        elements.iter().map(T::from_term).collect()
    }
}

impl From<&Term> for Term {
    fn from(term: &Term) -> Term {
        term.clone()
    }
}

impl FromTerm for Term {
    fn from_term(term: &Term) -> Result<Term, Error> {
        Ok(term.clone())
    }
}
