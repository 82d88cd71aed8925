//! What a guest's text may declare and define in a sandbox.

use ferrolog_core::database;
use ferrolog_core::modules::Indicator;
use ferrolog_syntax::{Node, NodeId};

use super::Session;
use crate::declarations::file_name;
use crate::diagnostics::{Diagnostic, Place};
use crate::terms::Terms;
use crate::written::Written;

/// The module of a guest's text.
pub(super) const GUEST_MODULE: &str = "sandbox";

/// Whether a declaration touches the guest's module alone. Any other is run as a goal, and so is
/// refused like one.
pub(super) fn is_harmless(term: &Written, goal: NodeId) -> bool {
    let tree = &term.tree;
    let is_shipped = |file| {
        let path = tree
            .parts(file, "library")
            .and_then(|[it]| file_name(tree, it));
        path.is_some_and(|it| super::search::is_shipped(&it))
    };
    let names_module = || {
        let part = tree.extract(goal);
        part.nodes()
            .any(|(_, it)| matches!(it, Node::Compound(":", _)))
    };
    match tree.callable(goal) {
        Some(("initialization", _)) => true,
        Some(("set_prolog_flag", &[flag, _])) => tree.node(flag) == Node::Atom("double_quotes"),
        Some(("use_module" | "ensure_loaded", &[file, ..])) => is_shipped(file),
        Some((
            "dynamic" | "discontiguous" | "meta_predicate" | "table" | "op" | "style_check",
            _,
        )) => !names_module(),
        _ => false,
    }
}

impl Session<'_> {
    /// Whether a predicate may be given clauses or declarations; if not, that is reported.
    pub(super) fn may_define(&mut self, key: &Indicator, place: &Place) -> bool {
        let is_own = !self.is_guest
            || self.with_machine(|machine| {
                let procedure = key.procedure(machine);
                database::is_guests_own(machine, procedure)
            });
        if !is_own {
            let message = format!(
                "`{}` is the host's, so a guest may not define it",
                key.signature()
            );
            self.refuse(key.clone(), Diagnostic::error(message).at(place.clone()));
        }
        is_own
    }

    /// Refuses a declaration that would be no goal, were it run as one.
    pub(super) fn refuses_declaration(&mut self, term: &Written, goal: NodeId) -> bool {
        let Some((name @ ("module" | "include" | "reexport" | "expects_dialect"), arguments)) =
            term.tree.callable(goal)
        else {
            return false;
        };
        let arity = arguments.len();
        let message = format!("no permission to call the sandboxed procedure {name}/{arity}");
        self.report(Diagnostic::warning(message).at(term.place(goal)));
        true
    }
}
