//! The built-ins that ask which predicates exist, and what they are like (ISO 8.8.2).

use ferrolog_machine::{
    Atom, Exit, Functor, MAX_PREDICATE_ARITY, Machine, Outcome, Stop, Term, View,
};
use ferrolog_syntax::Dialect;
use rustc_hash::FxHashSet;

use super::changes::checked_head;
use super::is_protected;
use super::table::{Kind, resolve, resolve_without_libraries};
use crate::arguments::{expect_atom, try_each};
use crate::database::DATABASE;
use crate::errors::{self, in_context};
use crate::hooks;

builtins! {
    /// Indicator is `Name/Arity` of a predicate that the program defines.
    control "current_predicate" => current_predicate(indicator as 'i');
    /// Head is the most general goal of a predicate called Name that the program defines.
    control "current_predicate" => current_head(name, head);
    /// The predicate of Head has Property, such as `dynamic`, `built_in` or `number_of_clauses(N)`.
    control "predicate_property" => predicate_property(head as 'c', property);
}

/// The predicates that the user's program defines.
pub fn user_predicates(machine: &mut Machine) -> Vec<Functor> {
    let mut functors = hooks::of(machine).loader.image_predicates(machine);
    let in_image: FxHashSet<Functor> = functors.iter().copied().collect();
    let others = machine.services[&DATABASE]
        .predicates
        .iter()
        .filter(|predicate| {
            let is_user = matches!(predicate.kind, Kind::Static | Kind::Dynamic | Kind::Foreign);
            is_user && !predicate.hidden && !in_image.contains(&predicate.functor)
        });
    functors.extend(others.map(|predicate| predicate.functor));
    functors
}

fn is_user_predicate(machine: &mut Machine, functor: Functor) -> Outcome<bool> {
    let id = machine.services[&DATABASE].entry(functor);
    let defined = resolve_without_libraries(machine, id)?;
    let predicate = &machine.services[&DATABASE][defined];
    Ok(match predicate.kind {
        Kind::Undefined | Kind::Builtin => false,
        Kind::Compiled => {
            let functor = predicate.functor;
            hooks::of(machine)
                .loader
                .image_predicates(machine)
                .contains(&functor)
        }
        Kind::Static | Kind::Dynamic | Kind::Foreign => !predicate.hidden,
    })
}

/// The user's predicates in a module, by their plain names, with this name and arity if given.
fn matching(
    machine: &mut Machine,
    module: Atom,
    name: Option<Atom>,
    arity: Option<u32>,
) -> Outcome<Vec<Functor>> {
    if let (Some(name), Some(arity)) = (name, arity) {
        let functor = Functor::new(name, arity);
        let head = machine.heap.new_skeleton(functor);
        let flat = hooks::of(machine).loader.qualified(machine, module, head)?;
        let flat = machine.heap.functor(flat).unwrap_or(functor);
        return Ok(Vec::from_iter(
            is_user_predicate(machine, flat)?.then_some(functor),
        ));
    }
    let mut functors = user_predicates(machine);
    functors.retain_mut(|functor| {
        let home;
        (home, *functor) = hooks::of(machine).loader.home(machine, *functor);
        home == module
    });
    functors.retain(|functor| {
        name.is_none_or(|name| name == functor.name)
            && arity.is_none_or(|arity| arity == functor.arity)
    });
    Ok(functors)
}

/// Splits off a module; an unbound one is taken to be `user`.
fn split_module(machine: &mut Machine, term: Term) -> Outcome<(Atom, Term)> {
    let Some([module, inner]) = machine.heap.as_compound(term, atom!(":")) else {
        return Ok((atom!("user"), term));
    };
    if module.is_var() {
        machine.unify(module, atom!("user").term())?;
    }
    Ok((expect_atom(machine, module)?, inner))
}

fn current_predicate(machine: &mut Machine, indicator: Term) -> Exit {
    let found = matching_indicators(machine, indicator);
    let (pattern, candidates) = in_context(machine, functor!("current_predicate", 1), found)?;
    try_each(machine, pattern, &candidates)
}

fn matching_indicators(machine: &mut Machine, indicator: Term) -> Outcome<(Term, Vec<Term>)> {
    let (mut module, mut pattern) = split_module(machine, indicator)?;
    let malformed = |machine: &mut Machine| {
        errors::type_error(machine, atom!("predicate_indicator"), indicator)
    };
    let [mut name, count] = match machine.heap.as_compound(pattern, atom!("/")) {
        Some(parts) => parts,
        None if pattern.is_var() => [pattern, pattern],
        None => return Err(malformed(machine)),
    };
    if machine.heap.functor(name) == Some(functor!(":", 2)) {
        (module, name) = split_module(machine, name)?;
        pattern = machine.heap.new_compound(atom!("/"), &[name, count]);
    }
    if !name.is_var() && name.as_atom().is_none() {
        return Err(malformed(machine));
    }
    let arity = match machine.heap.view(count) {
        View::Var => None,
        View::Int(..0) => {
            return Err(errors::domain_error(
                machine,
                atom!("not_less_than_zero"),
                count,
            ));
        }
        View::Int(arity) if arity <= MAX_PREDICATE_ARITY as i64 => Some(arity as u32),
        View::Int(_) | View::BigInt => return Err(Stop::Fail),
        _ => return Err(malformed(machine)),
    };
    let functors = matching(machine, module, name.as_atom(), arity)?;
    Ok((
        pattern,
        functors
            .into_iter()
            .map(|functor| errors::indicator(machine, functor))
            .collect(),
    ))
}

fn current_head(machine: &mut Machine, name: Term, head: Term) -> Exit {
    let (module, head) = split_module(machine, head)?;
    let functors = match machine.heap.functor(head) {
        Some(functor) => matching(machine, module, Some(functor.name), Some(functor.arity))?,
        None => matching(machine, module, name.as_atom(), None)?,
    };
    let candidates = functors.into_iter().map(|functor| {
        let head = machine.heap.new_skeleton(functor);
        machine.heap.new_cons(functor.name.term(), head)
    });
    let candidates: Vec<Term> = candidates.collect();
    let pattern = machine.heap.new_cons(name, head);
    try_each(machine, pattern, &candidates)
}

fn predicate_property(machine: &mut Machine, head: Term, property: Term) -> Exit {
    let found = matching_properties(machine, head, property);
    let (pattern, candidates) = in_context(machine, functor!("predicate_property", 2), found)?;
    try_each(machine, pattern, &candidates)
}

fn matching_properties(
    machine: &mut Machine,
    head: Term,
    property: Term,
) -> Outcome<(Term, Vec<Term>)> {
    let (_, plain) = split_module(machine, head)?;
    let (head, functors) = if plain.is_var() {
        let mut functors = user_predicates(machine);
        let redefined: FxHashSet<Functor> = functors.iter().copied().collect();
        let public = hooks::of(machine)
            .builtins()
            .filter(|it| !it.name.starts_with('$'));
        let public =
            public.map(|it| Functor::new(machine.atoms.intern(it.name), it.arity() as u32));
        functors.extend(public.filter(|functor| !redefined.contains(functor)));
        (plain, functors)
    } else if machine.program.dialect == Dialect::Swi && machine.heap.functor(plain).is_none() {
        return Err(Stop::Fail);
    } else {
        let (functor, head) = checked_head(machine, head)?;
        (head, vec![functor])
    };
    let mut candidates = Vec::new();
    for functor in functors {
        let general = machine.heap.new_skeleton(functor);
        for found in properties(machine, functor)? {
            if machine.heap.unifiable(property, found) {
                candidates.push(machine.heap.new_cons(general, found));
            }
        }
    }
    Ok((machine.heap.new_cons(head, property), candidates))
}

fn properties(machine: &mut Machine, functor: Functor) -> Outcome<Vec<Term>> {
    let id = machine.services[&DATABASE].entry(functor);
    let id = resolve(machine, id)?;
    let (defined, kind) = (
        machine.services[&DATABASE][id].functor,
        machine.services[&DATABASE][id].kind,
    );
    if kind == Kind::Undefined {
        return Ok(Vec::new());
    }
    let is_user = is_user_predicate(machine, functor)?;
    // GNU Prolog has no libraries: all that it supplies is built in.
    let is_built_in = !is_user
        && (kind == Kind::Builtin
            || is_protected(functor)
            || machine.program.dialect != Dialect::Swi);
    let is_construct = matches!(
        functor,
        functor!(",", 2)
            | functor!(";", 2)
            | functor!("->", 2)
            | functor!("*->", 2)
            | functor!("!", 0)
            | functor!("true", 0)
            | functor!("fail", 0)
            | functor!("call", 1)
            | functor!("catch", 3)
            | functor!("throw", 1)
    );
    let flags = [
        (atom!("dynamic"), kind == Kind::Dynamic),
        (atom!("static"), kind != Kind::Dynamic),
        (atom!("public"), kind == Kind::Dynamic),
        (atom!("private"), kind != Kind::Dynamic),
        (atom!("user"), is_user),
        (atom!("built_in"), is_built_in),
        (atom!("system"), is_built_in),
        (atom!("iso"), is_protected(functor)),
        (atom!("control_construct"), is_construct),
        (
            atom!("native_code"),
            matches!(kind, Kind::Builtin | Kind::Compiled),
        ),
        (atom!("foreign"), kind == Kind::Foreign),
        (atom!("defined"), true),
        (atom!("visible"), true),
    ];
    let mut found: Vec<Term> = flags
        .iter()
        .filter(|(_, holds)| *holds)
        .map(|(name, _)| name.term())
        .collect();
    let clauses = match kind {
        Kind::Compiled if is_user => Some(
            hooks::of(machine)
                .loader
                .compiled_clauses(machine, defined)?
                .len(),
        ),
        Kind::Static | Kind::Dynamic if !is_built_in => {
            Some(machine.services[&DATABASE][id].clauses.count())
        }
        _ => None,
    };
    if let Some(count) = clauses {
        found.push(
            machine
                .heap
                .new_compound(atom!("number_of_clauses"), &[Term::count(count)]),
        );
    }
    found.extend(hooks::of(machine).loader.properties(machine, defined));
    Ok(found)
}
