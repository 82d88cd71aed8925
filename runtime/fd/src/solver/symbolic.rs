//! Constraints on lists of variables: element, table, counting and circuit.

use super::propagator::{Propagator, Verdict};
use super::{INF, Solver, Span, Step, Variable, require};

impl Solver {
    /// `value` is the item at `index`, counted from 1.
    pub fn element(&mut self, index: Variable, items: &[Variable], value: Variable) -> Step {
        self.set_bounds(index, (1, items.len() as i64))?;
        let items = self.store_operands(items);
        self.add(Propagator::Element {
            index,
            items,
            value,
        })
    }

    pub(super) fn run_element(
        &mut self,
        index: Variable,
        items: Span,
        value: Variable,
    ) -> Step<Verdict> {
        let item = |solver: &Solver, position: i64| {
            solver.operand(items.start as usize + position as usize - 1)
        };
        if let Some(position) = self.value(index) {
            return self.run_shifted(item(self, position), value, 0);
        }
        // If the value's domain fits a word, sets of values are bits.
        let (min, max) = self.bounds(value);
        let wanted = (max - min < 64).then(|| self.window(value, min));
        let (mut next, mut offered) = (self.next_value(index, INF), 0);
        while let Some(position) = next {
            next = self.next_value(index, position + 1);
            let fits = match wanted {
                Some(wanted) => {
                    let common = self.window(item(self, position), min) & wanted;
                    offered |= common;
                    common != 0
                }
                None => self.overlap(item(self, position), value),
            };
            if !fits {
                self.remove(index, position)?;
            }
        }
        if let Some(wanted) = wanted {
            self.remove_window(value, min, wanted & !offered)?;
        } else {
            self.keep_only(value, |solver, set| {
                set.extend(
                    solver
                        .values(index)
                        .flat_map(|position| solver.ranges(item(solver, position))),
                );
            })?;
        }
        Ok(Verdict::Open)
    }

    /// Whether two domains have a value in common.
    fn overlap(&self, left: Variable, right: Variable) -> bool {
        let mut value = self.min(left);
        while let Some(above) = self.next_value(right, value) {
            match self.next_value(left, above) {
                Some(next) if next == above => return true,
                Some(next) => value = next,
                None => break,
            }
        }
        false
    }

    /// The variables are one of the rows, which lie one after another in `cells`.
    pub fn table(&mut self, variables: &[Variable], cells: &[i64]) -> Step {
        self.afford(size_of_val(cells))?;
        let operands = self.store_operands(variables);
        let rows = Span::append(&mut self.numbers, cells.iter().copied());
        self.add(Propagator::Table { operands, rows })
    }

    /// The state counts the rows that no longer fit, which are moved to the end.
    pub(super) fn run_table(&mut self, id: u32, operands: Span, rows: Span) -> Step<Verdict> {
        let (width, start) = (operands.length as usize, rows.start as usize);
        let Some(all) = (rows.length as usize).checked_div(width) else {
            return Ok(Verdict::Entailed);
        };
        let is_last_run = self.open_operands(operands) == 0;
        let mut live = all - self.state(id) as usize;
        for row in (0..live).rev() {
            let cells = &self.numbers[start + row * width..][..width];
            if !operands
                .indices()
                .zip(cells)
                .all(|(index, &cell)| self.contains(self.operand(index), cell))
            {
                live -= 1;
                for column in 0..width {
                    self.numbers
                        .swap(start + row * width + column, start + live * width + column);
                }
            }
        }
        require(live > 0)?;
        if self.state(id) as usize != all - live {
            self.set_state(id, (all - live) as u32);
        }
        for (column, index) in operands.indices().enumerate() {
            let variable = self.operand(index);
            let (min, max) = self.bounds(variable);
            if min == max {
                continue;
            }
            if max - min < 64 {
                // A variable that comes twice may have lost a cell's value since the rows were checked.
                let cells = (0..live).map(|row| self.numbers[start + row * width + column]);
                let used = cells
                    .filter(|cell| (min..=max).contains(cell))
                    .fold(0, |bits, cell| bits | 1_u64 << (cell - min));
                self.remove_window(variable, min, self.window(variable, min) & !used)?;
            } else {
                self.keep_only(variable, |solver, set| {
                    let cells = (0..live).map(|row| solver.numbers[start + row * width + column]);
                    set.extend(cells.map(|cell| (cell, cell)));
                })?;
            }
        }
        Verdict::entailed_if(is_last_run)
    }

    /// `count` of the variables have this value; if `at_most`, fewer will do.
    pub fn count(
        &mut self,
        variables: &[Variable],
        value: i64,
        count: Variable,
        at_most: bool,
    ) -> Step {
        let operands = self.store_operands(variables);
        self.add(Propagator::Count {
            operands,
            value,
            count,
            at_most,
        })
    }

    pub(super) fn run_count(
        &mut self,
        operands: Span,
        value: i64,
        count: Variable,
        at_most: bool,
    ) -> Step<Verdict> {
        let (mut sure, mut possible) = (0, 0);
        for literal in &self.operands[operands.indices()] {
            sure += i64::from(self.bounds(literal.variable()) == (value, value));
            possible += i64::from(self.contains(literal.variable(), value));
        }
        self.set_min(count, sure)?;
        if at_most && possible <= self.min(count) {
            return Ok(Verdict::Entailed);
        }
        if !at_most {
            self.set_max(count, possible)?;
        }
        let (is_full, needs_all) = (self.max(count) == sure, self.min(count) == possible);
        if sure == possible || !(is_full || needs_all) {
            return Verdict::entailed_if(sure == possible);
        }
        // An operand may come twice, or be the count, so the next run checks the outcome.
        for index in operands.indices() {
            let variable = self.operand(index);
            if self.value(variable).is_none() && self.contains(variable, value) {
                if is_full {
                    self.remove(variable, value)?
                } else {
                    self.assign(variable, value)?
                }
            }
        }
        Ok(Verdict::Open)
    }

    /// Each variable is the position, from 1, of its successor on one cycle through them all.
    pub fn circuit(&mut self, variables: &[Variable]) -> Step {
        for &variable in variables {
            self.set_bounds(variable, (1, variables.len() as i64))?;
        }
        self.all_different(variables, true)?;
        let operands = self.store_operands(variables);
        self.add(Propagator::Circuit(operands))
    }

    /// Follows the fixed successors from each node, and keeps the path from closing too soon.
    pub(super) fn run_circuit(&mut self, operands: Span) -> Step<Verdict> {
        let nodes = i64::from(operands.length);
        let open = self.open_operands(operands);
        let successor = |solver: &Solver, node: i64| {
            solver.operand(operands.start as usize + node as usize - 1)
        };
        for first in 1..=nodes {
            let (mut last, mut length) = (first, 1);
            while length < nodes
                && let Some(next) = self.value(successor(self, last))
                && next != first
            {
                (last, length) = (next, length + 1);
            }
            if length < nodes {
                self.remove(successor(self, last), first)?;
            }
        }
        Verdict::entailed_if(open == 0)
    }
}
