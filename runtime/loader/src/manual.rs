//! The manual's text about each predicate: the summaries in the records of built-ins, and the
//! `%!` comments of the libraries. Only an executable that calls this module holds the comments.

use std::sync::LazyLock;

use ferrolog_core::builtin::{Builtin, Family};

/// The path of each library, and its source with everything but comments made an empty line.
static COMMENTS: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/comments.rs"));

/// What the manual says of one predicate.
#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    /// That of a nonterminal counts its two lists.
    pub arity: usize,
    /// A call with its arguments named, such as `nth1(?Index, ?List, ?Element)`.
    pub template: String,
    /// One paragraph of Markdown.
    pub summary: String,
    /// What stands in `library(...)`; none for a built-in.
    pub library: Option<&'static str>,
}

/// The parts of the manual, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Chapter {
    BuiltInRust,
    BuiltInProlog,
    Libraries,
}

/// A family of built-ins, or a library.
#[derive(Debug)]
pub struct Section {
    pub chapter: Chapter,
    pub heading: String,
    pub introduction: String,
    pub entries: Vec<Entry>,
}

/// The whole manual.
pub fn sections() -> &'static [Section] {
    static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| {
        let mut sections = native_sections();
        sections.extend(COMMENTS.iter().map(|&(path, text)| library(path, text)));
        sections.sort_by_key(|section| section.chapter);
        sections
    });
    &SECTIONS
}

/// Every entry, built-ins first.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    sections().iter().flat_map(|section| &section.entries)
}

/// The entries with a name and, if it is given, an arity. Several libraries may share both.
pub fn lookup(name: &str, arity: Option<usize>) -> impl Iterator<Item = &'static Entry> {
    entries().filter(move |it| it.name == name && arity.is_none_or(|arity| it.arity == arity))
}

fn native_sections() -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for &Family { heading, builtins } in crate::HOOKS.layers.iter().flat_map(|it| it.families) {
        let public = builtins.iter().filter(|it| !it.name.starts_with('$'));
        let entries = public.map(|builtin| native_entry(builtin));
        match sections.iter_mut().find(|it| it.heading == heading) {
            Some(section) => section.entries.extend(entries),
            None => sections.push(Section {
                chapter: Chapter::BuiltInRust,
                heading: heading.to_owned(),
                introduction: String::new(),
                entries: entries.collect(),
            }),
        }
    }
    sections
}

fn native_entry(builtin: &Builtin) -> Entry {
    let name = builtin.name;
    let variable = |parameter: &&str| parameter.split('_').map(capitalised).collect();
    let arguments: Vec<String> = builtin.arguments.iter().map(variable).collect();
    let template = match &arguments[..] {
        [] => name.to_owned(),
        [left, right] if name == "is" || !name.contains(char::is_alphabetic) => {
            format!("{left} {name} {right}")
        }
        _ => format!("{name}({})", arguments.join(", ")),
    };
    Entry {
        name,
        arity: arguments.len(),
        template,
        summary: builtin.summary.trim().to_owned(),
        library: None,
    }
}

fn capitalised(word: &str) -> String {
    let (first, rest) = word.split_at_checked(1).unwrap_or(("", word));
    first.to_uppercase() + rest
}

fn library(path: &'static str, comments: &'static str) -> Section {
    let topic = path.strip_prefix("system/");
    let lines: Vec<&str> = comments.lines().collect();
    let entries = lines.iter().enumerate().filter_map(|(index, line)| {
        let template = line
            .strip_prefix("%! ")
            .filter(|it| !it.starts_with("'$"))?;
        // Templates in a row share the paragraph after them.
        let rest = &lines[index..];
        let templates = rest.iter().take_while(|it| it.starts_with("%! ")).count();
        let (name, arity) = name_and_arity(template);
        Some(Entry {
            name,
            arity,
            template: template.to_owned(),
            summary: paragraph(&rest[templates..]),
            library: topic.is_none().then_some(path),
        })
    });
    let (chapter, heading) = match topic {
        Some(topic) => (Chapter::BuiltInProlog, capitalised(topic).replace('_', " ")),
        None => (Chapter::Libraries, format!("library({path})")),
    };
    Section {
        chapter,
        heading,
        introduction: paragraph(&lines),
        entries: entries.collect(),
    }
}

fn name_and_arity(template: &str) -> (&str, usize) {
    let head = template.strip_suffix("//").unwrap_or(template);
    let mut arity = if head == template { 0 } else { 2 };
    let Some((name, arguments)) = head.split_once('(') else {
        return match head.split(' ').collect::<Vec<_>>()[..] {
            [_, infix, _] => (infix, 2),
            [prefix, _] => (prefix, 1),
            _ => (head, arity),
        };
    };
    let mut depth = 0;
    for character in arguments.chars() {
        match character {
            '(' | '[' => depth += 1,
            ',' | ')' if depth == 0 => arity += 1,
            ')' | ']' => depth -= 1,
            _ => {}
        }
    }
    (name.trim_matches('\''), arity)
}

/// The text of the comment lines that come first, up to an empty one or another template.
fn paragraph(lines: &[&str]) -> String {
    let comments = lines.iter().map_while(|line| line.strip_prefix("% "));
    comments.map(str::trim).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::lookup;

    fn templates(name: &str, arity: Option<usize>) -> Vec<(&'static str, Option<&'static str>)> {
        let found = lookup(name, arity);
        found.map(|it| (&*it.template, it.library)).collect()
    }

    #[test]
    fn each_form_of_template_is_found() {
        assert_eq!(templates("once", None), [("once(Goal)", None)]);
        assert_eq!(
            templates("append", Some(2)),
            [("append(+Lists, -List)", Some("lists"))]
        );
        assert_eq!(
            templates("sequence", Some(4)),
            [("sequence(:Element, ?List)//", Some("dcg/high_order"))]
        );
        assert_eq!(
            templates("#\\", Some(1)),
            [("#\\ ?Formula", None), ("#\\ ?Formula", Some("clpfd"))]
        );
        assert_eq!(templates("in", None), [("?X in +Domain", Some("clpfd"))]);
        assert_eq!(templates("once", Some(2)), []);
    }
}
