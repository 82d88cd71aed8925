//! The text that `format/2` builds, with its column stops and fill points.

use super::column_after;

pub(super) struct Columns {
    pub text: String,
    /// The column at which `text` starts.
    start: usize,
    /// The offset of the last column stop, and its column.
    stop: Option<(usize, usize)>,
    /// The offsets where `~t` asked for padding, each with its character.
    fills: Vec<(usize, char)>,
}

impl Columns {
    pub fn new(start: usize) -> Columns {
        Columns {
            text: String::with_capacity(super::USUAL_LENGTH),
            start,
            stop: None,
            fills: Vec::new(),
        }
    }

    pub fn column(&self) -> usize {
        let (offset, column) = self.stop.unwrap_or((0, self.start));
        column_after(column, &self.text[offset..])
    }

    /// The column of the last stop on this line, from which `~+` counts.
    pub fn last_stop(&self) -> usize {
        let (offset, column) = self.stop.unwrap_or((0, self.start));
        if self.text[offset..].contains('\n') {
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
        let column = self.column();
        let padding = target.saturating_sub(column);
        let text = &self.text;
        self.fills
            .retain(|(offset, _)| !text[*offset..].contains('\n'));
        if self.fills.is_empty() {
            self.fill_here(' ');
        }
        let (share, remainder) = (padding / self.fills.len(), padding % self.fills.len());
        for (from_right, (offset, fill)) in self.fills.drain(..).rev().enumerate() {
            let width = share + usize::from(from_right < remainder);
            self.text
                .insert_str(offset, &fill.to_string().repeat(width));
        }
        self.stop = Some((self.text.len(), column + padding));
    }
}
