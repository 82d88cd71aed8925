//! The ways of running a query, all of which must print the same.

use std::fmt;

use ferrolog_machine::Machine;
use ferrolog_machine::probes::Plan;

/// A query that takes the interpreter more steps counts as endless.
const MOST_STEPS: u64 = 150_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// The reference.
    Interpreted,
    /// Compiled, with every entry to specialised code closed.
    General,
    /// As users run it.
    Optimised,
    /// The same with delays, which must not change the paths that it takes.
    Delayed,
    /// With a tiny heap, native stack and supply of fuel.
    Cramped,
    /// With a collection at every safe point.
    Collecting,
    /// Specialised code is always entered, and made to bail at one of its first chances.
    BailingEarly,
    /// The same, later and cramped.
    BailingLate,
}

/// How long a query runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Finite,
    /// It recurses until the memory limit, which is made small.
    Bottomless,
    /// It only has to stop when it is interrupted.
    Endless,
}

/// A line of the file of jobs.
pub struct Job {
    pub number: usize,
    pub length: Length,
    pub goal: String,
}

impl Way {
    pub const COMPILED: [Way; 7] = [
        Way::General,
        Way::Optimised,
        Way::Cramped,
        Way::Collecting,
        Way::BailingEarly,
        Way::BailingLate,
        Way::Delayed,
    ];

    pub(crate) fn from_name(name: &str) -> Option<Way> {
        let mut all = Way::COMPILED.into_iter().chain([Way::Interpreted]);
        all.find(|way| format!("{way:?}") == name)
    }

    fn is_cramped(self) -> bool {
        matches!(self, Way::Cramped | Way::BailingLate)
    }

    pub(crate) fn thread_stack(self) -> usize {
        if self.is_cramped() {
            512 << 10
        } else {
            64 << 20
        }
    }

    pub(crate) fn plan(self, job: &Job) -> Plan {
        // By the goal and not its number, so that it stays the same as a program shrinks.
        let turn = job.goal.matches(',').count();
        let bails_every = match self {
            Way::BailingEarly => Some(1 + turn as u64 % 6),
            Way::BailingLate => Some([7, 9, 12, 17, 26, 45, 90][turn % 7]),
            _ => None,
        };
        let is_bounded = match job.length {
            Length::Finite => self == Way::Interpreted,
            Length::Bottomless => false,
            Length::Endless => true,
        };
        Plan {
            is_cramped: self.is_cramped(),
            admits_all: match self {
                Way::General => Some(false),
                _ => bails_every.and(Some(true)),
            },
            bails_every,
            bails_at_each_kind: self == Way::BailingLate && turn.is_multiple_of(2),
            slow_bails: u32::from(self == Way::Delayed),
            most_steps: is_bounded.then_some(MOST_STEPS),
        }
    }

    pub(crate) fn prepare(self, machine: &mut Machine, job: &Job) {
        machine.native_stack = if self.is_cramped() { 4 << 10 } else { 48 << 20 };
        machine.memory_limit = match job.length {
            Length::Bottomless => machine.memory_in_use() + (256 << 10),
            _ if self == Way::Interpreted => 32 << 20,
            _ => 128 << 20,
        };
        machine.set_collect_always(self == Way::Collecting);
    }
}

impl Job {
    pub(crate) fn parse(line: &str) -> Option<Job> {
        let (number, rest) = line.split_once(' ')?;
        let (length, goal) = rest.split_once(' ')?;
        let mut lengths = [Length::Finite, Length::Bottomless, Length::Endless].into_iter();
        Some(Job {
            number: number.parse().ok()?,
            length: lengths.find(|known| format!("{known:?}") == length)?,
            goal: goal.to_owned(),
        })
    }
}

impl fmt::Display for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {:?} {}", self.number, self.length, self.goal)
    }
}
