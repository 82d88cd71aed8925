//! The place that each marked word slides to.

use std::collections::TryReserveError;

use crate::headroom::bitmap::{Bitmap, GROUP_BYTES, WORD, bit};

/// Where the live words from `start` on go once the gaps between them close.
pub struct Forwarding<'marks> {
    /// The offset that the marks count from.
    pub start: usize,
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
        group_starts.try_reserve_exact(live.groups().len())?;
        let mut next = start;
        group_starts.extend(live.groups().iter().map(|&group| {
            let here = next;
            // Most groups of a nursery are empty, and counting bits may be slow.
            if group != 0 {
                next += group.count_ones() as usize * WORD;
            }
            here
        }));
        let full = live
            .groups()
            .iter()
            .take_while(|&&group| group == u64::MAX)
            .count();
        let first_moved =
            start + full * GROUP_BYTES + live.groups()[full].trailing_ones() as usize * WORD;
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

    /// The same for an offset that counts from `start`.
    #[inline(always)]
    pub fn place(&self, relative: usize) -> usize {
        let group = relative / GROUP_BYTES;
        let before = self.live.groups()[group] & (bit(relative) - 1);
        self.group_starts[group] + before.count_ones() as usize * WORD
    }
}
