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
    /// For an open output: it is ground if the inputs become so.
    pub follows_inputs: bool,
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

/// A search like `select/3` copies each cell that it passes, though only an answer needs them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Copying {
    #[default]
    Unknown,
    /// Every round copies one cell of the input with this number, and nothing else.
    Deferred(usize),
    Eager,
}

/// The inputs of a version that fails unless a list has some value as an element.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seeking {
    pub list: usize,
    pub sought: usize,
}

#[derive(Clone, Default, PartialEq)]
pub struct Summary {
    /// The types of the outputs and the fate of the inputs, once some path succeeds.
    pub success: Option<(Vec<Type>, Vec<Afterwards>)>,
    pub has_alternatives: bool,
    pub binds: bool,
    pub meets_variables: bool,
    /// The outputs that its loop builds from the front, through a hole.
    pub holes: BTreeSet<usize>,
    /// Whether its loop may put off copying the list cells that it passes.
    pub copying: Copying,
    /// Whether the copy may hold elements that the list does not.
    pub adds_elements: bool,
    pub seeking: Option<Seeking>,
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
    widest: BTreeMap<PredicateId, (Vec<Mode>, BTreeSet<usize>)>,
    mode_limit: usize,
    pending: BTreeSet<usize>,
}

impl Type {
    pub fn of(guess: Guess) -> Type {
        Type {
            follows_inputs: false,
            is_int: false,
            guess,
        }
    }

    pub fn join(self, other: Type) -> Type {
        Type {
            follows_inputs: self.follows_inputs && other.follows_inputs,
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
        let (numbers, modes_of, widest, pending) = Default::default();
        Versions {
            program,
            analysis,
            records: Vec::new(),
            numbers,
            modes_of,
            widest,
            mode_limit,
            pending,
        }
    }

    /// Whether a predicate has these modes, or room for them.
    pub fn admits(&self, predicate: PredicateId, modes: &[Mode]) -> bool {
        let has_room =
            |known: &BTreeSet<Vec<Mode>>| known.len() < self.mode_limit || known.contains(modes);
        self.modes_of
            .get(&predicate)
            .map_or(self.mode_limit > 0, has_room)
    }

    /// The one mode that serves all the calls of a predicate for which there was no room.
    pub fn widen(&mut self, predicate: PredicateId, modes: Vec<Mode>, reader: usize) -> Vec<Mode> {
        let (widest, readers) = self
            .widest
            .entry(predicate)
            .or_insert_with(|| (modes.clone(), BTreeSet::new()));
        let wider: Vec<Mode> = widest
            .iter()
            .zip(&modes)
            .map(|(all, one)| all.widened(one))
            .collect();
        if wider != *widest {
            *widest = wider;
            self.pending.extend(readers.iter());
        }
        readers.insert(reader);
        widest.clone()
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
            if self.admits(signature.predicate, &signature.modes) {
                self.modes_of
                    .entry(signature.predicate)
                    .or_default()
                    .insert(signature.modes.clone());
            }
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
