//! Conditional compilation: `:- if`, `:- elif`, `:- else` and `:- endif`.

use ferrolog_syntax::{Node, NodeId};

use super::{Session, Unit};
use crate::diagnostics::{Diagnostic, Place};
use crate::written::Written;

/// An `:- if` whose `:- endif` has not come yet.
pub(super) struct Condition {
    place: Place,
    branch: Branch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// None has been taken so far.
    Awaited,
    /// An earlier one was taken, or the whole is being skipped.
    Past,
}

impl Unit {
    pub(super) fn is_skipping(&self) -> bool {
        let innermost = self.conditions.last();
        innermost.is_some_and(|open| open.branch != Branch::Taken)
    }
}

impl Session<'_> {
    /// Acts on a directive that decides what is read; false for any other term.
    pub(super) fn is_conditional(&mut self, unit: &mut Unit, term: &Written) -> bool {
        let tree = &term.tree;
        let Node::Compound(":-", &[directive]) = tree.node(tree.root()) else {
            return false;
        };
        let current = unit.conditions.last().map(|open| open.branch);
        let branch = match (tree.callable(directive), current) {
            (Some(("if", &[test])), _) => {
                let branch = if unit.is_skipping() {
                    Branch::Past
                } else {
                    self.choose(term, test)
                };
                let place = term.whole();
                unit.conditions.push(Condition { place, branch });
                return true;
            }
            (Some((name @ "elif", [_]) | (name @ ("else" | "endif"), [])), None) => {
                let message = format!("`:- {name}` has no `:- if` before it");
                self.report(Diagnostic::error(message).at(term.whole()));
                return true;
            }
            (Some(("endif", [])), _) => {
                unit.conditions.pop();
                return true;
            }
            (Some(("elif", &[test])), Some(Branch::Awaited)) => self.choose(term, test),
            (Some(("else", [])), Some(Branch::Awaited)) => Branch::Taken,
            (Some(("elif", [_]) | ("else", [])), _) => Branch::Past,
            _ => return false,
        };
        if let Some(open) = unit.conditions.last_mut() {
            open.branch = branch;
        }
        true
    }

    fn choose(&mut self, term: &Written, test: NodeId) -> Branch {
        if self.holds(&term.part(test)) {
            Branch::Taken
        } else {
            Branch::Awaited
        }
    }

    pub(super) fn close_conditions(&mut self, unit: &mut Unit) {
        for open in unit.conditions.drain(..) {
            if self.interruption.is_none() {
                self.report(Diagnostic::error("`:- if` has no `:- endif`").at(open.place));
            }
        }
    }
}
