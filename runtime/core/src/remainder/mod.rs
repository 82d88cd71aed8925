//! Entering specialised code, and going on after it has left.
//!
//! `rebuild` turns the native frames that left into frames and choicepoints. Each of those holds a
//! step of a version's remainder, from which `steps` runs the rest of that one call. Its calls
//! enter specialised code again.

mod environment;
pub mod format;
mod frames;
mod rebuild;

mod steps;
mod wire;

use ferrolog_machine::generated::{Guess, Miss};
use ferrolog_machine::{Code, Exit, Machine, Stop};

/// The ways into a predicate.
pub struct Entry {
    /// The numbers of the versions to try, in order.
    pub versions: &'static [usize],
    pub general: Code,
}

/// Calls a predicate on the registers. `private` has a bit for each argument that is a variable
/// which only the caller's own goals hold.
#[inline(never)]
pub fn enter(machine: &mut Machine, entry: &Entry, private: u64) -> Exit {
    for &version in entry.versions {
        if let Some(result) = machine.attempt(version, private) {
            machine.note_entry(entry.versions[0], true);
            return conclude(machine, result);
        }
    }
    machine.note_entry(entry.versions[0], false);
    machine.go_on_with_registers(entry.general)
}

#[inline(always)]
fn conclude(machine: &mut Machine, result: Guess) -> Exit {
    match result {
        Ok(()) => {}
        Err(Miss::Fail) => return Err(Stop::Fail),
        Err(Miss::Bail) => unreachable!("a version turns each bail into an exit"),
        Err(Miss::Throw) => return Err(Stop::Throw),
        Err(Miss::Halt) => return Err(Stop::Leave),
        Err(Miss::Left) => rebuild::rebuild(machine)?,
    }
    machine.proceed()
}
