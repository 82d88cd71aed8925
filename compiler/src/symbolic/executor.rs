//! The execution of one predicate or version: its state, its failure targets and its draft.

use std::collections::BTreeSet;
use std::rc::Rc;

use ferrolog_core::builtin::Builtin;
use ferrolog_machine::STEP_WORDS;
use rustc_hash::FxHashMap;

use super::draft::{Block, Draft, Expr, Slot, Statement};
use super::exits::{Ending, Exits, Stretch};
use super::state::{AbstractTerm, Changes, Ended, Flow, State};
use crate::analyse::builtins::is_plain_effect;
use crate::ir::{BuiltinCode, Handler, Hint, Label, Local, Member, Method, Primitive, Symbol};
use crate::prolog::{
    Form, Goal, Intrinsic, Kind, Nested, Predicate, PredicateNumber, Program, Role, Term, Var,
};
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
    undo: Slot,
    before: Changes,
    most: Changes,
    is_reached: bool,
    /// The stretch that the block starts in, unless some failure comes from a later one.
    stretch: Option<Stretch>,
}

pub struct Executor<'a, F = Nested> {
    pub program: &'a Program<F>,
    pub predicate: &'a Predicate<F>,
    pub tier: Tier,
    pub state: State,
    /// The guess for a ground term from an unknown source.
    pub unknown: AbstractTerm,
    /// Whether the code has dealt with a term that may hold unbound variables.
    pub meets_variables: bool,
    /// How many places there are at which the code may fail.
    pub failures: usize,
    /// Whether the code may bind a variable.
    pub binds: bool,
    pub draft: Draft,
    pub exits: Exits,
    /// The blocks that some exception leaves.
    pub catches_reached: BTreeSet<Label>,
    /// The fresh variables that a call would have made, each in a cell of its own.
    pub(super) passed: BTreeSet<Var>,
    /// Where terms may change: the fresh variables that nothing but one output holds after this goal.
    pub only_returned: BTreeSet<Var>,
    /// How many stretches have begun.
    pub(super) stretches: usize,
    targets: FxHashMap<Label, Target>,
    /// That of the present goal.
    origin: Option<PredicateNumber>,
    temporaries: Vec<Rc<str>>,
}

impl<'a, F: Form> Executor<'a, F> {
    pub fn new(
        program: &'a Program<F>,
        predicate: &'a Predicate<F>,
        tier: Tier,
        uses_floats: bool,
        draft: Draft,
    ) -> Self {
        Executor {
            program,
            predicate,
            tier,
            state: State {
                room: if tier == Tier::General { STEP_WORDS } else { 0 },
                ..State::default()
            },
            unknown: AbstractTerm::unknown(uses_floats),
            meets_variables: false,
            failures: 0,
            binds: false,
            draft,
            exits: Exits::default(),
            stretches: 0,
            passed: BTreeSet::new(),
            only_returned: BTreeSet::new(),
            catches_reached: BTreeSet::new(),
            targets: FxHashMap::default(),
            origin: None,
            temporaries: Vec::new(),
        }
    }

    /// An executor in the same state, whose code goes nowhere.
    pub fn scratch(&self) -> Self {
        Executor {
            state: self.state.clone(),
            temporaries: self.temporaries.clone(),
            unknown: self.unknown,
            ..Executor::new(
                self.program,
                self.predicate,
                self.tier,
                false,
                self.draft.scratch(),
            )
        }
    }

    /// A measure of the code's size. Most stretches need neither their label nor their mark.
    pub fn size(&self) -> usize {
        self.local_count() - 2 * self.stretches
    }

    /// How many locals and labels there are so far.
    pub fn local_count(&self) -> usize {
        self.draft.local_count()
    }

    pub fn local(&mut self, hint: &str) -> Local {
        self.draft.local(hint)
    }

    pub fn label(&mut self, hint: &str) -> Label {
        self.draft.label(hint)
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

    pub fn new_slot(&mut self) -> Slot {
        self.draft.new_slot()
    }

    /// A new slot, and a block that is that slot.
    pub fn new_block(&mut self) -> (Slot, Block) {
        let slot = self.new_slot();
        (slot, vec![Statement::Slot(slot)])
    }

    /// A new slot at this point of the code.
    pub fn leave_slot(&mut self) -> Slot {
        let slot = self.new_slot();
        self.emit(Statement::Slot(slot));
        slot
    }

    pub fn emit(&mut self, statement: Statement) {
        self.emit_into(self.state.slot, statement);
    }

    /// Notes for the reader, and for probes, that the code of a goal follows.
    pub fn begin(&mut self, goal: &Goal<F>) {
        self.note(goal);
        self.count(goal.made_by);
    }

    /// The record of the user's predicate that an error of the present goal is to name.
    pub fn culprit(&self) -> Option<Expr> {
        let own = || {
            self.program
                .written(self.predicate)
                .filter(|_| !self.predicate.is_of_library())
        };
        let id = self
            .origin
            .or_else(own)
            .filter(|&it| self.program[it].role == Role::User && !self.program.is_open(it));
        id.map(|id| Expr::Member(Some(id), Member::Record).borrowed())
    }

    /// An operation of the runtime, whose error names the present goal's predicate.
    pub fn blamed(&self, operation: Expr) -> Expr {
        match self.draft.is_kept().then(|| self.culprit()).flatten() {
            Some(culprit) => operation.method(Method::At, [Expr::MACHINE, culprit]),
            None => operation,
        }
    }

    /// A call of a built-in with at most one answer. Those that only passes write raise no error of the user's.
    pub fn builtin_call(&self, builtin: &'static Builtin, arguments: Vec<Expr>) -> Expr {
        let call = Expr::Builtin(BuiltinCode(builtin)).call_on_machine(arguments);
        if builtin.name.starts_with('$') && !Intrinsic::Format.is(builtin) {
            call
        } else {
            self.blamed(call)
        }
    }

    pub fn note(&mut self, goal: &Goal<F>) {
        self.origin = goal.origin;
        if self.draft.is_kept() && !matches!(goal.kind, Kind::Control(_) | Kind::Among(_)) {
            self.emit(Statement::Note(
                self.predicate.show_goal(self.program, goal).into(),
            ));
        }
    }

    pub fn emit_into(&mut self, slot: Slot, statement: Statement) {
        self.draft.push(slot, statement);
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
        let count = Statement::Run(Vec::new(), Expr::Probe(optimisation));
        self.program.settings.has_probes.then_some(count)
    }

    pub fn count(&mut self, optimisation: impl Into<Option<Optimisation>>) {
        if let Some(probe) = optimisation.into().and_then(|it| self.probe(it)) {
            self.emit(probe);
        }
    }

    /// Names a value that costs nothing if unused.
    pub fn compute(&mut self, hint: &str, value: Expr) -> Expr {
        self.name(hint, value)
    }

    /// The same, named after another local.
    pub fn compute_like(&mut self, other: Local, value: Expr) -> Expr {
        self.name(Hint::Like(other), value)
    }

    fn name(&mut self, hint: impl Into<Hint>, value: Expr) -> Expr {
        let local = self.draft.local(hint);
        self.emit(Statement::Let(local, value));
        local.into()
    }

    /// Names the result of an action.
    pub fn perform(&mut self, hint: &str, action: Expr) -> Expr {
        let local = self.local(hint);
        self.emit(Statement::Run(vec![local], action));
        local.into()
    }

    /// Runs an operation that may bail.
    pub fn check(&mut self, results: Vec<Local>, operation: Expr) {
        let handler = Handler::Any(self.bail_target());
        self.emit(Statement::Try(results, operation, handler));
    }

    /// Names the result of an operation that may bail.
    pub fn checked(&mut self, hint: &str, operation: Expr) -> Expr {
        let local = self.local(hint);
        self.check(vec![local], operation);
        local.into()
    }

    /// Bails if a safe point is due. Whatever can go on for long must do this again and again.
    pub fn poll(&mut self) {
        self.state.has_polled = true;
        self.check(Vec::new(), Expr::machine(Primitive::Poll, []));
    }

    /// Runs an operation that may fail.
    pub fn attempt(&mut self, results: Vec<Local>, operation: Expr) {
        self.attempt_with(results, operation, Vec::new());
    }

    fn attempt_with(
        &mut self,
        results: Vec<Local>,
        operation: Expr,
        mut cases: Vec<(Symbol, Block)>,
    ) {
        let miss = self.failure_symbol();
        cases.splice(
            ..0,
            self.failure_target()
                .map(|label| (miss, vec![Statement::Break(label)])),
        );
        self.emit(Statement::Try(results, operation, Handler::Cases(cases)));
    }

    /// Runs an operation that may fail or bail.
    pub fn attempt_or_bail(&mut self, results: Vec<Local>, operation: Expr) {
        let bail = vec![Statement::Break(self.bail_target())];
        self.attempt_with(results, operation, vec![(Symbol::Bail, bail)]);
    }

    /// Ends the stretch with a call that may fail or throw, and perhaps leave.
    pub fn call(&mut self, results: Vec<Local>, operation: Expr, ending: Option<Ending>) {
        self.end_stretch();
        let thrown = self.thrown_case();
        let left = ending.map(|it| (Symbol::Left, vec![Statement::Slot(self.exit(it, true))]));
        self.attempt_with(results, operation, thrown.into_iter().chain(left).collect());
    }

    /// Ends the stretch with an effect that may throw, and cannot fail.
    pub fn effect(&mut self, results: Vec<Local>, operation: Expr) {
        self.end_stretch();
        let thrown = self.thrown_case();
        self.emit(Statement::Try(
            results,
            operation,
            Handler::Cases(thrown.into_iter().collect()),
        ));
    }

    fn thrown_case(&mut self) -> Option<(Symbol, Block)> {
        Some((Symbol::Throw, vec![Statement::Break(self.catch_target()?)]))
    }

    /// The block that an exception leaves; without one, the function or closure returns.
    pub fn catch_target(&mut self) -> Option<Label> {
        let &(label, depth) = self.state.catches.last()?;
        (depth == self.state.openers.len()).then_some(())?;
        self.catches_reached.insert(label);
        Some(label)
    }

    /// Passes the exception in flight on.
    pub fn throw(&mut self) -> Ended {
        let target = self.catch_target();
        self.end_with(target.map_or(
            Statement::Return(Expr::error(Symbol::Throw)),
            Statement::Break,
        ))
    }

    /// Ends a path that inference has shown is never taken.
    pub fn unreachable(&mut self) -> Ended {
        self.end_with(Statement::Return(Expr::error(Symbol::SpecialisedFailure)))
    }

    fn failure_symbol(&self) -> Symbol {
        match self.tier {
            Tier::General => Symbol::GeneralFailure,
            Tier::Specialised => Symbol::SpecialisedFailure,
        }
    }

    fn failure_target(&mut self) -> Option<Label> {
        self.failures += 1;
        let label = self.state.fail?;
        if let Some(target) = self.targets.get_mut(&label) {
            target.most = target.most.latest(self.state.changes);
            target.is_reached = true;
            target.stretch = target.stretch.filter(|&it| Some(it) == self.state.stretch);
            if self.state.changes != target.before {
                return Some(target.changed);
            }
        }
        Some(label)
    }

    fn failure(&mut self) -> Statement {
        let miss = self.failure_symbol();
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
        let target = self.bail_target();
        self.end_with(Statement::Break(target))
    }

    pub fn end_with(&mut self, statement: Statement) -> Ended {
        self.emit(statement);
        Ended
    }

    /// Saves the state for [`Executor::try_block`] to restore.
    pub fn mark(&mut self) -> Local {
        let mark = self.local("mark");
        self.emit(Statement::Let(mark, Expr::machine(Primitive::Mark, [])));
        mark
    }

    /// The mark that failure to this block goes back to.
    pub fn mark_of(&self, label: &Label) -> Option<&Local> {
        self.targets.get(label).map(|target| &target.mark)
    }

    /// Goes into a block that failure leaves, undoing what is needed, for the code that follows it.
    pub fn try_block(&mut self, hint: &str, mark: &Local) -> Label {
        let label = self.label(hint);
        let (changed, (inside, block)) = (self.label("undo"), self.new_block());
        let (undo, before) = (self.new_slot(), self.state.changes);
        let blocks = vec![Statement::Labelled(changed, block), Statement::Slot(undo)];
        self.emit(Statement::Labelled(label, blocks));
        self.targets.insert(
            label,
            Target {
                mark: *mark,
                changed,
                undo,
                before,
                most: before,
                is_reached: false,
                stretch: self.state.stretch,
            },
        );
        (self.state.slot, self.state.fail) = (inside, Some(label));
        label
    }

    /// Whether any code so far fails to this block.
    pub fn is_reached(&self, label: &Label) -> bool {
        self.targets
            .get(label)
            .is_some_and(|target| target.is_reached)
    }

    /// Whether all failures so far to this block come from the stretch that it starts in.
    pub fn fails_within_stretch(&self, label: &Label) -> bool {
        self.targets
            .get(label)
            .is_some_and(|target| target.stretch.is_some())
    }

    /// Notes a binding, or an effect that may trail.
    pub fn note_binding(&mut self) {
        self.binds = true;
        self.state.may_wake = true;
        self.state.changes.bindings += 1;
    }

    /// Whether an effect matches a term that it fetches from elsewhere, which may have attributes.
    pub fn matches_fetched(&self, builtin: &Builtin, arguments: &[Term]) -> bool {
        is_plain_effect(builtin)
            && arguments
                .last()
                .is_some_and(|it| self.state.fresh(it).is_none())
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
                Tier::General => self.run(Expr::machine(
                    Primitive::Reserve,
                    [Expr::Count(self.state.room)],
                )),
                Tier::Specialised if words > STEP_WORDS => self.check(
                    Vec::new(),
                    Expr::machine(Primitive::RoomFor, [Expr::Count(words)]),
                ),
                Tier::Specialised => self.check(Vec::new(), Expr::machine(Primitive::Room, [])),
            }
        }
        self.state.room -= words;
        self.state.changes.allocations += 1;
    }

    pub fn guess(&self, term: &Term) -> AbstractTerm {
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
                Primitive::Undo
            } else {
                Primitive::Discard
            };
            self.emit_into(
                target.undo,
                Statement::Run(Vec::new(), Expr::machine(operation, [target.mark.into()])),
            );
        }
    }

    pub fn into_draft(mut self) -> Draft {
        self.settle_targets();
        self.draft
    }

    /// Binds an unbound variable. Specialised code bails rather than wake a goal.
    pub fn bind(&mut self, variable: Expr, value: Expr) {
        match self.tier {
            Tier::General => self.run(Expr::machine(Primitive::Bind, [variable, value])),
            Tier::Specialised => self.check(
                Vec::new(),
                Expr::machine(Primitive::BindPlain, [variable, value]),
            ),
        }
        self.note_binding();
    }

    /// Whether a dereferenced term unifies with another, which may be known to be a word.
    pub fn unifies(&mut self, both: [Expr; 2], is_word: bool) -> Expr {
        match (self.tier, is_word) {
            (Tier::General, true) => Expr::machine(Primitive::UnifiesWord, both),
            (Tier::General, false) => Expr::machine(Primitive::Unifies, both),
            (Tier::Specialised, true) => self.checked(
                "unifies",
                Expr::machine(Primitive::UnifiesWordPlainly, both),
            ),
            (Tier::Specialised, false) => {
                self.checked("unifies", Expr::machine(Primitive::UnifiesPlainly, both))
            }
        }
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
