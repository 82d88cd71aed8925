//! What the core asks the loader about names, libraries and the program's image.

use ferrolog_core::database::{self, Kind};
use ferrolog_core::flags::FLAGS;
use ferrolog_core::hooks::{self, Loader, Meaning, Named, Provider};
use ferrolog_core::modules::{self, Indicator, Modules, is_library};
use ferrolog_core::text;
use ferrolog_machine::{Machine, Outcome, Procedure, Program, Term};
use ferrolog_syntax::Tree;

use super::image::Image;
use super::library::Library;
use super::loaded::MetaArgument;
use super::names::{Names, Referent, system_target};
use super::origins::{origin, path_term};
use super::resolve::library_clauses;
use super::state::image;

pub(crate) const LOADER_HOOKS: Loader = Loader {
    modules: decode_modules,
    meaning,
    load,
    source_clauses,
    built_predicates,
    properties,
};

fn decode_modules(program: &'static Program) -> Modules {
    let mut modules = Image::new(program.image).modules();
    modules.dialect = program.dialect;
    modules
}

/// Lends the names of a machine. A program without modules has no table to decode.
pub(crate) fn with_names<T>(machine: &mut Machine, ask: impl FnOnce(Names) -> T) -> T {
    if image(machine).has_modules {
        modules::of(machine);
    }
    let none = Modules::new(machine.program.dialect);
    let modules = modules::if_decoded(machine).unwrap_or(&none);
    ask(Names {
        modules,
        hooks: hooks::of(machine),
        defined: None,
        machine: Some(machine),
    })
}

fn lookup(machine: &mut Machine, key: &Indicator) -> Referent {
    with_names(machine, |names| {
        names.lookup(&key.module, &key.name, key.arity)
    })
}

fn meaning(machine: &mut Machine, procedure: Procedure) -> Meaning {
    let key = Indicator::of(machine, procedure);
    let mut target = lookup(machine, &key);
    // At build time, what a hook stores is logged, so that it is there at run time.
    if machine.services[&FLAGS].is_building
        && matches!(target.provider, Provider::Builtin(_) | Provider::Library)
        && !is_library(&key.module)
        && let Some(logged) = system_target(
            hooks::of(machine),
            &format!("$logged_{}", target.key.name),
            key.arity,
        )
    {
        target = logged;
    }
    Meaning {
        home: target.key.procedure(machine),
        provider: target.provider,
        passing: target.passing,
        is_imported: target.is_imported,
    }
}

fn trees(machine: &Machine, key: &Indicator) -> Box<dyn Iterator<Item = Tree>> {
    match (image(machine).clauses(key), Library::find(key)) {
        (Some(clauses), _) => Box::new(clauses.trees()),
        (None, Some((library, packed))) => Box::new(
            library_clauses(hooks::of(machine), library, packed, false)
                .0
                .into_iter(),
        ),
        (None, None) => Box::new(std::iter::empty()),
    }
}

fn load(machine: &mut Machine, procedure: Procedure) -> Outcome {
    let key = Indicator::of(machine, procedure);
    if Library::find(&key).is_some_and(|(_, packed)| packed.dynamic) {
        return database::start_loading(machine, procedure, Kind::Dynamic);
    }
    database::start_loading(machine, procedure, Kind::Static)?;
    let added = trees(machine, &key).try_for_each(|clause| {
        let mark = machine.heap.mark();
        let (clause, _) = text::term_from_tree(machine, &clause)?;
        database::add_static_clause(machine, procedure.module, clause)?;
        machine.heap.undo(mark);
        Ok(())
    });
    // Half a predicate would give wrong answers to a program that catches the error.
    added.inspect_err(|_| database::undo_loading(machine, procedure))
}

fn source_clauses(machine: &mut Machine, procedure: Procedure) -> Outcome<Vec<Named>> {
    let clauses = trees(machine, &Indicator::of(machine, procedure));
    let named = |clause: Tree| {
        let (term, variables) = text::term_from_tree(machine, &clause)?;
        let names = clause.variables().iter().map(|it| it.name.clone());
        let names = variables.into_iter().zip(names);
        Ok((term, names.filter(|(_, name)| name != "_").collect()))
    };
    clauses.map(named).collect()
}

fn built_predicates(machine: &mut Machine) -> Vec<Procedure> {
    let statics = image(machine)
        .predicates()
        .filter(|&(_, is_static)| is_static);
    statics.map(|(key, _)| key.procedure(machine)).collect()
}

fn properties(machine: &mut Machine, procedure: Procedure) -> Vec<Term> {
    let key = Indicator::of(machine, procedure);
    let mut values = Vec::new();
    if let Some((file, line)) = origin(machine, &key) {
        values.push((atom!("file"), path_term(machine, file.as_ref())));
        values.push((atom!("line_count"), Term::count(line)));
    }
    let meta = lookup(machine, &key).meta;
    if (0..key.arity).any(|at| MetaArgument::of(&meta, at) != MetaArgument::Data) {
        let specifier = |role: char| match role.to_digit(10) {
            Some(extra) => Term::int(extra.into()),
            None if role == '/' => atom!("//").term(),
            None => text::conversion::character_atom(machine, role),
        };
        let specifiers: Vec<Term> = meta.chars().map(specifier).collect();
        let head = machine
            .heap
            .new_compound(procedure.functor.name, &specifiers);
        values.push((atom!("meta_predicate"), head));
    }
    let is_autoloaded = |it: &&Library| it.module == key.module && !it.path.starts_with("system/");
    if let Some(library) = Library::autoloading(&key.name, key.arity).filter(is_autoloaded)
        && !machine.program.dialect.choices().libraries_are_built_in
    {
        let path = machine.atoms.intern(library.path).term();
        let file = machine.heap.new_compound(atom!("library"), &[path]);
        values.push((atom!("autoload"), file));
    }
    let property = |(name, value)| machine.heap.new_compound(name, &[value]);
    let mut properties: Vec<Term> = values.into_iter().map(property).collect();
    let is_tabled = hooks::of(machine)
        .tables()
        .is_some_and(|it| (it.is_tabled)(machine, procedure));
    properties.extend(is_tabled.then_some(atom!("tabled").term()));
    properties
}
