//! The names of modules and predicates, as text.

use std::fmt;

use ferrolog_machine::{Functor, Machine, Procedure};
use ferrolog_syntax::{Dialect, quote_atom};

/// The module of a file without a header. All others inherit its predicates and operators.
pub const USER: &str = "user";
/// The module that `user` inherits from, and that inherits the built-ins and libraries.
pub const SYSTEM: &str = "system";
/// A library's module has this before its name, so that a program may use the name too.
pub const LIBRARY_PREFIX: &str = "$library/";
/// The module of the built-ins.
pub const BUILTINS: &str = "$library/system";

/// Whether a module is a library's, or that of the built-ins.
pub fn is_library(module: &str) -> bool {
    module.starts_with(LIBRARY_PREFIX)
}

/// Whether a bare term that this module passes on is read in `user`.
pub fn speaks_for_user(module: &str) -> bool {
    module == USER || is_library(module)
}

/// The name by which programs know a module.
pub fn shown_name(module: &str) -> &str {
    module.strip_prefix(LIBRARY_PREFIX).unwrap_or(module)
}

/// A name and an arity.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Signature {
    pub name: String,
    pub arity: usize,
}

impl Signature {
    pub fn new(name: impl Into<String>, arity: usize) -> Self {
        let name = name.into();
        Signature { name, arity }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = quote_atom(&self.name, Dialect::default());
        write!(formatter, "{name}/{}", self.arity)
    }
}

/// A [`Procedure`] that belongs to no machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Indicator {
    pub module: String,
    pub name: String,
    pub arity: usize,
}

impl Indicator {
    pub fn new(module: impl Into<String>, name: impl Into<String>, arity: usize) -> Self {
        let (module, name) = (module.into(), name.into());
        Indicator {
            module,
            name,
            arity,
        }
    }

    pub fn of(machine: &Machine, Procedure { module, functor }: Procedure) -> Self {
        let [module, name] = [module, functor.name].map(|atom| machine.atoms.text(atom));
        Indicator::new(module, name, functor.arity as usize)
    }

    pub fn procedure(&self, machine: &mut Machine) -> Procedure {
        let [module, name] = [&self.module, &self.name].map(|text| machine.atoms.intern(text));
        let functor = Functor::new(name, self.arity as u32);
        Procedure { module, functor }
    }

    /// As [`Indicator::procedure`], if the machine has the atoms.
    pub fn find(&self, machine: &Machine) -> Option<Procedure> {
        let module = machine.atoms.find(&self.module)?;
        let functor = Functor::new(machine.atoms.find(&self.name)?, self.arity as u32);
        Some(Procedure { module, functor })
    }

    pub fn signature(&self) -> Signature {
        Signature::new(&self.name, self.arity)
    }
}

impl fmt::Display for Indicator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.module != USER {
            write!(
                formatter,
                "{}:",
                quote_atom(shown_name(&self.module), Dialect::default())
            )?;
        }
        self.signature().fmt(formatter)
    }
}
