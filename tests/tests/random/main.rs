//! Random programs mean the same however they are run.
//!
//! `FERROLOG_RANDOM_SEEDS=100..140` chooses the batches, of which each is one executable, and
//! `FERROLOG_RANDOM_PROGRAMS` the programs in a batch. `FERROLOG_RANDOM_RUSTFLAGS` adds flags for
//! rustc, such as `-O`. The files of a batch that fails stay in `target/tmp/random/`.

mod coverage;
mod generate;
mod running;
mod transcript;

use std::env;
use std::ops::Range;

use generate::Batch;
use running::{Folder, Way};

/// Two batches of each flavour.
const SEEDS: Range<u64> = 0..8;
/// With many more, the optimiser's size budget would leave some general.
const PROGRAMS_IN_A_BATCH: usize = 3;

fn batches(default: Range<u64>) -> impl Iterator<Item = Batch> {
    let seeds = env::var("FERROLOG_RANDOM_SEEDS").map_or(default, |text| {
        let (first, end) = text.split_once("..").expect("seeds as FIRST..END");
        first.parse().expect("a first seed")..end.parse().expect("an end of the seeds")
    });
    let count = env::var("FERROLOG_RANDOM_PROGRAMS").map_or(PROGRAMS_IN_A_BATCH, |text| {
        text.parse().expect("a number of programs")
    });
    seeds.map(move |seed| Batch::new(seed, count))
}

/// Checks every batch, so that a long run reports all that it finds.
fn check_each(
    test: &str,
    batches: impl Iterator<Item = Batch>,
    check: impl Fn(&Batch, &Folder) -> Result<(), String>,
) {
    let mut failed = Vec::new();
    for batch in batches {
        let folder = Folder::new(test, &batch);
        match check(&batch, &folder) {
            Ok(()) => folder.remove(),
            Err(report) => {
                eprintln!("seed {}, in {folder}: {report}", batch.seed);
                failed.push(batch.seed);
            }
        }
    }
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}

#[test]
fn compiled_and_interpreted_agree() {
    check_each("compiled", batches(SEEDS), |batch, folder| {
        folder.build(batch, &[Way::Optimised, Way::General])?;
        let expected = folder.run(Way::Interpreted, false)?;
        let runs = [
            (Way::General, false),
            (Way::Optimised, false),
            (Way::General, true),
            (Way::Optimised, true),
        ];
        runs.into_iter().try_for_each(|(way, collects_always)| {
            let found = folder.run(way, collects_always)?;
            transcript::compare(batch, &expected, &found)
        })
    });
}

#[test]
#[ignore = "needs gprolog"]
fn gnu_prolog_agrees() {
    let portable = batches(0..24).filter(Batch::is_portable);
    check_each("gprolog", portable, |batch, folder| {
        folder.build(batch, &[Way::Optimised])?;
        let expected = folder.run_gnu_prolog()?;
        [Way::Interpreted, Way::Optimised]
            .into_iter()
            .try_for_each(|way| transcript::compare(batch, &expected, &folder.run(way, false)?))
    });
}

#[test]
fn the_default_batches_reach_every_specialisation() {
    let rust = |seed| running::rust(&Batch::new(seed, PROGRAMS_IN_A_BATCH), Way::Optimised);
    let compiled: Result<Vec<String>, String> = SEEDS.map(rust).collect();
    let counts = coverage::count(&compiled.unwrap().concat());
    println!("{counts:#?}");
    assert!(counts.values().all(|&count| count > 0), "{counts:#?}");
}

#[test]
fn the_generated_rust_is_the_same_twice() {
    for batch in batches(SEEDS) {
        let [first, second] = [(); 2].map(|()| running::rust(&batch, Way::Optimised).unwrap());
        assert!(first == second, "seed {} gave two texts", batch.seed);
    }
}
