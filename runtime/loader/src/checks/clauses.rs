//! Messages about one clause, as it is read.

use ferrolog_core::modules::{Indicator, Signature};
use ferrolog_syntax::{Node, NodeId, Variable};

use super::spelling::nearest;
use super::text_of;
use crate::diagnostics::{Diagnostic, Place};
use crate::terms::Malformed;
use crate::written::Written;

/// More singletons than this in one clause are not worth a message each.
const MOST_SINGLETONS: usize = 8;

/// Advice for a clause that looks like the rest of the rule before it.
fn stray_full_stop(clause: &Written, previous: Option<&Written>, is_goal: bool) -> Option<String> {
    let previous = previous.filter(|rule| rule.parts().1.is_some())?;
    let is_rule = matches!(
        clause.tree.node(clause.tree.root()),
        Node::Compound(":-" | "-->" | "=>", _)
    );
    if is_rule || previous.file.name() != clause.file.name() {
        return None;
    }
    let (before, this) = (previous.tree.clause_span(), clause.tree.clause_span());
    let is_indented =
        clause.file.position(this.start).column > clause.file.position(before.start).column;
    let line = clause.file.line(before.end.saturating_sub(1));
    let is_adjacent = clause.file.line(this.start) <= line + 1;
    (is_indented || (is_goal && is_adjacent)).then(|| {
        format!("the full stop on line {line} ends the rule; if this is one of its goals, write a comma there")
    })
}

/// An atom of the clause that is a variable's name but for its capitals.
fn in_lower_case<'clause>(clause: &'clause Written, variable: &str) -> Option<&'clause str> {
    clause.tree.nodes().find_map(|(_, node)| match node {
        Node::Atom(atom) if atom != variable && atom.eq_ignore_ascii_case(variable) => Some(atom),
        _ => None,
    })
}

/// Warns of each variable that occurs once, unless its name starts with `_`.
pub(crate) fn singletons(term: &Written, previous: Option<&Written>) -> Vec<Diagnostic> {
    let tree = &term.tree;
    if matches!(
        tree.node(tree.root()),
        Node::Compound(":-" | "?-", [_]) | Node::Variable(_)
    ) {
        return Vec::new();
    }
    let warn = |variable: &Variable| {
        let name = &variable.name;
        let others = tree
            .variables()
            .iter()
            .filter(|other| !other.name.starts_with('_'));
        let in_previous = |rule: &&Written| {
            rule.tree
                .variables()
                .iter()
                .any(|other| other.name == *name)
        };
        let is_word = name.chars().count() > 2 && name.chars().skip(1).all(char::is_lowercase);
        let help = if let Some(other) =
            nearest(name, others.map(|other| (&other.name, &other.name)))
        {
            format!("did you mean `{other}`? If the value does not matter, write `_{name}`")
        } else if let Some(atom) = in_lower_case(term, name) {
            format!("`{atom}` in this clause is an atom; if the variable is meant, write `{name}`")
        } else if let Some(help) = stray_full_stop(term, previous.filter(in_previous), false) {
            help
        } else if is_word {
            format!(
                "a capital letter makes a variable: for the name write `{}` or `'{name}'`, \
                 and for any value `_{name}`",
                name.to_lowercase()
            )
        } else {
            format!("if its value does not matter, write `_` or `_{name}`")
        };
        let message = format!("singleton variable `{name}`: it appears only once in its clause");
        Diagnostic::warning(message)
            .at(term.whole().with(variable.span))
            .help(help)
    };
    let singletons = tree
        .variables()
        .iter()
        .filter(|variable| variable.is_unmarked_singleton());
    singletons.take(MOST_SINGLETONS).map(warn).collect()
}

pub(crate) fn scattered(
    key: &Indicator,
    clause: &Written,
    earlier: &Place,
    previous: Option<&Written>,
) -> Diagnostic {
    let help = format!(
        "all are kept; move this next to the one at {earlier}, or write `:- discontiguous({key}).`"
    );
    Diagnostic::warning(format!("the clauses of `{key}` are not together"))
        .at(clause.place(clause.parts().0))
        .help(stray_full_stop(clause, previous, false))
        .help(help)
}

pub(crate) fn replaced(key: &Indicator, earlier_file: &str, place: Place) -> Diagnostic {
    Diagnostic::warning(format!("this replaces the `{key}` of `{earlier_file}`"))
        .at(place)
        .help(format!(
            "to keep the clauses of both files, write `:- multifile({key}).` in each"
        ))
}

/// The error for a clause of an ISO built-in or a control construct.
pub(crate) fn redefinition(
    clause: &Written,
    head: NodeId,
    is_grammar_rule: bool,
    previous: Option<&Written>,
) -> Diagnostic {
    let (name, arguments) = clause.tree.callable(head).unwrap_or_default();
    let key = Signature::new(name, arguments.len());
    let is_fact = clause.parts().1.is_none();
    let stray = stray_full_stop(clause, previous, true);
    let (message, help) = match name {
        "," | ";" | "->" | "\\+" | "!" if is_fact => (
            "these goals belong to no rule".into(),
            "a fact ends in a full stop, not a comma, and a rule needs `:-` after its head".into(),
        ),
        ":" if text_of(clause, head).contains(": -") => (
            "there is a space between `:` and `-`".into(),
            "a rule has `:-` after its head, with no space".into(),
        ),
        "," | ";" => (
            "a rule has only one head".into(),
            "the clause before this `:-` may end in a comma where a full stop is meant".into(),
        ),
        _ => (
            format!("`{key}` is an ISO built-in, so a program cannot define it"),
            if is_grammar_rule {
                "a grammar rule gets two more arguments; give the nonterminal another name".into()
            } else if is_fact {
                "give your predicate another name or, to run this as the file loads, put `:-` before it".into()
            } else {
                "give your predicate another name, or remove it and use the built-in".into()
            },
        ),
    };
    Diagnostic::error(message)
        .at(clause.place(head))
        .help(stray.unwrap_or(help))
}

pub(crate) fn bad_head(clause: &Written, head: NodeId) -> Diagnostic {
    let error = |what| Diagnostic::error(format!("{what} cannot be the head of a clause"));
    let error = match clause.tree.node(head) {
        Node::Variable(_) => error("a variable").help(format!(
            "a predicate's name starts with a small letter: `{}`",
            text_of(clause, head).to_lowercase()
        )),
        Node::List(..) | Node::Nil => error("a list"),
        Node::String(_) => error("a string"),
        _ => error("a number"),
    };
    error.at(clause.place(head))
}

pub(crate) fn malformed(clause: &Written, fault: Malformed<NodeId>) -> Diagnostic {
    let (message, culprit) = match fault {
        Malformed::NotCallable(id) => (
            "this cannot be called: a goal is a name, perhaps with arguments",
            id,
        ),
        Malformed::Unbound(id) => ("a grammar rule cannot have a variable here", id),
        Malformed::NotList(id) | Malformed::Cyclic(id) => ("terminals must be a proper list", id),
    };
    Diagnostic::error(message).at(clause.place(culprit))
}
