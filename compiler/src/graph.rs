//! Directed graphs and their cycles, and classes that merge.

use std::collections::{BTreeMap, BTreeSet};

/// Nodes and edges keep the order in which they were added.
pub struct Graph<Node> {
    nodes: Vec<Node>,
    numbers: BTreeMap<Node, usize>,
    successors: Vec<Vec<usize>>,
    predecessors: Vec<Vec<usize>>,
    edges: BTreeSet<(Node, Node)>,
}

impl<Node: Copy + Ord> Graph<Node> {
    pub fn new() -> Self {
        Graph {
            nodes: Vec::new(),
            numbers: BTreeMap::new(),
            successors: Vec::new(),
            predecessors: Vec::new(),
            edges: BTreeSet::new(),
        }
    }

    pub fn add_node(&mut self, node: Node) -> usize {
        *self.numbers.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.successors.push(Vec::new());
            self.predecessors.push(Vec::new());
            self.nodes.len() - 1
        })
    }

    pub fn add_edge(&mut self, from: Node, to: Node) {
        if self.edges.insert((from, to)) {
            let (from, to) = (self.add_node(from), self.add_node(to));
            self.successors[from].push(to);
            self.predecessors[to].push(from);
        }
    }

    pub fn contains_edge(&self, from: Node, to: Node) -> bool {
        self.edges.contains(&(from, to))
    }

    pub fn predecessors(&self, node: Node) -> impl Iterator<Item = Node> {
        let numbers = self.numbers.get(&node).into_iter();
        let sources = numbers.flat_map(|&number| &self.predecessors[number]);
        sources.map(|&source| self.nodes[source])
    }

    /// The strongly connected components, each after all that it reaches (Tarjan, 1972). Within
    /// one, the nodes are in the order in which the search has finished them.
    pub fn components(&self) -> Vec<Vec<Node>> {
        const UNSEEN: usize = 0;
        const PLACED: usize = usize::MAX;
        // The earliest visit among the unplaced nodes that each is known to reach.
        let mut lowest = vec![UNSEEN; self.nodes.len()];
        let (mut components, mut finished, mut visits) = (Vec::new(), Vec::new(), 0);
        for root in 0..self.nodes.len() {
            let (mut path, mut next) = (Vec::new(), Some(root));
            loop {
                if let Some(node) = next.take().filter(|&it| lowest[it] == UNSEEN) {
                    visits += 1;
                    lowest[node] = visits;
                    path.push((node, visits, finished.len(), 0));
                }
                let Some((node, visit, earlier, edge)) = path.last_mut() else {
                    break;
                };
                match self.successors[*node].get(*edge) {
                    Some(&successor) if lowest[successor] == UNSEEN => next = Some(successor),
                    Some(&successor) => {
                        lowest[*node] = lowest[*node].min(lowest[successor]);
                        *edge += 1;
                    }
                    None => {
                        finished.push(*node);
                        if lowest[*node] == *visit {
                            let members = finished.split_off(*earlier);
                            members.iter().for_each(|&it| lowest[it] = PLACED);
                            components.push(members.iter().map(|&it| self.nodes[it]).collect());
                        }
                        path.pop();
                    }
                }
            }
        }
        components
    }
}

/// The roots, and all that they lead to.
pub fn reachable<Node: Copy + Ord, Successors: IntoIterator<Item = Node>>(
    roots: impl IntoIterator<Item = Node>,
    mut successors: impl FnMut(Node) -> Successors,
) -> BTreeSet<Node> {
    let (mut pending, mut reached) = (Vec::from_iter(roots), BTreeSet::new());
    while let Some(node) = pending.pop() {
        if reached.insert(node) {
            pending.extend(successors(node));
        }
    }
    reached
}

/// A partition of the numbers from 0 up.
pub struct UnionFind {
    parents: Vec<usize>,
    ranks: Vec<u8>,
}

impl UnionFind {
    pub fn new(count: usize) -> Self {
        UnionFind {
            parents: (0..count).collect(),
            ranks: vec![0; count],
        }
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn new_set(&mut self) -> usize {
        self.parents.push(self.len());
        self.ranks.push(0);
        self.len() - 1
    }

    /// The member that stands for the class. Ranks keep the way to it logarithmic.
    pub fn find(&self, mut member: usize) -> usize {
        while self.parents[member] != member {
            member = self.parents[member];
        }
        member
    }

    /// Merges two classes; false if they were one already.
    pub fn union(&mut self, one: usize, other: usize) -> bool {
        let (mut high, mut low) = (self.find(one), self.find(other));
        if high == low {
            return false;
        } else if self.ranks[high] < self.ranks[low] {
            (high, low) = (low, high);
        }
        self.parents[low] = high;
        self.ranks[high] += u8::from(self.ranks[high] == self.ranks[low]);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::{Graph, UnionFind, reachable};

    #[test]
    fn components_come_callees_first() {
        let mut graph = Graph::new();
        for (from, to) in [
            (0, 1),
            (1, 2),
            (2, 1),
            (2, 3),
            (0, 4),
            (4, 3),
            (4, 0),
            (5, 5),
            (5, 2),
        ] {
            graph.add_edge(from, to);
        }
        assert_eq!(graph.components(), [&[3][..], &[2, 1], &[4, 0], &[5]]);
        assert_eq!(Vec::from_iter(graph.predecessors(3)), [2, 4]);
    }

    #[test]
    fn a_long_cycle_needs_no_native_stack() {
        let mut graph = Graph::new();
        (0..100_000).for_each(|it| graph.add_edge(it, (it + 1) % 100_000));
        assert_eq!(graph.components().len(), 1);
    }

    #[test]
    fn a_walk_ends_on_a_cycle() {
        assert_eq!(reachable([2], |it| [it * 2 % 7]), [1, 2, 4].into());
    }

    #[test]
    fn classes_merge_once() {
        let mut classes = UnionFind::new(3);
        let last = classes.new_set();
        assert!(classes.union(0, last) && classes.union(1, last) && !classes.union(0, 1));
        assert_eq!(
            [0, 1, 2].map(|it| classes.find(it) == classes.find(last)),
            [true, true, false]
        );
    }
}
