//! What generated code calls when it is made for the random tester.

use std::time::Duration;

use ferrolog_machine::generated::{Guess, Miss, bail_if};
pub use ferrolog_machine::probes::count;
use ferrolog_machine::probes::{plan, record};

/// Bails in place of an operation, when the plan says so.
pub fn chance(operation: &'static str) -> Guess {
    let plan = plan();
    let is_forced = record(|record| {
        record.chances += 1;
        let is_new = plan.bails_at_each_kind && !record.forced_bails.contains_key(operation);
        is_new
            || plan
                .bails_every
                .is_some_and(|it| record.chances.is_multiple_of(it))
    });
    if is_forced {
        record(|record| *record.forced_bails.entry(operation).or_default() += 1);
    }
    bail_if(is_forced)
}

/// Passes on the result of an operation, and counts its bail.
pub fn watch<T>(operation: &'static str, result: Guess<T>) -> Guess<T> {
    if matches!(result, Err(Miss::Bail)) {
        let all: u64 = record(|record| {
            *record.bails.entry(operation).or_default() += 1;
            record.bails.values().sum()
        });
        if all <= plan().slow_bails.into() {
            std::thread::sleep(Duration::from_micros(1200));
        }
    }
    result
}
