//! Builds frames and choicepoints from the native frames that have left, outermost first.
//!
//! The trail is undone, and redone a segment at a time, so that what is read and bound here falls
//! between the right choicepoints. An output becomes a variable. Each point knows at least as much of it as the one
//! before, so unifying it with that cannot fail.

use std::sync::{Arc, OnceLock};

use ferrolog_machine::generated::{ANSWER, ExitId, Leaving};
use ferrolog_machine::{Machine, Outcome, Term, probes};

use super::environment::Environment;
use super::format::{Ending, Exit, Hole, Open, Point, Template};
use super::frames::{Decoded, decoded};

use crate::control::cleanup::push_guard;
use crate::control::exceptions::push_catch;
use crate::database;
use crate::records::Records;

/// The profiler's way to hear of each version that leaves.
pub static LEAVING_OBSERVER: OnceLock<Box<dyn Fn(u32) + Send + Sync>> = OnceLock::new();

/// One call of a version.
#[derive(Default)]
struct Activation {
    outputs: Vec<Term>,
    scopes: Vec<(usize, Term)>,
    /// Each hole, with what an answer has filled it with.
    fillings: Vec<(Term, Term)>,
    /// Whether its caller has pushed a frame for its answers.
    has_frame: bool,
}

#[derive(Default)]
struct Builder {
    records: Records,
    leaving: Leaving,
    current: Activation,
    /// The callers of searches, whose closures may come next.
    callers: Vec<Activation>,
    /// The values and new variables of a point's templates, and the variables that it saves.
    templates: Environment,
    saved: Environment,
    /// A cleanup handler has found no room.
    is_short: bool,
}

/// Afterwards the next success goes on where the innermost frame stopped.
#[cold]
#[inline(never)]
pub(super) fn rebuild(machine: &mut Machine) -> Outcome {
    let records = Records::take(machine);
    let leaving = machine
        .take_leaving(records.depth())
        .filter(|_| records.fit());
    let leaving = leaving.ok_or_else(|| machine.out_of_memory())?;
    if let Some(observer) = LEAVING_OBSERVER
        .get()
        .filter(|_| leaving.innermost != ANSWER)
    {
        observer(leaving.innermost.0);
    }
    let mut builder = Builder {
        records,
        leaving,
        ..Builder::default()
    };
    builder.current.outputs.clone_from(&builder.leaving.outputs);
    let mut latest = None;
    while let Some(exit) = builder.records.pop(&mut builder.templates.first) {
        builder.frame(machine, exit, &mut latest);
    }
    builder.templates.first = std::mem::take(&mut builder.leaving.values);
    match builder.leaving.innermost {
        ANSWER => builder.answer(machine),
        exit => builder.frame(machine, exit, &mut latest),
    }
    database::review_views(machine);
    database::review_editions(machine);
    machine.expect_room(!builder.is_short)
}

fn unify(machine: &mut Machine, left: Term, right: Term) {
    let has_unified = machine.heap.unify(left, right);
    debug_assert!(has_unified, "a later point contradicts an earlier one");
}

impl Builder {
    /// `latest` spares a look-up in a recursion.
    fn frame(
        &mut self,
        machine: &mut Machine,
        (version, exit): ExitId,
        latest: &mut Option<Arc<Decoded>>,
    ) {
        latest.take_if(|it| it.version != version as usize);
        let code = latest.get_or_insert_with(|| decoded(machine, version as usize));
        self.exit(machine, code, &code.remainder.exits[exit as usize]);
    }

    fn answer(&mut self, machine: &mut Machine) {
        probes::count("answer for general code");
        self.leaving.redo(&mut machine.heap, None);
        for (&output, &value) in self.leaving.outputs.iter().zip(&self.templates.first) {
            unify(machine, output, value);
        }
    }

    fn exit(&mut self, machine: &mut Machine, code: &Decoded, exit: &Exit) {
        if exit.is_consumer {
            probes::count("left in a consumer");
            let caller = self.callers.pop().unwrap_or_default();
            if std::mem::replace(&mut self.current, caller).has_frame {
                machine.leave_frame();
            }
        }
        exit.holes.iter().for_each(|hole| self.hole(machine, hole));
        exit.open
            .iter()
            .for_each(|open| self.open(machine, code, open));
        match &exit.ending {
            Ending::At { point } => {
                self.leaving.redo(&mut machine.heap, None);
                self.point(machine, code, point);
                code.save(machine, point.step, &mut self.saved);
            }
            Ending::Call {
                point,
                outputs,
                is_search,
            } => {
                probes::count("left in a call");
                self.point(machine, code, point);
                let outputs = self.templates.terms(machine, outputs);
                let has_frame = !code.is_end(point.step);
                if has_frame {
                    code.save(machine, point.step, &mut self.saved);
                }
                let callee = Activation {
                    outputs,
                    has_frame,
                    ..Activation::default()
                };
                let caller = std::mem::replace(&mut self.current, callee);
                self.callers.extend(is_search.then_some(caller));
            }
            Ending::Answer => {
                for (hole, filling) in std::mem::take(&mut self.current.fillings) {
                    probes::count("left with a filled hole");
                    unify(machine, hole, filling);
                }
            }
            Ending::Delegation => {}
        }
    }

    /// Gives an output what has been built of it, and makes the hole the output.
    fn hole(&mut self, machine: &mut Machine, hole: &Hole) {
        probes::count("left with a hole");
        let [first, mut end] = [hole.first, hole.present].map(|it| self.templates.first[it]);
        let (output, is_open) = (
            &mut self.current.outputs[hole.output],
            first != Term::UNUSED,
        );
        if is_open {
            self.current.fillings.push((end, machine.reopen(end)));
            unify(machine, *output, first);
        } else {
            end = *output;
        }
        if let Some(uncopied) = &hole.uncopied {
            let [mut cell, last] =
                [uncopied.from, uncopied.to].map(|it| machine.heap.deref(self.templates.first[it]));
            let mut must_move = uncopied.has_moved && is_open;
            while (std::mem::take(&mut must_move) || cell != last)
                && let Some([head, tail]) = machine.heap.list_cell(cell)
            {
                probes::count("left with cells to copy");
                let rest = machine.heap.new_var();
                let copy = machine.heap.new_cons(head, rest);
                unify(machine, end, copy);
                (cell, end) = (machine.heap.deref(tail), rest);
            }
        }
        *output = end;
    }

    fn open(&mut self, machine: &mut Machine, code: &Decoded, open: &Open) {
        match *open {
            Open::Scope { scope } => self.current.scopes.push((scope, machine.barrier().term())),
            Open::Alternative { ref bounds, .. }
                if let [present, last] = bounds[..]
                    && self.templates.first[present] == self.templates.first[last] => {}
            Open::Guard {
                height,
                ref point,
                cleanup,
            } => {
                probes::count("left in a guard");
                self.point_at(machine, code, height, point);
                self.is_short |= push_guard(machine, self.templates.first[cleanup]).is_err();
            }
            Open::Alternative {
                height, ref point, ..
            } => {
                probes::count("left with an alternative");
                self.point_at(machine, code, height, point);

                if let Some(step) =
                    self.saved
                        .first_branch(machine, &code.remainder.steps, point.step)
                {
                    code.push_alternative(machine, step, &mut self.saved);
                }
            }
            Open::Loop {
                height,
                ref point,
                ref arguments,
            } => {
                probes::count("left in a loop");
                self.point_at(machine, code, height, point);
                let mut arguments = self.templates.terms(machine, arguments);
                for argument in &mut arguments {
                    *argument = machine.heap.deref(*argument);
                }
                code.save(machine, point.step, &mut self.saved);
                if let Some(push_rest) = self.records.loops.pop() {
                    push_rest(machine, &arguments);
                }
                machine.leave_frame();
            }
            Open::Catch {
                height,
                ref recovery,
                ref catcher,
                bags,
                has_exited,
            } => {
                probes::count("left in a catch");
                self.point_at(machine, code, height, recovery);
                let catcher = self.templates.term(machine, catcher);
                code.save(machine, recovery.step, &mut self.saved);
                let (bags, has_exited) = (
                    self.templates.first[bags].to_count(),
                    self.templates.first[has_exited],
                );
                push_catch(machine, catcher, atom!("true").term(), bags, has_exited);
                machine.leave_frame();
            }
        }
    }

    fn point_at(
        &mut self,
        machine: &mut Machine,
        code: &Decoded,
        height: Option<usize>,
        point: &Point,
    ) {
        self.leaving
            .redo(&mut machine.heap, height.map(|it| self.templates.first[it]));
        self.point(machine, code, point);
    }

    /// Binds the outputs to what a point knows of them, and makes the terms that it saves.
    fn point(&mut self, machine: &mut Machine, code: &Decoded, point: &Point) {
        self.templates.clear();
        self.saved.clear();

        for (&output, known) in self.current.outputs.iter().zip(&point.outputs) {
            let has_unified = self.templates.unify(machine, output, known);
            debug_assert!(has_unified, "a later point contradicts an earlier one");
        }
        for (&number, template) in code.remainder.steps[point.step]
            .saved
            .iter()
            .zip(&point.saved)
        {
            let value = match *template {
                Template::Barrier { scope } => {
                    let found = self.current.scopes.iter().rfind(|it| it.0 == scope);
                    found.map_or(machine.barrier().term(), |it| it.1)
                }
                _ => self.templates.term(machine, template),
            };
            self.saved.set(number, value);
        }
    }
}
