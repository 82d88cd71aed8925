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
mod sampled;
mod versions;

pub use entries::{Entries, is_worth_entering};
pub use explain::{describe, explanation};

use ferrolog_core::database::samples::Profile;

use crate::analyse::{Analysis, Heat};
use crate::ir::VersionId;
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

/// What is known of the calls that general code will make.
#[derive(Clone, Copy)]
pub struct Callers<'a> {
    pub declared: &'a [EntryMode],
    pub profile: Option<&'a Profile>,
    pub heat: &'a Heat,
}

pub fn infer(program: &Program, analysis: &Analysis, callers: Callers) -> Inference {
    let mut fixpoint = Fixpoint::new(program, analysis);
    let wanted = roots::wanted(&mut fixpoint, callers);
    let (versions, heat, mut entries) = (fixpoint.versions, callers.heat, Entries::default());
    let Thresholds {
        most_locals,
        most_cold_locals,
        ..
    } = program.settings.thresholds;
    let is_hot = |id: &VersionId| !heat.is_cold(versions[*id].pattern.predicate);
    let (mut hot, mut others): (Vec<_>, Vec<_>) = wanted.by_main.into_iter().partition(is_hot);
    others.extend(wanted.by_others);
    if heat.is_trained {
        hot.extend(others.drain(..).filter(is_hot));
    }
    let spent = entries.add_within(&versions, heat, &hot, most_locals);
    let rest = if hot.is_empty() {
        most_locals
    } else {
        most_cold_locals.min(most_locals - spent)
    };
    entries.add_within(&versions, heat, &others, rest);
    Inference { versions, entries }
}
