//! Clauses for hooks of SWI-Prolog that Ferrolog never calls.

use std::collections::BTreeSet;

use ferrolog_core::modules::{Indicator, USER};
use ferrolog_syntax::Node;

use crate::diagnostics::Diagnostic;
use crate::terms::Terms;
use crate::written::{Entry, Written};

const UNCALLED: [(&str, &str, usize); 14] = [
    (USER, "prolog_exception_hook", 4),
    (USER, "prolog_load_file", 2),
    (USER, "prolog_trace_interception", 4),
    (USER, "prolog_file_type", 2),
    (USER, "message_property", 2),
    (USER, "thread_message_hook", 3),
    (USER, "expand_answer", 2),
    ("prolog", "prolog_exception_hook", 5),
    ("prolog", "comment_hook", 3),
    ("prolog", "open_source_hook", 3),
    ("prolog", "message_prefix_hook", 2),
    ("prolog", "message_context", 3),
    ("prolog", "assertion_failed", 2),
    ("prolog", "debug_print_hook", 3),
];

/// A warning for the first clause of each.
pub(super) fn uncalled(entries: &[Entry]) -> impl Iterator<Item = Diagnostic> {
    let mut warned = BTreeSet::new();
    entries.iter().filter_map(move |entry| match entry {
        Entry::Clause(key, clause) => warning(key, clause).filter(|_| warned.insert(key)),
        _ => None,
    })
}

fn warning(key: &Indicator, clause: &Written) -> Option<Diagnostic> {
    let hook = (&*key.module, &*key.name, key.arity);
    let head = || clause.tree.unqualified(clause.parts().0).1;
    let occasion = if hook == (USER, "exception", 3) {
        let [kind, ..] = clause.tree.parts::<3>(head(), "exception")?;
        (clause.tree.node(kind) == Node::Atom("undefined_predicate"))
            .then_some(" for an undefined predicate")?
    } else {
        UNCALLED.contains(&hook).then_some("")?
    };
    let message = format!("Ferrolog does not call the hook `{key}`{occasion}");
    Some(Diagnostic::warning(message).at(clause.place(head())))
}
