//! The one loader: for the compiler, the interpreter and `consult/1`.

mod diagnostics;
mod loaded;
mod noweb;
mod source;

pub use diagnostics::{Diagnostic, Diagnostics, Place, Severity};
pub use loaded::{Clause, Indicator, LoadedProgram, MetaArgument, Origin, Predicate};
pub use source::{Position, SourceFile};
