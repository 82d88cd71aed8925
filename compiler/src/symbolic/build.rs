//! Making a term exist at run time, and looking at one that does.

use super::draft::Expr;
use super::executor::{Executor, Tier};
use super::state::{Binding, Known, Value};
use crate::ir::Primitive;
use crate::prolog::{Form, Key, Name, Term, Var};
use crate::settings::Optimisation;

impl<F: Form> Executor<'_, F> {
    /// The word for a term, built if need be. Its fresh variables become values.
    pub fn build(&mut self, term: &Term) -> Expr {
        let Term::Var(variable) = *term else {
            return self.build_named(term, None);
        };
        match self.state.bindings.get(&variable).cloned() {
            None => {
                self.take_room(1);
                self.place_variable(variable, Expr::machine(Primitive::Variable, []))
            }
            Some(Binding::Value(Value {
                term: Some(word), ..
            })) => word,
            Some(Binding::Value(value)) => {
                self.take_room(1);
                let number = value.number.clone().unwrap_or(Expr::UNUSED);
                let word = self.perform(
                    &self.name_of(variable),
                    Expr::machine(Primitive::Boxed, [number]),
                );
                self.state.define(
                    variable,
                    Value {
                        term: Some(word.clone()),
                        ..value
                    },
                );
                word
            }
            Some(Binding::Alias(target @ Term::Compound(..))) => {
                let word = self.build_named(&target, Some(variable));
                if !matches!(word, Expr::Term(_)) {
                    let shape = (!self.predicate.has_mutable_terms).then(|| target.clone());
                    self.state.define(
                        variable,
                        Value {
                            shape,
                            ..Value::new(word.clone(), Known::Bound, self.guess(&target))
                        },
                    );
                }
                word
            }
            Some(Binding::Alias(target)) => self.build(&target),
        }
    }

    pub fn build_all(&mut self, terms: &[Term]) -> Vec<Expr> {
        terms.iter().map(|term| self.build(term)).collect()
    }

    fn place_variable(&mut self, variable: Var, place: Expr) -> Expr {
        self.meets_variables = true;
        let word = self.perform(&self.name_of(variable), place);
        self.state.define(
            variable,
            Value::new(word.clone(), Known::Nothing, self.unknown.opened()),
        );
        word
    }

    fn build_named(&mut self, term: &Term, variable: Option<Var>) -> Expr {
        let Term::Compound(name, arguments) = term else {
            return Expr::Term(term.clone());
        };
        if !self.predicate.has_mutable_terms {
            if self.state.leaves_of(term).is_empty() {
                return Expr::Term(self.state.resolve(term));
            }
            if let Some(word) = self.existing(term) {
                return word;
            }
        }
        // Inner terms come first; a variable still fresh after them gets a cell of this one.
        let inner: Vec<Option<Expr>> = arguments
            .iter()
            .map(|argument| {
                self.state
                    .fresh(argument)
                    .is_none_or(|it| self.passed.contains(&it))
                    .then(|| self.build(argument))
            })
            .collect();
        let mut cells = if *name == Name::Cons {
            Vec::new()
        } else {
            vec![Expr::Functor(name.clone(), arguments.len())]
        };
        self.take_room(cells.len() + arguments.len());
        for (argument, word) in arguments.iter().zip(inner) {
            cells.push(match (word, self.state.fresh(argument)) {
                (Some(word), _) => word,
                (None, Some(fresh)) => self.place_variable(
                    fresh,
                    Expr::machine(Primitive::VariableAt, [Expr::Count(cells.len())]),
                ),
                (None, None) => self.build(argument),
            });
        }
        let (hint, action) = match name {
            Name::Cons => ("list", Expr::Machine(Primitive::Cons, cells)),
            _ => (
                name.text(),
                Expr::machine(Primitive::Structure, [Expr::Array(cells)]),
            ),
        };
        let hint = variable.map_or_else(|| hint.into(), |variable| self.name_of(variable));
        self.perform(&hint, action)
    }

    /// The dereferenced word of a value that is known to be this very term. Sharing it is sound
    /// only if no term changes in place.
    fn existing(&mut self, term: &Term) -> Option<Expr> {
        let (word, known) = self
            .state
            .bindings
            .values()
            .find_map(|binding| match binding {
                Binding::Value(Value {
                    term: Some(word),
                    shape: Some(shape),
                    known,
                    ..
                }) if self.is_same(shape, term) && self.allows(Optimisation::Reuse) => {
                    Some((word.clone(), *known))
                }
                _ => None,
            })?;
        self.count(Optimisation::Reuse);
        // It may have been a variable, and been bound to its shape.
        Some(match known {
            Known::Nothing => self.compute("same", Expr::machine(Primitive::Deref, [word])),
            Known::Bound | Known::Int => word,
        })
    }

    /// Whether two terms are certainly identical.
    pub fn is_same(&self, left: &Term, right: &Term) -> bool {
        match (self.state.walk(left), self.state.walk(right)) {
            (Term::Compound(name, left), Term::Compound(other, right)) => {
                name == other
                    && left.len() == right.len()
                    && left
                        .iter()
                        .zip(right.iter())
                        .all(|(left, right)| self.is_same(left, right))
            }
            (left, right) => left == right,
        }
    }

    /// The dereferenced word for a term. If it is taken for bound, the code bails on a variable.
    pub fn inspect(&mut self, term: &Term) -> Expr {
        if self.is_taken_for_bound(term) {
            return self.inspect_bound(term);
        }
        self.meets_variables = true;
        // A change for good may outlast the failure that takes the count back.
        let can_count = self.tier == Tier::Specialised && !self.may_meet_changes();
        let now = can_count.then_some(self.state.changes.bindings);
        if now.is_some()
            && self
                .state
                .value(term)
                .is_some_and(|it| it.followed_at == now)
        {
            return self.build(term);
        }
        let word = self.refine(term, Known::Nothing, |code, hint, word| {
            code.compute(hint, Expr::machine(Primitive::Deref, [word]))
        });
        self.state
            .value_mut(term)
            .into_iter()
            .for_each(|it| it.followed_at = now);
        word
    }

    /// The same, for a term that is expected to have a key; the test for that comes first.
    pub fn inspect_as(&mut self, term: &Term, expected: Option<&Key>) -> Expr {
        let operation = match expected {
            Some(Key::Functor(Name::Cons, _)) => Primitive::BoundList,
            Some(Key::Functor(_, 1..)) => Primitive::BoundStructure,
            _ => return self.inspect(term),
        };
        if !self.is_taken_for_bound(term) {
            return self.inspect(term);
        }
        self.refine(term, Known::Bound, |code, hint, word| {
            code.checked(hint, Expr::machine(operation, [word]))
        })
    }

    /// The dereferenced word for a term; the code bails on a variable.
    pub fn inspect_bound(&mut self, term: &Term) -> Expr {
        self.refine(term, Known::Bound, |code, hint, word| {
            code.checked(hint, Expr::machine(Primitive::Bound, [word]))
        })
    }

    /// Guesses from here on that a term is bound, and checks that.
    pub fn take_for_bound(&mut self, term: &Term) {
        self.inspect_bound(term);
        self.state.assume_bound(term);
    }

    /// The word for a small integer; the code bails on anything else.
    pub fn inspect_int(&mut self, term: &Term) -> Expr {
        self.refine(term, Known::Int, |code, hint, word| {
            code.checked(hint, Expr::machine(Primitive::Int, [word]))
        })
    }

    fn refine(
        &mut self,
        term: &Term,
        known: Known,
        look: impl FnOnce(&mut Self, &str, Expr) -> Expr,
    ) -> Expr {
        let word = self.build(term);
        if self.state.known(term) >= known.max(Known::Bound) {
            return word;
        }
        let hint = term
            .as_var()
            .map_or_else(|| "term".into(), |variable| self.name_of(variable));
        let word = look(self, &hint, word);
        if let Some(value) = self.state.value_mut(term) {
            (value.term, value.known) = (Some(word.clone()), known);
            if known == Known::Int {
                value.guess = super::state::AbstractTerm::INTEGER;
            }
        }
        word
    }
}
