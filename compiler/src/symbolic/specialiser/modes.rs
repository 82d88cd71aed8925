//! The modes of a call, and how its arguments divide into inputs and outputs.
//!
//! Only a variable that is fresh and occurs once in the call is an output, so the callee alone
//! can see it. All other modes are guesses.

use super::Specialiser;
use crate::prolog::{Mode, Name, PredicateNumber, Term, Var};

/// How much of a call a version is made for. Fewer details make fewer versions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail<'a> {
    Shapes,
    /// Only the shapes of closures, without outputs in them.
    Closures,
    Flat,
    /// These flat modes, which are at least as wide as those of the call.
    Within(&'a [Mode]),
}

/// A call, taken apart.
#[derive(Default)]
pub struct Call {
    pub modes: Vec<Mode>,
    pub inputs: Vec<Term>,
    pub outputs: Vec<Var>,
}

fn is_built_for_call(resolved: &Term) -> bool {
    !resolved.arguments().is_empty() && !resolved.is_ground()
}

impl Specialiser<'_, '_> {
    pub(super) fn take_apart(
        &self,
        callee: PredicateNumber,
        arguments: &[Term],
        detail: Detail<'_>,
    ) -> Call {
        let occurrences = self.occurrences(arguments);
        let resolved: Vec<Term> = arguments
            .iter()
            .map(|argument| self.code.state.resolve(argument))
            .collect();
        let is_output = |term: &Term| {
            self.code
                .state
                .fresh(term)
                .is_some_and(|variable| occurrences[&variable] == 1)
        };
        let mut call = Call::default();
        for (position, (argument, resolved)) in arguments.iter().zip(&resolved).enumerate() {
            if let Detail::Within(modes) = detail
                && modes[position] != Mode::Output
            {
                call.inputs.push(argument.clone());
                call.modes.push(modes[position].clone());
                continue;
            }
            let is_closure = self.analysis.is_closure_parameter(callee, position);
            let is_selector = self.analysis.is_selector_parameter(callee, position);
            // A term that is never built has no identity, which a change in place would show.
            let is_unreachable = |term: &Term| {
                self.code.program[callee].transient.contains(&Var(position))
                    && (std::ptr::eq(term, resolved)
                        || std::ptr::eq(term, resolved.unqualified().1))
            };
            let is_shape = |term: &Term| {
                if term.callable().is_none() || detail > Detail::Closures {
                    return false;
                }
                if self.code.predicate.has_mutable_terms
                    && !term.arguments().is_empty()
                    && !is_unreachable(term)
                {
                    return false;
                }
                let callable = term.unqualified().1.callable();
                let names_predicate = is_closure
                    && callable.is_some_and(|(name, parts)| {
                        self.code
                            .program
                            .namesakes(name, parts.len())
                            .next()
                            .is_some()
                    });
                let mut holds_output = false;
                term.visit(&mut |part| holds_output |= is_output(part));
                (if holds_output {
                    detail == Detail::Shapes
                } else {
                    names_predicate || is_selector
                }) && term.size() <= self.code.thresholds().largest_shape
            };
            let mode = self.mode(argument, resolved, &is_output, &is_shape, &mut call);
            call.modes.push(mode);
        }
        if Mode::leaves(&call.modes)
            .iter()
            .any(|it| matches!(it, Mode::Open | Mode::Partial))
        {
            call.modes.iter_mut().for_each(Mode::allow_variables);
        }
        call
    }

    fn mode(
        &self,
        term: &Term,
        resolved: &Term,
        is_output: &impl Fn(&Term) -> bool,
        is_shape: &dyn Fn(&Term) -> bool,
        call: &mut Call,
    ) -> Mode {
        if is_output(resolved) {
            call.outputs.extend(resolved.as_var());
            return Mode::Output;
        }
        if let Some((name, parts)) = resolved.callable().filter(|_| is_shape(resolved)) {
            let module = resolved.as_qualified().map(|(module, _)| module);
            let mut is_pattern = false;
            resolved.visit(&mut |part| is_pattern |= is_output(part));
            // In a pattern, parts that would have to be built are better compared in place.
            let is_shape: &dyn Fn(&Term) -> bool =
                match is_pattern && !self.code.predicate.has_mutable_terms {
                    true => &|part| is_shape(part) || is_built_for_call(part),
                    false => is_shape,
                };
            let part = |(term, resolved): (&Term, &Term)| match resolved {
                Term::Atom(name) if *name == Name::Nil || module == Some(resolved) => {
                    Mode::Shape(name.clone(), Vec::new())
                }
                _ => self.mode(term, resolved, is_output, is_shape, call),
            };
            return Mode::Shape(
                name.clone(),
                self.code
                    .state
                    .walk(term)
                    .arguments()
                    .iter()
                    .zip(parts)
                    .map(part)
                    .collect(),
            );
        }
        call.inputs.push(term.clone());
        match self.code.guess(term) {
            guess if guess.may_be_unbound() && !guess.is_doubtful() => Mode::Open,
            guess if guess.is_open() => Mode::Partial,
            _ => Mode::Ground,
        }
    }
}
