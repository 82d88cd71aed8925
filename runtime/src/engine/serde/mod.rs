//! Structs and enums as terms, through serde.

mod reading;
mod writing;

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Error, Term};

/// Serde recurses as deep as a value is nested, so nesting is limited.
const MOST_DEPTH: usize = 128;

impl Term {
    /// The term for a value. Needs the feature `serde`.
    ///
    /// | Rust | Prolog |
    /// |---|---|
    /// | `FullName { first, last }`, `FullName(first, last)` | `full_name(First, Last)` |
    /// | `Shape::Dot`, `Shape::Circle(radius)` | `dot`, `circle(Radius)` |
    /// | `None`, `Some(value)` | `none`, `some(Value)` |
    /// | a sequence, a tuple, `()` | a list |
    /// | a map | a list of `Key-Value` |
    /// | `Metres(value)`, a newtype | `Value` |
    ///
    /// # Errors
    /// [`Error::Invalid`] if the value refuses, or is nested more than 128 deep.
    pub fn from_serde(value: &(impl Serialize + ?Sized)) -> Result<Term, Error> {
        value.serialize(writing::Writer {
            depth: 0,
            is_flattened: false,
        })
    }

    /// The value of a term in the form of [`Term::from_serde`]. Needs the feature `serde`.
    ///
    /// # Errors
    /// [`Error::Type`] if the term has another form, and [`Error::Invalid`] if the type refuses
    /// it or it is nested more than 128 deep.
    pub fn to_serde<'term, T: Deserialize<'term>>(&'term self) -> Result<T, Error> {
        T::deserialize(reading::Reader {
            term: self,
            depth: 0,
            is_in_map: false,
            follows_tag: false,
        })
    }
}

fn deeper(depth: usize) -> Result<usize, Error> {
    let too_deep = || Error::Invalid(format!("the value is nested more than {MOST_DEPTH} deep"));
    (depth < MOST_DEPTH)
        .then_some(depth + 1)
        .ok_or_else(too_deep)
}

/// The name of a type or a variant, in snake case.
fn atom_name(name: &str) -> String {
    let mut snake = String::with_capacity(name.len() + 2);
    let mut after_lower_case = false;
    for character in name.chars() {
        if character.is_uppercase() && after_lower_case {
            snake.push('_');
        }
        snake.extend(character.to_lowercase());
        after_lower_case = character.is_lowercase() || character.is_numeric();
    }
    snake
}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Error {
        Error::Invalid(message.to_string())
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Error {
        Error::Invalid(message.to_string())
    }
}
