//! Reading a format: its directives, and the text between them.

use std::str::Chars;

use super::numbers;

/// What a directive does with its argument. Prolog code prepares the last two kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentUse {
    /// Rust can format it.
    Value,
    /// `~p`: offered to `portray/1`.
    Print,
    /// `~@`: called for its output.
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    Absent,
    Given(usize),
    /// `~*c`: the next argument.
    Star,
}

/// What follows a `~`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directive {
    pub(super) count: Count,
    pub(super) letter: char,
}

/// A letter takes so many bits of a directive's code.
const LETTER_BITS: u32 = 21;

impl Directive {
    #[inline]
    pub(super) fn read(rest: &mut Chars<'_>) -> Option<Directive> {
        let text = rest.as_str();
        if text.starts_with(|it: char| it.is_ascii_alphabetic() || it == '|') {
            return Some(Directive {
                count: Count::Absent,
                letter: rest.next()?,
            });
        }
        let (given, after) = numbers::split_count(text);
        *rest = after.chars();
        let count = match text.chars().next()? {
            '*' => rest.next().map(|_| Count::Star)?,
            '`' => Count::Given(rest.nth(1)? as usize),
            _ => given.map_or(Count::Absent, Count::Given),
        };
        Some(Directive {
            count,
            letter: rest.find(|letter| *letter != ':')?,
        })
    }

    fn code(self) -> Option<i64> {
        let count = match self.count {
            Count::Absent => 0,
            Count::Star => 1,
            Count::Given(count) => i64::from(u32::try_from(count).ok()?) + 2,
        };
        Some(count << LETTER_BITS | i64::from(u32::from(self.letter)))
    }

    #[inline]
    pub(super) fn of_code(code: i64) -> Option<Directive> {
        let count = match usize::try_from(code >> LETTER_BITS).ok()? {
            0 => Count::Absent,
            1 => Count::Star,
            count => Count::Given(count - 2),
        };
        let letter = char::from_u32(code as u32 & ((1 << LETTER_BITS) - 1))?;
        Some(Directive { count, letter })
    }
}

/// How a letter uses the arguments, if `format/2` itself knows it.
fn uses(letter: char) -> Option<&'static [ArgumentUse]> {
    Some(match letter {
        '~' | 'n' | 'N' | 't' | '|' | '+' => &[],
        'p' => &[ArgumentUse::Print],
        '@' => &[ArgumentUse::Goal],
        'W' => &[ArgumentUse::Value; 2],
        'a' | 'c'..='g' | 'i' | 'k' | 'q'..='s' | 'w' => &[ArgumentUse::Value],
        'D' | 'E' | 'G' | 'I' | 'R' | 'S' | '?' => &[ArgumentUse::Value],
        _ => return None,
    })
}

/// Each directive, with the text before it. `format` keeps what is left.
fn directives<'a>(format: &mut &'a str) -> impl Iterator<Item = (&'a str, Directive)> {
    std::iter::from_fn(move || {
        let (before, rest) = format.split_at(format.bytes().position(|byte| byte == b'~')?);
        let mut rest = rest[1..].chars();
        let directive = Directive::read(&mut rest)?;
        *format = rest.as_str();
        Some((before, directive))
    })
}

impl ArgumentUse {
    /// Whether a format has `~p`, `~@` or a letter that the program may have defined. One without
    /// can go straight to `'$format'/3`.
    pub fn calls_goals(mut format: &str) -> bool {
        let is_plain = |all: &[ArgumentUse]| all.iter().all(|&it| it == ArgumentUse::Value);
        !directives(&mut format).all(|(_, it)| uses(it.letter).is_some_and(is_plain))
    }

    /// How a format uses each of its arguments.
    pub fn of(mut format: &str) -> Vec<ArgumentUse> {
        let mut all = Vec::new();
        for (_, Directive { count, letter }) in directives(&mut format) {
            all.extend((count == Count::Star).then_some(ArgumentUse::Value));
            all.extend(uses(letter).unwrap_or(&[ArgumentUse::Value]));
        }
        all
    }
}

/// Whether `format/2` itself knows a letter.
pub fn is_directive(letter: char) -> bool {
    uses(letter).is_some()
}

/// Whether a format has a letter that only the program can give a meaning.
pub fn has_own_directive(mut format: &str) -> bool {
    !directives(&mut format).all(|(_, it)| is_directive(it.letter))
}

/// A part of a format that has been read at build time.
#[derive(Debug, PartialEq, Eq)]
pub enum Piece {
    Text(String),
    /// The code of a directive.
    Directive(i64),
}

/// The pieces of a format, unless how it reads depends on its arguments, or it is malformed.
pub fn pieces(mut format: &str, has_printf: bool) -> Option<Vec<Piece>> {
    let (mut all, mut text) = (Vec::new(), String::new());
    (!(has_printf && format.contains('%'))).then_some(())?;
    for (before, directive) in directives(&mut format) {
        text += before;
        match (directive.letter, directive.count) {
            ('?', _) => return None,
            ('n', Count::Absent) => text.push('\n'),
            _ => {
                all.extend((!text.is_empty()).then(|| Piece::Text(std::mem::take(&mut text))));
                all.push(Piece::Directive(directive.code()?));
            }
        }
    }
    text += format;
    all.extend((!text.is_empty()).then_some(Piece::Text(text)));
    (!format.contains('~')).then_some(all)
}

#[cfg(test)]
mod tests {
    use super::{Count, Directive, Piece, pieces};

    #[test]
    fn a_format_is_read_once_into_texts_and_directives() {
        let read = pieces("a~nb~2f!", false).unwrap();
        let [
            Piece::Text(first),
            Piece::Directive(code),
            Piece::Text(last),
        ] = &read[..]
        else {
            panic!("{read:?}");
        };
        assert_eq!((&**first, &**last), ("a\nb", "!"));
        assert_eq!(
            Directive::of_code(*code),
            Some(Directive {
                count: Count::Given(2),
                letter: 'f'
            })
        );
    }

    #[test]
    fn what_depends_on_the_arguments_is_left_to_run_time() {
        assert_eq!(pieces("~?", false), None);
        assert_eq!(pieces("%3d", true), None);
        assert_eq!(pieces("cut short~", false), None);
    }
}
