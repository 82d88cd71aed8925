//! Running a goal from Rust: the loop around the driver, which serves its events.

use std::sync::atomic::Ordering;

use ferrolog_machine::{Barrier, Barriers, Continuation, Event, Machine, Retry, Term, headroom};

use super::exceptions::unwind;
use super::{call_goal, cleanup, engines};
use crate::stopping::{Solution, leave, take_reason};
use crate::turns;
use crate::{coroutines, database, errands, errors, hooks, interpreter, rights, steps};

/// A goal in progress. Queries nest, and the newest must end first.
///
/// Running one may collect, after which only the kept term is valid.
#[must_use = "a query must be closed or committed"]
pub struct Query {
    /// The choicepoint under the goal, which holds the kept term and the goal.
    base: Barrier,
    bags: usize,
    state: State,
    may_yield: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Fresh,
    Answered,
    Paused,
    Over,
}

static BASE: Retry = Retry {
    code: |machine, keep, goal, _, _, _| {
        machine.push_choice(&BASE, &[keep, goal]);
        Err(leave(machine, Solution::Exhausted))
    },
    arity: 2,
};

pub(super) static FOUND: Continuation = Continuation {
    code: |machine| {
        machine.leave_frame();
        Err(leave(machine, Solution::Found))
    },
    live: &[],
    size: 0,
    barriers: Barriers::At(&[]),
};

/// Runs a goal to its first solution, whose bindings stay.
pub fn once(machine: &mut Machine, goal: Term) -> Solution {
    let mut query = Query::start(machine, goal, Term::NIL);
    let solution = query.next(machine);
    query.commit(machine);
    solution
}

/// With no query open, frees what the last ones left, and collects if that is due: a short query
/// may end before its first chance to.
pub fn tidy(machine: &mut Machine) {
    machine.pause_to_fail();
    let is_crowded = machine.heap.bytes() > machine.collect_at || machine.atoms.wants_collection();
    if is_crowded || machine.memory_left() == 0 {
        collect(machine);
    }
}

/// Makes a goal the next thing that the driver runs.
pub(super) fn schedule(machine: &mut Machine, goal: Term) {
    machine.registers[0] = goal;
    machine.pause(|machine, goal, _, _, _, _| call_goal(machine, goal), 1);
}

impl Query {
    /// Prepares to run a goal; `keep` stays valid throughout, by way of [`Query::kept`].
    pub fn start(machine: &mut Machine, goal: Term, keep: Term) -> Query {
        machine.push_choice(&BASE, &[keep, goal]);
        Query {
            base: machine.barrier(),
            bags: machine.bags.depth(),
            state: State::Fresh,
            may_yield: false,
        }
    }

    /// The term that was given to keep, dereferenced.
    pub fn kept(&self, machine: &Machine) -> Term {
        machine.heap.deref(machine.saved(self.base, 0))
    }

    /// The same query, which `engine_yield/1` may pause.
    pub(super) fn yielding(self) -> Query {
        Query {
            may_yield: true,
            ..self
        }
    }

    /// Whether another solution is possible.
    pub fn has_alternatives(&self, machine: &Machine) -> bool {
        match self.state {
            State::Fresh | State::Paused => true,
            State::Answered => machine.barrier() > self.base,
            State::Over => false,
        }
    }

    /// Searches for the next solution.
    pub fn next(&mut self, machine: &mut Machine) -> Solution {
        match self.state {
            State::Fresh => {
                // The goal's arguments may become garbage as it runs.
                let goal = machine.take_saved(1);
                machine.push_frame(&FOUND, &[]);
                schedule(machine, goal);
            }
            State::Answered => _ = machine.pause_to_fail(),
            State::Paused => {}
            State::Over => return Solution::Exhausted,
        }
        let solution = self.run(machine);
        self.state = match solution {
            Solution::Found => State::Answered,
            Solution::Interrupted => State::Paused,
            _ => State::Over,
        };
        solution
    }

    /// Ends the query, and undoes all that it did to the heap.
    pub fn close(self, machine: &mut Machine) {
        self.run_cleanups(machine);
        machine.restore(self.base);
        self.remove_base(machine);
    }

    /// Ends the query, and keeps the solution or the ball that it last gave.
    pub fn commit(self, machine: &mut Machine) {
        self.run_cleanups(machine);
        self.remove_base(machine);
    }

    fn remove_base(&self, machine: &mut Machine) {
        machine.bags.truncate(self.bags);
        machine.cut(self.base);
        machine.pop_choice();
        database::foreign::drop_finished_calls(machine);
        // Any code that started this query has had its fuel spent for it.
        machine.request_safe_point();
    }

    /// Cuts the goal, and runs the handlers that this triggers. Nobody is left to hear of
    /// their exceptions, and one that is stopped takes the rest with it.
    fn run_cleanups(&self, machine: &mut Machine) {
        machine.cut(self.base);
        machine.return_to_choice();
        if machine.watched_was_cut() {
            let handlers = cleanup::take_due(machine);
            let mut query = Query::start(machine, handlers, Term::NIL);
            if let Solution::Interrupted | Solution::Aborted | Solution::Halt(_) =
                query.next(machine)
            {
                machine.cut(query.base);
                machine.return_to_choice();
                cleanup::take_due(machine);
            }
            query.commit(machine);
        }
    }

    fn run(&self, machine: &mut Machine) -> Solution {
        loop {
            match machine.run() {
                Event::Leave => match take_reason(machine) {
                    Solution::Interrupted if !self.may_yield && engines::refuse_yield(machine) => {}
                    solution => return solution,
                },
                Event::Interrupt if machine.attention.swap(false, Ordering::Relaxed) => {
                    if let Some(status) = turns::take_halt(machine) {
                        return Solution::Halt(status);
                    }
                    if let Some(goal) = turns::attend(machine) {
                        machine.suspend();
                        schedule(machine, goal);
                    }
                    continue;
                }
                Event::Interrupt => {
                    if !throw_time_limit(machine) {
                        return Solution::Interrupted;
                    }
                }
                // An abandoned built-in cannot go on, so neither can its query.
                Event::Throw if machine.ball == errands::ABANDONED => {
                    if let Some(status) = turns::take_halt(machine) {
                        return Solution::Halt(status);
                    }
                    if !throw_time_limit(machine) {
                        if turns::current(machine) == 0 {
                            turns::cancel_started(machine);
                        }
                        return Solution::Aborted;
                    }
                }
                Event::Wake => {
                    machine.suspend();
                    let mut goal = coroutines::wake_goal(machine);
                    // A guest may have frozen it, and the host's code woken it.
                    if database::is_sandboxed(machine) {
                        goal = rights::as_guest(machine, goal);
                    }
                    schedule(machine, goal);
                    continue;
                }
                Event::Cut => {
                    machine.suspend();
                    let handlers = cleanup::take_due(machine);
                    schedule(machine, handlers);
                    continue;
                }
                Event::Collect | Event::OutOfMemory if collect(machine) => continue,
                Event::Collect | Event::OutOfMemory => _ = machine.out_of_memory(),
                Event::OutOfSteps => {
                    steps::limit_inferences(machine, None);
                    if steps::is_spent(machine) {
                        return Solution::Aborted;
                    }
                    _ = machine.throw(atom!("inference_limit_exceeded").term());
                }
                Event::Throw => {}
            }
            let is_refusal =
                errors::says_out_of_memory(machine, machine.ball) && headroom::relent();
            if let Some(ball) = unwind(machine, self.base) {
                machine.bags.truncate(self.bags);
                return Solution::Exception(ball);
            }
            if is_refusal {
                // The handler needs what unwinding has freed at once, and what it frees soon.
                machine.request_collection(true);
                collect(machine);
                machine.request_collection(true);
            }
        }
    }
}

/// Clears the interrupt. If a time limit caused it, starts that exception and returns true.
fn throw_time_limit(machine: &mut Machine) -> bool {
    machine.interrupt.store(false, Ordering::Relaxed);
    let is_due = (hooks::of(machine).take_due_alarm)(machine);
    if is_due {
        _ = machine.throw(atom!("time_limit_exceeded").term());
    }
    is_due
}

fn collect(machine: &mut Machine) -> bool {
    turns::collecting(machine, collect_now)
}

fn collect_now(machine: &mut Machine) -> bool {
    if let Some(tables) = hooks::of(machine).tables() {
        (tables.drop_unused)(machine);
    }
    if turns::has_services(machine) {
        interpreter::callers::let_go(machine);
        super::shift::drop_unused(machine);
        database::reclaim(machine);
        if machine.memory_left() == 0 {
            interpreter::sweep(machine);
        }
    }
    for solver in hooks::of(machine).solvers() {
        (solver.follow_backtracking)(machine);
    }
    machine.collect()
}
