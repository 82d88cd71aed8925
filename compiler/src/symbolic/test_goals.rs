//! Type tests and comparison in the standard order.

use super::draft::Expr;
use super::executor::Executor;
use super::state::{Flow, Known};
use crate::ir::{Method, Operator, Primitive};
use crate::prolog::{Comparator, Form, Key, Term, TypeTest};

impl<F: Form> Executor<'_, F> {
    pub fn type_test(&mut self, test: TypeTest, term: &Term) -> Flow {
        if self.state.fresh(term).is_some() {
            return self.require(test == TypeTest::Var);
        }
        // In the swi dialect the empty list is atomic without being an atom.
        if matches!(test, TypeTest::Atom | TypeTest::Callable)
            && self.program.dialect.choices().nil_is_reserved
        {
            self.order_test(Comparator::NotEqual, term, &Term::NIL)?;
        }
        let has_one_kind = |key: &Key| *key != Key::Other;
        let key = self.state.structure(term).key().filter(has_one_kind);
        if let Some(key) = key.or((self.state.known(term) == Known::Int).then_some(Key::Int(0))) {
            return self.require(test.kinds() & TypeTest::kinds_of(&key) != 0);
        }
        let word = self.inspect(term);
        if self.state.known(term) != Known::Nothing
            && matches!(test, TypeTest::Var | TypeTest::Nonvar)
        {
            return self.require(test == TypeTest::Nonvar);
        }
        self.fail_unless(match test {
            TypeTest::Var => word.method(Method::IsVar, []),
            TypeTest::Nonvar => word.method(Method::IsVar, []).negated(),
            TypeTest::Atom => word.method(Method::IsAtom, []),
            TypeTest::Integer => Expr::machine(Primitive::IsInteger, [word]),
            TypeTest::Float => word.method(Method::IsFloat, []),
            TypeTest::Number => Expr::machine(Primitive::IsNumber, [word]),
            TypeTest::Atomic => word.method(Method::IsAtomic, []),
            TypeTest::Compound => word.method(Method::IsCompound, []),
            TypeTest::Callable => word.method(Method::IsCallable, []),
        });
        if let Some(value) = self.state.value_mut(term).filter(|_| test != TypeTest::Var) {
            value.known = value.known.max(Known::Bound);
            if test.kinds() & TypeTest::Compound.kinds() == 0 {
                value.guess = value.guess.closed();
            }
        }
        Ok(())
    }

    pub fn order_test(&mut self, comparator: Comparator, left: &Term, right: &Term) -> Flow {
        if self.is_same(left, right) {
            return self.require(comparator.holds(std::cmp::Ordering::Equal));
        }
        if !matches!(comparator, Comparator::Equal | Comparator::NotEqual) {
            let order = self.order(left, right);
            self.fail_unless(order.method(Method::Satisfies(comparator), []));
            return Ok(());
        }
        let keys = [left, right].map(|term| self.state.structure(term).key());
        let keys_differ = keys[0].is_some() && keys[1].is_some() && keys[0] != keys[1];
        if keys_differ {
            return self.require(comparator == Comparator::NotEqual);
        }
        for (one, other) in [(left, right), (right, left)] {
            if self.state.fresh(one).is_some() {
                // An entry's output may be within an input, if that is not ground after all.
                if self.state.value(other).is_some() && self.is_taken_for_ground(other) {
                    self.inspect(other);
                }
                return self.require(comparator == Comparator::NotEqual);
            }
        }
        let (first, second) = (self.inspect(left), self.inspect(right));
        let is_word =
            |term: &Term| self.state.walk(term).is_word() || self.state.known(term) == Known::Int;
        let same = if is_word(left) || is_word(right) {
            first.binary(Operator::Equal, second)
        } else if self.is_taken_for_ground(left) && self.is_taken_for_ground(right) {
            self.checked("same", Expr::machine(Primitive::Equal, [first, second]))
        } else {
            Expr::machine(Primitive::Identical, [first, second])
        };
        self.fail_unless(if comparator == Comparator::Equal {
            same
        } else {
            same.negated()
        });
        Ok(())
    }

    /// The standard order of two terms.
    pub fn order(&mut self, left: &Term, right: &Term) -> Expr {
        if !self.is_taken_for_ground(left) || !self.is_taken_for_ground(right) {
            self.meets_variables = true;
            let both = [self.build(left), self.build(right)];
            return self.perform("order", Expr::machine(Primitive::Compare, both));
        }
        let both = [self.inspect_bound(left), self.inspect_bound(right)];
        self.checked("order", Expr::machine(Primitive::Order, both))
    }
}
