//! The tables that are being filled, and the consumers that wait on them.
//!
//! Open tables form a stack. A *leader* is the oldest of a run of them that depend on nothing
//! older; a call of an older one merges the runs. Only the newest leader resumes consumers, so all
//! that is made while a table's clauses run belongs to that table or to newer ones.

use std::collections::VecDeque;
use std::sync::Arc;

use ferrolog_core::control::continuations::Captured;
use ferrolog_machine::headroom::{self, Buffer};
use ferrolog_machine::{Atom, Barrier, Retry};
use smallvec::SmallVec;

use crate::packed::{Packed, pack};
use crate::residue::{self, Rule};
use crate::store::{Index, Store, insert, same, spread};
use crate::table::{Header, Status, Table, TableId};
use crate::variants::hash;

pub(crate) type ConsumerId = u32;

/// A table with no more answers than this needs no index.
const FEW_ANSWERS: u32 = 6;
/// What an open table takes on the stacks here.
const OPEN_BYTES: usize = size_of::<Open>() + size_of::<Leader>() + size_of::<Generator>();

/// A continuation that waits for the answers of a table, or to know that it has none.
pub(crate) struct Consumer {
    pub table: TableId,
    /// The table that it derives answers for.
    pub owner: TableId,
    /// The place of the first answer that it has not had.
    pub cursor: u32,
    pub is_negative: bool,
    pub continuation: Arc<Captured>,
}

/// What a table needs only while it is being filled.
#[derive(Default)]
pub(crate) struct Open {
    table: TableId,
    answers: u32,
    dead_words: u32,
    /// No consumer has had the answers from here on.
    pub unseen: u32,
    /// The consumers that have had every answer.
    idle: SmallVec<[ConsumerId; 4]>,
    index: Index,
    /// It takes the place of the index while every answer is true, and packs.
    packed: Option<Packed>,
}

#[derive(Default)]
struct Leader {
    position: u32,
    /// The consumers that may have answers to take.
    queue: VecDeque<ConsumerId>,
    /// The negative consumers, which wait until nothing else can run.
    negations: Vec<ConsumerId>,
}

/// An open table whose choicepoint is on the stack.
#[derive(Clone, Copy)]
pub(crate) struct Generator {
    pub table: TableId,
    pub barrier: Barrier,
    pub retry: &'static Retry,
    /// How many open tables, consumers and rules there were before it.
    position: u32,
    consumers: u32,
    rules: usize,
    /// How many bags were open when it began.
    pub bags: usize,
}

#[derive(Default)]
pub(crate) struct Components {
    pub open: Vec<Open>,
    leaders: Vec<Leader>,
    pub generators: Vec<Generator>,
    pub consumers: Vec<Consumer>,
    /// The derivations of conditional answers.
    rules: Vec<Rule>,
    pub bytes: usize,
}

impl Open {
    /// The place of the live answer with this key.
    #[inline(always)]
    pub fn find(&self, table: &Table, key: &[u64]) -> Option<usize> {
        if self.answers <= FEW_ANSWERS {
            return table.answers().find(|&at| same(table.key(at), key));
        }
        let hash = hash(key);
        let is_it = |&(other, at): &(u32, u32)| other == hash && same(table.key(at as usize), key);
        self.index.find(spread(hash), is_it).map(|it| it.1 as usize)
    }

    /// Whether an answer that packs is new; `None` if that takes [`Open::find`].
    #[inline(always)]
    pub fn add_packed(&mut self, words: &[u64]) -> Option<bool> {
        self.packed.as_mut()?.insert(pack(words)?)
    }

    /// Makes [`Open::find`] work; `None` if memory ran out.
    #[inline(always)]
    pub fn unpack(&mut self, table: &Table) -> Option<()> {
        match self.packed.take() {
            Some(_) => self.index_all(table),
            None => Some(()),
        }
    }

    #[inline(never)]
    fn pack_all(table: &Table) -> Option<Packed> {
        let mut packed = Packed::default();
        for at in table.answers() {
            let header = table.header(at);
            (header.has(Header::FLAT) && !header.has(Header::CONDITIONAL) && !table.is_moded)
                .then_some(())?;
            packed.insert(pack(table.answer(at))?)?;
        }
        Some(packed)
    }

    #[inline(never)]
    fn index_all(&mut self, table: &Table) -> Option<()> {
        self.index.clear();
        table
            .answers()
            .try_for_each(|at| insert(&mut self.index, hash(table.key(at)), at as u32))
    }
}

impl Components {
    pub fn is_idle(&self) -> bool {
        self.open.is_empty()
    }

    /// Makes room for opening a table.
    #[inline(always)]
    pub fn make_room(&mut self) -> bool {
        self.open.make_room(1) && self.leaders.make_room(1) && self.generators.make_room(1)
    }

    /// Opens a table, whose choicepoint ends at the barrier.
    #[inline(always)]
    pub fn begin(
        &mut self,
        store: &mut Store,
        table: TableId,
        (barrier, retry): (Barrier, &'static Retry),
        bags: usize,
    ) {
        let (position, consumers) = (self.open.len() as u32, self.consumers.len() as u32);
        store.tables[table as usize].status = Status::Open(position);
        self.open.push(Open {
            table,
            ..Open::default()
        });
        self.leaders.push(Leader {
            position,
            ..Leader::default()
        });
        self.generators.push(Generator {
            table,
            barrier,
            retry,
            position,
            consumers,
            rules: self.rules.len(),
            bags,
        });
        self.bytes += OPEN_BYTES;
    }

    /// Whether the newest generator leads its component.
    #[inline(always)]
    pub fn is_led_by(&self, generator: &Generator) -> bool {
        self.leaders
            .last()
            .is_some_and(|it| it.position == generator.position)
    }

    /// Registers a consumer of the open table at this position; `None` if memory ran out.
    pub fn add_consumer(&mut self, position: u32, consumer: Consumer) -> Option<ConsumerId> {
        let (id, bytes) = (self.consumers.len() as ConsumerId, consumer.bytes());
        (headroom::claim(bytes) && self.consumers.make_room(1)).then_some(())?;
        while let Some(mut inner) = self.leaders.pop_if(|it| it.position > position) {
            let outer = self.leaders.last_mut()?;
            // Moving the shorter ones keeps a long chain of merges linear.
            if inner.queue.len() > outer.queue.len() {
                std::mem::swap(&mut inner.queue, &mut outer.queue);
            }
            if inner.negations.len() > outer.negations.len() {
                std::mem::swap(&mut inner.negations, &mut outer.negations);
            }
            outer.queue.append(&mut inner.queue);
            outer.negations.append(&mut inner.negations);
        }
        let leader = self.leaders.last_mut()?;
        if consumer.is_negative {
            leader.negations.push(id);
        } else {
            leader.queue.push_back(id);
        }
        self.bytes += bytes;
        self.consumers.push(consumer);
        Some(id)
    }

    /// The consumer that the newest leader resumes next.
    #[inline(always)]
    pub fn next_consumer(&mut self, store: &Store) -> Option<ConsumerId> {
        let leader = self.leaders.last_mut()?;
        let table = |id: TableId| &store.tables[id as usize];
        // One stays in front until it has had all, since a cut may end its turn early.
        while let Some(&id) = leader.queue.front() {
            let consumer = &self.consumers[id as usize];
            let source = table(consumer.table);
            if !table(consumer.owner).is_decided {
                if source.live_from(consumer.cursor as usize).is_some() {
                    return Some(id);
                }
                if let Status::Open(position) = source.status {
                    self.open[position as usize].idle.push(id);
                }
            }
            leader.queue.pop_front();
        }
        std::iter::from_fn(|| leader.negations.pop()).find(|&id| {
            let consumer = &self.consumers[id as usize];
            !table(consumer.owner).is_decided && !table(consumer.table).has_true_answer()
        })
    }

    /// Adds an answer whose key is new, and gives its place; `None` if memory ran out.
    #[inline(always)]
    pub fn add_answer(
        &mut self,
        store: &mut Store,
        position: u32,
        header: Header,
        words: &[u64],
    ) -> Option<usize> {
        let open = &mut self.open[position as usize];
        let table = &mut store.tables[open.table as usize];
        let at = table.append(header, words)?;
        store.bytes += (words.len() + 1) * size_of::<u64>();
        open.answers += 1;
        if !open.idle.is_empty() {
            self.leaders.last_mut()?.queue.extend(open.idle.drain(..));
        }
        if open.answers == FEW_ANSWERS + 1 {
            open.packed = Open::pack_all(table);
            if open.packed.is_none() {
                open.index_all(table)?;
            }
        } else if open.answers > FEW_ANSWERS && open.packed.is_none() {
            insert(&mut open.index, hash(&words[..header.key()]), at as u32)?;
        }
        Some(at)
    }

    /// Puts an answer in the stead of the one at a place, which has the same key.
    pub fn replace_answer(
        &mut self,
        store: &mut Store,
        position: u32,
        at: usize,
        header: Header,
        words: &[u64],
    ) -> Option<()> {
        let open = &mut self.open[position as usize];
        let id = open.table;
        let table = &mut store.tables[id as usize];
        if at >= open.unseen as usize && table.header(at).length() == words.len() {
            table.overwrite(at, header, words);
            return Some(());
        }
        table.make_room(words.len() + 1)?;
        table.set_flag(at, Header::DEAD, true);
        open.dead_words += (table.after(at) - at) as u32;
        open.answers -= 1;
        if let Ok(entry) = open
            .index
            .find_entry(spread(hash(table.key(at))), |it| it.1 as usize == at)
        {
            entry.remove();
        }
        if open.dead_words as usize > table.words.len() / 2 + self.consumers.len() + 64 {
            let own = self.consumers.iter_mut().filter(|it| it.table == id);
            let mut places: Vec<&mut u32> = own.map(|it| &mut it.cursor).collect();
            places.push(&mut open.unseen);
            table.compact(&mut places);
            store.bytes -= std::mem::take(&mut open.dead_words) as usize * size_of::<u64>();
            open.index_all(table)?;
        }
        self.add_answer(store, position, header, words).map(|_| ())
    }

    /// `None` if memory ran out.
    pub fn add_rule(&mut self, rule: Rule) -> Option<()> {
        self.rules.make_room(1).then_some(())?;
        self.bytes += rule.bytes();
        self.rules.push(rule);
        Some(())
    }

    /// Completes the component of the newest generator, which leads it and has nothing left to do.
    #[inline(always)]
    pub fn complete(&mut self, store: &mut Store, generator: &Generator, sources: u64) {
        if self.rules.len() > generator.rules {
            residue::settle(store, &self.rules[generator.rules..]);
        }
        let epoch = store.tables[generator.table as usize].epoch;
        while self.open.len() > generator.position as usize
            && let Some(open) = self.open.pop()
        {
            self.bytes -= OPEN_BYTES;
            let table = &mut store.tables[open.table as usize];
            (table.status, table.sources, table.epoch) = (Status::Complete, sources, epoch);
            if table.words.spilled() {
                store.bytes -= table.bytes();
                if open.dead_words > 0 {
                    table.compact(&mut []);
                }
                table.words.shrink_to_fit();
                store.bytes += table.bytes();
            }
            if table.is_abolished {
                store.retire(open.table);
            }
        }
        self.leaders.pop();
        self.forget_since(generator);
    }

    /// Drops the tables from a generator's on, whose choicepoint has gone before it was done.
    #[cold]
    pub fn abandon(&mut self, store: &mut Store, generator: &Generator) {
        for open in self.open.drain(generator.position as usize..) {
            self.bytes -= OPEN_BYTES;
            store.unlink(open.table);
            store.free(open.table);
        }
        while self
            .leaders
            .pop_if(|it| it.position >= generator.position)
            .is_some()
        {}
        let stays = |id: &ConsumerId| *id < generator.consumers;
        let dropped = &self.consumers[generator.consumers as usize..];
        for consumer in dropped {
            if let Status::Open(position) = store.tables[consumer.table as usize].status {
                self.open[position as usize].idle.retain(|id| stays(id));
            }
        }
        if let Some(leader) = self.leaders.last_mut().filter(|_| !dropped.is_empty()) {
            leader.queue.retain(stays);
            leader.negations.retain(stays);
        }
        self.forget_since(generator);
    }

    #[inline(always)]
    fn forget_since(&mut self, generator: &Generator) {
        if self.consumers.len() > generator.consumers as usize {
            let consumers = self.consumers.drain(generator.consumers as usize..);
            self.bytes -= consumers.map(|it| it.bytes()).sum::<usize>();
        }
        if self.rules.len() > generator.rules {
            self.bytes -= self
                .rules
                .drain(generator.rules..)
                .map(|it| it.bytes())
                .sum::<usize>();
        }
        if self.open.is_empty() && self.open.capacity() + self.consumers.capacity() > 1 << 14 {
            *self = Components::default();
        }
    }

    pub fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        self.consumers
            .iter()
            .for_each(|it| it.continuation.visit_atoms(visit));
    }
}

impl Consumer {
    fn bytes(&self) -> usize {
        size_of::<Consumer>() + size_of::<Captured>() + self.continuation.bytes()
    }
}
