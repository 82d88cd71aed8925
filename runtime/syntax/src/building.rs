//! Building and rewriting trees, for the loader.
//!
//! A rewrite appends nodes that refer to older ones, which may share some and orphan others.
//! [`Tree::extract`] then copies the result into a tree without either.

use crate::tree::Stored;
use crate::{Node, NodeId, Numeral, Span, Tree};

impl Tree {
    /// A tree that has no root until a node is added.
    pub fn empty(clause_span: Span) -> Self {
        let mut tree = Self::new();
        tree.clause_span = clause_span;
        tree
    }

    /// Adds a new variable. Its node may be used any number of times.
    pub fn new_variable(&mut self, name: &str, span: Span) -> NodeId {
        let variable = self.add_variable(name, span);
        self.push(Stored::Variable(variable), span)
    }

    pub fn new_number(&mut self, number: Numeral, span: Span) -> NodeId {
        self.push(number.into(), span)
    }

    pub fn new_string(&mut self, text: &str, span: Span) -> NodeId {
        let text = self.store_text(text);
        self.push(Stored::String(text), span)
    }

    pub fn new_nil(&mut self, span: Span) -> NodeId {
        self.push(Stored::Nil, span)
    }

    /// Adds a compound term, or an atom if there are no arguments.
    pub fn new_compound(&mut self, name: &str, arguments: &[NodeId], span: Span) -> NodeId {
        let name = self.store_text(name);
        if arguments.is_empty() {
            return self.push(Stored::Atom(name), span);
        }
        let arguments = self.store_children(arguments);
        self.push(Stored::Compound(name, arguments), span)
    }

    /// Adds a list. Without elements, that is its tail.
    pub fn new_list(&mut self, elements: &[NodeId], tail: NodeId, span: Span) -> NodeId {
        if elements.is_empty() {
            return tail;
        }
        let elements = self.store_children(elements);
        self.push(Stored::List(elements, tail), span)
    }

    /// The name and arguments of an atom or a compound term that is not a list.
    pub fn callable(&self, id: NodeId) -> Option<(&str, &[NodeId])> {
        match self.node(id) {
            Node::Atom(name) => Some((name, &[])),
            Node::Compound(name, arguments) => Some((name, arguments)),
            _ => None,
        }
    }

    /// The elements that a list starts with, and what follows them.
    pub fn list_parts(&self, mut id: NodeId) -> (Vec<NodeId>, NodeId) {
        let mut elements = Vec::new();
        while let Node::List(more, tail) = self.node(id) {
            elements.extend_from_slice(more);
            id = tail;
        }
        (elements, id)
    }

    /// The term at a node, as a tree of its own.
    pub fn extract(&self, root: NodeId) -> Tree {
        let mut copy = Tree::empty(self.clause_span);
        let mut variables = vec![None; self.variables().len()];
        let mut pending = vec![(root, false)];
        let mut done = Vec::new();
        while let Some((id, children_are_done)) = pending.pop() {
            let span = self.span(id);
            let copied = match self.node(id) {
                Node::Compound(_, children) if !children_are_done => {
                    pending.push((id, true));
                    pending.extend(children.iter().rev().map(|&child| (child, false)));
                    continue;
                }
                Node::List(children, tail) if !children_are_done => {
                    pending.extend([(id, true), (tail, false)]);
                    pending.extend(children.iter().rev().map(|&child| (child, false)));
                    continue;
                }
                Node::Compound(name, children) => {
                    let arguments = done.split_off(done.len() - children.len());
                    copy.new_compound(name, &arguments, span)
                }
                Node::List(children, _) => {
                    let parts = done.split_off(done.len() - children.len() - 1);
                    copy.new_list(&parts[..children.len()], parts[children.len()], span)
                }
                Node::Variable(old) => {
                    let slot = &mut variables[old.index()];
                    let variable = match *slot {
                        Some(variable) => {
                            copy.count_occurrence(variable);
                            variable
                        }
                        None => copy.add_variable(&self.variables()[old.index()].name, span),
                    };
                    *slot = Some(variable);
                    copy.push(Stored::Variable(variable), span)
                }
                Node::Integer(value) => copy.new_number(Numeral::Integer(value), span),
                Node::BigInteger(value) => {
                    copy.new_number(Numeral::BigInteger(value.clone()), span)
                }
                Node::Ratio(value) => copy.push(Stored::Ratio(Box::new(value.clone())), span),
                Node::Float(value) => copy.new_number(Numeral::Float(value), span),
                Node::Atom(name) => copy.new_compound(name, &[], span),
                Node::Nil => copy.new_nil(span),
                Node::String(text) => copy.new_string(text, span),
            };
            done.push(copied);
        }
        copy
    }
}
