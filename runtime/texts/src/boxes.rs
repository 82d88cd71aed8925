//! The words of a string or of a big integer, as they lie on a heap or among a program's constants.
//!
//! The first and the last word pass for small integers, so that raw data never passes for the
//! marker before the next cell. The first has the kind and the payload's size in bytes, and the
//! last a string's number of characters.

use std::iter::once;

use crate::positions;

const POSITIVE: usize = 0;
/// The kind of a negative integer.
pub const NEGATIVE: usize = 1;
/// The first kind of string.
pub const ASCII: usize = 2;
/// The other, whose landmarks follow its text.
pub const BEYOND_ASCII: usize = 3;

fn count(number: usize) -> u64 {
    (number as u64) << 3
}

/// The kind of a box, and the bytes of its payload.
#[inline(always)]
pub fn kind_and_size(header: u64) -> (usize, usize) {
    ((header >> 3) as usize & 3, (header >> 5) as usize)
}

/// The first word of an integer of so many 64-bit digits.
#[inline]
pub fn header_of_digits(is_negative: bool, digits: usize) -> u64 {
    count((digits * 8) << 2 | if is_negative { NEGATIVE } else { POSITIVE })
}

/// The first word of a string of so many characters.
#[inline]
pub fn header_of_string(text: &str, length: usize) -> u64 {
    count(
        text.len() << 2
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

/// The box of a string.
pub fn of_string(text: &str) -> impl Iterator<Item = u64> {
    let length = positions::count(text);
    once(header_of_string(text, length))
        .chain(positions::words(text.as_bytes(), text, length))
        .chain([count(length)])
}
