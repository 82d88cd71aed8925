//! The messages about a program's meaning. A correct, complete program gets none.
//!
//! `clauses` and `declarations` word what the session finds as it reads. The [`Checker`] sees
//! the whole program: `undefined` predicates, `arithmetic` written with `=`, `counting` as in
//! other languages, left `recursion`, `hooks` that are never called, and signs that the `dialect`
//! is wrong.

mod arithmetic;
mod clauses;
mod counting;
mod declarations;
mod dialect;
mod hooks;
mod recursion;
mod spelling;
#[cfg(test)]
mod tests;
mod undefined;

use std::collections::{BTreeMap, BTreeSet, btree_map};

use ferrolog_core::modules::{Indicator, Signature};
use ferrolog_syntax::{Node, NodeId};
use rustc_hash::FxHashMap;

use super::diagnostics::Diagnostic;
use super::resolve::Reference;
use super::terms::Terms;
use crate::names::{Names, Referent};
use crate::written::{Definition, Entry, Written};

pub(super) use clauses::{bad_head, malformed, redefinition, replaced, scattered, singletons};
pub(super) use declarations::{expected, missing_library, similar_file, tabled_and_dynamic};
pub(super) use dialect::SWI_HINT;
pub(super) use undefined::suggestion;

/// Gathers warnings while a program is linked.
pub(super) struct Checker<'load> {
    names: Names<'load>,
    definitions: &'load FxHashMap<Indicator, Definition>,
    entries: &'load [Entry],
    initializations: &'load [Written],

    undefined: undefined::Calls,
    equations: Vec<arithmetic::Equation>,
    slips: Vec<Diagnostic>,
    swi_note: Option<Diagnostic>,
    /// A warning for each static predicate that is changed.
    changed: BTreeMap<Indicator, Diagnostic>,
    /// The program catches errors, so it may mean to raise one.
    catches: bool,
}

impl<'load> Checker<'load> {
    pub fn new(
        names: Names<'load>,
        definitions: &'load FxHashMap<Indicator, Definition>,
        entries: &'load [Entry],
        initializations: &'load [Written],
    ) -> Self {
        Checker {
            names,
            definitions,
            initializations,
            entries,

            undefined: undefined::Calls::default(),
            equations: Vec::new(),
            slips: Vec::new(),
            swi_note: None,
            changed: BTreeMap::new(),
            catches: false,
        }
    }

    pub fn inspect_predicate(&mut self, key: &Indicator, clauses: &[&Written]) {
        self.slips.extend(recursion::endless(key, clauses));
        self.equations.extend(arithmetic::equations(clauses));
        self.slips.extend(counting::slips(clauses));
    }

    /// Looks at the goals and closures of a clause or a directive.
    pub fn inspect_references(&mut self, term: &Written, references: &[Reference]) {
        for reference in references {
            self.undefined.inspect(term, reference);
            self.catches |= reference.name == "catch";
            if !reference.target.is_of_program() {
                self.inspect_change(term, reference);
                if self.names.modules.dialect.choices().hints_at_other_dialect
                    && self.swi_note.is_none()
                {
                    self.swi_note = dialect::swi_sign(term, reference);
                }
            }
        }
    }

    /// Warns of `assertz/1` and its kin on a predicate that has static clauses.
    fn inspect_change(&mut self, term: &Written, reference: &Reference) {
        let ("assert" | "asserta" | "assertz" | "retract" | "retractall", &[clause]) =
            (reference.name.as_str(), reference.arguments(&term.tree))
        else {
            return;
        };
        let head = term
            .tree
            .parts::<2>(clause, ":-")
            .map_or(clause, |[head, _]| head);
        let Some((name, arguments)) = term.tree.callable(head) else {
            return;
        };
        let Some(Referent { key, .. }) =
            self.names.visible(&reference.module, name, arguments.len())
        else {
            return;
        };
        let definition = self.definitions.get(&key);
        let is_static = definition.is_some_and(|known| !known.is_dynamic && known.latest.is_some());
        if is_static && let btree_map::Entry::Vacant(slot) = self.changed.entry(key) {
            let key = Signature::new(name, arguments.len());
            let message = format!(
                "`{key}` is static, so `{}` will raise an error",
                reference.name
            );
            let help = format!("write `:- dynamic({key}).` above its clauses");
            slot.insert(Diagnostic::warning(message).at(term.place(head)).help(help));
        }
    }

    /// The warnings, and the predicates that are called but not defined.
    pub fn finish(self) -> (Vec<Diagnostic>, BTreeSet<Indicator>) {
        let terms: Vec<&Written> = self.terms().collect();
        let (mut warnings, undefined) = self.undefined.report(self.names, &terms);
        warnings.extend(self.changed.into_values().filter(|_| !self.catches));
        warnings.extend(arithmetic::report(self.equations, &terms));
        warnings.extend(self.slips);
        if self.names.modules.dialect.choices().warns_of_uncalled_hooks {
            warnings.extend(hooks::uncalled(self.entries));
        }
        warnings.extend(self.swi_note);
        (warnings, undefined)
    }

    fn terms(&self) -> impl Iterator<Item = &'load Written> + use<'load> {
        let written = self.entries.iter().filter_map(|entry| match entry {
            Entry::Clause(_, term) | Entry::Directive(term) => Some(term),
            _ => None,
        });
        written.chain(self.initializations)
    }
}

/// The source text of a node.
pub(super) fn text_of(term: &Written, id: NodeId) -> &str {
    let range = term.tree.span(id).range();
    term.file.text().get(range).unwrap_or_default()
}

fn is_number(node: Node) -> bool {
    matches!(
        node,
        Node::Integer(_) | Node::BigInteger(_) | Node::Ratio(_) | Node::Float(_)
    )
}
