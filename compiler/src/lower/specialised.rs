//! Specialised versions: pure predicates as plain Rust functions, for the modes they are called in.
//!
//! Each is executed once, against the settled summaries. Then it gets what depends on the versions
//! around it: pauses, polls and checks of the native stack.

use std::collections::BTreeMap;

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;

use crate::analyse::Analysis;
use crate::error::Error;
use crate::infer::{Entries, Inference, LARGEST_SMALL_FUNCTION, describe};
use crate::ir::{self, Function, Operator, Primitive, Signature, Specialised, Symbol, VersionId};
use crate::prolog::{Mode, Name, Program};
use crate::symbolic::draft::{Draft, Expr, Slot, Statement};
use crate::symbolic::specialiser::summary::Version;
use crate::symbolic::specialiser::{Execution, execute};

/// Even without recursion, work can double with each level of calls. One level in so many polls.
const LEVELS_BETWEEN_POLLS: usize = 4;

/// The specialised versions of a program, and the ways into them.
#[derive(Default)]
pub struct Specialisation {
    pub(super) versions: Vec<Specialised>,
    pub(super) entries: Entries,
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
    let mut calls = DiGraphMap::<VersionId, ()>::new();
    for &id in &entries.compiled {
        calls.add_node(id);
        calls.extend(
            versions[id]
                .footprint
                .callees
                .iter()
                .map(|&callee| (id, callee)),
        );
    }
    let (mut lowered, mut unpolled) = (Vec::new(), BTreeMap::new());
    for group in tarjan_scc(&calls) {
        let is_recursive = group.len() > 1 || calls.contains_edge(group[0], group[0]);
        let cycle = if is_recursive { &group[..] } else { &[] };
        for &id in &group {
            let version = &versions[id];
            let mut code = execute(program, analysis, &mut &versions, id, Draft::kept());
            // Its callers rely on the summary, so code that does anything else must not be built.
            if code.summary != version.summary || code.footprint != version.footprint {
                let name = program[version.pattern.predicate].indicator();
                return Err(Error::bug(format!(
                    "a version of {name} differs from what was inferred"
                )));
            }
            if entries
                .leading_to(version.pattern.predicate, id)
                .is_some_and(|entry| entry.pauses)
            {
                add_pauses(&mut code, &version.pattern.modes);
            }
            poll_if_due(&mut code, id, &mut unpolled);
            add_stack_checks(&mut code, cycle);
            lowered.push(Specialised {
                id,
                predicate: Name::new(&program[version.pattern.predicate].link().label()),
                modes: version.pattern.modes.clone(),
                is_first: version.pattern.is_first,
                function: function(program, version, code, cycle),
            });
        }
    }
    Ok(Specialisation {
        versions: lowered,
        entries,
    })
}

fn add_pauses(Execution { draft, places, .. }: &mut Execution, modes: &[Mode]) {
    let Some((prelude, is_allowed)) = places.prelude else {
        return;
    };
    draft.push(
        prelude,
        Statement::Run(vec![is_allowed], Expr::machine(Primitive::ClaimPause, [])),
    );
    for (slot, inputs) in &places.pauses {
        let positions = (0..modes.len()).filter(|&position| modes[position] != Mode::Output);
        let mut pause: Vec<Statement> = positions
            .zip(inputs)
            .map(|(position, input)| Statement::Assign(Expr::Register(position), input.clone()))
            .collect();
        pause.push(Statement::Return(
            Expr::Symbol(Symbol::Err).call([Expr::machine(Primitive::PauseLoop, [])]),
        ));
        let is_due =
            Expr::machine(Primitive::IsCrowded, []).binary(Operator::And, is_allowed.into());
        draft.push(*slot, Statement::If(is_due, pause, Vec::new()));
    }
}

/// `unpolled` has, for the callees, how many levels of calls they make without a poll.
fn poll_if_due(code: &mut Execution, id: VersionId, unpolled: &mut BTreeMap<VersionId, usize>) {
    let below = code
        .footprint
        .callees
        .iter()
        .filter_map(|callee| unpolled.get(callee));
    let levels = (1 + below.max().unwrap_or(&0)) % LEVELS_BETWEEN_POLLS;
    if let (0, Some((prelude, _))) = (levels, &code.places.prelude) {
        let poll = Statement::propagating(Vec::new(), Expr::machine(Primitive::Poll, []));
        code.draft.push(*prelude, poll);
    }
    unpolled.insert(id, levels);
}

/// `cycle` holds the versions that this one is mutually recursive with.
fn add_stack_checks(code: &mut Execution, cycle: &[VersionId]) {
    for (slot, callees) in &code.places.stack_checks {
        if cycle.iter().any(|member| callees.contains(member)) {
            let check = Statement::propagating(Vec::new(), Expr::machine(Primitive::Descend, []));
            code.draft.push(*slot, check);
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
