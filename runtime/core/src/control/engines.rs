//! Engines: goals that give their answers on request, each on a machine of its own.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use ferrolog_machine::{
    Exit, Machine, Outcome, Roots, ServiceName, Stop, StoredTerm, Term, headroom,
};

use super::query::Query;
use crate::errors::{self, in_context};
use crate::family::{self, MemberId};
use crate::interpreter::call_goal;
use crate::stopping::{Solution, leave};

builtins! {
    /// Engine gives a copy of Template for each solution of Goal. It shares the database.
    control "engine_create" => engine_create(template, goal as '0', engine) [OnlyCallsGoals];
    /// Answer is the next that Engine gives. After the last this fails, and the engine is gone.
    control "engine_next" => engine_next(engine, answer);
    /// Ends an engine that has not given all its answers.
    control "engine_destroy" => engine_destroy(engine);
}

/// Each engine that runs another keeps native stack.
const MOST_NESTED: usize = 16;
const NEW_MACHINE_BYTES: usize = 128 << 10;

#[derive(Default)]
struct Engines {
    /// An engine that runs has no query here.
    queries: BTreeMap<MemberId, Query>,
    nested: usize,
}

impl Roots for Engines {}

static ENGINES: ServiceName<Engines, { crate::slots::ENGINES }> = ServiceName::new();

/// Does something on an engine's machine. The caller's `arguments` wait in its registers.
fn inside<T>(
    machine: &mut Machine,
    id: MemberId,
    arguments: &[Term],
    work: impl FnOnce(&mut Machine) -> T,
) -> Outcome<T> {
    machine.registers[..arguments.len()].copy_from_slice(arguments);
    let caller = family::switch_to(machine, id).ok_or(Stop::Fail)?;
    machine.services[&ENGINES].nested += 1;
    let result = work(machine);
    machine.services[&ENGINES].nested -= 1;
    family::switch_to(machine, caller);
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
        Some(Query::start(machine, goal, template))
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

/// Takes out the query of an engine that waits.
fn take(machine: &mut Machine, engine: Term) -> Outcome<(MemberId, Query)> {
    let parts = machine.heap.as_compound(engine, atom!("$engine"));
    let Some(id) = parts
        .and_then(|[number]| number.as_int())
        .map(|it| MemberId(it as u64))
    else {
        return Err(errors::expected(machine, atom!("engine"), engine));
    };
    if machine.services[&ENGINES].nested >= MOST_NESTED {
        return Err(errors::resource_error(machine, atom!("nesting")));
    }
    match machine.services[&ENGINES].queries.remove(&id) {
        Some(query) => Ok((id, query)),
        None if id == family::running(machine) || family::is_waiting(machine, id) => Err(
            errors::permission_error(machine, atom!("resume"), atom!("engine"), engine),
        ),
        None => Err(errors::existence_error(machine, atom!("engine"), engine)),
    }
}

/// How a request ended; the answer or the ball, unless memory ran out; and the query, unless it is over.
type Reply = (Solution, Option<StoredTerm>, Option<Query>);

fn ask(machine: &mut Machine, mut query: Query) -> Reply {
    let solution = query.next(machine);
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
        None => drop(family::remove(machine, id)),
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
    family::remove(machine, id);
    machine.proceed()
}
