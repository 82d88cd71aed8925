//! Paying for a jump of the interpreter's.

use ferrolog_machine::Machine;

/// False if the jump has to go by way of a safe point.
#[inline(always)]
pub(super) fn pay_for_jump(machine: &mut Machine) -> bool {
    machine.spend_fuel() || spend_held_fuel(machine)
}

#[cold]
#[inline(never)]
fn spend_held_fuel(machine: &mut Machine) -> bool {
    machine.spend_held_fuel()
}
