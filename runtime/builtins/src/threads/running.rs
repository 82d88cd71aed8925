//! Starting threads, signalling them, and waiting for their end.

use std::collections::VecDeque;
use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ferrolog_core::arithmetic::evaluate_float;
use ferrolog_core::control::{Query, Solution};
use ferrolog_core::errors::{self, in_context};
use ferrolog_core::{steps, turns};
use ferrolog_machine::{Atom, Exit, Machine, Outcome, Stop, StoredTerm, Term, headroom};

use super::{Kind, THREADS, Waiters, expect, mutexes, name_of, new_alias, queues};
use crate::system::alarms::ALARMS;
use crate::terms::globals::share_flags;

builtins! {
    /// Calls a copy of Goal on a new thread. Thread is its alias, or is unbound.
    effect "$thread_create" => thread_create(goal as '0', detached, thread) reaches World [NeedsGeneralCode];
    /// Thread is the one that runs this goal; the first is `main`.
    effect "thread_self" => thread_self(thread);
    /// Thread has ended with Status, and is forgotten. If not, its end will wake this thread.
    effect "$try_join" => try_join(thread, status) reaches World;
    /// Thread will be forgotten when it ends, and cannot be joined.
    effect "thread_detach" => thread_detach(thread) reaches World;
    /// Thread calls a copy of Goal as soon as it can, and then goes on unless that throws.
    effect "thread_signal" => thread_signal(thread, goal as '0') reaches World [NeedsGeneralCode];
    /// Threads lists `thread(Thread, Status, Detached)` for each that is not forgotten.
    effect "$threads" => list_threads(threads) reaches World [MakesVariables, MakesNumbers];
    /// Waits to be woken, for at most Seconds, which may be `infinite`. It may return sooner.
    control "$await" => await_waking(seconds) reaches World;
}

/// The native stack of a thread, half of which is for specialised code.
const STACK_BYTES: usize = 16 << 20;
/// What the cleanup handlers of a thread that has been stopped get, all together.
const LAST_STEPS: u64 = 10_000;

const KIND: Kind<Thread> = |it| &mut it.threads;

#[derive(Default)]
pub(super) struct Thread {
    /// How it has ended. Without room for that, it is taken to have run out of memory.
    status: Option<Option<Arc<StoredTerm>>>,
    is_detached: bool,
    signals: VecDeque<StoredTerm>,
    joiners: Waiters,
}

impl Thread {
    pub fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        let status = self.status.iter().flatten().map(|it| &**it);
        status
            .chain(&self.signals)
            .for_each(|it| it.visit_atoms(visit));
    }
}

fn record(machine: &mut Machine, number: u64) -> Outcome<&mut Thread> {
    machine.services[&THREADS]
        .threads
        .get(number)
        .ok_or(Stop::Fail)
}

fn cancellation(machine: &Machine) -> Arc<AtomicBool> {
    Arc::clone(&machine.services[&ALARMS].is_cancelled)
}

fn begin(machine: &mut Machine) -> Outcome {
    if !turns::has_begun(machine) {
        share_flags(machine)?;
        turns::begin(machine, cancellation, next_signal);
    }
    Ok(())
}

fn thread_create(machine: &mut Machine, goal: Term, detached: Term, thread: Term) -> Outcome {
    let started = start(machine, goal, detached == atom!("true").term(), thread);
    let number = in_context(machine, functor!("thread_create", 3), started)?;
    let name = name_of(machine, KIND, number);
    machine.unify(thread, name)
}

fn start(machine: &mut Machine, goal: Term, is_detached: bool, name: Term) -> Outcome<u64> {
    let alias = new_alias(machine, KIND, name)?;
    new_alias(machine, queues::KIND, name)?;
    let goal = machine.store(goal)?;
    machine.expect_room(headroom::has(2 * STACK_BYTES))?;
    begin(machine)?;
    let refusal = |machine: &mut Machine| errors::resource_error(machine, atom!("threads"));
    let mut child = turns::admit(machine, cancellation).ok_or_else(|| refusal(machine))?;
    child.native_stack = STACK_BYTES / 2;
    let number = turns::current(&child);
    let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
    if builder.spawn(move || live(&mut child, &goal)).is_err() {
        turns::withdraw(machine, number);
        return Err(refusal(machine));
    }
    // The turn is still this thread's, so the new one cannot have missed its record.
    let all = &mut machine.services[&THREADS];
    let thread = Thread {
        is_detached,
        ..Thread::default()
    };
    all.threads.add(number.into(), alias, thread);
    all.queues.add(number.into(), alias, Default::default());
    Ok(number.into())
}

/// The whole life of a thread.
fn live(machine: &mut Machine, goal: &StoredTerm) {
    // After a panic in the host's reader or writer, the others still need their turns.
    let status = catch_unwind(AssertUnwindSafe(|| solve(machine, goal))).unwrap_or_default();
    let number = turns::current(machine).into();
    mutexes::unlock_all(machine);
    queues::remove(machine, number);
    if let Ok(thread) = record(machine, number) {
        thread.status = Some(status.map(Arc::new));
        let (joiners, is_detached) = (take(&mut thread.joiners), thread.is_detached);
        joiners.wake(machine);
        if is_detached {
            machine.services[&THREADS].threads.remove(number);
        }
    }
    turns::leave(machine);
}

/// Runs a thread's goal, and returns its status.
fn solve(machine: &mut Machine, goal: &StoredTerm) -> Option<StoredTerm> {
    let goal = machine.load(goal).ok()?;
    let (mut query, is_cancelled) = (
        Query::start(machine, goal, Term::NIL),
        cancellation(machine),
    );
    let solution = loop {
        match query.next(machine) {
            Solution::Interrupted if !is_cancelled.load(Ordering::SeqCst) => {}
            solution => break solution,
        }
    };
    let status = status_of(machine, solution);
    let status = machine.store(status).ok();
    match solution {
        Solution::Halt(status) => turns::halt(machine, status),
        Solution::Interrupted | Solution::Aborted => {
            is_cancelled.store(false, Ordering::SeqCst);
            machine.interrupt.store(false, Ordering::SeqCst);
            steps::reset(machine, Some(LAST_STEPS));
            query.close(machine);
        }
        // Only a ball brings atoms of its own, and unwinding has run the handlers that could sweep them.
        _ => query.close(machine),
    }
    status
}

fn status_of(machine: &mut Machine, solution: Solution) -> Term {
    let heap = &mut machine.heap;
    let ball = match solution {
        Solution::Found => return atom!("true").term(),
        Solution::Exhausted => return atom!("false").term(),
        Solution::Exception(ball) => ball,
        _ => heap.new_compound(atom!("unwind"), &[atom!("abort").term()]),
    };
    let unwound = heap.as_compound(ball, atom!("unwind"));
    match unwound.and_then(|[it]| heap.as_compound(it, atom!("thread_exit"))) {
        Some([result]) => heap.new_compound(atom!("exited"), &[result]),
        None => heap.new_compound(atom!("exception"), &[ball]),
    }
}

fn thread_self(machine: &mut Machine, thread: Term) -> Outcome {
    let name = name_of(machine, KIND, turns::current(machine).into());
    machine.unify(thread, name)
}

fn status(machine: &mut Machine, number: u64) -> Outcome<Option<Term>> {
    Ok(match record(machine, number)?.status.clone() {
        None => None,
        Some(Some(stored)) => Some(machine.load(&stored)?),
        Some(None) => {
            machine.out_of_memory();
            Some(status_of(machine, Solution::Exception(machine.ball)))
        }
    })
}

fn try_join(machine: &mut Machine, thread: Term, result: Term) -> Outcome {
    let joined = join(machine, thread);
    let status = in_context(machine, functor!("thread_join", 2), joined)?;
    machine.unify(result, status)
}

fn join(machine: &mut Machine, thread: Term) -> Outcome<Term> {
    let (number, own) = (expect(machine, KIND, thread)?, turns::current(machine));
    if number == 0 || number == own.into() || record(machine, number)?.is_detached {
        return Err(errors::permission_error(
            machine,
            atom!("join"),
            atom!("thread"),
            thread,
        ));
    }
    let Some(status) = status(machine, number)? else {
        record(machine, number)?.joiners.add(own);
        return Err(Stop::Fail);
    };
    machine.services[&THREADS].threads.remove(number);
    Ok(status)
}

fn thread_detach(machine: &mut Machine, thread: Term) -> Outcome {
    let number = expect(machine, KIND, thread)?;
    let thread = record(machine, number)?;
    thread.is_detached = true;
    if thread.status.is_some() {
        machine.services[&THREADS].threads.remove(number);
    }
    Ok(())
}

fn thread_signal(machine: &mut Machine, thread: Term, goal: Term) -> Outcome {
    let number = expect(machine, KIND, thread)?;
    if record(machine, number)?.status.is_some() {
        return Err(errors::existence_error(machine, atom!("thread"), thread));
    }
    let stored = machine.store(goal)?;
    begin(machine)?;
    record(machine, number)?.signals.push_back(stored);
    turns::signal(machine, number as u32);
    machine.request_safe_point();
    Ok(())
}

/// All that have come, as one goal, so that none starts in the middle of an earlier one.
fn next_signal(machine: &mut Machine) -> Option<Term> {
    let signals = take(
        &mut record(machine, turns::current(machine).into())
            .ok()?
            .signals,
    );
    let mut all = None;
    for stored in signals.iter().rev() {
        let goal = machine.load(stored).ok()?;
        let goal = machine.heap.new_compound(atom!("ignore"), &[goal]);
        all = Some(all.map_or(goal, |later| {
            machine.heap.new_compound(atom!(","), &[goal, later])
        }));
    }
    all
}

fn list_threads(machine: &mut Machine, list: Term) -> Outcome {
    let mut rows = Vec::new();
    for number in Vec::from_iter(machine.services[&THREADS].threads.entries.keys().copied()) {
        let status = status(machine, number)?.unwrap_or(atom!("running").term());
        let detached = if record(machine, number)?.is_detached {
            atom!("true")
        } else {
            atom!("false")
        };
        let row = [name_of(machine, KIND, number), status, detached.term()];
        rows.push(machine.heap.new_compound(atom!("thread"), &row));
    }
    let rows = machine.heap.new_list(&rows);
    machine.unify(list, rows)
}

fn await_waking(machine: &mut Machine, seconds: Term) -> Exit {
    let most = match seconds.as_atom() {
        Some(atom!("infinite")) => None,
        _ => Duration::try_from_secs_f64(evaluate_float(machine, seconds)?.max(0.0)).ok(),
    };
    turns::wait(machine, most.and_then(|it| Instant::now().checked_add(it)));
    machine.proceed()
}
