//! What embedding costs: `cargo run --release -p ferrolog-generated --example embedding_benchmark`.
//!
//! Each time is the best of several rounds. Memory is read from `/proc`, where there is one.

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{fs, thread};

use ferrolog_generated::{family, hexagon, samples};
use ferrolog_runtime::{Engine, Error};

/// Rounds are short and many, so that on a busy machine some run undisturbed.
const ROUNDS: usize = 500;
const THREAD_ROUNDS: usize = 3;
const LIVE_ENGINES: usize = 1000;
const CALLS_PER_THREAD: u32 = 500_000;

type Maker = fn() -> Result<Engine, Error>;

fn main() -> Result<(), Error> {
    let makers: [(&str, Maker); 3] = [
        ("hexagon", hexagon::engine),
        ("family", family::engine),
        ("samples", samples::engine),
    ];
    // All stay alive, so that none reuses the memory of another.
    let mut live = Vec::new();
    for (name, make) in makers {
        let before = memory();
        for _ in 0..LIVE_ENGINES {
            live.push(make()?);
        }
        if let (Some(before), Some(after)) = (before, memory()) {
            let [mapped, resident] = [0, 1].map(|it| (after[it] - before[it]) / LIVE_ENGINES);
            println!("a live engine of {name}: {mapped} KB mapped, {resident} KB resident");
        }
    }
    println!("engines alive at once: {}", live.len());
    drop(live);
    for (name, make) in makers {
        let time = best(ROUNDS, 10, || make().map(black_box).map(drop))?;
        println!("making and dropping an engine of {name}: {time:.1?}");
    }
    calls()?;
    for threads in [1, 2] {
        let time = best(THREAD_ROUNDS, 1, || add_on_threads(threads))?;
        let millions = f64::from(threads * CALLS_PER_THREAD) / time.as_secs_f64() / 1e6;
        println!("typed calls on {threads} thread(s): {millions:.1} million a second");
    }
    Ok(())
}

fn calls() -> Result<(), Error> {
    let mut engine = samples::engine()?;
    println!(
        "add(+int, +int, -int): {:?}",
        best(ROUNDS, 200, || add(&mut engine))?
    );
    let time = best(ROUNDS, 200, || {
        let child = samples::father(&mut engine, black_box("cronus")).first()?;
        assert_eq!(child.as_deref(), Some("zeus"));
        Ok(())
    })?;
    println!("father(+atom, -atom): {time:?}");
    let time = best(ROUNDS, 10, || {
        let answer = engine.once(black_box("add(2, 3, X)"))?;
        assert_eq!(answer.map(|it| it.get("X")), Some(Ok(5)));
        Ok(())
    })?;
    println!("add/3 as query text: {time:.1?}");
    engine.set_time_limit(Duration::from_secs(10));
    println!(
        "add/3 under a time limit: {:?}",
        best(ROUNDS, 200, || add(&mut engine))?
    );
    Ok(())
}

fn add(engine: &mut Engine) -> Result<(), Error> {
    assert_eq!(samples::add(engine, black_box(2), 3).first()?, Some(5));
    Ok(())
}

fn add_on_threads(threads: u32) -> Result<(), Error> {
    let work = || {
        let mut engine = samples::engine()?;
        (0..CALLS_PER_THREAD).try_for_each(|_| add(&mut engine))
    };
    thread::scope(|scope| {
        let running: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        let mut results = running.into_iter().map(|thread| thread.join());
        results.try_for_each(|result| result.expect("a benchmark thread panicked"))
    })
}

/// The time of one step, in the fastest round.
fn best(
    rounds: usize,
    steps: u32,
    mut step: impl FnMut() -> Result<(), Error>,
) -> Result<Duration, Error> {
    let mut least = Duration::MAX;
    for _ in 0..rounds {
        let start = Instant::now();
        (0..steps).try_for_each(|_| step())?;
        least = least.min(start.elapsed() / steps);
    }
    Ok(least)
}

/// The kilobytes that the process has mapped, and those that are resident.
fn memory() -> Option<[usize; 2]> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let field = |name| {
        status
            .split_once(name)?
            .1
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    Some([field("VmSize:")?, field("VmRSS:")?])
}
