//! The names of the terms that some code changes in place.
//!
//! A clause *shows* the name of a variable by a goal of its outermost conjunction: a unification,
//! `functor/3`, or a call whose every answer has that name there.

use std::collections::BTreeSet;

use ferrolog_core::hooks::Provider;
use ferrolog_core::modules::Indicator;
use ferrolog_loader::{Assignment, Clause, LoadedProgram, Predicate};
use ferrolog_syntax::{Node, NodeId, Tree};

/// A name is followed through so many calls that give a term.
const DEEPEST_CALL: usize = 2;
/// The clauses of a larger predicate are not searched for the name of a result.
const MOST_CLAUSES: usize = 8;

pub type Names<'a> = BTreeSet<&'a str>;

pub struct Targets<'a>(pub &'a LoadedProgram);

fn conjuncts(clause: &Clause) -> Vec<NodeId> {
    let (mut pending, mut goals) = (Vec::from_iter(clause.parts().1), Vec::new());
    while let Some(goal) = pending.pop() {
        match clause.term.node(goal) {
            Node::Compound(",", &[first, second]) => pending.extend([second, first]),
            _ => goals.push(goal),
        }
    }
    goals
}

/// The name of a compound term, unless the compiler makes such terms without a mention.
fn written_name(tree: &Tree, term: NodeId) -> Option<&str> {
    match tree.node(term) {
        Node::Compound(name, _) => Some(name).filter(|it| is_plain(it)),
        _ => None,
    }
}

pub fn is_plain(name: &str) -> bool {
    !matches!(name, "." | "[|]" | ":" | "^")
}

impl<'a> Targets<'a> {
    /// `None` if some change does not show its term's name.
    pub fn names(&self, code: &[(&'a Indicator, &'a Predicate)]) -> Option<Names<'a>> {
        let mut names = Names::new();
        for (key, source) in code {
            for clause in &source.clauses {
                self.add_changes(key, clause, &mut names)?;
            }
        }
        Some(names)
    }

    fn add_changes(
        &self,
        key: &Indicator,
        clause: &'a Clause,
        names: &mut Names<'a>,
    ) -> Option<()> {
        let (tree, head, goals) = (&clause.term, clause.parts().0, conjuncts(clause));
        let parameters = tree.callable(head).map_or(&[][..], |it| it.1);
        let in_head = parameters.iter().map(|&it| (it, 0));
        let mut pending = Vec::from_iter(in_head.chain(goals.iter().copied().zip(0..)));
        while let Some((id, before)) = pending.pop() {
            if Assignment::by(tree, tree.node(id)) != Assignment::Never {
                // A goal takes a position, the term and a value. Anything else may be a closure.
                let [_, target, _] = <[_; 3]>::try_from(tree.callable(id)?.1).ok()?;
                names.insert(self.name_of(key, tree, target, &goals[..before], 0)?);
            }
            match tree.node(id) {
                Node::Compound(_, parts) => pending.extend(parts.iter().map(|&it| (it, before))),
                Node::List(items, tail) => {
                    pending.extend(items.iter().chain([&tail]).map(|&it| (it, before)))
                }
                _ => {}
            }
        }
        Some(())
    }

    /// The name that a term has after some goals of a clause of `key`.
    fn name_of(
        &self,
        key: &Indicator,
        tree: &'a Tree,
        term: NodeId,
        goals: &[NodeId],
        depth: usize,
    ) -> Option<&'a str> {
        let variable @ Node::Variable(_) = tree.node(term) else {
            return written_name(tree, term);
        };
        goals.iter().find_map(|&goal| {
            let (name, arguments) = tree.callable(goal)?;
            let position = arguments.iter().position(|&it| tree.node(it) == variable)?;
            match (name, arguments, position) {
                ("=", _, 0 | 1) if arguments.len() == 2 => {
                    written_name(tree, arguments[1 - position])
                }
                ("functor", &[_, name, _], 0) => match tree.node(name) {
                    Node::Atom(name) => Some(name).filter(|it| is_plain(it)),
                    _ => None,
                },
                _ if depth == DEEPEST_CALL => None,
                _ => self.name_given(
                    &Indicator::new(&*key.module, name, arguments.len()),
                    position,
                    depth + 1,
                ),
            }
        })
    }

    /// The name that every answer of a call has at a position.
    fn name_given(&self, called: &Indicator, position: usize, depth: usize) -> Option<&'a str> {
        let target = self
            .0
            .namespace
            .lookup(&called.module, &called.name, called.arity);
        let (key, source) = self.0.predicates.get_key_value(&target.key)?;
        let is_fixed = matches!(target.provider, Provider::Program) && !self.0.open.contains(key);
        (is_fixed && target.meta.is_empty() && source.clauses.len() <= MOST_CLAUSES)
            .then_some(())?;
        let mut names = source.clauses.iter().map(|clause| {
            let parameter = *clause.term.callable(clause.parts().0)?.1.get(position)?;
            self.name_of(key, &clause.term, parameter, &conjuncts(clause), depth)
        });
        let first = names.next()??;
        names.all(|it| it == Some(first)).then_some(first)
    }
}
