//! Which predicate a name means in a module.
//!
//! It is the first of: the module's own predicate, an import, what it means in its bases
//! (`user`, then `system`), a built-in, an autoloaded library predicate. A library sees only its own, its imports
//! and the last two, so it keeps the originals.

use std::borrow::Cow;
use std::collections::BTreeSet;

use ferrolog_core::database;
use ferrolog_core::hooks::{Hooks, Provider};
use ferrolog_core::modules::{BUILTINS, Indicator, Modules, Passing, USER, is_library};
use ferrolog_machine::Machine;

use super::image::Image;
use super::library::Library;

/// How far an import is followed through modules that only pass it on.
const LONGEST_CHAIN: usize = 64;

/// The predicate that a name means.
#[derive(Clone)]
pub struct Referent {
    /// The definition, or else the name itself.
    pub key: Indicator,
    pub provider: Provider,
    /// A character for each argument, as in `meta_predicate/1`; `/` stands for `//`.
    pub meta: Cow<'static, str>,
    pub passing: Passing,
    pub is_imported: bool,
}

impl Referent {
    fn of_system(key: Indicator, provider: Provider, meta: &'static str) -> Referent {
        let passing = match Passing::mask(meta) {
            0 => Passing::Nothing,
            mask => Passing::OutsideUser(mask),
        };
        Referent {
            key,
            provider,
            meta: meta.into(),
            passing,
            is_imported: false,
        }
    }

    fn imported(self) -> Referent {
        Referent {
            is_imported: true,
            ..self
        }
    }

    pub fn is_of_program(&self) -> bool {
        matches!(self.provider, Provider::Program)
    }

    pub fn is_undefined(&self) -> bool {
        matches!(self.provider, Provider::Nobody)
    }
}

fn in_library(library: &'static Library, name: &str, arity: usize) -> Option<Referent> {
    let meta = library.predicate(name, arity)?.meta;
    let key = Indicator::new(library.module, name, arity);
    Some(Referent::of_system(key, Provider::Library, meta))
}

/// What a name means in a library. An export may pass on another library's, or a built-in.
pub(crate) fn library_target(
    hooks: &Hooks,
    library: &'static Library,
    name: &str,
    arity: usize,
) -> Option<Referent> {
    let imported = || {
        let mut imports = library.imports.iter().filter_map(|at| Library::at_path(at));
        let exporter = imports.find(|other| other.exports.contains(&(name, arity)))?;
        in_library(exporter, name, arity)
    };
    in_library(library, name, arity)
        .or_else(imported)
        .or_else(|| system_target(hooks, name, arity))
}

/// What a name means when no program has a say.
pub(crate) fn system_target(hooks: &Hooks, name: &str, arity: usize) -> Option<Referent> {
    // Its argument has a module of its own, so it needs its caller's beside that.
    if (name, arity) == ("import", 1) {
        let provider = Provider::Builtin(hooks.builtin("$import", 2)?);
        let target = Referent::of_system(Indicator::new(BUILTINS, name, arity), provider, "");
        return Some(Referent {
            passing: Passing::Context,
            ..target
        });
    }
    let builtin = hooks.builtin(name, arity);
    // Some list predicates are native too, but the optimiser can only see through clauses.
    let library =
        Library::autoloading(name, arity).filter(|it| builtin.is_none() || it.path == "lists");
    library
        .and_then(|library| in_library(library, name, arity))
        .or_else(|| {
            let key = Indicator::new(BUILTINS, name, arity);
            Some(Referent::of_system(
                key,
                Provider::Builtin(builtin?),
                builtin?.meta,
            ))
        })
}

/// The modules of a whole program, and the predicates that they define.
#[derive(Debug, Default)]
pub struct Namespace {
    pub(crate) modules: Modules,
    pub(crate) defined: BTreeSet<Indicator>,
}

impl Namespace {
    pub(crate) fn names(&self) -> Names<'_> {
        Names {
            modules: &self.modules,
            hooks: &crate::HOOKS,
            defined: Some(&self.defined),
            machine: None,
        }
    }

    /// Whether a module is the system's or a file's, and not only named in a goal or a head.
    pub fn is_built_module(&self, module: &str) -> bool {
        [USER, BUILTINS].contains(&module)
            || is_library(module)
            || Library::named(module).is_some()
            || self.modules.get(module).is_some_and(|it| it.file.is_some())
    }

    /// What a name means in a module.
    pub fn lookup(&self, module: &str, name: &str, arity: usize) -> Referent {
        self.names().lookup(module, name, arity)
    }
}

/// Modules, with the predicates that a session has read, or that a machine has, or both.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub modules: &'a Modules,
    pub hooks: &'static Hooks,
    pub defined: Option<&'a BTreeSet<Indicator>>,
    pub machine: Option<&'a Machine>,
}

fn is_defined_on(machine: &Machine, key: &Indicator) -> bool {
    let known = || {
        let procedure = key.find(machine)?;
        database::is_defined(machine, procedure)
            .or_else(|| machine.program.find(procedure).map(|_| true))
    };
    known().unwrap_or_else(|| Image::new(machine.program.image).clauses(key).is_some())
}

impl Names<'_> {
    pub fn defines(&self, key: &Indicator) -> bool {
        self.defined.is_some_and(|defined| defined.contains(key))
            || self
                .machine
                .is_some_and(|machine| is_defined_on(machine, key))
    }

    fn own(&self, key: Indicator) -> Referent {
        let declared = self.modules.declared(&key);
        let meta = declared.map(|it| it.meta.clone()).unwrap_or_default();
        let passing = match Passing::mask(&meta) {
            0 if declared.is_some_and(|it| it.is_transparent) => Passing::Context,
            0 => Passing::Nothing,
            // GNU Prolog has no modules, and its programs expect none on their own goals.
            mask if key.module == USER && !self.modules.dialect.choices().qualifies_user_goals => {
                Passing::OutsideUser(mask)
            }
            mask => Passing::Qualified(mask),
        };
        Referent {
            key,
            provider: Provider::Program,
            meta: meta.into(),
            passing,
            is_imported: false,
        }
    }

    /// A predicate that a module defines or imports.
    pub fn visible(&self, module: &str, name: &str, arity: usize) -> Option<Referent> {
        let mut key = Indicator::new(module, name, arity);
        if self.defines(&key) {
            return Some(self.own(key));
        }
        for _ in 0..LONGEST_CHAIN {
            key = self
                .modules
                .get(&key.module)?
                .imports
                .get(&key.signature())?
                .clone();
            if is_library(&key.module) {
                return Some(self.lookup(&key.module, &key.name, arity).imported());
            } else if self.defines(&key) {
                return Some(self.own(key).imported());
            }
        }
        None
    }

    /// What `lists:` and the like select, unless the program has a module of that name.
    pub fn library_named(&self, module: &str) -> Option<&'static Library> {
        let is_the_programs =
            module == USER || self.modules.get(module).is_some_and(|it| it.file.is_some());
        (!is_the_programs).then(|| Library::named(module))?
    }

    /// What a name means in a module.
    pub fn lookup(&self, module: &str, name: &str, arity: usize) -> Referent {
        let found = match Library::of_module(module) {
            Some(library) => library_target(self.hooks, library, name, arity),
            None if module == BUILTINS => system_target(self.hooks, name, arity),
            None => self.in_program(module, name, arity),
        };
        found.unwrap_or_else(|| {
            Referent::of_system(Indicator::new(module, name, arity), Provider::Nobody, "")
        })
    }

    fn in_program(&self, module: &str, name: &str, arity: usize) -> Option<Referent> {
        if (name, arity) == ("arg", 3) && self.modules.dialect.choices().arg_enumerates {
            return system_target(self.hooks, "$each_arg", 3);
        }
        let reads_global = arity == 2 && matches!(name, "nb_getval" | "b_getval");
        let is_hooked =
            reads_global && !is_library(module) && self.visible(USER, "exception", 3).is_some();
        let in_library = || Some(in_library(self.library_named(module)?, name, arity)?.imported());
        let inherited = || {
            let parents = &self.modules.ancestry(module)[1..];
            let target = parents
                .iter()
                .find_map(|parent| self.visible(parent, name, arity))?;
            Some(Referent {
                is_imported: false,
                ..target
            })
        };
        // The library's main/0 only calls main/1: without that, main/0 is what is missing.
        let is_shipped = || (name, arity) != ("main", 0) || self.visible(USER, "main", 1).is_some();
        self.visible(module, name, arity)
            .or_else(in_library)
            .or_else(inherited)
            .or_else(|| is_hooked.then(|| system_target(self.hooks, "$hooked_getval", 2))?)
            .or_else(|| system_target(self.hooks, name, arity).filter(|_| is_shipped()))
    }

    /// The hooks called `name` that apply in a module, in the order to try.
    pub fn hooks(&self, module: &str, name: &str) -> Vec<Indicator> {
        let own = self
            .modules
            .ancestry(module)
            .into_iter()
            .flat_map(|it| [4, 2].map(|arity| self.visible(it, name, arity)))
            .flatten();
        let expanders = self
            .modules
            .get(module)
            .into_iter()
            .flat_map(|it| &it.expanders);
        let shipped = expanders.filter_map(|path| in_library(Library::at_path(path)?, name, 2));
        let mut hooks = Vec::new();
        for Referent { key, .. } in own.chain(shipped) {
            if !hooks.contains(&key) {
                hooks.push(key);
            }
        }
        hooks
    }
}
