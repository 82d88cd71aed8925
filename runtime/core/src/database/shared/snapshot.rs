//! The predicates of one engine, in the form in which others start from them.

use std::mem::take;
use std::sync::Arc;

use ferrolog_machine::{Frozen, Machine, Outcome, Pattern, Procedure, Program, Term};
use ferrolog_syntax::Syntax;

use super::{Block, Bridge, bridge_at, bridge_body};
use crate::database::changes::{insert, insert_pattern, retract_every_clause};
use crate::database::clauses::{Body, End};
use crate::database::definitions::{declare_dynamic, declare_static};
use crate::database::table::{DATABASE, Kind, PredicateId};
use crate::modules::{self, Modules, is_library};

/// A shorter run of facts is copied to each engine, where it is read faster.
const LEAST_SHARED: usize = 16;

/// An engine's atoms, modules and operators, and the predicates that it has been given at run time.
pub struct Snapshot {
    pub program: &'static Program,
    atoms: Arc<Frozen>,
    modules: Modules,
    syntax: Syntax,
    predicates: Vec<(Procedure, Kind, Vec<Part>)>,
    /// The most variables in a clause.
    variables: usize,
}

enum Part {
    Copied(Pattern),
    Shared(Arc<Block>),
}

impl Snapshot {
    /// Takes the clauses out of a machine, which is of no more use.
    pub fn take(machine: &mut Machine) -> Snapshot {
        let mut predicates = Vec::new();
        for id in machine.services[&DATABASE].ids() {
            let predicate = &machine.services[&DATABASE][id];
            let (procedure, kind) = (predicate.procedure(), predicate.kind);
            if matches!(kind, Kind::Static | Kind::Dynamic)
                && !is_library(machine.atoms.text(procedure.module))
            {
                predicates.push((procedure, kind, take_parts(machine, id)));
            }
        }
        let (modules, syntax) = modules::with_syntax(machine);
        Snapshot {
            modules: modules.clone(),
            syntax: syntax.clone(),
            program: machine.program,
            atoms: machine.atoms.freeze(),
            predicates,
            variables: machine.services[&DATABASE].variables.len(),
        }
    }

    /// Gives its atoms to a new machine of the same program.
    pub fn lend_atoms(&self, machine: &mut Machine) {
        machine.atoms = machine.atoms.with_frozen(Some(Arc::clone(&self.atoms)));
    }

    /// Gives such a machine the rest. Each predicate replaces one of its name, unless that is a closure.
    pub fn install(&self, machine: &mut Machine) -> Outcome {
        let (modules, syntax) = modules::with_syntax(machine);
        (*modules, *syntax) = (self.modules.clone(), self.syntax.clone());
        crate::database::relink_all(machine);
        let variables = &mut machine.services[&DATABASE].variables;
        variables.resize(variables.len().max(self.variables), Term::UNUSED);
        for &(procedure, kind, ref parts) in &self.predicates {
            let id = machine.services[&DATABASE].entry(procedure);
            match (machine.services[&DATABASE][id].kind, kind) {
                (Kind::Foreign, _) => continue,
                (_, Kind::Dynamic) => declare_dynamic(machine, procedure)?,
                _ => declare_static(machine, procedure)?,
            }
            retract_every_clause(machine, id);
            for part in parts {
                match part {
                    Part::Copied(clause) => {
                        insert_pattern(machine, id, Some(clause.clone()), End::Back)?
                    }
                    Part::Shared(block) => add_bridge(machine, id, block)?,
                }
            }
        }
        Ok(())
    }
}

fn take_parts(machine: &mut Machine, id: PredicateId) -> Vec<Part> {
    let (mut parts, mut run) = (Vec::new(), Vec::new());
    let end_run = |parts: &mut Vec<Part>, run: Vec<Pattern>| match run.len() {
        ..LEAST_SHARED => parts.extend(run.into_iter().map(Part::Copied)),
        _ => parts.push(Part::Shared(Arc::new(Block::new(run)))),
    };
    for slot in Vec::from_iter(machine.services[&DATABASE][id].clauses.current()) {
        let bridge = bridge_at(machine, id, slot);
        let database = &mut machine.services[&DATABASE];
        if let Some(bridge) = bridge.map(|it| &database.shared.bridges[it]) {
            if bridge.retracted.is_empty() {
                end_run(&mut parts, take(&mut run));
                parts.push(Part::Shared(Arc::clone(&bridge.block)));
            } else {
                run.extend(bridge.current().cloned());
            }
            continue;
        }
        let clause = &mut database[id].clauses.slots[slot as usize];
        if clause.body == Body::Fact {
            run.push(take(&mut clause.pattern));
        } else {
            end_run(&mut parts, take(&mut run));
            parts.push(Part::Copied(take(&mut clause.pattern)));
        }
    }
    end_run(&mut parts, run);
    parts
}

fn add_bridge(machine: &mut Machine, id: PredicateId, block: &Arc<Block>) -> Outcome {
    let (database, mark) = (&machine.services[&DATABASE], machine.heap.mark());
    let number = database.shared.bridges.len();
    let head = machine.heap.new_skeleton(database[id].functor);
    let body = bridge_body(machine, number, head);
    insert(machine, id, head, Some(body), End::Back)?;
    machine.heap.undo(mark);
    let database = &mut machine.services[&DATABASE];
    let clauses = &mut database[id].clauses;
    // A routine would not be told the generation of its call.
    clauses.set_body(clauses.all.last, Body::Term);
    let order = clauses[clauses.all.last].order;
    database.shared.bridges.push(Bridge {
        predicate: id,
        order,
        block: Arc::clone(block),
        retracted: Default::default(),
    });
    Ok(())
}
