//! A clause's body: calls, and the frame that carries values across them.
//!
//! A clause has one frame, made at its first call that is not its last. A value gets a slot when
//! it first has to outlive a call, and no slot is used twice, since a choicepoint may bring an
//! earlier continuation back.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_machine::STEP_WORDS;

use super::{General, Unfinished};
use crate::analyse::builtins::{is_plain_effect, takes_control};
use crate::ir::{BuiltinCode, Callee, Member, Primitive, ReturnPoint, Signature, Symbol};
use crate::prolog::{
    self, Flat, Goal, Intrinsic, Kind, PredicateNumber, Program, Role, Var, variables_of,
};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Expr, Slot, Statement};
use crate::symbolic::executor::Executor;
use crate::symbolic::state::{Binding, Flow, Value};

#[derive(Default)]
struct Frame {
    /// Where it is allocated, once its size is known.
    allocation: Option<Slot>,
    /// The slot of each value, and the value as it was saved.
    slots: BTreeMap<Var, (usize, Value)>,
    /// Their positions among the predicate's.
    continuations: Vec<usize>,
    /// The clause has made a call, so this is not the function that it started in.
    is_resumed: bool,
}

/// Whether a goal ends the running function.
fn is_jump(goal: &Goal<Flat>) -> bool {
    match goal.kind {
        Kind::Builtin(builtin) => takes_control(builtin),
        _ => matches!(
            goal.kind,
            Kind::Call(_) | Kind::Control(Flat::GuardedCall(_)) | Kind::Linked(_) | Kind::Apply
        ),
    }
}

/// Whether a goal jumps before it does anything else, so that woken goals and cleanup handlers
/// run ahead of it. A guarded call sets its catch up first, and they would run inside that.
pub fn starts_with_jump(goal: &Goal<Flat>) -> bool {
    is_jump(goal) && !matches!(goal.kind, Kind::Control(Flat::GuardedCall(_)))
}

/// Whether goals may have woken that have to run before this one. They need not before one that
/// only gives a name to a term, which they can neither see nor change.
pub fn must_wake_before(code: &Executor<'_, Flat>, goal: &Goal<Flat>) -> bool {
    let is_fresh = |term| code.state.fresh(term).is_some();
    let is_unseen = match goal.kind {
        // A call would have woken them.
        _ if goal.made_by == Some(Optimisation::Inlining) => false,
        Kind::Unify => goal.arguments.iter().any(is_fresh),
        _ => matches!(goal.kind, Kind::Among(_)),
    };
    code.state.may_wake && !goal.is_in_head && !is_unseen
}

/// Whether a variable names the scope of a cut, here or in the part of a clause that it is passed to.
fn is_barrier(program: &Program<Flat>, id: PredicateNumber, variable: Var) -> bool {
    let mut pending = vec![(id, variable)];
    let mut seen = BTreeSet::new();
    while let Some((id, variable)) = pending.pop() {
        let mut goals = Vec::from_iter(program[id].body.branches.iter().flatten());
        while let Some(goal) = goals.pop() {
            let mut uses = (0..goal.arguments.len())
                .filter(|&at| goal.arguments[at].as_var() == Some(variable));
            match goal.kind {
                Kind::Cut | Kind::SoftCut if uses.next() == Some(0) => return true,
                Kind::Control(Flat::Conditional(ref arms)) => {
                    goals.extend(arms.iter().flat_map(|it| &it.then))
                }
                Kind::Call(callee) if program[callee].role == Role::Auxiliary => {
                    pending.extend(
                        uses.map(|at| (callee, Var(at)))
                            .filter(|&it| seen.insert(it)),
                    );
                }
                _ => {}
            }
        }
    }
    false
}

fn jump(callee: Callee, arguments: Vec<Expr>) -> Vec<Statement> {
    vec![Statement::Return(Expr::Jump(callee, arguments))]
}

impl General<'_> {
    pub(super) fn body(&mut self, clause: usize, goals: &[Goal<Flat>], is_resumed: bool) -> Flow {
        let mut frame = Frame {
            is_resumed,
            ..Frame::default()
        };
        let flow = self.goals(clause, goals, &mut frame);
        for &continuation in &frame.continuations {
            if let Signature::Resume { size, .. } = &mut self.continuations[continuation].signature
            {
                *size = frame.slots.len();
            }
        }
        if let Some(slot) = frame.allocation {
            let size = Expr::Count(frame.slots.len());
            if frame.slots.len() > STEP_WORDS / 2 {
                self.code.emit_into(
                    slot,
                    Statement::Run(
                        Vec::new(),
                        Expr::machine(Primitive::ReserveFrame, [size.clone()]),
                    ),
                );
            }
            self.code.emit_into(
                slot,
                Statement::Run(Vec::new(), Expr::machine(Primitive::Allocate, [size])),
            );
        }
        flow
    }

    fn goals(&mut self, clause: usize, goals: &[Goal<Flat>], frame: &mut Frame) -> Flow {
        let proceed = || vec![Statement::Return(Expr::machine(Primitive::Proceed, []))];
        let mut has_cut = false;
        for (index, goal) in goals.iter().enumerate() {
            self.code.count(goal.made_by);
            // Woken goals and cleanup handlers run at a jump, so one must come first.
            let is_effect = matches!(goal.kind, Kind::Builtin(builtin) if is_plain_effect(builtin));
            let is_conditional = matches!(goal.kind, Kind::Control(Flat::Conditional(_)));
            let may_see_cleanup =
                is_effect || is_conditional || is_jump(goal) || self.code.program.has_cleanups;
            let is_due = must_wake_before(&self.code, goal) || (has_cut && may_see_cleanup);
            if is_due && !starts_with_jump(goal) {
                self.call_and_resume(proceed(), "waking", clause, &goals[index..], frame);
                has_cut = false;
            }
            self.code.note(goal);
            if let (Kind::Control(Flat::Conditional(arms)), []) = (&goal.kind, &goals[index + 1..])
            {
                if frame.allocation.is_some() {
                    self.code.run(Expr::machine(Primitive::PopFrame, []));
                }
                let is_resumed = frame.is_resumed;
                self.each_arm(arms, |general, then| general.body(clause, then, is_resumed));
                return Ok(());
            }
            if is_jump(goal) {
                let (call, rest) = (
                    self.call(goal, index + 1 == goals.len() && !frame.is_resumed),
                    &goals[index + 1..],
                );
                if rest.is_empty() {
                    return self.last_call(call, frame);
                }
                self.call_and_resume(call, &self.name_of(goal), clause, rest, frame);
                has_cut = false;
                continue;
            }
            has_cut |= matches!(goal.kind, Kind::Cut) && frame.is_resumed;
            has_cut |= goal
                .cut_scope()
                .is_some_and(|scope| scope != self.code.predicate.body.scope);
            self.inline(goal)?;
        }
        self.last_call(proceed(), frame)
    }

    /// What the code after a call is named for.
    fn name_of(&self, goal: &Goal<Flat>) -> String {
        match &goal.kind {
            // A part's name starts with its owner's.
            &Kind::Call(id) | &Kind::Control(Flat::GuardedCall(id)) => self.code.program[id]
                .name
                .text()
                .rsplit(' ')
                .next()
                .unwrap_or_default(),
            Kind::Linked(link) => link.name.text(),
            Kind::Builtin(builtin) => builtin.name,
            _ => "call",
        }
        .to_owned()
    }

    /// Builds a goal's arguments, and returns the statements that call it.
    fn call(&mut self, goal: &Goal<Flat>, may_loop: bool) -> Vec<Statement> {
        let mut arguments = self.code.build_all(&goal.arguments);
        let (entries, program) = (self.entries, self.code.program);
        let entry = |id| match (entries.of(id), program[id].general) {
            ([], prolog::General::Rust) => Callee::General(id),
            _ => Callee::Entered(id, goal.private),
        };
        if matches!(goal.kind, Kind::Call(id) if !self.entries.of(id).is_empty()) {
            self.code.count(Optimisation::Entries);
        }
        match &goal.kind {
            &Kind::Call(id) if id == self.id && may_loop => self.repeat(entry(id), arguments),
            &Kind::Call(id) => jump(entry(id), arguments),
            &Kind::Control(Flat::GuardedCall(id)) => {
                let guard = Expr::Symbol(Symbol::EnterCatch).call_on_machine(arguments.drain(..2));
                [
                    vec![Statement::Run(Vec::new(), guard)],
                    jump(entry(id), arguments),
                ]
                .concat()
            }
            Kind::Linked(name) => jump(Callee::Linked(name.clone()), arguments),
            // It never goes on, so it need not be a tail call.
            Kind::Builtin(builtin) if Intrinsic::Throw.is(builtin) => {
                let call = Expr::Jump(Callee::Builtin(BuiltinCode(builtin)), arguments);
                vec![Statement::Return(self.code.blamed(call))]
            }
            Kind::Builtin(builtin) => jump(Callee::Builtin(BuiltinCode(builtin)), arguments),
            _ => self.call(
                &self
                    .code
                    .program
                    .system_goal(Intrinsic::Call, goal.arguments.clone()),
                false,
            ),
        }
    }

    /// A call of the predicate itself, as a loop for as long as there is fuel.
    fn repeat(&self, entry: Callee, arguments: Vec<Expr>) -> Vec<Statement> {
        let mut changed: Vec<(Expr, Expr)> = self
            .arguments()
            .into_iter()
            .zip(arguments.clone())
            .filter(|(old, new)| old != new)
            .collect();
        changed.extend(self.candidates.map(|candidates| {
            (
                candidates.into(),
                Expr::Symbol(Symbol::CandidatesOfMask).call([Expr::Mask(0)]),
            )
        }));
        let again = [
            Statement::assign_all(changed),
            vec![Statement::Continue(self.again)],
        ]
        .concat();
        [
            vec![Statement::If(
                Expr::machine(Primitive::SpendFuel, []),
                again,
                Vec::new(),
            )],
            jump(entry, arguments),
        ]
        .concat()
    }

    fn last_call(&mut self, call: Vec<Statement>, frame: &Frame) -> Flow {
        if frame.allocation.is_some() {
            self.code.run(Expr::machine(Primitive::PopFrame, []));
        }
        call.into_iter()
            .for_each(|statement| self.code.emit(statement));
        Ok(())
    }

    /// Saves what `rest` needs, makes the call, and starts the function that it returns to.
    fn call_and_resume(
        &mut self,
        call: Vec<Statement>,
        after: &str,
        clause: usize,
        rest: &[Goal<Flat>],
        frame: &mut Frame,
    ) {
        let mut live = self.code.state.leaves(variables_of(rest));
        live.retain(|&variable| self.code.state.fresh(&variable.into()).is_none());
        if frame.allocation.is_none() {
            frame.allocation = Some(self.code.leave_slot());
        }
        for &variable in &live {
            if !frame.slots.contains_key(&variable) {
                let (word, slot) = (self.code.build(&variable.into()), frame.slots.len());
                self.code
                    .run(Expr::machine(Primitive::SetSlot, [Expr::Count(slot), word]));
                let (known, guess) = (
                    self.code.state.known(&variable.into()),
                    self.code.guess(&variable.into()),
                );
                frame
                    .slots
                    .insert(variable, (slot, Value::new(Expr::UNUSED, known, guess)));
            }
        }
        let point = ReturnPoint {
            clause,
            call: self
                .continuations
                .iter()
                .filter(|it| it.point.clause == clause)
                .count(),
        };
        frame.continuations.push(self.continuations.len());
        frame.is_resumed = true;
        self.code.run(Expr::machine(
            Primitive::ContinueWith,
            [Expr::member(Member::Continuation(point))],
        ));
        call.into_iter()
            .for_each(|statement| self.code.emit(statement));

        let slot = self.code.new_slot();
        let holds_barrier = |variable: &&Var| is_barrier(self.code.program, self.id, **variable);
        let signature = Signature::Resume {
            after: after.to_owned(),
            size: 0,
            barriers: live
                .iter()
                .filter(holds_barrier)
                .map(|it| frame.slots[it].0)
                .collect(),
            live: live
                .iter()
                .map(|variable| frame.slots[variable].0)
                .collect(),
        };
        self.continuations.push(Unfinished {
            slot,
            point,
            signature,
        });
        let state = &mut self.code.state;
        (state.slot, state.room, state.may_wake) = (slot, STEP_WORDS, false);
        state
            .bindings
            .retain(|_, binding| matches!(binding, Binding::Alias(_)));
        for variable in live {
            let (slot, value) = frame.slots[&variable].clone();
            let word = self.code.compute(
                &self.code.name_of(variable),
                Expr::machine(Primitive::Slot, [Expr::Count(slot)]),
            );
            self.code.state.define(
                variable,
                Value {
                    term: Some(word),
                    ..value
                },
            );
        }
    }
}
