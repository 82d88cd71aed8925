//! A source file as clean text, and the way back from an offset to a line of the file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::noweb::{self, Piece};

/// The bytes between two counts of characters, so that a column needs no pass over a long line.
const COUNTED_BLOCK: usize = 1 << 10;
/// The characters kept on either side of a range: more than a message has room for.
const CONTEXT: usize = 200;

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// A range of a file, within as much of its line as a message can show.
pub(super) struct Excerpt<'file> {
    pub text: &'file str,
    pub range: Range<usize>,
}

/// The text of one file.
#[derive(Debug)]
pub struct SourceFile {
    name: String,
    /// The file as its author sees it.
    written: String,
    line_starts: Vec<usize>,
    /// How many characters lie before each block.
    block_starts: Vec<usize>,
    /// The program of a literate file, and where its pieces were written.
    extracted: Option<(String, Vec<Piece>)>,
}

impl SourceFile {
    /// Takes text in any line convention, with or without a byte-order mark or a `#!` line.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut written = text.into();
        written.drain(..written.len() - written.trim_start_matches('\u{feff}').len());
        // Old DOS editors end a file with Ctrl-Z.
        written.truncate(written.strip_suffix('\u{1a}').unwrap_or(&written).len());
        if written.contains('\r') {
            written = written.replace("\r\n", "\n").replace('\r', "\n");
        }
        if written.starts_with("#!") {
            written.replace_range(..1, "%");
        }
        let breaks = written.match_indices('\n').map(|(offset, _)| offset + 1);
        let blocks = written.as_bytes().chunks(COUNTED_BLOCK);
        let counts = blocks.scan(0, |count, block| {
            *count += characters(block);
            Some(*count)
        });
        Self {
            name: name.into(),
            block_starts: [0].into_iter().chain(counts).collect(),
            line_starts: [0].into_iter().chain(breaks).collect(),
            written,
            extracted: None,
        }
    }

    /// Makes the program that a `.nw` file holds its text. Other files stay as they are.
    pub(super) fn extract_literate(&mut self) -> Result<(), Vec<noweb::Fault>> {
        let path = Path::new(&self.name);
        if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("nw"))
        {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            self.extracted = Some(noweb::tangle(&self.written, &format!("{stem}.pl"))?);
        }
        Ok(())
    }

    /// The plain Prolog in the file, unless it is noweb with a fault.
    pub fn into_program(mut self) -> Option<String> {
        self.extract_literate().ok()?;
        Some(self.text().to_owned())
    }

    /// The path that messages show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name without its folders.
    pub fn short_name(&self) -> &str {
        let name = Path::new(&self.name).file_name();
        name.and_then(|name| name.to_str()).unwrap_or(&self.name)
    }

    /// The Prolog text, which spans count in.
    pub fn text(&self) -> &str {
        self.extracted
            .as_ref()
            .map_or(&self.written, |(text, _)| text)
    }

    /// Where an offset of [`text`](Self::text) is in the file.
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.written_offset(offset);
        let line = self.line_of(offset);
        let column =
            self.characters_before(offset) - self.characters_before(self.line_starts[line - 1]) + 1;
        Position { line, column }
    }

    fn characters_before(&self, written_offset: usize) -> usize {
        let block = written_offset / COUNTED_BLOCK;
        let rest = &self.written.as_bytes()[block * COUNTED_BLOCK..written_offset];
        self.block_starts[block] + characters(rest)
    }

    /// The line of the file on which an offset of [`text`](Self::text) is.
    pub fn line(&self, offset: usize) -> usize {
        self.line_of(self.written_offset(offset))
    }

    /// A line as its author sees it, without its line break; empty if there is none.
    pub fn written_line(&self, line: usize) -> &str {
        let start = self.line_starts.get(line.wrapping_sub(1));
        let end = self
            .line_starts
            .get(line)
            .map_or(self.written.len(), |next| next - 1);
        start.map_or("", |&start| &self.written[start..end])
    }

    /// The part of a range that is on its first line.
    pub(super) fn excerpt(&self, range: Range<usize>) -> Excerpt<'_> {
        let offset = self.written_offset(range.start);
        let line = self.line_of(offset);
        let text = self.written_line(line);
        let start = offset - self.line_starts[line - 1];
        let end = text.floor_char_boundary(start + range.len());
        let first = text[..start].char_indices().nth_back(CONTEXT - 1);
        let first = first.map_or(0, |(offset, _)| offset);
        let last = text[end..].char_indices().nth(CONTEXT);
        let last = last.map_or(text.len(), |(offset, _)| end + offset);
        Excerpt {
            text: &text[first..last],
            range: start - first..end - first,
        }
    }

    fn line_of(&self, written_offset: usize) -> usize {
        self.line_starts
            .partition_point(|&start| start <= written_offset)
    }

    fn written_offset(&self, offset: usize) -> usize {
        let offset = match &self.extracted {
            Some((_, pieces)) => noweb::written_offset(pieces, offset),
            None => offset,
        };
        self.written.floor_char_boundary(offset)
    }
}

/// The one path by which a file is known, however it was named.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// How many characters start in a piece of UTF-8.
fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

/// The text of a file in UTF-8, in UTF-16 or, failing those, in Windows' Latin-1.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => decode_utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, ..] => decode_utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|mixed| {
            // Files that were pasted together mix the two, so each stray byte is judged alone.
            let mut text = String::new();
            for chunk in mixed.as_bytes().utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().map(|&byte| windows_latin1(byte)));
            }
            text
        }),
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks::<2>().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units)
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn windows_latin1(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let position = usize::from(byte.wrapping_sub(0x80));
    FROM_0X80.chars().nth(position).unwrap_or(char::from(byte))
}

#[cfg(test)]
mod tests {
    use super::{Position, SourceFile, decode};

    #[test]
    fn every_encoding_reads_as_the_clean_file() {
        let clean = "a('é’').\nb.\n";
        let wide = |bytes: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let marked = format!("\u{feff}{clean}");
        for bytes in [
            marked.clone().into_bytes(),
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            b"a('\xe9\x92').\nb.\n".to_vec(),
            wide(u16::to_le_bytes, &marked),
            wide(u16::to_be_bytes, &marked),
            wide(u16::to_le_bytes, clean),
        ] {
            assert_eq!(SourceFile::new("a.pl", decode(bytes)).text(), clean);
        }
    }

    #[test]
    fn a_long_line_has_true_columns_and_short_excerpts() {
        let file = SourceFile::new("a.pl", format!("é.\n{}\nb.", "→x".repeat(5000)));
        for pairs in [0, 1, 255, 256, 2500, 4999] {
            let (offset, column) = (4 + 4 * pairs + 3, 2 * pairs + 2);
            assert_eq!(file.position(offset), Position { line: 2, column });
            let excerpt = file.excerpt(offset..offset + 1);
            assert_eq!(&excerpt.text[excerpt.range], "x");
            assert!(excerpt.text.chars().count() <= 401 && !excerpt.text.contains('\n'));
        }
    }

    #[test]
    fn columns_count_characters() {
        let file = SourceFile::new("a.pl", "#!/bin/run\né(X).");
        assert_eq!(file.text(), "%!/bin/run\né(X).");
        assert_eq!(file.position(14), Position { line: 2, column: 3 });
    }
}
