//! The calls that were open when an exception was raised.
//!
//! They are read off the frames just before unwinding leaves them, and only if no handler is likely
//! to take the ball. The interpreter knows its own calls. Compiled code is heard through
//! [`raised_by`] and [`compiled_caller`].

use std::collections::VecDeque;

use ferrolog_machine::{Barriers, Continuation, Machine, Procedure, Roots, ServiceName, Term};
use rustc_hash::FxHashMap;

use crate::interpreter::callers::{self, Caller};
use crate::modules::{Indicator, is_library};

/// How many calls are kept from each end of a deep stack.
const KEPT_AT_EACH_END: usize = 6;
/// How many frames are read for an error that may yet be caught, so that its cost is bounded.
const MOST_WHILE_OPEN: usize = 200;

/// One open call of a predicate of the program's.
#[derive(Debug)]
pub struct Call {
    pub predicate: Indicator,
    /// The call with its arguments, if any of them is still known.
    pub text: Option<String>,
    /// The number that the database gave its clause.
    pub clause: Option<i64>,
    /// The goal that it is at: a name, an arity, and how many such goals come before it.
    pub goal: Option<(String, usize, usize)>,
}

/// The open calls, newest first.
#[derive(Debug, Default)]
pub struct Backtrace {
    pub newest: Vec<Call>,
    /// How many calls of each predicate lie between the two ends, most first.
    pub omitted: Vec<(Indicator, usize)>,
    pub oldest: Vec<Call>,
    /// Still older frames were not read.
    pub is_partial: bool,
}

#[derive(Default)]
struct State {
    is_wanted: bool,
    /// A ball, and the compiled predicate that raised it.
    raiser: Option<(Term, Procedure)>,
    /// The ball in flight has been on its way before, so the frames no longer tell of it.
    is_rethrown: bool,
    latest: Backtrace,
}

impl Roots for State {}

static STATE: ServiceName<State, { crate::slots::BACKTRACES }> = ServiceName::new();

/// Has this machine keep the backtrace of each exception that goes uncaught.
pub fn keep(machine: &mut Machine) {
    machine.services[&STATE].is_wanted = true;
}

/// The backtrace of the exception that has just gone uncaught.
pub fn take(machine: &mut Machine) -> Backtrace {
    std::mem::take(&mut machine.services[&STATE].latest)
}

/// Compiled code says that the ball in flight came from one of its goals. The first to say so counts.
#[cold]
#[inline(never)]
pub fn raised_by(machine: &mut Machine, predicate: Procedure) {
    let (ball, state) = (machine.ball, &mut machine.services[&STATE]);
    if state.raiser.is_none_or(|(earlier, _)| earlier != ball) {
        state.raiser = Some((ball, predicate));
    }
}

/// The compiled predicate that a frame belongs to.
fn compiled_caller(
    machine: &Machine,
    (continuation, barriers): (*const Continuation, &Barriers),
    slot: &dyn Fn(usize) -> Option<Term>,
) -> Option<Procedure> {
    match barriers {
        Barriers::Of(predicate, _) => Some(predicate.procedure),
        _ => (crate::hooks::of(machine).remainders.owner_of_frame)(machine, continuation, slot(0)?),
    }
}

/// The ball in flight is one whose unwinding has stopped for cleanup handlers.
pub(crate) fn note_rethrow(machine: &mut Machine) {
    machine.services[&STATE].is_rethrown = true;
}

/// What was said of a ball at its throw.
pub(crate) struct Throw {
    raiser: Option<Caller>,
    is_wanted: bool,
}

impl Throw {
    /// Whoever starts to unwind takes it, so that it is not mistaken for that of a later ball.
    #[inline]
    pub fn take(machine: &mut Machine, ball: Term) -> Throw {
        let state = &mut machine.services[&STATE];
        let is_wanted = !std::mem::take(&mut state.is_rethrown) && state.is_wanted;
        let compiled = state.raiser.take().filter(|it| it.0 == ball);
        let raiser = callers::take_raiser(machine, ball).or(compiled.map(|it| Caller::of(it.1)));
        Throw { raiser, is_wanted }
    }

    /// Before anything is undone or run. Only the first time are the frames and the ball still there.
    #[inline]
    pub fn leave_frames(&mut self, machine: &mut Machine, fate: impl FnOnce(&Machine) -> Fate) {
        if std::mem::take(&mut self.is_wanted) {
            machine.services[&STATE].latest = match fate(machine) {
                Fate::Caught => Backtrace::default(),
                Fate::Open => read_frames(machine, self.raiser, MOST_WHILE_OPEN),
                Fate::Uncaught => read_frames(machine, self.raiser, usize::MAX),
            };
        }
    }
}

/// What will become of a ball, as far as can be seen.
#[derive(Clone, Copy)]
pub(crate) enum Fate {
    /// It is taken, or is no error.
    Caught,
    Open,
    Uncaught,
}

#[cold]
fn read_frames(machine: &mut Machine, raiser: Option<Caller>, most: usize) -> Backtrace {
    let waiting = machine
        .returns()
        .take(most)
        .filter_map(|(continuation, barriers, slot)| {
            let compiled =
                || compiled_caller(machine, (continuation, barriers), &slot).map(Caller::of);
            callers::waiting_in(machine, continuation, &slot).or_else(compiled)
        });
    let is_shown = |it: &Caller| !is_library(machine.atoms.text(it.procedure.module));
    let mut callers = raiser.into_iter().chain(waiting).filter(is_shown);
    let newest = Vec::from_iter(callers.by_ref().take(KEPT_AT_EACH_END));
    let (mut oldest, mut omitted) = (VecDeque::new(), FxHashMap::<_, usize>::default());
    for caller in callers {
        oldest.push_back(caller);
        if oldest.len() > KEPT_AT_EACH_END
            && let Some(passed) = oldest.pop_front()
        {
            *omitted.entry(passed.procedure).or_default() += 1;
        }
    }
    let named = |(procedure, count)| (Indicator::of(machine, procedure), count);
    let mut omitted = Vec::from_iter(omitted.into_iter().map(named));
    omitted.sort_by(|one, other| (other.1, &one.0).cmp(&(one.1, &other.0)));
    let is_partial = most != usize::MAX && machine.returns().nth(most).is_some();
    let mut call = |caller: Caller| Call {
        predicate: Indicator::of(machine, caller.procedure),
        text: caller.text(machine),
        clause: caller.clause(machine),
        goal: caller.goal(machine),
    };
    Backtrace {
        newest: newest.into_iter().map(&mut call).collect(),
        omitted,
        is_partial,
        oldest: oldest.into_iter().map(&mut call).collect(),
    }
}
