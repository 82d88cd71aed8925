//! The built-ins by which a program finds its own source files and modules.

use std::collections::BTreeSet;
use std::path::{Path, absolute};

use ferrolog_builtins::terms::globals;
use ferrolog_core::answers::{Listed, each_of};
use ferrolog_core::modules::{self, Indicator, SYSTEM, USER, is_library};
use ferrolog_core::options::refuse_unanswered;
use ferrolog_core::{database, errors};
use ferrolog_machine::{Atom, Functor, Machine, Outcome, Stop, Term};

use super::library::Library;
use super::state::{LOADER, image};

builtins! {
    /// While a directive or a hook runs: its `source`, `file`, `directory`, `module` or `dialect`; in a hook, also `term` and `variable_names`.
    effect_generator "prolog_load_context" => prolog_load_context(key, value);
    /// While a directive or a hook runs: the file and line of its term.
    effect_generator "source_location" => source_location(file, line);
    /// The program was loaded from this file.
    effect_generator "source_file" => source_file(file);
    /// The predicate with this head has its first clause in this file.
    effect_generator "source_file" => source_file_of(head as ':', file);
    /// The program has a module of this name.
    effect_generator "current_module" => current_module(module);
    /// Property is `class(C)`, `exports(List)`, `exported_operators(List)` or `file(F)` of Module.
    effect_generator "module_property" => module_property(module, property);
    /// The folders that were named for libraries.
    effect "$library_folders" => library_folders(folders);
}

/// The keys of `prolog_load_context/2` that hold while a hook runs, each with its global variable.
pub(crate) const EXPANSION_KEYS: [(&str, &str); 2] =
    [("term", "$term"), ("variable_names", "$variable_names")];

fn library_folders(machine: &mut Machine, folders: Term) -> Outcome {
    let named = modules::of(machine).library_folders.clone();
    let atoms = Vec::from_iter(named.iter().map(|it| machine.atoms.intern(it).term()));
    let list = machine.heap.new_list(&atoms);
    machine.unify(folders, list)
}

/// Names are kept as the build was given them, so relative ones start at the current folder.
pub(crate) fn path_term(machine: &mut Machine, path: &Path) -> Term {
    let path = absolute(path).unwrap_or_else(|_| path.into());
    machine.atoms.intern(&path.to_string_lossy()).term()
}

/// The file and line of a predicate's first clause.
pub(crate) fn origin(machine: &Machine, key: &Indicator) -> Option<(String, usize)> {
    let built = image(machine)
        .origin(key)
        .map(|(file, line)| (file.into(), line));
    let owner = machine.services[&LOADER].history.owners.get(key);
    built.or_else(|| owner.map(|it| (it.file.clone(), it.line)))
}

fn each_pair(machine: &mut Machine, wanted: [Term; 2], pairs: Vec<[Term; 2]>) -> Outcome<Listed> {
    let mut pair = |[first, second]: [Term; 2]| machine.heap.new_cons(first, second);
    let (wanted, pairs) = (pair(wanted), Vec::from_iter(pairs.into_iter().map(pair)));
    each_of(machine, wanted, &pairs)
}

fn prolog_load_context(machine: &mut Machine, key: Term, value: Term) -> Outcome<Listed> {
    let place = machine.services[&LOADER]
        .loading
        .clone()
        .ok_or(Stop::Fail)?;
    refuse_unanswered(machine, "load_context_key", key, &["stream", "script"])?;
    let file = absolute(&place.file).map_err(|_| Stop::Fail)?;
    // Only the line is known.
    let counts = [0, 0, place.line.saturating_sub(1), 0].map(Term::count);
    let pairs = [
        (
            atom!("term_position"),
            machine
                .heap
                .new_compound(atom!("$stream_position"), &counts),
        ),
        (atom!("source"), path_term(machine, place.source.as_ref())),
        (atom!("file"), path_term(machine, &file)),
        (
            atom!("directory"),
            path_term(machine, file.parent().unwrap_or(&file)),
        ),
        (atom!("module"), machine.atoms.intern(&place.module).term()),
        (
            atom!("dialect"),
            machine.atoms.intern(machine.program.dialect.name()).term(),
        ),
    ];
    let mut pairs = Vec::from(pairs.map(|(key, value)| [key.term(), value]));
    for (key, global) in EXPANSION_KEYS {
        let [key, global] = [key, global].map(|it| machine.atoms.intern(it).term());
        pairs.extend(globals::value_in(machine, globals::Family::Swi, global).map(|it| [key, it]));
    }
    each_pair(machine, [key, value], pairs)
}

fn source_location(machine: &mut Machine, file: Term, line: Term) -> Outcome<Listed> {
    let place = machine.services[&LOADER]
        .loading
        .clone()
        .ok_or(Stop::Fail)?;
    let found = [
        path_term(machine, place.file.as_ref()),
        Term::count(place.line),
    ];
    each_pair(machine, [file, line], vec![found])
}

fn source_file(machine: &mut Machine, file: Term) -> Outcome<Listed> {
    let mut paths: Vec<String> = image(machine).files().map(String::from).collect();
    let loaded = machine.services[&LOADER].history.files.values();
    paths.extend(loaded.map(|it| it.source.clone()));
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    let files: Vec<Term> = paths
        .iter()
        .map(|path| path_term(machine, path.as_ref()))
        .collect();
    each_of(machine, file, &files)
}

fn source_file_of(machine: &mut Machine, head: Term, file: Term) -> Outcome<Listed> {
    let (module, head) = modules::strip(&machine.heap, atom!("user"), head);
    let [module, head] = machine
        .heap
        .as_compound(head, atom!(":"))
        .unwrap_or([module.term(), head]);
    let asked = match (module.as_atom(), machine.heap.functor(head)) {
        (Some(module), Some(functor)) => vec![ferrolog_machine::Procedure { module, functor }],
        _ => database::program_predicates(machine),
    };
    let mut pairs = Vec::new();
    for procedure in asked {
        let home = database::meaning(machine, procedure).home;
        if let Some((path, _)) = origin(machine, &Indicator::of(machine, home)) {
            let general = machine.heap.new_skeleton(procedure.functor);
            pairs.push([
                machine.heap.new_cons(procedure.module.term(), general),
                path_term(machine, path.as_ref()),
            ]);
        }
    }
    let wanted = machine.heap.new_cons(module, head);
    each_pair(machine, [wanted, file], pairs)
}

/// The program's modules, those made at run time too, and a library's if that is asked for.
fn module_names(machine: &mut Machine, wanted: Term) -> Vec<Atom> {
    let mut names: BTreeSet<String> = modules::of(machine).table.keys().cloned().collect();
    names.extend([USER, SYSTEM].map(String::from));
    let wanted = wanted
        .as_atom()
        .map(|name| machine.atoms.text(name).to_owned());
    if wanted.as_ref().is_none_or(|name| !names.contains(name)) {
        let homes = database::program_predicates(machine);
        names.extend(
            homes
                .iter()
                .map(|it| machine.atoms.text(it.module).to_owned()),
        );
    }
    let is_imported = |machine: &mut Machine, library: &Library| {
        let mut imports = modules::of(machine)
            .table
            .values()
            .flat_map(|it| it.imports.values());
        library.operators.is_empty() || imports.any(|home| home.module == library.module)
    };
    if let Some(name) = &wanted
        && Library::named(name)
            .is_some_and(|it| !it.path.starts_with("system/") && is_imported(machine, it))
    {
        names.insert(name.clone());
    }
    names.retain(|name| !is_library(name) && wanted.as_ref().is_none_or(|it| it == name));
    names
        .iter()
        .map(|name| machine.atoms.intern(name))
        .collect()
}

fn current_module(machine: &mut Machine, module: Term) -> Outcome<Listed> {
    let names = Vec::from_iter(module_names(machine, module).into_iter().map(Term::from));
    each_of(machine, module, &names)
}

fn module_property(machine: &mut Machine, module: Term, property: Term) -> Outcome<Listed> {
    let unanswered = [
        "line_count",
        "size",
        "program_size",
        "program_space",
        "last_modified_generation",
    ];
    refuse_unanswered(machine, "module_property", property, &unanswered)?;
    let mut pairs = Vec::new();
    for name in module_names(machine, module) {
        for (property, value) in properties_of(machine, name) {
            pairs.push([name.term(), machine.heap.new_compound(property, &[value])]);
        }
    }
    each_pair(machine, [module, property], pairs)
}

fn properties_of(machine: &mut Machine, name: Atom) -> Vec<(Atom, Term)> {
    let text = machine.atoms.shared_text(name);
    let mut module = modules::of(machine).get(&text).cloned().unwrap_or_default();
    let library = Library::named(&text).filter(|_| module.file.is_none());
    if let Some(library) = library {
        let exports = library.exports.iter();
        module.exports = exports
            .map(|&(name, arity)| modules::Signature::new(name, arity))
            .collect();
        let operators = library.operators.iter();
        module.exported_operators = operators.map(|&(a, b, name)| (a, b, name.into())).collect();
    }
    let export = |it: &modules::Signature| {
        let functor = Functor::new(machine.atoms.intern(&it.name), it.arity as u32);
        errors::indicator(machine, functor)
    };
    let exports: Vec<Term> = module.exports.iter().map(export).collect();
    let operator = |(priority, specifier, name): &modules::OperatorDefinition| {
        let [specifier, name] = [specifier.name(), name].map(|it| machine.atoms.intern(it).term());
        machine.heap.new_compound(
            atom!("op"),
            &[Term::int((*priority).into()), specifier, name],
        )
    };
    let operators: Vec<Term> = module.exported_operators.iter().map(operator).collect();
    let class = match (&*text, library) {
        (SYSTEM, _) => atom!("system"),
        (_, Some(_)) => atom!("library"),
        _ => atom!("user"),
    };
    let mut found = vec![
        (atom!("class"), class.term()),
        (atom!("exports"), machine.heap.new_list(&exports)),
        (
            atom!("exported_operators"),
            machine.heap.new_list(&operators),
        ),
    ];
    found.extend(
        module
            .file
            .map(|file| (atom!("file"), path_term(machine, file.as_ref()))),
    );
    found
}
