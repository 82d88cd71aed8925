//! Lets a test drive a machine down its rare paths, and counts those that it takes.
//!
//! The plan belongs to the thread. Without the `probes` feature it is a constant, and costs nothing.

/// How the machines of a thread are to run.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Whether the nursery, the fuel and the heap of an attempt are tiny.
    pub is_cramped: bool,
    /// Whether every entry to specialised code admits (or refuses) every call.
    pub admits_all: Option<bool>,
    /// Specialised code bails at one chance in so many.
    pub bails_every: Option<u64>,
    /// It also bails the first time that it comes to each kind of operation.
    pub bails_at_each_kind: bool,
    /// So many bails take milliseconds, as on a busy computer.
    pub slow_bails: u32,
    /// The driver reports an interrupt after about so many steps.
    pub most_steps: Option<u64>,
}

impl Plan {
    /// The only plan outside tests.
    pub const NORMAL: Plan = Plan {
        is_cramped: false,
        admits_all: None,
        bails_every: None,
        bails_at_each_kind: false,
        slow_bails: 0,
        most_steps: None,
    };
}

/// A size at which behaviour changes.
#[inline(always)]
pub(super) fn threshold(normal: usize, cramped: usize) -> usize {
    if plan().is_cramped { cramped } else { normal }
}

#[cfg(not(feature = "probes"))]
pub(super) use absent::{count, has_run_out, plan};
#[cfg(feature = "probes")]
pub use present::{Record, count, follow, take_record, watch};
#[cfg(feature = "probes")]
pub(super) use present::{has_run_out, plan};

/// Counted when two unbound variables are put in order, which the tiers need not agree on.
pub const VARIABLES_ORDERED: &str = "variables ordered";

#[cfg(not(feature = "probes"))]
mod absent {
    #[inline(always)]
    pub const fn plan() -> super::Plan {
        super::Plan::NORMAL
    }

    #[inline(always)]
    pub fn count(_path: &'static str) {}

    #[inline(always)]
    pub fn has_run_out(_steps: usize) -> bool {
        false
    }
}

#[cfg(feature = "probes")]
mod present {
    use std::cell::{Cell, RefCell};
    use std::time::Duration;

    use rustc_hash::FxHashMap;

    use super::Plan;
    use crate::generated::{Guess, Miss};

    /// What has happened since a plan was set.
    #[derive(Default)]
    pub struct Record {
        /// How often each optimisation ran, and each event came about.
        pub paths: FxHashMap<&'static str, u64>,
        /// How often each operation bailed by itself.
        pub bails: FxHashMap<&'static str, u64>,
        /// How often each was made to.
        pub forced_bails: FxHashMap<&'static str, u64>,
        /// The fuel that the driver has given out.
        pub steps: u64,
        chances: u64,
        slow_bails: u32,
    }

    thread_local! {
        static PLAN: Cell<Plan> = const { Cell::new(Plan::NORMAL) };
        static RECORD: RefCell<Record> = RefCell::default();
    }

    /// Sets the plan, and starts a new record.
    pub fn follow(plan: Plan) {
        PLAN.set(plan);
        RECORD.take();
    }

    /// The record so far.
    pub fn take_record() -> Record {
        RECORD.take()
    }

    pub fn plan() -> Plan {
        PLAN.get()
    }

    /// Notes that a path has run.
    pub fn count(path: &'static str) {
        RECORD.with_borrow_mut(|record| *record.paths.entry(path).or_default() += 1);
    }

    /// Passes on the result of an operation, or a bail in its place.
    pub fn watch<T>(operation: &'static str, result: Guess<T>) -> Guess<T> {
        if bails(operation, matches!(result, Err(Miss::Bail))) {
            return Err(Miss::Bail);
        }
        result
    }

    fn bails(operation: &'static str, has_bailed: bool) -> bool {
        let plan = plan();
        RECORD.with_borrow_mut(|record| {
            record.chances += 1;
            let is_due = |every| record.chances.is_multiple_of(every);
            let is_new = plan.bails_at_each_kind && !record.forced_bails.contains_key(operation);
            let counts = match has_bailed {
                true => &mut record.bails,
                false if is_new || plan.bails_every.is_some_and(is_due) => &mut record.forced_bails,
                false => return false,
            };
            *counts.entry(operation).or_default() += 1;
            if record.slow_bails < plan.slow_bails {
                record.slow_bails += 1;
                std::thread::sleep(Duration::from_micros(1200));
            }
            true
        })
    }

    /// Counts steps; true once they pass the plan's limit.
    pub fn has_run_out(steps: usize) -> bool {
        RECORD.with_borrow_mut(|record| {
            record.steps += steps as u64;
            plan().most_steps.is_some_and(|most| record.steps > most)
        })
    }
}
