//! Threads over one database.
//!
//! Each thread has its own machines. What they share, the atoms made at run time and the services
//! of [`slots::is_lent`], is *moved* to the thread whose turn it is, so no two can touch it at once.
//! A thread waits for a turn when it first needs something that is not there, wherever that is. It
//! ends the turn only at a safe point, when another has asked, or to wait. Code that needs nothing
//! shared therefore runs beside the holder, and a program with one thread never finds anything missing.

mod lock;
mod sweeps;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ferrolog_machine::{Machine, Roots, ServiceName, Term};
use lock::{Member, Seat, State};
pub(crate) use sweeps::collecting;

use crate::database::{self, DATABASE};
use crate::errands::LOOK_FOR_INTERRUPT;
use crate::streams::STREAMS;
use crate::{family, hooks, slots, steps};

/// A goal that runs those that other threads have sent to this one.
pub type Signals = fn(&mut Machine) -> Option<Term>;

/// Nothing, until the program starts a thread.
#[derive(Default)]
struct Turns(Option<(Seat, Signals)>);

impl Roots for Turns {}

static TURNS: ServiceName<Turns, { slots::TURNS }> = ServiceName::new();

#[inline]
fn seat(machine: &Machine) -> Option<&Seat> {
    machine.services[&TURNS].0.as_ref().map(|it| &it.0)
}

/// The number of the running thread. The first has zero.
pub fn current(machine: &Machine) -> u32 {
    family::running(machine).thread()
}

/// Whether the program has ever had a second thread.
#[inline]
pub fn has_begun(machine: &Machine) -> bool {
    seat(machine).is_some()
}

/// Whether the shared services can be used without waiting.
pub(crate) fn has_services(machine: &Machine) -> bool {
    machine.services.has(slots::DATABASE) || seat(machine).is_none()
}

fn current_streams(machine: &Machine) -> [crate::streams::StreamId; 2] {
    let streams = &machine.services[&STREAMS];
    [streams.current_input, streams.current_output]
}

fn member(machine: &Machine, is_cancelled: &Arc<AtomicBool>, parent: &Machine) -> Member {
    Member {
        attention: Arc::clone(&machine.attention),
        interrupt: Arc::clone(&machine.interrupt),
        is_cancelled: Arc::clone(is_cancelled),
        bell: Arc::default(),
        is_woken: false,
        has_signal: false,
        halt: None,
        holdings: None,
        streams: current_streams(parent),
    }
}

fn take_seat(machine: &mut Machine, seat: Seat, signals: Signals) {
    let (one, other) = (seat.clone(), seat.clone());
    let lend = move |slot| slots::is_lent(slot).then(|| one.borrow_services())?;
    machine.services.lender = Some(Box::new(lend));
    machine.atoms.lender = Some(Box::new(move || other.borrow_atoms()));
    machine.services[&TURNS].0 = Some((seat, signals));
    family::set_elsewhere(machine, None);
}

/// Gives the flag that keeps a machine's interrupt in force.
pub type Cancellation = fn(&Machine) -> Arc<AtomicBool>;

/// Has the first thread take turns from now on.
pub fn begin(machine: &mut Machine, cancellation: Cancellation, signals: Signals) {
    let first = member(machine, &cancellation(machine), machine);
    let state = Arc::new(Mutex::new(State::new(first)));
    machine.services[&STREAMS].while_away = Some(|machine, work| while_away(machine, work));
    take_seat(machine, Seat { state, number: 0 }, signals);
}

/// The machine for a new thread, under the same limits. It has to [`leave`] in the end.
pub fn admit(machine: &mut Machine, cancellation: Cancellation) -> Option<Box<Machine>> {
    let (own, signals) = machine.services[&TURNS].0.clone()?;
    let mut child = hooks::of(machine).new_machine(machine.program);
    child.services.take(slots::is_lent);
    child.atoms = machine.atoms.companion();
    child.memory_limit = machine.memory_limit;
    steps::reset(&mut child, steps::left(machine));
    let entry = member(&child, &cancellation(&child), machine);
    let mut state = own.lock();
    let number = state.made.checked_add(1).filter(|&it| it < 1 << 28)?;
    // It would miss a request to stop that its parent has not yet obeyed.
    if own.member(&mut state).is_cancelled.load(Ordering::SeqCst) {
        cancel(&entry);
    }
    state.made = number;
    state.members.insert(number, entry);
    drop(state);
    family::found(&mut child, number);
    take_seat(&mut child, Seat { number, ..own }, signals);
    Some(child)
}

/// Forgets a thread that was admitted, and could not be started.
pub fn withdraw(machine: &Machine, thread: u32) {
    seat(machine).map(|seat| seat.lock().members.remove(&thread));
}

/// Ends the running thread's part. Its machine can only be dropped afterwards.
pub fn leave(machine: &mut Machine) {
    let Some(seat) = seat(machine).cloned() else {
        return;
    };
    database::locals::forget_thread(machine, seat.number);
    end_turn(machine, false);
    seat.lock().members.remove(&seat.number);
}

/// Gives back whatever the thread has borrowed, and maybe tells what it holds.
fn end_turn(machine: &mut Machine, tells: bool) {
    let Some(seat) = seat(machine).cloned() else {
        return;
    };
    let has_services = {
        let state = seat.lock();
        state.is_turn_of(seat.number) && state.services.is_none()
    };
    let services = has_services.then(|| {
        machine.charged -= std::mem::take(&mut machine.services[&DATABASE].charged);
        (
            current_streams(machine),
            machine.services.take(slots::is_lent),
        )
    });
    let atoms = machine.atoms.give_back();
    let holdings = tells.then(|| sweeps::holdings(machine));
    let mut state = seat.lock();
    if let Some((streams, services)) = services {
        seat.member(&mut state).streams = streams;
        state.services = Some(services);
    }
    if atoms.is_some() {
        state.atoms = atoms;
    }
    if holdings.is_some() {
        seat.member(&mut state).holdings = holdings;
    }
    if state.is_turn_of(seat.number) {
        state.end_turn();
    }
}

/// Whether a sweep is waiting to hear from this thread.
fn is_asked(seat: &Seat, state: &mut State) -> bool {
    state.sweepers > 0 && seat.member(state).holdings.is_none()
}

/// Lets the others run while this thread's host has control. No code is running on its machine.
#[inline]
pub fn stand_aside(machine: &mut Machine) {
    /// Listing what more than this holds would slow every answer.
    const SMALL: usize = 1 << 20;
    if let Some(seat) = seat(machine) {
        let has_company = seat.lock().members.len() > 1;
        if has_company {
            end_turn(
                machine,
                machine.heap.bytes() + machine.stack_bytes() < SMALL,
            );
        }
    }
}

/// Lets the others run during work that may block, in the middle of any built-in. What the code around
/// it holds cannot be listed, so no atom or routine is freed meanwhile.
pub fn while_away<T>(machine: &mut Machine, work: impl FnOnce() -> T) -> T {
    if seat(machine).is_none_or(|it| it.lock().members.len() == 1) {
        return work();
    }
    machine.services[&DATABASE].threads_away += 1;
    end_turn(machine, false);
    let result = work();
    machine.services[&DATABASE].threads_away -= 1;
    result
}

/// At a safe point, serves [`Machine::attention`], which has been cleared. Gives any goal that
/// another thread wants this one to call.
pub(crate) fn attend(machine: &mut Machine) -> Option<Term> {
    let (seat, signals) = machine.services[&TURNS].0.clone()?;
    let mut state = seat.lock();
    let tells = is_asked(&seat, &mut state);
    let has_signal = std::mem::take(&mut seat.member(&mut state).has_signal);
    drop(state);
    end_turn(machine, tells);
    has_signal.then(|| signals(machine))?
}

/// Lets the others run until this thread is woken, a deadline passes, or a safe point is due. It may
/// return for no reason. The caller is a control built-in, whose terms are all in its registers.
pub fn wait(machine: &mut Machine, deadline: Option<Instant>) {
    let pause = || {
        let left = deadline.map(|it| it.saturating_duration_since(Instant::now()));
        left.unwrap_or(Duration::MAX).min(LOOK_FOR_INTERRUPT)
    };
    machine.request_safe_point();
    let Some(seat) = seat(machine).cloned() else {
        if !machine.interrupt.load(Ordering::Relaxed) {
            std::thread::sleep(pause());
        }
        return;
    };
    let tells = is_asked(&seat, &mut seat.lock());
    end_turn(machine, tells);
    let mut state = seat.lock();
    // Under a budget, waiting has to spend it.
    for _ in 0..steps::left(machine).map_or(u64::MAX, |_| 1) {
        let is_due = [&machine.interrupt, &machine.attention].map(|it| it.load(Ordering::Relaxed));
        if seat.member(&mut state).is_woken || is_due.contains(&true) || pause().is_zero() {
            break;
        }
        state = seat.doze(state, pause());
    }
    seat.member(&mut state).is_woken = false;
}

fn tell(machine: &Machine, thread: u32, what: fn(&mut Member)) {
    if let Some(seat) = seat(machine) {
        seat.lock().members.get_mut(&thread).map(what);
    }
}

/// Ends a thread's present [`wait`], or else its next.
pub fn wake(machine: &Machine, thread: u32) {
    tell(machine, thread, |member| {
        member.is_woken = true;
        member.bell.notify_one();
    });
}

/// Has a thread ask for its [`Signals`].
pub fn signal(machine: &Machine, thread: u32) {
    tell(machine, thread, |member| {
        member.has_signal = true;
        member.call();
    });
}

fn cancel(member: &Member) {
    member.is_cancelled.store(true, Ordering::SeqCst);
    member.interrupt.store(true, Ordering::SeqCst);
    member.bell.notify_one();
}

/// Has every thread that the program has started end soon, as if it had called `abort/0`.
pub fn cancel_started(machine: &Machine) {
    if let Some(seat) = seat(machine) {
        seat.lock().members.range(1..).for_each(|it| cancel(it.1));
    }
}

/// Passes a thread's `halt/1` on to the first, whose query ends with it.
pub fn halt(machine: &Machine, status: i32) {
    if let Some(seat) = seat(machine)
        && let Some(first) = seat.lock().members.get_mut(&0)
    {
        first.halt.get_or_insert(status);
        first.call();
        // This ends a wait that has no safe point.
        first.interrupt.store(true, Ordering::SeqCst);
    }
}

/// The status of a [`halt`] that is due, whose interrupt is then withdrawn.
pub fn take_halt(machine: &Machine) -> Option<i32> {
    let seat = seat(machine)?;
    let mut state = seat.lock();
    let member = seat.member(&mut state);
    let status = member.halt.take()?;
    let is_cancelled = member.is_cancelled.load(Ordering::SeqCst);
    member.interrupt.store(is_cancelled, Ordering::SeqCst);
    Some(status)
}
