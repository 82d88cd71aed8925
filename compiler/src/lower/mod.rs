//! Lowering: from a [`Program`] to the IR.
//!
//! Each predicate gets a [`general`] version, which does everything in any mode, and may get
//! [`specialised`] ones. Both run clauses symbolically with one [`Lowering`]: a variable is
//! fresh, an alias of a term, or a value held in a local, so that much of unification happens
//! here and a term is built only when something needs it.

mod arithmetic;
mod build;
mod general;
mod guards;
mod lowering;
mod specialised;
mod state;
mod tests;
mod unify;

pub use specialised::{EntryMode, Specialisation, specialise};

use crate::ir::{self, Unit};
use crate::prolog::{Program, Role};

/// Lowers a flat program, with the specialised versions that were made of it before flattening.
pub fn lower(program: &Program, specialisation: Specialisation, uses_floats: bool) -> Unit {
    let has_code = |&id: &_| program[id].role != Role::Dispatcher;
    let module = |id| general::module(program, id, &specialisation, uses_floats);
    let mut modules: Vec<ir::Module> = program.ids().filter(has_code).map(module).collect();
    let mut specialised = specialisation.functions;
    modules
        .iter_mut()
        .flat_map(|module| &mut module.functions)
        .chain(specialised.values_mut())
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
        specialised_entries: specialisation.entry_count,
    }
}
