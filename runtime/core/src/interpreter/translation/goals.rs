//! Translates goals and control constructs.

use ferrolog_machine::{Functor, Procedure, Term};

use super::Translator;
use crate::database::body::is_connective;
use crate::database::{self, DATABASE};
use crate::hooks::Provider;
use crate::interpreter::instructions::{
    CUT_REGISTER, FAIL, Inequality, Instruction, Label, Register, Type,
};

const TRUE: Term = atom!("true").term();
const FALSE: Term = atom!("fail").term();
const CUT: Term = atom!("!").term();

/// Where a goal stands in its clause.
#[derive(Clone, Copy)]
struct Place {
    /// The register with the barrier for a cut here.
    barrier: Register,
    /// Whether the clause ends with it.
    is_last: bool,
}

/// How the first branch of a construct is entered.
#[derive(Clone, Copy)]
enum Condition {
    Always,
    First(Term),
    Each(Term),
}

/// Whether the goal only looks at terms.
fn is_test(functor: Functor) -> bool {
    matches!(functor, functor!("==", 2) | functor!("\\==", 2))
        || Inequality::of(functor).is_some()
        || Type::of(functor).is_some()
}

impl Translator<'_> {
    /// The first goals count as part of the head, while they give a term to one of the `arguments`.
    pub(super) fn clause_body(&mut self, body: Term, arguments: &[Term]) -> Option<()> {
        let mut goals = self.conjuncts(body);
        goals.retain(|&goal| goal != TRUE);
        let inner = Place {
            barrier: CUT_REGISTER,
            is_last: false,
        };
        let opening = goals
            .iter()
            .take_while(|&&goal| self.extends_head(goal, arguments))
            .count();
        let (opening, goals) = goals.split_at(opening);
        self.sequence(opening, inner)?;
        self.routine.past_head = self.here();
        let mut guard = goals
            .iter()
            .take_while(|&&goal| self.may_guard(goal))
            .count();
        let commits = goals.get(guard) == Some(&CUT);
        if !commits {
            guard = goals[..guard]
                .iter()
                .rposition(|&goal| self.is_test(goal))
                .map_or(0, |last| last + 1);
        }
        let (guard, rest) = goals.split_at(guard);
        let rest = &rest[commits.into()..];
        self.sequence(guard, inner)?;
        self.emit(Instruction::Neck { commits });
        self.sequence(
            rest,
            Place {
                is_last: true,
                ..inner
            },
        )
    }

    fn extends_head(&self, goal: Term, arguments: &[Term]) -> bool {
        let heap = &self.machine.heap;
        let gives = |variable: Term, value: Term| {
            variable.is_var()
                && !value.is_var()
                && arguments.iter().any(|&it| heap.deref(it) == variable)
        };
        let sides = heap.as_compound(goal, atom!("="));
        sides.is_some_and(|[left, right]| gives(left, right) || gives(right, left))
    }

    fn is_builtin(&mut self, functor: Functor) -> bool {
        let procedure = Procedure {
            module: self.module,
            functor,
        };
        matches!(
            database::meaning(self.machine, procedure).provider,
            Provider::Builtin(_)
        )
    }

    fn is_test(&self, goal: Term) -> bool {
        self.machine.heap.functor(goal).is_some_and(is_test)
    }

    /// Whether undoing its bindings is all that it takes to try the next clause instead.
    fn may_guard(&self, goal: Term) -> bool {
        self.is_test(goal)
            || matches!(
                self.machine.heap.functor(goal),
                Some(functor!("=", 2) | functor!("is", 2))
            )
    }

    fn conjuncts(&self, body: Term) -> Vec<Term> {
        let (mut goals, mut pending) = (Vec::new(), vec![self.machine.heap.deref(body)]);
        while let Some(goal) = pending.pop() {
            match self.machine.heap.as_compound(goal, atom!(",")) {
                Some([first, second]) => pending.extend([second, first]),
                None => goals.push(goal),
            }
        }
        goals
    }

    /// Whether calling the term would neither wrap a variable nor raise a type error.
    fn is_body(&self, term: Term) -> bool {
        let mut pending = vec![term];
        while let Some(goal) = pending.pop() {
            match self.machine.heap.functor(goal) {
                Some(functor) if is_connective(functor) => {
                    pending.extend(self.machine.heap.args(goal))
                }
                Some(_) => {}
                None => return false,
            }
        }
        true
    }

    fn body(&mut self, body: Term, place: Place) -> Option<()> {
        let goals = self.conjuncts(body);
        self.sequence(&goals, place)
    }

    fn sequence(&mut self, goals: &[Term], place: Place) -> Option<()> {
        let mut has_left = false;
        for (position, &goal) in goals.iter().enumerate() {
            let is_last = place.is_last && position + 1 == goals.len();
            has_left = self.nested(|this| this.goal(goal, Place { is_last, ..place }))?;
        }
        if place.is_last && !has_left {
            self.emit(Instruction::Proceed);
        }
        Some(())
    }

    /// Returns whether the code leaves the clause by itself, should the goal be the last.
    fn goal(&mut self, goal: Term, place: Place) -> Option<bool> {
        let functor = self.machine.heap.functor(goal)?;
        let [first, second] = [0, 1].map(|index| {
            let argument = self.machine.heap.args(goal).get(index);
            argument.map_or(Term::UNUSED, |&argument| self.machine.heap.deref(argument))
        });
        match functor {
            functor!("true", 0) => {}
            functor!("fail", 0) | functor!("false", 0) => self.emit(Instruction::Fail),
            functor!("!", 0) => self.emit(Instruction::Cut {
                barrier: place.barrier,
            }),
            functor!("=", 2) => self.unification(first, second)?,
            functor!("is", 2) => self.evaluation(first, second)?,
            functor!(":", 2)
                if self.is_body(second)
                    && let Some(module) = first.as_atom() =>
            {
                let outer = std::mem::replace(&mut self.module, module);
                self.body(second, place)?;
                self.module = outer;
                return Some(true);
            }
            _ if is_test(functor) => self.test(functor, first, second)?,
            _ => {
                match self.as_branches(functor, goal, first, second) {
                    Some((condition, then, otherwise)) => {
                        self.branches(condition, then, otherwise, place)?
                    }
                    None => self.call(functor, goal, place)?,
                }
                return Some(true);
            }
        }
        Some(false)
    }

    fn call(&mut self, functor: Functor, goal: Term, place: Place) -> Option<()> {
        if functor.arity > CUT_REGISTER.into() {
            return None;
        }
        let predicate = self.machine.services[&DATABASE].entry(Procedure {
            module: self.module,
            functor,
        });
        let arguments = self.call_arguments(goal)?;
        self.emit(Instruction::Call {
            predicate,
            arguments,
            is_last: place.is_last,
        });
        Some(())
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

    /// The condition and the two branches that a construct comes down to.
    fn as_branches(
        &mut self,
        functor: Functor,
        goal: Term,
        first: Term,
        second: Term,
    ) -> Option<(Condition, Term, Term)> {
        let (guarded, otherwise) = match functor {
            functor!(";", 2) => (first, second),
            functor!("->", 2) | functor!("*->", 2) => (goal, FALSE),
            functor!("\\+", 1) if self.is_body(first) => {
                return Some((Condition::First(first), FALSE, TRUE));
            }
            functor!("once", 1) if self.is_body(first) => {
                return Some((Condition::First(first), TRUE, FALSE));
            }
            // This way the goals that the unification wakes have their say.
            functor!("\\=", 2) => {
                let unification = self.machine.heap.new_compound(atom!("="), &[first, second]);
                return Some((Condition::First(unification), FALSE, TRUE));
            }
            functor!("forall", 2) if self.is_body(first) && self.is_builtin(functor) => {
                let refuted = self.machine.heap.new_compound(atom!("\\+"), &[second]);
                let both = self
                    .machine
                    .heap
                    .new_compound(atom!(","), &[first, refuted]);
                return Some((Condition::First(both), FALSE, TRUE));
            }
            _ => return None,
        };
        let heap = &self.machine.heap;
        Some(match heap.functor(guarded) {
            Some(functor!("->", 2)) => (
                Condition::First(heap.arg(guarded, 0)),
                heap.arg(guarded, 1),
                otherwise,
            ),
            Some(functor!("*->", 2)) => (
                Condition::Each(heap.arg(guarded, 0)),
                heap.arg(guarded, 1),
                otherwise,
            ),
            _ => (Condition::Always, guarded, otherwise),
        })
    }

    fn branches(
        &mut self,
        condition: Condition,
        then: Term,
        otherwise: Term,
        place: Place,
    ) -> Option<()> {
        let before = self.initialised;
        let to_otherwise = self.nested(|this| this.condition(condition))?;
        self.body(then, place)?;
        let to_end = (!place.is_last).then(|| self.jump());
        let after_then = std::mem::replace(&mut self.initialised, before);
        self.land(to_otherwise);
        self.body(otherwise, place)?;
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
    fn condition(&mut self, condition: Condition) -> Option<std::ops::Range<Label>> {
        let start = self.here();
        let alternative = Instruction::Alternative { otherwise: FAIL };
        let (Condition::First(goal) | Condition::Each(goal)) = condition else {
            self.emit(alternative);
            return Some(start..start + 1);
        };
        let goals = self.conjuncts(goal);
        let (outer, barrier) = (self.temporary()?, self.temporary()?);
        let place = Place {
            barrier,
            is_last: false,
        };
        if goals.iter().all(|&goal| self.is_test(goal)) {
            self.sequence(&goals, place)?;
            return Some(start..self.here());
        }
        self.emit(Instruction::NoteBarrier { to: outer });
        self.emit(alternative);
        self.emit(Instruction::NoteBarrier { to: barrier });
        self.sequence(&goals, place)?;
        self.emit(match condition {
            Condition::Each(_) => Instruction::SoftCut { barrier },
            _ => Instruction::Cut { barrier: outer },
        });
        Some(start + 1..start + 2)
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
