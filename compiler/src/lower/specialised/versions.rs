//! The table of versions, and the fixed point of what is known about them.
//!
//! A summary starts at "never succeeds" and only grows, so the iteration ends. A version is
//! lowered again when its inputs or a summary that it read have changed.

use std::collections::{BTreeMap, BTreeSet};

use super::modes::Mode;
use super::version::{Lowered, Version};
use crate::analyse::Analysis;
use crate::lower::state::Guess;
use crate::prolog::{PredicateId, Program};

/// A version that has not settled after so many rounds is given up.
const MOST_ROUNDS: usize = 400;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    pub predicate: PredicateId,
    pub modes: Vec<Mode>,
    /// Its callers want only the first answer.
    pub is_first: bool,
}

/// The type of an input or an output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    /// Certainly a small integer.
    pub is_int: bool,
    pub guess: Guess,
}

/// What success does to an open input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Afterwards {
    Ground,
    GroundIfOutputsAre,
    Open,
}

#[derive(Clone, Default, PartialEq)]
pub struct Summary {
    /// The types of the outputs and the fate of the inputs, once some path succeeds.
    pub success: Option<(Vec<Type>, Vec<Afterwards>)>,
    pub has_alternatives: bool,
    /// It backtracks over more than one generator.
    pub is_deep_search: bool,
    pub binds: bool,
    pub meets_variables: bool,
    /// The outputs that its loop builds from the front, through a hole.
    pub holes: BTreeSet<usize>,
    /// Why it cannot be compiled. It is still lowered, to find the modes of what it calls.
    pub obstacle: Option<String>,
}

pub struct Record {
    pub signature: Signature,
    pub inputs: Vec<Type>,
    pub summary: Summary,
    pub lowered: Lowered,
    readers: BTreeSet<usize>,
    rounds: usize,
}

pub struct Versions<'a> {
    pub program: &'a Program,
    pub analysis: &'a Analysis,
    pub records: Vec<Record>,
    numbers: BTreeMap<Signature, usize>,
    modes_of: BTreeMap<PredicateId, BTreeSet<Vec<Mode>>>,
    mode_limit: usize,
    pending: BTreeSet<usize>,
}

impl Type {
    pub fn join(self, other: Type) -> Type {
        Type {
            is_int: self.is_int && other.is_int,
            guess: self.guess.join(other.guess),
        }
    }
}

impl Summary {
    pub fn add_success(&mut self, outputs: Vec<Type>, inputs: Vec<Afterwards>) {
        let (all_outputs, all_inputs) = self
            .success
            .get_or_insert_with(|| (outputs.clone(), inputs.clone()));
        all_outputs
            .iter_mut()
            .zip(outputs)
            .for_each(|(all, one)| *all = all.join(one));
        all_inputs
            .iter_mut()
            .zip(inputs)
            .for_each(|(all, one)| *all = one.max(*all));
    }
}

impl<'a> Versions<'a> {
    pub fn new(program: &'a Program, analysis: &'a Analysis, mode_limit: usize) -> Versions<'a> {
        let (numbers, modes_of, pending) = Default::default();
        Versions {
            program,
            analysis,
            records: Vec::new(),
            numbers,
            modes_of,
            mode_limit,
            pending,
        }
    }

    /// Whether a predicate has these modes, or room for them. Shapes get half the room.
    pub fn admits(&self, predicate: PredicateId, modes: &[Mode]) -> bool {
        let has_shape = modes.iter().any(|mode| matches!(mode, Mode::Shape(..)));
        let limit = if has_shape {
            self.mode_limit
        } else {
            2 * self.mode_limit
        };
        self.modes_of
            .get(&predicate)
            .is_none_or(|known| known.len() < limit || known.contains(modes))
    }

    /// The number of a version, made to take these inputs too. `reader` depends on its summary.
    pub fn request(
        &mut self,
        signature: Signature,
        inputs: Vec<Type>,
        reader: Option<usize>,
    ) -> usize {
        let number = *self
            .numbers
            .entry(signature.clone())
            .or_insert(self.records.len());
        if number == self.records.len() {
            self.modes_of
                .entry(signature.predicate)
                .or_default()
                .insert(signature.modes.clone());
            let (summary, lowered, readers) = Default::default();
            self.records.push(Record {
                signature,
                inputs: inputs.clone(),
                summary,
                lowered,
                readers,
                rounds: 0,
            });
            self.pending.insert(number);
        }
        let record = &mut self.records[number];
        let joined: Vec<Type> = record
            .inputs
            .iter()
            .zip(inputs)
            .map(|(known, new)| known.join(new))
            .collect();
        if joined != record.inputs {
            record.inputs = joined;
            self.pending.insert(number);
        }
        record.readers.extend(reader);
        number
    }

    pub fn settle(&mut self) {
        // Newest first, which is callees before their callers.
        while let Some(number) = self.pending.pop_last() {
            self.records[number].rounds += 1;
            let (summary, lowered) = if self.records[number].rounds > MOST_ROUNDS {
                let obstacle = Some("its modes do not settle".to_owned());
                (
                    Summary {
                        obstacle,
                        ..self.records[number].summary.clone()
                    },
                    Lowered::default(),
                )
            } else {
                Version::lower(self, number)
            };
            let record = &mut self.records[number];
            if summary != record.summary {
                self.pending.extend(record.readers.iter().chain([&number]));
            }
            (record.summary, record.lowered) = (summary, lowered);
        }
    }

    /// The versions that some versions call, directly or not, and themselves.
    pub fn reachable(&self, roots: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let mut pending: Vec<usize> = roots.into_iter().collect();
        let mut reached = BTreeSet::new();
        while let Some(number) = pending.pop() {
            if reached.insert(number) {
                pending.extend(&self.records[number].lowered.callees);
            }
        }
        reached
    }
}
