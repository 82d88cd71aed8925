//! The predicates that no program may define.

use ferrolog_machine::{Functor, Machine};

use crate::builtin::Property;
use crate::hooks::{self, Hooks};

/// Those that are written in Prolog, and so have no record to say it.
const IN_THE_LIBRARY: &[(&str, usize)] = &[
    ("atom_concat", 3),
    ("bagof", 3),
    ("setof", 3),
    ("sub_atom", 5),
];

/// Whether a predicate is a control construct, or a built-in of ISO 13211-1 and its corrigenda.
pub fn is_protected(machine: &Machine, functor: Functor) -> bool {
    let name = machine.atoms.text(functor.name);
    is_protected_name(hooks::of(machine), name, functor.arity as usize)
}

/// The same, for a name that need not be an atom yet.
pub fn is_protected_name(hooks: &Hooks, name: &str, arity: usize) -> bool {
    let protected = hooks.protected.get_or_init(|| {
        let builtins = hooks.builtins().filter(|it| it.has(Property::Protected));
        let builtins = builtins.map(|it| (it.name, it.arity()));
        builtins.chain(IN_THE_LIBRARY.iter().copied()).collect()
    });
    protected.contains(&(name, arity))
}
