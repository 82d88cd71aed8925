//! Time limits on goals. One thread waits for the earliest, and then interrupts the machine.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::arithmetic::evaluate_float;
use ferrolog_core::control::MAX_NESTING;
use ferrolog_core::errors::{self, in_context};
use ferrolog_machine::{Machine, Outcome, Roots, ServiceName, Term};

use super::watchdog::Watchdog;

builtins! {
    /// Starts a time limit inside those that are running; Depth counts those.
    effect "$start_alarm" => start(seconds, depth) reaches World [NeedsGeneralCode];
    /// Ends the time limit at Depth, and any inside it.
    effect "$stop_alarm" => stop(depth) reaches World [NeedsGeneralCode];
}

/// The time limits of one thread.
pub static ALARMS: ServiceName<Alarms, { ferrolog_core::slots::ALARMS }> = ServiceName::new();

impl Roots for Alarms {}

#[derive(Default)]
pub struct Alarms {
    /// Set by a cancel, whose interrupt no time limit may take for its own.
    pub is_cancelled: Arc<AtomicBool>,
    /// The deadline of each running limit, outermost first; none if it is too far off.
    running: Vec<Option<Instant>>,
    /// The deadline and depth of those that have not thrown yet.
    pending: BTreeSet<(Instant, usize)>,
    watchdog: Option<Watchdog>,
}

impl Alarms {
    fn earliest(&self) -> Option<Instant> {
        self.pending.first().map(|&(deadline, _)| deadline)
    }

    fn wake_at(&self, deadline: Option<Instant>) {
        if let Some(watchdog) = &self.watchdog {
            watchdog.set(deadline);
        }
    }
}

/// After an interrupt: whether a time limit caused it, so that `time_limit_exceeded` is due. That of
/// a cancel is set again, for every query around this one.
pub fn take_due(machine: &mut Machine) -> bool {
    let is_due = change(machine, |alarms, now| {
        alarms.pending = alarms.pending.split_off(&(now, usize::MAX));
    });
    let is_cancelled = machine.services[&ALARMS]
        .is_cancelled
        .load(Ordering::SeqCst);
    if is_cancelled {
        machine.interrupt.store(true, Ordering::SeqCst);
    }
    is_due && !is_cancelled
}

/// Changes the limits while the watchdog stands still, and says whether one had passed.
fn change(machine: &mut Machine, action: impl FnOnce(&mut Alarms, Instant)) -> bool {
    let alarms = &mut machine.services[&ALARMS];
    alarms.wake_at(None);
    let now = Instant::now();
    let had_passed = alarms.earliest().is_some_and(|deadline| deadline <= now);
    action(alarms, now);
    // Its interrupt is withdrawn, but that of a cancel or of another limit must stay.
    if had_passed {
        machine.interrupt.store(false, Ordering::SeqCst);
        let is_late = alarms.earliest().is_some_and(|deadline| deadline <= now);
        if is_late || alarms.is_cancelled.load(Ordering::SeqCst) {
            machine.interrupt.store(true, Ordering::SeqCst);
        }
    }
    alarms.wake_at(alarms.earliest());
    had_passed
}

fn start(machine: &mut Machine, seconds: Term, depth: Term) -> Outcome {
    let outside = machine.services[&ALARMS].running.len();
    let limit = prepare(machine, seconds, outside);
    let limit = in_context(machine, functor!("call_with_time_limit", 2), limit)?;
    change(machine, |alarms, now| {
        let deadline = now.checked_add(limit);
        alarms.running.push(deadline);
        alarms.pending.extend(deadline.map(|it| (it, outside)));
    });
    machine.unify(depth, Term::count(outside))
}

/// Checks a limit, and that it can be kept.
fn prepare(machine: &mut Machine, seconds: Term, depth: usize) -> Outcome<Duration> {
    let limit = evaluate_float(machine, seconds)?;
    if limit <= 0.0 {
        return Err(machine.throw(atom!("time_limit_exceeded").term()));
    }
    if depth >= MAX_NESTING {
        return Err(errors::resource_error(machine, atom!("nesting")));
    }
    if machine.services[&ALARMS].watchdog.is_none() {
        let watchdog = Watchdog::start(&machine.interrupt);
        let watchdog = watchdog.map_err(|_| errors::resource_error(machine, atom!("threads")))?;
        machine.services[&ALARMS].watchdog = Some(watchdog);
    }
    Ok(Duration::try_from_secs_f64(limit).unwrap_or(Duration::MAX))
}

fn stop(machine: &mut Machine, depth: Term) -> Outcome {
    let depth = expect_integer(machine, depth)? as usize;
    change(machine, |alarms, _| {
        while alarms.running.len() > depth {
            if let Some(deadline) = alarms.running.pop().flatten() {
                alarms.pending.remove(&(deadline, alarms.running.len()));
            }
        }
    });
    Ok(())
}
