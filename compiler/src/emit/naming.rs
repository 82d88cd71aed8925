//! The names that generated code gives to its own functions, statics and locals.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ir::{
    Function, Hint, Label, Local, Member, ReturnPoint, Routine, Specialised, Unit, VersionId,
};
use crate::names;
use crate::prolog::Mode;

pub fn routine(routine: Routine) -> String {
    match routine {
        Routine::Entry => "entry".to_owned(),
        Routine::General => "general".to_owned(),
        Routine::Clauses => "clauses".to_owned(),

        Routine::Resume(ReturnPoint { clause, call }) => {
            format!("clause{}_after{}", clause + 1, call + 1)
        }
    }
}

pub fn member(member: Member) -> String {
    match member {
        Member::Routine(function) => routine(function),
        Member::Continuation(point) => routine(Routine::Resume(point)).to_uppercase(),
        Member::Retry => "RETRY".to_owned(),
        Member::Versions => "VERSIONS".to_owned(),
        Member::Table => "TABLE".to_owned(),
    }
}

/// Each version with its name, such as `app_iio_v1`.
pub fn versions(unit: &Unit) -> BTreeMap<VersionId, (String, &Specialised)> {
    let (mut named, mut uses_of_stem) = (BTreeMap::new(), FxHashMap::<String, usize>::default());
    for version in &unit.specialised {
        let letters: String = version.modes.iter().map(letter).collect();
        let first = if version.is_first { "first" } else { "" };
        let stem = names::identifier(&format!("{} {letters} {first}", version.predicate.text()));
        let uses = uses_of_stem.entry(stem.clone()).or_default();
        *uses += 1;
        named.insert(version.id, (format!("{stem}_v{uses}"), version));
    }
    named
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
#[derive(Default)]
pub struct LocalNamer {
    hints: Rc<Vec<Hint>>,
    names: Vec<String>,
}

/// The names of a function's locals and labels.
#[derive(Clone, Copy)]
pub struct LocalNames<'a> {
    names: &'a [String],
    unused: &'a BTreeSet<Local>,
}

impl LocalNamer {
    pub fn of<'a>(&'a mut self, function: &'a Function) -> LocalNames<'a> {
        if !Rc::ptr_eq(&self.hints, &function.hints) {
            (self.hints, self.names) = (Rc::clone(&function.hints), distinct(&function.hints));
        }
        LocalNames {
            names: &self.names,
            unused: &function.unused,
        }
    }
}

fn distinct(hints: &[Hint]) -> Vec<String> {
    let (mut all, mut uses_of_stem) = (Vec::<String>::new(), FxHashMap::<String, usize>::default());
    for hint in hints {
        let stem = names::local_name(match hint {
            Hint::Text(text) => text,
            Hint::Like(other) => &all[other.0],
        });
        let uses = uses_of_stem.entry(stem.clone()).or_default();
        *uses += 1;
        all.push(if *uses == 1 {
            stem
        } else {
            format!("{stem}_{uses}")
        });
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
