//! Unifying heap terms with a pattern, and building the parts that they lack.

use super::{Cell, Operand, Pattern, raw_length};
use crate::area::WORD;
use crate::{Heap, Tag, Term};

impl Heap {
    /// Unifies terms with the first terms of a pattern, and sets the variables that occur there.
    #[inline(always)]
    pub fn match_pattern(
        &mut self,
        pattern: &Pattern,
        terms: &[Term],
        variables: &mut [Term],
    ) -> bool {
        if let Some(words) = pattern.words() {
            return words
                .iter()
                .zip(terms)
                .all(|(&word, &term)| self.match_constant(word, term));
        }
        let (outer, mut stream) = pattern.cells.split_at(pattern.terms());
        for (&cell, &term) in outer.iter().zip(terms) {
            if !cell.has_blocks() {
                if self.match_leaf(cell, term, variables) {
                    continue;
                }
                return false;
            }
            let (mut key, mut term) = (cell, term);
            loop {
                let (block, rest);
                let matched = if key.0.has_tag(Tag::Float) {
                    (block, rest) = stream.split_at(1 + raw_length(stream[0]));
                    self.match_raw(block, term)
                } else {
                    (block, rest) = stream.split_at(key.arity());
                    self.match_compound(key, block, term, variables)
                };
                if !matched {
                    return false;
                }
                if rest[0] == Cell::END {
                    stream = &rest[1..];
                    break;
                }
                (term, key, stream) = (variables[rest[0].0.to_count()], rest[1], &rest[2..]);
            }
        }
        true
    }

    #[inline(always)]
    fn match_leaf(&mut self, cell: Cell, term: Term, variables: &mut [Term]) -> bool {
        match cell.operand() {
            Operand::First(number) => {
                variables[number] = term;
                true
            }
            Operand::Value(number) => self.unify_quickly(variables[number], term),
            Operand::Constant(constant) => self.match_constant(constant, term),
        }
    }

    /// Unifies a term with an atom or a small integer.
    #[inline(always)]
    pub fn match_constant(&mut self, constant: Term, term: Term) -> bool {
        let term = self.deref(term);
        if term.is_var() {
            // SAFETY: dereferenced and unbound.
            unsafe { self.bind_found::<true>(term, constant) };
            return true;
        }
        term == constant
    }

    /// Unifies, with the binding of a variable to a value inlined.
    #[inline(always)]
    pub fn unify_quickly(&mut self, left: Term, right: Term) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        if left.is_var() == right.is_var() {
            // SAFETY: just dereferenced.
            return left == right || unsafe { self.unify_distinct::<true>(left, right) };
        }
        let (variable, value) = if left.is_var() {
            (left, right)
        } else {
            (right, left)
        };
        // SAFETY: dereferenced and unbound.
        unsafe { self.bind_found::<true>(variable, value) };
        true
    }

    #[inline(never)]
    fn match_raw(&mut self, block: &[Cell], term: Term) -> bool {
        let tag = if block[0].0.to_count() & 1 == 1 {
            Tag::Box
        } else {
            Tag::Float
        };
        let words = block[1..].iter().map(|cell| cell.0);
        let term = self.deref(term);
        if term.is_var() {
            let value = Term::pointer(tag, self.push_words(words));
            self.bind(term, value);
            return true;
        }
        term.has_tag(tag) && words.eq(self.raw_words(term).iter().copied())
    }

    /// Unifies a term with the compound term that has this key and these arguments.
    #[inline(always)]
    pub fn match_compound(
        &mut self,
        key: Cell,
        arguments: &[Cell],
        term: Term,
        variables: &mut [Term],
    ) -> bool {
        debug_assert!(arguments.len() == key.arity() && !arguments.is_empty());
        let term = self.deref(term);
        if term.is_var() {
            let built = self.build_compound(key, arguments, variables);
            // SAFETY: dereferenced and unbound.
            unsafe { self.bind_found::<true>(term, built) };
            return true;
        }
        let mut offset = term.offset();
        if key == Cell::LIST {
            if !term.is_list_cell() {
                return false;
            }
        } else if term.has_tag(Tag::Struct) && self.cell(offset) == key.0 {
            offset += WORD;
        } else {
            return false;
        }
        for &cell in arguments {
            if !self.match_leaf(cell, self.cell(offset), variables) {
                return false;
            }
            offset += WORD;
        }
        true
    }

    /// A new compound term with this key and these arguments.
    #[inline(always)]
    pub fn build_compound(
        &mut self,
        key: Cell,
        arguments: &[Cell],
        variables: &mut [Term],
    ) -> Term {
        debug_assert!(arguments.len() == key.arity() && !arguments.is_empty());
        self.reserve(arguments.len() + 1);
        let mut top = self.top;
        let mut built = Term::pointer(Tag::List, top);
        if key != Cell::LIST {
            built = Term::pointer(Tag::Struct, top);
            // SAFETY: within the room just reserved.
            unsafe { self.write(top, key.0) };
            top += WORD;
        }
        for &cell in arguments {
            let word = match cell.operand() {
                Operand::Constant(constant) => constant,
                Operand::Value(number) => variables[number],
                Operand::First(number) => {
                    variables[number] = Term::pointer(Tag::Ref, top);
                    Term::pointer(Tag::Ref, top)
                }
            };
            // SAFETY: within the room just reserved.
            unsafe { self.write(top, word) };
            top += WORD;
        }
        self.top = top;
        built
    }
}
