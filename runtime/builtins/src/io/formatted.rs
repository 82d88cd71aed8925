//! `format/1,2,3`, and the sinks that collect output as text.

use ferrolog_core::arguments::expect_list;
use ferrolog_core::control::call_goal;
use ferrolog_core::errors::in_context;
use ferrolog_core::modules;
use ferrolog_core::streams::{self, STREAMS};
use ferrolog_core::text::conversion::{expect_code, expect_text, text_in_form, with_buffer};
use ferrolog_core::text::{self, ArgumentUse, Format};
use ferrolog_machine::{Atom, AtomText, Exit, Functor, Machine, Outcome, Term, succeed_if};
use ferrolog_syntax::Quotes;
use smallvec::SmallVec;

use super::CURRENT_OUTPUT;

builtins! {
    /// Writes a format that takes no arguments.
    control "format" => format_plain(format) reaches Streams [Calls(&["$format_with_hooks", "$format_with_own"]), Safe];
    /// Writes Arguments as the directives of Format say.
    control "format" => format(format as ':', arguments) reaches Streams [Calls(&["$format_with_hooks", "$format_with_own"]), Safe];
    /// Formats to a stream, or to `atom(A)`, `string(S)`, `codes(Cs)` or `chars(Cs)`.
    control "format" => format_to(sink, format as ':', arguments) [Calls(&["$format_with_hooks", "$format_with_own"]), Safe];
    /// `format/3` for a format that calls no goal, or whose goals have been called, or for its pieces.
    effect "$format" => format_prepared(sink, format, arguments) reaches Streams [Safe];
    /// `format/2` itself knows the letter with this code.
    effect "$is_format_directive" => is_format_directive(code) [Safe];
}

fn is_format_directive(machine: &mut Machine, code: Term) -> Outcome {
    succeed_if(text::is_directive(expect_code(machine, code)?))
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
        let form = match machine.heap.functor(sink)?.name {
            atom!("atom") => Quotes::Atom,
            atom!("string") => Quotes::String,
            atom!("codes") => Quotes::Codes,
            atom!("chars") => Quotes::Chars,
            _ => return None,
        };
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
        let term = text_in_form(machine, text, self.form, self.tail)?;
        machine.unify(self.result, term)
    }
}

/// The arguments of a format: a list, or one argument by itself.
#[inline(always)]
fn argument_list(machine: &mut Machine, arguments: Term) -> Outcome<SmallVec<[Term; 8]>> {
    let (mut few, mut rest) = (SmallVec::new(), arguments);
    while few.len() < few.inline_size()
        && let Some((first, tail)) = machine.heap.as_cons(rest)
    {
        few.push(first);
        rest = tail;
    }
    if rest == Term::NIL {
        Ok(few)
    } else if machine.heap.skip_list(rest).1 == Term::NIL {
        expect_list(machine, arguments).map(SmallVec::from_vec)
    } else {
        Ok(SmallVec::from_slice(&[arguments]))
    }
}

fn format_text(machine: &mut Machine, format: Term) -> Outcome<AtomText> {
    match format.as_atom().filter(|&it| it != Atom::NIL) {
        Some(atom) => Ok(machine.atoms.shared_text(atom)),
        None => expect_text(machine, format).map(|it| AtomText::Shared(it.into())),
    }
}

fn format_plain(machine: &mut Machine, format: Term) -> Exit {
    start(
        machine,
        functor!("format", 1),
        CURRENT_OUTPUT,
        format,
        Term::NIL,
    )
}

fn format(machine: &mut Machine, format: Term, arguments: Term) -> Exit {
    start(
        machine,
        functor!("format", 2),
        CURRENT_OUTPUT,
        format,
        arguments,
    )
}

fn format_to(machine: &mut Machine, sink: Term, format: Term, arguments: Term) -> Exit {
    start(machine, functor!("format", 3), sink, format, arguments)
}

fn start(
    machine: &mut Machine,
    caller: Functor,
    sink: Term,
    format: Term,
    arguments: Term,
) -> Exit {
    let rest = write_or_defer(machine, sink, format, arguments);
    match in_context(machine, caller, rest)? {
        Some(goal) => call_goal(machine, goal),
        None => machine.proceed(),
    }
}

/// Writes a format, unless it calls goals: then the result is the goal that does it all.
fn write_or_defer(
    machine: &mut Machine,
    sink: Term,
    format: Term,
    arguments: Term,
) -> Outcome<Option<Term>> {
    let (module, format) = modules::strip(&machine.heap, atom!("user"), format);
    let text = format_text(machine, format)?;
    let arguments = argument_list(machine, arguments)?;
    if !ArgumentUse::calls_goals(&text) {
        return write(machine, sink, Format::Text(&text), &arguments).map(|()| None);
    }
    if text::has_own_directive(&text) {
        let heap = &mut machine.heap;
        let parts = [
            sink,
            heap.new_compound(atom!(":"), &[module.term(), format]),
            heap.new_list(&arguments),
        ];
        return Ok(Some(heap.new_compound(atom!("$format_with_own"), &parts)));
    }
    let goal = machine.heap.new_compound(atom!("goal"), &[module.term()]);
    let name = |kind| match kind {
        ArgumentUse::Value => atom!("value").term(),
        ArgumentUse::Print => atom!("print").term(),
        ArgumentUse::Goal => goal,
    };
    let uses: Vec<Term> = ArgumentUse::of(&text).into_iter().map(name).collect();
    let parts = [
        sink,
        format,
        machine.heap.new_list(&arguments),
        machine.heap.new_list(&uses),
    ];
    Ok(Some(
        machine
            .heap
            .new_compound(atom!("$format_with_hooks"), &parts),
    ))
}

fn format_prepared(machine: &mut Machine, sink: Term, format: Term, arguments: Term) -> Outcome {
    let outcome = if machine
        .heap
        .functor(format)
        .is_some_and(|it| it.name == atom!("$pieces"))
    {
        argument_list(machine, arguments)
            .and_then(|it| write(machine, sink, Format::Pieces(format), &it))
    } else {
        format_text(machine, format).and_then(|format| {
            let arguments = argument_list(machine, arguments)?;
            write(machine, sink, Format::Text(&format), &arguments)
        })
    };
    let caller = if sink == CURRENT_OUTPUT {
        functor!("format", 2)
    } else {
        functor!("format", 3)
    };
    in_context(machine, caller, outcome)
}

fn write(machine: &mut Machine, sink: Term, format: Format, arguments: &[Term]) -> Outcome {
    with_buffer(machine, |machine, text| {
        if let Some(sink) = TextSink::of(machine, sink) {
            text::format_from_column(machine, (text, 0), format, arguments)?;
            return sink.receive(machine, text);
        }
        let id = streams::output_stream(machine, sink)?;
        let column = machine.services[&STREAMS].column(id);
        let outcome = text::format_from_column(machine, (text, column), format, arguments);
        streams::write_text(machine, id, text).and(outcome)
    })
}
