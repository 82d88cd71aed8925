//! Type tests and comparison in the standard order.

use super::lowering::Lowering;
use super::state::{Flow, Known};
use crate::ir::{Expr, Operator};
use crate::prolog::{Key, Relation, Term, TypeTest};

impl Relation {
    /// The test that an `Ordering` stands in this relation.
    pub(super) fn test(self, order: Expr) -> Expr {
        order.method(
            ["is_lt", "is_eq", "is_gt", "is_ge", "is_ne", "is_le"][self as usize],
            [],
        )
    }
}

impl Lowering<'_> {
    pub fn type_test(&mut self, test: TypeTest, term: &Term) -> Flow {
        if self.state.fresh(term).is_some() {
            return self.require(test == TypeTest::Var);
        }
        // In the swi dialect the empty list is atomic without being an atom.
        if matches!(test, TypeTest::Atom | TypeTest::Callable)
            && self.program.dialect == ferrolog_syntax::Dialect::Swi
        {
            self.order_test(Relation::NotEqual, term, &Term::NIL)?;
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
            TypeTest::Var => word.method("is_var", []),
            TypeTest::Nonvar => word.method("is_var", []).negated(),
            TypeTest::Atom => word.method("is_atom", []),
            TypeTest::Integer => Expr::machine("is_integer", [word]),
            TypeTest::Float => word.method("is_float", []),
            TypeTest::Number => Expr::machine("is_number", [word]),
            TypeTest::Atomic => word.method("is_atomic", []),
            TypeTest::Compound => word.method("is_compound", []),
            TypeTest::Callable => word.method("is_callable", []),
        });
        if let Some(value) = self.state.value_mut(term).filter(|_| test != TypeTest::Var) {
            value.known = value.known.max(Known::Bound);
            if test.kinds() & TypeTest::Compound.kinds() == 0 {
                value.guess = value.guess.closed();
            }
        }
        Ok(())
    }

    pub fn order_test(&mut self, relation: Relation, left: &Term, right: &Term) -> Flow {
        if self.is_same(left, right) {
            return self.require(relation.holds(std::cmp::Ordering::Equal));
        }
        if !matches!(relation, Relation::Equal | Relation::NotEqual) {
            let order = self.order(left, right);
            self.fail_unless(relation.test(order));
            return Ok(());
        }
        let keys = [left, right].map(|term| self.state.structure(term).key());
        let keys_differ = keys[0].is_some() && keys[1].is_some() && keys[0] != keys[1];
        if keys_differ {
            return self.require(relation == Relation::NotEqual);
        }
        for (one, other) in [(left, right), (right, left)] {
            if self.state.fresh(one).is_some() {
                // An entry's output may be within an input, if that is not ground after all.
                if self.state.value(other).is_some() && self.is_taken_for_ground(other) {
                    self.inspect(other);
                }
                return self.require(relation == Relation::NotEqual);
            }
        }
        let (first, second) = (self.inspect(left), self.inspect(right));
        let is_word =
            |term: &Term| self.state.walk(term).is_word() || self.state.known(term) == Known::Int;
        let same = if is_word(left) || is_word(right) {
            first.binary(Operator::Equal, second)
        } else if self.is_taken_for_ground(left) && self.is_taken_for_ground(right) {
            self.checked("same", Expr::machine("equal", [first, second]))
        } else {
            Expr::machine("identical", [first, second])
        };
        self.fail_unless(if relation == Relation::Equal {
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
            return self.perform("order", Expr::machine("compare", both));
        }
        let both = [self.inspect_bound(left), self.inspect_bound(right)];
        self.checked("order", Expr::machine("order", both))
    }
}
