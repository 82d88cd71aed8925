//! How code leaves the driver, and tells its query why.

use ferrolog_machine::{Machine, Roots, ServiceName, Stop, Term};

/// How a search for the next solution ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solution {
    /// The goal succeeded, and its bindings stand.
    Found,
    /// It has no more solutions.
    Exhausted,
    /// Nothing caught this ball, which lives until the query ends.
    Exception(Term),
    /// The program called `halt/1`.
    Halt(i32),
    /// [`Machine::interrupt`] was set, and is clear again. The query may go on.
    Interrupted,
    /// The program called `abort/0`.
    Aborted,
}

/// Why the code that last left the driver did so.
#[derive(Default)]
struct Reason(Option<Solution>);

impl Roots for Reason {}

static REASON: ServiceName<Reason, { crate::slots::STOPPING }> = ServiceName::new();

pub(crate) fn take_reason(machine: &mut Machine) -> Solution {
    let reason = machine.services[&REASON].0.take();
    reason.unwrap_or(Solution::Exhausted)
}

pub(crate) fn leave(machine: &mut Machine, reason: Solution) -> Stop {
    machine.services[&REASON].0 = Some(reason);
    Stop::Leave
}

/// Ends the running query with an exit status.
pub fn halt(machine: &mut Machine, status: i32) -> Stop {
    leave(machine, Solution::Halt(status))
}
