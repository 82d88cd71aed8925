//! Big integers as a sign and 64-bit digits, the lowest first, whatever the width of a word.

use std::ops::Deref;

use dashu_int::{IBig, Sign};

#[inline]
pub fn integer_from_digits(is_negative: bool, digits: &[u64]) -> IBig {
    #[cfg(not(target_pointer_width = "64"))]
    let digits = &narrow::split(digits);
    let sign = if is_negative {
        Sign::Negative
    } else {
        Sign::Positive
    };
    IBig::from_sign_words(sign, digits)
}

/// Whether an integer is negative, and its digits. The last is not zero.
#[inline]
pub fn digits_of(value: &IBig) -> (bool, impl Deref<Target = [u64]>) {
    let (sign, digits) = value.as_sign_words();
    #[cfg(not(target_pointer_width = "64"))]
    let digits = narrow::join(digits);
    (sign == Sign::Negative, digits)
}

#[cfg(not(target_pointer_width = "64"))]
mod narrow {
    use dashu_int::Word;

    const PARTS: usize = size_of::<u64>() / size_of::<Word>();

    pub fn split(digits: &[u64]) -> Vec<Word> {
        let parts =
            |&digit: &u64| (0..PARTS as u32).map(move |it| (digit >> (it * Word::BITS)) as Word);
        digits.iter().flat_map(parts).collect()
    }

    pub fn join(words: &[Word]) -> Vec<u64> {
        let part = |(&word, position): (&Word, u32)| u64::from(word) << (position * Word::BITS);
        let digit = |parts: &[Word]| parts.iter().zip(0..).map(part).sum();
        words.chunks(PARTS).map(digit).collect()
    }
}
