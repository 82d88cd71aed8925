//! The finite-domain solver. It knows nothing of terms or of the machine.
//!
//! Variables, propagators and their operands live in arenas that only grow, so going back to
//! a [`Checkpoint`] is undoing three trails and cutting the arenas short. Constraints are
//! added one at a time; [`Solver::propagate`] then narrows the domains to a fixed point.
//!
//! A value lies within [`LIMIT`], and a bound may also be infinite. A bound that would have
//! to pass the limit is [`Failure::Overflow`]; one that merely could stays infinite.

mod addition;
mod arithmetic;
mod boolean;
mod distinct;
mod domain;
mod expression;
mod linear;
mod operation;
mod propagator;
mod queue;
pub(super) mod ranges;
mod search;
mod shapes;
mod symbolic;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use domain::{Domain, Holes};
use linear::Summand;
use propagator::Propagator;
use queue::{Status, Watch};

pub(super) use boolean::Literal;
pub(super) use expression::{Comparison, Strength};
pub(super) use operation::Operation;
pub(super) use ranges::Range;
pub(super) use search::{Branching, Progress, Selection, Strategy, ValueOrder};

/// The largest magnitude of a value.
pub(super) const LIMIT: i64 = (1 << 60) - 1;
/// The upper bound of a domain that has none.
pub(super) const SUP: i64 = 1 << 61;
/// The lower bound of a domain that has none.
pub(super) const INF: i64 = -SUP;
/// Where a natural variable's domain ends when it has to end: GNU Prolog's `fd_max_integer`.
pub(super) const NATURAL_MAX: i64 = (1 << 28) - 1;

/// A variable of the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Variable(u32);

impl Variable {
    /// Variables are numbered from 0, in the order of their making.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why the solver stopped. Its state is then good only for going back to a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// The constraints have no solution.
    Inconsistent,
    /// A value beyond [`LIMIT`] was needed.
    Overflow,
    /// [`Solver::interrupt`] was set.
    Interrupted,
    /// The solver outgrew [`Solver::budget`].
    Memory,
}

pub(super) type Step<T = ()> = Result<T, Failure>;

#[inline(always)]
fn require(condition: bool) -> Step {
    if condition {
        Ok(())
    } else {
        Err(Failure::Inconsistent)
    }
}

/// A run of entries in an arena.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: u32,
    length: u32,
}

impl Span {
    fn append<T>(arena: &mut Vec<T>, entries: impl IntoIterator<Item = T>) -> Span {
        let start = arena.len();
        arena.extend(entries);
        Span {
            start: start as u32,
            length: (arena.len() - start) as u32,
        }
    }

    #[inline(always)]
    fn indices(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

/// All that the solver knows of a variable, in one cache line.
#[derive(Clone, Copy)]
struct Slot {
    domain: Domain,
    /// The depth at which the domain was last saved; it is saved once at each.
    stamp: u32,
    /// Who watches it being fixed, and who watches any change.
    watchers: [Span; 2],
    /// The events that its watchers have yet to hear of.
    pending: u8,
    natural: bool,
}

/// The state to go back to, provided that no variable or constraint has been added since.
#[derive(Clone, Copy)]
struct Mark {
    depth: u32,
    saved_domains: u32,
    saved_words: u32,
    saved_states: u32,
    words: u32,
    ranges: u32,
    shared_ranges: u32,
}

/// A state to go back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    mark: Mark,
    saved_watchers: u32,
    variables: u32,
    propagators: u32,
    watches: u32,
    operands: u32,
    summands: u32,
    numbers: u32,
    searches: u32,
    decisions: u32,
}

/// A set of variables with their domains, and the constraints between them.
#[derive(Default)]
pub(super) struct Solver {
    slots: Vec<Slot>,
    words: Vec<u64>,
    ranges: Vec<Range>,
    /// Ranges below this index may belong to a saved domain, and so are never edited.
    shared_ranges: u32,

    propagators: Vec<Propagator>,
    statuses: Vec<Status>,
    watches: Vec<Watch>,
    operands: Vec<Literal>,
    summands: Vec<Summand>,
    numbers: Vec<i64>,

    depth: u32,
    saved_domains: Vec<(Variable, u32, Domain)>,
    saved_words: Vec<(u32, u64)>,
    saved_states: Vec<(u32, u32)>,
    saved_watchers: Vec<(Variable, [Span; 2])>,
    /// How many variables there were at the newest checkpoint.
    older_variables: usize,

    changed: Vec<Variable>,
    /// Propagators waiting to run: the cheap ones, then the costly.
    queues: [VecDeque<u32>; 2],
    /// How often this propagation has moved the bound of a domain that is still infinite.
    creep: usize,
    ticks: u32,
    /// How many polls in a row have found the interrupt set.
    overdue: u32,

    searches: Vec<search::Search>,
    decisions: Vec<search::Decision>,
    random: u64,

    forms: expression::Forms,
    matching: distinct::Matching,
    scratch: Vec<Range>,

    /// Stops a long propagation or search when set.
    pub interrupt: Option<Arc<AtomicBool>>,
    /// The most bytes to use.
    pub budget: usize,
    /// The size up to which the system has been asked for memory.
    claimed: std::cell::Cell<usize>,
}

impl Solver {
    /// A new variable between two bounds, of which the first is not the greater.
    pub fn new_variable(&mut self, min: i64, max: i64) -> Variable {
        self.slots.push(Slot {
            domain: Domain {
                min,
                max,
                holes: Holes::None,
            },
            // Going back before now drops the variable, so there is nothing to save.
            stamp: self.depth,
            watchers: [Span::default(); 2],
            pending: 0,
            natural: false,
        });
        Variable(self.slots.len() as u32 - 1)
    }

    /// A new variable that is never negative, and ends at [`NATURAL_MAX`] if it has to end.
    pub fn new_natural(&mut self) -> Variable {
        let variable = self.new_variable(0, SUP);
        self.slots[variable.index()].natural = true;
        variable
    }

    /// A new variable with one value.
    pub fn constant(&mut self, value: i64) -> Step<Variable> {
        if value.unsigned_abs() > LIMIT as u64 {
            return Err(Failure::Overflow);
        }
        Ok(self.new_variable(value, value))
    }

    /// The variable with this number, if there is one.
    #[inline]
    pub fn variable(&self, index: usize) -> Option<Variable> {
        (index < self.slots.len()).then_some(Variable(index as u32))
    }

    /// Whether the variable came from [`Solver::new_natural`].
    pub fn is_natural(&self, variable: Variable) -> bool {
        self.slots[variable.index()].natural
    }

    /// How many variables there are.
    pub fn variable_count(&self) -> usize {
        self.slots.len()
    }

    /// How many variables still have a choice of values.
    pub fn open_variable_count(&self) -> usize {
        let is_open = |slot: &&Slot| slot.domain.min != slot.domain.max;
        self.slots.iter().filter(is_open).count()
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
            + size_of_val(&self.words[..])
            + size_of_val(&self.ranges[..])
            + self.propagators.len() * (size_of::<Propagator>() + size_of::<Status>())
            + size_of_val(&self.watches[..])
            + size_of_val(&self.operands[..])
            + size_of_val(&self.summands[..])
            + size_of_val(&self.numbers[..])
            + size_of_val(&self.saved_domains[..])
            + size_of_val(&self.saved_words[..])
            + size_of_val(&self.saved_watchers[..])
            + size_of_val(&self.decisions[..])
            + self.forms.bytes()
    }

    /// Counts a unit of work, and now and then looks for a reason to stop.
    #[inline(always)]
    pub fn tick(&mut self) -> Step {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks.is_multiple_of(1024) {
            self.poll()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn poll(&mut self) -> Step {
        // A search pauses where it can go on, so it gets a while to come to such a place.
        self.overdue = if self.is_interrupted() {
            self.overdue + 1
        } else {
            0
        };
        if self.overdue > 256 {
            self.overdue = 0;
            return Err(Failure::Interrupted);
        }
        self.afford(0)
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Checks that so many more bytes fit the budget, and that arenas stay indexable.
    pub fn afford(&self, bytes: usize) -> Step {
        let total = self.bytes().saturating_add(bytes);
        if total > self.budget.min(u32::MAX as usize) {
            return Err(Failure::Memory);
        }
        if total > self.claimed.get() {
            // Any arena may double before this is looked at again.
            if !ferrolog_machine::headroom::claim(total.saturating_mul(2)) {
                return Err(Failure::Memory);
            }
            self.claimed.set(total + total / 8);
        }
        Ok(())
    }

    #[inline(always)]
    fn mark(&mut self) -> Mark {
        let mark = Mark {
            depth: self.depth,
            saved_domains: self.saved_domains.len() as u32,
            saved_words: self.saved_words.len() as u32,
            saved_states: self.saved_states.len() as u32,
            words: self.words.len() as u32,
            ranges: self.ranges.len() as u32,
            shared_ranges: self.shared_ranges,
        };
        self.depth += 1;
        self.shared_ranges = mark.ranges;
        mark
    }

    #[inline]
    fn undo(&mut self, mark: &Mark) {
        self.clear_queues();
        let domains = mark.saved_domains as usize;
        for &(variable, stamp, domain) in self.saved_domains[domains..].iter().rev() {
            let slot = &mut self.slots[variable.index()];
            (slot.stamp, slot.domain) = (stamp, domain);
        }
        self.saved_domains.truncate(domains);
        for &(index, word) in self.saved_words[mark.saved_words as usize..].iter().rev() {
            self.words[index as usize] = word;
        }
        self.saved_words.truncate(mark.saved_words as usize);
        for &(index, state) in self.saved_states[mark.saved_states as usize..].iter().rev() {
            self.statuses[index as usize].state = state;
        }
        self.saved_states.truncate(mark.saved_states as usize);
        self.words.truncate(mark.words as usize);
        self.ranges.truncate(mark.ranges as usize);
        (self.depth, self.shared_ranges) = (mark.depth, mark.shared_ranges);
    }

    /// The present state, which has been propagated. All work starts with one.
    #[inline]
    pub fn checkpoint(&mut self) -> Checkpoint {
        if self.slots.is_empty() {
            // The variable of `Literal::TRUE`.
            self.new_variable(1, 1);
        }
        self.older_variables = self.slots.len();
        Checkpoint {
            mark: self.mark(),
            saved_watchers: self.saved_watchers.len() as u32,
            variables: self.slots.len() as u32,
            propagators: self.propagators.len() as u32,
            watches: self.watches.len() as u32,
            operands: self.operands.len() as u32,
            summands: self.summands.len() as u32,
            numbers: self.numbers.len() as u32,
            searches: self.searches.len() as u32,
            decisions: self.decisions.len() as u32,
        }
    }

    /// Goes back to a checkpoint. It and all later ones are then spent.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.undo(&checkpoint.mark);
        let watchers = checkpoint.saved_watchers as usize;
        for &(variable, lists) in self.saved_watchers[watchers..].iter().rev() {
            self.slots[variable.index()].watchers = lists;
        }
        self.saved_watchers.truncate(watchers);
        self.slots.truncate(checkpoint.variables as usize);
        self.propagators.truncate(checkpoint.propagators as usize);
        self.statuses.truncate(checkpoint.propagators as usize);
        self.watches.truncate(checkpoint.watches as usize);
        self.operands.truncate(checkpoint.operands as usize);
        self.summands.truncate(checkpoint.summands as usize);
        self.numbers.truncate(checkpoint.numbers as usize);
        self.searches.truncate(checkpoint.searches as usize);
        self.decisions.truncate(checkpoint.decisions as usize);
        self.forms.clear();
    }

    /// Whether anything has been added or narrowed since a checkpoint.
    #[inline]
    pub fn has_changed_since(&self, checkpoint: &Checkpoint) -> bool {
        self.saved_domains.len() != checkpoint.mark.saved_domains as usize
            || self.slots.len() != checkpoint.variables as usize
            || self.propagators.len() != checkpoint.propagators as usize
            || self.searches.len() != checkpoint.searches as usize
    }

    /// The variables made or narrowed since a checkpoint; some may come twice.
    #[inline]
    pub fn changed_since(&self, checkpoint: &Checkpoint) -> impl Iterator<Item = Variable> {
        let changed = self.saved_domains[checkpoint.mark.saved_domains as usize..].iter();
        let new = (checkpoint.variables..self.slots.len() as u32).map(Variable);
        changed.map(|&(variable, ..)| variable).chain(new)
    }
}
