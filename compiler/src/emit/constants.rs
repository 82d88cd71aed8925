//! The numbers of a program's atoms, and its ground terms as words.

use std::collections::BTreeSet;

use ferrolog_machine::{Atom, Functor, Heap, Tag, box_words, spread};
use ferrolog_syntax::Dialect;

use crate::prolog::{Item, Name, Term};

pub fn postfix(term: &Term, items: &mut Vec<Item>) {
    term.arguments()
        .iter()
        .for_each(|argument| postfix(argument, items));
    match term {
        Term::Int(value) => items.push(Item::Int(*value)),
        Term::Float(bits) => items.push(Item::Float(*bits)),
        Term::Constant(constant) => items.extend(constant.0.iter().cloned()),
        _ => items.extend(
            term.callable()
                .map(|(name, arguments)| Item::Functor(name.clone(), arguments.len())),
        ),
    }
}

/// The words that every heap of the program starts with.
pub struct ConstantHeap<'a> {
    dialect: Dialect,
    /// The program's own atoms, by their numbers.
    pub atoms: Vec<&'a str>,
    pub words: Vec<u64>,
}

impl<'a> ConstantHeap<'a> {
    pub fn new(dialect: Dialect, names: &'a BTreeSet<Name>) -> Self {
        let own = names
            .iter()
            .filter(|name| matches!(name, Name::Text(text) if Atom::known(text).is_none()));
        let atoms = spread::spread(&Vec::from_iter(own.map(Name::text)));
        ConstantHeap {
            dialect,
            atoms,
            words: Vec::new(),
        }
    }

    pub fn atom(&self, name: &Name) -> Atom {
        let text = match name {
            Name::Nil => return Atom::NIL,
            Name::Cons => self.dialect.list_functor(),
            Name::Text(text) if &**text == "[]" => return Atom::QUOTED_NIL,
            Name::Text(text) => text,
        };
        Atom::known(text).unwrap_or_else(|| {
            Atom(Atom::FIRST_OF_PROGRAM + spread::place_of(&self.atoms, text).unwrap_or(0) as u32)
        })
    }

    fn append(&mut self, tag: Tag, words: impl IntoIterator<Item = u64>) -> u64 {
        let pointer = self.next(tag);
        self.words.extend(words);
        pointer
    }

    fn next(&self, tag: Tag) -> u64 {
        (Heap::CONSTANTS_START + size_of_val(&*self.words)) as u64 + tag as u64
    }

    /// Lays a term out, and returns its word.
    pub fn add(&mut self, term: &Term) -> u64 {
        let mut items = Vec::new();
        postfix(term, &mut items);
        let (mut stack, mut variables) = (Vec::new(), Vec::new());
        for item in items {
            let word = match item {
                Item::Int(value) => ferrolog_machine::Term::int(value).bits(),
                Item::Float(bits) => self.append(Tag::Float, [bits]),
                Item::BigInt(value) => {
                    let (is_negative, digits) = ferrolog_syntax::digits_of(&value);
                    self.append(
                        Tag::Box,
                        box_words::of_digits(is_negative, digits.iter().copied()),
                    )
                }
                Item::Ratio(words) => self.append(Tag::Box, box_words::of_ratio(words)),
                Item::String(text) => self.append(Tag::Box, box_words::of_string(&text)),
                Item::Var(number) => {
                    if number == variables.len() {
                        variables.push(self.append(Tag::Ref, [self.next(Tag::Ref)]));
                    }
                    variables[number]
                }
                Item::Functor(name, arity) => {
                    let functor = Functor::new(self.atom(&name), arity as u32).word().bits();
                    let arguments = stack.split_off(stack.len() - arity);
                    match name {
                        _ if arity == 0 => functor,
                        Name::Cons => self.append(Tag::List, arguments),
                        _ => self.append(Tag::Struct, [functor].into_iter().chain(arguments)),
                    }
                }
            };
            stack.push(word);
        }
        stack.pop().unwrap_or_default()
    }
}
