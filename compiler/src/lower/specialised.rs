//! Specialised versions: predicates as plain Rust functions, for the modes they are called in.
//!
//! Each is executed once, against the settled summaries. Then it gets what depends on the versions
//! around it, polls and checks of the native stack, and last its exits.

use std::collections::BTreeMap;

use super::exits::write_exits;
use super::remainder::Words;
use crate::analyse::Analysis;
use crate::error::Error;
use crate::graph::Graph;
use crate::infer::{Entries, Inference, LARGEST_SMALL_FUNCTION, describe, is_worth_entering};
use crate::ir::{self, Demand, Function, Local, Primitive, Signature, Specialised, VersionId};
use crate::prolog::{Mode, Name, Program};
use crate::symbolic::draft::{Draft, Expr, Slot, Statement};
use crate::symbolic::specialiser::summary::{Type, Version};
use crate::symbolic::specialiser::{Execution, execute};

/// Even without recursion, work can double with each level of calls. One level in so many polls.
const LEVELS_BETWEEN_POLLS: usize = 4;

/// The specialised versions of a program, and the ways into them.
#[derive(Default)]
pub struct Specialisation {
    pub(super) versions: Vec<Specialised>,
    pub(super) entries: Entries,
    pub(super) words: Words,
}

/// Lowers the versions that general code can reach, of the program that they were inferred for.
pub fn lower_versions(
    program: &Program,
    analysis: &Analysis,
    inference: Inference,
) -> Result<Specialisation, Error> {
    let Inference {
        versions, entries, ..
    } = inference;
    let mut calls = Graph::new();
    for &id in &entries.compiled {
        calls.add_node(id);
        for &callee in &versions[id].footprint.callees {
            calls.add_edge(id, callee);
        }
    }
    let (mut lowered, mut unpolled, mut words) = (Vec::new(), BTreeMap::new(), Words::default());
    for group in calls.components() {
        let is_recursive = group.len() > 1 || calls.contains_edge(group[0], group[0]);
        let cycle = if is_recursive { &group[..] } else { &[] };
        let executed =
            |&id: &VersionId| execute(program, analysis, &mut &versions, id, Draft::kept());
        let codes: Vec<Execution> = group.iter().map(executed).collect();
        let is_chain = is_recursive && codes.iter().all(|it| recurses_once(it, cycle));
        for (position, (&id, mut code)) in group.iter().zip(codes).enumerate() {
            let version = &versions[id];
            // Its callers rely on the summary, so code that does anything else must not be built.
            if code.summary != version.summary || code.footprint != version.footprint {
                let name = program[version.pattern.predicate].indicator();
                return Err(Error::bug(format!(
                    "a version of {name} differs from what was inferred"
                )));
            }
            poll_if_due(&mut code, id, &mut unpolled);
            // Every round of a cycle has a call of a version that is no earlier in it.
            add_stack_checks(&mut code, cycle.get(position..).unwrap_or(&[]), !is_chain);
            let can_enter = |id: VersionId| {
                entries.compiled.contains(&id) && is_worth_entering(program, id, &versions[id])
            };
            let callee = |id: VersionId| {
                can_enter(id).then(|| (entries.compiled.range(..id).count(), &versions[id]))
            };
            let remainder = write_exits(program, id, version, &mut code, &callee, &mut words);
            lowered.push(Specialised {
                id,
                predicate: Name::new(&program[version.pattern.predicate].link().label()),
                owner: program.owner_of(version.pattern.predicate),
                home: program[version.pattern.predicate].whole().0.module,
                modes: version.pattern.modes.clone(),
                is_first: version.pattern.is_first,
                function: function(program, version, code, cycle),
                entry: can_enter(id).then(|| entry(id, version)),
                demands: demands(&version.pattern.modes, &mut version.inputs.iter()),
                meets_variables: version.summary.meets_variables,
                is_stateful: version.summary.is_stateful,
                remainder,
            });
        }
        if is_chain {
            unpolled.extend(group.iter().map(|&id| (id, LEVELS_BETWEEN_POLLS - 1)));
        }
    }
    Ok(Specialisation {
        versions: lowered,
        entries,
        words,
    })
}

fn demands<'a>(modes: &[Mode], inputs: &mut impl Iterator<Item = &'a Type>) -> Vec<Demand> {
    let mut all = Vec::new();
    for mode in modes {
        match mode {
            Mode::Shape(name, parts) => {
                all.push(Demand::Shape(name.clone(), parts.len()));
                all.extend(demands(parts, inputs));
            }
            Mode::Output => all.push(Demand::Output),
            _ => all.extend(
                inputs
                    .next()
                    .map(|input| match input.guess.may_be_unbound() {
                        true => Demand::Open,
                        false if input.is_int => Demand::Int,
                        false => Demand::Bound,
                    }),
            ),
        }
    }
    all
}

/// Calls a version on the machine's operands. A search leaves with its first answer.
fn entry(id: VersionId, version: &Version) -> Function {
    let mut draft = Draft::kept();
    let leaves = Mode::leaves(&version.pattern.modes).into_iter();
    let outputs: Vec<Local> = leaves
        .filter(|it| **it == Mode::Output)
        .map(|_| draft.local("output"))
        .collect();
    let values = Expr::Array(outputs.iter().copied().map(Expr::Local).collect());
    let mut inputs: Vec<Expr> = Vec::new();
    for index in 0..version.inputs.len() {
        let input = draft.local("input");
        draft.push(
            Slot::FIRST,
            Statement::Let(
                input,
                Expr::machine(Primitive::Operand, [Expr::Count(index)]),
            ),
        );
        inputs.push(input.into());
    }
    let result = if version.summary.has_alternatives {
        let left = Expr::machine(Primitive::LeaveWith, [values]);
        inputs.push(Expr::Closure(outputs, vec![Statement::Return(left)]).borrowed());
        Expr::Version(id).call_on_machine(inputs)
    } else {
        draft.push(
            Slot::FIRST,
            Statement::propagating(outputs, Expr::Version(id).call_on_machine(inputs)),
        );
        Expr::machine(Primitive::Give, [values])
    };
    draft.push(Slot::FIRST, Statement::Return(result));
    draft.function(Slot::FIRST, Signature::Attempt, Vec::new())
}

/// `unpolled` has, for the callees, how many levels of calls they make without a poll.
fn poll_if_due(code: &mut Execution, id: VersionId, unpolled: &mut BTreeMap<VersionId, usize>) {
    let below = code
        .footprint
        .callees
        .iter()
        .filter_map(|callee| unpolled.get(callee));
    let levels = (1 + below.max().unwrap_or(&0)) % LEVELS_BETWEEN_POLLS;
    if let (0, Some(head)) = (levels, code.places.head) {
        code.exits
            .check_at(&mut code.draft, head, Expr::machine(Primitive::Poll, []));
    }
    unpolled.insert(id, levels);
}

/// Whether a call makes at most one call in its cycle, and waits for it. If all do so, the stack
/// bounds their work, and their callers poll for them.
fn recurses_once(code: &Execution, cycle: &[VersionId]) -> bool {
    let callees = code.places.stack_checks.iter().flat_map(|it| &it.1);
    callees.filter(|it| cycle.contains(it)).count() == 1
        && !cycle.iter().any(|it| code.places.last_callees.contains(it))
        && !code.footprint.has_loop
        && code.footprint.generators == 0
        && !code.summary.has_alternatives
}

fn add_stack_checks(code: &mut Execution, checked: &[VersionId], polls: bool) {
    for (place, callees) in &code.places.stack_checks {
        if callees.iter().any(|it| checked.contains(it)) {
            let check = Expr::machine(
                Primitive::Descend,
                [Expr::Bool(code.summary.has_alternatives)],
            );
            code.exits.check_at(&mut code.draft, *place, check);
            if polls && !place.has_polled {
                code.exits
                    .check_at(&mut code.draft, *place, Expr::machine(Primitive::Poll, []));
            }
        }
    }
}

fn function(
    program: &Program,
    version: &Version,
    mut code: Execution,
    cycle: &[VersionId],
) -> Function {
    let Version {
        pattern,
        summary,
        footprint,
        ..
    } = version;
    let leaves = Mode::leaves(&pattern.modes).into_iter();
    let outputs = leaves.filter(|mode| **mode == Mode::Output).count();
    let signature = if summary.has_alternatives {
        let is_inlined = cycle.is_empty()
            && footprint.answer_sites <= 2
            && footprint.has_loop
            && footprint.size <= program.settings.thresholds.largest_inlined_search;
        Signature::Search {
            outputs,
            is_inlined,
        }
    } else {
        let is_small = cycle.is_empty() && footprint.size <= LARGEST_SMALL_FUNCTION;
        Signature::Single { outputs, is_small }
    };
    let mut function = code
        .draft
        .function(Slot::FIRST, signature, code.places.parameters);
    function.documentation = vec![describe(program, version)];
    await_only(cycle, &mut function.body);
    function
}

/// Leaves rustc free with the calls that cannot recurse.
fn await_only(cycle: &[VersionId], block: &mut ir::Block) {
    for statement in block {
        if let ir::Statement::Try(_, operation, _) = statement
            && let ir::Expr::Awaited(call) = operation
            && !matches!(&**call, ir::Expr::Call(callee, _) if matches!(**callee, ir::Expr::Version(id) if cycle.contains(&id)))
        {
            *operation = std::mem::replace(call, ir::Expr::UNUSED);
        }
        statement
            .blocks()
            .into_iter()
            .for_each(|inner| await_only(cycle, inner));
    }
}
