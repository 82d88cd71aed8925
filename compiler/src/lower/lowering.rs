//! The code being written for one predicate or version: its slots, names and failure targets.
//!
//! Code goes into slots, which may hold further slots, so that a path can go on inside a block
//! whose surroundings are already written.

use std::rc::Rc;

use ferrolog_machine::STEP_WORDS;
use rustc_hash::FxHashMap;

use super::state::{Changes, Ended, Flow, Guess, State};
use crate::ir::{Block, Expr, Handler, Label, Local, Statement};
use crate::names;
use crate::prolog::{Predicate, Program, Term, Var};
use crate::settings::{Optimisation, Thresholds};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tier {
    General,
    Specialised,
}

/// A block that failure leaves, and what has to be undone after it.
struct Target {
    mark: Local,
    /// The block within it that is left when there is something to undo.
    changed: Label,
    /// The slot that follows that inner block.
    undo: usize,
    before: Changes,
    most: Changes,
    is_reached: bool,
}

pub struct Lowering<'a> {
    pub program: &'a Program,
    pub predicate: &'a Predicate,
    pub tier: Tier,
    pub state: State,
    /// The guess for a ground term from an unknown source.
    pub unknown: Guess,
    /// Whether the code has dealt with a term that may hold unbound variables.
    pub meets_variables: bool,
    /// How many places there are at which the code may fail.
    pub failures: usize,
    /// Whether the code may bind a variable.
    pub binds: bool,
    slots: Vec<Block>,
    targets: FxHashMap<usize, Target>,
    uses_of_name: FxHashMap<String, usize>,
    locals: usize,
    temporaries: Vec<Rc<str>>,
}

impl<'a> Lowering<'a> {
    pub fn new(
        program: &'a Program,
        predicate: &'a Predicate,
        tier: Tier,
        uses_floats: bool,
    ) -> Lowering<'a> {
        Lowering {
            program,
            predicate,
            tier,
            state: State {
                room: if tier == Tier::General { STEP_WORDS } else { 0 },
                ..State::default()
            },
            unknown: Guess::unknown(uses_floats),
            meets_variables: false,
            failures: 0,
            binds: false,
            slots: vec![Vec::new()],
            targets: FxHashMap::default(),
            uses_of_name: FxHashMap::default(),
            locals: 0,
            temporaries: Vec::new(),
        }
    }

    /// How many locals and labels there are so far, which is also a measure of the code's size.
    pub fn local_count(&self) -> usize {
        self.locals
    }

    pub fn local(&mut self, hint: &str) -> Local {
        let stem = names::local_name(hint);
        let uses = self.uses_of_name.entry(stem.clone()).or_default();
        *uses += 1;
        self.locals += 1;
        Local {
            number: self.locals - 1,
            name: if *uses == 1 {
                stem
            } else {
                format!("{stem}_{uses}")
            }
            .into(),
        }
    }

    pub fn name_of(&self, variable: Var) -> Rc<str> {
        let declared = &self.predicate.variables;
        Rc::clone(
            declared
                .get(variable.0)
                .unwrap_or_else(|| &self.temporaries[variable.0 - declared.len()]),
        )
    }

    pub fn local_for(&mut self, variable: Var) -> Local {
        self.local(&self.name_of(variable))
    }

    /// A fresh variable that the source does not have.
    pub fn temporary(&mut self, name: &str) -> Var {
        self.temporaries.push(name.into());
        Var(self.predicate.variables.len() + self.temporaries.len() - 1)
    }

    pub fn new_slot(&mut self) -> usize {
        self.slots.push(Vec::new());
        self.slots.len() - 1
    }

    /// A new slot, and a block that is that slot.
    pub fn new_block(&mut self) -> (usize, Block) {
        let slot = self.new_slot();
        (slot, vec![Statement::Slot(slot)])
    }

    /// A new slot at this point of the code.
    pub fn leave_slot(&mut self) -> usize {
        let slot = self.new_slot();
        self.emit(Statement::Slot(slot));
        slot
    }

    pub fn emit(&mut self, statement: Statement) {
        self.emit_into(self.state.slot, statement);
    }

    pub fn emit_into(&mut self, slot: usize, statement: Statement) {
        self.slots[slot].push(statement);
    }

    pub fn run(&mut self, action: Expr) {
        self.emit(Statement::Run(Vec::new(), action));
    }

    pub fn allows(&self, optimisation: Optimisation) -> bool {
        self.program.settings.allows(optimisation)
    }

    pub fn thresholds(&self) -> &'a Thresholds {
        &self.program.settings.thresholds
    }

    /// In code with probes, what counts a run of an optimisation.
    pub fn probe(&self, optimisation: Optimisation) -> Option<Statement> {
        let name = Expr::Text(format!("{optimisation:?}").into());
        let count = Statement::Run(Vec::new(), Expr::Path("probes::count").call([name]));
        self.program.settings.has_probes.then_some(count)
    }

    pub fn count(&mut self, optimisation: impl Into<Option<Optimisation>>) {
        if let Some(probe) = optimisation.into().and_then(|it| self.probe(it)) {
            self.emit(probe);
        }
    }

    /// Names a value that costs nothing if unused.
    pub fn compute(&mut self, hint: &str, value: Expr) -> Expr {
        let local = self.local(hint);
        self.emit(Statement::Let(local.clone(), value));
        local.into()
    }

    /// Names the result of an action.
    pub fn perform(&mut self, hint: &str, action: Expr) -> Expr {
        let local = self.local(hint);
        self.emit(Statement::Run(vec![local.clone()], action));
        local.into()
    }

    /// Runs an operation that may bail.
    pub fn check(&mut self, results: Vec<Local>, operation: Expr) {
        let handler = self
            .state
            .bail
            .clone()
            .map_or(Handler::Propagate, Handler::Any);
        self.emit(Statement::Try(results, operation, handler));
    }

    /// Names the result of an operation that may bail.
    pub fn checked(&mut self, hint: &str, operation: Expr) -> Expr {
        let local = self.local(hint);
        self.check(vec![local.clone()], operation);
        local.into()
    }

    /// Bails on an interrupt. Whatever can go on for long must do this again and again.
    pub fn poll(&mut self) {
        self.check(Vec::new(), Expr::machine("poll", []));
    }

    /// Runs an operation that may fail.
    pub fn attempt(&mut self, results: Vec<Local>, operation: Expr) {
        let handler = self
            .failure_target()
            .map_or(Handler::Propagate, Handler::Failure);
        self.emit(Statement::Try(results, operation, handler));
    }

    fn failure_target(&mut self) -> Option<Label> {
        self.failures += 1;
        let label = self.state.fail.clone()?;
        if let Some(target) = self.targets.get_mut(&label.number) {
            target.most = target.most.latest(self.state.changes);
            target.is_reached = true;
            if self.state.changes != target.before {
                return Some(target.changed.clone());
            }
        }
        Some(label)
    }

    fn failure(&mut self) -> Statement {
        let miss = if self.tier == Tier::General {
            "Stop::Fail"
        } else {
            "Miss::Fail"
        };
        self.failure_target()
            .map_or_else(|| Statement::Return(Expr::error(miss)), Statement::Break)
    }

    pub fn fail(&mut self) -> Ended {
        let failure = self.failure();
        self.end_with(failure)
    }

    pub fn fail_unless(&mut self, condition: Expr) {
        let failure = self.failure();
        self.emit(Statement::If(
            condition.negated(),
            vec![failure],
            Vec::new(),
        ));
    }

    /// Goes on or fails, by what is known already.
    pub fn require(&mut self, holds: bool) -> Flow {
        if holds { Ok(()) } else { Err(self.fail()) }
    }

    pub fn bail(&mut self) -> Ended {
        let target = self.state.bail.clone();
        self.end_with(target.map_or_else(
            || Statement::Return(Expr::error("Miss::Bail")),
            Statement::Break,
        ))
    }

    pub fn end_with(&mut self, statement: Statement) -> Ended {
        self.emit(statement);
        Ended
    }

    /// Saves the state for [`Lowering::try_block`] to restore.
    pub fn mark(&mut self) -> Local {
        let mark = self.local("mark");
        self.emit(Statement::Let(mark.clone(), Expr::machine("mark", [])));
        mark
    }

    /// The mark that failure to this block goes back to.
    pub fn mark_of(&self, label: &Label) -> Option<&Local> {
        self.targets.get(&label.number).map(|target| &target.mark)
    }

    /// Goes into a block that failure leaves, undoing what is needed, for the code that follows it.
    pub fn try_block(&mut self, hint: &str, mark: &Local) -> Label {
        let label = self.local(hint);
        let (changed, (inside, block)) = (self.local("undo"), self.new_block());
        let (undo, before) = (self.new_slot(), self.state.changes);
        let blocks = vec![
            Statement::Labelled(changed.clone(), block),
            Statement::Slot(undo),
        ];
        self.emit(Statement::Labelled(label.clone(), blocks));
        self.targets.insert(
            label.number,
            Target {
                mark: mark.clone(),
                changed,
                undo,
                before,
                most: before,
                is_reached: false,
            },
        );
        (self.state.slot, self.state.fail) = (inside, Some(label.clone()));
        label
    }

    /// Whether any code so far fails to this block.
    pub fn is_reached(&self, label: &Label) -> bool {
        self.targets
            .get(&label.number)
            .is_some_and(|target| target.is_reached)
    }

    pub fn note_binding(&mut self) {
        self.binds = true;
        self.state.may_wake = true;
        self.state.changes.bindings += 1;
    }

    /// Notes a call that may allocate.
    pub fn note_call(&mut self) {
        self.state.changes.allocations += 1;
        if self.tier == Tier::Specialised {
            self.state.room = 0;
        }
    }

    /// Makes sure of heap words that are about to be written.
    pub fn take_room(&mut self, words: usize) {
        if self.state.room < words {
            self.state.room = words.max(STEP_WORDS);
            match self.tier {
                Tier::General => self.run(Expr::machine("reserve", [Expr::Count(self.state.room)])),
                Tier::Specialised if words > STEP_WORDS => {
                    self.check(Vec::new(), Expr::machine("room_for", [Expr::Count(words)]))
                }
                Tier::Specialised => self.check(Vec::new(), Expr::machine("room", [])),
            }
        }
        self.state.room -= words;
        self.state.changes.allocations += 1;
    }

    pub fn guess(&self, term: &Term) -> Guess {
        self.state.guess(term, self.unknown)
    }

    /// Whether code may bail on finding an unbound variable in a term.
    pub fn is_taken_for_ground(&self, term: &Term) -> bool {
        self.tier == Tier::Specialised && !self.guess(term).is_open()
    }

    /// Whether code may bail on finding that a term is itself an unbound variable.
    pub fn is_taken_for_bound(&self, term: &Term) -> bool {
        self.tier == Tier::Specialised && !self.guess(term).may_be_unbound()
    }

    /// Writes the undoing that each failure target turned out to need.
    pub fn settle_targets(&mut self) {
        for target in std::mem::take(&mut self.targets)
            .into_values()
            .filter(|target| target.most != target.before)
        {
            let operation = if target.most.bindings > target.before.bindings {
                "undo"
            } else {
                "discard"
            };
            self.emit_into(
                target.undo,
                Statement::Run(Vec::new(), Expr::machine(operation, [target.mark.into()])),
            );
        }
    }

    pub fn into_slots(mut self) -> Slots {
        self.settle_targets();
        Slots(self.slots)
    }
}

impl Changes {
    pub fn latest(self, other: Changes) -> Changes {
        Changes {
            allocations: self.allocations.max(other.allocations),
            bindings: self.bindings.max(other.bindings),
        }
    }
}

/// Finished code, still in its slots.
#[derive(Default)]
pub struct Slots(Vec<Block>);

impl Slots {
    pub fn push(&mut self, slot: usize, statement: Statement) {
        self.0[slot].push(statement);
    }

    /// Takes a slot's code, with that of the slots in it.
    pub fn take(&mut self, slot: usize) -> Block {
        let mut block = std::mem::take(&mut self.0[slot]);
        self.fill(&mut block);
        block
    }

    fn fill(&mut self, block: &mut Block) {
        for mut statement in std::mem::take(block) {
            if let Statement::Slot(slot) = statement {
                block.extend(self.take(slot));
            } else {
                statement
                    .blocks()
                    .into_iter()
                    .for_each(|inner| self.fill(inner));
                block.push(statement);
            }
        }
    }
}
