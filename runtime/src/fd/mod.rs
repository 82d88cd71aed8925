//! Finite-domain constraints: one [`solver`], and the bridge between it and terms.
//!
//! The predicates of each vocabulary are in the libraries `system/fd.pl` and `clpfd.pl`. They
//! pass whole goals to the few built-ins here.

mod constraints;
mod domains;
mod expressions;
mod formulas;
pub mod labelling;
pub mod predicates;
mod records;
mod residuals;
mod solver;
mod store;

pub(crate) use records::{ATTRIBUTE, wake};
pub(crate) use store::{State, follow_backtracking};

use crate::machine::Term;

/// The family of predicates that a goal belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Vocabulary {
    /// GNU Prolog's, whose variables are never negative.
    Gnu,
    /// That of `library(clpfd)`, in SWI-Prolog and SICStus.
    Clpfd,
}

impl Vocabulary {
    fn of(name: Term) -> Vocabulary {
        if name == atom!("gnu").term() {
            Vocabulary::Gnu
        } else {
            Vocabulary::Clpfd
        }
    }

    fn name(self) -> Term {
        match self {
            Vocabulary::Gnu => atom!("gnu").term(),
            Vocabulary::Clpfd => atom!("clpfd").term(),
        }
    }
}
