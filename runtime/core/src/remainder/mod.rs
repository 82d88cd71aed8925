//! Going on after specialised code has left.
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

pub use rebuild::LEAVING_OBSERVER;

use ferrolog_machine::generated::{Guess, Miss};
use ferrolog_machine::{Compiled, Exit, Machine, Stop};

use crate::backtrace;
use crate::hooks::Remainders;

/// What the interpreter asks of this module, which itself calls the interpreter.
pub const HOOKS: Remainders = Remainders {
    stopped,
    owner_of_frame: frames::owner_of_frame,
};

fn stopped(machine: &mut Machine, predicate: &Compiled, miss: Miss) -> Exit {
    if miss == Miss::Throw {
        backtrace::raised_by(machine, predicate.procedure);
    }
    conclude(machine, Err(miss))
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
