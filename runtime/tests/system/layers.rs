//! Imports point one way. Cargo sees to that between crates, and this among a crate's folders.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

type Imports = BTreeMap<String, BTreeSet<String>>;

const ABOVE_THE_MACHINE: [&str; 6] = ["core", "builtins", "fd", "tabling", "loader", "."];

fn sources_of(layer: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(layer)
        .join("src")
}

/// Each Rust file under a folder, without the tests.
fn code_under(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        } else if path.is_dir() {
            files.extend(code_under(&path));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            files.push((path, code.to_owned()));
        }
    }
    files
}

/// The first name of each path that follows a prefix, such as `a` and `c` in `crate::{a::b, c}`.
fn names_after(prefix: &str, code: &str) -> Vec<String> {
    let name = |text: &str| {
        let letters = text.trim_start().chars();
        String::from_iter(letters.take_while(|&it| it.is_alphanumeric() || it == '_'))
    };
    let lines = code.lines().filter(|it| !it.trim_start().starts_with("//"));
    let code = Vec::from_iter(lines).join("\n");
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        match rest.strip_prefix('{') {
            Some(list) => names.extend(list.split('}').next().unwrap().split(',').map(name)),
            None => names.push(name(rest)),
        }
    }
    names
}

/// What each top-level module imports, and which of them are folders.
fn imports_in(root: &Path) -> (Imports, BTreeSet<String>) {
    let (mut imports, mut folders) = (Imports::new(), BTreeSet::new());
    for (path, code) in code_under(root) {
        let inside = path.strip_prefix(root).unwrap().with_extension("");
        let parts = Vec::from_iter(inside.iter().map(|it| it.to_str().unwrap()));
        let depth = parts.len() - usize::from(inside.ends_with("mod"));
        let mut names = names_after("crate::", &code);
        names.extend(names_after(&"super::".repeat(depth), &code));
        names.retain(|name| name != parts[0]);
        folders.extend((parts.len() > 1).then(|| parts[0].to_owned()));
        imports.entry(parts[0].into()).or_default().extend(names);
    }
    (imports, folders)
}

fn circle_through(start: &str, imports: &Imports) -> Option<Vec<String>> {
    let mut paths = std::collections::VecDeque::from([vec![start.to_owned()]]);
    let mut seen = BTreeSet::new();
    while let Some(path) = paths.pop_front() {
        for next in imports.get(path.last()?).into_iter().flatten() {
            let longer = [&path[..], std::slice::from_ref(next)].concat();
            if next == start {
                return Some(longer);
            }
            paths.extend(seen.insert(next).then_some(longer));
        }
    }
    None
}

#[test]
fn no_folder_lies_on_a_circle_of_imports() {
    let others = ["syntax", "machine", "../compiler", "../compiler/cli"];
    let mut circles = Vec::new();
    for layer in ABOVE_THE_MACHINE.into_iter().chain(others) {
        let (imports, folders) = imports_in(&sources_of(layer));
        let found = folders.iter().filter_map(|it| circle_through(it, &imports));
        circles.extend(found.map(|circle| format!("{layer}: {}", circle.join(" -> "))));
    }
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_noticed() {
    let import = |code| BTreeSet::from_iter(names_after("crate::", code));
    let imports = Imports::from([
        ("a".into(), import("use crate::{b::B, d};")),
        ("b".into(), import("use crate::c::{C, E};")),
        ("c".into(), import("fn f() { crate::a::g() }")),
        ("d".into(), import("// crate::a")),
    ]);
    assert_eq!(circle_through("a", &imports).unwrap(), ["a", "b", "c", "a"]);
    assert_eq!(circle_through("d", &imports), None);
}

#[test]
fn comparing_and_the_passes_know_nothing_of_each_other() {
    let (imports, _) = imports_in(&sources_of("../compiler"));
    assert_eq!(Vec::from_iter(&imports["compare"]), ["Error"]);
    assert!(imports.values().all(|names| !names.contains("compare")));
}

#[test]
fn the_machine_is_small() {
    let files = code_under(&sources_of("machine"));
    let lines: usize = files.iter().map(|(_, code)| code.lines().count()).sum();
    assert!(lines < 7000, "the machine has {lines} lines");
}

#[test]
fn only_the_machine_may_be_unsafe() {
    for layer in ABOVE_THE_MACHINE {
        let root = fs::read_to_string(sources_of(layer).join("lib.rs")).unwrap();
        assert!(root.contains("\n#![forbid(unsafe_code)]\n"), "{layer}");
    }
}

/// The lines that mean one system, each given by the end of its file's path and a part of its text.
const MEANT_FOR_ONE_SYSTEM: [(&str, &str); 5] = [
    ("syntax/src/hints.rs", "Operators::new("),
    ("machine/src/program.rs", "Program::interpreted("),
    ("loader/src/session/files.rs", "set_dialect("),
    ("compiler/src/compare/mod.rs", ""),
    ("compiler/src/compare/sides.rs", ""),
];

#[test]
fn code_asks_for_a_choice_and_not_for_a_dialect() {
    let others = ["syntax", "machine", "../compiler", "../compiler/cli"];
    let layers = ABOVE_THE_MACHINE.into_iter().chain(others);
    let mut found = Vec::new();
    for (path, code) in layers.flat_map(|layer| code_under(&sources_of(layer))) {
        let is_test = path.ends_with("text/round_trip.rs");
        for line in code.lines().filter(|_| !is_test) {
            let names = names_after("Dialect::", line);
            let names_one = |name: &String| matches!(name.as_str(), "Gnu" | "Swi" | "Iso");
            let is_meant =
                |&(file, text): &(&str, &str)| path.ends_with(file) && line.contains(text);
            if names.iter().any(names_one) && !MEANT_FOR_ONE_SYSTEM.iter().any(is_meant) {
                found.push(format!("{}: {}", path.display(), line.trim()));
            }
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}
