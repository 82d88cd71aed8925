//! When to collect, and how much of the heap.
//!
//! Each collection is paid for by the allocation since the last: the nursery is at least as large
//! as the roots that a minor collection scans, and the whole heap is collected only once it has
//! grown in proportion to what was live.

use std::time::Duration;

use crate::pacing::probes::threshold;

/// A nursery that stays in the processor's cache.
fn smallest_nursery() -> usize {
    threshold(1 << 20, 256)
}

/// The largest nursery that survivors alone call for.
fn largest_nursery() -> usize {
    threshold(16 << 20, 4 << 10)
}

/// How far the old cells may grow between full collections, at least.
fn least_old_growth() -> usize {
    threshold(16 << 20, 2 << 10)
}

/// Up to this growth they may quadruple; past it, double.
const AMPLE_OLD_GROWTH: usize = 96 << 20;
/// In the test mode, one collection in this many is full.
const FULL_ONE_IN: u64 = 8;

/// What the collector has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct CollectionStatistics {
    /// How many times it has run.
    pub collections: u64,
    /// How many bytes of heap it has freed.
    pub freed_bytes: u64,
    /// How long it has taken.
    pub time: Duration,
}

/// What the collector keeps between collections.
pub struct Policy {
    /// The test mode: collect at every jump.
    pub always: bool,
    /// Garbage may take the memory in use up to here, even past the limit.
    pub tolerated: usize,
    /// The program has asked for a full collection, with or without the atoms.
    pub request: Option<bool>,
    /// What it has done.
    pub statistics: CollectionStatistics,
    nursery: usize,
    /// A collection is full once the old cells and the trail take this many bytes.
    full_at: usize,
    /// What they took after the last collection.
    old: usize,
}

/// What one collection found, in bytes.
pub struct Census {
    /// It looked at the whole heap.
    pub is_full: bool,
    /// The part of the heap that was collected.
    pub examined: usize,
    /// What was live of that.
    pub survived: usize,
    /// The frames, choicepoints, trail and other roots, which every collection scans.
    pub roots: usize,
    /// The heap and the trail afterwards.
    pub old: usize,
}

/// What to do before the next collection.
pub struct Plan {
    /// The bytes to allocate first; none in the test mode.
    pub allowance: Option<usize>,
    /// So much survives that minor collections would be wasted.
    pub next_is_full: bool,
}

impl Default for Policy {
    fn default() -> Policy {
        let setting = std::env::var_os("FERROLOG_COLLECT_ALWAYS");
        Policy {
            always: setting.is_some_and(|value| !value.is_empty() && value != "0"),
            tolerated: 0,
            request: None,
            statistics: CollectionStatistics::default(),
            nursery: smallest_nursery(),
            full_at: least_old_growth(),
            old: 0,
        }
    }
}

impl Policy {
    /// The size at which a heap that starts at `floor` is first collected.
    pub fn first_collection(&self, floor: usize) -> usize {
        if self.always {
            0
        } else {
            floor + smallest_nursery()
        }
    }

    /// The size of the old cells and the trail at which a full collection is due.
    pub fn full_at(&self) -> usize {
        self.full_at
    }

    /// Whether the next collection should be full.
    pub fn wants_full(&self) -> bool {
        self.old > self.full_at
            || (self.always && self.statistics.collections.is_multiple_of(FULL_ONE_IN))
    }

    /// Takes in what a collection has found.
    pub fn plan(&mut self, census: &Census) -> Plan {
        let mostly_live = census.survived > census.examined / 2;
        self.old = census.old;
        if census.is_full {
            let growth = (3 * census.old).clamp(least_old_growth(), AMPLE_OLD_GROWTH);
            self.full_at = census.old + growth.max(census.old + census.roots);
        }
        if !census.is_full && census.survived > census.examined / 16 {
            self.nursery = largest_nursery().min(self.nursery * 2);
        } else if census.survived < census.examined / 64 {
            self.nursery = smallest_nursery().max(self.nursery / 2);
        }
        let nursery = self.nursery.max(4 * census.roots);
        let next_is_full = mostly_live && !census.is_full && !self.always;
        let allowance = match (self.always, next_is_full) {
            (true, _) => None,
            (false, true) => Some(nursery.max(self.full_at.saturating_sub(census.old))),
            (false, false) => Some(nursery),
        };
        Plan {
            allowance,
            next_is_full,
        }
    }
}
