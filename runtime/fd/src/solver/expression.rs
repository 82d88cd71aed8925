//! Arithmetic expressions, given in postfix order, and their normal form.
//!
//! Each operand on the stack is a linear form. Sums and multiples of them stay linear; any
//! other function gets a propagator and a variable for its result.

use super::arithmetic::Function;
use super::linear::{Linear, Relation, Summand};
use super::propagator::Propagator;
use super::{Failure, INF, LIMIT, Literal, Operation, SUP, Solver, Span, Step, Variable};

/// How two expressions stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Different,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// How hard a constraint tries to remove values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// It moves bounds.
    Bounds,
    /// It also carries holes through `X = Y + C` and `abs(X)`.
    Shifts,
    /// It removes any value that it finds no support for.
    Values,
}

/// The stack of operands. Each owns the summands from its start to the next one's.
#[derive(Default)]
pub(super) struct Forms {
    summands: Vec<Summand>,
    stack: Vec<(usize, i64)>,
    /// Literals that hold when a function has a value, each with the depth of its operand.
    defined: Vec<(usize, Literal)>,
}

impl Forms {
    pub fn clear(&mut self) {
        self.summands.clear();
        self.stack.clear();
        self.defined.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.summands[..]) + size_of_val(&self.stack[..])
    }

    /// The constant that the operand so far below the top is, if it has no variable.
    fn constant(&self, depth: usize) -> Option<i64> {
        let position = self.stack.len().checked_sub(depth + 1)?;
        let end = self
            .stack
            .get(position + 1)
            .map_or(self.summands.len(), |next| next.0);
        let (start, constant) = self.stack[position];
        (start == end).then_some(constant)
    }

    fn pop(&mut self) -> (usize, i64) {
        self.stack.pop().unwrap_or((self.summands.len(), 0))
    }

    fn push(&mut self, start: usize, constant: i128) -> Step {
        self.stack.push((start, in_range(constant)?));
        Ok(())
    }

    fn scale(&mut self, factor: i64) -> Step {
        let (start, constant) = self.pop();
        for summand in &mut self.summands[start..] {
            summand.coefficient = in_range(i128::from(summand.coefficient) * i128::from(factor))?;
        }
        self.push(start, i128::from(constant) * i128::from(factor))
    }

    fn add(&mut self) -> Step {
        let ((_, right), (start, left)) = (self.pop(), self.pop());
        self.push(start, (left + right).into())
    }
}

fn in_range(value: i128) -> Step<i64> {
    if value.abs() <= LIMIT.into() {
        Ok(value as i64)
    } else {
        Err(Failure::Overflow)
    }
}

impl Solver {
    /// Pushes an integer.
    #[inline]
    pub fn push_constant(&mut self, value: i64) -> Step {
        self.forms.push(self.forms.summands.len(), value.into())
    }

    /// Pushes a variable.
    #[inline]
    pub fn push_variable(&mut self, variable: Variable) {
        let value = self.value(variable);
        self.forms
            .stack
            .push((self.forms.summands.len(), value.unwrap_or(0)));
        if value.is_none() {
            self.forms.summands.push(Summand {
                coefficient: 1,
                variable,
            });
        }
    }

    /// Pushes 1 or 0, as a literal holds or not.
    pub fn push_literal(&mut self, literal: Literal) -> Step {
        self.push_variable(literal.variable());
        if literal.is_positive() {
            return Ok(());
        }
        self.forms.scale(-1)?;
        self.push_constant(1)?;
        self.forms.add()
    }

    /// Multiplies the top operand.
    pub fn scale(&mut self, factor: i64) -> Step {
        self.forms.scale(factor)
    }

    /// Adds the two top operands.
    pub fn add_operands(&mut self) -> Step {
        self.forms.add()
    }

    /// Pops the top operand if it is a constant.
    pub fn pop_constant(&mut self) -> Option<i64> {
        self.forms.constant(0).map(|_| self.forms.pop().1)
    }

    /// How many operands there are.
    pub fn operand_depth(&self) -> usize {
        self.forms.stack.len()
    }

    /// Drops the operands above a depth.
    pub fn drop_operands(&mut self, depth: usize) {
        if let Some(&(start, _)) = self.forms.stack.get(depth) {
            self.forms.summands.truncate(start);
            self.forms.stack.truncate(depth);
        }
        self.forms.defined.retain(|&(owner, _)| owner < depth);
    }

    /// Whether applying a function to the two top operands takes a variable for its value.
    pub fn needs_result(&self, operation: Operation) -> bool {
        match (operation, self.forms.constant(1), self.forms.constant(0)) {
            (Operation::Plus | Operation::Minus, ..) | (_, Some(_), Some(_)) => false,
            (Operation::Power, _, Some(1)) => false,
            (Operation::Times, left, right) => left.or(right).is_none(),
            _ => true,
        }
    }

    /// Replaces the two top operands by a function of them.
    ///
    /// If the function needs a variable for its value, it takes `result`. Where it has no value,
    /// there is no solution; but if `guarded`, the next comparison is false there instead.
    pub fn apply(
        &mut self,
        mut operation: Operation,
        result: Option<Variable>,
        guarded: bool,
        strength: Strength,
    ) -> Step {
        match (operation, self.forms.constant(1), self.forms.constant(0)) {
            (Operation::Plus, ..) => return self.forms.add(),
            (Operation::Minus, ..) => return self.forms.scale(-1).and_then(|()| self.forms.add()),
            (_, Some(left), Some(right)) => {
                let (_, (start, _)) = (self.forms.pop(), self.forms.pop());
                let value = operation.apply(left, right);
                if value.is_none() {
                    super::require(guarded)?;
                    self.forms
                        .defined
                        .push((self.forms.stack.len(), Literal::FALSE));
                }
                return self.forms.push(start, value.unwrap_or(0));
            }
            (Operation::Power, None, Some(1)) => {
                self.forms.pop();
                return Ok(());
            }
            (Operation::Times, None, Some(factor)) | (Operation::Times, Some(factor), None) => {
                let is_second = self.forms.constant(0).is_some();
                self.forms
                    .stack
                    .remove(self.forms.stack.len() - 2 + usize::from(is_second));
                return self.forms.scale(factor);
            }
            _ => {}
        }
        let mut right = self.pop_variable(strength)?;
        let mut left = self.pop_variable(strength)?;
        if guarded {
            (left, right) = self.make_total(operation, left, right)?;
        }
        if guarded && operation == Operation::ExactQuotient {
            let is_exact = self.new_literal();
            self.push_variable(left);
            self.push_variable(right);
            self.apply(Operation::Remainder, None, false, strength)?;
            let remainder = self.pop_variable(strength)?;
            self.membership(remainder, &[(0, 0)], is_exact)?;
            self.forms.defined.push((self.forms.stack.len(), is_exact));
            operation = Operation::Quotient;
        }
        let result = result.unwrap_or_else(|| self.new_variable(INF, SUP));
        let every_value = strength == Strength::Values
            || (strength == Strength::Shifts && operation == Operation::Abs);
        let mut function = Function {
            operation,
            left,
            right,
            result,
            every_value,
        };
        if operation == Operation::Times && left == right {
            (function.operation, function.right) = (Operation::Power, self.constant(2)?);
        }
        self.add(Propagator::Function(function))?;
        self.push_variable(result);
        Ok(())
    }

    /// Notes when a function has a value, and returns arguments for which it always has one.
    fn make_total(
        &mut self,
        operation: Operation,
        left: Variable,
        right: Variable,
    ) -> Step<(Variable, Variable)> {
        let (argument, allowed): (Variable, &[(i64, i64)]) = match operation {
            _ if operation.divides() => (right, &[(INF, -1), (1, SUP)]),
            Operation::Power => (right, &[(0, SUP)]),
            Operation::HighestBit | Operation::LowestBit => (left, &[(1, SUP)]),
            Operation::BitCount => (left, &[(0, SUP)]),
            _ => return Ok((left, right)),
        };
        if super::ranges::complement(allowed)
            .iter()
            .all(|&gap| !self.meets(argument, gap))
        {
            return Ok((left, right));
        }
        let mut defined = self.new_literal();
        self.membership(argument, allowed, defined)?;
        if operation == Operation::Power {
            let (is_unit, either) = (self.new_literal(), self.new_literal());
            self.membership(left, &[(-1, -1), (1, 1)], is_unit)?;
            self.disjunction(&[defined, is_unit], either)?;
            defined = either;
        }
        // The stand-in is the argument where that is allowed, and 1 elsewhere.
        let (one, choice) = (self.constant(1)?, self.new_variable(1, 2));
        self.membership(choice, &[(1, 1)], defined)?;
        let stand_in = self.new_variable(INF, SUP);
        self.element(choice, &[argument, one], stand_in)?;
        self.forms.defined.push((self.forms.stack.len(), defined));
        Ok(if operation.divides() || operation == Operation::Power {
            (left, stand_in)
        } else {
            (stand_in, right)
        })
    }

    /// Pops an operand as a variable, which is new unless the operand is just one.
    fn pop_variable(&mut self, strength: Strength) -> Step<Variable> {
        let (start, constant) = self.forms.pop();
        match self.forms.summands[start..] {
            [] => return self.constant(constant),
            [
                Summand {
                    coefficient: 1,
                    variable,
                },
            ] if constant == 0 => {
                self.forms.summands.pop();
                return Ok(variable);
            }
            _ => {}
        }
        let variable = self.new_variable(INF, SUP);
        self.forms.summands.push(Summand {
            coefficient: -1,
            variable,
        });
        self.post_form(start, Relation::Equal, -constant, Literal::TRUE, strength)?;
        Ok(variable)
    }

    /// Pops two operands. The condition holds exactly when the lower compares so with the upper.
    pub fn compare(
        &mut self,
        comparison: Comparison,
        mut condition: Literal,
        strength: Strength,
    ) -> Step {
        let depth = self.forms.stack.len().saturating_sub(2);
        if let Some(first) = self
            .forms
            .defined
            .iter()
            .position(|&(owner, _)| owner >= depth)
        {
            let holds = self.new_literal();
            let parts: Vec<Literal> = self
                .forms
                .defined
                .drain(first..)
                .map(|(_, part)| !part)
                .chain([!holds])
                .collect();
            self.disjunction(&parts, !condition)?;
            condition = holds;
        }
        self.forms.scale(-1)?;
        let ((_, right), (start, left)) = (self.forms.pop(), self.forms.pop());
        let (relation, gap) = match comparison {
            Comparison::Equal => (Relation::Equal, 0),
            Comparison::Different => (Relation::Different, 0),
            Comparison::Less => (Relation::AtMost, -1),
            Comparison::AtMost => (Relation::AtMost, 0),
            Comparison::Greater => (Relation::AtLeast, 1),
            Comparison::AtLeast => (Relation::AtLeast, 0),
        };
        self.post_form(start, relation, gap - left - right, condition, strength)
    }

    /// Pops an operand whose magnitude is not `distance`, with no variable for that magnitude.
    pub fn avoid_distance(&mut self, distance: i64) -> Step {
        let (start, constant) = self.forms.pop();
        let end = self.forms.summands.len();
        for total in [distance, -distance].into_iter().take(if distance > 0 {
            2
        } else {
            usize::from(distance == 0)
        }) {
            self.forms.summands.extend_from_within(start..end);
            self.post_form(
                end,
                Relation::Different,
                total - constant,
                Literal::TRUE,
                Strength::Bounds,
            )?;
        }
        self.forms.summands.truncate(start);
        Ok(())
    }

    /// Moves the summands from `start` on to a constraint, with each variable once.
    fn post_form(
        &mut self,
        start: usize,
        relation: Relation,
        total: i64,
        condition: Literal,
        strength: Strength,
    ) -> Step {
        let form = &mut self.forms.summands[start..];
        form.sort_unstable_by_key(|summand| summand.variable);
        let first = self.summands.len();
        for run in form.chunk_by(|left, right| left.variable == right.variable) {
            let coefficient = in_range(
                run.iter()
                    .map(|summand| i128::from(summand.coefficient))
                    .sum(),
            )?;
            if coefficient != 0 {
                self.summands.push(Summand {
                    coefficient,
                    ..run[0]
                });
            }
        }
        self.forms.summands.truncate(start);
        let summands = Span {
            start: first as u32,
            length: (self.summands.len() - first) as u32,
        };
        self.post_linear(
            Linear {
                summands,
                relation,
                total,
            },
            condition,
            strength,
        )
    }
}
