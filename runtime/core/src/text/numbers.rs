//! The spellings of numbers.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, Sign};
use ferrolog_syntax::Dialect;

/// Splits Rust's `1.5e10` into its mantissa and exponent.
fn split_exponent(scientific: &str) -> (&str, i32) {
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((scientific, "0"));
    (mantissa, exponent.parse().unwrap_or(0))
}

/// Splits off the count that a text starts with, if any. One too large is the largest.
pub(super) fn split_count(text: &str) -> (Option<usize>, &str) {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    let count = (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX));
    (count, rest)
}

/// Appends decimal digits, with zeros in front of fewer than `width`, which is at most 20.
fn push_digits(text: &mut String, mut value: u64, width: usize) {
    let (mut digits, mut start) = ([b'0'; 20], 20);
    while value > 0 {
        start -= 1;
        digits[start] += (value % 10) as u8;
        value /= 10;
    }
    let digits = &digits[start.min(20 - width)..];
    text.extend(digits.iter().map(|&digit| char::from(digit & 0x7f)));
}

/// Appends an integer, without the machinery of `write!`.
pub(crate) fn push_integer(text: &mut String, value: i64) {
    text.extend((value < 0).then_some('-'));
    push_digits(text, value.unsigned_abs(), 1);
}

/// Appends an integer with a point before its last digits, of which there are at most 18.
pub(super) fn push_fraction(text: &mut String, value: i64, places: usize) {
    let unit = 10_u64.pow(places as u32);
    text.extend((value < 0).then_some('-'));
    push_digits(text, value.unsigned_abs() / unit, 1);
    text.push('.');
    push_digits(text, value.unsigned_abs() % unit, places);
}

/// Appends an integer in a radix from 2 to 36.
pub(super) fn push_in_radix(text: &mut String, value: i64, radix: u32, in_capitals: bool) {
    let (mut digits, mut count, mut rest) = ([0; 64], 0, value.unsigned_abs());
    while count == 0 || rest > 0 {
        let higher = match radix {
            16 => rest >> 4,
            _ => rest / u64::from(radix),
        };
        digits[count] = (rest - higher * u64::from(radix)) as u8;
        (count, rest) = (count + 1, higher);
    }
    let letters = if in_capitals { b'A' } else { b'a' } - 10;
    let spelled = |&digit: &u8| char::from(digit + if digit < 10 { b'0' } else { letters });
    text.extend((value < 0).then_some('-'));
    text.extend(digits[..count].iter().rev().map(spelled));
}

/// As [`format_float`], but an infinity or a NaN is C's word for it where the dialect's system has that.
pub(super) fn plain_float(value: f64, dialect: Dialect) -> String {
    if value.is_finite() || dialect.choices().readable_special_floats {
        format_float(value, dialect)
    } else {
        fixed(value, 0)
    }
}

/// The shortest text that reads back as the same float, laid out as the dialect's system does.
pub fn format_float(value: f64, dialect: Dialect) -> String {
    if value.is_nan() {
        return "1.5NaN".into();
    }
    if value.is_infinite() {
        return format!("{:.1}Inf", value.signum());
    }
    let choices = dialect.choices();
    let (fixed_below, width) = (choices.exponent_from, choices.exponent_width);
    let with_point = |digits: String| {
        if digits.contains('.') {
            digits
        } else {
            digits + ".0"
        }
    };
    if value == 0.0 || (1e-4..fixed_below).contains(&value.abs()) {
        return with_point(value.to_string());
    }
    let scientific = format!("{value:e}");
    let (mantissa, exponent) = split_exponent(&scientific);
    format!("{}e{exponent:+0width$}", with_point(mantissa.into()))
}

/// No float has a digit other than zero this far out, and Rust refuses far larger precisions.
const SIGNIFICANT_PLACES: usize = 1100;

/// A float's size in units of its last place, with a tie rounded to even, if integers can say.
/// The standard library takes its slow way for a float with few digits, such as 2.5.
fn rounded_units(value: f64, places: usize) -> Option<u64> {
    const FRACTION_BITS: u64 = 52;
    let bits = value.abs().to_bits();
    let shift = 1075u64.checked_sub(bits >> FRACTION_BITS);
    let shift = shift.filter(|it| (1..128).contains(it))?;
    let significand = bits % (1 << FRACTION_BITS) + (1 << FRACTION_BITS);
    let scaled = u128::from(significand) * u128::from(10u64.checked_pow(places.try_into().ok()?)?);
    let below_half = (1 << (shift - 1)) - 1;
    ((scaled + below_half + (scaled >> shift) % 2) >> shift)
        .try_into()
        .ok()
}

/// C's `%.Nf`.
pub(super) fn fixed(value: f64, places: usize) -> String {
    if !value.is_finite() {
        return value.to_string().to_lowercase();
    }
    if let Some(units) = rounded_units(value, places) {
        let sign = if value.is_sign_negative() { "-" } else { "" };
        let mut text = format!("{sign}{units:0width$}", width = places + 1);
        if places > 0 {
            text.insert(text.len() - places, '.');
        }
        return text;
    }
    let exact = places.min(SIGNIFICANT_PLACES);
    format!("{value:.exact$}") + &"0".repeat(places - exact)
}

/// C's `%.Ne`.
pub(super) fn exponential(value: f64, places: usize) -> String {
    if !value.is_finite() {
        return fixed(value, 0);
    }
    let exact = places.min(SIGNIFICANT_PLACES);
    let scientific = format!("{value:.exact$e}");
    let (mantissa, exponent) = split_exponent(&scientific);
    format!("{mantissa}{}e{exponent:+03}", "0".repeat(places - exact))
}

/// C's `%.Ng`.
pub(super) fn general(value: f64, digits: usize) -> String {
    let places = digits.clamp(1, SIGNIFICANT_PLACES) - 1;
    let scientific = format!("{value:.places$e}");
    let (mantissa, exponent) = split_exponent(&scientific);
    let trimmed = |text: &str| {
        let kept = if text.contains('.') {
            text.trim_end_matches('0').trim_end_matches('.')
        } else {
            text
        };
        kept.to_owned()
    };
    if (-4..=places as i32).contains(&exponent) {
        trimmed(&fixed(value, (places as i32 - exponent) as usize))
    } else {
        format!("{}e{exponent:+03}", trimmed(mantissa))
    }
}

/// An integer with a point before its last `places` digits, and a separator between groups.
pub(super) fn scaled(value: &IBig, places: usize, groups: Option<(char, usize)>) -> String {
    let digits = value.unsigned_abs().to_string();
    let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let mut text = String::from(if value.sign() == Sign::Negative {
        "-"
    } else {
        ""
    });
    for (index, digit) in whole.char_indices() {
        if let Some((separator, size)) = groups
            && index > 0
            && (whole.len() - index).is_multiple_of(size)
        {
            text.push(separator);
        }
        text.push(digit);
    }
    if places > 0 {
        text + "." + fraction
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::{Dialect, exponential, fixed, general, plain_float, scaled};

    #[test]
    fn integers_and_fractions_keep_every_digit() {
        let mut text = String::new();
        for value in [0, 7, -10, i64::MAX, i64::MIN] {
            text.clear();
            super::push_integer(&mut text, value);
            assert_eq!(text, value.to_string());
        }
        for (value, places, expected) in [(0, 2, "0.00"), (-5, 3, "-0.005"), (1200, 2, "12.00")] {
            text.clear();
            super::push_fraction(&mut text, value, places);
            assert_eq!(text, expected);
        }
    }

    #[test]
    fn floats_are_shortest_and_keep_their_point() {
        for (value, gnu, swi) in [
            (0.1, "0.1", "0.1"),
            (-0.0, "-0.0", "-0.0"),
            (1e15, "1000000000000000.0", "1.0e+15"),
            (1e100, "1.0e+100", "1.0e+100"),
            (1.5e-5, "1.5e-05", "1.5e-5"),
            (f64::NEG_INFINITY, "-inf", "-1.0Inf"),
        ] {
            assert_eq!(plain_float(value, Dialect::Gnu), gnu);
            assert_eq!(plain_float(value, Dialect::Swi), swi);
        }
    }

    #[test]
    fn conversions_match_printf() {
        assert_eq!(fixed(2.5, 0), "2");
        for (units, places) in (-3000..3000).zip((0..21).cycle()) {
            for divisor in [1e-12, 8.0, 1000.0, 4096.0, 7e21] {
                let value = f64::from(units) / divisor;
                assert_eq!(fixed(value, places), format!("{value:.places$}"));
            }
        }
        assert_eq!(fixed(0.5, 100_000).len(), 100_002);
        assert_eq!(exponential(1234.5, 2), "1.23e+03");
        assert_eq!(general(1e20, 6), "1e+20");
        assert_eq!(general(100.0, 6), "100");
        assert_eq!(general(0.000_123_456_7, 3), "0.000123");
    }

    #[test]
    fn integers_scale_and_group() {
        assert_eq!(scaled(&(-5).into(), 2, None), "-0.05");
        assert_eq!(
            scaled(&123_456_789.into(), 2, Some((',', 3))),
            "1,234,567.89"
        );
    }
}
