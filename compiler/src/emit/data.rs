//! A program's data: its atoms, constants and tables, and the `PROGRAM` that names them all.
//!
//! Code refers to data by named constants, whose values are settled only at the end, once every
//! atom is known and can be numbered in sorted order.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::database::Access;
use ferrolog_machine::{Atom, Functor, Heap, Tag, box_words};
use ferrolog_syntax::Dialect;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use crate::names;
use crate::prolog::{Item, Key, Link, Name, Term};

/// Goals on facts have positions of their own, by what they give and do.
type FactGoal = (u64, Access);

pub struct Data {
    dialect: Dialect,
    most_named_cells: usize,
    functors: BTreeMap<(Name, usize), Ident>,
    integers: BTreeSet<i64>,
    constants: BTreeMap<Term, Ident>,
    large_tables: Vec<Vec<Term>>,
    linked: Vec<(Link, usize, Option<FactGoal>)>,
    identifiers: BTreeSet<String>,
}

fn integer_name(value: i64) -> Ident {
    format_ident!(
        "INT_{}{}",
        if value < 0 { "MINUS_" } else { "" },
        value.unsigned_abs()
    )
}

fn bytes(words: &[u64]) -> Literal {
    Literal::byte_string(
        &words
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect::<Vec<u8>>(),
    )
}

fn postfix(term: &Term, items: &mut Vec<Item>) {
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

impl Data {
    pub fn new(dialect: Dialect, most_named_cells: usize) -> Data {
        let (functors, integers, constants, large_tables, linked, identifiers) = Default::default();
        Data {
            dialect,
            most_named_cells,
            functors,
            integers,
            constants,
            large_tables,
            linked,
            identifiers,
        }
    }

    pub fn functor(&mut self, name: &Name, arity: usize) -> TokenStream {
        let count = self.functors.len();
        let identifier = self
            .functors
            .entry((name.clone(), arity))
            .or_insert_with(|| {
                let mut stem = names::identifier(if *name == Name::Nil {
                    "nil"
                } else {
                    name.text()
                })
                .to_uppercase();
                if arity > 0 {
                    stem += &format!("_{arity}");
                }
                while !self.identifiers.insert(stem.clone()) {
                    stem += &format!("_N{count}");
                }
                format_ident!("{stem}")
            });
        quote!(atoms::#identifier)
    }

    pub fn term(&mut self, term: &Term) -> TokenStream {
        match term {
            Term::Int(value) => {
                let value = Literal::i64_unsuffixed(*value);
                quote!(Term::int(#value))
            }
            Term::Atom(name) => self.functor(name, 0),
            _ => {
                let number = self.constants.len() + 1;
                let identifier = self
                    .constants
                    .entry(term.clone())
                    .or_insert_with(|| format_ident!("TERM_{number}"));
                quote!(constants::#identifier)
            }
        }
    }

    /// The pattern for a key, or for an unbound variable.
    pub fn key(&mut self, key: Option<&Key>) -> TokenStream {
        match key {
            None | Some(Key::Other) => quote!(VAR_KEY),
            Some(Key::Functor(Name::Cons, _)) => quote!(LIST_KEY),
            Some(Key::Functor(name, arity)) => self.functor(name, *arity),
            Some(Key::Int(value)) => {
                self.integers.insert(*value);
                let identifier = integer_name(*value);
                quote!(constants::#identifier)
            }
        }
    }

    pub fn linked(
        &mut self,
        name: &Link,
        arity: usize,
        goal: Option<(u64, Access)>,
    ) -> TokenStream {
        let functor = (name.clone(), arity, goal);
        if !self.linked.contains(&functor) {
            self.linked.push(functor.clone());
        }
        let position = Literal::usize_unsuffixed(
            self.linked
                .iter()
                .take_while(|other| **other != functor)
                .count(),
        );
        quote!(#position)
    }

    pub fn table(&mut self, rows: &[Vec<Term>], width: usize) -> TokenStream {
        let rows = if rows.len() * width <= self.most_named_cells {
            let cells: Vec<Vec<TokenStream>> = rows
                .iter()
                .map(|row| row.iter().map(|cell| self.term(cell)).collect())
                .collect();
            quote!(&[#([#(#cells),*]),*])
        } else {
            self.large_tables.push(rows.concat());
            let identifier = format_ident!("CELLS_{}", self.large_tables.len());
            quote!(constants::#identifier.as_chunks().0)
        };
        let width = Literal::usize_unsuffixed(width);
        quote!(pub static TABLE: Table<#width> = Table::new(#rows);)
    }

    /// The definitions of all that has been referred to, and the program.
    pub fn finish(
        &self,
        entries: Vec<(Link, usize, TokenStream)>,
        specialised: &TokenStream,
        image: &[u8],
    ) -> TokenStream {
        let mut names: BTreeSet<Name> =
            self.functors.keys().map(|(name, _)| name.clone()).collect();
        let links = entries
            .iter()
            .map(|it| &it.0)
            .chain(self.linked.iter().map(|it| &it.0));
        names.extend(links.flat_map(|link| [link.module.clone(), link.name.clone()]));
        let mut items = Vec::new();
        self.constants
            .keys()
            .chain(self.large_tables.iter().flatten())
            .for_each(|term| postfix(term, &mut items));
        names.extend(items.into_iter().filter_map(|item| {
            if let Item::Functor(name, _) = item {
                Some(name)
            } else {
                None
            }
        }));
        let own = names
            .iter()
            .filter(|name| matches!(name, Name::Text(text) if Atom::known(text).is_none()));
        let mut heap = ConstantHeap {
            dialect: self.dialect,
            atoms: own.map(Name::text).collect(),
            words: Vec::new(),
        };

        let functor = |heap: &ConstantHeap<'_>, name: &Name, arity: usize| {
            let (number, arity) = (
                Literal::u32_unsuffixed(heap.atom(name).0),
                Literal::usize_unsuffixed(arity),
            );
            quote!(Functor::new(Atom(#number), #arity))
        };
        let functors: Vec<TokenStream> = self
            .functors
            .iter()
            .map(|((name, arity), identifier)| {
                let value = functor(&heap, name, *arity);
                quote!(pub const #identifier: Term = #value.word();)
            })
            .collect();
        let constants = self.definitions(&mut heap);
        let mut entries = entries;
        entries.sort_by_key(|(link, arity, _)| {
            (heap.atom(&link.module), heap.atom(&link.name), *arity)
        });
        let procedure = |link: &Link, arity: usize| {
            let module = Literal::u32_unsuffixed(heap.atom(&link.module).0);
            let functor = functor(&heap, &link.name, arity);
            quote!(Procedure { module: Atom(#module), functor: #functor })
        };
        let predicates = entries.iter().map(|(link, arity, code)| {
            let procedure = procedure(link, *arity);
            quote!(Compiled { procedure: #procedure, code: #code })
        });
        let linked = self
            .linked
            .iter()
            .map(|(link, arity, _)| procedure(link, *arity));
        let dialect = format_ident!("{}", format!("{:?}", self.dialect));
        let (atoms, words, image) = (&heap.atoms, bytes(&heap.words), Literal::byte_string(image));

        quote! {
            /// Atoms, and the first cells of structures.
            mod atoms {
                use super::*;

                #(#functors)*
            }

            /// Ground terms, which lie at the start of every heap.
            mod constants {
                use super::*;

                #(#constants)*
            }

            /// The compiled program.
            pub static PROGRAM: Program = Program {
                dialect: Dialect::#dialect,
                predicates: &[#(#predicates),*],
                linked: &[#(#linked),*],
                #specialised
                atoms: &[#(#atoms),*],
                constants: #words,
                image: #image,
                seal: unsafe { Seal::new() },
            };
        }
    }

    fn definitions(&self, heap: &mut ConstantHeap<'_>) -> Vec<TokenStream> {
        let mut definitions = Vec::new();
        for &value in &self.integers {
            let (identifier, value) = (integer_name(value), Literal::i64_unsuffixed(value));
            definitions.push(quote!(pub const #identifier: Term = Term::int(#value);));
        }

        for (term, identifier) in &self.constants {
            let word = Literal::u64_unsuffixed(heap.add(term));
            let text = super::documentation(&[format!(
                "`{}`",
                term.show(&[]).chars().take(90).collect::<String>()
            )]);
            definitions.push(
                quote!(#text pub const #identifier: Term = unsafe { Term::from_bits(#word) };),
            );
        }
        for (index, cells) in self.large_tables.iter().enumerate() {
            let words: Vec<u64> = cells.iter().map(|cell| heap.add(cell)).collect();
            let (identifier, count, words) = (
                format_ident!("CELLS_{}", index + 1),
                Literal::usize_unsuffixed(words.len()),
                bytes(&words),
            );
            definitions.push(quote! {
                const _: () = assert!(cfg!(target_endian = "little"), "large tables need a little-endian target");
                pub static #identifier: [Term; #count] = unsafe { ::std::mem::transmute(*#words) };
            });
        }
        definitions
    }
}

/// The words that every heap of the program starts with.
struct ConstantHeap<'a> {
    dialect: Dialect,
    /// The program's own atoms, sorted.
    atoms: Vec<&'a str>,
    words: Vec<u64>,
}

impl ConstantHeap<'_> {
    fn atom(&self, name: &Name) -> Atom {
        let text = match name {
            Name::Nil => return Atom::NIL,
            Name::Cons => self.dialect.list_functor(),
            Name::Text(text) if &**text == "[]" => return Atom::QUOTED_NIL,
            Name::Text(text) => text,
        };
        Atom::known(text).unwrap_or_else(|| {
            Atom(Atom::FIRST_OF_PROGRAM + self.atoms.partition_point(|other| *other < text) as u32)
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
    fn add(&mut self, term: &Term) -> u64 {
        let mut items = Vec::new();
        postfix(term, &mut items);
        let (mut stack, mut variables) = (Vec::new(), Vec::new());
        for item in items {
            let word = match item {
                Item::Int(value) => ferrolog_machine::Term::int(value).bits(),
                Item::Float(bits) => self.append(Tag::Float, [bits]),
                Item::BigInt(value) => self.append(
                    Tag::Box,
                    box_words::of_digits(
                        value.sign() == num_bigint::Sign::Minus,
                        value.iter_u64_digits(),
                    ),
                ),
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
