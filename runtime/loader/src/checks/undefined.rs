//! Warns of calls to predicates that nothing defines, and suggests the nearest that exists.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::modules::{Indicator, Signature, USER};
use ferrolog_syntax::Node;
use rustc_hash::FxHashMap;

use super::spelling::nearest;
use crate::diagnostics::{Diagnostic, Place};
use crate::library::Library;
use crate::names::Names;
use crate::resolve::Reference;
use crate::written::Written;

/// Looking for near names is slow, and more suggestions than this would not be read.
const MOST_SUGGESTIONS: usize = 50;

struct Call {
    module: String,
    /// The first call that `catch/3` does not guard.
    place: Option<Place>,
    count: usize,
}

/// The calls of undefined predicates, by module and plain name.
#[derive(Default)]
pub(super) struct Calls {
    calls: BTreeMap<(String, Signature), Call>,
    /// The program asserts clauses that its text does not show.
    asserts_variables: bool,
    /// It consults files as it runs, or lets unknown predicates fail.
    expects_more: bool,
}

impl Calls {
    pub fn inspect(&mut self, term: &Written, reference: &Reference) {
        let Reference { name, arity, .. } = reference;
        if reference.target.is_undefined() {
            let key = (reference.module.to_string(), Signature::new(name, *arity));
            let call = self.calls.entry(key).or_insert_with(|| Call {
                module: reference.module.to_string(),
                place: None,
                count: 0,
            });
            call.count += 1;
            if !reference.is_guarded && call.place.is_none() {
                call.place = Some(term.whole().with(reference.span));
            }
            return;
        }
        let first = reference.arguments(&term.tree).first();
        match (name.as_str(), first.map(|&first| term.tree.node(first))) {
            ("assert" | "asserta" | "assertz", None | Some(Node::Variable(_))) => {
                self.asserts_variables = true;
            }
            ("consult" | "reconsult" | "ensure_loaded" | "use_module" | "load_files", _)
            | ("set_prolog_flag", Some(Node::Atom("unknown"))) => self.expects_more = true,
            _ => {}
        }
    }

    /// The warnings, and all undefined predicates.
    pub fn report(
        &self,
        names: Names,
        terms: &[&Written],
    ) -> (Vec<Diagnostic>, BTreeSet<Indicator>) {
        let mentions = self.mentions(terms);
        let (mut warnings, mut undefined) = (Vec::new(), BTreeSet::new());
        for ((_, key), call) in &self.calls {
            undefined.insert(Indicator::new(&call.module, &key.name, key.arity));
            let Some(place) = &call.place else { continue };
            let (as_term, is_tested) = mentions[&(key.name.as_str(), key.arity)];
            if is_tested || (self.asserts_variables && as_term > call.count) {
                continue;
            }
            let own =
                (warnings.len() < MOST_SUGGESTIONS).then(|| in_program(key, &call.module, names));
            let own = own.flatten();
            if (self.asserts_variables || self.expects_more) && own.is_none() {
                continue;
            }
            let shipped = || (warnings.len() < MOST_SUGGESTIONS).then(|| in_system(key, names))?;
            let help = own.or_else(shipped).unwrap_or_else(|| {
                format!("if its clauses come at run time, write `:- dynamic({key}).`")
            });
            let warning = Diagnostic::warning(format!("undefined predicate `{key}`"));
            warnings.push(warning.at(place.clone()).help(help));
        }
        (warnings, undefined)
    }

    /// How often each is written as a term, and whether the program asks if it exists.
    fn mentions(&self, terms: &[&Written]) -> FxHashMap<(&str, usize), (usize, bool)> {
        let keys = self
            .calls
            .keys()
            .map(|(_, key)| (key.name.as_str(), key.arity));
        let mut mentions: FxHashMap<_, _> = keys.map(|key| (key, (0, false))).collect();
        let names: FxHashMap<(String, usize), (&str, usize)> = mentions
            .keys()
            .map(|&key| ((key.0.into(), key.1), key))
            .collect();
        let mut note = |(name, arity): (&str, usize), is_test: bool| {
            if let Some(found) = names
                .get(&(name.into(), arity))
                .and_then(|key| mentions.get_mut(key))
            {
                *found = (found.0 + 1, found.1 || is_test);
            }
        };
        for tree in terms
            .iter()
            .map(|term| &term.tree)
            .filter(|_| !names.is_empty())
        {
            let key_of = |id| {
                tree.callable(id)
                    .map(|(name, arguments)| (name, arguments.len()))
            };
            for (id, node) in tree.nodes() {
                let tested = match node {
                    Node::Compound("current_predicate", &[indicator]) => {
                        crate::declarations::indicator(tree, indicator)
                    }
                    Node::Compound("current_predicate", &[_, head])
                    | Node::Compound("predicate_property", &[head, _]) => key_of(head),
                    _ => None,
                };
                if let Some(key) = tested.or_else(|| key_of(id)) {
                    note(key, tested.is_some());
                }
            }
        }
        mentions
    }
}

fn other_arities(name: &str, arities: impl Iterator<Item = usize>) -> Option<String> {
    let keys: BTreeSet<Signature> = arities.map(|arity| Signature::new(name, arity)).collect();
    let keys: Vec<String> = keys.iter().map(|key| format!("`{key}`")).collect();
    let keys = (!keys.is_empty()).then(|| keys.join(" and "))?;
    Some(format!("there is {keys}: check the number of arguments"))
}

fn nearest_of<'name>(
    key: &Signature,
    known: impl Iterator<Item = (&'name str, usize)> + Clone,
) -> Option<String> {
    let same_name = known.clone().filter(|(name, _)| *name == key.name);
    other_arities(&key.name, same_name.map(|(_, arity)| arity)).or_else(|| {
        let same_arity = known.filter(|(_, arity)| *arity == key.arity);
        let name = nearest(&key.name, same_arity.map(|(name, _)| (name, name)))?;
        Some(format!(
            "did you mean `{}`?",
            Signature::new(name, key.arity)
        ))
    })
}

/// What may have been meant by a name that means nothing in a module.
pub(crate) fn suggestion(key: &Signature, module: &str, names: Names) -> Option<String> {
    in_program(key, module, names).or_else(|| in_system(key, names))
}

/// A suggestion from among the program's own predicates.
fn in_program(key: &Signature, module: &str, names: Names) -> Option<String> {
    let defined = names.defined?;
    if let Some(Indicator { module, .. }) = defined
        .iter()
        .find(|it| (&it.name, it.arity) == (&key.name, key.arity))
    {
        let is_exported = names
            .modules
            .get(module)
            .is_some_and(|it| it.exports.contains(key));
        return Some(if is_exported {
            format!("the module `{module}` exports it: import that with `use_module/1`")
        } else {
            format!("the module `{module}` defines it, but does not export it")
        });
    }
    let scopes = [module, USER];
    let own = defined.iter().filter(|it| scopes.contains(&&*it.module));
    let modules = scopes.iter().filter_map(|name| names.modules.get(name));
    let imported = modules
        .flat_map(|it| it.imports.keys())
        .map(|it| (&*it.name, it.arity));
    nearest_of(key, own.map(|it| (&*it.name, it.arity)).chain(imported))
}

/// A suggestion from among the built-ins and libraries.
fn in_system(key: &Signature, names: Names) -> Option<String> {
    let mut libraries = Library::all().iter();
    if let Some(library) =
        libraries.find(|library| library.exports.contains(&(&key.name, key.arity)))
    {
        return (key.name != "main")
            .then(|| format!("write `:- use_module(library({})).`", library.path));
    }
    let exports = Library::all()
        .iter()
        .flat_map(|library| library.exports)
        .copied();
    let native = names
        .hooks
        .builtins()
        .map(|builtin| (builtin.name, builtin.arity()));
    let known: Vec<_> = native
        .chain(exports)
        .filter(|(name, _)| !name.starts_with('$'))
        .collect();
    nearest_of(key, known.into_iter())
}
