//! A clause's body: calls, and the frame that carries values across them.
//!
//! A clause has one frame, made at its first call that is not its last. A value gets a slot when
//! it first has to outlive a call, and no slot is used twice, since a choicepoint may bring an
//! earlier continuation back.

use std::collections::BTreeMap;

use ferrolog_core::builtin::Implementation;
use ferrolog_machine::{PARAMETERS, STEP_WORDS};

use super::{General, Unfinished};
use crate::ir::{Expr, Function, Signature, Statement};
use crate::lower::lowering::Lowering;
use crate::lower::state::{Binding, Flow, Value};
use crate::prolog::{Goal, Kind, Var, variables_of};

#[derive(Default)]
struct Frame {
    /// Where it is allocated, once its size is known.
    allocation: Option<usize>,
    /// The slot of each value, and the value as it was saved.
    slots: BTreeMap<Var, (usize, Value)>,
    continuations: usize,
}

/// Whether a goal ends the running function.
fn is_jump(goal: &Goal) -> bool {
    match goal.kind {
        Kind::Builtin(builtin) => matches!(builtin.implementation, Implementation::Control(_)),
        _ => matches!(
            goal.kind,
            Kind::Call(_) | Kind::GuardedCall(_) | Kind::Linked(_) | Kind::Apply
        ),
    }
}

/// Whether a goal jumps before it does anything else, so that woken goals and cleanup handlers
/// run ahead of it. A guarded call sets its catch up first, and they would run inside that.
pub fn starts_with_jump(goal: &Goal) -> bool {
    is_jump(goal) && !matches!(goal.kind, Kind::GuardedCall(_))
}

/// Whether goals may have woken that have to run before this one. They need not before one that
/// only gives a name to a term, which they can neither see nor change.
pub fn must_wake_before(code: &Lowering<'_>, goal: &Goal) -> bool {
    let is_fresh = |term| code.state.fresh(term).is_some();
    let is_unseen = match goal.kind {
        Kind::Unify => goal.arguments.iter().any(is_fresh),
        _ => matches!(goal.kind, Kind::Among(_)),
    };
    code.state.may_wake && !goal.is_in_head && !is_unseen
}

/// A tail call, after the statements that put its further arguments in the registers.
pub fn jump(code: Expr, mut arguments: Vec<Expr>) -> Vec<Statement> {
    let arity = arguments.len();
    let mut statements = pass_in_registers(&mut arguments);
    statements.push(Statement::Return(Expr::Jump(
        Box::new(code),
        arity,
        arguments,
    )));
    statements
}

/// Leaves the parameters, padded, and returns the statements that pass the other arguments.
pub fn pass_in_registers(arguments: &mut Vec<Expr>) -> Vec<Statement> {
    let further = arguments.iter().cloned().enumerate().skip(PARAMETERS);
    let statements = further
        .map(|(index, argument)| Statement::Assign(Expr::Register(index), argument))
        .collect();
    arguments.resize(PARAMETERS, Expr::UNUSED);
    statements
}

impl General<'_> {
    pub(super) fn body(&mut self, clause: usize, goals: &[Goal]) -> Flow {
        let mut frame = Frame::default();
        let flow = self.goals(clause, goals, &mut frame);
        if let Some(slot) = frame.allocation {
            let size = Expr::Count(frame.slots.len());
            if frame.slots.len() > STEP_WORDS / 2 {
                self.code.emit_into(
                    slot,
                    Statement::Run(Vec::new(), Expr::machine("reserve_frame", [size.clone()])),
                );
            }
            self.code.emit_into(
                slot,
                Statement::Run(Vec::new(), Expr::machine("allocate", [size])),
            );
        }
        flow
    }

    fn goals(&mut self, clause: usize, goals: &[Goal], frame: &mut Frame) -> Flow {
        let proceed = || vec![Statement::Return(Expr::machine("proceed", []))];
        let mut has_cut = false;
        for (index, goal) in goals.iter().enumerate() {
            self.code.count(goal.made_by);
            // Woken goals and cleanup handlers run at a jump, so one must come first.
            let is_effect = matches!(goal.kind, Kind::Builtin(builtin) if matches!(builtin.implementation, Implementation::Effect(_)));
            let may_see_cleanup = is_effect || is_jump(goal) || self.code.program.has_cleanups;
            if !starts_with_jump(goal)
                && (must_wake_before(&self.code, goal) || (has_cut && may_see_cleanup))
            {
                self.call_and_resume(proceed(), clause, &goals[index..], frame);
                has_cut = false;
            }
            if is_jump(goal) {
                let (call, rest) = (
                    self.call(goal, index + 1 == goals.len() && frame.allocation.is_none()),
                    &goals[index + 1..],
                );
                if rest.is_empty() {
                    return self.last_call(call, frame);
                }
                self.call_and_resume(call, clause, rest, frame);
                has_cut = false;
                continue;
            }
            has_cut |= matches!(goal.kind, Kind::Cut) && frame.continuations > 0;
            has_cut |= goal
                .cut_scope()
                .is_some_and(|scope| scope != self.code.predicate.body.scope);
            self.inline(goal)?;
        }
        self.last_call(proceed(), frame)
    }

    /// Builds a goal's arguments, and returns the statements that call it.
    fn call(&mut self, goal: &Goal, may_loop: bool) -> Vec<Statement> {
        let mut arguments = self.code.build_all(&goal.arguments);
        let entry = |id| Expr::Item(Some(id).filter(|&id| id != self.id), "entry".into());
        match &goal.kind {
            &Kind::Call(id) if id == self.id && may_loop => self.repeat(arguments),
            &Kind::Call(id) => jump(entry(id), arguments),
            &Kind::GuardedCall(id) => {
                let guard = Expr::Path("enter_catch").call_on_machine(arguments.drain(..2));
                [
                    vec![Statement::Run(Vec::new(), guard)],
                    jump(entry(id), arguments),
                ]
                .concat()
            }
            Kind::Linked(name) => jump(Expr::Linked(name.clone(), arguments.len()), arguments),
            Kind::Builtin(builtin) => jump(Expr::Path(builtin.path), arguments),
            _ => self.call(
                &self
                    .code
                    .program
                    .system_goal("call", goal.arguments.clone()),
                false,
            ),
        }
    }

    /// A call of the predicate itself, as a loop for as long as there is fuel.
    fn repeat(&mut self, arguments: Vec<Expr>) -> Vec<Statement> {
        let mut changed: Vec<(Expr, Expr)> = self
            .arguments()
            .into_iter()
            .zip(arguments.clone())
            .filter(|(old, new)| old != new)
            .collect();
        changed.extend(self.candidates.clone().map(|candidates| {
            (
                candidates.into(),
                Expr::Path("Candidates::of").call([Expr::Mask(0)]),
            )
        }));
        let again = [
            Statement::assign_all(changed),
            vec![Statement::Continue(self.again.clone())],
        ]
        .concat();
        [
            vec![Statement::If(
                Expr::machine("spend_fuel", []),
                again,
                Vec::new(),
            )],
            jump(Expr::item("entry"), arguments),
        ]
        .concat()
    }

    fn last_call(&mut self, call: Vec<Statement>, frame: &Frame) -> Flow {
        if frame.allocation.is_some() {
            self.code.run(Expr::machine("pop_frame", []));
        }
        call.into_iter()
            .for_each(|statement| self.code.emit(statement));
        Ok(())
    }

    /// Saves what `rest` needs, makes the call, and starts the function that it returns to.
    fn call_and_resume(
        &mut self,
        call: Vec<Statement>,
        clause: usize,
        rest: &[Goal],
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
                    .run(Expr::machine("set_slot", [Expr::Count(slot), word]));
                let (known, guess) = (
                    self.code.state.known(&variable.into()),
                    self.code.guess(&variable.into()),
                );
                frame
                    .slots
                    .insert(variable, (slot, Value::new(Expr::UNUSED, known, guess)));
            }
        }
        frame.continuations += 1;
        let name = format!("clause{}_after{}", clause + 1, frame.continuations);
        self.code.run(Expr::machine(
            "continue_with",
            [Expr::item(&name.to_uppercase()).borrowed()],
        ));
        call.into_iter()
            .for_each(|statement| self.code.emit(statement));

        let slot = self.code.new_slot();
        let signature = Signature::Resume {
            live: live
                .iter()
                .map(|variable| frame.slots[variable].0)
                .collect(),
        };
        let function = Function {
            name: name.into(),
            documentation: Vec::new(),
            signature,
            parameters: Vec::new(),
            body: Vec::new(),
        };
        self.continuations.push(Unfinished { slot, function });
        let state = &mut self.code.state;
        (state.slot, state.room, state.may_wake) = (slot, STEP_WORDS, false);
        state
            .bindings
            .retain(|_, binding| matches!(binding, Binding::Alias(_)));
        for variable in live {
            let (slot, value) = frame.slots[&variable].clone();
            let word = self.code.compute(
                &self.code.name_of(variable),
                Expr::machine("slot", [Expr::Count(slot)]),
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
