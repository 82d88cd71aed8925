//! The names that generated code gives to its own functions, statics and locals.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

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

/// Names the locals of one function after another, and only once for neighbours that share them.
pub struct LocalNamer<'taken> {
    /// The names of functions, which a local must not hide.
    taken: &'taken FxHashSet<String>,
    hints: Rc<Vec<Hint>>,
    names: Vec<String>,
}

/// The names of a function's locals and labels.
#[derive(Clone, Copy)]
pub struct LocalNames<'a> {
    names: &'a [String],
    unused: &'a BTreeSet<Local>,
}

impl<'taken> LocalNamer<'taken> {
    pub fn new(taken: &'taken FxHashSet<String>) -> Self {
        LocalNamer {
            taken,
            hints: Rc::default(),
            names: Vec::new(),
        }
    }

    pub fn of<'a>(&'a mut self, function: &'a Function) -> LocalNames<'a> {
        if !Rc::ptr_eq(&self.hints, &function.hints) {
            (self.hints, self.names) = (
                Rc::clone(&function.hints),
                distinct(&function.hints, self.taken),
            );
        }
        LocalNames {
            names: &self.names,
            unused: &function.unused,
        }
    }
}

fn distinct(hints: &[Hint], taken: &FxHashSet<String>) -> Vec<String> {
    let (mut all, mut uses_of_stem) = (Vec::<String>::new(), FxHashMap::<String, usize>::default());
    for hint in hints {
        let stem = names::local_name(match hint {
            Hint::Text(text) => text,
            Hint::Like(other) => &all[other.0],
        });
        let uses = uses_of_stem.entry(stem.clone()).or_default();
        let numbered = |uses: usize| {
            if uses == 1 {
                stem.clone()
            } else {
                format!("{stem}_{uses}")
            }
        };
        *uses = (*uses + 1..)
            .find(|&it| !taken.contains(&numbered(it)))
            .unwrap_or_default();
        all.push(numbered(*uses));
    }
    all
}

impl<'a> LocalNames<'a> {
    pub fn is_used(self, local: Local) -> bool {
        !self.unused.contains(&local)
    }

    pub fn local(self, local: Local) -> &'a str {
        if self.is_used(local) {
            &self.names[local.0]
        } else {
            "_"
        }
    }

    pub fn label(self, label: Label) -> &'a str {
        &self.names[label.0]
    }
}
