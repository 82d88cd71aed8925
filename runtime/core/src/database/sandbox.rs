//! What a guest may do with each predicate.
//!
//! In a sandbox, every entry that a guest may not simply call takes the dispatcher's detour, where
//! [`admission`] decides. So an engine without a sandbox pays nothing for it.

use ferrolog_machine::{Atom, Machine, Outcome, Procedure, Stop};

use super::linking::{load_left, meaning, relink_all, review_passing};
use super::table::{DATABASE, Kind, PredicateId, Target};
use crate::builtin::Property;
use crate::errors;
use crate::hooks::{Meaning, Provider};
use crate::modules::{self, is_library};
use crate::rights::{self, GUEST_MODULE};

/// What becomes of a guest's call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Admission {
    /// It runs with the guest's rights.
    Free,
    /// The same, if its first argument is the guest's module.
    InOwnModule,
    /// The same, and so does a call by the host.
    Guests,
    /// It runs with the host's rights.
    Offered,
    /// It fails: what the libraries have stored is the host's.
    Empty,
    Refused,
}

pub fn is_sandboxed(machine: &Machine) -> bool {
    machine.services[&DATABASE].is_sandboxed
}

/// Makes the machine a sandbox, and lets its guests call some more of the host's predicates.
pub fn open_sandbox(machine: &mut Machine, offered: &[Procedure]) -> Outcome {
    machine.services[&DATABASE].is_sandboxed = true;
    for &procedure in offered {
        let home = meaning(machine, procedure).home;
        let database = &mut machine.services[&DATABASE];
        let id = database.entry(home);
        database[id].is_offered = true;
    }
    relink_all(machine);
    for id in machine.services[&DATABASE].ids() {
        let predicate = &machine.services[&DATABASE][id];
        if !predicate.is_definition() {
            continue;
        }
        if matches!(predicate.target, Target::Compiled(_)) && is_interpreted(machine, id) {
            load_left(machine, id)?;
            machine.services[&DATABASE][id].target = Target::Clauses;
        }
        review_passing(machine, id);
    }
    Ok(())
}

/// Whether an entry keeps clear of its generated code. That of a library calls the host's
/// predicates directly, when it is given their names as closures.
pub(super) fn is_interpreted(machine: &Machine, id: PredicateId) -> bool {
    let module = machine.services[&DATABASE][id].module;
    is_sandboxed(machine) && (module == GUEST_MODULE || is_library(machine.atoms.text(module)))
}

/// That of an entry that has just been linked. An alias leaves it to the definition.
pub(super) fn admission(machine: &Machine, id: PredicateId, meaning: Meaning) -> Admission {
    let predicate = &machine.services[&DATABASE][id];
    match meaning.provider {
        _ if !is_sandboxed(machine) || matches!(predicate.target, Target::Alias(_)) => {
            Admission::Free
        }
        Provider::Builtin(builtin) if builtin.has(Property::Safe) => Admission::Free,
        Provider::Builtin(builtin) if builtin.has(Property::SafeInOwnModule) => {
            Admission::InOwnModule
        }
        Provider::Builtin(_) => Admission::Refused,
        _ if predicate.module == GUEST_MODULE => Admission::Guests,
        _ if is_library(machine.atoms.text(predicate.module)) => match predicate.kind {
            Kind::Dynamic => Admission::Empty,
            _ => Admission::Free,
        },
        _ if predicate.is_offered => Admission::Offered,
        _ => Admission::Refused,
    }
}

fn is_offered(machine: &mut Machine, procedure: Procedure) -> bool {
    let home = meaning(machine, procedure).home;
    let database = &machine.services[&DATABASE];
    database
        .find(home)
        .is_some_and(|it| database[it].is_offered)
}

/// Whether a name is the guest's to define: in its module, and in place of none that it is offered.
pub fn is_guests_own(machine: &mut Machine, procedure: Procedure) -> bool {
    procedure.module == GUEST_MODULE && !is_offered(machine, procedure)
}

/// Whether the running code may learn that a predicate exists.
pub(super) fn is_visible(machine: &mut Machine, procedure: Procedure) -> bool {
    !is_sandboxed(machine)
        || !rights::is_guest(machine)
        || meaning(machine, procedure).home.module == GUEST_MODULE
        || is_offered(machine, procedure)
}

/// Refuses a guest any change to a predicate that is not its own.
#[inline(always)]
pub(super) fn expect_own(machine: &mut Machine, id: PredicateId) -> Outcome {
    match is_sandboxed(machine) {
        true => expect_guests(machine, id, atom!("modify")),
        false => Ok(()),
    }
}

#[inline(never)]
pub(super) fn expect_guests(machine: &mut Machine, id: PredicateId, action: Atom) -> Outcome {
    let predicate = &machine.services[&DATABASE][id];
    let procedure = predicate.procedure();
    let is_defined_by_guest = predicate.admission == Admission::Guests && predicate.is_definition();
    if is_defined_by_guest || !rights::is_guest(machine) || is_guests_own(machine, procedure) {
        return Ok(());
    }
    Err(refusal(machine, action, procedure))
}

pub(crate) fn refusal(machine: &mut Machine, action: Atom, mut procedure: Procedure) -> Stop {
    if procedure.module == GUEST_MODULE || is_library(machine.atoms.text(procedure.module)) {
        procedure.module = atom!("user");
    }
    let culprit = modules::indicator(machine, procedure);
    errors::permission_error(machine, action, atom!("sandboxed_procedure"), culprit)
}
