//! The file of recorded answers, whose format `docs/comparing.md` describes.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::Reference;
use super::transcript::{EVENT_KINDS, Transcript};
use crate::Error;

const HEADER: &str = "ferrolog answers version ";
const VERSION: &str = "1";

#[derive(Debug, PartialEq, Eq)]
pub struct Record {
    /// The most answers to a query, or 0 for all.
    pub limit: u64,
    pub entries: Vec<Entry>,
}

/// What one reference did with one query.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub query: String,
    pub reference: Reference,
    pub transcript: Transcript,
}

impl Record {
    /// Each query once, in order.
    pub fn queries(&self) -> Vec<String> {
        let mut queries = Vec::new();
        for entry in &self.entries {
            if !queries.contains(&entry.query) {
                queries.push(entry.query.clone());
            }
        }
        queries
    }

    pub fn read(path: &Path) -> Result<Record, Error> {
        let name = path.display();
        let text = fs::read_to_string(path)
            .map_err(|error| Error::input(format!("cannot read {name}: {error}")))?;
        Record::parse(&text)
            .map_err(|(line, fault)| Error::input(format!("{name}:{line}: {fault}")))
    }

    /// An error is a line number and a sentence.
    pub fn parse(text: &str) -> Result<Record, (usize, String)> {
        let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        match lines.next().and_then(|(_, line)| line.strip_prefix(HEADER)) {
            Some(VERSION) => {}
            Some(other) => {
                let fault = format!("this Ferrolog reads version {VERSION}, not version {other}");
                return Err((1, fault));
            }
            None => return Err((1, "this is not a file of recorded answers".into())),
        }
        let mut parser = Parser {
            record: Record {
                limit: 0,
                entries: Vec::new(),
            },
            query: None,
            is_over: false,
        };
        for (number, line) in lines.filter(|(_, it)| !it.is_empty() && !it.starts_with('%')) {
            if parser.line(line).is_none() {
                return Err((number, format!("`{line}` does not belong here")));
            }
        }
        if !parser.is_over {
            let fault = "the file is cut short: its last line must be `end`";
            return Err((text.lines().count(), fault.into()));
        }
        Ok(parser.record)
    }

    pub fn text(&self) -> String {
        let mut text = format!("{HEADER}{VERSION}\n");
        if self.limit > 0 {
            text += &format!("limit {}\n", self.limit);
        }
        for entry in &self.entries {
            text += "\n";
            for line in entry.query.split('\n') {
                text += &format!("query {line}\n");
            }
            let name = entry.reference.name();
            text += &match &entry.transcript.version {
                Some(version) => format!("reference {name} {version}\n"),
                None => format!("reference {name}\n"),
            };
            if let Some(time) = entry.transcript.milliseconds {
                text += &format!("time {time} ms\n");
            }
            text.extend(entry.transcript.events.iter().map(|it| format!("{it}\n")));
        }
        text + "\nend\n"
    }

    /// Puts the whole file in place, or leaves the old one.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let write = || -> io::Result<()> {
            let target = path.canonicalize().unwrap_or(path.into());
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
            let mut partial = builder.tempfile_in(folder_of(&target))?;
            partial.write_all(self.text().as_bytes())?;
            partial.as_file().sync_all()?;
            Ok(partial.into_temp_path().persist(target)?)
        };
        write().map_err(|error| Error::input(format!("cannot write {}: {error}", path.display())))
    }
}

struct Parser {
    record: Record,
    /// A query that still waits for its reference.
    query: Option<String>,
    is_over: bool,
}

impl Parser {
    fn line(&mut self, line: &str) -> Option<()> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let entries = &mut self.record.entries;
        match (word, self.query.take()) {
            _ if self.is_over => return None,
            ("query", None) => self.query = Some(rest.into()),
            ("query", Some(start)) => self.query = Some(format!("{start}\n{rest}")),
            ("reference", Some(query)) => {
                let mut words = rest.split(' ');
                entries.push(Entry {
                    query,
                    reference: Reference::from_name(words.next()?)?,
                    transcript: Transcript {
                        version: words.next().map(String::from),
                        ..Transcript::default()
                    },
                });
            }
            ("limit", None) if entries.is_empty() => self.record.limit = rest.parse().ok()?,
            ("time", None) => {
                let time = rest.strip_suffix(" ms")?.parse().ok()?;
                entries.last_mut()?.transcript.milliseconds = Some(time);
            }
            ("end", None) if rest.is_empty() => self.is_over = true,
            (_, None) if EVENT_KINDS.contains(&word) => {
                entries.last_mut()?.transcript.events.push(line.into());
            }
            _ => return None,
        }
        Some(())
    }
}

fn folder_of(file: &Path) -> &Path {
    let parent = file.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(".".as_ref())
}

/// Refuses, before any slow work, a path that cannot or must not be written.
pub fn check_destination(path: &Path, sources: &[std::path::PathBuf]) -> Result<(), Error> {
    let existing = path.canonicalize().ok();
    let obstacle = match existing {
        Some(_) if sources.iter().any(|it| it.canonicalize().ok() == existing) => {
            "it is one of the sources"
        }
        Some(_) if !path.is_file() => "it is not an ordinary file",
        None if !folder_of(path).is_dir() => "its folder does not exist",
        _ => return Ok(()),
    };
    let path = path.display();
    Err(Error::input(format!("cannot write {path}: {obstacle}")))
}
