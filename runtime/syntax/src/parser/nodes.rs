//! Makes the nodes of the tree, where the dialect and the flags decide their form.

use smol_str::SmolStr;

use super::{Operand, Parser};
use crate::tree::{Run, Stored};
use crate::{NodeId, Quotes, Span, VariableId};

impl Parser<'_, '_> {
    #[inline(always)]
    pub(super) fn operand(&mut self, node: Stored, extent: Span, priority: u16) -> Operand {
        Operand {
            node: self.tree.push(node, extent),
            priority,
            extent,
            bare: None,
        }
    }

    pub(super) fn atom(&mut self, name: &str) -> Stored {
        if name == "[]" && !self.syntax.dialect.choices().nil_is_reserved {
            return Stored::Nil;
        }
        Stored::Atom(self.tree.store_text(name))
    }

    pub(super) fn compound(&mut self, name: Run, arguments: &[NodeId]) -> Stored {
        if arguments.len() == 2 && self.tree.text(name) == self.syntax.dialect.list_functor() {
            return self.list(arguments);
        }
        Stored::Compound(name, self.tree.store_children(arguments))
    }

    /// A list from its elements, followed by its tail.
    pub(super) fn list(&mut self, items: &[NodeId]) -> Stored {
        match items {
            [elements @ .., tail] => Stored::List(self.tree.store_children(elements), *tail),
            [] => Stored::Nil,
        }
    }

    pub(super) fn text(&mut self, text: &str, meaning: Quotes, span: Span) -> Stored {
        match meaning {
            Quotes::Atom => return self.atom(text),
            Quotes::String => return Stored::String(self.tree.store_text(text)),
            Quotes::Codes | Quotes::Chars if text.is_empty() => return Stored::Nil,
            Quotes::Codes | Quotes::Chars => {}
        }
        let mut items = Vec::with_capacity(text.len() + 1);
        for character in text.chars() {
            let element = match meaning {
                Quotes::Chars => self.atom(character.encode_utf8(&mut [0; 4])),
                _ => Stored::Integer(i64::from(u32::from(character))),
            };
            items.push(self.tree.push(element, span));
        }
        items.push(self.tree.push(Stored::Nil, span));
        self.list(&items)
    }

    pub(super) fn variable(&mut self, name: SmolStr, span: Span) -> VariableId {
        const FEW: usize = 12;
        if name == "_" {
            return self.tree.add_variable(&name, span);
        }
        let early = self.tree.variable_among(FEW, &name);
        if let Some(known) = early.or_else(|| self.variables.get(&name).copied()) {
            self.tree.count_occurrence(known);
            return known;
        }
        let fresh = self.tree.add_variable(&name, span);
        if fresh.index() >= FEW {
            self.variables.insert(name, fresh);
        }
        fresh
    }
}
