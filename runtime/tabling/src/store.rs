//! The tables of one machine: finding them by their calls, and freeing them.

use ferrolog_core::slots::PRIVATE_ABOVE;
use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{Atom, Barrier, Machine, Procedure, Roots, ServiceName, Term};
use hashbrown::HashTable;
use rustc_hash::FxHashSet;

use crate::components::Components;
use crate::dependencies::Dependencies;
use crate::table::{Header, Status, Table, TableId};
use crate::variants::{Reader, Writer};

pub(crate) static TABLING: ServiceName<Tabling, { PRIVATE_ABOVE + 2 }> = ServiceName::new();

#[derive(Default)]
pub(crate) struct Tabling {
    pub store: Store,
    pub components: Components,
    pub dependencies: Dependencies,
    pub writer: Writer,
    pub reader: Reader,
    /// The names that `tnot/1` has found to be tabled.
    pub negatable: FxHashSet<Procedure>,
    /// What the machine has been charged.
    charged: usize,
}

impl Roots for Tabling {
    fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.store
            .tables
            .iter()
            .for_each(|it| it.visit_atoms(visit));
        self.components.visit_atoms(visit);
        self.negatable
            .iter()
            .flat_map(|it| [it.module, it.functor.name])
            .for_each(visit);
    }
}

impl Tabling {
    #[cold]
    pub fn abandon_newest(&mut self) {
        if let Some(generator) = self.components.generators.pop() {
            self.dependencies
                .hand_down(self.components.generators.len());
            self.components.abandon(&mut self.store, &generator);
        }
    }
}

/// Drops the tables whose generators an exception, or the end of a query, has taken away.
#[inline(always)]
pub(crate) fn drop_abandoned(machine: &mut Machine) {
    while let Some(newest) = machine.services[&TABLING].components.generators.last()
        && !machine.still_has(
            newest.barrier,
            newest.retry,
            Term::count(newest.table as usize),
        )
    {
        machine.services[&TABLING].abandon_newest();
        charge(machine);
    }
}

/// The most words that a call or an answer may have.
#[inline(always)]
pub(crate) fn most_words(machine: &Machine) -> usize {
    (machine.memory_limit / 16).min(Header::MOST_WORDS)
}

/// Brings the machine's count of memory up to date.
#[inline(always)]
pub(crate) fn charge(machine: &mut Machine) {
    let tabling = &mut machine.services[&TABLING];
    let bytes = tabling.store.bytes + tabling.components.bytes;
    let before = std::mem::replace(&mut tabling.charged, bytes);
    machine.charged = machine.charged + bytes - before;
    if bytes > before + headroom::SMALL {
        machine.request_safe_point();
    }
}

/// Places in a table of words or of tables, each with the hash of what is there.
pub(crate) type Index = HashTable<(u32, u32)>;

/// The table takes bits from both ends of a hash.
#[inline(always)]
pub(crate) fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// `None` if memory ran out.
#[inline(always)]
pub(crate) fn insert(index: &mut Index, hash: u32, place: u32) -> Option<()> {
    if index.len() == index.capacity() {
        headroom::claim(24 * index.len()).then_some(())?;
        index
            .try_reserve(index.len().max(24), |it| spread(it.0))
            .ok()?;
    }
    index.insert_unique(spread(hash), (hash, place), |it| spread(it.0));
    Some(())
}

#[derive(Default)]
pub(crate) struct Store {
    pub tables: Vec<Table>,
    pub bytes: usize,
    index: Index,
    vacant: Vec<TableId>,
    made: u32,
    /// Complete tables that can no longer be found, and may still be being read.
    retired: Vec<TableId>,
    /// Where the choicepoints that read tables were pushed, the oldest first.
    readers: Vec<(Barrier, TableId)>,
}

/// What the choicepoint that reads a table saves first. No other is likely to.
#[inline(always)]
pub(crate) fn reading_token(id: TableId) -> Term {
    Term::count(0x7AB1E << 32 | id as usize)
}

impl Store {
    #[inline(always)]
    pub fn find(&self, hash: u32, call: &[u64]) -> Option<TableId> {
        let is_it = |&(other, id): &(u32, u32)| {
            other == hash && same(self.tables[id as usize].call(), call)
        };
        self.index.find(spread(hash), is_it).map(|it| it.1)
    }

    /// `None` if memory ran out.
    #[inline(always)]
    pub fn add(&mut self, hash: u32, call: &[u64]) -> Option<TableId> {
        self.made = self.made.wrapping_add(1);
        let mut table = Table {
            first: call.len() as u32,
            hash,
            serial: self.made,
            ..Table::default()
        };
        table.make_room(call.len())?;
        for &word in call {
            table.words.push(word);
        }
        self.tables.make_room(1).then_some(())?;
        let id = self
            .vacant
            .last()
            .copied()
            .or(self.tables.len().try_into().ok())?;
        insert(&mut self.index, hash, id)?;
        self.bytes += table.bytes();
        match self.vacant.pop() {
            Some(_) => self.tables[id as usize] = table,
            None => self.tables.push(table),
        }
        Some(id)
    }

    /// Makes a table impossible to find.
    pub fn unlink(&mut self, id: TableId) {
        let hash = spread(self.tables[id as usize].hash);
        if let Ok(entry) = self.index.find_entry(hash, |it| it.1 == id) {
            entry.remove();
        }
    }

    /// Frees a table that nothing can find or read.
    pub fn free(&mut self, id: TableId) {
        self.bytes -= std::mem::take(&mut self.tables[id as usize]).bytes();
        self.vacant.push(id);
    }

    /// Has a table go as soon as it can; [`sweep`] frees it.
    pub fn abolish(&mut self, id: TableId) {
        let table = &mut self.tables[id as usize];
        let is_new = !std::mem::replace(&mut table.is_abolished, true);
        if is_new && table.status == Status::Complete {
            self.retire(id);
        }
    }

    pub fn retire(&mut self, id: TableId) {
        self.unlink(id);
        self.retired.push(id);
    }

    /// The tables that can be found.
    pub fn ids(&self) -> Vec<TableId> {
        self.index.iter().map(|it| it.1).collect()
    }

    #[inline(always)]
    pub fn note_reader(&mut self, barrier: Barrier, id: TableId) {
        while self.readers.pop_if(|it| it.0 >= barrier).is_some() {}
        self.readers.push((barrier, id));
    }

    pub fn has_retired(&self) -> bool {
        !self.retired.is_empty()
    }
}

/// Faster than `==` on the few words that most calls and answers have.
#[inline(always)]
pub(crate) fn same(left: &[u64], right: &[u64]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| left == right)
}

/// The tables that some choicepoint may still read.
fn being_read(machine: &mut Machine) -> FxHashSet<TableId> {
    let mut readers = std::mem::take(&mut machine.services[&TABLING].store.readers);
    readers.retain(|&(barrier, id)| {
        barrier <= machine.barrier() && machine.saved(barrier, 0) == reading_token(id)
    });
    let ids = readers.iter().map(|it| it.1).collect();
    machine.services[&TABLING].store.readers = readers;
    ids
}

/// Frees the retired tables that nothing reads.
#[inline(never)]
pub(crate) fn sweep(machine: &mut Machine) {
    let read = being_read(machine);
    let store = &mut machine.services[&TABLING].store;
    for id in std::mem::take(&mut store.retired) {
        if read.contains(&id) {
            store.retired.push(id);
        } else {
            store.free(id);
        }
    }
    charge(machine);
}

/// Frees the tables that were left unfinished, and the retired ones that nothing reads.
pub fn drop_unused(machine: &mut Machine) {
    drop_abandoned(machine);
    if machine.services[&TABLING].store.has_retired() {
        sweep(machine);
    }
}

pub(crate) fn abolish_all(machine: &mut Machine) {
    let is_read = !being_read(machine).is_empty();
    let Tabling {
        store, components, ..
    } = &mut machine.services[&TABLING];
    if is_read || !components.is_idle() {
        store.ids().into_iter().for_each(|id| store.abolish(id));
    } else {
        *store = Store {
            made: store.made,
            ..Store::default()
        };
    }
    sweep(machine);
}
