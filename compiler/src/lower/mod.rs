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
use crate::prolog::{Flat, General, Program};

/// Lowers a flat program, with the specialised versions that were made of it before flattening.
pub fn lower(program: &Program<Flat>, specialisation: Specialisation, uses_floats: bool) -> Unit {
    let is_needed = |id: &_| {
        program[*id].general != General::Nothing || specialisation.entries.tables.contains(id)
    };
    let mut ids = Vec::from_iter(program.ids().filter(is_needed));
    // The user's come first, and a part follows its owner.
    ids.sort_by_key(|&id| (program[id].is_of_library(), program.owner_of(id)));
    let lowered = |id| general::predicate(program, id, &specialisation.entries, uses_floats);
    let mut predicates: Vec<ir::Predicate> = ids.into_iter().map(lowered).collect();
    let mut specialised = specialisation.versions;
    predicates
        .iter_mut()
        .flat_map(|it| &mut it.functions)
        .map(|(_, function)| function)
        .chain(specialised.iter_mut().flat_map(|version| {
            [&mut version.function]
                .into_iter()
                .chain(&mut version.entry)
        }))
        .for_each(|function| {
            ir::tidy(function);
            ir::condense(function);
            if program.settings.has_probes {
                ir::add_probes(function);
            }
        });
    let mut unit = Unit {
        marked: Vec::new(),
        version_marks: Vec::new(),
        dialect: program.dialect,
        predicates,
        specialised,
        looked_up: specialisation.words.builtins.clone(),
        words: specialisation.words.into_list(),
    };
    if program.settings.has_marks {
        ir::add_marks(&mut unit, &|id| program.key(id));
    }
    unit
}
