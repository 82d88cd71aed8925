//! The image: what a built program keeps of its sources.
//!
//! It holds the start-up log, the module table and the clauses of every static predicate.
//! Each part is found without reading the others, so an engine pays only for what it uses.

use std::collections::BTreeMap;

use ferrolog_core::modules::{Indicator, Modules, USER};
use ferrolog_syntax::Tree;

use super::codec::{Decoder, Encoder};
use super::module_codec::{decode_key, decode_modules, encode_key, encode_modules};

/// Where a goal or a term stands in the sources.
#[derive(Clone)]
pub(crate) struct Loading {
    /// The file that is being loaded, which may include the term's own.
    pub source: String,
    pub file: String,
    pub line: usize,
    /// The source module, which for an initialization goal is `user` again.
    pub module: String,
}

/// One step of start-up.
pub(crate) enum Step {
    Dynamic(Indicator),
    /// A clause of a dynamic predicate of this module.
    Clause(String, Tree),
    /// A goal, how to name it in a warning, and its place.
    Run(Tree, String, Loading),
}

impl Step {
    pub fn encode(&self, log: &mut Encoder) {
        match self {
            Step::Dynamic(key) => {
                log.count(0);
                encode_key(key, log);
            }
            Step::Clause(module, clause) => {
                log.count(1);
                log.text(module);
                log.tree(clause);
            }
            Step::Run(goal, description, place) => {
                log.count(2);
                log.tree(goal);
                for text in [description, &place.source, &place.file, &place.module] {
                    log.text(text);
                }
                log.count(place.line);
            }
        }
    }

    pub fn decode(log: &mut Decoder) -> Option<Step> {
        Some(match log.count()? {
            0 => Step::Dynamic(decode_key(log)?),
            1 => Step::Clause(log.text()?.into(), log.tree()?),
            _ => {
                let (goal, description) = (log.tree()?, log.text()?.into());
                let (source, file, module) =
                    (log.text()?.into(), log.text()?.into(), log.text()?.into());
                Step::Run(
                    goal,
                    description,
                    Loading {
                        source,
                        file,
                        module,
                        line: log.count()?,
                    },
                )
            }
        })
    }
}

/// What an image has of one predicate.
#[derive(Default)]
pub(crate) struct Record {
    /// Only a static predicate has its clauses here.
    pub clauses: Option<Encoder>,
    /// The position of the file with its first clause, and the line.
    pub origin: Option<(usize, usize)>,
}

/// The parts of an image that is being written.
#[derive(Default)]
pub(crate) struct ImageWriter {
    pub log: Encoder,
    pub main_goal: Encoder,
    /// The names of the source files.
    pub files: Encoder,
    pub predicates: BTreeMap<Indicator, Record>,
}

impl ImageWriter {
    pub fn finish(self, modules: &Modules) -> Vec<u8> {
        let [mut image, mut table, mut offsets, mut records] = <[Encoder; 4]>::default();
        encode_modules(modules, &mut table);
        for (key, record) in &self.predicates {
            offsets.0.extend((records.0.len() as u64).to_le_bytes());
            encode_key(key, &mut records);
            let (file, line) = record.origin.unwrap_or((usize::MAX, 0));
            [file, line, record.clauses.is_some().into()]
                .into_iter()
                .for_each(|it| records.count(it));
            record
                .clauses
                .iter()
                .for_each(|clauses| records.bytes(&clauses.0));
        }
        // Images are compared to decide whether two builds are the same program.
        image.text(modules.dialect.name());
        let has_modules = modules.table.iter().any(|(name, module)| {
            let takes_modules = module
                .declared
                .values()
                .any(|it| it.is_transparent || !it.meta.is_empty());
            name != USER || takes_modules || !module.imports.is_empty()
        });
        image.bytes(&[has_modules.into()]);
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
pub(crate) struct Image<'a> {
    /// Without this, names can be looked up with the module table left undecoded.
    pub has_modules: bool,
    pub log: &'a [u8],
    main_goal: &'a [u8],
    files: &'a [u8],
    modules: &'a [u8],
    offsets: &'a [[u8; 8]],
    records: &'a [u8],
}

type Key<'a> = (&'a str, &'a str, usize);

/// A [`Record`] as it lies in an image.
struct Stored<'a> {
    key: Key<'a>,
    file: usize,
    line: usize,
    clauses: Option<Decoder<'a>>,
}

impl<'a> Image<'a> {
    pub fn new(bytes: &'a [u8]) -> Image<'a> {
        let mut decoder = Decoder(bytes);
        let mut next = || decoder.bytes().unwrap_or_default();
        let _dialect = next();
        Image {
            has_modules: next() == [1],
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

    pub fn files(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut decoder = Decoder(self.files);
        std::iter::from_fn(move || decoder.text())
    }

    pub fn modules(&self) -> Modules {
        decode_modules(Decoder(self.modules)).unwrap_or_default()
    }

    fn record(&self, offset: [u8; 8]) -> Option<Stored<'a>> {
        let mut decoder = Decoder(self.records.get(u64::from_le_bytes(offset) as usize..)?);
        let key = (decoder.text()?, decoder.text()?, decoder.count()?);
        let (file, line) = (decoder.count()?, decoder.count()?);
        let clauses = (decoder.count()? == 1)
            .then(|| decoder.bytes().map(Decoder))
            .flatten();
        Some(Stored {
            key,
            file,
            line,
            clauses,
        })
    }

    /// Every predicate that has clauses in the sources or is static, and whether it is static.
    pub fn predicates(self) -> impl Iterator<Item = (Indicator, bool)> {
        let records = self
            .offsets
            .iter()
            .filter_map(move |&offset| self.record(offset));
        records.map(|it| {
            (
                Indicator::new(it.key.0, it.key.1, it.key.2),
                it.clauses.is_some(),
            )
        })
    }

    /// The clauses of a static predicate.
    pub fn clauses(&self, key: &Indicator) -> Option<Decoder<'a>> {
        self.find(key)?.clauses
    }

    /// The file and line of a predicate's first clause.
    pub fn origin(&self, key: &Indicator) -> Option<(&'a str, usize)> {
        let record = self.find(key)?;
        Some((self.files().nth(record.file)?, record.line))
    }

    fn find(&self, key: &Indicator) -> Option<Stored<'a>> {
        let wanted = Some((&*key.module, &*key.name, key.arity));
        let order = |&offset: &[u8; 8]| self.record(offset).map(|it| it.key).cmp(&wanted);
        self.record(self.offsets[self.offsets.binary_search_by(order).ok()?])
    }
}
