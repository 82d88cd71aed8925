//! Counts of the reads and changes of chosen dynamic predicates, for the tables that follow them.

use ferrolog_machine::{Machine, Outcome, Procedure};

use super::definitions::dynamic_entry;
use super::linking::review_passing;
use super::table::{DATABASE, PredicateId};

/// What has been done with a predicate.
#[derive(Clone, Copy, Default)]
pub struct Activity {
    /// The searches among its clauses; all of them, if it is watched.
    pub reads: u64,
    pub changes: u64,
    /// It gets no switch and no view, whose reads are not counted.
    pub(super) is_watched: bool,
}

/// Makes a predicate dynamic, and one of [`activities`].
pub fn watch(machine: &mut Machine, procedure: Procedure) -> Outcome {
    let id = dynamic_entry(machine, procedure)?;
    let database = &mut machine.services[&DATABASE];
    let clauses = database.for_changing(id).0;
    clauses.switch = None;
    if !std::mem::replace(&mut clauses.activity.is_watched, true) {
        database.watched.push(id);
    }
    Ok(())
}

/// Sends the calls of a dynamic predicate through its table, or ends that.
pub(crate) fn mark_tabled(machine: &mut Machine, id: PredicateId, is_tabled: bool) -> Outcome {
    let predicate = &mut machine.services[&DATABASE][id];
    predicate.is_tabled = is_tabled;
    let procedure = predicate.procedure();
    // That ends the views and editions, which are read without a call.
    watch(machine, procedure)?;
    review_passing(machine, id);
    Ok(())
}

/// Those of the watched predicates, always in the same order.
#[inline]
pub fn activities(machine: &Machine) -> impl ExactSizeIterator<Item = Activity> {
    let database = &machine.services[&DATABASE];
    database
        .watched
        .iter()
        .map(|&id| database[id].clauses.activity)
}
