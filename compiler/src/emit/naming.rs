//! The names that generated code gives to its own functions, statics and locals.

use std::cell::RefCell;
use std::collections::BTreeMap;

use proc_macro2::Ident;
use quote::format_ident;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Function, Hint, Label, Local, Routine, Signature, Specialised, Unit, VersionId};
use crate::names;
use crate::prolog::{Mode, PredicateNumber};

/// The names of a program's functions. No two are the same, whatever modules they are in.
#[derive(Default)]
pub struct Names<'a> {
    pub taken: FxHashSet<String>,
    routines: BTreeMap<(PredicateNumber, Routine), String>,
    /// Each with its position in the program.
    versions: BTreeMap<VersionId, (String, usize, &'a Specialised)>,
}

impl<'a> Names<'a> {
    pub fn of(unit: &'a Unit) -> Names<'a> {
        let mut names = Names::default();
        for predicate in &unit.predicates {
            let label = names::identifier(&predicate.name.label());
            let stem = names.fresh(if predicate.owner != predicate.id {
                label
            } else {
                format!("{label}_{}", predicate.written_arity)
            });
            for (routine, function) in predicate
                .functions
                .iter()
                .filter(|it| it.0 != Routine::Entry)
            {
                let name = names.fresh(match &function.signature {
                    Signature::Resume { after, .. } => {
                        format!("{stem}_after_{}", names::identifier(after))
                    }
                    _ => format!("{stem}_clauses"),
                });
                names.routines.insert((predicate.id, *routine), name);
            }
            names.routines.insert((predicate.id, Routine::Entry), stem);
        }
        let mut versions = Vec::from_iter(&unit.specialised);
        versions.sort_by_key(|it| it.id);
        for (position, version) in versions.into_iter().enumerate() {
            let name = names.fresh(version_stem(version));
            names.taken.insert(format!("{name}_entry"));
            names.versions.insert(version.id, (name, position, version));
        }
        names
    }

    fn fresh(&mut self, stem: String) -> String {
        let mut candidates = [stem.clone()]
            .into_iter()
            .chain((2..).map(|it| format!("{stem}_{it}")));
        let is_free = |name: &String| {
            !self.taken.contains(name) && !self.taken.contains(&format!("{name}_entry"))
        };
        let name = candidates.find(is_free).unwrap_or_default();
        self.taken.insert(name.clone());
        name
    }

    /// Such as `append_3`.
    pub fn predicate(&self, id: PredicateNumber) -> &str {
        self.routine(id, Routine::Entry)
    }

    /// What its record and its table are called.
    pub fn record(&self, id: PredicateNumber) -> Ident {
        format_ident!("{}", self.predicate(id).to_uppercase())
    }

    /// Such as `append_3_clauses`, or `father_2_after_parent`.
    pub fn routine(&self, id: PredicateNumber, routine: Routine) -> &str {
        &self.routines[&(id, routine)]
    }

    /// Such as `append_iio`.
    pub fn version(&self, id: VersionId) -> &str {
        &self.versions[&id].0
    }

    pub fn position(&self, id: VersionId) -> usize {
        self.versions[&id].1
    }

    pub fn specialised(&self, id: VersionId) -> &'a Specialised {
        self.versions[&id].2
    }

    /// In the order of their positions.
    pub fn versions(&self) -> impl Iterator<Item = &'a Specialised> {
        self.versions.values().map(|it| it.2)
    }
}

/// It ends in its modes, so that it is no keyword, and none of the runtime's names.
fn version_stem(version: &Specialised) -> String {
    let closure = version.modes.iter().find_map(|mode| match mode {
        Mode::Shape(name, _) if name.text().contains(char::is_alphabetic) => {
            Some(names::identifier(name.text()) + "_")
        }
        _ => None,
    });
    let letters: String = version.modes.iter().map(letter).collect();
    let letters = if letters.is_empty() {
        "specialised"
    } else {
        &letters
    };
    let first = if version.is_first { "_first" } else { "" };
    format!(
        "{}_{}{letters}{first}",
        names::identifier(version.predicate.text()),
        closure.unwrap_or_default()
    )
}

fn letter(mode: &Mode) -> char {
    match mode {
        Mode::Output => 'o',
        Mode::Ground => 'i',
        Mode::Partial => 'p',
        Mode::Open => 'u',
        Mode::Shape(..) => 's',
    }
}

/// The names of a function's locals and labels. Each gets one when it is first asked for, since
/// functions share their hints and use few of them.
pub struct LocalNames<'a> {
    /// The names of functions, which a local must not hide.
    taken: &'a FxHashSet<String>,
    function: &'a Function,
    given: RefCell<Given>,
}

#[derive(Default)]
struct Given {
    names: FxHashMap<usize, String>,
    uses_of_stem: FxHashMap<String, usize>,
}

impl<'a> LocalNames<'a> {
    pub fn new(taken: &'a FxHashSet<String>, function: &'a Function) -> Self {
        LocalNames {
            taken,
            function,
            given: RefCell::default(),
        }
    }

    pub fn is_used(&self, local: Local) -> bool {
        !self.function.unused.contains(&local)
    }

    pub fn local(&self, local: Local) -> String {
        match self.is_used(local) {
            true => self.name(local.0),
            false => "_".into(),
        }
    }

    pub fn label(&self, label: Label) -> String {
        self.name(label.0)
    }

    fn stem(&self, number: usize) -> String {
        match &self.function.hints[number] {
            Hint::Text(text) => names::local_name(text),
            Hint::Like(other) => self.stem(other.0),
        }
    }

    fn name(&self, number: usize) -> String {
        let given = &mut *self.given.borrow_mut();
        let name = given.names.entry(number).or_insert_with(|| {
            let stem = self.stem(number);
            let uses = given.uses_of_stem.entry(stem.clone()).or_default();
            loop {
                *uses += 1;
                let name = match *uses {
                    1 => stem.clone(),
                    uses => format!("{stem}_{uses}"),
                };
                if !self.taken.contains(&name) {
                    return name;
                }
            }
        });
        name.clone()
    }
}
