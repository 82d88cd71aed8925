//! Divides the functions among Rust modules, which rustc compiles side by side.
//!
//! A section ends with a Prolog module, or once it is large and a name happens to say so. So an
//! edit moves no border but those near it, and a rebuild keeps the other sections.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::modules::{is_library, shown_name};
use proc_macro2::Ident;
use quote::format_ident;

use super::naming::Names;
use crate::ir::{Function, Predicate, Specialised, Unit, VersionId};
use crate::names;
use crate::prolog::{Name, PredicateNumber};

/// In statements: a section may end after so many, and must after four times as many.
const SMALLEST_SECTION: usize = 500;
/// Versions gain from being compiled together, so up to so many statements stay in one section.
const SMALLEST_SECTION_OF_VERSIONS: usize = 1500;
/// A program with more statements is compiled incrementally.
const LARGEST_SMALL_PROGRAM: usize = 10_000;

pub struct Section<'a> {
    pub name: Ident,
    pub summary: String,
    pub predicates: Vec<&'a Predicate>,
    pub versions: Vec<&'a Specialised>,
}

pub struct Sections<'a> {
    pub all: Vec<Section<'a>>,
    pub is_large: bool,
    of_predicate: BTreeMap<PredicateNumber, Ident>,
    of_version: BTreeMap<VersionId, Ident>,
}

fn size_of_all<'a>(functions: impl IntoIterator<Item = &'a Function>) -> usize {
    functions.into_iter().map(|it| it.size).sum()
}

/// All libraries count as one module.
fn home_name(home: &Name) -> &str {
    if is_library(home.text()) {
        "library"
    } else {
        shown_name(home.text())
    }
}

/// Cuts items into runs. Each item has its module, its name and its size.
fn runs<'a, T>(
    items: impl Iterator<Item = (T, &'a str, &'a str, usize)>,
    smallest: usize,
) -> Vec<(String, Vec<T>)> {
    let (mut all, mut size, mut module) = (Vec::<(String, Vec<T>)>::new(), 0, None);
    for (item, home, name, added) in items {
        let is_border = name.bytes().map(usize::from).sum::<usize>() % 4 == 0;
        if module.replace(home) != Some(home) {
            size = 0;
            all.push((home.to_owned(), Vec::new()));
        } else if size > smallest && (is_border || size > 4 * smallest) {
            size = 0;
            all.push((format!("from {name}"), Vec::new()));
        }
        size += added;
        all.last_mut()
            .into_iter()
            .zip([item])
            .for_each(|(run, item)| run.1.push(item));
    }
    all
}

impl<'a> Sections<'a> {
    pub fn of(unit: &'a Unit, names: &Names<'a>) -> Sections<'a> {
        let size = |it: &Predicate| size_of_all(it.functions.iter().map(|it| &it.1));
        let specialised = size_of_all(unit.specialised.iter().map(|it| &it.function));
        let is_large =
            specialised + unit.predicates.iter().map(size).sum::<usize>() > LARGEST_SMALL_PROGRAM;
        let mut taken = BTreeSet::new();
        let mut named = |stem: String| {
            let stem = names::identifier(&stem);
            let mut candidates = [stem.clone()]
                .into_iter()
                .chain((2..).map(|it| format!("{stem}_{it}")));
            format_ident!(
                "{}",
                candidates
                    .find(|it| taken.insert(it.clone()))
                    .unwrap_or_default()
            )
        };
        let with_code = unit.predicates.iter().filter(|it| !it.functions.is_empty());
        let general =
            with_code.map(|it| (it, home_name(&it.home), names.predicate(it.id), size(it)));
        let mut all = Vec::from_iter(runs(general, SMALLEST_SECTION).into_iter().map(
            |(title, predicates)| Section {
                name: named(format!("general {title}")),
                summary: "Predicates for calls in any mode.".to_owned(),
                predicates,
                versions: Vec::new(),
            },
        ));
        let home = |it: &'a Specialised| if is_large { home_name(&it.home) } else { "" };
        let mut versions = Vec::from_iter(names.versions());
        versions.sort_by_key(|it| home(it));
        let versions = versions
            .into_iter()
            .map(|it| (it, home(it), names.version(it.id), it.function.size));
        all.extend(
            runs(versions, SMALLEST_SECTION_OF_VERSIONS)
                .into_iter()
                .map(|(title, versions)| Section {
                    name: named(format!("specialised {title}")),
                    summary: MODES.to_owned(),
                    predicates: Vec::new(),
                    versions,
                }),
        );
        let (mut of_predicate, mut of_version) = (BTreeMap::new(), BTreeMap::new());
        for Section {
            name,
            predicates,
            versions,
            ..
        } in &all
        {
            of_predicate.extend(predicates.iter().map(|it| (it.id, name.clone())));
            of_version.extend(versions.iter().map(|it| (it.id, name.clone())));
        }
        Sections {
            all,
            is_large,
            of_predicate,
            of_version,
        }
    }

    pub fn of_predicate(&self, id: PredicateNumber) -> &Ident {
        &self.of_predicate[&id]
    }

    pub fn of_version(&self, id: VersionId) -> &Ident {
        &self.of_version[&id]
    }
}

const MODES: &str = "Predicates as plain functions, each for one mode: `i` is an input, `o` an output, \
    `p` an input that may hold variables, `u` one that may be unbound, and `s` a pattern known in advance.";
