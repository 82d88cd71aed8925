//! Loading on use from the folders of `--library`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use ferrolog_core::modules::{Indicator, Signature};
use ferrolog_syntax::{Node, Reader};
use rustc_hash::FxHashMap;

use super::{Repeat, Session};
use crate::resolve::references;
use crate::source::decode;
use crate::terms::Terms;
use crate::written::{Entry, Written};

impl Session<'_> {
    /// Loads the libraries that a folder's `INDEX.pl` names for what the program calls and nothing defines.
    pub fn load_from_indexes(&mut self) {
        let index = self.read_indexes();
        let mut tried = BTreeSet::new();
        while !index.is_empty() && self.interruption.is_none() {
            let mut wanted = self.undefined_in_reach();
            wanted.retain(|key| index.contains_key(&key.signature()) && tried.insert(key.clone()));
            if wanted.is_empty() {
                break;
            }
            for key in wanted {
                let path = &index[&key.signature()];
                self.borrowed.insert(path.display().to_string());
                if let Some(module) =
                    self.load_file(path, Repeat::Never, &key.module, Default::default(), None)
                {
                    let home = Indicator::new(module, &key.name, key.arity);
                    self.import_one(&key.module, key.signature(), home, None);
                }
            }
        }
    }

    fn read_indexes(&mut self) -> FxHashMap<Signature, PathBuf> {
        let mut index = FxHashMap::default();
        for folder in self.modules.library_folders.iter().map(Path::new) {
            let path = folder.join("INDEX.pl");
            let Ok(bytes) = fs::read(&path) else { continue };
            self.files_read.push(path);
            let text = decode(bytes);
            let mut reader = Reader::new(&text);
            while let Some(term) = reader.next_term(&self.syntax) {
                if let Ok(tree) = term
                    && let Some([name, arity, _, file]) = tree.parts(tree.root(), "index")
                    && let [Node::Atom(name), Node::Integer(arity), Node::Atom(file)] =
                        [name, arity, file].map(|it| tree.node(it))
                {
                    let signature = Signature::new(name, arity as usize);
                    index
                        .entry(signature)
                        .or_insert_with(|| folder.join(format!("{file}.pl")));
                }
            }
        }
        index
    }

    /// The undefined predicates that the program's own code calls, or the library code that it reaches.
    fn undefined_in_reach(&self) -> BTreeSet<Indicator> {
        let is_own = |term: &Written| !self.is_borrowed(term.file.name());
        let own = self.entries.iter().filter_map(|entry| match entry {
            Entry::Clause(_, clause) if is_own(clause) => Some((clause, false)),
            Entry::Directive(goal) => Some((goal, true)),
            _ => None,
        });
        let goals = self.initializations.iter().chain(&self.main_goal);
        let mut pending = Vec::from_iter(own.chain(goals.map(|goal| (goal, true))));
        let (mut seen, mut undefined) = (BTreeSet::new(), BTreeSet::new());
        while let Some((term, is_goal)) = pending.pop() {
            for target in references(term, self.names(), is_goal)
                .into_iter()
                .map(|it| it.target)
            {
                if target.is_undefined() {
                    undefined.insert(target.key);
                } else if let Some(definition) = self.definitions.get(&target.key)
                    && seen.insert(target.key)
                {
                    pending.extend(
                        definition
                            .clauses
                            .iter()
                            .filter_map(|&at| match &self.entries[at] {
                                Entry::Clause(_, clause) if !is_own(clause) => {
                                    Some((clause, false))
                                }
                                _ => None,
                            }),
                    );
                }
            }
        }
        undefined
    }
}
