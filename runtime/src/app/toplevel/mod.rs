//! The interactive toplevel: reads queries, and shows their answers one at a time.

#[cfg(all(feature = "terminal", unix))]
mod completion;
mod plain;
#[cfg(all(feature = "terminal", unix))]
mod terminal;

use std::sync::atomic::Ordering;

use ferrolog_core::database::tracing::{Tracing, tracing};
use ferrolog_core::interpreter::remember_arguments;
use ferrolog_loader::workspace;
use ferrolog_machine::Machine;
use ferrolog_syntax::{Tree, is_graphic};

use super::options::Format;
use super::session::{Break, Flow, Question, Session};
use crate::answers::Style;

const BANNER: &str = concat!(
    "Ferrolog ",
    env!("CARGO_PKG_VERSION"),
    ". End a query with a full stop. `help.` explains, and `halt.` leaves.\n"
);

/// Where queries and requests for more answers come from.
trait Console {
    /// The next query; `None` at the end of input.
    fn read_query(&mut self, session: &mut Session) -> Flow<Option<Tree>>;

    /// Shows an answer that may not be the last, and says whether another is wanted.
    fn offer_more(&mut self, session: &mut Session, answer: &str) -> Flow<bool>;
}

/// Runs until the end of input or `halt/1`.
pub(super) fn run(session: &mut Session) -> Flow {
    session.style = Style::Named;
    workspace::make_interactive(&mut session.machine);
    load_opened(session)?;
    #[cfg(all(feature = "terminal", unix))]
    if let Some(terminal) = terminal::Terminal::open(&session.machine) {
        session.style = Style::Shortened;
        session.print_on_fresh_line(BANNER)?;
        return converse(session, terminal);
    }
    let plain = plain::Plain::open(session)?;
    converse(session, plain)
}

fn load_opened(session: &mut Session) -> Flow {
    let (machine, files) = (&mut session.machine, &session.options.opened);
    if files.is_empty() {
        return Ok(());
    }
    let files = Vec::from_iter(files.iter().map(|it| machine.atoms.intern(it).term()));
    let files = machine.heap.new_list(&files);
    let goal = machine.heap.new_compound(atom!("consult"), &[files]);
    match session.once(goal) {
        Err(cause @ (Break::Halt(_) | Break::Fatal(_))) => Err(cause),
        // The load has shown its errors, and kept the good clauses.
        _ => Ok(()),
    }
}

fn prompt(machine: &Machine) -> &'static str {
    match tracing(machine) {
        Tracing::Off => "?- ",
        _ => "[trace] ?- ",
    }
}

fn converse(session: &mut Session, mut console: impl Console) -> Flow {
    loop {
        remember_arguments(&mut session.machine);
        let outcome = match console.read_query(session) {
            Ok(None) => return Ok(()),
            Ok(Some(query)) => session.ask(&query, |session, question| {
                show_answers(session, question, &mut console)
            }),
            Err(cause) => Err(cause),
        };
        // An interrupted read shows first as an error of its stream.
        let interrupted = session.machine.interrupt.swap(false, Ordering::Relaxed);
        match outcome {
            Ok(()) => {}
            Err(cause @ (Break::Halt(_) | Break::Fatal(_))) => return Err(cause),
            Err(cause) => {
                let finished = session.finish_line();
                session.report(if interrupted { Break::Aborted } else { cause });
                finished?;
            }
        }
    }
}

fn show_answers(
    session: &mut Session,
    question: &mut Question,
    console: &mut impl Console,
) -> Flow {
    if session.options.format == Format::Json {
        return session.print_answers(question).map(drop);
    }
    while session.next(&mut question.query)? {
        let answer = session.answer(question)?;
        session.finish_line()?;
        if !question.query.has_alternatives(&session.machine) {
            // A full stop would run into a symbol before it.
            let space = if answer.ends_with(is_graphic) {
                " "
            } else {
                ""
            };
            return session.print(&format!("{answer}{space}.\n"));
        }
        if !console.offer_more(session, &format!("{answer} "))? {
            return session.print(".\n");
        }
        session.print(";\n")?;
    }
    session.print_on_fresh_line("false.\n")
}
