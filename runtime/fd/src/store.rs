//! Keeps the solver in step with the machine.
//!
//! Each change to the solver is a transaction that starts from a checkpoint. A root cell holds
//! `'$store'(Generation, Level, Table)`, where the level counts the transactions in force.
//! Backtracking lowers it, and the solver catches up when it is next used. The table gives the
//! attribute of each solver variable that has one, so the solver itself holds no term.

use std::sync::atomic::Ordering;

use ferrolog_core::coroutines::delays::call_soon;
use ferrolog_core::errors;
use ferrolog_machine::{Machine, Outcome, RootCell, Roots, ServiceName, Stop, Term};

use super::expressions::Work;
use super::solver::{Checkpoint, Failure, Solver, Variable};

const LEVEL: usize = 1;
const TABLE: usize = 2;
/// Fewer transactions than this are not worth reclaiming.
const FIRST_REVIEW: usize = 1 << 14;

/// The solver of a machine.
pub(crate) static CONSTRAINTS: ServiceName<State, { ferrolog_core::slots::PRIVATE_ABOVE + 1 }> =
    ServiceName::new();

impl Roots for State {}

/// What an engine keeps for finite domains.
#[derive(Default)]
pub(crate) struct State {
    store: Option<Box<Store>>,
    /// Whether a solver variable has had another attribute too, whose goals labelling must run.
    pub is_mixed: bool,
}

#[derive(Default)]
pub(super) struct Store {
    pub solver: Solver,
    checkpoints: Vec<Checkpoint>,
    /// Tells the present root from those of a solver that has been dropped.
    generation: usize,
    next_review: usize,
    charged: usize,
    /// The attributes of the variables that the goal being posted mentions.
    pub met: Vec<Term>,
    pub work: Vec<Work>,
}

/// Why a transaction ended early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Refusal {
    Solver(Failure),
    Machine(Stop),
}

pub(super) type Posted<T = ()> = Result<T, Refusal>;

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Refusal {
        Refusal::Solver(failure)
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Refusal {
        Refusal::Machine(stop)
    }
}

/// The machine and its store, in step.
pub(super) struct Session<'a> {
    pub machine: &'a mut Machine,
    pub store: &'a mut Store,
    root: Option<Term>,
}

/// Runs code on the store as it stands after any backtracking.
#[inline]
pub(super) fn with_session<T>(
    machine: &mut Machine,
    run: impl FnOnce(&mut Session) -> Posted<T>,
) -> Outcome<T> {
    let mut store = machine.services[&CONSTRAINTS]
        .store
        .take()
        .unwrap_or_default();
    let mut session = Session {
        machine,
        store: &mut store,
        root: None,
    };
    session.catch_up();
    let outcome = run(&mut session);
    let bytes = store.solver.bytes() + size_of_val(&store.checkpoints[..]);
    machine.charged = machine.charged - std::mem::replace(&mut store.charged, bytes) + bytes;
    machine.services[&CONSTRAINTS].store = Some(store);
    outcome.map_err(|refusal| match refusal {
        Refusal::Machine(stop) => stop,
        Refusal::Solver(Failure::Inconsistent) => Stop::Fail,
        Refusal::Solver(Failure::Overflow) => {
            errors::evaluation_error(machine, atom!("int_overflow"))
        }
        Refusal::Solver(Failure::Memory) => machine.out_of_memory(),
        Refusal::Solver(Failure::Interrupted) => {
            errors::resource_error(machine, atom!("interrupted"))
        }
    })
}

/// Changes the store, propagates, and binds the variables that this fixes.
#[inline]
pub(super) fn transact<T>(
    machine: &mut Machine,
    change: impl FnOnce(&mut Session) -> Posted<T>,
) -> Outcome<T> {
    with_session(machine, |session| session.transact(change))
}

/// Puts off an error until a pending interrupt has been seen, since that may be its cause.
/// Only a query that goes on after the interrupt gets the error.
pub(super) fn yield_to_interrupt(machine: &mut Machine, stop: Stop) -> Outcome {
    if stop != Stop::Throw || !machine.interrupt.load(Ordering::Relaxed) {
        return Err(stop);
    }
    let goal = machine.heap.new_compound(atom!("throw"), &[machine.ball]);
    call_soon(machine, goal);
    Ok(())
}

/// Gives back the memory of constraints that backtracking has removed.
pub(crate) fn follow_backtracking(machine: &mut Machine) {
    if machine.services[&CONSTRAINTS].store.is_some() {
        _ = with_session(machine, |_| Ok(()));
    }
}

impl Session<'_> {
    fn catch_up(&mut self) {
        let (machine, store) = (&mut *self.machine, &mut *self.store);
        let root = machine.heap.root(RootCell::Solver);
        let mut level = 0;
        if let [generation, recorded, _] = *machine.heap.args(root)
            && generation.to_count() == store.generation
        {
            (self.root, level) = (Some(root), recorded.to_count());
        }
        if level == 0 && store.charged > 1 << 20 {
            store.checkpoints = Vec::new();
            store.solver = Solver::default();
        }
        if let Some(checkpoint) = store.checkpoints.get(level) {
            store.solver.restore(checkpoint);
            store.checkpoints.truncate(level);
        }
        if store.solver.interrupt.is_none() || level == 0 {
            store.solver.interrupt = Some(machine.interrupt.clone());
        }
        store.solver.budget = machine
            .memory_limit
            .saturating_sub(machine.charged - store.charged);
    }

    /// Drops a solver that is nearly all finished business, if no choicepoint can return to it.
    /// The variables that are still open are revived from their records when they are next used.
    #[cold]
    fn review(&mut self) {
        let solver = &self.store.solver;
        let is_spent = 8 * solver.open_variable_count() < solver.variable_count();
        let is_final = self
            .root
            .is_some_and(|root| self.machine.is_newer_than_choice(root));
        self.store.next_review = 2 * self.store.checkpoints.len();
        if is_spent && is_final && !self.machine.services[&CONSTRAINTS].is_mixed {
            self.machine.heap.set_root(RootCell::Solver, Term::NIL);
            (self.root, self.store.next_review) = (None, 0);
            self.catch_up();
        }
    }

    /// See [`transact`].
    #[inline]
    pub fn transact<T>(&mut self, change: impl FnOnce(&mut Session) -> Posted<T>) -> Posted<T> {
        if self.store.checkpoints.len() > self.store.next_review.max(FIRST_REVIEW) {
            self.review();
        }
        let (answer, has_changed) = self.attempt(change)?;
        if has_changed {
            self.bind_fixed()?;
        }
        Ok(answer)
    }

    /// A transaction that binds nothing yet. Also says whether the solver has changed.
    #[inline]
    pub fn attempt<T>(
        &mut self,
        change: impl FnOnce(&mut Session) -> Posted<T>,
    ) -> Posted<(T, bool)> {
        let checkpoint = self.store.solver.checkpoint();
        self.store.met.clear();
        let outcome =
            change(self).and_then(|answer| Ok(self.store.solver.propagate().map(|()| answer)?));
        let has_changed = outcome.is_ok() && self.store.solver.has_changed_since(&checkpoint);
        if has_changed {
            self.store.checkpoints.push(checkpoint);
            let (root, level) = (self.root(), Term::count(self.store.checkpoints.len()));
            self.machine.heap.set_arg(root, LEVEL, level);
        } else {
            self.store.solver.restore(&checkpoint);
        }
        Ok((outcome?, has_changed))
    }

    /// Binds the variables that the newest transaction has fixed.
    pub fn bind_fixed(&mut self) -> Posted {
        let (Some(root), Some(checkpoint)) = (self.root, self.store.checkpoints.last()) else {
            return Ok(());
        };
        let heap = &mut self.machine.heap;
        let table = heap.arg(root, TABLE);
        for variable in self.store.solver.changed_since(checkpoint) {
            if let Some(value) = self.store.solver.value(variable)
                && let Some(&attribute) = heap.args(table).get(variable.index())
            {
                super::records::bind(heap, attribute, Term::int(value))?;
            }
        }
        Ok(())
    }

    fn root(&mut self) -> Term {
        *self.root.get_or_insert_with(|| {
            self.store.generation += 1;
            let parts = [
                Term::count(self.store.generation),
                Term::count(0),
                Term::NIL,
            ];
            let root = self.machine.heap.new_compound(atom!("$store"), &parts);
            self.machine.heap.set_root(RootCell::Solver, root);
            root
        })
    }

    /// The attribute that the table gives for a variable's number.
    #[inline]
    pub fn registered(&self, index: usize) -> Option<Term> {
        let heap = &self.machine.heap;
        heap.args(heap.arg(self.root?, TABLE)).get(index).copied()
    }

    /// Enters a variable's attribute in the table.
    pub fn register(&mut self, variable: Variable, attribute: Term) {
        let root = self.root();
        let heap = &mut self.machine.heap;
        let mut table = heap.arg(root, TABLE);
        if heap.args(table).len() <= variable.index() {
            let mut entries = heap.args(table).to_vec();
            entries.resize((2 * variable.index()).max(16), Term::NIL);
            table = heap.new_compound(atom!("$table"), &entries);
            heap.set_arg(root, TABLE, table);
        }
        heap.set_arg(table, variable.index(), attribute);
    }
}
