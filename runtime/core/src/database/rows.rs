//! Tables of ground facts, which generated code holds as static rows.
//!
//! They never change, so an index keeps the rows of each key side by side.

use std::sync::OnceLock;

use ferrolog_machine::generated::Rows;
use ferrolog_machine::{Cell, Heap, Machine, Term};

use super::groups::Groups;
use super::indexing::{Indexed, Narrowing, whole_key};

type Slice<const WIDTH: usize> = &'static [[Term; WIDTH]];

/// The facts of one predicate, in source order. Compound cells are constants of the program.
pub struct Table<const WIDTH: usize> {
    rows: Slice<WIDTH>,
    by_key: [OnceLock<Index<WIDTH>>; WIDTH],
    by_whole: [OnceLock<Index<WIDTH>>; WIDTH],
}

/// The rows again, grouped by their key.
struct Index<const WIDTH: usize> {
    rows: Box<[[Term; WIDTH]]>,
    groups: Groups,
}

impl<const WIDTH: usize> Index<WIDTH> {
    #[cold]
    fn new(heap: &Heap, rows: Slice<WIDTH>, on: Indexed) -> Index<WIDTH> {
        let (groups, order) = Groups::new(rows.iter().map(|row| on.key_of_row(heap, row)));
        let rows = order.into_iter().map(|number| rows[number]).collect();
        Index { rows, groups }
    }
}

/// Some rows of a table, while a goal chooses its index.
struct Selection<'a, const WIDTH: usize> {
    table: &'static Table<WIDTH>,
    heap: &'a Heap,
    rows: Slice<WIDTH>,
}

impl<const WIDTH: usize> Narrowing for Selection<'_, WIDTH> {
    const FEW: usize = Groups::FEW;

    #[inline(always)]
    fn candidates(&self) -> usize {
        self.rows.len()
    }

    #[inline(always)]
    fn consider(&mut self, on: Indexed, key: Cell) {
        let group = self.table.group(self.heap, on, key);
        self.rows = std::cmp::min_by_key(self.rows, group, |rows| rows.len());
    }
}

impl<const WIDTH: usize> Rows<WIDTH> for Table<WIDTH> {
    #[inline(always)]
    fn candidates(&'static self, heap: &Heap, arguments: &[Term; WIDTH]) -> Slice<WIDTH> {
        let mut selection = Selection {
            table: self,
            heap,
            rows: self.rows,
        };
        if self.rows.len() > Selection::<WIDTH>::FEW {
            let columns = u64::MAX.unbounded_shr(64 - WIDTH.min(64) as u32);
            selection.narrow(columns, heap, arguments);
        }
        selection.rows
    }
}

impl<const WIDTH: usize> Table<WIDTH> {
    /// A table without indexes yet.
    pub const fn new(rows: Slice<WIDTH>) -> Table<WIDTH> {
        Table {
            rows,
            by_key: [const { OnceLock::new() }; WIDTH],
            by_whole: [const { OnceLock::new() }; WIDTH],
        }
    }

    #[inline(always)]
    fn group(&'static self, heap: &Heap, on: Indexed, key: Cell) -> Slice<WIDTH> {
        let index = match on {
            Indexed::Key(column) => &self.by_key[column],
            Indexed::Whole(column) => &self.by_whole[column],
        };
        let index = index.get_or_init(|| Index::new(heap, self.rows, on));
        &index.rows[index.groups.of(key)]
    }

    /// The rows whose cell in a column may match a bound, dereferenced term.
    #[inline(always)]
    pub fn matching(&'static self, machine: &Machine, column: usize, term: Term) -> Slice<WIDTH> {
        let heap = &machine.heap;
        if term.is_int() || term.is_atom() {
            return self.group(heap, Indexed::Key(column), heap.key(term));
        }
        self.matching_larger(heap, column, term)
    }

    #[inline(never)]
    fn matching_larger(&'static self, heap: &Heap, column: usize, term: Term) -> Slice<WIDTH> {
        let rows = self.group(heap, Indexed::Key(column), heap.key(term));
        let is_worth_hashing = rows.len() > Selection::<WIDTH>::FEW && term.is_compound();
        let whole = is_worth_hashing.then(|| whole_key(heap, term)).flatten();
        whole.map_or(rows, |key| self.group(heap, Indexed::Whole(column), key))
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

    /// All the rows.
    #[inline(always)]
    pub fn rows(&self) -> Slice<WIDTH> {
        self.rows
    }
}
