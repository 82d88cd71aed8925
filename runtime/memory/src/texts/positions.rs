//! Finding a character by its number, without reading all that comes before it.
//!
//! A long text beyond ASCII has *landmarks*: for each block of bytes, how many characters start
//! before its end.

/// The bytes from one landmark to the next.
pub const BLOCK: usize = 64;

#[inline(always)]
fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

/// How many characters a text has.
#[inline]
pub fn count(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.chars().count()
    }
}

/// One for each whole block.
pub fn landmarks(text: &str) -> impl Iterator<Item = usize> {
    let mut total = 0;
    text.as_bytes()
        .as_chunks::<BLOCK>()
        .0
        .iter()
        .map(move |block| {
            total += block.iter().filter(|&&byte| starts_character(byte)).count();
            total
        })
}

/// The byte at which the character with this number starts; past the last, the text's length.
#[inline]
pub fn offset<L>(text: &str, landmarks: &[L], value: impl Fn(&L) -> usize, number: usize) -> usize {
    // Characters are mostly spread evenly, so the search starts with a guess.
    let total = landmarks.last().map_or(0, &value);
    let guess =
        ((number as f32 / total as f32 * landmarks.len() as f32) as usize).min(landmarks.len());
    let is_before = |it: &L| value(it) <= number;
    let fits = landmarks[..guess].last().is_none_or(is_before)
        && !landmarks.get(guess).is_some_and(is_before);
    let block = if fits {
        guess
    } else {
        landmarks.partition_point(is_before)
    };
    let mut left = number - block.checked_sub(1).map_or(0, |it| value(&landmarks[it]));
    let mut start = block * BLOCK;
    for bytes in text.as_bytes()[start..].as_chunks::<8>().0 {
        let word = u64::from_ne_bytes(*bytes);
        let starts = (!word >> 7 | word >> 6) & 0x0101_0101_0101_0101;
        let count = (starts.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize;
        if count > left {
            break;
        }
        (start, left) = (start + 8, left - count);
    }
    let mut starts = (start..text.len()).filter(|&it| starts_character(text.as_bytes()[it]));
    starts.nth(left).unwrap_or(text.len())
}

/// The `last` bytes of a text of `length` characters as words, filled with zeros; and then its
/// landmarks, unless it is ASCII.
#[inline]
pub fn words(last: &[u8], text: &str, length: usize) -> impl Iterator<Item = u64> {
    let word = |bytes: &[u8]| {
        bytes
            .iter()
            .rfold(0, |word, &byte| word << 8 | u64::from(byte))
    };
    let marks = landmarks(if length == text.len() { "" } else { text });
    last.chunks(8)
        .map(word)
        .map(u64::from_le)
        .chain(marks.map(|it| it as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_is_found() {
        for pad in 0..5 {
            let text = "a".repeat(pad) + &"aλ€😀λλ".repeat(40);
            let marks = Vec::from_iter(landmarks(&text));
            let starts = text.char_indices().map(|it| it.0).chain([text.len(); 2]);
            for (number, start) in starts.enumerate() {
                assert_eq!(offset(&text, &marks, |&it| it, number), start);
                assert_eq!(offset::<usize>(&text, &[], |&it| it, number), start);
            }
        }
    }
}
