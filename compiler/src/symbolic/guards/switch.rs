//! Switches: which branches can match each key of a value, or of a part of one.
//!
//! Sound because a branch is left out only for a key that its guard would fail on, before any
//! error, and before anything else could be seen of it. Two things could: a goal that its head
//! wakes, so a key that comes later is ignored while there are attributed variables; and a change
//! to a part before the branch is tried, so parts are not looked at where terms change for good.

use std::collections::{BTreeMap, BTreeSet};

use super::reader::{Guard, Path};
use crate::ir::{Operator, Primitive, Symbol};
use crate::prolog::{Form, Key, Name, TypeTest, Var};
use crate::symbolic::draft::Expr;

/// How far below an argument a switch looks.
const DEEPEST_PART: usize = 2;

pub struct Switch {
    path: Path,
    masks: BTreeMap<Key, u64>,
    otherwise: u64,
    /// Some branch wants its key only after it may have woken a goal.
    is_late: bool,
}

/// The switches on whole values that spare a choicepoint.
pub(super) fn on_values(guards: &[Guard<impl Form>]) -> Vec<Switch> {
    switches(guards, |path| path.depth() == 0)
        .filter(Switch::separates)
        .collect()
}

/// The first switch on a part that tells a branch which would leave a choicepoint from a later one.
pub(super) fn on_part(guards: &[Guard<impl Form>], scope: Var) -> Option<Switch> {
    let tells_apart = |path: &Path| {
        guards.iter().enumerate().any(|(index, guard)| {
            let is_opposed = |later: &Guard<_>| {
                let both = guard.keys.get(path).zip(later.keys.get(path));
                both.is_some_and(|(first, second)| first.keys.is_disjoint(&second.keys))
            };
            !guard.commits(scope) && guards[index + 1..].iter().any(is_opposed)
        })
    };
    switches(guards, |path| {
        (1..=DEEPEST_PART).contains(&path.depth()) && tells_apart(path)
    })
    .next()
}

fn switches(
    guards: &[Guard<impl Form>],
    is_wanted: impl Fn(&Path) -> bool,
) -> impl Iterator<Item = Switch> {
    let paths: BTreeSet<&Path> = guards.iter().flat_map(|guard| guard.keys.keys()).collect();
    paths
        .into_iter()
        .filter(move |path| is_wanted(path))
        .map(|path| Switch::new(path, guards))
}

impl Switch {
    fn new(path: &Path, guards: &[Guard<impl Form>]) -> Switch {
        let mut switch = Switch {
            path: path.clone(),
            masks: BTreeMap::new(),
            otherwise: 0,
            is_late: false,
        };
        let mut unkeyed = 0;
        for (index, guard) in guards.iter().enumerate() {
            let Some(wanted) = guard.keys.get(path) else {
                unkeyed |= 1 << index;
                continue;
            };
            switch.is_late |= wanted.is_late;
            for key in wanted.keys.iter() {
                *if *key == Key::Other {
                    &mut switch.otherwise
                } else {
                    switch.masks.entry(key.clone()).or_default()
                } |= 1 << index;
            }
        }
        switch
            .masks
            .values_mut()
            .chain([&mut switch.otherwise])
            .for_each(|mask| *mask |= unkeyed);
        for (index, guard) in guards.iter().enumerate() {
            for test in guard.type_tests_of(path) {
                switch.narrow(1 << index, test);
            }
        }
        switch
    }

    /// The value that it looks at, or into.
    pub fn variable(&self) -> Var {
        self.path.root
    }

    pub fn looks_inside(&self) -> bool {
        self.path.depth() > 0
    }

    /// How many branches it leaves for a key that it does not know.
    pub(super) fn unkeyed_count(&self) -> u32 {
        self.otherwise.count_ones()
    }

    /// Takes a branch away from the keys that cannot pass its type test.
    fn narrow(&mut self, branch: u64, test: TypeTest) {
        for (key, mask) in &mut self.masks {
            if test.kinds() & TypeTest::kinds_of(key) == 0 {
                *mask &= !branch;
            }
        }
        if test == TypeTest::Var {
            self.otherwise &= !branch;
        }
    }

    /// Whether it ever spares a choicepoint: some key has a branch, and lacks a later one.
    fn separates(&self) -> bool {
        let masks = || self.masks.values().copied().chain([self.otherwise]);
        let all = masks().fold(0, |all, mask| all | mask);
        masks().any(|mask| mask != 0 && (all & !mask) >> mask.trailing_zeros() != 0)
    }

    /// The mask of candidates, given the dereferenced value and the mask of all branches.
    pub fn candidates(&self, mut word: Expr, all: u64) -> Expr {
        for step in &self.path.steps {
            let key = match step.name {
                Name::Cons => Expr::Symbol(Symbol::ListKey),
                _ => Expr::Functor(step.name.clone(), step.arity),
            };
            word = Expr::machine(Primitive::Part, [word, key, Expr::Count(step.index)]);
        }
        let key = Expr::machine(
            if self.is_late {
                Primitive::LateKey
            } else {
                Primitive::Key
            },
            [word],
        );
        let keyed = self
            .masks
            .iter()
            .map(|(key, &mask)| (Some(key.clone()), mask));
        Expr::Select(
            Box::new(key),
            keyed.chain([(None, all)]).collect(),
            self.otherwise,
        )
    }
}

/// The set of the candidates that all the masks allow.
pub fn intersection(masks: impl IntoIterator<Item = Expr>, all: u64) -> Expr {
    let mask = masks
        .into_iter()
        .reduce(|left, right| left.binary(Operator::BitAnd, right));
    Expr::Symbol(Symbol::CandidatesOfMask).call([mask.unwrap_or(Expr::Mask(all))])
}
