//! What modules inherit, and removing a module. `system/module_bases.pl` has the rest.

use ferrolog_core::arguments::{expect_atom, expect_list};
use ferrolog_core::modules::{self, SYSTEM, USER, is_library};
use ferrolog_core::{database, errors};
use ferrolog_machine::{Machine, Outcome, Term};

use super::state::image;

builtins! {
    /// Bases are the modules that Module inherits from directly.
    effect "$module_bases" => module_bases(module, bases);
    /// Replaces those.
    effect "$set_module_bases" => set_module_bases(module, bases) reaches Database;
    /// Removes a module with its predicates.
    effect "$destroy_module" => destroy_module(module) reaches Database;
}

fn name_of(machine: &mut Machine, module: Term) -> Outcome<String> {
    let name = expect_atom(machine, module)?;
    Ok(machine.atoms.text(name).to_owned())
}

/// The name of a module whose calls were not resolved when the program was built.
fn changeable(machine: &mut Machine, module: Term) -> Outcome<String> {
    let name = name_of(machine, module)?;
    let file = modules::of(machine)
        .get(&name)
        .and_then(|it| it.file.clone());
    let is_built = file.is_some_and(|file| image(machine).files().any(|it| it == file));
    let is_building = machine.services[&ferrolog_core::flags::FLAGS].is_building;
    if is_built || is_building || [USER, SYSTEM].contains(&name.as_str()) || is_library(&name) {
        return Err(errors::permission_error(
            machine,
            atom!("modify"),
            atom!("module"),
            module,
        ));
    }
    Ok(name)
}

fn module_bases(machine: &mut Machine, module: Term, bases: Term) -> Outcome {
    let name = name_of(machine, module)?;
    let names = Vec::from_iter(
        modules::of(machine)
            .bases(&name)
            .into_iter()
            .map(String::from),
    );
    let atoms = Vec::from_iter(names.iter().map(|it| machine.atoms.intern(it).term()));
    let list = machine.heap.new_list(&atoms);
    machine.unify(bases, list)
}

fn set_module_bases(machine: &mut Machine, module: Term, bases: Term) -> Outcome {
    let name = changeable(machine, module)?;
    let mut names = Vec::new();
    for base in expect_list(machine, bases)? {
        let base_name = name_of(machine, base)?;
        if modules::of(machine)
            .ancestry(&base_name)
            .contains(&name.as_str())
        {
            return Err(errors::permission_error(
                machine,
                atom!("add_import"),
                atom!("module"),
                module,
            ));
        }
        names.push(base_name);
    }
    modules::of(machine).get_or_create(&name).bases = Some(names);
    database::relink_all(machine);
    Ok(())
}

fn destroy_module(machine: &mut Machine, module: Term) -> Outcome {
    let name = changeable(machine, module)?;
    for procedure in database::program_predicates(machine) {
        if procedure.module.term() == module {
            database::wipe(machine, procedure);
        }
    }
    modules::of(machine).table.remove(&name);
    database::relink_all(machine);
    Ok(())
}
