//! One call and its answers, in one run of words.
//!
//! The call comes first: its module, the name of its worker, and its arguments. Each answer is a
//! header and the values of the call's variables; under modes, those of the moded arguments follow.

use ferrolog_machine::{Atom, headroom};
use smallvec::SmallVec;

use crate::variants;

/// Names a table in the store.
pub(crate) type TableId = u32;

/// The word before an answer.
#[derive(Clone, Copy)]
pub(crate) struct Header(u64);

impl Header {
    /// Each of its words is an atom or a small integer.
    pub const FLAT: u64 = 1;
    /// It is not known to be true.
    pub const CONDITIONAL: u64 = 2;
    /// It has proved false, or a better one has replaced it.
    pub const DEAD: u64 = 4;
    /// The most words in a table.
    pub const MOST_WORDS: usize = (1 << 30) - 1;

    /// The first `key` of its words tell it from the other answers.
    #[inline(always)]
    pub fn new(length: usize, key: usize, flags: u64) -> Header {
        Header((length as u64) << 34 | (key as u64) << 4 | flags)
    }

    #[inline(always)]
    pub fn length(self) -> usize {
        (self.0 >> 34) as usize
    }

    #[inline(always)]
    pub fn key(self) -> usize {
        self.0 as usize >> 4 & Header::MOST_WORDS
    }

    #[inline(always)]
    pub fn has(self, flag: u64) -> bool {
        self.0 & flag != 0
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Status {
    #[default]
    Vacant,
    /// It is being filled, at this position among the open tables.
    Open(u32),
    Complete,
}

#[derive(Default)]
pub(crate) struct Table {
    pub words: SmallVec<[u64; 7]>,
    /// Where the answers start.
    pub first: u32,
    pub hash: u32,
    /// Tells it from the earlier tables in its place.
    pub serial: u32,
    pub status: Status,
    /// The call is ground and true, so no further answer is possible.
    pub is_decided: bool,
    pub is_incremental: bool,
    pub is_moded: bool,
    /// It is to go as soon as it is complete, and nothing reads it.
    pub is_abolished: bool,
    /// The watched predicates that it was built from, and when that began.
    pub sources: u64,
    pub epoch: u64,
}

impl Table {
    #[inline(always)]
    pub fn call(&self) -> &[u64] {
        &self.words[..self.first as usize]
    }

    #[inline(always)]
    pub fn header(&self, at: usize) -> Header {
        Header(self.words[at])
    }

    pub fn set_flag(&mut self, at: usize, flag: u64, is_set: bool) {
        self.words[at] = self.words[at] & !flag | if is_set { flag } else { 0 };
    }

    #[inline(always)]
    pub fn answer(&self, at: usize) -> &[u64] {
        &self.words[at + 1..][..self.header(at).length()]
    }

    #[inline(always)]
    pub fn key(&self, at: usize) -> &[u64] {
        &self.words[at + 1..][..self.header(at).key()]
    }

    #[inline(always)]
    pub fn after(&self, at: usize) -> usize {
        at + 1 + self.header(at).length()
    }

    /// The first live answer from a place on.
    #[inline(always)]
    pub fn live_from(&self, mut at: usize) -> Option<usize> {
        while Header(*self.words.get(at)?).has(Header::DEAD) {
            at = self.after(at);
        }
        Some(at)
    }

    /// The places of its live answers.
    #[inline]
    pub fn answers(&self) -> impl Iterator<Item = usize> {
        let mut next = self.first as usize;
        std::iter::from_fn(move || {
            let at = self.live_from(next)?;
            next = self.after(at);
            Some(at)
        })
    }

    pub fn has_true_answer(&self) -> bool {
        self.answers()
            .any(|at| !self.header(at).has(Header::CONDITIONAL))
    }

    /// The place of the new answer; `None` if memory ran out.
    #[inline(always)]
    pub fn append(&mut self, header: Header, words: &[u64]) -> Option<usize> {
        let at = self.words.len();
        self.make_room(words.len() + 1)?;
        self.words.push(header.0);
        for &word in words {
            self.words.push(word);
        }
        Some(at)
    }

    pub fn overwrite(&mut self, at: usize, header: Header, words: &[u64]) {
        self.words[at] = header.0;
        self.words[at + 1..][..words.len()].copy_from_slice(words);
    }

    #[inline(always)]
    pub fn make_room(&mut self, more: usize) -> Option<()> {
        let needed = self.words.len() + more;
        if needed <= self.words.capacity() {
            return Some(());
        }
        (needed <= Header::MOST_WORDS && headroom::claim(2 * needed * size_of::<u64>()))
            .then_some(())?;
        self.words.try_reserve(more).ok()
    }

    /// Closes the gaps of dead answers, and moves places that lie between answers with them.
    pub fn compact(&mut self, places: &mut [&mut u32]) {
        places.sort_unstable_by_key(|place| **place);
        let (mut from, mut to) = (self.first as usize, self.first as usize);
        let mut places = places.iter_mut().peekable();
        loop {
            while let Some(place) = places.next_if(|place| ***place as usize <= from) {
                **place = to as u32;
            }
            if from == self.words.len() {
                return self.words.truncate(to);
            }
            let end = self.after(from);
            if !self.header(from).has(Header::DEAD) {
                self.words.copy_within(from..end, to);
                to += end - from;
            }
            from = end;
        }
    }

    /// The memory that it is charged for, with its entry in the store's index.
    #[inline(always)]
    pub fn bytes(&self) -> usize {
        size_of::<Table>() + size_of::<u64>() * self.words.len()
    }

    pub fn visit_atoms(&self, visit: &mut dyn FnMut(Atom)) {
        variants::visit_atoms(self.call(), visit);
        self.answers()
            .for_each(|at| variants::visit_atoms(self.answer(at), visit));
    }
}

#[cfg(test)]
mod tests {
    use super::{Header, Table};

    #[test]
    fn compacting_keeps_each_place_before_its_answer() {
        let mut table = Table::default();
        let at = [&[8, 16][..], &[24], &[32]]
            .map(|it| table.append(Header::new(it.len(), 1, 0), it).unwrap());
        table.set_flag(at[0], Header::DEAD, true);
        let (mut second, mut third, mut end) =
            (at[1] as u32, at[2] as u32, table.words.len() as u32);
        table.compact(&mut [&mut end, &mut second, &mut third]);
        assert_eq!(
            [second, third].map(|at| table.answer(at as usize)[0]),
            [24, 32]
        );
        assert_eq!((end, table.answers().count()), (4, 2));
    }
}
