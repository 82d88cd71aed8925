//! Finds counting as other languages write it: `N is N + 1`, and `count(N - 1)`.

use ferrolog_syntax::{Node, NodeId, Tree, VariableId};

use super::{is_number, text_of};
use crate::diagnostics::Diagnostic;
use crate::terms::variable_of;
use crate::written::Written;

/// The variable in `N + 1` or `N - 2`.
fn stepped(tree: &Tree, expression: NodeId) -> Option<VariableId> {
    let Node::Compound("+" | "-", &[variable, step]) = tree.node(expression) else {
        return None;
    };
    variable_of(tree, variable).filter(|_| matches!(tree.node(step), Node::Integer(1..)))
}

fn head_of(clause: &Written) -> (&str, &[NodeId]) {
    clause.tree.callable(clause.parts().0).unwrap_or_default()
}

/// The warnings for the clauses of one predicate.
pub(super) fn slips(clauses: &[&Written]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for clause in clauses {
        let goals = clause.goals();
        warnings.extend(goals.iter().filter_map(|&goal| assignment(clause, goal)));
        let mut calls = goals.iter();
        warnings.extend(calls.find_map(|&goal| uncalculated_step(clause, goal, clauses)));
    }
    warnings
}

fn assignment(clause: &Written, goal: NodeId) -> Option<Diagnostic> {
    let tree = &clause.tree;
    let Node::Compound("is", &[result, expression]) = tree.node(goal) else {
        return None;
    };
    stepped(tree, expression).filter(|&variable| variable_of(tree, result) == Some(variable))?;
    let (name, expression) = (text_of(clause, result), text_of(clause, expression));
    let help = format!("a variable never changes, so use a new one: `{name}1 is {expression}`");
    let warning = Diagnostic::warning(format!("`{name}` cannot be equal to `{expression}`"));
    Some(warning.at(clause.place(goal)).help(help))
}

/// A recursive call on `N - 1`, when only a number in that place could end the recursion.
fn uncalculated_step(clause: &Written, goal: NodeId, clauses: &[&Written]) -> Option<Diagnostic> {
    let (tree, (own_name, parameters)) = (&clause.tree, head_of(clause));
    let (name, arguments) = tree.callable(goal)?;
    if (name, arguments.len()) != (own_name, parameters.len()) || clauses.len() < 2 {
        return None;
    }
    let needs_number = |position: usize| {
        let mut others = clauses
            .iter()
            .filter(|other| !std::ptr::eq(**other, clause));
        others.all(|other| {
            let parameter = head_of(other).1.get(position);
            parameter.is_some_and(|&parameter| is_number(other.tree.node(parameter)))
        })
    };
    let position = (0..arguments.len()).find(|&position| {
        let counter = stepped(tree, arguments[position]);
        counter.is_some()
            && counter == variable_of(tree, parameters[position])
            && needs_number(position)
    })?;
    let mut nodes = tree.nodes();
    if nodes.any(|(_, node)| matches!(node, Node::Compound(";", _))) {
        return None;
    }
    let counter = text_of(clause, parameters[position]);
    let step = text_of(clause, arguments[position]);
    let message = format!("an argument is not calculated, so `{step}` never matches a number");
    let help = format!("calculate it first, with `{counter}1 is {step}`, and pass `{counter}1`");
    let place = clause.place(arguments[position]);
    Some(Diagnostic::warning(message).at(place).help(help))
}
