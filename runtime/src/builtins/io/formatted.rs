//! `format/1,2,3`, and the sinks that collect output as text.

use ferrolog_syntax::Quotes;

use super::CURRENT_OUTPUT;
use crate::machine::{Machine, Outcome, Term};

builtins! {
    /// Writes a format that takes no arguments.
    effect "format" => format_plain(format);
    /// Writes Arguments as the directives of Format say.
    effect "format" => format(format, arguments);
    /// Formats to a stream, or to `atom(A)`, `string(S)`, `codes(Cs)` or `chars(Cs)`.
    effect "format" => format_to(sink, format, arguments);
}

/// A term such as `atom(A)` or `codes(Codes, Tail)`, which asks for text in a form.
#[derive(Clone, Copy)]
pub(super) struct TextSink {
    form: Quotes,
    result: Term,
    tail: Term,
}

impl TextSink {
    pub fn of(machine: &Machine, sink: Term) -> Option<TextSink> {
        let form = Quotes::from_name(machine.atoms.text(machine.heap.functor(sink)?.name))?;
        match (machine.heap.args(sink), form) {
            (&[result], _) => Some(TextSink {
                form,
                result,
                tail: Term::NIL,
            }),
            (&[result, tail], Quotes::Codes | Quotes::Chars) => {
                Some(TextSink { form, result, tail })
            }
            _ => None,
        }
    }

    pub fn receive(self, machine: &mut Machine, text: &str) -> Outcome {
        let term = machine.text_in_form(text, self.form, self.tail)?;
        machine.unify(self.result, term)
    }
}

/// The arguments of a format: a list, or one argument by itself.
fn argument_list(machine: &mut Machine, arguments: Term) -> Outcome<Vec<Term>> {
    if machine.heap.skip_list(arguments).1 == Term::NIL {
        machine.expect_list(arguments)
    } else {
        Ok(vec![arguments])
    }
}

fn format_plain(machine: &mut Machine, format: Term) -> Outcome {
    format_to(machine, CURRENT_OUTPUT, format, Term::NIL)
}

fn format(machine: &mut Machine, format: Term, arguments: Term) -> Outcome {
    format_to(machine, CURRENT_OUTPUT, format, arguments)
}

fn format_to(machine: &mut Machine, sink: Term, format: Term, arguments: Term) -> Outcome {
    let format = machine.expect_text(format)?;
    let arguments = argument_list(machine, arguments)?;
    if let Some(sink) = TextSink::of(machine, sink) {
        let text = machine.format_to_text(&format, &arguments)?;
        return sink.receive(machine, &text);
    }
    let id = machine.output_stream(sink)?;
    let column = machine.services.streams.column(id);
    let (text, outcome) = machine.format_from_column(column, &format, &arguments);
    machine.write_text(id, &text).and(outcome)
}
