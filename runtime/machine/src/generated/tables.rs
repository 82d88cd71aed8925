//! Tables of ground facts: static rows, with an index on any column once it is asked for.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::{Exit, Machine, Retry, Stop, Term};

/// The facts of one predicate, in source order. Compound cells are constants of the program.
pub struct Table<const WIDTH: usize> {
    rows: &'static [[Term; WIDTH]],
    indexes: [OnceLock<Index<WIDTH>>; WIDTH],
}

/// The rows again, grouped by their key in one column, and a hash table of the groups.
struct Index<const WIDTH: usize> {
    rows: Box<[[Term; WIDTH]]>,
    /// Open addressing, at most a quarter full; an empty slot has no rows.
    groups: Box<[Group]>,
}

#[derive(Clone, Copy)]
struct Group {
    key: Term,
    start: u32,
    end: u32,
}

/// The slot that holds a key, or the empty one where it would go.
#[inline(always)]
fn slot_of(groups: &[Group], key: Term) -> usize {
    // Atoms and integers are mostly dense, and then never collide.
    let mut slot =
        ((key.0 >> 3) ^ (key.0 >> 32).wrapping_mul(0x9e37_79b1) ^ (key.0 >> 19)) as usize;
    let mut step = 0;
    loop {
        slot = (slot + step) & (groups.len() - 1);
        // SAFETY: the length is a power of two.
        let group = unsafe { groups.get_unchecked(slot) };
        if group.key == key || group.end == 0 {
            return slot;
        }
        step += 1;
    }
}

impl<const WIDTH: usize> Index<WIDTH> {
    #[cold]
    unsafe fn new(machine: &Machine, rows: &[[Term; WIDTH]], column: usize) -> Index<WIDTH> {
        let mut by_key: FxHashMap<Term, Vec<[Term; WIDTH]>> = FxHashMap::default();
        for row in rows {
            by_key
                .entry(machine.key(row[column]))
                .or_default()
                .push(*row);
        }
        let empty = Group {
            key: super::VAR_KEY,
            start: 0,
            end: 0,
        };
        let mut groups = vec![empty; (4 * by_key.len()).next_power_of_two()];
        let mut grouped = Vec::with_capacity(rows.len());
        for (key, rows) in by_key {
            let start = grouped.len() as u32;
            grouped.extend(rows);
            let slot = slot_of(&groups, key);
            groups[slot] = Group {
                key,
                start,
                end: grouped.len() as u32,
            };
        }
        Index {
            rows: grouped.into(),
            groups: groups.into(),
        }
    }
}

impl<const WIDTH: usize> Table<WIDTH> {
    /// Saves the arguments, then the addresses of the next row and of the end.
    const NEXT_ROW: &'static Retry = &Retry {
        code: Self::retry,
        arity: WIDTH + 2,
    };

    /// A table without indexes yet.
    pub const fn new(rows: &'static [[Term; WIDTH]]) -> Table<WIDTH> {
        Table {
            rows,
            indexes: [const { OnceLock::new() }; WIDTH],
        }
    }

    /// The rows whose cell in a column has the key of a bound term.
    #[inline(always)]
    pub unsafe fn matching(
        &'static self,
        machine: &Machine,
        column: usize,
        term: Term,
    ) -> &'static [[Term; WIDTH]] {
        let index = self.indexes[column].get_or_init(|| Index::new(machine, self.rows, column));
        let group = index
            .groups
            .get_unchecked(slot_of(&index.groups, machine.key(term)));
        index
            .rows
            .get_unchecked(group.start as usize..group.end as usize)
    }

    /// The rows that may match a dereferenced term in a column.
    #[inline(always)]
    pub unsafe fn possible(
        &'static self,
        machine: &Machine,
        column: usize,
        term: Term,
    ) -> &'static [[Term; WIDTH]] {
        if term.is_var() {
            self.rows
        } else {
            self.matching(machine, column, term)
        }
    }

    /// All the rows.
    #[inline(always)]
    pub fn rows(&self) -> &'static [[Term; WIDTH]] {
        self.rows
    }

    /// The general version of the predicate.
    #[inline]
    pub unsafe fn call(&'static self, machine: &mut Machine, parameters: [Term; 5]) -> Exit {
        let arguments: [Term; WIDTH] = machine.arguments(parameters);
        let mut rows = self.rows;
        for (column, &argument) in arguments.iter().enumerate() {
            if rows.len() > 4 && !argument.is_var() {
                rows =
                    std::cmp::min_by_key(rows, self.matching(machine, column, argument), |rows| {
                        rows.len()
                    });
            }
        }
        Self::try_rows(machine, arguments, rows, false)
    }

    unsafe fn retry(machine: &mut Machine, a: Term, b: Term, c: Term, d: Term, e: Term) -> Exit {
        let parameters = [a, b, c, d, e];
        let saved = |index: usize| *parameters.get(index).unwrap_or(&machine.registers[index]);
        let [next, end] = [WIDTH, WIDTH + 1].map(|index| {
            std::ptr::with_exposed_provenance::<[Term; WIDTH]>(saved(index).0 as usize)
        });
        let rows = std::slice::from_raw_parts(next, end.offset_from_unsigned(next));
        Self::try_rows(machine, std::array::from_fn(saved), rows, true)
    }

    #[inline(always)]
    unsafe fn try_rows(
        machine: &mut Machine,
        arguments: [Term; WIDTH],
        mut rows: &'static [[Term; WIDTH]],
        is_retry: bool,
    ) -> Exit {
        let mark = machine.mark();
        while let Some((row, later)) = rows.split_first() {
            rows = later;
            if !(0..WIDTH).all(|column| machine.unifies_cell(arguments[column], row[column])) {
                machine.undo(mark);
                continue;
            }
            if !later.is_empty() {
                let range = later.as_ptr_range();
                if is_retry {
                    machine.keep_choice(Self::NEXT_ROW);
                } else {
                    machine.open_choice(Self::NEXT_ROW, mark);
                    (0..WIDTH).for_each(|index| machine.set_saved(index, arguments[index]));
                    machine.set_saved(WIDTH + 1, Term(range.end.expose_provenance() as u64));
                }
                // Rows are word-aligned, so their addresses pass for integers.
                machine.set_saved(WIDTH, Term(range.start.expose_provenance() as u64));
            }
            return machine.proceed();
        }
        Err(Stop::Fail)
    }
}

impl Machine {
    #[inline(always)]
    unsafe fn unifies_cell(&mut self, argument: Term, cell: Term) -> bool {
        let argument = self.deref(argument);
        if argument.is_var() {
            self.bind(argument, cell);
            return true;
        }
        self.unifies(argument, cell)
    }
}
