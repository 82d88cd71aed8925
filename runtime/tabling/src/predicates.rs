//! The predicates that call, negate and abolish tables.

use ferrolog_core::control::call_goal;
use ferrolog_core::database::meaning;
use ferrolog_core::hooks::Provider;
use ferrolog_core::modules;
use ferrolog_machine::{Exit, Functor, Machine, Outcome, Procedure, Stop, Term};

use crate::WORKER_SUFFIX;
use crate::delays::undefined;
use crate::evaluation::{self, Call, NEGATED, not_tabled};
use crate::store::{self, TABLING, Tabling, drop_abandoned, sweep};

builtins! {
    /// Calls the Goal of a worker in Module through its table.
    control "$tabled" => tabled(module, goal, modes, is_incremental) [SafeInOwnModule];
    /// The tabled Goal has no answer, under the well-founded semantics.
    control "tnot" => tnot(goal as '0') [Safe];
    /// Frees every table. One that is being filled or read goes when that has ended.
    effect "abolish_all_tables" => abolish_all_tables() [NeedsGeneralCode];
    /// Frees the tables whose calls unify with Goal.
    effect "abolish_table_subgoals" => abolish_table_subgoals(goal as ':') [NeedsGeneralCode];
}

fn tabled(
    machine: &mut Machine,
    module: Term,
    goal: Term,
    modes: Term,
    is_incremental: Term,
) -> Exit {
    let call = Call {
        module: module.as_atom().ok_or(Stop::Fail)?,
        goal,
        modes,
        is_incremental: is_incremental == atom!("true").term(),
    };
    evaluation::call(machine, &call)
}

/// The worker of the predicate that a name means, if that is tabled.
fn worker_of(machine: &mut Machine, procedure: Procedure) -> Option<Procedure> {
    let Procedure { module, functor } = meaning(machine, procedure).home;
    let name = format!("{}{WORKER_SUFFIX}", machine.atoms.text(functor.name));
    let functor = Functor::new(machine.atoms.intern(&name), functor.arity);
    let worker = Procedure { module, functor };
    let found = meaning(machine, worker);
    (matches!(found.provider, Provider::Program) && found.home == worker).then_some(worker)
}

/// Whether a name means a tabled predicate.
pub fn is_tabled(machine: &mut Machine, procedure: Procedure) -> bool {
    worker_of(machine, procedure).is_some()
}

fn tnot(machine: &mut Machine, goal: Term) -> Exit {
    let (procedure, _) = modules::expect_callable(machine, atom!("user"), goal)?;
    if !machine.services[&TABLING].negatable.contains(&procedure) {
        if is_tabled(machine, procedure) {
            machine.services[&TABLING].negatable.insert(procedure);
        } else if procedure.functor == functor!("undefined", 0) {
            undefined(machine)?;
            return machine.proceed();
        } else {
            return Err(not_tabled(machine, goal));
        }
    }
    machine.push_frame(&NEGATED, &[goal]);
    call_goal(machine, goal)
}

/// Also for the loader, when it has replaced tabled predicates.
pub fn abolish_all_tables(machine: &mut Machine) -> Outcome {
    drop_abandoned(machine);
    machine.services[&TABLING].negatable.clear();
    store::abolish_all(machine);
    Ok(())
}

fn abolish_table_subgoals(machine: &mut Machine, goal: Term) -> Outcome {
    let (procedure, goal) = modules::expect_callable(machine, atom!("user"), goal)?;
    let Some(worker) = worker_of(machine, procedure) else {
        return Ok(());
    };
    drop_abandoned(machine);
    let name = [worker.module, worker.functor.name].map(|it| it.term().bits());
    let (heap, mut has_room) = (&mut machine.heap, true);
    let arguments = heap.args(goal).to_vec();
    let Tabling { store, reader, .. } = &mut machine.services[&TABLING];
    for id in store.ids() {
        let Some(call) = store.tables[id as usize].call().strip_prefix(&name) else {
            continue;
        };
        let mark = heap.mark();
        let found = reader.read(heap, call);
        has_room &= found.is_some();
        let unifies = |found: &[Term]| {
            found.len() == arguments.len()
                && found
                    .iter()
                    .zip(&arguments)
                    .all(|(&one, &other)| heap.unify(one, other))
        };
        if found.is_some_and(unifies) {
            store.abolish(id);
        }
        heap.undo(mark);
    }
    sweep(machine);
    machine.expect_room(has_room)
}
