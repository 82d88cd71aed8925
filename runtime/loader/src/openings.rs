//! Decides which static predicates may be changed while the program runs.
//!
//! Compiled code calls any other directly, and may hold copies of its clauses.

use std::collections::BTreeSet;

use ferrolog_core::modules::{Indicator, Modules};
use ferrolog_syntax::{Node, NodeId};
use rustc_hash::FxHashSet;

use super::declarations::{indicator, members};
use super::names::Names;
use super::resolve::Reference;
use super::terms::Terms;
use super::written::Written;

#[derive(Default)]
pub(crate) struct Openings {
    /// What a goal declares dynamic.
    declared: BTreeSet<Indicator>,
    /// Some goal declares dynamic what it has computed.
    computes_declaration: bool,
    /// The names that stand in data, and not as a goal or a head.
    mentioned: FxHashSet<String>,
}

impl Openings {
    pub fn inspect(&mut self, term: &Written, references: &[Reference], names: Names) {
        let tree = &term.tree;
        let is_goal = |it: &&Reference| it.arguments(tree).len() == it.arity;
        let code: FxHashSet<NodeId> = references
            .iter()
            .filter(is_goal)
            .map(|it| it.term)
            .collect();
        let head = tree.unqualified(term.parts().0).1;
        for (id, node) in tree.nodes() {
            if let Node::Atom(name) | Node::Compound(name, _) = node
                && !self.mentioned.contains(name)
                && id != head
                && !code.contains(&id)
            {
                self.mentioned.insert(name.into());
            }
        }
        for reference in references
            .iter()
            .filter(|it| it.name == "dynamic" && it.arity == 1)
        {
            let Some(&list) = reference.arguments(tree).first() else {
                self.computes_declaration = true;
                continue;
            };
            for member in members(tree, list) {
                let (module, member) = tree.unqualified(member);
                let module = module.as_deref().unwrap_or(&reference.module);
                match indicator(tree, member) {
                    Some((name, arity)) => self
                        .declared
                        .extend(names.visible(module, name, arity).map(|it| it.key)),
                    None => self.computes_declaration = true,
                }
            }
        }
    }

    /// The open predicates, of those given with their number of clauses and whether any is a rule.
    pub fn settle<'key>(
        &self,
        modules: &Modules,
        statics: impl Iterator<Item = (&'key Indicator, usize, bool)>,
    ) -> BTreeSet<Indicator> {
        let is_open = |&(key, clauses, has_rule): &(&Indicator, usize, bool)| {
            clauses == 0
                || modules.declared(key).is_some_and(|it| it.is_multifile)
                || self.declared.contains(key)
                || self.computes_declaration && (!has_rule || self.mentioned.contains(&key.name))
        };
        statics
            .filter(is_open)
            .map(|(key, ..)| key.clone())
            .collect()
    }
}
