//! One bit for each word of an area, in memory that the system may refuse.

use std::collections::TryReserveError;

pub(crate) const WORD: usize = size_of::<u64>();

/// The bytes of an area that one group of bits covers.
pub const GROUP_BYTES: usize = u64::BITS as usize * WORD;

/// A set of words, named by their byte offsets.
#[derive(Default)]
pub struct Bitmap {
    groups: Vec<u64>,
}

/// A word's bit within its group.
#[inline(always)]
pub fn bit(offset: usize) -> u64 {
    1 << (offset % GROUP_BYTES / WORD)
}

impl Bitmap {
    /// The empty set, with room for offsets up to and including `bytes`.
    pub fn new(bytes: usize) -> Result<Bitmap, TryReserveError> {
        let mut groups = Vec::new();
        groups.try_reserve_exact(bytes / GROUP_BYTES + 2)?;
        groups.resize(bytes / GROUP_BYTES + 2, 0);
        Ok(Bitmap { groups })
    }

    /// Whether it has a word.
    #[inline(always)]
    pub fn contains(&self, offset: usize) -> bool {
        self.groups[offset / GROUP_BYTES] & bit(offset) != 0
    }

    /// Adds a word; false if it was there.
    #[inline(always)]
    pub fn insert(&mut self, offset: usize) -> bool {
        let group = &mut self.groups[offset / GROUP_BYTES];
        let is_new = *group & bit(offset) == 0;
        *group |= bit(offset);
        is_new
    }

    /// Adds one or more words in a row; false if all were there.
    #[inline(always)]
    pub fn insert_run(&mut self, offset: usize, words: usize) -> bool {
        let first = offset % GROUP_BYTES / WORD;
        if first + words >= u64::BITS as usize {
            return self.insert_long_run(offset, words);
        }
        let group = &mut self.groups[offset / GROUP_BYTES];
        let run = ((1 << words) - 1) << first;
        let is_new = *group & run != run;
        *group |= run;
        is_new
    }

    fn insert_long_run(&mut self, offset: usize, words: usize) -> bool {
        let last = offset + (words - 1) * WORD;
        let mut run = !(bit(offset) - 1);
        let mut added = 0;
        let (whole, end) = self.groups[..=last / GROUP_BYTES].split_at_mut(last / GROUP_BYTES);
        for group in &mut whole[offset / GROUP_BYTES..] {
            added |= run & !*group;
            *group |= std::mem::replace(&mut run, u64::MAX);
        }
        run &= bit(last) | (bit(last) - 1);
        added |= run & !end[0];
        end[0] |= run;
        added != 0
    }

    /// The bits, 64 words at a time.
    #[inline]
    pub fn groups(&self) -> &[u64] {
        &self.groups
    }

    /// The offsets in the set, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let groups = self.groups.iter().enumerate();
        groups.flat_map(|(index, &group)| {
            offsets(group).map(move |offset| index * GROUP_BYTES + offset)
        })
    }
}

/// The offsets, within their group, that the bits stand for.
#[inline(always)]
pub fn offsets(mut group: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (group != 0).then(|| group.trailing_zeros() as usize * WORD);
        group &= group.wrapping_sub(1);
        lowest
    })
}

/// A set of offsets that grows as it must, to a sixty-fourth of the area's size at most.
#[derive(Default)]
pub struct Offsets(Vec<u64>);

impl Offsets {
    /// False if it was there already.
    pub fn insert(&mut self, offset: usize) -> bool {
        let (group, bit) = (offset / WORD / 64, 1 << (offset / WORD % 64));
        if group >= self.0.len() {
            self.0.resize(group + 1, 0);
        }
        let is_new = self.0[group] & bit == 0;
        self.0[group] |= bit;
        is_new
    }
}
