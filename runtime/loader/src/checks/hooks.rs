//! Clauses for hooks of SWI-Prolog that Ferrolog never calls.

use ferrolog_core::modules::{Indicator, USER};
use ferrolog_syntax::Node;

use crate::diagnostics::Diagnostic;
use crate::terms::Terms;
use crate::written::Written;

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

pub(super) fn uncalled(key: &Indicator, clauses: &[&Written]) -> Option<Diagnostic> {
    let hook = (&*key.module, &*key.name, key.arity);
    let head = |clause: &Written| clause.tree.unqualified(clause.parts().0).1;
    let (clause, occasion) = if hook == (USER, "exception", 3) {
        let is_for_predicates = |clause: &&&Written| {
            let first = clause.tree.parts::<3>(head(clause), "exception");
            first.is_some_and(|it| clause.tree.node(it[0]) == Node::Atom("undefined_predicate"))
        };
        (
            clauses.iter().find(is_for_predicates)?,
            " for an undefined predicate",
        )
    } else {
        (clauses.first().filter(|_| UNCALLED.contains(&hook))?, "")
    };
    let message = format!("Ferrolog does not call the hook `{key}`{occasion}");
    Some(Diagnostic::warning(message).at(clause.place(head(clause))))
}
