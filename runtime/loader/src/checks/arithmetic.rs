//! Finds `=` where `is` was meant.
//!
//! `X = A + 1` is also how a correct program builds a term, so it is reported only if nothing
//! in the program takes such terms apart or evaluates them. `-` and `/` often make pairs, so
//! they also need a sign that numbers are meant.

use ferrolog_syntax::{Node, NodeId, Tree, VariableId};
use rustc_hash::FxHashSet;

use super::{is_number, text_of};
use crate::diagnostics::Diagnostic;
use crate::terms::variable_of;
use crate::written::Written;

/// A suspicious `Variable = Expression`.
pub(super) struct Equation {
    operator: &'static str,
    /// The variable is on both sides.
    is_impossible: bool,
    warning: Diagnostic,
}

fn operator(node: Node) -> Option<&'static str> {
    let Node::Compound(name, [_, _]) = node else {
        return None;
    };
    ["+", "-", "*", "/", "//", "mod", "**"]
        .into_iter()
        .find(|known| *known == name)
}

fn is_evaluating(name: &str) -> bool {
    matches!(name, "is" | "<" | ">" | "=<" | ">=" | "=:=" | "=\\=") || name.starts_with('#')
}

/// The variables of a term made of operators, numbers and variables alone.
fn operands(tree: &Tree, expression: NodeId) -> Option<Vec<VariableId>> {
    let (mut pending, mut variables) = (vec![expression], Vec::new());
    while let Some(id) = pending.pop() {
        match tree.node(id) {
            Node::Variable(variable) => variables.push(variable),
            node @ Node::Compound(_, parts) if operator(node).is_some() => pending.extend(parts),
            node if is_number(node) => {}
            _ => return None,
        }
    }
    Some(variables)
}

/// The parts of `Variable = Expression`.
fn equation(tree: &Tree, goal: NodeId) -> Option<(VariableId, NodeId, Vec<VariableId>)> {
    let Node::Compound("=", &[left, right]) = tree.node(goal) else {
        return None;
    };
    operator(tree.node(right))?;
    Some((variable_of(tree, left)?, right, operands(tree, right)?))
}

/// The suspicious equations in the clauses of one predicate.
pub(super) fn equations(clauses: &[&Written]) -> Vec<Equation> {
    let mut found = Vec::new();
    let mut numeric_positions = None;
    for clause in clauses {
        let (tree, mut numeric) = (&clause.tree, None);
        for goal in clause.goals() {
            let Some((variable, expression, operands)) = equation(tree, goal) else {
                continue;
            };
            let positions = numeric_positions.get_or_insert_with(|| positions_of_numbers(clauses));
            let numeric = numeric.get_or_insert_with(|| counters(clause, positions));
            let operator = operator(tree.node(expression)).unwrap_or_default();
            let is_impossible = operands.contains(&variable);
            let counts = numeric.contains(&variable)
                && operands.iter().any(|operand| numeric.contains(operand));
            if operands.is_empty() || !(is_impossible || counts || !matches!(operator, "-" | "/")) {
                continue;
            }
            let name = &tree.variables()[variable.index()].name;
            let written = text_of(clause, goal)
                .split_once('=')
                .filter(|(_, rest)| rest.len() < 50);
            let expression = written.map_or("...", |(_, expression)| expression.trim());
            let help = if is_impossible {
                format!("a variable never changes, so use a new one: `{name}1 is {expression}`")
            } else {
                format!("to calculate the value, write `{name} is {expression}`")
            };
            let warning = Diagnostic::warning("`=` builds this term without calculating it");
            found.push(Equation {
                operator,
                is_impossible,
                warning: warning.at(clause.place(goal)).help(help),
            });
        }
    }
    found
}

/// The arguments for which some clause has a number in its head.
fn positions_of_numbers(clauses: &[&Written]) -> FxHashSet<usize> {
    let mut positions = FxHashSet::default();
    for clause in clauses {
        let (_, arguments) = clause.tree.callable(clause.parts().0).unwrap_or_default();
        positions
            .extend((0..arguments.len()).filter(|&at| is_number(clause.tree.node(arguments[at]))));
    }
    positions
}

/// The variables at those positions, in the head and in recursive calls.
fn counters(clause: &Written, positions: &FxHashSet<usize>) -> FxHashSet<VariableId> {
    let (tree, head) = (&clause.tree, clause.parts().0);
    let (own_name, own_arguments) = tree.callable(head).unwrap_or_default();
    let mut variables = FxHashSet::default();
    for (name, arguments) in clause
        .goals()
        .into_iter()
        .chain([head])
        .filter_map(|id| tree.callable(id))
    {
        if (name, arguments.len()) == (own_name, own_arguments.len()) {
            variables.extend(
                positions
                    .iter()
                    .filter_map(|&at| variable_of(tree, *arguments.get(at)?)),
            );
        }
    }
    variables
}

/// The warnings for the equations that the rest of the program does not explain.
pub(super) fn report(equations: Vec<Equation>, terms: &[&Written]) -> Vec<Diagnostic> {
    if equations.is_empty() {
        return Vec::new();
    }
    let mut as_data = FxHashSet::default();
    let mut handles_expressions = false;
    for term in terms {
        handles_expressions |= note_data(term, &mut as_data);
    }
    let is_slip = |equation: &Equation| {
        !handles_expressions && (equation.is_impossible || !as_data.contains(equation.operator))
    };
    equations
        .into_iter()
        .filter(is_slip)
        .map(|equation| equation.warning)
        .collect()
}

/// Adds the operators that a term uses as data. True if it may handle any expression.
fn note_data(term: &Written, as_data: &mut FxHashSet<&'static str>) -> bool {
    let tree = &term.tree;
    let (mut built, mut evaluated) = (FxHashSet::default(), FxHashSet::default());
    let mut pending = vec![(tree.root(), false)];
    while let Some((id, is_evaluated)) = pending.pop() {
        if let Some((variable, _, operands)) = equation(tree, id) {
            built.extend(Some(variable).filter(|_| !operands.contains(&variable)));
            continue;
        }
        match tree.node(id) {
            Node::Compound("is", &[_, value]) if variable_of(tree, value).is_some() => return true,
            Node::Compound("=..", _) => return true,
            node @ Node::Compound(name, parts) => {
                as_data.extend(operator(node).filter(|_| !is_evaluated));
                let is_evaluated = is_evaluated || is_evaluating(name);
                pending.extend(parts.iter().map(|&part| (part, is_evaluated)));
            }
            Node::List(elements, _) => {
                pending.extend(elements.iter().map(|&part| (part, is_evaluated)))
            }
            Node::Variable(variable) if is_evaluated => drop(evaluated.insert(variable)),
            _ => {}
        }
    }
    !built.is_disjoint(&evaluated)
}
