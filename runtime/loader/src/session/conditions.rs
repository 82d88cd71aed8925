//! Conditional compilation: `:- if`, `:- elif`, `:- else` and `:- endif`.

use ferrolog_syntax::{Node, NodeId, Tree};

use super::{Session, Unit};
use crate::declarations::indicator;
use crate::diagnostics::{Diagnostic, Place};
use crate::library::Library;
use crate::terms::{Terms, map};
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

/// In SWI-Prolog `current_predicate/1` sees the system's predicates, and sources ask it for features.
fn answer_feature_test(tree: &mut Tree, goal: NodeId) -> NodeId {
    let asked = tree.parts(goal, "current_predicate");
    let asked = asked.and_then(|[it]| indicator(tree, tree.unqualified(it).1));
    let is_of_system = |(name, arity)| {
        crate::HOOKS.builtin(name, arity).is_some()
            || Library::autoloading(name, arity).is_some_and(|it| it.path.starts_with("system/"))
    };
    if asked.is_some_and(is_of_system) {
        tree.compound("true", &[], goal)
    } else {
        goal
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
        let mut test = term.part(test);
        if !self.syntax.dialect.choices().libraries_are_built_in {
            let root = test.tree.root();
            let answered = map(&mut test.tree, root, answer_feature_test);
            test = test.part(answered);
        }
        if self.holds(&test) {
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
