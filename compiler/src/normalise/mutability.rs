//! Which terms a program may change in place.
//!
//! The user's code may change any term, and a library those that its own module makes. If each
//! change shows the functor of its term, no other terms count.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::modules::Indicator;
use ferrolog_loader::{Assignment, Clause, LoadedProgram, Origin, Predicate};
use ferrolog_syntax::{Node, NodeId};

type Functors<'a> = BTreeSet<(&'a str, usize)>;

/// What some code changes.
struct Changes<'a> {
    assignment: Assignment,
    /// The functors of those terms, if all are known.
    functors: Option<Functors<'a>>,
}

impl<'a> Changes<'a> {
    const NONE: Self = Changes {
        assignment: Assignment::Never,
        functors: Some(BTreeSet::new()),
    };

    fn add(&mut self, clause: &'a Clause) {
        let assignment = Assignment::of(&clause.term);
        if assignment != Assignment::Never {
            self.assignment = assignment.max(self.assignment);
            let both = self.functors.take().zip(changed_functors(clause));
            self.functors = both.map(|(known, new)| &known | &new);
        }
    }

    fn concern(&self, source: &Predicate) -> bool {
        let Some(functors) = &self.functors else {
            return true;
        };
        let is_changed = |(_, node)| match node {
            Node::Compound(name, parts) => functors.contains(&(name, parts.len())),
            _ => false,
        };
        let mut nodes = source.clauses.iter().flat_map(|it| it.term.nodes());
        !functors.is_empty() && nodes.any(is_changed)
    }
}

pub struct Mutability<'a> {
    by_user: Changes<'a>,
    by_library: BTreeMap<&'a str, Changes<'a>>,
}

impl<'a> Mutability<'a> {
    pub fn of(loaded: &'a LoadedProgram) -> Self {
        let (mut by_user, mut by_library) = (Changes::NONE, BTreeMap::new());
        if loaded.uncompiled_assignment != Assignment::Never {
            (by_user.assignment, by_user.functors) = (loaded.uncompiled_assignment, None);
        }
        for (indicator, source) in &loaded.predicates {
            let changes = match source.origin {
                Origin::User => &mut by_user,
                Origin::Library => by_library
                    .entry(&*indicator.module)
                    .or_insert(Changes::NONE),
            };
            source.clauses.iter().for_each(|clause| changes.add(clause));
        }
        Mutability {
            by_user,
            by_library,
        }
    }

    /// How the terms that a predicate meets may change, and whether it makes or matches one.
    pub fn within(&self, indicator: &Indicator, source: &Predicate) -> (Assignment, bool) {
        let all = || {
            [&self.by_user]
                .into_iter()
                .chain(self.by_library.get(&*indicator.module))
        };
        (
            all().map(|it| it.assignment).max().unwrap_or_default(),
            all().any(|it| it.concern(source)),
        )
    }
}

/// The functors that a clause changes, if a goal like `State = counter(0)` comes before each change.
fn changed_functors(clause: &Clause) -> Option<Functors<'_>> {
    let (tree, (head, body)) = (&clause.term, clause.parts());
    let (mut shown, mut changed) = (Vec::new(), BTreeSet::new());
    let mut goals: Vec<NodeId> = body.into_iter().chain([head]).collect();
    while let Some(goal) = goals.pop() {
        if let Node::Compound(",", &[first, second]) = tree.node(goal) {
            goals.extend([second, first]);
            continue;
        }
        let mut pending = vec![goal];
        while let Some(node) = pending.pop().map(|it| tree.node(it)) {
            if Assignment::by(tree, node) != Assignment::Never {
                // These all take a position, the term and a value.
                let Node::Compound(_, &[_, target, _]) = node else {
                    return None;
                };
                let is_target = |it: &&(Node<'_>, _)| it.0 == tree.node(target);
                changed.insert(shown.iter().find(is_target)?.1);
            }
            match node {
                Node::Compound(_, parts) => pending.extend(parts),
                Node::List(items, tail) => pending.extend(items.iter().chain([&tail])),
                _ => {}
            }
        }
        if let Node::Compound("=", &[left, right]) = tree.node(goal)
            && let (variable @ Node::Variable(_), Node::Compound(name, parts)) =
                (tree.node(left), tree.node(right))
            && goal != head
            && !matches!(name, "." | "[|]" | ":" | "^")
        {
            shown.push((variable, (name, parts.len())));
        }
    }
    Some(changed)
}
