//! Finds the built-in and library names under which a program may assert facts of its own.
//!
//! Where a program asserts a term that it has computed, those are the names that its clauses hold
//! as data and never call. Like any predicate that is seen to be asserted, they are then looked up
//! at run time, and keep their usual meaning until the first assert.

use std::collections::BTreeSet;

use ferrolog_core::hooks::Provider;
use ferrolog_core::modules::{Indicator, USER};
use ferrolog_syntax::Node;

use crate::names::Names;
use crate::resolve::references;
use crate::system;
use crate::written::{Entry, Written};

fn asserts_unknown(term: &Written) -> bool {
    term.tree.nodes().any(|(_, node)| match node {
        Node::Compound("assert" | "asserta" | "assertz", &[clause]) => {
            matches!(term.tree.node(clause), Node::Variable(_))
        }
        Node::Atom("assert" | "asserta" | "assertz") => true,
        _ => false,
    })
}

pub(crate) fn shadowed(entries: &[Entry], names: Names) -> Vec<Indicator> {
    let terms = entries.iter().filter_map(|entry| match entry {
        Entry::Clause(_, clause) => Some((clause, false)),
        Entry::Directive(goal) => Some((goal, true)),
        _ => None,
    });
    let terms = terms.filter(|(term, _)| term.module() == USER);
    if !names.modules.dialect.choices().asserts_hide_builtins
        || !terms.clone().any(|it| asserts_unknown(it.0))
    {
        return Vec::new();
    }
    let mut held = BTreeSet::new();
    for (_, node) in terms.clone().flat_map(|it| it.0.tree.nodes()) {
        if let Node::Compound(name, arguments) = node {
            held.insert((name, arguments.len()));
        }
    }
    held.retain(|&(name, arity)| {
        let provider = || names.lookup(USER, name, arity).provider;
        name.starts_with(char::is_lowercase)
            && !system::is_protected(name, arity)
            && matches!(provider(), Provider::Builtin(_) | Provider::Library)
    });
    let mut held = BTreeSet::from_iter(
        held.into_iter()
            .map(|(name, arity)| Indicator::new(USER, name, arity)),
    );
    // Other modules inherit what `user` defines.
    for entry in entries {
        let found = match entry {
            Entry::Clause(_, clause) if clause.parts().1.is_some() => {
                references(clause, names, false)
            }
            Entry::Directive(goal) => references(goal, names, true),
            _ => continue,
        };
        for called in found {
            held.remove(&Indicator::new(USER, called.name, called.arity));
        }
    }
    held.into_iter().collect()
}
