//! Replaces each quasi quotation in a term by what the predicate for its syntax makes of it.

use ferrolog_syntax::{Node, QUASI_QUOTATION};

use super::Session;
use crate::terms::Terms;
use crate::written::Written;

impl Session<'_> {
    /// `None` if that failed, which has been reported.
    pub(super) fn expand_quotations(&mut self, mut term: Written) -> Option<Written> {
        let is_quotation = |(_, node)| matches!(node, Node::Compound(QUASI_QUOTATION, [_, _]));
        if !self.syntax.dialect.choices().has_quasi_quotations
            || !term.tree.nodes().any(is_quotation)
        {
            return Some(term);
        }
        let (root, tree) = (term.tree.root(), &mut term.tree);
        let mut variables = vec![None; tree.variables().len()];
        for (id, node) in tree.nodes() {
            if let Node::Variable(variable) = node {
                let name = &tree.variables()[variable.index()].name;
                variables[variable.index()] = (name != "_").then(|| (name.clone(), id));
            }
        }
        let named = |(name, id): (String, _)| {
            let name = tree.compound(&name, &[], id);
            tree.compound("=", &[name, id], id)
        };
        let names = Vec::from_iter(variables.into_iter().flatten().map(named));
        let names = tree.list(&names, None, root);
        tree.compound("-", &[root, names], root);
        let expanded =
            self.call_expander("$expand_quotations", &[], &term, "the quasi quotation")?;
        Some(term.with(expanded))
    }
}
