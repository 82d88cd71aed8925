//! The toplevel, through a real pseudo-terminal.

use std::path::Path;
use std::process::Command;

use rexpect::reader::Options;
use rexpect::session::{PtySession, spawn_with_options};

use crate::support::{command, compiled, ferrolog};

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const CONTROL_C: &str = "\x03";
const CONTROL_D: &str = "\x04";

struct Terminal(PtySession);

impl Terminal {
    fn spawn(mut command: Command, home: &Path) -> Terminal {
        command
            .env("HOME", home)
            .env("TERM", "xterm")
            .env("NO_COLOR", "1");
        let options = Options::new().timeout_ms(Some(60_000));
        Terminal(spawn_with_options(command, options).unwrap())
    }

    fn start(command: Command, home: &Path) -> Terminal {
        let mut terminal = Terminal::spawn(command, home);
        terminal.expect("Ferrolog");
        terminal.expect("?- ");
        terminal
    }

    #[track_caller]
    fn expect(&mut self, text: &str) {
        self.0.exp_string(text).unwrap();
    }

    /// Types keys, and waits for a text.
    #[track_caller]
    fn press(&mut self, keys: &str, text: &str) {
        self.0.send(keys).and_then(|_| self.0.flush()).unwrap();
        self.expect(text);
    }

    /// Types keys, and waits for a whole reply and the next prompt.
    #[track_caller]
    fn finish(&mut self, keys: &str, reply: &str) {
        self.press(keys, &format!("{reply}\r\n"));
        self.expect("?- ");
    }

    fn leave(mut self, keys: &str) -> String {
        self.press(keys, "");
        self.0.exp_eof().unwrap();
        format!("{:?}", self.0.process_mut().wait().unwrap())
    }
}

#[test]
fn answers_come_one_at_a_time() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(ferrolog(&[]), home.path());
    terminal.finish("[sample].\r", "true.");
    terminal.finish("consult('guests.pl').\r", "true.");
    terminal.press("colour(X).\r", "X = red ");
    terminal.press(";", ";\r\nX = green ");
    terminal.press("x", "Enter to stop\r\nX = green ");
    terminal.finish(" ", "X = blue.");
    terminal.press("natural(N).\r", "N = 0 ");
    terminal.finish("\r", ".");
    terminal.finish("colour(pink).\r", "false.");
    assert!(terminal.leave("halt(3).\r").ends_with(" 3)"));
}

#[test]
fn queries_span_lines_and_survive_slips() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(ferrolog(&[]), home.path());
    terminal.press("X is 1 +\r", "|  ");
    terminal.finish("2.\r", "X = 3.");
    terminal.finish("X is 2 *\r3.\r", "X = 6.");
    terminal.press("X = 1. Y is 1 + 1.\r", "X = 1.\r\n\r\n");
    terminal.finish("", "Y = 2.");
    terminal.press("foo(a b).\r", "syntax error");
    terminal.expect("?- ");
    terminal.press(
        "atom_length(_, _).\r",
        "in atom_length/2: a variable is unbound",
    );
    terminal.expect("?- ");
    terminal.press("unfinished(\r", "|  ");
    terminal.press(CONTROL_C, "?- ");
    terminal.press("write(name), write(?), read(X).\r", "name?");
    terminal.finish("ann.\r", "X = ann.");
    assert!(terminal.leave(CONTROL_D).ends_with(" 0)"));
}

#[test]
fn lines_are_edited_and_history_outlasts_the_process() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(ferrolog(&[]), home.path());
    terminal.finish(&format!("X is 6 * 7.{LEFT}0\r"), "X = 420.");
    terminal.leave(CONTROL_D);
    let mut terminal = Terminal::start(ferrolog(&[]), home.path());
    terminal.finish(&format!("{UP}{LEFT}0\r"), "X = 4200.");
}

#[test]
fn control_c_returns_to_the_prompt_of_an_executable() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(compiled(&[]), home.path());
    terminal.finish("assertz(guest(ann)).\r", "true.");
    for wait in [
        "spin",
        "catch(spin, _, spin)",
        "repeat, fail",
        "read(_)",
        "sleep(1000)",
        "get_key_no_echo(_)",
        "_ is 7^(9*10^7)",
        "Y is 1 << 40000000, write(Y)",
    ] {
        terminal.press(&format!("X is 6 * 7, write(X), nl, {wait}.\r"), "42\r\n");
        terminal.finish(CONTROL_C, "Execution aborted.");
    }
    terminal.finish("guest(Who).\r", "Who = ann.");
}

#[test]
fn control_c_while_a_key_is_awaited_restores_the_terminal() {
    let script = "stty echo; trap : INT; \"$0\" run --interpret sample.pl -g \"$1\"; stty -a";
    // The prompt is flushed only once the terminal has been changed.
    let goal = "write(key), get_key_no_echo(_)";
    let shell = command("sh", &["-c", script, env!("CARGO_BIN_EXE_ferrolog"), goal]);
    let options = Options::new().timeout_ms(Some(60_000));
    let mut terminal = Terminal(spawn_with_options(shell, options).unwrap());
    terminal.expect("key");
    terminal.press(CONTROL_C, " icanon ");
    terminal.expect(" echo ");
}

#[test]
fn tab_completes_and_huge_answers_are_shortened() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(ferrolog(&[]), home.path());
    terminal.finish("[trace\t].\r", "true.");
    terminal.finish(
        "joi\t([a], [], L), atom_len\t(abc, N).\r",
        "L = [a], N = 3.",
    );
    terminal.press("numlist(1, 100000, L).\r", "% shortened");
    terminal.finish("", "...].");
    terminal.finish("numlist(1, 81, L).\r", ",80,81].");
}

#[test]
fn the_tracer_takes_single_keys() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(ferrolog(&["traced.pl"]), home.path());
    terminal.press("trace.\r", "[trace] ?- ");
    terminal.press("join([a], [], L).\r", "Call: (1) join([a],[],_L) ? ");
    terminal.press("?", "retry this goal");
    terminal.expect(" ? ");
    terminal.press(" ", "traced.pl:12: join([X|Xs], List, [X|Ys])");
    terminal.expect("Call: (2) join([],[],_Ys) ? ");
    terminal.press("\r", "Exit: (2) join([],[],[]) ? ");
    terminal.finish("l", "L = [a].");
    terminal.press("edge(X, Y).\r", "Call: (1) edge(_X,_Y) ? ");
    terminal.finish(CONTROL_C, "Execution aborted.");
    terminal.finish("notrace.\r", "true.");
    terminal.finish("edge(a, Y).\r", "Y = b.");
}

#[test]
fn a_program_that_reads_gets_the_line_editor() {
    let home = tempfile::tempdir().unwrap();
    let asking = || ferrolog(&["run", "--interpret", "asking.pl", "-g", "main"]);
    // The editor draws the prompt a second time, once it has the terminal.
    let prompt = |terminal: &mut Terminal| (0..2).for_each(|_| terminal.expect("number> "));
    let mut terminal = Terminal::spawn(asking(), home.path());
    prompt(&mut terminal);
    terminal.press("21.\r", "twice is 42");
    prompt(&mut terminal);
    terminal.press(&format!("{UP}{LEFT}0\r"), "twice is 420");
    prompt(&mut terminal);
    assert!(terminal.leave(CONTROL_D).ends_with(" 0)"));
    let mut terminal = Terminal::spawn(asking(), home.path());
    prompt(&mut terminal);
    assert!(terminal.leave(CONTROL_C).contains("SIGINT"));
}
