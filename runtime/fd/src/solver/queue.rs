//! Who watches which variable, and the loop that runs them to a fixed point.
//!
//! The commonest consequences of fixing a variable are spelled out in its watch list, and
//! need no propagator. No propagator need reach its own fixed point: it hears of its own changes.

use super::propagator::Verdict;
use super::{Literal, Solver, Span, Step, Variable};

// Events.
pub(super) const FIXED: u8 = 1;
pub(super) const MIN: u8 = 2;
pub(super) const MAX: u8 = 4;
pub(super) const HOLE: u8 = 8;
pub(super) const BOUNDS: u8 = MIN | MAX;
pub(super) const ANY: u8 = BOUNDS | HOLE;

/// The state of a propagator that can never again remove a value.
pub(super) const ENTAILED: u32 = u32::MAX;

/// When a propagator runs after an event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Urgency {
    /// At once: it costs less than queueing it.
    Now,
    Soon,
    /// When nothing cheaper is left.
    Late,
}

#[derive(Clone, Copy)]
pub(super) struct Status {
    /// Starts at 0, means what the propagator likes, and is restored on backtracking.
    pub state: u32,
    pub queued: bool,
    pub urgency: Urgency,
}

/// What to do when a variable changes. All but the first two wait for it to be fixed.
#[derive(Clone, Copy)]
pub(super) enum Watch {
    Wake {
        propagator: u32,
        events: u8,
    },
    /// Wakes it once the value is gone, or is the only one.
    WakeWhenDecided {
        propagator: u32,
        value: i32,
    },
    WakeAt {
        propagator: u32,
        value: i32,
    },
    /// `other` is not this value plus `offset`.
    Exclude {
        other: Variable,
        offset: i32,
    },
    /// The other operands do not have this value.
    ExcludeAll(Span),
    Imply {
        value: bool,
        literal: Literal,
    },
    /// The other operands are false.
    FalsifyAll {
        value: bool,
        operands: Span,
    },
    /// A clause has lost a literal.
    Clause {
        value: bool,
        propagator: u32,
    },
}

impl Solver {
    /// Adds to a variable's watch list, which moves to the end of the arena when it is full.
    pub(super) fn watch(&mut self, variable: Variable, watch: Watch) {
        let slot = &mut self.slots[variable.index()];
        if slot.domain.min == slot.domain.max && slot.pending == 0 {
            return;
        }
        if variable.index() < self.older_variables {
            self.saved_watchers.push((variable, slot.watchers));
        }
        let on_change = match watch {
            Watch::Wake { events, .. } => events != FIXED,
            _ => matches!(watch, Watch::WakeWhenDecided { .. }),
        };
        let list = &mut slot.watchers[usize::from(on_change)];
        if list.length == 0 || (list.length > 1 && list.length.is_power_of_two()) {
            let start = self.watches.len();
            self.watches.extend_from_within(list.indices());
            self.watches
                .resize(start + 2 * list.length.max(1) as usize, watch);
            list.start = start as u32;
        }
        self.watches[list.indices().end] = watch;
        list.length += 1;
    }

    /// How many watches a variable has, of those that can still do anything.
    pub fn degree(&self, variable: Variable) -> usize {
        let lists = self.slots[variable.index()].watchers;
        let is_live = |&index: &usize| match self.watches[index] {
            Watch::Wake { propagator, .. }
            | Watch::WakeWhenDecided { propagator, .. }
            | Watch::WakeAt { propagator, .. } => self.state(propagator) != ENTAILED,
            Watch::Exclude { other, .. } => self.value(other).is_none(),
            _ => true,
        };
        lists
            .into_iter()
            .flat_map(Span::indices)
            .filter(is_live)
            .count()
    }

    #[inline(always)]
    pub(super) fn state(&self, propagator: u32) -> u32 {
        self.statuses[propagator as usize].state
    }

    #[inline(always)]
    pub(super) fn set_state(&mut self, propagator: u32, state: u32) {
        let old = std::mem::replace(&mut self.statuses[propagator as usize].state, state);
        self.saved_states.push((propagator, old));
    }

    /// Narrows the domains until no constraint can remove another value.
    pub fn propagate(&mut self) -> Step {
        self.creep = 0;
        loop {
            while let Some(variable) = self.changed.pop() {
                self.announce(variable)?;
            }
            let [soon, late] = &mut self.queues;
            let Some(propagator) = soon.pop_front().or_else(|| late.pop_front()) else {
                return Ok(());
            };
            self.statuses[propagator as usize].queued = false;
            self.tick()?;
            self.run_and_retire(propagator)?;
        }
    }

    #[inline(always)]
    pub(super) fn run_and_retire(&mut self, propagator: u32) -> Step {
        if self.run(propagator)? == Verdict::Entailed {
            self.set_state(propagator, ENTAILED);
        }
        Ok(())
    }

    #[inline(always)]
    fn announce(&mut self, variable: Variable) -> Step {
        let slot = &mut self.slots[variable.index()];
        let happened = std::mem::take(&mut slot.pending);
        let ([on_fixing, on_change], value) = (slot.watchers, slot.domain.min);
        if happened & FIXED != 0 {
            for index in on_fixing.indices() {
                self.fire(self.watches[index], variable, value)?;
            }
        }
        for index in on_change.indices() {
            let propagator = match self.watches[index] {
                Watch::Wake { propagator, events } if events & happened != 0 => propagator,
                Watch::WakeWhenDecided { propagator, value }
                    if happened & FIXED != 0 || !self.contains(variable, value.into()) =>
                {
                    propagator
                }
                _ => continue,
            };
            self.wake(propagator)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn fire(&mut self, watch: Watch, variable: Variable, fixed: i64) -> Step {
        match watch {
            Watch::Wake { propagator, .. } => self.wake(propagator),
            Watch::WakeAt { propagator, value } if fixed == value.into() => self.wake(propagator),
            Watch::Exclude { other, offset } => self.remove(other, fixed + i64::from(offset)),
            Watch::ExcludeAll(operands) => self.exclude_from_others(operands, variable, fixed),
            Watch::Imply { value, literal } if fixed == value.into() => self.satisfy(literal),
            Watch::FalsifyAll { value, operands } if fixed == value.into() => {
                self.falsify_others(operands, variable)
            }
            Watch::Clause { value, propagator } if fixed == value.into() => {
                self.revisit_clause(propagator)
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn wake(&mut self, propagator: u32) -> Step {
        let status = &mut self.statuses[propagator as usize];
        if status.queued || status.state == ENTAILED {
            return Ok(());
        }
        if status.urgency == Urgency::Now {
            return self.run_and_retire(propagator);
        }
        status.queued = true;
        self.queues[usize::from(status.urgency == Urgency::Late)].push_back(propagator);
        Ok(())
    }

    /// Drops the work that a failure left undone.
    #[inline]
    pub(super) fn clear_queues(&mut self) {
        while let Some(variable) = self.changed.pop() {
            self.slots[variable.index()].pending = 0;
        }
        for queue in &mut self.queues {
            while let Some(propagator) = queue.pop_back() {
                self.statuses[propagator as usize].queued = false;
            }
        }
    }
}
