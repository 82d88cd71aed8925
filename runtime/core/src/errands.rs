//! Work on huge integers, which has no safe point, done so that an interrupt need not wait for it.
//!
//! The work goes to a thread of its own. An interrupt abandons it: the thread runs to its end
//! unheard, and the built-in throws a ball that [`Query`](super::Query) takes for the interrupt.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ferrolog_machine::{Machine, Outcome, Stop, Term};

use crate::{errors, rights, steps};

/// Fewer operations on words than this take a tenth of a second at most.
const LONG: u64 = 1 << 26;
const OPERATIONS_PER_STEP: u64 = 256;
/// Whoever sets an interrupt rings no bell.
pub const LOOK_FOR_INTERRUPT: Duration = Duration::from_millis(20);

pub const ABANDONED: Term = atom!("$abandoned").term();

/// The flag of an interrupt, unless none can come because nobody else holds it.
#[inline]
pub fn watched_interrupt(machine: &Machine) -> Option<Arc<AtomicBool>> {
    (Arc::strong_count(&machine.interrupt) > 1).then(|| Arc::clone(&machine.interrupt))
}

/// The result of work that takes up to `cost` operations on words; `None` after an interrupt.
#[inline]
pub fn try_errand<T: Send + 'static>(
    machine: &Machine,
    cost: u64,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    if cost < LONG || watched_interrupt(machine).is_none() {
        return Some(work());
    }
    send_away(machine, Box::new(work))
}

/// As `try_errand`, passing the interrupt on.
#[inline]
pub fn errand<T: Send + 'static>(
    machine: &mut Machine,
    cost: u64,
    work: impl FnOnce() -> T + Send + 'static,
) -> Outcome<T> {
    if cost >= OPERATIONS_PER_STEP {
        pay(machine, cost)?;
    }
    try_errand(machine, cost, work).ok_or_else(|| abandon(machine))
}

/// A guest starts no work that would outlive its query.
#[inline(never)]
fn pay(machine: &mut Machine, cost: u64) -> Outcome {
    if !steps::pay(machine, cost / OPERATIONS_PER_STEP) {
        Err(abandon(machine))
    } else if cost >= LONG && rights::is_guest(machine) {
        Err(errors::resource_error(machine, atom!("integer_size")))
    } else {
        Ok(())
    }
}

/// Stops a built-in whose errand or wait was interrupted.
pub fn abandon(machine: &mut Machine) -> Stop {
    machine.throw(ABANDONED)
}

#[cold]
fn send_away<T: Send + 'static>(
    machine: &Machine,
    work: Box<dyn FnOnce() -> T + Send>,
) -> Option<T> {
    let is_interrupted = || machine.interrupt.load(Ordering::Relaxed);
    if is_interrupted() {
        return None;
    }
    let (order, orders) = mpsc::channel::<Box<dyn FnOnce() -> T + Send>>();
    let (result, results) = mpsc::channel();
    let serve = move || orders.recv().is_ok_and(|work| result.send(work()).is_ok());
    if thread::Builder::new().spawn(serve).is_err() {
        return Some(work());
    }
    order.send(work).ok()?;
    loop {
        match results.recv_timeout(LOOK_FOR_INTERRUPT) {
            Err(RecvTimeoutError::Timeout) if !is_interrupted() => {}
            outcome => return outcome.ok(),
        }
    }
}
