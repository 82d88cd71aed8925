//! Translates the goals and choices of the normal form.

use ferrolog_machine::{Atom, Functor, Machine, Procedure, Term};

use super::terms::is_word;
use super::{DEEPEST, Translator};
use crate::builtin::{Builtin, Implementation};
use crate::database::{self, DATABASE};
use crate::hooks::Provider;
use crate::interpreter::callers;
use crate::interpreter::instructions::{
    CUT_REGISTER, FAIL, Inequality, Instruction, Label, Register, Type,
};
use crate::normal_form::{self, Condition};

type Goal = normal_form::Goal<Machine>;
type Branch = normal_form::Branch<Machine>;

/// Where a goal stands in its clause.
#[derive(Clone, Copy)]
struct Place {
    /// The register with the barrier for a cut here.
    barrier: Register,
    /// Whether the clause ends with it.
    is_last: bool,
}

/// Whether the goal only looks at terms.
fn is_test(functor: Functor) -> bool {
    matches!(functor, functor!("==", 2) | functor!("\\==", 2))
        || Inequality::of(functor).is_some()
        || Type::of(functor).is_some()
}

impl Translator<'_> {
    /// The first goals count as part of the head, while they give a term to one of the `arguments`.
    pub(super) fn clause_body(
        &mut self,
        module: Atom,
        body: Term,
        arguments: &[Term],
    ) -> Option<()> {
        let goals = normal_form::body(self.machine, module, body, DEEPEST).ok()?;
        let inner = Place {
            barrier: CUT_REGISTER,
            is_last: false,
        };
        let last = Place {
            is_last: true,
            ..inner
        };
        let (opening, goals) =
            goals.split_at(normal_form::opening_goals(self.machine, &goals, arguments));
        self.sequence(opening, inner)?;
        self.routine.past_head = self.here();
        let mut guard = goals.iter().take_while(|goal| self.may_guard(goal)).count();
        let commits = matches!(goals.get(guard), Some(Goal::Cut));
        if !commits {
            guard = goals[..guard]
                .iter()
                .rposition(|goal| self.is_test(goal))
                .map_or(0, |last| last + 1);
        }
        let (guard, rest) = goals.split_at(guard);
        self.sequence(guard, inner)?;
        self.emit(Instruction::Neck { commits });
        if self.remembers {
            let (to, arity) = (self.temporary()?, arguments.len() as Register);
            self.emit(Instruction::Remember { to, arity });
            self.routine.ticket = Some((self.here(), to));
        }
        self.sequence(&rest[commits.into()..], last)
    }

    fn functor_of(&self, goal: &Goal) -> Option<Functor> {
        match *goal {
            Goal::Call(_, goal) => self.machine.heap.functor(goal),
            _ => None,
        }
    }

    fn is_test(&self, goal: &Goal) -> bool {
        self.functor_of(goal).is_some_and(is_test)
    }

    /// Whether undoing its bindings is all that it takes to try the next clause instead.
    fn may_guard(&self, goal: &Goal) -> bool {
        self.is_test(goal)
            || matches!(
                self.functor_of(goal),
                Some(functor!("=", 2) | functor!("is", 2))
            )
    }

    fn sequence(&mut self, goals: &[Goal], place: Place) -> Option<()> {
        let mut has_left = false;
        for (position, goal) in goals.iter().enumerate() {
            let is_last = place.is_last && position + 1 == goals.len();
            has_left = self.nested(|this| this.goal(goal, Place { is_last, ..place }))?;
        }
        if place.is_last && !has_left {
            self.emit(Instruction::Proceed);
        }
        Some(())
    }

    /// Returns whether the code leaves the clause by itself, should the goal be the last.
    fn goal(&mut self, goal: &Goal, place: Place) -> Option<bool> {
        match goal {
            Goal::Fail => self.emit(Instruction::Fail),
            Goal::Cut => self.emit(Instruction::Cut {
                barrier: place.barrier,
            }),
            &Goal::Unify(left, right) => {
                let heap = &self.machine.heap;
                self.unification(heap.deref(left), heap.deref(right))?
            }
            &Goal::Call(module, goal) => return self.plain_goal(module, goal, place),
            &Goal::Meta(module, goal) => {
                let goal = self.machine.heap.new_compound(atom!("call"), &[goal]);
                return self.plain_goal(module, goal, place);
            }
            Goal::Local(goals) => {
                let barrier = self.temporary()?;
                self.emit(Instruction::NoteBarrier { to: barrier });
                return self
                    .sequence(goals, Place { barrier, ..place })
                    .map(|()| true);
            }
            Goal::Choice(choice) => return self.branches(&choice.branches, place).map(|()| true),
        }
        Some(false)
    }

    fn plain_goal(&mut self, module: Atom, goal: Term, place: Place) -> Option<bool> {
        let functor = self.machine.heap.functor(goal)?;
        self.routine.goals.push((self.here(), functor));
        let [first, second] = [0, 1].map(|index| {
            let argument = self.machine.heap.args(goal).get(index);
            argument.map_or(Term::UNUSED, |&argument| self.machine.heap.deref(argument))
        });
        match functor {
            functor!("=", 2) => self.unification(first, second)?,
            functor!("is", 2) => self.evaluation(first, second)?,
            functor!("compare", 3) if self.fresh(first).is_some() => {
                let left = self.term(second)?;
                let right = self.term(self.machine.heap.arg(goal, 2))?;
                self.result(first, |to| Instruction::Order { to, left, right })?
            }
            _ if is_test(functor) => self.test(functor, first, second)?,
            _ if functor.arity > CUT_REGISTER.into() => return None,
            _ => {
                let predicate =
                    self.machine.services[&DATABASE].entry(Procedure { module, functor });
                callers::note_goal(self.machine, functor);
                let is_last = place.is_last && !self.keeps_frame(module, functor);
                let arguments = self.call_arguments(goal)?;
                self.emit(Instruction::Call {
                    predicate,
                    arguments,
                    is_last,
                });
                return Some(is_last);
            }
        }
        Some(false)
    }

    /// Whether a last goal is called as any other, so that a backtrace can show this call.
    fn keeps_frame(&mut self, module: Atom, functor: Functor) -> bool {
        let (Some((own, _)), true) = (self.routine.clause, self.remembers) else {
            return false;
        };
        callers::keeps_frames(self.machine, own)
            || matches!(
                database::meaning(self.machine, Procedure { module, functor }).provider,
                Provider::Builtin(Builtin {
                    implementation: Implementation::Pure(_) | Implementation::Effect(_),
                    ..
                })
            )
    }

    fn test(&mut self, functor: Functor, first: Term, second: Term) -> Option<()> {
        let otherwise = FAIL;
        let instruction = if let Some(wanted) = Type::of(functor) {
            Instruction::HasType {
                wanted,
                term: self.term(first)?,
                otherwise,
            }
        } else if let Some(relation) = Inequality::of(functor) {
            let left = self.expression(first)?;
            if second.is_int() {
                Instruction::CompareToConstant {
                    relation,
                    left,
                    right: second,
                    otherwise,
                }
            } else {
                Instruction::Compare {
                    relation,
                    left,
                    right: self.expression(second)?,
                    otherwise,
                }
            }
        } else if is_word(second) {
            Instruction::IsConstant {
                wanted: functor == functor!("==", 2),
                term: self.term(first)?,
                value: second,
                otherwise,
            }
        } else {
            let wanted = functor == functor!("==", 2);
            Instruction::Identical {
                wanted,
                left: self.term(first)?,
                right: self.term(second)?,
                otherwise,
            }
        };
        self.emit(instruction);
        Some(())
    }

    fn branches(&mut self, branches: &[Branch], place: Place) -> Option<()> {
        let (first, later) = match branches {
            [] => return self.sequence(&[Goal::Fail], place),
            [
                Branch {
                    condition: Condition::Always,
                    then,
                },
            ] => return self.sequence(then, place),
            [first, later @ ..] => (first, later),
        };
        let before = self.initialised;
        let to_otherwise = self.nested(|this| this.condition(&first.condition))?;
        self.sequence(&first.then, place)?;
        let to_end = (!place.is_last).then(|| self.jump());
        let after_then = std::mem::replace(&mut self.initialised, before);
        self.land(to_otherwise);
        self.nested(|this| this.branches(later, place))?;
        let Some(mut to_end) = to_end else {
            return Some(());
        };
        // A variable that one branch sets, and that is used later, must be set by the other too.
        let after_otherwise = self.initialised;
        let used_later =
            (0..CUT_REGISTER).filter(|&register| self.occurrences_left[usize::from(register)] > 0);
        let used_later = used_later.fold(0, |set, register| set | 1 << register);
        self.initialise(after_then & !after_otherwise & used_later);
        let missed_by_then = after_otherwise & !after_then & used_later;
        if missed_by_then != 0 {
            let past_these = self.jump();
            self.land(std::mem::replace(&mut to_end, past_these));
            self.initialise(missed_by_then);
        }
        self.land(to_end);
        self.initialised |= after_then;
        Some(())
    }

    /// Returns the instructions that must be pointed at the other branch.
    fn condition(&mut self, condition: &Condition<Machine>) -> Option<std::ops::Range<Label>> {
        let start = self.here();

        let (Condition::First(goals) | Condition::Each(goals)) = condition else {
            self.emit(Instruction::Alternative { otherwise: FAIL });
            return Some(start..start + 1);
        };
        let (outer, barrier) = (self.temporary()?, self.temporary()?);
        let place = Place {
            barrier,
            is_last: false,
        };
        if goals.iter().all(|goal| self.is_test(goal)) {
            self.sequence(goals, place)?;
            return Some(start..self.here());
        }
        let is_soft = matches!(condition, Condition::Each(_));
        let is_guard = !is_soft
            && goals
                .iter()
                .all(|goal| self.may_guard(goal) || matches!(goal, Goal::Unify(..)));
        self.emit(Instruction::Attempt {
            barrier: outer,
            is_guard,
            otherwise: FAIL,
        });
        if is_soft
            || !goals
                .iter()
                .all(|goal| matches!(goal, Goal::Call(..) | Goal::Unify(..)))
        {
            self.emit(Instruction::NoteBarrier { to: barrier });
        }
        self.sequence(goals, place)?;
        self.emit(if is_soft {
            Instruction::SoftCut { barrier }
        } else {
            Instruction::Commit { barrier: outer }
        });
        Some(start..start + 1)
    }

    fn jump(&mut self) -> std::ops::Range<Label> {
        self.emit(Instruction::Jump { to: FAIL });
        self.here() - 1..self.here()
    }

    fn initialise(&mut self, variables: u128) {
        for to in (0..CUT_REGISTER).filter(|register| variables & 1 << register != 0) {
            self.emit(Instruction::NewVariable { to });
        }
    }
}
