//! Dynamic predicates whose calls go through a table, while their clauses can be read and changed.

use ferrolog_machine::{Exit, Machine, Outcome, Stop, Term};

use crate::arguments::load_arguments;
use crate::database::{DATABASE, Kind, PredicateId, mark_tabled, resolve};
use crate::{interpreter, modules};

builtins! {
    /// Calls of the predicate of Head, in Module, become `'$call_tabled'(Module:Goal)` if Flag is
    /// `true`, and else no longer. Fails unless it is dynamic.
    effect "$set_tabled" => set_tabled(head as ':', flag, module) reaches Database [NeedsGeneralCode];
    /// Tries the clauses of Goal's dynamic predicate, without its table.
    control "$call_untabled" => call_untabled(goal as ':');
}

fn dynamic_definition(machine: &mut Machine, goal: Term) -> Outcome<(PredicateId, Term)> {
    let (procedure, goal) = modules::expect_callable(machine, atom!("user"), goal)?;
    let id = machine.services[&DATABASE].entry(procedure);
    let id = resolve(machine, id)?;
    match machine.services[&DATABASE][id].kind {
        Kind::Dynamic => Ok((id, goal)),
        _ => Err(Stop::Fail),
    }
}

fn set_tabled(machine: &mut Machine, head: Term, flag: Term, module: Term) -> Outcome {
    let (id, _) = dynamic_definition(machine, head)?;
    mark_tabled(machine, id, flag == atom!("true").term())?;
    let procedure = machine.services[&DATABASE][id].procedure();
    machine.unify(module, procedure.module.term())
}

fn call_untabled(machine: &mut Machine, goal: Term) -> Exit {
    let (id, goal) = dynamic_definition(machine, goal)?;
    load_arguments(machine, goal);
    interpreter::call_clauses(machine, id)
}
