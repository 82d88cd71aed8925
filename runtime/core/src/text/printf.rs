//! The conversions of C's `printf`, such as `%3d`, which GNU Prolog allows in a format.

use super::numbers::split_count;

pub(super) struct Conversion {
    /// The letter of the `~` directive that writes the same value.
    pub directive: char,
    pub width: usize,
    pub precision: Option<usize>,
    pads_right: bool,
    pads_with_zeros: bool,
}

impl Conversion {
    /// The first conversion in a text, with what stands before and after it.
    pub fn find(text: &str) -> Option<(&str, Conversion, &str)> {
        // The second sign of `%%` begins nothing.
        let mut is_escaped = false;
        text.match_indices('%').find_map(|(offset, _)| {
            if std::mem::take(&mut is_escaped) {
                return None;
            }
            is_escaped = text[offset + 1..].starts_with('%');
            let (conversion, after) = Conversion::read(&text[offset + 1..])?;
            Some((&text[..offset], conversion, after))
        })
    }

    fn read(text: &str) -> Option<(Conversion, &str)> {
        let after_flags = text.trim_start_matches(['-', '0']);
        let flags = &text[..text.len() - after_flags.len()];
        let (width, rest) = split_count(after_flags);
        let precision = rest.strip_prefix('.').map(split_count);
        let mut rest = precision.map_or(rest, |(_, rest)| rest).chars();
        let directive = match rest.next()? {
            'd' | 'i' => 'd',
            's' => 'a',
            letter @ ('e' | 'f' | 'g') => letter,
            _ => return None,
        };
        let conversion = Conversion {
            directive,
            width: width.unwrap_or(0),
            precision: precision.map(|(places, _)| places.unwrap_or(0)),
            pads_right: flags.contains('-'),
            pads_with_zeros: flags.contains('0') && directive != 'a',
        };
        Some((conversion, rest.as_str()))
    }

    pub fn is_float(&self) -> bool {
        matches!(self.directive, 'e' | 'f' | 'g')
    }

    /// The text of a value, cut or filled to the precision, and then filled to the width.
    pub fn padded(&self, value: &str) -> String {
        let value = match (self.directive, self.precision) {
            ('a', Some(most)) => value.chars().take(most).collect(),
            ('d', Some(digits)) => with_zeros(value, digits + usize::from(value.starts_with('-'))),
            _ => value.to_owned(),
        };
        let spaces = " ".repeat(self.width.saturating_sub(value.chars().count()));
        match (self.pads_right, self.pads_with_zeros) {
            (true, _) => value + &spaces,
            (false, true) => with_zeros(&value, self.width),
            (false, false) => spaces + &value,
        }
    }
}

/// Whether a format has its percent signs in pairs, as one written for GNU Prolog does.
pub(super) fn doubles_each_percent(format: &str) -> bool {
    format.split("%%").all(|piece| !piece.contains('%'))
}

fn with_zeros(number: &str, width: usize) -> String {
    let (sign, digits) = number.split_at(usize::from(number.starts_with('-')));
    let zeros = "0".repeat(width.saturating_sub(number.len()));
    [sign, &zeros, digits].concat()
}
