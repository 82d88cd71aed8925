//! SWI-Prolog's dicts. `Tag{b: 2, a: 1}` reads as `'$dict'(Tag, a, 1, b, 2)`, with its keys in the
//! standard order, and `Dict.key` as `'$dot'(Dict, key)`.

use super::{BracketKind, Operand, Parsed, Parser, Step};
use crate::tree::Stored;
use crate::{
    Node, NodeId, Numeral, Operator, Span, Specifier, SyntaxError, Token, TokenKind,
    is_alphanumeric,
};

const DOT: Operator = Operator {
    priority: 100,
    specifier: Specifier::Yfx,
};

impl Parser<'_, '_> {
    /// Whether a name that is also a prefix operator is the tag of a dict.
    pub(super) fn is_tag(&mut self, name: &str, span: Span) -> Parsed<bool> {
        let is_possible =
            self.syntax.dialect.choices().has_dicts && name.starts_with(is_alphanumeric);
        let next = self.peek()?;
        Ok(is_possible && next.kind == TokenKind::Punctuation('{') && next.span.start == span.end)
    }

    /// A `{` or a `.` that touches the operand before it.
    pub(super) fn dict_syntax(&mut self, operand: Operand, token: &Token) -> Parsed<Option<Step>> {
        let is_plain = operand.extent == self.tree.span(operand.node);
        match (&token.kind, self.tree.node(operand.node)) {
            (TokenKind::Punctuation('{'), Node::Variable(_) | Node::Atom(_)) if is_plain => {
                self.open_dict(operand).map(Some)
            }
            (TokenKind::Name(name), Node::Variable(_) | Node::Compound(..)) if name == "." => {
                self.selector(operand, token.span)
            }
            _ => Ok(None),
        }
    }

    fn open_dict(&mut self, tag: Operand) -> Parsed<Step> {
        if self.peek()?.kind == TokenKind::Punctuation('}') {
            let extent = tag.extent.to(self.take()?.span);
            let empty = self.dict(tag.node, self.items.len())?;
            return Ok(Step::Operand(self.operand(empty, extent, 0)));
        }
        self.open(BracketKind::Dict(tag.node), tag.extent.to(self.latest));
        self.key()
    }

    /// Reads a key and its colon.
    pub(super) fn key(&mut self) -> Parsed<Step> {
        let token = self.take()?;
        let key = match (&token.kind, token.name()) {
            (_, Some(name)) => Some(self.atom(name)),
            (&TokenKind::Number(Numeral::Integer(value)), _) => Some(Stored::Integer(value)),
            _ => None,
        };
        match key {
            Some(key) if self.take()?.name() == Some(":") => {
                self.items.push(self.tree.push(key, token.span));
                Ok(Step::NeedOperand)
            }
            _ => Err(SyntaxError::new(
                "an entry of a dict is an atom or an integer, `:` and a value",
                token.span,
            )),
        }
    }

    /// Makes a dict of the items from `first` on.
    pub(super) fn dict(&mut self, tag: NodeId, first: usize) -> Parsed<Stored> {
        let mut items = self.items.split_off(first);
        let order = |entry: &[NodeId; 2]| match self.tree.node(entry[0]) {
            Node::Integer(value) => (None, value),
            Node::Atom(name) => (Some(name), 0),
            _ => (Some("[]"), 0),
        };
        let entries = items.as_chunks_mut().0;
        entries.sort_by_key(order);
        if let Some(pair) = entries
            .windows(2)
            .find(|pair| order(&pair[0]) == order(&pair[1]))
        {
            return Err(SyntaxError::new(
                "the dict has this key twice",
                self.tree.span(pair[1][0]),
            ));
        }
        items.insert(0, tag);
        let name = self.tree.store_text("$dict");
        Ok(self.compound(name, &items))
    }

    /// What follows the dot: a key, a variable or a function.
    fn selector(&mut self, dict: Operand, dot: Span) -> Parsed<Option<Step>> {
        let next = self.peek()?;
        let selects = next.name().is_some() || matches!(next.kind, TokenKind::Variable(_));
        if !selects || next.span.start != dot.end {
            return Ok(None);
        }
        self.apply("$dot", DOT, dot, dict)?;
        let token = self.take()?;
        let (node, span) = match (token.name(), &token.kind) {
            (Some(name), _) if token.opens_arguments => {
                return self.open_arguments(name, token.span).map(Some);
            }
            (_, TokenKind::Variable(name)) => (
                Stored::Variable(self.variable(name.clone(), token.span)),
                token.span,
            ),
            (name, _) => (self.atom(name.unwrap_or_default()), token.span),
        };
        let selector = self.operand(node, span, 0);
        Ok(Some(Step::Operand(self.reduce(selector, DOT.priority)?)))
    }
}
