//! Lets a test drive a machine down its rare paths, and counts those that it takes.
//!
//! The plan belongs to the thread. Without the `probes` feature it is a constant, and costs nothing.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

const IS_ON: bool = cfg!(feature = "probes");

/// How the machines of a thread are to run.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Whether the nursery, the fuel and the heap of specialised code are tiny.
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
pub fn threshold(normal: usize, cramped: usize) -> usize {
    if plan().is_cramped { cramped } else { normal }
}

/// Counted when two unbound variables are put in order, which the tiers need not agree on.
pub const VARIABLES_ORDERED: &str = "variables ordered";
/// Counted when an assignment replaces a variable, bound or not, whose place they need not agree on.
pub const VARIABLE_REPLACED: &str = "variable replaced";

/// Starts what is counted when a term is changed in place, before the term's name.
pub const CHANGED: &str = "changed ";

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
    /// How many operations could have bailed.
    pub chances: u64,
}

thread_local! {
    static PLAN: Cell<Plan> = const { Cell::new(Plan::NORMAL) };
    static RECORD: RefCell<Record> = RefCell::default();
}

/// Sets the plan, and starts a new record.
#[cfg(feature = "probes")]
pub fn follow(plan: Plan) {
    PLAN.set(plan);
    RECORD.take();
}

/// The plan.
#[inline(always)]
pub fn plan() -> Plan {
    if IS_ON { PLAN.get() } else { Plan::NORMAL }
}

/// Reads or changes the record.
pub fn record<T>(with: impl FnOnce(&mut Record) -> T) -> T {
    RECORD.with_borrow_mut(with)
}

/// Notes that a path has run.
#[inline(always)]
pub fn count(path: &'static str) {
    if IS_ON {
        record(|record| *record.paths.entry(path).or_default() += 1);
    }
}

/// The same, if a test holds that only this asks for.
#[inline(always)]
pub fn count_if(path: &'static str, test: impl FnOnce() -> bool) {
    if IS_ON && test() {
        count(path);
    }
}

/// The same, for a path with one of a few names.
#[inline(always)]
pub fn count_named(path: impl FnOnce() -> String) {
    if IS_ON {
        let path = path();
        let known = record(|record| record.paths.get_key_value(&*path).map(|it| *it.0));
        count(known.unwrap_or_else(|| path.leak()));
    }
}

/// Counts steps; true once they pass the plan's limit.
#[inline(always)]
pub fn has_run_out(steps: usize) -> bool {
    IS_ON
        && record(|record| {
            record.steps += steps as u64;
            plan().most_steps.is_some_and(|most| record.steps > most)
        })
}
