//! Giving up the host's rights in a sandbox.

use ferrolog_machine::{Exit, Machine, Term};

use super::call_goal;
use crate::rights::{self, Rights};

builtins! {
    /// Calls Goal with the rights of a guest in a sandbox.
    control "$as_guest" => as_guest(goal as '0') [Safe];
}

fn as_guest(machine: &mut Machine, goal: Term) -> Exit {
    rights::enter(machine, Rights::Guest);
    call_goal(machine, goal)
}
