//! From a text to its number.

use crate::headroom::Buffer;
use rustc_hash::FxHashMap;

use crate::texts::AtomText;

/// A text of up to 16 bytes, as numbers that no other text has.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Short([u32; 4], u8);

impl std::hash::Hash for Short {
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let [a, b, c, d] = self.0.map(u64::from);
        let product = u128::from((a << 32 | b) ^ 0x243f_6a88_85a3_08d3)
            * u128::from((c << 32 | d) ^ 0x1319_8a2e_0370_7344 ^ u64::from(self.1));
        state.write_u64(product as u64 ^ (product >> 64) as u64);
    }
}

impl Short {
    /// The pieces overlap, so that no loop depends on the length.
    #[inline(always)]
    fn of(text: &str) -> Option<Short> {
        let (bytes, length) = (text.as_bytes(), text.len());
        let piece = |start: usize| Some(u32::from_ne_bytes(*bytes.get(start..)?.first_chunk()?));
        let pieces = match length {
            0 => [0; 4],
            1..4 => [
                bytes[0].into(),
                bytes[length / 2].into(),
                bytes[length - 1].into(),
                0,
            ],
            4..=16 => {
                let step = (length - 4).min(4);
                [
                    piece(0)?,
                    piece(step)?,
                    piece(length - 4 - step)?,
                    piece(length - 4)?,
                ]
            }
            _ => return None,
        };
        Some(Short(pieces, length as u8))
    }
}

/// Short texts lie in the table itself, so finding one follows no pointer.
#[derive(Default)]
pub struct Numbers {
    short: FxHashMap<Short, u32>,
    long: FxHashMap<AtomText, u32>,
}

impl Numbers {
    #[inline]
    pub fn get(&self, text: &str) -> Option<u32> {
        match Short::of(text) {
            Some(key) => self.short.get(&key).copied(),
            None => self.long.get(text).copied(),
        }
    }

    pub fn insert(&mut self, text: AtomText, number: u32) {
        match Short::of(&text) {
            Some(key) => self.short.insert(key, number),
            None => self.long.insert(text, number),
        };
    }

    pub fn retain(&mut self, keeps: &dyn Fn(u32) -> bool) {
        self.short.retain(|_, number| keeps(*number));
        self.long.retain(|_, number| keeps(*number));
    }

    /// Keeps each table up to `most` entries ahead; false if the system refuses.
    pub fn make_room(&mut self, most: usize) -> bool {
        self.short.make_room(most.min(self.short.len() / 16 + 1))
            && self.long.make_room(most.min(self.long.len() / 16 + 1))
    }

    pub fn shrink_to(&mut self, entries: usize) {
        self.short.shrink_to(entries.max(2 * self.short.len()));
        self.long.shrink_to(entries.max(2 * self.long.len()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_of_a_short_text_counts() {
        for length in 1..=16 {
            let plain = "a".repeat(length);
            assert!(Short::of(&plain) != Short::of(&plain[1..]));
            for place in 0..length {
                let changed = format!("{}b{}", &plain[..place], &plain[place + 1..]);
                assert!(Short::of(&plain) != Short::of(&changed), "{changed}");
            }
        }
    }
}
