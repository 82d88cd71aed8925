//! Labelling: a depth-first search that stops at each solution and can go on from there.
//!
//! Every choice has two branches: `X = V` or `X \= V`, or the two halves of a domain.

use super::{Failure, Mark, Range, Solver, Span, Step, Variable};

/// Which variable to choose. The leftmost wins a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Leftmost,
    FewestValues,
    MostValues,
    LeastMin,
    GreatestMax,
    /// The widest gap between its two least values.
    MostRegret,
    Random,
}

/// Which value, or which half, comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueOrder {
    Up,
    Down,
    Middle,
    /// The least and the greatest by turns.
    Ends,
    Random,
}

/// How a domain is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branching {
    Value,
    Halves,
}

/// How to search.
#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    pub selection: Selection,
    /// Whether the variable in more constraints wins a tie.
    pub prefers_constrained: bool,
    /// Whether each better candidate changes places with the one before it, for good. That
    /// decides later ties, and so the order of solutions, as in GNU Prolog.
    pub reorders: bool,
    pub order: ValueOrder,
    pub branching: Branching,
    /// Whether a variable, once chosen, is split until it is fixed.
    pub keeps_variable: bool,
    /// Whether to stop after each variable or choice, as well as at solutions.
    pub stepwise: bool,
}

/// Where a search has stopped.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Whether every variable is fixed.
    pub is_solution: bool,
    /// Whether anything is left to try.
    pub has_alternatives: bool,
    /// How many second branches have been taken.
    pub backtracks: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Search {
    variables: Span,
    strategy: Strategy,
    /// The decisions below this height belong to older searches.
    base: usize,
    backtracks: u64,
}

/// A choice whose first branch, that the variable is in the range, is being tried.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    mark: Mark,
    variable: Variable,
    range: Range,
    /// The operands before this one are fixed.
    position: u32,
}

impl Solver {
    /// Starts to label variables with finite domains. Returns the search's number too.
    pub fn start_search(
        &mut self,
        variables: &[Variable],
        strategy: Strategy,
    ) -> Step<(usize, Progress)> {
        self.propagate()?;
        let variables = self.store_operands(variables);
        self.searches.push(Search {
            variables,
            strategy,
            base: self.decisions.len(),
            backtracks: 0,
        });
        let id = self.searches.len() - 1;
        Ok((id, self.explore(id, false)?))
    }

    /// Goes on with a search, from the state in which it stopped.
    pub fn resume_search(&mut self, id: usize) -> Step<Progress> {
        super::require(id < self.searches.len())?;
        self.explore(id, true)
    }

    fn explore(&mut self, id: usize, mut has_failed: bool) -> Step<Progress> {
        let Search {
            variables,
            strategy,
            base,
            mut backtracks,
        } = self.searches[id];
        let (mut position, end) = (variables.start as usize, variables.indices().end);
        let mut last: Option<Variable> = None;
        loop {
            self.tick()?;
            let branch = if has_failed {
                super::require(self.decisions.len() > base)?;
                let decision = self.decisions.pop().ok_or(Failure::Inconsistent)?;
                self.undo(&decision.mark);
                (position, last) = (decision.position as usize, Some(decision.variable));
                backtracks += 1;
                self.remove_range(decision.variable, decision.range)
            } else {
                while position < end && self.value(self.operand(position)).is_some() {
                    position += 1;
                }
                let kept =
                    last.filter(|&last| strategy.keeps_variable && self.value(last).is_none());
                let pauses = (strategy.stepwise && kept.is_none())
                    || (self.overdue > 0 && self.is_interrupted());
                if position == end || (pauses && last.is_some()) {
                    (self.searches[id].backtracks, self.overdue) = (backtracks, 0);
                    let has_alternatives = self.decisions.len() > base;
                    return Ok(Progress {
                        is_solution: position == end,
                        has_alternatives,
                        backtracks,
                    });
                }
                let variable = kept.unwrap_or_else(|| self.select(position..end, strategy));
                let range = self.first_branch(variable, strategy, backtracks);
                let mark = self.mark();
                self.decisions.push(Decision {
                    mark,
                    variable,
                    range,
                    position: position as u32,
                });
                last = Some(variable);
                if range.0 == range.1 {
                    self.assign(variable, range.0)
                } else {
                    self.set_bounds(variable, range)
                }
            };
            has_failed = match branch.and_then(|()| self.propagate()) {
                Err(Failure::Inconsistent) => true,
                outcome => outcome.map(|()| false)?,
            };
        }
    }

    /// Chooses among operands of which the first is open.
    #[inline]
    fn select(&mut self, operands: std::ops::Range<usize>, strategy: Strategy) -> Variable {
        let mut best = self.operand(operands.start);
        if strategy.selection == Selection::Leftmost && !strategy.prefers_constrained {
            return best;
        }
        let (first, mut best_cost) = (operands.start, i64::MAX);
        for index in operands {
            let variable = self.operand(index);
            let (min, max) = self.bounds(variable);
            let cost = match strategy.selection {
                _ if min == max => continue,
                Selection::Leftmost => 0,
                Selection::FewestValues => self.size(variable) as i64,
                Selection::MostValues => -(self.size(variable) as i64),
                Selection::LeastMin => min,
                Selection::GreatestMax => -max,
                Selection::MostRegret => min - self.next_value(variable, min + 1).unwrap_or(min),
                Selection::Random => (self.next_random() >> 2) as i64,
            };
            if cost < best_cost
                || (cost == best_cost
                    && strategy.prefers_constrained
                    && self.degree(variable) > self.degree(best))
            {
                (best, best_cost) = (variable, cost);
                if strategy.reorders {
                    self.operands.swap(first, index);
                }
            }
        }
        best
    }

    #[inline]
    fn first_branch(&mut self, variable: Variable, strategy: Strategy, backtracks: u64) -> Range {
        let (min, max) = self.bounds(variable);
        if strategy.branching == Branching::Halves {
            let middle = ((min + max) / 2).min(max - 1);
            return if strategy.order == ValueOrder::Down {
                (middle + 1, max)
            } else {
                (min, middle)
            };
        }
        let value = match strategy.order {
            ValueOrder::Up => min,
            ValueOrder::Down => max,
            ValueOrder::Ends => {
                if backtracks.is_multiple_of(2) {
                    min
                } else {
                    max
                }
            }
            ValueOrder::Middle => self.nth_value(variable, self.size(variable) / 2 - 1),
            ValueOrder::Random => {
                let position = self.next_random() % self.size(variable);
                self.nth_value(variable, position)
            }
        };
        (value, value)
    }

    fn nth_value(&self, variable: Variable, mut position: u64) -> i64 {
        for (low, high) in self.ranges(variable) {
            match position.checked_sub((high - low + 1) as u64) {
                Some(further) => position = further,
                None => return low + position as i64,
            }
        }
        self.max(variable)
    }

    /// Sets where the random choices start.
    pub fn seed(&mut self, seed: u64) {
        self.random = seed;
    }

    /// SplitMix64.
    pub(super) fn next_random(&mut self) -> u64 {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.random ^ self.random >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}
