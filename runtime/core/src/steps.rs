//! The two limits on steps, of which the machine is told the nearer.
//!
//! That of `call_with_inference_limit/3` is the program's, and throws. The *budget* is the
//! embedding program's: nothing in Prolog lifts it, and once it is spent every query ends.

use ferrolog_machine::{Machine, Roots, ServiceName};

/// As readings of [`Machine::steps`].
#[derive(Default)]
struct Limits {
    inferences: Option<u64>,
    budget: Option<u64>,
}

impl Roots for Limits {}

static LIMITS: ServiceName<Limits, { crate::slots::STEPS }> = ServiceName::new();

fn apply(machine: &mut Machine) {
    let Limits { inferences, budget } = machine.services[&LIMITS];
    let last_paid = budget.map(|end| end.saturating_sub(1));
    machine.limit_steps(inferences.into_iter().chain(last_paid).min());
}

/// Replaces the program's own limit.
pub(crate) fn limit_inferences(machine: &mut Machine, limit: Option<u64>) -> Option<u64> {
    let before = std::mem::replace(&mut machine.services[&LIMITS].inferences, limit);
    apply(machine);
    before
}

/// Starts afresh, with a budget or without.
pub fn reset(machine: &mut Machine, budget: Option<u64>) {
    machine.services[&LIMITS].inferences = None;
    set_budget(machine, budget);
}

pub(crate) fn set_budget(machine: &mut Machine, steps: Option<u64>) {
    machine.services[&LIMITS].budget = steps.map(|it| it.saturating_add(machine.steps()));
    apply(machine);
}

/// What is left of the budget, if there is one.
pub fn left(machine: &Machine) -> Option<u64> {
    let end = machine.services[&LIMITS].budget;
    end.map(|it| it.saturating_sub(machine.steps()))
}

pub fn is_spent(machine: &Machine) -> bool {
    left(machine) == Some(0)
}

/// Takes the price of work that makes no jump out of the budget; false if that spends it.
pub(crate) fn pay(machine: &mut Machine, steps: u64) -> bool {
    if let Some(left) = left(machine) {
        set_budget(machine, Some(left.saturating_sub(steps)));
    }
    !is_spent(machine)
}
