//! Line editing for a program that reads `user_input` on a terminal.
//!
//! The editor draws the whole line again at each key, so it has to know the program's prompt. That is
//! the unfinished line of the standard streams, which pass through here for the purpose.

use std::collections::VecDeque;
use std::env;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ferrolog_core::streams::{Buffering, Channel, KeyMode, Output, STREAMS, Stream, StreamId};
use ferrolog_machine::Machine;
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::termios::{self, LocalFlags, SetArg, SpecialCharacterIndices};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::signals;

/// How often a program that waits for a single key looks for Ctrl-C.
const INTERRUPT_POLL_MILLISECONDS: u16 = 50;
/// An unfinished line of more bytes is output, and no prompt.
const LONGEST_PROMPT: usize = 1000;
/// These cannot move their cursor.
const PLAIN_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

/// What stands before the cursor.
#[derive(Clone, Default)]
struct Line(Arc<Mutex<Vec<u8>>>);

impl Line {
    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Watched<W>(W, Line);

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.0.write(bytes)?;
        let (mut line, mut rest) = (self.1.bytes(), &bytes[..count]);
        if let Some(end) = rest.iter().rposition(|it| b"\r\n".contains(it)) {
            line.clear();
            rest = &rest[end + 1..];
        }
        if line.len() <= LONGEST_PROMPT {
            line.extend(rest);
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Does nothing unless the program talks to a terminal.
pub(super) fn install(machine: &mut Machine) {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return;
    }
    let line = Line::default();
    let input = Typed {
        interrupt: Arc::clone(&machine.interrupt),
        line: line.clone(),
        editor: None,
        unread: VecDeque::new(),
    };
    let streams = &mut machine.services[&STREAMS];
    streams.replace(
        StreamId::INPUT,
        Stream::reading("user_input", Box::new(input)),
    );
    let output = Box::new(Watched(io::stdout(), line.clone()));
    streams.replace(StreamId::OUTPUT, Stream::writing("user_output", output));
    if io::stderr().is_terminal() {
        let errors = Output::to_writer(Box::new(Watched(io::stderr(), line)), Buffering::None);
        streams.replace(
            StreamId::ERROR,
            Stream::new("user_error", Channel::Output(errors)),
        );
    }
}

/// Standard input, whose wait Ctrl-C ends.
struct Typed {
    interrupt: Arc<AtomicBool>,
    line: Line,
    /// Made at the first read. Its history lasts for the run.
    editor: Option<DefaultEditor>,
    unread: VecDeque<u8>,
}

impl Read for Typed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            let is_plain = env::var("TERM").is_ok_and(|it| PLAIN_TERMINALS.contains(&&*it));
            if is_plain || KeyMode::is_entered() || self.line.bytes().len() > LONGEST_PROMPT {
                return self.read_unedited(buffer);
            }
            self.unread = self.edit_line()?.into_bytes().into();
        }
        self.unread.read(buffer)
    }
}

impl Typed {
    /// A line with its end, or nothing at Ctrl-D.
    fn edit_line(&mut self) -> io::Result<String> {
        let prompt = String::from_utf8_lossy(&std::mem::take(&mut *self.line.bytes())).into_owned();
        let editor = match &mut self.editor {
            Some(editor) => editor,
            absent => {
                let config = Config::builder().auto_add_history(true).build();
                absent.insert(DefaultEditor::with_config(config).map_err(io::Error::other)?)
            }
        };
        loop {
            // From here on Ctrl-C is a key, so none can slip in between the test and the wait.
            let mode = single_keys()?;
            if self.interrupt.load(Ordering::Relaxed) {
                return Err(interrupted());
            }
            let typed = editor.readline(&prompt);
            drop(mode);
            match typed {
                Ok(line) => return Ok(line + "\n"),
                Err(ReadlineError::Eof) => return Ok(String::new()),
                Err(ReadlineError::Interrupted) => signals::pass_on_control_c(&self.interrupt),
                Err(ReadlineError::Io(error)) => return Err(error),
                Err(error) => return Err(io::Error::other(error)),
            }
        }
    }

    fn read_unedited(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let input = io::stdin();
        while !self.interrupt.load(Ordering::Relaxed) {
            let mut wanted = [PollFd::new(input.as_fd(), PollFlags::POLLIN)];
            if poll(&mut wanted, INTERRUPT_POLL_MILLISECONDS)? > 0 {
                return Ok(nix::unistd::read(&input, buffer)?);
            }
        }
        Err(interrupted())
    }
}

fn interrupted() -> io::Error {
    io::Error::other("interrupted")
}

/// While the result lives, each key arrives at once and is not shown.
pub(super) fn single_keys() -> nix::Result<Option<KeyMode>> {
    let saved = KeyMode::save();
    let mut mode = termios::tcgetattr(io::stdin())?;
    mode.local_flags -= LocalFlags::ICANON | LocalFlags::ECHO | LocalFlags::ISIG;
    mode.control_chars[SpecialCharacterIndices::VMIN as usize] = 1;
    mode.control_chars[SpecialCharacterIndices::VTIME as usize] = 0;
    termios::tcsetattr(io::stdin(), SetArg::TCSADRAIN, &mode)?;
    Ok(saved)
}
