//! Extracts the program from a literate source, as noweb's `notangle` does.
//!
//! `<<name>>=` at the start of a line opens a code chunk, and `@` goes back to prose. Chunks
//! of one name are joined. Inside code, `<<name>>` stands for that chunk, indented to the
//! column of the reference; `@<<`, `@>>` and a leading `@@` are escapes.

use std::collections::HashMap;
use std::ops::Range;

/// The most text that references may expand to.
const MAX_BYTES: usize = 256 << 20;

/// From this offset on, the extracted text was copied from that offset of the file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    extracted: usize,
    written: usize,
}

/// Why a file cannot be extracted, and the place in it.
#[derive(Debug)]
pub(super) struct Fault {
    pub message: String,
    pub range: Range<usize>,
}

enum Part<'file> {
    /// Text, which holds no line break.
    Text(Range<usize>),
    /// The end of a line, at this offset.
    Break(usize),
    /// A chunk's name, the reference's place, and the width of the line before it.
    Reference(&'file str, Range<usize>, usize),
}

/// The offset in the file from which an offset of the extracted text came.
pub(super) fn written_offset(pieces: &[Piece], offset: usize) -> usize {
    let after = pieces.partition_point(|piece| piece.extracted <= offset);
    pieces[..after]
        .last()
        .map_or(0, |piece| piece.written + offset - piece.extracted)
}

/// Expands the chunk named `root` or, without one, the chunk `*`.
pub(super) fn tangle(file: &str, root: &str) -> Result<(String, Vec<Piece>), Vec<Fault>> {
    let chunks = chunks(file);
    let Some((&root, parts)) = chunks.get_key_value(root).or(chunks.get_key_value("*")) else {
        let message = format!("no chunk is named `<<{root}>>` or `<<*>>`");
        let range = 0..0;
        return Err(vec![Fault { message, range }]);
    };
    let (mut text, mut pieces, mut faults) = (String::new(), Vec::new(), Vec::<Fault>::new());
    let mut open = vec![(root, parts.iter(), 0)];
    let mut indentation_due = 0;
    let mut work = 0;
    while let Some((_, parts, indentation)) = open.last_mut() {
        let indentation = *indentation;
        let Some(part) = parts.next() else {
            open.pop();
            continue;
        };
        work += 16;
        if text.len() + work > MAX_BYTES {
            let message = format!("the chunks expand to over {} MB", MAX_BYTES >> 20);
            let range = 0..0;
            return Err(vec![Fault { message, range }]);
        }
        let mut copy = |range: Range<usize>, spelling: &str| {
            let (extracted, written) = (text.len(), range.start);
            pieces.push(Piece { extracted, written });
            text.push_str(spelling);
        };
        match part {
            Part::Text(range) => {
                copy(range.clone(), &" ".repeat(indentation_due));
                copy(range.clone(), &file[range.clone()]);
                indentation_due = 0;
            }
            Part::Break(offset) => {
                copy(*offset..*offset, "\n");
                indentation_due = indentation;
            }
            Part::Reference(name, range, width) => {
                let message = match chunks.get(name) {
                    None => format!("the chunk `<<{name}>>` is never defined"),
                    Some(_) if open.iter().any(|(outer, ..)| outer == name) => {
                        format!("the chunk `<<{name}>>` contains itself")
                    }
                    Some(parts) => {
                        // The line of the reference supplies the last line break.
                        let parts = &parts[..parts.len().saturating_sub(1)];
                        open.push((name, parts.iter(), indentation + width));
                        continue;
                    }
                };
                if faults.iter().all(|fault| fault.range != *range) {
                    let range = range.clone();
                    faults.push(Fault { message, range });
                }
            }
        }
    }
    if faults.is_empty() {
        Ok((text, pieces))
    } else {
        Err(faults)
    }
}

fn chunks(file: &str) -> HashMap<&str, Vec<Part<'_>>> {
    let mut chunks: HashMap<&str, Vec<Part>> = HashMap::new();
    let (mut current, mut start) = (None, 0);
    for whole_line in file.split_inclusive('\n') {
        let line = whole_line.strip_suffix('\n').unwrap_or(whole_line);
        let opening = line.trim_end().strip_prefix("<<");
        if let Some(name) = opening.and_then(|rest| rest.strip_suffix(">>=")) {
            chunks.entry(name).or_default();
            current = Some(name);
        } else if line == "@" || line.starts_with("@ ") || line.starts_with("@\t") {
            current = None;
        } else if let Some(name) = current {
            split_line(line, start, chunks.entry(name).or_default());
        }
        start += whole_line.len();
    }
    chunks
}

fn split_line<'file>(line: &'file str, start: usize, parts: &mut Vec<Part<'file>>) {
    let push_text = |parts: &mut Vec<Part>, range: Range<usize>| {
        if !range.is_empty() {
            parts.push(Part::Text(start + range.start..start + range.end));
        }
    };
    let mut text_start = usize::from(line.starts_with("@@"));
    let mut index = 2 * text_start;
    while index < line.len() {
        let rest = &line.as_bytes()[index..];
        if rest.starts_with(b"@<<") || rest.starts_with(b"@>>") {
            push_text(parts, text_start..index);
            text_start = index + 1;
            index += 3;
        } else if rest.starts_with(b"<<")
            && let Some((name, _)) = line[index + 2..].split_once(">>")
        {
            push_text(parts, text_start..index);
            let end = index + name.len() + 4;
            let width = line[..index].chars().count();
            parts.push(Part::Reference(name, start + index..start + end, width));
            (text_start, index) = (end, end);
        } else {
            index += 1;
        }
    }
    push_text(parts, text_start..line.len());
    parts.push(Part::Break(start + line.len()));
}
