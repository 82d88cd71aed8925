//! Runs a batch in every way, and finds the queries that differ from the interpreter.

use std::collections::BTreeMap;
use std::fmt;

use ferrolog_machine::probes::{CHANGED, VARIABLE_REPLACED, VARIABLES_ORDERED};
use ferrolog_random_host::{Job, Length, Way};

use crate::batch::Batch;
use crate::changes::Changes;
use crate::coverage::{CHANGE_FORESEEN, Coverage};
use crate::executable::Folder;
use crate::generate::tabled::CONTRADICTION;
use crate::peers::{self, Peer};
use crate::running::{Outcome, run};

/// A longer query is not run with a collection at each step.
const MOST_STEPS_COLLECTING: u64 = 6000;
const LONGEST_SHOWN: usize = 600;
/// The term in which `aggregate_all/3` counts, which is that library's affair.
const CHANGED_BY_A_LIBRARY: &str = "sum_so_far";

/// What is compared with the interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Ferrolog's compiler or rustc, which must accept every program.
    Compiler,
    /// The names of the terms that the compiler expects a query to change in place.
    Changes,
    Way(Way),
    Peer(Peer),
}

pub struct Difference {
    pub program: usize,
    pub query: usize,
    pub side: Side,
    pub description: String,
}

#[derive(Clone, Copy)]
pub struct Checker {
    pub asks_peers: bool,
    /// The seconds after which a query counts as stuck.
    pub patience: u64,
}

struct Run<'a> {
    batch: &'a Batch,
    folder: Folder,
    /// Each job, with the positions of its program and its query.
    jobs: Vec<(Job, usize, usize)>,
    expected: BTreeMap<usize, Outcome>,
    patience: u64,
    coverage: &'a mut Coverage,
    differences: Vec<Difference>,
}

impl Checker {
    /// The first difference of each program.
    pub fn check(self, batch: &Batch, coverage: &mut Coverage) -> Vec<Difference> {
        let peer = Peer::of(batch.language).filter(|_| self.asks_peers);
        let sides: Vec<Side> = Way::COMPILED
            .map(Side::Way)
            .into_iter()
            .chain([Side::Changes])
            .chain(peer.map(Side::Peer))
            .collect();
        self.check_sides(batch, &sides, coverage)
    }

    pub fn check_sides(
        self,
        batch: &Batch,
        sides: &[Side],
        coverage: &mut Coverage,
    ) -> Vec<Difference> {
        let folder = Folder::new(batch);
        match folder.build(batch) {
            Ok(operations) => coverage.operations.extend(operations),
            Err(description) => return refused(batch, description),
        }
        let mut run = Run {
            batch,
            folder,
            jobs: batch.jobs(),
            expected: BTreeMap::new(),
            patience: self.patience,
            coverage,
            differences: Vec::new(),
        };
        run.interpret();
        for &side in sides {
            match side {
                Side::Compiler => {}
                Side::Changes => run.compare_changes(),
                Side::Way(Way::Delayed) => run.compare_paths(),
                Side::Way(way) => run.compare(way),
                Side::Peer(peer) => run.compare_with_peer(peer),
            }
        }
        let mut differences = run.differences;
        differences.sort_by_key(|difference| difference.program);
        differences.dedup_by_key(|difference| difference.program);
        differences
    }
}

/// Finds a program that makes a batch fail to build.
fn refused(batch: &Batch, description: String) -> Vec<Difference> {
    let difference = |program, description| Difference {
        program,
        query: 0,
        side: Side::Compiler,
        description,
    };
    let refusal = |(number, program): (usize, &crate::Program)| {
        let alone = batch.with(vec![program.clone()]);
        Some(difference(number, Folder::new(&alone).build(&alone).err()?))
    };
    let found = batch.programs.iter().enumerate().find_map(refusal);
    vec![found.unwrap_or_else(|| difference(0, description))]
}

impl Run<'_> {
    fn jobs_where(&self, test: impl Fn(&Job, &Outcome) -> bool) -> Vec<&Job> {
        let jobs = self.jobs.iter().map(|(job, ..)| job);
        jobs.filter(|job| {
            self.expected
                .get(&job.number)
                .is_some_and(|it| test(job, it))
        })
        .collect()
    }

    /// Gets the expected outcomes, and learns which queries have none.
    fn interpret(&mut self) {
        let jobs: Vec<&Job> = self.jobs.iter().map(|(job, ..)| job).collect();
        for (number, outcome) in run(&self.folder, Way::Interpreted, &jobs, self.patience) {
            let job = &mut self.jobs[number].0;
            let ran_out = job.length == Length::Finite && outcome.output.contains("resource_error");
            let depends_on_places = outcome
                .counts
                .iter()
                .any(|(name, _)| name == VARIABLES_ORDERED || name == VARIABLE_REPLACED);
            if outcome.ending == "interrupted" || ran_out || depends_on_places {
                job.length = Length::Endless;
            } else if outcome.ending != "finished" || outcome.output.contains(CONTRADICTION) {
                self.differ(number, Side::Way(Way::Interpreted), shown(&outcome));
                continue;
            }
            self.coverage.add_query(self.jobs[number].0.length);
            self.expected.insert(number, outcome);
        }
    }

    fn compare(&mut self, way: Way) {
        let jobs = self.jobs_where(|job, expected| match way {
            Way::Optimised => true,
            Way::Collecting => {
                job.length == Length::Finite && expected.steps <= MOST_STEPS_COLLECTING
            }
            _ => job.length != Length::Endless,
        });
        for (number, found) in run(&self.folder, way, &jobs, self.patience) {
            self.coverage.add_counts(&found.counts);
            let (length, expected) = (self.jobs[number].0.length, &self.expected[&number]);
            let agrees = match length {
                Length::Finite => {
                    found.ending == expected.ending && found.output == expected.output
                }
                // Handlers print once for each level, and the depth is not fixed.
                Length::Bottomless => found.output.contains("error: resource_error"),
                Length::Endless => !found.has_died(),
            };
            if !agrees {
                let description =
                    format!("expected: {}\nfound: {}", shown(expected), shown(&found));
                self.differ(number, Side::Way(way), description);
            }
        }
    }

    fn compare_paths(&mut self) {
        let jobs = self.jobs_where(|job, _| job.length == Length::Finite);
        let hurried = run(&self.folder, Way::Optimised, &jobs, self.patience);
        let has_bailed = |job: &&Job| {
            hurried[&job.number]
                .counts
                .iter()
                .any(|(name, _)| name.starts_with("bail"))
        };
        let jobs: Vec<&Job> = jobs.into_iter().filter(has_bailed).collect();
        for (number, delayed) in run(&self.folder, Way::Delayed, &jobs, self.patience) {
            if delayed.digest != hurried[&number].digest {
                let description = format!(
                    "paths: {:?}\nwith delays: {:?}",
                    hurried[&number].counts, delayed.counts
                );
                self.differ(number, Side::Way(Way::Delayed), description);
            }
        }
    }

    fn compare_changes(&mut self) {
        let (mut foreseen, mut missed) = (BTreeMap::new(), Vec::new());
        for (&number, outcome) in &self.expected {
            let (_, position, query) = self.jobs[number];
            let program = &self.batch.programs[position];
            let counts = outcome.counts.iter();
            let changed = counts.filter_map(|it| it.0.strip_prefix(CHANGED));
            for name in changed.filter(|&it| it != CHANGED_BY_A_LIBRARY) {
                let changes = foreseen
                    .entry(position)
                    .or_insert_with(|| Changes::without_reports(self.batch, program));
                // Alone, a program has the first prefix.
                let alone = name.replacen(&format!("p{position}_"), "p0_", 1);
                match changes.as_ref().map(|it| &it.0[query]) {
                    Err(error) => missed.push((number, error.clone())),
                    Ok(Some(names)) if !names.contains(&alone) => {
                        missed.push((number, format!("changed: {name}\nforeseen: {names:?}")));
                    }
                    Ok(Some(_)) => self.coverage.add_counts(&[(CHANGE_FORESEEN.into(), 1)]),
                    Ok(None) => {}
                }
            }
        }
        for (number, description) in missed {
            self.differ(number, Side::Changes, description);
        }
    }

    fn compare_with_peer(&mut self, peer: Peer) {
        let can_run = |job: &Job| Peer::can_run(&self.batch.programs[self.jobs[job.number].1]);
        let jobs = self.jobs_where(|job, _| job.length == Length::Finite && can_run(job));
        let numbers: Vec<usize> = jobs.iter().map(|job| job.number).collect();
        let mut outcomes = peer.run(&self.folder, &jobs);
        self.coverage.peer_queries += numbers.len();
        for number in numbers {
            let (ours, theirs) = (
                &self.expected[&number],
                outcomes.remove(&number).unwrap_or_default(),
            );
            if !peers::agree(&ours.output, &theirs.output) {
                let description = format!("ours: {}\ntheirs: {}", shown(ours), shown(&theirs));
                self.differ(number, Side::Peer(peer), description);
            }
            if theirs.has_died() {
                break;
            }
        }
    }

    fn differ(&mut self, number: usize, side: Side, description: String) {
        let (_, program, query) = self.jobs[number];
        self.differences.push(Difference {
            program,
            query,
            side,
            description,
        });
    }
}

fn shown(outcome: &Outcome) -> String {
    let start: String = outcome
        .output
        .trim_end()
        .chars()
        .take(LONGEST_SHOWN)
        .collect();
    format!("{} ({})", start.replace('\n', "| "), outcome.ending)
}

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Side::Compiler => out.write_str("the compiler"),
            Side::Changes => out.write_str("the names of changed terms"),
            Side::Way(way) => write!(out, "{way:?}"),
            Side::Peer(peer) => write!(out, "{peer:?}"),
        }
    }
}
