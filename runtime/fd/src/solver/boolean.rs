//! Literals over variables in `0..1`, and the connectives, which all become clauses.

use super::propagator::{Propagator, Verdict};
use super::{Failure, Range, Solver, Span, Step, Variable};

/// A Boolean variable or its negation. The lowest bit is the value that makes it false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(u32);

impl Literal {
    /// Always holds.
    pub const TRUE: Literal = Literal(0);
    /// Never holds.
    pub const FALSE: Literal = Literal(1);

    #[inline(always)]
    pub(super) fn of(variable: Variable) -> Literal {
        Literal(variable.0 << 1)
    }

    #[inline(always)]
    pub(super) fn variable(self) -> Variable {
        Variable(self.0 >> 1)
    }

    #[inline(always)]
    pub(super) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// The literal, or its negation if `negated`.
    #[inline(always)]
    pub fn negated_if(self, negated: bool) -> Literal {
        Literal(self.0 ^ u32::from(negated))
    }
}

impl std::ops::Not for Literal {
    type Output = Literal;

    #[inline(always)]
    fn not(self) -> Literal {
        self.negated_if(true)
    }
}

impl Solver {
    /// The literal of a new Boolean variable.
    pub fn new_literal(&mut self) -> Literal {
        Literal::of(self.new_variable(0, 1))
    }

    /// Makes a variable Boolean; the literal holds when it is 1.
    pub fn literal(&mut self, variable: Variable) -> Step<Literal> {
        self.set_bounds(variable, (0, 1))?;
        Ok(Literal::of(variable))
    }

    /// Whether a literal holds, if that is known.
    #[inline(always)]
    pub fn truth(&self, literal: Literal) -> Option<bool> {
        let value = self.value(literal.variable())?;
        Some((value == 1) == literal.is_positive())
    }

    #[inline(always)]
    fn may_hold(&self, literal: Literal) -> bool {
        let (min, max) = self.bounds(literal.variable());
        min + max != 2 * i64::from(literal.0 & 1)
    }

    /// Makes a literal hold.
    #[inline(always)]
    pub fn satisfy(&mut self, literal: Literal) -> Step {
        self.assign_boolean(literal.variable(), literal.is_positive().into())
    }

    /// At least one of the literals holds.
    pub fn clause(&mut self, literals: &[Literal]) -> Step {
        if literals
            .iter()
            .any(|&literal| self.truth(literal) == Some(true))
        {
            return Ok(());
        }
        let start = self.operands.len();
        for &literal in literals {
            if self.may_hold(literal) {
                self.operands.push(literal);
            }
        }
        match self.operands[start..] {
            [] => Err(Failure::Inconsistent),
            [only] => self.satisfy(only),
            [first, second, ..] => {
                let operands = Span {
                    start: start as u32,
                    length: (self.operands.len() - start) as u32,
                };
                self.add(Propagator::Clause {
                    operands,
                    spare: [first, second],
                })
            }
        }
    }

    /// The condition holds exactly when one of the literals does.
    pub fn disjunction(&mut self, literals: &[Literal], condition: Literal) -> Step {
        for &literal in literals {
            self.clause(&[!literal, condition])?;
        }
        self.clause(&[literals, &[!condition]].concat())
    }

    /// The condition holds exactly when the two literals agree.
    pub fn equivalence(&mut self, left: Literal, right: Literal, condition: Literal) -> Step {
        self.clause(&[!condition, !left, right])?;
        self.clause(&[!condition, left, !right])?;
        self.clause(&[condition, left, right])?;
        self.clause(&[condition, !left, !right])
    }

    /// The condition holds exactly when the variable is in the set.
    pub fn membership(&mut self, variable: Variable, set: &[Range], condition: Literal) -> Step {
        match (self.truth(condition), set) {
            (Some(true), _) => self.intersect(variable, set),
            (Some(false), _) => set
                .iter()
                .try_for_each(|&range| self.remove_range(variable, range)),
            (None, &[range]) => self.add(Propagator::Within {
                variable,
                range,
                condition,
            }),
            (None, _) => {
                // The gaps tell when the variable is surely inside, though not in which range.
                let gaps = super::ranges::complement(set);
                for (ranges, whole) in [(set, condition), (&gaps[..], !condition)] {
                    let parts: Vec<Literal> = ranges.iter().map(|_| self.new_literal()).collect();
                    for (&range, &condition) in ranges.iter().zip(&parts) {
                        self.add(Propagator::Within {
                            variable,
                            range,
                            condition,
                        })?;
                    }
                    self.disjunction(&parts, whole)?;
                }
                Ok(())
            }
        }
    }

    #[inline(always)]
    pub(super) fn run_within(
        &mut self,
        variable: Variable,
        range: Range,
        condition: Literal,
    ) -> Step<Verdict> {
        let (min, max) = self.bounds(variable);
        match self.truth(condition) {
            Some(true) => self.set_bounds(variable, range)?,
            Some(false) => self.remove_range(variable, range)?,
            None if range.0 <= min && max <= range.1 => self.satisfy(condition)?,
            None if !self.meets(variable, range) => self.satisfy(!condition)?,
            None => return Ok(Verdict::Open),
        }
        Ok(Verdict::Entailed)
    }

    /// Looks at a clause again only if one of its two spare literals is lost.
    #[inline(always)]
    pub(super) fn revisit_clause(&mut self, id: u32) -> Step {
        if let Propagator::Clause {
            operands,
            spare: [first, second],
        } = self.propagators[id as usize]
            && self.truth(first) != Some(true)
            && !(self.may_hold(first) && self.may_hold(second))
        {
            self.run_clause(id, operands)?;
        }
        Ok(())
    }

    /// Searches from the end, since labelling usually starts at the other.
    pub(super) fn run_clause(&mut self, id: u32, operands: Span) -> Step<Verdict> {
        let literals = self.operands[operands.indices()].iter().rev();
        let mut possible = literals.filter(|&&literal| self.may_hold(literal));
        let first = *possible.next().ok_or(Failure::Inconsistent)?;
        let second = possible.next().copied();
        let Some(second) = second else {
            self.satisfy(first)?;
            if let Propagator::Clause { spare, .. } = &mut self.propagators[id as usize]
                && spare[0] != first
            {
                *spare = [first, spare[0]];
            }
            return Ok(Verdict::Entailed);
        };
        self.propagators[id as usize] = Propagator::Clause {
            operands,
            spare: [first, second],
        };
        Ok(Verdict::Open)
    }

    /// Whether a clause has a literal that holds.
    pub(super) fn is_satisfied(&self, operands: Span) -> bool {
        self.operands[operands.indices()]
            .iter()
            .any(|&literal| self.truth(literal) == Some(true))
    }

    #[inline]
    pub(super) fn falsify_others(&mut self, operands: Span, chosen: Variable) -> Step {
        for index in operands.indices() {
            let literal = self.operands[index];
            if literal.variable() != chosen {
                self.satisfy(!literal)?;
            }
        }
        Ok(())
    }

    pub(super) fn run_at_most_one(&mut self, operands: Span) -> Step<Verdict> {
        let mut literals = self.operands[operands.indices()].iter();
        if let Some(chosen) = literals.find(|&&literal| self.truth(literal) == Some(true)) {
            self.falsify_others(operands, chosen.variable())?;
        }
        Verdict::entailed_if(self.open_operands(operands) < 2)
    }
}
