//! Definitions, references and the outline.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::modules::Indicator;
use ferrolog_loader::Place;
use ferrolog_loader::survey::{Mention, Role};
use ferrolog_syntax::Span;
use serde_json::{Value, json};

use crate::places::Cursor;
use crate::workspace::View;

const FUNCTION_SYMBOL: u8 = 12;

/// The name that the cursor is on, or else just after.
pub fn mention_at<'a>(view: &View<'a>, cursor: Cursor) -> Option<&'a Mention> {
    let (line, column) = (cursor.position.line, cursor.position.column);
    let touches = |mention: &&Mention| {
        let place = &mention.place;
        place.file.line(place.span.start) == line && view.holds(place) && {
            let (start, end) = place.bounds();
            start != end && (start.column..=end.column).contains(&column)
        }
    };
    let touched = view.analysis.mentions().iter().filter(touches);
    touched.max_by_key(|it| it.place.bounds().0.column)
}

/// The predicates that the cursor may mean. In a broken clause or in data, only the word tells.
pub fn meant<'a>(view: &View<'a>, cursor: Cursor) -> BTreeSet<&'a Indicator> {
    if let Some(mention) = mention_at(view, cursor) {
        return [&mention.referent.key].into();
    }
    let referents = view.analysis.mentions().iter().map(|it| &it.referent);
    let named = referents.filter(|it| it.is_of_program() && it.key.name == cursor.word);
    named.map(|it| &it.key).collect()
}

pub fn mentions_of<'a>(view: &View<'a>, key: &Indicator) -> impl Iterator<Item = &'a Mention> {
    let all = view.analysis.mentions().iter();
    all.filter(move |it| it.referent.key == *key)
}

/// The head of the first clause, or else the first declaration.
pub fn origin<'a>(view: &View<'a>, key: &Indicator) -> Option<&'a Mention> {
    let head = mentions_of(view, key).find(|it| matches!(it.role, Role::Head(_)));
    let declares = |it: &&Mention| it.role == Role::Declared && it.referent.is_of_program();
    head.or_else(|| mentions_of(view, key).find(declares))
}

pub fn definition(view: &View, cursor: Cursor) -> Value {
    let locate = |view: &View, key| Some(view.location(&origin(view, key)?.place));
    // Files that load together need not name each other.
    let anywhere = |key| locate(view, key).or_else(|| view.all().find_map(|it| locate(&it, key)));
    meant(view, cursor)
        .into_iter()
        .filter_map(anywhere)
        .collect()
}

/// In every open program, but for those that have another predicate of that name.
pub fn references(view: &View, cursor: Cursor, has_definitions: bool) -> Value {
    let mut found = BTreeMap::new();
    for key in meant(view, cursor) {
        let home = |view: &View| Some(view.analysis.path_of(&origin(view, key)?.place).to_owned());
        let own_home = home(view);
        let shares = |other: &View| match (home(other), &own_home) {
            (Some(home), Some(own)) => home == *own || other.analysis.has_read(own),
            _ => true,
        };
        for other in view.all().filter(shares) {
            let is_wanted = |it: &&Mention| has_definitions || !matches!(it.role, Role::Head(_));
            for Mention { place, .. } in mentions_of(&other, key).filter(is_wanted) {
                let order = (other.analysis.path_of(place).to_owned(), place.span.start);
                found.entry(order).or_insert_with(|| other.location(place));
            }
        }
    }
    found.into_values().collect()
}

/// A symbol for each run of one predicate's clauses.
pub fn outline(view: &View) -> Value {
    let mut runs: Vec<(&Indicator, Place)> = Vec::new();
    for mention in view.analysis.mentions() {
        let (key, file) = (&mention.referent.key, &mention.place.file);
        match (mention.role, runs.last_mut()) {
            (Role::Head(_), _) if !view.holds(&mention.place) => {}
            (Role::Head(clause), Some((last, run))) if *last == key => {
                run.span = Span::new(run.span.start.min(clause.start), clause.end);
            }
            (Role::Head(span), _) => {
                let file = file.clone();
                runs.push((key, Place { file, span }));
            }
            _ => {}
        }
    }
    let symbol = |(key, run): &(&Indicator, Place)| {
        let name = key.signature().to_string();
        json!({"name": name, "kind": FUNCTION_SYMBOL, "location": view.location(run)})
    };
    runs.iter().map(symbol).collect()
}
