//! Rational numbers that are not integers: their text, their order, and their words on a heap.

use std::cmp::Ordering;
use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::Gcd;

use crate::{Numeral, digits_of, integer_from_digits};

/// A fraction in lowest terms, whose denominator is more than one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ratio {
    pub(crate) numerator: IBig,
    denominator: IBig,
}

impl Ratio {
    /// The words for a sign and two runs of digits. The first has the sign and where the runs part.
    pub fn pack(is_negative: bool, numerator: &[u64], denominator: &[u64]) -> Vec<u64> {
        let first = (numerator.len() as u64) << 1 | u64::from(is_negative);
        [&[first], numerator, denominator].concat()
    }

    /// The inverse of [`Ratio::pack`].
    pub fn unpack(words: &[u64]) -> Option<(bool, &[u64], &[u64])> {
        let (&first, digits) = words.split_first()?;
        let (numerator, denominator) = digits.split_at_checked((first >> 1) as usize)?;
        Some((first & 1 == 1, numerator, denominator))
    }

    pub fn to_words(&self) -> Vec<u64> {
        let (is_negative, numerator) = digits_of(&self.numerator);
        Ratio::pack(is_negative, &numerator, &digits_of(&self.denominator).1)
    }

    pub fn from_words(words: &[u64]) -> Option<Ratio> {
        let (is_negative, numerator, denominator) = Ratio::unpack(words)?;
        Some(Ratio {
            numerator: integer_from_digits(is_negative, numerator),
            denominator: integer_from_digits(false, denominator),
        })
    }

    /// The numerator and the denominator.
    pub fn parts(&self) -> [&IBig; 2] {
        [&self.numerator, &self.denominator]
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}r{}", self.numerator, self.denominator)
    }
}

impl From<IBig> for Numeral {
    fn from(value: IBig) -> Numeral {
        i64::try_from(&value).map_or(Numeral::BigInteger(value), Numeral::Integer)
    }
}

impl Numeral {
    /// The quotient of two natural numbers; `None` if the second is zero.
    pub(crate) fn quotient(numerator: IBig, denominator: IBig) -> Option<Numeral> {
        (denominator != IBig::ZERO).then_some(())?;
        let common = IBig::from((&numerator).gcd(&denominator));
        let (numerator, denominator) = (numerator / &common, denominator / &common);
        Some(match denominator == IBig::from(1) {
            true => numerator.into(),
            false => Numeral::Ratio(Box::new(Ratio {
                numerator,
                denominator,
            })),
        })
    }

    /// The exact value as a numerator and a positive denominator. A float must be finite.
    fn fraction(&self) -> [IBig; 2] {
        match self {
            Numeral::Integer(value) => [(*value).into(), 1.into()],
            Numeral::BigInteger(value) => [value.clone(), 1.into()],
            Numeral::Ratio(ratio) => ratio.parts().map(IBig::clone),
            Numeral::Float(value) => {
                let (biased, fraction) = (
                    (value.to_bits() >> 52 & 0x7ff) as i64,
                    value.to_bits() & ((1 << 52) - 1),
                );
                let digits = fraction | u64::from(biased > 0) << 52;
                let (digits, exponent) = (
                    integer_from_digits(*value < 0.0, &[digits]),
                    biased.max(1) - 1075,
                );
                [
                    digits << exponent.max(0) as usize,
                    IBig::from(1) << (-exponent).max(0) as usize,
                ]
            }
        }
    }

    /// The standard order. A float comes before every other number if `floats_first`, and
    /// otherwise before those that are not less than it.
    pub fn standard_order(&self, other: &Numeral, floats_first: bool) -> Ordering {
        let by_value = || {
            let ([a, b], [c, d]) = (self.fraction(), other.fraction());
            (a * d).cmp(&(c * b))
        };
        match (self, other) {
            (Numeral::Float(left), Numeral::Float(right)) => left.total_cmp(right),
            (Numeral::Float(float), _) if floats_first || float.is_nan() => Ordering::Less,
            (Numeral::Float(float), _) if float.is_infinite() => float.total_cmp(&0.0),
            (Numeral::Float(float), Numeral::Integer(integer)) => (float.ceil() as i128)
                .cmp(&(*integer).into())
                .then(Ordering::Less),
            (Numeral::Float(_), _) => by_value().then(Ordering::Less),
            (_, Numeral::Float(_)) => other.standard_order(self, floats_first).reverse(),
            (Numeral::BigInteger(left), Numeral::BigInteger(right)) => left.cmp(right),
            _ => by_value(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dialect, parse_number};

    fn number(text: &str) -> Numeral {
        parse_number(text, Dialect::Swi).unwrap()
    }

    #[test]
    fn fractions_are_read_in_lowest_terms() {
        assert_eq!(number("6r3"), Numeral::Integer(2));
        let Numeral::Ratio(ratio) = number("-6r36893488147419103232") else {
            panic!("no ratio")
        };
        assert_eq!(ratio.to_string(), "-3r18446744073709551616");
        assert_eq!(Ratio::from_words(&ratio.to_words()), Some(*ratio));
        assert!(parse_number("1r0", Dialect::Swi).is_err());
        assert!(parse_number("1r2", Dialect::Iso).is_err());
    }

    #[test]
    fn numbers_are_ordered_by_exact_value() {
        let rising = [
            "-1.0Inf",
            "-7r2",
            "-3",
            "0.0",
            "0",
            "0.3333333333333333",
            "1r3",
            "0.5",
            "1r2",
            "1.0e20",
            "100000000000000000000",
            "1.0Inf",
        ]
        .map(number);
        for (index, left) in rising.iter().enumerate() {
            for (other, right) in rising.iter().enumerate() {
                assert_eq!(
                    left.standard_order(right, false),
                    index.cmp(&other),
                    "{left:?} {right:?}"
                );
            }
        }
    }
}
