//! Tables of ground facts, which generated code holds as static rows.
//!
//! They never change, so an index keeps the rows of each key side by side.

use std::sync::OnceLock;

use ferrolog_machine::generated::Rows;
use ferrolog_machine::{Cell, Heap, Machine, Term};

use super::groups::Groups;
use super::indexing::{Indexed, Narrowing, whole_key};
use super::paths::{self, PathSet, Paths};

type Slice<const WIDTH: usize> = &'static [[Term; WIDTH]];

/// The facts of one predicate, in source order. Compound cells are constants of the program.
pub struct Table<const WIDTH: usize> {
    rows: Slice<WIDTH>,
    by_key: [OnceLock<Index>; WIDTH],
    by_whole: [OnceLock<Index>; WIDTH],
    joint: OnceLock<Box<Joint>>,
}

/// The cells of the rows again, grouped by their key.
struct Index {
    cells: Box<[Term]>,
    groups: Groups,
}

/// The indexes on the first sets of paths that goals have asked for.
#[derive(Default)]
struct Joint {
    paths: Paths,
    indexes: [OnceLock<(PathSet, Index)>; 8],
}

impl Index {
    #[inline(always)]
    fn group(&self, key: Cell) -> &[Term] {
        &self.cells[self.groups.of(key)]
    }
}

/// Some rows of a table, while a goal chooses its index. It knows no width at compile time, which
/// keeps it out of every program's build.
struct Selection<'a> {
    heap: &'a Heap,
    all: &'static [Term],
    by_key: &'static [OnceLock<Index>],
    by_whole: &'static [OnceLock<Index>],
    joint: &'static OnceLock<Box<Joint>>,
    cells: &'static [Term],
}

impl Selection<'_> {
    #[cold]
    fn new_index(&self, on: Indexed, paths: &Paths) -> Index {
        let width = self.by_key.len();
        let mut keys = self
            .all
            .chunks(width)
            .map(|row| on.key_of_row(self.heap, row, paths));
        let (groups, order) = Groups::new(&mut keys, &|row| row * width);
        let rows = order
            .into_iter()
            .flat_map(|row| &self.all[row * width..][..width]);
        Index {
            cells: rows.copied().collect(),
            groups,
        }
    }

    #[inline(always)]
    fn take(&mut self, group: &'static [Term]) {
        self.cells = std::cmp::min_by_key(self.cells, group, |it| it.len());
    }

    #[inline(never)]
    fn for_goal(mut self, arguments: &[Term]) -> &'static [Term] {
        self.narrow(
            u64::MAX.unbounded_shr(64 - arguments.len().min(64) as u32),
            self.heap,
            arguments,
        );
        self.cells
    }

    #[inline(never)]
    fn for_column(mut self, column: usize, term: Term) -> &'static [Term] {
        self.consider(Indexed::Key(column), self.heap.key(term));
        let is_worth_hashing = term.is_compound() && self.candidates() > Self::FEW;
        if let Some(key) = is_worth_hashing
            .then(|| whole_key(self.heap, term))
            .flatten()
        {
            self.consider(Indexed::Whole(column), key);
        }
        self.cells
    }
}

impl Narrowing for Selection<'_> {
    const FEW: usize = Groups::FEW;

    #[inline(always)]
    fn candidates(&self) -> usize {
        (self.cells.len() as u32 / self.by_key.len() as u32) as usize
    }

    #[inline(always)]
    fn consider(&mut self, on: Indexed, key: Cell) {
        let index = match on {
            Indexed::Key(column) => &self.by_key[column],
            Indexed::Whole(column) => &self.by_whole[column],
            Indexed::Joint(_) => return,
        };
        self.take(
            index
                .get_or_init(|| self.new_index(on, &Paths::default()))
                .group(key),
        );
    }

    fn consider_jointly(&mut self, heap: &Heap, arguments: &[Term]) -> bool {
        let Joint { paths, indexes } = &**self.joint.get_or_init(|| {
            let (mut joint, rows) = (Box::<Joint>::default(), self.all.chunks(self.by_key.len()));
            let step = (rows.len() / paths::SAMPLE) | 1;
            joint.paths.survey(
                &Vec::from_iter(rows.step_by(step).map(|row| (heap, row))),
                self.by_key.len(),
            );
            joint
        });
        let (set, key) = paths.key(&(heap, arguments), PathSet::MAX);
        let made = |slot: &'static OnceLock<_>| {
            slot.get_or_init(|| (set, self.new_index(Indexed::Joint(set), paths)))
        };
        let found = (set.count_ones() > 1).then(|| indexes.iter().map(made).find(|it| it.0 == set));
        found
            .flatten()
            .map(|it| self.take(it.1.group(key)))
            .is_some()
    }
}

impl<const WIDTH: usize> Rows<WIDTH> for Table<WIDTH> {
    #[inline(always)]
    fn candidates(&'static self, heap: &Heap, arguments: &[Term; WIDTH]) -> Slice<WIDTH> {
        if WIDTH == 0 || self.rows.len() <= Groups::FEW {
            return self.rows;
        }
        self.selection(heap).for_goal(arguments).as_chunks().0
    }
}

impl<const WIDTH: usize> Table<WIDTH> {
    /// A table without indexes yet.
    pub const fn new(rows: Slice<WIDTH>) -> Table<WIDTH> {
        Table {
            rows,
            by_key: [const { OnceLock::new() }; WIDTH],
            by_whole: [const { OnceLock::new() }; WIDTH],
            joint: OnceLock::new(),
        }
    }

    #[inline(always)]
    fn selection<'a>(&'static self, heap: &'a Heap) -> Selection<'a> {
        let all = self.rows.as_flattened();
        Selection {
            heap,
            all,
            by_key: &self.by_key,
            by_whole: &self.by_whole,
            joint: &self.joint,
            cells: all,
        }
    }

    /// The rows whose cell in a column may match a bound, dereferenced term. If that is an atom or
    /// a small integer, they all have it.
    #[inline(always)]
    pub fn matching(&'static self, machine: &Machine, column: usize, term: Term) -> Slice<WIDTH> {
        let cells = match self.by_key[column].get() {
            Some(index) if term.both_are_words(term) => index.group(machine.heap.key(term)),
            _ => self.matching_any(machine, column, term),
        };
        cells.as_chunks().0
    }

    #[cold]
    #[inline(never)]
    fn matching_any(
        &'static self,
        machine: &Machine,
        column: usize,
        term: Term,
    ) -> &'static [Term] {
        self.selection(&machine.heap).for_column(column, term)
    }

    /// The rows that may match a dereferenced term in a column.
    #[inline(always)]
    pub fn possible(&'static self, machine: &Machine, column: usize, term: Term) -> Slice<WIDTH> {
        if term.is_var() {
            self.rows
        } else {
            self.matching(machine, column, term)
        }
    }

    /// The rows that may match some arguments, among which `VAR_KEY` stands for a variable.
    #[inline(always)]
    pub fn narrowed(&'static self, machine: &Machine, arguments: [Term; WIDTH]) -> Slice<WIDTH> {
        self.candidates(&machine.heap, &arguments)
    }

    /// All the rows.
    #[inline(always)]
    pub fn rows(&self) -> Slice<WIDTH> {
        self.rows
    }
}
