//! Start-up: replays the image's log of dynamic clauses, directives and initialization goals.

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::control::{self, Solution, call_goal};
use ferrolog_core::database::{self, End};
use ferrolog_core::explanation::explain;
use ferrolog_core::streams::{self, StreamId};
use ferrolog_core::text::conversion::expect_text;
use ferrolog_core::{modules, text};
use ferrolog_machine::{Atom, Exit, Machine, Outcome, Stop, Term};

use super::codec::Decoder;
use super::diagnostics::Diagnostic;
use super::image::Step;
use super::state::image;
use crate::state::LOADER;
use crate::uncaught::Origin;

builtins! {
    /// Starts the program up.
    control "$start" => replay_all();
    /// Replays the last so many bytes of the start-up log.
    control "$replay" => replay(bytes);
    /// Runs the goal of `initialization(Goal, main)`.
    control "$main" => main();
    /// Warns that a directive failed.
    effect "$directive_failed" => directive_failed(place) [Safe];
    /// Warns that a directive raised an exception.
    effect "$directive_raised" => directive_raised(place, ball) [Safe];
}

/// A stranger's text may cause any number of messages, which count towards no limit.
const MOST_KEPT: usize = 1000;
const LONGEST_KEPT: usize = 8 << 10;

/// The goal to run once on a new machine, before any other.
pub const START_GOAL: Atom = atom!("$start");

/// Whether [`START_GOAL`] would do anything.
pub fn has_work(machine: &Machine) -> bool {
    !image(machine).log.is_empty()
}

/// Runs [`START_GOAL`].
pub fn start(machine: &mut Machine) -> Solution {
    if !has_work(machine) {
        return Solution::Found;
    }
    control::once(machine, START_GOAL.term())
}

fn replay_all(machine: &mut Machine) -> Exit {
    replay(machine, Term::count(image(machine).log.len()))
}

/// Adds clauses up to the next goal, then calls `(Guarded, fail ; '$replay'(Rest))`.
fn replay(machine: &mut Machine, bytes: Term) -> Exit {
    let log = image(machine).log;
    let start = log
        .len()
        .checked_sub(expect_integer(machine, bytes)? as usize);
    let mut log = Decoder(&log[start.ok_or(Stop::Fail)?..]);
    let has_closures = database::has_closures(machine);
    while let Some(step) = Step::decode(&mut log) {
        let mark = machine.heap.mark();
        match step {
            Step::Dynamic(key) => {
                let procedure = key.procedure(machine);
                database::declare_dynamic(machine, procedure)?;
            }
            Step::Clause(module, clause) => {
                let module = machine.atoms.intern(&module);
                let (clause, _) = text::term_from_tree(machine, &clause)?;
                // A closure stands in place of the clauses, whenever it was defined.
                if !(has_closures && is_of_closure(machine, module, clause)?) {
                    database::assert_clause(machine, module, clause, End::Back)?;
                }
            }
            Step::Run(goal, description, place) => {
                modules::set_source(machine, &place.module);
                machine.services[&LOADER].loading = Some(place);
                let (goal, _) = text::term_from_tree(machine, &goal)?;
                let guarded = guarded(machine, goal, &description);
                let heap = &mut machine.heap;
                let undone = heap.new_compound(atom!(","), &[guarded, atom!("fail").term()]);
                let rest = heap.new_compound(atom!("$replay"), &[Term::count(log.0.len())]);
                let both = heap.new_compound(atom!(";"), &[undone, rest]);
                return call_goal(machine, both);
            }
        }
        machine.heap.undo(mark);
    }
    modules::set_source(machine, modules::USER);
    machine.services[&LOADER].loading = None;
    machine.proceed()
}

fn is_of_closure(machine: &mut Machine, module: Atom, clause: Term) -> Outcome<bool> {
    let head = machine
        .heap
        .as_compound(clause, atom!(":-"))
        .map_or(clause, |[head, _]| head);
    let (procedure, _) = modules::expect_callable(machine, module, head)?;
    Ok(database::own_kind(machine, procedure) == database::Kind::Foreign)
}

/// A goal that runs another once, and turns its failure or exception into a warning.
pub(super) fn guarded(machine: &mut Machine, goal: Term, description: &str) -> Term {
    let description = machine.atoms.intern(description).term();
    let heap = &mut machine.heap;
    let ball = heap.new_var();
    let raised = heap.new_compound(atom!("$directive_raised"), &[description, ball]);
    let caught = heap.new_compound(atom!("catch"), &[goal, ball, raised]);
    let once = heap.new_compound(atom!("->"), &[caught, atom!("true").term()]);
    let failed = heap.new_compound(atom!("$directive_failed"), &[description]);
    heap.new_compound(atom!(";"), &[once, failed])
}

fn main(machine: &mut Machine) -> Exit {
    let goal = image(machine).main_goal().ok_or(Stop::Fail)?;
    let (goal, _) = text::term_from_tree(machine, &goal)?;
    call_goal(machine, goal)
}

fn directive_failed(machine: &mut Machine, description: Term) -> Outcome {
    let description = expect_text(machine, description)?;
    show(
        machine,
        &Diagnostic::warning(format!("{description} failed")),
    )
}

fn directive_raised(machine: &mut Machine, description: Term, ball: Term) -> Outcome {
    let description = expect_text(machine, description)?;
    let warning = raised(machine, &description, ball);
    let text = Origin::of(machine, ball).render(machine, warning, None, false);
    show_text(machine, &text)
}

/// The warning for an exception that the described goal did not catch.
pub(super) fn raised(machine: &mut Machine, description: &str, ball: Term) -> Diagnostic {
    let explanation = explain(machine, ball);
    Diagnostic::warning(format!("{description} stopped: {}", explanation.message))
        .help(explanation.help)
}

/// Has the loader's messages kept from now on, and not shown.
pub fn keep_warnings(machine: &mut Machine) {
    machine.services[&LOADER].warnings = Some(Vec::new());
}

/// The messages since [`keep_warnings`]. Later ones are shown again.
pub fn take_warnings(machine: &mut Machine) -> Vec<String> {
    machine.services[&LOADER]
        .warnings
        .take()
        .unwrap_or_default()
}

/// Writes a message to standard error, after the output so far.
pub(super) fn show(machine: &mut Machine, diagnostic: &Diagnostic) -> Outcome {
    show_text(machine, &diagnostic.render(false))
}

fn show_text(machine: &mut Machine, text: &str) -> Outcome {
    if let Some(kept) = &mut machine.services[&LOADER].warnings {
        if kept.len() < MOST_KEPT {
            kept.push(
                text[..text.floor_char_boundary(LONGEST_KEPT)]
                    .trim_end()
                    .to_owned(),
            );
        }
        return Ok(());
    }
    streams::flush_streams(machine)?;
    streams::write_text(machine, StreamId::ERROR, text)
}
