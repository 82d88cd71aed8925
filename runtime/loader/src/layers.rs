//! The layers that a system can have.

use ferrolog_core::hooks::{Layer, Tables};

pub static CORE: Layer = Layer::of(ferrolog_core::FAMILIES);
pub static BUILTINS: Layer = Layer::of(ferrolog_builtins::FAMILIES);
pub static LOADER: Layer = Layer::of(crate::FAMILIES);

pub static FD: Layer = Layer {
    solver: Some(ferrolog_fd::SOLVER),
    ..Layer::of(ferrolog_fd::FAMILIES)
};

pub static TABLING: Layer = Layer {
    tables: Some(Tables {
        drop_unused: ferrolog_tabling::drop_unused,
        is_tabled: |machine, procedure| ferrolog_tabling::is_tabled(machine, procedure),
    }),
    ..Layer::of(ferrolog_tabling::FAMILIES)
};
