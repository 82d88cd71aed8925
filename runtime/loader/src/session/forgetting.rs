//! A load at run time forgets the facts of large predicates once the machine has them, so that it
//! needs little more memory than they do.

use super::host::Host;
use super::{Session, Unit};
use crate::written::Entry;

/// How many entries gather before they are installed.
const BATCH: usize = 1024;
/// The clauses of a smaller predicate stay, for the checks and declarations that come later.
const LEAST_FORGOTTEN: usize = 256;

impl Session<'_> {
    /// Looks at the entries from `settled` on, if there are many, and moves it past those that stay.
    pub(super) fn forget_facts(&mut self, unit: &mut Unit, settled: &mut usize) {
        if !matches!(self.host, Host::Running(_)) || self.entries.len() < *settled + BATCH {
            return;
        }
        self.catch_up();
        if self.interruption.is_some() {
            return;
        }
        let (first, previous) = (*settled, unit.previous.as_ref().map(|it| it.1));
        let mut moved = Vec::new();
        for (entry, position) in self.entries.split_off(first).into_iter().zip(first..) {
            let is_forgotten = match &entry {
                Entry::Clause(key, clause)
                    if clause.parts().1.is_none() && Some(position) != previous =>
                {
                    self.definitions.get_mut(key).is_some_and(|it| {
                        it.is_forgotten |= it.clauses.len() >= LEAST_FORGOTTEN;
                        it.is_forgotten
                    })
                }
                _ => false,
            };
            moved.push((!is_forgotten).then_some(self.entries.len()));
            self.entries.extend((!is_forgotten).then_some(entry));
        }
        let new_place = |position: usize| {
            position
                .checked_sub(first)
                .map_or(Some(position), |it| moved[it])
        };
        for definition in self.definitions.values_mut() {
            let later = definition.clauses.partition_point(|&it| it < first);
            let later = definition.clauses.split_off(later);
            definition
                .clauses
                .extend(later.into_iter().filter_map(new_place));
        }
        if let Some((_, position)) = &mut unit.previous {
            *position = new_place(*position).unwrap_or(*position);
        }
        (self.installed, *settled) = (self.entries.len(), self.entries.len());
    }
}
