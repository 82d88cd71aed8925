//! What the database asks the loader about modules, libraries and the program's image.

use ferrolog_core::hooks::Named;
use ferrolog_core::{database, errors, text};
use ferrolog_machine::{Atom, Functor, Machine, Outcome, Term};
use ferrolog_syntax::{Dialect, Tree};

use super::codec::Decoder;
use super::library::{Library, Packed};
use super::link::library_clauses;
use super::loaded::{Indicator, MetaArgument};
use super::modules::{Context, Provider, Target, USER, split_flat, system_target};
use super::resolve::{Resolver, Stage};
use super::session::is_forbidden_at_build_time;
use super::state::{image, modules, with_modules};
use super::terms::{OnHeap, Terms, or_throw};
use crate::state::LOADER;

/// Whether the program has a static predicate or an import of this name. It then wins over a
/// built-in, and [`autoload`] is asked for it.
pub fn defines(machine: &mut Machine, functor: Functor) -> bool {
    let (name, arity) = (
        machine.atoms.shared_text(functor.name),
        functor.arity as usize,
    );
    image(machine).clauses(&name, arity).is_some()
        || substitute(machine, functor).is_some()
        || user_import(machine, &name, arity).is_some()
        || (machine.services[&LOADER].is_building && is_forbidden_at_build_time(&name, arity))
}

/// The library predicate that runs in place of a built-in.
fn substitute(machine: &Machine, functor: Functor) -> Option<&'static str> {
    Some(match functor {
        functor!("arg", 3) if machine.program.dialect == Dialect::Swi => "$each_arg",
        _ if !machine.services[&LOADER].is_building => return None,
        functor!("assert", 1) | functor!("assertz", 1) => "$logged_assertz",
        functor!("asserta", 1) => "$logged_asserta",
        functor!("retract", 1) => "$logged_retract",
        functor!("retractall", 1) => "$logged_retractall",
        _ => return None,
    })
}

fn user_import(machine: &mut Machine, name: &str, arity: usize) -> Option<Target> {
    if machine.services[&LOADER].modules.is_none() && !image(machine).has_imports {
        return None;
    }
    let target = modules(machine).visible(USER, name, arity);
    target.filter(|target| target.flat != name)
}

/// The predicate to run for one that the database lacks: itself, if its clauses were just added.
pub fn autoload(machine: &mut Machine, functor: Functor) -> Outcome<Option<Functor>> {
    let (name, arity) = (
        machine.atoms.shared_text(functor.name),
        functor.arity as usize,
    );
    if let Some(clauses) = image(machine).clauses(&name, arity) {
        return define_static(machine, functor, clauses.trees()).map(Some);
    }
    if let Some((library, packed)) = Library::find_flat(&name, arity) {
        return load_from_library(machine, functor, library, packed).map(Some);
    }
    if machine.services[&LOADER].is_building && is_forbidden_at_build_time(&name, arity) {
        let culprit = errors::indicator(machine, functor);
        return Err(errors::permission_error(
            machine,
            atom!("call"),
            atom!("at_build_time"),
            culprit,
        ));
    }
    let target = match (
        substitute(machine, functor),
        user_import(machine, &name, arity),
    ) {
        (Some(other), _) => system_target(other, arity),
        (None, Some(import)) => import,
        _ if functor == functor!("main", 0) => {
            if database::kind(machine, functor!("main", 1)) == database::Kind::Undefined {
                return Ok(None);
            }
            system_target(&name, arity)
        }
        _ => system_target(&name, arity),
    };
    let other = Functor::new(machine.atoms.intern(&target.flat), functor.arity);
    if target.provider == Provider::Program && target.meta.contains(|kind| kind != '?') {
        return bridge(machine, functor, other, &target.meta).map(Some);
    }
    Ok((other != functor).then_some(other))
}

fn define_static(
    machine: &mut Machine,
    functor: Functor,
    mut clauses: impl Iterator<Item = Tree>,
) -> Outcome<Functor> {
    database::declare_static(machine, functor)?;
    let added = clauses.try_for_each(|clause| {
        let mark = machine.heap.mark();
        let (clause, _) = text::term_from_tree(machine, &clause)?;
        database::add_static_clause(machine, clause)?;
        machine.heap.undo(mark);
        Ok(())
    });
    // Half a predicate would give wrong answers to a program that catches the error.
    added.inspect_err(|_| database::wipe(machine, functor))?;
    Ok(functor)
}

fn load_from_library(
    machine: &mut Machine,
    functor: Functor,
    library: &'static Library,
    packed: &'static Packed,
) -> Outcome<Functor> {
    database::hide(machine, functor);
    if packed.dynamic {
        return database::declare_dynamic(machine, functor).map(|()| functor);
    }
    let (clauses, _) = library_clauses(library, packed, &Default::default(), Stage::Stored);
    define_static(machine, functor, clauses.into_iter())
}

/// Defines an imported meta-predicate in `user` as `p(G, X) :- 'module:p'(user:G, X)`.
fn bridge(
    machine: &mut Machine,
    functor: Functor,
    target: Functor,
    meta: &str,
) -> Outcome<Functor> {
    let head = machine.heap.new_skeleton(functor);
    let mut arguments = machine.heap.args(head).to_vec();
    for (position, argument) in arguments.iter_mut().enumerate() {
        if MetaArgument::of(meta, position) != MetaArgument::Data {
            *argument = OnHeap(machine).qualified(USER, *argument);
        }
    }
    let body = machine.heap.new_compound(target.name, &arguments);
    let clause = machine.heap.new_compound(atom!(":-"), &[head, body]);
    database::hide(machine, functor);
    database::add_static_clause(machine, clause).map(|()| functor)
}

/// The flat form of a goal in a module.
pub fn qualified(machine: &mut Machine, module: Atom, goal: Term) -> Outcome<Term> {
    if module == atom!("user") {
        return Ok(goal);
    }
    with_modules(machine, |machine, modules| {
        let context = modules.context(machine.atoms.text(module));
        let goal =
            Resolver::new(&mut OnHeap(machine), modules, Stage::Immediate).goal(goal, &context);
        or_throw(machine, goal)
    })
}

/// The flat form of a head whose clauses are looked for or changed in a module.
pub fn qualified_head(machine: &mut Machine, module: Atom, head: Term) -> Outcome<Term> {
    resolve_clause(machine, module, head, |existing| {
        existing == Provider::Nobody
    })
}

/// The flat form of a clause asserted in a module.
pub fn qualified_clause(machine: &mut Machine, module: Atom, clause: Term) -> Outcome<Term> {
    resolve_clause(machine, module, clause, |_| true)
}

/// Also makes the predicate the module's own, if `takes_over` from what its name meant.
fn resolve_clause(
    machine: &mut Machine,
    module: Atom,
    clause: Term,
    takes_over: fn(Provider) -> bool,
) -> Outcome<Term> {
    if module == atom!("user") {
        return Ok(clause);
    }
    let clause = with_modules(machine, |machine, modules| {
        let context = modules.context(machine.atoms.text(module));
        let mut terms = OnHeap(machine);
        let clause = Resolver::new(&mut terms, modules, Stage::Stored).clause(clause, &context);
        or_throw(machine, clause)
    })?;
    let rule = machine.heap.as_compound::<2>(clause, atom!(":-"));
    if let Some(functor) = machine.heap.functor(rule.map_or(clause, |[head, _]| head)) {
        let (flat, arity) = (
            machine.atoms.shared_text(functor.name),
            functor.arity as usize,
        );
        let (home, name) = split_flat(&flat);
        let modules = modules(machine);
        let context = modules.context(home);
        if matches!(context, Context::Program(_))
            && !context.is_user()
            && takes_over(modules.lookup(&context, name, arity).provider)
        {
            modules.define(&context, name, arity);
        }
    }
    Ok(clause)
}

/// The source clauses of a compiled predicate.
pub fn compiled_clauses(machine: &mut Machine, functor: Functor) -> Outcome<Vec<Term>> {
    let (name, arity) = (
        machine.atoms.shared_text(functor.name),
        functor.arity as usize,
    );
    let clauses = match (
        image(machine).clauses(&name, arity),
        Library::find_flat(&name, arity),
    ) {
        (Some(clauses), _) => clauses.trees().collect(),
        (None, Some((library, packed))) => {
            library_clauses(library, packed, &Default::default(), Stage::Stored).0
        }
        (None, None) => Vec::new(),
    };
    let on_heap = |clause| Ok(text::term_from_tree(machine, clause)?.0);
    clauses.iter().map(on_heap).collect()
}

/// The clauses of a static predicate of the image; none for any other.
pub fn named_clauses(machine: &mut Machine, functor: Functor) -> Outcome<Vec<Named>> {
    let clauses = image(machine).clauses(machine.atoms.text(functor.name), functor.arity as usize);
    let named = |clause: Tree| {
        let (term, variables) = text::term_from_tree(machine, &clause)?;
        let names = clause
            .variables()
            .iter()
            .map(|variable| variable.name.clone());
        Ok((
            term,
            variables
                .into_iter()
                .zip(names)
                .filter(|(_, name)| name != "_")
                .collect(),
        ))
    };
    clauses
        .into_iter()
        .flat_map(Decoder::trees)
        .map(named)
        .collect()
}

/// The user's static predicates in the image.
pub fn image_predicates(machine: &mut Machine) -> Vec<Functor> {
    let predicates = image(machine).predicates();
    let functor = |(name, arity)| Functor::new(machine.atoms.intern(name), arity as u32);
    predicates.map(functor).collect()
}

/// The module of one of the program's predicates, and its functor as that module writes it.
pub fn home(machine: &mut Machine, functor: Functor) -> (Atom, Functor) {
    let flat = machine.atoms.shared_text(functor.name);
    let (module, name) = split_flat(&flat);
    if module == USER || modules(machine).get(module).is_none() {
        return (atom!("user"), functor);
    }
    let [module, name] = [module, name].map(|text| machine.atoms.intern(text));
    (module, Functor::new(name, functor.arity))
}

/// Whether `public/1` lets `clause/2` see a static predicate.
pub fn is_public(machine: &mut Machine, functor: Functor) -> bool {
    let key = Indicator::new(machine.atoms.text(functor.name), functor.arity as usize);
    modules(machine).public.contains(&key)
}

/// More answers for `predicate_property/2`.
pub fn properties(machine: &mut Machine, functor: Functor) -> Vec<Term> {
    let (flat, arity) = (
        machine.atoms.shared_text(functor.name),
        functor.arity as usize,
    );
    let (home, name) = split_flat(&flat);
    let modules = modules(machine);
    let meta = modules.lookup(&modules.context(home), name, arity).meta;
    let mut found = Vec::new();
    if home != USER {
        let home = machine.atoms.intern(home).term();
        found.push(machine.heap.new_compound(atom!("imported_from"), &[home]));
    }
    if !meta.is_empty() {
        let specifier = |position| match MetaArgument::of(&meta, position) {
            MetaArgument::Data => atom!("?").term(),
            MetaArgument::Closure(extra) => Term::int(extra.into()),
            MetaArgument::Existential => atom!("^").term(),
            MetaArgument::Grammar => atom!("//").term(),
            _ => atom!(":").term(),
        };
        let specifiers: Vec<Term> = (0..arity).map(specifier).collect();
        let name = machine.atoms.intern(name);
        let head = machine.heap.new_compound(name, &specifiers);
        found.push(machine.heap.new_compound(atom!("meta_predicate"), &[head]));
    }
    found
}

pub(crate) struct Sources;
impl ferrolog_core::hooks::Loader for Sources {
    fn defines(&self, machine: &mut Machine, functor: Functor) -> bool {
        defines(machine, functor)
    }
    fn autoload(&self, machine: &mut Machine, functor: Functor) -> Outcome<Option<Functor>> {
        autoload(machine, functor)
    }
    fn qualified(&self, machine: &mut Machine, module: Atom, goal: Term) -> Outcome<Term> {
        qualified(machine, module, goal)
    }
    fn qualified_head(&self, machine: &mut Machine, module: Atom, head: Term) -> Outcome<Term> {
        qualified_head(machine, module, head)
    }
    fn qualified_clause(&self, machine: &mut Machine, module: Atom, clause: Term) -> Outcome<Term> {
        qualified_clause(machine, module, clause)
    }
    fn compiled_clauses(&self, machine: &mut Machine, functor: Functor) -> Outcome<Vec<Term>> {
        compiled_clauses(machine, functor)
    }
    fn named_clauses(&self, machine: &mut Machine, functor: Functor) -> Outcome<Vec<Named>> {
        named_clauses(machine, functor)
    }
    fn image_predicates(&self, machine: &mut Machine) -> Vec<Functor> {
        image_predicates(machine)
    }
    fn home(&self, machine: &mut Machine, functor: Functor) -> (Atom, Functor) {
        home(machine, functor)
    }
    fn is_public(&self, machine: &mut Machine, functor: Functor) -> bool {
        is_public(machine, functor)
    }
    fn properties(&self, machine: &mut Machine, functor: Functor) -> Vec<Term> {
        properties(machine, functor)
    }
}
