//! From drafted code to finished code.

use super::{Block, Expr, Handler, Statement};

/// Replaces each slot in a block with the code that `take` gives for it.
pub fn fill<S>(block: Block<S>, take: &mut dyn FnMut(S) -> Block) -> Block {
    Filler(take).block(block)
}

struct Filler<'a, S>(&'a mut dyn FnMut(S) -> Block);

impl<S> Filler<'_, S> {
    fn block(&mut self, block: Block<S>) -> Block {
        let mut filled = Vec::with_capacity(block.len());
        for statement in block {
            let statement = match statement {
                Statement::Slot(slot) => {
                    filled.extend((self.0)(slot));
                    continue;
                }
                Statement::Let(local, value) => Statement::Let(local, self.one(value)),
                Statement::Run(locals, value) => Statement::Run(locals, self.one(value)),
                Statement::LetMut(local, value) => Statement::LetMut(local, self.one(value)),
                Statement::Assign(place, value) => {
                    Statement::Assign(self.one(place), self.one(value))
                }
                Statement::Try(locals, value, handler) => {
                    let handler = match handler {
                        Handler::Any(label) => Handler::Any(label),
                        Handler::Cases(cases) => Handler::Cases(
                            cases
                                .into_iter()
                                .map(|(miss, block)| (miss, self.block(block)))
                                .collect(),
                        ),
                    };
                    Statement::Try(locals, self.one(value), handler)
                }
                Statement::If(condition, then, otherwise) => {
                    Statement::If(self.one(condition), self.block(then), self.block(otherwise))
                }
                Statement::Switch(number, arms) => {
                    let arms = arms.into_iter().map(|arm| self.block(arm)).collect();
                    Statement::Switch(self.one(number), arms)
                }
                Statement::Labelled(label, body) => Statement::Labelled(label, self.block(body)),
                Statement::Loop(label, body) => Statement::Loop(label, self.block(body)),
                Statement::For(item, items, body) => {
                    Statement::For(item, self.one(items), self.block(body))
                }
                Statement::Note(text) => Statement::Note(text),
                Statement::Break(label) => Statement::Break(label),
                Statement::Continue(label) => Statement::Continue(label),
                Statement::Return(value) => Statement::Return(self.one(value)),
            };
            filled.push(statement);
        }
        filled
    }

    fn all(&mut self, expressions: Vec<Expr<S>>) -> Vec<Expr> {
        expressions.into_iter().map(|it| self.one(it)).collect()
    }

    fn boxed(&mut self, expression: Expr<S>) -> Box<Expr> {
        Box::new(self.one(expression))
    }

    fn one(&mut self, expression: Expr<S>) -> Expr {
        match expression {
            Expr::Local(local) => Expr::Local(local),
            Expr::Term(term) => Expr::Term(term),
            Expr::Functor(name, arity) => Expr::Functor(name, arity),
            Expr::Float(bits) => Expr::Float(bits),
            Expr::Count(count) => Expr::Count(count),
            Expr::Bool(value) => Expr::Bool(value),
            Expr::Mask(bits) => Expr::Mask(bits),
            Expr::Symbol(symbol) => Expr::Symbol(symbol),
            Expr::Builtin(code) => Expr::Builtin(code),
            Expr::Generator(code) => Expr::Generator(code),
            Expr::Member(module, member) => Expr::Member(module, member),
            Expr::Version(id) => Expr::Version(id),
            Expr::VersionNumber(id) => Expr::VersionNumber(id),
            Expr::FactGoal(name, arity, given, access) => {
                Expr::FactGoal(name, arity, given, access)
            }
            Expr::Register(index) => Expr::Register(index),
            Expr::SameClosure(id) => Expr::SameClosure(id),
            Expr::Mark(mark) => Expr::Mark(mark),
            Expr::Probe(optimisation) => Expr::Probe(optimisation),

            Expr::Machine(operation, arguments) => Expr::Machine(operation, self.all(arguments)),
            Expr::Method(receiver, method, arguments) => {
                Expr::Method(self.boxed(*receiver), method, self.all(arguments))
            }
            Expr::Call(code, arguments) => Expr::Call(self.boxed(*code), self.all(arguments)),
            Expr::Jump(callee, arguments) => Expr::Jump(callee, self.all(arguments)),
            Expr::Tuple(parts) => Expr::Tuple(self.all(parts)),
            Expr::Array(parts) => Expr::Array(self.all(parts)),
            Expr::Index(row, index) => Expr::Index(self.boxed(*row), index),
            Expr::Borrow(inner) => Expr::Borrow(self.boxed(*inner)),
            Expr::Awaited(call) => Expr::Awaited(self.boxed(*call)),
            Expr::Watched(inner) => Expr::Watched(self.boxed(*inner)),
            Expr::Closure(parameters, body) => Expr::Closure(parameters, self.block(body)),
            Expr::Not(inner) => Expr::Not(self.boxed(*inner)),
            Expr::Binary(left, operator, right) => {
                Expr::Binary(self.boxed(*left), operator, self.boxed(*right))
            }
            Expr::Select(key, masks, otherwise) => Expr::Select(self.boxed(*key), masks, otherwise),
        }
    }
}
