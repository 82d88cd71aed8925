//! Hashes that name cache entries and detect damage to them.

use std::fmt;

use twox_hash::XxHash3_128;

/// The hash of a sequence of byte strings. It prints as 32 hexadecimal digits.
#[derive(Default)]
pub struct Digest(u128);

impl Digest {
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Digest {
        let pair = [self.0, XxHash3_128::oneshot(part.as_ref())].map(u128::to_le_bytes);
        self.0 = XxHash3_128::oneshot(pair.as_flattened());
        self
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Digest;

    #[test]
    fn order_and_boundaries_count() {
        let of = |first, second| Digest::default().add(first).add(second).to_string();
        assert_eq!(of("ab", "c"), of("ab", "c"));
        assert_ne!(of("ab", "c"), of("a", "bc"));
        assert_ne!(of("ab", "c"), of("c", "ab"));
    }
}
