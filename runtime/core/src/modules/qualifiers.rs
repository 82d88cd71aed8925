//! `Module:Term`, and how a call tells its callee which module it comes from.

use ferrolog_machine::{Atom, Functor, Heap, Machine, Outcome, Procedure, Term};

use super::names::shown_name;
use crate::arguments::expect_atom;
use crate::{empty_compounds, errors};

/// What a predicate learns of its caller's module. A mask has a bit for each meta-argument.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Passing {
    #[default]
    Nothing,
    /// The meta-arguments are qualified, unless the caller is `user` or a library. Built-ins and
    /// libraries take them so, and read a bare term in `user`: a program without modules pays nothing.
    OutsideUser(u64),
    /// The meta-arguments always have exactly one qualifier.
    Qualified(u64),
    /// It is transparent: the caller's module is a hidden last argument.
    Context,
}

impl Passing {
    /// The mask for a template, which has a character for each argument.
    pub fn mask(template: &str) -> u64 {
        let is_meta = |role: u8| role.is_ascii_digit() || b":^/".contains(&role);
        let bits = template.bytes().zip(0..u64::BITS);
        bits.fold(0, |mask, (role, at)| mask | u64::from(is_meta(role)) << at)
    }

    /// The arguments to qualify, for a caller that is or is not `user` or a library.
    pub fn qualified_arguments(self, is_from_user: bool) -> u64 {
        match self {
            Passing::OutsideUser(mask) if !is_from_user => mask,
            Passing::Qualified(mask) => mask,
            _ => 0,
        }
    }
}

pub fn in_user(functor: Functor) -> Procedure {
    let module = atom!("user");
    Procedure { module, functor }
}

/// Takes off each `Module:` whose module is an atom. The innermost counts, and else `module`.
#[inline]
pub fn strip(heap: &Heap, mut module: Atom, term: Term) -> (Atom, Term) {
    let mut term = heap.deref(term);
    // More qualifiers than the heap has bytes go round in a circle.
    for _ in 0..heap.bytes() {
        let Some([qualifier, inner]) = heap.as_compound(term, atom!(":")) else {
            break;
        };
        let Some(name) = qualifier.as_atom() else {
            break;
        };
        (module, term) = (name, inner);
    }
    (module, term)
}

/// As [`strip`], for a term that must then be callable and have no qualifier left.
#[inline]
pub fn expect_callable(
    machine: &mut Machine,
    module: Atom,
    term: Term,
) -> Outcome<(Procedure, Term)> {
    let (module, term) = strip(&machine.heap, module, term);
    match machine.heap.functor(term) {
        Some(functor!(":", 2)) => {
            expect_atom(machine, machine.heap.arg(term, 0))?;
            Err(errors::representation_error(machine, atom!("acyclic_term")))
        }
        Some(empty_compounds::WRAPPER)
            if let Some(name) = empty_compounds::name_of(&machine.heap, term) =>
        {
            let functor = Functor::new(name, 0);
            Ok((Procedure { module, functor }, name.term()))
        }
        Some(functor) => Ok((Procedure { module, functor }, term)),
        None => Err(errors::expected(machine, atom!("callable"), term)),
    }
}

/// The term with exactly one qualifier: its innermost, or else `module`.
pub fn qualify(heap: &mut Heap, module: Atom, term: Term) -> Term {
    let (module, plain) = strip(heap, module, term);
    let term = heap.deref(term);
    match heap.as_compound(term, atom!(":")) {
        Some([qualifier, inner]) if inner == plain || qualifier.as_atom().is_none() => term,
        _ => heap.new_compound(atom!(":"), &[module.term(), plain]),
    }
}

/// The term as `user` would write it.
pub fn qualify_outside_user(machine: &mut Machine, module: Atom, term: Term) -> Term {
    if module == atom!("user") {
        return term;
    }
    let module = shown(machine, module).term();
    machine.heap.new_compound(atom!(":"), &[module, term])
}

/// The atom by which programs know a module.
pub fn shown(machine: &mut Machine, module: Atom) -> Atom {
    let text = machine.atoms.shared_text(module);
    machine.atoms.intern(shown_name(&text))
}

/// `Module:Name/Arity`; in `user`, `Name/Arity`.
pub fn indicator(machine: &mut Machine, procedure: Procedure) -> Term {
    let plain = errors::indicator(machine, procedure.functor);
    qualify_outside_user(machine, procedure.module, plain)
}
