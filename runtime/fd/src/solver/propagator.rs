//! The kinds of propagator: what each watches, and which code it runs.
//!
//! Whatever else it does, a propagator whose variables are all fixed checks them.

use super::addition::Addition;
use super::arithmetic::Function;
use super::linear::{Linear, Relation};
use super::queue::{ANY, BOUNDS, ENTAILED, FIXED, MAX, MIN, Status, Urgency, Watch};
use super::{Literal, Operation, Range, Solver, Span, Step, Variable};

#[derive(Clone, Copy)]
pub(super) enum Propagator {
    /// The condition holds exactly when the relation does. Looks at bounds.
    Linear(Linear, Literal),
    /// What a linear propagator becomes when it can. It keeps that one's watches.
    Addition(Addition),
    /// A linear equation that looks at every value.
    Supported(Linear),
    /// `left = right + offset`, value by value.
    Shifted {
        left: Variable,
        right: Variable,
        offset: i64,
    },
    /// `left` is not `right + offset`.
    Different {
        left: Variable,
        right: Variable,
        offset: i32,
    },
    /// The condition holds exactly when the variable is in the range.
    Within {
        variable: Variable,
        range: Range,
        condition: Literal,
    },
    /// One of the operands holds. The two spare ones were not false when last seen.
    Clause {
        operands: Span,
        spare: [Literal; 2],
    },
    AtMostOne(Span),
    Function(Function),
    /// Removes the value of each fixed operand from the others.
    AllDifferent(Span),
    /// Removes the values that no assignment of different values uses.
    Matching(Span),
    Element {
        index: Variable,
        items: Span,
        value: Variable,
    },
    Table {
        operands: Span,
        rows: Span,
    },
    /// So many operands have this value. If `at_most`, fewer will do.
    Count {
        operands: Span,
        value: i64,
        count: Variable,
        at_most: bool,
    },
    /// No cycle of successors leaves out an operand.
    Circuit(Span),
}

/// What a propagator that did not fail knows of its constraint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Open,
    /// It holds whatever values the variables take.
    Entailed,
}

impl Verdict {
    #[inline(always)]
    pub fn entailed_if(condition: bool) -> Step<Verdict> {
        Ok(if condition {
            Verdict::Entailed
        } else {
            Verdict::Open
        })
    }
}

impl Solver {
    /// Adds a propagator and runs it once.
    pub(super) fn add(&mut self, propagator: Propagator) -> Step {
        let urgency = match propagator {
            Propagator::Within { .. } => Urgency::Now,
            Propagator::Supported(_)
            | Propagator::Matching(_)
            | Propagator::Table { .. }
            | Propagator::Circuit(_) => Urgency::Late,
            _ => Urgency::Soon,
        };
        let id = self.propagators.len() as u32;
        self.propagators.push(propagator);
        self.statuses.push(Status {
            state: 0,
            queued: false,
            urgency,
        });
        self.run_and_retire(id)?;
        if self.state(id) != ENTAILED {
            self.subscribe(id, propagator);
            if let Propagator::Linear(linear, condition) = propagator
                && self.truth(condition) == Some(true)
                && let Some(addition) = self.as_addition(linear)
            {
                self.propagators[id as usize] = Propagator::Addition(addition);
            }
        }
        self.tick()
    }

    /// How many propagators there are; they are numbered from 0.
    pub fn propagator_count(&self) -> usize {
        self.propagators.len()
    }

    /// Whether any of these propagators says more than the domains do.
    pub fn any_open(&mut self, propagators: std::ops::Range<usize>) -> bool {
        (propagators.start..propagators.end.min(self.propagators.len())).any(|id| {
            let mark = self.mark();
            let is_open =
                self.state(id as u32) != ENTAILED && self.run(id as u32) != Ok(Verdict::Entailed);
            self.undo(&mark);
            is_open
        })
    }

    /// Reaches the commonest kinds without paying for the stack frame of the rest.
    #[inline(always)]
    pub(super) fn run(&mut self, id: u32) -> Step<Verdict> {
        match self.propagators[id as usize] {
            Propagator::Linear(linear, condition) => self.run_linear(id, linear, condition),
            Propagator::Addition(addition) => self.run_addition(addition),
            Propagator::Within {
                variable,
                range,
                condition,
            } => self.run_within(variable, range, condition),
            _ => self.run_any(id),
        }
    }

    #[inline(never)]
    fn run_any(&mut self, id: u32) -> Step<Verdict> {
        match self.propagators[id as usize] {
            Propagator::Linear(linear, condition) => self.run_linear(id, linear, condition),
            Propagator::Addition(addition) => self.run_addition(addition),
            Propagator::Supported(linear) => self.run_supported(linear),
            Propagator::Shifted {
                left,
                right,
                offset,
            } => self.run_shifted(left, right, offset),
            Propagator::Different {
                left,
                right,
                offset,
            } => self.run_different(left, right, offset.into()),
            Propagator::Within {
                variable,
                range,
                condition,
            } => self.run_within(variable, range, condition),
            Propagator::Clause { operands, .. } if self.is_satisfied(operands) => {
                Ok(Verdict::Entailed)
            }
            Propagator::Clause { operands, .. } => self.run_clause(id, operands),
            Propagator::AtMostOne(operands) => self.run_at_most_one(operands),
            Propagator::Function(function) => self.run_function(function),
            Propagator::AllDifferent(operands) => self.run_all_different(operands),
            Propagator::Matching(operands) => self.run_matching(operands),
            Propagator::Element {
                index,
                items,
                value,
            } => self.run_element(index, items, value),
            Propagator::Table { operands, rows } => self.run_table(id, operands, rows),
            Propagator::Count {
                operands,
                value,
                count,
                at_most,
            } => self.run_count(operands, value, count, at_most),
            Propagator::Circuit(operands) => self.run_circuit(operands),
        }
    }

    fn subscribe(&mut self, id: u32, propagator: Propagator) {
        let wake = |events| Watch::Wake {
            propagator: id,
            events,
        };
        match propagator {
            Propagator::Linear(linear, condition) => {
                self.watch(condition.variable(), wake(FIXED));
                let is_certain = self.truth(condition) == Some(true);
                for index in linear.summands.indices() {
                    let summand = self.summands[index];
                    let events = match (linear.relation, summand.coefficient > 0) {
                        (Relation::Equal | Relation::Different, _) if !is_certain => ANY,
                        _ if !is_certain => BOUNDS,
                        (Relation::Equal, _) => BOUNDS,
                        (Relation::Different, _) => FIXED,
                        (Relation::AtMost, true) | (Relation::AtLeast, false) => MIN,
                        (Relation::AtMost, false) | (Relation::AtLeast, true) => MAX,
                    };
                    self.watch(summand.variable, wake(events));
                }
            }
            Propagator::Addition(_) => {}
            Propagator::Supported(linear) => {
                for index in linear.summands.indices() {
                    self.watch(self.summands[index].variable, wake(ANY));
                }
            }
            Propagator::Shifted { left, right, .. } => {
                self.watch(left, wake(ANY));
                self.watch(right, wake(ANY));
            }
            Propagator::Different {
                left,
                right,
                offset,
            } => {
                self.watch(
                    right,
                    Watch::Exclude {
                        other: left,
                        offset,
                    },
                );
                self.watch(
                    left,
                    Watch::Exclude {
                        other: right,
                        offset: -offset,
                    },
                );
            }
            Propagator::Within {
                variable,
                range,
                condition,
            } => {
                let watch = match i32::try_from(range.0) {
                    Ok(value) if range.0 == range.1 => Watch::WakeWhenDecided {
                        propagator: id,
                        value,
                    },
                    _ => wake(ANY),
                };
                self.watch(variable, watch);
                self.watch(condition.variable(), wake(FIXED));
            }
            Propagator::Clause {
                operands,
                spare: [first, second],
            } if operands.length == 2 => {
                for (lost, literal) in [(first, second), (second, first)] {
                    self.watch(
                        lost.variable(),
                        Watch::Imply {
                            value: !lost.is_positive(),
                            literal,
                        },
                    );
                }
            }
            Propagator::Clause { operands, .. } => {
                self.watch_operands(operands, |literal| Watch::Clause {
                    value: !literal.is_positive(),
                    propagator: id,
                });
            }
            Propagator::AtMostOne(operands) => {
                self.watch_operands(operands, |literal| Watch::FalsifyAll {
                    value: literal.is_positive(),
                    operands,
                });
            }
            Propagator::Function(function) => {
                let uses_holes = function.every_value
                    || !matches!(
                        function.operation,
                        Operation::Times | Operation::Min | Operation::Max
                    );
                for variable in [function.left, function.right, function.result] {
                    self.watch(variable, wake(if uses_holes { ANY } else { BOUNDS }));
                }
            }
            Propagator::AllDifferent(operands) => {
                self.watch_operands(operands, |_| Watch::ExcludeAll(operands))
            }
            Propagator::Matching(operands) | Propagator::Table { operands, .. } => {
                self.watch_operands(operands, |_| wake(ANY))
            }
            Propagator::Element {
                index,
                items,
                value,
            } => {
                self.watch(index, wake(ANY));
                self.watch(value, wake(ANY));
                self.watch_operands(items, |_| wake(ANY));
            }
            Propagator::Count {
                operands,
                value,
                count,
                at_most,
            } => {
                self.watch(count, wake(BOUNDS));
                self.watch_operands(operands, |_| match i32::try_from(value) {
                    Ok(value) if at_most => Watch::WakeAt {
                        propagator: id,
                        value,
                    },
                    _ => wake(ANY),
                });
            }
            Propagator::Circuit(operands) => self.watch_operands(operands, |_| wake(FIXED)),
        }
    }

    fn watch_operands(&mut self, operands: Span, watch: impl Fn(Literal) -> Watch) {
        for index in operands.indices() {
            let literal = self.operands[index];
            self.watch(literal.variable(), watch(literal));
        }
    }

    /// Stores variables in the arena of operands, as positive literals.
    pub(super) fn store_operands(&mut self, variables: &[Variable]) -> Span {
        Span::append(
            &mut self.operands,
            variables.iter().map(|&variable| Literal::of(variable)),
        )
    }

    #[inline(always)]
    pub(super) fn operand(&self, index: usize) -> Variable {
        self.operands[index].variable()
    }

    /// How many operands are not fixed.
    pub(super) fn open_operands(&self, operands: Span) -> usize {
        operands
            .indices()
            .filter(|&index| self.value(self.operand(index)).is_none())
            .count()
    }
}
