//! What embedding costs: `cargo run --release -p ferrolog-generated --example embedding_benchmark`.
//!
//! Each time is the best of several rounds. Memory is read from `/proc`, where there is one.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use ferrolog_generated::{family, hexagon, hexagon_split, samples};
use ferrolog_runtime::{Engine, Error};

/// Rounds are short and many, so that on a busy machine some run undisturbed.
const ROUNDS: usize = 500;
const THREAD_ROUNDS: usize = 3;
const LIVE_ENGINES: usize = 1000;
const CALLS_PER_THREAD: u32 = 500_000;
const FACTS: usize = 200_000;
const HEXAGON_ROUNDS: i64 = 2000;
const SWIPL_ROUNDS: i64 = 20;

type Maker = fn() -> Result<Engine, Error>;

fn main() -> Result<(), Error> {
    // First, since the peak of the process is what it reads.
    let loaded = consult_facts()?;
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
    shared_facts(loaded)?;
    sandbox()?;
    hexagon_on_threads()
}

fn consult_facts() -> Result<Engine, Error> {
    let file = env::temp_dir().join(format!("ferrolog-facts-{}.pl", std::process::id()));
    let fact = |n| format!("stock(item{n}, kind{}, {n}).\n", n % 100);
    let text = ":- dynamic(stock/3).\n".to_owned() + &String::from_iter((0..FACTS).map(fact));
    fs::write(&file, text).map_err(|error| Error::Invalid(error.to_string()))?;
    let (mut engine, start) = (samples::engine()?, Instant::now());
    let consulted = engine.consult(&file);
    let time = start.elapsed();
    _ = fs::remove_file(&file);
    let peak = status("VmHWM:").map(|it| format!(", {} MB at the peak", it / 1024));
    println!(
        "consulting {FACTS} facts: {time:.0?}{}",
        peak.unwrap_or_default()
    );
    consulted.map(|()| engine)
}

fn look_up(engine: &mut Engine) -> Result<(), Error> {
    assert_eq!(
        samples::stock_of(engine, black_box("item4321")).first()?,
        Some(4321)
    );
    Ok(())
}

fn shared_facts(mut loaded: Engine) -> Result<(), Error> {
    let time = best(ROUNDS, 200, || look_up(&mut loaded))?;
    println!("a look-up in an engine's own facts: {time:?}");
    let facts = loaded.into_facts()?;
    let mut engine = facts.engine()?;
    let time = best(ROUNDS, 200, || look_up(&mut engine))?;
    println!("a look-up in shared facts: {time:?}");
    let time = best(ROUNDS, 10, || facts.engine().map(black_box).map(drop))?;
    println!("making and dropping an engine with {FACTS} shared facts: {time:.1?}");
    let used = |_| {
        facts
            .engine()
            .and_then(|mut it| look_up(&mut it).map(|()| it))
    };
    // The first of these take the memory that loading has freed.
    let mut live = Result::<Vec<_>, _>::from_iter((0..2 * LIVE_ENGINES).map(used))?;
    let before = status("VmRSS:");
    live.extend(Result::<Vec<_>, _>::from_iter((0..LIVE_ENGINES).map(used))?);
    if let Some((before, after)) = before.zip(status("VmRSS:")) {
        let each = after.saturating_sub(before) / LIVE_ENGINES;
        println!("a live engine with {FACTS} shared facts, after a look-up: {each} KB resident");
    }
    Ok(())
}

fn sandbox() -> Result<(), Error> {
    let time = best(ROUNDS, 10, || {
        let mut engine = samples::engine()?;
        engine.sandbox(&["add/3"])?;
        engine.set_step_limit(1000);
        engine.load("guest", "double(X, Y) :- add(X, X, Y).")?;
        assert!(engine.once("double(2, 4)")?.is_some());
        Ok(())
    })?;
    println!("making a sandbox, loading a rule and calling it: {time:.1?}");
    Ok(())
}

/// SWI-Prolog runs the same program, if it is installed.
fn hexagon_on_threads() -> Result<(), Error> {
    let mut engine = hexagon_split::engine()?;
    let ours = |threads| {
        best(THREAD_ROUNDS, 1, || {
            let count = hexagon_split::split(&mut engine, threads, HEXAGON_ROUNDS).first()?;
            assert_eq!(count, Some(HEXAGON_ROUNDS));
            Ok(())
        })
    };
    let report = |name, [one, two]: [Duration; 2], rounds: i64| {
        let (ratio, rounds) = (one.div_duration_f64(two), rounds as u32);
        let [one, two] = [one / rounds, two / rounds];
        println!(
            "the hexagon split by its first cell, {name}: {one:.1?} on 1 thread, {two:.1?} on 2 ({ratio:.2} times)"
        );
    };
    let [one, two] = [1, 2].map(ours);
    report("Ferrolog", [one?, two?], HEXAGON_ROUNDS);
    let theirs = |threads| {
        (0..THREAD_ROUNDS)
            .map(|_| hexagon_in_swipl(threads))
            .min()?
    };
    if let [Some(one), Some(two)] = [1, 2].map(theirs) {
        report("swipl", [one, two], SWIPL_ROUNDS);
    }
    Ok(())
}

fn hexagon_in_swipl(threads: i64) -> Option<Duration> {
    let goal = format!(
        "get_time(A), split({threads}, {SWIPL_ROUNDS}, {SWIPL_ROUNDS}), get_time(B), T is B - A, write(T)"
    );
    let mut swipl = Command::new("swipl");
    swipl.current_dir(env!("CARGO_MANIFEST_DIR"));
    swipl.args(["-O", "-q", "-g", &goal, "-t", "halt"]);
    swipl.args(["../prolog_src/hexagon.pl", "prolog/hexagon_split.pl"]);
    let seconds = String::from_utf8(swipl.output().ok()?.stdout).ok()?;
    Duration::try_from_secs_f64(seconds.parse().ok()?).ok()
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
    Some([status("VmSize:")?, status("VmRSS:")?])
}

/// A figure that Linux keeps of the process, in kilobytes.
fn status(name: &str) -> Option<usize> {
    let all = fs::read_to_string("/proc/self/status").ok()?;
    all.split_once(name)?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
