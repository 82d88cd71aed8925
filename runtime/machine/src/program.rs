//! A compiled program, as static data that any number of engines share.

use ferrolog_syntax::Dialect;

use crate::generated::Function;
use crate::{Atom, Functor, Term};

/// Everything that the compiler made of one set of source files.
pub struct Program {
    /// The dialect that the sources were read in.
    pub dialect: Dialect,
    /// The names of the atoms that the runtime does not know, as [`crate::spread`] lays them out.
    pub atoms: &'static [&'static str],
    /// Little-endian words that every heap starts with: the program's ground terms.
    pub constants: &'static [u8],
    /// The static predicates, sorted.
    pub predicates: &'static [&'static Compiled],
    /// The dynamic and undefined predicates that compiled code calls, by position.
    pub linked: &'static [Procedure],
    /// The specialised versions.
    pub versions: &'static [crate::generated::Version],
    /// The constants and functors that their remainders name.
    pub words: &'static [Term],
    /// The loader's record: the start-up log, the modules and the source clauses.
    pub image: &'static [u8],
    /// The promise that the other fields fit together.
    pub seal: Seal,
}

/// Keeps safe code from making a [`Program`], whose constants and code the machine trusts.
pub struct Seal(());

impl Seal {
    /// # Safety
    /// The other fields of the program are what the compiler made for this runtime.
    pub const unsafe fn new() -> Seal {
        Seal(())
    }
}

/// A name and an arity in a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs)]
pub struct Procedure {
    pub module: Atom,
    pub functor: Functor,
}

/// A static predicate, and the ways into it.
pub struct Compiled {
    /// Its module, name and arity.
    pub procedure: Procedure,
    /// The numbers of the specialised versions to try, in order.
    pub versions: &'static [usize],
    /// Takes arguments in any mode. Without it, the interpreter runs the image's clauses.
    pub general: Option<Function>,
}

impl Program {
    /// A program with no compiled code, whose clauses are all in its image.
    pub const fn interpreted(dialect: Dialect, image: &'static [u8]) -> Program {
        Program {
            dialect,
            atoms: &[],
            constants: &[],
            predicates: &[],
            linked: &[],
            versions: &[],
            words: &[],
            image,
            seal: Seal(()),
        }
    }

    /// The program without predicates, on which the interpreter alone runs.
    pub fn empty(dialect: Dialect) -> &'static Program {
        static EMPTY: [Program; 3] = [
            Program::interpreted(Dialect::Gnu, &[]),
            Program::interpreted(Dialect::Swi, &[]),
            Program::interpreted(Dialect::Iso, &[]),
        ];
        let found = EMPTY.iter().find(|program| program.dialect == dialect);
        found.unwrap_or(&EMPTY[0])
    }

    /// The position of a static predicate.
    pub fn position(&self, procedure: Procedure) -> Option<usize> {
        let key = |it: &&Compiled| it.procedure;
        self.predicates.binary_search_by_key(&procedure, key).ok()
    }

    /// A static predicate.
    pub fn find(&self, procedure: Procedure) -> Option<&'static Compiled> {
        Some(self.predicates[self.position(procedure)?])
    }
}
