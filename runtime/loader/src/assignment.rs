//! Whether source text may change terms in place. Compiled code assumes that it does not.

use std::sync::LazyLock;

use ferrolog_core::builtin::Builtin;
use ferrolog_core::builtin::Property::{ChangesForGood, ChangesUntilBacktracking, SelectsPart};
use ferrolog_syntax::{Node, Tree};

static CHANGERS: LazyLock<Vec<&Builtin>> = LazyLock::new(|| {
    let ways = [ChangesUntilBacktracking, ChangesForGood, SelectsPart];
    let changes = |builtin: &&Builtin| ways.into_iter().any(|way| builtin.has(way));
    crate::HOOKS.builtins().filter(changes).collect()
});

/// How terms may be changed in place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assignment {
    #[default]
    Never,
    UntilBacktracking,
    ForGood,
}

impl Assignment {
    /// Any mention counts, since a term may become a goal or a closure.
    pub fn of(tree: &Tree) -> Assignment {
        let of_node = |(_, node)| Assignment::by(tree, node);
        tree.nodes().map(of_node).max().unwrap_or_default()
    }

    /// The same for one node, whatever lies within it.
    pub fn by(tree: &Tree, node: Node<'_>) -> Assignment {
        let (name, arguments) = match node {
            Node::Atom(name) => (name, &[][..]),
            Node::Compound(name, arguments) => (name, arguments),
            _ => return Assignment::Never,
        };
        let is_selection = |&key| matches!(tree.node(key), Node::Compound("-", [_, _]));
        let mut found = Assignment::Never;
        for builtin in CHANGERS.iter().filter(|builtin| builtin.name == name) {
            if builtin.has(ChangesUntilBacktracking) && builtin.arity() == arguments.len() {
                return Assignment::UntilBacktracking;
            }
            // With any other number of arguments it may be a closure.
            if builtin.has(ChangesForGood)
                || (builtin.has(SelectsPart) && arguments.first().is_some_and(is_selection))
            {
                found = Assignment::ForGood;
            }
        }
        found
    }
}
