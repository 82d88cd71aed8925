//! Several arguments of a predicate as one Rust value.

use super::{FromTerm, Term};
use crate::engine::Error;

mod sealed {
    pub trait From {}
    pub trait Into {}
}

/// Arguments that arrive from Prolog: `()`, one [`FromTerm`] value, or a tuple of up to twelve.
pub trait FromArguments: Sized + sealed::From {
    #[doc(hidden)]
    const COUNT: usize;

    #[doc(hidden)]
    fn from_arguments(arguments: &[Term]) -> Result<Self, Error>;
}

/// Arguments that go to Prolog: `()`, one `Into<Term>` value, or a tuple of up to twelve.
pub trait IntoArguments: sealed::Into {
    #[doc(hidden)]
    const COUNT: usize;

    #[doc(hidden)]
    fn into_arguments(self) -> Vec<Term>;
}

impl<T: FromTerm> sealed::From for T {}

impl<T: FromTerm> FromArguments for T {
    const COUNT: usize = 1;

    fn from_arguments(arguments: &[Term]) -> Result<T, Error> {
        T::from_term(&arguments[0])
    }
}

impl<T: Into<Term>> sealed::Into for T {}

impl<T: Into<Term>> IntoArguments for T {
    const COUNT: usize = 1;

    fn into_arguments(self) -> Vec<Term> {
        vec![self.into()]
    }
}

macro_rules! tuples {
    ($($count:literal: ($($index:tt $name:ident)*))*) => {$(
        impl<$($name: FromTerm),*> sealed::From for ($($name,)*) {}

        impl<$($name: FromTerm),*> FromArguments for ($($name,)*) {
            const COUNT: usize = $count;

            fn from_arguments(_arguments: &[Term]) -> Result<Self, Error> {
                Ok(($($name::from_term(&_arguments[$index])?,)*))
            }
        }

        impl<$($name: Into<Term>),*> sealed::Into for ($($name,)*) {}

        impl<$($name: Into<Term>),*> IntoArguments for ($($name,)*) {
            const COUNT: usize = $count;

            fn into_arguments(self) -> Vec<Term> {
                vec![$(self.$index.into()),*]
            }
        }
    )*};
}

tuples! {
    0: ()
    1: (0 A)
    2: (0 A 1 B)
    3: (0 A 1 B 2 C)
    4: (0 A 1 B 2 C 3 D)
    5: (0 A 1 B 2 C 3 D 4 E)
    6: (0 A 1 B 2 C 3 D 4 E 5 F)
    7: (0 A 1 B 2 C 3 D 4 E 5 F 6 G)
    8: (0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H)
    9: (0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I)
    10: (0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J)
    11: (0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J 10 K)
    12: (0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J 10 K 11 L)
}
