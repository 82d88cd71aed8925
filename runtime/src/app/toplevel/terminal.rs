//! A toplevel on a terminal: line editing, history, single keys and Ctrl-C.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::{env, mem};

use ferrolog_core::flags::FLAGS;
use ferrolog_core::streams::KeyMode;
use ferrolog_loader::{Diagnostic, SourceFile};
use ferrolog_machine::Machine;
use ferrolog_syntax::{ErrorKind, Reader, Tree};
use nix::errno::Errno;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::completion::Names;
use super::{Console, prompt};
use crate::app::line_editor::single_keys;
use crate::app::session::{Break, Flow, Session, render, render_syntax_error};
use crate::app::signals;

const CONTINUATION_PROMPT: &str = "|  ";
const HISTORY_FILE: &str = ".ferrolog_history";
const HISTORY_ENTRIES: usize = 1000;
const CONTROL_C: u8 = 3;
const CONTROL_D: u8 = 4;

pub(super) struct Terminal {
    editor: Editor<Names, FileHistory>,
    history: Option<PathBuf>,
    /// Text that was typed and is not yet part of a whole query.
    pending: String,
}

impl Terminal {
    /// Takes over the terminal and Ctrl-C, if there is a terminal.
    pub fn open(machine: &Machine) -> Option<Terminal> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return None;
        }
        let config = Config::builder().max_history_size(HISTORY_ENTRIES).ok()?;
        let mut editor =
            Editor::with_config(config.completion_type(CompletionType::List).build()).ok()?;
        let history = env::home_dir().map(|home| home.join(HISTORY_FILE));
        if let Some(history) = &history {
            // There is none yet on the first run.
            let _ = editor.load_history(history);
        }
        signals::interrupt_on_control_c(&machine.interrupt).ok()?;
        Some(Terminal {
            editor,
            history,
            pending: String::new(),
        })
    }

    /// Takes the first query out of the pending text, once that holds all of it.
    fn take_query(&mut self, machine: &Machine) -> Option<Flow<Tree>> {
        let mut reader = Reader::new(&self.pending);
        let Some(query) = reader.next_term(&machine.services[&FLAGS].syntax) else {
            self.pending.clear();
            return None;
        };
        if matches!(&query, Err(error) if error.kind == ErrorKind::UnexpectedEnd) {
            return None;
        }
        let rest = self.pending.split_off(reader.offset());
        let text = mem::replace(&mut self.pending, rest);
        self.remember(text.trim());
        Some(query.map_err(|error| {
            Break::Error(render_syntax_error(SourceFile::new("query", &text), error))
        }))
    }

    /// History is a convenience, so a file that cannot be written is passed over.
    fn remember(&mut self, query: &str) {
        if let (Ok(true), Some(file)) = (self.editor.add_history_entry(query), &self.history) {
            let _ = self.editor.append_history(file);
        }
    }
}

impl Console for Terminal {
    fn read_query(&mut self, session: &mut Session) -> Flow<Option<Tree>> {
        session.print_on_fresh_line("\n")?;
        self.editor
            .set_helper(Some(Names::of(&mut session.machine)));
        loop {
            if let Some(query) = self.take_query(&session.machine) {
                session.machine.interrupt.store(false, Ordering::Relaxed);
                return query.map(Some);
            }
            let is_first_line = self.pending.is_empty();
            let prompt = if is_first_line {
                prompt(&session.machine)
            } else {
                CONTINUATION_PROMPT
            };
            let _mode = KeyMode::save();
            ferrolog_core::turns::stand_aside(&mut session.machine);
            match self.editor.readline(prompt) {
                Ok(line) => self.pending += &(line + "\n"),
                Err(ReadlineError::Interrupted) => self.pending.clear(),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    return Err(Break::Error(unreadable("the input is not UTF-8")));
                }
                Err(error) => return Err(Break::Fatal(unreadable(error))),
            }
        }
    }

    fn offer_more(&mut self, session: &mut Session, answer: &str) -> Flow<bool> {
        let _keys = single_keys().map_err(|error| Break::Fatal(unreadable(error)))?;
        session.print(answer)?;
        loop {
            let mut keys = [0; 64];
            // Keys that arrive together, such as `;` and Enter, count as the first of them.
            match nix::unistd::read(io::stdin(), &mut keys).map(|count| keys[..count].first()) {
                Ok(Some(b';' | b' ' | b'n' | b'\t')) => return Ok(true),
                Ok(Some(b'\r' | b'\n' | b'.' | b'q' | &CONTROL_C | &CONTROL_D) | None) => {
                    return Ok(false);
                }
                Ok(Some(_)) => session.print(&format!(
                    "\n`;` for the next answer, Enter to stop\n{answer}"
                ))?,
                Err(Errno::EINTR) => {}
                Err(error) => return Err(Break::Fatal(unreadable(error))),
            }
        }
    }
}

fn unreadable(cause: impl std::fmt::Display) -> String {
    let message = format!("cannot read from the terminal: {cause}");
    render(&Diagnostic::error(message))
}
