//! How far a stream has come, in characters and lines.

/// The counts that `line_count/2` and its kin report, all from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub characters: usize,
    pub lines: usize,
    pub column: usize,
}

impl Position {
    pub fn advance(&mut self, text: &str) {
        for byte in text.bytes().filter(|byte| !is_continuation(*byte)) {
            self.characters += 1;
            self.column = match byte {
                b'\n' => {
                    self.lines += 1;
                    0
                }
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
