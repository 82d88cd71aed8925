//! The modules of a program, and which predicate a name means in each.
//!
//! Every predicate has one flat name: its own in `user`, else `module:name`. A goal means the
//! first of: the module's own predicate, an import, what it means in `user`, a built-in, an
//! autoloaded library predicate. Library code skips `user`, so it keeps the originals.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use ferrolog_syntax::{Dialect, Specifier};

use super::codec::{Decoder, Encoder};
use super::library::{Library, SYSTEM};
use super::loaded::Indicator;
use super::system;

pub(super) const USER: &str = "user";

/// The module in which a term was written.
#[derive(Clone, Debug)]
pub(super) enum Context {
    Program(String),
    Library(&'static Library),
}

impl Context {
    pub fn user() -> Self {
        Self::Program(USER.into())
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Program(name) => name,
            Self::Library(library) => library.module,
        }
    }

    pub fn is_user(&self) -> bool {
        self.name() == USER
    }
}

/// What kind of predicate a name means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Provider {
    Program,
    Library,
    Builtin,
    Nobody,
}

/// The predicate that a name means.
#[derive(Clone, Debug)]
pub(super) struct Target {
    pub flat: String,
    pub provider: Provider,
    /// See [`system::meta_template`].
    pub meta: Cow<'static, str>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Module {
    /// Its own predicates, each with its meta template.
    pub defined: BTreeMap<Indicator, String>,
    /// The flat name of each imported predicate.
    pub imports: BTreeMap<Indicator, String>,
    /// The imported libraries that have expansion hooks.
    pub expanders: BTreeSet<String>,
    pub exports: Vec<Indicator>,
    /// The operators that it exports.
    pub operators: Vec<(u16, Specifier, String)>,
    /// While its file is being read, any name may yet become its own.
    pub is_open: bool,
}

/// All modules but the libraries.
#[derive(Clone, Debug, Default)]
pub(super) struct Modules {
    table: BTreeMap<String, Module>,
    /// What compiled code calls and nothing defines; clauses for these may arrive later.
    pub awaited: BTreeSet<Indicator>,
    /// The static predicates whose clauses `clause/2` may show.
    pub public: BTreeSet<Indicator>,
    /// Decides what `arg/3` and `phrase/2,3` mean.
    pub dialect: Dialect,
}

/// The module and plain name in a flat name.
pub(super) fn split_flat(flat: &str) -> (&str, &str) {
    match flat.split_once(':') {
        Some((module, name)) if module.starts_with(char::is_alphanumeric) && !name.is_empty() => {
            match name.strip_prefix(':') {
                Some(name) if Library::named(module).is_some() => (module, name),
                _ => (module, name),
            }
        }
        _ => (USER, flat),
    }
}

/// The flat name of a predicate that a module defines.
pub(super) fn flat_name(context: &Context, name: &str) -> String {
    match context {
        _ if context.is_user() => name.into(),
        // A program's module may have the name of a library's.
        Context::Program(module) if Library::named(module).is_some() => format!("{module}::{name}"),
        _ => format!("{}:{name}", context.name()),
    }
}

fn in_library(library: &'static Library, name: &str, arity: usize) -> Option<Target> {
    Some(Target {
        meta: library.predicate(name, arity)?.meta.into(),
        flat: format!("{}:{name}", library.module),
        provider: Provider::Library,
    })
}

/// What a library's export means. It may pass on another library's, or a built-in.
pub(super) fn library_export(library: &'static Library, name: &str, arity: usize) -> Target {
    let imported = || {
        let mut imports = library.imports.iter().filter_map(|at| Library::at_path(at));
        let exporter = imports.find(|other| other.exports.contains(&(name, arity)))?;
        in_library(exporter, name, arity)
    };
    in_library(library, name, arity)
        .or_else(imported)
        .unwrap_or_else(|| system_target(name, arity))
}

/// What a name means when no program has a say.
pub(super) fn system_target(name: &str, arity: usize) -> Target {
    let library = Library::autoloading(name, arity);
    let is_builtin = system::builtin(name, arity).is_some() || system::is_control(name, arity);
    // Some list predicates are native too, but the optimiser can only see through clauses.
    let library = library.filter(|library| !is_builtin || library.module == "lists");
    if let Some(target) = library.and_then(|library| in_library(library, name, arity)) {
        return target;
    }
    let (provider, meta) = if is_builtin {
        (
            Provider::Builtin,
            system::builtin(name, arity).map_or("00", |it| it.meta),
        )
    } else {
        (Provider::Nobody, "")
    };
    Target {
        flat: name.into(),
        provider,
        meta: meta.into(),
    }
}

impl Modules {
    pub fn in_dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = dialect;
        self
    }

    pub fn get(&self, name: &str) -> Option<&Module> {
        self.table.get(name)
    }

    pub fn get_or_create(&mut self, name: &str) -> &mut Module {
        self.table.entry(name.into()).or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Module)> {
        self.table.iter().map(|(name, module)| (&**name, module))
    }

    /// The context that `Name:` selects.
    pub fn context(&self, name: &str) -> Context {
        match Library::named(name) {
            Some(library) if !self.table.contains_key(name) => Context::Library(library),
            _ if name == "system" => Context::Library(&SYSTEM),
            _ => Context::Program(name.into()),
        }
    }

    /// Makes a predicate a module's own, and returns its flat name.
    pub fn define(&mut self, context: &Context, name: &str, arity: usize) -> String {
        if let Context::Program(module) = context {
            let defined = &mut self.get_or_create(module).defined;
            defined.entry(Indicator::new(name, arity)).or_default();
        }
        flat_name(context, name)
    }

    pub fn defines(&self, module: &str, name: &str, arity: usize) -> bool {
        let module = self.table.get(module);
        module.is_some_and(|module| module.defined.contains_key(&Indicator::new(name, arity)))
    }

    /// The meta template of one of the program's predicates, by its flat key.
    pub fn meta_template(&self, key: &Indicator) -> &str {
        let (module, name) = split_flat(&key.name);
        let template = || {
            self.get(module)?
                .defined
                .get(&Indicator::new(name, key.arity))
        };
        template().map_or("", String::as_str)
    }

    /// A predicate that a module defines or imports.
    pub fn visible(&self, module: &str, name: &str, arity: usize) -> Option<Target> {
        let (table, key) = (self.table.get(module)?, Indicator::new(name, arity));
        if let Some(meta) = table.defined.get(&key) {
            return Some(Target {
                flat: flat_name(&Context::Program(module.into()), name),
                provider: Provider::Program,
                meta: meta.clone().into(),
            });
        }
        let flat = table.imports.get(&key)?;
        if let Some((library, packed)) = Library::find_flat(flat, arity) {
            return in_library(library, packed.name, arity);
        }
        let (home, name) = split_flat(flat);
        let home = self.table.get(home)?;
        Some(Target {
            meta: home
                .defined
                .get(&Indicator::new(name, arity))?
                .clone()
                .into(),
            flat: flat.clone(),
            provider: Provider::Program,
        })
    }

    /// What a name means in a module.
    pub fn lookup(&self, context: &Context, name: &str, arity: usize) -> Target {
        let module = match context {
            Context::Library(library) => return library_export(library, name, arity),
            Context::Program(module) => module,
        };
        if (name, arity) == ("arg", 3) && self.dialect == Dialect::Swi {
            return system_target("$each_arg", 3);
        }
        let found = self.visible(module, name, arity);
        found
            .or_else(|| self.visible(USER, name, arity))
            .unwrap_or_else(|| {
                let mut target = system_target(name, arity);
                // The library's main/0 only calls main/1: without that, main/0 is what is missing.
                if (name, arity) == ("main", 0) && self.visible(USER, "main", 1).is_none() {
                    (target.flat, target.provider) = (name.into(), Provider::Nobody);
                }
                target
            })
    }

    /// The flat names of the hooks called `name` that apply in a module, in the order to try.
    pub fn hooks(&self, module: &str, name: &str) -> Vec<String> {
        let mut hooks = Vec::new();
        let scopes = [module, USER];
        let scopes = &scopes[usize::from(module == USER)..];
        for &scope in scopes.iter().filter(|scope| self.defines(scope, name, 2)) {
            hooks.push(flat_name(&Context::Program(scope.into()), name));
        }
        let expanders = self.table.get(module).map(|table| &table.expanders);
        let libraries = expanders.into_iter().flatten();
        let libraries = libraries.filter_map(|path| Library::at_path(path));
        hooks.extend(libraries.filter_map(|library| Some(in_library(library, name, 2)?.flat)));
        hooks
    }

    /// Whether a plain name means something else in some module than it does in `user`.
    pub fn is_ambiguous(&self, name: &str, arity: usize) -> bool {
        let mut others = self.table.keys().filter(|module| *module != USER);
        others.any(|module| self.visible(module, name, arity).is_some())
    }

    pub fn encode(&self, encoder: &mut Encoder) {
        encoder.count(self.table.len());
        for (name, module) in &self.table {
            encoder.text(name);
            for map in [&module.defined, &module.imports] {
                encoder.count(map.len());
                for (key, value) in map {
                    key.encode(encoder);
                    encoder.text(value);
                }
            }
            encoder.count(module.expanders.len());
            module.expanders.iter().for_each(|path| encoder.text(path));
        }
        for set in [&self.awaited, &self.public] {
            encoder.count(set.len());
            set.iter().for_each(|key| key.encode(encoder));
        }
    }

    pub fn decode(mut decoder: Decoder) -> Option<Self> {
        let mut modules = Self::default();
        for _ in 0..decoder.count()? {
            let module = modules.get_or_create(decoder.text()?);
            for map in [&mut module.defined, &mut module.imports] {
                for _ in 0..decoder.count()? {
                    map.insert(Indicator::decode(&mut decoder)?, decoder.text()?.into());
                }
            }
            for _ in 0..decoder.count()? {
                module.expanders.insert(decoder.text()?.into());
            }
        }
        for set in [&mut modules.awaited, &mut modules.public] {
            for _ in 0..decoder.count()? {
                set.insert(Indicator::decode(&mut decoder)?);
            }
        }
        Some(modules)
    }
}

impl Indicator {
    pub(super) fn encode(&self, encoder: &mut Encoder) {
        encoder.text(&self.name);
        encoder.count(self.arity);
    }

    pub(super) fn decode(decoder: &mut Decoder) -> Option<Self> {
        Some(Self::new(decoder.text()?, decoder.count()?))
    }
}
