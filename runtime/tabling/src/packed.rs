//! A set of answers that each fit one word, so that a duplicate is found with one look at memory.

use ferrolog_machine::headroom;
use hashbrown::HashTable;

use crate::store::spread;
use crate::variants::hash;

/// Answers that differ only in the low bits of their last number or atom share a block. Those
/// of one table are often near each other, so that a large set still fits the processor's cache.
#[derive(Default)]
pub(crate) struct Packed(HashTable<Block>);

struct Block {
    /// What its answers have in common.
    stem: u64,
    members: u64,
}

/// The bits of a cell's tag.
const TAG: u32 = 3;
/// The bits that tell the answers of a block apart.
const MEMBER: u64 = 63 << TAG;

/// The words of an answer of atoms and small integers in one, if they fit. All those of a table
/// have as many.
#[inline(always)]
pub(crate) fn pack(words: &[u64]) -> Option<u64> {
    match *words {
        [only] => Some(only),
        [first, second] if (first | second) >> 32 == 0 => Some(first << 32 | second),
        [first, second, third] if (first | second | third) >> 21 == 0 => {
            Some(first << 42 | second << 21 | third)
        }
        _ => None,
    }
}

#[inline(always)]
fn hash_of(stem: u64) -> u64 {
    spread(hash(&[stem]))
}

impl Packed {
    /// Whether it is new; `None` if memory ran out.
    #[inline(always)]
    pub fn insert(&mut self, word: u64) -> Option<bool> {
        let (stem, members) = (word & !MEMBER, 1 << ((word & MEMBER) >> TAG));
        let hash = hash_of(stem);
        if let Some(block) = self.0.find_mut(hash, |it| it.stem == stem) {
            let is_new = block.members & members == 0;
            block.members |= members;
            return Some(is_new);
        }
        if self.0.len() == self.0.capacity() {
            self.grow()?;
        }
        self.0
            .insert_unique(hash, Block { stem, members }, |it| hash_of(it.stem));
        Some(true)
    }

    /// Small sets grow fourfold, since they go when their table is complete.
    #[cold]
    fn grow(&mut self) -> Option<()> {
        let more = if self.0.len() < 1 << 12 {
            3 * self.0.len().max(16)
        } else {
            self.0.len()
        };
        headroom::claim(3 * size_of::<Block>() * more).then_some(())?;
        self.0.try_reserve(more, |it| hash_of(it.stem)).ok()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::Packed;

    #[test]
    fn a_word_is_new_once() {
        let (mut packed, mut seen) = (Packed::default(), HashSet::new());
        let near = (0..3000).map(|it| it * 7 % 1100);
        let far = (0..3000).map(|it| (it % 40) << 32 | (it % 70) << 3 | 1);
        for word in near.chain(far).chain([u64::MAX, u64::MAX - 8, u64::MAX]) {
            assert_eq!(packed.insert(word), Some(seen.insert(word)), "{word:#x}");
        }
    }
}
