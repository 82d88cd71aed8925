//! Several machines over one database.
//!
//! A family shares atoms, clauses, modules, flags and streams; each member has its own heap, stacks,
//! global variables and constraints. One runs at a time, and holds all that is shared. The others
//! wait in its [`Members`], where the sweeps of atoms and of routines can see them.
//!
//! Each thread has a family of its own, and `turns` passes what is shared between them.

use std::collections::BTreeMap;

use ferrolog_machine::{Atom, Machine, Roots, ServiceName};

/// Names a machine in its family. No number is used twice, and the first machine has zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct MemberId(pub u64);

impl MemberId {
    const THREAD_SHIFT: u32 = 32;

    /// The number of the thread that it belongs to.
    pub fn thread(self) -> u32 {
        (self.0 >> MemberId::THREAD_SHIFT) as u32
    }
}

/// What some threads hold, that a sweep on another must leave.
#[derive(Clone, Default)]
pub(crate) struct Holdings {
    pub atoms: Vec<Atom>,
    pub routines: Vec<u32>,
}

#[derive(Default)]
struct Members {
    /// During a sweep, that of the other threads.
    elsewhere: Holdings,
    running: MemberId,
    made: u64,
    waiting: BTreeMap<MemberId, Box<Machine>>,
}

static FAMILY: ServiceName<Members, { crate::slots::FAMILY }> = ServiceName::new();

impl Roots for Members {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.elsewhere.atoms.iter().copied().for_each(&mut *visit);
        self.waiting
            .values()
            .for_each(|it| it.visit_possible_atoms(visit));
    }
}

/// The member that runs.
#[inline(always)]
pub fn running(machine: &Machine) -> MemberId {
    machine.services[&FAMILY].running
}

/// Makes a new machine the first of a thread's family.
pub(crate) fn found(machine: &mut Machine, thread: u32) {
    let family = &mut machine.services[&FAMILY];
    family.made = u64::from(thread) << MemberId::THREAD_SHIFT;
    family.running = MemberId(family.made);
}

/// What the other threads hold, if that is known. If not, nothing may be swept.
pub(crate) fn elsewhere(machine: &Machine) -> Option<&Holdings> {
    (!machine.atoms.is_pinned).then(|| &machine.services[&FAMILY].elsewhere)
}

pub(crate) fn set_elsewhere(machine: &mut Machine, holdings: Option<Holdings>) {
    machine.atoms.is_pinned = holdings.is_none();
    machine.services[&FAMILY].elsewhere = holdings.unwrap_or_default();
}

/// Whether a member has not been removed, and does not run.
pub fn is_waiting(machine: &Machine, id: MemberId) -> bool {
    machine.services[&FAMILY].waiting.contains_key(&id)
}

/// The running machine, then those that wait. Only the first has the shared services.
pub(crate) fn members(machine: &Machine) -> impl Iterator<Item = &Machine> {
    let waiting = machine.services[&FAMILY].waiting.values();
    std::iter::once(machine).chain(waiting.map(|it| &**it))
}

/// What a waiting machine is charged: it does not change while it waits.
fn bytes(machine: &Machine) -> usize {
    /// A new machine's areas.
    const LEAST: usize = 64 << 10;
    LEAST
        + machine.heap.bytes()
        + machine.stack_bytes()
        + machine.trail_bytes()
        + machine.bags.bytes()
}

fn park(machine: &mut Machine, id: MemberId, member: Box<Machine>) {
    machine.charged += bytes(&member);
    machine.services[&FAMILY].waiting.insert(id, member);
}

/// Adds a member, with an empty heap.
pub fn add(machine: &mut Machine) -> MemberId {
    machine.services[&FAMILY].made += 1;
    let id = MemberId(machine.services[&FAMILY].made);
    park(machine, id, Machine::new(machine.program));
    id
}

/// Takes a waiting member out.
pub fn remove(machine: &mut Machine, id: MemberId) -> Option<Box<Machine>> {
    let member = machine.services[&FAMILY].waiting.remove(&id)?;
    machine.charged -= bytes(&member);
    Some(member)
}

/// Makes `machine` a waiting member, and returns the one that it was, which now waits.
///
/// The code that it leaves must be at a jump, and hold no atom but on the heap or in a register.
pub fn switch_to(machine: &mut Machine, id: MemberId) -> Option<MemberId> {
    let mut member = remove(machine, id)?;
    machine.exchange(&mut member);
    let left = std::mem::replace(&mut machine.services[&FAMILY].running, id);
    park(machine, left, member);
    Some(left)
}
