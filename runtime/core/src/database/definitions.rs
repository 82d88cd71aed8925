//! Making and removing predicates.

use ferrolog_machine::{MAX_PREDICATE_ARITY, Machine, Outcome, Procedure, Stop};

use super::changes::retract_every_clause;
use super::is_protected;
use super::linking::{meaning, relink, resolve};
use super::sandbox::expect_own;
use super::table::{DATABASE, Kind, PredicateId, Target};
use crate::errors;
use crate::hooks::{self, Provider};
use crate::modules::{self, Indicator};

/// Defines a predicate by clauses, in place of any that the module inherits. One that has
/// clauses stays as it is.
pub fn declare_static(machine: &mut Machine, procedure: Procedure) -> Outcome {
    let id = machine.services[&DATABASE].entry(procedure);
    let has_clauses = |machine: &Machine| {
        matches!(
            machine.services[&DATABASE][id].kind,
            Kind::Static | Kind::Dynamic
        )
    };
    if !has_clauses(machine) {
        take_from_image(machine, id)?;
    }
    match has_clauses(machine) {
        true => Ok(()),
        false => define(machine, id, Kind::Static),
    }
}

/// Makes a predicate dynamic, in place of any that the module inherits. It keeps its clauses, or
/// its closure.
pub fn declare_dynamic(machine: &mut Machine, procedure: Procedure) -> Outcome {
    let id = machine.services[&DATABASE].entry(procedure);
    expect_own(machine, id)?;
    if matches!(
        machine.services[&DATABASE][id].kind,
        Kind::Dynamic | Kind::Foreign
    ) {
        return Ok(());
    }
    take_from_image(machine, id)?;
    let key = Indicator::of(machine, procedure);
    if machine.services[&DATABASE][id].kind == Kind::Compiled {
        // Its callers hold its code. So it can be called and read as before, but not changed.
        modules::of(machine).declare(&key).is_called_dynamic = true;
        return Ok(());
    }
    define(machine, id, Kind::Dynamic)
}

/// Gives an entry the program's own definition, if there is one: as clauses, if it may change.
fn take_from_image(machine: &mut Machine, id: PredicateId) -> Outcome {
    let procedure = machine.services[&DATABASE][id].procedure();
    let meaning = meaning(machine, procedure);
    if meaning.home != procedure || !matches!(meaning.provider, Provider::Program) {
        return Ok(());
    }
    resolve(machine, id)?;
    if machine.services[&DATABASE][id].kind == Kind::Compiled && is_open(machine, procedure) {
        (hooks::of(machine).loader.load)(machine, procedure)?;
    }
    Ok(())
}

fn is_open(machine: &mut Machine, procedure: Procedure) -> bool {
    let key = Indicator::of(machine, procedure);
    modules::of(machine)
        .declared(&key)
        .is_some_and(|it| it.is_open)
}

/// Defines a predicate of the image or of a library, whose clauses are to follow.
pub fn start_loading(machine: &mut Machine, procedure: Procedure, kind: Kind) -> Outcome {
    let id = machine.services[&DATABASE].entry(procedure);
    install(machine, id, kind)
}

/// Drops a predicate that was loaded in part, so that its next call loads it again.
pub fn undo_loading(machine: &mut Machine, procedure: Procedure) {
    wipe(machine, procedure);
    let id = machine.services[&DATABASE].entry(procedure);
    machine.services[&DATABASE][id].is_wiped = false;
    relink(machine, procedure);
}

/// Removes a predicate from its module, with its clauses.
pub fn wipe(machine: &mut Machine, procedure: Procedure) {
    let id = machine.services[&DATABASE].entry(procedure);
    retract_every_clause(machine, id);
    let predicate = &mut machine.services[&DATABASE][id];
    (predicate.kind, predicate.is_wiped, predicate.is_tabled) = (Kind::Undefined, true, false);
    relink(machine, procedure);
}

/// The entry of a predicate that is dynamic, or that becomes so because it is undefined.
#[inline]
pub(super) fn dynamic_entry(machine: &mut Machine, procedure: Procedure) -> Outcome<PredicateId> {
    let id = machine.services[&DATABASE].entry(procedure);
    match changeable_entry(machine, id)? {
        Some(dynamic) => Ok(dynamic),
        None => define(machine, id, Kind::Dynamic).map(|()| id),
    }
}

/// The entry of a dynamic predicate that the module has or imports; `None` for a name that is
/// free; else a permission error.
#[inline]
pub(super) fn changeable_entry(
    machine: &mut Machine,
    id: PredicateId,
) -> Outcome<Option<PredicateId>> {
    expect_own(machine, id)?;
    let database = &machine.services[&DATABASE];
    match database[id].target {
        _ if database[id].kind == Kind::Dynamic => Ok(Some(id)),
        Target::Alias(home) if database[id].is_imported && database[home].kind == Kind::Dynamic => {
            expect_own(machine, home).map(|()| Some(home))
        }
        _ => find_changeable(machine, id),
    }
}

#[cold]
fn find_changeable(machine: &mut Machine, id: PredicateId) -> Outcome<Option<PredicateId>> {
    let procedure = machine.services[&DATABASE][id].procedure();
    let meaning = meaning(machine, procedure);
    let is_its_own = meaning.home == procedure || meaning.is_imported;
    match meaning.provider {
        _ if is_protected(machine, procedure.functor) => Err(static_procedure(
            machine,
            modules::in_user(procedure.functor),
        )),
        // Code that was compiled without knowing of the assert holds the built-in.
        Provider::Builtin(_)
            if procedure.module == atom!("user") && !may_be_hidden(machine, procedure) =>
        {
            Err(static_procedure(machine, procedure))
        }
        Provider::Program | Provider::Library if is_its_own => {
            let home = resolve(machine, id)?;
            if machine.services[&DATABASE][home].kind == Kind::Dynamic {
                expect_own(machine, home)?;
            }
            take_from_image(machine, home)?;
            let predicate = &mut machine.services[&DATABASE][home];
            match (predicate.kind, meaning.provider) {
                (Kind::Dynamic, _) => Ok(Some(home)),
                (_, Provider::Library) if meaning.home != procedure => Ok(None),
                // It has only been declared, as multifile or discontiguous.
                (Kind::Static, _) if predicate.clauses.generation == 0 => {
                    predicate.kind = Kind::Dynamic;
                    Ok(Some(home))
                }
                _ => Err(static_procedure(machine, meaning.home)),
            }
        }
        _ => Ok(None),
    }
}

/// Whether an assert may take the name of a built-in.
fn may_be_hidden(machine: &mut Machine, procedure: Procedure) -> bool {
    let program = machine.program;
    if program.predicates.is_empty() && program.dialect.choices().asserts_hide_builtins {
        return true;
    }
    let key = Indicator::of(machine, procedure);
    modules::of(machine).awaited.contains(&key)
}

fn static_procedure(machine: &mut Machine, procedure: Procedure) -> Stop {
    let indicator = modules::indicator(machine, procedure);
    errors::permission_error(
        machine,
        atom!("modify"),
        atom!("static_procedure"),
        indicator,
    )
}

pub(super) fn define(machine: &mut Machine, id: PredicateId, kind: Kind) -> Outcome {
    let procedure = machine.services[&DATABASE][id].procedure();
    if procedure.functor.arity as usize > MAX_PREDICATE_ARITY {
        return Err(errors::representation_error(machine, atom!("max_arity")));
    }
    let is_compiled = machine.program.find(procedure).is_some();
    if is_protected(machine, procedure.functor) || is_compiled && !is_open(machine, procedure) {
        return Err(static_procedure(machine, procedure));
    }
    install(machine, id, kind)
}

fn install(machine: &mut Machine, id: PredicateId, kind: Kind) -> Outcome {
    let has_room = machine.services[&DATABASE].make_room();
    machine.expect_room(has_room)?;
    let predicate = &mut machine.services[&DATABASE][id];
    (predicate.kind, predicate.target) = (kind, Target::Clauses);
    let procedure = predicate.procedure();
    relink(machine, procedure);
    Ok(())
}
