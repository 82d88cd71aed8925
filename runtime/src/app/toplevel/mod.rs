//! The interactive toplevel: reads queries, and shows their answers one at a time.

mod plain;
#[cfg(all(feature = "terminal", unix))]
mod terminal;

use std::sync::atomic::Ordering;

use ferrolog_syntax::{Tree, is_graphic};

use super::options::Format;
use super::session::{Break, Flow, Question, Session};

const PROMPT: &str = "?- ";
const BANNER: &str = concat!(
    "Ferrolog ",
    env!("CARGO_PKG_VERSION"),
    ". End a query with a full stop. `;` asks for the next answer, and `halt.` leaves.\n"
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
    #[cfg(all(feature = "terminal", unix))]
    if let Some(terminal) = terminal::Terminal::open(&mut session.machine) {
        session.print_on_fresh_line(BANNER)?;
        return converse(session, terminal);
    }
    let plain = plain::Plain::open(session)?;
    converse(session, plain)
}

fn converse(session: &mut Session, mut console: impl Console) -> Flow {
    loop {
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
