//! One bit for each word of an area, and the place that each marked word slides to.

use std::collections::TryReserveError;
use std::hint::select_unpredictable;

use super::marking::points_from;
use crate::Term;
use crate::area::WORD;

/// The bytes of an area that one group of bits covers.
pub(super) const GROUP_BYTES: usize = u64::BITS as usize * WORD;

/// A set of words, named by their byte offsets.
#[derive(Default)]
pub(super) struct Bitmap {
    groups: Vec<u64>,
}

#[inline(always)]
fn bit(offset: usize) -> u64 {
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
pub(super) fn offsets(mut group: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (group != 0).then(|| group.trailing_zeros() as usize * WORD);
        group &= group.wrapping_sub(1);
        lowest
    })
}

/// Where the live words from `start` on go once the gaps between them close.
pub(super) struct Forwarding<'marks> {
    start: usize,
    live: &'marks Bitmap,
    /// The new offset of each group's first live word.
    group_starts: Vec<usize>,
    /// The first gap: nothing below it moves.
    pub first_moved: usize,
}

impl Forwarding<'_> {
    /// `live` counts its offsets from `start`.
    pub fn new(start: usize, live: &Bitmap) -> Result<Forwarding<'_>, TryReserveError> {
        let mut group_starts = Vec::new();
        group_starts.try_reserve_exact(live.groups.len())?;
        let mut next = start;
        group_starts.extend(live.groups.iter().map(|&group| {
            let here = next;
            // Most groups of a nursery are empty, and counting bits may be slow.
            if group != 0 {
                next += group.count_ones() as usize * WORD;
            }
            here
        }));
        let full = live
            .groups
            .iter()
            .take_while(|&&group| group == u64::MAX)
            .count();
        let first_moved =
            start + full * GROUP_BYTES + live.groups[full].trailing_ones() as usize * WORD;
        Ok(Forwarding {
            start,
            live,
            group_starts,
            first_moved,
        })
    }

    /// The new offset of a live word, or of a boundary between words.
    #[inline(always)]
    pub fn offset(&self, old: usize) -> usize {
        if old < self.first_moved {
            return old;
        }
        self.place(old - self.start)
    }

    /// A word, pointing at the new place of what it pointed at. It does not branch, since which
    /// words point at cells that move is hard to predict.
    #[inline(always)]
    pub fn term(&self, word: Term) -> Term {
        let moves = points_from(word, self.start);
        let relative = select_unpredictable(moves, word.offset().wrapping_sub(self.start), 0);
        select_unpredictable(moves, Term::pointer(word.tag(), self.place(relative)), word)
    }

    #[inline(always)]
    fn place(&self, relative: usize) -> usize {
        let group = relative / GROUP_BYTES;
        let before = self.live.groups[group] & (bit(relative) - 1);
        self.group_starts[group] + before.count_ones() as usize * WORD
    }
}
