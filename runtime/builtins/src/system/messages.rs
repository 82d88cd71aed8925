//! The words of an error, for `print_message/2` in `library/system/messages.pl`.

use ferrolog_core::text::conversion::unify_atom_text;
use ferrolog_machine::{Machine, Outcome, Term};

builtins! {
    /// Text says what an uncaught Ball would be reported as.
    effect "$explain_error" => explain_error(ball, text) reaches World;
}

fn explain_error(machine: &mut Machine, ball: Term, text: Term) -> Outcome {
    let explanation = ferrolog_core::explanation::explain(machine, ball);
    unify_atom_text(machine, text, &explanation.message)
}
