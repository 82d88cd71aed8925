//! Finds the meta-arguments that a predicate looks into, rather than only calls.
//!
//! A closure is normally passed under its flat name. A predicate that prints its goal or takes
//! it apart must not see that, so such an argument is passed as it was written, with its module.

use std::collections::BTreeMap;

use ferrolog_syntax::Node;

use super::loaded::{Indicator, MetaArgument};
use super::modules::{Modules, split_flat};
use super::resolve::{Resolver, Stage};
use super::session::Written;

/// Changes the template of each such argument to `:`.
pub(super) fn keep_inspected_arguments(
    modules: &mut Modules,
    predicates: &BTreeMap<&Indicator, Vec<&Written>>,
) {
    // One change may cause another, in a predicate that passes its argument on.
    loop {
        let mut has_changed = false;
        for (key, clauses) in predicates {
            let template = modules.meta_template(key);
            let revise = |(position, kind)| match MetaArgument::of(template, position) {
                MetaArgument::Data | MetaArgument::Qualified => kind,
                _ if clauses
                    .iter()
                    .all(|clause| only_calls(clause, position, modules)) =>
                {
                    kind
                }
                _ => ':',
            };
            let revised: String = template.char_indices().map(revise).collect();
            if revised != template {
                let (module, name) = split_flat(&key.name);
                let defined = &mut modules.get_or_create(module).defined;
                defined.insert(Indicator::new(name, key.arity), revised);
                has_changed = true;
            }
        }
        if !has_changed {
            return;
        }
    }
}

/// Whether an argument of the head is a variable that the body uses as a goal or closure alone.
fn only_calls(clause: &Written, position: usize, modules: &Modules) -> bool {
    let (head, body) = clause.parts();
    let argument = clause
        .tree
        .callable(head)
        .and_then(|(_, arguments)| arguments.get(position));
    let Some(node @ Node::Variable(variable)) = argument.map(|&id| clause.tree.node(id)) else {
        return false;
    };
    let mut tree = clause.tree.clone();
    let mut resolver = Resolver::new(&mut tree, modules, Stage::Stored);
    _ = body.map(|body| resolver.goal(body, &clause.context));
    let calls = resolver
        .called_variables
        .iter()
        .filter(|&&id| clause.tree.node(id) == node);
    calls.count() + 1 == clause.tree.variables()[variable.index()].occurrences
}
