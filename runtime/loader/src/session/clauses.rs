//! Adds clauses to their predicates.

use ferrolog_core::database::Kind;
use ferrolog_core::modules::{Indicator, USER};
use ferrolog_machine::MAX_PREDICATE_ARITY;
use ferrolog_syntax::{Node, NodeId};

use super::{Session, Unit};
use crate::declarations::{indicator, members};
use crate::diagnostics::{Diagnostic, Place};
use crate::state::Owner;
use crate::terms::{Malformed, Terms};
use crate::written::{Entry, Written};
use crate::{checks, matching, system};

/// How a clause was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Plain,
    Grammar,
    Matching,
}

impl Session<'_> {
    pub(super) fn previous_clause<'unit>(
        &self,
        unit: &'unit Unit,
    ) -> Option<(&'unit Indicator, &Written)> {
        let (key, position) = unit.previous.as_ref()?;
        match self.entries.get(*position)? {
            Entry::Clause(_, clause) => Some((key, clause)),
            _ => None,
        }
    }

    pub(super) fn add_clause(
        &mut self,
        unit: &mut Unit,
        mut clause: Written,
        form: Form,
        is_as_written: bool,
    ) {
        if let Node::Compound(":", _) = clause.tree.node(clause.tree.root())
            && let (Some(module), inner) = clause.tree.unqualified(clause.tree.root())
        {
            clause = clause.part(inner).in_module(&module);
        }
        let Some(key) = self.predicate_of(unit, &clause, form) else {
            return;
        };
        if self.is_on_machine(&key, Kind::Foreign) {
            let message = format!("`{key}` is defined in Rust, so no clause can be added to it");
            return self.refuse(key, Diagnostic::error(message).at(clause.whole()));
        }
        let formed = (form != Form::Plain).then(|| key.clone());
        let key = self.recipient(key);
        let is_callable = |&goal: &NodeId| {
            !matches!(
                clause.tree.node(clause.tree.unqualified(goal).1),
                Node::Integer(_)
                    | Node::BigInteger(_)
                    | Node::Ratio(_)
                    | Node::Float(_)
                    | Node::String(_)
            )
        };
        if let Some(goal) = clause.goals().into_iter().find(|goal| !is_callable(goal)) {
            return self.report(checks::malformed(&clause, Malformed::NotCallable(goal)));
        }
        let place = clause.place(clause.parts().0);
        let continues = matches!(&unit.previous, Some((previous, _)) if *previous == key);
        if !continues && !self.resume(unit, &key, &clause, is_as_written) {
            return;
        }
        if let Some(key) = formed {
            let declared = self.modules.declare(&key);
            declared.is_nonterminal |= form == Form::Grammar;
            declared.is_matching |= form == Form::Matching;
        }
        if form == Form::Matching && !unit.matching.contains_key(&key) {
            unit.matching.insert(key.clone(), clause.clone());
        }
        let position = self.entries.len();
        if let Some(definition) = self.definitions.get_mut(&key) {
            definition.latest = Some((unit.number, place));
            definition.clauses.push(position);
        }
        unit.previous = Some((key.clone(), position));
        self.entries.push(Entry::Clause(key, clause));
    }

    /// What the clauses of a predicate showed goes when they are replaced.
    fn forget_forms(&mut self, key: &Indicator) {
        if self.modules.declared(key).is_some() {
            let declared = self.modules.declare(key);
            (
                declared.is_det,
                declared.is_matching,
                declared.is_nonterminal,
            ) = (false, false, false);
        }
    }

    /// The predicate that a clause is for, unless no program may define it.
    fn predicate_of(&mut self, unit: &Unit, clause: &Written, form: Form) -> Option<Indicator> {
        let tree = &clause.tree;
        let (module, head) = match clause.parts().0 {
            head if matches!(tree.node(head), Node::Compound(":", _)) => tree.unqualified(head),
            head => (None, head),
        };
        let Some((name, arguments)) = tree.callable(head) else {
            self.report(checks::bad_head(clause, head));
            return None;
        };
        if let Some((previous, _)) = &unit.previous
            && module.is_none()
            && previous.module == clause.module()
            && (previous.name.as_str(), previous.arity) == (name, arguments.len())
        {
            return Some(previous.clone());
        }
        if system::is_protected(name, arguments.len()) {
            let previous = self.previous_clause(unit).map(|(_, clause)| clause);
            let error = checks::redefinition(clause, head, form == Form::Grammar, previous);
            self.refuse(Indicator::new(USER, name, arguments.len()), error);
            return None;
        }
        let module = module.as_deref().unwrap_or(clause.module());
        self.declare(
            Indicator::new(module, name, arguments.len()),
            clause.place(head),
        )
    }

    pub(super) fn refuse(&mut self, key: Indicator, error: Diagnostic) {
        self.refused.get_or_insert(key);
        self.report(error);
    }

    /// Makes a predicate known, and returns the key that its clauses go to.
    pub(super) fn declare(&mut self, mut key: Indicator, place: Place) -> Option<Indicator> {
        if key.arity > MAX_PREDICATE_ARITY {
            let message = format!("a predicate has at most {MAX_PREDICATE_ARITY} arguments");
            self.report(Diagnostic::error(message).at(place));
            return None;
        }
        self.may_define(&key, &place).then_some(())?;
        let names = self.names();
        let library = names.library_named(&key.module);
        // A library's static predicate takes a program's clauses through a hook beside it.
        if let Some(library) = library
            && let hook = format!("{} hook", key.name)
            && library.predicate(&hook, key.arity).is_some()
        {
            key.name = hook;
        }
        let shipped = library.and_then(|it| Some((it.module, it.predicate(&key.name, key.arity)?)));
        match (shipped, names.visible(&key.module, &key.name, key.arity)) {
            (Some((module, packed)), _) if packed.dynamic => key.module = module.into(),
            (Some(_), _) => {
                let message = format!("`{key}` belongs to a library, so this is ignored");
                self.report(Diagnostic::warning(message).at(place));
                return None;
            }
            // Clauses for an imported predicate that is open to them go to its module.
            (_, Some(target)) if target.is_of_program() && self.takes_any_clauses(&target.key) => {
                key = target.key
            }
            _ => self.define(&key),
        }
        if self.is_compiled(&key) {
            let help = format!("declare it with `:- dynamic({key}).` where the program is built");
            let message = format!("`{key}` is compiled, so no clause can be added to it");
            self.refuse(key, Diagnostic::error(message).at(place).help(help));
            return None;
        }
        if !self.definitions.contains_key(&key) {
            self.definitions.entry(key.clone()).or_default();
            self.declare_if_hook(&key);
            if shipped.is_some()
                || self.accumulates
                || self.created_by_directives.contains(&key)
                || self.modules.awaited.contains(&key)
                || self.is_dynamic_on_machine(&key)
            {
                self.make_dynamic(&key);
            }
        }
        Some(key)
    }

    fn define(&mut self, key: &Indicator) {
        self.modules.get_or_create(&key.module);
        self.defined.insert(key.clone());
    }

    pub(super) fn is_multifile(&self, key: &Indicator) -> bool {
        self.modules.declared(key).is_some_and(|it| it.is_multifile)
    }

    pub(super) fn takes_any_clauses(&self, key: &Indicator) -> bool {
        let is_dynamic = self.definitions.get(key).is_some_and(|it| it.is_dynamic);
        is_dynamic || self.is_multifile(key) || self.is_dynamic_on_machine(key)
    }

    pub(super) fn make_dynamic(&mut self, key: &Indicator) {
        self.definitions.entry(key.clone()).or_default().is_dynamic = true;
        self.entries.push(Entry::Dynamic(key.clone()));
    }

    /// Deals with a clause that does not follow one of its predicate. False drops the clause.
    fn resume(&mut self, unit: &Unit, key: &Indicator, clause: &Written, warns: bool) -> bool {
        let place = clause.place(clause.parts().0);
        let Some(definition) = self.definitions.get(key) else {
            return false;
        };
        let is_multifile = self.is_multifile(key);
        let is_dynamic = definition.is_dynamic;
        let file = clause.file.name();
        let owner = || Owner {
            source: clause.context.source.clone(),
            file: file.into(),
            line: clause.line(),
        };
        match &definition.latest {
            Some((number, earlier)) if *number == unit.number => {
                let is_declared = is_dynamic
                    || is_multifile
                    || definition.is_scattered
                    || self
                        .modules
                        .declared(key)
                        .is_some_and(|it| it.is_discontiguous);
                if warns && self.history.styles.has("discontiguous") && !is_declared {
                    let previous = self.previous_clause(unit).map(|(_, clause)| clause);
                    let warning = checks::scattered(key, clause, earlier, previous);
                    self.report(warning);
                    self.definitions
                        .entry(key.clone())
                        .or_default()
                        .is_scattered = true;
                }
            }
            _ if self.accumulates => {}
            _ if is_multifile => _ = self.history.owners.entry(key.clone()).or_insert_with(owner),
            _ => match self
                .history
                .owners
                .insert(key.clone(), owner())
                .map(|it| it.file)
            {
                // Loading a file again replaces what it gave.
                Some(owner) if is_dynamic && owner == file => {
                    self.restart(key);
                    self.entries.push(Entry::Dynamic(key.clone()));
                }
                _ if is_dynamic => {}
                owner => {
                    self.restart(key);
                    self.forget_forms(key);
                    if let Some(owner) = owner.filter(|owner| owner != file) {
                        self.report(checks::replaced(key, &owner, place));
                    }
                }
            },
        }
        true
    }

    pub(super) fn restart(&mut self, key: &Indicator) {
        let definition = self.definitions.entry(key.clone()).or_default();
        definition.clauses.clear();
        self.entries.push(Entry::Static(key.clone()));
    }

    /// Notes which predicates a term asserts, and whether it could change the syntax.
    pub(super) fn note_changes(&mut self, unit: &mut Unit, term: &Written) {
        if let Node::Compound(":-" | "?-", parts) = term.tree.node(term.tree.root()) {
            self.note_changes_of_goals(unit, term, parts.len() == 1);
        }
    }

    /// The same for what hooks have done since there were so many entries.
    pub(super) fn note_logged_changes(&mut self, unit: &mut Unit, count: usize) {
        for position in count..self.entries.len() {
            if let Entry::Setting(change) = &self.entries[position] {
                self.note_changes_of_goals(unit, &change.clone(), false);
            }
        }
    }

    fn note_changes_of_goals(&mut self, unit: &mut Unit, term: &Written, is_directive: bool) {
        let tree = &term.tree;
        for (_, node) in tree.nodes() {
            let (clause, creates) = match node {
                Node::Compound("assert" | "asserta" | "assertz" | "retractall", &[clause]) => {
                    (clause, true)
                }
                Node::Compound("retract", &[clause]) => (clause, false),
                Node::Compound("dynamic", &[list]) if !is_directive => {
                    let named = members(tree, list)
                        .into_iter()
                        .filter_map(|id| indicator(tree, id));
                    let own = |(name, arity)| Indicator::new(term.module(), name, arity);
                    unit.asserted.extend(
                        named
                            .filter(|&(name, arity)| !system::is_protected(name, arity))
                            .map(own),
                    );
                    continue;
                }
                Node::Compound("op", [_, _, _])
                | Node::Compound("style_check", [_])
                | Node::Compound("set_prolog_flag" | "char_conversion", [_, _]) => {
                    self.may_change_syntax = true;
                    continue;
                }
                _ => continue,
            };
            let (outer, clause) = tree.unqualified(clause);
            let head = tree
                .parts::<2>(clause, ":-")
                .map_or(clause, |[head, _]| head);
            let (inner, head) = tree.unqualified(head);
            let module = inner.or(outer).unwrap_or_else(|| term.module().into());
            if let Some((name, arguments)) = tree.callable(head)
                && !system::is_protected(name, arguments.len())
            {
                let key = Indicator::new(module, name, arguments.len());
                if creates && is_directive {
                    self.created_by_directives.insert(key.clone());
                }
                unit.asserted.push(key);
            }
        }
    }

    /// Completes the predicates of a file that has been read to its end.
    pub(super) fn close_definitions(&mut self, unit: &mut Unit) {
        for (key, first) in std::mem::take(&mut unit.matching) {
            let span = first.tree.clause_span();
            let head = first.tree.unqualified(first.parts().0).1;
            let name = first.tree.callable(head).map_or("", |(name, _)| name);
            let last = first.with(matching::no_match_clause(name, key.arity, span));
            if !self.takes_any_clauses(&key) {
                let definition = self.definitions.entry(key.clone()).or_default();
                definition.clauses.push(self.entries.len());
                self.entries.push(Entry::Clause(key, last));
            }
        }
        self.add_determinism_checks(unit);
        for mut key in std::mem::take(&mut unit.asserted) {
            let names = self.names();
            let is_shipped = names
                .library_named(&key.module)
                .is_some_and(|it| it.predicate(&key.name, key.arity).is_some());
            match names.visible(&key.module, &key.name, key.arity) {
                _ if is_shipped || self.tabled.contains_key(&key) => continue,
                Some(target) if target.is_of_program() => key = target.key,
                _ => self.define(&key),
            }
            self.asserted.insert(key);
        }
    }
}
