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
