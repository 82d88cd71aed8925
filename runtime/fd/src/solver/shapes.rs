//! Chooses the propagator for a linear constraint, once, by its shape.

use super::linear::{Linear, Relation, Summand, share};
use super::propagator::Propagator;
use super::{INF, Literal, SUP, Solver, Span, Step, Strength, Variable};

fn greatest_common_divisor(mut left: i64, mut right: i64) -> i64 {
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left.abs()
}

impl Solver {
    /// Posts a relation on the last summands of the arena, by the best propagator for its shape.
    pub(super) fn post_linear(
        &mut self,
        mut linear: Linear,
        mut condition: Literal,
        strength: Strength,
    ) -> Step {
        if self.truth(condition) == Some(false) {
            (linear, condition) = (linear.negated(), !condition);
        }
        let summands = &mut self.summands[linear.summands.indices()];
        let Some(first) = summands.first() else {
            let holds = match linear.relation {
                Relation::Equal => linear.total == 0,
                Relation::Different => linear.total != 0,
                Relation::AtMost => linear.total >= 0,
                Relation::AtLeast => linear.total <= 0,
            };
            return self.satisfy(condition.negated_if(!holds));
        };
        // Dividing leaves the coefficients coprime, and the first one positive.
        let sign = first.coefficient.signum();
        let divisor = summands.iter().fold(0, |divisor, summand| {
            if divisor == 1 {
                1
            } else {
                greatest_common_divisor(summand.coefficient, divisor)
            }
        });
        summands
            .iter_mut()
            .for_each(|summand| summand.coefficient = share(summand.coefficient * sign, divisor));
        let (floor, rest) = (
            (linear.total * sign).div_euclid(divisor),
            (linear.total * sign).rem_euclid(divisor),
        );
        (linear.relation, linear.total) = match (linear.relation, sign) {
            (Relation::Equal, _) if rest != 0 => return self.satisfy(!condition),
            (Relation::Different, _) if rest != 0 => return self.satisfy(condition),
            (Relation::AtMost, 1) | (Relation::AtLeast, -1) => (Relation::AtMost, floor),
            (Relation::AtMost | Relation::AtLeast, _) => {
                (Relation::AtLeast, floor + i64::from(rest != 0))
            }
            (relation, _) => (relation, floor),
        };
        if self.post_special(linear, condition, strength)? {
            return Ok(());
        }
        self.add(Propagator::Linear(linear, condition))?;
        if strength == Strength::Values
            && linear.relation == Relation::Equal
            && self.truth(condition) == Some(true)
        {
            self.add(Propagator::Supported(linear))?;
        }
        Ok(())
    }

    /// Posts a constraint that has a propagator of its own, and says whether it had.
    fn post_special(
        &mut self,
        linear: Linear,
        condition: Literal,
        strength: Strength,
    ) -> Step<bool> {
        let Linear {
            relation, total, ..
        } = linear;
        let is_certain = self.truth(condition) == Some(true);
        match self.summands[linear.summands.indices()] {
            [Summand { variable, .. }] if total.abs() <= super::LIMIT => {
                self.summands.pop();
                let range = match relation {
                    Relation::Equal | Relation::Different => (total, total),
                    Relation::AtMost => (INF, total),
                    Relation::AtLeast => (total, SUP),
                };
                self.membership(
                    variable,
                    &[range],
                    condition.negated_if(relation == Relation::Different),
                )?;
            }
            _ if !is_certain => return Ok(false),
            [
                Summand {
                    coefficient: 1,
                    variable: left,
                },
                Summand {
                    coefficient: -1,
                    variable: right,
                },
            ] if total.abs() < 1 << 30 => match relation {
                Relation::Different => self.add(Propagator::Different {
                    left,
                    right,
                    offset: total as i32,
                })?,
                Relation::Equal if strength != Strength::Bounds => {
                    self.add(Propagator::Shifted {
                        left,
                        right,
                        offset: total,
                    })?
                }
                _ => return Ok(false),
            },
            _ => return self.post_boolean_sum(linear),
        }
        Ok(true)
    }

    /// Posts "at least one", "at most one" or both, if that is what a sum says.
    fn post_boolean_sum(&mut self, linear: Linear) -> Step<bool> {
        let summands = &self.summands[linear.summands.indices()];
        let is_literal = |summand: &Summand| {
            summand.coefficient.abs() == 1 && self.bounds(summand.variable) == (0, 1)
        };
        if linear.relation == Relation::Different || !summands.iter().all(is_literal) {
            return Ok(false);
        }
        let negative = summands
            .iter()
            .filter(|summand| summand.coefficient < 0)
            .count();
        if linear.total + negative as i64 != 1 {
            return Ok(false);
        }
        let literal =
            |summand: &Summand| Literal::of(summand.variable).negated_if(summand.coefficient < 0);
        let literals: Vec<Literal> = summands.iter().map(literal).collect();
        if linear.relation != Relation::AtLeast {
            let operands = Span::append(&mut self.operands, literals.iter().copied());
            self.add(Propagator::AtMostOne(operands))?;
        }
        if linear.relation != Relation::AtMost {
            self.clause(&literals)?;
        }
        Ok(true)
    }

    /// The two variables are equal.
    pub fn equate(&mut self, left: Variable, right: Variable) -> Step {
        if left == right {
            return Ok(());
        }
        self.add(Propagator::Shifted {
            left,
            right,
            offset: 0,
        })
    }
}
