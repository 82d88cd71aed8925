//! Writing terms (ISO 8.14.2).

use ferrolog_core::control::call_goal;
use ferrolog_core::errors::{self, in_context};
use ferrolog_core::options::Setting;
use ferrolog_core::streams::{self, STREAMS, StreamId};
use ferrolog_core::text::write_options::{asks_for_portray, text_with_options, variable_names};
use ferrolog_core::text::{self, WriteOptions};
use ferrolog_machine::{Exit, Functor, Machine, Outcome, Term};

use super::CURRENT_OUTPUT;

builtins! {
    /// Writes a term without quotes.
    effect "write" => write(term) reaches Streams [Protected, BindsNothing, Safe];
    /// Writes a term to Stream without quotes.
    effect "write" => write_to(stream, term) reaches Streams [Protected, BindsNothing, Safe];
    /// Writes a term and a newline.
    effect "writeln" => writeln(term) reaches Streams [BindsNothing, Safe];
    /// Writes a term and a newline to Stream.
    effect "writeln" => writeln_to(stream, term) reaches Streams [BindsNothing, Safe];
    /// Writes a term so that it reads back.
    effect "writeq" => writeq(term) reaches Streams [Protected, BindsNothing, Safe];
    /// Writes a term to Stream so that it reads back.
    effect "writeq" => writeq_to(stream, term) reaches Streams [Protected, BindsNothing, Safe];
    /// Writes a term so that it reads back under any operators.
    effect "write_canonical" => write_canonical(term) reaches Streams [Protected, BindsNothing, Safe];
    /// Writes a term to Stream so that it reads back under any operators.
    effect "write_canonical" => write_canonical_to(stream, term) reaches Streams [Protected, BindsNothing, Safe];
    /// Writes a term without operators or quotes.
    effect "display" => display(term) reaches Streams [Safe];
    /// Writes a term to Stream without operators or quotes.
    effect "display" => display_to(stream, term) reaches Streams [Safe];
    /// Writes a term as Options say.
    control "write_term" => write_term(term, options) reaches Streams [Protected, BindsNothing, Calls(&["$write_portrayed"]), Safe];
    /// Writes a term to Stream as Options say.
    control "write_term" => write_term_to(stream, term, options) reaches Streams [Protected, BindsNothing, Calls(&["$write_portrayed"]), Safe];
    /// `write_term/3` for a term that `portray/1` has been offered.
    effect "$write_term" => write_prepared(stream, term, options) reaches Streams [Safe];
    /// Writes a clause as source text, with its full stop.
    effect "portray_clause" => portray_clause(clause) reaches Streams [Safe];
    /// Writes a clause to Stream as source text, with its full stop.
    effect "portray_clause" => portray_clause_to(stream, clause) reaches Streams [Safe];
    /// The same, with the options `variable_names(Pairs)` and `indent(Columns)`.
    effect "portray_clause" => portray_clause_with(stream, clause, options) reaches Streams [Safe];
    /// Writes a newline.
    effect "nl" => nl() reaches Streams [Protected, BindsNothing, Safe];
    /// Writes a newline to Stream.
    effect "nl" => nl_to(stream) reaches Streams [Protected, BindsNothing, Safe];
}

const DISPLAY: WriteOptions = {
    let mut options = WriteOptions::CANONICAL;
    options.quoted = false;
    options
};

fn emit(machine: &mut Machine, id: StreamId, term: Term, options: &WriteOptions) -> Outcome {
    let text = text::term_to_text(machine, term, options)?;
    streams::write_text(machine, id, &text)
}

fn write(machine: &mut Machine, term: Term) -> Outcome {
    emit(
        machine,
        machine.services[&STREAMS].current_output,
        term,
        &WriteOptions::PLAIN,
    )
}

fn write_to(machine: &mut Machine, stream: Term, term: Term) -> Outcome {
    let id = streams::output_stream(machine, stream)?;
    emit(machine, id, term, &WriteOptions::PLAIN)
}

fn writeln(machine: &mut Machine, term: Term) -> Outcome {
    write(machine, term)?;
    nl(machine)
}

fn writeln_to(machine: &mut Machine, stream: Term, term: Term) -> Outcome {
    write_to(machine, stream, term)?;
    nl_to(machine, stream)
}

fn writeq(machine: &mut Machine, term: Term) -> Outcome {
    emit(
        machine,
        machine.services[&STREAMS].current_output,
        term,
        &WriteOptions::QUOTED,
    )
}

fn writeq_to(machine: &mut Machine, stream: Term, term: Term) -> Outcome {
    let id = streams::output_stream(machine, stream)?;
    emit(machine, id, term, &WriteOptions::QUOTED)
}

fn write_canonical(machine: &mut Machine, term: Term) -> Outcome {
    write_canonical_to(machine, CURRENT_OUTPUT, term)
}

fn write_canonical_to(machine: &mut Machine, stream: Term, term: Term) -> Outcome {
    let id = streams::output_stream(machine, stream)?;
    let text = text::canonical_text(machine, term)?;
    streams::write_text(machine, id, &text)
}

fn display(machine: &mut Machine, term: Term) -> Outcome {
    display_to(machine, CURRENT_OUTPUT, term)
}

fn display_to(machine: &mut Machine, stream: Term, term: Term) -> Outcome {
    let id = streams::output_stream(machine, stream)?;
    emit(machine, id, term, &DISPLAY)
}

fn write_term(machine: &mut Machine, term: Term, options: Term) -> Exit {
    start(
        machine,
        functor!("write_term", 2),
        [CURRENT_OUTPUT, term, options],
    )
}

fn write_term_to(machine: &mut Machine, stream: Term, term: Term, options: Term) -> Exit {
    start(machine, functor!("write_term", 3), [stream, term, options])
}

fn start(machine: &mut Machine, caller: Functor, [stream, term, options]: [Term; 3]) -> Exit {
    let portrays = asks_for_portray(machine, options);
    if in_context(machine, caller, portrays)? {
        let goal = machine
            .heap
            .new_compound(atom!("$write_portrayed"), &[stream, term, options]);
        return call_goal(machine, goal);
    }
    let outcome = write_prepared(machine, stream, term, options);
    in_context(machine, caller, outcome)?;
    machine.proceed()
}

fn write_prepared(machine: &mut Machine, stream: Term, term: Term, options: Term) -> Outcome {
    let id = streams::output_stream(machine, stream)?;
    let text = text_with_options(machine, term, options)?;
    streams::write_text(machine, id, &text)
}

fn portray_clause(machine: &mut Machine, clause: Term) -> Outcome {
    portray_clause_to(machine, CURRENT_OUTPUT, clause)
}

fn portray_clause_to(machine: &mut Machine, stream: Term, clause: Term) -> Outcome {
    let id = streams::output_stream(machine, stream)?;
    if clause.is_var() && !machine.program.dialect.choices().portrays_unbound_clause {
        return Err(errors::instantiation_error(machine));
    }
    let text = text::clause_text(machine, clause)?;
    streams::write_text(machine, id, &text)
}

fn portray_clause_with(
    machine: &mut Machine,
    stream: Term,
    clause: Term,
    options: Term,
) -> Outcome {
    const WIDEST_INDENT: usize = 1000;
    let id = streams::output_stream(machine, stream)?;
    let (mut names, mut indent) = (Vec::new(), String::new());
    for option in Setting::list(machine, options, atom!("write_option"))? {
        match option.name {
            atom!("variable_names") => names = variable_names(machine, option)?,
            atom!("indent") => indent = " ".repeat(option.count(machine, WIDEST_INDENT)?),
            _ => return option.refuse(machine),
        }
    }
    let text = text::clause_text_with_names(machine, clause, names)?;
    let mut pieces = text.split_inclusive('\n').flat_map(|line| [&indent, line]);
    pieces.try_for_each(|piece| streams::write_text(machine, id, piece))
}

fn nl(machine: &mut Machine) -> Outcome {
    streams::write_text(machine, machine.services[&STREAMS].current_output, "\n")
}

fn nl_to(machine: &mut Machine, stream: Term) -> Outcome {
    let id = streams::output_stream(machine, stream)?;
    streams::write_text(machine, id, "\n")
}
