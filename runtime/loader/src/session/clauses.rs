//! Adds clauses to their predicates.

use std::sync::Arc;

use ferrolog_machine::MAX_PREDICATE_ARITY;
use ferrolog_syntax::{Node, NodeId};

use super::{Entry, Session, Unit, Written};
use crate::declarations::{indicator, members};
use crate::diagnostics::{Diagnostic, Place};
use crate::loaded::Indicator;
use crate::modules::{Context, Provider, flat_name};
use crate::terms::{Malformed, Terms};
use crate::{checks, matching, system};

/// How a clause was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Plain,
    Grammar,
    Matching,
}

impl Written {
    /// The head of a clause, and its body unless it is a fact.
    pub fn parts(&self) -> (NodeId, Option<NodeId>) {
        match self.tree.node(self.tree.root()) {
            Node::Compound(":-", &[head, body]) => (head, Some(body)),
            _ => (self.tree.root(), None),
        }
    }

    /// The goals that only control constructs separate from the neck, in source order.
    pub fn goals(&self) -> Vec<NodeId> {
        let (mut pending, mut goals) = (Vec::from_iter(self.parts().1), Vec::new());
        while let Some(id) = pending.pop() {
            match self.tree.node(id) {
                Node::Compound(name, &[left, right]) if system::is_control(name, 2) => {
                    pending.extend([right, left]);
                }
                _ => goals.push(id),
            }
        }
        goals
    }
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
            clause = clause.part(inner);
            clause.context = Arc::new(self.modules.context(&module));
        }
        let Some(key) = self.predicate_of(unit, &clause, form) else {
            return;
        };
        let is_callable = |&goal: &NodeId| {
            !matches!(
                clause.tree.node(clause.tree.unqualified(goal).1),
                Node::Integer(_) | Node::BigInteger(_) | Node::Float(_) | Node::String(_)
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
            && clause.context.is_user()
            && (previous.name.as_str(), previous.arity) == (name, arguments.len())
        {
            return Some(previous.clone());
        }
        if system::is_protected(name, arguments.len()) {
            let previous = self.previous_clause(unit).map(|(_, clause)| clause);
            let error = checks::redefinition(clause, head, form == Form::Grammar, previous);
            self.refuse(Indicator::new(name, arguments.len()), error);
            return None;
        }
        let context = module.map(|module| self.modules.context(&module));
        let context = context.as_ref().unwrap_or(&clause.context);
        self.declare(context, name, arguments.len(), clause.place(head))
    }

    pub(super) fn refuse(&mut self, key: Indicator, error: Diagnostic) {
        self.refused.get_or_insert(key);
        self.report(error);
    }

    /// Makes a predicate known, and returns its flat key.
    pub(super) fn declare(
        &mut self,
        context: &Context,
        name: &str,
        arity: usize,
        place: Place,
    ) -> Option<Indicator> {
        let mut key = Indicator::new(flat_name(context, name), arity);
        if arity > MAX_PREDICATE_ARITY {
            let message = format!("a predicate has at most {MAX_PREDICATE_ARITY} arguments");
            self.report(Diagnostic::error(message).at(place));
            return None;
        }
        let mut is_open_in_library = false;
        match context {
            Context::Library(library) => match library.predicate(name, arity) {
                Some(packed) if !packed.dynamic => {
                    let message = format!("`{key}` belongs to a library, so this is ignored");
                    self.report(Diagnostic::warning(message).at(place));
                    return None;
                }
                found => is_open_in_library = found.is_some(),
            },
            // Clauses for an imported predicate that is open to them go to its module.
            Context::Program(module) => match self.modules.visible(module, name, arity) {
                Some(target) if self.is_open(&Indicator::new(&target.flat, arity)) => {
                    key.name = target.flat;
                }
                _ => drop(self.modules.define(context, name, arity)),
            },
        }
        if self.is_compiled(&key) {
            let help = format!("declare it with `:- dynamic({key}).` where the program is built");
            let message = format!("`{key}` is compiled, so no clause can be added to it");
            self.refuse(key, Diagnostic::error(message).at(place).help(help));
            return None;
        }
        if !self.definitions.contains_key(&key) {
            self.definitions.entry(key.clone()).or_default();
            if is_open_in_library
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

    fn is_open(&self, key: &Indicator) -> bool {
        let definition = self.definitions.get(key);
        definition.is_some_and(|definition| definition.is_dynamic || definition.is_multifile)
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
        let is_multifile = definition.is_multifile || self.history.multifile.contains(key);
        let is_dynamic = definition.is_dynamic;
        let file = clause.file.name();
        match &definition.latest {
            Some((number, earlier)) if *number == unit.number => {
                let is_declared = is_dynamic || is_multifile || definition.is_discontiguous;
                if warns && unit.warns_of_scattering && !is_declared {
                    let previous = self.previous_clause(unit).map(|(_, clause)| clause);
                    let warning = checks::scattered(key, clause, earlier, previous);
                    self.report(warning);
                    self.definitions
                        .entry(key.clone())
                        .or_default()
                        .is_discontiguous = true;
                }
            }
            _ if is_multifile || self.accumulates => {}
            _ => match self.history.owners.insert(key.clone(), file.into()) {
                // Loading a file again replaces what it gave.
                Some(owner) if is_dynamic && owner == file => {
                    self.restart(key);
                    self.entries.push(Entry::Dynamic(key.clone()));
                }
                _ if is_dynamic => {}
                owner => {
                    self.restart(key);
                    if let Some(owner) = owner.filter(|owner| owner != file) {
                        self.report(checks::replaced(key, &owner, place));
                    }
                }
            },
        }
        true
    }

    fn restart(&mut self, key: &Indicator) {
        let definition = self.definitions.entry(key.clone()).or_default();
        definition.clauses.clear();
        self.entries.push(Entry::Static(key.clone()));
    }

    /// Notes which predicates a term asserts, and whether it could change the syntax.
    pub(super) fn note_changes(&mut self, unit: &mut Unit, term: &Written) {
        let tree = &term.tree;
        let is_fact = !matches!(tree.node(tree.root()), Node::Compound(":-" | "?-", _));
        let is_directive = matches!(tree.node(tree.root()), Node::Compound(_, [_]));
        for (_, node) in tree.nodes().filter(|_| !is_fact) {
            let (clause, creates) = match node {
                Node::Compound("assert" | "asserta" | "assertz" | "retractall", &[clause]) => {
                    (clause, true)
                }
                Node::Compound("retract", &[clause]) => (clause, false),
                Node::Compound("dynamic", &[list]) if !is_directive => {
                    let named = members(tree, list)
                        .into_iter()
                        .filter_map(|id| indicator(tree, id));
                    let own = |(name, arity)| {
                        (Context::clone(&term.context), Indicator::new(name, arity))
                    };
                    unit.asserted.extend(
                        named
                            .filter(|&(name, arity)| !system::is_protected(name, arity))
                            .map(own),
                    );
                    continue;
                }
                Node::Compound("op", [_, _, _])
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
            let context = match inner.or(outer) {
                Some(module) => self.modules.context(&module),
                None => Context::clone(&term.context),
            };
            if let Some((name, arguments)) = tree.callable(head)
                && !system::is_protected(name, arguments.len())
            {
                let plain = Indicator::new(name, arguments.len());
                if creates && is_directive {
                    let key = Indicator::new(flat_name(&context, name), plain.arity);
                    self.created_by_directives.insert(key);
                }
                unit.asserted.push((context, plain));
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
            if !self.is_open(&key) {
                let definition = self.definitions.entry(key.clone()).or_default();
                definition.clauses.push(self.entries.len());
                self.entries.push(Entry::Clause(key, last));
            }
        }
        for (context, Indicator { name, arity }) in std::mem::take(&mut unit.asserted) {
            let flat = match self.modules.visible(context.name(), &name, arity) {
                Some(target) if target.provider == Provider::Program => target.flat,
                _ => self.modules.define(&context, &name, arity),
            };
            self.asserted.insert(Indicator::new(flat, arity));
        }
    }
}
