//! The goals that run within a general function, without a jump.

use super::General;
use crate::analyse::builtins::may_bind;
use crate::ir::{BuiltinCode, Member, Method, Operator, Primitive, Symbol};
use crate::prolog::{Flat, Goal, Intrinsic, Kind, Term};
use crate::symbolic::draft::{Expr, Statement};
use crate::symbolic::executor::Executor;
use crate::symbolic::state::{Flow, Known, State, Value};

impl General<'_> {
    pub(super) fn inline(&mut self, goal: &Goal<Flat>) -> Flow {
        let code = &mut self.code;
        match (&goal.kind, goal.arguments.as_slice()) {
            (Kind::Unify, [_, _]) => return code.unification(goal),
            (&Kind::Type(test), [term]) => return code.type_test(test, term),
            (&Kind::Order(comparator), [left, right]) => {
                return code.order_test(comparator, left, right);
            }
            (Kind::Is, [result, expression]) => return code.general_is(result, expression),
            (&Kind::Compare(comparator), [left, right]) => {
                let slow = code
                    .program
                    .comparison_goal(comparator, goal.arguments.clone());
                let fast = |code: &mut Executor<'_, Flat>| {
                    code.comparison(comparator, left, right)
                        .map(|holds| code.fail_unless(holds))
                };
                code.fast_or_slow(&goal.arguments, fast, |code| code.builtin(&slow));
            }
            (Kind::Control(Flat::Conditional(arms)), shared) => {
                return self.conditional(arms, shared);
            }
            (Kind::Fail, _) => return Err(code.fail()),
            (Kind::Cut, [scope, ..]) => {
                let cut = Statement::Run(
                    Vec::new(),
                    Expr::machine(Primitive::CutTo, [code.build(scope)]),
                );
                match code.condition_of_cut(goal) {
                    Some(condition) => code.emit(Statement::If(condition, vec![cut], Vec::new())),
                    None => code.emit(cut),
                }
            }
            (Kind::SoftCut, [scope]) => {
                let barrier = code.build(scope);
                code.run(Expr::machine(
                    Primitive::SoftCut,
                    [barrier, Expr::member(Member::Retry).borrowed()],
                ));
            }
            (Kind::Builtin(builtin), [template]) if Intrinsic::Gather.is(builtin) => {
                let (answer, ignored) = (code.build(template), code.local("met_variable"));
                code.attempt(vec![ignored], Expr::machine(Primitive::AddToBag, [answer]));
            }
            (Kind::Builtin(builtin), [result, tail]) if Intrinsic::CloseBag.is(builtin) => {
                let (tail, list) = (code.build(tail), code.local("answers"));
                code.attempt(vec![list], Expr::machine(Primitive::CloseBag, [tail]));
                return code.unify_with(
                    result,
                    Value::new(list, Known::Nothing, code.unknown.opened()),
                );
            }
            (Kind::Builtin(builtin), [list])
                if Intrinsic::ExpectList.is(builtin) && code.state.fresh(list).is_some() => {}
            (Kind::Builtin(builtin), [position, term, argument]) if Intrinsic::Arg.is(builtin) => {
                let (operands, found) = (
                    [
                        code.inspect(position),
                        code.inspect(term),
                        Expr::Builtin(BuiltinCode(builtin)),
                    ],
                    code.local(&code.hint_for(argument)),
                );
                code.attempt(vec![found], Expr::machine(Primitive::ArgumentAt, operands));
                return code.unify_with(
                    argument,
                    Value::new(found, Known::Nothing, code.unknown.opened()),
                );
            }
            (Kind::Builtin(builtin), arguments) => {
                let is_settled = |variable: &crate::prolog::Var| {
                    code.state
                        .value(&(*variable).into())
                        .is_none_or(|value| value.known == Known::Int)
                };
                let is_printing =
                    Intrinsic::Format.is(builtin) && code.state.walk(&arguments[0]).is_word();
                let reaches_others = !arguments
                    .iter()
                    .all(|argument| code.state.leaves_of(argument).iter().all(is_settled));
                let matches_fetched = code.matches_fetched(builtin, arguments);
                let may_wake =
                    may_bind(builtin) && !is_printing && (reaches_others || matches_fetched);
                // The copy of a large term in a head is undone if the clause fails.
                code.state.changes.bindings += 1;
                code.builtin(goal);
                code.state.may_wake |= may_wake;
            }
            _ => {}
        }
        Ok(())
    }
}

impl Executor<'_, Flat> {
    /// The test that the terms after a cut's scope are atomic, if there are any.
    pub(super) fn condition_of_cut(&mut self, cut: &Goal<Flat>) -> Option<Expr> {
        let is_atomic = |term| self.inspect(term).method(Method::IsAtomic, []);
        let tests: Vec<Expr> = cut.arguments[1..].iter().map(is_atomic).collect();
        tests
            .into_iter()
            .reduce(|left, right| left.binary(Operator::And, right))
    }

    fn builtin(&mut self, goal: &Goal<Flat>) {
        if let Kind::Builtin(builtin) = goal.kind {
            let arguments = self.build_all(&goal.arguments);
            self.note_call();
            self.attempt(Vec::new(), self.builtin_call(builtin, arguments));
        }
    }

    fn general_is(&mut self, result: &Term, expression: &Term) -> Flow {
        let hint = self.hint_for(result);
        let word = self.local(&hint);
        self.emit(Statement::LetMut(word, Expr::UNUSED));
        let fast = |code: &mut Executor<'_, Flat>| {
            let (value, variable) = (
                code.evaluate_fully(expression, &hint)?,
                code.temporary(&hint),
            );
            code.state.define(variable, value);
            let boxed = code.build(&variable.into());
            code.emit(Statement::Assign(word.into(), boxed));
            Ok(())
        };
        let slow = |code: &mut Executor<'_, Flat>| {
            let (term, value) = (code.build(expression), code.local(&hint));
            code.note_call();
            code.attempt(
                vec![value],
                code.blamed(Expr::machine(Primitive::Evaluate, [term])),
            );
            code.emit(Statement::Assign(word.into(), value.into()));
        };
        self.fast_or_slow(std::slice::from_ref(expression), fast, slow);
        self.unify_with(result, Value::new(word, Known::Bound, self.unknown))
    }

    /// Inline code, and the runtime's way for when that bails. Neither leaves anything known.
    fn fast_or_slow(
        &mut self,
        terms: &[Term],
        fast: impl FnOnce(&mut Self) -> Flow,
        slow: impl FnOnce(&mut Self),
    ) {
        for leaf in terms
            .iter()
            .flat_map(|term| self.state.leaves_of(term))
            .collect::<Vec<_>>()
        {
            self.build(&leaf.into());
        }
        let (done, other) = (self.label("evaluated"), self.label("inline"));
        let ((fast_slot, fast_block), slow_slot) = (self.new_block(), self.new_slot());
        let cold = Statement::Run(Vec::new(), Expr::Symbol(Symbol::ColdPath).call([]));
        self.emit(Statement::Labelled(
            done,
            vec![
                Statement::Labelled(other, fast_block),
                cold,
                Statement::Slot(slow_slot),
            ],
        ));
        let mut after = self.state.clone();
        self.state = State {
            slot: fast_slot,
            bail: Some(other),
            ..after.clone()
        };
        if fast(self).is_ok() {
            self.emit(Statement::Break(done));
        }
        let fast_state = std::mem::replace(
            &mut self.state,
            State {
                slot: slow_slot,
                ..after.clone()
            },
        );
        slow(self);
        (after.room, after.changes) = (
            fast_state.room.min(self.state.room),
            fast_state.changes.latest(self.state.changes),
        );
        self.state = after;
    }
}
