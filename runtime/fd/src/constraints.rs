//! Posts a goal of either vocabulary.

use ferrolog_core::arguments::{expect_atom, expect_integer, expect_list};
use ferrolog_core::errors;
use ferrolog_machine::{Functor, Tag, Term, View, succeed_if};

use super::Vocabulary;
use super::domains::range_between;
use super::expressions::{Reading, comparison};
use super::records::attribute_of;
use super::solver::ranges::normalise;
use super::solver::{Comparison, Failure, LIMIT, Literal, Range, Strength, Variable};
use super::store::{Posted, Session};

impl Session<'_> {
    /// Posts a goal, and records it on its variables.
    pub(super) fn post(&mut self, goal: Term, vocabulary: Vocabulary) -> Posted {
        let heap = &self.machine.heap;
        let functor = heap.functor(goal).unwrap_or(functor!("[]", 0));
        let arguments = std::array::from_fn(|index| {
            heap.args(goal)
                .get(index)
                .map_or(Term::NIL, |&term| heap.deref(term))
        });
        if let Some((elements, set)) = self.read_declaration(functor, arguments)? {
            return self.declare(functor, arguments, &elements, &set, vocabulary);
        }
        let (first_propagator, met) = (self.store.solver.propagator_count(), self.store.met.len());
        if !self.post_global(functor, arguments, vocabulary)?
            && !self.post_sum(functor, arguments, vocabulary)?
        {
            self.post_formula(goal, vocabulary, Literal::TRUE)?;
        }
        self.record(goal, vocabulary, first_propagator, met);
        Ok(())
    }

    /// The elements of a list, or the one variable or integer that stands in its place.
    pub(super) fn one_or_many(&mut self, term: Term) -> Posted<Vec<Term>> {
        if term.is_var() || term.is_int() {
            Ok(vec![term])
        } else {
            Ok(expect_list(self.machine, term)?)
        }
    }

    /// The variables and the set, if the goal gives domains.
    fn read_declaration(
        &mut self,
        functor: Functor,
        [target, first, second, _]: [Term; 4],
    ) -> Posted<Option<(Vec<Term>, Vec<Range>)>> {
        let mut set = match functor {
            functor!("in", 2) => return Ok(Some((vec![target], self.read_domain(first)?))),
            functor!("ins", 2) => {
                return Ok(Some((
                    expect_list(self.machine, target)?,
                    self.read_domain(first)?,
                )));
            }
            functor!("fd_domain", 3) => vec![range_between(
                expect_integer(self.machine, first)?,
                expect_integer(self.machine, second)?,
            )?],
            functor!("fd_domain", 2) => self
                .integers(first)?
                .into_iter()
                .map(|value| (value, value))
                .collect(),
            _ => return Ok(None),
        };
        normalise(&mut set);
        Ok(Some((self.one_or_many(target)?, set)))
    }

    /// Each variable gets a record of its own, so that a copy of one does not drag in the others.
    fn declare(
        &mut self,
        functor: Functor,
        mut arguments: [Term; 4],
        elements: &[Term],
        set: &[Range],
        vocabulary: Vocabulary,
    ) -> Posted {
        let name = if functor.name == atom!("ins") {
            atom!("in")
        } else {
            functor.name
        };
        for &element in elements {
            if let View::Int(_) | View::BigInt = self.machine.heap.view(element) {
                let value = expect_integer(self.machine, element)?;
                if !element.is_int() && self.has_big_integer(&arguments[1..]) {
                    return Err(Failure::Overflow.into());
                }
                succeed_if(set.iter().any(|&(low, high)| low <= value && value <= high))?;
                continue;
            }
            let met = self.store.met.len();
            let variable = self.variable(element, vocabulary)?;
            self.store.solver.intersect(variable, set)?;
            arguments[0] = element;
            let goal = self
                .machine
                .heap
                .new_compound(name, &arguments[..functor.arity as usize]);
            self.record(goal, vocabulary, self.store.solver.propagator_count(), met);
        }
        Ok(())
    }

    /// A set has lost such a bound, and so cannot judge a big integer.
    fn has_big_integer(&mut self, terms: &[Term]) -> bool {
        terms.iter().any(|&term| {
            self.machine
                .heap
                .any_subterm(term, |part| part.has_tag(Tag::Box))
        })
    }

    fn integer(&mut self, term: Term) -> Posted<i64> {
        let value = expect_integer(self.machine, term)?;
        if value.abs() < LIMIT {
            Ok(value)
        } else {
            Err(Failure::Overflow.into())
        }
    }

    fn integers(&mut self, list: Term) -> Posted<Vec<i64>> {
        expect_list(self.machine, list)?
            .into_iter()
            .map(|element| self.integer(element))
            .collect()
    }

    fn variables(&mut self, list: Term, vocabulary: Vocabulary) -> Posted<Vec<Variable>> {
        expect_list(self.machine, list)?
            .into_iter()
            .map(|element| self.variable(element, vocabulary))
            .collect()
    }

    /// Posts a constraint with a propagator of its own, and says whether the goal is one.
    fn post_global(
        &mut self,
        functor: Functor,
        [first, second, third, fourth]: [Term; 4],
        vocabulary: Vocabulary,
    ) -> Posted<bool> {
        match functor {
            functor!("fd_all_different", 1)
            | functor!("all_different", 1)
            | functor!("all_distinct", 1) => {
                let variables = self.variables(first, vocabulary)?;
                self.store
                    .solver
                    .all_different(&variables, functor.name == atom!("all_distinct"))?;
            }
            functor!("fd_element", 3) | functor!("fd_element_var", 3) | functor!("element", 3) => {
                if functor.name == atom!("fd_element") {
                    self.integers(second)?;
                }
                let (index, items) = (
                    self.variable(first, vocabulary)?,
                    self.variables(second, vocabulary)?,
                );
                let value = self.variable(third, vocabulary)?;
                self.store.solver.element(index, &items, value)?;
            }
            functor!("fd_atmost", 3) | functor!("fd_atleast", 3) | functor!("fd_exactly", 3) => {
                let (count, variables, value) = (
                    self.integer(first)?,
                    self.variables(second, vocabulary)?,
                    self.integer(third)?,
                );
                let most = if functor.name == atom!("fd_atleast") {
                    count.max(variables.len() as i64)
                } else {
                    count
                };
                let count = self.store.solver.new_variable(count, most);
                self.store.solver.count(
                    &variables,
                    value,
                    count,
                    functor.name == atom!("fd_atmost"),
                )?;
            }
            functor!("count", 4) => self.post_count(first, second, third, fourth)?,
            functor!("fd_relation", 2) => self.post_table(second, first, vocabulary)?,
            functor!("tuples_in", 2) => {
                for tuple in expect_list(self.machine, first)? {
                    self.post_table(tuple, second, vocabulary)?;
                }
            }
            functor!("circuit", 1) => {
                let variables = self.variables(first, vocabulary)?;
                self.store.solver.circuit(&variables)?;
            }
            functor!("fd_reified_in", 4) => {
                let (variable, condition) = (
                    self.variable(first, vocabulary)?,
                    self.variable(fourth, vocabulary)?,
                );
                let mut set = vec![range_between(
                    expect_integer(self.machine, second)?,
                    expect_integer(self.machine, third)?,
                )?];
                normalise(&mut set);
                let condition = self.store.solver.literal(condition)?;
                self.store.solver.membership(variable, &set, condition)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn post_table(&mut self, tuple: Term, rows: Term, vocabulary: Vocabulary) -> Posted {
        let variables = self.variables(tuple, vocabulary)?;
        let (mut cells, mut has_row) = (Vec::new(), false);
        for row in expect_list(self.machine, rows)? {
            let row = self.integers(row)?;
            if row.len() == variables.len() {
                cells.extend(row);
                has_row = true;
            }
        }
        succeed_if(has_row)?;
        Ok(self.store.solver.table(&variables, &cells)?)
    }

    fn relation(&mut self, name: Term) -> Posted<(Comparison, Reading)> {
        let found = comparison(expect_atom(self.machine, name)?, Vocabulary::Clpfd);
        found.ok_or_else(|| {
            errors::domain_error(self.machine, atom!("scalar_product_relation"), name).into()
        })
    }

    fn post_count(&mut self, value: Term, list: Term, relation: Term, total: Term) -> Posted {
        let (value, (comparison, reading)) = (self.integer(value)?, self.relation(relation)?);
        let variables = self.variables(list, Vocabulary::Clpfd)?;
        let count = self.store.solver.new_variable(0, variables.len() as i64);
        self.store.solver.count(&variables, value, count, false)?;
        self.store.solver.push_variable(count);
        self.compare_with(total, comparison, reading)
    }

    /// Compares the top operand with an expression.
    fn compare_with(
        &mut self,
        expression: Term,
        comparison: Comparison,
        reading: Reading,
    ) -> Posted {
        let is_plain =
            expression.is_var() && attribute_of(&self.machine.heap, expression).is_none();
        if is_plain
            && comparison == Comparison::Equal
            && let Some(value) = self.store.solver.pop_constant()
        {
            return Ok(self.machine.unify(expression, Term::int(value))?);
        }
        self.push_expression(expression, reading, None)?;
        Ok(self
            .store
            .solver
            .compare(comparison, Literal::TRUE, reading.strength)?)
    }

    /// Posts a constraint on a sum over a list, and says whether the goal is one.
    fn post_sum(
        &mut self,
        functor: Functor,
        [first, second, third, fourth]: [Term; 4],
        vocabulary: Vocabulary,
    ) -> Posted<bool> {
        let (formulas, comparison, total) = match functor {
            functor!("sum", 3) => {
                return self
                    .post_scalar_product(None, first, second, third)
                    .map(|()| true);
            }
            functor!("scalar_product", 4) => {
                return self
                    .post_scalar_product(Some(first), second, third, fourth)
                    .map(|()| true);
            }
            functor!("fd_cardinality", 2) if second.is_var() || second.is_int() => {
                (first, Comparison::Equal, second)
            }
            functor!("fd_cardinality", 2) => return Err(self.not_a_variable(second, vocabulary)),
            functor!("fd_at_least_one", 1) => (first, Comparison::AtLeast, Term::int(1)),
            functor!("fd_at_most_one", 1) => (first, Comparison::AtMost, Term::int(1)),
            functor!("fd_only_one", 1) => (first, Comparison::Equal, Term::int(1)),
            _ => return Ok(false),
        };
        let formulas = expect_list(self.machine, formulas)?.into_iter();
        let literals: Vec<Literal> = formulas
            .map(|formula| self.reify(formula, vocabulary))
            .collect::<Posted<_>>()?;
        self.store.solver.push_constant(0)?;
        for literal in literals {
            self.store.solver.push_literal(literal)?;
            self.store.solver.add_operands()?;
        }
        self.compare_with(
            total,
            comparison,
            Reading {
                vocabulary,
                strength: Strength::Bounds,
                guarded: false,
            },
        )?;
        Ok(true)
    }

    fn post_scalar_product(
        &mut self,
        coefficients: Option<Term>,
        list: Term,
        relation: Term,
        total: Term,
    ) -> Posted {
        let coefficients = coefficients.map(|list| self.integers(list)).transpose()?;
        let elements = expect_list(self.machine, list)?;
        let (comparison, reading) = self.relation(relation)?;
        succeed_if(
            coefficients
                .as_ref()
                .is_none_or(|coefficients| coefficients.len() == elements.len()),
        )?;
        self.store.solver.push_constant(0)?;
        for (index, element) in elements.into_iter().enumerate() {
            if !element.is_var() {
                expect_integer(self.machine, element)?;
            }
            self.push_expression(element, reading, None)?;
            self.store.solver.scale(
                coefficients
                    .as_ref()
                    .map_or(1, |coefficients| coefficients[index]),
            )?;
            self.store.solver.add_operands()?;
        }
        self.compare_with(total, comparison, reading)
    }
}
