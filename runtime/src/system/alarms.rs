//! Time limits on goals. A thread waits for each, and then interrupts the machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::checked;
use crate::arithmetic::evaluate_float;
use crate::machine::{Machine, Outcome, Term};

builtins! {
    /// Starts a time limit inside those that are running; Depth counts those.
    effect "$start_alarm" => start(seconds, depth);
    /// Ends the time limit at Depth, and any inside it.
    effect "$stop_alarm" => stop(depth);
}

pub(super) struct Alarm {
    /// Set by the thread before it interrupts, and cleared when the exception is thrown.
    is_due: Arc<AtomicBool>,
    /// Dropping this ends the thread's wait.
    cancel: mpsc::Sender<()>,
    thread: JoinHandle<()>,
}

/// After an interrupt: whether a time limit caused it, so that `time_limit_exceeded` is due.
pub fn take_due(machine: &Machine) -> bool {
    let system = &machine.services.system;
    let alarms = system.alarms.iter();
    let due = alarms.filter(|alarm| alarm.is_due.swap(false, Ordering::SeqCst));
    due.count() > 0 && !system.is_cancelled.load(Ordering::SeqCst)
}

fn start(machine: &mut Machine, seconds: Term, depth: Term) -> Outcome {
    let limit = evaluate_float(machine, seconds);
    let limit = machine.in_context(functor!("call_with_time_limit", 2), limit)?;
    if limit <= 0.0 {
        return Err(machine.throw(atom!("time_limit_exceeded").term()));
    }
    let limit = Duration::try_from_secs_f64(limit).unwrap_or(Duration::MAX);
    let (cancel, cancelled) = mpsc::channel();
    let is_due = Arc::new(AtomicBool::new(false));
    let flags = [Arc::clone(&is_due), Arc::clone(&machine.interrupt)];
    let thread = thread::Builder::new().stack_size(1 << 16).spawn(move || {
        if cancelled.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
            flags
                .iter()
                .for_each(|flag| flag.store(true, Ordering::SeqCst));
        }
    });
    let thread = checked(machine, seconds, thread)?;
    let alarms = &mut machine.services.system.alarms;
    let outside = Term::count(alarms.len());
    alarms.push(Alarm {
        is_due,
        cancel,
        thread,
    });
    machine.unify(depth, outside)
}

fn stop(machine: &mut Machine, depth: Term) -> Outcome {
    let depth = machine.expect_integer(depth)? as usize;
    let system = &mut machine.services.system;
    let alarms = &mut system.alarms;
    let mut came_late = false;
    for alarm in alarms.drain(depth.min(alarms.len())..) {
        drop(alarm.cancel);
        came_late |= alarm.thread.join().is_ok() && alarm.is_due.load(Ordering::SeqCst);
    }
    // The goal is over, so its interrupt is withdrawn; an outer limit or a cancel must stay.
    if came_late {
        machine.interrupt.store(false, Ordering::SeqCst);
        let requests = alarms.iter().map(|alarm| &alarm.is_due);
        let mut requests = requests.chain([&system.is_cancelled]);
        if requests.any(|is_made| is_made.load(Ordering::SeqCst)) {
            machine.interrupt.store(true, Ordering::SeqCst);
        }
    }
    Ok(())
}
