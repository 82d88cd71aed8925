//! The timers behind `call_with_time_limit/2`.
//!
//! Each is a sleeping thread that interrupts the machine, so running code polls no clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::arithmetic::evaluate_float;
use crate::machine::{Machine, Outcome, Term};

builtins! {
    /// Makes the program throw `time_limit_exceeded` after Seconds.
    effect "$start_alarm" => start_alarm(seconds);
    /// Removes the newest alarm.
    effect "$stop_alarm" => stop_alarm();
}

const TIMER_STACK_BYTES: usize = 64 << 10;

pub(super) struct Alarm {
    /// Dropping this ends the thread.
    cancel: Sender<()>,
    timer: JoinHandle<()>,
    /// The time is up, and the exception has not been thrown yet.
    ringing: Arc<AtomicBool>,
}

fn start_alarm(machine: &mut Machine, seconds: Term) -> Outcome {
    let seconds = evaluate_float(machine, seconds)?.max(0.0);
    let delay = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let (cancel, cancelled) = mpsc::channel();
    let ringing = Arc::new(AtomicBool::new(false));
    let (bell, interrupt) = (Arc::clone(&ringing), Arc::clone(&machine.interrupt));
    let timer = thread::Builder::new()
        .stack_size(TIMER_STACK_BYTES)
        .spawn(move || {
            if cancelled.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
                bell.store(true, Ordering::SeqCst);
                interrupt.store(true, Ordering::SeqCst);
            }
        })
        .map_err(|_| machine.resource_error(atom!("threads")))?;
    machine.services.control.alarms.push(Alarm {
        cancel,
        timer,
        ringing,
    });
    Ok(())
}

fn stop_alarm(machine: &mut Machine) -> Outcome {
    if let Some(alarm) = machine.services.control.alarms.pop() {
        drop(alarm.cancel);
        _ = alarm.timer.join();
        // It rang too late to matter, and must not pass for an interrupt from outside.
        if alarm.ringing.load(Ordering::SeqCst) {
            machine
                .interrupt
                .store(any_rings(machine), Ordering::SeqCst);
        }
    }
    Ok(())
}

fn any_rings(machine: &Machine) -> bool {
    let mut alarms = machine.services.control.alarms.iter();
    alarms.any(|alarm| alarm.ringing.load(Ordering::SeqCst))
}

/// Throws `time_limit_exceeded` if an alarm caused the interrupt, and says whether one did.
pub(super) fn throw_if_ringing(machine: &mut Machine) -> bool {
    let mut alarms = machine.services.control.alarms.iter();
    let rang = alarms.any(|alarm| alarm.ringing.swap(false, Ordering::SeqCst));
    if rang {
        machine
            .interrupt
            .store(any_rings(machine), Ordering::SeqCst);
        _ = machine.throw(atom!("time_limit_exceeded").term());
    }
    rang
}
