//! The words of an error, for `print_message/2` in `library/system/messages.pl`.

use crate::machine::{Machine, Outcome, Term};

builtins! {
    /// Text says what an uncaught Ball would be reported as.
    effect "$explain_error" => explain_error(ball, text);
}

fn explain_error(machine: &mut Machine, ball: Term, text: Term) -> Outcome {
    let explanation = crate::answers::explain(machine, ball);
    machine.unify_atom_text(text, &explanation.message)
}
