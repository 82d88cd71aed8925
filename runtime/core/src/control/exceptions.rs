//! `catch/3` and `throw/1` (ISO 7.8.9 and 7.8.10).
//!
//! A catch is a choicepoint. When its goal exits and leaves alternatives, a variable in that
//! choicepoint is bound, so the catch is inactive until backtracking goes back into the goal.

use ferrolog_machine::{
    Barrier, Barriers, Continuation, Exit, Functor, Machine, Mark, Outcome, Retry, Stop,
    StoredTerm, Term,
};

use super::query::schedule;
use super::{call_goal, cleanup};
use crate::backtrace::{self, Fate, Throw};
use crate::{errands, errors};

builtins! {
    /// Calls Goal; if it throws a ball that unifies with Catcher, calls Recovery instead.
    control "catch" => catch(goal as '0', catcher, recovery as '0') [Protected, Safe];
    /// Passes a copy of Ball to the newest `catch/3` that matches it.
    effect "throw" => throw(ball) [Protected, BindsNothing, RareInLibrary, Safe];
}

const CATCHER: usize = 0;
const RECOVERY: usize = 1;
const OPEN_BAGS: usize = 2;
const HAS_EXITED: usize = 3;

static CATCH: Retry = Retry {
    code: |_, _, _, _, _, _| Err(Stop::Fail),
    arity: 4,
};

static EXIT_CATCH: Continuation = Continuation {
    code: |machine| {
        let barrier = Barrier::from_term(machine.frame_slot(0));
        machine.leave_frame();
        exit_catch(machine, barrier)?;
        machine.proceed()
    },
    live: &[],
    size: 1,
    barriers: Barriers::At(&[0]),
};

/// Sets up a catch around the code that the caller jumps to next.
#[inline]
pub fn enter_catch(machine: &mut Machine, catcher: Term, recovery: Term) {
    let has_exited = machine.heap.new_var();
    push_catch(machine, catcher, recovery, machine.bags.depth(), has_exited);
    machine.push_frame(&EXIT_CATCH, &[machine.barrier().term()]);
}

/// Pushes the choicepoint of a catch, whose recovery returns to the current frame.
#[inline]
pub(crate) fn push_catch(
    machine: &mut Machine,
    catcher: Term,
    recovery: Term,
    bags: usize,
    has_exited: Term,
) {
    machine.push_choice(&CATCH, &[catcher, recovery, Term::count(bags), has_exited]);
}

/// The catcher and the recovery, if a catch whose goal is running ends at this live barrier.
pub(super) fn active_catch(
    machine: &Machine,
    barrier: Barrier,
    retry: &'static Retry,
) -> Option<[Term; 2]> {
    let saved = |index| machine.saved(barrier, index);
    (std::ptr::eq(retry, &CATCH) && machine.heap.deref(saved(HAS_EXITED)).is_var())
        .then(|| [CATCHER, RECOVERY].map(saved))
}

/// The goal of the catch that ends at this barrier has succeeded.
#[inline]
pub(crate) fn exit_catch(machine: &mut Machine, barrier: Barrier) -> Outcome {
    if barrier != machine.barrier() {
        return machine.unify(machine.saved(barrier, HAS_EXITED), Term::NIL);
    }
    machine.pop_choice();
    Ok(())
}

/// For a catch in specialised code: goes back to its start, with a copy of the ball.
#[inline(never)]
pub fn take_ball(machine: &mut Machine, mark: Mark, bags: Term) -> Term {
    let ball = std::mem::replace(&mut machine.ball, Term::UNUSED);
    Throw::take(machine, ball);
    let mut stored = machine.store(ball).ok();
    machine.heap.undo(mark);
    machine.bags.truncate(bags.to_count());
    load_ball(machine, &mut stored)
}

/// Whether a ball needs the query's loop to see it before a handler does.
#[inline(never)]
pub fn is_for_the_query(machine: &Machine, ball: Term) -> bool {
    ball == errands::ABANDONED || errors::says_out_of_memory(machine, ball)
}

fn catch(machine: &mut Machine, goal: Term, catcher: Term, recovery: Term) -> Exit {
    enter_catch(machine, catcher, recovery);
    call_goal(machine, goal)
}

fn throw(machine: &mut Machine, ball: Term) -> Outcome {
    if ball.is_var() {
        return Err(errors::instantiation_error(machine));
    }
    Err(machine.throw(ball))
}

/// Schedules the handler for [`Machine::ball`]. If there is none above `base`, goes back to
/// `base` and returns the ball.
pub(super) fn unwind(machine: &mut Machine, base: Barrier) -> Option<Term> {
    let ball = std::mem::replace(&mut machine.ball, Term::UNUSED);
    let mut throw = Throw::take(machine, ball);
    if machine.watched_was_cut() {
        throw.leave_frames(machine, |it| fate(it, ball, None));
        let handlers = cleanup::take_due(machine);
        clean_up_and_rethrow(machine, handlers, ball);
        return None;
    }
    let functor = machine.heap.functor(ball);
    let mut stored = machine.store(ball).ok();
    while machine.barrier() > base {
        let barrier = machine.barrier();
        if cleanup::is_at_guard(machine) {
            throw.leave_frames(machine, |it| fate(it, ball, None));
            machine.restore(barrier);
            machine.pop_choice();
            let (handlers, ball) = (cleanup::take_due(machine), load_ball(machine, &mut stored));
            clean_up_and_rethrow(machine, handlers, ball);
            return None;
        }
        if machine.will_retry(&CATCH)
            && machine
                .heap
                .deref(machine.saved(barrier, HAS_EXITED))
                .is_var()
        {
            throw.leave_frames(machine, |it| fate(it, ball, Some(barrier)));
            machine.restore(barrier);
            machine
                .bags
                .truncate(machine.saved(barrier, OPEN_BAGS).to_count());
            let (catcher, recovery) = (
                machine.saved(barrier, CATCHER),
                machine.saved(barrier, RECOVERY),
            );
            let wanted = machine.heap.functor(catcher);
            // A large ball is not copied for a catcher that plainly differs.
            if wanted.is_none() || wanted == functor || stored.is_none() {
                let ball = load_ball(machine, &mut stored);
                if machine.heap.unify(catcher, ball) {
                    machine.pop_choice();
                    schedule(machine, recovery);
                    return None;
                }
            }
        }
        machine.pop_choice();
    }
    throw.leave_frames(machine, |_| Fate::Uncaught);
    machine.restore(base);
    Some(load_ball(machine, &mut stored))
}

/// The functor of the first argument of `error/2`.
fn kind_of_error(machine: &Machine, ball: Term) -> Option<Functor> {
    let [formal, _] = machine.heap.as_compound(ball, atom!("error"))?;
    machine.heap.functor(formal)
}

/// Of a ball that meets the catch at this barrier, or else cleanup handlers.
#[inline]
fn fate(machine: &Machine, ball: Term, catch: Option<Barrier>) -> Fate {
    let Some(kind) = kind_of_error(machine, ball) else {
        return Fate::Caught;
    };
    if let Some(barrier) = catch {
        let [catcher, recovery] = [CATCHER, RECOVERY].map(|it| machine.saved(barrier, it));
        match machine.heap.functor(catcher) {
            // That of a directive only reports the error.
            None if machine.heap.functor(recovery) == Some(functor!("$directive_raised", 2)) => {
                return Fate::Uncaught;
            }
            None => return Fate::Caught,
            Some(functor!("error", 2))
                if kind_of_error(machine, catcher).is_none_or(|it| it == kind) =>
            {
                return Fate::Caught;
            }
            Some(_) => {}
        }
    }
    // It comes seldom, and only all the frames can name a runaway recursion.
    match errors::says_out_of_memory(machine, ball) {
        true => Fate::Uncaught,
        false => Fate::Open,
    }
}

/// The ball or, if there was no room for it, a resource error.
fn load_ball(machine: &mut Machine, stored: &mut Option<StoredTerm>) -> Term {
    let loaded = stored.as_ref().and_then(|stored| machine.load(stored).ok());
    loaded.unwrap_or_else(|| {
        // It stays one, or the ball would pass by the catch that was meant for it.
        *stored = None;
        machine.out_of_memory();
        std::mem::replace(&mut machine.ball, Term::UNUSED)
    })
}

/// The exception in flight wins over any that the handlers raise.
fn clean_up_and_rethrow(machine: &mut Machine, handlers: Term, ball: Term) {
    static RETHROW: Continuation = Continuation {
        code: |machine| {
            backtrace::note_rethrow(machine);
            Err(machine.throw(machine.frame_slot(0)))
        },
        live: &[0b1],
        size: 1,
        barriers: Barriers::At(&[]),
    };
    // Compiled code may have thrown from a frame that its continuation does not describe.
    machine.return_to_choice();
    machine.push_frame(&RETHROW, &[ball]);
    let anything = machine.heap.new_var();
    enter_catch(machine, anything, atom!("true").term());
    schedule(machine, handlers);
}
