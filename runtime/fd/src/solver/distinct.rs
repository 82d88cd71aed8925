//! All different: by removing each fixed value from the others, and by matching.
//!
//! The second follows Régin. Match each variable to a value of its own, and draw an arrow from
//! X to Y when X could take Y's value. It really can if Y then finds another: that is, if Y
//! reaches a value that nobody has, or reaches X.

use super::propagator::{Propagator, Verdict};
use super::{Failure, Solver, Span, Step, Variable, require};

const NOBODY: usize = usize::MAX;

/// Working space, kept between runs. Variables and values go by their positions here.
#[derive(Default)]
pub(super) struct Matching {
    /// The open variables with few enough values to be part of a bottleneck.
    variables: Vec<Variable>,
    values: Vec<i64>,
    /// The values of each variable in turn, and where each variable's start.
    edges: Vec<usize>,
    starts: Vec<usize>,
    value_of: Vec<usize>,
    owner: Vec<usize>,
    /// The variable through which a search came to each value.
    through: Vec<usize>,
    frontier: Vec<usize>,
    /// A row of bits for each variable: whom it reaches. The last bit stands for a free value.
    reach: Vec<u64>,
}

impl Matching {
    fn edges_of(&self, variable: usize) -> std::ops::Range<usize> {
        self.starts[variable]..self.starts[variable + 1]
    }

    /// Gives a variable a value, moving others along the shortest path that allows it.
    fn augment(&mut self, variable: usize) -> Step {
        self.through.clear();
        self.through.resize(self.values.len(), NOBODY);
        self.frontier.clear();
        self.frontier.push(variable);
        let mut next = 0;
        while let Some(&seeker) = self.frontier.get(next) {
            next += 1;
            for edge in self.edges_of(seeker) {
                let mut value = self.edges[edge];
                if self.through[value] != NOBODY {
                    continue;
                }
                self.through[value] = seeker;
                if self.owner[value] != NOBODY {
                    self.frontier.push(self.owner[value]);
                    continue;
                }
                while value != NOBODY {
                    let taker = self.through[value];
                    self.owner[value] = taker;
                    value = std::mem::replace(&mut self.value_of[taker], value);
                }
                return Ok(());
            }
        }
        Err(Failure::Inconsistent)
    }

    fn row_words(&self) -> usize {
        self.variables.len() / 64 + 1
    }

    fn reaches(&self, from: usize, to: usize) -> bool {
        self.reach[from * self.row_words() + to / 64] >> (to % 64) & 1 != 0
    }

    /// Draws the arrows, and closes them by Warshall's algorithm.
    fn find_reach(&mut self) {
        let (count, words) = (self.variables.len(), self.row_words());
        self.reach.clear();
        self.reach.resize(count * words, 0);
        for variable in 0..count {
            for edge in self.edges_of(variable) {
                let target = self.owner[self.edges[edge]].min(count);
                self.reach[variable * words + target / 64] |= 1 << (target % 64);
            }
        }
        for middle in 0..count {
            for variable in 0..count {
                if self.reaches(variable, middle) {
                    for word in 0..words {
                        self.reach[variable * words + word] |= self.reach[middle * words + word];
                    }
                }
            }
        }
    }
}

impl Solver {
    /// The variables have different values. If `complete`, every value that remains is in a solution.
    pub fn all_different(&mut self, variables: &[Variable], complete: bool) -> Step {
        let mut sorted = variables.to_vec();
        sorted.sort_unstable();
        require(sorted.windows(2).all(|pair| pair[0] != pair[1]))?;
        let operands = self.store_operands(variables);
        self.add(Propagator::AllDifferent(operands))?;
        if complete {
            self.add(Propagator::Matching(operands))?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn exclude_from_others(
        &mut self,
        operands: Span,
        owner: Variable,
        value: i64,
    ) -> Step {
        for index in operands.indices() {
            let variable = self.operand(index);
            if variable != owner {
                self.remove(variable, value)?;
            }
        }
        Ok(())
    }

    pub(super) fn run_all_different(&mut self, operands: Span) -> Step<Verdict> {
        let open = self.open_operands(operands);
        for index in operands.indices() {
            let variable = self.operand(index);
            if let Some(value) = self.value(variable) {
                self.exclude_from_others(operands, variable, value)?;
                self.tick()?;
            }
        }
        Verdict::entailed_if(open < 2)
    }

    /// Leaves the fixed operands to the plain propagator, which always stands beside it.
    pub(super) fn run_matching(&mut self, operands: Span) -> Step<Verdict> {
        let open = self.open_operands(operands);
        if open < 2 {
            return Ok(Verdict::Entailed);
        }
        let mut matching = std::mem::take(&mut self.matching);
        let outcome = self
            .match_values(&mut matching, operands, open as u64)
            .and_then(|()| self.remove_unmatchable(&matching, operands, open as u64));
        self.matching = matching;
        outcome.map(|()| Verdict::Open)
    }

    /// A variable with as many values as there are open variables can always go last.
    fn match_values(&mut self, matching: &mut Matching, operands: Span, open: u64) -> Step {
        let Matching {
            variables,
            values,
            edges,
            starts,
            ..
        } = matching;
        variables.clear();
        variables.extend(
            operands
                .indices()
                .map(|index| self.operand(index))
                .filter(|&variable| (2..open).contains(&self.size(variable))),
        );
        self.afford(variables.len() * open as usize * 2 * size_of::<usize>())?;
        let least = variables
            .iter()
            .map(|&variable| self.min(variable))
            .min()
            .unwrap_or(0);
        let greatest = variables
            .iter()
            .map(|&variable| self.max(variable))
            .max()
            .unwrap_or(0);
        let is_dense = ((greatest - least) as u64) < 8 * open;
        values.clear();
        if is_dense {
            values.extend(least..=greatest);
        } else {
            values.extend(variables.iter().flat_map(|&variable| self.values(variable)));
            values.sort_unstable();
            values.dedup();
        }
        let position = |value: i64| {
            if is_dense {
                (value - least) as usize
            } else {
                values.partition_point(|&other| other < value)
            }
        };
        edges.clear();
        starts.clear();
        starts.push(0);
        for &variable in variables.iter() {
            edges.extend(self.values(variable).map(position));
            starts.push(edges.len());
        }
        matching.value_of.clear();
        matching.value_of.resize(matching.variables.len(), NOBODY);
        matching.owner.clear();
        matching.owner.resize(matching.values.len(), NOBODY);
        for variable in 0..matching.variables.len() {
            matching.augment(variable)?;
            self.tick()?;
        }
        matching.find_reach();
        Ok(())
    }

    fn remove_unmatchable(&mut self, matching: &Matching, operands: Span, open: u64) -> Step {
        let count = matching.variables.len();
        let mut position = 0;
        for index in operands.indices() {
            let variable = self.operand(index);
            let is_matched = matching.variables.get(position) == Some(&variable);
            if is_matched || self.size(variable) >= open {
                for owner in (0..count).filter(|&owner| !matching.reaches(owner, count)) {
                    if !(is_matched && matching.reaches(owner, position)) {
                        self.remove(variable, matching.values[matching.value_of[owner]])?;
                    }
                }
            }
            position += usize::from(is_matched);
        }
        Ok(())
    }
}
