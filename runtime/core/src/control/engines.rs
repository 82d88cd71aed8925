//! Engines: goals that give their answers on request, each on a machine of its own.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use ferrolog_machine::{
    Atom, Exit, Machine, Outcome, Roots, ServiceName, Stop, StoredTerm, Term, headroom,
};

use super::query::Query;
use crate::errors::{self, in_context};
use crate::family::{self, MemberId};
use crate::interpreter::call_goal;
use crate::steps;
use crate::stopping::{Solution, leave};

builtins! {
    /// Engine gives a copy of Template for each solution of Goal. It shares the database.
    control "engine_create" => engine_create(template, goal as '0', engine) [OnlyCallsGoals];
    /// Answer is the next that Engine gives. After the last this fails, and the engine is gone.
    control "engine_next" => engine_next(engine, answer);
    /// Ends an engine that has not given all its answers.
    control "engine_destroy" => engine_destroy(engine);
    /// Within an engine, makes Term its next answer, and goes on when another is asked for.
    control "engine_yield" => engine_yield(term);
    /// Leaves a copy of Term for Engine, which holds one at a time.
    control "engine_post" => engine_post(engine, term);
    /// `engine_post/2`, and then `engine_next/2`.
    control "engine_post" => engine_exchange(engine, term, answer);
    /// Within an engine, takes the Term that was left for it.
    control "engine_fetch" => engine_fetch(term);
}

/// Each engine that runs another keeps native stack.
const MOST_NESTED: usize = 16;
const NEW_MACHINE_BYTES: usize = 128 << 10;

#[derive(Default)]
struct Engines {
    /// An engine that runs has no query here.
    queries: BTreeMap<MemberId, Query>,
    nested: usize,
    posted: BTreeMap<MemberId, StoredTerm>,
    /// On its way from an engine that has just paused to its caller.
    yielded: Option<StoredTerm>,
}

impl Roots for Engines {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.posted
            .values()
            .chain(&self.yielded)
            .for_each(|it| it.visit_atoms(visit));
    }
}

static ENGINES: ServiceName<Engines, { crate::slots::ENGINES }> = ServiceName::new();

/// Does something on an engine's machine. The caller's `arguments` wait in its registers.
fn inside<T>(
    machine: &mut Machine,
    id: MemberId,
    arguments: &[Term],
    work: impl FnOnce(&mut Machine) -> T,
) -> Outcome<T> {
    machine.registers[..arguments.len()].copy_from_slice(arguments);
    let budget = steps::left(machine);
    let caller = family::switch_to(machine, id).ok_or(Stop::Fail)?;
    steps::set_budget(machine, budget);
    machine.services[&ENGINES].nested += 1;
    let result = work(machine);
    machine.services[&ENGINES].nested -= 1;
    let budget = steps::left(machine);
    family::switch_to(machine, caller);
    steps::set_budget(machine, budget);
    machine.request_safe_point();
    Ok(result)
}

fn engine_create(machine: &mut Machine, template: Term, goal: Term, engine: Term) -> Exit {
    let made = create(machine, template, goal, engine);
    in_context(machine, functor!("engine_create", 3), made)?;
    machine.proceed()
}

fn create(machine: &mut Machine, template: Term, goal: Term, engine: Term) -> Outcome {
    if !engine.is_var() {
        return Err(errors::uninstantiation_error(machine, engine));
    }
    machine.expect_room(headroom::claim(NEW_MACHINE_BYTES))?;
    let both = machine.heap.new_cons(template, goal);
    let both = machine.store(both)?;
    let id = family::add(machine);
    let start = |machine: &mut Machine| {
        let both = machine.load(&both).ok()?;
        let (template, goal) = machine.heap.as_cons(both)?;
        Some(Query::start(machine, goal, template).yielding())
    };
    let Some(query) = inside(machine, id, &[engine], start)? else {
        family::remove(machine, id);
        return Err(machine.out_of_memory());
    };
    machine.services[&ENGINES].queries.insert(id, query);
    let handle = machine
        .heap
        .new_compound(atom!("$engine"), &[Term::int(id.0 as i64)]);
    machine.unify(engine, handle)
}

/// The engine that a handle names, which must be waiting for a request.
fn expect_waiting(machine: &mut Machine, engine: Term) -> Outcome<MemberId> {
    let parts = machine.heap.as_compound(engine, atom!("$engine"));
    let Some(number) = parts.and_then(|[number]| number.as_int()) else {
        return Err(errors::expected(machine, atom!("engine"), engine));
    };
    let id = MemberId(number as u64);
    if machine.services[&ENGINES].queries.contains_key(&id) {
        Ok(id)
    } else if id == family::running(machine) || family::is_waiting(machine, id) {
        Err(errors::permission_error(
            machine,
            atom!("resume"),
            atom!("engine"),
            engine,
        ))
    } else {
        Err(errors::existence_error(machine, atom!("engine"), engine))
    }
}

/// Takes out the query of an engine that waits, to run it.
fn take(machine: &mut Machine, engine: Term) -> Outcome<(MemberId, Query)> {
    let id = expect_waiting(machine, engine)?;
    if machine.services[&ENGINES].nested >= MOST_NESTED {
        return Err(errors::resource_error(machine, atom!("nesting")));
    }
    let query = machine.services[&ENGINES].queries.remove(&id);
    Ok((id, query.ok_or(Stop::Fail)?))
}

/// How a request ended; the answer or the ball, unless memory ran out; and the query, unless it is over.
type Reply = (Solution, Option<StoredTerm>, Option<Query>);

fn ask(machine: &mut Machine, mut query: Query) -> Reply {
    let solution = query.next(machine);
    if let Some(yielded) = machine.services[&ENGINES].yielded.take() {
        return (Solution::Found, Some(yielded), Some(query));
    }
    let term = match solution {
        Solution::Exception(ball) => ball,
        _ => query.kept(machine),
    };
    if matches!(solution, Solution::Found | Solution::Interrupted) {
        return (solution, machine.store(term).ok(), Some(query));
    }
    // Only running the cleanup handlers could sweep its atoms, and unwinding has run them.
    let stored = machine.store(term).ok();
    query.close(machine);
    (solution, stored, None)
}

fn engine_next(machine: &mut Machine, engine: Term, answer: Term) -> Exit {
    let taken = take(machine, engine);
    let (id, query) = in_context(machine, functor!("engine_next", 2), taken)?;
    let (solution, stored, query) = inside(machine, id, &[engine, answer], |it| ask(it, query))?;
    match query {
        Some(query) => drop(machine.services[&ENGINES].queries.insert(id, query)),
        None => remove(machine, id),
    }
    let load = |machine: &mut Machine| match &stored {
        Some(stored) => machine.load(stored),
        None => Err(machine.out_of_memory()),
    };
    match solution {
        Solution::Found => {
            let found = load(machine)?;
            machine.unify(answer, found)?;
            machine.proceed()
        }
        Solution::Exhausted => Err(Stop::Fail),
        Solution::Exception(_) => load(machine).and_then(|ball| Err(machine.throw(ball))),
        // The caller's query hears of it at the next jump, and may then go on.
        Solution::Interrupted => {
            machine.interrupt.store(true, Ordering::Relaxed);
            let again = machine
                .heap
                .new_compound(atom!("engine_next"), &[engine, answer]);
            call_goal(machine, again)
        }
        Solution::Halt(_) | Solution::Aborted => Err(leave(machine, solution)),
    }
}

fn engine_destroy(machine: &mut Machine, engine: Term) -> Exit {
    let taken = take(machine, engine);
    let (id, query) = in_context(machine, functor!("engine_destroy", 1), taken)?;
    inside(machine, id, &[], |machine| query.close(machine))?;
    remove(machine, id);
    machine.proceed()
}

fn remove(machine: &mut Machine, id: MemberId) {
    machine.services[&ENGINES].posted.remove(&id);
    family::remove(machine, id);
}

fn engine_yield(machine: &mut Machine, term: Term) -> Exit {
    let stored = machine.store(term)?;
    machine.services[&ENGINES].yielded = Some(stored);
    machine.pause(|machine, _, _, _, _, _| machine.proceed(), 0);
    Err(leave(machine, Solution::Interrupted))
}

/// Starts the error for a yield outside an engine, or in a query that a built-in has started within
/// one, and that cannot wait. False if there was no yield.
pub(super) fn refuse_yield(machine: &mut Machine) -> bool {
    let Some(stored) = machine.services[&ENGINES].yielded.take() else {
        return false;
    };
    if let Ok(term) = machine.load(&stored) {
        errors::permission_error(machine, atom!("yield"), atom!("engine"), term);
        errors::raised_in(machine, functor!("engine_yield", 1));
    }
    true
}

fn post(machine: &mut Machine, engine: Term, term: Term) -> Outcome {
    let id = expect_waiting(machine, engine)?;
    if machine.services[&ENGINES].posted.contains_key(&id) {
        return Err(errors::permission_error(
            machine,
            atom!("post_to"),
            atom!("engine"),
            engine,
        ));
    }
    let stored = machine.store(term)?;
    machine.services[&ENGINES].posted.insert(id, stored);
    Ok(())
}

fn engine_post(machine: &mut Machine, engine: Term, term: Term) -> Exit {
    let posted = post(machine, engine, term);
    in_context(machine, functor!("engine_post", 2), posted)?;
    machine.proceed()
}

fn engine_exchange(machine: &mut Machine, engine: Term, term: Term, answer: Term) -> Exit {
    let posted = post(machine, engine, term);
    in_context(machine, functor!("engine_post", 3), posted)?;
    engine_next(machine, engine, answer)
}

fn engine_fetch(machine: &mut Machine, term: Term) -> Exit {
    let id = family::running(machine);
    let fetched = match machine.services[&ENGINES].posted.remove(&id) {
        Some(stored) => machine.load(&stored),
        None => Err(errors::existence_error(
            machine,
            atom!("term"),
            atom!("delivery").term(),
        )),
    };
    let fetched = in_context(machine, functor!("engine_fetch", 1), fetched)?;
    machine.unify(term, fetched)?;
    machine.proceed()
}
