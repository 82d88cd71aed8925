//! The image: what a built program keeps of its sources.
//!
//! It holds the start-up log, the module table and the clauses of every static predicate.
//! Each part is found without reading the others, so an engine pays only for what it uses.

use std::collections::BTreeMap;

use ferrolog_syntax::{Dialect, Tree};

use super::codec::{Decoder, Encoder};
use super::loaded::Indicator;
use super::modules::{Modules, USER};

/// One step of start-up. Terms are ready to use, without a module.
pub(super) enum Step {
    Dynamic(Indicator),
    /// A clause of a dynamic predicate.
    Clause(Tree),
    /// A goal, how to name it in a warning, and its file.
    Run(Tree, String, String),
}

impl Step {
    pub fn encode(&self, log: &mut Encoder) {
        match self {
            Step::Dynamic(key) => {
                log.count(0);
                key.encode(log);
            }
            Step::Clause(clause) => {
                log.count(1);
                log.tree(clause);
            }
            Step::Run(goal, description, file) => {
                log.count(2);
                log.tree(goal);
                log.text(description);
                log.text(file);
            }
        }
    }

    pub fn decode(log: &mut Decoder) -> Option<Step> {
        Some(match log.count()? {
            0 => Step::Dynamic(Indicator::decode(log)?),
            1 => Step::Clause(log.tree()?),
            _ => Step::Run(log.tree()?, log.text()?.into(), log.text()?.into()),
        })
    }
}

/// The parts of an image that is being written.
#[derive(Default)]
pub(super) struct ImageWriter {
    pub log: Encoder,
    pub main_goal: Encoder,
    /// The names of the source files.
    pub files: Encoder,
    /// The clauses of each static predicate, and the position of its file.
    pub predicates: BTreeMap<Indicator, (Encoder, usize)>,
}

impl ImageWriter {
    pub fn finish(self, dialect: Dialect, modules: &Modules) -> Vec<u8> {
        let [mut image, mut table, mut offsets, mut records] = <[Encoder; 4]>::default();
        modules.encode(&mut table);
        for (key, (clauses, file)) in &self.predicates {
            offsets.0.extend((records.0.len() as u64).to_le_bytes());
            key.encode(&mut records);
            records.bytes(&clauses.0);
            records.count(*file);
        }
        // Images are compared to decide whether two builds are the same program.
        image.text(dialect.name());
        let imports = modules.get(USER).map_or(0, |user| user.imports.len());
        image.bytes(&[u8::from(imports > 0)]);
        for part in [
            self.log,
            self.main_goal,
            self.files,
            table,
            offsets,
            records,
        ] {
            image.bytes(&part.0);
        }
        image.0
    }
}

/// A view of an image. The empty image has empty parts.
#[derive(Clone, Copy, Default)]
pub(super) struct Image {
    /// Whether `user` imports anything, which can be known without decoding the modules.
    pub has_imports: bool,
    pub log: &'static [u8],
    main_goal: &'static [u8],
    files: &'static [u8],
    modules: &'static [u8],
    offsets: &'static [[u8; 8]],
    records: &'static [u8],
}

impl Image {
    pub fn new(bytes: &'static [u8]) -> Image {
        let mut decoder = Decoder(bytes);
        let mut next = || decoder.bytes().unwrap_or_default();
        let _dialect = next();
        Image {
            has_imports: next() == [1],
            log: next(),
            main_goal: next(),
            files: next(),
            modules: next(),
            offsets: next().as_chunks().0,
            records: next(),
        }
    }

    pub fn main_goal(&self) -> Option<Tree> {
        Decoder(self.main_goal).tree()
    }

    pub fn files(&self) -> impl Iterator<Item = &'static str> + use<> {
        let mut decoder = Decoder(self.files);
        std::iter::from_fn(move || decoder.text())
    }

    pub fn modules(&self) -> Modules {
        Modules::decode(Decoder(self.modules)).unwrap_or_default()
    }

    /// A key, and what follows it.
    fn record(&self, offset: [u8; 8]) -> Option<((&'static str, usize), Decoder<'static>)> {
        let mut decoder = Decoder(self.records.get(u64::from_le_bytes(offset) as usize..)?);
        let key = (decoder.text()?, decoder.count()?);
        Some((key, decoder))
    }

    /// The name and arity of every static predicate.
    pub fn predicates(self) -> impl Iterator<Item = (&'static str, usize)> {
        let offsets = self.offsets.iter();
        offsets.filter_map(move |&offset| Some(self.record(offset)?.0))
    }

    /// The clauses of a static predicate.
    pub fn clauses(&self, name: &str, arity: usize) -> Option<Decoder<'static>> {
        self.find(name, arity)?.bytes().map(Decoder)
    }

    /// The file in which a static predicate has its first clause.
    pub fn file_of(&self, name: &str, arity: usize) -> Option<&'static str> {
        let mut record = self.find(name, arity)?;
        record.bytes()?;
        self.files().nth(record.count()?)
    }

    fn find(&self, name: &str, arity: usize) -> Option<Decoder<'static>> {
        let key_at = |offset| self.record(offset).map(|(key, _)| key);
        let order = |&offset: &[u8; 8]| key_at(offset).cmp(&Some((name, arity)));
        let position = self.offsets.binary_search_by(order).ok()?;
        Some(self.record(self.offsets[position])?.1)
    }
}
