//! Arithmetic comparisons: from their terms to the solver's postfix form.

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::{arithmetic, errors};
use ferrolog_machine::{Atom, Functor, Stop, Term, View};
use ferrolog_syntax::Dialect;

use super::Vocabulary;
use super::records::attribute_of;
use super::solver::{Comparison, Failure, Literal, Operation, Strength};
use super::store::{Posted, Refusal, Session};

/// A step in reading an expression.
#[derive(Clone, Copy)]
pub(super) enum Work {
    Visit(Term),
    Apply(Operation),
    Negate,
    Equate,
}

/// How the expressions of one comparison are read.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub vocabulary: Vocabulary,
    pub strength: Strength,
    /// Whether a function without a value makes the comparison false, rather than fail.
    pub guarded: bool,
}

/// The comparison that a name stands for.
pub(super) fn comparison(name: Atom, vocabulary: Vocabulary) -> Option<(Comparison, Reading)> {
    let usual = match vocabulary {
        Vocabulary::Gnu => Strength::Bounds,
        Vocabulary::Clpfd => Strength::Shifts,
    };
    let (comparison, strength) = match name {
        atom!("#=") => (Comparison::Equal, usual),
        atom!("#\\=") => (Comparison::Different, usual),
        atom!("#<") => (Comparison::Less, usual),
        atom!("#=<") => (Comparison::AtMost, usual),
        atom!("#>") => (Comparison::Greater, usual),
        atom!("#>=") => (Comparison::AtLeast, usual),
        _ if vocabulary == Vocabulary::Clpfd => return None,
        atom!("#=#") => (Comparison::Equal, Strength::Values),
        atom!("#\\=#") => (Comparison::Different, Strength::Values),
        atom!("#<#") => (Comparison::Less, Strength::Values),
        atom!("#=<#") => (Comparison::AtMost, Strength::Values),
        atom!("#>#") => (Comparison::Greater, Strength::Values),
        atom!("#>=#") => (Comparison::AtLeast, Strength::Values),
        _ => return None,
    };
    Some((
        comparison,
        Reading {
            vocabulary,
            strength,
            guarded: false,
        },
    ))
}

fn operation(functor: Functor, vocabulary: Vocabulary, dialect: Dialect) -> Option<Operation> {
    Some(match (functor, vocabulary) {
        (functor!("+", 2), _) => Operation::Plus,
        (functor!("-", 2), _) => Operation::Minus,
        (functor!("*", 2), _) => Operation::Times,
        (functor!("//", 2), _) => Operation::Quotient,
        (functor!("rem", 2), _) => Operation::Remainder,
        (functor!("div", 2), _) => Operation::FloorQuotient,
        (functor!("mod", 2), _) => Operation::Modulo,
        (functor!("^", 2), _) | (functor!("**", 2), Vocabulary::Gnu) => Operation::Power,
        (functor!("min", 2), _) => Operation::Min,
        (functor!("max", 2), _) => Operation::Max,
        (functor!("abs", 1), _) => Operation::Abs,
        (functor!("/", 2), Vocabulary::Gnu) => Operation::ExactQuotient,
        (_, Vocabulary::Gnu) => return None,
        // SICStus has it; SWI-Prolog refuses it.
        (functor!("/", 2), _) if dialect.choices().constraints_have_slash => Operation::Quotient,
        (functor!("/\\", 2), _) => Operation::BitAnd,
        (functor!("\\/", 2), _) => Operation::BitOr,
        (functor!("xor", 2), _) => Operation::BitXor,
        (functor!("<<", 2), _) => Operation::ShiftLeft,
        (functor!(">>", 2), _) => Operation::ShiftRight,
        (functor!("msb", 1), _) => Operation::HighestBit,
        (functor!("lsb", 1), _) => Operation::LowestBit,
        (functor!("popcount", 1), _) => Operation::BitCount,
        _ => return None,
    })
}

impl Session<'_> {
    /// Refuses a cyclic term, whose reading would stack up more steps than the heap has bytes.
    #[inline]
    pub(super) fn take_step(&mut self, pending: usize, term: Term) -> Posted {
        if pending > self.machine.heap.bytes() {
            return Err(errors::type_error(self.machine, atom!("acyclic_term"), term).into());
        }
        Ok(self.store.solver.tick()?)
    }

    /// Pushes an expression as an operand. A function at its root may take `result` as its value.
    pub(super) fn push_expression(
        &mut self,
        expression: Term,
        reading: Reading,
        result: Option<Term>,
    ) -> Posted {
        // Reviving a copy reads other expressions in the middle of this one.
        let base = self.store.work.len();
        self.store.work.push(Work::Visit(expression));
        let mut outcome = Ok(());
        while outcome.is_ok()
            && self.store.work.len() > base
            && let Some(work) = self.store.work.pop()
        {
            let result = result.filter(|_| self.store.work.len() == base);
            outcome = self
                .take_step(self.store.work.len(), expression)
                .and_then(|()| self.perform(work, reading, result));
        }
        self.store.work.truncate(base);
        outcome
    }

    #[inline]
    fn perform(&mut self, work: Work, reading: Reading, result: Option<Term>) -> Posted {
        match work {
            Work::Visit(term) => self.visit(term, reading)?,
            Work::Negate => self.store.solver.scale(-1)?,
            Work::Equate => {
                self.store
                    .solver
                    .compare(Comparison::Equal, Literal::TRUE, reading.strength)?
            }
            Work::Apply(operation) => {
                let result = result.filter(|_| self.store.solver.needs_result(operation));
                let result = result
                    .map(|term| self.variable(term, reading.vocabulary))
                    .transpose()?;
                self.store
                    .solver
                    .apply(operation, result, reading.guarded, reading.strength)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn visit(&mut self, term: Term, reading: Reading) -> Posted {
        let functor = match self.machine.heap.view(term) {
            View::Int(value) => return Ok(self.store.solver.push_constant(value)?),
            View::Var | View::BigInt => {
                let variable = self.variable(term, reading.vocabulary)?;
                self.store.solver.push_variable(variable);
                return Ok(());
            }
            View::Compound(functor) => functor,
            _ => return Err(self.not_an_expression(term, reading.vocabulary)),
        };
        let (arguments, work) = (self.machine.heap.args(term), &mut self.store.work);
        let (zero, visit) = (Work::Visit(Term::int(0)), |index: usize| {
            Work::Visit(arguments[index])
        });
        if let Some(operation) =
            operation(functor, reading.vocabulary, self.machine.program.dialect)
        {
            work.extend([
                Work::Apply(operation),
                if functor.arity == 2 { visit(1) } else { zero },
                visit(0),
            ]);
            return Ok(());
        }
        let minus = Work::Apply(Operation::Minus);
        match (functor, reading.vocabulary) {
            (functor!("-", 1), _) => work.extend([Work::Negate, visit(0)]),
            (functor!("+", 1), _) | (functor!("?", 1) | functor!("#", 1), Vocabulary::Clpfd) => {
                // The step that does nothing lets a cyclic term stack up.
                work.extend([minus, zero, visit(0)]);
            }
            (functor!("\\", 1), Vocabulary::Clpfd) => {
                work.extend([minus, visit(0), Work::Visit(Term::int(-1))])
            }
            (functor!("dist", 2), Vocabulary::Gnu) => {
                work.extend([Work::Apply(Operation::Abs), zero, minus, visit(1), visit(0)])
            }
            (functor!("quot_rem", 3), Vocabulary::Gnu) => {
                work.extend([Work::Apply(Operation::Quotient), visit(1), visit(0)]);
                work.extend([
                    Work::Equate,
                    Work::Apply(Operation::Remainder),
                    visit(1),
                    visit(0),
                    visit(2),
                ]);
            }
            _ => return Err(self.not_an_expression(term, reading.vocabulary)),
        }
        Ok(())
    }

    fn not_an_expression(&mut self, term: Term, vocabulary: Vocabulary) -> Refusal {
        self.misplaced(
            term,
            vocabulary,
            [atom!("fd_evaluable"), atom!("clpfd_expression")],
        )
    }

    /// The error, under GNU Prolog's name or SWI-Prolog's, for a term that has no place where it is.
    pub(super) fn misplaced(
        &mut self,
        term: Term,
        vocabulary: Vocabulary,
        [gnu, clpfd]: [Atom; 2],
    ) -> Refusal {
        if vocabulary == Vocabulary::Clpfd {
            return errors::domain_error(self.machine, clpfd, term).into();
        }
        let culprit = self
            .machine
            .heap
            .functor(term)
            .map_or(term, |functor| errors::indicator(self.machine, functor));
        errors::type_error(self.machine, gnu, culprit).into()
    }

    /// The condition holds exactly when the two expressions compare so.
    pub(super) fn post_comparison(
        &mut self,
        [left, right]: [Term; 2],
        comparison: Comparison,
        mut reading: Reading,
        condition: Literal,
    ) -> Posted {
        let is_certain = self.store.solver.truth(condition) == Some(true);
        reading.guarded = !is_certain;
        let operands = self.store.solver.operand_depth();
        let outcome = match comparison {
            Comparison::Equal if is_certain => self.post_equation(left, right, reading),
            Comparison::Different if is_certain => self.post_disequation(left, right, reading),
            _ => self
                .push_expression(left, reading, None)
                .and_then(|()| self.push_expression(right, reading, None))
                .and_then(|()| {
                    Ok(self
                        .store
                        .solver
                        .compare(comparison, condition, reading.strength)?)
                }),
        };
        if outcome != Err(Failure::Overflow.into()) {
            return outcome;
        }
        self.store.solver.drop_operands(operands);
        self.compare_large([left, right], comparison, reading.vocabulary, condition)
    }

    fn post_equation(&mut self, left: Term, right: Term, reading: Reading) -> Posted {
        let (simple, other) = if left.is_compound() || (right.is_var() && !left.is_var()) {
            (right, left)
        } else {
            (left, right)
        };
        if simple.is_var() && other.is_var() && reading.vocabulary == Vocabulary::Clpfd {
            self.variable(simple, reading.vocabulary)?;
            self.variable(other, reading.vocabulary)?;
            return Ok(self.machine.unify(simple, other)?);
        }
        self.push_expression(
            other,
            reading,
            Some(simple).filter(|simple| simple.is_var() || simple.is_int()),
        )?;
        // A plain variable that equals a constant has no need of the solver.
        if simple.is_var()
            && attribute_of(&self.machine.heap, simple).is_none()
            && let Some(value) = self.store.solver.pop_constant()
        {
            return self.bind_result(simple, Term::int(value), reading.vocabulary);
        }
        self.push_expression(simple, reading, None)?;
        Ok(self
            .store
            .solver
            .compare(Comparison::Equal, Literal::TRUE, reading.strength)?)
    }

    fn bind_result(&mut self, variable: Term, value: Term, vocabulary: Vocabulary) -> Posted {
        if vocabulary == Vocabulary::Gnu && expect_integer(self.machine, value)? < 0 {
            return Err(Stop::Fail.into());
        }
        Ok(self.machine.unify(variable, value)?)
    }

    /// The expression whose magnitude a term is.
    fn inside_magnitude(&mut self, term: Term, vocabulary: Vocabulary) -> Option<Term> {
        let heap = &mut self.machine.heap;
        match heap.as_compound::<2>(term, atom!("dist")) {
            Some(sides) if vocabulary == Vocabulary::Gnu => {
                Some(heap.new_compound(atom!("-"), &sides))
            }
            _ => heap.as_compound(term, atom!("abs")).map(|[inside]| inside),
        }
    }

    fn post_disequation(&mut self, left: Term, right: Term, reading: Reading) -> Posted {
        let (first, second, inside) = match self.inside_magnitude(left, reading.vocabulary) {
            Some(inside) => (right, left, Some(inside)),
            None => (
                left,
                right,
                self.inside_magnitude(right, reading.vocabulary),
            ),
        };
        self.push_expression(first, reading, None)?;
        if let Some(inside) = inside
            && let Some(distance) = self.store.solver.pop_constant()
        {
            self.push_expression(inside, reading, None)?;
            return Ok(self.store.solver.avoid_distance(distance)?);
        }
        self.push_expression(second, reading, None)?;
        Ok(self
            .store
            .solver
            .compare(Comparison::Different, Literal::TRUE, reading.strength)?)
    }

    /// The value of an expression without variables, by the unbounded arithmetic of `is/2`.
    fn evaluate_large(&mut self, expression: Term) -> Posted<Term> {
        let value = arithmetic::evaluate(self.machine, expression).ok();
        let is_integer =
            |&value: &Term| matches!(self.machine.heap.view(value), View::Int(_) | View::BigInt);
        value.filter(is_integer).ok_or(Failure::Overflow.into())
    }

    /// Integers beyond the solver's range will do where there is nothing to solve.
    #[cold]
    pub(super) fn compare_large(
        &mut self,
        [left, right]: [Term; 2],
        comparison: Comparison,
        vocabulary: Vocabulary,
        condition: Literal,
    ) -> Posted {
        if comparison == Comparison::Equal
            && self.store.solver.truth(condition) == Some(true)
            && (left.is_var() || right.is_var())
        {
            let (variable, expression) = if left.is_var() {
                (left, right)
            } else {
                (right, left)
            };
            let value = self.evaluate_large(expression)?;
            return self.bind_result(variable, value, vocabulary);
        }
        let (left, right) = (self.evaluate_large(left)?, self.evaluate_large(right)?);
        let order = self.machine.compare(left, right);
        let holds = match comparison {
            Comparison::Equal => order.is_eq(),
            Comparison::Different => order.is_ne(),
            Comparison::Less => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
        };
        Ok(self.store.solver.satisfy(condition.negated_if(!holds))?)
    }
}
