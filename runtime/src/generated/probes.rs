//! What generated code calls when it is made for the random tester.

use std::time::Duration;

use ferrolog_machine::generated::{Guess, Miss};
pub use ferrolog_machine::probes::count;
use ferrolog_machine::probes::{plan, record};

/// Passes on the result of an operation, or a bail in its place.
pub fn watch<T>(operation: &'static str, result: Guess<T>) -> Guess<T> {
    if bails(operation, matches!(result, Err(Miss::Bail))) {
        return Err(Miss::Bail);
    }
    result
}

fn bails(operation: &'static str, has_bailed: bool) -> bool {
    let plan = plan();
    record(|record| {
        record.chances += 1;
        let is_due = |every| record.chances.is_multiple_of(every);
        let is_new = plan.bails_at_each_kind && !record.forced_bails.contains_key(operation);
        let counts = match has_bailed {
            true => &mut record.bails,
            false if is_new || plan.bails_every.is_some_and(is_due) => &mut record.forced_bails,
            false => return false,
        };
        *counts.entry(operation).or_default() += 1;
        let all = record.bails.values().chain(record.forced_bails.values());
        if plan.slow_bails > 0 && all.sum::<u64>() <= plan.slow_bails.into() {
            std::thread::sleep(Duration::from_micros(1200));
        }
        true
    })
}
