//! The machine on which a session runs directives, conditions and hooks.

use std::io;
use std::mem::swap;
use std::path::PathBuf;
use std::sync::Arc;

use ferrolog_core::arguments::expect_list;
use ferrolog_core::control::{Query, Solution};
use ferrolog_core::database::{self, Kind};
use ferrolog_core::errors;
use ferrolog_core::flags::{FLAGS, Platform};
use ferrolog_core::modules::{self, Indicator, USER};
use ferrolog_core::streams::{STREAMS, Stream, StreamId};
use ferrolog_core::text::{self, WriteOptions};
use ferrolog_machine::{Machine, Outcome, Procedure, Program, Term};
use ferrolog_syntax::{Tree, Variable};

use super::{Interruption, Session};
use crate::diagnostics::{Diagnostic, Severity};
use crate::origins::EXPANSION_KEYS;
use crate::rewriting::closure;
use crate::start_up;
use crate::state::{self, LOADER};
use crate::terms::tree_from_heap;
use crate::workspace::Source;
use crate::written::{Entry, Written};

pub(super) enum Host<'machine> {
    /// A scratch machine, made when it is first needed.
    Build(Option<Box<Machine>>),
    /// The engine that called `consult/1`.
    Running(&'machine mut Machine),
}

/// A machine that reads nothing and whose output goes nowhere.
fn scratch_machine(program: &'static Program) -> Box<Machine> {
    let mut machine = crate::new_machine(program);
    machine.services[&FLAGS].is_building = true;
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
        swap(&mut self.modules, modules::of(machine));
        swap(&mut self.history, &mut machine.services[&LOADER].history);
        swap(&mut self.syntax, &mut machine.services[&FLAGS].syntax);
    }

    /// Has the flags describe another platform than this one.
    pub fn build_for(&mut self, platform: &Platform) {
        self.with_machine(|machine| machine.services[&FLAGS].platform = platform.clone());
    }

    /// The files whose existence conditions and hooks have asked about.
    pub fn files_sought(&self) -> Vec<PathBuf> {
        match &self.host {
            Host::Build(Some(machine)) => machine.services[&FLAGS].sought.clone(),
            _ => Vec::new(),
        }
    }

    pub(super) fn with_machine<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> T {
        self.exchange_state();
        let result = work(self.host.machine(Program::empty(self.syntax.dialect)));
        self.exchange_state();
        result
    }

    /// Whether a predicate is built into the running program, and closed to further clauses.
    pub(super) fn is_compiled(&self, key: &Indicator) -> bool {
        matches!(&self.host, Host::Running(machine) if state::image(machine).clauses(key).is_some())
            && !self.modules.declared(key).is_some_and(|it| it.is_open)
            && !self.is_dynamic_on_machine(key)
            && !(self.history.has_built_files && (self.is_reloading || self.history.is_interactive))
    }

    pub(super) fn is_dynamic_on_machine(&self, key: &Indicator) -> bool {
        self.is_on_machine(key, Kind::Dynamic)
    }

    pub(super) fn is_on_machine(&self, key: &Indicator, kind: Kind) -> bool {
        matches!(&self.host, Host::Running(machine)
            if key.find(machine).is_some_and(|it| database::own_kind(machine, it) == kind))
    }

    /// Gives the machine every entry that it has not had yet.
    pub(super) fn catch_up(&mut self) {
        let is_running = matches!(self.host, Host::Running(_));
        while self.installed < self.entries.len() && self.interruption.is_none() {
            self.installed += 1;
            match &self.entries[self.installed - 1] {
                Entry::Dynamic(key) => self.change(key.clone(), database::declare_dynamic),
                Entry::Declared(key) => self.change(key.clone(), database::declare_static),
                Entry::Static(key) => self.change(key.clone(), |machine, procedure| {
                    database::wipe(machine, procedure);
                    database::declare_static(machine, procedure)
                }),
                Entry::Relink(key) => self.change(key.clone(), |machine, procedure| {
                    database::relink(machine, procedure);
                    Ok(())
                }),
                Entry::Clause(key, clause) => {
                    let (place, context) = (clause.whole(), Arc::clone(&clause.context));
                    let source = self.history.sources.is_some().then(|| Source::of(clause));
                    let (key, clause) = (key.clone(), clause.stored_clause(key).into_owned());
                    let mut number = None;
                    let error = self.attempt("adding the clause", |machine| {
                        let module = machine.atoms.intern(&key.module);
                        let (clause, _) = text::term_from_tree(machine, &clause)?;
                        number = Some(database::add_static_clause(machine, module, clause)?);
                        Ok(())
                    });
                    self.diagnostics.extend(error.map(|error| error.at(place)));
                    if let Some(sources) = &mut self.history.sources {
                        sources
                            .entry(key.clone())
                            .or_default()
                            .extend(number.zip(source));
                    }
                    if is_running && !self.accumulates && self.takes_any_clauses(&key) {
                        let shared = self
                            .history
                            .shared
                            .entry(context.source.clone())
                            .or_default();
                        shared.entry(key).or_default().extend(number);
                    }
                }
                Entry::Directive(goal) if is_running || self.effects(goal).only_changes_state() => {
                    let goal = goal.clone();
                    self.run_guarded(&goal, "the directive", goal.module());
                }
                _ => {}
            }
        }
    }

    fn change(&mut self, key: Indicator, change: fn(&mut Machine, Procedure) -> Outcome) {
        let error = self.attempt(&format!("declaring `{key}`"), |machine| {
            let procedure = key.procedure(machine);
            change(machine, procedure)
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
            let is_out_of_memory =
                outcome.is_err() && errors::says_out_of_memory(machine, machine.ball);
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
    pub(super) fn run_guarded(&mut self, goal: &Written, role: &str, source_module: &str) {
        self.show_diagnostics();
        let (description, tree) = (goal.describe(role), goal.stored_goal());
        let make = |machine: &mut Machine| {
            let (goal, _) = text::term_from_tree(machine, &tree)?;
            Ok([start_up::guarded(machine, goal, &description), Term::NIL])
        };
        self.solve(goal, source_module, role, make, |_, _| ());
    }

    pub(super) fn holds(&mut self, condition: &Written) -> bool {
        self.catch_up();
        let tree = condition.stored_goal();
        let make = |machine: &mut Machine| Ok([text::term_from_tree(machine, &tree)?.0, Term::NIL]);
        self.solve(
            condition,
            condition.module(),
            "the condition",
            make,
            |_, _| (),
        )
        .0
        .is_some()
    }

    /// Calls `name(Term, Result)`, and returns the result.
    pub(super) fn ask(&mut self, name: &str, term: &Written) -> Option<Tree> {
        self.catch_up();
        let make = |machine: &mut Machine| {
            let parts = [
                text::term_from_tree(machine, &term.tree)?.0,
                machine.heap.new_var(),
            ];
            Ok([
                machine
                    .heap
                    .new_compound(machine.atoms.intern(name), &parts),
                parts[1],
            ])
        };
        let read = |machine: &mut Machine, result| {
            tree_from_heap(machine, result, &Default::default(), Default::default())
        };
        self.solve(term, term.module(), "the search for the file", make, read)
            .0?
    }

    /// Calls `driver(Module, Hooks, Term, Result)`, and returns the result. Messages name `hook`.
    pub(super) fn call_expander(
        &mut self,
        driver: &str,
        hooks: &[Indicator],
        term: &Written,
        hook: &str,
    ) -> Option<Tree> {
        // A library rewrites goals without looking at the program.
        let is_library = |hook: &Indicator| modules::is_library(&hook.module);
        if hook != "goal_expansion/2" || !hooks.iter().all(is_library) {
            self.catch_up();
        }
        let make = |machine: &mut Machine| {
            let (source, variables) = text::term_from_tree(machine, &term.tree)?;
            let hooks: Vec<Term> = hooks.iter().map(|hook| closure(machine, hook)).collect();
            let [driver, module] = [driver, term.module()].map(|name| machine.atoms.intern(name));
            let heap = &mut machine.heap;
            let (hooks, result) = (heap.new_list(&hooks), heap.new_var());
            let mut goal = heap.new_compound(driver, &[module.term(), hooks, source, result]);
            // A sandbox has no global variables.
            if !database::is_sandboxed(machine) {
                goal = with_source_term(machine, goal, source, &term.tree, &variables);
            }
            let heap = &mut machine.heap;
            let variables = heap.new_list(&variables);
            Ok([goal, heap.new_cons(result, variables)])
        };
        let read = |machine: &mut Machine, kept| {
            let (result, variables) = machine.heap.as_cons(kept)?;
            let names = term.tree.variables().iter().map(|variable| &*variable.name);
            let names = expect_list(machine, variables).ok()?.into_iter().zip(names);
            tree_from_heap(machine, result, &names.collect(), term.tree.clause_span())
        };
        let (found, changes) = self.solve(term, term.module(), hook, make, read);
        let changes = changes
            .into_iter()
            .map(|change| term.with(change).in_module(USER));
        self.entries.extend(changes.map(Entry::Setting));
        if matches!(found, Some(None)) {
            self.report(Diagnostic::error(format!("{hook} made a cyclic term")).at(term.whole()));
        }
        found?
    }

    /// Runs the goal that `make` returns, and reads the term that it returns with it. Also
    /// returns the changes that the goal made to the database of a scratch machine.
    fn solve<T>(
        &mut self,
        origin: &Written,
        source_module: &str,
        role: &str,
        make: impl FnOnce(&mut Machine) -> Outcome<[Term; 2]>,
        read: impl FnOnce(&mut Machine, Term) -> T,
    ) -> (Option<T>, Vec<Tree>) {
        if !self.may_run_goal(origin, role) {
            return (None, Vec::new());
        }
        let (mut found, mut error) = (None, None);
        let outer_module = self.set_source_module(source_module);
        let mut place = Some(origin.loading(source_module));
        self.with_machine(|machine| swap(&mut machine.services[&LOADER].loading, &mut place));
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
        self.with_machine(|machine| machine.services[&LOADER].loading = place);
        self.set_source_module(&outer_module);
        match (solution, &self.host) {
            (Solution::Interrupted | Solution::Aborted, _) if self.is_out_of_time() => {
                self.stop_running_goals(origin, role)
            }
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
    pub(super) fn show_diagnostics(&mut self) {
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
}

/// A goal that first sets the global variables by which hooks learn of the term being expanded.
fn with_source_term(
    machine: &mut Machine,
    goal: Term,
    source: Term,
    tree: &Tree,
    variables: &[Term],
) -> Term {
    let named = tree
        .variables()
        .iter()
        .zip(variables)
        .filter(|it| !it.0.is_anonymous());
    let binding = |(variable, &term): (&Variable, &Term)| {
        let name = machine.atoms.intern(&variable.name);
        machine.heap.new_compound(atom!("="), &[name.term(), term])
    };
    let bindings = Vec::from_iter(named.map(binding));
    let values = [source, machine.heap.new_list(&bindings)];
    let setter = machine.atoms.intern("b_setval");
    EXPANSION_KEYS
        .into_iter()
        .zip(values)
        .fold(goal, |later, ((_, global), value)| {
            let global = machine.atoms.intern(global);
            let setting = machine.heap.new_compound(setter, &[global.term(), value]);
            machine.heap.new_compound(atom!(","), &[setting, later])
        })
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
