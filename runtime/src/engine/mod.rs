//! The embedding API: an [`Engine`] around one machine, and the owned values that cross to it.
//!
//! Nothing that leaves this module points into the machine, and nothing that enters is trusted:
//! that is what makes the API safe.

mod answers;
mod cause;
mod closures;
mod error;
mod facts;
mod limits;
mod running;
mod sandbox;
#[cfg(feature = "serde")]
mod serde;
mod term;
mod transfer;
pub mod typed;

use std::fmt;
use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use ferrolog_core::streams::{STREAMS, Stream, StreamId};
use ferrolog_core::turns;
use ferrolog_loader::start_up;
use ferrolog_machine::{Atom, Machine, Program};
use ferrolog_syntax::Dialect;

pub use answers::{Answer, Answers};
pub use closures::PredicateError;
pub use error::Error;
pub use facts::Facts;
pub use limits::CancelHandle;
pub use term::{BigInteger, FromArguments, FromTerm, IntoArguments, Term, Terms};

/// A Prolog machine with its own database, flags and streams.
///
/// An engine of a compiled program comes from the `engine()` function that
/// [`include_prolog!`](crate::include_prolog) provides. Engines are cheap, share nothing that
/// changes, and can move between threads. After an [`Error`] an engine takes the next query.
///
/// ```
/// use ferrolog_runtime::{Dialect, Engine};
///
/// let mut engine = Engine::new(Dialect::Gnu);
/// engine.consult_text("likes(ann, tea). likes(bob, coffee).")?;
/// for answer in engine.query("likes(Who, Drink)")?.bind("Who", "ann")? {
///     assert_eq!(answer?.get::<String>("Drink")?, "tea");
/// }
/// # Ok::<(), ferrolog_runtime::Error>(())
/// ```
pub struct Engine {
    machine: Box<Machine>,
    /// Held here, not in its iterator, so that a leaked iterator leaves nothing dangling.
    open: Option<running::OpenQuery>,
    limits: limits::Limits,
    /// The standard streams that the host has replaced.
    redirected: Vec<StreamId>,
    /// Set while the machine works. Found set, it shows that a panic left the machine half-way.
    is_busy: bool,
}

impl Engine {
    /// An engine with the built-ins and libraries only, which interprets what it is given.
    pub fn new(dialect: Dialect) -> Engine {
        Engine::on(Program::empty(dialect))
    }

    fn on(program: &'static Program) -> Engine {
        let machine = ferrolog_loader::new_machine(program);
        Engine {
            limits: limits::Limits::new(&machine),
            machine,
            open: None,
            redirected: Vec::new(),
            is_busy: false,
        }
    }

    fn start_up(
        &mut self,
        prepare: impl FnOnce(&mut Engine) -> Result<(), Error>,
    ) -> Result<(), Error> {
        prepare(self)?;
        if start_up::has_work(&self.machine) {
            self.call(start_up::START_GOAL, &[])?;
        }
        Ok(())
    }

    /// Reads a query, with or without its full stop. Nothing runs until an answer is asked for.
    ///
    /// Pass values with [`Answers::bind`], never by formatting them into the text.
    ///
    /// # Errors
    /// [`Error::Syntax`] if the text is not one term.
    pub fn query(&mut self, text: &str) -> Result<Answers<'_>, Error> {
        Answers::of_text(self, text)
    }

    /// Runs a query to its first answer, if it has one.
    ///
    /// # Errors
    /// Those of [`Engine::query`], and whatever ends the query.
    pub fn once(&mut self, text: &str) -> Result<Option<Answer>, Error> {
        self.query(text)?.first()
    }

    /// Adds a fact or a rule after the others of its predicate, as `assertz/1` does.
    ///
    /// # Errors
    /// [`Error::Exception`] if the term is no clause, or the predicate is compiled or built in.
    pub fn assert(&mut self, clause: impl Into<Term>) -> Result<(), Error> {
        self.call_given(atom!("assertz"), &[clause.into()])
            .map(drop)
    }

    /// Removes the first clause that unifies, as `retract/1` does, and says whether there was one.
    ///
    /// # Errors
    /// As for [`Engine::assert`].
    pub fn retract(&mut self, clause: impl Into<Term>) -> Result<bool, Error> {
        self.call_given(atom!("retract"), &[clause.into()])
    }

    /// Removes every clause whose head unifies, as `retractall/1` does.
    ///
    /// # Errors
    /// As for [`Engine::assert`].
    pub fn retract_all(&mut self, head: impl Into<Term>) -> Result<(), Error> {
        self.call_given(atom!("retractall"), &[head.into()])
            .map(drop)
    }

    /// Adds the clauses of a text to those that are there, and runs its directives.
    ///
    /// # Errors
    /// [`Error::Syntax`] with every fault in the text, or [`Error::Exception`] for a clause of a
    /// compiled predicate. The good clauses stay.
    pub fn consult_text(&mut self, text: &str) -> Result<(), Error> {
        let consulted = self.call(atom!("$consult_text"), &[Term::string(text)]);
        consulted.map(drop).map_err(Error::of_consulted_text)
    }

    /// Loads a text under a name, as [`Engine::consult`] loads a file, and returns its warnings and
    /// failed directives as messages. Loading a name again replaces what it gave.
    ///
    /// # Errors
    /// As for [`Engine::consult_text`], but nothing of the text stays.
    pub fn load(&mut self, name: &str, text: &str) -> Result<Vec<String>, Error> {
        start_up::keep_warnings(&mut self.machine);
        let loaded = self.call(atom!("$load_text"), &[name, text].map(Term::string));
        let warnings = start_up::take_warnings(&mut self.machine);
        turns::stand_aside(&mut self.machine);
        if loaded.is_err() {
            _ = self.unload(name);
        }
        loaded.map(|_| warnings).map_err(Error::of_consulted_text)
    }

    /// Removes the clauses and predicates of a text that [`Engine::load`] was given, and says whether
    /// there was one. Its operators and imports stay, and so does what its goals have asserted.
    ///
    /// # Errors
    /// [`Error::Poisoned`], or a limit.
    pub fn unload(&mut self, name: &str) -> Result<bool, Error> {
        self.call(atom!("$unload_text"), &[Term::string(name)])
    }

    /// Loads a file, as `consult/1` does: loading it again replaces what it defined.
    ///
    /// # Errors
    /// [`Error::Exception`] if the file is missing or has faults, all of which also go to the
    /// error output. The good clauses stay.
    pub fn consult(&mut self, file: impl AsRef<Path>) -> Result<(), Error> {
        let file = file.as_ref();
        let name = file
            .to_str()
            .ok_or_else(|| Error::Invalid(format!("the path {} is not Unicode", file.display())))?;
        // As an atom, `user` would stand for standard input.
        self.call_given(atom!("consult"), &[Term::string(name)])
            .map(drop)
    }

    /// Keeps what the program writes to `user_output` from now on, for [`Engine::take_output`].
    pub fn capture_output(&mut self) {
        self.redirect(StreamId::OUTPUT, Stream::memory_output());
    }

    /// The output captured since the last call; empty without [`Engine::capture_output`].
    pub fn take_output(&mut self) -> String {
        let streams = &mut self.machine.services[&STREAMS];
        let text = streams.take_text(StreamId::OUTPUT);
        turns::stand_aside(&mut self.machine);
        text.unwrap_or_default()
    }

    /// Sends `user_output` to a writer, in place of standard output.
    pub fn set_output(&mut self, writer: impl Write + Send + 'static) {
        let stream = Stream::writing("user_output", Box::new(writer));
        self.redirect(StreamId::OUTPUT, stream);
    }

    /// Sends `user_error`, and so warnings, to a writer, in place of standard error.
    pub fn set_error_output(&mut self, writer: impl Write + Send + 'static) {
        let stream = Stream::writing("user_error", Box::new(writer));
        self.redirect(StreamId::ERROR, stream);
    }

    /// Takes `user_input` from a reader, in place of standard input.
    pub fn set_input(&mut self, reader: impl Read + Send + 'static) {
        let stream = Stream::reading("user_input", Box::new(reader));
        self.redirect(StreamId::INPUT, stream);
    }

    /// Limits the engine's live data, clauses included; the default is 2 GiB.
    ///
    /// Past the limit the program gets a `resource_error`, which is [`Error::MemoryLimit`] unless
    /// it is caught. An answer may be no larger than the limit either.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.machine.memory_limit = bytes;
    }

    /// The bytes that count against the memory limit, and garbage that is not collected yet.
    pub fn memory_in_use(&self) -> usize {
        self.machine.memory_in_use()
    }

    /// Limits the time that each query may run for, over all its answers; `None` lifts the limit.
    ///
    /// Time between answers does not count. Past the limit the query ends with
    /// [`Error::TimeLimit`], which the program cannot catch. One thread keeps the limits of all
    /// engines.
    pub fn set_time_limit(&mut self, limit: impl Into<Option<Duration>>) {
        self.limits.time = limit.into();
    }

    /// Limits the steps of each query, over all its answers; `None` lifts the limit.
    ///
    /// A call, an exit and a retry are a step each, and so is a share of the work on huge integers.
    /// Past the limit the query ends with [`Error::StepLimit`], which the program cannot catch. The
    /// same queries on a new engine end at the same step on every run. Counting keeps compiled code
    /// off its fastest paths.
    pub fn set_step_limit(&mut self, limit: impl Into<Option<u64>>) {
        self.limits.steps = limit.into();
    }

    /// A handle by which another thread can end this engine's query.
    pub fn cancel_handle(&self) -> CancelHandle {
        self.limits.handle.clone()
    }

    fn redirect(&mut self, id: StreamId, stream: Stream) {
        self.machine.services[&STREAMS].replace(id, stream);
        turns::stand_aside(&mut self.machine);
        if !self.redirected.contains(&id) {
            self.redirected.push(id);
        }
    }

    /// Runs a goal of the host's once, and says whether it succeeded.
    fn call(&mut self, name: Atom, arguments: &[Term]) -> Result<bool, Error> {
        self.call_as(|_, goal| goal, name, arguments)
    }

    /// The same, for a goal that may be a guest's.
    fn call_given(&mut self, name: Atom, arguments: &[Term]) -> Result<bool, Error> {
        self.call_as(sandbox::given, name, arguments)
    }

    fn call_as(
        &mut self,
        wrap: fn(&mut Machine, ferrolog_machine::Term) -> ferrolog_machine::Term,
        name: Atom,
        arguments: &[Term],
    ) -> Result<bool, Error> {
        self.begin(|machine| {
            let arguments = transfer::Importer::default().all(machine, arguments)?;
            let goal = machine.heap.new_compound(name, &arguments);
            Ok([wrap(machine, goal), Atom::NIL.term()])
        })?;
        let found = self.advance();
        self.end();
        found
    }
}

/// Threads that the program has started are told to end, and are not waited for.
impl Drop for Engine {
    fn drop(&mut self) {
        turns::cancel_started(&self.machine);
        turns::stand_aside(&mut self.machine);
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Engine")
            .field("dialect", &self.machine.program.dialect)
            .field("memory_in_use", &self.memory_in_use())
            .finish_non_exhaustive()
    }
}
