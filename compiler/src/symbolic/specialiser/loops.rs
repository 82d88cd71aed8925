//! A version's last call of itself is a loop, also when its outputs are wrapped in more structure:
//! that is built first, around a hole for the next round to fill.
//!
//! A call is last only if it is so in the source: nothing follows it, no choice is left, and no
//! catch lies around it. So between two rounds the loop is just another call of its predicate.

use std::collections::BTreeSet;

use super::Specialiser;
use super::modes::Call;
use super::summary::{Copying, Summary};
use crate::ir::{Handler, Operator, Primitive};
use crate::prolog::{Name, Term, Var};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Expr, Statement};
use crate::symbolic::exits::Holes;
use crate::symbolic::state::Ended;

impl Specialiser<'_, '_> {
    /// The outputs that wrap those of a call, if each is or holds just its own counterpart, once.
    /// Then nothing but the next round can see a hole, and filling it needs no trail.
    pub(super) fn holes_for(&self, call: &Call) -> Option<BTreeSet<usize>> {
        let mut holes = BTreeSet::new();
        for (position, (&own, &output)) in self.places.outputs.iter().zip(&call.outputs).enumerate()
        {
            let term = self.code.state.resolve(&own.into());
            let mut held = Vec::new();
            term.visit_variables(&mut |variable| {
                held.extend(call.outputs.contains(&variable).then_some(variable))
            });
            if held != [output] {
                return None;
            }
            holes.extend(term.as_var().is_none().then_some(position));
        }
        Some(holes)
    }

    pub(super) fn repeat(
        &mut self,
        call: &Call,
        inputs: Vec<Expr>,
        summary: &Summary,
        holes: BTreeSet<usize>,
    ) -> Ended {
        self.summary.holes.extend(&holes);
        self.footprint.has_loop = true;
        self.code.count(Optimisation::Loops);
        let before = self.code.state.clone();
        let results = call
            .outputs
            .iter()
            .map(|&output| self.code.local_for(output))
            .collect();
        if self.receive(call, summary, results).is_ok() {
            self.note_success();
        }
        self.code.state = before;
        // A round that only adds to its result makes no garbage.
        let has_allocated = self.code.state.changes.allocations > self.changes_before.allocations;
        let parameters = self.places.parameters.iter().cloned().map(Expr::Local);
        let mut changes: Vec<(Expr, Expr)> = parameters
            .zip(inputs)
            .filter(|(old, new)| old != new)
            .collect();
        let is_deferred = self.defers_copying(call, &holes);
        self.advanced_list = self
            .only_advanced_list(call)
            .filter(|_| holes.is_empty() || is_deferred);
        // A loop that builds ends when the heap is full.
        let builds = !is_deferred
            && !holes.is_empty()
            && !self.summary.has_alternatives
            && !has_allocated
            && !self.summary.is_stateful;
        for position in holes.into_iter().filter(|_| !is_deferred) {
            let Some((_, hole)) = self.places.holes.get(&position).cloned() else {
                continue;
            };
            let (own, output) = (
                Term::Var(self.places.outputs[position]),
                call.outputs[position],
            );
            // The hole is made like a variable, but nothing ever meets it as one.
            let is_only_variable = self
                .code
                .state
                .leaves_of(&own)
                .iter()
                .all(|&leaf| leaf == output || self.code.state.fresh(&leaf.into()).is_none());
            self.code.count(Optimisation::Holes);
            let met_variables = self.code.meets_variables;
            let wrapping = self.code.build(&own);
            self.code.meets_variables = met_variables || !is_only_variable;
            self.code
                .run(Expr::machine(Primitive::Fill, [hole.into(), wrapping]));
            changes.push((hole.into(), self.code.build(&output.into())));
        }

        Statement::assign_all(changes)
            .into_iter()
            .for_each(|statement| self.code.emit(statement));
        if let Some((round, start)) = self.round {
            // With one end for such rounds, rustc can pick between them without a branch.
            if let Some((label, slot)) = self.polling.as_mut().filter(|_| !builds && !has_allocated)
            {
                let ended = self.code.end_with(Statement::Break(*label));
                if let Some(slot) = slot.take() {
                    self.code.state.slot = slot;
                    self.code
                        .check_for(round, Expr::machine(Primitive::Poll, []));
                    self.code.emit(Statement::Continue(self.again));
                }
                return ended;
            }
            if !builds {
                self.code
                    .check_for(round, Expr::machine(Primitive::Poll, []));
            }
            if has_allocated {
                self.code
                    .check_for(round, Expr::machine(Primitive::TidySince, [start.into()]));
            }
        }
        self.code.end_with(Statement::Continue(self.again))
    }

    /// The input whose tail this round passes on, if the others stay as they are.
    fn only_changed_input(&self, call: &Call) -> Option<usize> {
        let pairs = self
            .inputs
            .iter()
            .map(|&input| Term::Var(input))
            .zip(&call.inputs);
        let mut changed = pairs
            .enumerate()
            .filter(|(_, (input, next))| !self.code.is_same(input, next));
        let (position, (list, next)) = changed.next().filter(|_| changed.next().is_none())?;
        matches!(self.code.state.structure(&list), Term::Compound(Name::Cons, cell) if self.code.is_same(&cell[1], next)).then_some(position)
    }

    /// That input, if the round builds and binds nothing, and can fail only for want of a cell.
    fn only_advanced_list(&self, call: &Call) -> Option<Var> {
        let does_nothing_else = self.code.state.changes == self.changes_before
            && self.code.failures == self.failures_before + 1;
        let position = self
            .only_changed_input(call)
            .filter(|_| does_nothing_else)?;
        Some(self.inputs[position])
    }

    /// Notes whether this round only copies a cell of an input list; true if that is put off.
    ///
    /// The copy later runs from one cell up to another. For that to be right in a cyclic list too,
    /// no round may change anything else, so that the loop never passes a cell twice between answers.
    fn defers_copying(&mut self, call: &Call, holes: &BTreeSet<usize>) -> bool {
        let state = &self.code.state;
        let wrapping = holes
            .first()
            .filter(|_| self.summary.holes.len() == 1)
            .map(|&position| {
                (
                    Term::Var(self.places.outputs[position]),
                    call.outputs[position],
                )
            });
        let is_copied = |&position: &usize| {
            let (input, Some((own, output))) = (Term::Var(self.inputs[position]), &wrapping) else {
                return false;
            };
            let (Term::Compound(Name::Cons, cell), Term::Compound(Name::Cons, copy)) =
                (state.structure(&input), state.walk(own))
            else {
                return false;
            };
            self.code.is_taken_for_bound(&input)
                && self.code.is_same(&cell[0], &copy[0])
                && state.changes.bindings == self.changes_before.bindings
                && !self.summary.is_stateful
                && state.fresh(&copy[1]) == Some(*output)
        };
        let found = self
            .only_changed_input(call)
            .filter(is_copied)
            .map_or(Copying::Eager, Copying::Deferred);
        if self.summary.copying != found {
            self.summary.copying = if self.summary.copying == Copying::Unknown {
                found
            } else {
                Copying::Eager
            };
        }
        self.places.uncopied.is_some()
    }

    /// Before an answer: copies the cells that the loop has passed since the last one.
    pub fn catch_up(&mut self) {
        let (Some((input, uncopied)), Some((first, hole))) = (
            self.places.uncopied,
            self.places.holes.values().next().cloned(),
        ) else {
            return;
        };
        let mark = self
            .code
            .state
            .fail
            .as_ref()
            .and_then(|label| self.code.mark_of(label))
            .cloned();
        // The copies must outlast every failure that leads to a later round.
        let is_plain =
            self.code.state.openers.is_empty() && (mark.is_none() || mark == self.outermost_mark);
        // Two answers in one round would look like a whole turn of a cyclic list.
        if !is_plain
            || std::mem::replace(&mut self.code.exits.holes, Holes::CaughtUp) == Holes::CaughtUp
        {
            self.summary.copying = Copying::Eager;
        }
        let list = Expr::Local(self.places.parameters[input]);
        let moved = Expr::machine(Primitive::Moved, [uncopied.into(), list.clone()]);
        let exit = self.code.bail_target();
        let check = |operation| Statement::Try(Vec::new(), operation, Handler::Any(exit));
        // The first hole counts only once the copy is in it, since copying may bail.
        let (start, is_first) = (
            self.code.local("start"),
            Expr::Local(first).binary(Operator::Equal, Expr::UNUSED),
        );
        let open = vec![
            check(Expr::machine(Primitive::Room, [])),
            Statement::Assign(start.into(), Expr::machine(Primitive::Variable, [])),
        ];
        self.code.emit(Statement::LetMut(start, hole.into()));
        self.code
            .emit(Statement::If(is_first.clone(), open, vec![check(moved)]));
        self.code.count(Optimisation::DeferredCopying);
        let next = self.code.checked(
            "hole",
            Expr::machine(
                Primitive::CopyCells,
                [uncopied.into(), list.clone(), start.into()],
            ),
        );
        self.code.emit(Statement::If(
            is_first,
            vec![Statement::Assign(first.into(), start.into())],
            Vec::new(),
        ));
        let mut changes = vec![(uncopied.into(), list), (hole.into(), next)];
        changes.extend(mark.map(|mark| {
            (
                mark.into(),
                Expr::machine(Primitive::KeepingTerms, [mark.into()]),
            )
        }));
        Statement::assign_all(changes)
            .into_iter()
            .for_each(|statement| self.code.emit(statement));
        self.code.note_call();
    }
}
