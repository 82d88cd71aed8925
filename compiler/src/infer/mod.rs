//! Inference: which specialised versions there are, and what each does.
//!
//! Input: a [`Program`] after inlining. Output: an [`Inference`], which holds no code.
//!
//! Modes and types are guesses, found by executing each version symbolically against what is known
//! of the others until nothing changes. They need not be right: the code checks each guess where it
//! relies on it, and leaves if it is wrong.
//! What must be right is an output (a variable that nothing else can see yet) and
//! determinism given the guesses.

mod budgets;
mod entries;
mod explain;
mod fixpoint;
mod roots;
mod versions;

pub use entries::{Entries, is_worth_entering};
pub use explain::{describe, explanation};

use crate::analyse::Analysis;
use crate::prolog::Program;

use crate::settings::Thresholds;
use fixpoint::Fixpoint;
pub use versions::Versions;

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
}

pub fn infer(program: &Program, analysis: &Analysis, outside: &[EntryMode]) -> Inference {
    let mut fixpoint = Fixpoint::new(program, analysis);
    let wanted = roots::wanted(&mut fixpoint, outside);
    let mut entries = Entries::default();
    let Thresholds {
        most_locals,
        most_cold_locals,
        ..
    } = program.settings.thresholds;
    let spent = entries.add_within(&fixpoint.versions, &wanted.by_main, most_locals);
    let rest = if wanted.by_main.is_empty() {
        most_locals
    } else {
        most_cold_locals.min(most_locals - spent)
    };
    entries.add_within(&fixpoint.versions, &wanted.by_others, rest);
    Inference {
        versions: fixpoint.versions,
        entries,
    }
}
