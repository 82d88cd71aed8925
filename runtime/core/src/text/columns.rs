//! The text that `format/2` builds, with its column stops and fill points.

use std::iter::repeat_n;

use smallvec::SmallVec;

use super::column_after;

const SPACES: &str =
    "                                                                                ";

pub(super) struct Columns<'a> {
    pub text: &'a mut String,
    /// The column at which `text` starts.
    start: usize,
    /// The offset of the last column stop, and its column.
    stop: Option<(usize, usize)>,
    /// The offsets where `~t` asked for padding, each with its character.
    fills: SmallVec<[(usize, char); 4]>,
}

impl Columns<'_> {
    /// Starts on an empty text.
    pub fn new(text: &mut String, start: usize) -> Columns<'_> {
        Columns {
            text,
            start,
            stop: None,
            fills: SmallVec::new(),
        }
    }

    pub fn column(&self) -> usize {
        let (offset, column) = self.stop.unwrap_or((0, self.start));
        column_after(column, &self.text[offset..])
    }

    /// The column of the last stop on this line, from which `~+` counts.
    pub fn last_stop(&self) -> usize {
        let (offset, column) = self.stop.unwrap_or((0, self.start));
        if has_line_break(&self.text[offset..]) {
            0
        } else {
            column
        }
    }

    pub fn fill_here(&mut self, fill: char) {
        self.fills.push((self.text.len(), fill));
    }

    /// Pads the text since the last stop so that it ends at `target`, unless it is already past.
    pub fn stop_at(&mut self, target: usize) {
        let (offset, start) = self.stop.unwrap_or((0, self.start));
        let cell = &self.text.as_bytes()[offset..];
        let column = if cell.iter().all(|it| (b' '..=b'~').contains(it)) {
            start + cell.len()
        } else {
            let text = &self.text;
            self.fills.retain(|it| !has_line_break(&text[it.0..]));
            self.column()
        };
        let padding = target.saturating_sub(column);
        if self.fills.is_empty() {
            self.fill_here(' ');
        }
        let (share, remainder) = match self.fills.len() {
            1 => (padding, 0),
            count => (padding / count, padding % count),
        };
        for (from_right, &(offset, fill)) in self.fills.iter().rev().enumerate() {
            let width = share + usize::from(from_right < remainder);
            match SPACES.get(..width).filter(|_| fill == ' ') {
                Some(spaces) if offset == self.text.len() => self.text.push_str(spaces),
                Some(spaces) => self.text.insert_str(offset, spaces),
                None if offset == self.text.len() => self.text.extend(repeat_n(fill, width)),
                None if width < 8 => (0..width).for_each(|_| self.text.insert(offset, fill)),
                None => (self.text).insert_str(offset, &String::from_iter(repeat_n(fill, width))),
            }
        }
        self.fills.clear();
        self.stop = Some((self.text.len(), column + padding));
    }
}

fn has_line_break(text: &str) -> bool {
    text.bytes()
        .fold(false, |found, byte| found | (byte == b'\n'))
}
