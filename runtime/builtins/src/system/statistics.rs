//! The time and the memory that a program has used.

use std::time::{Duration, Instant};

use cpu_time as user_time;
use ferrolog_core::answers::{Listed, each_of};
use ferrolog_core::arithmetic::Number;
use ferrolog_core::errors::{self};
use ferrolog_core::turns;
use ferrolog_core::{clock, streams};
use ferrolog_machine::{Atom, Exit, Machine, Outcome, Term};

use super::unify_integer;
use crate::system::SYSTEM;

builtins! {
    /// Value is the present figure for Key: `runtime`, `cputime`, `walltime`, `global_stack` and so on.
    effect_generator "statistics" => statistics(key, value) reaches World;
    /// The processor time used so far, in milliseconds.
    effect "cpu_time" => cpu_time(milliseconds) reaches World;
    /// The same as `cpu_time/1`: time in the operating system is not told apart.
    effect "user_time" => user_time(milliseconds) reaches World;
    /// Always 0; see `user_time/1`.
    effect "system_time" => system_time(milliseconds) reaches World;
    /// The time since the engine started, in milliseconds.
    effect "real_time" => real_time(milliseconds) reaches World;
    /// Stamp is the seconds since the start of 1970, as a float.
    effect "get_time" => get_time(stamp) reaches World;
    /// Flushes output and waits.
    control "sleep" => sleep(seconds) reaches World;
}

/// The keys that GNU Prolog enumerates.
const LISTED_KEYS: [Atom; 9] = [
    atom!("user_time"),
    atom!("system_time"),
    atom!("cpu_time"),
    atom!("real_time"),
    atom!("local_stack"),
    atom!("global_stack"),
    atom!("trail_stack"),
    atom!("cstr_stack"),
    atom!("atoms"),
];

pub(super) struct Timers {
    start: clock::Stopwatch,
    /// The last reading of each key that reports a difference.
    readings: Vec<(Atom, i64)>,
}

impl Default for Timers {
    fn default() -> Timers {
        Timers {
            start: clock::Stopwatch::start(),
            readings: Vec::new(),
        }
    }
}

impl Timers {
    /// The reading, and how far it is past the one before.
    fn lap(&mut self, key: Atom, reading: i64) -> [i64; 2] {
        let last = self.readings.iter().position(|(timer, _)| *timer == key);
        let last = last.map_or(0, |index| self.readings.swap_remove(index).1);
        self.readings.push((key, reading));
        [reading, reading - last]
    }
}

enum Figure {
    Pair([i64; 2]),
    Triple([i64; 3]),
    Count(usize),
    Seconds(Duration),
}

fn milliseconds(time: Duration) -> i64 {
    time.as_millis() as i64
}

fn figure(machine: &mut Machine, key: Atom) -> Option<Figure> {
    use Figure::{Count, Pair, Seconds};
    let choices = machine.program.dialect.choices();
    let (local, trail) = (machine.stack_bytes(), machine.trail_bytes());
    let (heap, free) = (
        machine.heap.bytes(),
        machine.memory_left().min(Term::MAX_INT as usize) as i64,
    );
    let area = |used: usize| Pair([used as i64, free]);
    let collector = machine.collection_statistics();
    let timers = &mut machine.services[&SYSTEM].timers;
    let (elapsed, processor) = (timers.start.elapsed(), clock::processor_time());
    Some(match key {
        atom!("runtime") | atom!("user_time") => {
            Pair(timers.lap(atom!("runtime"), milliseconds(processor)))
        }
        atom!("cpu_time") | atom!("total_runtime") => {
            Pair(timers.lap(key, milliseconds(processor)))
        }
        atom!("system_time") => Pair([0, 0]),
        atom!("real_time") if choices.real_time_since_epoch => {
            Pair(timers.lap(key, clock::since_epoch().as_secs() as i64))
        }
        atom!("real_time") | atom!("walltime") => Pair(timers.lap(key, milliseconds(elapsed))),
        atom!("cputime") | atom!("process_cputime") => Seconds(processor),
        atom!("epoch") | atom!("process_epoch") => {
            Seconds(clock::since_epoch().saturating_sub(elapsed))
        }
        // Compiled code counts no calls.
        atom!("inferences") => Count(0),
        atom!("local_stack") => area(local),
        atom!("global_stack") => area(heap),
        atom!("trail_stack") => area(trail),
        // Constraints live on the heap.
        atom!("cstr_stack") => area(0),
        atom!("memory") | atom!("core") => area(machine.memory_in_use()),
        atom!("program") | atom!("program_space") => area(machine.charged),
        atom!("local") | atom!("localused") => Count(local),
        atom!("global") | atom!("globalused") => Count(heap),
        atom!("trail") | atom!("trailused") => Count(trail),
        atom!("heapused") => Count(machine.charged + machine.atoms.bytes()),
        atom!("garbage_collection") => Figure::Triple([
            collector.collections as i64,
            collector.freed_bytes as i64,
            milliseconds(collector.time),
        ]),
        atom!("collections") => Count(collector.collections as usize),
        atom!("collected") => Count(collector.freed_bytes as usize),
        atom!("stack") => Count(local + heap + trail),
        atom!("stack_limit") => Count(machine.memory_limit.min(Term::MAX_INT as usize)),
        atom!("atoms") if choices.atoms_statistic_is_count => Count(machine.atoms.iter().count()),
        atom!("atoms") => {
            let count = machine.atoms.iter().count() as i64;
            Pair([count, i64::from(Atom::LIMIT) - count])
        }
        _ => return None,
    })
}

fn reading(machine: &mut Machine, key: Term) -> Outcome<Term> {
    let value = match key.as_atom().and_then(|key| figure(machine, key)) {
        Some(Figure::Pair(pair)) => machine.heap.new_list(&pair.map(Term::int)),
        Some(Figure::Triple(triple)) => machine.heap.new_list(&triple.map(Term::int)),
        Some(Figure::Count(count)) => Term::count(count),
        Some(Figure::Seconds(time)) => machine.heap.new_float(time.as_secs_f64()),
        None => return Err(errors::domain_error(machine, atom!("statistics_key"), key)),
    };
    Ok(machine.heap.new_cons(key, value))
}

fn statistics(machine: &mut Machine, key: Term, value: Term) -> Outcome<Listed> {
    let keys = if key.is_var() {
        &LISTED_KEYS.map(Atom::term)[..]
    } else {
        &[key]
    };
    let readings: Outcome<Vec<Term>> = keys.iter().map(|&key| reading(machine, key)).collect();
    let readings = readings?;
    let pattern = machine.heap.new_cons(key, value);
    each_of(machine, pattern, &readings)
}

fn cpu_time(machine: &mut Machine, time: Term) -> Outcome {
    unify_integer(machine, time, milliseconds(clock::processor_time()))
}

fn system_time(machine: &mut Machine, time: Term) -> Outcome {
    unify_integer(machine, time, 0)
}

fn real_time(machine: &mut Machine, time: Term) -> Outcome {
    let elapsed = machine.services[&SYSTEM].timers.start.elapsed();
    unify_integer(machine, time, milliseconds(elapsed))
}

fn get_time(machine: &mut Machine, stamp: Term) -> Outcome {
    let now = machine.heap.new_float(clock::since_epoch().as_secs_f64());
    machine.unify(stamp, now)
}

/// It goes to a safe point now and then, with the time that is left as its argument.
fn sleep(machine: &mut Machine, seconds: Term) -> Exit {
    let length = sleep_length(machine, seconds);
    let length = errors::in_context(machine, functor!("sleep", 1), length)?;
    let start = Instant::now();
    turns::wait(machine, start.checked_add(length));
    let Some(left) = length.checked_sub(start.elapsed()) else {
        return machine.proceed();
    };
    machine.registers[0] = machine.heap.new_float(left.as_secs_f64());
    Err(machine.pause(entry::sleep, 1))
}

fn sleep_length(machine: &mut Machine, seconds: Term) -> Outcome<Duration> {
    let number = Number::from_term(&machine.heap, seconds);
    let length = number
        .ok_or_else(|| errors::expected(machine, atom!("number"), seconds))?
        .to_float(machine)?;
    if length < 0.0 && machine.program.dialect.choices().sleep_checks_sign {
        return Err(errors::domain_error(
            machine,
            atom!("not_less_than_zero"),
            seconds,
        ));
    }
    streams::flush_streams(machine)?;
    Ok(Duration::try_from_secs_f64(length.max(0.0)).unwrap_or(Duration::MAX))
}
