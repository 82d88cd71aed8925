//! The modes, types and closures that a training run has met, and that the source does not show.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::database::samples::{Argument, Pattern, Profile, Sampled};

use super::fixpoint::Fixpoint;
use crate::ir::VersionId;
use crate::prolog::{Mode, Name, PredicateNumber, Role};
use crate::symbolic::specialiser::summary::{CallPattern, Type, Version};
use crate::symbolic::state::AbstractTerm;

/// A pattern counts if it has so many samples, and this share of its predicate's.
const FEWEST_SAMPLES: usize = 4;
const SMALLEST_SHARE: usize = 8;

/// Requests a version for each common pattern that none of the known ones takes.
pub fn roots(
    fixpoint: &mut Fixpoint<'_>,
    profile: &Profile,
    known: &BTreeSet<VersionId>,
) -> Vec<VersionId> {
    let (program, mut roots) = (fixpoint.program, Vec::new());
    let is_written = |&id: &PredicateNumber| {
        matches!(program[id].role, Role::User | Role::Library)
            && !program[id].takes_context
            && !program[id].is_table()
    };
    for id in program.ids().filter(is_written) {
        let Some(patterns) = profile.get(&program.key(id)) else {
            continue;
        };
        let least = FEWEST_SAMPLES.max(patterns.values().sum::<usize>() / SMALLEST_SHARE);
        let mut counted = BTreeMap::<Pattern, usize>::new();
        for (Pattern(arguments), count) in patterns {
            let mut arguments = arguments.clone();
            for (position, argument) in arguments.iter_mut().enumerate() {
                argument
                    .1
                    .take_if(|_| !fixpoint.analysis.is_closure_parameter(id, position));
            }
            *counted.entry(Pattern(arguments)).or_default() += count;
        }
        for (pattern, _) in counted.iter().filter(|it| *it.1 >= least) {
            let serves = |&other: &VersionId| {
                let version = &fixpoint.versions[other];
                version.pattern.predicate == id && takes(version, pattern)
            };
            if !known.iter().chain(&roots).any(serves) {
                roots.push(request(fixpoint, id, pattern));
            }
        }
    }
    roots
}

fn takes(version: &Version, Pattern(arguments): &Pattern) -> bool {
    let mut inputs = version.inputs.iter();
    let fits = |(mode, (argument, closure)): (&Mode, &Sampled)| match mode {
        Mode::Output => *argument == Argument::Unbound,
        Mode::Shape(name, parts) => {
            Mode::leaves(parts)
                .iter()
                .filter(|it| ***it != Mode::Output)
                .for_each(|_| _ = inputs.next());
            closure
                .as_ref()
                .is_some_and(|it| (&*it.0, it.1) == (name.text(), parts.len()))
        }
        _ => inputs.next().is_some_and(|input| match argument {
            Argument::Unbound => input.guess.may_be_unbound(),
            Argument::Int => true,
            Argument::Bound {
                has_variables,
                has_floats,
            } => {
                !input.is_int
                    && closure.is_none()
                    && (input.guess.is_open() || !has_variables)
                    && (input.guess.has_floats || !has_floats)
            }
        }),
    };
    !version.pattern.is_first && version.pattern.modes.iter().zip(arguments).all(fits)
}

fn request(
    fixpoint: &mut Fixpoint<'_>,
    predicate: PredicateNumber,
    Pattern(arguments): &Pattern,
) -> VersionId {
    let mut types = Vec::new();
    let mode = |(argument, closure): &Sampled| match *argument {
        Argument::Unbound => Mode::Output,
        Argument::Int => {
            types.push(Type {
                is_int: true,
                ..Type::of(AbstractTerm::INTEGER)
            });
            Mode::Ground
        }
        Argument::Bound {
            has_variables,
            has_floats,
        } => {
            let guess = AbstractTerm::unknown(has_floats || fixpoint.analysis.uses_floats);
            let (mode, guess) = if has_variables {
                (Mode::Partial, guess.partial())
            } else {
                (Mode::Ground, guess)
            };
            types.extend(std::iter::repeat_n(
                Type::of(guess),
                closure.as_ref().map_or(1, |it| it.1),
            ));
            match closure {
                Some((name, given)) => Mode::Shape(
                    Name::of_text(name, fixpoint.program.dialect),
                    vec![mode; *given],
                ),
                None => mode,
            }
        }
    };
    let modes = arguments.iter().map(mode).collect();
    fixpoint.request(CallPattern::new(predicate, modes), &types)
}
