//! What is known of a version: how it is called, and what a call of it does.

use std::collections::{BTreeMap, BTreeSet};

use crate::analyse::Hindrance;
use crate::ir::{Local, VersionId};
use crate::prolog::{Mode, PredicateNumber};
use crate::symbolic::state::{AbstractTerm, Known, Value};

/// What a version is made for.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct CallPattern {
    pub predicate: PredicateNumber,
    pub modes: Vec<Mode>,
    /// Its callers want only the first answer.
    pub is_first: bool,
}

impl CallPattern {
    /// A call that wants every answer.
    pub fn new(predicate: PredicateNumber, modes: Vec<Mode>) -> Self {
        CallPattern {
            predicate,
            modes,
            is_first: false,
        }
    }
}

/// The type of an input or an output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    /// For an open output: it is ground if the inputs become so.
    pub follows_inputs: bool,
    /// Certainly a small integer.
    pub is_int: bool,
    pub guess: AbstractTerm,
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

/// Where the caller has the one element that each answer's copy of a list lacks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Taken {
    #[default]
    Unknown,
    Input(usize),
    Output(usize),
    Nowhere,
}

/// The inputs of a version that fails unless a list has some value as an element.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seeking {
    pub list: usize,
    pub sought: usize,
}

/// What its callers rely on.
#[derive(Clone, Default, PartialEq)]
pub struct Summary {
    /// The types of the outputs and the fate of the inputs, once some path succeeds.
    pub success: Option<(Vec<Type>, Vec<Afterwards>)>,
    pub has_alternatives: bool,
    pub binds: bool,
    pub meets_variables: bool,
    /// It looks at more than its inputs, or changes more.
    pub is_stateful: bool,
    /// What it adds to a bag or a sum that its caller has opened.
    pub gathered: AbstractTerm,
    /// The outputs that its loop builds from the front, through a hole.
    pub holes: BTreeSet<usize>,
    /// Whether its loop may put off copying the list cells that it passes.
    pub copying: Copying,
    /// Whether the copy may hold elements that the list does not.
    pub adds_elements: bool,
    pub taken: Taken,
    /// Its answers share outputs that may be changed, which so cannot wait to be built.
    pub builds_early: bool,
    pub seeking: Option<Seeking>,
    /// Why it cannot be compiled. It is still executed, to find the modes of what it calls.
    pub obstacle: Option<Obstacle>,
}

/// Why there can be no such version.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// It would always leave.
    Leaves(Hindrance),
    TooLarge,
    Unsettled,
}

/// What a version's code uses, and how large it is. No caller's code depends on it.
#[derive(Default, PartialEq)]
pub struct Footprint {
    /// The versions that it calls; a loop is no call.
    pub callees: BTreeSet<VersionId>,
    /// The versions that general code would call in its place, or after it has left; true if an
    /// output may then not be private.
    pub entered: BTreeMap<VersionId, bool>,
    /// What it leaves before, other than rare goals.
    pub hindrances: Vec<Hindrance>,
    pub tables: BTreeSet<PredicateNumber>,
    /// How many places pass an answer to the closure.
    pub answer_sites: usize,
    pub has_loop: bool,
    /// How many loops it has over rows, numbers or answers.
    pub generators: usize,

    /// The number of its locals and labels.
    pub size: usize,
}

impl Footprint {
    /// Whether a search with this footprint does enough for each answer to be worth leaving then.
    pub fn searches(&self, own: VersionId) -> bool {
        self.callees.iter().any(|&it| it != own)
            || self.generators > 1
            || self.generators == 1 && !self.callees.is_empty()
    }
}

pub struct Version {
    pub pattern: CallPattern,
    pub inputs: Vec<Type>,
    pub summary: Summary,
    pub footprint: Footprint,
}

/// Where calls find their versions. Inference makes them on request, and lowering only looks them up.
pub trait Callees {
    fn version(&self, id: VersionId) -> &Version;

    /// Whether a predicate has these modes, or room for them.
    fn admits(&self, predicate: PredicateNumber, modes: &[Mode]) -> bool;

    /// The one mode that serves all the calls of a predicate for which there was no room.
    fn widen(
        &mut self,
        predicate: PredicateNumber,
        modes: Vec<Mode>,
        caller: VersionId,
    ) -> Vec<Mode>;

    /// A version that takes these inputs too, if one can be had.
    fn resolve(
        &mut self,
        pattern: CallPattern,
        inputs: &[Type],
        caller: VersionId,
    ) -> Option<VersionId>;
}

impl Type {
    pub fn value(self, local: Local) -> Value {
        Value::new(
            local,
            if self.is_int {
                Known::Int
            } else {
                Known::Nothing
            },
            self.guess,
        )
    }

    pub fn of(guess: AbstractTerm) -> Type {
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
