//! What is known of the predicate under the cursor, as Markdown.

use ferrolog_core::modules::{Indicator, is_library, shown_name};
use ferrolog_loader::manual::{self, Entry};
use ferrolog_loader::survey::{Mention, Role};
use serde_json::{Value, json};

use crate::navigation::{meant, mention_at, mentions_of, origin};
use crate::places::{self, Cursor};
use crate::workspace::View;

pub fn hover(view: &View, cursor: Cursor) -> Value {
    let mention = mention_at(view, cursor);
    let parts: Vec<String> = match mention.map(|it| &it.referent) {
        Some(referent) if referent.is_undefined() => Vec::new(),
        Some(shipped) if !shipped.is_of_program() => {
            let key = &shipped.key;
            let entries = || manual::lookup(&key.name, Some(key.arity));
            let is_its = |entry: &&Entry| {
                let module = entry.library.and_then(|path| path.rsplit('/').next());
                is_library(&key.module) && module == Some(shown_name(&key.module))
            };
            let entry = entries().find(is_its).or_else(|| entries().next());
            entry.map(from_manual).into_iter().collect()
        }
        _ => match meant(view, cursor) {
            own if own.is_empty() => manual::lookup(cursor.word, None).map(from_manual).collect(),
            own => own.into_iter().map(|key| from_source(view, key)).collect(),
        },
    };
    if parts.is_empty() {
        return Value::Null;
    }
    let mut hover = json!({"contents": {"kind": "markdown", "value": parts.join("\n\n")}});
    if let Some(mention) = mention {
        hover["range"] = places::range(&mention.place);
    }
    hover
}

fn from_manual(entry: &Entry) -> String {
    let library = entry.library.map(|it| format!(" From `library({it})`."));
    let (template, library) = (
        fenced("prolog", &entry.template),
        library.unwrap_or_default(),
    );
    format!("{template}\n\n{}{library}", entry.summary)
}

fn from_source(view: &View, key: &Indicator) -> String {
    let mut parts = vec![fenced("prolog", &key.to_string())];
    let declarations = mentions_of(view, key).filter(|it| it.role == Role::Declared);
    let mut places = origin(view, key).into_iter().chain(declarations);
    parts.extend(places.find_map(comment_on).map(|it| fenced("text", &it)));
    let modes = view.analysis.modes(key);
    if !modes.is_empty() {
        parts.push(format!("Inferred:\n{}", fenced("text", &modes.join("\n"))));
    }
    parts.join("\n\n")
}

/// A block of code, which nothing in the text can end.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max();
    let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}

fn comment_on(mention: &Mention) -> Option<String> {
    let (text, start) = (mention.place.file.text(), mention.place.span.start);
    let line_start = text.get(..start)?.rfind('\n').map_or(0, |it| it + 1);
    comment_before(&text[..line_start], &mention.referent.key.name)
}

/// The comment that ends a text. After an empty line, it counts only if it has the name in it.
fn comment_before(text: &str, name: &str) -> Option<String> {
    let trimmed = text.trim_end();
    let mut lines: Vec<&str> = match trimmed.strip_suffix("*/") {
        Some(open) => {
            let lines = open.rsplit_once("/*")?.1.lines().rev();
            lines.map(|it| it.trim_start_matches([' ', '*'])).collect()
        }
        None => {
            let lines = trimmed.lines().rev();
            let comments = lines.map_while(|it| it.trim_start().strip_prefix('%'));
            let is_mark = |it: char| "%! \t".contains(it);
            comments.map(|it| it.trim_start_matches(is_mark)).collect()
        }
    };
    lines.reverse();
    let comment = lines.join("\n").trim().to_owned();
    let is_adjacent = text[trimmed.len()..].matches('\n').count() < 2;
    (!comment.is_empty() && (is_adjacent || comment.contains(name))).then_some(comment)
}

#[cfg(test)]
mod tests {
    use super::{comment_before, fenced};

    #[test]
    fn a_comment_belongs_to_the_clause_that_it_touches_or_names() {
        for (text, comment) in [
            ("a.\n% One.\n% Two.\n", Some("One.\nTwo.")),
            ("%! go(+X)\n%  Goes.\n\n", Some("go(+X)\nGoes.")),
            ("/** One.\n * Two.\n */\n", Some("One.\nTwo.")),
            ("% The file's heading.\n\n", None),
            ("a. % About a.\n", None),
        ] {
            assert_eq!(comment_before(text, "go").as_deref(), comment, "{text}");
        }
    }

    #[test]
    fn a_comment_cannot_end_its_block() {
        assert_eq!(fenced("text", "```\n# x"), "````text\n```\n# x\n````");
    }
}
