//! Inference: which specialised versions there are, and what each does.
//!
//! Input: a [`Program`] after inlining. Output: an [`Inference`], which holds no code.
//!
//! Modes and types are guesses, found by executing each version symbolically against what is known
//! of the others until nothing changes. They need not be right: the code checks each guess where it
//! relies on it, and bails out to the general version, which is safe because it has no side
//! effects. What must be right is an output (a variable that nothing else can see yet) and
//! determinism given the guesses.

mod entries;
mod explain;
mod fixpoint;
mod roots;
mod versions;

pub use entries::{Demand, Entries, EntryPoint};
pub use explain::{describe, explanation};

use crate::analyse::Analysis;
use crate::prolog::Program;
use crate::transform::Searches;
use fixpoint::Fixpoint;
use versions::Versions;

/// A function up to this size, in locals, costs about as much as an entry.
pub const LARGEST_SMALL_FUNCTION: usize = 24;

/// A mode that callers outside the program will use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryMode {
    /// The predicate's name.
    pub name: String,
    /// For each argument, whether it is given.
    pub inputs: Vec<bool>,
}

/// The settled versions of a program, and the ways into them.
#[derive(Default)]
pub struct Inference {
    pub versions: Versions,
    pub entries: Entries,
    pub searches: Searches,
}

pub fn infer(program: &Program, analysis: &Analysis, outside: &[EntryMode]) -> Inference {
    let mut inference = Inference::default();
    for &(limit, budget) in &program.settings.thresholds.budgets {
        let mut fixpoint = Fixpoint::new(program, analysis, limit);
        let (wanted, searches) = roots::wanted(&mut fixpoint, outside);
        let (entries, fits) = entries::within_budget(&fixpoint.versions, &wanted, budget);
        inference = Inference {
            versions: fixpoint.versions,
            entries,
            searches,
        };
        if fits {
            break;
        }
    }
    inference
}
