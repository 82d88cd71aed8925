//! Outputs in a predicate whose terms may change.
//!
//! Such a term is built where it is written, since a change would tell a later copy from it. An
//! output that its clause does not mention again is out of reach until an answer. So it can wait,
//! unless several answers would then each get one of their own.

use std::collections::BTreeMap;

use ferrolog_loader::Assignment;

use super::{Site, Specialiser};
use crate::prolog::{Term, Var, variables_of};
use crate::symbolic::exits::Open;
use crate::symbolic::state::Flow;

impl Specialiser<'_, '_> {
    pub fn unification(&mut self, site: Site<'_>) -> Flow {
        if self.code.predicate.has_mutable_terms && site.after.is_tail && !self.summary.builds_early
        {
            let outputs = Vec::from_iter(self.places.outputs.iter().copied().map(Term::Var));
            let [returned, here] = [&outputs, &site.goal.arguments].map(|it| self.occurrences(it));
            let later = self.code.state.leaves(variables_of(site.rest));
            let is_last = |it: &Var| here.get(it) == Some(&1) && !later.contains(it);
            let once = returned.into_iter().filter(|it| it.1 == 1);
            self.code.only_returned = once.map(|it| it.0).filter(is_last).collect();
        }
        let flow = self.code.unification(site.goal);
        self.code.only_returned.clear();
        flow
    }

    /// How often each value and fresh variable is in some terms.
    pub fn occurrences(&self, terms: &[Term]) -> BTreeMap<Var, usize> {
        let mut counts = BTreeMap::new();
        for term in terms {
            let resolved = self.code.state.resolve(term);
            resolved.visit_variables(&mut |it| *counts.entry(it).or_default() += 1);
        }
        counts
    }

    /// At an answer: notes if an output has waited past an alternative that is still open.
    pub fn note_late_outputs(&mut self) {
        let state = &self.code.state;
        let Some(since) = state.unbuilt_since else {
            return;
        };
        let is_newer = |open: &Open| match open {
            Open::Alternative(saved) | Open::Loop(saved, ..) => saved.mark.0 >= since,
            _ => false,
        };
        self.summary.builds_early |= self.code.predicate.assignment == Assignment::ForGood
            && (state.open.iter().any(is_newer)
                || state.openers.iter().any(|it| it.first_local >= since));
    }
}
