//! How far a stream has come, in characters and lines.

/// The counts that `line_count/2` and its kin report, all from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub characters: usize,
    pub lines: usize,
    pub column: usize,
}

impl Position {
    #[inline]
    pub fn advance(&mut self, text: &str) {
        // Without an early end, this loop looks at many bytes at a time.
        if text
            .bytes()
            .fold(true, |is_plain, byte| is_plain & (byte as i8 >= b' ' as i8))
        {
            self.characters += text.len();
            self.column += text.len();
        } else {
            self.advance_past_any(text);
        }
    }

    fn advance_past_any(&mut self, text: &str) {
        let (lines, last) = text.split_at(
            text.bytes()
                .rposition(|byte| byte == b'\n')
                .map_or(0, |it| it + 1),
        );
        if !lines.is_empty() {
            self.characters += if lines.is_ascii() {
                lines.len()
            } else {
                lines.chars().count()
            };
            let breaks = |part: &[u8]| {
                part.iter()
                    .fold(0, |count, &byte| count + u8::from(byte == b'\n'))
            };
            self.lines += lines
                .as_bytes()
                .chunks(128)
                .map(|it| usize::from(breaks(it)))
                .sum::<usize>();
            self.column = 0;
        }
        for byte in last.bytes().filter(|byte| !is_continuation(*byte)) {
            self.characters += 1;
            self.column = match byte {
                b'\r' => 0,
                b'\t' => (self.column | 7) + 1,
                _ => self.column + 1,
            };
        }
    }
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// The column after writing `text` from `column`.
pub fn column_after(column: usize, text: &str) -> usize {
    let mut position = Position {
        column,
        ..Position::default()
    };
    position.advance(text);
    position.column
}
