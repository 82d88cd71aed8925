//! Which versions general code enters, and so which are compiled.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;

use super::modes::Mode;
use super::version::Lowered;
use super::versions::{Record, Signature, Type, Versions};
use super::{EntryMode, Specialisation};
use crate::ir::{self, Block, Expr, Function, Statement};
use crate::lower::state::Guess;
use crate::names;
use crate::prolog::{Kind, Name, PredicateId, Role};
use crate::settings::Optimisation;
use crate::transform::Searches;

const MOST_ENTRIES_OF_A_PREDICATE: usize = 2;
const LARGEST_SMALL_FUNCTION: usize = 24;
/// Even without recursion, work can double with each level of calls. One level in so many polls.
const LEVELS_BETWEEN_POLLS: usize = 4;

/// What an entry asks of an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    Int,
    Bound,
    Open,
    Output,
}

/// A way from a predicate's general entry into a version.
pub struct Entry {
    pub number: usize,
    pub version: usize,
    pub arguments: Vec<Argument>,
    pub binds_as_it_goes: bool,
    /// It is a loop that stops for the collector, with its inputs in the registers.
    pub pauses: bool,
}

/// Settles the versions, and returns those worth entering, the most wanted first, and the
/// searches, which cannot be entered.
pub fn wanted(versions: &mut Versions<'_>, outside: &[EntryMode]) -> (Vec<usize>, Searches) {
    let (program, analysis) = (versions.program, versions.analysis);
    let declared = outside.iter().filter_map(|mode| {
        Some((
            program.find(&Name::new(&mode.name), mode.inputs.len())?,
            mode.inputs.clone(),
        ))
    });
    let mut roots: Vec<usize> = declared
        .map(|(id, inputs)| request_root(versions, id, &inputs))
        .collect();
    let is_own = |id: &PredicateId| {
        matches!(program[*id].role, Role::User | Role::Auxiliary) && !program[*id].is_table()
    };
    // First what nothing calls or names, then whatever works and only meta-calls can reach.
    let calls_others = |id: PredicateId| {
        program[id]
            .body
            .any(&|goal| matches!(goal.kind, Kind::Call(_)))
    };
    let rounds: [&dyn Fn(PredicateId) -> bool; 3] = [
        &|id| !analysis.is_called(id) && !analysis.is_named(id),
        &|id| !analysis.is_called(id) && calls_others(id),
        &|id| analysis.is_recursive(id) && !analysis.inlined.contains(&id),
    ];
    for is_root in rounds {
        let reached: BTreeSet<PredicateId> = versions
            .reachable(roots.clone())
            .iter()
            .map(|&number| versions.records[number].signature.predicate)
            .collect();
        for id in program
            .ids()
            .filter(is_own)
            .filter(|&id| is_root(id))
            .filter(|id| !reached.contains(id))
        {
            // The usual convention: the result comes last.
            let inputs: Vec<bool> = (1..=program[id].arity)
                .map(|position| position < program[id].arity)
                .collect();
            roots.push(request_root(versions, id, &inputs));
        }
        versions.settle();
    }
    let mut direct = called_from_general_code(versions, &roots);
    for number in direct.clone() {
        if is_worthwhile(versions, number) && !has_safe_outputs(&versions.records[number]) {
            direct.push(request_without_outputs(versions, number));
        }
    }
    versions.settle();
    let searches = searches(versions, &direct);
    let indirect = versions.reachable(direct.clone());
    let mut seen = BTreeSet::new();
    let is_wanted = |&number: &usize| {
        is_worthwhile(versions, number)
            && has_safe_outputs(&versions.records[number])
            && seen.insert(number)
    };
    (
        direct
            .into_iter()
            .chain(indirect)
            .filter(is_wanted)
            .collect(),
        searches,
    )
}

fn searches(versions: &Versions<'_>, called: &[usize]) -> Searches {
    let search = |record: &Record| {
        let is_search = record.summary.has_alternatives && record.summary.obstacle.is_none();
        is_search.then_some(record.signature.predicate)
    };
    let possible = versions.records.iter().filter_map(search);
    Searches {
        called: called
            .iter()
            .filter_map(|&number| search(&versions.records[number]))
            .collect(),
        possible: possible
            .chain(versions.analysis.inlined.iter().copied())
            .collect(),
    }
}

fn request_root(versions: &mut Versions<'_>, predicate: PredicateId, inputs: &[bool]) -> usize {
    let modes = inputs
        .iter()
        .map(|&is_input| if is_input { Mode::Ground } else { Mode::Output })
        .collect();
    let unknown = Type::of(Guess::unknown(versions.analysis.uses_floats));
    let types = vec![unknown; inputs.iter().filter(|&&is_input| is_input).count()];
    versions.request(
        Signature {
            predicate,
            modes,
            is_first: false,
        },
        types,
        None,
    )
}

/// The version that binds its results as it goes, like general code.
fn request_without_outputs(versions: &mut Versions<'_>, number: usize) -> usize {
    let record = &versions.records[number];
    let unknown = Type::of(Guess::unknown(versions.analysis.uses_floats).opened());
    let mut inputs = record.inputs.iter().copied();
    let mut signature = record.signature.clone();
    let types = signature
        .modes
        .iter()
        .filter_map(|mode| {
            if *mode == Mode::Output {
                Some(unknown)
            } else {
                inputs.next()
            }
        })
        .collect();
    signature
        .modes
        .iter_mut()
        .filter(|mode| **mode == Mode::Output)
        .for_each(|mode| *mode = Mode::Open);
    versions.request(signature, types, None)
}

fn called_from_general_code(versions: &Versions<'_>, roots: &[usize]) -> Vec<usize> {
    let reached = versions.reachable(roots.iter().copied());
    let records = reached.iter().map(|&number| &versions.records[number]);
    let general = records.filter(|record| record.summary.obstacle.is_some());
    let is_apart = |&number: &usize| {
        versions.program[versions.records[number].signature.predicate].is_kept_apart
    };
    general
        .flat_map(|record| record.lowered.callees.iter().copied())
        .chain(roots.iter().copied())
        .chain(reached.iter().copied().filter(is_apart))
        .collect()
}

fn is_worthwhile(versions: &Versions<'_>, number: usize) -> bool {
    let Record {
        signature,
        summary,
        lowered,
        ..
    } = &versions.records[number];
    let predicate = &versions.program[signature.predicate];
    let is_flat = !signature.is_first
        && !signature
            .modes
            .iter()
            .any(|mode| matches!(mode, Mode::Shape(..)));
    let works = predicate.body.any(&|goal| {
        matches!(
            goal.kind,
            Kind::Call(_) | Kind::Apply | Kind::Findall | Kind::Sum(_)
        )
    }) || lowered.size > LARGEST_SMALL_FUNCTION;
    let is_compiled = summary.obstacle.is_none() && predicate.role != Role::Dispatcher;
    // The alternatives of a search are native frames, which general code cannot keep.
    is_flat
        && is_compiled
        && works
        && !summary.has_alternatives
        && versions.program.settings.allows(Optimisation::Entries)
}

/// General code cannot tell that an output is not also inside an input. That is harmless if the
/// version bails on every variable that it meets, or if no input can hold one.
fn has_safe_outputs(record: &Record) -> bool {
    !record.summary.meets_variables
        || !record.signature.modes.contains(&Mode::Output)
        || record.inputs.iter().all(|input| input.is_int)
}

/// Compiles as many of the wanted versions as the budget allows; true if that is all of them.
pub fn within_budget(
    versions: &mut Versions<'_>,
    wanted: &[usize],
    budget: usize,
) -> (Specialisation, bool) {
    let mut specialisation = Specialisation::default();
    let (mut compiled, mut spent, mut fits) = (BTreeSet::new(), 0, true);
    for &version in wanted {
        let record = &versions.records[version];
        let needed: Vec<usize> = versions
            .reachable([version])
            .difference(&compiled)
            .copied()
            .collect();
        let cost: usize = needed
            .iter()
            .map(|&number| versions.records[number].lowered.size)
            .sum::<usize>()
            + LARGEST_SMALL_FUNCTION;
        fits &= spent + cost <= budget;
        if spent + cost > budget
            || specialisation.entries(record.signature.predicate).len()
                == MOST_ENTRIES_OF_A_PREDICATE
        {
            continue;
        }
        spent += cost;
        compiled.extend(needed);
        specialisation
            .entries
            .entry(record.signature.predicate)
            .or_default()
            .push(entry(record, version, specialisation.entry_count));
        specialisation.entry_count += 1;
        if may_pause(record) {
            add_pauses(&mut versions.records[version]);
        }
    }
    let mut calls = DiGraphMap::<usize, ()>::new();
    for &number in &compiled {
        calls.add_node(number);
        calls.extend(
            versions.records[number]
                .lowered
                .callees
                .iter()
                .map(|&callee| (number, callee)),
        );
    }
    let (mut uses_of_name, mut unpolled) = (BTreeMap::new(), BTreeMap::new());
    for group in tarjan_scc(&calls) {
        let is_recursive = group.len() > 1 || calls.contains_edge(group[0], group[0]);
        for &number in &group {
            specialisation
                .tables
                .extend(&versions.records[number].lowered.tables);
            poll_if_due(&mut versions.records[number].lowered, number, &mut unpolled);
            let function = function(
                versions,
                number,
                if is_recursive { &group } else { &[] },
                &mut uses_of_name,
            );
            specialisation.functions.insert(number, function);
        }
    }
    (specialisation, fits)
}

/// `unpolled` has, for the callees, how many levels of calls they make without a poll.
fn poll_if_due(lowered: &mut Lowered, number: usize, unpolled: &mut BTreeMap<usize, usize>) {
    let below = lowered
        .callees
        .iter()
        .filter_map(|callee| unpolled.get(callee));
    let levels = (1 + below.max().unwrap_or(&0)) % LEVELS_BETWEEN_POLLS;
    if let (0, Some((prelude, _))) = (levels, &lowered.prelude) {
        let poll = Statement::propagating(Vec::new(), Expr::machine("poll", []));
        lowered.slots.push(*prelude, poll);
    }
    unpolled.insert(number, levels);
}

/// Between two rounds, such a loop is just another call of its predicate. That holds since only a
/// true last call becomes a round, with no cut or catch around it, and no result is half built.
fn may_pause(record: &Record) -> bool {
    !record.lowered.pauses.is_empty() && record.summary.holes.is_empty()
}

fn add_pauses(
    Record {
        signature, lowered, ..
    }: &mut Record,
) {
    let Some((prelude, is_allowed)) = lowered.prelude.clone() else {
        return;
    };
    lowered.slots.push(
        prelude,
        Statement::Run(vec![is_allowed.clone()], Expr::machine("claim_pause", [])),
    );
    for (slot, inputs) in &lowered.pauses {
        let positions = (0..signature.modes.len())
            .filter(|&position| signature.modes[position] != Mode::Output);
        let mut pause: Vec<Statement> = positions
            .zip(inputs)
            .map(|(position, input)| Statement::Assign(Expr::Register(position), input.clone()))
            .collect();
        pause.push(Statement::Return(
            Expr::Path("Err").call([Expr::machine("pause_loop", [])]),
        ));
        let is_due =
            Expr::machine("is_crowded", []).binary(ir::Operator::And, is_allowed.clone().into());
        lowered
            .slots
            .push(*slot, Statement::If(is_due, pause, Vec::new()));
    }
}

fn entry(record: &Record, version: usize, number: usize) -> Entry {
    let mut inputs = record.inputs.iter();
    let argument = |mode: &Mode| match mode {
        Mode::Output => Argument::Output,
        _ if inputs.next().is_some_and(|input| input.is_int) => Argument::Int,
        Mode::Ground | Mode::Partial => Argument::Bound,
        _ => Argument::Open,
    };
    let arguments = record.signature.modes.iter().map(argument).collect();
    Entry {
        number,
        version,
        arguments,
        pauses: may_pause(record),
        binds_as_it_goes: record.summary.meets_variables,
    }
}

/// Finishes a version's code. `cycle` holds the versions that it is mutually recursive with.
fn function(
    versions: &mut Versions<'_>,
    number: usize,
    cycle: &[usize],
    uses_of_name: &mut BTreeMap<String, usize>,
) -> Function {
    let description = super::explain::describe(versions, number);
    let Record {
        signature,
        summary,
        lowered,
        ..
    } = &mut versions.records[number];
    for (slot, callees) in &lowered.stack_checks {
        if cycle.iter().any(|member| callees.contains(member)) {
            lowered.slots.push(
                *slot,
                Statement::propagating(Vec::new(), Expr::machine("descend", [])),
            );
        }
    }
    let predicate = &versions.program[signature.predicate];
    let letters: String = signature.modes.iter().map(Mode::letter).collect();
    let first = if signature.is_first { "first" } else { "" };
    let stem = names::identifier(&format!("{} {letters} {first}", predicate.name.text()));
    let uses = uses_of_name
        .entry(stem.clone())
        .and_modify(|uses| *uses += 1)
        .or_insert(1);
    let outputs = Mode::leaves(&signature.modes)
        .into_iter()
        .filter(|mode| **mode == Mode::Output)
        .count();
    let mut body = lowered.slots.take(0);
    await_only(cycle, &mut body);
    Function {
        name: format!("{stem}_v{uses}").into(),
        documentation: vec![description],
        signature: if summary.has_alternatives {
            let is_inlined = cycle.is_empty()
                && lowered.answer_sites <= 2
                && lowered.has_loop
                && lowered.size <= versions.program.settings.thresholds.largest_inlined_search;
            ir::Signature::Search {
                outputs,
                is_inlined,
            }
        } else {
            ir::Signature::Single {
                outputs,
                is_small: cycle.is_empty() && lowered.size <= LARGEST_SMALL_FUNCTION,
            }
        },
        parameters: lowered.parameters.clone(),
        body,
    }
}

/// Leaves rustc free with the calls that cannot recurse.
fn await_only(cycle: &[usize], block: &mut Block) {
    for statement in block {
        if let Statement::Try(_, operation, _) = statement
            && let Expr::Awaited(call) = operation
            && !matches!(&**call, Expr::Call(callee, _) if matches!(**callee, Expr::Version(number) if cycle.contains(&number)))
        {
            *operation = std::mem::replace(call, Expr::UNUSED);
        }
        statement
            .blocks()
            .into_iter()
            .for_each(|inner| await_only(cycle, inner));
    }
}
