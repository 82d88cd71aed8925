//! One run of a program: start-up, then a goal, a query or the toplevel.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;

use ferrolog_core::control::{Query, Solution};
use ferrolog_core::database::tracing::{Tracing, tracing};
use ferrolog_core::flags::FLAGS;
use ferrolog_core::streams::{self, STREAMS, Sinks, Stream, StreamId};
use ferrolog_core::{backtrace, database, modules, text};
use ferrolog_core::{errands, turns};
use ferrolog_loader::{Diagnostic, Place, SourceFile, uncaught};
use ferrolog_machine::{Machine, Outcome, Procedure, RootCell, Stop, Term};
use ferrolog_syntax::{Node, Syntax, SyntaxError, Tree, parse_term};

use super::options::{Format, Options, Task};
use super::{ERROR_STATUS, FAILURE_STATUS, toplevel};
use crate::answers::{self, Answer, Style};

/// A reader that has seen enough is no error.
const CLOSED_PIPE_STATUS: u8 = 0;

/// Addresses to reserve at the start. Specialised code has to leave for the heap to grow, and a
/// search that has left goes on as general code.
const FIRST_HEAP_BYTES: usize = 4 << 20;

/// What cuts a task short.
pub(super) enum Break {
    /// The process is to end with this status.
    Halt(u8),
    /// Ctrl-C, or `abort/0`.
    Aborted,
    /// A rendered message, which ends in a line break.
    Error(String),
    /// Like an error, but standard input or output is lost, so the toplevel cannot go on.
    Fatal(String),
}

pub(super) type Flow<T = ()> = Result<T, Break>;

/// A query whose answers are being printed.
pub(super) struct Question {
    pub query: Query,
    /// The variables shown. The query keeps the list of their values.
    names: Vec<String>,
}

pub(super) struct Session<'a> {
    pub machine: Box<Machine>,
    pub options: &'a Options,
    /// Standard output, wherever the program's own output has been sent.
    output: Box<dyn Write>,
    pub style: Style,
}

impl Session<'_> {
    pub fn new<'a>(
        mut machine: Box<Machine>,
        options: &'a Options,
        stack: usize,
        sinks: &Sinks,
    ) -> Session<'a> {
        machine.native_stack = stack;
        machine.memory_limit = options.memory_limit;
        // A refusal only means that the heap grows later.
        let first_heap = FIRST_HEAP_BYTES.min(options.memory_limit / 8);
        machine.heap.try_reserve(first_heap / size_of::<Term>());
        machine.services[&FLAGS].argv = options.arguments.clone();
        machine.services[&STREAMS].share_sinks(sinks.clone());
        backtrace::keep(&mut machine);
        let is_joined = errors_join_output();
        let (output, to_errors): (Box<dyn Write>, &[_]) = match options.format {
            Format::Text => (Box::new(io::stdout()), &[StreamId::ERROR]),
            Format::Json => (
                divert_output(&mut machine),
                &[StreamId::ERROR, StreamId::OUTPUT],
            ),
        };
        for &id in to_errors {
            if let Some(stream) = machine.services[&STREAMS].get(id) {
                stream.is_result = is_joined;
            }
        }
        Session {
            machine,
            options,
            output,
            style: Style::Exact,
        }
    }

    /// Runs to the end, and returns the exit status.
    pub fn run(mut self, task: &dyn Fn(&mut Session) -> Flow<bool>) -> u8 {
        let started = self.once(ferrolog_loader::START_GOAL.term());
        let ending = started.and_then(|_| task(&mut self));
        let ending = ending.map(|succeeded| if succeeded { 0 } else { FAILURE_STATUS });
        let status = ending.unwrap_or_else(|cause| self.report(cause));
        let ending = self.run_halt_goals();
        let status = ending.map_or_else(|cause| self.report(cause), |()| status);
        let flushed = streams::flush_streams(&mut self.machine);
        let status = match self.check(flushed) {
            Err(cause @ Break::Error(_)) => self.report(cause),
            _ => status,
        };
        // The process is about to end, and freeing a large database would only delay it.
        std::mem::forget(self.machine);
        status
    }

    /// Runs the goals given to `at_halt/1`, without loading its library for a program that has none.
    fn run_halt_goals(&mut self) -> Flow {
        let goals = Procedure {
            module: atom!("$library/halting"),
            functor: functor!("halt_goal", 1),
        };
        if database::own_kind(&self.machine, goals) == database::Kind::Dynamic {
            self.once(atom!("$run_halt_goals").term())?;
        }
        Ok(())
    }

    fn consult(&mut self, file: &str) -> Flow {
        let name = self.machine.atoms.intern(file).term();
        let goal = self.machine.heap.new_compound(atom!("consult"), &[name]);
        self.once(goal).map(drop).map_err(|cause| {
            let is_absent = [file, &format!("{file}.pl")]
                .iter()
                .all(|it| !Path::new(it).exists());
            match cause {
                Break::Error(_) if is_absent => {
                    let message = format!("cannot read `{file}`: there is no such file");
                    Break::Error(render(&Diagnostic::error(message)))
                }
                cause => cause,
            }
        })
    }

    /// Does what the options ask, and says whether that succeeded.
    pub fn perform(&mut self) -> Flow<bool> {
        self.options
            .consult
            .iter()
            .try_for_each(|file| self.consult(file))?;
        match &self.options.task {
            Task::Goal(goal) => self.solve(goal),
            Task::Query(query) => {
                let syntax = &self.machine.services[&FLAGS].syntax;
                let query = parse("query", query, syntax).map_err(Break::Error)?;
                self.ask(&query, Session::print_answers)
            }
            Task::Toplevel | Task::Help => toplevel::run(self).map(|()| true),
        }
    }

    /// Runs a goal once.
    pub fn solve(&mut self, text: &str) -> Flow<bool> {
        let syntax = &self.machine.services[&FLAGS].syntax;
        let goal = parse("goal", text, syntax).map_err(Break::Error)?;
        let goal = text::term_from_tree(&mut self.machine, &goal);
        let (goal, _) = self.check(goal)?;
        let succeeded = self.once(goal)?;
        if !succeeded && self.options.is_main {
            let named = (text != "'$main'").then(|| format!("`{text}` "));
            let message = format!("the main goal {}failed", named.unwrap_or_default());
            self.report(Break::Error(render(&Diagnostic::error(message))));
        }
        Ok(succeeded)
    }

    /// Prints answers up to the limit, and says whether there was one.
    pub fn print_answers(&mut self, question: &mut Question) -> Flow<bool> {
        let mut count = 0;
        while self.options.limit != Some(count) && self.next(&mut question.query)? {
            let answer = self.answer(question)?;
            self.print_on_fresh_line(&(answer + "\n"))?;
            count += 1;
        }
        if count == 0 && self.options.format == Format::Text {
            self.print_on_fresh_line("false\n")?;
        }
        Ok(count > 0)
    }

    pub fn once(&mut self, goal: Term) -> Flow<bool> {
        let mut query = Query::start(&mut self.machine, goal, Term::NIL);
        let found = self.next(&mut query);
        self.close(query, found)
    }

    /// Starts a query, lets `action` take its answers, and ends it.
    pub fn ask<T>(
        &mut self,
        query: &Tree,
        action: impl FnOnce(&mut Self, &mut Question) -> Flow<T>,
    ) -> Flow<T> {
        let built = text::term_from_tree(&mut self.machine, query);
        let (goal, variables) = self.check(built)?;
        let goal = ferrolog_loader::expand_query(&mut self.machine, goal);
        let mut goal = self.check(goal)?;
        if tracing(&self.machine) != Tracing::Off || starts_tracer(query) {
            goal = traced(&mut self.machine, goal, query, &variables);
        }
        let (names, values) = answers::shown_variables(query, &variables);
        let values = self.machine.heap.new_list(&values);
        let query = Query::start(&mut self.machine, goal, values);
        let mut question = Question { query, names };
        let outcome = action(self, &mut question);
        self.close(question.query, outcome)
    }

    fn close<T>(&mut self, query: Query, outcome: Flow<T>) -> Flow<T> {
        // After `halt/1` nothing more runs, cleanup handlers included.
        if !matches!(outcome, Err(Break::Halt(_))) {
            query.close(&mut self.machine);
        }
        outcome
    }

    /// Looks for the next solution, and says whether there is one.
    pub fn next(&mut self, query: &mut Query) -> Flow<bool> {
        match query.next(&mut self.machine) {
            Solution::Found => Ok(true),
            Solution::Exhausted => Ok(false),
            Solution::Exception(ball) => Err(self.uncaught(ball)),
            Solution::Halt(status) => Err(Break::Halt(status as u8)),
            Solution::Interrupted => {
                turns::cancel_started(&self.machine);
                Err(Break::Aborted)
            }
            Solution::Aborted => Err(Break::Aborted),
        }
    }

    /// The present answer in the chosen format, with the constraints that remain; `undefined` is one.
    pub fn answer(&mut self, question: &Question) -> Flow<String> {
        let values = question.query.kept(&self.machine);
        let is_undefined = self.machine.heap.root(RootCell::Delays) != Term::NIL;
        let has_collectors = self.machine.services[&FLAGS]
            .changed
            .iter()
            .any(|it| it.0 == atom!("$has_collectors"));
        if !self.machine.heap.has_attributed() && !is_undefined && !has_collectors {
            return self.format(&question.names, values, Term::NIL);
        }
        let heap = &mut self.machine.heap;
        let arguments = [values, heap.new_var(), heap.new_var()];
        let goal = heap.new_compound(atom!("$answer_constraints"), &arguments);
        let mut projection = Query::start(&mut self.machine, goal, goal);
        let text = self.next(&mut projection).and_then(|found| {
            let goal = projection.kept(&self.machine);
            let [values, copy, goals] = [0, 1, 2].map(|it| self.machine.heap.arg(goal, it));
            let (values, goals) = if found {
                (copy, goals)
            } else {
                (values, Term::NIL)
            };
            let goals = match is_undefined {
                true => self.machine.heap.new_cons(atom!("undefined").term(), goals),
                false => goals,
            };
            self.format(&question.names, values, goals)
        });
        self.close(projection, text)
    }

    fn format(&mut self, names: &[String], values: Term, constraints: Term) -> Flow<String> {
        let answer = Answer {
            names,
            values,
            constraints,
        };
        let text = match self.options.format {
            Format::Text => answer.text(&mut self.machine, self.style),
            Format::Json => answer.json(&mut self.machine),
        };
        text.map_err(|cause| Break::Error(render(&Diagnostic::error(cause.to_string()))))
    }

    /// Ends a line that the program left unfinished, and sends out all that it has written.
    pub fn finish_line(&mut self) -> Flow {
        let machine = &mut self.machine;
        let mut outcome = Ok(());
        if machine.services[&STREAMS].column(StreamId::OUTPUT) > 0 {
            outcome = streams::write_text(machine, StreamId::OUTPUT, "\n");
        }
        let outcome = outcome.and_then(|()| streams::flush_stream(machine, StreamId::OUTPUT));
        self.check(outcome)
    }

    pub fn print_on_fresh_line(&mut self, text: &str) -> Flow {
        self.finish_line()?;
        self.print(text)
    }

    pub fn print(&mut self, text: &str) -> Flow {
        let written = self.output.write_all(text.as_bytes());
        written.and_then(|()| self.output.flush()).map_err(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                return Break::Halt(CLOSED_PIPE_STATUS);
            }
            let message = format!("cannot write to standard output: {error}");
            Break::Fatal(render(&Diagnostic::error(message)))
        })
    }

    /// Turns what a step outside any query threw into a break.
    pub fn check<T>(&mut self, outcome: Outcome<T>) -> Flow<T> {
        outcome.map_err(|stop| match stop {
            Stop::Throw if self.machine.ball == errands::ABANDONED => {
                turns::take_halt(&self.machine).map_or(Break::Aborted, |it| Break::Halt(it as u8))
            }
            Stop::Throw => self.uncaught(self.machine.ball),
            _ => Break::Halt(CLOSED_PIPE_STATUS),
        })
    }

    fn uncaught(&mut self, ball: Term) -> Break {
        let explanation = answers::explain(&mut self.machine, ball);
        let origin = uncaught::Origin::of(&mut self.machine, ball);
        let message = self.own_wording(ball).unwrap_or(explanation.message);
        let message = Diagnostic::error(message).help(explanation.help);
        let ball = explanation.ball.as_deref();
        Break::Error(origin.render(&self.machine, message, ball, super::wants_colour()))
    }

    /// What the program's `prolog:error_message//1` says of an error.
    fn own_wording(&mut self, ball: Term) -> Option<String> {
        let machine = &mut *self.machine;
        modules::of(machine).get("prolog")?;
        let text = machine.heap.new_var();
        let goal = machine
            .heap
            .new_compound(atom!("$own_error_text"), &[ball, text]);
        let mut query = Query::start(machine, goal, text);
        let is_found = query.next(machine) == Solution::Found;
        let text = machine
            .heap
            .string(query.kept(machine))
            .filter(|_| is_found)
            .map(str::to_owned);
        query.close(machine);
        text
    }

    /// Tells the user of a break, and returns the exit status that goes with it.
    pub fn report(&mut self, cause: Break) -> u8 {
        let message = match cause {
            Break::Halt(status) => return status,
            Break::Aborted => "Execution aborted.\n".into(),
            Break::Error(message) | Break::Fatal(message) => message,
        };
        // What the program wrote comes first. If that fails too, the first error matters more.
        let _ = streams::flush_stream(&mut self.machine, StreamId::OUTPUT);
        let shares_line = self.machine.services[&STREAMS].column(StreamId::OUTPUT) > 0
            && (io::stdout().is_terminal() || self.options.format == Format::Json);
        let line_end = if shares_line { "\n" } else { "" };
        let _ = write!(io::stderr(), "{line_end}{message}");
        ERROR_STATUS
    }
}

/// Whether a query calls `trace/0` itself, after which its own goals are to be shown too.
fn starts_tracer(query: &Tree) -> bool {
    let first = |it: (_, Node)| match it.1 {
        Node::Compound(",", &[first, _]) => query.node(first) == Node::Atom("trace"),
        _ => false,
    };
    query.nodes().any(first)
}

/// The goal that runs a query under the tracer, with the names of its variables.
fn traced(machine: &mut Machine, goal: Term, query: &Tree, variables: &[Term]) -> Term {
    let names = query
        .variables()
        .iter()
        .zip(variables)
        .map(|(written, &variable)| {
            let name = machine.atoms.intern(&written.name).term();
            machine.heap.new_compound(atom!("="), &[name, variable])
        });
    let names = Vec::from_iter(names);
    let (names, runner) = (
        machine.heap.new_list(&names),
        machine.atoms.intern("$trace_query"),
    );
    machine.heap.new_compound(runner, &[goal, names])
}

/// Whether standard error and standard output are one pipe or file, as after `2>&1`.
fn errors_join_output() -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let [output, errors] = [rustix::stdio::stdout(), rustix::stdio::stderr()].map(|it| {
            let file = std::fs::File::from(it.try_clone_to_owned().ok()?);
            file.metadata().ok().map(|it| (it.dev(), it.ino()))
        });
        output.is_some() && output == errors
    }
    #[cfg(not(unix))]
    false
}

/// Sends the program's output to standard error, and returns the real standard output.
fn divert_output(machine: &mut Machine) -> Box<dyn Write> {
    let diverted = Stream::writing("user_output", Box::new(io::stderr()));
    machine.services[&STREAMS].replace(StreamId::OUTPUT, diverted);
    // Child processes write to the descriptor, not to the stream.
    #[cfg(unix)]
    if let Ok(original) = rustix::stdio::stdout().try_clone_to_owned()
        && rustix::stdio::dup2_stdout(io::stderr()).is_ok()
    {
        return Box::new(std::fs::File::from(original));
    }
    Box::new(io::stdout())
}

/// Reads the text of a goal. An error is a rendered message.
pub fn read_goal(goal: &str, syntax: &Syntax) -> Result<Tree, String> {
    parse("goal", goal, syntax)
}

fn parse(name: &str, text: &str, syntax: &Syntax) -> Result<Tree, String> {
    let source = SourceFile::new(name, text);
    parse_term(source.text(), syntax).map_err(|error| render_syntax_error(source, error))
}

pub(super) fn render_syntax_error(source: SourceFile, error: SyntaxError) -> String {
    let place = Place {
        file: Arc::new(source),
        span: error.span,
    };
    let message = format!("syntax error: {}", error.message);
    render(&Diagnostic::error(message).at(place).help(error.hint))
}

pub(super) fn render(diagnostic: &Diagnostic) -> String {
    diagnostic.render(super::wants_colour())
}
