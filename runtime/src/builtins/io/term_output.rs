//! Writing terms (ISO 8.14.2).

use super::CURRENT_OUTPUT;
use super::write_options::{asks_for_portray, text_with_options};
use crate::control::call_goal;
use crate::machine::{Exit, Functor, Machine, Outcome, Term};
use crate::streams::StreamId;
use crate::text::WriteOptions;

builtins! {
    /// Writes a term without quotes.
    effect "write" => write(term);
    /// Writes a term to Stream without quotes.
    effect "write" => write_to(stream, term);
    /// Writes a term and a newline.
    effect "writeln" => writeln(term);
    /// Writes a term and a newline to Stream.
    effect "writeln" => writeln_to(stream, term);
    /// Writes a term so that it reads back.
    effect "writeq" => writeq(term);
    /// Writes a term to Stream so that it reads back.
    effect "writeq" => writeq_to(stream, term);
    /// Writes a term so that it reads back under any operators.
    effect "write_canonical" => write_canonical(term);
    /// Writes a term to Stream so that it reads back under any operators.
    effect "write_canonical" => write_canonical_to(stream, term);
    /// Writes a term without operators or quotes.
    effect "display" => display(term);
    /// Writes a term to Stream without operators or quotes.
    effect "display" => display_to(stream, term);
    /// Writes a term as Options say.
    control "write_term" => write_term(term, options);
    /// Writes a term to Stream as Options say.
    control "write_term" => write_term_to(stream, term, options);
    /// `write_term/3` for a term that `portray/1` has been offered.
    effect "$write_term" => write_prepared(stream, term, options);
    /// Writes a clause as source text, with its full stop.
    effect "portray_clause" => portray_clause(clause);
    /// Writes a clause to Stream as source text, with its full stop.
    effect "portray_clause" => portray_clause_to(stream, clause);
    /// Writes a newline.
    effect "nl" => nl();
    /// Writes a newline to Stream.
    effect "nl" => nl_to(stream);
}

const DISPLAY: WriteOptions = {
    let mut options = WriteOptions::CANONICAL;
    options.quoted = false;
    options
};

fn emit(machine: &mut Machine, id: StreamId, term: Term, options: &WriteOptions) -> Outcome {
    let text = machine.term_to_text(term, options)?;
    machine.write_text(id, &text)
}

fn write(machine: &mut Machine, term: Term) -> Outcome {
    emit(
        machine,
        machine.services.streams.current_output,
        term,
        &WriteOptions::PLAIN,
    )
}

fn write_to(machine: &mut Machine, stream: Term, term: Term) -> Outcome {
    let id = machine.output_stream(stream)?;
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
        machine.services.streams.current_output,
        term,
        &WriteOptions::QUOTED,
    )
}

fn writeq_to(machine: &mut Machine, stream: Term, term: Term) -> Outcome {
    let id = machine.output_stream(stream)?;
    emit(machine, id, term, &WriteOptions::QUOTED)
}

fn write_canonical(machine: &mut Machine, term: Term) -> Outcome {
    write_canonical_to(machine, CURRENT_OUTPUT, term)
}

fn write_canonical_to(machine: &mut Machine, stream: Term, term: Term) -> Outcome {
    let id = machine.output_stream(stream)?;
    let text = machine.canonical_text(term)?;
    machine.write_text(id, &text)
}

fn display(machine: &mut Machine, term: Term) -> Outcome {
    display_to(machine, CURRENT_OUTPUT, term)
}

fn display_to(machine: &mut Machine, stream: Term, term: Term) -> Outcome {
    let id = machine.output_stream(stream)?;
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
    if machine.in_context(caller, portrays)? {
        let goal = machine
            .heap
            .new_compound(atom!("$write_portrayed"), &[stream, term, options]);
        return call_goal(machine, goal);
    }
    let outcome = write_prepared(machine, stream, term, options);
    machine.in_context(caller, outcome)?;
    machine.proceed()
}

fn write_prepared(machine: &mut Machine, stream: Term, term: Term, options: Term) -> Outcome {
    let id = machine.output_stream(stream)?;
    let text = text_with_options(machine, term, options)?;
    machine.write_text(id, &text)
}

fn portray_clause(machine: &mut Machine, clause: Term) -> Outcome {
    portray_clause_to(machine, CURRENT_OUTPUT, clause)
}

fn portray_clause_to(machine: &mut Machine, stream: Term, clause: Term) -> Outcome {
    let id = machine.output_stream(stream)?;
    if clause.is_var() && machine.program.dialect != ferrolog_syntax::Dialect::Swi {
        return Err(machine.instantiation_error());
    }
    let text = machine.clause_text(clause)?;
    machine.write_text(id, &text)
}

fn nl(machine: &mut Machine) -> Outcome {
    machine.write_text(machine.services.streams.current_output, "\n")
}

fn nl_to(machine: &mut Machine, stream: Term) -> Outcome {
    let id = machine.output_stream(stream)?;
    machine.write_text(id, "\n")
}
