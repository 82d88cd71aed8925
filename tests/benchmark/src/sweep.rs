//! The sweep: every family of built-ins beside the faster peer, at one size and at ten times that.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Context, Result, ensure};

use crate::project;
use crate::suites::Case;
use crate::systems::{System, Workshop};

const FILES: [(&str, &[System]); 3] = [
    ("common", &[System::Gplc, System::Swipl]),
    ("gnu", &[System::Gplc]),
    ("swi", &[System::Swipl]),
];

/// Ten times the work may take this many times as long, for logarithms and caches.
const MOST_GROWTH: f64 = 30.0;

/// The microseconds of each job, at the two sizes.
type Times = BTreeMap<String, [f64; 2]>;

struct Job {
    name: String,
    ours: [f64; 2],
    /// The faster peer's time at the larger size.
    theirs: f64,
}

impl Job {
    fn ratio(&self) -> f64 {
        self.theirs / self.ours[1]
    }

    fn growth(&self) -> f64 {
        self.ours[1] / self.ours[0]
    }
}

/// Runs the sweep, and lists what is slower than a peer or grows faster than its job.
pub fn run(workshop: &Workshop, rounds: u32) -> Result<String> {
    let mut jobs = Vec::new();
    for (file, peers) in FILES {
        eprintln!("sweep/{file}");
        let case = Case::of_source(project().join(format!("tests/bench/sweep/{file}.pl")));
        let best = |entrant| -> Result<Times> {
            let runs = (0..rounds).map(|_| parse(&workshop.output(&entrant)?));
            Ok(runs
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .fold(Times::new(), faster))
        };
        let (ours, mut theirs) = (best(workshop.ferrolog(&case)?.0)?, Times::new());
        for &peer in peers {
            let times = best(workshop.rival(peer, &case)?)?;
            let differs = |one: &Times, other: &Times| {
                one.keys().find(|it| !other.contains_key(*it)).cloned()
            };
            let failed = differs(&ours, &times).or_else(|| differs(&times, &ours));
            ensure!(
                failed.is_none(),
                "{failed:?} fails in Ferrolog or {}",
                peer.name()
            );
            theirs = faster(theirs, times);
        }
        jobs.extend(ours.into_iter().map(|(name, ours)| Job {
            theirs: theirs[&name][1],
            name,
            ours,
        }));
    }
    for job in &jobs {
        eprintln!("{:24}{:8.2}× {:8.0} µs", job.name, job.ratio(), job.ours[1]);
    }
    Ok(report(&jobs))
}

fn parse(output: &str) -> Result<Times> {
    let times = |line: &str| {
        let [name, small, large] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some((name.to_owned(), [small.parse().ok()?, large.parse().ok()?]))
    };
    output
        .lines()
        .map(|line| times(line).with_context(|| format!("unexpected output {line:?}")))
        .collect()
}

/// A time of zero is one that the clock missed.
fn faster(mut best: Times, other: Times) -> Times {
    for (name, times) in other {
        for (known, time) in best
            .entry(name)
            .or_insert([f64::INFINITY; 2])
            .iter_mut()
            .zip(times)
        {
            if time > 0.0 {
                *known = known.min(time);
            }
        }
    }
    best
}

fn report(jobs: &[Job]) -> String {
    let ratios: Vec<f64> = jobs
        .iter()
        .map(Job::ratio)
        .filter(|it| it.is_normal())
        .collect();
    let mean = (ratios.iter().map(|it| it.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let mut text = format!(
        "### Built-ins and libraries\n\nOf {} jobs, the geometric mean is **{mean:.1}×**.",
        jobs.len()
    );
    let mut listed: Vec<&Job> = jobs
        .iter()
        .filter(|it| it.ratio() < 1.0 || it.growth() > MOST_GROWTH)
        .collect();
    listed.sort_by(|one, other| one.ratio().total_cmp(&other.ratio()));
    if listed.is_empty() {
        return text + " None is slower than a peer, or grows faster than its work.\n";
    }
    text += " These are slower than a peer, or grow faster than their work.\n\n";
    text += "| job | ratio | time for ten times the work |\n|---|---:|---:|\n";
    for job in listed {
        let _ = writeln!(
            text,
            "| {} | {:.2}× | {:.0}× |",
            job.name,
            job.ratio(),
            job.growth()
        );
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{Job, Times, faster, parse, report};

    #[test]
    fn what_is_slow_or_quadratic_is_listed() {
        let job = |name: &str, ours, theirs| Job {
            name: name.into(),
            ours,
            theirs,
        };
        let text = report(&[
            job("good", [1.0, 10.0], 40.0),
            job("slow", [1.0, 10.0], 5.0),
            job("quadratic", [1.0, 100.0], 400.0),
        ]);
        assert!(
            text.contains("**2.0×**") && !text.contains("good"),
            "{text}"
        );
        assert!(text.ends_with("| slow | 0.50× | 10× |\n| quadratic | 4.00× | 100× |\n"));
    }

    #[test]
    fn the_best_time_that_the_clock_saw_counts() {
        let runs = ["a 0.0 30.0\n", "a 2.0 20.5\n"].map(|it| parse(it).unwrap());
        assert_eq!(
            runs.into_iter().fold(Times::new(), faster)["a"],
            [2.0, 20.5]
        );
        assert!(parse("a 1.0\n").is_err());
    }
}
