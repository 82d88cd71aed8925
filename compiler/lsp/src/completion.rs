//! The predicates whose names start with the word being typed.

use std::collections::BTreeSet;

use ferrolog_loader::{Position, manual};
use ferrolog_syntax::{Dialect, quote_atom};
use serde_json::{Value, json};

use crate::places::{self, Cursor};
use crate::workspace::View;

const FUNCTION_ITEM: u8 = 3;

/// The program's own come first, and hide those of the manual.
pub fn completions(view: &View, cursor: Cursor) -> Value {
    let referents = view.analysis.mentions().iter().map(|it| &it.referent);
    let own = referents.filter(|it| it.is_of_program());
    let own = own.map(|it| (it.key.name.as_str(), it.key.arity, None));
    let shipped = manual::entries().filter(|it| it.name.starts_with(char::is_alphabetic));
    let candidates = own.chain(shipped.map(|it| (it.name, it.arity, Some(it))));

    let (source, end) = (&view.document.source, cursor.position);
    let column = end.column - cursor.prefix.chars().count();
    let [start, end] = [Position { column, ..end }, end].map(|it| places::position(source, it));
    let (mut seen, mut items) = (BTreeSet::new(), Vec::new());
    for (name, arity, entry) in candidates {
        if !name.starts_with(cursor.prefix) || !seen.insert((name, arity)) {
            continue;
        }
        let spelling = quote_atom(name, Dialect::default());
        let mut item = json!({
            "label": format!("{spelling}/{arity}"),
            "kind": FUNCTION_ITEM,
            "filterText": name,
            "sortText": format!("{}{name} {arity:03}", u8::from(entry.is_some())),
            "textEdit": {"range": {"start": start, "end": end}, "newText": spelling},
        });
        if let Some(entry) = entry {
            item["detail"] = entry.template.as_str().into();
            item["documentation"] = json!({"kind": "markdown", "value": entry.summary});
        }
        items.push(item);
    }
    items.into()
}
