//! The searches that have left a choicepoint in a predicate, and so keep retracted clauses.
//!
//! To the clauses a reader is a generation. Only the machine that it belongs to can tell whether it
//! has finished, by looking for its choicepoint.

use std::sync::Arc;

use ferrolog_machine::{Barrier, Machine, Retry};

use super::clauses::Clause;
use super::table::{DATABASE, PredicateId};
use crate::family::{self, MemberId};

/// A cut removes its choicepoint silently, so the record may be stale.
pub(super) struct Reader {
    pub barrier: Barrier,
    pub retry: &'static Retry,
    pub generation: u64,
    /// The order of the next clause that it will try.
    pub order: i64,
}

/// Each machine's are oldest first, and so in order of generation.
#[derive(Default)]
pub(super) struct Readers {
    /// The machine that last read or changed the predicate.
    owner: MemberId,
    own: Vec<Reader>,
    others: Vec<(MemberId, Vec<Reader>)>,
    /// The generations that loops in specialised code read, oldest first. The last may be idle.
    loops: Vec<(u64, Pin)>,
}

/// While a loop in specialised code holds one, its generation's clauses stay.
#[derive(Clone, Default)]
pub(super) struct Pin(Arc<()>);

impl Pin {
    fn is_held(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

fn any_sees(readers: &[Reader], clause: &Clause) -> bool {
    let older = readers.partition_point(|it| it.generation < clause.order.unsigned_abs());
    readers
        .get(older)
        .is_some_and(|it| clause.exists_in(it.generation))
}

impl Readers {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.others.is_empty() && !self.loops.iter().any(|it| it.1.is_held())
    }

    pub fn forget_thread(&mut self, thread: u32) {
        self.others.retain(|(id, _)| id.thread() != thread);
        if self.owner.thread() == thread {
            self.own.clear();
        }
    }

    /// For a loop over the present generation.
    pub fn pin(&mut self, generation: u64) -> Pin {
        let mut idle = None;
        while let Some((_, pin)) = self.loops.pop_if(|it| !it.1.is_held()) {
            idle = Some(pin);
        }
        if self.loops.last().is_none_or(|it| it.0 != generation) {
            self.loops.push((generation, idle.unwrap_or_default()));
        }
        self.loops[self.loops.len() - 1].1.clone()
    }

    #[inline]
    fn is_pinned(&self, clause: &Clause) -> bool {
        let older = self
            .loops
            .partition_point(|it| it.0 < clause.order.unsigned_abs());
        let mut seeing = self.loops[older..]
            .iter()
            .take_while(|it| clause.exists_in(it.0));
        seeing.any(|it| it.1.is_held())
    }

    /// Whether a clause belongs to the generation of any.
    pub fn can_see(&self, clause: &Clause) -> bool {
        any_sees(&self.own, clause)
            || self.is_pinned(clause)
            || self.others.iter().any(|(_, it)| any_sees(it, clause))
    }

    /// Whether any has yet to pass a clause. It looks at the newest few, and says yes when in doubt.
    #[inline]
    pub fn may_come_to(&self, clause: &Clause) -> bool {
        let newest_first = self.own.iter().rev();
        let seeing = newest_first.take_while(|reader| clause.exists_in(reader.generation));
        let is_behind =
            |(position, reader): (usize, &Reader)| reader.order <= clause.order || position == 4;
        seeing.enumerate().any(is_behind) || !self.others.is_empty() || self.is_pinned(clause)
    }
}

/// The records of the running machine.
#[inline(always)]
fn own(machine: &mut Machine, predicate: PredicateId) -> &mut Vec<Reader> {
    if machine.services[&DATABASE][predicate].clauses.readers.owner != family::running(machine) {
        change_owner(machine, predicate);
    }
    &mut machine.services[&DATABASE][predicate].clauses.readers.own
}

/// Also drops the records of machines that are gone.
#[cold]
fn change_owner(machine: &mut Machine, predicate: PredicateId) {
    let Readers {
        owner,
        own,
        mut others,
        loops,
    } = std::mem::take(&mut machine.services[&DATABASE][predicate].clauses.readers);
    others.push((owner, own));
    let owner = family::running(machine);
    let own = others
        .extract_if(.., |(id, _)| *id == owner)
        .last()
        .unwrap_or_default()
        .1;
    // Another thread drops its records when it ends.
    let exists = |id: MemberId| id.thread() != owner.thread() || family::is_waiting(machine, id);
    others.retain(|(id, readers)| !readers.is_empty() && exists(*id));
    machine.services[&DATABASE][predicate].clauses.readers = Readers {
        owner,
        own,
        others,
        loops,
    };
}

/// Records a reader, whose choicepoint has just been pushed at height `below`.
#[inline(always)]
pub(super) fn add(machine: &mut Machine, predicate: PredicateId, below: Barrier, reader: Reader) {
    let readers = own(machine, predicate);
    while readers.last().is_some_and(|it| it.barrier > below) {
        readers.pop();
    }
    readers.push(reader);
}

/// Drops the records of a predicate's newest readers, as far as their choicepoints are gone.
#[inline]
pub(super) fn forget_finished(machine: &mut Machine, predicate: PredicateId) {
    while let Some(&Reader { barrier, retry, .. }) = own(machine, predicate).last()
        && !machine.still_has(barrier, retry, predicate.term())
    {
        own(machine, predicate).pop();
    }
}

/// Drops the records that machines which are gone have left in a predicate.
pub(super) fn forget_departed(machine: &mut Machine, predicate: PredicateId) {
    if !machine.services[&DATABASE][predicate]
        .clauses
        .readers
        .others
        .is_empty()
    {
        change_owner(machine, predicate);
    }
}
