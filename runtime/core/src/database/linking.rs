//! Leads each entry to the definition that its name means.
//!
//! The loader is asked once. The answer is kept until a predicate with the same functor is
//! defined, removed, imported or declared in any module.

use ferrolog_machine::{Atom, Machine, Outcome, Procedure};

use super::sandbox::{self, Admission};
use super::table::{DATABASE, Kind, Predicate, PredicateId, Target};
use super::tracing::{Tracing, is_traceable, tracing};
use crate::builtin::{Implementation, Reach};
use crate::flags::FLAGS;
use crate::hooks::{self, Meaning, Provider};
use crate::modules::{self, Passing};

/// What a name means in a module, without loading anything.
pub fn meaning(machine: &mut Machine, procedure: Procedure) -> Meaning {
    (hooks::of(machine).loader.meaning)(machine, procedure)
}

/// The same, which is then kept like a link.
pub(super) fn kept_meaning(machine: &mut Machine, id: PredicateId) -> Meaning {
    let entry = &machine.services[&DATABASE][id];
    let (known, procedure) = (entry.meaning, entry.procedure());
    let found = known.unwrap_or_else(|| meaning(machine, procedure));
    *machine.services[&DATABASE][id].meaning.insert(found)
}

/// Whether a module defines a predicate; `None` leaves it to the program's image.
pub fn is_defined(machine: &Machine, procedure: Procedure) -> Option<bool> {
    let database = &machine.services[&DATABASE];
    let predicate = &database[database.find(procedure)?];
    (predicate.is_definition() || predicate.is_wiped).then(|| predicate.is_definition())
}

/// How the module itself defines a predicate, as far as the database has been told.
pub fn own_kind(machine: &Machine, procedure: Procedure) -> Kind {
    let database = &machine.services[&DATABASE];
    database
        .find(procedure)
        .map_or(Kind::Undefined, |id| database[id].kind)
}

/// [`modules::speaks_for_user`], without a look at the text of the usual module.
pub(crate) fn speaks_for_user(machine: &Machine, module: Atom) -> bool {
    module == atom!("user") || modules::speaks_for_user(machine.atoms.text(module))
}

/// The entry that holds a predicate's definition; its kind is undefined if there is none.
pub(crate) fn resolve(machine: &mut Machine, mut id: PredicateId) -> Outcome<PredicateId> {
    loop {
        let target = machine.services[&DATABASE][id].target;
        match target {
            Target::Alias(other) => id = other,
            Target::Unresolved if link(machine, id)? => {}
            _ => return Ok(id),
        }
    }
}

/// Gives an entry its target; false if nothing defines it.
fn link(machine: &mut Machine, id: PredicateId) -> Outcome<bool> {
    let procedure = machine.services[&DATABASE][id].procedure();
    let meaning = meaning(machine, procedure);
    let (kind, target) = match meaning.provider {
        Provider::Nobody => return Ok(false),
        Provider::Builtin(builtin) => {
            let is_building = machine.services[&FLAGS].is_building;
            let target = match builtin.implementation {
                _ if is_building && builtin.reach == Reach::World => Target::Forbidden,
                Implementation::Control(code)
                | Implementation::Generator(code)
                | Implementation::EffectGenerator(code) => Target::Code(code),
                Implementation::Pure(run) | Implementation::Effect(run) => {
                    Target::Deterministic(run)
                }
            };
            (Kind::Builtin, target)
        }
        _ if meaning.home != procedure => {
            let home = machine.services[&DATABASE].entry(meaning.home);
            // Loading the definition would reset this entry, were it linked first.
            let defined = resolve(machine, home)?;
            (Kind::Undefined, Target::Alias(defined))
        }
        _ => match machine.program.find(procedure) {
            Some(compiled)
                if compiled.general.is_none() && compiled.versions.is_empty()
                    || sandbox::is_interpreted(machine, id) =>
            {
                (hooks::of(machine).loader.load)(machine, procedure)?;
                (Kind::Compiled, Target::Clauses)
            }
            Some(compiled) => (Kind::Compiled, Target::Compiled(compiled)),
            None => {
                (hooks::of(machine).loader.load)(machine, procedure)?;
                return Ok(machine.services[&DATABASE][id].is_definition());
            }
        },
    };
    let predicate = &mut machine.services[&DATABASE][id];
    (predicate.kind, predicate.target) = (kind, target);
    predicate.is_imported = meaning.is_imported;
    set_passing(machine, id, meaning);
    Ok(true)
}

/// Loads the clauses of a built predicate whose general version is left to the interpreter.
#[cold]
pub(crate) fn load_left(machine: &mut Machine, id: PredicateId) -> Outcome {
    resolve(machine, id)?;
    let predicate = &machine.services[&DATABASE][id];
    if let (Target::Compiled(compiled), 0) = (predicate.target, predicate.clauses.count()) {
        (hooks::of(machine).loader.load)(machine, compiled.procedure)?;
        let predicate = &mut machine.services[&DATABASE][id];
        (predicate.kind, predicate.target) = (Kind::Compiled, Target::Compiled(compiled));
    }
    Ok(())
}

/// The same as [`set_passing`], for a definition whose circumstances have changed.
pub(super) fn review_passing(machine: &mut Machine, id: PredicateId) {
    let meaning = meaning(machine, machine.services[&DATABASE][id].procedure());
    set_passing(machine, id, meaning);
}

/// Decides what a call does before it reaches the definition.
fn set_passing(machine: &mut Machine, id: PredicateId, meaning: Meaning) {
    let is_traced = tracing(machine) != Tracing::Off && is_traceable(machine, id);
    let is_from_user = speaks_for_user(machine, machine.services[&DATABASE][id].module);
    let (passing, admission) = (meaning.passing, sandbox::admission(machine, id, meaning));
    let predicate = &mut machine.services[&DATABASE][id];
    (predicate.passing, predicate.admission) = (passing, admission);
    predicate.takes_detour = is_traced
        || predicate.is_tabled
        || passing == Passing::Context
        || passing.qualified_arguments(is_from_user) != 0
        || admission != Admission::Free;
}

/// Makes an entry that is no definition ask again what it means.
fn unlink(predicate: &mut Predicate) {
    (predicate.kind, predicate.target) = (Kind::Undefined, Target::Unresolved);
    predicate.takes_detour = false;
}

/// After a change to what modules inherit, has every name find out afresh what it means.
pub fn relink_all(machine: &mut Machine) {
    for predicate in &mut machine.services[&DATABASE].predicates {
        predicate.meaning = None;
        if !predicate.is_definition() {
            unlink(predicate);
        }
    }
}

/// After a change to a name in one module, has its namesakes find out afresh what they mean.
pub fn relink(machine: &mut Machine, changed: Procedure) {
    let mut next = machine.services[&DATABASE]
        .namesakes
        .get(&changed.functor)
        .copied();
    while let Some(id) = next {
        let predicate = &mut machine.services[&DATABASE][id];
        (next, predicate.meaning) = (predicate.namesake, None);
        if !predicate.is_definition() {
            unlink(predicate);
        } else if predicate.module == changed.module {
            review_passing(machine, id);
        }
    }
}
