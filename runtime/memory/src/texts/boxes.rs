//! The words of a string, a big integer or a ratio, as they lie on a heap or among constants.
//!
//! The first and the last word pass for small integers, so that raw data never passes for the
//! marker before the next cell. The first has the kind and the payload's size in bytes, and the
//! last a string's number of characters.

use std::iter::once;

use crate::texts::positions;

const POSITIVE: usize = 0;
/// The kind of a negative integer.
pub const NEGATIVE: usize = 1;
/// The kind of a rational number that is not an integer.
pub const RATIO: usize = 2;
/// The first kind of string.
pub const ASCII: usize = 3;
/// The other, whose landmarks follow its text.
pub const BEYOND_ASCII: usize = 4;

fn count(number: usize) -> u64 {
    (number as u64) << 3
}

/// The kind of a box, and the bytes of its payload.
#[inline(always)]
pub fn kind_and_size(header: u64) -> (usize, usize) {
    ((header >> 3) as usize & 7, (header >> 6) as usize)
}

/// The first word of an integer of so many 64-bit digits.
#[inline]
pub fn header_of_digits(is_negative: bool, digits: usize) -> u64 {
    count((digits * 8) << 3 | if is_negative { NEGATIVE } else { POSITIVE })
}

/// The first word of a string of so many characters.
#[inline]
pub fn header_of_string(text: &str, length: usize) -> u64 {
    count(
        text.len() << 3
            | if length == text.len() {
                ASCII
            } else {
                BEYOND_ASCII
            },
    )
}

/// The box of an integer that does not fit in a word; its lowest digit comes first.
pub fn of_digits(
    is_negative: bool,
    digits: impl ExactSizeIterator<Item = u64>,
) -> impl Iterator<Item = u64> {
    once(header_of_digits(is_negative, digits.len()))
        .chain(digits)
        .chain([0])
}

/// The first word of a ratio of so many words.
pub fn header_of_ratio(words: usize) -> u64 {
    count((words * 8) << 3 | RATIO)
}

/// The box of a ratio.
pub fn of_ratio(words: Vec<u64>) -> impl Iterator<Item = u64> {
    once(header_of_ratio(words.len())).chain(words).chain([0])
}

/// The box of a string.
pub fn of_string(text: &str) -> impl Iterator<Item = u64> {
    let length = positions::count(text);
    once(header_of_string(text, length))
        .chain(positions::words(text.as_bytes(), text, length))
        .chain([count(length)])
}
