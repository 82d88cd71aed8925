//! Finds a left recursion that cannot end.

use ferrolog_core::modules::Indicator;
use ferrolog_syntax::{Node, NodeId, VariableId};

use crate::diagnostics::Diagnostic;
use crate::terms::variable_of;
use crate::written::Written;

/// The first goal of a clause, if that calls the clause again whatever the arguments are.
fn own_first_goal(key: &Indicator, clause: &Written) -> Option<NodeId> {
    let (tree, (head, body)) = (&clause.tree, clause.parts());
    let mut goal = body?;
    while let Node::Compound(",", &[first, _]) = tree.node(goal) {
        goal = first;
    }
    // The clauses of a tabled predicate have a key of another name.
    let variables = |id| -> Option<Vec<VariableId>> {
        let (_, arguments) = tree
            .callable(id)
            .filter(|it| (it.0, it.1.len()) == (&key.name, key.arity))?;
        arguments.iter().map(|&it| variable_of(tree, it)).collect()
    };
    let (mut parameters, _) = (variables(head)?, variables(goal)?);
    parameters.sort_unstable();
    parameters.dedup();
    (parameters.len() == key.arity).then_some(goal)
}

/// A warning, if the first clause never gets past its first goal. A later clause may have its
/// uses, as a generator of endless answers has.
pub(super) fn endless(key: &Indicator, clauses: &[&Written]) -> Option<Diagnostic> {
    let clause = clauses.first().filter(|_| clauses.len() > 1)?;
    let place = clause.place(own_first_goal(key, clause)?);
    let warning = Diagnostic::warning(format!(
        "`{key}` calls itself before anything else, and so never ends"
    ));
    let help = format!("write `:- table {}.` above its clauses", key.signature());
    Some(warning.at(place).help(help))
}
