//! Hands the clauses between `begin_tests/1,2` and `end_tests/1` to library(plunit), as data.

use std::path::Path;

use ferrolog_core::modules::USER;
use ferrolog_syntax::Node;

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

    /// Acts on the bounds of a unit and on the clauses within; false for any other term.
    pub(super) fn is_of_unit_test(&mut self, unit: &mut Unit, term: &Written) -> bool {
        let is_rule = term.tree.parts::<2>(term.tree.root(), ":-").is_some();
        let expanded = (unit.in_unit_tests && is_rule).then(|| self.expand_goals(term.clone()));
        let term = expanded.as_ref().unwrap_or(term);
        let root = term.tree.root();
        let (name, data) = match term.tree.node(root) {
            Node::Compound(":-" | "?-", &[goal]) => match term.tree.callable(goal) {
                Some(("begin_tests", [_] | [_, _])) => ("$open_unit", goal),
                Some(("end_tests", [_])) => return std::mem::take(&mut unit.in_unit_tests),
                _ => return false,
            },
            _ if unit.in_unit_tests => ("$unit_clause", root),
            _ => return false,
        };
        unit.in_unit_tests = true;
        let mut record = term.with(term.tree.clone());
        let place = format!("{}:{}", term.file.name(), term.line());
        let place = record.tree.compound(&place, &[], root);
        let data = record.tree.compound("-", &[place, data], root);
        let data = record.tree.qualified(term.module(), data);
        let goal = record.tree.compound(name, &[data], root);
        self.entries.push(Entry::Directive(record.part(goal)));
        true
    }
}
