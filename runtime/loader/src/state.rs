//! What the loader keeps in an engine.

use std::path::PathBuf;

use ferrolog_machine::{Machine, Roots, Slot};
use ferrolog_syntax::Tree;

use super::image::Image;
use super::modules::Modules;
use super::session::History;

/// The modules, and the files that have been consulted.
pub(crate) static LOADER: Slot<State, { ferrolog_core::slots::ABOVE + 3 }> = Slot::new();

impl Roots for State {}

/// Holds no atoms or terms, so the collector need not see it.
#[derive(Default)]
pub(crate) struct State {
    /// Decoded from the image on first use.
    pub(super) modules: Option<Modules>,
    pub(super) history: History,
    /// The file of the directive that start-up is running.
    pub(super) replaying: Option<PathBuf>,
    /// The machine serves a build, and must leave the world alone.
    pub(super) is_building: bool,
    /// The goals by which build-time hooks have changed the database, for start-up to repeat.
    pub(super) journal: Vec<Tree>,
}

pub(super) fn image(machine: &Machine) -> Image {
    Image::new(machine.program.image)
}

pub(super) fn modules(machine: &mut Machine) -> &mut Modules {
    let program = machine.program;
    let decode = || {
        Image::new(program.image)
            .modules()
            .in_dialect(program.dialect)
    };
    machine.services[&LOADER].modules.get_or_insert_with(decode)
}

/// Lends the module table to code that also builds terms.
pub(super) fn with_modules<T>(
    machine: &mut Machine,
    work: impl FnOnce(&mut Machine, &Modules) -> T,
) -> T {
    let table = std::mem::take(modules(machine));
    let result = work(machine, &table);
    machine.services[&LOADER].modules = Some(table);
    result
}
