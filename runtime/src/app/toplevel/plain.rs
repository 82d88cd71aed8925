//! A toplevel on `user_input` as it comes, which it shares with the program.

use std::io::{self, IsTerminal};

use ferrolog_core::streams::{self, Input, StreamId};
use ferrolog_loader::Diagnostic;
use ferrolog_machine::{Machine, Outcome};
use ferrolog_syntax::Tree;

use super::{BANNER, Console, prompt};
use crate::app::session::{Break, Flow, Session, render};

pub(super) struct Plain {
    /// A pipe or a file gets no banner and no prompts.
    is_interactive: bool,
}

impl Plain {
    pub fn open(session: &mut Session) -> Flow<Plain> {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        if is_interactive {
            session.print_on_fresh_line(BANNER)?;
        }
        Ok(Plain { is_interactive })
    }
}

impl Console for Plain {
    fn read_query(&mut self, session: &mut Session) -> Flow<Option<Tree>> {
        if self.is_interactive {
            session.print_on_fresh_line(&format!("\n{}", prompt(&session.machine)))?;
        }
        let query = read_query(&mut session.machine);
        let query = session.check(query).map_err(|cause| match cause {
            Break::Error(message) => Break::Fatal(message),
            other => other,
        })?;
        query
            .transpose()
            .map_err(|message| Break::Error(render(&message)))
    }

    /// A `;` at the start of the next line asks for more. Anything else is the next query.
    fn offer_more(&mut self, session: &mut Session, answer: &str) -> Flow<bool> {
        session.print(answer)?;
        let wanted = streams::with_input(&mut session.machine, StreamId::INPUT, |input, _| {
            // A query that has read a term leaves the end of that line.
            if input.position.column > 0 {
                skip_blank_rest(input);
            }
            let wanted = input.peek() == Some(';');
            if wanted {
                input.take_until(1, |_| true);
            }
            wanted
        });
        let wanted = wanted.and_then(|wanted| {
            let skipped = wanted.then(|| skip_line_end(&mut session.machine));
            skipped.transpose().map(|_| wanted)
        });
        session.check(wanted)
    }
}

fn read_query(machine: &mut Machine) -> Outcome<Option<Result<Tree, Diagnostic>>> {
    let Some(query) = streams::try_read_term(machine, StreamId::INPUT)? else {
        return Ok(None);
    };
    skip_line_end(machine)?;
    Ok(Some(query.map_err(|located| {
        Diagnostic::error(format!("syntax error: {located}")).help(located.error.hint)
    })))
}

/// Passes over a blank rest of the line, which a query that reads must not see.
fn skip_line_end(machine: &mut Machine) -> Outcome {
    streams::with_input(machine, StreamId::INPUT, |input, _| skip_blank_rest(input))
}

fn skip_blank_rest(input: &mut Input) {
    while let Some(blank @ (' ' | '\t' | '\r' | '\n')) = input.peek() {
        input.take_until(1, |_| true);
        if blank == '\n' {
            break;
        }
    }
}
