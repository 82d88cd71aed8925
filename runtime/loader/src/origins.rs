//! The built-ins by which a program finds its own source files, and so the data beside them.

use std::path::{Path, PathBuf, absolute};

use ferrolog_core::arguments::try_each;
use ferrolog_core::database::body::strip_modules;
use ferrolog_machine::{Exit, Machine, Stop, Term};

use super::hooks;
use super::state::image;
use crate::state::LOADER;

builtins! {
    /// While a directive runs: its `source` or `file`, its `directory`, and the `dialect`.
    control "prolog_load_context" => prolog_load_context(key, value);
    /// The program was loaded from this file.
    control "source_file" => source_file(file);
    /// The predicate with this head has its clauses in this file.
    control "source_file" => source_file_of(head, file);
}

/// Names are kept as the build was given them, so relative ones start at the current folder.
fn path_term(machine: &mut Machine, path: &Path) -> Term {
    let path = absolute(path).unwrap_or_else(|_| path.into());
    machine.atoms.intern(&path.to_string_lossy()).term()
}

fn prolog_load_context(machine: &mut Machine, key: Term, value: Term) -> Exit {
    let state = &machine.services[&LOADER];
    let file = state.history.open_files.last().or(state.replaying.as_ref());
    let file = absolute(file.ok_or(Stop::Fail)?).map_err(|_| Stop::Fail)?;
    let source = path_term(machine, &file);
    let directory = path_term(machine, file.parent().unwrap_or(&file));
    let dialect = machine.atoms.intern(machine.program.dialect.name()).term();
    let pairs = [
        (atom!("source"), source),
        (atom!("file"), source),
        (atom!("directory"), directory),
        (atom!("dialect"), dialect),
    ];
    let pairs = pairs.map(|(key, value)| machine.heap.new_cons(key.term(), value));
    let wanted = machine.heap.new_cons(key, value);
    try_each(machine, wanted, &pairs)
}

fn source_file(machine: &mut Machine, file: Term) -> Exit {
    let mut paths: Vec<PathBuf> = image(machine).files().map(PathBuf::from).collect();
    paths.extend(machine.services[&LOADER].history.files().cloned());
    let files: Vec<Term> = paths.iter().map(|path| path_term(machine, path)).collect();
    try_each(machine, file, &files)
}

fn source_file_of(machine: &mut Machine, head: Term, file: Term) -> Exit {
    let (module, plain) = strip_modules(machine, head)?;
    let flat = hooks::qualified(machine, module, plain)?;
    let functor = machine.heap.functor(flat).ok_or(Stop::Fail)?;
    let (name, arity) = (machine.atoms.text(functor.name), functor.arity as usize);
    let consulted = || machine.services[&LOADER].history.file_of(name, arity);
    let path = image(machine).file_of(name, arity).or_else(consulted);
    let path = PathBuf::from(path.ok_or(Stop::Fail)?);
    let found = path_term(machine, &path);
    machine.unify(file, found)?;
    machine.proceed()
}
