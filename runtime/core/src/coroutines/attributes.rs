//! Reading and changing the attributes of a variable.

use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{Atom, Heap, Machine, Outcome, RootCell, Stop, Term, succeed_if};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::arguments::expect_atom;
use crate::{errors, hooks};

builtins! {
    /// Sets the attribute of Variable for Module, until backtracking.
    effect "put_attr" => put_attr(variable, module, value) [NeedsGeneralCode, Safe];
    /// Value is the attribute of Variable for Module.
    effect "get_attr" => get_attr(variable, module, value) [Safe];
    /// Removes the attribute of Variable for Module, if it has one.
    effect "del_attr" => del_attr(variable, module) [NeedsGeneralCode, Safe];
    /// Replaces all the attributes of Variable by a chain `att(Module, Value, Rest)`.
    effect "put_attrs" => put_attrs(variable, attributes) [NeedsGeneralCode, Safe];
    /// Attributes is the chain `att(Module, Value, Rest)` of Variable.
    effect "get_attrs" => get_attrs(variable, attributes) [Safe];
    /// Removes all the attributes of Variable.
    effect "del_attrs" => del_attrs(variable) [NeedsGeneralCode, Safe];
    /// Term is a variable that has attributes.
    effect "attvar" => attvar(term) [Safe];
    /// Variables are the attributed variables in Term, and in their attributes.
    effect "term_attvars" => term_attvars(term, variables) [Safe];
    /// Replaces the list to which each new attributed variable is added, unless it is `[]`.
    effect "$swap_residue" => swap_residue(old, new) [NeedsGeneralCode, Safe];
}

fn swap_residue(machine: &mut Machine, old: Term, new: Term) -> Outcome {
    machine.unify(old, machine.heap.root(RootCell::Residue))?;
    machine
        .heap
        .set_root(RootCell::Residue, machine.heap.deref(new));
    Ok(())
}

/// The link `att(Module, Value, Rest)` for a module, if the term is a variable that has one.
#[inline]
fn find_link(heap: &Heap, variable: Term, module: Atom) -> Option<Term> {
    let mut chain = heap.attributes(variable)?;
    loop {
        let [key, _, rest] = heap.as_compound(chain, atom!("att"))?;
        if key == module.term() {
            return Some(chain);
        }
        chain = rest;
    }
}

/// The dereferenced value of one attribute.
#[inline]
pub fn attribute(heap: &Heap, variable: Term, module: Atom) -> Option<Term> {
    find_link(heap, variable, module).map(|link| heap.arg(link, 1))
}

/// Each module that has an attribute on the term, with its value.
fn links(heap: &Heap, variable: Term) -> SmallVec<[[Term; 2]; 4]> {
    let mut found = SmallVec::new();
    let mut chain = heap.attributes(variable).unwrap_or(Term::NIL);
    while let Some([module, value, rest]) = heap.as_compound(chain, atom!("att")) {
        found.push([module, value]);
        chain = rest;
    }
    found
}

/// Chains are never changed in place, since `get_attrs/2` hands them out.
fn set_links(machine: &mut Machine, variable: Term, links: &[[Term; 2]]) {
    let chain = links
        .iter()
        .rev()
        .fold(Term::NIL, |rest, &[module, value]| {
            machine
                .heap
                .new_compound(atom!("att"), &[module, value, rest])
        });
    if links.len() > 1 {
        for solver in hooks::of(machine).solvers() {
            if links.iter().any(|link| link[0] == solver.attribute.term()) {
                (solver.note_other_attribute)(machine);
            }
        }
    }
    machine.set_attributes(variable, chain);
}

/// Sets one attribute of an unbound variable. A new one goes last, and so wakes last.
pub fn set_attribute(machine: &mut Machine, variable: Term, module: Atom, value: Term) {
    let mut links = links(&machine.heap, variable);
    if links.is_empty() {
        return set_links(machine, variable, &[[module.term(), value]]);
    }
    match links.iter_mut().find(|link| link[0] == module.term()) {
        Some(link) => link[1] = value,
        None => links.push([module.term(), value]),
    }
    set_links(machine, variable, &links);
}

fn put_attr(machine: &mut Machine, variable: Term, module: Term, value: Term) -> Outcome {
    if !variable.is_var() {
        return Err(errors::uninstantiation_error(machine, variable));
    }
    let module = expect_atom(machine, module)?;
    set_attribute(machine, variable, module, value);
    Ok(())
}

fn get_attr(machine: &mut Machine, variable: Term, module: Term, value: Term) -> Outcome {
    let module = expect_atom(machine, module)?;
    let found = attribute(&machine.heap, variable, module).ok_or(Stop::Fail)?;
    machine.unify(value, found)
}

fn del_attr(machine: &mut Machine, variable: Term, module: Term) -> Outcome {
    if find_link_checked(machine, variable, module)? {
        let mut links = links(&machine.heap, variable);
        links.retain(|link| link[0] != module);
        set_links(machine, variable, &links);
    }
    Ok(())
}

fn find_link_checked(machine: &mut Machine, variable: Term, module: Term) -> Outcome<bool> {
    let module = expect_atom(machine, module)?;
    Ok(find_link(&machine.heap, variable, module).is_some())
}

fn put_attrs(machine: &mut Machine, variable: Term, attributes: Term) -> Outcome {
    if !variable.is_var() {
        return Err(errors::uninstantiation_error(machine, variable));
    }
    let (mut links, mut chain) = (Vec::<[Term; 2]>::new(), attributes);
    while chain != Term::NIL {
        let Some([module, value, rest]) = machine.heap.as_compound(chain, atom!("att")) else {
            return Err(errors::expected(machine, atom!("attributes"), chain));
        };
        expect_atom(machine, module)?;
        // Refusing a module that comes twice also refuses a cyclic chain.
        if links.iter().any(|link| link[0] == module) {
            return Err(errors::domain_error(
                machine,
                atom!("distinct_attribute"),
                module,
            ));
        }
        links.push([module, value]);
        chain = rest;
    }
    set_links(machine, variable, &links);
    Ok(())
}

fn chain_of(heap: &Heap, term: Term) -> Option<Term> {
    heap.attributes(term).filter(|&chain| chain != Term::NIL)
}

fn get_attrs(machine: &mut Machine, variable: Term, attributes: Term) -> Outcome {
    let chain = chain_of(&machine.heap, variable).ok_or(Stop::Fail)?;
    machine.unify(attributes, chain)
}

fn del_attrs(machine: &mut Machine, variable: Term) -> Outcome {
    if chain_of(&machine.heap, variable).is_some() {
        machine.set_attributes(variable, Term::NIL);
    }
    Ok(())
}

fn attvar(machine: &mut Machine, term: Term) -> Outcome {
    succeed_if(chain_of(&machine.heap, term).is_some())
}

/// The attributed variables that a term reaches, through attributes too, in order; `None` if
/// memory ran out.
fn attributed_variables(heap: &Heap, term: Term) -> Option<Vec<Term>> {
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending = vec![term];
    while let Some(term) = pending.pop().filter(|_| heap.has_attributed()) {
        let term = heap.deref(term);
        let arguments = heap.args(term);
        let has_room = seen.make_room(1) && pending.make_room(arguments.len());
        has_room.then_some(())?;
        if term.is_compound() && seen.insert(term) {
            pending.extend(arguments.iter().rev());
        } else if let Some(chain) = chain_of(heap, term)
            && seen.insert(term)
        {
            headroom::push(&mut found, term);
            pending.push(chain);
        }
    }
    Some(found)
}

fn term_attvars(machine: &mut Machine, term: Term, variables: Term) -> Outcome {
    let found = attributed_variables(&machine.heap, term);
    let found = found.ok_or_else(|| machine.out_of_memory())?;
    machine.reserve_words(2 * found.len())?;
    let list = machine.heap.new_list(&found);
    machine.unify(variables, list)
}
