//! The samples that a program has written, and what they say of each predicate.

use std::collections::{BTreeMap, BTreeSet};

/// Predicates count from 0.
#[derive(Default)]
pub struct Samples {
    pub total: u64,
    /// The count of each chain of calls, outermost first.
    pub chains: BTreeMap<Vec<usize>, u64>,
    in_general_code: BTreeMap<usize, u64>,
    leavings: BTreeMap<usize, u64>,
}

/// One predicate's shares of the whole time.
#[derive(Debug, PartialEq)]
pub struct Cost {
    pub predicate: usize,
    pub own_percent: f64,
    /// With what it calls.
    pub total_percent: f64,
    /// The part of its own that was not in specialised code.
    pub general_percent: f64,
    pub leavings: u64,
}

impl Samples {
    /// Reads what the runtime's `Marks` wrote, of a program with so many predicates.
    pub fn read(text: &str, count: usize) -> Option<Samples> {
        let mut samples = Samples::default();
        let predicate = |number: usize| number.checked_sub(1).filter(|&it| it < count);
        for line in text.lines() {
            let (first, rest) = line.split_once(' ')?;
            let numbers: Vec<usize> = rest
                .split(' ')
                .map(|it| it.parse().ok())
                .collect::<Option<_>>()?;
            match (first, &numbers[..]) {
                ("left", &[number, times]) => {
                    _ = samples.leavings.insert(predicate(number)?, times as u64)
                }
                // Start-up, before any predicate has run.
                (_, [0, ..]) => {}
                (_, [mark, callers @ ..]) => {
                    let (times, own): (u64, _) = (first.parse().ok()?, predicate(mark / 2)?);
                    let chain = callers
                        .iter()
                        .rev()
                        .map(|&it| predicate(it))
                        .chain([Some(own)]);
                    *samples
                        .chains
                        .entry(chain.collect::<Option<_>>()?)
                        .or_default() += times;
                    *samples.in_general_code.entry(own).or_default() +=
                        if mark % 2 == 0 { times } else { 0 };
                    samples.total += times;
                }
                _ => return None,
            }
        }
        (!text.is_empty()).then_some(samples)
    }

    /// The costliest first.
    pub fn costs(&self) -> Vec<Cost> {
        let mut counts = BTreeMap::<usize, (u64, u64)>::new();
        for (chain, times) in &self.chains {
            for predicate in BTreeSet::from_iter(chain) {
                let (own, total) = counts.entry(*predicate).or_default();
                *own += if chain.last() == Some(predicate) {
                    *times
                } else {
                    0
                };
                *total += times;
            }
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|it| std::cmp::Reverse(it.1));
        let percent = |times: u64| 100.0 * times as f64 / self.total as f64;
        let cost = |(predicate, (own, total))| Cost {
            predicate,
            own_percent: percent(own),
            total_percent: percent(total),
            general_percent: percent(self.in_general_code.get(&predicate).copied().unwrap_or(0)),
            leavings: self.leavings.get(&predicate).copied().unwrap_or(0),
        };
        counts.into_iter().map(cost).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{Cost, Samples};

    #[test]
    fn a_callee_counts_towards_its_callers() {
        let costs = Samples::read("9 0\n1 2\n6 5 1\n3 4 1\nleft 2 7\n", 2)
            .unwrap()
            .costs();
        let callee = Cost {
            predicate: 1,
            own_percent: 90.0,
            total_percent: 90.0,
            general_percent: 30.0,
            leavings: 7,
        };
        let caller = Cost {
            predicate: 0,
            own_percent: 10.0,
            total_percent: 100.0,
            general_percent: 10.0,
            leavings: 0,
        };
        assert_eq!(costs, [callee, caller]);
    }

    #[test]
    fn a_damaged_file_is_refused() {
        assert!(
            ["", "1", "1 9", "x 2", "left 3 1"]
                .iter()
                .all(|it| Samples::read(it, 2).is_none())
        );
    }
}
