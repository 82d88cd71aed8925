//! A few batches, which between them take every path.

use std::thread;

use ferrolog_random::{Batch, Checker, Coverage, Folder, check_batch};

/// Two batches with assignments, of which one has tiny thresholds and one a main goal, one with
/// tables, and one from the grammar.
const SEEDS: [u64; 4] = [1, 4, 6, 7];
/// One batch for each peer.
const SEEDS_FOR_PEERS: [u64; 2] = [7, 11];
/// Only a run that has gone astray takes this long.
const PATIENCE: u64 = 300;

fn check(batches: &[Batch], asks_peers: bool) -> Coverage {
    let checker = Checker {
        asks_peers,
        patience: PATIENCE,
    };
    let (mut coverage, mut failures) = (Coverage::default(), Vec::new());
    thread::scope(|scope| {
        let start = |batch| scope.spawn(move || check_batch(batch, checker, false));
        for running in batches.iter().map(start).collect::<Vec<_>>() {
            let report = running.join().unwrap();
            failures.extend(report.failures.into_iter().map(|(_, text)| text));
            coverage.merge(report.coverage);
        }
    });
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    coverage
}

#[test]
fn every_way_agrees_and_every_path_runs() {
    let fixed = vec![
        Batch::of_shapes(),
        Batch::of_assigning_shapes(),
        Batch::of_rare_exits(),
        Batch::of_overflowing_sum(),
    ];
    let coverage = check(&[fixed, SEEDS.map(Batch::new).into()].concat(), false);
    assert_eq!(coverage.missing(), [""; 0], "{coverage}");
}

#[test]
#[ignore = "needs gprolog and swipl"]
fn the_peers_agree() {
    let coverage = check(&SEEDS_FOR_PEERS.map(Batch::new), true);
    assert!(coverage.peer_queries > 100, "{coverage}");
}

#[test]
fn the_generated_rust_is_the_same_twice() {
    let batch = Batch::new(7);
    let folder = Folder::new(&batch);
    assert!(folder.rust(&batch).unwrap() == folder.rust(&batch).unwrap());
}
