//! A term as read: a flat arena of nodes, each with its place in the source.
//!
//! Invariant: children come before their parents and the root is last, so one forward
//! loop converts a tree of any depth, and dropping one does not recurse.

use dashu_int::IBig;

use crate::{Numeral, Ratio};

/// A range of bytes, counted from the start of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of this span to the end of a later one.
    pub const fn to(self, later: Self) -> Self {
        Self::new(self.start, later.end)
    }

    pub const fn range(self) -> std::ops::Range<usize> {
        self.start..self.end
    }
}

/// A node of a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    /// The node's position in [`Tree::nodes`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A variable of a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VariableId(u32);

impl VariableId {
    /// The variable's position in [`Tree::variables`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a node holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node<'tree> {
    Variable(VariableId),
    Integer(i64),
    /// An integer outside the range of `i64`.
    BigInteger(&'tree IBig),
    Ratio(&'tree Ratio),
    Float(f64),
    Atom(&'tree str),
    /// `[]`. Outside the `swi` dialect `'[]'` reads as this too.
    Nil,
    /// A string object. Text that stands for codes or characters is a `List`.
    String(&'tree str),
    /// A name and at least one argument. Never a list cell.
    Compound(&'tree str, &'tree [NodeId]),
    /// At least one element, and the tail, which may itself be a `List`.
    List(&'tree [NodeId], NodeId),
}

/// A variable. Each `_` is a variable of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    /// The first occurrence.
    pub span: Span,
    pub occurrences: usize,
}

impl Variable {
    /// Whether this is `_`.
    pub fn is_anonymous(&self) -> bool {
        self.name == "_"
    }

    /// Whether it occurs once and no leading `_` says that this is meant.
    pub fn is_unmarked_singleton(&self) -> bool {
        self.occurrences == 1 && !self.name.starts_with('_')
    }
}

/// A run of [`Tree::text`] or of [`Tree::children`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    start: u32,
    end: u32,
}

impl Run {
    fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end as u32,
        }
    }

    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Stored {
    Variable(VariableId),
    Integer(i64),
    BigInteger(Box<IBig>),
    Ratio(Box<Ratio>),
    Float(f64),
    Atom(Run),
    Nil,
    String(Run),
    Compound(Run, Run),
    List(Run, NodeId),
}

impl From<Numeral> for Stored {
    fn from(number: Numeral) -> Stored {
        match number {
            Numeral::Integer(value) => Stored::Integer(value),
            Numeral::BigInteger(value) => Stored::BigInteger(Box::new(value)),
            Numeral::Ratio(value) => Stored::Ratio(value),
            Numeral::Float(value) => Stored::Float(value),
        }
    }
}

/// One term. The limit on a term's size keeps every index within `u32`.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<(Stored, Span)>,
    children: Vec<NodeId>,
    text: String,
    variables: Vec<Variable>,
    pub(crate) clause_span: Span,
}

impl Tree {
    pub fn root(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 - 1)
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        match &self.nodes[id.index()].0 {
            Stored::Variable(variable) => Node::Variable(*variable),
            Stored::Integer(value) => Node::Integer(*value),
            Stored::BigInteger(value) => Node::BigInteger(value),
            Stored::Ratio(value) => Node::Ratio(value),
            Stored::Float(value) => Node::Float(*value),
            Stored::Atom(name) => Node::Atom(self.text(*name)),
            Stored::Nil => Node::Nil,
            Stored::String(text) => Node::String(self.text(*text)),
            Stored::Compound(name, arguments) => {
                Node::Compound(self.text(*name), &self.children[arguments.range()])
            }
            Stored::List(elements, tail) => Node::List(&self.children[elements.range()], *tail),
        }
    }

    /// Where a node was written, without the brackets around it.
    pub fn span(&self, id: NodeId) -> Span {
        self.nodes[id.index()].1
    }

    /// From the first token to the full stop, inclusive.
    pub fn clause_span(&self) -> Span {
        self.clause_span
    }

    /// Every node, children before parents.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (NodeId, Node<'_>)> {
        (0..self.nodes.len() as u32).map(|index| (NodeId(index), self.node(NodeId(index))))
    }

    /// False if no node has this name. It is quicker than a look at each.
    pub fn may_name(&self, name: &str) -> bool {
        self.text.len() >= name.len() && self.text.contains(name)
    }

    /// Every variable, in order of first occurrence.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    pub(crate) fn new() -> Self {
        Self {
            nodes: Vec::with_capacity(16),
            children: Vec::with_capacity(16),
            text: String::with_capacity(64),
            variables: Vec::new(),
            clause_span: Span::default(),
        }
    }

    pub(crate) fn push(&mut self, node: Stored, span: Span) -> NodeId {
        self.nodes.push((node, span));
        self.root()
    }

    pub(crate) fn text(&self, run: Run) -> &str {
        &self.text[run.range()]
    }

    pub(crate) fn store_text(&mut self, text: &str) -> Run {
        let start = self.text.len();
        self.text.push_str(text);
        Run::new(start, self.text.len())
    }

    pub(crate) fn store_children(&mut self, children: &[NodeId]) -> Run {
        let start = self.children.len();
        self.children.extend_from_slice(children);
        Run::new(start, self.children.len())
    }

    pub(crate) fn add_variable(&mut self, name: &str, span: Span) -> VariableId {
        self.variables.push(Variable {
            name: name.to_owned(),
            span,
            occurrences: 1,
        });
        VariableId(self.variables.len() as u32 - 1)
    }

    /// The variable with a name, if it is among the first so many.
    pub(crate) fn variable_among(&self, count: usize, name: &str) -> Option<VariableId> {
        let mut first = self.variables.iter().take(count);
        Some(VariableId(first.position(|it| it.name == name)? as u32))
    }

    pub(crate) fn count_occurrence(&mut self, variable: VariableId) {
        self.variables[variable.index()].occurrences += 1;
    }
}
