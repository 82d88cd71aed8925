//! What a training run learns: which predicates the interpreter calls, how often, and on what.
//!
//! A call is sampled when it is the one that runs out of fuel. So the calls between cost nothing,
//! and every run of a program gives the same samples.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use ferrolog_machine::{Heap, Machine, Term};

use super::table::{DATABASE, Kind, PredicateId, Target};
use crate::modules::Indicator;

/// A predicate's calls are told apart up to so many patterns.
const MOST_PATTERNS: usize = 32;
/// So many subterms of an argument are looked at.
const MOST_SUBTERMS: usize = 24;

/// An argument, as far as a sample tells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Argument {
    Unbound,
    Int,
    Bound {
        has_variables: bool,
        has_floats: bool,
    },
}

/// An argument, with its name and arity if it may be a closure.
pub type Sampled = (Argument, Option<(String, usize)>);

/// The arguments of a call.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern(pub Vec<Sampled>);

/// Every predicate that has been called, with the number of samples of each pattern.
pub type Profile = BTreeMap<Indicator, BTreeMap<Pattern, usize>>;

pub(crate) struct Samples {
    profile: Profile,
    /// The query is interrupted when this reaches zero.
    left: usize,
}

/// Starts sampling, for up to so many samples.
pub fn start(machine: &mut Machine, most: usize) {
    let samples = Samples {
        profile: Profile::new(),
        left: most,
    };
    machine.services[&DATABASE].samples = Some(Box::new(samples));
}

/// Stops sampling.
pub fn finish(machine: &mut Machine) -> Profile {
    let samples = machine.services[&DATABASE].samples.take();
    let mut profile = samples.map(|it| it.profile).unwrap_or_default();
    // A static predicate is loaded by its first call.
    let loaded = machine.services[&DATABASE].predicates.iter();
    for predicate in loaded.filter(|it| it.kind == Kind::Static) {
        profile
            .entry(Indicator::of(machine, predicate.procedure()))
            .or_default();
    }
    profile
}

/// Notes the call that is in the registers.
#[cold]
pub(crate) fn take(machine: &mut Machine, mut id: PredicateId) {
    while let Target::Alias(home) = machine.services[&DATABASE][id].target {
        id = home;
    }
    let key = Indicator::of(machine, machine.services[&DATABASE][id].procedure());
    let described = |&term: &Term| {
        let term = machine.heap.deref(term);
        let plain = crate::modules::strip(&machine.heap, atom!("user"), term).1;
        let names_predicate = |name| {
            let namesakes = &machine.services[&DATABASE].namesakes;
            (0..8).any(|arity| namesakes.contains_key(&ferrolog_machine::Functor::new(name, arity)))
        };
        let closure =
            (machine.heap.functor(plain)).filter(|it| plain == term && names_predicate(it.name));
        let closure = closure.map(|it| (machine.atoms.text(it.name).to_owned(), it.arity as usize));
        (argument(&machine.heap, term), closure)
    };
    let pattern = Pattern(
        machine.registers[..key.arity]
            .iter()
            .map(described)
            .collect(),
    );
    let Some(samples) = &mut machine.services[&DATABASE].samples else {
        return;
    };
    let patterns = samples.profile.entry(key).or_default();
    if patterns.len() < MOST_PATTERNS || patterns.contains_key(&pattern) {
        *patterns.entry(pattern).or_default() += 1;
    }
    samples.left = samples.left.saturating_sub(1);
    let left = samples.left;
    machine.interrupt.fetch_or(left == 0, Ordering::Relaxed);
    // Else a loop whose length divides the fuel would always be met at the same call.
    for _ in 0..left.count_ones() % 5 {
        machine.spend_fuel();
    }
}

fn argument(heap: &Heap, term: Term) -> Argument {
    if term.is_var() {
        return Argument::Unbound;
    } else if term.is_int() {
        return Argument::Int;
    }
    let (mut parts, mut next) = (vec![term], 0);
    while next < parts.len() && parts.len() < MOST_SUBTERMS {
        let inner = heap.args(parts[next]).iter().take(MOST_SUBTERMS);
        parts.extend(inner.map(|&it| heap.deref(it)));
        next += 1;
    }
    Argument::Bound {
        has_variables: parts.iter().any(|it| it.is_var()),
        has_floats: parts.iter().any(|it| it.is_float()),
    }
}
