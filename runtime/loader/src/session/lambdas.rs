//! Where library(yall) is imported, a lambda's parameters are its own, whatever else its clause
//! calls by their names. SWI-Prolog compiles the lambdas of such a module, with that effect.

use ferrolog_syntax::{Node, NodeId, Tree};
use rustc_hash::FxHashMap;

use super::Session;
use crate::terms::{Terms, map, variable_of, with_children};
use crate::written::Written;

fn with_own_parameters(tree: &mut Tree, lambda: NodeId) -> NodeId {
    let Some([left, _]) = tree.parts(lambda, ">>") else {
        return lambda;
    };
    let (free, parameters) = tree
        .parts(left, "/")
        .map_or((None, left), |[free, list]| (Some(free), list));
    if !matches!(tree.node(parameters), Node::List(..)) {
        return lambda;
    }
    let mut fresh = FxHashMap::default();
    map(tree, parameters, |tree, id| {
        fresh.extend(variable_of(tree, id).map(|it| (it, tree.variable(id))));
        id
    });
    if let Some(free) = free {
        map(tree, free, |tree, id| {
            variable_of(tree, id).and_then(|it| fresh.remove(&it));
            id
        });
    }
    map(tree, lambda, |tree, id| {
        *variable_of(tree, id)
            .and_then(|it| fresh.get(&it))
            .unwrap_or(&id)
    })
}

/// A lambda that is the whole body of another gets its arguments only at run time. SWI-Prolog does
/// not compile it, so its parameters are those of the lambda around it that have their names.
fn localised(tree: &mut Tree, root: NodeId) -> NodeId {
    let mut originals = FxHashMap::default();
    map(tree, root, |tree, mut id| {
        let Some([parameters, body]) = tree.parts(id, ">>") else {
            return id;
        };
        if let Some(&original) = originals.get(&body) {
            id = with_children(tree, id, &[parameters, original]);
        }
        let own = with_own_parameters(tree, id);
        originals.insert(own, id);
        own
    })
}

impl Session<'_> {
    pub(super) fn localise_parameters(&self, mut term: Written) -> Written {
        let module = self.modules.get(term.module());
        let is_lambda = |(_, node)| matches!(node, Node::Compound(">>", [_, _]));
        if !module.is_some_and(|it| it.expanders.contains("yall"))
            || !term.tree.nodes().any(is_lambda)
        {
            return term;
        }
        let root = term.tree.root();
        let changed = localised(&mut term.tree, root);
        term.part(changed)
    }
}
