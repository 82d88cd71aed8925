//! Hands the clauses between `begin_tests/1,2` and `end_tests/1` to library(plunit), as data.

use std::path::Path;

use ferrolog_core::modules::USER;
use ferrolog_syntax::{Node, NodeId};

use super::{Session, Unit};
use crate::source::identity;
use crate::terms::Terms;
use crate::written::{Entry, Written};

impl Session<'_> {
    /// The module that a file loads into: for `NAME.plt` that of `NAME.pl`, and else `user`.
    pub(super) fn module_tested_by(&self, path: &Path) -> String {
        let is_of_tests = path.extension().is_some_and(|it| it == "plt");
        let tested = is_of_tests.then(|| identity(&path.with_extension("pl")));
        let module = tested.and_then(|it| self.history.files.get(&it)?.module.clone());
        module.unwrap_or_else(|| USER.into())
    }

    /// Acts on the bounds of a unit; false for any other term.
    pub(super) fn is_bound_of_unit(&mut self, unit: &mut Unit, term: &Written) -> bool {
        let Node::Compound(":-" | "?-", &[goal]) = term.tree.node(term.tree.root()) else {
            return false;
        };
        match term.tree.callable(goal) {
            Some(("begin_tests", [_] | [_, _])) => {
                unit.in_unit_tests = true;
                self.hand_to_plunit("$open_unit", term, goal);
                true
            }
            Some(("end_tests", [_])) => std::mem::take(&mut unit.in_unit_tests),
            _ => false,
        }
    }

    /// Keeps a clause of a unit, which has been expanded as any other.
    pub(super) fn add_unit_clause(&mut self, term: &Written) {
        self.hand_to_plunit("$unit_clause", term, term.tree.root());
    }

    fn hand_to_plunit(&mut self, name: &str, term: &Written, data: NodeId) {
        let root = term.tree.root();
        let mut record = term.with(term.tree.clone());
        let place = format!("{}:{}", term.file.name(), term.line());
        let place = record.tree.compound(&place, &[], root);
        let data = record.tree.compound("-", &[place, data], root);
        let data = record.tree.qualified(term.module(), data);
        let goal = record.tree.compound(name, &[data], root);
        self.entries.push(Entry::Directive(record.part(goal)));
    }
}
