//! How a term was written: its brackets, the places of its names, and its comments.
//!
//! Few readers ask, so the parser keeps none of this. It comes from reading the tokens again.

use crate::lexer::Lexer;
use crate::{Node, NodeId, QUASI_QUOTATION, Reader, Span, Syntax, Token, TokenKind, Tree};

/// The tokens of a text that has been read as one term.
pub struct Layout<'a> {
    text: &'a str,
    tokens: Vec<Token>,
}

/// The notation of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A variable, a number or an atom.
    Token,
    /// Text between double quotes or back quotes.
    Text,
    List,
    Braces,
    Dict,
    Quotation,
    /// A name with arguments in brackets.
    Functional(Span),
    Operator(Span),
}

impl<'a> Layout<'a> {
    /// The text starts where the spans of the tree count from. Without a tree, it is only layout.
    pub fn new(text: &'a str, tree: Option<&Tree>, syntax: &Syntax) -> Layout<'a> {
        let quotation = |(id, node)| match node {
            Node::Compound(QUASI_QUOTATION, [_, _]) => tree.map(|tree| tree.span(id)),
            _ => None,
        };
        let quotations =
            Vec::from_iter(tree.into_iter().flat_map(Tree::nodes).filter_map(quotation));
        let (mut reader, mut tokens) = (Reader::new(text), Vec::new());
        let mut lexer = Lexer::new(&mut reader, syntax);
        while let Ok(mut token) = lexer.next()
            && token.kind != TokenKind::EndOfInput
        {
            // A quotation is one token here.
            if let Ok(index) = quotations.binary_search_by_key(&token.span.start, |it| it.start)
                && token.kind == TokenKind::Punctuation('{')
            {
                token.span = quotations[index];
                lexer.skip_to(token.span.end);
            }
            tokens.push(token);
        }
        Layout { text, tokens }
    }

    /// The number of the first token that starts at or after a byte.
    fn first_from(&self, byte: usize) -> usize {
        self.tokens.partition_point(|it| it.span.start < byte)
    }

    /// The first token that starts at or after a byte.
    pub fn token_from(&self, byte: usize) -> Span {
        self.tokens
            .get(self.first_from(byte))
            .map_or(Span::new(byte, byte), |it| it.span)
    }

    /// The pairs of round brackets around a span and within `room`, the innermost first.
    pub fn brackets(&self, span: Span, room: Span) -> impl Iterator<Item = Span> {
        let before = self.tokens[..self.first_from(span.start)].iter().rev();
        before
            .zip(&self.tokens[self.first_from(span.end)..])
            .map_while(move |(open, close)| {
                let is_pair = open.kind == TokenKind::Punctuation('(')
                    && close.kind == TokenKind::Punctuation(')');
                let pair = open.span.to(close.span);
                (is_pair && room.start <= pair.start && pair.end <= room.end).then_some(pair)
            })
    }

    pub fn form(&self, tree: &Tree, id: NodeId) -> Form {
        let span = tree.span(id);
        let Some(first) = self.tokens.get(self.first_from(span.start)) else {
            return Form::Token;
        };
        let (name, parts) = match (tree.node(id), &first.kind) {
            (_, TokenKind::DoubleQuoted(_) | TokenKind::BackQuoted(_)) if first.span == span => {
                return Form::Text;
            }
            (Node::Compound(..), _) if first.span == span => return Form::Quotation,
            (Node::List(..), TokenKind::Punctuation('[')) => return Form::List,
            (Node::List(parts, _), _) => ("", parts),
            (Node::Compound(name, parts), _) => (name, parts),
            _ => return Form::Token,
        };
        let operand = tree.span(parts[0]);
        let left = self.brackets(operand, span).last().unwrap_or(operand);
        let next = self.tokens.get(self.first_from(left.end));
        match (&first.kind, next) {
            (_, Some(next)) if left.start == span.start => match next.kind {
                TokenKind::Punctuation('{') if name == "$dict" => Form::Dict,
                TokenKind::Punctuation('(') => Form::Functional(left),
                _ => Form::Operator(next.span),
            },
            (TokenKind::Punctuation('{'), _) if self.text[..span.end].ends_with('}') => {
                Form::Braces
            }
            (TokenKind::Punctuation(_), _) => {
                Form::Functional(first.span.to(self.token_from(first.span.end)))
            }
            _ if first.opens_arguments => Form::Functional(first.span),
            _ => Form::Operator(first.span),
        }
    }

    /// The comments. Those of one line each are one, where each starts its line after another.
    pub fn comments(&self) -> Vec<Span> {
        let ends = std::iter::once(0).chain(self.tokens.iter().map(|it| it.span.end));
        let starts = self
            .tokens
            .iter()
            .map(|it| it.span.start)
            .chain([self.text.len()]);
        let mut comments = Vec::new();
        for (mut from, to) in ends.zip(starts) {
            while let Some(start) = self.text[from..to].find(['%', '/']).map(|it| from + it) {
                let rest = &self.text[start..to];
                let length = match rest.strip_prefix("/*") {
                    Some(inside) => inside.find("*/").map(|it| it + 4),
                    None => rest
                        .match_indices('\n')
                        .map(|it| it.0)
                        .find(|&it| !rest[it + 1..].starts_with('%')),
                };
                from = length.map_or(to, |it| start + it);
                comments.push(Span::new(start, from));
            }
        }
        comments
    }
}
