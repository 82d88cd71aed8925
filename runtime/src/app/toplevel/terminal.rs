//! A toplevel on a terminal: line editing, history, single keys and Ctrl-C.

use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, mem};

use ferrolog_core::flags::FLAGS;
use ferrolog_core::streams::{KeyMode, STREAMS, Stream, StreamId};
use ferrolog_loader::{Diagnostic, SourceFile};
use ferrolog_machine::Machine;
use ferrolog_syntax::{ErrorKind, Reader, Tree};
use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::termios::{self, LocalFlags, SetArg, SpecialCharacterIndices};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::{Console, PROMPT};
use crate::app::session::{Break, Flow, Session, render, render_syntax_error};
use crate::app::signals;

const CONTINUATION_PROMPT: &str = "|  ";
const HISTORY_FILE: &str = ".ferrolog_history";
const HISTORY_ENTRIES: usize = 1000;
/// How often a program that waits for input looks for Ctrl-C.
const INTERRUPT_POLL_MILLISECONDS: u16 = 50;
const CONTROL_C: u8 = 3;
const CONTROL_D: u8 = 4;

pub(super) struct Terminal {
    editor: DefaultEditor,
    history: Option<PathBuf>,
    /// Text that was typed and is not yet part of a whole query.
    pending: String,
}

impl Terminal {
    /// Takes over the terminal and Ctrl-C, if there is a terminal.
    pub fn open(machine: &mut Machine) -> Option<Terminal> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return None;
        }
        let config = Config::builder().max_history_size(HISTORY_ENTRIES).ok()?;
        let mut editor = DefaultEditor::with_config(config.build()).ok()?;
        let history = env::home_dir().map(|home| home.join(HISTORY_FILE));
        if let Some(history) = &history {
            // There is none yet on the first run.
            let _ = editor.load_history(history);
        }
        let interrupt = &machine.interrupt;
        signals::interrupt_on_control_c(interrupt).ok()?;
        let input = Box::new(InterruptibleInput(interrupt.clone()));
        let streams = &mut machine.services[&STREAMS];
        streams.replace(StreamId::INPUT, Stream::reading("user_input", input));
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
        loop {
            if let Some(query) = self.take_query(&session.machine) {
                session.machine.interrupt.store(false, Ordering::Relaxed);
                return query.map(Some);
            }
            let is_first_line = self.pending.is_empty();
            let prompt = if is_first_line {
                PROMPT
            } else {
                CONTINUATION_PROMPT
            };
            let _mode = KeyMode::save();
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

/// While the result lives, each key arrives at once and is not shown.
fn single_keys() -> nix::Result<Option<KeyMode>> {
    let saved = KeyMode::save();
    let mut mode = termios::tcgetattr(io::stdin())?;
    mode.local_flags -= LocalFlags::ICANON | LocalFlags::ECHO | LocalFlags::ISIG;
    mode.control_chars[SpecialCharacterIndices::VMIN as usize] = 1;
    mode.control_chars[SpecialCharacterIndices::VTIME as usize] = 0;
    termios::tcsetattr(io::stdin(), SetArg::TCSADRAIN, &mode)?;
    Ok(saved)
}

/// Standard input for the program, whose wait Ctrl-C ends.
struct InterruptibleInput(Arc<AtomicBool>);

impl Read for InterruptibleInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let input = io::stdin();
        while !self.0.load(Ordering::Relaxed) {
            let mut wanted = [PollFd::new(input.as_fd(), PollFlags::POLLIN)];
            if poll(&mut wanted, INTERRUPT_POLL_MILLISECONDS)? > 0 {
                return Ok(nix::unistd::read(&input, buffer)?);
            }
        }
        Err(io::Error::other("interrupted"))
    }
}
