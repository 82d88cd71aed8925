//! The effects that have code of their own: global variables, bags, sums and `throw/1`.

use ferrolog_core::builtin::Builtin;

use super::{Site, Specialiser};
use crate::analyse::builtins::is_volatile;
use crate::ir::{BuiltinCode, Method, Primitive, Symbol};
use crate::prolog::{Intrinsic, Term};
use crate::settings::Optimisation;
use crate::symbolic::draft::Expr;
use crate::symbolic::exits::Prelude;
use crate::symbolic::state::{AbstractTerm, Flow, Known, Value};

fn family(intrinsic: Intrinsic) -> Expr {
    Expr::Symbol(Symbol::Constant(match intrinsic {
        Intrinsic::GetFlag | Intrinsic::SetFlag => "Family::Flag",
        _ => "Family::Swi",
    }))
}

impl Specialiser<'_, '_> {
    /// `None`, with no code written, if the built-in has to be called.
    pub fn inline_effect(&mut self, builtin: &'static Builtin, site: Site<'_>) -> Option<Flow> {
        let intrinsic = Intrinsic::of(builtin)?;
        let has_slots = self.code.allows(Optimisation::Slots);
        Some(match (intrinsic, site.goal.arguments.as_slice()) {
            (
                Intrinsic::GetGlobal | Intrinsic::GetBacktrackable | Intrinsic::GetFlag,
                [name, value],
            ) if has_slots => self.read_global(family(intrinsic), name, value),
            (Intrinsic::SetGlobal | Intrinsic::SetFlag, [name, value]) if has_slots => {
                let [name, value] = [name, value].map(|it| self.hand_over(it));
                let operands = [
                    family(intrinsic),
                    name,
                    value,
                    Expr::Builtin(BuiltinCode(builtin)),
                ];
                self.code.count(Optimisation::Slots);
                self.code.note_call();
                self.code.note_binding();
                self.perform_effect(Expr::machine(Primitive::SetGlobal, operands), site)
            }
            (Intrinsic::Throw, [ball]) => {
                self.code.inspect_bound(ball);
                let ball = self.hand_over(ball);
                self.code.run(Expr::machine(Primitive::Raise, [ball]));
                if let Some(culprit) = self.code.culprit() {
                    self.code
                        .run(Expr::Symbol(crate::ir::Symbol::Blame).call_on_machine([culprit]));
                }
                Err(self.code.throw())
            }
            (Intrinsic::OpenBag, []) => self.open(AbstractTerm::default()).map(|()| {
                self.code.run(Expr::machine(Primitive::OpenBag, []));
                self.code.begin_stretch(site.next(), None);
            }),
            (Intrinsic::Gather, [answer]) => {
                let word = self.hand_over(answer);
                self.note_gathered(self.code.guess(answer).enclosed());
                let ignored = self.code.local("met_variable");
                self.code.effect(
                    vec![ignored],
                    Expr::machine(Primitive::AddToBag, [word]).method(Method::Plainly, []),
                );
                self.code.begin_stretch(site.next(), None);
                Ok(())
            }
            (Intrinsic::CloseBag, [answers, tail]) => self.close_bag(answers, tail, site),
            (Intrinsic::OpenSum, [sum]) => self.open(AbstractTerm::INTEGER).and_then(|()| {
                self.code.take_room(4);
                let word = self
                    .code
                    .perform("sum", Expr::machine(Primitive::OpenSum, []));
                self.code
                    .unify_with(sum, Value::new(word, Known::Bound, AbstractTerm::default()))
            }),
            (Intrinsic::AddToSum, [_, addend]) if is_volatile(addend) => {
                self.note_gathered(AbstractTerm::NUMBER);
                return None;
            }
            (Intrinsic::AddToSum, [sum, addend]) => self.add_to_sum(sum, addend, site),
            (Intrinsic::CloseSum, [sum, total]) => {
                let (sum, guess) = (self.code.build(sum), self.close());
                self.code.take_room(1);
                let word = self.code.perform(
                    &self.code.hint_for(total),
                    Expr::machine(Primitive::Total, [sum]),
                );
                self.code
                    .unify_with(total, Value::new(word, Known::Bound, guess))
            }
            _ => return None,
        })
    }

    fn perform_effect(&mut self, operation: Expr, site: Site<'_>) -> Flow {
        self.summary.is_stateful = true;
        self.code.effect(Vec::new(), operation);
        self.code.begin_stretch(site.next(), None);
        Ok(())
    }

    /// Begins the stretch after a goal, whose result is still to be unified with a term.
    pub fn resume_with(&mut self, term: &Term, result: Value, site: Site<'_>) -> Flow {
        let is_fresh = self.code.state.fresh(term);
        let variable = is_fresh.unwrap_or_else(|| self.code.temporary("Value"));
        self.code.state.define(variable, result);
        let prelude = is_fresh
            .is_none()
            .then(|| Prelude::Unify(term.clone(), variable.into()));
        self.code.begin_stretch(site.next(), prelude);
        self.code.unify(term, &variable.into())
    }

    /// `is/2`. A variable alone may well hold a whole expression.
    pub fn evaluation(&mut self, result: &Term, expression: &Term, site: Site<'_>) -> Flow {
        let (code, hint) = (&self.code, self.code.hint_for(result));
        if code
            .state
            .value(expression)
            .is_none_or(|it| it.known == Known::Int || it.number.is_some())
        {
            let value = self.code.evaluate_fully(expression, &hint)?;
            return self.code.unify_with(result, value);
        }
        let (word, value) = (self.hand_over(expression), self.code.local(&hint));
        self.summary.is_stateful = true;
        self.code.note_call();
        self.code
            .effect(vec![value], Expr::machine(Primitive::ValueOf, [word]));
        let guess = self.code.guess(expression).closed().join(self.code.unknown);
        self.resume_with(result, Value::new(value, Known::Bound, guess), site)
    }

    /// The value is taken for ground as an input is, and so checked only where that matters.
    fn read_global(&mut self, family: Expr, name: &Term, value: &Term) -> Flow {
        let code = &mut self.code;
        code.count(Optimisation::Slots);
        self.summary.is_stateful = true;
        let name = code.inspect_bound(name);
        let found = code.checked(
            &code.hint_for(value),
            Expr::machine(Primitive::Global, [family, name]),
        );
        code.unify_with(value, Value::new(found, Known::Nothing, code.unknown))
    }

    fn open(&mut self, guess: AbstractTerm) -> Flow {
        self.employ(Optimisation::Aggregation)?;
        self.code.state.bags.push(self.bags.len());
        self.bags.push(guess);
        Ok(())
    }

    pub fn note_gathered(&mut self, guess: AbstractTerm) {
        let gathered = match self.code.state.bags.last() {
            Some(&number) => &mut self.bags[number],
            None => &mut self.summary.gathered,
        };
        *gathered = gathered.join(guess);
    }

    fn close(&mut self) -> AbstractTerm {
        self.code
            .state
            .bags
            .pop()
            .map_or(self.code.unknown, |number| self.bags[number])
    }

    fn close_bag(&mut self, answers: &Term, tail: &Term, site: Site<'_>) -> Flow {
        let guess = self.close().join(self.code.guess(tail));
        let (tail, list) = (
            self.code.build(tail),
            self.code.local(&self.code.hint_for(answers)),
        );
        self.code.note_call();
        self.code.effect(
            vec![list],
            Expr::machine(Primitive::CloseBag, [tail]).method(Method::Reviewed, [Expr::MACHINE]),
        );
        self.resume_with(answers, Value::new(list, Known::Nothing, guess), site)
    }

    fn add_to_sum(&mut self, sum: &Term, addend: &Term, site: Site<'_>) -> Flow {
        let (sum, addend) = (self.code.build(sum), self.code.evaluate(addend, "addend")?);
        self.note_gathered(addend.guess());
        self.code.check(
            Vec::new(),
            Expr::machine(Primitive::AddToSum, [sum, addend.widened()]),
        );
        self.code.begin_stretch(site.next(), None);
        Ok(())
    }
}
