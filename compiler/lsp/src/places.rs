//! The protocol's URIs, and its positions, whose lines count from 0 and columns in UTF-16 units.

use std::path::{Path, PathBuf};

use ferrolog_loader::{Place, Position, SourceFile};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// A URI of another scheme than `file`, such as that of a new buffer, stands for itself.
pub fn path_of(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file://") else {
        return uri.into();
    };
    let path = percent_decode_str(rest.trim_start_matches("localhost")).decode_utf8_lossy();
    let after_root = path.strip_prefix('/').filter(|_| cfg!(windows));
    after_root.unwrap_or(&path).into()
}

pub fn uri_of(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    let escaped = utf8_percent_encode(path.trim_start_matches('/'), ESCAPED);
    format!("file:///{escaped}")
}

pub fn range(place: &Place) -> Value {
    let (start, end) = place.bounds();
    json!({"start": position(&place.file, start), "end": position(&place.file, end)})
}

pub fn position(file: &SourceFile, Position { line, column }: Position) -> Value {
    let before = file.written_line(line).chars().take(column - 1);
    json!({"line": line - 1, "character": before.map(char::len_utf16).sum::<usize>()})
}

/// A position in a document, and the word around it.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub position: Position,
    pub word: &'a str,
    /// The part of the word that lies before the position.
    pub prefix: &'a str,
}

impl<'a> Cursor<'a> {
    /// A position past the end of its line means that end.
    pub fn at(file: &'a SourceFile, position: &Value) -> Cursor<'a> {
        let [line, units] = ["line", "character"].map(|it| position[it].as_u64().unwrap_or(0));
        let line = (line as usize).saturating_add(1);
        let text = file.written_line(line);
        let mut passed = 0;
        let mut characters = text.char_indices();
        let here = characters.find(|(_, character)| {
            passed += character.len_utf16() as u64;
            passed > units
        });
        let offset = here.map_or(text.len(), |(offset, _)| offset);
        let is_of_word = |character: char| character.is_alphanumeric() || character == '_';
        let start = text[..offset].trim_end_matches(is_of_word).len();
        let end = text.len() - text[offset..].trim_start_matches(is_of_word).len();
        let column = text[..offset].chars().count() + 1;
        Cursor {
            position: Position { line, column },
            word: &text[start..end],
            prefix: &text[start..offset],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Cursor, Path, SourceFile, json, path_of, position, uri_of};

    #[test]
    #[cfg(unix)]
    fn any_path_survives_its_uri() {
        let path = Path::new("/a b/été#1/100%.pl");
        assert_eq!(uri_of(path), "file:///a%20b/%C3%A9t%C3%A9%231/100%25.pl");
        assert_eq!(path_of(&uri_of(path)), path);
    }

    #[test]
    fn columns_count_utf16_units() {
        let file = SourceFile::new("a.pl", "a.\r\nb('😀', été).");
        let given = json!({"line": 1, "character": 10});
        let cursor = Cursor::at(&file, &given);
        assert_eq!((cursor.prefix, cursor.word), ("ét", "été"));
        assert_eq!(cursor.position.column, 10);
        assert_eq!(position(&file, cursor.position), given);
        let far = json!({"line": u64::MAX, "character": u64::MAX});
        assert_eq!(Cursor::at(&file, &far).word, "");
    }
}
