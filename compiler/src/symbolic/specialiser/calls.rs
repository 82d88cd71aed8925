//! Calls between versions. A version's last call of itself is a loop, also when its outputs are
//! wrapped in more structure: that is built first, around a hole for the next round to fill.
//!
//! A call is last only if it is so in the source: nothing follows it, no choice is left, and no
//! catch lies around it. So the general version may take over between any two rounds, and a
//! recursion that would fill the general version's stack fills the native one first.

use std::collections::BTreeSet;

use super::modes::{Call, Detail};
use super::summary::{Afterwards, CallPattern, Copying, Obstacle, Summary};
use super::{After, Specialiser};
use crate::ir::{Local, Operator, Primitive, VersionId};
use crate::prolog::{Goal, Kind, Mode, Name, PredicateNumber, Term, Var};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Expr, Statement};
use crate::symbolic::state::{Ended, Flow};

/// Whether goals are only the cuts by which a version stops at its first answer.
pub fn adds_nothing(goals: &[Goal]) -> bool {
    goals
        .iter()
        .all(|goal| goal.made_by == Some(Optimisation::FirstAnswers))
}

impl Specialiser<'_, '_> {
    pub fn apply(
        &mut self,
        closure: &Term,
        extra: &[Term],
        rest: &[Goal],
        after: After<'_>,
    ) -> Flow {
        let program = self.code.program;
        let (module, closure) = self.unqualified(closure);
        let closure = &closure;
        let arguments = [std::slice::from_ref(closure), extra].concat();
        if let Some((name, given)) = self.code.state.structure(closure).callable()
            && self.code.allows(Optimisation::KnownClosures)
            && name.text() != ":"
            && let Some(goal) = program.closure_goal(&module, name, [given, extra].concat())
            // What a value is known to be may lead back to it, as in `G = call(G)`.
            && !(matches!(goal.kind, Kind::Apply) && self.code.state.value(closure).is_some())
        {
            self.code.count(Optimisation::KnownClosures);
            return self.goal(&goal, rest, after);
        }
        match program.dispatcher(&module, arguments.len()) {
            Some(dispatcher) => self.call(dispatcher, &arguments, rest, after),
            None => self.effect(&Goal::new(Kind::Apply, arguments)),
        }
    }

    /// Takes off each `Module:` that is known. The innermost counts, and else `user`.
    fn unqualified(&self, closure: &Term) -> (Name, Term) {
        /// A term may be known to be its own goal, as in `G = m:G`.
        const MOST_QUALIFIERS: usize = 8;
        let (mut module, mut closure) = (Name::user(), closure.clone());
        for _ in 0..MOST_QUALIFIERS {
            let structure = self.code.state.structure(&closure).clone();
            let Some((qualifier, inner)) = structure.as_qualified() else {
                break;
            };
            let Term::Atom(name) = self.code.state.structure(qualifier).clone() else {
                break;
            };
            (module, closure) = (name, inner.clone());
        }
        (module, closure)
    }

    pub fn call(
        &mut self,
        callee: PredicateNumber,
        arguments: &[Term],
        rest: &[Goal],
        after: After<'_>,
    ) -> Flow {
        if self.prefers_table(callee, arguments) {
            return self.table(callee, arguments);
        }
        let call = self.admitted_call(callee, arguments);
        let is_cut_next = rest
            .first()
            .is_some_and(|goal| matches!(goal.kind, Kind::Cut));
        let Some(version) = self.version_for(callee, &call, is_cut_next) else {
            self.rule_out(Obstacle::Unsettled);
            return Err(self.code.bail());
        };
        let summary = if version == self.id {
            self.summary.clone()
        } else {
            self.callees.version(version).summary.clone()
        };
        if summary.obstacle.is_some() && version != self.id {
            self.rule_out(Obstacle::Callee(callee));
        }
        let mut inputs = self.code.build_all(&call.inputs);
        let is_last = after.is_tail && adds_nothing(rest) && !self.has_alternatives();
        if version == self.id
            && is_last
            && self.code.allows(Optimisation::Loops)
            && let Some(holes) = self.holes_for(&call)
            && (holes.is_empty() || self.code.allows(Optimisation::Holes))
        {
            return Err(self.repeat(&call, inputs, &summary, holes));
        }
        let sifted = self.sift(&call, &inputs, &summary);
        self.footprint.callees.insert(version);
        self.check_stack_before(version);
        self.summary.reads_state |= summary.reads_state;
        self.code.binds |= summary.binds;
        self.code.meets_variables |= summary.meets_variables;
        let results: Vec<Local> = call
            .outputs
            .iter()
            .map(|&output| self.code.local_for(output))
            .collect();
        if !summary.has_alternatives {
            self.code.note_call();
            self.code.state.changes.bindings += usize::from(summary.binds);
            let operation = Expr::Version(version).call_on_machine(inputs);
            self.code.attempt(
                results.clone(),
                if is_last {
                    operation
                } else {
                    Expr::Awaited(Box::new(operation))
                },
            );
            return self.go_on_after(&call, &summary, results, sifted);
        }
        let passes_on =
            |(&own, &output): (&Var, &Var)| self.code.state.fresh(&own.into()) == Some(output);
        let has_same_outputs = self.outputs.len() == call.outputs.len()
            && self.outputs.iter().zip(&call.outputs).all(passes_on);
        if after.is_tail && rest.is_empty() && has_same_outputs && self.holes.is_empty() {
            self.summary.has_alternatives = true;
            self.footprint.answer_sites += 1;
            if self.receive(&call, &summary, results).is_ok() {
                self.note_success();
            }
            inputs.push(Expr::SameClosure(version));
            return Err(self.hand_on(Expr::Version(version).call_on_machine(inputs)));
        }
        self.search(results.clone(), |closure| {
            Expr::Version(version).call_on_machine(inputs.into_iter().chain([closure]))
        });
        self.go_on_after(&call, &summary, results, sifted)
    }

    fn go_on_after(
        &mut self,
        call: &Call,
        summary: &Summary,
        results: Vec<Local>,
        sifted: Option<(Term, Expr)>,
    ) -> Flow {
        self.receive(call, summary, results)
            .map_err(|Ended| self.code.bail())?;
        if let Some((output, sieve)) = sifted
            && let Some(value) = self.code.state.value_mut(&output)
        {
            value.sieve = Some(Box::new(sieve));
        }
        Ok(())
    }

    /// The call in as much detail as its predicate has room for.
    fn admitted_call(&mut self, callee: PredicateNumber, arguments: &[Term]) -> Call {
        // General code can enter only a version without shapes.

        let caller = self.callees.version(self.id).pattern.predicate;
        let is_general = !self.analysis.is_pure(caller)
            || self.summary.obstacle.is_some()
            || self.code.program[callee].is_kept_apart;
        // A pattern that is never built has no identity, which a change in place would show.
        let has_shapes = !is_general
            && !self.code.predicate.has_mutable_terms()
            && self.code.allows(Optimisation::Shapes);
        let details = [Detail::Shapes, Detail::Flat]
            .into_iter()
            .skip((!has_shapes).into());
        let mut calls: Vec<Call> = details
            .map(|detail| self.take_apart(callee, arguments, detail))
            .collect();
        if let Some(position) = calls
            .iter()
            .position(|call| self.callees.admits(callee, &call.modes))
        {
            return calls.swap_remove(position);
        }
        let widest = self
            .callees
            .widen(callee, calls.pop().unwrap_or_default().modes, self.id);
        self.take_apart(callee, arguments, Detail::Within(&widest))
    }

    /// A cut right after a call, of whatever choice, discards all its answers but the first.
    fn version_for(
        &mut self,
        predicate: PredicateNumber,
        call: &Call,
        is_cut_next: bool,
    ) -> Option<VersionId> {
        let inputs: Vec<_> = call
            .inputs
            .iter()
            .map(|input| self.type_of(input))
            .collect();
        let pattern = |is_first| CallPattern {
            predicate,
            modes: call.modes.clone(),
            is_first,
        };
        let all = self.callees.resolve(pattern(false), &inputs, self.id)?;
        let summary = &self.callees.version(all).summary;
        if is_cut_next
            && self.code.allows(Optimisation::FirstAnswers)
            && summary.has_alternatives
            && summary.obstacle.is_none()
            && self.summary.obstacle.is_none()
        {
            return self.callees.resolve(pattern(true), &inputs, self.id);
        }
        Some(all)
    }

    /// Takes in what a call's success gives; ends the path if it is not known to succeed.
    fn receive(&mut self, call: &Call, summary: &Summary, results: Vec<Local>) -> Flow {
        let Some((outputs, inputs)) = &summary.success else {
            return Err(Ended);
        };
        for ((&variable, result), output) in call.outputs.iter().zip(results).zip(outputs) {
            self.code.state.define(variable, output.value(result));
            if output.follows_inputs && output.guess.is_open() {
                self.code
                    .state
                    .cover(&variable.into(), call.inputs.iter().cloned());
            }
        }
        let modes = Mode::leaves(&call.modes)
            .into_iter()
            .filter(|mode| **mode != Mode::Output);
        for ((input, afterwards), _) in call
            .inputs
            .iter()
            .zip(inputs)
            .zip(modes)
            .filter(|(_, mode)| **mode != Mode::Ground)
        {
            let is_uncovered = self
                .code
                .state
                .value(input)
                .is_none_or(|value| value.covered_by.is_none());
            match afterwards {
                Afterwards::Ground => self.code.state.assume_ground(input),
                Afterwards::GroundIfOutputsAre if is_uncovered => self
                    .code
                    .state
                    .cover(input, call.outputs.iter().copied().map(Term::Var)),
                _ => {}
            }
        }
        Ok(())
    }

    /// The outputs that wrap those of a call, if each is or holds just its own counterpart, once.
    /// Then nothing but the next round can see a hole, and filling it needs no trail.
    fn holes_for(&self, call: &Call) -> Option<BTreeSet<usize>> {
        let mut holes = BTreeSet::new();
        for (position, (&own, &output)) in self.outputs.iter().zip(&call.outputs).enumerate() {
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

    fn repeat(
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
        if self.code.state.changes.allocations > 0 && self.code.allows(Optimisation::Pauses) {
            self.footprint.leaves_garbage = true;
            self.places
                .pauses
                .push((self.code.leave_slot(), inputs.clone()));
        }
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
            && self.code.state.stack_check.is_none();
        for position in holes.into_iter().filter(|_| !is_deferred) {
            let Some((_, hole)) = self.holes.get(&position).cloned() else {
                continue;
            };
            let (own, output) = (Term::Var(self.outputs[position]), call.outputs[position]);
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
        if !builds {
            self.code.poll();
        }
        Statement::assign_all(changes)
            .into_iter()
            .for_each(|statement| self.code.emit(statement));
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
            .map(|&position| (Term::Var(self.outputs[position]), call.outputs[position]));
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
        self.uncopied.is_some()
    }

    /// Before an answer: copies the cells that the loop has passed since the last one.
    pub fn catch_up(&mut self) {
        let (Some((input, uncopied)), Some((first, hole))) =
            (self.uncopied, self.holes.values().next().cloned())
        else {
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
        if !is_plain || std::mem::replace(&mut self.catches_up, true) {
            self.summary.copying = Copying::Eager;
        }
        let list = Expr::Local(self.places.parameters[input]);
        let moved = Expr::machine(Primitive::Moved, [uncopied.into(), list.clone()]);
        let open = vec![
            Statement::propagating(Vec::new(), Expr::machine(Primitive::Room, [])),
            Statement::Assign(first.into(), Expr::machine(Primitive::Variable, [])),
            Statement::Assign(hole.into(), first.into()),
        ];
        self.code.emit(Statement::If(
            Expr::Local(first).binary(Operator::Equal, Expr::UNUSED),
            open,
            vec![Statement::propagating(Vec::new(), moved)],
        ));
        self.code.count(Optimisation::DeferredCopying);
        let next = self.code.checked(
            "hole",
            Expr::machine(
                Primitive::CopyCells,
                [uncopied.into(), list.clone(), hole.into()],
            ),
        );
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

    /// Leaves room for a check of the native stack, in case the callee proves to be recursive.
    pub fn check_stack_before(&mut self, callee: VersionId) {
        let check = self.code.state.stack_check.unwrap_or_else(|| {
            self.places
                .stack_checks
                .push((self.code.leave_slot(), BTreeSet::new()));
            self.places.stack_checks.len() - 1
        });
        self.code.state.stack_check = Some(check);
        self.places.stack_checks[check].1.insert(callee);
    }
}
