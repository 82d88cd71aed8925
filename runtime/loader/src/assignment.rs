//! Whether source text may change terms in place. Compiled code assumes that it does not.

use ferrolog_syntax::{Node, NodeId, Tree};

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
        let of_node = |(_, node)| match node {
            Node::Atom(name) => Assignment::by(tree, name, &[]),
            Node::Compound(name, arguments) => Assignment::by(tree, name, arguments),
            _ => Assignment::Never,
        };
        tree.nodes().map(of_node).max().unwrap_or_default()
    }

    fn by(tree: &Tree, name: &str, arguments: &[NodeId]) -> Assignment {
        let selects_argument = |key| matches!(tree.node(key), Node::Compound("-", [_, _]));
        match (name, arguments) {
            ("setarg", [_, _, _]) | ("sort" | "msort" | "keysort", [_]) => {
                Assignment::UntilBacktracking
            }
            ("setarg" | "nb_setarg" | "nb_linkarg", _) => Assignment::ForGood,
            // GNU Prolog's `g_assign(Name-Position, Value)` and its kin.
            (name, &[key, ..]) if name.starts_with("g_") && selects_argument(key) => {
                Assignment::ForGood
            }
            _ => Assignment::Never,
        }
    }
}
