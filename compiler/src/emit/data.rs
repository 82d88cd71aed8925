//! A program's data: its atoms, constants and tables, and the `PROGRAM` that names them all.
//!
//! Code refers to data by named constants, whose values are settled only at the end, once every
//! atom is known. In a large program those that an edit would move are statics instead, so that
//! the code which reads them need not be compiled again.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash};

use ferrolog_core::database::Access;
use ferrolog_syntax::Dialect;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use rustc_hash::FxBuildHasher;

use super::comments::documentation;
use super::constants::{ConstantHeap, postfix};
use crate::names;
use crate::prolog::{Item, Key, Link, Name, Term};

/// Goals on facts have positions of their own, by what they give and do.
type FactGoal = (u64, u8);

pub struct Data {
    dialect: Dialect,
    most_named_cells: usize,
    /// `const` or `static`.
    number_kind: TokenStream,
    functors: BTreeMap<(Name, usize), Ident>,
    integers: BTreeSet<i64>,
    constants: BTreeMap<Term, Ident>,
    tables: Vec<TokenStream>,
    large_tables: Vec<Vec<Term>>,
    linked: BTreeMap<(Link, usize, Option<FactGoal>), Ident>,
    versions: BTreeMap<usize, Ident>,
    /// The name of each record, its predicate, and the ways into that.
    predicates: Vec<(Ident, Link, usize, TokenStream)>,
    /// Each with its module.
    identifiers: BTreeSet<(&'static str, String)>,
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

impl Data {
    pub fn new(dialect: Dialect, most_named_cells: usize, is_large: bool) -> Data {
        let (functors, integers, constants, tables, large_tables) = Default::default();
        let (linked, versions, predicates, identifiers) = Default::default();
        let number_kind = if is_large {
            quote!(static)
        } else {
            quote!(const)
        };
        Data {
            dialect,
            most_named_cells,
            number_kind,
            functors,
            integers,
            constants,
            tables,
            large_tables,
            linked,
            versions,
            predicates,
            identifiers,
        }
    }

    /// A name that a module does not have yet. `detail` tells apart those with one stem, the same way in every build.
    fn fresh(&mut self, module: &'static str, mut stem: String, detail: impl Hash) -> Ident {
        stem.make_ascii_uppercase();
        while !self.identifiers.insert((module, stem.clone())) {
            stem += &format!("_{:X}", FxBuildHasher.hash_one(&detail) as u16);
        }
        format_ident!("{stem}")
    }

    pub fn functor(&mut self, name: &Name, arity: usize) -> TokenStream {
        let key = (name.clone(), arity);
        if !self.functors.contains_key(&key) {
            let stem = names::identifier(if *name == Name::Nil {
                "nil"
            } else {
                name.text()
            });
            let identifier = self.fresh(
                "atoms",
                if arity > 0 {
                    format!("{stem}_{arity}")
                } else {
                    stem
                },
                name,
            );
            self.functors.insert(key.clone(), identifier);
        }
        let identifier = &self.functors[&key];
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
                if !self.constants.contains_key(term) {
                    let stem = format!(
                        "term_{}",
                        names::identifier(&term.show(&[]).chars().take(24).collect::<String>())
                    );
                    let identifier = self.fresh("constants", stem, term);
                    self.constants.insert(term.clone(), identifier);
                }
                let identifier = &self.constants[term];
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

    /// The position of a dynamic or undefined predicate, or of a goal on its facts.
    pub fn linked(
        &mut self,
        link: &Link,
        arity: usize,
        goal: Option<(u64, Access)>,
    ) -> TokenStream {
        let key = (
            link.clone(),
            arity,
            goal.map(|(given, access)| (given, access as u8)),
        );
        if !self.linked.contains_key(&key) {
            let purpose = goal
                .map(|(given, access)| format!("_{access:?}_{given:b}"))
                .unwrap_or_default();
            let identifier = self.fresh(
                "links",
                format!("{}_{arity}{purpose}", names::identifier(&link.label())),
                &link.name,
            );
            self.linked.insert(key.clone(), identifier);
        }
        let identifier = &self.linked[&key];
        quote!(links::#identifier)
    }

    /// The position of a version.
    pub fn version(&mut self, name: &str, position: usize) -> TokenStream {
        let identifier = self
            .versions
            .entry(position)
            .or_insert_with(|| format_ident!("{}", name.to_uppercase()));
        quote!(versions::#identifier)
    }

    pub fn add_predicate(&mut self, name: Ident, link: &Link, arity: usize, ways: TokenStream) {
        self.predicates.push((name, link.clone(), arity, ways));
    }

    pub fn add_table(&mut self, name: &Ident, rows: &[Vec<Term>], width: usize) {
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
        self.tables
            .push(quote!(pub static #name: Table<#width> = Table::new(#rows);));
    }

    fn procedure(&mut self, link: &Link, arity: usize) -> TokenStream {
        let (module, functor) = (
            self.functor(&link.module, 0),
            self.functor(&link.name, arity),
        );
        quote!(procedure(#module, #functor))
    }

    /// The names of all atoms that have been referred to.
    fn atom_names(&self) -> BTreeSet<Name> {
        let mut items = Vec::new();
        let terms = self
            .constants
            .keys()
            .chain(self.large_tables.iter().flatten());
        terms.for_each(|term| postfix(term, &mut items));
        let in_terms = items.into_iter().filter_map(|item| match item {
            Item::Functor(name, _) => Some(name),
            _ => None,
        });
        self.functors
            .keys()
            .map(|it| it.0.clone())
            .chain(in_terms)
            .collect()
    }

    /// The definitions of all that has been referred to, and the program.
    pub fn finish(
        &mut self,
        specialised: &TokenStream,
        image: &[u8],
        is_read: bool,
    ) -> TokenStream {
        let (mut predicates, linked) = (
            std::mem::take(&mut self.predicates),
            std::mem::take(&mut self.linked),
        );
        let record = |(name, link, arity, ways): &(Ident, Link, usize, TokenStream)| {
            let procedure = self.procedure(link, *arity);
            quote!(pub static #name: Compiled = compiled(#procedure, #ways);)
        };
        let records: Vec<TokenStream> = predicates.iter().map(record).collect();
        let procedures = Vec::from_iter(
            linked
                .keys()
                .map(|(link, arity, _)| self.procedure(link, *arity)),
        );
        let names = self.atom_names();
        let mut heap = ConstantHeap::new(self.dialect, &names);
        predicates.sort_by_key(|(_, link, arity, _)| {
            (heap.atom(&link.module), heap.atom(&link.name), *arity)
        });
        let functors = self.functors.iter().map(|((name, arity), identifier)| {
            let (number, arity) = (
                Literal::u32_unsuffixed(heap.atom(name).0),
                Literal::usize_unsuffixed(*arity),
            );
            quote!(pub const #identifier: Term = functor(#number, #arity);)
        });
        let numbered = |(position, name): (usize, &Ident)| {
            let (kind, position) = (&self.number_kind, Literal::usize_unsuffixed(position));
            quote!(pub #kind #name: u32 = #position;)
        };
        let modules = [
            (
                "atoms",
                "Atoms, and the first cells of structures.",
                functors.collect(),
            ),
            (
                "constants",
                "Ground terms, which lie at the start of every heap.",
                self.definitions(&mut heap, is_read),
            ),
            ("tables", "Ground facts.", self.tables.clone()),
            (
                "links",
                "The positions of dynamic predicates, and of goals on their facts.",
                linked.values().enumerate().map(numbered).collect(),
            ),
            (
                "versions",
                "The positions of the specialised versions.",
                self.versions
                    .iter()
                    .map(|it| numbered((*it.0, it.1)))
                    .collect(),
            ),
            (
                "predicates",
                "The versions to try for each predicate, and its general one unless that is interpreted.",
                records,
            ),
        ];
        let modules =
            modules
                .into_iter()
                .filter(|it| !it.2.is_empty())
                .map(|(name, summary, items)| {
                    let (name, summary) = (format_ident!("{name}"), format!(" {summary}"));
                    quote!(#[doc = #summary] mod #name { use super::*; #(#items)* })
                });
        let (dialect, predicates) = (
            format_ident!("{}", format!("{:?}", self.dialect)),
            predicates.iter().map(|it| &it.0),
        );
        let (atoms, words, image) = (&heap.atoms, bytes(&heap.words), Literal::byte_string(image));
        quote! {
            #(#modules)*

            /// The compiled program.
            pub static PROGRAM: Program = Program {
                dialect: Dialect::#dialect,
                predicates: &[#(&predicates::#predicates),*],
                linked: &[#(#procedures),*],
                #specialised
                atoms: &[#(#atoms),*],
                constants: #words,
                image: #image,
                seal: unsafe { Seal::new() },
            };
        }
    }

    fn definitions(&self, heap: &mut ConstantHeap<'_>, is_read: bool) -> Vec<TokenStream> {
        let mut definitions = Vec::new();
        for &value in &self.integers {
            let (identifier, value) = (integer_name(value), Literal::i64_unsuffixed(value));
            definitions.push(quote!(pub const #identifier: Term = Term::int(#value);));
        }

        for (term, identifier) in &self.constants {
            let word = Literal::u64_unsuffixed(heap.add(term));
            let shown = || format!("`{}`", term.show(&[]).chars().take(90).collect::<String>());
            let (text, kind) = (
                is_read.then(|| documentation(&[shown()])),
                &self.number_kind,
            );
            definitions.push(
                quote!(#text pub #kind #identifier: Term = unsafe { Term::from_bits(#word) };),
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
