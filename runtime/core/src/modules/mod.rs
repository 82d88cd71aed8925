//! Modules: what each imports, exports and declares, and its own operators and flags.
//!
//! Their predicates are in the database. The table holds no atoms, so that a build can fill it
//! without a machine, and a program's image can carry it.

mod names;
mod qualifiers;

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_machine::{Machine, Roots, ServiceName};
use ferrolog_syntax::{Dialect, OperatorError, Operators, Quotes, Specifier, Syntax};
pub use names::{
    BUILTINS, Indicator, LIBRARY_PREFIX, SYSTEM, Signature, USER, is_library, shown_name,
    speaks_for_user,
};
pub use qualifiers::{
    Passing, expect_callable, in_user, indicator, qualify, qualify_outside_user, shown, strip,
};

use crate::flags::{FLAGS, Unknown};

/// The arguments of `op/3`, for one name.
pub type OperatorDefinition = (u16, Specifier, String);

/// What has been declared of a predicate, beside that it is dynamic.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    /// A character for each argument, as in `meta_predicate/1`; `/` stands for `//`.
    pub meta: String,
    pub is_transparent: bool,
    pub is_multifile: bool,
    pub is_discontiguous: bool,
    /// `clause/2` may show it, though it is static.
    pub is_public: bool,
    /// `det/1` checks it.
    pub is_det: bool,
    /// It has rules with `=>`.
    pub is_matching: bool,
    /// It has grammar rules.
    pub is_nonterminal: bool,
    /// It was built into the program in such a way that its clauses may still change.
    pub is_open: bool,
    /// It was declared dynamic at run time, and is not open.
    pub is_called_dynamic: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub declared: BTreeMap<Signature, Declared>,
    pub imports: BTreeMap<Signature, Indicator>,
    /// The imported libraries that have expansion hooks.
    pub expanders: BTreeSet<String>,
    pub exports: Vec<Signature>,
    pub exported_operators: Vec<OperatorDefinition>,
    /// Its changes to the operators of `user`, in order.
    pub operators: Vec<OperatorDefinition>,
    /// The file that has its header.
    pub file: Option<String>,
    /// The modules that it inherits from, if not just `user`. Only a running program sets them.
    pub bases: Option<Vec<String>>,
    pub double_quotes: Option<Quotes>,
    pub unknown: Option<Unknown>,
}

/// All modules but the libraries.
#[derive(Clone, Debug, Default)]
pub struct Modules {
    pub table: BTreeMap<String, Module>,
    /// What compiled code calls and nothing defines; clauses for these may arrive later.
    pub awaited: BTreeSet<Indicator>,
    /// Where `library(Name)` is looked for, if Ferrolog has none of that name.
    pub library_folders: Vec<String>,
    pub dialect: Dialect,
    /// Unless the source module is `user`: its name, and the operators of `user`.
    source: Option<(String, Operators)>,
}

impl Modules {
    pub fn new(dialect: Dialect) -> Modules {
        Modules {
            dialect,
            ..Modules::default()
        }
    }

    pub fn get(&self, name: &str) -> Option<&Module> {
        self.table.get(name)
    }

    pub fn get_or_create(&mut self, name: &str) -> &mut Module {
        self.table.entry(name.into()).or_default()
    }

    /// The modules that one inherits from directly.
    pub fn bases(&self, name: &str) -> Vec<&str> {
        match (self.get(name).and_then(|it| it.bases.as_ref()), name) {
            (Some(bases), _) => bases.iter().map(String::as_str).collect(),
            (None, SYSTEM) => Vec::new(),
            (None, USER) => vec![SYSTEM],
            (None, _) => vec![USER],
        }
    }

    /// A module, and then all that it inherits from, depth first.
    pub fn ancestry<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let (mut found, mut pending) = (Vec::new(), vec![name]);
        while let Some(name) = pending.pop() {
            if !found.contains(&name) {
                found.push(name);
                pending.extend(self.bases(name).into_iter().rev());
            }
        }
        found
    }

    pub fn declared(&self, key: &Indicator) -> Option<&Declared> {
        self.get(&key.module)?.declared.get(&key.signature())
    }

    pub fn declare(&mut self, key: &Indicator) -> &mut Declared {
        let declared = &mut self.get_or_create(&key.module).declared;
        declared.entry(key.signature()).or_default()
    }

    /// The module that is being loaded into, whose operators terms are read and written with.
    pub fn source(&self) -> &str {
        self.source.as_ref().map_or(USER, |(name, _)| name)
    }

    /// Gives `syntax` the operators of another source module, and returns the one before.
    pub fn set_source(&mut self, syntax: &mut Syntax, name: &str) -> String {
        let before = self.source().to_owned();
        if before == name {
            return before;
        }
        if let Some((_, operators)) = self.source.take() {
            syntax.operators = operators;
        }
        if name != USER {
            self.source = Some((name.into(), syntax.operators.clone()));
            for (priority, specifier, name) in
                self.get(name).into_iter().flat_map(|it| &it.operators)
            {
                // One that has come to clash with an operator of `user` is left out.
                _ = syntax.operators.define(*priority, *specifier, name);
            }
        }
        before
    }

    /// Makes an operator of a module. `syntax` is that of the source module.
    pub fn define_operator(
        &mut self,
        syntax: &mut Syntax,
        module: &str,
        (priority, specifier, name): OperatorDefinition,
    ) -> Result<(), OperatorError> {
        let module = if module == SYSTEM { USER } else { module };
        let source = self.set_source(syntax, module);
        let defined = syntax.operators.define(priority, specifier, &name);
        if defined.is_ok() && module != USER {
            let own = &mut self.get_or_create(module).operators;
            own.retain(|other| (other.1.fixity(), &other.2) != (specifier.fixity(), &name));
            own.push((priority, specifier, name));
        }
        self.set_source(syntax, &source);
        defined
    }
}

/// The table of a machine, which is decoded from its program when it is first needed.
#[derive(Default)]
pub struct ModuleTable {
    decoded: Option<Modules>,
    pub(crate) decode: Option<fn(&'static ferrolog_machine::Program) -> Modules>,
}

impl Roots for ModuleTable {}

pub(crate) static MODULES: ServiceName<ModuleTable, { crate::slots::MODULES }> = ServiceName::new();

/// The table, if anything has needed it so far.
pub fn if_decoded(machine: &Machine) -> Option<&Modules> {
    machine.services[&MODULES].decoded.as_ref()
}

pub fn of(machine: &mut Machine) -> &mut Modules {
    with_syntax(machine).0
}

/// The table, and the syntax of its source module.
pub fn with_syntax(machine: &mut Machine) -> (&mut Modules, &mut Syntax) {
    let program = machine.program;
    let (table, flags) = machine.services.both(&MODULES, &FLAGS);
    let decode = table.decode.unwrap_or(|it| Modules::new(it.dialect));
    (
        table.decoded.get_or_insert_with(|| decode(program)),
        &mut flags.syntax,
    )
}

/// The name of the source module.
pub fn source(machine: &Machine) -> &str {
    if_decoded(machine).map_or(USER, Modules::source)
}

/// Makes a module the source module, and returns the one before.
pub fn set_source(machine: &mut Machine, name: &str) -> String {
    if source(machine) == name {
        return name.into();
    }
    let (modules, syntax) = with_syntax(machine);
    modules.set_source(syntax, name)
}

/// Reads or writes with the operators of a module, if one is named.
pub fn in_syntax_of<T>(
    machine: &mut Machine,
    module: Option<&str>,
    work: impl FnOnce(&mut Machine) -> T,
) -> T {
    let before = module.map(|module| set_source(machine, module));
    let result = work(machine);
    before.map(|before| set_source(machine, &before));
    result
}
