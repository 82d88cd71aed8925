//! Lowering: from a [`Program`] to the IR.
//!
//! Each predicate gets a [`general`] version, which does everything in any mode, and the
//! [`specialised`] ones that inference has chosen. Both come of executing its clauses symbolically.

mod exits;
mod general;
mod remainder;
mod specialised;

pub use specialised::{Specialisation, lower_versions};

use crate::ir::{self, Unit};
use crate::prolog::{Flat, Program, Role};

/// Lowers a flat program, with the specialised versions that were made of it before flattening.
pub fn lower(program: &Program<Flat>, specialisation: Specialisation, uses_floats: bool) -> Unit {
    let has_code = |&id: &_| program[id].role != Role::Dispatcher;
    let module = |id| general::module(program, id, &specialisation.entries, uses_floats);
    let mut modules: Vec<ir::Module> = program.ids().filter(has_code).map(module).collect();
    let mut specialised = specialisation.versions;
    modules
        .iter_mut()
        .flat_map(|module| &mut module.functions)
        .map(|(_, function)| function)
        .chain(specialised.iter_mut().flat_map(|version| {
            [&mut version.function]
                .into_iter()
                .chain(&mut version.entry)
        }))
        .for_each(|function| {
            ir::tidy(function);
            if program.settings.has_probes {
                ir::add_probes(function);
            }
        });
    Unit {
        dialect: program.dialect,
        modules,
        specialised,
        words: specialisation.words.into_list(),
    }
}
