//! Runs the random tester for as long as asked.

use std::num::NonZero;
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use ferrolog_random::{Batch, Checker, Coverage, check_batch};

/// Runs random programs interpreted and compiled, and reports those that differ.
#[derive(Parser)]
#[command(group = clap::ArgGroup::new("end").required(true).multiple(true))]
struct Arguments {
    /// Stop after this many minutes.
    #[arg(long, group = "end")]
    minutes: Option<u64>,
    /// Stop after this many programs.
    #[arg(long, group = "end")]
    programs: Option<usize>,
    /// The first seed. Each is a batch of programs.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Also ask swipl and gprolog, where they can run a program.
    #[arg(long)]
    peers: bool,
    /// Report failures as they are found, without reducing them.
    #[arg(long)]
    no_shrinking: bool,
    /// The seconds after which a query counts as stuck.
    #[arg(long, default_value_t = 20)]
    patience: u64,
    /// How many batches run at once [default: one for each core]
    #[arg(long)]
    jobs: Option<NonZero<usize>>,
}

#[derive(Default)]
struct Totals {
    programs: usize,
    failures: usize,
    coverage: Coverage,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let (next_seed, totals) = (AtomicU64::new(arguments.seed), Mutex::default());
    check(
        &Batch::of_rare_exits(),
        "the rare exits",
        &arguments,
        &totals,
    );
    let jobs = arguments.jobs.or(thread::available_parallelism().ok());
    let start = Instant::now();
    thread::scope(|scope| {
        for _ in 0..jobs.map_or(1, NonZero::get) {
            scope.spawn(|| work(&arguments, start, &next_seed, &totals));
        }
    });
    let Totals {
        programs,
        failures,
        coverage,
    } = totals.into_inner().expect("the totals");
    let missing = coverage.missing();
    println!("{coverage}");
    missing
        .iter()
        .for_each(|name| println!("never ran: {name}"));
    println!(
        "{programs} programs from seeds {}..{next_seed:?}: {failures} differ",
        arguments.seed
    );
    if failures == 0 && missing.is_empty() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn work(arguments: &Arguments, start: Instant, next_seed: &AtomicU64, totals: &Mutex<Totals>) {
    loop {
        let is_late =
            |minutes: u64| start.elapsed() >= Duration::from_secs(minutes.saturating_mul(60));
        let done = totals.lock().expect("the totals").programs;
        if arguments.minutes.is_some_and(is_late)
            || arguments.programs.is_some_and(|most| done >= most)
        {
            return;
        }
        let seed = next_seed.fetch_add(1, Ordering::Relaxed);
        if seed % 50 == 49 {
            eprintln!("{done} programs in {} s", start.elapsed().as_secs());
        }
        check(
            &Batch::new(seed),
            &format!("seed {seed}"),
            arguments,
            totals,
        );
    }
}

fn check(batch: &Batch, name: &str, arguments: &Arguments, totals: &Mutex<Totals>) {
    let checker = Checker {
        asks_peers: arguments.peers,
        patience: arguments.patience,
    };
    let report = check_batch(batch, checker, !arguments.no_shrinking);
    let mut totals = totals.lock().expect("the totals");
    for (position, failure) in &report.failures {
        let number = totals.programs + position + 1;
        println!("== program {number}: {name}, {failure}\n");
    }
    totals.programs += report.programs;
    totals.failures += report.failures.len();
    totals.coverage.merge(report.coverage);
}
