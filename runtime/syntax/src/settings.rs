//! Everything besides the text that decides how a term reads.

use std::collections::BTreeMap;

use crate::Operators;
use crate::choices::{self, Choices};

/// Whose conventions a program follows where Prolog systems disagree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// GNU Prolog: ISO with harmless extensions.
    #[default]
    Gnu,
    /// SWI-Prolog 7 and later.
    Swi,
    /// ISO 13211-1, with extensions refused.
    Iso,
}

impl Dialect {
    /// The name that `--dialect` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gnu => "gnu",
            Self::Swi => "swi",
            Self::Iso => "iso",
        }
    }

    /// The dialect called `gnu`, `swi` or `iso`.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Gnu, Self::Swi, Self::Iso]
            .into_iter()
            .find(|dialect| dialect.name() == name)
    }

    /// What it decides.
    #[doc(hidden)]
    #[inline]
    pub const fn choices(self) -> &'static Choices {
        match self {
            Self::Gnu => &choices::GNU,
            Self::Swi => &choices::SWI,
            Self::Iso => &choices::ISO,
        }
    }

    /// The name of the functor of a list cell.
    pub const fn list_functor(self) -> &'static str {
        self.choices().list_functor
    }
}

/// What quoted text stands for: a value of the flags `double_quotes` and `back_quotes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quotes {
    Codes,
    Chars,
    Atom,
    String,
}

impl Quotes {
    /// The value of the flag.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Codes => "codes",
            Self::Chars => "chars",
            Self::Atom => "atom",
            Self::String => "string",
        }
    }

    /// The meaning that a value of the flag names.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Codes, Self::Chars, Self::Atom, Self::String]
            .into_iter()
            .find(|quotes| quotes.name() == name)
    }
}

/// The state that a program can change between two reads. Making one allocates nothing.
#[derive(Clone, Debug)]
pub struct Syntax {
    pub dialect: Dialect,
    pub double_quotes: Quotes,
    pub back_quotes: Quotes,
    pub operators: Operators,
    /// The flag `char_conversion`: whether `conversions` apply.
    pub char_conversion: bool,
    /// The table of `char_conversion/2`.
    pub conversions: BTreeMap<char, char>,
    /// The flag `allow_variable_name_as_functor`: `Name(a)` is `'Name'(a)`.
    pub variables_as_functors: bool,
    /// The flag `rational_syntax` is `natural`: `1/3` is a number.
    pub natural_ratios: bool,
}

impl Default for Syntax {
    fn default() -> Self {
        Self::new(Dialect::default())
    }
}

impl Syntax {
    /// The syntax that a program of this dialect starts with.
    pub const fn new(dialect: Dialect) -> Self {
        let choices = dialect.choices();
        Self {
            dialect,
            double_quotes: choices.double_quotes,
            back_quotes: choices.back_quotes,
            operators: Operators::new(dialect),
            char_conversion: false,
            conversions: BTreeMap::new(),
            variables_as_functors: false,
            natural_ratios: false,
        }
    }

    /// Switches to another dialect, keeping the operators that the program declared.
    pub fn set_dialect(&mut self, dialect: Dialect) {
        let fresh = Self::new(dialect);
        self.dialect = dialect;
        self.double_quotes = fresh.double_quotes;
        self.back_quotes = fresh.back_quotes;
        self.operators.set_dialect(dialect);
    }
}
