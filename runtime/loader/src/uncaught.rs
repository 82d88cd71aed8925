//! The message for an exception that nothing caught: where it was raised, by which calls, and what
//! may be done about it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;

use ferrolog_core::backtrace::{self, Backtrace, Call};
use ferrolog_core::modules::{self, Indicator};
use ferrolog_core::normal_form::names_connective;
use ferrolog_core::{database, errors};
use ferrolog_machine::{Machine, Term};
use ferrolog_syntax::{NodeId, Tree};

use super::checks::suggestion;
use super::diagnostics::{Diagnostic, Place};
use super::hooks::with_names;
use super::names::Names;
use super::origins::origin;
use super::workspace;

/// With fewer open calls of one predicate, memory has run out for some other reason.
const RUNAWAY_DEPTH: usize = 30;
/// The places of calls line up, unless a call is longer than this.
const WIDEST_COLUMN: usize = 48;
const MOST_NAMED: usize = 4;

/// What is known of the origin of a ball.
pub struct Origin {
    calls: Backtrace,
    suggestion: Option<String>,
    is_out_of_memory: bool,
}

impl Origin {
    /// For the ball that has just gone uncaught, before any other goal runs.
    pub fn of(machine: &mut Machine, ball: Term) -> Origin {
        Origin {
            calls: backtrace::take(machine),
            suggestion: near_name(machine, ball),
            is_out_of_memory: errors::says_out_of_memory(machine, ball),
        }
    }

    /// Renders a message with its source line, the text of the ball, the calls and any advice.
    pub fn render(
        self,
        machine: &Machine,
        mut message: Diagnostic,
        ball_text: Option<&str>,
        colour: bool,
    ) -> String {
        let (calls, mut advice) = (self.calls, std::mem::take(&mut message.help));
        advice.extend(self.suggestion);
        if self.is_out_of_memory
            && let Some((predicate, depth)) = deepest(&calls).filter(|it| it.1 >= RUNAWAY_DEPTH)
        {
            _ = write!(
                message.message,
                " in a recursion of {predicate}, at least {depth} calls deep"
            );
        }
        message.place = calls.newest.first().and_then(|it| place(machine, it));
        let mut text = message.render(colour);
        // The notes line up with the source line's margin.
        let line = message
            .place
            .map(|it| it.file.line(it.span.start).to_string());
        let margin = " ".repeat(line.map_or(1, |it| it.len()) + 1);
        let notes = ball_text.map(|it| format!("uncaught: {it}")).into_iter();
        let notes = notes.chain(listed(machine, &calls, &margin));
        for note in notes.chain(advice.iter().map(|it| format!("help: {it}"))) {
            _ = writeln!(text, "{margin}= {note}");
        }
        text
    }
}

/// The predicate with the most open calls, and how many they are.
fn deepest(calls: &Backtrace) -> Option<(&Indicator, usize)> {
    let mut counts = BTreeMap::from_iter(calls.omitted.iter().map(|(key, count)| (key, *count)));
    for call in calls.newest.iter().chain(&calls.oldest) {
        *counts.entry(&call.predicate).or_default() += 1;
    }
    counts.into_iter().max_by_key(|it| it.1)
}

fn listed(machine: &Machine, calls: &Backtrace, margin: &str) -> Option<String> {
    let row = |call: &Call| {
        let shown = call.text.clone();
        let place =
            place(machine, call).map(|it| (it.file.name().into(), it.file.line(it.span.start)));
        let place = place.or_else(|| origin(machine, &call.predicate));
        let place = place.map(|(file, line)| format!("at {file}:{line}"));
        (shown.unwrap_or_else(|| call.predicate.to_string()), place)
    };
    let mut rows = Vec::from_iter(calls.newest.iter().map(row));
    if !calls.omitted.is_empty() {
        let count: usize = calls.omitted.iter().map(|it| it.1).sum();
        let names = calls
            .omitted
            .iter()
            .take(MOST_NAMED)
            .map(|it| it.0.to_string());
        let others = (calls.omitted.len() > MOST_NAMED).then(|| "others".into());
        let names = Vec::from_iter(names.chain(others)).join(", ");
        rows.push((format!("... {count} more of {names} ..."), None));
    }
    rows.extend(calls.oldest.iter().map(row));
    rows.extend((calls.is_partial && !rows.is_empty()).then(|| ("...".into(), None)));
    let widths = rows
        .iter()
        .filter(|it| it.1.is_some())
        .map(|it| it.0.chars().count());
    let width = widths.filter(|&it| it <= WIDEST_COLUMN).max().unwrap_or(0);
    let mut text = String::from("calls, newest first:");
    for (call, place) in &rows {
        let line = format!("{call:width$}  {}", place.as_deref().unwrap_or_default());
        _ = write!(text, "\n{margin}    {}", line.trim_end());
    }
    (!rows.is_empty()).then_some(text)
}

/// The goal that a call is at, or else its clause.
fn place(machine: &Machine, call: &Call) -> Option<Place> {
    let source = workspace::source(machine, &call.predicate, call.clause?)?;
    let tree = source.tree?;
    let goal = call.goal.as_ref().and_then(|it| find_goal(&tree, it));
    let span = goal.map(|it| tree.span(it)).filter(|it| it.end > it.start);
    Some(source.place.with(span.unwrap_or(source.place.span)))
}

/// Finds a goal among those that the interpreter runs in line, which it takes from left to right.
fn find_goal(clause: &Tree, (name, arity, earlier): &(String, usize, usize)) -> Option<NodeId> {
    let (":-", &[_, body]) = clause.callable(clause.root())? else {
        return None;
    };
    let (mut pending, mut found) = (vec![body], Vec::new());
    while let Some(id) = pending.pop() {
        let Some((functor, arguments)) = clause.callable(id) else {
            found.extend((name == "call" && *arity == 1).then_some(id));
            continue;
        };
        match (functor, arguments.len()) {
            (":", 2) => pending.push(arguments[1]),
            ("\\+" | "not" | "call" | "once" | "ignore", 1) | ("forall", 2) => {
                pending.extend(arguments.iter().rev());
            }
            (functor, count) if names_connective(functor, count) => {
                pending.extend(arguments.iter().rev());
            }
            key => found.extend((key == (name.as_str(), *arity)).then_some(id)),
        }
    }
    found.get(*earlier).copied()
}

/// For the error of an unknown procedure, one that may have been meant.
fn near_name(machine: &mut Machine, ball: Term) -> Option<String> {
    let heap = &machine.heap;
    let [formal, _] = heap.as_compound(ball, atom!("error"))?;
    let [kind, culprit] = heap.as_compound(formal, atom!("existence_error"))?;
    let (module, culprit) = modules::strip(heap, atom!("user"), culprit);
    let [name, arity] = heap.as_compound(culprit, atom!("/"))?;
    (kind == atom!("procedure").term()).then_some(())?;
    let [module, name] = [module, name.as_atom()?].map(|it| machine.atoms.text(it));
    let key = Indicator::new(module, name, arity.as_int()?.try_into().ok()?);
    let known = database::program_predicates(machine).into_iter();
    let defined = BTreeSet::from_iter(known.map(|it| Indicator::of(machine, it)));
    (!defined.contains(&key)).then_some(())?;
    with_names(machine, |names| {
        let names = Names {
            defined: Some(&defined),
            ..names
        };
        suggestion(&key.signature(), &key.module, names)
    })
}
