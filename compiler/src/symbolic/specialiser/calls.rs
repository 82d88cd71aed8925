//! Calls between versions, and of closures.

use super::modes::{Call, Detail};
use super::summary::{Afterwards, CallPattern, Obstacle, Summary};
use super::{Site, Specialiser};
use crate::analyse::Hindrance;
use crate::ir::{Local, VersionId};
use crate::prolog::{Goal, Kind, Mode, Name, PredicateNumber, Term, Var};
use crate::settings::Optimisation;
use crate::symbolic::draft::Expr;
use crate::symbolic::exits::Ending;
use crate::symbolic::state::{Ended, Flow};

/// Whether goals are only the cuts by which a version stops at its first answer.
pub fn adds_nothing(goals: &[Goal]) -> bool {
    goals
        .iter()
        .all(|goal| goal.made_by == Some(Optimisation::FirstAnswers))
}

impl Specialiser<'_, '_> {
    pub fn apply(&mut self, closure: &Term, extra: &[Term], site: Site<'_>) -> Flow {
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
            return self.goal_instead(goal, site);
        }
        match program.dispatcher(&module, arguments.len(), site.goal.closures) {
            Some(dispatcher) => self.call(dispatcher, &arguments, site),
            None if self.is_general() => self.pass_over(site),
            None => Err(self.leave_before(Hindrance::UnknownGoal, site)),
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

    pub fn call(&mut self, callee: PredicateNumber, arguments: &[Term], site: Site<'_>) -> Flow {
        if self.prefers_table(callee, arguments) {
            return self.table(callee, arguments, site);
        }
        let call = self.admitted_call(callee, arguments);
        let Some(version) = self.version_for(callee, &call, site.is_cut_next()) else {
            self.rule_out(Obstacle::Unsettled);
            return Err(self.code.bail());
        };
        let summary = if version == self.id {
            self.summary.clone()
        } else {
            self.callees.version(version).summary.clone()
        };
        if summary.obstacle.is_some() && !self.is_general() {
            return Err(self.leave_before(Hindrance::Callee(callee), site));
        }
        if matches!(site.goal.kind, Kind::Call(_)) {
            self.places.callees.insert(site.goal.number, version);
        }
        if self.is_general() {
            let is_exposed = |(position, mode): (usize, &Mode)| {
                *mode == Mode::Output && site.goal.private >> position.min(63) & 1 == 0
            };
            *self.footprint.entered.entry(version).or_default() |=
                call.modes.iter().enumerate().any(is_exposed);
        }
        let mut inputs = self.code.build_all(&call.inputs);
        let is_last = site.after.is_tail && adds_nothing(site.rest) && !self.has_alternatives();
        if version == self.id
            && is_last
            && self.code.allows(Optimisation::Loops)
            && let Some(holes) = self.holes_for(&call)
            && (holes.is_empty() || self.code.allows(Optimisation::Holes))
        {
            return Err(self.repeat(&call, inputs, &summary, holes));
        }
        let sifted = self.sift(&call, &inputs, &summary);
        let stack_checks = self.places.stack_checks.len();
        self.note_call_of(version, &summary);
        let results: Vec<Local> = call
            .outputs
            .iter()
            .map(|&output| self.code.local_for(output))
            .collect();
        let passes_on =
            |(&own, &output): (&Var, &Var)| self.code.state.fresh(&own.into()) == Some(output);
        let has_same_outputs = self.places.outputs.len() == call.outputs.len()
            && self.places.outputs.iter().zip(&call.outputs).all(passes_on)
            && self.places.holes.is_empty();
        let (outputs, is_search) = (call.outputs.clone(), summary.has_alternatives);
        let ending = Ending::Call {
            point: self.code.point(site.next(), None),
            outputs,
            is_search,
        };
        if !is_search {
            self.code.note_call();
            self.code.state.changes.bindings += usize::from(summary.binds);
            let operation = Expr::Version(version).call_on_machine(inputs);
            let operation = if is_last {
                self.places.last_callees.insert(version);
                operation
            } else {
                Expr::Awaited(Box::new(operation))
            };
            self.code.call(
                results.clone(),
                operation,
                (!is_last || !has_same_outputs).then_some(ending),
            );
        } else if site.after.is_tail && site.rest.is_empty() && has_same_outputs {
            self.summary.has_alternatives = true;
            self.note_answer();
            if self.receive(&call, &summary, results).is_ok() {
                self.note_success();
            }
            inputs.push(Expr::SameClosure(version));
            return Err(self.hand_on(
                Expr::Version(version).call_on_machine(inputs),
                Ending::Delegation,
                false,
            ));
        } else {
            // The poll of a search serves a check of the stack that comes right before it.
            if let Some((place, _)) = self.places.stack_checks.get_mut(stack_checks) {
                place.has_polled = true;
            }
            let call = |closure| {
                Expr::Version(version).call_on_machine(inputs.into_iter().chain([closure]))
            };
            self.search(results.clone(), call, ending);
        }
        self.receive(&call, &summary, results)
            .map_err(|Ended| self.code.unreachable())?;
        if let Some(sifted) = sifted {
            self.pass_sieve_on(&call, &summary, sifted);
        }
        self.code.begin_stretch(site.next(), None);
        Ok(())
    }

    fn note_call_of(&mut self, version: VersionId, summary: &Summary) {
        self.footprint.callees.insert(version);
        self.check_stack_before(version);
        self.summary.is_stateful |= summary.is_stateful;
        self.code.binds |= summary.binds;
        self.code.meets_variables |= summary.meets_variables;
        self.note_gathered(summary.gathered);
    }

    /// The call in as much detail as its predicate has room for.
    fn admitted_call(&mut self, callee: PredicateNumber, arguments: &[Term]) -> Call {
        let has_shapes = self.code.allows(Optimisation::Shapes);
        // General code cannot tell that the outputs within a pattern are private.
        let is_entered = self.is_general() || self.code.program[callee].is_kept_apart;
        let details = [
            if is_entered {
                Detail::Closures
            } else {
                Detail::Shapes
            },
            Detail::Flat,
        ];
        let details = details.into_iter().skip((!has_shapes).into());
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
            && !self.is_general()
        {
            return self.callees.resolve(pattern(true), &inputs, self.id);
        }
        Some(all)
    }

    /// Takes in what a call's success gives; ends the path if it is not known to succeed.
    pub(super) fn receive(&mut self, call: &Call, summary: &Summary, results: Vec<Local>) -> Flow {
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
            if let Some(value) = self.code.state.value_mut(input) {
                value.guess = value.guess.doubtful_at_most();
            }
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

    /// Leaves room for a check of the native stack, in case the callee proves to be recursive.
    pub fn check_stack_before(&mut self, callee: VersionId) {
        let check = self.code.state.stack_check.unwrap_or_else(|| {
            self.places
                .stack_checks
                .push((self.code.checkpoint(), Vec::new()));
            self.places.stack_checks.len() - 1
        });
        self.code.state.stack_check = Some(check);
        self.places.stack_checks[check].1.push(callee);
    }
}
