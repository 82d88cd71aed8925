//! What a batch of random programs is linked against, under the name of the runtime. Cargo may
//! keep several builds of the runtime, and only through this crate is the right one found.
//!
//! The executable takes a [`Way`], a file of [`Job`]s and its patience in seconds. Each job runs
//! on a new machine, between a line that starts with [`STARTED`] and one with [`ENDED`].

mod way;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use ferrolog_core::control::{Query, Solution};
use ferrolog_core::flags::FLAGS;
use ferrolog_core::{streams, text};
use ferrolog_machine::probes::{self, Record};
use ferrolog_machine::{Machine, Program};

pub use ferrolog_runtime::*;
pub use way::{Job, Length, Way};

/// The file that holds a batch.
pub const SOURCE: &str = "batch.pl";
/// Starts the line with a job's number.
pub const STARTED: &str = "\n@started ";
/// Starts the line with how it ended, its steps, and a digest of the paths that it took.
pub const ENDED: &str = "\n@ended ";
/// Starts a line with how often a path was taken, and its name.
pub const COUNTED: &str = "\n@counted ";
/// The exit status after a job that did not end.
pub const HANG_STATUS: i32 = 3;

/// The interpreter gets this fraction of the patience, since one step can do any amount of work.
const INTERPRETER_SHARE: u32 = 20;

/// A job that has started: its machine's interrupt, and after how long it is raised.
type Started = (Arc<AtomicBool>, Duration);

pub fn main(compiled: &'static Program) {
    let arguments: Vec<String> = env::args().collect();
    let [_, way, jobs, patience] = arguments.as_slice() else {
        panic!("expected a way, a file of jobs and a number of seconds");
    };
    let way = Way::from_name(way).expect("the name of a way");
    let jobs = fs::read_to_string(jobs).expect("a file of jobs");
    let patience = Duration::from_secs(patience.parse().expect("a number of seconds"));
    let program = match way {
        Way::Interpreted => ferrolog_loader::load_program(&[SOURCE.into()], compiled.dialect)
            .unwrap_or_else(|diagnostics| panic!("{diagnostics}"))
            .into_interpreted(),
        _ => compiled,
    };
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new()
        .stack_size(way.thread_stack())
        .spawn(move || {
            jobs.lines()
                .for_each(|line| run(program, way, line, patience, &sender))
        });
    watch(&receiver, patience);
    worker.expect("a thread").join().expect("the jobs end");
}

/// Interrupts the jobs that ask for it, and ends the process when one takes too long.
fn watch(receiver: &Receiver<Started>, patience: Duration) {
    let (mut job, mut since) = (None::<Started>, Instant::now());
    loop {
        match receiver.recv_timeout(Duration::from_millis(2)) {
            Ok(started) => (job, since) = (Some(started), Instant::now()),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) if since.elapsed() > patience => {
                process::exit(HANG_STATUS)
            }
            Err(RecvTimeoutError::Timeout) => job
                .iter()
                .filter(|(_, wait)| since.elapsed() >= *wait)
                .for_each(|(flag, _)| flag.store(true, Ordering::Relaxed)),
        }
    }
}

fn run(
    program: &'static Program,
    way: Way,
    line: &str,
    patience: Duration,
    watcher: &Sender<Started>,
) {
    let job = Job::parse(line).expect("a job");
    println!("{STARTED}{}", job.number);
    probes::follow(way.plan(&job));
    let mut machine = ferrolog_loader::new_machine(program);
    ferrolog_loader::start(&mut machine);
    way.prepare(&mut machine, &job);
    let wait = match (job.length, way) {
        (Length::Endless, _) => Duration::ZERO,
        (Length::Finite, Way::Interpreted) => patience / INTERPRETER_SHARE,
        _ => Duration::MAX,
    };
    watcher
        .send((Arc::clone(&machine.interrupt), wait))
        .expect("the watcher listens");
    probes::follow(way.plan(&job));
    let ending = match solve(&mut machine, &job.goal) {
        Solution::Found => "finished",
        Solution::Interrupted => "interrupted",
        _ => "broken",
    };
    streams::flush_streams(&mut machine).expect("output can be written");
    report(ending, &probes::record(std::mem::take));
}

/// Runs the text of a goal to its first solution, and leaves the query open.
pub fn solve(machine: &mut Machine, goal: &str) -> Solution {
    let tree = ferrolog_syntax::parse_term(goal, &machine.services[&FLAGS].syntax);
    let tree = tree.unwrap_or_else(|error| panic!("{goal}: {error}"));
    let (goal, _) = text::term_from_tree(machine, &tree).expect("room for a goal");
    Query::start(machine, goal, goal).next(machine)
}

fn report(ending: &str, record: &Record) {
    let kinds = [
        ("", &record.paths),
        ("bail at ", &record.bails),
        ("forced bail at ", &record.forced_bails),
    ];
    let mut counts = BTreeMap::new();
    for (prefix, of_kind) in kinds {
        counts.extend(
            of_kind
                .iter()
                .map(|(name, count)| (format!("{prefix}{name}"), count)),
        );
    }
    let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(&counts);
    let line = |(name, count): (&String, &&u64)| format!("{COUNTED}{count} {name}");
    let lines: String = counts.iter().map(line).collect();
    println!("{ENDED}{ending} {} {digest}{lines}", record.steps);
}
