//! The machine on which a session runs directives, conditions and hooks.

use std::io;
use std::mem::swap;
use std::sync::Arc;

use ferrolog_core::arguments::expect_list;
use ferrolog_core::control::{Query, Solution};
use ferrolog_core::database::{self, Kind};
use ferrolog_core::errors;
use ferrolog_core::flags::FLAGS;
use ferrolog_core::streams::{STREAMS, Stream, StreamId};
use ferrolog_core::text::{self, WriteOptions};
use ferrolog_machine::{Functor, Machine, Outcome, Program, Term};
use ferrolog_syntax::Tree;

use super::{Entry, Interruption, Repeat, Session, Written};
use crate::consulting::Ending;
use crate::diagnostics::{Diagnostic, Diagnostics, Severity};
use crate::library::Library;
use crate::link::{describe, stored_clause, stored_goal};
use crate::loaded::Indicator;
use crate::modules::{Context, USER};
use crate::source::SourceFile;
use crate::start_up;
use crate::state::{self, LOADER};
use crate::terms::{Terms, tree_from_heap};

pub(crate) enum Host<'machine> {
    /// A scratch machine, made when it is first needed.
    Build(Option<Box<Machine>>),
    /// The engine that called `consult/1`.
    Running(&'machine mut Machine),
}

/// A machine that reads nothing and whose output goes nowhere.
fn scratch_machine(program: &'static Program) -> Box<Machine> {
    let mut machine = crate::new_machine(program);
    machine.services[&LOADER].is_building = true;
    let streams = &mut machine.services[&STREAMS];
    streams.replace(
        StreamId::INPUT,
        Stream::reading("user_input", Box::new(io::empty())),
    );
    for (id, name) in [
        (StreamId::OUTPUT, "user_output"),
        (StreamId::ERROR, "user_error"),
    ] {
        streams.replace(id, Stream::writing(name, Box::new(io::sink())));
    }
    machine
}

impl Host<'_> {
    fn machine(&mut self, program: &'static Program) -> &mut Machine {
        match self {
            Host::Build(machine) => machine.get_or_insert_with(|| scratch_machine(program)),
            Host::Running(machine) => machine,
        }
    }
}

impl Session<'_> {
    /// The operators, modules and history are with the session while it reads, and with the
    /// machine while that runs.
    pub(super) fn exchange_state(&mut self) {
        let machine = self.host.machine(Program::empty(self.syntax.dialect));
        swap(&mut self.modules, state::modules(machine));
        swap(&mut self.history, &mut machine.services[&LOADER].history);
        swap(&mut self.syntax, &mut machine.services[&FLAGS].syntax);
    }

    fn with_machine<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> T {
        self.exchange_state();
        let result = work(self.host.machine(Program::empty(self.syntax.dialect)));
        self.exchange_state();
        result
    }

    pub(super) fn is_compiled(&self, key: &Indicator) -> bool {
        matches!(&self.host, Host::Running(machine)
            if state::image(machine).clauses(&key.name, key.arity).is_some())
    }

    pub(super) fn is_dynamic_on_machine(&mut self, key: &Indicator) -> bool {
        matches!(self.host, Host::Running(_)) && self.kind(key) == Kind::Dynamic
    }

    fn kind(&mut self, key: &Indicator) -> Kind {
        self.with_machine(|machine| {
            let functor = key.functor(machine);
            database::kind(machine, functor)
        })
    }

    /// The flat names of the hooks to try in a module.
    pub(super) fn hooks(&mut self, module: &str, name: &str) -> Vec<String> {
        let mut hooks = self.modules.hooks(module, name);
        if !self.modules.defines(USER, name, 2)
            && self.is_dynamic_on_machine(&Indicator::new(name, 2))
        {
            hooks.push(name.into());
        }
        hooks
    }

    /// Gives the machine every entry that it has not had yet.
    pub(super) fn catch_up(&mut self) {
        let is_running = matches!(self.host, Host::Running(_));
        while self.installed < self.entries.len() && self.interruption.is_none() {
            self.installed += 1;
            match &self.entries[self.installed - 1] {
                Entry::Dynamic(key) => self.change(key.clone(), database::declare_dynamic),
                Entry::Static(key) => self.change(key.clone(), |machine, functor| {
                    database::wipe(machine, functor);
                    database::declare_static(machine, functor)
                }),
                Entry::Import(key) if !self.modules.defines(USER, &key.name, key.arity) => {
                    self.change(key.clone(), |machine, functor| {
                        database::wipe(machine, functor);
                        Ok(())
                    });
                }
                Entry::Clause(key, clause) => {
                    let place = clause.whole();
                    let clause = stored_clause(key, clause, &self.modules).into_owned();
                    let error = self.attempt("adding the clause", |machine| {
                        let (clause, _) = text::term_from_tree(machine, &clause)?;
                        database::add_static_clause(machine, clause)
                    });
                    self.diagnostics.extend(error.map(|error| error.at(place)));
                }
                Entry::Directive(goal) if is_running || self.effects(goal).only_changes_state() => {
                    self.run_guarded(&goal.clone(), "the directive");
                }
                _ => {}
            }
        }
    }

    fn change(&mut self, key: Indicator, change: fn(&mut Machine, Functor) -> Outcome) {
        let error = self.attempt(&format!("declaring `{key}`"), |machine| {
            let functor = key.functor(machine);
            change(machine, functor)
        });
        self.diagnostics.extend(error);
    }

    /// Does something that runs no goal; an exception becomes an error message.
    fn attempt(
        &mut self,
        description: &str,
        work: impl FnOnce(&mut Machine) -> Outcome,
    ) -> Option<Diagnostic> {
        let (error, is_out_of_memory) = self.with_machine(|machine| {
            let mark = machine.heap.mark();
            let outcome = work(machine);
            let is_out_of_memory = outcome.is_err() && errors::is_out_of_memory(machine);
            let error = outcome
                .err()
                .map(|_| as_error(machine, description, machine.ball));
            machine.heap.undo(mark);
            (error, is_out_of_memory)
        });
        if is_out_of_memory {
            self.interruption = Some(Interruption::OutOfMemory);
        }
        error
    }

    /// Runs a directive. At build time its warnings go nowhere, as start-up will give them.
    fn run_guarded(&mut self, goal: &Written, role: &str) {
        self.show_diagnostics();
        let (description, tree) = (describe(goal, role), stored_goal(goal));
        let make = |machine: &mut Machine| {
            let (goal, _) = text::term_from_tree(machine, &tree)?;
            Ok([start_up::guarded(machine, goal, &description), Term::NIL])
        };
        self.solve(goal, role, make, |_, _| ());
    }

    pub(super) fn holds(&mut self, condition: &Written) -> bool {
        self.catch_up();
        let tree = stored_goal(condition);
        let make = |machine: &mut Machine| Ok([text::term_from_tree(machine, &tree)?.0, Term::NIL]);
        self.solve(condition, "the condition", make, |_, _| ())
            .0
            .is_some()
    }

    /// Calls `driver(Module, Hooks, Term, Result)`, and returns the result.
    pub(super) fn call_expander(
        &mut self,
        driver: &str,
        hooks: &[String],
        term: &Written,
        hook: &str,
    ) -> Option<Tree> {
        // A library rewrites goals without looking at the program.
        let is_library = |hook: &String| Library::find_flat(hook, 2).is_some();
        if hook == "term_expansion" || !hooks.iter().all(is_library) {
            self.catch_up();
        }
        let make = |machine: &mut Machine| {
            let (source, variables) = text::term_from_tree(machine, &term.tree)?;
            let hooks: Vec<Term> = hooks
                .iter()
                .map(|hook| machine.atoms.intern(hook).term())
                .collect();
            let [driver, module] =
                [driver, term.context.name()].map(|name| machine.atoms.intern(name));
            let heap = &mut machine.heap;
            let (hooks, result) = (heap.new_list(&hooks), heap.new_var());
            let goal = heap.new_compound(driver, &[module.term(), hooks, source, result]);
            let variables = heap.new_list(&variables);
            Ok([goal, heap.new_cons(result, variables)])
        };
        let read = |machine: &mut Machine, kept| {
            let (result, variables) = machine.heap.as_cons(kept)?;
            let names = term.tree.variables().iter().map(|variable| &*variable.name);
            let names = expect_list(machine, variables).ok()?.into_iter().zip(names);
            tree_from_heap(machine, result, &names.collect(), term.tree.clause_span())
        };
        let (found, changes) = self.solve(term, &format!("{hook}/2"), make, read);
        let changes = changes.into_iter().map(|change| Written {
            context: Context::user().into(),
            ..term.with(change)
        });
        self.entries.extend(changes.map(Entry::Setting));
        if matches!(found, Some(None)) {
            self.report(Diagnostic::error(format!("{hook}/2 made a cyclic term")).at(term.whole()));
        }
        found?
    }

    /// Runs the goal that `make` returns, and reads the term that it returns with it. Also
    /// returns the changes that the goal made to the database of a scratch machine.
    fn solve<T>(
        &mut self,
        origin: &Written,
        role: &str,
        make: impl FnOnce(&mut Machine) -> Outcome<[Term; 2]>,
        read: impl FnOnce(&mut Machine, Term) -> T,
    ) -> (Option<T>, Vec<Tree>) {
        let (mut found, mut error) = (None, None);
        let (solution, changes) = self.with_machine(|machine| {
            let Ok([goal, keep]) = make(machine) else {
                error = Some(as_error(machine, role, machine.ball));
                return (Solution::Exhausted, Vec::new());
            };
            let mut query = Query::start(machine, goal, keep);
            let solution = query.next(machine);
            match solution {
                Solution::Found => found = Some(read(machine, query.kept(machine))),
                Solution::Exception(ball) => error = Some(as_error(machine, role, ball)),
                _ => {}
            }
            query.close(machine);
            if solution == Solution::Interrupted {
                // Whoever runs the outer query has to hear of it.
                machine
                    .interrupt
                    .store(true, std::sync::atomic::Ordering::Relaxed);
            }
            (
                solution,
                std::mem::take(&mut machine.services[&LOADER].journal),
            )
        });
        match (solution, &self.host) {
            (Solution::Halt(_) | Solution::Aborted, Host::Build(_)) => {
                error = Some(Diagnostic::error(format!("{role} stopped the build")));
                self.interruption = Some(Interruption::Abort);
            }
            (Solution::Halt(status), _) => self.interruption = Some(Interruption::Halt(status)),
            (Solution::Aborted | Solution::Interrupted, _) => {
                self.interruption = Some(Interruption::Abort);
            }
            _ => {}
        }
        self.diagnostics
            .extend(error.map(|error| error.at(origin.whole())));
        (found, changes)
    }

    /// Shows the messages so far, at run time. Errors in a text go into the exception instead.
    fn show_diagnostics(&mut self) {
        let Host::Running(machine) = &mut self.host else {
            return;
        };
        for diagnostic in &self.diagnostics[self.shown..] {
            if !self.accumulates || diagnostic.severity != Severity::Error {
                // A broken standard error is no reason to stop loading.
                _ = start_up::show(machine, diagnostic);
            }
        }
        self.shown = self.diagnostics.len();
    }

    /// Imports a library into `user`.
    pub fn load_library(&mut self, path: &str) {
        self.import_library(path, &Context::user(), None, None);
    }

    /// Acts on a `use_module/2` goal as on the directive.
    pub fn load_selection(&mut self, tree: Tree) {
        let term = Written {
            tree,
            file: Arc::new(SourceFile::new("use_module", "")),
            context: Arc::new(Context::user()),
        };
        if let Some([file, imports]) = term.tree.parts(term.tree.root(), "use_module") {
            self.load_each(&term, file, Repeat::Never, Some(imports), false);
        }
    }

    /// Installs what is left, runs the initialization goals, and gives the machine its state back.
    pub fn finish_running(mut self) -> Ending {
        self.catch_up();
        let goals = std::mem::take(&mut self.initializations);
        for goal in goals.into_iter().chain(self.main_goal.take()) {
            if self.interruption.is_none() {
                self.run_guarded(&goal, "the initialization goal");
            }
        }
        self.show_diagnostics();
        self.exchange_state();
        Ending {
            interruption: self.interruption,
            diagnostics: Diagnostics(self.diagnostics),
            refused: self.refused,
        }
    }
}

fn as_error(machine: &mut Machine, description: &str, ball: Term) -> Diagnostic {
    if let Some([formal, _]) = machine.heap.as_compound(ball, atom!("error"))
        && let Some([_, kind, culprit]) =
            machine.heap.as_compound(formal, atom!("permission_error"))
        && kind == atom!("at_build_time").term()
    {
        let culprit =
            text::term_to_text(machine, culprit, &WriteOptions::QUOTED).unwrap_or_default();
        let help = "files and processes are out of reach until the program starts";
        let message = format!("{description} calls `{culprit}` while the program is built");
        return Diagnostic::error(message).help(help.to_owned());
    }
    let severity = Severity::Error;
    Diagnostic {
        severity,
        ..start_up::raised(machine, description, ball)
    }
}
