//! A set of answers that each fit one word, so that a duplicate is found with one look at memory.

use ferrolog_machine::headroom;
use hashbrown::HashTable;

use crate::store::spread;
use crate::variants::hash;

#[derive(Default)]
pub(crate) struct Packed(HashTable<u64>);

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
fn hash_of(word: &u64) -> u64 {
    spread(hash(&[*word]))
}

impl Packed {
    /// Whether it is new; `None` if memory ran out.
    #[inline(always)]
    pub fn insert(&mut self, word: u64) -> Option<bool> {
        let hash = hash_of(&word);
        if self.0.find(hash, |&it| it == word).is_some() {
            return Some(false);
        }
        if self.0.len() == self.0.capacity() {
            self.grow()?;
        }
        self.0.insert_unique(hash, word, hash_of);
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
        headroom::claim(24 * more).then_some(())?;
        self.0.try_reserve(more, hash_of).ok()
    }
}
