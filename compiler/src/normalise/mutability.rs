//! Which terms a program may change in place.
//!
//! The user's code may change any term, and a library those that its own module makes. If each
//! change shows the name of its term, or a main goal does, no other terms count. A main goal also
//! shows which predicates never meet those.

use std::collections::{BTreeMap, BTreeSet};

use ferrolog_core::modules::Indicator;
use ferrolog_loader::{Assignment, Clause, LoadedProgram, Origin, Predicate};
use ferrolog_syntax::{Node, Tree};

use super::reaching::changed;
use super::targets::{Names, Targets};
use crate::prolog;

/// What some code changes.
struct Changes<'a> {
    assignment: Assignment,
    /// The names of those terms, if all are known.
    names: Option<Names<'a>>,
}

impl<'a> Changes<'a> {
    fn by(loaded: &'a LoadedProgram, code: &[(&'a Indicator, &'a Predicate)]) -> Self {
        let clauses = code.iter().flat_map(|it| &it.1.clauses);
        let assignment = clauses
            .map(|it| Assignment::of(&it.term))
            .max()
            .unwrap_or_default();
        let names = match assignment {
            Assignment::Never => Some(Names::new()),
            _ => Targets(loaded).names(code),
        };
        Changes { assignment, names }
    }

    fn concern(&self, source: &Predicate) -> bool {
        let Some(names) = &self.names else {
            return true;
        };
        let is_changed = |(_, node)| matches!(node, Node::Compound(name, _) | Node::Atom(name) if names.contains(name));
        let mut nodes = source.clauses.iter().flat_map(|it| it.term.nodes());
        let assigns = |it: &Clause| Assignment::of(&it.term) != Assignment::Never;
        !names.is_empty() && (nodes.any(is_changed) || source.clauses.iter().any(assigns))
    }
}

pub struct Mutability<'a> {
    by_user: Changes<'a>,
    /// The predicates that may meet what the user's code changes, if that is known.
    met_by: Option<BTreeSet<&'a Indicator>>,
    by_library: BTreeMap<&'a str, Changes<'a>>,
    /// Whether any library changes terms, which may then be anywhere.
    has_library_changes: bool,
}

impl<'a> Mutability<'a> {
    /// With a main goal, `start` has all that runs and is not compiled.
    pub fn of(loaded: &'a LoadedProgram, start: Option<&'a [(String, Tree)]>) -> Self {
        let (mut users, mut libraries) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (indicator, source) in &loaded.predicates {
            match source.origin {
                Origin::User => &mut users,
                Origin::Library => libraries.entry(&*indicator.module).or_default(),
            }
            .push((indicator, source));
        }
        let mut by_user = Changes::by(loaded, &users);
        if loaded.uncompiled_assignment != Assignment::Never {
            by_user.assignment = by_user.assignment.max(loaded.uncompiled_assignment);
            by_user.names = None;
        }
        let start = start.filter(|_| by_user.assignment != Assignment::Never);
        let followed = start.and_then(|it| changed(loaded, it));
        let (names, met_by) = followed.map(|it| (it.names, it.met_by)).unzip();
        by_user.names = by_user.names.or(names);
        let changes = |(module, code): (_, Vec<_>)| (module, Changes::by(loaded, &code));
        let by_library = BTreeMap::from_iter(libraries.into_iter().map(changes));
        Mutability {
            by_user,
            met_by,
            has_library_changes: by_library
                .values()
                .any(|it| it.assignment != Assignment::Never),
            by_library,
        }
    }

    /// Tells a predicate how the terms that it meets may change, and whether it makes or matches one.
    pub fn mark(
        &self,
        predicate: &mut prolog::Predicate,
        indicator: &Indicator,
        source: &Predicate,
    ) {
        let concerns_user = self.by_user.concern(source);
        let meets_users =
            concerns_user || self.met_by.as_ref().is_none_or(|it| it.contains(indicator));
        let by_user = meets_users.then_some(self.by_user.assignment);
        let own = self.by_library.get(&*indicator.module);
        predicate.assignment = by_user.max(own.map(|it| it.assignment)).unwrap_or_default();
        predicate.has_mutable_terms = concerns_user || own.is_some_and(|it| it.concern(source));
        predicate.is_apart_from_changes = !meets_users && !self.has_library_changes;
    }
}
