//! The goals that run within a general function, without a jump.

use super::General;
use crate::analyse::builtins::may_bind;
use crate::ir::{Expr, Operator, Statement};
use crate::lower::lowering::Lowering;
use crate::lower::state::{Flow, Known, State, Value};
use crate::prolog::{Goal, Kind, Term};

impl General<'_> {
    pub(super) fn inline(&mut self, goal: &Goal) -> Flow {
        let code = &mut self.code;
        match (&goal.kind, goal.arguments.as_slice()) {
            (Kind::Unify, [left, right]) => return code.unify(left, right),
            (&Kind::Type(test), [term]) => return code.type_test(test, term),
            (&Kind::Order(relation), [left, right]) => {
                return code.order_test(relation, left, right);
            }
            (Kind::Is, [result, expression]) => return code.general_is(result, expression),
            (&Kind::Compare(relation), [left, right]) => {
                let slow = code
                    .program
                    .system_goal(relation.arithmetic_name(), goal.arguments.clone());
                let fast = |code: &mut Lowering<'_>| {
                    code.comparison(relation, left, right)
                        .map(|holds| code.fail_unless(holds))
                };
                code.fast_or_slow(&goal.arguments, fast, |code| code.builtin(&slow));
            }
            (Kind::Fail, _) => return Err(code.fail()),
            (Kind::Cut, [scope, ..]) => {
                let cut = Statement::Run(Vec::new(), Expr::machine("cut_to", [code.build(scope)]));
                match code.condition_of_cut(goal) {
                    Some(condition) => code.emit(Statement::If(condition, vec![cut], Vec::new())),
                    None => code.emit(cut),
                }
            }
            (Kind::SoftCut, [scope]) => {
                let barrier = code.build(scope);
                code.run(Expr::machine(
                    "soft_cut",
                    [barrier, Expr::item("RETRY").borrowed()],
                ));
            }
            (Kind::OpenBag, _) => code.run(Expr::machine("open_bag", [])),
            (Kind::Gather, [template]) => {
                let (answer, ignored) = (code.build(template), code.local("met_variable"));
                code.attempt(vec![ignored], Expr::machine("add_to_bag", [answer]));
            }
            (Kind::CloseBag, [result, tail]) => {
                let (tail, list) = (code.build(tail), code.local("answers"));
                code.attempt(vec![list.clone()], Expr::machine("close_bag", [tail]));
                return code.unify_with(
                    result,
                    Value::new(list, Known::Nothing, code.unknown.opened()),
                );
            }
            (Kind::Builtin(builtin), [list])
                if builtin.name == "$expect_list" && code.state.fresh(list).is_some() => {}
            (Kind::Builtin(builtin), [position, term, argument]) if builtin.name == "arg" => {
                let (both, found) = (
                    [code.inspect(position), code.inspect(term)],
                    code.local(&code.hint_for(argument)),
                );
                code.attempt(
                    vec![found.clone()],
                    Expr::Machine(
                        "argument_at",
                        both.into_iter()
                            .chain([Expr::Path("builtin::arg")])
                            .collect(),
                    ),
                );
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
                    builtin.name == "$format" && code.state.walk(&arguments[0]).is_word();
                let may_wake = may_bind(builtin)
                    && !is_printing
                    && !arguments
                        .iter()
                        .all(|argument| code.state.leaves_of(argument).iter().all(is_settled));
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

impl Lowering<'_> {
    /// The test that the terms after a cut's scope are atomic, if there are any.
    pub(super) fn condition_of_cut(&mut self, cut: &Goal) -> Option<Expr> {
        let is_atomic = |term| self.inspect(term).method("is_atomic", []);
        let tests: Vec<Expr> = cut.arguments[1..].iter().map(is_atomic).collect();
        tests
            .into_iter()
            .reduce(|left, right| left.binary(Operator::And, right))
    }

    fn builtin(&mut self, goal: &Goal) {
        if let Kind::Builtin(builtin) = goal.kind {
            let arguments = self.build_all(&goal.arguments);
            self.note_call();
            self.attempt(
                Vec::new(),
                Expr::Path(builtin.path).call_on_machine(arguments),
            );
        }
    }

    fn general_is(&mut self, result: &Term, expression: &Term) -> Flow {
        let hint = self.hint_for(result);
        let word = self.local(&hint);
        self.emit(Statement::LetMut(word.clone(), Expr::UNUSED));
        let fast = |code: &mut Lowering<'_>| {
            let (value, variable) = (
                code.evaluate_fully(expression, &hint)?,
                code.temporary(&hint),
            );
            code.state.define(variable, value);
            let boxed = code.build(&variable.into());
            code.emit(Statement::Assign(word.clone().into(), boxed));
            Ok(())
        };
        let slow = |code: &mut Lowering<'_>| {
            let (term, value) = (code.build(expression), code.local(&hint));
            code.note_call();
            code.attempt(vec![value.clone()], Expr::machine("evaluate", [term]));
            code.emit(Statement::Assign(word.clone().into(), value.into()));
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
        let (done, other) = (self.local("evaluated"), self.local("inline"));
        let ((fast_slot, fast_block), slow_slot) = (self.new_block(), self.new_slot());
        let cold = Statement::Run(Vec::new(), Expr::Path("cold_path").call([]));
        self.emit(Statement::Labelled(
            done.clone(),
            vec![
                Statement::Labelled(other.clone(), fast_block),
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
