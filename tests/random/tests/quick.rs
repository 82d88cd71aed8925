//! A few seeds, which between them take every path.

use std::ops::Range;

use ferrolog_compiler::Dialect;
use ferrolog_random::{Batch, Checker, Coverage, Folder, check_batch};

const SEEDS: Range<u64> = 0..8;
/// Only a run that has gone astray takes this long.
const PATIENCE: u64 = 300;

fn check(batches: impl Iterator<Item = Batch>, asks_peers: bool) -> Coverage {
    let checker = Checker {
        asks_peers,
        patience: PATIENCE,
    };
    let (mut coverage, mut failures) = (Coverage::default(), Vec::new());
    for batch in batches {
        let report = check_batch(&batch, checker, failures.is_empty());
        failures.extend(report.failures.into_iter().map(|(_, text)| text));
        coverage.merge(report.coverage);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    coverage
}

#[test]
fn every_way_agrees_and_every_path_runs() {
    let shapes = [Dialect::Gnu, Dialect::Swi].map(Batch::of_shapes);
    let coverage = check(shapes.into_iter().chain(SEEDS.map(Batch::new)), false);
    assert_eq!(coverage.missing(), [""; 0], "{coverage}");
}

#[test]
#[ignore = "needs gprolog and swipl"]
fn the_peers_agree() {
    let coverage = check([7, 23, 8, 10, 14].into_iter().map(Batch::new), true);
    assert!(coverage.peer_queries > 500, "{coverage}");
}

#[test]
fn the_generated_rust_is_the_same_twice() {
    for batch in [0, 7].map(Batch::new) {
        let folder = Folder::new(&batch);
        assert!(folder.rust(&batch).unwrap() == folder.rust(&batch).unwrap());
    }
}
