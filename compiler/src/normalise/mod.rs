//! Normalising: from clauses as read to the [`Program`] that the other passes work on.
//!
//! Afterwards a head is a row of unifications, every control construct with visible goals is a
//! [`Choice`] or a `catch/3` goal, each cut names its scope, no term is deep, and no
//! choice is wider than one set of candidates.
//!
//! `max(X, Y, X) :- X >= Y, !.` becomes `Arg1 = X, Arg2 = Y, Arg3 = X, X >= Y, cut(Barrier)`.

mod aggregation;
mod bodies;
mod calls;
mod cleanups;
mod closures;
mod delays;
mod mutability;
mod reaching;
mod targets;
mod terms;

use std::collections::BTreeSet;
use std::rc::Rc;

use ferrolog_core::modules::{Indicator, Passing};
use ferrolog_loader::{Assignment, LoadedProgram, Origin, reach};
use ferrolog_syntax::{Node, Tree};
use mutability::Mutability;
use terms::ClauseReader;

use crate::analyse::builtins;
use crate::error::Error;
use crate::prolog::{Choice, Goal, Key, Kind, Name, Predicate, Program, Role, Term, Var};
use crate::settings::Settings;

/// Wider rows would not fit in the choicepoint that one step may push.
const WIDEST_TABLE: usize = 32;
const MOST_DOCUMENTED_LINES: usize = 200;

/// With a main goal, `start` has all that runs and is not compiled.
pub fn normalise(
    loaded: &LoadedProgram,
    settings: &Settings,
    start: Option<&[(String, Tree)]>,
) -> Result<Program, Error> {
    let mut program = Program::new(loaded, settings.clone());
    let mutability = Mutability::of(loaded, start);
    for (indicator, source) in &loaded.predicates {
        let role = if source.origin == Origin::User {
            Role::User
        } else {
            Role::Library
        };
        let target = loaded
            .namespace
            .lookup(&indicator.module, &indicator.name, indicator.arity);
        let takes_context = target.passing == Passing::Context;
        let name = Name::of_text(&indicator.name, loaded.dialect);
        let mut predicate =
            Predicate::new(name, indicator.arity + usize::from(takes_context), role);
        (predicate.module, predicate.takes_context) = (Name::new(&indicator.module), takes_context);
        predicate.is_borrowed = source.is_borrowed;
        mutability.mark(&mut predicate, indicator, source);
        program.has_assignments |= predicate.assignment != Assignment::Never;
        program.has_cleanups |= role == Role::User && sets_up_cleanup(source);
        program.add(predicate);
    }
    for (id, (key, source)) in program.ids().zip(&loaded.predicates) {
        let mut predicate = program[id].clone();
        read_clauses(loaded, &mut program, &mut predicate, key, source)?;
        program[id] = predicate;
    }
    Ok(program)
}

/// The names of the terms that a main goal may change in place, unless it may be any.
pub fn changed_names(loaded: &LoadedProgram, main_goal: &Tree) -> Option<BTreeSet<String>> {
    let start = reach::started_up(loaded, main_goal);
    let names = reaching::changed(loaded, &start)?.names;
    Some(names.into_iter().map(String::from).collect())
}

fn sets_up_cleanup(source: &ferrolog_loader::Predicate) -> bool {
    let mut nodes = source.clauses.iter().flat_map(|clause| clause.term.nodes());
    nodes
        .any(|(_, node)| matches!(node, Node::Compound(name, _) if builtins::sets_up_cleanup(name)))
}

fn read_clauses(
    loaded: &LoadedProgram,
    program: &mut Program,
    predicate: &mut Predicate,
    key: &Indicator,
    source: &ferrolog_loader::Predicate,
) -> Result<(), Error> {
    for clause in &source.clauses {
        let branch = ClauseReader::new(loaded, program, predicate, clause).clause(key)?;
        predicate.body.branches.push(branch);
    }
    name_parameters(predicate);
    predicate.rows = as_rows(predicate);
    if predicate
        .rows
        .as_ref()
        .is_some_and(|rows| rows.len() > program.settings.thresholds.most_facts_as_code)
    {
        predicate.body.branches.clear();
    }
    let branches = std::mem::take(&mut predicate.body.branches);
    predicate.body.branches = narrowed(program, predicate, branches);
    predicate.documentation = documentation(program, predicate, source);
    Ok(())
}

/// Calls each parameter what the last clause that names it does.
fn name_parameters(predicate: &mut Predicate) {
    for goal in predicate.body.branches.iter().flatten() {
        if let (Kind::Unify, [Term::Var(parameter), Term::Var(named)]) =
            (&goal.kind, goal.arguments.as_slice())
            && parameter.0 < predicate.arity
            && !predicate.variables[named.0].starts_with('_')
        {
            predicate.variables[parameter.0] = Rc::clone(&predicate.variables[named.0]);
        }
    }
}

fn as_rows(predicate: &Predicate) -> Option<Rc<[Vec<Term>]>> {
    let cell = |(goal, parameter): (&Goal, Var)| {
        let (Kind::Unify, [left, value]) = (&goal.kind, goal.arguments.as_slice()) else {
            return None;
        };
        let is_shareable =
            value.is_ground() && (value.arguments().is_empty() || !predicate.has_mutable_terms);
        (left.as_var() == Some(parameter) && is_shareable).then(|| value.clone())
    };
    let row = |branch: &Vec<Goal>| {
        let cells = branch.iter().zip(predicate.parameters()).map(cell);
        (branch.len() == predicate.arity).then(|| cells.collect())?
    };
    let is_shaped =
        predicate.body.branches.len() > 1 && (1..=WIDEST_TABLE).contains(&predicate.arity);
    is_shaped.then(|| predicate.body.branches.iter().map(row).collect())?
}

/// Groups branches into nested choices until one set of candidates can hold them.
fn narrowed(
    program: &Program,
    predicate: &mut Predicate,
    mut branches: Vec<Vec<Goal>>,
) -> Vec<Vec<Goal>> {
    let width = program.settings.thresholds.widest_choice;
    while branches.len() > width {
        let group = |group: &[Vec<Goal>]| {
            let hints = predicate.parameters().filter_map(|parameter| {
                let keys: Option<Vec<_>> = group
                    .iter()
                    .map(|branch| keys_of(branch, parameter))
                    .collect();
                let keys = keys?.into_iter().flatten().collect();
                Some(Goal::new(
                    Kind::Among(Rc::new(keys)),
                    vec![parameter.into()],
                ))
            });
            let mut goals: Vec<Goal> = hints.collect();
            let choice = Choice {
                scope: predicate.new_variable("Group"),
                branches: group.to_vec(),
            };
            goals.push(Goal::choice(choice.scope, choice.branches));
            goals
        };
        branches = branches.chunks(width).map(group).collect();
    }
    branches
}

/// The keys that a branch's head allows a variable, if it restricts it.
fn keys_of(branch: &[Goal], variable: Var) -> Option<Vec<Key>> {
    let leading = branch
        .iter()
        .take_while(|goal| goal.is_in_head || matches!(goal.kind, Kind::Among(_)));
    leading
        .filter(|goal| matches!(goal.kind, Kind::Unify | Kind::Among(_)))
        .filter(|goal| goal.arguments[0].as_var() == Some(variable))
        .find_map(|goal| match &goal.kind {
            Kind::Among(keys) => Some(keys.iter().cloned().collect()),
            _ => goal.arguments[1].key().map(|key| vec![key]),
        })
}

fn documentation(
    program: &Program,
    predicate: &Predicate,
    source: &ferrolog_loader::Predicate,
) -> Vec<String> {
    let place = source
        .clauses
        .first()
        .and_then(ferrolog_loader::Clause::place);
    let origin = place.map_or("the library".to_owned(), |(file, line)| {
        format!("{file}:{line}")
    });
    let mut texts: Vec<&str> = source
        .clauses
        .iter()
        .filter_map(ferrolog_loader::Clause::source_text)
        .collect();
    texts.dedup_by(|later, earlier| std::ptr::eq(*later, *earlier));
    let mut lines: Vec<String> = texts
        .iter()
        .flat_map(|text| text.lines())
        .take(MOST_DOCUMENTED_LINES + 1)
        .map(str::to_owned)
        .collect();
    if lines.is_empty() {
        lines = predicate.show_clauses(program);
    }
    if lines.len() > MOST_DOCUMENTED_LINES {
        lines.truncate(MOST_DOCUMENTED_LINES / 10);
        lines.push("...".to_owned());
    }
    lines.insert(0, format!("`{}`, from {origin}.", predicate.indicator()));
    lines
}
