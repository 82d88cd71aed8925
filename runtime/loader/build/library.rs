//! Reads the Prolog libraries once, and packs them as static data with an index of exports.
//!
//! A library is a module file. Besides clauses it may hold `meta_predicate`, `dynamic`,
//! `discontiguous`, `use_module(library(_))` and `op`, and clauses for the hooks
//! `user:term_expansion/2` and `user:goal_expansion/2`.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

use ferrolog_syntax::{Dialect, Node, NodeId, Reader, Syntax, Tree};

use crate::codec::Encoder;
use crate::declarations::{file_name, indicator, members, meta_template, operators};

type Key = (String, usize);

#[derive(Default)]
struct Predicate {
    clauses: Encoder,
    meta: String,
    dynamic: bool,
}

#[derive(Default)]
struct Library {
    module: String,
    exports: Vec<Key>,
    operators: Vec<String>,
    imports: Vec<String>,
    predicates: BTreeMap<Key, Predicate>,
}

/// Writes `library.rs`, `library.bin` and `comments.rs`, unless they were made from the same input.
pub fn pack(folder: &Path, output: &Path) -> io::Result<()> {
    let mut sources = BTreeMap::new();
    collect(folder, "", &mut sources)?;
    let mut hasher = DefaultHasher::new();
    (&sources, fs::metadata(env::current_exe()?)?.modified()?).hash(&mut hasher);
    let stamp = format!("// {:x}\n", hasher.finish());
    if fs::read_to_string(output.join("library.rs")).is_ok_and(|old| old.ends_with(&stamp)) {
        return Ok(());
    }

    let (mut tables, mut bytes) = (String::new(), Vec::new());
    let mut exports = BTreeMap::new();
    for (position, (path, text)) in sources.iter().enumerate() {
        let library = read(text).map_err(|fault| {
            io::Error::other(format!("runtime/loader/library/{path}.pl:{fault}"))
        })?;
        // A library with its own operators is a language of its own, and has to be imported.
        for key in library
            .exports
            .iter()
            .filter(|_| library.operators.is_empty())
        {
            if path.starts_with("system/") || !exports.contains_key(key) {
                exports.insert(key.clone(), position);
            }
        }
        tables += &table(path, &library, &mut bytes);
    }
    let exports: Vec<_> = exports.into_iter().collect();
    fs::write(output.join("library.bin"), bytes)?;
    let commented = sources.iter().map(|(path, text)| (path, comments(text)));
    fs::write(
        output.join("comments.rs"),
        format!("{:?}", Vec::from_iter(commented)),
    )?;
    fs::write(
        output.join("library.rs"),
        format!(
            "static LIBRARIES: &[Library] = &[{tables}];\n\
             static AUTOLOADED: &[((&str, usize), usize)] = &{exports:?};\n{stamp}"
        ),
    )
}

fn collect(folder: &Path, prefix: &str, sources: &mut BTreeMap<String, String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if path.is_dir() {
            collect(&path, &format!("{prefix}{name}/"), sources)?;
        } else if let Some(stem) = name.strip_suffix(".pl") {
            sources.insert(format!("{prefix}{stem}"), fs::read_to_string(&path)?);
        }
    }
    Ok(())
}

/// The lines that are comments, with an empty one in place of each run of others.
fn comments(text: &str) -> String {
    let blanked = text
        .lines()
        .map(|line| if line.starts_with('%') { line } else { "" });
    let mut lines: Vec<&str> = blanked.collect();
    lines.dedup_by(|one, other| one.is_empty() && other.is_empty());
    lines.join("\n")
}

fn table(path: &str, library: &Library, bytes: &mut Vec<u8>) -> String {
    let mut predicates = String::new();
    for ((name, arity), predicate) in &library.predicates {
        let start = bytes.len();
        bytes.extend(&predicate.clauses.0);
        predicates += &format!(
            "Packed {{ name: {name:?}, arity: {arity}, meta: {:?}, dynamic: {}, bytes: {:?} }},\n",
            predicate.meta,
            predicate.dynamic,
            start..bytes.len()
        );
    }
    format!(
        "Library {{ path: {path:?}, module: {:?}, exports: &{:?}, operators: &[{}], \
         imports: &{:?}, predicates: &[{predicates}] }},\n",
        format!("$library/{}", library.module),
        library.exports,
        library.operators.join(", "),
        library.imports,
    )
}

/// An error starts with its line.
fn read(text: &str) -> Result<Library, String> {
    let locate = |offset, message| format!("{}: {message}", text[..offset].split('\n').count());
    let mut library = Library::default();
    let mut syntax = Syntax::new(Dialect::default());
    let mut reader = Reader::new(text);
    while let Some(term) = reader.next_term(&syntax) {
        let tree = term.map_err(|error| locate(error.span.start, error.message))?;
        let understood = match tree.node(tree.root()) {
            Node::Compound(":-", &[directive]) => library.declare(&tree, directive, &mut syntax),
            _ => library.add_clause(&tree),
        };
        let start = tree.clause_span().start;
        understood.ok_or_else(|| locate(start, "a library cannot hold this term".into()))?;
    }
    Ok(library)
}

impl Library {
    fn predicate(&mut self, name: &str, arity: usize) -> &mut Predicate {
        self.predicates.entry((name.into(), arity)).or_default()
    }

    fn declare(&mut self, tree: &Tree, directive: NodeId, syntax: &mut Syntax) -> Option<()> {
        match tree.callable(directive)? {
            ("module", &[name, exports]) => {
                self.module = tree.callable(name)?.0.into();
                for export in members(tree, exports) {
                    match indicator(tree, export) {
                        Some((name, arity)) => self.exports.push((name.into(), arity)),
                        None => self.operators.extend(define(tree, export, syntax)?),
                    }
                }
            }
            ("op", [_, _, _]) => drop(define(tree, directive, syntax)?),
            ("use_module", &[source] | &[source, _]) => {
                let ("library", &[path]) = tree.callable(source)? else {
                    return None;
                };
                self.imports.push(file_name(tree, path)?);
            }
            ("meta_predicate", &[heads]) => {
                for head in members(tree, heads) {
                    let (name, template) = meta_template(tree, head)?;
                    self.predicate(name, template.len()).meta = template.clone();
                }
            }
            ("dynamic", &[indicators]) => {
                for member in members(tree, indicators) {
                    let (name, arity) = indicator(tree, member)?;
                    self.predicate(name, arity).dynamic = true;
                }
            }
            ("discontiguous" | "multifile", [_]) => {}
            _ => return None,
        }
        Some(())
    }

    fn add_clause(&mut self, tree: &Tree) -> Option<()> {
        let (head, hidden) = match tree.node(tree.root()) {
            Node::Compound(":-", &[head, _]) => (head, 0),
            Node::Compound("-->", &[head, _]) => match tree.node(head) {
                Node::Compound(",", &[head, _]) => (head, 2),
                _ => (head, 2),
            },
            _ => (tree.root(), 0),
        };
        let (name, arguments) = match tree.callable(head)? {
            // A hook is kept as the library's own, and runs for those who import it.
            (":", &[_, hook]) => tree
                .callable(hook)
                .filter(|(name, _)| matches!(*name, "term_expansion" | "goal_expansion"))?,
            plain => plain,
        };
        let predicate = self.predicate(name, arguments.len() + hidden);
        predicate.clauses.tree(tree);
        // Nothing runs when a library loads, so its dynamic predicates start empty.
        (!predicate.dynamic).then_some(())
    }
}

/// Applies an `op/3`, and returns the Rust text of each operator.
fn define(tree: &Tree, id: NodeId, syntax: &mut Syntax) -> Option<Vec<String>> {
    let (priority, specifier, names) = operators(tree, id)?;
    let define_one = |(_, name)| {
        syntax.operators.define(priority, specifier, name).ok()?;
        Some(format!("({priority}, Specifier::{specifier:?}, {name:?})"))
    };
    names.into_iter().map(define_one).collect()
}
