//! How generated code writes the records that describe it.

use ferrolog_core::backtrace;
use ferrolog_machine::generated::Function;
use ferrolog_machine::{
    Atom, Barriers, Compiled, Continuation, Functor, Machine, Outcome, Procedure, Resume, Stop,
    Term,
};

/// An atom, or the first cell of a structure.
pub const fn functor(atom: u32, arity: u32) -> Term {
    Functor::new(Atom(atom), arity).word()
}

/// A predicate's name, from two such words.
pub const fn procedure(module: Term, functor: Term) -> Procedure {
    Procedure {
        module: Functor::from_word(module).name,
        functor: Functor::from_word(functor),
    }
}

/// A static predicate.
pub const fn compiled(
    procedure: Procedure,
    versions: &'static [usize],
    general: Option<Function>,
) -> Compiled {
    Compiled {
        procedure,
        versions,
        general,
    }
}

/// Code of a predicate that goes on in a frame of so many slots. `live` has a bit for each that it
/// still needs.
pub const fn continuation(
    owner: &'static Compiled,
    code: Resume,
    size: usize,
    live: &'static [u64],
) -> Continuation {
    continuation_with_cuts(owner, code, size, live, &[])
}

/// The same, where some slots hold the barriers of cuts.
pub const fn continuation_with_cuts(
    owner: &'static Compiled,
    code: Resume,
    size: usize,
    live: &'static [u64],
    barriers: &'static [usize],
) -> Continuation {
    Continuation {
        code,
        live,
        size,
        barriers: Barriers::Of(owner, barriers),
    }
}

/// Saying where an error was raised.
pub trait Blame: Sized {
    /// Passes an outcome on. If it is an exception, that comes from a goal of this predicate.
    fn at(self, machine: &mut Machine, predicate: &Compiled) -> Self;
}

impl<T> Blame for Outcome<T> {
    #[inline(always)]
    fn at(self, machine: &mut Machine, predicate: &Compiled) -> Self {
        if let Err(Stop::Throw) = self {
            blame(machine, predicate);
        }
        self
    }
}

/// The exception in flight comes from a goal of this predicate.
#[cold]
#[inline(never)]
pub fn blame(machine: &mut Machine, predicate: &Compiled) {
    backtrace::raised_by(machine, predicate.procedure);
}
