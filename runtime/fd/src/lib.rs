//! Finite-domain constraints: one [`solver`], and the bridge between it and terms.
//!
//! The predicates of each vocabulary are in the libraries `system/fd.pl` and `clpfd.pl`. They
//! pass whole goals to the few built-ins here.
#![forbid(unsafe_code)]

#[macro_use]
extern crate ferrolog_core;
#[macro_use]
extern crate ferrolog_machine;

mod constraints;
mod domains;
mod expressions;
mod formulas;
mod labelling;
mod predicates;
mod records;
mod residuals;
mod solver;
mod store;

use ferrolog_core::hooks::Solver;
use ferrolog_machine::Term;

/// How the core reaches the solver.
pub const SOLVER: Solver = Solver {
    attribute: records::ATTRIBUTE,
    wake: records::wake,
    note_other_attribute: |machine| machine.services[&store::CONSTRAINTS].is_mixed = true,
    follow_backtracking: store::follow_backtracking,
};

families! {
    "Finite domains" => predicates,
    "Finite domains" => labelling,
}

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
