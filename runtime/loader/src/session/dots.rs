//! Turns each `Dict.key` into a variable, and a call of `'$dot'/3` before the goal that holds it.

use ferrolog_syntax::{Node, NodeId, Tree};

use super::Session;
use crate::terms::{Terms, children, with_children};
use crate::written::Written;

enum Step {
    /// With whether it is a goal.
    Visit(NodeId, bool),
    Build(NodeId, usize),
    /// Puts the calls from this one on before the last result.
    Precede(usize),
}

fn conjunction(tree: &mut Tree, goals: impl DoubleEndedIterator<Item = NodeId>) -> Option<NodeId> {
    goals
        .rev()
        .reduce(|rest, goal| tree.compound(",", &[goal, rest], goal))
}

/// The head `'dict f'(A, Dict, Value)` for `Dict.f(A) := Value`.
fn function_head(tree: &mut Tree, head: NodeId) -> Option<NodeId> {
    let [call, value] = tree.parts(head, ":=")?;
    let [dict, function] = tree.parts(call, "$dot")?;
    let (name, given) = tree.callable(tree.without_empty_brackets(function))?;
    let given = given.iter().copied();
    let (name, arguments) = (
        format!("dict {name}"),
        Vec::from_iter(given.chain([dict, value])),
    );
    Some(tree.compound(&name, &arguments, head))
}

impl Session<'_> {
    pub(super) fn expand_dots(&self, mut term: Written) -> Written {
        let is_dot = |(_, node)| matches!(node, Node::Compound("$dot", [_, _]));
        if !self.syntax.dialect.choices().has_dicts || !term.tree.nodes().any(is_dot) {
            return term;
        }
        let (root, (head, body)) = (term.tree.root(), term.parts());
        if let Node::Compound(":-" | "?-", &[goal]) = term.tree.node(root) {
            let (goal, _) = self.lift(&mut term, goal, true);
            let directive = term.tree.compound(":-", &[goal], root);
            return term.part(directive);
        }
        let body = body.map(|body| self.lift(&mut term, body, true).0);
        let function = function_head(&mut term.tree, head);
        let (head, calls) = self.lift(&mut term, function.unwrap_or(head), false);
        // A function's value may use what its body computes.
        let (before, after) = if function.is_some() {
            (Vec::new(), calls)
        } else {
            (calls, Vec::new())
        };
        let goals = before.into_iter().chain(body).chain(after);
        let body = conjunction(&mut term.tree, goals);
        let clause = body.map_or(head, |body| term.tree.compound(":-", &[head, body], root));
        term.part(clause)
    }

    /// A term without dots, and the calls that no goal within it has taken.
    fn lift(&self, term: &mut Written, root: NodeId, is_goal: bool) -> (NodeId, Vec<NodeId>) {
        let mut pending = vec![Step::Visit(root, is_goal)];
        let (mut done, mut calls) = (Vec::new(), Vec::new());
        while let Some(step) = pending.pop() {
            match step {
                Step::Visit(id, is_goal) => {
                    let parts = children(&term.tree, id);
                    let goals = if is_goal {
                        self.goal_positions(term, id)
                    } else {
                        Vec::new()
                    };
                    pending.extend(is_goal.then_some(Step::Precede(calls.len())));
                    pending.push(Step::Build(id, parts.len()));
                    let visit = |(index, part)| Step::Visit(part, goals.contains(&index));
                    pending.extend(parts.into_iter().enumerate().rev().map(visit));
                }
                Step::Build(id, count) => {
                    let (tree, parts) = (&mut term.tree, done.split_off(done.len() - count));
                    done.push(if tree.parts::<2>(id, "$dot").is_some() {
                        let value = tree.variable(id);
                        calls.push(tree.compound("$dot", &[parts[0], parts[1], value], id));
                        value
                    } else {
                        with_children(tree, id, &parts)
                    });
                }
                Step::Precede(first) => {
                    let goals = calls.drain(first..).chain(done.pop());
                    done.extend(conjunction(&mut term.tree, goals));
                }
            }
        }
        (done[0], calls)
    }

    /// Which arguments of a goal are goals themselves.
    fn goal_positions(&self, term: &Written, goal: NodeId) -> Vec<usize> {
        match term.tree.callable(goal) {
            Some(("," | ";" | "->" | "*->", [_, _])) => vec![0, 1],
            Some((":" | "^", [_, _])) => vec![1],
            Some((name, arguments)) => {
                let target = self.names().lookup(term.module(), name, arguments.len());
                let template = target.meta.chars().enumerate();
                template
                    .filter(|it| matches!(it.1, '0' | '^'))
                    .map(|it| it.0)
                    .collect()
            }
            None => Vec::new(),
        }
    }
}
