//! The modes of a call, and how its arguments divide into inputs and outputs.
//!
//! Only a variable that is fresh and occurs once in the call is an output, so the callee alone
//! can see it. All other modes are guesses.

use std::collections::BTreeMap;
use std::fmt;

use super::version::Version;
use crate::prolog::{Name, PredicateId, Term, Var};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// A variable that occurs nowhere else, and so can be a return value.
    Output,
    /// An input that is probably ground.
    Ground,
    /// An input that is probably bound, but may hold variables.
    Partial,
    /// An input that may be unbound.
    Open,
    /// An atom or a structure that is never built: a closure, or a pattern with outputs in it.
    Shape(Name, Vec<Mode>),
}

/// How much of a call a version is made for. Fewer details make fewer versions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail<'a> {
    Shapes,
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

impl Mode {
    /// The inputs and outputs in some modes, from the left.
    pub fn leaves(modes: &[Mode]) -> Vec<&Mode> {
        modes
            .iter()
            .flat_map(|mode| {
                if let Mode::Shape(_, parts) = mode {
                    Mode::leaves(parts)
                } else {
                    vec![mode]
                }
            })
            .collect()
    }

    /// The mode that serves the calls of two flat ones.
    pub fn widened(&self, other: &Mode) -> Mode {
        match (self, other) {
            _ if self == other => self.clone(),
            (Mode::Ground | Mode::Partial, Mode::Ground | Mode::Partial) => Mode::Partial,
            _ => Mode::Open,
        }
    }

    pub fn letter(&self) -> char {
        match self {
            Mode::Output => 'o',
            Mode::Ground => 'i',
            Mode::Partial => 'p',
            Mode::Open => 'u',
            Mode::Shape(..) => 's',
        }
    }

    pub fn list(modes: &[Mode]) -> String {
        modes
            .iter()
            .map(Mode::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mode::Output => formatter.write_str("-"),
            Mode::Ground => formatter.write_str("+"),
            Mode::Partial => formatter.write_str("+?"),
            Mode::Open => formatter.write_str("?"),
            Mode::Shape(Name::Cons, cell) => write!(formatter, "[{}|{}]", cell[0], cell[1]),
            Mode::Shape(name, parts) if parts.is_empty() => name.fmt(formatter),
            Mode::Shape(name, parts) => write!(formatter, "{name}({})", Mode::list(parts)),
        }
    }
}

impl Version<'_, '_> {
    pub(super) fn take_apart(
        &self,
        callee: PredicateId,
        arguments: &[Term],
        detail: Detail<'_>,
    ) -> Call {
        let mut occurrences: BTreeMap<Var, usize> = BTreeMap::new();
        let resolved: Vec<Term> = arguments
            .iter()
            .map(|argument| self.code.state.resolve(argument))
            .collect();
        resolved.iter().for_each(|term| {
            term.visit_variables(&mut |variable| *occurrences.entry(variable).or_default() += 1)
        });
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
            let is_closure = self
                .versions
                .analysis
                .is_closure_parameter(callee, position);
            let is_shape = |term: &Term| {
                let Some((name, parts)) = term.callable().filter(|_| detail == Detail::Shapes)
                else {
                    return false;
                };
                let names_predicate = is_closure && self.code.program.has_name(name, parts.len());
                let mut holds_output = false;
                term.visit(&mut |part| holds_output |= is_output(part));
                (names_predicate || holds_output)
                    && term.size() <= self.code.thresholds().largest_shape
            };
            let mode = self.mode(argument, resolved, &is_output, &is_shape, &mut call);
            call.modes.push(mode);
        }
        call
    }

    fn mode(
        &self,
        term: &Term,
        resolved: &Term,
        is_output: &impl Fn(&Term) -> bool,
        is_shape: &impl Fn(&Term) -> bool,
        call: &mut Call,
    ) -> Mode {
        if is_output(resolved) {
            call.outputs.extend(resolved.as_var());
            return Mode::Output;
        }
        if let Some((name, parts)) = resolved.callable().filter(|_| is_shape(resolved)) {
            let part = |(term, resolved): (&Term, &Term)| match resolved {
                Term::Atom(Name::Nil) => Mode::Shape(Name::Nil, Vec::new()),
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
            guess if guess.may_be_unbound() => Mode::Open,
            guess if guess.is_open() => Mode::Partial,
            _ => Mode::Ground,
        }
    }
}
