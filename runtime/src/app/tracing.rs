//! `ferrolog trace`: runs a query under the tracer, and fetches the search tree that it recorded.

use std::sync::OnceLock;

use ferrolog_core::arguments::expect_list;
use ferrolog_core::control::Query;
use ferrolog_core::text::conversion::expect_text;
use ferrolog_machine::{Machine, Outcome, Stop, Term};

use super::session::{Break, Flow, Session};

/// The search of one query.
#[derive(Debug, Default)]
pub struct SearchTree {
    /// The root is first. A node comes after its parent, and after the siblings to its left.
    pub nodes: Vec<SearchNode>,
    /// The search was ended because the tree was full.
    pub is_cut_off: bool,
    /// The last node that the search reached, if it was cut off, aborted or halted there.
    pub stopped_at: Option<usize>,
}

#[derive(Debug)]
pub struct SearchNode {
    pub parent: usize,
    pub link: Link,
    /// The lines on the edge from its parent.
    pub label: Vec<String>,
    pub kind: NodeKind,
    /// Its goals, or the bindings of an answer.
    pub lines: Vec<String>,
}

/// How a node follows from its parent's first goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// By a clause or a branch, which the first line of the label names.
    Clause,
    /// By an answer of a built-in.
    Step,
    /// It starts a search that the built-in makes.
    Inner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Goals,
    Answer,
    /// The end of an inner search's goals.
    Proved,
    /// A cut removed this branch.
    Cut,
    Unexplored,
    Exception,
}

pub(super) fn run(
    session: &mut Session,
    most_nodes: Option<usize>,
    tree: &OnceLock<SearchTree>,
) -> Flow<bool> {
    let Some(most_nodes) = most_nodes else {
        return session
            .solve("'$trace_everything'")
            .and_then(|_| session.perform());
    };
    session.solve(&format!(
        "'$trace_everything', '$tree_wanted'({most_nodes})"
    ))?;
    let outcome = session.perform();
    let mut recorded = fetch(session)?;
    if matches!(outcome, Err(Break::Aborted | Break::Halt(_))) {
        recorded.stopped_at = recorded
            .nodes
            .iter()
            .rposition(|it| it.kind == NodeKind::Goals);
    }
    let is_cut_off = recorded.is_cut_off;
    let has_answer = recorded.nodes.iter().any(|it| it.kind == NodeKind::Answer);
    if !recorded.nodes.is_empty() {
        tree.get_or_init(|| recorded);
    }
    match outcome {
        Err(Break::Aborted) if is_cut_off => Ok(has_answer),
        outcome => outcome,
    }
}

fn fetch(session: &mut Session) -> Flow<SearchTree> {
    let machine = &mut *session.machine;
    let arguments = [machine.heap.new_var(), machine.heap.new_var()];
    let goal = machine
        .heap
        .new_compound(machine.atoms.intern("$tree_nodes"), &arguments);
    let mut query = Query::start(machine, goal, goal);
    let tree = session.next(&mut query).and_then(|_| {
        let goal = query.kept(&session.machine);
        let tree = read_tree(&mut session.machine, goal);
        session.check(tree)
    });
    query.close(&mut session.machine);
    tree
}

fn read_tree(machine: &mut Machine, goal: Term) -> Outcome<SearchTree> {
    let [is_cut_off, nodes] = [0, 1].map(|it| machine.heap.arg(goal, it));
    let nodes = expect_list(machine, nodes)?.into_iter();
    Ok(SearchTree {
        nodes: nodes
            .map(|it| read_node(machine, it))
            .collect::<Outcome<_>>()?,
        stopped_at: None,
        is_cut_off: is_cut_off == atom!("true").term(),
    })
}

fn read_node(machine: &mut Machine, node: Term) -> Outcome<SearchNode> {
    let name = machine.atoms.intern("node");
    let [parent, link, label, kind, lines] =
        machine.heap.as_compound(node, name).ok_or(Stop::Fail)?;
    let texts = |machine: &mut Machine, list| -> Outcome<Vec<String>> {
        let elements = expect_list(machine, list)?.into_iter();
        elements.map(|it| expect_text(machine, it)).collect()
    };
    Ok(SearchNode {
        parent: parent.to_count(),
        link: match &*expect_text(machine, link)? {
            "clause" => Link::Clause,
            "inner" => Link::Inner,
            _ => Link::Step,
        },
        label: texts(machine, label)?,
        kind: match &*expect_text(machine, kind)? {
            "goals" => NodeKind::Goals,
            "answer" => NodeKind::Answer,
            "proved" => NodeKind::Proved,
            "cut" => NodeKind::Cut,
            "exception" => NodeKind::Exception,
            _ => NodeKind::Unexplored,
        },
        lines: texts(machine, lines)?,
    })
}
