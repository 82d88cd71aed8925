//! Notices that a program built for `gnu` relies on SWI-Prolog's strings.

use ferrolog_syntax::{Node, NodeId};

use super::text_of;
use crate::diagnostics::Diagnostic;
use crate::resolve::Reference;
use crate::written::Written;

pub(crate) const SWI_HINT: &str =
    "if this was written for SWI-Prolog, use `--dialect swi` or `:- expects_dialect(swi).`";

/// A note, if this call of a built-in would mean something else in the swi dialect.
pub(super) fn swi_sign(term: &Written, reference: &Reference) -> Option<Diagnostic> {
    let name = reference.name.as_str();
    let takes_text = matches!(
        name,
        "write"
            | "writeln"
            | "print"
            | "atom_length"
            | "atom_concat"
            | "atom_number"
            | "atom_string"
            | "atomic_list_concat"
            | "sub_atom"
            | "upcase_atom"
            | "downcase_atom"
            | "term_to_atom"
            | "open"
            | "split_string"
            | "sub_string"
            | "number_string"
    ) || name.starts_with("string");
    let arguments = reference.arguments(&term.tree);
    let is_codes = |&&id: &&NodeId| {
        matches!(term.tree.node(id), Node::List(..)) && text_of(term, id).starts_with('"')
    };
    let place = if let Some(&text) = arguments.iter().find(is_codes).filter(|_| takes_text) {
        term.place(text)
    } else if let ("format", &[.., template, values]) = (name, arguments)
        && text_of(term, template).starts_with(['"', '\''])
        && !text_of(term, template).contains("~s")
        && let Some(&text) = term.tree.list_parts(values).0.iter().find(is_codes)
        && !is_codes(&&values)
    {
        term.place(text)
    } else if matches!(name, "split_string" | "read_line_to_string" | "read_string") {
        term.whole().with(reference.span)
    } else if makes_string(name)
        && let Some(text) = compared_codes(term, arguments, is_codes)
    {
        term.place(text)
    } else {
        return None;
    };
    let message = "this expects strings, but in the gnu dialect \"text\" is a list of codes";
    Some(
        Diagnostic::note(message)
            .at(place)
            .help(SWI_HINT.to_owned()),
    )
}

fn makes_string(name: &str) -> bool {
    matches!(
        name,
        "atom_string"
            | "number_string"
            | "term_string"
            | "text_to_string"
            | "sub_string"
            | "string_concat"
            | "string_lower"
            | "string_upper"
    )
}

/// A "text" that the clause compares with one of these variables, as in `S == "yes"`.
fn compared_codes(
    term: &Written,
    arguments: &[NodeId],
    is_codes: impl Fn(&&NodeId) -> bool,
) -> Option<NodeId> {
    let tree = &term.tree;
    let is_argument = |id| {
        let node = tree.node(id);
        matches!(node, Node::Variable(_)) && arguments.iter().any(|&it| tree.node(it) == node)
    };
    tree.nodes().find_map(|(_, node)| match node {
        Node::Compound("==" | "\\==" | "=" | "\\=", &[one, other]) => [(one, other), (other, one)]
            .into_iter()
            .find(|&(variable, text)| is_argument(variable) && is_codes(&&text))
            .map(|(_, text)| text),
        _ => None,
    })
}
