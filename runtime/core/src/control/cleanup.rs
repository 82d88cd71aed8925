//! Goals that run when another goal is finished: it exits without alternatives, fails,
//! throws or is cut.
//!
//! A guard choicepoint lies under the goal, and the machine watches the newest. The handler
//! is in a root cell, where it shares variables with the goal. Code may cut and then fail
//! before the next safe point, which undoes that cell, so a copy is kept off the heap too.

use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{
    Atom, Barrier, Barriers, Continuation, Exit, Machine, Outcome, Retry, RootCell, Roots,
    ServiceName, StoredTerm, Term,
};

use super::call_goal;
use super::constructs::{FAIL, once};
use crate::errors::{self, in_context};
use crate::rights;

builtins! {
    /// Calls Setup once, then Goal, and Cleanup once as soon as Goal is finished in any way.
    control "setup_call_cleanup" => setup_call_cleanup(setup as '0', goal as '0', cleanup as '0') [SetsUpCleanup, OnlyCallsGoals, Safe];
    /// The same as `setup_call_cleanup(true, Goal, Cleanup)`.
    control "call_cleanup" => call_cleanup(goal as '0', cleanup as '0') [SetsUpCleanup, OnlyCallsGoals, Safe];
    /// Guards the goals that follow, as `call_cleanup/2` does. Compiled code uses it.
    control "$guard" => open_guard(cleanup);
    /// Ends those goals. If they left no alternatives, the guard goes, and IsDue is `true`.
    control "$exit_guard" => exit_guard(is_due);
}

/// The cleanup handlers.
static CLEANUPS: ServiceName<Cleanups, { crate::slots::CLEANUPS }> = ServiceName::new();

/// The handlers that have not run yet, oldest first.
#[derive(Default)]
struct Cleanups {
    pending: Vec<Handler>,
    made: usize,
}

struct Handler {
    guard: Barrier,
    /// Names it in the guard and in the root cell's list of `Serial-Goal` pairs.
    serial: Term,
    copy: StoredTerm,
}

impl Roots for Cleanups {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.pending
            .iter()
            .for_each(|handler| handler.copy.visit_atoms(visit));
    }
}

static GUARD: Retry = Retry {
    code: |machine, _, _, _, _, _| {
        let handlers = take_due(machine);
        machine.push_frame(&FAIL, &[]);
        call_goal(machine, handlers)
    },
    arity: 1,
};

static AFTER_SETUP: Continuation = Continuation {
    code: |machine| {
        let (goal, cleanup) = (machine.frame_slot(0), machine.frame_slot(1));
        machine.leave_frame();
        guard(machine, goal, cleanup)
    },
    live: &[0b11],
    size: 2,
    barriers: Barriers::At(&[]),
};

static AFTER_GOAL: Continuation = Continuation {
    code: |machine| {
        let guard = Barrier::from_term(machine.frame_slot(0));
        machine.leave_frame();
        if guard != machine.barrier() {
            return machine.proceed();
        }
        machine.pop_choice();
        let handlers = take_due(machine);
        call_goal(machine, handlers)
    },
    live: &[],
    size: 1,
    barriers: Barriers::At(&[0]),
};

/// Whether the newest choicepoint is a guard.
pub(super) fn is_at_guard(machine: &Machine) -> bool {
    machine.will_retry(&GUARD)
}

fn setup_call_cleanup(machine: &mut Machine, setup: Term, goal: Term, cleanup: Term) -> Exit {
    machine.push_frame(&AFTER_SETUP, &[goal, cleanup]);
    once(machine, setup)
}

fn call_cleanup(machine: &mut Machine, goal: Term, cleanup: Term) -> Exit {
    guard(machine, goal, cleanup)
}

fn open_guard(machine: &mut Machine, cleanup: Term) -> Exit {
    push_guard(machine, cleanup)?;
    machine.proceed()
}

fn exit_guard(machine: &mut Machine, is_due: Term) -> Exit {
    let is_last = is_at_guard(machine);
    if is_last {
        machine.pop_choice();
        take_due(machine);
    }
    machine.unify(
        is_due,
        if is_last {
            atom!("true")
        } else {
            atom!("false")
        }
        .term(),
    )?;
    machine.proceed()
}

fn guard(machine: &mut Machine, goal: Term, cleanup: Term) -> Exit {
    push_guard(machine, cleanup)?;
    machine.push_frame(&AFTER_GOAL, &[machine.barrier().term()]);
    call_goal(machine, goal)
}

pub(crate) fn push_guard(machine: &mut Machine, mut cleanup: Term) -> Outcome {
    // The host's code may be what cuts it.
    if rights::is_guest(machine) && machine.heap.functor(cleanup).is_some() {
        cleanup = rights::as_guest(machine, cleanup);
    }
    let copy = checked_copy(machine, cleanup);
    let copy = in_context(machine, functor!("setup_call_cleanup", 3), copy)?;
    machine.charged += copy.bytes();
    machine.services[&CLEANUPS].made += 1;
    let serial = Term::count(machine.services[&CLEANUPS].made);
    let entry = machine.heap.new_cons(serial, cleanup);
    let entries = machine
        .heap
        .new_cons(entry, machine.heap.root(RootCell::Cleanups));
    machine.heap.set_root(RootCell::Cleanups, entries);
    machine.push_choice(&GUARD, &[serial]);
    let guard = machine.barrier();
    machine.services[&CLEANUPS].pending.push(Handler {
        guard,
        serial,
        copy,
    });
    machine.watch(Some(guard));
    Ok(())
}

fn checked_copy(machine: &mut Machine, cleanup: Term) -> Outcome<StoredTerm> {
    if machine.heap.functor(cleanup).is_none() {
        return Err(errors::expected(machine, atom!("callable"), cleanup));
    }
    let has_room = machine.services[&CLEANUPS].pending.make_room(1);
    machine.expect_room(has_room)?;
    machine.store(cleanup)
}

/// One goal that runs, newest first, the handlers whose guards are gone. It moves the watch.
pub(super) fn take_due(machine: &mut Machine) -> Term {
    let mut goals = Vec::new();
    while let Some(newest) = machine.services[&CLEANUPS].pending.last()
        && !machine.still_has(newest.guard, &GUARD, newest.serial)
        && let Some(handler) = machine.services[&CLEANUPS].pending.pop()
    {
        machine.charged -= handler.copy.bytes();
        let goal = take_entry(machine, handler.serial).or_else(|| machine.load(&handler.copy).ok());
        goals.extend(goal.map(|goal| machine.heap.new_compound(atom!("ignore"), &[goal])));
    }
    let pending = &mut machine.services[&CLEANUPS].pending;
    if pending.is_empty() {
        pending.shrink_to(headroom::SMALL);
    }
    let guard = pending.last().map(|handler| handler.guard);
    machine.watch(guard);
    // Each is the other's cleanup, so that one's exception does not skip the rest.
    let chain = |later, earlier| {
        machine
            .heap
            .new_compound(atom!("call_cleanup"), &[earlier, later])
    };
    goals
        .into_iter()
        .rev()
        .reduce(chain)
        .unwrap_or(atom!("true").term())
}

/// Takes a handler, and the newer ones that have run already, out of the root cell.
fn take_entry(machine: &mut Machine, serial: Term) -> Option<Term> {
    let mut entries = machine.heap.root(RootCell::Cleanups);
    loop {
        let (entry, older) = machine.heap.as_cons(entries)?;
        let (found, goal) = machine.heap.as_cons(entry)?;
        if found == serial {
            machine.heap.set_root(RootCell::Cleanups, older);
            return Some(goal);
        }
        if found.to_count() < serial.to_count() {
            return None;
        }
        entries = older;
    }
}
