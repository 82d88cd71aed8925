//! Puts what the reader found on the heap.

use ferrolog_syntax::{ErrorKind, Node, Number, SyntaxError, Tree, parse_term};

use crate::machine::{Machine, Outcome, Stop, Term};

impl Machine {
    /// The term of a tree, and a fresh variable for each of [`Tree::variables`].
    pub fn term_from_tree(&mut self, tree: &Tree) -> Outcome<(Term, Vec<Term>)> {
        self.reserve_words(3 * tree.nodes().len())?;
        let variables: Vec<Term> = tree
            .variables()
            .iter()
            .map(|_| self.heap.new_var())
            .collect();
        let mut terms: Vec<Term> = Vec::with_capacity(tree.nodes().len());
        let mut children = Vec::new();
        for (_, node) in tree.nodes() {
            if let Node::Compound(_, ids) | Node::List(ids, _) = node {
                children.clear();
                children.extend(ids.iter().map(|id| terms[id.index()]));
            }
            terms.push(match node {
                Node::Variable(variable) => variables[variable.index()],
                Node::Integer(value) => self.heap.new_integer(value),
                Node::BigInteger(value) => self.heap.new_big_integer(value),
                Node::Float(value) => self.heap.new_float(value),
                Node::Atom(name) => self.atoms.intern(name).term(),
                Node::Nil => Term::NIL,
                Node::String(text) => self.heap.new_string(text),
                Node::Compound(name, _) => {
                    self.heap.new_compound(self.atoms.intern(name), &children)
                }
                Node::List(_, tail) => self.heap.new_list_onto(&children, terms[tail.index()]),
            });
        }
        Ok((terms[tree.root().index()], variables))
    }

    /// Reads a text that holds one term, with or without a full stop.
    pub fn parse_text(&mut self, text: &str) -> Outcome<(Term, Vec<Term>, Tree)> {
        let tree =
            parse_term(text, &self.services.syntax).map_err(|error| self.reading_error(&error))?;
        let (term, variables) = self.term_from_tree(&tree)?;
        Ok((term, variables, tree))
    }

    /// A number as read.
    pub fn new_number(&mut self, number: &Number) -> Term {
        match number {
            Number::Integer(value) => self.heap.new_integer(*value),
            Number::BigInteger(value) => self.heap.new_big_integer(value),
            Number::Float(value) => self.heap.new_float(*value),
        }
    }

    /// Throws `syntax_error(Message)`.
    pub fn syntax_error(&mut self, message: &str) -> Stop {
        let message = self.atoms.intern(message);
        self.error(atom!("syntax_error"), &[message.term()])
    }

    /// Throws what the reader reported.
    pub fn reading_error(&mut self, error: &SyntaxError) -> Stop {
        match error.kind {
            ErrorKind::TooLarge => self.resource_error(atom!("term_size")),
            ErrorKind::Malformed | ErrorKind::UnexpectedEnd => self.syntax_error(&error.message),
        }
    }
}
